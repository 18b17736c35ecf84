//! A card as one message, in the little Markdown that chats share.

use crate::model::text::clean;
use crate::roster::view::card::Card;

/// Nothing is left that a chat would format, or take for a mention.
fn escape(text: &str) -> String {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    let mut escaped = String::new();
    for c in clean(text.trim()).chars() {
        match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '[' | ']' | '<' | '>' | '#' => escaped.extend(['\\', c]),
            '@' => escaped.extend([c, ZERO_WIDTH_SPACE]),
            _ => escaped.push(c),
        }
    }
    escaped
}

pub fn message(card: &Card) -> String {
    let mut lines = Vec::new();
    if card.total.is_some() || card.abilities.is_empty() {
        lines.push(format!("**{}**", escape(&card.name)));
    }
    if !card.subtitle.is_empty() {
        lines.push(format!("_{}_", escape(&card.subtitle)));
    }
    for ability in card.abilities.iter().filter(|ability| !ability.name.is_empty()) {
        let mut line = format!("{}: **{}**", escape(&ability.slot), escape(&ability.name));
        let details: Vec<String> = ability
            .details()
            .map(escape)
            .filter(|detail| !detail.is_empty())
            .collect();
        if !details.is_empty() {
            line += &format!(" – {}", details.join("; ").replace(".;", "."));
        }
        lines.push(line);
    }
    lines.join("\n")
}
