//! The families of the game's classes, and whether a `Class` belongs to the one that its place needs.

use super::code;
use super::sdk::Sdk;
use crate::model::Finding;
use crate::model::text::{a, did_you_mean, quote};

/// The package of a class that is written without one.
pub const GAME: &str = "XComGame";

#[derive(PartialEq)]
pub struct Family {
    /// The struct that edits its classes.
    pub kind: &'static str,
    /// The class that they all extend.
    pub root: &'static str,
    /// How their names start, by custom.
    prefix: &'static str,
    pub word: &'static str,
}

const fn family(kind: &'static str, root: &'static str, prefix: &'static str, word: &'static str) -> Family {
    Family {
        kind,
        root,
        prefix,
        word,
    }
}

const FAMILIES: [Family; 9] = [
    family("CostEdit", "X2AbilityCost", "X2AbilityCost_", "cost"),
    family("CooldownEdit", "X2AbilityCooldown", "X2AbilityCooldown_", "cooldown"),
    family(
        "ChargesEdit",
        "X2AbilityCharges",
        "X2AbilityCharges_",
        "pool of charges",
    ),
    family("ConditionEdit", "X2Condition", "X2Condition_", "condition"),
    family("EffectEdit", "X2Effect", "X2Effect_", "effect"),
    family(
        "ToHitCalcEdit",
        "X2AbilityToHitCalc",
        "X2AbilityToHitCalc_",
        "to-hit calculation",
    ),
    family(
        "TargetStyleEdit",
        "X2AbilityTargetStyle",
        "X2AbilityTarget_",
        "target style",
    ),
    family(
        "MultiTargetStyleEdit",
        "X2AbilityMultiTargetStyle",
        "X2AbilityMultiTarget_",
        "multi-target style",
    ),
    family("TriggerEdit", "X2AbilityTrigger", "X2AbilityTrigger_", "trigger"),
];

/// The lists of conditions that only one class of effect has.
pub const CLASS_BOUND: [(&str, &str); 3] = [
    ("ApplyDamageModConditions", "X2Effect_ConditionalDamageModifier"),
    ("LethalDamageConditions", "X2Effect_LethalWeaponDamage"),
    ("ToHitConditions", "X2Effect_ToHitModifier"),
];

/// The package and the name of a class as it is written.
pub fn split(written: &str) -> (&str, &str) {
    written.split_once('.').unwrap_or((GAME, written))
}

/// Equal for two ways to write one class.
pub fn identity(written: &str) -> String {
    let (package, name) = split(written);
    format!("{package}.{name}").to_ascii_lowercase()
}

impl Family {
    pub fn edited_by(kind: &str) -> Option<&'static Family> {
        FAMILIES.iter().find(|family| family.kind == kind)
    }

    /// Goes by the oldest ancestor that the SDK shows, and else by the class's own name.
    pub fn of(name: &str, sdk: &Sdk) -> Option<&'static Family> {
        let by_name = |name: &str| {
            let starts_so = |prefix: &str| {
                name.get(..prefix.len())
                    .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
            };
            FAMILIES
                .iter()
                .find(|family| name.eq_ignore_ascii_case(family.root) || starts_so(family.prefix))
        };
        sdk.lineage(name).into_iter().rev().find_map(by_name)
    }

    /// What is wrong with this class in a place that needs the family.
    pub fn objection(&self, written: &str, sdk: &Sdk) -> Option<Finding> {
        let (package, name) = split(written);
        let known = sdk.class(name);
        let skipped = "so the mod skips this block";
        let family = Family::of(name, sdk);
        if family.map_or(sdk.extends(name, self.root) == Some(false), |family| family != self) {
            let message = format!("{} is not {}, {skipped}.", quote(name), a(self.word));
            return Some(
                code::WRONG_FAMILY
                    .says(message)
                    .fix(format!("Name a subclass of {}.", self.root)),
            );
        }
        match known {
            Some(class) if class.is_declared && !class.package.eq_ignore_ascii_case(package) => {
                let message = format!("{} is in the package {}, {skipped}.", quote(name), class.package);
                Some(
                    code::UNKNOWN_CLASS
                        .says(message)
                        .fix(format!("Write \"{}\".", class.written())),
                )
            }
            None if sdk.has_package(package) => {
                let guess = did_you_mean(name, sdk.classes().map(|class| class.name.as_str()));
                let fix = if guess.is_empty() {
                    "Another mod's class needs its package: \"Package.Class\"."
                } else {
                    guess.trim()
                };
                Some(
                    code::UNKNOWN_CLASS
                        .says(format!("The SDK has no class {}, {skipped}.", quote(name)))
                        .fix(fix),
                )
            }
            _ => None,
        }
    }
}
