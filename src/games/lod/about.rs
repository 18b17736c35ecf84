//! What a player wants to know of an ability or a hero. None of it bears on what is legal.

use super::dotabase::Hero;
use super::keyvalues::Block;
use super::tooltip;
use crate::model::catalog::Listed;
use crate::model::text::capital;

/// The game's flags, perk words and pools, each with the player's word for it.
const CATEGORIES: [(&str, &str); 22] = [
    ("stun", "stun"),
    ("bash", "stun"),
    ("silence", "silence"),
    ("mobility", "mobility"),
    ("blink", "escape"),
    ("teleport", "escape"),
    ("invis", "escape"),
    ("support", "support"),
    ("tank", "tank"),
    ("invis", "invisibility"),
    ("summon", "summon"),
    ("summon_non_ult", "summon"),
    ("illusion", "illusion"),
    ("aura", "aura"),
    ("attack_modifier", "on attack"),
    ("aoe_attack", "on attack"),
    ("crit", "crit"),
    ("neutral", "neutral"),
    ("custom", "custom"),
    ("dota_custom", "custom"),
    ("imba", "imba"),
    ("superop", "overpowered"),
];

const NUKE: &str = "nuke";
/// The values that mean damage dealt at once.
const DIRECT_DAMAGE: [&str; 7] = [
    "abilitydamage",
    "damage",
    "base_damage",
    "impact_damage",
    "strike_damage",
    "damage_max",
    "max_damage",
];
const LEAST_NUKE: f64 = 150.0;

/// In the order of their tabs.
pub fn all_categories() -> Vec<String> {
    let mut all = vec![NUKE];
    all.extend(CATEGORIES.map(|(_, category)| category));
    all.dedup();
    all.into_iter().map(String::from).collect()
}

/// An active ability with a type of damage that deals enough of it at once, at its best level.
fn is_nuke(ability: &Listed, definition: &Block) -> bool {
    let is_cast = definition
        .value("abilitybehavior")
        .is_some_and(|behaviour| !behaviour.contains("PASSIVE"));
    let is_enough = |levels: String| {
        levels
            .split('/')
            .any(|level| level.parse().is_ok_and(|damage: f64| damage >= LEAST_NUKE))
    };
    is_cast
        && definition.value("abilityunitdamagetype").is_some()
        && !ability.tags.iter().any(|tag| tag == "attack_modifier")
        && DIRECT_DAMAGE
            .iter()
            .filter_map(|name| tooltip::value(definition, name))
            .any(is_enough)
}

pub fn categories(ability: &Listed, definition: &Block) -> Vec<String> {
    let mut categories = Vec::new();
    if is_nuke(ability, definition) {
        categories.push(NUKE.to_owned());
    }
    for (word, category) in CATEGORIES {
        // As a perk's word, "neutral" is wider than the pool of that name.
        let suits = if word == "neutral" { &[][..] } else { &ability.suits };
        if ability.tags.iter().chain(suits).any(|known| known == word) {
            categories.push(category.to_owned());
        }
    }
    categories.dedup();
    categories
}

/// `cooldown 70/60/50 · mana 150`.
pub fn ability_facts(definition: &Block) -> String {
    let mut facts = Vec::new();
    for (label, name) in [("cooldown", "abilitycooldown"), ("mana", "abilitymanacost")] {
        if let Some(levels) = tooltip::value(definition, name).filter(|levels| levels != "0") {
            facts.push(format!("{label} {levels}"));
        }
    }
    facts.join(" · ")
}

/// `Intelligence · ranged 380 · STR 19+2.1 …`.
pub fn hero_facts(hero: &Hero) -> String {
    let mut facts = Vec::from_iter(hero.attr_primary.as_deref().map(capital));
    match (hero.is_melee, hero.attack_range) {
        (Some(true), _) => facts.push("melee".into()),
        (_, Some(range)) => facts.push(format!("ranged {range}")),
        _ => {}
    }
    let attributes = [
        ("STR", hero.attr_strength_base, hero.attr_strength_gain),
        ("AGI", hero.attr_agility_base, hero.attr_agility_gain),
        ("INT", hero.attr_intelligence_base, hero.attr_intelligence_gain),
    ];
    for (label, base, gain) in attributes {
        facts.extend(base.zip(gain).map(|(base, gain)| format!("{label} {base}+{gain}")));
    }
    facts.extend(hero.base_movement.map(|speed| format!("speed {speed}")));
    facts.join(" · ")
}
