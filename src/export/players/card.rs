//! Fitting a unit onto a card of a fixed size. The page runs no script, so the room that its text takes is reckoned
//! here, generously, from the measures in players.css.

use unicode_width::UnicodeWidthChar;

use super::pictures::Pictures;
use crate::model::text::shorten;
use crate::roster::view::card::Card;

/// Inside the card's margins, in points.
const WIDTH: f64 = 232.0;
const HEIGHT: f64 = 331.0;
/// In tenths of a point.
const LARGEST_TYPE: u32 = 105;
const SMALLEST_TYPE: u32 = 30;
const LINE: f64 = 1.25;
/// A platform ability's description has no limit; the reference sheet gives all of it.
const LONGEST_DESCRIPTION: usize = 600;
/// A description with more lines than this runs them together, since no type would be small enough for a hundred.
const MOST_LINES: usize = 8;

/// In ems, for the widest of the usual sans-serif fonts in bold.
fn width_of(c: char) -> f64 {
    match c {
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | ' ' | '.' | ',' | ';' | ':' | '\'' => 0.45,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.11,
        _ if c.is_ascii_uppercase() => 0.85,
        _ if c.is_ascii() => 0.7,
        _ if c.width() == Some(2) => 1.3,
        _ => 1.11,
    }
}

/// The height in ems of a text whose type is `scale` times the card's, in a column that many ems wide.
fn height_of(text: &str, scale: f64, column: f64) -> f64 {
    let mut lines = f64::from(!text.is_empty());
    let mut used = 0.0;
    for word in text.split_inclusive(' ') {
        let width: f64 = word.chars().map(|c| width_of(c) * scale).sum();
        if used > 0.0 && used + width > column {
            lines += 1.0;
            used = 0.0;
        }
        // A word that is longer than a line is broken, and wastes up to a letter on each.
        let usable = column - 1.3 * scale;
        used += width;
        if used > column {
            lines += (used / usable).floor();
            used %= usable;
        }
    }
    lines * scale * LINE
}

fn height_in_ems(card: &Card, faction: &str, pictures: &Pictures, size: f64) -> f64 {
    let column = WIDTH / size;
    let (picture, gap) = if pictures.has(&card.icon) {
        (4.0, 0.7)
    } else {
        (0.0, 0.0)
    };
    let beside_picture = column - picture - gap;
    let heading = height_of(faction, 0.8, beside_picture) + height_of(&card.name, 1.4, beside_picture);
    let mut height = heading.max(picture) + height_of(&card.subtitle, 0.95, column) + 0.8;
    for ability in &card.abilities {
        let picture = if pictures.has(&ability.icon) { 2.8 } else { 0.0 };
        let column = column - 0.9 - picture - if ability.reaches.is_empty() { 0.0 } else { 4.2 };
        let mut text = height_of(&ability.slot, 0.75, column) + height_of(&ability.name, 1.05, column);
        for line in ability.description.lines() {
            text += height_of(line, 1.0, column).max(LINE);
        }
        text += ability
            .lines
            .iter()
            .map(|line| height_of(line, 0.9, column))
            .sum::<f64>();
        height += 0.6 + text.max(picture).max(4.4 * ability.reaches.len() as f64);
    }
    height
}

/// The card, and the size of type in points at which it all fits.
pub(super) fn fitted(card: &Card, faction: &str, pictures: &Pictures) -> (Card, f64) {
    let mut card = card.clone();
    for ability in &mut card.abilities {
        ability.description = shorten(&ability.description, LONGEST_DESCRIPTION).into_owned();
        if ability.description.lines().count() > MOST_LINES {
            ability.description = ability.description.split_whitespace().collect::<Vec<_>>().join(" ");
        }
    }
    let fits = |tenths: &u32| {
        let size = f64::from(*tenths) / 10.0;
        height_in_ems(&card, faction, pictures, size) * size <= HEIGHT
    };
    let tenths = (SMALLEST_TYPE..=LARGEST_TYPE)
        .rev()
        .step_by(3)
        .find(fits)
        .unwrap_or(SMALLEST_TYPE);
    (card, f64::from(tenths) / 10.0)
}
