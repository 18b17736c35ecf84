//! Draws the screens as the escape sequences that xterm.js takes.

use std::convert::Infallible;

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier, Style};

const MODIFIERS: [(Modifier, &str); 5] = [
    (Modifier::BOLD, ";1"),
    (Modifier::DIM, ";2"),
    (Modifier::ITALIC, ";3"),
    (Modifier::UNDERLINED, ";4"),
    (Modifier::REVERSED, ";7"),
];

/// The terminal's own sixteen, in the order of their numbers.
const PALETTE: [Color; 16] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
    Color::Gray,
    Color::DarkGray,
    Color::LightRed,
    Color::LightGreen,
    Color::LightYellow,
    Color::LightBlue,
    Color::LightMagenta,
    Color::LightCyan,
    Color::White,
];

#[derive(Default)]
pub struct EscapeBackend {
    pub size: Size,
    /// What has been drawn since this was last taken.
    pub output: String,
    cursor: Position,
}

impl EscapeBackend {
    fn move_to(&mut self, position: Position) {
        self.output += &format!("\x1b[{};{}H", position.y + 1, position.x + 1);
    }

    fn set_style(&mut self, cell: &Cell) {
        self.output += "\x1b[0";
        for (modifier, code) in MODIFIERS {
            if cell.modifier.contains(modifier) {
                self.output += code;
            }
        }
        for (layer, colour) in [(38, cell.fg), (48, cell.bg)] {
            let number = match colour {
                Color::Indexed(number) => Some(usize::from(number)),
                _ => PALETTE.iter().position(|known| *known == colour),
            };
            if let Some(number) = number {
                self.output += &format!(";{layer};5;{number}");
            }
        }
        self.output.push('m');
    }
}

impl Backend for EscapeBackend {
    type Error = Infallible;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, cells: I) -> Result<(), Infallible> {
        let mut next = None;
        let mut style: Option<Style> = None;
        for (x, y, cell) in cells {
            if next != Some((x, y)) {
                self.move_to(Position::new(x, y));
            }
            if style != Some(cell.style()) {
                style = Some(cell.style());
                self.set_style(cell);
            }
            self.output += cell.symbol();
            // The two sides may disagree about any other character's width.
            next = cell.symbol().is_ascii().then_some((x + 1, y));
        }
        Ok(())
    }

    fn hide_cursor(&mut self) -> Result<(), Infallible> {
        self.output += "\x1b[?25l";
        Ok(())
    }

    fn show_cursor(&mut self) -> Result<(), Infallible> {
        self.output += "\x1b[?25h";
        Ok(())
    }

    fn get_cursor_position(&mut self) -> Result<Position, Infallible> {
        Ok(self.cursor)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> Result<(), Infallible> {
        self.cursor = position.into();
        self.move_to(self.cursor);
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Infallible> {
        self.output += "\x1b[0m\x1b[2J";
        Ok(())
    }

    /// A screen that fills the window is only ever cleared whole.
    fn clear_region(&mut self, _: ClearType) -> Result<(), Infallible> {
        self.clear()
    }

    fn size(&self) -> Result<Size, Infallible> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> Result<WindowSize, Infallible> {
        Ok(WindowSize {
            columns_rows: self.size,
            pixels: Size::ZERO,
        })
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
