//! The words that describe a record, which category tabs and search filters test for.

use std::collections::BTreeSet;

use crate::model::text::capital;
use crate::model::{Kind, Place};
use crate::notation::search::{Query, Words};
use crate::notation::unique::Mistake;
use crate::rules::{Judge, Pick, Source};

fn add_ability(words: &mut Words, pick: &Pick) {
    pick.tags().iter().for_each(|tag| words.add(tag));
    match pick.source {
        Source::Composed(ability) => ability
            .grants
            .iter()
            .flat_map(|grant| [&grant.buff, &grant.target])
            .for_each(|word| words.add(word)),
        Source::Platform(_) => words.add("Platform"),
        Source::Listed(..) => {}
    }
}

pub fn of_pick(judge: Judge, pick: &Pick) -> Words {
    let mut words = Words::default();
    add_ability(&mut words, pick);
    words.add("Ability");
    words.add(pick.slot_word());
    words.add(if judge.users(pick.id()).is_empty() {
        "Unused"
    } else {
        "Used"
    });
    if matches!(pick.source, Source::Composed(_)) {
        words.add("Composed");
    }
    words
}

/// A unit has the buffs, targets and tags of its abilities. It is `Composed` if all of them are.
pub fn of(judge: Judge, place: Place) -> Words {
    let mut words = judge
        .pick_at(place)
        .map(|pick| of_pick(judge, &pick))
        .unwrap_or_default();
    match place.kind {
        Kind::Unit => {
            judge
                .picks(&judge.library.units[place.index])
                .iter()
                .flatten()
                .for_each(|pick| add_ability(&mut words, pick));
            words.add("Unit");
            if judge.rules.composes() && !words.has("platform") {
                words.add("Composed");
            }
        }
        Kind::Icon => words.add(if judge.users(judge.library.id(place)).is_empty() {
            "Unused"
        } else {
            "Used"
        }),
        Kind::Ability | Kind::Platform => {}
    }
    words.add(judge.verdict(place).word());
    crate::roster::game::entered::standing(judge, place).inspect(|standing| words.add(standing.word()));
    if !judge.findings(place).is_empty() {
        words.add("Problems");
    }
    words
}

/// Every tag that an ability has or an option names, in lower case, the ruleset's featured ones first.
pub fn tags(judge: Judge) -> Vec<String> {
    let named = judge.options.banned_tags.iter().chain(judge.options.limits.keys());
    let own: foldhash::HashSet<&str> = judge
        .all_tags()
        .chain(named)
        .map(|tag| tag.trim())
        .filter(|tag| !tag.is_empty())
        .collect();
    let mut tags: Vec<String> = own
        .into_iter()
        .map(str::to_ascii_lowercase)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    tags.sort_by_key(|tag| {
        judge
            .rules
            .featured_tags
            .iter()
            .position(|own| own == tag)
            .unwrap_or(usize::MAX)
    });
    tags
}

/// The category tabs for a list of this kind, after "All".
pub fn categories(judge: Judge, kind: Kind) -> Vec<String> {
    let slots = judge.rules.slot_kinds().map(|slot| capital(&slot.takes.to_lowercase()));
    let sources = ["Composed", "Platform"]
        .into_iter()
        .filter(|_| judge.rules.composes())
        .map(String::from);
    let sources = sources.chain(
        ["New", "Changed"]
            .into_iter()
            .filter(|_| !judge.library.entered.is_empty())
            .map(String::from),
    );
    match kind {
        Kind::Icon => vec!["Problems".into(), "Unused".into()],
        Kind::Unit => ["Problems".into()]
            .into_iter()
            .chain(sources)
            .chain(tags(judge))
            .collect(),
        _ if !judge.rules.composes() => tags(judge),
        _ => slots
            .chain(sources)
            .chain(["Problems".into(), "Unused".into()])
            .chain(tags(judge))
            .collect(),
    }
}

/// Every word that a filter may use, by what it is about.
pub fn vocabulary(judge: Judge) -> Vec<(&'static str, Vec<String>)> {
    let rules = judge.rules;
    let fixed = |words: &str| words.split(' ').map(String::from).collect();
    let all = [
        (
            "slots",
            rules
                .slot_kinds()
                .map(|slot| capital(&slot.takes.to_lowercase()))
                .collect(),
        ),
        ("buffs", rules.buffs.iter().map(|buff| buff.id.clone()).collect()),
        (
            "targets",
            rules.targets.iter().map(|target| target.id.clone()).collect(),
        ),
        (
            "kinds",
            fixed(if rules.composes() {
                "Unit Ability Composed Platform"
            } else {
                "Unit Ability"
            }),
        ),
        (
            "status",
            fixed("Legal Unchecked Illegal Problems Used Unused New Entered Changed"),
        ),
        ("tags", tags(judge)),
    ];
    all.into_iter()
        .filter(|(_, words): &(_, Vec<String>)| !words.is_empty())
        .collect()
}

/// What is wrong with a search over this library's records.
pub fn problem(judge: Judge, query: &Query) -> Option<Mistake> {
    let known = if query.has_filters() {
        vocabulary(judge)
    } else {
        Vec::new()
    };
    query.problem(known.iter().flat_map(|(_, words)| words).map(String::as_str))
}
