//! Text being typed.

use std::ops::Range;

use crossterm::event::Event;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use crate::model::text::clean;
use crate::tui::theme;

/// Far above every text limit, yet small enough that a stray paste cannot slow the keys.
const LONGEST: usize = 4000;

pub enum Typing {
    Key(InputRequest),
    Paste(String),
}

impl Typing {
    pub fn of(event: Event) -> Option<Typing> {
        match event {
            Event::Paste(text) => Some(Typing::Paste(text)),
            other => tui_input::backend::crossterm::to_input_request(&other).map(Typing::Key),
        }
    }
}

#[derive(Default)]
pub struct TextField {
    input: Input,
    line_breaks: bool,
    /// Bytes to underline as a mistake.
    pub mistake: Option<Range<usize>>,
}

impl TextField {
    pub fn new(value: &str, line_breaks: bool) -> Self {
        TextField {
            input: Input::new(value.to_owned()),
            line_breaks,
            mistake: None,
        }
    }

    pub fn value(&self) -> &str {
        self.input.value()
    }

    /// True if the text changed.
    pub fn take(&mut self, typing: Typing) -> bool {
        let text = match typing {
            Typing::Key(request) => return self.input.handle(request).is_some_and(|changed| changed.value),
            Typing::Paste(text) => text
                .trim_end_matches(['\r', '\n'])
                .replace("\r\n", "\n")
                .replace('\r', "\n"),
        };
        let keep = |c: char| match c {
            '\n' if self.line_breaks => Some(c),
            '\n' | '\t' => Some(' '),
            _ => (!c.is_control()).then_some(c),
        };
        let (old, cursor) = (self.value(), self.input.cursor());
        let new: Vec<char> = text
            .chars()
            .filter_map(keep)
            .take(LONGEST.saturating_sub(old.chars().count()))
            .collect();
        let value = old
            .chars()
            .take(cursor)
            .chain(new.iter().copied())
            .chain(old.chars().skip(cursor))
            .collect();
        self.input = Input::new(value).with_cursor(cursor + new.len());
        !new.is_empty()
    }

    /// The text in rows of `width` columns, broken between words, and the cursor's row and column.
    fn layout(&self, width: usize) -> (Vec<Line<'static>>, (usize, usize)) {
        let (mut rows, mut column, mut chars, mut bytes, mut cursor) = (vec![Line::default()], 0, 0, 0, None);
        for word in self.value().split_inclusive([' ', '\n']) {
            let mut fresh_row = column > 0 && word.width() <= width && column + word.width() > width;
            for grapheme in word.graphemes(true) {
                let shown = if grapheme.ends_with('\n') {
                    "↵".into()
                } else {
                    clean(grapheme).into_owned()
                };
                if std::mem::take(&mut fresh_row) || column + shown.width() > width {
                    rows.push(Line::default());
                    column = 0;
                }
                if chars >= self.input.cursor() {
                    cursor.get_or_insert((rows.len() - 1, column));
                }
                let style = if self.mistake.as_ref().is_some_and(|span| span.contains(&bytes)) {
                    theme::MISTAKE
                } else {
                    theme::PLAIN
                };
                (chars, bytes, column) = (
                    chars + grapheme.chars().count(),
                    bytes + grapheme.len(),
                    column + shown.width(),
                );
                if let Some(row) = rows.last_mut() {
                    row.push_span(Span::styled(shown, style));
                }
                if grapheme.ends_with('\n') {
                    rows.push(Line::default());
                    column = 0;
                }
            }
        }
        let cursor = cursor.unwrap_or((rows.len() - 1, column));
        (rows, cursor)
    }

    pub fn height(&self, width: u16) -> usize {
        self.layout(usize::from(width).saturating_sub(3).max(2)).0.len()
    }

    /// Draws after a one-character prompt. The rows round the cursor show when not all fit.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, prompt: &str, style: Style, focused: bool) {
        if area.width < 5 || area.height == 0 {
            return;
        }
        canvas.text(area, prompt, theme::KEY);
        let room = Rect {
            x: area.x + 2,
            width: area.width - 2,
            ..area
        };
        let (rows, (row, column)) = self.layout(usize::from(room.width) - 1);
        let top = (row + 1).saturating_sub(room.height.into());
        for (spot, text) in room.rows().zip(rows.into_iter().skip(top)) {
            canvas.line(spot, text.style(style));
        }
        if focused {
            canvas.cursor = Some(Position::new(room.x + column as u16, room.y + (row - top) as u16));
        }
    }
}
