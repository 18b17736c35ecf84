//! What an import found, and what it could not know.

use foldhash::HashMap;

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
        lines.push("A build that depends on the rest is unchecked, until you settle that in the app.".into());
    }
    let described = rules
        .catalog
        .iter()
        .filter(|ability| !ability.description.is_empty())
        .count();
    lines.push(format!(
        "{described} of the {} abilities have a description.",
        rules.catalog.len()
    ));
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

/// What an earlier ruleset knew of these abilities that the new one does not.
pub fn losses(old: &Ruleset, new: &Ruleset) -> Option<String> {
    let earlier: HashMap<&str, &Listed> = old
        .catalog
        .iter()
        .map(|ability| (ability.id.as_str(), ability))
        .collect();
    let (mut types, mut descriptions) = (0, 0);
    for ability in &new.catalog {
        let Some(before) = earlier.get(ability.id.as_str()) else {
            continue;
        };
        types += usize::from(ability.maybe.iter().any(|tag| !before.maybe.contains(tag)));
        descriptions += usize::from(ability.description.is_empty() && !before.description.is_empty());
    }
    (types + descriptions > 0).then(|| {
        format!(
            "This import loses the type of {} and the description of {descriptions}. \
             To have them again, repeat it with --dotabase or --valve.",
            count(types, "ability")
        )
    })
}
