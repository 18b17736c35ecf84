//! The mod's 1.x form: which of an entry's values take effect, and today's entry that does the same.
//!
//! An old entry discards the ability's costs, charges and cooldown, and builds new ones from its values.

use super::code;
use super::compose::tree::Tree;
use super::keys::{LEGACY_ENTRY, SCHEMA};
use crate::model::text::{join, nearest, quote};
use crate::notation::ini::schema::{Typed, Value};
use crate::notation::ini::{Collector, value};

/// Each key that takes one of a few words, and those words.
const WORDS: [(&str, &[&str]); 3] = [
    (
        "ItemSlot",
        &["Unknown", "PrimaryWeapon", "SecondaryWeapon", "HeavyWeapon"],
    ),
    (
        "RetainConcealment",
        &[
            "NonOffensive",
            "Always",
            "Never",
            "KillShot",
            "Miss",
            "MissOrKillShot",
            "AlwaysEvenWithObjective",
        ],
    ),
    ("bCrossClassEligible", &["true", "false"]),
];

/// Of ammo, turns of cooldown and charges.
const MOST: i64 = 9;
const MOST_ACTION_POINTS: i64 = 2;

const GREMLIN_HEALS: [&str; 4] = [
    "GremlinHeal",
    "GremlinStabilize",
    "GremlinHeal_Shen",
    "GremlinStabilize_Shen",
];

/// An entry's value, read by the schema.
pub fn read(text: &str) -> Typed {
    let mut collector = Collector::new(text);
    let node = value::parse(&mut collector, 0..text.len());
    SCHEMA.read(&mut collector, LEGACY_ENTRY, &node)
}

fn number(entry: &Typed, key: &str) -> i64 {
    entry.int(key).unwrap_or(0)
}

/// The game takes `None` for no name.
fn name<'a>(entry: &'a Typed, key: &str) -> Option<&'a str> {
    entry
        .text(key)
        .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none"))
}

/// The mod's own spelling of the word under a key, if it is one of the key's.
fn word(entry: &Typed, key: &str) -> Option<&'static str> {
    let (_, words) = WORDS.iter().find(|(of, _)| *of == key)?;
    let written = entry.text(key)?;
    words.iter().copied().find(|word| word.eq_ignore_ascii_case(written))
}

/// The class of the charges that the ability gets. The mod's code tests `bCrossClassEligible` in the middle of
/// choosing it, with these odd results.
fn charges_class(entry: &Typed) -> Option<&'static str> {
    let is = |ability: &str| {
        entry
            .text("AbilityName")
            .is_some_and(|name| name.eq_ignore_ascii_case(ability))
    };
    if number(entry, "Charges") <= 0 {
        None
    } else if name(entry, "bCrossClassEligible").is_some() {
        GREMLIN_HEALS
            .into_iter()
            .any(is)
            .then_some("X2AbilityCharges_GremlinHeal")
    } else if is("ScanningProtocol") {
        Some("X2AbilityCharges_ScanningProtocol")
    } else {
        Some("X2AbilityCharges")
    }
}

fn report(collector: &mut Collector, holder: &Typed, key: &str, message: String, advice: &str) {
    if let Some(value) = holder.get(key) {
        collector.add(&value.span, code::LEGACY_VALUE.says(message).fix(advice));
    }
}

fn check_words(collector: &mut Collector, entry: &Typed) {
    for (key, words) in WORDS {
        if let (Some(written), None) = (name(entry, key), word(entry, key)) {
            // Today's form has a prefix, as in `eInvSlot_PrimaryWeapon`.
            let bare = written.rsplit('_').next().unwrap_or(written);
            let advice = match nearest(bare, words.iter().copied()) {
                Some(meant) => format!("Did you mean {meant}?"),
                None => format!("Write {}.", join(words, "or")),
            };
            let message = format!(
                "The older form knows no {key} {}, so this does nothing.",
                quote(written)
            );
            report(collector, entry, key, message, &advice);
        }
    }
    if let Some(amount) = entry
        .text("FocusAmount")
        .filter(|text| !text.is_empty() && text.parse::<i32>().is_err())
    {
        let message = format!("{} is no whole number; effect unknown.", quote(amount));
        report(collector, entry, "FocusAmount", message, "Write one such as \"1\".");
    }
}

fn check_numbers(collector: &mut Collector, entry: &Typed) {
    let most_points = if entry.is_true("FreeAction") {
        i64::MAX
    } else {
        MOST_ACTION_POINTS
    };
    for (key, most) in [
        ("AmmoCost", MOST),
        ("Cooldown", MOST),
        ("Charges", MOST),
        ("APCost", most_points),
    ] {
        if number(entry, key) > most {
            let message = format!("The older form cuts {key} down to {most}.");
            report(
                collector,
                entry,
                key,
                message,
                "Write that, or use today's form, which has no limit.",
            );
        }
    }
    if number(entry, "Charges") != 0 && charges_class(entry).is_none() {
        let cause = if number(entry, "Charges") < 0 {
            "Below 0"
        } else {
            "Beside bCrossClassEligible"
        };
        let message = format!("{cause}, this gives no charges, though each use costs one.");
        report(
            collector,
            entry,
            "Charges",
            message,
            "Remove one of them, or use today's form.",
        );
    }
}

/// Keys that count only beside another.
fn check_companions(collector: &mut Collector, entry: &Typed) {
    let has_focus = entry.text("FocusAmount").is_some_and(|amount| !amount.is_empty());
    for (is_there, needed, keys) in [
        (
            entry.is_true("EndsTurn"),
            "EndsTurn=true",
            &["DoNotConsumeAllActionsWith", "DoNotConsumeAllActionsUnderEffects"][..],
        ),
        (
            number(entry, "Charges") != 0,
            "Charges",
            &[
                "KeepChargeOnMiss",
                "SharedAbilityCharges",
                "BonusChargeWith",
                "bCrossClassEligible",
            ],
        ),
        (number(entry, "Cooldown") > 0, "a Cooldown", &["SharedCooldowns"]),
        (has_focus, "FocusAmount", &["ConsumeAllFocus", "GhostOnlyCost"]),
    ] {
        for key in keys {
            let is_off = entry
                .get(key)
                .is_some_and(|value| matches!(value.value, Value::Bool(false)));
            if !is_there && !is_off {
                let message = format!("In the older form, {key} does nothing without {needed}.");
                report(collector, entry, key, message, "Add that, or remove this.");
            }
        }
    }
    for shared in entry.list("SharedCooldowns").unwrap_or_default() {
        for key in ["bUseAbilityCooldownNumTurns", "ApplyCooldownType"] {
            let message = format!("The older form does not read {key}.");
            report(collector, shared, key, message, "Remove it, or use today's form.");
        }
    }
}

pub fn check(collector: &mut Collector, entry: &Typed) {
    check_words(collector, entry);
    check_numbers(collector, entry);
    check_companions(collector, entry);
}

/// A struct of today's form while it is put together.
#[derive(Default)]
struct Block(Vec<(String, Tree)>);

impl Block {
    fn of_class(class: &str) -> Block {
        Block(vec![("Class".into(), Tree::Quoted(class.into()))])
    }

    fn put(&mut self, key: &str, word: impl ToString) {
        self.0.push((key.into(), Tree::Word(word.to_string())));
    }

    /// A value with its guard.
    fn set(&mut self, key: &str, word: impl ToString) {
        self.put(&format!("Set{key}"), true);
        self.put(key, word);
    }

    fn set_if_true(&mut self, key: &str, entry: &Typed, old_key: &str) {
        if entry.is_true(old_key) {
            self.set(key, true);
        }
    }

    /// Names that join those in the list already.
    fn merge(&mut self, key: &str, names: Vec<&str>) {
        if !names.is_empty() {
            self.put(&format!("{key}Mode"), "eNAEM_Merge");
            self.0
                .push((key.into(), Tree::List(names.into_iter().map(name_value).collect())));
        }
    }

    fn add(&mut self, key: &str, block: Block) {
        self.0.push((key.into(), Tree::Struct(block.0)));
    }

    fn add_list(&mut self, key: &str, blocks: Vec<Block>) {
        let elements = blocks.into_iter().map(|block| Tree::Struct(block.0));
        self.0.push((key.into(), Tree::List(elements.collect())));
    }
}

fn name_value(name: &str) -> Tree {
    if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && !name.is_empty() {
        Tree::Word(name.into())
    } else {
        Tree::Quoted(value::quoted(name).trim_matches('"').into())
    }
}

fn names<'a>(entry: &'a Typed, key: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for element in entry.list(key).unwrap_or_default() {
        if let Value::Text(name) = &element.value {
            names.push(name.as_str());
        }
    }
    names
}

fn action_points(entry: &Typed) -> Block {
    let mut cost = Block::of_class("X2AbilityCost_ActionPoints");
    let written = number(entry, "APCost");
    // An entry without APCost makes the ability free, for a unit that has a point left.
    let (points, is_free) = match written {
        _ if entry.is_true("FreeAction") => (written, true),
        ..=0 => (1, true),
        _ => (written.min(MOST_ACTION_POINTS), false),
    };
    cost.set("NumPoints", points);
    cost.set("ConsumeAllPoints", entry.is_true("EndsTurn"));
    if is_free {
        cost.set("FreeCost", true);
    }
    if entry.is_true("EndsTurn") {
        cost.merge(
            "DoNotConsumeAllSoldierAbilities",
            names(entry, "DoNotConsumeAllActionsWith"),
        );
        let effects = [
            vec!["DLC_3Overdrive"],
            names(entry, "DoNotConsumeAllActionsUnderEffects"),
        ];
        cost.merge("DoNotConsumeAllEffects", effects.concat());
    }
    cost
}

fn costs(entry: &Typed) -> Vec<Block> {
    let mut costs = Vec::new();
    if number(entry, "AmmoCost") != 0 {
        let mut cost = Block::of_class("X2AbilityCost_Ammo");
        cost.set("NumAmmo", number(entry, "AmmoCost").clamp(0, MOST));
        costs.push(cost);
    }
    if entry.is_true("ConsumeItem") {
        costs.push(Block::of_class("X2AbilityCost_ConsumeItem"));
    }
    if let Some(amount) = entry.text("FocusAmount").filter(|amount| !amount.is_empty()) {
        let mut cost = Block::of_class("X2AbilityCost_Focus");
        cost.set("FocusAmount", amount.parse::<i32>().unwrap_or(0));
        cost.set_if_true("ConsumeAllFocus", entry, "ConsumeAllFocus");
        cost.set_if_true("GhostOnlyCost", entry, "GhostOnlyCost");
        costs.push(cost);
    }
    if number(entry, "Charges") != 0 {
        let mut cost = Block::of_class("X2AbilityCost_Charges");
        cost.set("NumCharges", 1);
        cost.set_if_true("OnlyOnHit", entry, "KeepChargeOnMiss");
        cost.merge("SharedAbilityCharges", names(entry, "SharedAbilityCharges"));
        costs.push(cost);
    }
    costs.push(action_points(entry));
    costs
}

/// The elements of an old list that pairs abilities with numbers. Today's form edits a cooldown or charges in place,
/// and cannot empty their lists; so where there is none, one for no ability takes the place of the game's.
fn per_ability(elements: &[Typed], [old_name, old_number]: [&str; 2], new_number: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for element in elements {
        let ability = name_value(element.text(old_name).unwrap_or("None"));
        let mut block = Block(vec![("AbilityName".into(), ability)]);
        block.set(new_number, number(element, old_number));
        blocks.push(block);
    }
    if blocks.is_empty() {
        blocks.push(Block(vec![("AbilityName".into(), name_value("None"))]));
    }
    blocks
}

/// Today's form cannot remove a cooldown, so that becomes one of no turns.
fn cooldown(entry: &Typed) -> Block {
    let turns = number(entry, "Cooldown").clamp(0, MOST);
    let shared = if turns > 0 { entry.list("SharedCooldowns") } else { None };
    let mut cooldown = Block::of_class("X2AbilityCooldown");
    cooldown.set("NumTurns", turns);
    cooldown.set("IgnoreOnHit", false);
    cooldown.put("AdditionalCooldownMode", "eACEM_Replace");
    let others = per_ability(shared.unwrap_or_default(), ["AbilityName", "NumTurns"], "NumTurns");
    cooldown.add_list("AdditionalCooldowns", others);
    cooldown
}

fn charges(entry: &Typed) -> Block {
    let Some(class) = charges_class(entry) else {
        let mut removal = Block::default();
        removal.put("RemoveCharges", true);
        return removal;
    };
    let mut charges = Block::of_class(class);
    charges.set("InitialCharges", number(entry, "Charges").min(MOST));
    if class.ends_with("GremlinHeal") {
        charges.set("Stabilize", false);
    }
    charges.put("BonusChargesMode", "eCBM_Replace");
    let bonuses = entry.list("BonusChargeWith").unwrap_or_default();
    charges.add_list(
        "BonusCharges",
        per_ability(bonuses, ["BonusAbilityName", "NumBonusCharges"], "NumCharges"),
    );
    charges
}

/// The entry of today's form that has this one's effect.
pub fn translate(entry: &Typed) -> Tree {
    let ability = name_value(entry.text("AbilityName").unwrap_or_default());
    let mut new = Block(vec![("Ability".into(), ability)]);
    new.put("CostMode", "eACEM_ReplaceAll");
    new.add_list("Costs", costs(entry));
    new.add("Cooldown", cooldown(entry));
    new.add("Charges", charges(entry));
    new.merge("AdditionalAbilities", names(entry, "AddAbility"));
    for key in ["OverrideAbilities", "PrerequisiteAbilities"] {
        new.merge(key, names(entry, key));
    }
    if let Some(slot) = word(entry, "ItemSlot") {
        new.set("DefaultSourceItemSlot", format!("eInvSlot_{slot}"));
    }
    if let Some(rule) = word(entry, "RetainConcealment") {
        new.set("ConcealmentRule", format!("eConceal_{rule}"));
    }
    if let Some(is_eligible) = word(entry, "bCrossClassEligible")
        && number(entry, "Charges") != 0
    {
        new.set("CrossClassEligible", is_eligible);
    }
    Tree::Struct(new.0)
}
