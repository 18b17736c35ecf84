//! The lines at the top of a screen.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::canvas::{Canvas, Hit, cut};
use crate::tui::theme;

#[derive(Clone, Copy)]
pub enum StageState {
    Open,
    Done,
    Wrong,
}

/// `Kitsmith · Library › Screen`.
pub fn draw_title(canvas: &mut Canvas, area: Rect, trail: &[&str]) {
    // A long name must leave room for what follows it.
    let mut parts = Vec::new();
    if let Some((last, earlier)) = trail.split_last() {
        parts.extend(earlier.iter().map(|part| cut(part, 30)));
        parts.push((*last).to_owned());
    }
    let trail = cut(
        &format!(" · {}", parts.join(" › ")),
        usize::from(area.width).saturating_sub(10),
    );
    canvas.line(
        area,
        vec![
            Span::styled(" Kitsmith", theme::KEY),
            Span::styled(trail, theme::STRONG),
        ],
    );
}

/// `✓ Name  ▸ Look    Review`. Narrow screens keep the current stage in view.
pub fn draw_stages<'a>(
    canvas: &mut Canvas,
    area: Rect,
    stages: impl Iterator<Item = (&'a str, StageState)>,
    current: usize,
) {
    let mut labels = Vec::new();
    for (index, (name, state)) in stages.enumerate() {
        let sign = match state {
            StageState::Open => " ",
            StageState::Done => "✓",
            StageState::Wrong => "✗",
        };
        let label = format!("{} {name}", if index == current { "▸" } else { sign });
        labels.push(Span::styled(label, canvas.tints.of(name)));
    }
    canvas.tabs(area, &labels, current, theme::CHOSEN_TAB, Hit::Tab);
}
