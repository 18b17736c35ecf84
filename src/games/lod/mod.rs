//! Legends of Dota Redux: the game's files in, a ruleset out. Nothing else in Kitsmith knows this game.

mod about;
mod catalog;
mod combos;
mod description;
mod dotabase;
mod keyvalues;
mod sources;
mod summary;
mod tooltip;

#[cfg(test)]
pub mod tests;

use std::path::Path;

use crate::model::Ruleset;
use crate::model::text::join;
use crate::notation::json::{self, ParseError};
use crate::rules::validate::validate;
use crate::store::{Error, Storage};
use catalog::{CATEGORIES, Pool};
use dotabase::Dotabase;
use keyvalues::{Block, Tree};
use sources::{POOL_FILE, Sources};
pub use summary::losses;
use summary::summarise;

/// What the imported ruleset is called.
pub const RULESET: &str = "lod";

/// Slots, limits and words, which the game's scripts hold rather than its data files.
const FRAME: &str = include_str!("../../../assets/rulesets/lod-frame.json");

pub struct Imported {
    pub rules: Ruleset,
    /// What was found, and what could not be known.
    pub summary: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn import(
    storage: &dyn Storage,
    folder: &Path,
    valve: Option<&Path>,
    dotabase: Option<&Path>,
) -> Result<Imported, Error> {
    let mut tree = Tree::new(storage, folder);
    let mut warnings = Vec::new();
    let dotabase = dotabase
        .map(|folder| Dotabase::read(storage, folder))
        .transpose()?
        .unwrap_or_default();
    let sources = sources::read(folder, valve, dotabase, &mut tree, &mut warnings)?;

    let pool = catalog::pool(&sources.skills);
    if pool.is_empty() {
        let cause = ParseError::new("it lists no abilities under \"skills\"");
        return Err(Error::Unreadable(sources.scripts.join(POOL_FILE), cause));
    }
    let skipped = skipped_categories(&sources.skills);
    if !skipped.is_empty() {
        warnings.push(format!("{POOL_FILE}: skipped {skipped}, which no build draws on."));
    }

    let frame: Ruleset = json::parse(FRAME).map_err(Error::unreadable(folder))?;
    let rules = Ruleset {
        catalog: catalog::abilities(&pool, &sources),
        looks: catalog::heroes(&sources),
        categories: about::all_categories(),
        combos: spelt_combos(&pool, &sources),
        ..frame
    };
    if let Err((field, cause)) = validate(&rules) {
        return Err(Error::Unreadable(folder.to_owned(), ParseError::in_field(field, cause)));
    }

    let mut summary = summarise(&rules, &sources.definitions, tree.files_read());
    if sources.dotabase.abilities.is_empty() {
        summary.push(format!(
            "For the stock abilities' names, descriptions and types, download {} and add --dotabase DIR.",
            dotabase::HOME
        ));
    }
    warnings.extend(tree.warnings);
    Ok(Imported {
        rules,
        summary,
        warnings,
    })
}

fn skipped_categories(skills: &Block) -> String {
    let names = skills.blocks.keys().filter(|name| !CATEGORIES.contains(&name.as_str()));
    join(names, "and")
}

/// The combos, with their ids as the game spells them.
fn spelt_combos(pool: &Pool, sources: &Sources) -> Vec<[String; 2]> {
    let pairs = combos::pairs(pool.keys().copied(), &sources.definitions, &sources.bans);
    pairs
        .into_iter()
        .map(|pair| pair.map(|id| pool[id].spelt.to_owned()))
        .collect()
}
