//! The hexes that a radius reaches, round the unit.

use ratatui::text::{Line, Span};

use crate::model::text::count;
use crate::tui::theme;

/// One row of a map with this many rings. Hexes go by axial coordinates, with the unit at 0, 0.
fn row(r: i64, rings: i64, radius: i64) -> Line<'static> {
    let mut line = Line::default().centered();
    for q in -rings..=rings {
        let distance = q.abs().max(r.abs()).max((q + r).abs());
        if distance > rings {
            continue;
        }
        if distance == 0 {
            line.push_span(Span::styled("@ ", theme::STRONG));
        } else if distance <= radius {
            line.push_span(Span::styled("● ", theme::ACCENT));
        } else {
            line.push_span(Span::styled("· ", theme::FAINT));
        }
    }
    line
}

/// As many rings as fit in `height` rows, and a caption with the true count.
pub fn lines(radius: i64, height: usize) -> Vec<Line<'static>> {
    let radius = radius.clamp(0, 9999);
    let rings = radius.max(2).min((height as i64 - 2) / 2);
    let mut lines = Vec::new();
    if rings > 0 {
        lines.extend((-rings..=rings).map(|r| row(r, rings, radius)));
    }
    let caption = if radius == 0 {
        "only the unit itself".into()
    } else {
        format!("{} reached", count(3 * radius * (radius + 1), "hex"))
    };
    lines.push(Line::styled(caption, theme::FAINT).centered());
    lines
}
