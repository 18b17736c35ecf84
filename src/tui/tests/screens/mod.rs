//! A snapshot of every screen and dialog. The main ones are whole, and the others are cropped to the widget, so that a
//! change to the title or the footer touches few.
//!
//! After a deliberate change, `INSTA_UPDATE=always cargo test` rewrites them; read the difference before committing it.

mod dialogs;
mod games;
mod guide;
mod history;
mod home;
mod options;
mod sharing;
mod wizard;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};
use serde_json::Value;

use super::App;
use crate::testing::ROSTER;
use crate::testing::patched;
use crate::tui::screen::AppState;

fn example() -> App {
    App::with(ROSTER)
}

fn example_with(changes: &[(&str, Value)]) -> App {
    App::with(&patched(ROSTER, changes))
}

/// A Clash-IT screen has the game's words, and none of ours. A path or a file's quoted key may have any.
fn assert_plain_words(name: &str, content: &str) {
    const OURS: [&str; 7] = ["library", "libraries", "record", "records", "id", "ids", "relink"];
    // As a verb, "record" is anyone's word.
    let content = content.to_lowercase().replace("record a game", "");
    for word in content.split(|c: char| c.is_whitespace() || "│|.,:;".contains(c)) {
        let is_ours = OURS.contains(&word.trim_end_matches("'s"));
        assert!(!is_ours || name.starts_with("lod"), "{name} says {word:?}");
    }
}

fn assert_snapshot(name: &str, content: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, content));
}

fn style_name(style: Style) -> String {
    let mut words = Vec::new();
    for colour in [style.fg, style.bg].into_iter().flatten() {
        if colour != Color::Reset {
            words.push(colour.to_string());
        }
    }
    for (name, _) in style.add_modifier.iter_names() {
        words.push(name.to_owned());
    }
    words.join(" ").to_lowercase()
}

impl<S: AppState> App<S> {
    fn text_and_cursor(&mut self) -> String {
        let mut text = String::new();
        for line in self.screen().lines() {
            text += &format!("|{line}|\n");
        }
        let backend = self.terminal.backend();
        if backend.cursor_visible() {
            text += &format!("cursor at {}\n", backend.cursor_position());
        }
        text
    }

    /// The screen again with a letter for each cell's style, then what the letters mean.
    fn styles(&self) -> String {
        let buffer = &self.last_frame;
        let letter = |index: usize| char::from(b'a' + index as u8);
        let mut names: Vec<String> = Vec::new();
        let mut text = String::new();
        for row in buffer.content.chunks(buffer.area.width.into()) {
            text.push('|');
            for cell in row {
                let name = style_name(cell.style());
                let shows_on_a_space = cell.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED);
                if name.is_empty() || (cell.symbol() == " " && !shows_on_a_space) {
                    text.push(' ');
                    continue;
                }
                if !names.contains(&name) {
                    names.push(name.clone());
                }
                text.push(letter(names.iter().position(|known| *known == name).unwrap()));
            }
            text += "|\n";
        }
        for (index, name) in names.iter().enumerate() {
            text += &format!("{}: {name}\n", letter(index));
        }
        text
    }

    /// The screen on top without its title or its empty rows, then the message.
    fn snapshot(&mut self, name: &str) -> &mut Self {
        assert_plain_words(name, &self.screen());
        let mut buffer = Buffer::empty(self.last_frame.area);
        let is_popup = self.shell.draw_top_screen_alone(&mut buffer);
        let mut text = String::new();
        for row in buffer
            .content
            .chunks(buffer.area.width.into())
            .skip(usize::from(!is_popup))
        {
            let line: String = row.iter().map(|cell| cell.symbol()).collect();
            if line.contains(|c| c != ' ' && c != '│') {
                text += if is_popup { line.trim() } else { line.trim_end() };
                text.push('\n');
            }
        }
        if let Some((message, _)) = &self.shell.state.notices().message {
            text += &format!("message: {message}\n");
        }
        assert_snapshot(name, &text);
        self
    }

    /// All the text at the present size.
    fn snapshot_whole(&mut self, name: &str) -> &mut Self {
        assert_plain_words(name, &self.screen());
        assert_snapshot(name, &self.text_and_cursor());
        self
    }

    /// For a main screen: its text and styles, in a small window and a large one.
    fn snapshot_in_full(&mut self, name: &str) -> &mut Self {
        for (width, height) in [(80, 24), (160, 45)] {
            self.resize(width, height);
            assert_plain_words(name, &self.screen());
            let content = self.text_and_cursor() + "\n" + &self.styles();
            assert_snapshot(&format!("{name}_{width}x{height}"), &content);
        }
        self.resize(80, 24)
    }
}
