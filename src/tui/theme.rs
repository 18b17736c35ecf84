//! Styles. Only the terminal's own palette, on its own background, and never colour alone:
//! every meaning also has a sign or a word.

use ratatui::style::{Color, Modifier, Style};

use crate::model::{Severity, Verdict};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
pub const ACCENT: Style = Style::new().fg(Color::Cyan);
pub const KEY: Style = ACCENT.add_modifier(Modifier::BOLD);
pub const SELECTED: Style = Style::new().add_modifier(Modifier::REVERSED);
/// One bar: colours and faintness would break it up once reversed.
pub const HIGHLIGHT: Style = Style::reset().add_modifier(Modifier::REVERSED);
/// On a faint border.
pub const TITLE: Style = STRONG.remove_modifier(Modifier::DIM);
pub const CATEGORY: Style = KEY.add_modifier(Modifier::UNDERLINED);
pub const GOOD: Style = Style::new().fg(Color::Green);
/// Magenta, because yellow is hard to read on a light theme.
pub const DOUBT: Style = Style::new().fg(Color::Magenta);
pub const BAD: Style = Style::new().fg(Color::Red).add_modifier(Modifier::BOLD);

pub const MISTAKE: Style = BAD.add_modifier(Modifier::UNDERLINED);

pub fn no_colour() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

pub fn verdict(verdict: Verdict) -> (&'static str, Style) {
    match verdict {
        Verdict::Legal => ("✓", GOOD),
        Verdict::Unchecked => ("?", DOUBT),
        Verdict::Illegal => ("✗", BAD),
    }
}

pub fn severity(severity: Severity) -> (&'static str, Style) {
    match severity {
        Severity::Error => ("✗", BAD),
        Severity::Warning => ("!", DOUBT),
        Severity::Note => ("·", PLAIN),
    }
}
