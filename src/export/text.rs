//! Plain-text layout shared by the commands and the documents.

use unicode_width::UnicodeWidthStr;

use crate::model::text::clean;
use crate::roster::view::card::Card;

/// The most that a column is widened to.
pub const WIDEST: usize = 60;

pub fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Rows with their columns lined up. One very long cell does not widen every row.
pub fn columns(rows: &[Vec<String>]) -> Vec<String> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = clean(cell).width().min(WIDEST).max(*width);
        }
    }
    let mut lines = Vec::new();
    for row in rows {
        let cells: Vec<String> = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| pad(&clean(cell), *width))
            .collect();
        lines.push(cells.join("  ").trim_end().to_owned());
    }
    lines
}

/// A Markdown table. The cells must already be safe as Markdown.
pub fn table(heading: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let head = line(heading.iter().map(|cell| cell.as_ref().to_owned()).collect());
    head + &line(vec!["---".into(); heading.len()]) + &rows.into_iter().map(line).collect::<String>()
}

pub fn card(card: &Card) -> Vec<String> {
    let mut lines = vec![card.title()];
    if !card.subtitle.is_empty() {
        lines.push(card.subtitle.clone());
    }
    for ability in &card.abilities {
        let name = if ability.name.is_empty() {
            "(empty)"
        } else {
            &ability.name
        };
        lines.push(String::new());
        lines.push(format!("{}  {name}  {}", pad(&ability.slot, 8), ability.cost));
        lines.extend(ability.details().map(|line| format!("  {line}")));
    }
    lines
}
