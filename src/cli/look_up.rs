//! `kitsmith list`, `show` and `rules`.

use serde::Serialize;

use super::{Context, Failure, Format, Outcome, output};
use crate::export::{reference, text};
use crate::model::text::{capital, did_you_mean, plural, quote, shorten};
use crate::model::{Ability, Kind, Place, Platform, Record, Unit};
use crate::notation::grant_line;
use crate::notation::search::{self, Query};
use crate::roster::view::card::Card;
use crate::roster::view::facets;
use crate::roster::view::listing;
use crate::rules::{Judge, Source};

#[derive(clap::Args)]
pub struct List {
    /// Fuzzy text for names, and filters such as "{Active} {ENEMIES}" or "non-[Platform]". A filter takes a slot, a buff,
    /// a target, a tag, or Unit, Ability, Composed, Platform, Legal, Unchecked, Illegal, Problems, Used, Unused, New,
    /// Entered or Changed
    query: Vec<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Show {
    /// The record's id, or its name
    id: String,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Rules {
    /// json prints the ruleset itself, ready to be edited
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

const LISTED: [Kind; 3] = [Kind::Unit, Kind::Ability, Kind::Platform];

fn print_records(judge: Judge, places: &[Place]) -> Outcome {
    #[derive(Serialize)]
    struct Records<'a> {
        units: Vec<&'a Unit>,
        abilities: Vec<&'a Ability>,
        platform_abilities: Vec<&'a Platform>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        icons: Vec<&'a crate::model::Icon>,
    }
    fn of<'a, T>(list: &'a [T], kind: Kind, places: &[Place]) -> Vec<&'a T> {
        places
            .iter()
            .filter(|place| place.kind == kind)
            .map(|place| &list[place.index])
            .collect()
    }
    let library = judge.library;
    output::json(&Records {
        units: of(&library.units, Kind::Unit, places),
        abilities: of(&library.abilities, Kind::Ability, places),
        platform_abilities: of(&library.platform_abilities, Kind::Platform, places),
        icons: of(&library.icons, Kind::Icon, places),
    })
}

pub fn list(context: &Context, arguments: List) -> Outcome {
    let store = context.open()?;
    let judge = store.judge();
    let all: Vec<Place> = LISTED.iter().flat_map(|kind| judge.library.places_of(*kind)).collect();
    let texts: Vec<String> = all.iter().map(|place| listing::search_text(judge, *place)).collect();
    let text = arguments.query.join(" ");
    let query = Query::parse(&text);
    if let Some(mistake) = facets::problem(judge, &query) {
        let words = facets::vocabulary(judge)
            .into_iter()
            .map(|(about, words)| format!("\n  {about}: {}", words.join(", ")));
        return Err(Failure::Unusable(format!(
            "{} The filter words are:{}",
            mistake.message,
            words.collect::<String>()
        )));
    }
    let admitted = |place: &Place| !query.has_filters() || query.admits(&facets::of(judge, *place));
    let found: Vec<Place> = search::fuzzy(&query.fuzzy, &texts)
        .into_iter()
        .map(|n| all[n])
        .filter(admitted)
        .collect();
    if arguments.format == Format::Json {
        return print_records(judge, &found);
    }
    let mut sections = Vec::new();
    for kind in LISTED
        .into_iter()
        .filter(|kind| found.iter().any(|place| place.kind == *kind))
    {
        let title = capital(&plural(judge.rules.kind_word(kind)));
        let mut rows = vec![
            [
                vec![title, "Id".into()],
                listing::headings(judge, kind),
                vec!["Verdict".into()],
            ]
            .concat(),
        ];
        rows.extend(found.iter().filter(|place| place.kind == kind).map(|&place| {
            let names = vec![listing::name(judge, place), judge.library.id(place).to_string()];
            let cells = listing::cells(judge, place)
                .iter()
                .map(|cell| shorten(cell, text::WIDEST).into_owned())
                .collect();
            [names, cells, vec![judge.verdict(place).word().into()]].concat()
        }));
        sections.push(text::columns(&rows));
    }
    if sections.is_empty() {
        output::tell(if all.is_empty() {
            "The library is empty; run kitsmith to begin."
        } else {
            "Nothing matches."
        });
    }
    output::lines(sections.join(&String::new()))
}

/// The record with this id, or else the only one with this name.
pub fn find(judge: Judge, id: &str) -> Result<Place, Failure> {
    let library = judge.library;
    if let Some(place) = judge.place(id) {
        return Ok(place);
    }
    let named: Vec<Place> = library
        .places()
        .filter(|place| library.label(*place).eq_ignore_ascii_case(id.trim()))
        .collect();
    let ids = |places: &[Place]| crate::model::text::join(places.iter().map(|place| &**library.id(*place)), "or");
    match named[..] {
        [only] => Ok(only),
        [] => {
            let hint = did_you_mean(id, library.places().map(|place| &**library.id(place)));
            Err(Failure::Unusable(format!("No record has the id {}.{hint}", quote(id))))
        }
        _ => Err(Failure::Unusable(format!(
            "Several records are named {}; give an id: {}.",
            quote(id),
            ids(&named)
        ))),
    }
}

pub fn show(context: &Context, arguments: Show) -> Outcome {
    let store = context.open()?;
    let judge = store.judge();
    let place = find(judge, &arguments.id)?;
    if arguments.format == Format::Json {
        return print_records(judge, &[place]);
    }
    let record = judge.library.record(place);
    let mut card = Card::of(judge, &record);
    let picks = if let Record::Unit(unit) = &record {
        judge.picks(unit)
    } else {
        vec![judge.pick_at(place)]
    };
    for (entry, pick) in card.abilities.iter_mut().zip(picks) {
        if let Some(Source::Composed(ability)) = pick.map(|pick| pick.source) {
            entry.description = ability.description.trim().into();
            entry
                .lines
                .splice(..ability.grants.len(), grant_line::print_all(judge.rules, ability));
        }
    }
    let mut lines = text::card(&card);
    lines.push(String::new());
    lines.extend(card.points(judge).map(|points| format!("Points: {points}")));
    let users = judge.users(record.id());
    if !matches!(record, Record::Unit(_)) && !users.is_empty() {
        lines.push(format!("Used by: {}", judge.names(users)));
    }
    lines.push(format!("Verdict: {}", judge.verdict(place).word()));
    lines.extend(
        judge
            .findings(place)
            .iter()
            .map(|finding| format!("{}: {}", finding.severity.word(), finding.message)),
    );
    output::lines(lines)
}

pub fn rules(context: &Context, arguments: Rules) -> Outcome {
    let store = context.open()?;
    match arguments.format {
        Format::Json => output::json(store.rules()),
        Format::Text => output::lines(reference::reference(store.rules()).lines()),
    }
}
