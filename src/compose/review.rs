//! The last step: every field with its value, and what stands in the way of saving.

use super::draft::as_pick;
use super::steps::Mode;
use super::{Answer, Ask, Choice, Draft, Field, Question, Status, Step};
use crate::model::text::{count, join};
use crate::model::{Finding, GrantField, Kind, Record};
use crate::roster::view::card::icon_uses;
use crate::rules::ability::{check_glyph, check_repeat, check_surcharge};
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Offer, code, describe};

impl Draft {
    /// The error in one step's value, if it has one.
    pub fn problem(&self, judge: Judge, step: Step) -> Option<Finding> {
        self.finding(judge, step).filter(Finding::is_error)
    }

    /// The judge's word on one step's value.
    pub fn finding(&self, judge: Judge, step: Step) -> Option<Finding> {
        let (field, subject) = (step.field()?, self.subject(judge, step));
        if let Some(rule) = self.text_rule(judge, step) {
            let text = self.text(judge, step);
            let was = self
                .original
                .as_ref()
                .is_some_and(|old| old.name().trim().eq_ignore_ascii_case(text.trim()));
            return rule.check(&text).or_else(|| match field {
                Field::Glyph => check_glyph(&text).map(|finding| code::TEXT_TOO_LONG.says(finding.message)),
                Field::Description if self.description_lags(judge) => {
                    Some(code::STALE_DESCRIPTION.says("The grants changed after this was written."))
                }
                Field::Name if subject.kind() != Kind::Icon && judge.named(&text) > usize::from(was) => {
                    Some(code::DUPLICATE_NAME.says("Another record has this name too."))
                }
                _ => None,
            });
        }
        match (field, subject) {
            (Field::Pick, _) => self.pick_finding(judge, step.slot()?),
            (Field::Slot, _) => judge.check_slot_word(as_pick(subject)?.slot_word(), subject.kind() == Kind::Ability),
            (Field::Look, Record::Unit(unit)) => judge.check_look(&unit.look),
            (Field::Icon, Record::Ability(ability)) => judge.check_ability_icon(&ability.icon),
            (Field::Surcharge, Record::Platform(platform)) => check_surcharge(platform.surcharge),
            (Field::Grant(n, field), Record::Ability(ability)) => {
                let slot = GrantRules::of(judge.rules, &ability.slot)?;
                let count = || slot.check_grant_count(ability.grants.len());
                let Some(grant) = ability.grants.get(n) else {
                    return count();
                };
                let whole = || {
                    check_repeat(&grant.buff, ability.grants[..n].iter())
                        .or_else(|| count().filter(|_| n as i64 >= judge.rules.grants.max))
                };
                slot.check(grant, field)
                    .or_else(|| whole().filter(|_| field == GrantField::Buff))
            }
            (_, Record::Ability(ability)) => {
                GrantRules::of(judge.rules, &ability.slot)?.check_price(field.price()?, field.price()?.of(ability))
            }
            _ => None,
        }
    }

    fn description_lags(&self, judge: Judge) -> bool {
        let (Some(Record::Ability(old)), Record::Ability(new)) = (&self.original, &self.record) else {
            return false;
        };
        let regranted = describe::grants_key(judge.rules, old) != describe::grants_key(judge.rules, new);
        !self.described && old.description == new.description && (regranted || judge.description_is_stale(old))
    }

    fn pick_finding(&self, judge: Judge, n: usize) -> Option<Finding> {
        let Record::Unit(unit) = &self.record else { return None };
        let mut picks = self.picks(judge);
        let Some(pick) = *picks.get(n)? else {
            return judge.check_vacancy(n, unit.slots.get(&judge.slots()[n].key));
        };
        // Of two picks that conflict, the later one is the one to change.
        picks[n..].fill(None);
        match judge.offer(&judge.companions(&picks, n), n, pick) {
            Offer::Refused(objection) => Some(objection.finding),
            _ => None,
        }
    }

    pub fn first_problem(&self, judge: Judge) -> Option<(Step, Finding)> {
        self.rows(judge)
            .into_iter()
            .find_map(|row| Some((row.step, self.problem(judge, row.step)?)))
    }

    fn value(&self, judge: Judge, step: Step, field: Field) -> String {
        let icon = |id: &str| {
            judge.icon(id).map_or(judge.look_name(id).to_owned(), |icon| {
                format!("{} {}", icon.glyph.trim(), icon.label())
            })
        };
        match (field, self.subject(judge, step)) {
            _ if self.text_rule(judge, step).is_some() => self.text(judge, step),
            (Field::Pick, _) => step
                .slot()
                .and_then(|n| self.picks(judge)[n])
                .map(|pick| pick.title())
                .unwrap_or_default(),
            (Field::Slot, subject) => as_pick(subject)
                .map_or("", |pick| judge.rules.slot_name(pick.slot_word()))
                .into(),
            (Field::Look, Record::Unit(unit)) => icon(&unit.look),
            (Field::Icon, Record::Ability(ability)) => icon(&ability.icon),
            (Field::Uses, Record::Icon(icon)) => icon_uses(icon),
            (Field::Surcharge, Record::Platform(platform)) => {
                platform.surcharge.map_or("not known".into(), |n| count(n, "point"))
            }
            (Field::Grant(n, field), Record::Ability(ability)) => ability
                .grants
                .get(n)
                .map(|grant| describe::field(grant, field))
                .unwrap_or_default(),
            (_, Record::Ability(ability)) => field
                .price()
                .and_then(|price| price.of(ability))
                .map(|n| n.to_string())
                .unwrap_or_default(),
            _ => String::new(),
        }
    }

    pub(super) fn review(&self, judge: Judge) -> Question<Answer> {
        let doubt = || {
            judge
                .check_together(&self.picks(judge))
                .pop()
                .filter(|_| self.record.kind() == Kind::Unit)
        };
        let status = match self.first_problem(judge) {
            Some((_, problem)) => Status::Broken(format!("{} Enter goes there.", problem.message)),
            None => doubt().map_or(Status::Open, |finding| Status::Unchecked(finding.message)),
        };
        let mut choices = vec![Choice::new("Save", Answer::Save).status(status)];
        for row in self.rows(judge).into_iter().filter(|row| row.mode != Mode::Fixed) {
            let Some(field) = row.step.field() else { continue };
            let label = match (row.step.slot(), field) {
                (Some(n), Field::Pick) => judge.slots()[n].name.clone(),
                (_, Field::Grant(n, GrantField::Buff)) => format!("Grant {}", n + 1),
                (_, Field::Grant(_, field)) => format!(" {}", field.label()),
                _ => field.label(judge),
            };
            let indent = if row.step.part_key(judge).is_some() { " " } else { "" };
            let value = Some(self.value(judge, row.step, field)).filter(|value| !value.trim().is_empty());
            let status = match self.finding(judge, row.step).into() {
                Status::Refused { reason, .. } => Status::Broken(reason),
                other => other,
            };
            let label = format!("{:<13}{}", format!("{indent}{label} "), value.as_deref().unwrap_or("–"));
            choices.push(Choice::new(label, Answer::Jump(row.step)).status(status));
        }
        let ask = Ask::list(choices, 0);
        Question {
            title: "Review".into(),
            facts: Vec::new(),
            hint: self.review_hint(judge),
            ask,
        }
    }

    fn review_hint(&self, judge: Judge) -> String {
        let users = self
            .original
            .as_ref()
            .map_or(&[][..], |original| judge.users(original.id()));
        let spare: Vec<&str> = self
            .spare
            .iter()
            .map(|(_, part)| part.name().trim())
            .filter(|name| !name.is_empty())
            .collect();
        if !users.is_empty() {
            format!("A change here also changes {}.", judge.names(users))
        } else if !spare.is_empty() {
            format!("Not in a slot, so not saved: {}.", join(spare, "and"))
        } else {
            String::new()
        }
    }
}
