//! Markdown in which users' text stays text.

use crate::model::text::clean;
use crate::roster::view::card::{Card, CardAbility};

/// One line with nothing left that Markdown or HTML would act on.
pub fn escape(text: &str) -> String {
    let text = clean(text.trim());
    // Digits and then a dot or a bracket would start a numbered list.
    let after_number = text
        .find(|c: char| !c.is_ascii_digit())
        .filter(|position| *position > 0);
    let mut escaped = String::new();
    for (position, c) in text.char_indices() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            // Only before a word or a number sign could it start an entity.
            '&' if text[position + 1..].starts_with(|next: char| next.is_alphanumeric() || next == '#')
                && text[position..].contains(';') =>
            {
                escaped += "\\&"
            }
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => escaped.extend(['\\', c]),
            '-' | '+' | '=' if position == 0 => escaped.extend(['\\', c]),
            '.' | ')' if Some(position) == after_number => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

pub fn ability(ability: &CardAbility) -> String {
    let name = if ability.name.is_empty() {
        "empty".into()
    } else if ability.cost.is_empty() {
        escape(&ability.name)
    } else {
        format!("{} ({})", escape(&ability.name), ability.cost)
    };
    let mut text = format!("- **{}:** {name}\n", escape(&ability.slot));
    for line in ability.details().filter(|line| !line.trim().is_empty()) {
        text += &format!("  - {}\n", escape(line));
    }
    text
}

/// `level` is the mark of its heading.
pub(super) fn card(level: &str, card: &Card) -> String {
    let mut text = format!("\n{level} {}\n\n", escape(&card.name));
    if !card.subtitle.is_empty() {
        text += &format!("> {}\n\n", escape(&card.subtitle));
    }
    text.extend(card.abilities.iter().map(ability));
    text
}
