//! The live total.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::rules::Total;
use crate::tui::theme;

/// `Points ███████▓░░ 13 / 14 · 12 base + 1 surcharge · 1 left`. The bar gives way before the figures do.
pub fn line(total: Total, cap: Option<i64>, tallies: String, width: u16) -> Line<'static> {
    let over = cap.is_some_and(|cap| total.known() > cap);
    let figure = cap.map_or(total.to_string(), |cap| format!("{total} / {cap}"));
    let surcharge = match (total.surcharge, total.open) {
        (0, true) => "?".into(),
        (n, true) => format!("{n} + ?"),
        (n, false) => n.to_string(),
    };
    let parts = if total.base > 0 {
        format!(" · {} base + {surcharge} surcharge", total.base)
    } else {
        String::new()
    };
    let rest = match cap.map(|cap| cap.saturating_sub(total.known())) {
        None => " · no cap".into(),
        Some(left) if left < 0 => format!(" · ✗ {} over", left.unsigned_abs()),
        Some(_) if total.open => " · unchecked".into(),
        Some(left) => format!(" · {left} left"),
    };
    let rest = rest + &tallies;
    let room = |parts: &str| usize::from(width).checked_sub(9 + figure.width() + parts.width() + rest.width());
    let parts = if room(&parts).is_some() { parts } else { String::new() };
    // The bar keeps its length as the figures change, so that the eye can follow it.
    let cells = room(&parts)
        .unwrap_or(0)
        .min(usize::from(width).saturating_sub(if tallies.is_empty() { 60 } else { 66 }))
        .min(48);
    let scale = cap.unwrap_or(0).max(total.known()).max(1) as f64;
    let share = |points: i64| ((points as f64 / scale * cells as f64).round() as usize).min(cells);
    let (base, all) = (share(total.base), share(total.known()));
    let style = if over {
        theme::BAD
    } else if total.open && cap.is_some() {
        theme::DOUBT
    } else {
        theme::STRONG
    };
    Line::from(vec![
        "Points ".into(),
        Span::styled("█".repeat(base), theme::ACCENT),
        Span::styled(
            "▓".repeat(all.saturating_sub(base)),
            if over { theme::BAD } else { theme::DOUBT },
        ),
        Span::styled("░".repeat(cells - all.max(base)), theme::FAINT),
        Span::styled(format!(" {figure}"), style),
        parts.into(),
        Span::styled(rest, if over { theme::BAD } else { theme::PLAIN }),
    ])
}
