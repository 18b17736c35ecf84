//! The facets that a library offers, as category tabs and as the words of a filter.

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::model::text::capital;
use crate::model::{Kind, Mode, Ruleset, Unit};
use crate::notation::search::Query;
use crate::notation::unique::Mistake;
use crate::roster::game::entered::Standing;
use crate::rules::Judge;

use super::{Facet, KINDS, NUMBERS, SOURCES, STATUSES, own_word};

/// Every tag that an ability has or an option names, in lower case, the ruleset's featured ones first.
pub fn tags(judge: Judge) -> Vec<String> {
    let in_options = judge.options.banned_tags.iter().chain(judge.options.limits.keys());
    let spellings: HashSet<&str> = judge.all_tags().chain(in_options).map(|tag| tag.trim()).collect();
    let distinct: BTreeSet<String> = spellings.into_iter().map(str::to_ascii_lowercase).collect();
    let mut tags: Vec<String> = distinct.into_iter().filter(|tag| !tag.is_empty()).collect();
    let featured = &judge.rules.featured_tags;
    tags.sort_by_key(|tag| featured.iter().position(|name| name == tag).unwrap_or(usize::MAX));
    tags
}

fn tag_facets(judge: Judge) -> Vec<Facet> {
    tags(judge).iter().map(|tag| Facet::tag(judge.rules, tag)).collect()
}

fn unit_tag_facets(judge: Judge) -> Vec<Facet> {
    let tags = judge.library.unit_tags().into_iter();
    tags.map(|tag| Facet::tag(judge.rules, tag)).collect()
}

/// A catalog's types and categories or, if it has no categories, all its tags.
fn catalog_facets(judge: Judge) -> Vec<Facet> {
    let rules = judge.rules;
    if rules.categories.is_empty() {
        return tag_facets(judge);
    }
    let types = rules.types.iter().map(|kind| &kind.tag);
    types
        .chain(&rules.categories)
        .map(|word| Facet::Tag(word.into()))
        .collect()
}

/// The units' tags, then those of `of_abilities` that only abilities have.
fn all_tag_facets(judge: Judge, of_abilities: Vec<Facet>) -> Vec<Facet> {
    let mut seen = HashSet::default();
    let mut facets = [unit_tag_facets(judge), of_abilities].concat();
    facets.retain(|facet| seen.insert(facet.word().to_ascii_lowercase()));
    facets
}

fn slot_facets(rules: &Ruleset) -> Vec<Facet> {
    rules
        .slot_kinds()
        .map(|slot| Facet::Slot(capital(&slot.takes.to_lowercase()).into()))
        .collect()
}

/// The category tabs for a list of this kind, after "All".
pub fn categories(judge: Judge, kind: Kind) -> Vec<Facet> {
    let mode = judge.rules.mode();
    let mut origins = Vec::new();
    if mode == Mode::Compose && kind != Kind::Unit && !judge.library.platform_abilities.is_empty() {
        origins.extend_from_slice(&SOURCES);
    }
    if !judge.library.entered.is_empty() {
        origins.extend([Facet::Standing(Standing::New), Facet::Standing(Standing::Changed)]);
    }
    let flaws = vec![Facet::Problems, Facet::Unused];
    let mut unfinished = vec![Facet::Problems];
    if judge.library.units.iter().any(Unit::is_idea) {
        unfinished.push(Facet::Idea);
    }
    match (kind, mode) {
        (Kind::Icon, _) => flaws,
        (Kind::Unit, Mode::Compose) => [unit_tag_facets(judge), unfinished, origins].concat(),
        (Kind::Unit, Mode::Catalog) => [unfinished, origins, all_tag_facets(judge, catalog_facets(judge))].concat(),
        (_, Mode::Compose) => {
            let factions = judge.library.factions.iter().map(|faction| Facet::used_by(faction));
            [factions.collect(), origins, flaws, tag_facets(judge)].concat()
        }
        (_, Mode::Catalog) => catalog_facets(judge),
    }
}

/// The filter words about one thing, such as the buffs.
pub struct WordList {
    pub about: &'static str,
    pub words: Vec<String>,
}

/// Every word that a filter may use.
pub fn vocabulary(judge: Judge) -> Vec<WordList> {
    let rules = judge.rules;
    let words = |facets: &[Facet]| facets.iter().map(|facet| facet.word().to_owned()).collect();
    let mut kinds = KINDS.to_vec();
    if rules.mode() == Mode::Compose {
        kinds.extend_from_slice(&SOURCES);
    }
    let mut lists = vec![
        WordList {
            about: "slots",
            words: words(&slot_facets(rules)),
        },
        WordList {
            about: "buffs",
            words: rules.buffs.iter().map(|buff| buff.id.clone()).collect(),
        },
        WordList {
            about: "targets",
            words: rules.targets.iter().map(|target| target.id.clone()).collect(),
        },
        WordList {
            about: "kinds",
            words: words(&kinds),
        },
        WordList {
            about: "status",
            words: words(&STATUSES),
        },
        WordList {
            about: "tags",
            words: words(&all_tag_facets(
                judge,
                [catalog_facets(judge), tag_facets(judge)].concat(),
            )),
        },
        WordList {
            about: "users",
            words: judge
                .library
                .unit_tags()
                .into_iter()
                .map(|tag| Facet::used_by(tag).word().to_owned())
                .collect(),
        },
        WordList {
            about: "to compare",
            words: NUMBERS
                .into_iter()
                .map(String::from)
                .chain(judge.own_columns().iter().map(|name| own_word(name).into()))
                .collect(),
        },
    ];
    lists.retain(|list| !list.words.is_empty());
    lists
}

/// What is wrong with a search over this library's records.
pub fn problem(judge: Judge, query: &Query) -> Option<Mistake> {
    let known = if query.has_filters() {
        vocabulary(judge)
    } else {
        Vec::new()
    };
    query.problem(known.iter().flat_map(|list| &list.words).map(String::as_str))
}
