//! Whether the abilities that entries name exist.

use foldhash::HashSet;

use super::keys::{self, ENTRY};
use super::{Sdk, code};
use crate::model::text::{did_you_mean, quote};
use crate::notation::ini::Collector;
use crate::notation::ini::schema::{Typed, Value};

/// The keys that take abilities, in whatever struct.
const ABILITY_KEYS: &str = "Ability CloneFrom AbilityName RequiredAbility RequiredAbilityName HackAbilityName \
    AdditionalAbilities AssociatedPassives HideIfAvailable OverrideAbilities PrerequisiteAbilities CancelAbilityName \
    FinalizeAbilityName TwoTurnAttackAbility DoNotConsumeAllSoldierAbilities SharedAbilityCharges \
    OwnerHasSoldierAbilities AbilityToActivate AbilityToMark AbilityToTrigger SustainedAbilityName AllowedAbilities \
    AbilitiesAffectedFilter AbilitiesAllowedToHit AbilitiesAppliedTo AbilitiesToTick UseAllPointsWithAbilities \
    RemoveOnAbilityActivation";

pub fn takes_abilities(key: &str) -> bool {
    ABILITY_KEYS.split_whitespace().any(|known| known == key)
}

struct Names<'s> {
    sdk: &'s Sdk,
    /// In lower case.
    created: HashSet<String>,
}

impl Names<'_> {
    fn walk(&self, collector: &mut Collector, kind: &str, typed: &Typed) {
        for (key, inner) in typed.fields() {
            let Some((key, field)) = keys::field(kind, key) else {
                continue;
            };
            for value in inner.each() {
                match &value.value {
                    Value::Text(name) if takes_abilities(key) => self.check(collector, name, value),
                    _ => self.walk(collector, field.inner_kind(), value),
                }
            }
        }
    }

    fn check(&self, collector: &mut Collector, name: &str, typed: &Typed) {
        let is_known = self.created.contains(&name.to_ascii_lowercase()) || self.sdk.ability(name).is_some();
        if is_known || ["", "none"].contains(&name.to_ascii_lowercase().as_str()) {
            return;
        }
        let (message, mut fix) = if name.contains(' ') {
            let message = format!("{} looks like a name that players see.", quote(name));
            (message, "Write the template's name, which has no spaces.".to_owned())
        } else if self.sdk.knows_abilities() {
            let message = format!("Neither the SDK nor this file shows an ability {}.", quote(name));
            (message, "If another mod has it, all is well.".to_owned())
        } else {
            return;
        };
        if !collector.is_full() {
            let shown_so = self
                .sdk
                .abilities()
                .find(|ability| ability.name.eq_ignore_ascii_case(name));
            let meant = shown_so.map_or(name, |ability| &ability.id);
            let guess = did_you_mean(meant, self.sdk.abilities().map(|ability| ability.id.as_str()));
            if !guess.is_empty() {
                fix = guess.trim().to_owned();
            }
        }
        collector.add(&typed.span, code::UNKNOWN_ABILITY.says(message).fix(fix));
    }
}

pub fn check(collector: &mut Collector, sdk: &Sdk, edits: &[Typed]) {
    let creations = edits.iter().filter(|edit| edit.is_true("Create"));
    let created = creations
        .filter_map(|edit| edit.text("Ability"))
        .map(str::to_ascii_lowercase)
        .collect();
    let names = Names { sdk, created };
    for edit in edits {
        names.walk(collector, ENTRY, edit);
    }
}

/// The older form is applied before any ability is created, so it cannot edit one. It may well give one.
pub fn check_legacy(collector: &mut Collector, sdk: &Sdk, entry: &Typed) {
    let names = Names {
        sdk,
        created: HashSet::default(),
    };
    if let (Some(value), Some(name)) = (entry.get("AbilityName"), entry.text("AbilityName")) {
        names.check(collector, name, value);
    }
}
