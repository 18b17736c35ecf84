//! Drawing the screens, the message and the footer.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::Line;

use crate::model::text::is_unsafe;
use crate::tui::footer::{self, Hint};
use crate::tui::keys::{self};
use crate::tui::screen::{AppState, Highlight};
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, inset, is_printable_ascii, take_bottom, wrap};

use super::{Layer, SMALLEST_HEIGHT, SMALLEST_WIDTH, Shell};

impl<S: AppState> Shell<S> {
    pub fn draw(&mut self, frame: &mut Frame) {
        if frame.area() != self.window {
            self.resize(frame.area());
        }
        let mut canvas = Canvas::new(frame.buffer_mut(), self.state.tints());
        if self.is_too_small() {
            let text = format!("Too small. Kitsmith needs {SMALLEST_WIDTH}×{SMALLEST_HEIGHT}; nothing is lost.");
            canvas.lines(self.window, wrap(&text, self.window.width, theme::PLAIN));
        } else {
            self.draw_screens(&mut canvas);
            self.draw_footer(&mut canvas);
            self.draw_message(&mut canvas);
        }
        let cursor = canvas.cursor;
        self.hits = canvas.hits;
        make_safe(frame.buffer_mut());
        if !self.colour {
            frame.buffer_mut().set_style(self.window, Color::Reset);
        }
        if let Some(cursor) = cursor {
            frame.set_cursor_position(cursor);
        }
    }

    fn draw_screens(&mut self, canvas: &mut Canvas) {
        let area = self.screen_area();
        let first = self.first_visible();
        for layer in &mut self.stack[first..] {
            // Only the top screen takes clicks and shows the cursor.
            canvas.hits.clear();
            canvas.cursor = None;
            layer.screen.draw(canvas, area, &self.state);
            layer.highlight = Highlight::Kept;
        }
    }

    /// For snapshots that leave out whatever surrounds a screen. True for a popup.
    #[cfg(all(test, unix))]
    pub fn draw_top_screen_alone(&self, buffer: &mut Buffer) -> bool {
        let Some(Layer { screen, .. }) = self.stack.last() else {
            return false;
        };
        screen.draw(
            &mut Canvas::new(buffer, self.state.tints()),
            self.screen_area(),
            &self.state,
        );
        screen.is_popup()
    }

    pub(super) fn message_lines(&mut self) -> Vec<Line<'static>> {
        let Some((text, style)) = &self.state.notices().message else {
            return Vec::new();
        };
        let mut lines = wrap(text, inset(self.window).width, *style);
        lines.truncate(usize::from(self.window.height) / 2);
        lines
    }

    fn draw_message(&mut self, canvas: &mut Canvas) {
        let lines = self.message_lines();
        let height = lines.len() as u16;
        let strip = Rect {
            y: self.window.bottom() - 1 - height,
            height,
            ..self.window
        };
        canvas.clear(strip);
        canvas.lines(inset(strip), lines);
    }

    /// A message takes the place of the upper row.
    fn draw_footer(&mut self, canvas: &mut Canvas) {
        let has_message = self.state.notices().message.is_some();
        let Some(Layer { screen, .. }) = self.stack.last() else {
            return;
        };
        let terms = self.state.terms();
        let mut hints: Vec<Hint> = Vec::new();
        for binding in self.working_bindings() {
            let action = binding.action;
            let is_listed = hints.iter().any(|hint| hint.action == action);
            if !is_listed && binding.is_for_the_footer() && screen.advertised(action, &self.state) {
                let label = screen
                    .label(action, &self.state)
                    .unwrap_or_else(|| binding.short(&terms));
                hints.push(Hint::new(binding, screen.key_name(action), &label));
            }
        }
        let mut area = self.window;
        let lower = take_bottom(&mut area, 1);
        let Some([upper_actions, lower_actions]) = keys::footer_rows(screen.scope()) else {
            return footer::draw(canvas, lower, hints);
        };
        footer::draw(canvas, lower, footer::take(&mut hints, lower_actions));
        if !has_message {
            footer::draw(
                canvas,
                take_bottom(&mut area, 1),
                footer::take(&mut hints, upper_actions),
            );
        }
    }
}

/// The one gate that all text passes on its way to the terminal.
fn make_safe(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        let symbol = cell.symbol();
        if !is_printable_ascii(symbol) && symbol.contains(is_unsafe) {
            let safe = cell.symbol().replace(is_unsafe, "");
            cell.set_symbol(if safe.is_empty() { " " } else { &safe });
        }
    }
}
