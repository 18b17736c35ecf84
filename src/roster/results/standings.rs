//! How each unit, ability and faction has done, before and since its last change.

use foldhash::HashMap;

use super::evidence::{Evidence, FEWEST_GAMES, Tally};
use super::{designed_ability, designed_kit, kit_signature, name_of, signature};
use crate::model::game::{Game, Outcome, Played, Team};
use crate::model::text::{count, join};
use crate::model::{Ability, Field, Kind, Place, Record};
use crate::roster::view::form;
use crate::rules::Judge;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Units,
    Abilities,
    Factions,
}

/// One unit's, ability's or faction's games.
#[derive(Clone, Debug)]
pub struct Standing {
    /// A faction's is its name.
    pub id: String,
    pub name: String,
    pub place: Option<Place>,
    pub is_deleted: bool,
    /// The indices of the games that it was picked for, newest first. Those in which it both won and lost are among
    /// them, but in no tally.
    pub picks: Vec<usize>,
    pub before: Tally,
    /// All its games, if it has never played otherwise than it is now.
    pub since_change: Tally,
    /// What differs from the last other version that played. Empty if none has.
    pub change: String,
    /// Of the games since the change.
    pub evidence: Evidence,
    pub evidence_before: Evidence,
}

/// A subject's part in one game.
#[derive(Clone, Copy)]
struct Appearance<'a> {
    game: usize,
    /// `None` where it was on sides that fared differently.
    outcome: Option<Outcome>,
    /// How many of the game's units stood for it.
    units: usize,
    /// The key of the kit that it played with or in.
    kit: &'a str,
}

struct Appearances<'a> {
    name: &'a str,
    games: Vec<Appearance<'a>>,
}

/// The faction that it played for, if that still is one, and else the one that it is in now.
fn faction_of<'a>(judge: Judge<'a>, played: &Played) -> Option<&'a str> {
    let library = judge.library;
    library.faction(&played.faction).or_else(|| {
        let place = judge.place_of(Kind::Unit, &played.id)?;
        library.faction_of(&library.units[place.index])
    })
}

/// By id.
fn appearances(judge: Judge<'_>, subject: Subject) -> HashMap<&str, Appearances<'_>> {
    let library = judge.library;
    let mut all: HashMap<&str, Appearances> = HashMap::default();
    for (game, Game { sides, .. }) in library.results.iter().enumerate().rev() {
        for (side, played) in sides
            .iter()
            .flat_map(|side| side.units.iter().map(move |played| (side, played)))
        {
            let outcome = Some(side.outcome);
            let mut add = |id, name, kit| {
                let games = &mut all
                    .entry(id)
                    .or_insert(Appearances {
                        name,
                        games: Vec::new(),
                    })
                    .games;
                match games.last_mut().filter(|last| last.game == game) {
                    Some(last) if last.outcome == outcome => last.units += 1,
                    Some(last) => last.outcome = None,
                    None => games.push(Appearance {
                        game,
                        outcome,
                        units: 1,
                        kit,
                    }),
                }
            };
            let kit = played.kit.as_str();
            match subject {
                Subject::Units if played.id.is_empty() => {}
                Subject::Units => add(played.id.as_str(), name_of(judge, played), kit),
                Subject::Abilities => {
                    for ability in library.kits.get(kit).into_iter().flatten() {
                        add(&ability.id, &ability.name, kit);
                    }
                }
                Subject::Factions => {
                    if let Some(faction) = faction_of(judge, played) {
                        add(faction, faction, "");
                    }
                }
            }
        }
    }
    all
}

/// The chance that so many of a game's units, drawn by lot, are all among its winners rather than all among its losers.
/// Where the larger side tends to win, most units win most of their games, and none of them stands out for that.
fn chance_to_win(game: &Game, units: usize) -> f64 {
    let winners = game.sides.iter().filter(|side| side.outcome == Outcome::Won);
    let winners: usize = winners.map(|side| side.units.len()).sum();
    let losers = game.played().count() - winners;
    let odds_against: f64 = (0..units)
        .map(|drawn| losers.saturating_sub(drawn) as f64 / winners.saturating_sub(drawn) as f64)
        .product();
    if units > winners {
        0.0
    } else {
        1.0 / (1.0 + odds_against)
    }
}

/// Where factions play each other, their sizes are part of what is being tried, so each side has the same chance.
fn chance_of_a_faction(judge: Judge, game: &Game, units: usize) -> f64 {
    let is_one_faction = |side: &Team| {
        side.units
            .windows(2)
            .all(|pair| faction_of(judge, &pair[0]) == faction_of(judge, &pair[1]))
    };
    if !game.sides.iter().all(is_one_faction) {
        return chance_to_win(game, units);
    }
    game.sides.iter().filter(|side| side.outcome == Outcome::Won).count() as f64 / game.sides.len() as f64
}

/// `cooldown 3 → 4`, for each field of the two that bears on play.
fn ability_change(judge: Judge, old: &Ability, new: &Ability) -> String {
    let [old, new] = [old, new].map(|ability| Record::Ability(ability.clone()));
    let mut differences = form::between(judge, &old, &new);
    differences.retain(|difference| difference.path != Field::Name);
    let parts = differences.iter().map(|difference| {
        format!(
            "{} {} → {}",
            difference.label,
            form::or_none(&difference.old),
            form::or_none(&difference.new)
        )
    });
    parts.collect::<Vec<_>>().join(", ")
}

fn kit_change(judge: Judge, old: &[Ability], new: &[Ability]) -> String {
    let mut parts = Vec::new();
    let mut gone = old.iter().filter(|old| new.iter().all(|new| new.id != old.id));
    for ability in new {
        match old.iter().find(|old| old.id == ability.id) {
            Some(old) if signature(judge, old) == signature(judge, ability) => {}
            Some(old) => parts.push(format!("{}: {}", ability.name, ability_change(judge, old, ability))),
            None => parts.push(format!(
                "{} → {}",
                gone.next().map_or("none", |old| &old.name),
                ability.name
            )),
        }
    }
    parts.extend(gone.map(|old| format!("{} → none", old.name)));
    parts.join("; ")
}

/// How the subject differs today from what it was in a kit. `None` if it does not, or if that is not known.
fn change_since(judge: Judge, subject: Subject, id: &str, kit: &str) -> Option<String> {
    let old = judge.library.kits.get(kit)?;
    if subject == Subject::Units {
        let new = designed_kit(judge, &judge.library.units[judge.place_of(Kind::Unit, id)?.index]);
        return (kit_signature(judge, old) != kit_signature(judge, &new)).then(|| kit_change(judge, old, &new));
    }
    judge.pick(id)?;
    let (old, new) = (
        old.iter().find(|ability| *ability.id == *id)?,
        designed_ability(judge, id),
    );
    (signature(judge, old) != signature(judge, &new)).then(|| ability_change(judge, old, &new))
}

fn standing(judge: Judge, subject: Subject, id: &str, appearances: &Appearances) -> Standing {
    let (place, name, is_there) = match subject {
        Subject::Units => {
            let place = judge.place_of(Kind::Unit, id);
            (place, None, place.is_some())
        }
        Subject::Abilities => (
            judge.place(id),
            judge.pick(id).map(|pick| pick.title()),
            judge.pick(id).is_some(),
        ),
        Subject::Factions => (None, None, true),
    };
    let mut standing = Standing {
        id: id.to_owned(),
        name: name.unwrap_or(appearances.name.to_owned()),
        place,
        is_deleted: !is_there,
        picks: appearances.games.iter().map(|appearance| appearance.game).collect(),
        before: Tally::default(),
        since_change: Tally::default(),
        change: String::new(),
        evidence: Evidence::TooFewGames,
        evidence_before: Evidence::TooFewGames,
    };
    let mut changes = HashMap::default();
    // The date of the latest game with another version, among those that were recorded after the one in hand.
    let mut changed_after: Option<&str> = None;
    for appearance in &appearances.games {
        let game = &judge.library.results[appearance.game];
        let change = changes
            .entry(appearance.kit)
            .or_insert_with(|| change_since(judge, subject, id, appearance.kit));
        if let Some(change) = change
            && changed_after < Some(&game.date)
        {
            changed_after = Some(&game.date);
            standing.change.clone_from(change);
        }
        let Some(outcome) = appearance.outcome else { continue };
        let is_before = changed_after >= Some(&game.date);
        let tally = if is_before {
            &mut standing.before
        } else {
            &mut standing.since_change
        };
        tally.games += 1;
        tally.wins += usize::from(outcome == Outcome::Won);
        tally.draws += usize::from(outcome == Outcome::Drawn);
        tally.expected_wins += match (outcome, subject) {
            (Outcome::Drawn, _) => 0.0,
            (_, Subject::Factions) => chance_of_a_faction(judge, game, appearance.units),
            _ => chance_to_win(game, appearance.units),
        };
    }
    standing
}

/// Whatever has played, in no order.
fn all(judge: Judge, subject: Subject) -> Vec<Standing> {
    let mut standings = Vec::new();
    for (id, appearances) in appearances(judge, subject) {
        standings.push(standing(judge, subject, id, &appearances));
    }
    let compared = standings
        .iter()
        .filter(|standing| standing.total().games >= FEWEST_GAMES)
        .count();
    for standing in &mut standings {
        standing.evidence = standing.since_change.evidence(compared);
        standing.evidence_before = standing.before.evidence(compared);
    }
    standings
}

/// The most successful first, after them those with too few games to tell, and last those that have not played.
pub fn ranked(judge: Judge, subject: Subject) -> Vec<Standing> {
    let mut standings = all(judge, subject);
    let share = |standing: &Standing| match standing.evidence {
        Evidence::TooFewGames => standing.total().share_won(),
        _ => standing.since_change.share_won(),
    };
    let group = |standing: &Standing| (standing.is_deleted, standing.total().games < FEWEST_GAMES);
    standings.sort_by(|one, other| {
        let order = group(one).cmp(&group(other)).then(share(other).total_cmp(&share(one)));
        order.then_with(|| (&one.name, &one.id).cmp(&(&other.name, &other.id)))
    });

    let library = judge.library;
    let listed: Vec<(&str, &str)> = match subject {
        Subject::Units => library
            .finished_units()
            .map(|(place, unit)| (&*unit.id, library.label(place)))
            .collect(),
        Subject::Abilities => {
            let places = library
                .places_of(Kind::Ability)
                .chain(library.places_of(Kind::Platform));
            places.map(|place| (&**library.id(place), "")).collect()
        }
        Subject::Factions => library
            .factions
            .iter()
            .map(|faction| (faction.as_str(), faction.as_str()))
            .collect(),
    };
    let have_played: foldhash::HashSet<String> = standings.iter().map(|standing| standing.id.clone()).collect();
    for (id, name) in listed.into_iter().filter(|(id, _)| !have_played.contains(*id)) {
        standings.push(standing(
            judge,
            subject,
            id,
            &Appearances {
                name,
                games: Vec::new(),
            },
        ));
    }
    standings
}

impl Standing {
    pub fn total(&self) -> Tally {
        self.before.plus(self.since_change)
    }

    /// With the mark of one that has gone.
    pub fn title(&self) -> String {
        if self.is_deleted {
            format!("{} (deleted)", self.name)
        } else {
            self.name.clone()
        }
    }

    /// What to know beside its numbers.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        let draws = self.total().draws;
        if draws > 0 {
            remarks.push(format!("It drew {}.", count(draws, "game")));
        }
        let mirrored = self.picks.len() - self.total().games;
        if mirrored > 0 {
            remarks.push(format!("Left out: {} with it on both sides.", count(mirrored, "game")));
        }
        remarks
    }
}

/// One or two sentences on a whole list.
pub fn conclusion(standings: &[Standing]) -> String {
    let mut sentences = Vec::new();
    for (evidence, verb) in [(Evidence::WinsTooOften, "won"), (Evidence::LosesTooOften, "lost")] {
        let found = standings
            .iter()
            .filter(|standing| standing.evidence == evidence && !standing.is_deleted);
        let names = join(found.map(|standing| &standing.name), "and");
        if !names.is_empty() {
            sentences.push(format!("{names} {verb} more often than luck would explain."));
        }
    }
    if !sentences.is_empty() {
        sentences.join(" ")
    } else if standings
        .iter()
        .all(|standing| standing.evidence == Evidence::TooFewGames)
    {
        format!("Too few games to tell anything: a row needs at least {FEWEST_GAMES} games.")
    } else {
        "Nothing stands out: luck could explain all of these differences.".into()
    }
}
