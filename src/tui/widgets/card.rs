//! A card as lines, in as much detail as there is room for.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::canvas::{cut, fit, hang, wrap};
use crate::model::Finding;
use crate::roster::view::card::{Card, CardAbility};
use crate::tui::theme;

/// Slots to point out: the one being chosen, and those that the highlighted choice conflicts with.
#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    pub current: Option<usize>,
    pub conflicts: &'a [usize],
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Names,
    OneLine,
    Packed,
    Lines,
    Spaced,
    Full,
}

fn heading(entry: &CardAbility, n: usize, marks: Marks, slots: usize, width: usize) -> Vec<Span<'static>> {
    let conflict = marks.conflicts.contains(&n);
    let slot_style = if marks.current == Some(n) {
        theme::KEY
    } else {
        theme::FAINT
    };
    let name = if entry.name.is_empty() { "–" } else { &entry.name };
    let (name, style) = if conflict {
        (format!("✗ {name}"), theme::BAD)
    } else {
        (name.into(), theme::STRONG)
    };
    let room = width.saturating_sub(slots + entry.cost.width() + 1);
    vec![
        Span::styled(fit(&entry.slot, slots), slot_style),
        Span::styled(fit(&name, room), style),
        format!(" {}", entry.cost).into(),
    ]
}

fn in_detail(card: &Card, width: u16, marks: Marks, detail: Detail) -> Vec<Line<'static>> {
    let slots = card
        .abilities
        .iter()
        .map(|entry| entry.slot.width().min(12) + 2)
        .max()
        .unwrap_or(0);
    let names = card.abilities.iter().map(|entry| entry.name.width()).max().unwrap_or(0);
    let mut lines = Vec::new();
    if !card.subtitle.is_empty() && detail > Detail::Packed {
        lines.extend(wrap(&card.subtitle, width, theme::PLAIN));
    } else if card.subtitle_matters {
        lines.push(cut(&card.subtitle, width.into()).into());
    }
    for (n, entry) in card.abilities.iter().enumerate() {
        if detail >= Detail::Spaced && !lines.is_empty() {
            lines.push(Line::default());
        }
        // A wide card has room for the details beside the name.
        let beside = width >= 60 && (detail == Detail::OneLine || detail == Detail::Packed);
        let head = if beside {
            slots + (names + 5).clamp(22, usize::from(width) / 2 - 8)
        } else {
            usize::from(width).min(60)
        };
        let mut spans = heading(entry, n, marks, slots, head);
        let (all, rest) = (entry.lines.join("; "), usize::from(width).saturating_sub(head + 2));
        if beside {
            let mut parts = if detail == Detail::Packed {
                wrap(&all, rest as u16, theme::PLAIN)
            } else {
                vec![cut(&all, rest).into()]
            }
            .into_iter();
            spans.push(format!("  {}", parts.next().unwrap_or_default()).into());
            lines.push(spans.into());
            lines.extend(parts.map(|part| Line::from(format!("{}{part}", " ".repeat(head + 2)))));
            continue;
        }
        lines.push(spans.into());
        match detail {
            Detail::Names => {}
            Detail::OneLine | Detail::Packed => {
                lines.extend((!all.is_empty()).then(|| cut(&format!("  {all}"), width.into()).into()))
            }
            _ => lines.extend(
                entry
                    .lines
                    .iter()
                    .flat_map(|line| hang("  ", line, width, theme::PLAIN)),
            ),
        }
        if detail == Detail::Full {
            lines.extend(
                entry
                    .description
                    .lines()
                    .flat_map(|line| hang("  ", line, width, theme::FAINT)),
            );
        }
    }
    lines
}

/// The fullest form that fits in `height` rows, or else the shortest.
pub fn lines(card: &Card, width: u16, height: usize, marks: Marks) -> Vec<Line<'static>> {
    let forms = [
        Detail::Full,
        Detail::Spaced,
        Detail::Lines,
        Detail::Packed,
        Detail::OneLine,
    ];
    let fitting = forms
        .into_iter()
        .map(|detail| in_detail(card, width, marks, detail))
        .find(|lines| lines.len() <= height);
    fitting.unwrap_or_else(|| in_detail(card, width, marks, Detail::Names))
}

pub fn findings(findings: &[Finding], width: u16) -> Vec<Line<'static>> {
    let lines = |finding: &Finding| {
        let (mark, style) = theme::severity(finding.severity);
        hang(&format!("{mark} "), &finding.message, width, style)
    };
    findings.iter().take(200).flat_map(lines).collect()
}
