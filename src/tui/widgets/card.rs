//! A card as lines, in as much detail as there is room for.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::canvas::{cut, fit, hang, wrap};
use crate::roster::view::card::{Card, CardAbility};
use crate::tui::theme;

/// From this width an ability's details may stand beside its name.
const WIDE: usize = 60;

/// Slots to point out: the one being chosen, and those that the highlighted choice conflicts with.
#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    pub current: Option<usize>,
    pub conflicts: &'a [usize],
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Names,
    /// Each ability's details cut to one line.
    OneLine,
    /// Its details run together, and wrapped where there is room beside its name.
    Packed,
    Lines,
    /// With an empty line between abilities.
    Spaced,
    /// With descriptions too.
    Full,
}

struct Layout<'a> {
    card: &'a Card,
    marks: Marks<'a>,
    width: u16,
    slot_column: usize,
}

impl Layout<'_> {
    fn heading(&self, index: usize, ability: &CardAbility, width: usize) -> Line<'static> {
        let slot_style = if self.marks.current == Some(index) {
            theme::KEY
        } else {
            theme::FAINT
        };
        let name = if ability.name.is_empty() { "–" } else { &ability.name };
        let room = width.saturating_sub(self.slot_column + ability.cost.width() + 1);
        let name = if self.marks.conflicts.contains(&index) {
            Span::styled(fit(&format!("✗ {name}"), room), theme::BAD)
        } else {
            Span::styled(fit(name, room), theme::STRONG)
        };
        let slot = Span::styled(fit(&ability.slot, self.slot_column), slot_style);
        Line::from(vec![slot, name, format!(" {}", ability.cost).into()])
    }

    fn details_beside(&self, index: usize, ability: &CardAbility, detail: Detail) -> Vec<Line<'static>> {
        let width = usize::from(self.width);
        let longest_name = self
            .card
            .abilities
            .iter()
            .map(|ability| ability.name.width())
            .max()
            .unwrap_or(0);
        let heading_width = self.slot_column + (longest_name + 5).clamp(22, width / 2 - 8);
        let room = width.saturating_sub(heading_width + 2);
        let details = ability.lines.join("; ");
        let parts = if detail == Detail::Packed {
            wrap(&details, room as u16, theme::PLAIN)
        } else {
            vec![cut(&details, room).into()]
        };

        let mut lines = vec![self.heading(index, ability, heading_width)];
        lines.resize(parts.len().max(1), Line::from(" ".repeat(heading_width)));
        for (line, part) in lines.iter_mut().zip(parts) {
            line.push_span(format!("  {part}"));
        }
        lines
    }

    fn details_below(&self, index: usize, ability: &CardAbility, detail: Detail) -> Vec<Line<'static>> {
        let mut lines = vec![self.heading(index, ability, usize::from(self.width).min(WIDE))];
        let run_together = ability.lines.join("; ");
        if detail >= Detail::Lines {
            for line in &ability.lines {
                lines.extend(hang("  ", line, self.width, theme::PLAIN));
            }
        } else if detail > Detail::Names && !run_together.is_empty() {
            lines.push(cut(&format!("  {run_together}"), self.width.into()).into());
        }
        if detail == Detail::Full {
            for line in ability.description.lines() {
                lines.extend(hang("  ", line, self.width, theme::FAINT));
            }
        }
        lines
    }

    fn lines(&self, detail: Detail) -> Vec<Line<'static>> {
        let card = self.card;
        let mut lines = Vec::new();
        if !card.subtitle.is_empty() && detail > Detail::Packed {
            lines.extend(wrap(&card.subtitle, self.width, theme::PLAIN));
        } else if card.subtitle_matters {
            lines.push(cut(&card.subtitle, self.width.into()).into());
        }
        for (index, ability) in card.abilities.iter().enumerate() {
            if detail >= Detail::Spaced && !lines.is_empty() {
                lines.push(Line::default());
            }
            if usize::from(self.width) >= WIDE && matches!(detail, Detail::OneLine | Detail::Packed) {
                lines.extend(self.details_beside(index, ability, detail));
            } else {
                lines.extend(self.details_below(index, ability, detail));
            }
        }
        lines
    }
}

/// The fullest form that fits in `height` rows, or else the shortest.
pub fn lines(card: &Card, width: u16, height: usize, marks: Marks) -> Vec<Line<'static>> {
    let slot_column = card
        .abilities
        .iter()
        .map(|ability| ability.slot.width().min(12) + 2)
        .max()
        .unwrap_or(0);
    let layout = Layout {
        card,
        marks,
        width,
        slot_column,
    };
    for detail in [
        Detail::Full,
        Detail::Spaced,
        Detail::Lines,
        Detail::Packed,
        Detail::OneLine,
    ] {
        let lines = layout.lines(detail);
        if lines.len() <= height {
            return lines;
        }
    }
    layout.lines(Detail::Names)
}
