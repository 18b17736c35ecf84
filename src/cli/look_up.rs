//! `kitsmith list`, `show` and `rules`.

use serde::Serialize;

use super::{Context, Failure, Format, Outcome, findings, output};
use crate::export::{reference, text};
use crate::model::text::{capital, did_you_mean, join, plural, quote, shorten};
use crate::model::{Ability, Icon, Kind, Place, Platform, Record, Unit};
use crate::notation::grant_line;
use crate::notation::search::Query;
use crate::roster::view::card::Card;
use crate::roster::view::column::Column;
use crate::roster::view::facets;
use crate::roster::view::listing::{self, RecordSearch};
use crate::rules::{Judge, Source};

#[derive(clap::Args)]
pub struct List {
    /// Words of a name or a card, and filters such as "{Active} {ENEMIES}" or "non-[Platform]". A filter takes a slot,
    /// a buff, a target, a tag, or Unit, Ability, Composed, Platform, Legal, Unchecked, Illegal, Idea, Problems, Used,
    /// Unused, New, Entered or Changed. It can also compare, as in "{cooldown>4}", or be "{used-by:TAG}"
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

pub const LISTED: [Kind; 3] = [Kind::Unit, Kind::Ability, Kind::Platform];

fn print_records(judge: Judge, places: &[Place]) -> Outcome {
    #[derive(Serialize)]
    struct Records<'a> {
        units: Vec<&'a Unit>,
        abilities: Vec<&'a Ability>,
        platform_abilities: Vec<&'a Platform>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        icons: Vec<&'a Icon>,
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

pub fn check_query(judge: Judge, query: &Query) -> Outcome {
    let Some(mistake) = facets::problem(judge, query) else {
        return Ok(());
    };
    let mut message = format!("{} The filter words are:", mistake.message);
    for list in facets::vocabulary(judge) {
        message += &format!("\n  {}: {}", list.about, list.words.join(", "));
    }
    Err(Failure::Unusable(message))
}

fn table(judge: Judge, kind: Kind, places: &[Place]) -> Vec<String> {
    let columns = Column::of_kind(judge, kind);
    let mut headings = vec![capital(&plural(judge.rules.kind_word(kind))), "Id".into()];
    headings.extend(columns.iter().map(|column| column.heading(judge)));
    headings.push("Verdict".into());
    let mut rows = vec![headings];
    for &place in places {
        let mut row = vec![judge.title(place), judge.library.id(place).to_string()];
        for column in &columns {
            row.push(shorten(&column.cell(judge, place), text::WIDEST).into_owned());
        }
        row.push(listing::verdict_word(judge, place).into());
        rows.push(row);
    }
    text::columns(&rows)
}

pub fn list(context: &Context, arguments: List) -> Outcome {
    let store = context.open()?;
    let judge = store.judge();
    let text = arguments.query.join(" ");
    let query = Query::parse(&text);
    check_query(judge, &query)?;
    // Icons would only clutter a list of everything, but a search finds them as the app's does.
    let kinds: &[Kind] = if text.trim().is_empty() { &LISTED } else { &Kind::ALL };
    let records = RecordSearch::new(judge);
    let positions = records.find(judge, &query);
    let mut found: Vec<Place> = positions.iter().map(|position| records.places[*position]).collect();
    found.retain(|place| kinds.contains(&place.kind));
    if arguments.format == Format::Json {
        return print_records(judge, &found);
    }
    if found.is_empty() {
        let is_empty = LISTED.iter().all(|kind| judge.library.count(*kind) == 0);
        output::tell(if is_empty {
            "The library is empty; run kitsmith to begin."
        } else {
            "Nothing matches."
        });
    }
    let mut tables = Vec::new();
    for &kind in kinds {
        let places: Vec<Place> = found.iter().copied().filter(|place| place.kind == kind).collect();
        if !places.is_empty() {
            tables.push(table(judge, kind, &places));
        }
    }
    output::lines(tables.join(&String::new()))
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
    let ids = |places: &[Place]| join(places.iter().map(|place| &**library.id(*place)), "or");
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

/// The card with every description, and the grants as lines that `add` takes.
fn card_with_lines(judge: Judge, place: Place) -> Card {
    let record = judge.library.record(place);
    let mut card = Card::of(judge, &record);
    let picks = match &record {
        Record::Unit(unit) => judge.picks(unit),
        _ => vec![judge.pick_at(place)],
    };
    for (shown, pick) in card.abilities.iter_mut().zip(picks) {
        if let Some(Source::Composed(ability)) = pick.map(|pick| pick.source) {
            shown.description = ability.description.trim().into();
            shown
                .lines
                .splice(..ability.grants.len(), grant_line::print_all(judge.rules, ability));
        }
    }
    card
}

pub fn show(context: &Context, arguments: Show) -> Outcome {
    let store = context.open()?;
    let judge = store.judge();
    let place = find(judge, &arguments.id)?;
    if arguments.format == Format::Json {
        return print_records(judge, &[place]);
    }
    let card = card_with_lines(judge, place);
    let mut lines = text::card(&card);
    lines.push(String::new());
    if let Some(points) = card.points(judge) {
        lines.push(format!("Points: {points}"));
    }
    let users = judge.users(judge.library.id(place));
    if place.kind != Kind::Unit && !users.is_empty() {
        lines.push(format!("Used by: {}", judge.names(users)));
    }
    if place.kind == Kind::Unit && !judge.library.units[place.index].tags().is_empty() {
        lines.push(format!("Tags: {}", judge.library.units[place.index].tags().join(", ")));
    }
    lines.extend(
        judge
            .library
            .own(place)
            .into_iter()
            .flatten()
            .map(|(name, value)| format!("{name}: {value}")),
    );
    lines.extend(judge.library.notes(place).lines().map(|line| format!("Note: {line}")));
    lines.push(format!("Verdict: {}", listing::verdict_word(judge, place)));
    lines.extend(judge.findings(place).iter().map(findings::brief));
    output::lines(lines)
}

pub fn rules(context: &Context, arguments: Rules) -> Outcome {
    let store = context.open()?;
    match arguments.format {
        Format::Json => output::json(store.rules()),
        Format::Text => output::lines(reference::reference(store.rules()).lines()),
    }
}
