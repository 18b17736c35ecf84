//! Bars: the live total, and progress.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::LineGauge;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, take_left};
use crate::rules::Total;
use crate::tui::theme;

const LABEL: &str = "Points";
const LONGEST_BAR: usize = 48;

/// A gauge with exactly `filled` of its `cells` filled. The widget leaves a space after its label.
fn gauge(label: &'static str, filled: u16, cells: u16) -> LineGauge<'static> {
    // The widget rounds down, so aim at the middle of the next cell.
    let ratio = (f64::from(filled) + 0.5) / f64::from(cells.max(1));
    let gauge = LineGauge::default().label(label).ratio(ratio.min(1.0));
    gauge
        .filled_symbol("█")
        .filled_style(theme::ACCENT)
        .unfilled_symbol("░")
        .unfilled_style(theme::FAINT)
}

/// The bar starts in the area's second column.
pub fn draw_progress(canvas: &mut Canvas, area: Rect, filled: u16) {
    canvas.widget(area, gauge("", filled, area.width.saturating_sub(1)));
}

/// ` · 12 base + 1 surcharge`.
fn breakdown(total: Total) -> String {
    if total.base <= 0 {
        return String::new();
    }
    let surcharge = match (total.surcharge, total.open) {
        (0, true) => "?".into(),
        (points, true) => format!("{points} + ?"),
        (points, false) => points.to_string(),
    };
    format!(" · {} base + {surcharge} surcharge", total.base)
}

fn remainder(total: Total, cap: Option<i64>) -> String {
    let Some(cap) = cap else { return " · no cap".into() };
    let left = cap.saturating_sub(total.known());
    if left < 0 {
        format!(" · ✗ {} over", left.unsigned_abs())
    } else if total.open {
        " · unchecked".into()
    } else {
        format!(" · {left} left")
    }
}

/// The slots' own cost, then the surcharges in another shade, then what is left.
fn draw_bar(canvas: &mut Canvas, area: Rect, total: Total, cap: Option<i64>, surcharge_style: Style) {
    let lead = LABEL.len() as u16 + 1;
    let cells = area.width.saturating_sub(lead);
    let scale = cap.unwrap_or(0).max(total.known()).max(1) as f64;
    let share = |points: i64| ((points as f64 / scale * f64::from(cells)).round() as u16).min(cells);
    let spent = share(total.known());
    canvas.widget(area, gauge(LABEL, spent, cells));
    let split = gauge(LABEL, share(total.base), spent)
        .unfilled_symbol("▓")
        .unfilled_style(surcharge_style);
    canvas.widget(
        Rect {
            width: lead + spent,
            ..area
        },
        split,
    );
}

/// `Points ███████▓░░ 13 / 14 · 12 base + 1 surcharge · 1 left`. The bar gives way before the figures do.
pub fn draw_points(canvas: &mut Canvas, mut area: Rect, total: Total, cap: Option<i64>, tallies: &str) {
    let figure = cap.map_or(format!(" {total}"), |cap| format!(" {total} / {cap}"));
    let rest = remainder(total, cap) + tallies;
    let width = usize::from(area.width);
    let room = width.saturating_sub(LABEL.len() + 2 + figure.width() + rest.width());
    let mut breakdown = breakdown(total);
    if breakdown.width() > room {
        breakdown.clear();
    }
    // The bar keeps its length as the figures change, so that the eye can follow it.
    let steady_length = width
        .saturating_sub(if tallies.is_empty() { 60 } else { 66 })
        .min(LONGEST_BAR);
    let cells = (room - breakdown.width()).min(steady_length);
    let bar = take_left(&mut area, (LABEL.len() + 1 + cells) as u16);

    let is_over = cap.is_some_and(|cap| total.known() > cap);
    let unless_over = |style| if is_over { theme::BAD } else { style };
    let figure_style = if total.open && cap.is_some() {
        theme::DOUBT
    } else {
        theme::STRONG
    };
    draw_bar(canvas, bar, total, cap, unless_over(theme::DOUBT));
    let figures = vec![
        Span::styled(figure, unless_over(figure_style)),
        breakdown.into(),
        Span::styled(rest, unless_over(theme::PLAIN)),
    ];
    canvas.line(area, figures);
}
