//! A library's options: which are in force, and what is wrong with them.

use std::collections::BTreeMap;

use super::audit::unknown_keys;
use super::{Judge, code};
use crate::model::text::{a, quote};
use crate::model::{Finding, Options, Ruleset};

/// A library's options laid over its ruleset's defaults.
#[derive(Clone, Debug, PartialEq)]
pub struct InForce {
    pub budget: i64,
    pub enforce_budget: bool,
    pub banned: Vec<String>,
    pub banned_tags: Vec<String>,
    pub exclusive: Vec<Vec<String>>,
    pub limits: BTreeMap<String, i64>,
    pub ruleset_combos: bool,
    pub slot_count: usize,
}

fn list_or_default<T: Clone>(chosen: &Option<Vec<T>>, default: &Option<Vec<T>>) -> Vec<T> {
    chosen.as_ref().or(default.as_ref()).cloned().unwrap_or_default()
}

impl InForce {
    pub fn new(rules: &Ruleset, chosen: &Options) -> Self {
        let default = &rules.options;
        let budget = chosen.budget.or(default.budget);
        let slot_counts = rules.slot_counts();
        let slot_count = chosen.slot_count.or(default.slot_count).unwrap_or(slot_counts.max);
        let mut limits = BTreeMap::new();
        for (tag, most) in default.limits.iter().chain(&chosen.limits) {
            limits.insert(tag.trim().to_ascii_lowercase(), *most);
        }
        InForce {
            budget: budget.unwrap_or(0),
            enforce_budget: budget.is_some() && chosen.enforce_budget.or(default.enforce_budget).unwrap_or(true),
            banned: list_or_default(&chosen.banned, &default.banned),
            banned_tags: list_or_default(&chosen.banned_tags, &default.banned_tags),
            exclusive: list_or_default(&chosen.exclusive, &default.exclusive),
            limits,
            ruleset_combos: chosen.ruleset_combos.or(default.ruleset_combos).unwrap_or(true),
            slot_count: slot_count.max(slot_counts.min).min(slot_counts.max) as usize,
        }
    }

    /// The budget, if it applies.
    pub fn cap(&self) -> Option<i64> {
        self.enforce_budget.then_some(self.budget)
    }
}

impl Judge<'_> {
    pub(super) fn option_findings(&self) -> Vec<Finding> {
        let chosen = &self.library.options;
        let mut found = unknown_keys(&chosen.extra, Options::KEYS);
        if let Some(finding) = self.check_budget() {
            found.push(finding.under("budget"));
        }
        if let Some(slots) = chosen.slot_count
            && slots != self.options.slot_count as i64
        {
            let message = format!("There are {} slots, not {slots}.", self.rules.slot_counts());
            found.push(code::BAD_OPTION.says(message).under("slot_count"));
        }
        for (tag, most) in &chosen.limits {
            if *most < 0 {
                let message = format!("A limit is 0 or more, not {most}.");
                found.push(code::BAD_OPTION.says(message).under(tag).under("limits"));
            }
        }
        for finding in self.idle_ids(chosen.banned.as_deref().unwrap_or_default()) {
            found.push(finding.under("banned"));
        }
        for (index, group) in chosen.exclusive.iter().flatten().enumerate() {
            for finding in self.idle_ids(group) {
                found.push(finding.under(index).under("exclusive"));
            }
        }
        found
    }

    fn check_budget(&self) -> Option<Finding> {
        let terms = &self.rules.terms;
        let budget = self.options.budget;
        if let Some(range) = self.rules.budgets
            && !range.contains(budget)
        {
            return Some(code::BAD_OPTION.says(format!("The {} is {range}, not {budget}.", terms.budget)));
        }
        if budget < 0 {
            return Some(code::BAD_OPTION.says(format!("The {} is 0 or more, not {budget}.", terms.budget)));
        }
        let least = self.total(&vec![None; self.slots().len()]).known();
        if self.options.enforce_budget && budget < least {
            let message = format!(
                "No {} fits {} of {budget}: the cheapest costs {least}.",
                terms.unit,
                a(&terms.budget)
            );
            return Some(code::IDLE_OPTION.says(message));
        }
        None
    }

    fn idle_ids(&self, ids: &[String]) -> Vec<Finding> {
        let mut found = Vec::new();
        for (index, id) in ids.iter().enumerate() {
            if !self.knows_id(id) {
                let message = format!("No ability or {} goes by {}.", self.rules.terms.look, quote(id));
                found.push(code::IDLE_OPTION.says(message).under(index));
            }
        }
        found
    }
}
