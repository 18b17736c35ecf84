//! One self-contained page of cards.

use super::Handout;
use crate::model::Verdict;
use crate::model::text::{clean, count};
use crate::roster::view::card::CardAbility;
use crate::rules::Judge;

const STYLE: &str = include_str!("../../assets/cards.css");

/// Text only ever goes between tags, never into an attribute.
fn text(text: &str) -> String {
    html_escape::encode_text(&clean(text)).into_owned()
}

/// `index` is its place on the card, which gives it its colour.
fn ability(index: usize, ability: &CardAbility) -> String {
    let paragraphs: Vec<String> = ability.description.lines().map(text).collect();
    let description = if paragraphs.is_empty() {
        String::new()
    } else {
        format!("<p>{}</p>", paragraphs.join("<br>"))
    };
    let lines: String = ability
        .lines
        .iter()
        .map(|line| format!("<li>{}</li>", text(line)))
        .collect();
    format!(
        "<section class=\"slot{}\"><h3><small>{}</small><span>{} {}</span><b>{}</b></h3>{description}<ul>{lines}</ul></section>\n",
        index % 3,
        text(&ability.slot),
        text(&ability.glyph),
        text(if ability.name.is_empty() { "–" } else { &ability.name }),
        text(&ability.cost)
    )
}

fn card(judge: Judge, Handout { card, verdict, caveats }: &Handout) -> String {
    let initial: String = card.name.chars().take(1).collect();
    let points = card
        .points(judge)
        .map(|points| format!("<div class=\"points\">{points}<small>points</small></div>"))
        .unwrap_or_default();
    let footer = match verdict {
        Verdict::Legal => String::new(),
        _ => {
            format!(
                "<footer class=\"{0}\"><b>This is {0}.</b> {1}</footer>",
                verdict.word(),
                text(&caveats.join(" "))
            )
        }
    };
    format!(
        "<article>\n<header><div class=\"look\">{}</div><div class=\"name\"><h2>{}</h2><p>{}</p></div>{points}</header>\n{}{footer}</article>\n",
        text(if card.glyph.is_empty() { &initial } else { &card.glyph }),
        text(&card.name),
        text(&card.subtitle),
        card.abilities
            .iter()
            .enumerate()
            .map(|(index, shown)| ability(index, shown))
            .collect::<String>()
    )
}

pub(super) fn page(judge: Judge, title: &str, handouts: &[Handout]) -> String {
    let units = handouts.iter().filter(|handout| handout.card.total.is_some()).count();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{0}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{0} <small>{1}</small></h1>\n<main>\n{2}</main>\n</body>\n</html>\n",
        text(title),
        text(&format!(
            "{} · {}",
            count(units, &judge.rules.terms.unit),
            judge.rules.name
        )),
        handouts.iter().map(|handout| card(judge, handout)).collect::<String>()
    )
}
