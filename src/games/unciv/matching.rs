//! Which objects of a ruleset a filter matches, as far as the files tell. The rest is decided during play.

use super::docs::Docs;
use super::gather::{has_unique_starting, is_a_wonder};
use super::names::without_modifiers;
use super::ruleset::{Entry, Ruleset};
use super::types::STATS;
use crate::model::text::{count, join, quote};
use crate::notation::gdx::Node;
use crate::notation::unique::filter::Filter;
use crate::notation::unique::{Piece, syntax};

const MOST_NAMES_SHOWN: usize = 6;

/// The kinds of object that a type of filter chooses among.
fn kinds_of(filter_type: &str) -> &'static [&'static str] {
    match filter_type {
        "baseUnitFilter" | "mapUnitFilter" | "combatantFilter" => &["unit"],
        "buildingFilter" => &["building"],
        "improvementFilter" => &["improvement"],
        "resourceFilter" => &["resource"],
        "techFilter" => &["tech"],
        "policyFilter" => &["policy"],
        "nationFilter" | "civFilter" => &["nation"],
        "terrainFilter" => &["terrain", "resource"],
        "tileFilter" => &["terrain", "resource", "improvement"],
        _ => &[],
    }
}

/// `None` where a word that cannot be decided makes the difference.
fn evaluate(filter: &Filter, word: &impl Fn(&str) -> Option<bool>) -> Option<bool> {
    match filter {
        Filter::Word(piece) => word(piece.text),
        Filter::Not(inner) => evaluate(inner, word).map(|holds| !holds),
        Filter::All(parts) => {
            let results: Vec<Option<bool>> = parts.iter().map(|part| evaluate(part, word)).collect();
            if results.contains(&Some(false)) {
                Some(false)
            } else if results.contains(&None) {
                None
            } else {
                Some(true)
            }
        }
    }
}

fn is_positive(node: &Node, key: &str) -> bool {
    node.number_of(key).is_some_and(|number| number > 0.0)
}

fn building_is(building: &Node, word: &str) -> Option<bool> {
    match word {
        "Building" | "Buildings" => Some(!is_a_wonder(building)),
        "Wonder" | "Wonders" => Some(is_a_wonder(building)),
        "World" | "World Wonder" => Some(building.is_set("isWonder")),
        "National" | "National Wonder" => Some(building.is_set("isNationalWonder")),
        stat if STATS.contains(&stat) => {
            let key = stat.to_lowercase();
            let has_bonus = building
                .get("percentStatBonus")
                .is_some_and(|bonus| is_positive(bonus, &key));
            let mut uniques = building.texts_of("uniques");
            let yields_it =
                |unique: &str| unique.starts_with("[+") && unique.split(']').next().unwrap_or("").contains(stat);
            Some(is_positive(building, &key) || has_bonus || uniques.any(yields_it))
        }
        _ => None,
    }
}

impl Ruleset<'_> {
    /// Whether the word is the object's name or tag, or that of something that it belongs to.
    fn is_called(&self, entry: &Entry, word: &str) -> bool {
        let through = |key: &str, kind: &str| {
            let other = entry.node.text_of(key).and_then(|name| self.get(kind, name));
            other.is_some_and(|other| self.is_called(&other, word))
        };
        if entry.name() == word || entry.uniques().any(|unique| without_modifiers(unique) == word) {
            return true;
        }
        let has = |key| entry.node.text_of(key) == Some(word);
        match entry.object.kind {
            "unit" => {
                has("replaces") || has("unitType") || through("unitType", "unitType") || through("requiredTech", "tech")
            }
            "building" => has("replaces") || through("requiredTech", "tech"),
            "improvement" => has("replaces"),
            "tech" => entry.holder.is_some_and(|column| column.text_of("era") == Some(word)),
            "policy" => entry
                .holder_name()
                .is_some_and(|branch| word == format!("[{branch}] branch")),
            "nation" => has("cityStateType"),
            "belief" => has("type"),
            _ => false,
        }
    }

    fn unit_is(&self, unit: &Node, word: &str) -> Option<bool> {
        let is_ranged = is_positive(unit, "rangedStrength");
        let is_military = is_ranged || is_positive(unit, "strength");
        let moves_by = |domain: &str| {
            let unit_type = self.get("unitType", unit.text_of("unitType")?)?;
            Some(unit_type.node.text_of("movementType") == Some(domain))
        };
        match word {
            "Land" | "land units" => moves_by("Land"),
            "Water" | "water units" => moves_by("Water"),
            "Air" | "air units" => moves_by("Air"),
            "non-air" => moves_by("Air").map(|flies| !flies),
            "Military" | "military units" => Some(is_military),
            "Civilian" | "civilian units" => Some(!is_military),
            "Melee" => Some(is_military && !is_ranged),
            "Ranged" => Some(is_ranged),
            "Great Person" => Some(has_unique_starting(unit, "Great Person")),
            "Religious" => Some(has_unique_starting(unit, "Religious Unit")),
            "Nuclear Weapon" => Some(has_unique_starting(unit, "Nuclear weapon")),
            _ => None,
        }
    }

    /// `None` if the word says nothing of this object that the files can tell.
    fn is(&self, entry: &Entry, word: &str) -> Option<bool> {
        if matches!(word, "All" | "all") || self.is_called(entry, word) {
            return Some(true);
        }
        let node = entry.node;
        match (entry.object.kind, word) {
            ("unit", _) => self.unit_is(node, word),
            ("building", _) => building_is(node, word),
            ("nation", "City-State" | "City-States") => Some(node.text_of("cityStateType").is_some()),
            ("nation", "Major") => {
                Some(node.text_of("cityStateType").is_none() && !super::fields::is_cityless_nation(entry.object))
            }
            ("terrain", "Land" | "Water") => Some(node.text_of("type") == Some(word)),
            ("improvement", "Great") => Some(has_unique_starting(node, "Great Improvement")),
            ("resource", _) => {
                let wanted = word.trim_end_matches(" resource");
                let is_a_type = matches!(wanted, "Strategic" | "Luxury" | "Bonus");
                is_a_type.then(|| node.text_of("resourceType").unwrap_or("Bonus") == wanted)
            }
            _ => None,
        }
    }

    /// For the lists of `ModOptions.json`, which the game applies before any play.
    pub(super) fn is_removed_by(&self, entry: &Entry, text: &str) -> bool {
        let word = |word: &str| Some(self.is(entry, word) == Some(true));
        Filter::parse(Piece::whole(text)).is_ok_and(|filter| evaluate(&filter, &word) == Some(true))
    }

    fn is_decided_in_play(&self, kinds: &[&str], word: &str) -> bool {
        let names_a_group = ["unitType", "tech", "era"]
            .iter()
            .any(|kind| self.get(kind, word).is_some());
        let mut entries = kinds.iter().flat_map(|kind| self.all(kind));
        !names_a_group && entries.all(|entry| self.is(&entry, word).is_none())
    }

    /// One sentence. `None` if there is nothing to tell: the filter takes everything, or just the object of its name.
    fn describe(&self, kinds: &[&str], filter: &Filter) -> Option<String> {
        let words: Vec<&str> = filter.words().iter().map(|word| word.text).collect();
        let in_play: Vec<&str> = words
            .iter()
            .copied()
            .filter(|word| self.is_decided_in_play(kinds, word))
            .collect();
        if in_play.len() == words.len() || matches!(words[..], ["All" | "all"]) {
            return None;
        }
        let mut names = Vec::new();
        let mut counts = Vec::new();
        for kind in kinds {
            let before = names.len();
            for entry in self.all(kind) {
                let word = |word: &str| (!in_play.contains(&word)).then(|| self.is(&entry, word) == Some(true));
                if evaluate(filter, &word) != Some(false) {
                    names.push(entry.name().to_owned());
                }
            }
            if names.len() > before {
                counts.push(count(names.len() - before, kind));
            }
        }
        if names.is_empty() {
            return Some(format!("[{filter}] matches nothing in this ruleset."));
        }
        if names == [filter.to_string()] {
            return None;
        }
        if names.len() > MOST_NAMES_SHOWN + 1 {
            let more = names.len() - MOST_NAMES_SHOWN;
            names.truncate(MOST_NAMES_SHOWN);
            names.push(format!("{more} more"));
        }
        let mut sentence = format!("[{filter}] matches {}: {}.", join(counts, "and"), join(names, "and"));
        if !in_play.is_empty() {
            sentence += &format!(" Play decides {}.", join(in_play.into_iter().map(quote), "and"));
        }
        Some(sentence)
    }

    /// What each filter of a unique matches, in sentences.
    pub fn matches_of(&self, docs: &Docs, line: &str) -> Vec<String> {
        let Ok(unique) = syntax::parse(line) else {
            return Vec::new();
        };
        let mut sentences = Vec::new();
        for clause in unique.clauses() {
            for (types, value) in docs.types_of(&clause.identity).iter().zip(&clause.parameters) {
                let mut kinds: Vec<&str> = types.split('/').flat_map(kinds_of).copied().collect();
                kinds.sort_unstable();
                kinds.dedup();
                let Ok(filter) = Filter::parse(*value) else { continue };
                if kinds.len() == 1 {
                    sentences.extend(self.describe(&kinds, &filter));
                } else if !kinds.is_empty() {
                    // A tile is several objects at once, so each word may be about another.
                    let words = filter.words().into_iter();
                    sentences.extend(words.filter_map(|word| self.describe(&kinds, &Filter::Word(word))));
                }
            }
        }
        sentences
    }
}
