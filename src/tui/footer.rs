//! The row of keys at the bottom of every screen.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::keys::{Action, Binding};
use super::theme;
use super::widgets::canvas::{Canvas, Hit};
use crate::model::text::clean;

const GAP: usize = 2;

pub struct Hint {
    pub action: Action,
    key: &'static str,
    label: String,
}

impl Hint {
    /// `label` takes the place of the table's word.
    pub fn new(binding: &Binding, label: Option<String>) -> Hint {
        let key = match binding.action {
            Action::Down => "↑↓",
            Action::Right => "←→",
            _ => binding.keys[0],
        };
        Hint {
            action: binding.action,
            key,
            label: clean(label.as_deref().unwrap_or(binding.short)).into_owned(),
        }
    }

    fn width(&self) -> usize {
        self.key.width() + 1 + self.label.width()
    }

    fn always_stays(&self) -> bool {
        matches!(self.action, Action::Help | Action::Quit)
    }
}

/// What does not fit is dropped from the end.
pub fn draw(canvas: &mut Canvas, area: Rect, mut hints: Vec<Hint>) {
    while hints.iter().map(|hint| hint.width() + GAP).sum::<usize>() > usize::from(area.width) + 1 {
        let Some(last) = hints.iter().rposition(|hint| !hint.always_stays()) else {
            break;
        };
        hints.remove(last);
    }
    let mut x = area.x + 1;
    for hint in hints {
        let spot = Rect {
            x,
            width: hint.width() as u16,
            ..area
        }
        .intersection(area);
        canvas.hits.push((spot, Hit::Action(hint.action)));
        canvas.line(
            spot,
            vec![Span::styled(hint.key, theme::KEY), format!(" {}", hint.label).into()],
        );
        x = spot.right() + GAP as u16;
    }
}
