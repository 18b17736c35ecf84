//! One self-contained page of cards.

use super::Handout;
use crate::model::Verdict;
use crate::model::text::{clean, count};
use crate::roster::view::card::CardAbility;
use crate::rules::Judge;

const STYLE: &str = include_str!("../../assets/cards.css");

/// Text only ever goes between tags, never into an attribute.
pub(super) fn text(text: &str) -> String {
    html_escape::encode_text(&clean(text)).into_owned()
}

/// Its description, then its lines.
pub(super) fn details(ability: &CardAbility) -> String {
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
    format!("{description}<ul>{lines}</ul>")
}

/// `index` is its place on the card, which gives it its colour.
fn ability(index: usize, ability: &CardAbility) -> String {
    let details = details(ability);
    format!(
        "<section class=\"slot{}\"><h3><small>{}</small><span>{} {}</span><b>{}</b></h3>{details}</section>\n",
        index % 3,
        text(&ability.slot),
        text(&ability.glyph),
        text(if ability.name.is_empty() { "–" } else { &ability.name }),
        text(&ability.cost)
    )
}

fn card(judge: Judge, Handout { card, verdict, caveats }: &Handout) -> String {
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
        text(&card.emblem()),
        text(&card.name),
        text(&card.subtitle),
        card.abilities
            .iter()
            .enumerate()
            .map(|(index, shown)| ability(index, shown))
            .collect::<String>()
    )
}

/// A whole file, which may load nothing.
pub(super) fn document(title: &str, style: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{style}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        text(title)
    )
}

pub(super) fn page(judge: Judge, title: &str, handouts: &[Handout]) -> String {
    let units = handouts.iter().filter(|handout| handout.card.total.is_some()).count();
    let about = format!("{} · {}", count(units, &judge.rules.terms.unit), judge.rules.name);
    let cards: String = handouts.iter().map(|handout| card(judge, handout)).collect();
    let body = format!(
        "<h1>{} <small>{}</small></h1>\n<main>\n{cards}</main>\n",
        text(title),
        text(&about)
    );
    document(title, STYLE, &body)
}
