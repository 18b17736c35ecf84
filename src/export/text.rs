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
    let rows: Vec<Vec<_>> = rows
        .iter()
        .map(|row| row.iter().map(|cell| clean(cell)).collect())
        .collect();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (n, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[n] = widths[n].max(cell.width().min(WIDEST));
    }
    let line = |row: &Vec<std::borrow::Cow<str>>| {
        let cells: Vec<String> = row.iter().zip(&widths).map(|(cell, width)| pad(cell, *width)).collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A Markdown table. The cells must already be safe as Markdown.
pub fn table(heading: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let head = line(heading.iter().map(|cell| cell.as_ref().to_owned()).collect());
    head + &line(vec!["---".into(); heading.len()]) + &rows.into_iter().map(line).collect::<String>()
}

pub fn card(card: &Card) -> Vec<String> {
    let mut lines = vec![card.title()];
    lines.extend((!card.subtitle.is_empty()).then(|| card.subtitle.clone()));
    for entry in &card.abilities {
        let name = if entry.name.is_empty() { "(empty)" } else { &entry.name };
        lines.extend([
            String::new(),
            format!("{}  {name}  {}", pad(&entry.slot, 8), entry.cost),
        ]);
        lines.extend(
            entry
                .description
                .lines()
                .chain(entry.lines.iter().map(String::as_str))
                .map(|line| format!("  {line}")),
        );
    }
    lines
}
