//! The game's abilities and heroes, as a ruleset lists them.

use std::collections::{BTreeMap, BTreeSet};

use super::about;
use super::description::{self, text_of, tidied};
use super::keyvalues::Block;
use super::sources::Sources;
use crate::model::catalog::{Listed, Look};

/// The blocks of the pool file that builds draw on.
pub const CATEGORIES: [&str; 5] = ["main", "neutral", "custom", "imba", "superop"];

pub const ULTIMATE: &str = "ultimate";
const REGULAR: &str = "regular";
pub const PASSIVE: &str = "passive";

/// Finding combos looks up every substring of an id.
const LONGEST_ID: usize = 200;
const HIGHEST_COST: i64 = 1_000_000;

/// The abilities that a build may have, by their ids in lower case.
pub type Pool<'a> = BTreeMap<&'a str, Pooled<'a>>;

pub struct Pooled<'a> {
    /// The game's own spelling of the id.
    pub spelt: &'a str,
    categories: Vec<&'static str>,
}

pub fn pool(skills: &Block) -> Pool<'_> {
    let mut pool = Pool::new();
    for category in CATEGORIES {
        for leaf in skills.block(category).leaves() {
            if leaf.key.len() > LONGEST_ID {
                continue;
            }
            let pooled = pool.entry(leaf.key).or_insert(Pooled {
                spelt: leaf.spelt,
                categories: Vec::new(),
            });
            pooled.categories.push(category);
        }
    }
    pool
}

pub fn abilities(pool: &Pool, sources: &Sources) -> Vec<Listed> {
    let mut abilities: Vec<Listed> = pool.iter().map(|(id, pooled)| ability(id, pooled, sources)).collect();
    let mut namesakes: BTreeMap<String, usize> = BTreeMap::new();
    for ability in &abilities {
        *namesakes.entry(ability.name.clone()).or_default() += 1;
    }
    // Where no hero tells two of one name apart, their ids must.
    for ability in abilities
        .iter_mut()
        .filter(|ability| ability.origin.is_empty() && namesakes[&ability.name] > 1)
    {
        ability.origin = tidied(&ability.id)
            .replace(&ability.name, "")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
    }
    abilities
}

fn ability(id: &str, pooled: &Pooled, sources: &Sources) -> Listed {
    let definition = sources.definitions.block(id);
    let flags = definition.list("reduxflags");
    let mut tags: BTreeSet<&str> = pooled.categories.iter().copied().collect();
    tags.extend(flags.iter().map(String::as_str));

    let mut maybe = Vec::new();
    for (tag, applies) in type_tags(id, &flags, sources) {
        // The type decides this tag, whatever a flag of the same name says.
        tags.remove(tag);
        match applies {
            Some(true) => {
                tags.insert(tag);
            }
            Some(false) => {}
            None => maybe.push(tag.to_owned()),
        }
    }

    let cost_text = definition.value("reduxcost").unwrap_or_default();
    let cost: i64 = cost_text.trim().parse().unwrap_or(0);
    let mut listed = Listed {
        id: pooled.spelt.to_owned(),
        name: description::name(id, sources),
        cost: cost.clamp(0, HIGHEST_COST),
        banned_under_budget: cost < 0,
        tags: tags.into_iter().map(String::from).collect(),
        maybe,
        suits: definition.list("reduxperks"),
        description: description::description(id, sources).into(),
        origin: sources.dotabase.owner_of(id).unwrap_or_default().to_owned(),
        facts: about::ability_facts(definition),
        categories: Vec::new(),
    };
    listed.categories = about::categories(&listed, definition);
    listed
}

/// Each tag of an ability's type, and whether it applies: `None` where the files cannot tell.
fn type_tags(id: &str, flags: &[String], sources: &Sources) -> [(&'static str, Option<bool>); 3] {
    let definition = sources.definitions.block(id);
    // A stock ability's missing keys are Valve's to fill; a scripted one has no more than is written.
    let base_class = definition.value("baseclass").unwrap_or_default();
    let is_scripted = matches!(base_class.trim(), "ability_lua" | "ability_datadriven");
    let is_complete = is_scripted || sources.defined_by_valve.contains(id);
    let when_absent = if is_complete { Some(false) } else { None };

    let ultimate = match definition.value("abilitytype") {
        Some(kind) => Some(kind.contains("ULTIMATE")),
        None => when_absent,
    };
    let regular = ultimate.map(|is_ultimate| !is_ultimate);
    let passive = if flags.iter().any(|flag| flag == "semi_passive") {
        Some(true)
    } else if let Some(behaviour) = definition.value("abilitybehavior") {
        Some(behaviour.contains("PASSIVE") && !behaviour.contains("NOT_LEARNABLE"))
    } else {
        when_absent
    };
    [(ULTIMATE, ultimate), (REGULAR, regular), (PASSIVE, passive)]
}

pub fn heroes(sources: &Sources) -> Vec<Look> {
    let listed = sources.heroes.values.iter();
    listed
        .filter(|(_, enabled)| enabled.trim() != "0")
        .map(|(id, _)| hero(id, sources))
        .collect()
}

fn hero(id: &str, sources: &Sources) -> Look {
    let valves = sources.dotabase.heroes.get(id);
    let text = |key: &str, valves| text_of(&sources.texts, key, valves, &Block::default());
    let perk_key = format!("dota_tooltip_modifier_{id}_perk");
    let by_id = tidied(id.trim_start_matches("npc_dota_hero_"));
    let name = text(id, valves.and_then(|hero| hero.localized_name.as_ref())).unwrap_or(by_id.clone());

    // A perk's title has the name that players know: "Zeus Perk" for `zuus`.
    let mut aliases = Vec::from_iter(text(&perk_key, None).map(|title| title.trim_end_matches(" Perk").to_owned()));
    aliases.push(by_id);
    aliases.extend(
        valves
            .and_then(|hero| hero.aliases.as_deref())
            .unwrap_or_default()
            .split('|')
            .map(String::from),
    );
    let mut seen = BTreeSet::from([String::new(), name.to_lowercase()]);
    aliases.retain(|alias| seen.insert(alias.to_lowercase()));
    Look {
        id: id.to_owned(),
        name,
        note: text(&format!("{perk_key}_description"), None).unwrap_or_default(),
        suits: sources.perks.list(id),
        aliases,
        facts: valves.map(about::hero_facts).unwrap_or_default(),
    }
}
