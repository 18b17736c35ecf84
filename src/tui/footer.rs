//! The keys at the bottom of every screen.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::keys::{Action, Binding};
use super::theme;
use super::widgets::canvas::{Canvas, Hit, cut};

const GAP: usize = 2;

pub struct Hint {
    pub action: Action,
    key: String,
    label: String,
}

impl Hint {
    /// `key_name` takes the place of the table's key.
    pub fn new(binding: &Binding, key_name: Option<String>, label: &str) -> Hint {
        let key = match binding.action {
            Action::Down => "↑↓",
            Action::Right => "←→",
            Action::Increase => "+ -",
            _ => binding.shown_keys().next().unwrap_or_default(),
        };
        Hint {
            action: binding.action,
            key: key_name.unwrap_or(key.to_owned()),
            label: cut(label, 28),
        }
    }

    fn width(&self) -> usize {
        self.key.width() + 1 + self.label.width()
    }

    fn always_stays(&self) -> bool {
        matches!(self.action, Action::Commands | Action::Help | Action::Quit)
    }
}

/// The hints for these actions, in their order.
pub fn take(hints: &mut Vec<Hint>, actions: &[Action]) -> Vec<Hint> {
    let mut taken: Vec<Hint> = hints.extract_if(.., |hint| actions.contains(&hint.action)).collect();
    taken.sort_by_key(|hint| actions.iter().position(|action| *action == hint.action));
    taken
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
