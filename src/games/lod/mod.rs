//! Legends of Dota Redux: the game's files in, a ruleset out. Nothing else in Kitsmith knows this game.

mod combos;
mod keyvalues;

#[cfg(test)]
pub mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::model::Ruleset;
use crate::model::catalog::{Listed, Look};
use crate::model::text::{capital, count, join};
use crate::notation::{self, json::ParseError};
use crate::store::Error;
use keyvalues::{Block, Tree};

/// Slots, limits and words, which the game's scripts hold rather than its data files.
const FRAME: &str = include_str!("../../../assets/rulesets/lod-frame.json");
const POOL: &str = "kv/abilities.kv";
const CATEGORIES: [&str; 5] = ["main", "neutral", "custom", "imba", "superop"];
const TYPES: [&str; 3] = ["ultimate", "regular", "passive"];
const LONGEST_ID: usize = 200;

pub struct Imported {
    pub rules: Ruleset,
    /// What was found, and what could not be known.
    pub summary: Vec<String>,
    pub warnings: Vec<String>,
}

/// The user may name the repository, its `src`, its `game` or its `scripts`.
fn scripts_folder(given: &Path) -> Result<PathBuf, Error> {
    let places = ["src/game/scripts", "game/scripts", "scripts", ""].map(|inner| given.join(inner));
    let missing = || {
        Error::Unreadable(
            places[0].join(POOL),
            ParseError::new("there is no such file; give the folder of the game's source tree"),
        )
    };
    places
        .iter()
        .find(|folder| folder.join(POOL).is_file())
        .cloned()
        .ok_or_else(missing)
}

/// Valve's `npc_abilities.txt`, then the per-hero files beside it or in `heroes/`.
fn read_valve(folder: &Path, warnings: &mut Vec<String>) -> Result<Block, Error> {
    let mut tree = Tree::new(folder);
    let mut all = tree.read(&folder.join("npc_abilities.txt"))?;
    let entries = [folder.to_owned(), folder.join("heroes")]
        .into_iter()
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten();
    let files: BTreeSet<PathBuf> = entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("npc_dota_hero_"))
        .map(|entry| entry.path())
        .collect();
    for file in files {
        all.merge(tree.read(&file)?);
    }
    warnings.append(&mut tree.warnings);
    Ok(all)
}

/// Tooltip markup as plain text.
fn plain(text: &str) -> String {
    let parts = text
        .split('<')
        .enumerate()
        .map(|(n, part)| part.split_once('>').filter(|_| n > 0).map_or(part, |(_, after)| after));
    parts
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ")
        .replace("%d%", "%")
        .replace("%%", "%")
}

fn name(texts: &Block, key: &str, id: &str) -> String {
    let tidied = || id.split('_').map(capital).collect::<Vec<_>>().join(" ");
    texts
        .value(key)
        .map(plain)
        .filter(|name| !name.is_empty())
        .unwrap_or_else(tidied)
}

/// `complete` says that Valve's part of the definition was there to merge.
fn ability(id: &str, categories: &[&str], definition: &Block, complete: bool, texts: &Block) -> Listed {
    let flags = definition.list("reduxflags");
    // A stock ability's missing keys are Valve's to fill; a scripted one has no more than is written.
    let scripted = definition
        .value("baseclass")
        .is_some_and(|class| matches!(class.trim(), "ability_lua" | "ability_datadriven"));
    let says = |key: &str, test: fn(&str) -> bool| {
        definition
            .value(key)
            .map(test)
            .or((scripted || complete).then_some(false))
    };
    let ultimate = says("abilitytype", |kind| kind.contains("ULTIMATE"));
    let passive = says("abilitybehavior", |behaviour| {
        behaviour.contains("PASSIVE") && !behaviour.contains("NOT_LEARNABLE")
    });
    let passive = if flags.iter().any(|flag| flag == "semi_passive") {
        Some(true)
    } else {
        passive
    };
    let types = || TYPES.into_iter().zip([ultimate, ultimate.map(|yes| !yes), passive]);
    let flags = flags.iter().map(String::as_str).filter(|flag| !TYPES.contains(flag));
    let sure = types().filter(|(_, known)| *known == Some(true)).map(|(tag, _)| tag);
    let cost = definition
        .value("reduxcost")
        .and_then(|cost| cost.trim().parse::<i64>().ok())
        .unwrap_or(0);
    Listed {
        id: id.into(),
        name: name(texts, &format!("dota_tooltip_ability_{id}"), id),
        cost: cost.clamp(0, 1_000_000),
        banned_under_budget: cost < 0,
        tags: categories
            .iter()
            .copied()
            .chain(flags)
            .chain(sure)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(String::from)
            .collect(),
        maybe: types()
            .filter(|(_, known)| known.is_none())
            .map(|(tag, _)| tag.into())
            .collect(),
        suits: definition.list("reduxperks"),
    }
}

fn hero(id: &str, perks: &Block, texts: &Block) -> Look {
    Look {
        id: id.into(),
        name: name(texts, id, id.trim_start_matches("npc_dota_hero_")),
        note: texts
            .value(&format!("dota_tooltip_modifier_{id}_perk_description"))
            .map(plain)
            .unwrap_or_default(),
        suits: perks.list(id),
    }
}

fn summarise(rules: &Ruleset, definitions: &Block, files: usize) -> Vec<String> {
    let banned = rules.options.banned_tags.as_deref().unwrap_or_default();
    let pool: Vec<&Listed> = rules
        .catalog
        .iter()
        .filter(|own| {
            !own.banned_under_budget
                && Some(own.cost) <= rules.options.budget
                && !own.tags.iter().any(|tag| banned.contains(tag))
        })
        .collect();
    let priced = rules
        .catalog
        .iter()
        .filter_map(|own| definitions.blocks.get(&own.id.to_lowercase())?.value("reduxcost"))
        .count();
    let settled = |tag: &str| {
        pool.iter()
            .filter(|own| !own.maybe.iter().any(|maybe| maybe == tag))
            .count()
    };
    let (heroes, abilities) = (count(rules.looks.len(), "hero"), count(rules.catalog.len(), "ability"));
    let mut lines = vec![
        format!(
            "Found {heroes}, {abilities} ({priced} with a cost) and {}, in {}.",
            count(rules.combos.len(), "troll combo"),
            count(files, "file")
        ),
        format!(
            "Of the {} allowed by default, ultimate or not is known for {}, and passive or not for {}.",
            pool.len(),
            settled("ultimate"),
            settled("passive")
        ),
    ];
    if pool.iter().any(|own| !own.maybe.is_empty()) {
        lines.push("The rest is in Valve's files (--valve), or can be marked in the app. A build that depends on it is unchecked.".into());
    }
    lines
}

pub fn import(folder: &Path, valve: Option<&Path>) -> Result<Imported, Error> {
    let (scripts, mut tree, mut warnings) = (scripts_folder(folder)?, Tree::new(folder), Vec::new());
    let mut definitions = valve
        .map(|folder| read_valve(folder, &mut warnings))
        .transpose()?
        .unwrap_or_default();
    let complete: BTreeSet<String> = definitions.blocks.keys().cloned().collect();
    let mut read = |file: &str| tree.read(&scripts.join(file));
    definitions.merge(read("npc/npc_abilities_override.txt")?);
    definitions.merge(read("npc/npc_abilities_custom.txt")?);
    let (skills, heroes, bans) = (
        read(POOL)?.blocks.remove("skills").unwrap_or_default(),
        read("npc/herolist.txt")?,
        read("kv/bans.kv")?,
    );
    // Without these two, builds are judged just the same.
    let [perks, mut texts] = ["kv/hero_perks.kv", "../resource/addon_english.txt"].map(|file| {
        read(file)
            .inspect_err(|error| warnings.push(format!("{error}; going on without it.")))
            .unwrap_or_default()
    });
    let texts = texts.blocks.remove("tokens").unwrap_or(texts);

    // For each id in lower case, the game's own spelling of it and its categories.
    let mut pool: BTreeMap<&str, (&str, Vec<&str>)> = BTreeMap::new();
    for (category, block) in CATEGORIES
        .into_iter()
        .filter_map(|category| Some((category, skills.blocks.get(category)?)))
    {
        for (id, spelt) in block.leaves().into_iter().filter(|(id, _)| id.len() <= LONGEST_ID) {
            pool.entry(id).or_insert((spelt, Vec::new())).1.push(category);
        }
    }
    if pool.is_empty() {
        return Err(Error::Unreadable(
            scripts.join(POOL),
            ParseError::new("it lists no abilities under \"skills\""),
        ));
    }
    let others = join(
        skills.blocks.keys().filter(|name| !CATEGORIES.contains(&name.as_str())),
        "and",
    );
    warnings.extend((!others.is_empty()).then(|| format!("{POOL}: skipped {others}, which no build draws on.")));

    let none = Block::default();
    let listed = |(id, (spelt, categories)): (&&str, &(&str, Vec<&str>))| Listed {
        id: (*spelt).into(),
        ..ability(
            id,
            categories,
            definitions.blocks.get(*id).unwrap_or(&none),
            complete.contains(*id),
            &texts,
        )
    };
    let combos = combos::pairs(&pool.keys().copied().collect(), &definitions, &bans);
    let rules = Ruleset {
        catalog: pool.iter().map(listed).collect(),
        looks: heroes
            .values
            .iter()
            .filter(|(_, on)| on.trim() != "0")
            .map(|(id, _)| hero(id, &perks, &texts))
            .collect(),
        combos: combos
            .into_iter()
            .map(|pair| pair.map(|id| pool[id].0.to_owned()))
            .collect(),
        ..notation::json::parse(FRAME).map_err(Error::unreadable(folder))?
    };
    crate::rules::validate::validate(&rules)
        .map_err(|(field, cause)| Error::Unreadable(folder.to_owned(), ParseError::in_field(field, cause)))?;
    let summary = summarise(&rules, &definitions, tree.files());
    warnings.append(&mut tree.warnings);
    Ok(Imported {
        rules,
        summary,
        warnings,
    })
}
