//! The two printed layouts of a handout, each one file that loads nothing.

use super::{Handout, Paper, card, hexes};
use crate::export::html::{self, text};
use crate::roster::view::card::{Card, CardAbility};
use crate::rules::Judge;

const STYLE: &str = include_str!("../../../assets/players.css");
/// On the reference sheet, a longer description takes the whole width.
const LONGEST_IN_A_COLUMN: usize = 400;
const CARDS_A_PAGE: usize = 4;
/// In millimetres: the corners of two rows of two cards, each 90 by 125, with a margin of 7 for the marks.
const CROP_MARKS: &str = "<svg class=\"marks\" viewBox=\"0 0 194 264\"><path d=\"\
    M7 0v5M97 0v5M187 0v5M7 259v5M97 259v5M187 259v5M0 7h5M0 132h5M0 257h5M189 7h5M189 132h5M189 257h5\"/></svg>";

fn ability(judge: Judge, index: usize, ability: &CardAbility) -> String {
    let long = if ability.description.chars().count() > LONGEST_IN_A_COLUMN {
        " long"
    } else {
        ""
    };
    let pictures: String = ability
        .reaches
        .iter()
        .map(|reach| hexes::figure(judge, reach))
        .collect();
    format!(
        "<section class=\"slot{}{long}\"><div><small>{}</small><h4>{}</h4>{}</div><aside>{pictures}</aside></section>\n",
        index % 3,
        text(&ability.slot),
        text(&ability.title()),
        html::details(ability)
    )
}

/// `size` is that of its type, in points, where it must fit a card.
fn unit(judge: Judge, card: &Card, faction: &str, size: Option<f64>) -> String {
    let style = size
        .map(|size| format!(" style=\"font-size:{size}pt\""))
        .unwrap_or_default();
    let faction = if faction.is_empty() {
        String::new()
    } else {
        format!("<h2>{}</h2>", text(faction))
    };
    let abilities = card
        .abilities
        .iter()
        .enumerate()
        .filter(|(_, shown)| !shown.name.is_empty());
    format!(
        "<article{style}>\n<header><span class=\"look\">{}</span><div>{faction}<h3>{}</h3></div><p>{}</p></header>\n{}</article>\n",
        text(&card.emblem()),
        text(&card.name),
        text(&card.subtitle),
        abilities
            .map(|(index, shown)| ability(judge, index, shown))
            .collect::<String>()
    )
}

fn glossary(handout: &Handout) -> String {
    if handout.glossary.is_empty() {
        return String::new();
    }
    let entry = |(buff, gloss): &(&str, &str)| format!("<div><dt>{}</dt><dd>{}</dd></div>\n", text(buff), text(gloss));
    format!(
        "<footer><h2>Glossary</h2>\n<dl>\n{}</dl></footer>\n",
        handout.glossary.iter().map(entry).collect::<String>()
    )
}

fn style(paper: Option<Paper>, margin: &str) -> String {
    let size = match paper {
        Some(Paper::A4) => "A4",
        Some(Paper::Letter) => "letter",
        None => "auto",
    };
    format!("{STYLE}@page {{ size: {size}; margin: {margin}; }}\n")
}

pub(super) fn reference(judge: Judge, handout: &Handout, paper: Option<Paper>) -> String {
    let mut body = format!("<main class=\"reference\">\n<h1>{}</h1>\n", text(handout.title));
    for group in &handout.groups {
        if !group.heading.is_empty() {
            body += &format!("<h2>{}</h2>\n", text(&group.heading));
        }
        body.extend(group.cards.iter().map(|card| unit(judge, card, "", None)));
    }
    body += &glossary(handout);
    html::document(handout.title, &style(paper, "12mm"), &(body + "</main>\n"))
}

pub(super) fn cards(judge: Judge, handout: &Handout, paper: Paper) -> String {
    let mut cards = Vec::new();
    for group in &handout.groups {
        for card in &group.cards {
            let (card, size) = card::fitted(card, &group.heading);
            cards.push(unit(judge, &card, &group.heading, Some(size)));
        }
    }
    let mut body = String::from("<main class=\"cards\">\n");
    for page in cards.chunks(CARDS_A_PAGE) {
        body += &format!("<div class=\"page\">{CROP_MARKS}\n{}</div>\n", page.concat());
    }
    body += &glossary(handout);
    html::document(handout.title, &style(Some(paper), "7mm"), &(body + "</main>\n"))
}
