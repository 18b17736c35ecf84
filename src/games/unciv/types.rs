//! What each type of parameter takes, beyond the constants that the docs list for it.

use std::collections::BTreeSet;

use super::docs::Docs;
use super::names::Names;
use crate::notation::unique::template::Template;

pub const STATS: &[&str] = &["Production", "Food", "Gold", "Science", "Culture", "Happiness", "Faith"];

#[derive(Clone, Copy)]
enum Source {
    /// Everything that another type takes.
    Like(&'static str),
    Named(&'static str),
    /// The names of a kind of object, and their uniques.
    Tagged(&'static str),
    /// Words that the game takes and the docs leave out.
    Also(&'static [&'static str]),
}

/// `None` for a type that is not made of words, or that Kitsmith does not know.
fn sources(kind: &str) -> Option<&'static [Source]> {
    use Source::{Also, Like, Named, Tagged};
    Some(match kind {
        "combatantFilter" => &[Like("mapUnitFilter")],
        "mapUnitFilter" => &[
            Also(&["other"]),
            Like("baseUnitFilter"),
            Like("civFilter"),
            Tagged("promotion"),
        ],
        "baseUnitFilter" => &[
            Also(&["Religious", "relevant"]),
            Like("unitType"),
            Tagged("unit"),
            Like("techFilter"),
        ],
        "unitType" => &[Also(&["Land", "Water", "Air"]), Tagged("unitType")],
        "techFilter" => &[Tagged("tech"), Like("eraFilter")],
        "eraFilter" | "era" => &[Named("era")],
        "civFilter" => &[Like("nationFilter")],
        "nationFilter" => &[Tagged("nation"), Named("cityStateType")],
        "cityFilter" => &[Like("civFilter")],
        "buildingFilter" => &[Also(STATS), Tagged("building"), Like("techFilter")],
        "tileFilter" => &[Like("terrainFilter"), Like("improvementFilter"), Like("civFilter")],
        "terrainFilter" => &[
            Also(&["Foreign"]),
            Tagged("terrain"),
            Tagged("resource"),
            Like("nationFilter"),
        ],
        "improvementFilter" => &[Tagged("improvement")],
        "resourceFilter" => &[Also(STATS), Tagged("resource")],
        "populationFilter" | "specialist" => &[Named("specialist")],
        "religionFilter" => &[Named("religion"), Tagged("belief")],
        "policyFilter" => &[Tagged("policy")],
        "simpleTerrain" | "terrainName" => &[Named("terrain")],
        "regionType" => &[Also(&["Hybrid"]), Named("terrain")],
        "stockpile" => &[Also(STATS), Named("stockpiledResource")],
        "countable" => &[Also(STATS), Named("resource")],
        "stat" => &[Also(STATS)],
        "'all'" => &[Also(&["all", "All"])],
        "beliefType" => &[Also(&["Any"])],
        "civWideStat" | "costOrStrength" | "foundingOrEnhancing" | "unitTriggerTarget" | "terrainQuality" => &[],
        "unitNameGroup" => &[Tagged("unitNameGroup")],
        "baseTerrain" => &[Named("baseTerrain")],
        "belief" => &[Named("belief")],
        "buildingName" => &[Named("building")],
        "difficulty" => &[Named("difficulty")],
        "event" => &[Named("event")],
        "greatPerson" => &[Named("greatPerson")],
        "improvementName" => &[Named("improvement")],
        "policy" => &[Named("policy")],
        "policyBranchName" => &[Named("policyBranch")],
        "promotion" => &[Named("promotion")],
        "resource" => &[Named("resource")],
        "speed" => &[Named("speed")],
        "stockpiledResource" => &[Named("stockpiledResource")],
        "tech" => &[Named("tech")],
        "terrainFeature" => &[Named("terrainFeature")],
        "unit" => &[Named("unit")],
        "victoryType" => &[Named("victoryType")],
        _ => return None,
    })
}

pub fn is_made_of_words(kind: &str) -> bool {
    sources(kind).is_some()
}

/// Whether `non-[x]` is read. A slash in `kinds` is a choice of types.
pub fn takes_negation(kinds: &str) -> bool {
    kinds
        .split('/')
        .any(|kind| is_made_of_words(kind) && (kind.ends_with("Filter") || kind == "unitType"))
}

/// Whether `{a} {b}` is read.
pub fn takes_braces(kinds: &str) -> bool {
    kinds
        .split('/')
        .any(|kind| takes_negation(kind) && !matches!(kind, "populationFilter" | "resourceFilter"))
}

/// The words that a type takes in one ruleset.
#[derive(Default)]
pub struct Legal<'a> {
    constants: Vec<&'a str>,
    /// Names after their kind, and tags after `tag`.
    sets: Vec<(&'static str, &'a BTreeSet<String>)>,
    pub patterns: Vec<&'a Template>,
    /// Whether a ruleset can add to them.
    pub open: bool,
}

impl<'a> Legal<'a> {
    pub fn new(kinds: &str, docs: &'a Docs, names: &'a Names) -> Self {
        let mut legal = Legal::default();
        kinds.split('/').for_each(|kind| legal.add(kind, docs, names));
        legal.sets.sort_by_key(|(origin, _)| *origin == "tag");
        legal
    }

    fn add(&mut self, kind: &str, docs: &'a Docs, names: &'a Names) {
        self.constants.extend(docs.constants(kind).iter().map(String::as_str));
        self.patterns.extend(docs.patterns(kind));
        for source in sources(kind).unwrap_or_default() {
            match *source {
                Source::Like(other) => self.add(other, docs, names),
                Source::Also(words) => self.constants.extend(words),
                Source::Named(kind) | Source::Tagged(kind) => {
                    self.open = true;
                    self.sets.extend(names.of(kind).map(|set| (kind, set)));
                }
            }
            if let Source::Tagged(kind) = source {
                self.sets.extend(names.tags_of(kind).map(|set| ("tag", set)));
            }
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.constants.contains(&word) || self.sets.iter().any(|(_, set)| set.contains(word))
    }

    /// Each word with where it comes from, which is empty for a constant. A word may repeat.
    pub fn words(&self) -> impl Iterator<Item = (&'a str, &'static str)> {
        let named = self
            .sets
            .iter()
            .flat_map(|&(origin, set)| set.iter().map(move |word| (word.as_str(), origin)));
        self.constants.iter().map(|word| (*word, "")).chain(named)
    }
}
