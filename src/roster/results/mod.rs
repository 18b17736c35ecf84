//! Results from play: recording games, reading them from a sheet, and what they show.

pub mod evidence;
pub mod sheet;
pub mod standings;
#[cfg(test)]
mod tests;

use foldhash::{HashMap, HashSet};

use super::Refusal;
use crate::model::game::{Game, Kits, Outcome, Played, Team};
use crate::model::text::join;
use crate::model::{Ability, Kind, Library, Place, Record, Unit, UseCost};
use crate::rules::{Judge, describe};

/// A short name for some content.
pub fn short_hash(content: &str) -> String {
    format!("{:012x}", xxhash_rust::xxh3::xxh3_64(content.as_bytes()) >> 16)
}

/// Only what bears on play: no description, icon, tags or notes.
fn as_played(judge: Judge, ability: &Ability) -> Ability {
    Ability {
        id: ability.id.clone(),
        slot: ability.slot.clone(),
        name: ability.name.clone(),
        bp_cost: describe::use_cost(judge.rules, ability, UseCost::BpCost),
        cooldown: describe::use_cost(judge.rules, ability, UseCost::Cooldown),
        grants: describe::plain_grants(judge.rules, ability),
        ..Ability::default()
    }
}

/// The saved ability with this id. Of a platform ability, only the name is known.
fn designed_ability(judge: Judge, id: &str) -> Ability {
    if let Some(place) = judge.place_of(Kind::Ability, id) {
        return as_played(judge, &judge.library.abilities[place.index]);
    }
    Ability {
        id: id.into(),
        name: judge.pick(id).map_or(id, |pick| pick.name()).into(),
        ..Ability::default()
    }
}

fn designed_kit(judge: Judge, unit: &Unit) -> Vec<Ability> {
    unit.slots.ids().map(|id| designed_ability(judge, id)).collect()
}

/// A change that has not been entered into the game cannot have been played with.
fn kit_in_game(judge: Judge, unit: &Unit) -> Vec<Ability> {
    let Some(Record::Unit(entered)) = judge.entered(Kind::Unit, &unit.id) else {
        return designed_kit(judge, unit);
    };
    let ability = |id: &str| match judge.entered(Kind::Ability, id) {
        Some(Record::Ability(ability)) => as_played(judge, &ability),
        _ => designed_ability(judge, id),
    };
    entered.slots.ids().map(ability).collect()
}

/// Equal for two versions of an ability that play alike.
fn signature(judge: Judge, ability: &Ability) -> String {
    let grants = describe::grants_key(judge.rules, ability);
    format!("{} {:?} {:?} {grants}", ability.id, ability.bp_cost, ability.cooldown)
}

fn kit_signature(judge: Judge, kit: &[Ability]) -> Vec<String> {
    let mut signatures: Vec<String> = kit.iter().map(|ability| signature(judge, ability)).collect();
    signatures.sort_unstable();
    signatures
}

/// Names the game's units that were changed after they were entered. Empty if there are none.
pub fn remark_on_kits(judge: Judge, game: &Game) -> String {
    let mut units: Vec<Place> = game
        .played()
        .filter_map(|played| judge.place_of(Kind::Unit, &played.id))
        .collect();
    units.retain(|place| {
        let unit = &judge.library.units[place.index];
        kit_signature(judge, &kit_in_game(judge, unit)) != kit_signature(judge, &designed_kit(judge, unit))
    });
    if units.is_empty() {
        return String::new();
    }
    format!(
        "It counts for the older version of {}, since you have not entered the new one into the game.",
        judge.names(&units)
    )
}

/// Notes the name, faction and kit of each unit that has none noted yet, if the judge's library has the unit.
pub fn note_kits(judge: Judge, games: &mut [Game], kits: &mut Kits) {
    let mut keys = HashMap::default();
    for played in games
        .iter_mut()
        .flat_map(Game::played_mut)
        .filter(|played| played.kit.is_empty())
    {
        let Some(place) = judge.place_of(Kind::Unit, &played.id) else {
            continue;
        };
        let unit = &judge.library.units[place.index];
        let key = keys.entry(place).or_insert_with(|| {
            let kit = kit_in_game(judge, unit);
            let key = short_hash(&kit_signature(judge, &kit).join("\n"));
            kits.entry(key.clone()).or_insert(kit);
            key
        });
        played.kit.clone_from(key);
        played.name = judge.title(place);
        played.faction = judge.library.faction_of(unit).unwrap_or_default().to_owned();
    }
}

pub fn drop_unused_kits(library: &mut Library) {
    let used: HashSet<&str> = library
        .results
        .iter()
        .flat_map(Game::played)
        .map(|played| &*played.kit)
        .collect();
    library.kits.retain(|key, _| used.contains(key.as_str()));
}

/// A game takes the place of the one with its id, or else goes last.
pub fn put(library: &mut Library, games: Vec<Game>, kits: Kits) {
    let indices: HashMap<String, usize> = library.results.iter().map(|game| game.id.clone()).zip(0..).collect();
    for game in games {
        match indices.get(&game.id) {
            Some(&index) if !game.id.is_empty() => library.results[index] = game,
            _ => library.results.push(game),
        }
    }
    for (key, kit) in kits {
        library.kits.entry(key).or_insert(kit);
    }
    drop_unused_kits(library);
}

pub fn check(game: &Game) -> Result<(), Refusal> {
    let has = |outcome| game.sides.iter().any(|side| side.outcome == outcome);
    let reason = if game.sides.len() < 2 || game.sides.iter().any(|side| side.units.is_empty()) {
        "A game needs two sides, each with a unit."
    } else if has(Outcome::Won) == has(Outcome::Drawn) || (has(Outcome::Won) && !has(Outcome::Lost)) {
        "A game has either winners and losers, or sides that drew."
    } else {
        return Ok(());
    };
    Err(Refusal::Because(reason.into()))
}

/// `now` only makes its id differ from that of a like game which someone else records in their copy.
pub fn record(library: &mut Library, mut game: Game, kits: Kits, now: i64) -> Result<(), Refusal> {
    check(&game)?;
    let recorded = library.results.len() + library.deleted_results.len();
    game.id = format!("g{}", short_hash(&format!("{now} {recorded} {:?}", game.line_up())));
    put(library, vec![game], kits);
    Ok(())
}

fn find(library: &Library, game: &Game) -> Result<usize, Refusal> {
    let index = library.results.iter().position(|other| other == game);
    index.ok_or(Refusal::Because(
        "That game was changed elsewhere just now; look at it again.".into(),
    ))
}

pub fn correct(library: &mut Library, old: &Game, new: Game, kits: Kits) -> Result<(), Refusal> {
    check(&new)?;
    let index = find(library, old)?;
    library.results[index] = new;
    put(library, Vec::new(), kits);
    Ok(())
}

pub fn delete(library: &mut Library, game: &Game) -> Result<(), Refusal> {
    library.results.remove(find(library, game)?);
    if !game.id.is_empty() {
        library.deleted_results.push(game.id.clone());
    }
    drop_unused_kits(library);
    Ok(())
}

/// Its name today, or the one that it had if it has been deleted.
pub fn name_of<'a>(judge: Judge<'a>, played: &'a Played) -> &'a str {
    match judge.place_of(Kind::Unit, &played.id) {
        Some(place) => judge.library.label(place),
        None => played.label(),
    }
}

pub fn names_on(judge: Judge, side: &Team) -> String {
    let names: Vec<&str> = side.units.iter().map(|played| name_of(judge, played)).collect();
    names.join(", ")
}

/// `Scout, Tank beat Medic, Relay`.
pub fn describe(judge: Judge, game: &Game) -> String {
    let sides = |outcome| -> Vec<String> {
        let sides = game.sides.iter().filter(|side| side.outcome == outcome);
        sides.map(|side| names_on(judge, side)).collect()
    };
    let losers = join(sides(Outcome::Lost), "and");
    match sides(Outcome::Drawn).join(" drew with ") {
        drawn if drawn.is_empty() => format!("{} beat {losers}", join(sides(Outcome::Won), "and")),
        drawn if losers.is_empty() => drawn,
        drawn => format!("{drawn}, and {losers} lost"),
    }
}

/// The same, after its date.
pub fn describe_with_date(judge: Judge, game: &Game) -> String {
    format!("{} {}", game.date, describe(judge, game))
        .trim_start()
        .to_owned()
}
