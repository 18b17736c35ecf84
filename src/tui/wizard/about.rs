//! What the highlighted ability or look of a catalog does, in a pane below its list.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Wizard;
use crate::compose::{Answer, Topic};
use crate::model::{Field, Mode};
use crate::roster::view::card::CardAbility;
use crate::rules::Judge;
use crate::tui::keys::Action;
use crate::tui::pager::Pager;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, inside_frame, wrap};

#[derive(Clone, Default)]
pub struct About {
    name: String,
    facts: String,
    text: String,
}

impl About {
    /// `None` unless a list of the catalog's abilities or looks is open.
    pub fn of(wizard: &Wizard, judge: Judge) -> Option<About> {
        let step = wizard.draft.at;
        let lists_the_catalog = step.topic() == Some(Topic::Pick) || step.field() == Some(Field::Look);
        if !lists_the_catalog || judge.rules.mode() != Mode::Catalog {
            return None;
        }
        let picker = wizard.editor.dropdown()?;
        let Some(Answer::Word(id)) = picker.highlighted().map(|choice| &choice.answer) else {
            return Some(About::default());
        };
        if let Some(look) = judge.rules.look(id) {
            let (name, facts, text) = (look.name.clone(), look.facts.clone(), look.note.clone());
            return Some(About { name, facts, text });
        }
        let pick = judge.pick(id)?;
        let ability = CardAbility::of(judge, &pick, 0);
        Some(About {
            name: pick.full_title(),
            facts: ability.lines.join(" · "),
            text: ability.description,
        })
    }

    pub fn has_text(&self) -> bool {
        !self.text.is_empty()
    }

    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        if !self.facts.is_empty() {
            lines.extend(wrap(&self.facts, width, theme::ACCENT));
        }
        if self.text.is_empty() && !self.name.is_empty() {
            lines.extend(wrap(
                "The imported files have no description of it.",
                width,
                theme::FAINT,
            ));
        } else {
            lines.extend(wrap(&self.text, width, theme::PLAIN));
        }
        lines
    }

    pub fn in_full(self) -> Pager {
        Pager::new(self.name.clone(), move |width| self.lines(width))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = inside_frame(area);
        let lines = self.lines(inside.width);
        let title = if self.name.is_empty() {
            "What it does".to_owned()
        } else if lines.len() > inside.height.into() {
            format!("{} · {} shows all", self.name, Action::ReadAll.key())
        } else {
            self.name.clone()
        };
        canvas.frame(area, &title);
        canvas.lines(inside, lines);
    }
}
