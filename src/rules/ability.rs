//! Rules for composed abilities, platform abilities and icons.

use unicode_segmentation::UnicodeSegmentation;

use super::grant::{GrantRules, unknown_word};
use super::text::TextRule;
use super::{Judge, code};
use crate::model::text::{a, count, is_unsafe, plural, quote};
use crate::model::{Ability, Finding, Grant, Icon, Kind, Platform, Ruleset, UseCost};

impl GrantRules<'_> {
    /// The ability's own number, or the one that its slot fixes.
    pub fn use_cost(&self, ability: &Ability, cost: UseCost) -> Option<i64> {
        cost.of(ability).or(self.envelope.range(cost).fixed())
    }

    /// Whether the slot leaves the author no choice of this number.
    pub fn fixes(&self, cost: UseCost) -> bool {
        self.envelope.range(cost).fixed().is_some()
    }

    pub fn check_use_cost(&self, cost: UseCost, given: Option<i64>) -> Option<Finding> {
        let range = self.envelope.range(cost);
        if given.or(range.fixed()).is_some_and(|number| range.contains(number)) {
            return None;
        }
        let (code, rule) = match cost {
            UseCost::BpCost => (code::BP_COST, format!("{} costs {range} BP", self.subject())),
            UseCost::Cooldown => (
                code::COOLDOWN,
                format!("{}'s cooldown is {range} turns", self.subject()),
            ),
        };
        let finding = match given {
            Some(number) => code.says(format!("{rule}, not {number}.")),
            None => code::MISSING_FIELD.says(format!("{rule}; none is given.")),
        };
        Some(finding.under(cost.field().key()))
    }

    pub fn check_grant_count(&self, grants: usize) -> Option<Finding> {
        let range = self.rules.grants;
        if range.contains(grants as i64) {
            return None;
        }
        let message = format!("An ability has {range} grants, not {grants}.");
        Some(code::GRANT_COUNT.says(message).under("grants"))
    }
}

pub fn check_repeat<'a>(buff: &str, others: impl IntoIterator<Item = &'a Grant>) -> Option<Finding> {
    if buff.is_empty() || !others.into_iter().any(|other| *other.buff == *buff) {
        return None;
    }
    let message = format!("This ability already grants {}.", quote(buff));
    Some(code::DUPLICATE_BUFF.says(message).under("buff"))
}

pub(super) fn check_surcharge(surcharge: Option<i64>) -> Option<Finding> {
    let negative = surcharge.filter(|points| *points < 0)?;
    let message = format!("A surcharge is 0 or more, not {negative}.");
    Some(code::NEGATIVE_SURCHARGE.says(message).under("surcharge"))
}

pub fn check_glyph(glyph: &str) -> Option<Finding> {
    let glyph = glyph.trim();
    let characters = glyph.graphemes(true).count();
    if characters == 1 && !glyph.contains(is_unsafe) {
        return None;
    }
    let message = format!(
        "A glyph is one visible character; this has {}.",
        count(characters, "character")
    );
    Some(code::BAD_ICON.says(message).under("glyph"))
}

pub(super) fn check_icon_uses(icon: &Icon) -> Option<Finding> {
    if icon.suits(Icon::FOR_UNITS) || icon.suits(Icon::FOR_ABILITIES) {
        return None;
    }
    Some(
        code::BAD_ICON
            .says("Tag this icon “unit”, “ability” or both.")
            .under("tags"),
    )
}

impl Judge<'_> {
    pub fn ability_findings(&self, ability: &Ability) -> Vec<Finding> {
        let mut found = Vec::new();
        found.extend(self.check_slot_word(&ability.slot, Kind::Ability));
        found.extend(TextRule::ability_name(self.rules).check(&ability.name));
        found.extend(TextRule::description(self.rules).check(&ability.description));
        found.extend(self.check_ability_icon(&ability.icon));
        let Some(slot) = GrantRules::of(self.rules, &ability.slot) else {
            return found;
        };
        for cost in UseCost::ALL {
            found.extend(slot.check_use_cost(cost, cost.of(ability)));
        }
        found.extend(slot.check_grant_count(ability.grants.len()));
        for (index, grant) in ability.grants.iter().enumerate() {
            // Past the most that an ability may have, the count is the finding; this keeps the work linear.
            let earlier = &ability.grants[..index.min(self.rules.grants.max as usize)];
            let repeat = check_repeat(&grant.buff, earlier);
            for finding in repeat.into_iter().chain(slot.findings(grant)) {
                found.push(finding.under(index).under("grants"));
            }
        }
        found
    }

    pub fn platform_findings(&self, platform: &Platform) -> Vec<Finding> {
        let mut found = Vec::new();
        found.extend(self.check_slot_word(&platform.slot, Kind::Platform));
        found.extend(TextRule::LABEL.check(&platform.name));
        found.extend(check_surcharge(platform.surcharge));
        found
    }

    pub fn icon_findings(&self, icon: &Icon) -> Vec<Finding> {
        let mut found = Vec::new();
        found.extend(check_glyph(&icon.glyph));
        found.extend(check_icon_uses(icon));
        found
    }

    /// `kind` says whether it is the slot of a composed ability or of a platform ability.
    pub fn check_slot_word(&self, word: &str, kind: Kind) -> Option<Finding> {
        let is_composed = kind == Kind::Ability;
        let slots = self
            .rules
            .slot_kinds()
            .filter(|slot| !is_composed || slot.compose.is_some());
        let known: Vec<&str> = slots.map(|slot| slot.takes.as_str()).collect();
        let needs_no_word = !is_composed && known.is_empty();
        if known.contains(&word) || (needs_no_word && word.is_empty()) {
            return None;
        }
        let finding = if known.is_empty() {
            code::UNKNOWN_SLOT.says(format!("{} has no slot for such an ability.", self.rules.name))
        } else {
            unknown_word(code::UNKNOWN_SLOT, "slot", word, known.into_iter())
        };
        Some(finding.under("slot"))
    }

    pub fn check_ability_icon(&self, id: &str) -> Option<Finding> {
        let finding = if id.trim().is_empty() {
            code::MISSING_FIELD.says("An icon is required.")
        } else {
            self.check_icon(id, Icon::FOR_ABILITIES)?
        };
        Some(finding.under("icon"))
    }

    pub(super) fn check_icon(&self, id: &str, tag: &str) -> Option<Finding> {
        let Some(icon) = self.icon(id) else {
            let message = format!("There is no icon {}; choose {} icon.", quote(id), a(tag));
            return Some(code::UNKNOWN_ICON.says(message));
        };
        if icon.suits(tag) {
            return None;
        }
        let message = format!("{} is not tagged for {}.", quote(icon.label()), plural(tag));
        Some(code::WRONG_ICON.says(message))
    }
}

/// An ability with every default that its slot suggests, and no grants.
pub fn blank_ability(judge: Judge, slot_word: &str) -> Ability {
    let mut ability = Ability::default();
    if let Some(icon) = judge.icons().find(|icon| icon.suits(Icon::FOR_ABILITIES)) {
        ability.icon = icon.id.clone();
    }
    start_afresh(judge.rules, &mut ability, slot_word);
    ability
}

/// The same with one of the ruleset's own icons, since the user's were each made for something in particular.
pub fn plain_ability(judge: Judge, slot_word: &str) -> Ability {
    let mut ability = blank_ability(judge, slot_word);
    let mut built_in = judge.rules.icons.iter().map(|icon| &icon.id);
    if let Some(id) = built_in.find(|id| judge.check_ability_icon(id).is_none()) {
        ability.icon = id.clone();
    }
    ability
}

/// Moves an ability to a slot. What depends on the slot goes; its name, icon and description stay.
pub fn start_afresh(rules: &Ruleset, ability: &mut Ability, slot_word: &str) {
    ability.slot = slot_word.into();
    ability.grants.clear();
    for cost in UseCost::ALL {
        let range = GrantRules::of(rules, slot_word).map(|slot| slot.envelope.range(cost));
        cost.set(ability, range.map(|range| range.min.midpoint(range.max)));
    }
}
