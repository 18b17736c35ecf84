//! One choice as a line.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Picker;
use crate::compose::question::{Heading, Shape};
use crate::compose::{Choice, Status};
use crate::export::text::pad;
use crate::tui::theme::{self, Tints};
use crate::tui::widgets::canvas::{cut, fit};

const POINTER: usize = 2;
/// Room for a status's sign at the end of a row.
const SIGN: usize = 2;

/// What the rows in view agree on, so that they line up. Each width includes the gap after it.
pub struct RowLayout {
    width: usize,
    key: usize,
    glyph: usize,
    refused_label: usize,
    /// The label, then each cell.
    columns: Vec<usize>,
}

pub fn sign(status: &Status) -> (&'static str, Style) {
    match status {
        Status::Open | Status::Noted(_) => ("", theme::PLAIN),
        Status::Warned(_) => ("!", theme::DOUBT),
        Status::Unchecked(_) => ("?", theme::DOUBT),
        Status::Broken(_) | Status::Refused { .. } => ("✗", theme::BAD),
    }
}

fn with_gap(text: &str) -> usize {
    if text.is_empty() { 0 } else { text.width().min(2) + 1 }
}

/// What a choice takes in a grid.
pub fn natural_width<A>(choice: &Choice<A>) -> usize {
    1 + with_gap(&choice.key) + with_gap(&choice.glyph) + choice.label.width()
}

impl RowLayout {
    pub fn of<A>(in_view: &[&Choice<A>], headings: &[Heading], width: usize) -> Self {
        let widest = |measure: fn(&Choice<A>) -> usize| in_view.iter().map(|choice| measure(choice)).max().unwrap_or(0);
        let key = widest(|choice| {
            if choice.key == choice.label {
                0
            } else {
                with_gap(&choice.key)
            }
        });
        let glyph = widest(|choice| with_gap(&choice.glyph));
        let label = widest(|choice| {
            if choice.cells.is_empty() {
                0
            } else {
                choice.label.width() + 2
            }
        });
        let label = label.max(12).min(width / 4);

        let narrow = headings.iter().filter(|heading| heading.weight == 0);
        let taken: usize = narrow.map(|heading| heading.title.width() + 2).sum();
        let free = width.saturating_sub(POINTER + key + glyph + label + taken + SIGN);
        let weights: usize = headings.iter().map(|heading| heading.weight).sum();
        let mut columns = vec![label];
        for heading in headings {
            columns.push(match heading.weight {
                0 => heading.title.width() + 2,
                weight => free * weight / weights,
            });
        }
        RowLayout {
            width,
            key,
            glyph,
            refused_label: widest(|choice| {
                if choice.is_offered() {
                    0
                } else {
                    refused_label(choice).width()
                }
            }),
            columns,
        }
    }

    pub fn headings(&self, headings: &[Heading]) -> Line<'static> {
        let mut text = " ".repeat(POINTER + self.key + self.glyph + self.columns[0]);
        for (heading, width) in headings.iter().zip(&self.columns[1..]) {
            text += &fit(heading.title, *width);
        }
        Line::styled(text, theme::FAINT)
    }

    fn cells<A>(&self, choice: &Choice<A>, tints: &Tints) -> Vec<Span<'static>> {
        let mut spans = Vec::new();
        for (index, (text, width)) in [&choice.label]
            .into_iter()
            .chain(&choice.cells)
            .zip(&self.columns)
            .enumerate()
        {
            let text = pad(&cut(text, width.saturating_sub(1)), *width);
            match index {
                0 => spans.push(Span::styled(text, theme::STRONG)),
                1 => spans.extend(tints.grants(&text)),
                _ => spans.push(text.into()),
            }
        }
        let (sign, style) = sign(&choice.status);
        spans.push(Span::styled(sign, style));
        spans
    }
}

impl<A> Picker<A> {
    pub(super) fn row(
        &self,
        choice: &Choice<A>,
        layout: &RowLayout,
        tints: &Tints,
        is_highlighted: bool,
    ) -> Line<'static> {
        let pointer = match (is_highlighted, self.is_grid()) {
            (true, true) => "▸",
            (false, true) => " ",
            _ if !choice.is_offered() => "✗ ",
            (true, false) if self.is_a_maybe(choice) => "▸?",
            (false, false) if self.is_a_maybe(choice) => " ?",
            (true, false) => "▸ ",
            (false, false) => "  ",
        };
        // While something is being searched for, a digit is a part of that.
        let works = choice.is_offered() && self.query.value().is_empty() && self.shape != Shape::InLine;
        let key = if works && choice.key != choice.label {
            &choice.key
        } else {
            ""
        };
        let (_, style) = sign(&choice.status);
        let mut spans = vec![
            Span::styled(pointer, style),
            Span::styled(fit(key, layout.key), theme::KEY),
            Span::styled(fit(&choice.glyph, layout.glyph), theme::ACCENT),
        ];
        let room = layout.width.saturating_sub(pointer.width() + layout.key + layout.glyph);
        if !choice.is_offered() {
            let label_width = if self.explaining {
                layout.refused_label.min(if choice.figure.is_empty() {
                    room / 3
                } else {
                    room * 2 / 3
                })
            } else {
                room
            };
            spans.extend(refused_spans(choice, room, label_width));
        } else if self.is_grid() {
            spans.push(cut(&choice.label, room).into());
        } else if choice.cells.is_empty() || self.headings.is_empty() {
            spans.extend(offered_spans(choice, tints, room));
        } else {
            spans.extend(layout.cells(choice, tints));
        }
        spans.into()
    }
}

fn offered_spans<A>(choice: &Choice<A>, tints: &Tints, room: usize) -> Vec<Span<'static>> {
    let (sign, style) = sign(&choice.status);
    let sign = if sign.is_empty() {
        String::new()
    } else {
        format!(" {sign}")
    };
    let room = room.saturating_sub(choice.figure.width() + sign.width());
    // The label matters more than its detail, up to three quarters of the row.
    let detail = cut(
        &choice.detail,
        room.saturating_sub(choice.label.width().min(room * 3 / 4) + 1),
    );
    let label = cut(
        &choice.label,
        room.saturating_sub(detail.width() + usize::from(!detail.is_empty())),
    );
    let mut spans = vec![pad(&label, room - detail.width()).into()];
    for span in tints.grants(&detail) {
        let is_tinted = span.style != theme::PLAIN;
        spans.push(if is_tinted { span } else { span.style(theme::FAINT) });
    }
    spans.push(Span::styled(choice.figure.clone(), theme::FAINT));
    spans.push(Span::styled(sign, style));
    spans
}

/// Abilities of one name are told apart only by their hero and their cost.
fn refused_label<A>(choice: &Choice<A>) -> String {
    let cost = choice.figure.split_whitespace().last();
    match (choice.detail.as_str(), cost) {
        (_, None) => choice.label.clone(),
        ("", Some(cost)) => format!("{} ({cost})", choice.label),
        (origin, Some(cost)) => format!("{} ({origin}, {cost})", choice.label),
    }
}

fn refused_spans<A>(choice: &Choice<A>, room: usize, label_width: usize) -> [Span<'static>; 2] {
    // The label and the reason read as one sentence where the reason starts with it.
    let reason = choice.status.text();
    let reason = reason.strip_prefix(&format!("{} ", choice.label)).unwrap_or(reason);
    [
        Span::styled(fit(&refused_label(choice), label_width), theme::FAINT),
        cut(&format!("  {reason}"), room - label_width).into(),
    ]
}
