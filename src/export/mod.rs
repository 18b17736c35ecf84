//! Documents made from a library or a ruleset.

pub mod changes;
mod csv;
mod html;
mod markdown;
pub mod reference;
pub mod report;
pub mod text;

#[cfg(test)]
mod tests;

use crate::model::{Kind, Library, Place, Verdict};
use crate::notation;
use crate::roster::change::merge::extract;
use crate::roster::game::walk::Walk;
use crate::roster::view::card::Card;
use crate::rules::Judge;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Every value to type into the game, in order
    Sheet,
    /// Unit cards for a wiki or a chat
    Markdown,
    /// One printable page of unit cards
    Html,
    /// One row a unit, for a spreadsheet
    Csv,
    /// A library that others can import
    Json,
    /// One line to paste into a chat, for others to import
    Code,
}

impl Format {
    pub fn extension(self) -> &'static str {
        ["txt", "md", "html", "csv", "json", "txt"][self as usize]
    }
}

/// A card with what a reader should know about it.
struct Handout {
    card: Card,
    verdict: Verdict,
    /// Why it is not simply legal.
    caveats: Vec<String>,
}

/// The chosen units, then the chosen abilities that none of them shows.
fn handouts(judge: Judge, chosen: Option<&[Place]>) -> Vec<Handout> {
    let unused = |place: &Place| place.kind == Kind::Unit || judge.users(judge.library.id(*place)).is_empty();
    let mut places: Vec<Place> =
        chosen.map_or_else(|| judge.library.places().filter(unused).collect(), <[Place]>::to_vec);
    places.retain(|place| place.kind != Kind::Icon);
    places.sort_by_key(|place| place.kind);
    let handout = |place: Place| {
        let verdict = judge.verdict(place);
        let findings = if verdict == Verdict::Legal {
            Vec::new()
        } else {
            judge.findings(place)
        };
        let reasons = findings
            .into_iter()
            .filter(|own| crate::rules::unit::verdict(std::slice::from_ref(own)) == verdict);
        Handout {
            card: Card::of(judge, &judge.library.record(place)),
            verdict,
            caveats: reasons.map(|own| own.message).collect(),
        }
    };
    places.into_iter().map(handout).collect()
}

/// `None` exports everything.
pub fn export(judge: Judge, chosen: Option<&[Place]>, format: Format) -> String {
    let title = judge.library.name.or("Kitsmith");
    match format {
        Format::Sheet => {
            let ids: Option<Vec<String>> = chosen.map(|places| {
                places
                    .iter()
                    .map(|place| judge.library.id(*place).to_string())
                    .collect()
            });
            changes::sheet(judge, title, &Walk::whole(judge, ids.as_deref()))
        }
        Format::Markdown => markdown::cards(judge, title, &handouts(judge, chosen)),
        Format::Html => html::page(judge, title, &handouts(judge, chosen)),
        Format::Csv => csv::table(judge, chosen),
        Format::Json => notation::json::pretty(&extract(judge, chosen)),
        // An import never takes the options, so a code need not carry them.
        Format::Code => {
            notation::code::write(&Library {
                options: Default::default(),
                ..extract(judge, chosen)
            }) + "\n"
        }
    }
}
