//! What the highlighted ability or look of a catalog does, in a pane below its list.

use ratatui::layout::Rect;

use super::Wizard;
use crate::compose::{Answer, Topic};
use crate::model::{Field, Mode};
use crate::roster::view::card::CardAbility;
use crate::rules::Judge;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, wrap};

#[derive(Default)]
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

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.frame(
            area,
            if self.name.is_empty() {
                "What it does"
            } else {
                &self.name
            },
        );
        let mut lines = Vec::new();
        if !self.facts.is_empty() {
            lines.extend(wrap(&self.facts, inside.width, theme::ACCENT));
        }
        if self.text.is_empty() && !self.name.is_empty() {
            lines.extend(wrap(
                "The imported files have no description of it.",
                inside.width,
                theme::FAINT,
            ));
        } else {
            lines.extend(wrap(&self.text, inside.width, theme::PLAIN));
        }
        canvas.lines(inside, lines);
    }
}
