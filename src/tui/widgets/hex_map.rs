//! The hexes that a radius reaches, round the unit.

use ratatui::text::{Line, Span};

use crate::model::text::count;
use crate::tui::theme;

/// As many rings as fit in `height` rows, and a caption with the true count.
pub fn lines(radius: i64, height: usize) -> Vec<Line<'static>> {
    let radius = radius.clamp(0, 9999);
    let rings = radius.max(2).min((height as i64 - 2) / 2);
    let row = |r: i64| {
        let cell = |q: i64| match q.abs().max(r.abs()).max((q + r).abs()) {
            0 => Span::styled("@ ", theme::STRONG),
            distance if distance <= radius => Span::styled("● ", theme::ACCENT),
            _ => Span::styled("· ", theme::FAINT),
        };
        Line::from_iter(((-rings - r).max(-rings)..=(rings - r).min(rings)).map(cell)).centered()
    };
    let caption = if radius == 0 {
        "only the unit itself".into()
    } else {
        format!("{} reached", count(3 * radius * (radius + 1), "hex"))
    };
    (-rings..=rings)
        .filter(|_| rings > 0)
        .map(row)
        .chain([Line::styled(caption, theme::FAINT).centered()])
        .collect()
}
