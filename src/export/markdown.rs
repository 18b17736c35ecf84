//! Markdown in which users' text stays text.

use super::Handout;
use crate::model::Verdict;
use crate::model::text::clean;
use crate::roster::view::card::CardAbility;
use crate::rules::Judge;

/// One line with nothing left that Markdown or HTML would act on.
pub fn escape(text: &str) -> String {
    let text = clean(text.trim());
    let list_number = text.find(|c: char| !c.is_ascii_digit()).filter(|at| *at > 0);
    let escaped = |(at, c): (usize, char)| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => format!("\\{c}"),
        '-' | '+' | '=' if at == 0 => format!("\\{c}"),
        '.' | ')' if Some(at) == list_number => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.char_indices().map(escaped).collect()
}

pub fn entry(entry: &CardAbility) -> String {
    let name = if entry.name.is_empty() {
        "empty".into()
    } else {
        format!("{} ({})", escape(&entry.name), entry.cost)
    };
    let details = entry
        .description
        .lines()
        .chain(entry.lines.iter().map(String::as_str))
        .filter(|line| !line.trim().is_empty());
    format!("- **{}:** {name}\n", escape(&entry.slot))
        + &details
            .map(|line| format!("  - {}\n", escape(line)))
            .collect::<String>()
}

pub(super) fn cards(judge: Judge, title: &str, handouts: &[Handout]) -> String {
    let mut text = format!("# {}\n", escape(title));
    for Handout { card, verdict, caveats } in handouts {
        text += &format!("\n## {}\n\n", escape(&card.name));
        text.extend((!card.subtitle.is_empty()).then(|| format!("> {}\n\n", escape(&card.subtitle))));
        text.extend(card.abilities.iter().map(entry));
        text.extend(card.points(judge).map(|points| format!("\nPoints: {points}\n")));
        if *verdict != Verdict::Legal {
            text += &format!("\n**This is {}.** {}\n", verdict.word(), escape(&caveats.join(" ")));
        }
    }
    text
}
