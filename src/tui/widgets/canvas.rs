//! Drawing that stays inside its area and remembers what can be clicked.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Block, Borders, Clear, Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget, Widget,
};

pub use super::text_layout::{cut, fit, hang, is_printable_ascii, width_of, wrap};
use crate::roster::view::facets::Facet;
use crate::tui::keys::Action;
use crate::tui::theme::{self, Tints};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    Row(usize),
    Tab(usize),
    Category(usize),
    Action(Action),
    /// A row of a wizard's page.
    Field(usize),
    /// A row, and one of the values or cells in it.
    Value(usize, usize),
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub hits: Vec<(Rect, Hit)>,
    pub cursor: Option<Position>,
    pub tints: Tints,
}

/// Takes rows off the top of `area`, as many as it has.
pub fn take_top(area: &mut Rect, rows: usize) -> Rect {
    let height = rows.min(area.height.into()) as u16;
    let top = Rect { height, ..*area };
    area.y += height;
    area.height -= height;
    top
}

pub fn take_bottom(area: &mut Rect, rows: usize) -> Rect {
    let height = rows.min(area.height.into()) as u16;
    area.height -= height;
    Rect {
        y: area.bottom(),
        height,
        ..*area
    }
}

pub fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let left = Rect {
        width: columns.min(area.width),
        ..*area
    };
    area.x += left.width;
    area.width -= left.width;
    left
}

pub fn take_right(area: &mut Rect, columns: u16) -> Rect {
    let width = columns.min(area.width);
    area.width -= width;
    Rect {
        x: area.right(),
        width,
        ..*area
    }
}

pub fn inset(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// The room that `Canvas::frame` leaves.
pub fn inside_frame(area: Rect) -> Rect {
    area.inner(Margin::new(2, 1))
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, tints: Tints) -> Self {
        Canvas {
            tints,
            buffer,
            hits: Vec::new(),
            cursor: None,
        }
    }

    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    pub fn stateful_widget<W: StatefulWidget>(&mut self, area: Rect, widget: W, state: &mut W::State) {
        widget.render(area.intersection(self.buffer.area), self.buffer, state);
    }

    /// Draws what ratatui would, but without its search for graphemes in plain ASCII.
    pub fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        self.draw_line(area, &line.into());
    }

    fn draw_line(&mut self, area: Rect, line: &Line) {
        if line.alignment.is_some() {
            return self.widget(area, line);
        }
        let mut row = take_top(&mut area.intersection(self.buffer.area), 1);
        if line.style != theme::PLAIN && line.spans.iter().any(|span| width_of(&span.content) > 0) {
            self.buffer.set_style(row, line.style);
        }
        for span in &line.spans {
            if row.is_empty() {
                return;
            }
            let width = if is_printable_ascii(&span.content) {
                self.draw_ascii(row, &span.content, span.style);
                span.content.len()
            } else {
                let width = span.width();
                if width > 0 {
                    span.render(row, self.buffer);
                }
                width
            };
            take_left(&mut row, u16::try_from(width).unwrap_or(u16::MAX));
        }
    }

    fn draw_ascii(&mut self, row: Rect, text: &str, style: Style) {
        let start = self.buffer.index_of(row.x, row.y);
        let cells = &mut self.buffer.content[start..start + text.len().min(row.width.into())];
        let is_styled = style != theme::PLAIN;
        for (cell, byte) in cells.iter_mut().zip(text.bytes()) {
            cell.set_char(byte.into());
            if is_styled {
                cell.set_style(style);
            }
        }
    }

    pub fn text(&mut self, area: Rect, text: &str, style: Style) {
        self.line(area, Span::styled(cut(text, area.width.into()), style));
    }

    /// Draws as many lines as fit, and marks the last if more would follow.
    pub fn lines<'l>(&mut self, area: Rect, lines: Vec<Line<'l>>) {
        let more = lines.len() > area.height.into();
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
        if more && !area.is_empty() {
            self.text(Rect::new(area.right() - 1, area.bottom() - 1, 1, 1), "…", theme::FAINT);
        }
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
    }

    /// A row of a list, which can be clicked.
    pub fn row(&mut self, area: Rect, index: usize, line: Line, is_highlighted: bool) {
        self.hit_row(area, Hit::Row(index), line, is_highlighted);
    }

    pub fn hit_row(&mut self, area: Rect, hit: Hit, line: Line, is_highlighted: bool) {
        self.line(area, line);
        self.hits.push((area, hit));
        if is_highlighted {
            self.buffer.set_style(area, theme::HIGHLIGHT);
        }
    }

    /// The same, with a pointer in the margin of its frame.
    pub fn pointed_row(&mut self, area: Rect, hit: Hit, line: Line, is_highlighted: bool) {
        if is_highlighted {
            self.text(
                Rect::new(area.x.saturating_sub(1), area.y, 1, area.height),
                "▸",
                theme::ACCENT,
            );
        }
        self.hit_row(area, hit, line, is_highlighted);
    }

    /// Shows where `in_view` lies among `len` items, unless all of them are in view.
    pub fn scrollbar(&mut self, area: Rect, in_view: Range<usize>, len: usize) {
        if in_view.len() >= len || area.is_empty() {
            return;
        }
        let positions = len - in_view.len() + 1;
        let mut state = ScrollbarState::new(positions)
            .position(in_view.start)
            .viewport_content_length(in_view.len());
        let scrollbar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
            .begin_symbol((in_view.start > 0).then_some("↑"))
            .end_symbol((in_view.end < len).then_some("↓"))
            .track_symbol(None)
            .thumb_symbol("▐")
            .style(theme::ACCENT);
        self.stateful_widget(area, scrollbar, &mut state);
    }

    /// The same, on the border of the frame that has this room inside.
    pub fn frame_scrollbar(&mut self, inside: Rect, in_view: Range<usize>, len: usize) {
        self.scrollbar(
            Rect {
                width: inside.width + 2,
                ..inside
            },
            in_view,
            len,
        );
    }

    /// A titled box; returns the room inside it.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        self.tinted_frame(area, title, theme::PLAIN)
    }

    pub fn tinted_frame(&mut self, area: Rect, title: &str, tint: Style) -> Rect {
        let border = tint.fg.map_or(theme::FAINT, |colour| theme::PLAIN.fg(colour));
        self.widget(
            area,
            Block::bordered().border_style(border).title(title_span(title, area)),
        );
        inside_frame(area)
    }

    /// A titled line across the top; returns the room below it.
    pub fn rule(&mut self, mut area: Rect, title: &str) -> Rect {
        let top = take_top(&mut area, 1);
        let title = vec![Span::raw("─"), title_span(title, top)];
        self.widget(
            top,
            Block::new()
                .borders(Borders::TOP)
                .border_style(theme::FAINT)
                .title(title),
        );
        area
    }

    /// A row of labels, scrolled so that the chosen one shows. That has `chosen_style` on top of its own.
    pub fn tabs(
        &mut self,
        area: Rect,
        labels: &[Span],
        chosen: usize,
        chosen_style: Style,
        hit: impl Fn(usize) -> Hit,
    ) {
        let texts: Vec<String> = labels
            .iter()
            .map(|label| format!(" {} ", cut(&label.content, 24)))
            .collect();
        let first = first_tab(&texts, chosen, area.width.into());
        let mut x = area.x;
        if first > 0 {
            self.text(area, "‹", theme::FAINT);
            x += 1;
        }
        for (index, text) in texts.iter().enumerate().skip(first) {
            let spot = Rect {
                x,
                width: width_of(text) as u16,
                ..area
            };
            let room_for_arrow = u16::from(index + 1 < labels.len());
            if index > chosen && spot.right() + room_for_arrow > area.right() {
                return self.text(spot.intersection(area), "›", theme::FAINT);
            }
            let own = labels[index].style;
            let style = if index == chosen { own.patch(chosen_style) } else { own };
            self.line(spot.intersection(area), Span::styled(text, style));
            self.hits.push((spot, hit(index)));
            x = spot.right();
        }
    }

    /// "All", then the categories.
    pub fn categories(&mut self, area: Rect, categories: &[Facet], chosen: usize) {
        let mut labels: Vec<Span> = Facet::tab_labels(categories).into_iter().map(Span::raw).collect();
        // The owner's own words come first, and a bar parts them from Kitsmith's.
        let own = 1 + categories
            .iter()
            .take_while(|category| matches!(category, Facet::Tag(_) | Facet::UsedBy(_)))
            .count();
        if own == 1 || own == labels.len() {
            return self.tabs(area, &labels, chosen, theme::CATEGORY, Hit::Category);
        }
        labels.insert(own, Span::styled("│", theme::FAINT));
        let hit = |index: usize| Hit::Category(index - usize::from(index > own));
        self.tabs(area, &labels, chosen + usize::from(chosen >= own), theme::CATEGORY, hit);
    }
}

fn title_span(title: &str, area: Rect) -> Span<'static> {
    Span::styled(
        format!(" {} ", cut(title, area.width.saturating_sub(4).into())),
        theme::TITLE,
    )
}

/// The earliest label to start from that leaves room for the chosen one, and for an arrow at each end.
fn first_tab(labels: &[String], chosen: usize, width: usize) -> usize {
    let chosen = chosen.min(labels.len().saturating_sub(1));
    let needed = |first: usize| {
        labels[first..=chosen]
            .iter()
            .map(|label| width_of(label))
            .sum::<usize>()
            + 2
    };
    (0..chosen).find(|first| needed(*first) <= width).unwrap_or(chosen)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_line_is_drawn_as_ratatui_draws_it(
            texts in prop::collection::vec("[ab \t界▸\u{301}]{0,5}", 0..5),
            is_styled: bool,
            x in 0..14u16,
            y in 0..3u16,
            width in 0..14u16,
        ) {
            let styles = [theme::PLAIN, theme::KEY, theme::HIGHLIGHT].into_iter().cycle();
            let mut line: Line = texts.iter().zip(styles).map(|(text, style)| Span::styled(text, style)).collect();
            if is_styled {
                line.style = theme::FAINT;
            }
            let area = Rect::new(x, y, width, 2);
            let mut expected = Buffer::with_lines(["0123456789界"; 2]);
            let mut drawn = expected.clone();
            (&line).render(area, &mut expected);
            Canvas::new(&mut drawn, Tints::default()).line(area, line);
            prop_assert_eq!(drawn, expected);
        }
    }
}
