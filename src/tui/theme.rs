//! Styles. Only the terminal's own palette, on its own background, and never colour alone:
//! every meaning also has a sign or a word.

use ratatui::style::{Color, Modifier, Style};

use ratatui::text::{Line, Span};

use crate::model::{Ruleset, Severity, Verdict};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
/// Cyan fades on a light theme, and the darker blue on a dark one.
pub const ACCENT: Style = Style::new().fg(Color::LightBlue);
pub const KEY: Style = ACCENT.add_modifier(Modifier::BOLD);
pub const CHOSEN_TAB: Style = HIGHLIGHT.add_modifier(Modifier::BOLD).remove_modifier(Modifier::DIM);
/// One bar: colours and faintness would break it up once reversed.
pub const HIGHLIGHT: Style = Style::reset().add_modifier(Modifier::REVERSED);
/// On a faint border.
pub const TITLE: Style = STRONG.remove_modifier(Modifier::DIM);
pub const CATEGORY: Style = KEY.add_modifier(Modifier::UNDERLINED);
/// From the extended palette, because the basic green is pale on a light theme.
pub const GOOD: Style = Style::new().fg(Color::Indexed(28));
/// Magenta, because yellow is hard to read on a light theme.
pub const DOUBT: Style = Style::new().fg(Color::Magenta);
pub const BAD: Style = Style::new().fg(Color::LightRed).add_modifier(Modifier::BOLD);

pub const MISTAKE: Style = BAD.add_modifier(Modifier::UNDERLINED);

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

/// The colour that each slot and each target has, wherever its name shows.
#[derive(Clone, Default)]
pub struct Tints {
    slots: Vec<(String, Style)>,
    targets: Vec<(String, Style)>,
}

impl Tints {
    pub fn of_rules(rules: &Ruleset) -> Tints {
        // Teal, orange and violet: the basic colours all mean something else, and these read on light and dark.
        const OF_SLOTS: [Style; 3] = [
            STRONG.fg(Color::Indexed(30)),
            STRONG.fg(Color::Indexed(166)),
            STRONG.fg(Color::Indexed(99)),
        ];
        const OF_TARGETS: [Style; 3] = [ACCENT, GOOD, Style::new().fg(Color::LightRed)];
        let slots = rules.slot_kinds().map(|slot| slot.name.clone());
        let targets = rules.targets.iter().map(|target| target.label().to_owned());
        Tints {
            slots: slots.zip(OF_SLOTS.into_iter().cycle()).collect(),
            targets: targets.zip(OF_TARGETS.into_iter().cycle()).collect(),
        }
    }

    /// Plain for any other name.
    pub fn of(&self, name: &str) -> Style {
        let mut all = self.slots.iter().chain(&self.targets);
        all.find(|(tinted, _)| tinted == name)
            .map_or(PLAIN, |(_, style)| *style)
    }

    /// Text about grants, with each target in its colour.
    pub fn grants(&self, text: &str) -> Line<'static> {
        let mut line = Line::default();
        let mut plain = String::new();
        for piece in text.split_inclusive([' ', ',', ';']) {
            let word = piece.trim_end_matches([' ', ',', ';']);
            match self.targets.iter().find(|(target, _)| target == word) {
                Some((_, style)) => {
                    line.extend([
                        Span::raw(std::mem::take(&mut plain)),
                        Span::styled(word.to_owned(), *style),
                    ]);
                    plain += &piece[word.len()..];
                }
                None => plain += piece,
            }
        }
        line.push_span(plain);
        line
    }
}
