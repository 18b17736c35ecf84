//! The wizard's layout: the question on the left, the record as it would be on the right, the total below.

use ratatui::layout::Rect;

use super::Wizard;
use crate::compose::{Answer, Draft, Status, Step};
use crate::model::text::plural;
use crate::roster::view::card::Card;
use crate::rules::Judge;
use crate::rules::doubt::Tally;
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, inset, inside_frame, take_bottom, take_right, take_top};
use crate::tui::widgets::card::{self, Marks};
use crate::tui::widgets::heading::{StageState, draw_stages, draw_title};
use crate::tui::widgets::{gauge, hex_map};

/// Below this width the card gives way to the question.
const TWO_PANES: u16 = 70;
/// The same while reasons are shown, which need the width more than the card does.
const TWO_PANES_WITH_REASONS: u16 = 140;

pub struct Panes {
    title: Rect,
    stages: Rect,
    pub form: Rect,
    card: Option<Rect>,
    total: Rect,
}

impl Wizard {
    pub(super) fn panes(&self, mut area: Rect) -> Panes {
        let title = take_top(&mut area, 1);
        let stages = take_top(&mut area, 1);
        let total = inset(take_bottom(&mut area, 1));
        let (needed, card_width) = if self.form.is_explaining() {
            (TWO_PANES_WITH_REASONS, 50)
        } else {
            (TWO_PANES, area.width / 2)
        };
        let card = if area.width >= needed {
            Some(take_right(&mut area, card_width))
        } else {
            None
        };
        Panes {
            title,
            stages,
            form: area,
            card,
            total,
        }
    }

    pub(super) fn draw_panes(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let judge = session.judge();
        let panes = self.panes(area);
        let conflicts = match self.form.highlighted().map(|choice| &choice.status) {
            Some(Status::Refused { with, .. }) => with.as_slice(),
            _ => &[],
        };
        let preview = match self.answer(judge) {
            Ok(Answer::Keep) | Err(_) => self.draft.clone(),
            Ok(answer) => self.draft.preview(judge, answer),
        };
        let card = preview.card(judge);

        self.draw_heading(canvas, panes.title, session);
        self.draw_progress(canvas, panes.stages, judge, conflicts);
        draw_total(canvas, panes.total, judge, &preview, &card);
        if let Some(pane) = panes.card {
            let title = if card.name.is_empty() {
                self.draft.title(judge)
            } else {
                card.title()
            };
            let inside = canvas.frame(pane, &title);
            let marks = Marks {
                current: self.draft.at.slot(),
                conflicts,
            };
            canvas.lines(inside, card::lines(&card, inside.width, inside.height.into(), marks));
        }
        self.form.draw_framed(canvas, panes.form);
        if let Some(radius) = preview.reach(judge, self.draft.at) {
            self.draw_reach(canvas, inside_frame(panes.form), radius);
        }
    }

    fn draw_heading(&self, canvas: &mut Canvas, mut area: Rect, session: &Session) {
        if self.is_unkept {
            canvas.text(take_right(&mut area, 17), "✗ Draft not kept", theme::BAD);
        } else if self.draft.touched {
            canvas.text(take_right(&mut area, 11), "Draft kept", theme::FAINT);
        }
        draw_title(
            canvas,
            area,
            &[&session.store.name(), &self.draft.title(session.judge())],
        );
    }

    /// `conflicts` are the slots that rule out the highlighted choice.
    fn stage_state(&self, judge: Judge, first: Step, conflicts: &[usize]) -> StageState {
        if first.slot().is_some_and(|slot| conflicts.contains(&slot)) {
            StageState::Wrong
        } else if !self.draft.is_answered(first) {
            StageState::Open
        } else if self.draft.problem(judge, first).is_some() {
            StageState::Wrong
        } else {
            StageState::Done
        }
    }

    fn draw_progress(&self, canvas: &mut Canvas, area: Rect, judge: Judge, conflicts: &[usize]) {
        let stages = self.draft.stages(judge);
        let current = stages
            .iter()
            .rposition(|stage| stage.first <= self.draft.at)
            .unwrap_or(0);
        let states = stages
            .iter()
            .map(|stage| (stage.label.as_str(), self.stage_state(judge, stage.first, conflicts)));
        draw_stages(canvas, area, states, current);
    }

    /// The hex map takes only the room that the question leaves.
    fn draw_reach(&self, canvas: &mut Canvas, mut area: Rect, radius: i64) {
        let room = usize::from(area.height).saturating_sub(self.form.height(area.width) + 1);
        let map = hex_map::lines(radius, room);
        canvas.lines(take_bottom(&mut area, map.len().min(room)), map);
    }
}

/// ` · ultimates 1–2 / 2` for each type that the ruleset counts.
fn tallies(judge: Judge, draft: &Draft) -> String {
    let picks = draft.picks(judge);
    let mut text = String::new();
    for kind in &judge.rules.types {
        text += &format!(" · {} {}", plural(&kind.tag), Tally::of(&picks, &kind.tag));
        if let Some(most) = judge.options.limits.get(&kind.tag) {
            text += &format!(" / {most}");
        }
    }
    text
}

fn draw_total(canvas: &mut Canvas, area: Rect, judge: Judge, draft: &Draft, card: &Card) {
    let cap = judge.options.cap();
    if let Some(total) = card.total {
        gauge::draw_points(canvas, area, total, cap, &tallies(judge, draft));
    } else if let Some(ability) = card.abilities.first().filter(|ability| !ability.slot.is_empty()) {
        let mut text = format!("Points  {}", ability.cost);
        if let Some(cap) = cap {
            text += &format!(" of a {}'s {cap}", judge.rules.terms.unit);
        }
        canvas.text(area, &text, theme::PLAIN);
    }
}
