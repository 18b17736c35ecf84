//! The hexes that a radius reaches, round the unit.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{cut, width_of};
use crate::model::text::count;
use crate::roster::view::card::Reach;
use crate::tui::theme::{self, Tints};

/// A longer radius fills the map, and its caption has the true count.
const RINGS: i64 = 2;
/// Of one map with its caption.
pub const WIDTH: usize = 14;
pub const HEIGHT: usize = 2 * RINGS as usize + 3;

/// Hexes go by axial coordinates, with the unit at 0, 0.
fn row(r: i64, radius: i64, tint: Style) -> Vec<Span<'static>> {
    let mut spans = Vec::new();
    for q in -RINGS..=RINGS {
        match q.abs().max(r.abs()).max((q + r).abs()) {
            0 if radius == 0 => spans.push(Span::styled("@ ", theme::STRONG.patch(tint))),
            0 => spans.push(Span::styled("@ ", theme::STRONG)),
            distance if distance > RINGS => {}
            distance if distance <= radius => spans.push(Span::styled("● ", tint)),
            _ => spans.push(Span::styled("· ", theme::FAINT)),
        }
    }
    spans
}

fn centred(mut spans: Vec<Span<'static>>, width: usize) -> Vec<Span<'static>> {
    let spare = width.saturating_sub(spans.iter().map(|span| width_of(&span.content)).sum());
    spans.insert(0, " ".repeat(spare / 2).into());
    spans.push(" ".repeat(spare - spare / 2).into());
    spans
}

fn map(reach: &Reach, tints: &Tints) -> Vec<Vec<Span<'static>>> {
    let radius = reach.radius.clamp(0, 9999);
    let tint = tints.of(&reach.target);
    let mut rows: Vec<_> = (-RINGS..=RINGS).map(|r| row(r, radius, tint)).collect();
    rows.push(vec![Span::styled(cut(&reach.target, WIDTH - 1), tint)]);
    let caption = if radius == 0 {
        String::new()
    } else {
        count(3 * radius * (radius + 1), "hex")
    };
    rows.push(vec![Span::styled(cut(&caption, WIDTH - 1), theme::FAINT)]);
    rows
}

/// A map for each reach, side by side in the middle of `width` columns. The longest win where not all fit.
pub fn lines(reaches: &[Reach], tints: &Tints, width: usize) -> Vec<Line<'static>> {
    let mut shown: Vec<&Reach> = reaches.iter().collect();
    if shown.len() * WIDTH > width {
        shown.sort_by_key(|reach| std::cmp::Reverse(reach.radius));
        shown.truncate(width / WIDTH);
    }
    let mut rows = vec![Vec::new(); HEIGHT];
    for reach in shown {
        for (row, part) in rows.iter_mut().zip(map(reach, tints)) {
            row.extend(centred(part, WIDTH));
        }
    }
    rows.into_iter().map(|row| centred(row, width).into()).collect()
}
