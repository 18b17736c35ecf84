//! The headings of a sheet of results, such as an online form writes.

use super::Sheet;
use super::column::Column;
use super::layout::MOST_ROWS_ABOVE;
use crate::model::Ruleset;
use crate::model::text::fold;

/// A heading with one of these words is about the players, who may be children. Its column is never read.
const OF_PLAYERS: [&str; 16] = [
    "player", "student", "pupil", "child", "children", "kid", "person", "people", "member", "captain", "email", "mail",
    "user", "username", "class", "account",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    Date,
    /// When a form was sent, which stands in for a missing date.
    Timestamp,
    Winners,
    Losers,
    /// `Team A` or `Side 2`, with that letter or digit. The winners' column then says which of them won.
    Side(char),
    /// Whether the game was a draw.
    Draw,
    Note,
    /// What an export has written.
    Stamp,
}

impl Heading {
    /// `None` for a column that is not read.
    pub fn read(text: &str) -> Option<Heading> {
        let folded = fold(text.get(..text.floor_char_boundary(200))?);
        let words: Vec<&str> = folded
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let has = |any: &[&str]| {
            words
                .iter()
                .any(|word| any.contains(word) || any.contains(&word.trim_end_matches('s')))
        };
        if has(&OF_PLAYERS) || has(&["birth", "born", "why", "how"]) || (has(&["name"]) && !has(&["unit", "faction"])) {
            return None;
        }
        let (won, lost) = (has(&["winner", "winning", "won"]), has(&["loser", "losing", "lost"]));
        match words[..] {
            ["kitsmith"] => Some(Heading::Stamp),
            ["note" | "notes"] => Some(Heading::Note),
            ["timestamp" | "zeitstempel" | "horodateur" | "submitted"]
            | ["completion", "time"]
            | ["submitted", "at" | "on"] => Some(Heading::Timestamp),
            _ if won && !lost => Some(Heading::Winners),
            _ if lost && !won => Some(Heading::Losers),
            _ if has(&["draw", "drawn", "tie", "result", "outcome"]) => Some(Heading::Draw),
            _ if has(&["date", "when"]) => Some(Heading::Date),
            ["team" | "side", label, ..] if label.len() == 1 => label.chars().next().map(Heading::Side),
            _ => None,
        }
    }
}

/// The index of the row of headings, and what each column holds. `None` for any other sheet.
pub fn headings_of(rules: &Ruleset, sheet: &Sheet) -> Option<(usize, Vec<Option<Heading>>)> {
    for (index, row) in sheet.rows.iter().enumerate().take(MOST_ROWS_ABOVE) {
        // A roster may have columns of its own for games won and lost.
        if row.cells.iter().any(|cell| Column::read(rules, cell).slot.is_some()) {
            return None;
        }
        let mut headings: Vec<Option<Heading>> = row.cells.iter().map(|cell| Heading::read(cell)).collect();
        let sides = headings
            .iter()
            .filter(|heading| matches!(heading, Some(Heading::Side(_))))
            .count();
        for (column, heading) in headings.iter_mut().enumerate() {
            let mut cells = sheet.rows[index + 1..]
                .iter()
                .map(|row| row.cell(column))
                .filter(|cell| !cell.is_empty())
                .peekable();
            let holds_counts = cells.peek().is_some() && cells.all(|cell| cell.parse::<f64>().is_ok());
            if sides < 2 && holds_counts && matches!(heading, Some(Heading::Winners | Heading::Losers)) {
                *heading = None;
            }
        }
        if headings.contains(&Some(Heading::Winners)) && (headings.contains(&Some(Heading::Losers)) || sides > 1) {
            return Some((index, headings));
        }
    }
    None
}
