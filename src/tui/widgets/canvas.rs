//! Drawing that stays inside its area and remembers what can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Widget};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::export::text::pad;
use crate::model::text::{clean, shorten};
use crate::rules::pick::EXAMPLE_MARK;
use crate::tui::keys::Action;
use crate::tui::theme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    Row(usize),
    Tab(usize),
    Category(usize),
    Action(Action),
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub hits: Vec<(Rect, Hit)>,
    pub cursor: Option<Position>,
}

/// Takes rows off the top of `area`, as many as it has.
pub fn take_top(area: &mut Rect, rows: usize) -> Rect {
    let height = rows.min(area.height.into()) as u16;
    let top = Rect { height, ..*area };
    (area.y, area.height) = (area.y + height, area.height - height);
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

/// At most `width` columns, with `…` where something was cut. An example keeps its mark.
pub fn cut(text: &str, width: usize) -> String {
    // Only the start can show, however long a hand-edited text is.
    let text = clean(&shorten(text, width * 8 + 8)).into_owned();
    if text.width() <= width {
        return text;
    }
    if let Some(name) = text.strip_suffix(EXAMPLE_MARK).filter(|_| width > 8) {
        return cut(name, width - 5) + "(ex.)";
    }
    let mut used = 1;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used <= width
    };
    text.graphemes(true)
        .take_while(fits)
        .chain((width > 0).then_some("…"))
        .collect()
}

/// Exactly `width` columns.
pub fn fit(text: &str, width: usize) -> String {
    pad(&cut(text, width), width)
}

pub fn wrap(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    hang("", text, width, style)
}

/// Wraps `text` after `lead`, with later lines indented as far.
pub fn hang(lead: &str, text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let indent = " ".repeat(lead.width());
    let options = textwrap::Options::new(width.max(1).into())
        .initial_indent(lead)
        .subsequent_indent(&indent);
    let text = clean(&shorten(text, 4000)).into_owned();
    textwrap::wrap(&text, options)
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer) -> Self {
        Canvas {
            buffer,
            hits: Vec::new(),
            cursor: None,
        }
    }

    pub fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        line.into().render(area.intersection(self.buffer.area), self.buffer);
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

    /// Draws lines at the top of `area` and takes their rows off it.
    pub fn stack<'l>(&mut self, area: &mut Rect, lines: Vec<Line<'l>>) {
        let rows = take_top(area, lines.len());
        self.lines(rows, lines);
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
    }

    pub fn highlight(&mut self, area: Rect) {
        // One bar: colours and faintness would break it up once reversed.
        self.buffer.set_style(area, Style::reset().patch(theme::SELECTED));
    }

    /// A titled box; returns the room inside it.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        let title = format!(" {} ", cut(title, area.width.saturating_sub(4).into()));
        let title = Span::styled(title, theme::STRONG.remove_modifier(ratatui::style::Modifier::DIM));
        let block = Block::bordered().border_style(theme::FAINT).title(title);
        let inside = inset(block.inner(area));
        block.render(area, self.buffer);
        inside
    }

    /// A row of labels, scrolled so that the chosen one shows.
    pub fn tabs(&mut self, area: Rect, labels: &[String], chosen: usize, style: Style, hit: fn(usize) -> Hit) {
        let labels: Vec<String> = labels.iter().map(|label| format!(" {} ", cut(label, 24))).collect();
        let width = |labels: &[String]| labels.iter().map(|label| label.width()).sum::<usize>();
        let last = chosen.min(labels.len().saturating_sub(1));
        let first = (0..last)
            .find(|first| width(&labels[*first..=last]) + 2 <= area.width.into())
            .unwrap_or(last);
        let mut x = area.x + u16::from(first > 0);
        self.text(area, if first > 0 { "‹" } else { "" }, theme::FAINT);
        for (n, label) in labels.iter().enumerate().skip(first) {
            let spot = Rect {
                x,
                width: label.width() as u16,
                ..area
            };
            if spot.right() + u16::from(n + 1 < labels.len()) > area.right() && n > chosen {
                return self.text(spot.intersection(area), "›", theme::FAINT);
            }
            self.line(
                spot.intersection(area),
                Span::styled(label, if n == chosen { style } else { theme::PLAIN }),
            );
            self.hits.push((spot, hit(n)));
            x = spot.right();
        }
    }
}
