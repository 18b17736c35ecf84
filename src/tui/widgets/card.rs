//! A card as lines, in as much detail as there is room for.

use ratatui::text::{Line, Span};

use super::canvas::{cut, fit, hang, width_of, wrap};
use super::hex_map;
use crate::roster::view::card::{Card, CardAbility};
use crate::tui::theme::{self, Tints};

/// From this width an ability's details may stand beside its name.
const WIDE: usize = 60;
/// Below this width an ability's text is better off without a map beside it.
const NARROWEST_TEXT: usize = 30;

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
    tints: &'a Tints,
    marks: Marks<'a>,
    width: u16,
    slot_column: usize,
}

impl<'a> Layout<'a> {
    fn new(card: &'a Card, tints: &'a Tints, width: u16, marks: Marks<'a>) -> Self {
        let slots = card.abilities.iter().map(|ability| width_of(&ability.slot).min(12) + 2);
        Layout {
            card,
            tints,
            marks,
            width,
            slot_column: slots.max().unwrap_or(0),
        }
    }

    fn heading(&self, index: usize, ability: &CardAbility, width: usize) -> Line<'static> {
        let slot_style = match self.tints.of(&ability.slot) {
            theme::PLAIN if self.marks.current == Some(index) => theme::KEY,
            theme::PLAIN => theme::FAINT,
            tint => tint,
        };
        let name = if ability.name.is_empty() { "–" } else { &ability.name };
        let room = width.saturating_sub(self.slot_column + width_of(&ability.cost) + 1);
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
            .map(|ability| width_of(&ability.name))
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
            line.extend(self.tints.grants(&format!("  {part}")));
        }
        lines
    }

    fn details_below(&self, index: usize, ability: &CardAbility, detail: Detail) -> Vec<Line<'static>> {
        let mut lines = vec![self.heading(index, ability, usize::from(self.width).min(WIDE))];
        let run_together = ability.lines.join("; ");
        if detail >= Detail::Lines {
            for line in &ability.lines {
                let parts = hang("  ", line, self.width, theme::PLAIN);
                lines.extend(parts.iter().map(|part| self.tints.grants(&part.to_string())));
            }
        } else if detail > Detail::Names && !run_together.is_empty() {
            lines.push(self.tints.grants(&cut(&format!("  {run_together}"), self.width.into())));
        }
        if detail == Detail::Full {
            for line in ability.description.lines() {
                lines.extend(hang("  ", line, self.width, theme::FAINT));
            }
        }
        lines
    }

    /// A lower bound, by which a form that cannot fit is passed over without being laid out.
    fn fewest_lines(&self, detail: Detail) -> usize {
        let mut count = self.card.abilities.len();
        if detail >= Detail::Lines {
            count += self
                .card
                .abilities
                .iter()
                .map(|ability| ability.lines.len())
                .sum::<usize>();
        }
        count
    }

    /// `in_hand` is the detail for the slot that is being chosen.
    fn lines(&self, detail: Detail, in_hand: Detail) -> Vec<Line<'static>> {
        let card = self.card;
        let mut lines = Vec::new();
        if !card.subtitle.is_empty() && detail > Detail::Packed {
            lines.extend(wrap(&card.subtitle, self.width, theme::PLAIN));
        } else if card.subtitle_matters {
            lines.push(cut(&card.subtitle, self.width.into()).into());
        }
        for (index, ability) in card.abilities.iter().enumerate() {
            let detail = if self.marks.current == Some(index) {
                in_hand
            } else {
                detail
            };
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
pub fn lines(card: &Card, tints: &Tints, width: u16, height: usize, marks: Marks) -> Vec<Line<'static>> {
    use Detail::{Full, Lines, Names, OneLine, Packed, Spaced};
    let layout = Layout::new(card, tints, width, marks);
    let wide_forms = [
        (Full, Full),
        (Spaced, Spaced),
        (Lines, Lines),
        (Packed, Lines),
        (Packed, Packed),
        (OneLine, OneLine),
    ];
    let narrow_forms = [
        (Full, Full),
        (Spaced, Spaced),
        (Lines, Lines),
        (Packed, Lines),
        (Names, Lines),
        (OneLine, OneLine),
    ];
    let forms = if usize::from(width) >= WIDE {
        wide_forms
    } else {
        narrow_forms
    };
    for (detail, in_hand) in forms {
        if layout.fewest_lines(detail) > height {
            continue;
        }
        let lines = layout.lines(detail, in_hand);
        if lines.len() <= height {
            return lines;
        }
    }
    layout.lines(Names, Names)
}

/// Puts `right` beside `left`, from this column on.
fn join(left: &mut Vec<Line<'static>>, column: usize, right: Vec<Line<'static>>) {
    left.resize(left.len().max(right.len()), Line::default());
    for (line, part) in left.iter_mut().zip(right) {
        // A line's style would spread to its neighbour, so its spans take it over.
        let style = std::mem::take(&mut line.style);
        for span in &mut line.spans {
            span.style = style.patch(span.style);
        }
        line.push_span(" ".repeat(column.saturating_sub(line.width())));
        for span in part.spans {
            line.push_span(Span::styled(span.content, part.style.patch(span.style)));
        }
    }
}

/// The abilities one below the other, each with its maps on its right.
fn in_rows(card: &Card, tints: &Tints, width: usize, height: usize, marks: Marks) -> Option<Vec<Line<'static>>> {
    let most_reaches = card.abilities.iter().map(|ability| ability.reaches.len()).max()?;
    let map_width = most_reaches.clamp(1, 2) * hex_map::WIDTH;
    let text_width = width.checked_sub(map_width + 1)?.min(WIDE);
    let maps = card
        .abilities
        .iter()
        .filter(|ability| !ability.reaches.is_empty())
        .count();
    if text_width < NARROWEST_TEXT || maps * hex_map::HEIGHT > height {
        return None;
    }
    let layout = Layout::new(card, tints, text_width as u16, marks);
    let mut lines = Vec::new();
    for (index, ability) in card.abilities.iter().enumerate() {
        if index > 0 {
            lines.push(Line::default());
        }
        let mut text = layout.details_below(index, ability, Detail::Full);
        if !ability.reaches.is_empty() {
            let maps = hex_map::lines(&ability.reaches, tints, map_width);
            join(&mut text, text_width + 1, maps);
        }
        lines.extend(text);
    }
    Some(lines)
}

/// The abilities side by side, each with the map of its longest reach on its right.
fn in_columns(card: &Card, tints: &Tints, width: usize, marks: Marks) -> Option<Vec<Line<'static>>> {
    const GAP: usize = 2;
    let column_width = (width + GAP).checked_div(card.abilities.len())?;
    let text_width = column_width.checked_sub(hex_map::WIDTH + GAP)?.min(WIDE);
    if card.abilities.len() == 1 || text_width < NARROWEST_TEXT {
        return None;
    }
    let layout = Layout::new(card, tints, text_width as u16, marks);
    let mut lines = Vec::new();
    for (index, ability) in card.abilities.iter().enumerate() {
        let mut text = layout.details_below(index, ability, Detail::Full);
        if !ability.reaches.is_empty() {
            let map = hex_map::lines(&ability.reaches, tints, hex_map::WIDTH);
            join(&mut text, text_width, map);
        }
        join(&mut lines, index * column_width, text);
    }
    Some(lines)
}

/// The whole card with each ability's reach drawn beside it, where there is room for that.
pub fn with_maps(card: &Card, tints: &Tints, width: u16, height: usize, marks: Marks) -> Option<Vec<Line<'static>>> {
    if height < hex_map::HEIGHT || card.abilities.iter().all(|ability| ability.reaches.is_empty()) {
        return None;
    }
    let mut lines = Vec::new();
    if !card.subtitle.is_empty() {
        lines.extend(wrap(&card.subtitle, width, theme::PLAIN));
        lines.push(Line::default());
    }
    let room = height.checked_sub(lines.len())?;
    let fits = |abilities: &Vec<Line>| abilities.len() <= room;
    let abilities = in_rows(card, tints, width.into(), room, marks)
        .filter(fits)
        .or_else(|| in_columns(card, tints, width.into(), marks).filter(fits))?;
    lines.extend(abilities);
    Some(lines)
}
