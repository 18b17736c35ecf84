//! What each type of parameter takes, beyond the constants that the docs list for it.

use std::collections::BTreeSet;

use super::docs::Docs;
use super::literal::Literal;
use super::names::Names;
use crate::notation::unique::template::Template;

pub const STATS: &[&str] = &["Production", "Food", "Gold", "Science", "Culture", "Happiness", "Faith"];

/// Somewhere that a type takes words from.
#[derive(Clone, Copy)]
enum Source {
    /// Everything that another type takes.
    Like(&'static str),
    /// The names of a kind of object.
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
        "combatantFilter" => &[Like("mapUnitFilter"), Like("cityFilter")],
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
        "policyFilter" => &[Tagged("policy"), Named("branchFilter")],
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
        "unitTypeName" => &[Named("unitType")],
        "cityStateTypeName" => &[Named("cityStateType")],
        "victoryType" => &[Named("victoryType")],
        // The rest are for fields, and stand in no template.
        "terrain" => &[Named("terrain")],
        "religion" => &[Named("religion")],
        "personality" => &[Named("personality")],
        "cityStatePersonality" => &[Also(&["Friendly", "Neutral", "Hostile", "Irrational"])],
        "terrainToBuildOn" => &[Also(&["Land", "Water"]), Named("terrain")],
        "startingUnit" => &[Also(&["Era Starting Unit"]), Named("unit")],
        "preferredVictory" => &[Also(&["Neutral"]), Named("victoryType")],
        _ => return None,
    })
}

pub fn is_made_of_words(kind: &str) -> bool {
    sources(kind).is_some()
}

/// Whether the text is the name of a type, as a parameter holds until it is filled.
pub fn is_a_type(text: &str) -> bool {
    is_made_of_words(text) || Literal::of(text).is_some()
}

/// Whether `non-[x]` and `{a} {b}` are read. A slash in `kinds` is a choice of types.
pub fn is_combined(kinds: &str) -> bool {
    kinds.split('/').any(|kind| {
        let is_a_filter = is_made_of_words(kind) && (kind.ends_with("Filter") || kind == "unitType");
        is_a_filter && !matches!(kind, "populationFilter" | "resourceFilter")
    })
}

/// Where a legal word comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Constant,
    /// The name of an object of this kind.
    Name(&'static str),
    Tag,
}

impl Origin {
    pub fn label(self) -> &'static str {
        match self {
            Origin::Constant => "",
            Origin::Name(kind) => kind,
            Origin::Tag => "tag",
        }
    }
}

/// The words that a type takes in one ruleset.
#[derive(Default)]
pub struct Legal<'a> {
    constants: Vec<&'a str>,
    /// The ruleset's names, then its tags.
    sets: Vec<(Origin, &'a BTreeSet<String>)>,
    patterns: Vec<&'a Template>,
    /// Whether a ruleset can add to them.
    pub open: bool,
}

impl<'a> Legal<'a> {
    pub fn new(kinds: &str, docs: &'a Docs, names: &'a Names) -> Self {
        let mut legal = Legal::default();
        for kind in kinds.split('/') {
            legal.add_type(kind, docs, names);
        }
        legal.sets.sort_by_key(|(origin, _)| *origin == Origin::Tag);
        legal
    }

    fn add_type(&mut self, kind: &str, docs: &'a Docs, names: &'a Names) {
        self.constants.extend(docs.constants(kind).iter().map(String::as_str));
        self.patterns.extend(docs.patterns(kind));
        for source in sources(kind).unwrap_or_default() {
            match *source {
                Source::Like(other) => self.add_type(other, docs, names),
                Source::Also(words) => self.constants.extend(words),
                Source::Named(object) => self.add_from_ruleset(Origin::Name(object), names.of(object)),
                Source::Tagged(object) => {
                    self.add_from_ruleset(Origin::Name(object), names.of(object));
                    self.add_from_ruleset(Origin::Tag, names.tags_of(object));
                }
            }
        }
    }

    fn add_from_ruleset(&mut self, origin: Origin, words: Option<&'a BTreeSet<String>>) {
        self.open = true;
        if let Some(words) = words {
            self.sets.push((origin, words));
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.constants.contains(&word) || self.sets.iter().any(|(_, set)| set.contains(word))
    }

    /// All that the word can stand for here.
    pub fn origins_of(&self, word: &str) -> Vec<Origin> {
        let sets = self.sets.iter().filter(|(_, set)| set.contains(word));
        let mut origins: Vec<Origin> = sets.map(|(origin, _)| *origin).collect();
        if self.constants.contains(&word) {
            origins.push(Origin::Constant);
        }
        origins
    }

    /// The value with parameters of its own that has this identity.
    pub fn pattern(&self, identity: &str) -> Option<&'a Template> {
        self.patterns
            .iter()
            .copied()
            .find(|pattern| pattern.identity == identity)
    }

    /// Constants, then names, then tags. A word may repeat.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.words_with_origins().map(|(word, _)| word)
    }

    pub fn words_with_origins(&self) -> impl Iterator<Item = (&'a str, Origin)> {
        let constants = self.constants.iter().map(|word| (*word, Origin::Constant));
        let from_ruleset = self
            .sets
            .iter()
            .flat_map(|&(origin, set)| set.iter().map(move |word| (word.as_str(), origin)));
        constants.chain(from_ruleset)
    }
}
