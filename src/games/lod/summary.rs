//! What an import found, and what it could not know.

use super::catalog::{PASSIVE, ULTIMATE};
use super::keyvalues::Block;
use crate::model::Ruleset;
use crate::model::catalog::Listed;
use crate::model::text::count;

pub fn summarise(rules: &Ruleset, definitions: &Block, files: usize) -> Vec<String> {
    let heroes = count(rules.looks.len(), "hero");
    let abilities = count(rules.catalog.len(), "ability");
    let with_cost = rules
        .catalog
        .iter()
        .filter(|ability| has_cost(ability, definitions))
        .count();
    let combos = count(rules.combos.len(), "troll combo");
    let files = count(files, "file");
    let mut lines = vec![format!(
        "Found {heroes}, {abilities} ({with_cost} with a cost) and {combos}, in {files}."
    )];

    let allowed: Vec<&Listed> = rules
        .catalog
        .iter()
        .filter(|ability| is_allowed_by_default(ability, rules))
        .collect();
    lines.push(format!(
        "Of the {} allowed by default, ultimate or not is known for {}, and passive or not for {}.",
        allowed.len(),
        count_known(&allowed, ULTIMATE),
        count_known(&allowed, PASSIVE)
    ));
    if allowed.iter().any(|ability| !ability.maybe.is_empty()) {
        let advice = "The rest is in Valve's files (--valve), or can be marked in the app. \
                      A build that depends on it is unchecked.";
        lines.push(advice.to_owned());
    }
    lines
}

/// Asks the definition, since the catalog does not tell a cost of 0 from none.
fn has_cost(ability: &Listed, definitions: &Block) -> bool {
    definitions
        .block(&ability.id.to_lowercase())
        .value("reduxcost")
        .is_some()
}

fn is_allowed_by_default(ability: &Listed, rules: &Ruleset) -> bool {
    let banned_tags = rules.options.banned_tags.as_deref().unwrap_or_default();
    let has_banned_tag = ability.tags.iter().any(|tag| banned_tags.contains(tag));
    let fits_budget = rules.options.budget.is_some_and(|budget| ability.cost <= budget);
    fits_budget && !ability.banned_under_budget && !has_banned_tag
}

/// For how many abilities it is known whether they have the tag.
fn count_known(abilities: &[&Listed], tag: &str) -> usize {
    abilities
        .iter()
        .filter(|ability| !ability.maybe.iter().any(|unknown| unknown == tag))
        .count()
}
