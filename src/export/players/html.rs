//! The two printed layouts of a handout, each one file that loads nothing.

use super::pictures::Pictures;
use super::{Handout, Paper, card, hexes};
use crate::model::text::clean;
use crate::notation::sheet::value::is_direction_mark;
use crate::roster::view::card::{Card, CardAbility};
use crate::rules::Judge;

const STYLE: &str = include_str!("../../../assets/players.css");
/// On the reference sheet, a longer description takes the whole width.
const LONGEST_IN_A_COLUMN: usize = 400;
const CARDS_A_PAGE: usize = 4;
/// In millimetres: the corners of two rows of two cards, each 90 by 125, with a margin of 7 for the marks.
const CROP_MARKS: &str = "<svg class=\"marks\" viewBox=\"0 0 194 264\"><path d=\"\
    M7 0v5M97 0v5M187 0v5M7 259v5M97 259v5M187 259v5M0 7h5M0 132h5M0 257h5M189 7h5M189 132h5M189 257h5\"/></svg>";

/// Text only ever goes between tags, never into an attribute.
pub(super) fn text(text: &str) -> String {
    html_escape::encode_text(&clean(&text.replace(is_direction_mark, ""))).into_owned()
}

/// Each of a user's lines takes the direction of its own script.
fn element(tag: &str, content: &str) -> String {
    let line = |line: &str| match line.trim() {
        "" => "<br>".to_owned(),
        line => format!("<{tag} dir=\"auto\">{}</{tag}>", text(line)),
    };
    content.trim().lines().map(line).collect()
}

fn document(title: &str, style: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n\
         <title>{}</title>\n<style>\n{style}</style>\n</head>\n<body>\n{body}</main>\n</body>\n</html>\n",
        text(title)
    )
}

struct Page<'a> {
    judge: Judge<'a>,
    handout: &'a Handout<'a>,
    pictures: Pictures,
}

impl<'a> Page<'a> {
    fn new(judge: Judge<'a>, handout: &'a Handout) -> Self {
        let cards = handout
            .groups
            .iter()
            .flat_map(|group| &group.cards)
            .map(|(card, _)| card);
        Page {
            judge,
            handout,
            pictures: Pictures::on(cards, judge.library),
        }
    }

    fn ability(&self, index: usize, ability: &CardAbility) -> String {
        let is_long = ability.description.chars().count() > LONGEST_IN_A_COLUMN;
        let figures: String = ability
            .reaches
            .iter()
            .map(|reach| hexes::figure(self.judge, reach))
            .collect();
        let lines: String = ability.lines.iter().map(|line| element("li", line)).collect();
        let cost = if ability.cost.is_empty() {
            String::new()
        } else {
            format!(" · {} points", ability.cost)
        };
        format!(
            "<section class=\"slot{}{}\">{}<div><small>{}{cost}</small>{}{}<ul>{lines}</ul></div><aside>{figures}</aside></section>\n",
            index % 3,
            if is_long { " long" } else { "" },
            self.pictures.element(&ability.icon),
            text(&ability.slot),
            element("h4", &ability.name),
            element("p", &ability.description),
        )
    }

    /// All that is inside its `article`.
    fn unit(&self, card: &Card, faction: &str) -> String {
        let mut html = format!(
            "\n<header>{}<div>{}{}</div>{}</header>\n",
            self.pictures.element(&card.icon),
            element("h2", faction),
            element("h3", &card.name),
            element("p", &card.subtitle),
        );
        for (index, ability) in card.abilities.iter().enumerate() {
            if !ability.name.is_empty() {
                html += &self.ability(index, ability);
            }
        }
        html
    }

    fn finish(&self, mut body: String, paper: Option<Paper>, margin: &str) -> String {
        if !self.handout.glossary.is_empty() {
            body += "<footer><h2>What the buffs do</h2>\n<dl>\n";
            for (buff, gloss) in &self.handout.glossary {
                body += &format!("<div>{}{}</div>\n", element("dt", buff), element("dd", gloss));
            }
            body += "</dl></footer>\n";
        }
        let size = match paper {
            Some(Paper::A4) => "A4",
            Some(Paper::Letter) => "letter",
            None => "auto",
        };
        let style = format!(
            "{STYLE}{}@page {{ size: {size}; margin: {margin}; }}\n",
            self.pictures.style()
        );
        document(self.handout.title, &style, &body)
    }
}

pub(super) fn reference(judge: Judge, handout: &Handout, paper: Option<Paper>) -> String {
    let page = Page::new(judge, handout);
    let mut body = format!("<main class=\"reference\">\n{}\n", element("h1", handout.title));
    for group in &handout.groups {
        body += &element("h2", &group.heading);
        for (card, remark) in &group.cards {
            body += &format!("<article>{}", page.unit(card, ""));
            if !remark.is_empty() {
                body += &format!("<p class=\"remark\">{}</p>", text(remark));
            }
            body += "</article>\n";
        }
    }
    page.finish(body, paper, "12mm")
}

pub(super) fn cards(judge: Judge, handout: &Handout, paper: Paper) -> String {
    let page = Page::new(judge, handout);
    let mut cards = Vec::new();
    for group in &handout.groups {
        for (card, _) in &group.cards {
            let (card, size) = card::fitted(card, &group.heading, &page.pictures);
            let unit = page.unit(&card, &group.heading);
            cards.push(format!("<article style=\"font-size:{size}pt\">{unit}</article>\n"));
        }
    }
    let mut body = String::from("<main class=\"cards\">\n");
    for sheet in cards.chunks(CARDS_A_PAGE) {
        body += &format!("<div class=\"page\">{CROP_MARKS}\n{}</div>\n", sheet.concat());
    }
    page.finish(body, Some(paper), "7mm")
}
