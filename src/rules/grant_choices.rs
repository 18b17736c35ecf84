//! What a grant may be. Every list here is found by asking `GrantRules::check`, so none can disagree with it.

use super::describe;
use super::grant::GrantRules;
use crate::model::{Grant, GrantField};

impl<'a> GrantRules<'a> {
    /// The ids of the targets that a buff may have in this slot.
    pub fn targets_of(&self, buff: &str) -> &'a [String] {
        match self.rules.buff(buff) {
            Some(buff) => buff.targets_in(self.slot),
            None => &[],
        }
    }

    /// The values worth showing for a number field, legal or not.
    /// "None" is among them only where it is legal, and then stands for 0 as well.
    pub fn candidates(&self, grant: &Grant, field: GrantField) -> Vec<Option<i64>> {
        let may_be_absent = self.check_number(grant, field, None).is_none();
        let mut candidates = Vec::new();
        if may_be_absent {
            candidates.push(None);
        }
        for number in self.numbers_to_show(grant, field) {
            if number != 0 || !may_be_absent {
                candidates.push(Some(number));
            }
        }
        candidates
    }

    pub fn allows(&self, grant: &Grant, field: GrantField, number: Option<i64>) -> bool {
        !self
            .check_number(grant, field, number)
            .is_some_and(|finding| finding.is_error())
    }

    pub fn legal_numbers(&self, grant: &Grant, field: GrantField) -> Vec<Option<i64>> {
        let mut numbers = self.candidates(grant, field);
        numbers.retain(|number| self.allows(grant, field, *number));
        numbers
    }

    /// Whether the grant's number is the only legal one. This asks about its neighbours alone, which is enough
    /// since the legal numbers are a range, and spares a table the wording of every refusal.
    pub fn fixes_number(&self, grant: &Grant, field: GrantField) -> bool {
        let Some(number) = grant.number(field) else {
            return false;
        };
        let others = [Some(number.saturating_sub(1)), Some(number.saturating_add(1)), None];
        self.allows(grant, field, Some(number)) && !others.into_iter().any(|other| self.allows(grant, field, other))
    }

    /// How many legal values a field after the buff has, given the fields before it.
    pub fn ways(&self, grant: &Grant, field: GrantField) -> usize {
        match field {
            GrantField::Target => self.targets_of(&grant.buff).len(),
            _ => self.legal_numbers(grant, field).len(),
        }
    }

    /// The grant's own value if that is legal; otherwise the closest one, avoiding any that draws a warning.
    pub fn nearest_number(&self, grant: &Grant, field: GrantField) -> Option<i64> {
        let given = grant.number(field);
        if self.allows(grant, field, given) {
            return given;
        }
        let rank = |number: &Option<i64>| {
            let draws_a_warning = self.check_number(grant, field, *number).is_some();
            (draws_a_warning, number.unwrap_or(0).abs_diff(given.unwrap_or(0)))
        };
        self.legal_numbers(grant, field).into_iter().min_by_key(rank).flatten()
    }

    /// The legal grant of this buff that differs least from `grant`. A valid ruleset has no dead ends,
    /// so there is one whenever the slot offers the buff.
    pub fn nearest_legal(&self, grant: &Grant) -> Grant {
        let mut grant = grant.clone();
        let targets = self.targets_of(&grant.buff);
        let target_is_legal = targets.iter().any(|id| **id == *grant.target);
        if !target_is_legal && let Some(first) = targets.first() {
            grant.target = first.as_str().into();
        }
        for field in GrantField::numbers() {
            grant.set_number(field, self.nearest_number(&grant, field));
        }
        grant
    }

    /// The grant with each absent field that has one legal value filled in. Nothing else is changed or guessed.
    pub fn with_fixed_fields(&self, mut grant: Grant) -> Grant {
        if let [only] = self.targets_of(&grant.buff)
            && grant.target.is_blank()
        {
            grant.target = only.as_str().into();
        }
        for field in GrantField::numbers() {
            if grant.number(field).is_none()
                && let [only] = self.legal_numbers(&grant, field)[..]
            {
                grant.set_number(field, only);
            }
        }
        describe::plain_grant(self.rules, &self.slot.takes, &grant)
    }

    /// Every buff with every target that it may have here, with no numbers yet.
    pub fn pairs(&self) -> impl Iterator<Item = Grant> {
        self.rules.buffs.iter().flat_map(|buff| {
            let targets = buff.targets_in(self.slot).iter();
            targets.map(|target| Grant::new(&buff.id, target))
        })
    }

    pub fn count_legal(&self) -> usize {
        let mut total = 0;
        for pair in self.pairs() {
            total += GrantField::numbers()
                .map(|field| self.ways(&pair, field))
                .product::<usize>();
        }
        total
    }
}
