//! Text being typed.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use crate::model::text::clean;
use crate::tui::event::{Event, Key, KeyCode, Modifier};
use crate::tui::theme;

/// Far above every text limit, yet small enough that a stray paste cannot slow the keys.
const LONGEST: usize = 4000;

pub enum Typing {
    Key(InputRequest),
    Paste(String),
}

/// The keys of a shell's command line.
fn request_of(Key { code, modifier }: Key) -> Option<InputRequest> {
    use KeyCode::{Backspace, Char, Delete, End, Home, Left, Right};
    use Modifier::{Alt, Ctrl};
    let code = match (code, modifier) {
        // With Caps Lock on.
        (Char(character), Ctrl) => Char(character.to_ascii_lowercase()),
        _ => code,
    };
    Some(match (code, modifier) {
        (Char(character), Modifier::None) => InputRequest::InsertChar(character),
        // Terminal.app sends Option and an arrow as Alt-b and Alt-f.
        (Left, Ctrl | Alt) | (Char('b'), Alt) => InputRequest::GoToPrevWord,
        (Right, Ctrl | Alt) | (Char('f'), Alt) => InputRequest::GoToNextWord,
        (Backspace, Ctrl | Alt) | (Char('w'), Ctrl) => InputRequest::DeletePrevWord,
        (Delete, Ctrl) | (Char('d'), Alt) => InputRequest::DeleteNextWord,
        (Left, _) | (Char('b'), Ctrl) => InputRequest::GoToPrevChar,
        (Right, _) | (Char('f'), Ctrl) => InputRequest::GoToNextChar,
        (Home, _) | (Char('a'), Ctrl) => InputRequest::GoToStart,
        (End, _) | (Char('e'), Ctrl) => InputRequest::GoToEnd,
        (Backspace, _) | (Char('h'), Ctrl) => InputRequest::DeletePrevChar,
        (Delete, _) => InputRequest::DeleteNextChar,
        (Char('u'), Ctrl) => InputRequest::DeleteLine,
        (Char('k'), Ctrl) => InputRequest::DeleteTillEnd,
        (Char('y'), Ctrl) => InputRequest::Yank,
        _ => return None,
    })
}

impl Typing {
    /// The character, if that is what was typed.
    pub fn character(&self) -> Option<char> {
        match self {
            Typing::Key(InputRequest::InsertChar(character)) => Some(*character),
            _ => None,
        }
    }

    pub fn of(event: Event) -> Option<Typing> {
        match event {
            Event::Paste(text) => Some(Typing::Paste(text)),
            Event::Key(key) => request_of(key).map(Typing::Key),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct TextField {
    input: Input,
    line_breaks: bool,
    /// Its text is only Kitsmith's suggestion, so typing replaces it. Moving the cursor keeps it, to be edited.
    pub is_selected: bool,
    /// Bytes to underline as a mistake.
    pub mistake: Option<Range<usize>>,
}

struct Layout {
    rows: Vec<Line<'static>>,
    /// How much of the last row is used.
    column: usize,
    /// Its row and column, unless it is at the end of the text.
    cursor: Option<(usize, usize)>,
}

impl Layout {
    fn new_row(&mut self) {
        self.rows.push(Line::default());
        self.column = 0;
    }

    fn push(&mut self, span: Span<'static>) {
        self.column += span.width();
        if let Some(row) = self.rows.last_mut() {
            row.push_span(span);
        }
    }

    fn end(&self) -> (usize, usize) {
        (self.rows.len() - 1, self.column)
    }
}

impl TextField {
    pub fn new(value: &str, line_breaks: bool) -> Self {
        TextField {
            input: Input::new(value.to_owned()),
            line_breaks,
            is_selected: false,
            mistake: None,
        }
    }

    pub fn value(&self) -> &str {
        self.input.value()
    }

    /// True if the text changed.
    pub fn take(&mut self, typing: Typing) -> bool {
        if std::mem::take(&mut self.is_selected) {
            let replaces = match typing {
                Typing::Key(InputRequest::InsertChar(character)) => character != '\n',
                Typing::Key(InputRequest::DeletePrevChar | InputRequest::DeleteNextChar) | Typing::Paste(_) => true,
                Typing::Key(_) => false,
            };
            if replaces {
                self.input.handle(InputRequest::DeleteLine);
                self.take(typing);
                return true;
            }
        }
        match typing {
            Typing::Key(request) => self.input.handle(request).is_some_and(|changed| changed.value),
            Typing::Paste(text) => self.paste(&text),
        }
    }

    fn paste(&mut self, text: &str) -> bool {
        let text = text
            .trim_end_matches(['\r', '\n'])
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let mut value: Vec<char> = self.value().chars().collect();
        let room = LONGEST.saturating_sub(value.len());
        let pasted: Vec<char> = text.chars().filter_map(|c| self.as_pasted(c)).take(room).collect();
        let cursor = self.input.cursor().min(value.len());
        value.splice(cursor..cursor, pasted.iter().copied());
        self.input = Input::new(value.into_iter().collect()).with_cursor(cursor + pasted.len());
        !pasted.is_empty()
    }

    fn as_pasted(&self, c: char) -> Option<char> {
        match c {
            '\n' if self.line_breaks => Some(c),
            '\n' | '\t' => Some(' '),
            control if control.is_control() => None,
            other => Some(other),
        }
    }

    /// The text in rows of `width` columns, broken between words.
    fn layout(&self, width: usize) -> Layout {
        let mut layout = Layout {
            rows: vec![Line::default()],
            column: 0,
            cursor: None,
        };
        let mut chars = 0;
        let mut bytes = 0;
        for word in self.value().split_inclusive([' ', '\n']) {
            if layout.column > 0 && word.width() <= width && layout.column + word.width() > width {
                layout.new_row();
            }
            for grapheme in word.graphemes(true) {
                let is_break = grapheme.ends_with('\n');
                let shown = if is_break {
                    "↵".into()
                } else {
                    clean(grapheme).into_owned()
                };
                if layout.column + shown.width() > width {
                    layout.new_row();
                }
                if layout.cursor.is_none() && chars >= self.input.cursor() {
                    layout.cursor = Some(layout.end());
                }
                let is_mistaken = self.mistake.as_ref().is_some_and(|span| span.contains(&bytes));
                let style = match (is_mistaken, self.is_selected) {
                    (true, _) => theme::MISTAKE,
                    (false, true) => theme::HIGHLIGHT,
                    (false, false) => theme::PLAIN,
                };
                layout.push(Span::styled(shown, style));
                if is_break {
                    layout.new_row();
                }
                chars += grapheme.chars().count();
                bytes += grapheme.len();
            }
        }
        layout
    }

    pub fn height(&self, width: u16) -> usize {
        self.layout(usize::from(width).saturating_sub(3).max(2)).rows.len()
    }

    /// Draws after a one-character prompt. The rows round the cursor show when not all fit.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, prompt: &str, focused: bool) {
        if area.width < 5 || area.height == 0 {
            return;
        }
        canvas.text(area, prompt, theme::KEY);
        let room = Rect {
            x: area.x + 2,
            width: area.width - 2,
            ..area
        };
        let layout = self.layout(usize::from(room.width) - 1);
        let (row, column) = layout.cursor.unwrap_or(layout.end());
        let top = (row + 1).saturating_sub(room.height.into());
        for (spot, text) in room.rows().zip(layout.rows.into_iter().skip(top)) {
            canvas.line(spot, text.style(theme::STRONG));
        }
        if focused {
            canvas.cursor = Some(Position::new(room.x + column as u16, room.y + (row - top) as u16));
        }
    }
}
