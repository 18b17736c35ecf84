//! The game's files that a ruleset is made from, found and read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::dotabase::Dotabase;
use super::keyvalues::{Block, Tree};
use crate::notation::json::ParseError;
use crate::store::storage::file_name;
use crate::store::{Error, Storage};

/// The file that lists the abilities which a build may have.
pub const POOL_FILE: &str = "kv/abilities.kv";

pub struct Sources {
    /// The folder that the game's paths start from.
    pub scripts: PathBuf,
    /// Each ability's definition: Valve's, with the game's own merged over it.
    pub definitions: Block,
    /// The abilities whose definitions have Valve's part.
    pub defined_by_valve: BTreeSet<String>,
    /// The pool's abilities, in a block for each category.
    pub skills: Block,
    pub heroes: Block,
    pub bans: Block,
    pub perks: Block,
    /// For an ability, those that the game adds to a build with it.
    pub helpers: Block,
    /// Names and tooltips, in English.
    pub texts: Block,
    pub dotabase: Dotabase,
}

/// Reads the source tree in `folder` through `tree`, which keeps its own warnings.
pub fn read(
    folder: &Path,
    valve: Option<&Path>,
    dotabase: Dotabase,
    tree: &mut Tree,
    warnings: &mut Vec<String>,
) -> Result<Sources, Error> {
    let scripts = scripts_folder(tree.storage, folder)?;
    let mut definitions = dotabase.definitions();
    if let Some(valve) = valve {
        // The two may be of different ages, so their keys are not mixed.
        definitions
            .blocks
            .extend(read_valve(tree.storage, valve, warnings)?.blocks);
    }
    let defined_by_valve = definitions.blocks.keys().cloned().collect();
    definitions.merge(tree.read(&scripts.join("npc/npc_abilities_override.txt"))?);
    definitions.merge(tree.read(&scripts.join("npc/npc_abilities_custom.txt"))?);
    let mut pool_file = tree.read(&scripts.join(POOL_FILE))?;
    let heroes = tree.read(&scripts.join("npc/herolist.txt"))?;
    let bans = tree.read(&scripts.join("kv/bans.kv"))?;
    // Without these two, builds are judged just the same.
    let perks = read_optional(tree, &scripts.join("kv/hero_perks.kv"), warnings);
    let mut language_file = read_optional(tree, &scripts.join("../resource/addon_english.txt"), warnings);
    let helpers_file = scripts.join("kv/abilityDeps.kv");
    let mut helpers = Block::default();
    if tree.storage.is_file(&helpers_file) {
        helpers = read_optional(tree, &helpers_file, warnings);
    }
    Ok(Sources {
        scripts,
        definitions,
        defined_by_valve,
        skills: pool_file.blocks.remove("skills").unwrap_or_default(),
        heroes,
        bans,
        perks,
        helpers,
        texts: language_file.blocks.remove("tokens").unwrap_or(language_file),
        dotabase,
    })
}

/// The user may name the repository, its `src`, its `game` or its `scripts`.
fn scripts_folder(storage: &dyn Storage, given: &Path) -> Result<PathBuf, Error> {
    const IN_REPOSITORY: &str = "src/game/scripts";
    for inner in [IN_REPOSITORY, "game/scripts", "scripts", ""] {
        let folder = given.join(inner);
        if storage.is_file(&folder.join(POOL_FILE)) {
            return Ok(folder);
        }
    }
    let cause = ParseError::new("there is no such file; give the folder of the game's source tree");
    Err(Error::Unreadable(given.join(IN_REPOSITORY).join(POOL_FILE), cause))
}

fn read_optional(tree: &mut Tree, file: &Path, warnings: &mut Vec<String>) -> Block {
    match tree.read(file) {
        Ok(block) => block,
        Err(error) => {
            warnings.push(format!("{error}; going on without it."));
            Block::default()
        }
    }
}

/// Valve's `npc_abilities.txt`, then the per-hero files.
fn read_valve(storage: &dyn Storage, folder: &Path, warnings: &mut Vec<String>) -> Result<Block, Error> {
    let mut tree = Tree::new(storage, folder);
    let mut definitions = tree.read(&folder.join("npc_abilities.txt"))?;
    for file in hero_files(storage, folder) {
        definitions.merge(tree.read(&file)?);
    }
    warnings.extend(tree.warnings);
    Ok(definitions)
}

/// They stand in Valve's folder itself or in its `heroes`.
fn hero_files(storage: &dyn Storage, valve: &Path) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    for folder in [valve, &valve.join("heroes")] {
        for file in storage.files_in(folder) {
            if file_name(&file).starts_with("npc_dota_hero_") {
                files.insert(file);
            }
        }
    }
    files
}
