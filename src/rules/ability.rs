//! Rules for composed abilities, platform abilities and icons.

use unicode_segmentation::UnicodeSegmentation;

use super::grant::{GrantRules, unknown_word};
use super::text::TextRule;
use super::{Judge, code};
use crate::model::ruleset::Range;
use crate::model::text::{a, count, plural, quote};
use crate::model::{Ability, Finding, Grant, Icon, Platform, Ruleset};

/// The two numbers that an ability has beside its grants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UseCost {
    BpCost,
    Cooldown,
}

impl UseCost {
    pub const ALL: [UseCost; 2] = [UseCost::BpCost, UseCost::Cooldown];

    pub fn key(self) -> &'static str {
        ["bp_cost", "cooldown"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["BP cost", "Cooldown"][self as usize]
    }

    pub fn of(self, ability: &Ability) -> Option<i64> {
        [ability.bp_cost, ability.cooldown][self as usize]
    }

    pub fn set(self, ability: &mut Ability, n: Option<i64>) {
        *[&mut ability.bp_cost, &mut ability.cooldown][self as usize] = n;
    }
}

impl GrantRules<'_> {
    pub fn range(&self, price: UseCost) -> Range {
        [self.envelope.bp_cost, self.envelope.cooldown][price as usize]
    }

    /// The ability's own number, or the one that its slot fixes.
    pub fn price(&self, ability: &Ability, price: UseCost) -> Option<i64> {
        price.of(ability).or(self.range(price).fixed())
    }

    pub fn check_price(&self, price: UseCost, n: Option<i64>) -> Option<Finding> {
        let range = self.range(price);
        if n.or(range.fixed()).is_some_and(|n| range.contains(n)) {
            return None;
        }
        let (code, rule) = match price {
            UseCost::BpCost => (code::BP_COST, format!("{} costs {range} BP", self.subject())),
            UseCost::Cooldown => (
                code::COOLDOWN,
                format!("{}'s cooldown is {range} turns", self.subject()),
            ),
        };
        let finding = match n {
            Some(n) => code.says(format!("{rule}, not {n}.")),
            None => code::MISSING_FIELD.says(format!("{rule}; none is given.")),
        };
        Some(finding.under(price.key()))
    }

    pub fn check_grant_count(&self, n: usize) -> Option<Finding> {
        let range = self.rules.grants;
        (!range.contains(n as i64)).then(|| {
            code::GRANT_COUNT
                .says(format!("An ability has {range} grants, not {n}."))
                .under("grants")
        })
    }
}

pub fn check_repeat<'a>(buff: &str, mut others: impl Iterator<Item = &'a Grant>) -> Option<Finding> {
    others.any(|other| !buff.is_empty() && *other.buff == *buff).then(|| {
        code::DUPLICATE_BUFF
            .says(format!("This ability already grants {}.", quote(buff)))
            .under("buff")
    })
}

pub fn check_surcharge(surcharge: Option<i64>) -> Option<Finding> {
    let n = surcharge.filter(|n| *n < 0)?;
    Some(
        code::NEGATIVE_SURCHARGE
            .says(format!("A surcharge is 0 or more, not {n}."))
            .under("surcharge"),
    )
}

pub fn check_glyph(glyph: &str) -> Option<Finding> {
    let n = glyph.trim().graphemes(true).count();
    (n != 1 || glyph.trim().contains(crate::model::text::is_unsafe)).then(|| {
        code::BAD_ICON
            .says(format!(
                "A glyph is one visible character; this has {}.",
                count(n, "character")
            ))
            .under("glyph")
    })
}

impl Judge<'_> {
    pub fn ability_findings(&self, ability: &Ability) -> Vec<Finding> {
        let mut found = Vec::new();
        found.extend(self.check_slot_word(&ability.slot, true));
        found.extend(TextRule::ability_name(self.rules).check(&ability.name));
        found.extend(TextRule::description(self.rules).check(&ability.description));
        found.extend(self.check_ability_icon(&ability.icon));
        let Some(slot) = GrantRules::of(self.rules, &ability.slot) else {
            return found;
        };
        found.extend(
            UseCost::ALL
                .into_iter()
                .filter_map(|price| slot.check_price(price, price.of(ability))),
        );
        found.extend(slot.check_grant_count(ability.grants.len()));
        for (n, grant) in ability.grants.iter().enumerate() {
            // Past the most that an ability may have, the count is the finding; this keeps the work linear.
            let earlier = ability.grants.iter().take(n.min(self.rules.grants.max as usize));
            let own = check_repeat(&grant.buff, earlier)
                .into_iter()
                .chain(slot.findings(grant));
            found.extend(own.map(|finding| finding.under(n).under("grants")));
        }
        found
    }

    pub fn platform_findings(&self, platform: &Platform) -> Vec<Finding> {
        let (slot, name) = (
            self.check_slot_word(&platform.slot, false),
            TextRule::LABEL.check(&platform.name),
        );
        [slot, name, check_surcharge(platform.surcharge)]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn icon_findings(&self, icon: &Icon) -> Vec<Finding> {
        let unused = !icon.suits(Icon::FOR_UNITS) && !icon.suits(Icon::FOR_ABILITIES);
        let tags = unused.then(|| {
            code::BAD_ICON
                .says("Tag this icon “unit”, “ability” or both.")
                .under("tags")
        });
        check_glyph(&icon.glyph).into_iter().chain(tags).collect()
    }

    pub fn check_slot_word(&self, word: &str, composed: bool) -> Option<Finding> {
        let slots = || {
            self.rules
                .slot_kinds()
                .filter(move |slot| !composed || slot.compose.is_some())
        };
        if slots().any(|slot| slot.takes == word) || (!composed && word.is_empty() && slots().next().is_none()) {
            return None;
        }
        let words: Vec<&str> = slots().map(|slot| slot.takes.as_str()).collect();
        let finding = if words.is_empty() {
            code::UNKNOWN_SLOT.says(format!("{} has no slot for such an ability.", self.rules.name))
        } else {
            unknown_word(code::UNKNOWN_SLOT, "slot", word, words.into_iter())
        };
        Some(finding.under("slot"))
    }

    pub fn check_ability_icon(&self, id: &str) -> Option<Finding> {
        let finding = match id.trim() {
            "" => Some(code::MISSING_FIELD.says("An icon is required.")),
            _ => self.check_icon(id, Icon::FOR_ABILITIES),
        };
        finding.map(|finding| finding.under("icon"))
    }

    pub(super) fn check_icon(&self, id: &str, tag: &str) -> Option<Finding> {
        match self.icon(id) {
            None => Some(code::UNKNOWN_ICON.says(format!("There is no icon {}; choose {} icon.", quote(id), a(tag)))),
            Some(icon) if icon.suits(tag) => None,
            Some(icon) => {
                Some(code::WRONG_ICON.says(format!("{} is not tagged for {}.", quote(icon.label()), plural(tag))))
            }
        }
    }
}

/// An ability with every default that its slot suggests, and no grants.
pub fn blank_ability(judge: Judge, slot_word: &str) -> Ability {
    let icon = judge
        .icons()
        .find(|icon| icon.suits(Icon::FOR_ABILITIES))
        .map(|icon| icon.id.clone());
    let mut ability = Ability {
        icon: icon.unwrap_or_default(),
        ..Ability::default()
    };
    start_afresh(judge.rules, &mut ability, slot_word);
    ability
}

/// Moves an ability to a slot. What depends on the slot goes; its name, icon and description stay.
pub fn start_afresh(rules: &Ruleset, ability: &mut Ability, slot_word: &str) {
    ability.slot = slot_word.into();
    ability.grants.clear();
    for price in UseCost::ALL {
        let range = GrantRules::of(rules, slot_word).map(|slot| slot.range(price));
        price.set(ability, range.map(|range| range.min.midpoint(range.max)));
    }
}
