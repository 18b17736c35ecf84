//! One field at a time: how its value reads, and what the checker says of it.

use super::ability::{check_glyph, check_icon_uses, check_repeat, check_surcharge};
use super::grant::GrantRules;
use super::text::TextRule;
use super::{Judge, code, describe};
use crate::model::text::{is_near_miss, quote};
use crate::model::{Ability, Field, FieldPath, Finding, GrantField, Kind, Record, Unit};

impl Judge<'_> {
    /// A value as people read it, with names in the place of ids. Empty where there is none.
    pub fn shown(&self, record: &Record, path: &FieldPath) -> String {
        let text = path.text(record);
        let field = match path {
            FieldPath::Field(field) => field,
            FieldPath::Pick(_) => return self.pick(&text).map_or(text, |pick| pick.title()),
            FieldPath::Own(_) | FieldPath::Other(_) => return text,
        };
        match (field, record) {
            (Field::Slot, _) => self.rules.slot_name(&text).to_owned(),
            (Field::Look | Field::Icon, _) => self.look_name(&text).to_owned(),
            (Field::Grant(_, GrantField::Buff), _) => self.rules.buff_name(&text).to_owned(),
            (Field::Grant(_, GrantField::Target), _) => self.rules.target_name(&text).to_owned(),
            (Field::Faction, Record::Unit(unit)) => self.library.faction_of(unit).unwrap_or_default().to_owned(),
            (Field::Grants, Record::Ability(ability)) => describe::grants(self.rules, ability).join("; "),
            _ => text,
        }
    }

    /// What a buff does in the owner's words, or that nobody has said.
    pub fn meaning(&self, buff: &str) -> String {
        let name = self.rules.buff_name(buff);
        match self.library.gloss(buff) {
            "" => format!("The game does not publish what {name} does."),
            gloss => format!("{name}: {gloss}"),
        }
    }

    /// The first thing to say about one field's value.
    pub fn check_field(&self, record: &Record, field: Field) -> Option<Finding> {
        if let Some(rule) = TextRule::of(self.rules, record, field) {
            return rule.check(&field.text(record));
        }
        match (field, record) {
            (Field::Slot, _) => self.check_slot_word(&field.text(record), record.kind()),
            (Field::Look, Record::Unit(unit)) => self.check_look(&unit.look),
            (Field::Icon, Record::Ability(ability)) => self.check_ability_icon(&ability.icon),
            (Field::Grant(index, field), Record::Ability(ability)) => self.check_grant_field(ability, index, field),
            (Field::BpCost | Field::Cooldown, Record::Ability(ability)) => {
                let cost = field.as_use_cost()?;
                GrantRules::of(self.rules, &ability.slot)?.check_use_cost(cost, cost.of(ability))
            }
            (Field::Surcharge, Record::Platform(platform)) => check_surcharge(platform.surcharge),
            (Field::Glyph, Record::Icon(icon)) => check_glyph(&icon.glyph),
            (Field::Tags, Record::Unit(unit)) => self.check_faction(unit),
            (Field::Tags, Record::Icon(icon)) => check_icon_uses(icon),
            _ => None,
        }
    }

    /// The faction that a tag is nearly, but not quite.
    pub fn faction_meant_by(&self, tag: &str) -> Option<&str> {
        if self.library.faction(tag).is_some() {
            return None;
        }
        self.library
            .factions
            .iter()
            .map(String::as_str)
            .find(|faction| is_near_miss(tag, faction))
    }

    pub(super) fn check_faction(&self, unit: &Unit) -> Option<Finding> {
        if self.library.faction_of(unit).is_some() {
            return None;
        }
        let (tag, faction) = unit
            .tags()
            .iter()
            .find_map(|tag| Some((tag, self.faction_meant_by(tag)?)))?;
        let message = format!("The tag {} is no faction. Did you mean {}?", quote(tag), quote(faction));
        Some(code::MISSPELT_FACTION.says(message))
    }

    /// What is wrong with a grant as a whole, such as being one too many, is said of its buff.
    fn check_grant_field(&self, ability: &Ability, index: usize, field: GrantField) -> Option<Finding> {
        let slot = GrantRules::of(self.rules, &ability.slot)?;
        let Some(grant) = ability.grants.get(index) else {
            return slot.check_grant_count(ability.grants.len());
        };
        let finding = slot.check(grant, field);
        if finding.is_some() || field != GrantField::Buff {
            return finding;
        }
        let repeat = check_repeat(&grant.buff, &ability.grants[..index]);
        if repeat.is_none() && index as i64 >= self.rules.grants.max {
            return slot.check_grant_count(ability.grants.len());
        }
        repeat
    }

    /// For a record that is being written. `saved` is the version in the library, whose name it may keep.
    pub fn check_name_is_free(&self, record: &Record, saved: Option<&Record>) -> Option<Finding> {
        let name = record.name().trim();
        let keeps_its_name =
            saved.is_some_and(|saved| !saved.is_idea() && saved.name().trim().eq_ignore_ascii_case(name));
        if record.kind() == Kind::Icon || self.named(name) <= usize::from(keeps_its_name) {
            return None;
        }
        Some(code::DUPLICATE_NAME.says("Something else has this name too."))
    }
}
