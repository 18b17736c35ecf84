//! The wizard's layout: the page on the left, the unit as it would be on the right, the total below.

use ratatui::layout::Rect;

use super::Wizard;
use super::editor::Editor;
use crate::compose::{Answer, Draft, PageRow, Progress, Rival, Stage, Status};
use crate::model::Finding;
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

/// What a page needs for its longest row of values.
const PAGE_WIDTH: u16 = 47;
/// Below this width the card gives way to the page.
const TWO_PANES: u16 = 74;
/// The same for a page with a table or with reasons, which need the width more than the card does.
const TWO_WIDE_PANES: u16 = 140;

pub struct View {
    /// As it would be with the highlighted value.
    pub draft: Draft,
    pub rows: Vec<PageRow>,
    pub hint: String,
    /// The hint is about a buff, and the owner has not written what that does.
    pub lacks_a_meaning: bool,
    /// What is wrong with the value that the row came with, which the highlighted one would mend.
    pub fault: Option<Finding>,
    pub rivals: Vec<Rival>,
    /// It could be saved as it is.
    pub is_complete: bool,
    card: Card,
}

impl View {
    pub fn of(draft: &Draft, editor: &Editor, judge: Judge) -> View {
        let mut shown = draft.clone();
        match editor.answer(draft, judge) {
            // A confirmation would take its own row away.
            _ if draft.awaits_confirmation() => {}
            Ok(Answer::Keep | Answer::NewIcon | Answer::NewFaction) | Err(_) => {}
            Ok(answer) => drop(shown.take(judge, answer)),
        }
        shown.at = draft.at;
        let is_undecided = shown.awaits_confirmation();
        // A default that nobody has chosen yet is no reason to speak of twins.
        let is_browsing = matches!(editor, Editor::Open(list) if list.words.is_none());
        let is_a_default = is_browsing && draft.at.grant().is_some() && !draft.has_grants(judge);
        let shows_an_answer = editor.picker().is_some() && draft.is_answered(draft.at);
        let hint = shown.hint(judge);
        let buff = shown.buff_in_hand(judge);
        View {
            rows: shown.page(judge),
            lacks_a_meaning: buff
                .is_some_and(|buff| judge.library.gloss(&buff).is_empty() && hint == judge.meaning(&buff)),
            hint,
            fault: if shows_an_answer {
                draft.problem(judge, draft.at)
            } else {
                None
            },
            rivals: if is_a_default {
                draft.rivals(judge)
            } else {
                shown.rivals(judge)
            },
            is_complete: !is_undecided && shown.first_problem(judge).is_none(),
            card: shown.card(judge),
            draft: shown,
        }
    }
}

enum CardPane {
    Hidden,
    Beside(Rect),
    Below(Rect),
}

struct Panes {
    title: Rect,
    stages: Rect,
    page: Rect,
    card: CardPane,
    about: Rect,
    total: Rect,
}

impl Wizard {
    fn panes(&self, mut area: Rect) -> Panes {
        let title = take_top(&mut area, 1);
        let stages = take_top(&mut area, 1);
        let total = inset(take_bottom(&mut area, 1));
        // Its height is fixed, so that the list stays put.
        let has_room = self.about.is_some() && area.height >= 16;
        let about_rows = if has_room { (area.height / 4).max(7) } else { 0 };
        let about = take_bottom(&mut area, about_rows.into());
        let Rect { width, height, .. } = area;
        let dropdown = self.editor.dropdown();
        let is_explaining = dropdown.is_some_and(|picker| picker.is_explaining());
        let card = if !is_explaining && !dropdown.is_some_and(|picker| picker.is_table()) {
            match width {
                TWO_PANES.. => CardPane::Beside(take_right(&mut area, width - (width * 9 / 20).clamp(PAGE_WIDTH, 72))),
                _ => CardPane::Hidden,
            }
        } else if width >= TWO_WIDE_PANES {
            CardPane::Beside(take_right(&mut area, width * 2 / 5))
        } else if height >= 18 && !is_explaining {
            let rows = (self.view.card.abilities.len() + 2).min(5);
            CardPane::Below(inset(take_bottom(&mut area, rows)))
        } else {
            CardPane::Hidden
        };
        Panes {
            title,
            stages,
            page: area,
            card,
            about,
            total,
        }
    }

    pub(super) fn arrange_page(&mut self, area: Rect) {
        self.arrange_rows(inside_frame(self.panes(area).page));
    }

    /// The slots that rule out the highlighted choice.
    fn conflicts(&self) -> &[usize] {
        match self.editor.highlighted().map(|choice| &choice.status) {
            Some(Status::Refused { with, .. }) => with,
            _ => &[],
        }
    }

    pub(super) fn draw_panes(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let judge = session.judge();
        let panes = self.panes(area);
        self.draw_heading(canvas, panes.title, session);
        self.draw_progress(canvas, panes.stages, judge);
        draw_total(canvas, panes.total, judge, &self.view.draft, &self.view.card);
        self.draw_card(canvas, panes.card, judge);
        if let Some(about) = &self.about {
            about.draw(canvas, panes.about);
        }

        let name = self.draft.stage_name(judge, self.draft.at.stage());
        let is_locked = self
            .draft
            .at
            .slot()
            .is_some_and(|slot| !judge.slots()[slot].takes.is_empty());
        let title = if is_locked {
            format!("{name} · only what this slot allows")
        } else {
            name.clone()
        };
        let inside = canvas.tinted_frame(panes.page, &title, canvas.tints.of(&name));
        self.draw_rows(canvas, inside);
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

    fn draw_progress(&self, canvas: &mut Canvas, area: Rect, judge: Judge) {
        let stages: Vec<Stage> = self.draft.page_tops(judge).iter().map(|top| top.stage()).collect();
        let mut states = Vec::new();
        for stage in &stages {
            let state = match (stage, self.draft.progress(judge, *stage)) {
                (Stage::Slot(slot), _) if self.conflicts().contains(slot) => StageState::Wrong,
                (_, Progress::Open) => StageState::Open,
                (_, Progress::Done) => StageState::Done,
                (_, Progress::Wrong) => StageState::Wrong,
            };
            states.push((self.draft.stage_name(judge, *stage), state));
        }
        let current = stages.iter().position(|stage| *stage == self.draft.at.stage());
        let states = states.iter().map(|(name, state)| (name.as_str(), *state));
        draw_stages(canvas, area, states, current.unwrap_or(0));
    }

    fn draw_card(&self, canvas: &mut Canvas, pane: CardPane, judge: Judge) {
        let card = &self.view.card;
        let is_named = !self.view.draft.record.name().is_blank();
        let title = if is_named {
            card.title()
        } else {
            self.draft.title(judge)
        };
        let mut inside = match pane {
            CardPane::Hidden => return,
            CardPane::Beside(area) => canvas.frame(area, &title),
            CardPane::Below(area) => canvas.rule(area, &title),
        };
        let marks = Marks {
            current: self.draft.at.slot(),
            conflicts: self.conflicts(),
        };
        if let Some(lines) = card::with_maps(card, &canvas.tints, inside.width, inside.height.into(), marks) {
            return canvas.lines(inside, lines);
        }
        // Only the current ability has its map.
        let in_hand = if card.total.is_some() { marks.current } else { Some(0) };
        if let Some(ability) = in_hand.and_then(|index| card.abilities.get(index))
            && inside.height >= 14
            && ability.reaches.iter().any(|reach| reach.radius > 0)
        {
            let map = hex_map::lines(&ability.reaches, &canvas.tints, inside.width.into());
            canvas.lines(take_bottom(&mut inside, map.len()), map);
        }
        let lines = card::lines(card, &canvas.tints, inside.width, inside.height.into(), marks);
        canvas.lines(inside, lines);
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
