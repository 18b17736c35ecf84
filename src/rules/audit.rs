//! Findings for records as they stand in a library, and for the library as a whole.

use super::{Judge, code, describe, unit};
use crate::model::lenient::Extra;
use crate::model::text::{a, did_you_mean, join, quote};
use crate::model::{Ability, Finding, Kind, Place, Record, Verdict};

const LIBRARY_KEYS: &str =
    "format name ruleset role owner options icons platform_abilities abilities units described entered marks built_on";
const OPTION_KEYS: &str = "budget enforce_budget banned banned_tags exclusive ruleset_combos limits slot_count";
const GRANT_KEYS: &str = "buff target radius duration charges value";

fn unknown_keys<'a>(extra: &'a Extra, known: &'a str) -> impl Iterator<Item = Finding> + 'a {
    // Editors add `$schema` to find the JSON Schema.
    extra.keys().filter(|key| *key != "$schema").map(move |key| {
        let hint = did_you_mean(key, known.split(' '));
        code::UNKNOWN_KEY
            .says(format!(
                "The key {} is unknown; it is kept and ignored.{hint}",
                quote(key)
            ))
            .under(key)
    })
}

impl Judge<'_> {
    /// A record's findings apart from its place in the library.
    pub fn record_findings(&self, record: &Record) -> Vec<Finding> {
        match record {
            Record::Unit(unit) => self.unit_findings(unit),
            Record::Ability(ability) => self.ability_findings(ability),
            Record::Platform(platform) => self.platform_findings(platform),
            Record::Icon(icon) => self.icon_findings(icon),
        }
    }

    /// The findings that decide a record's verdict, with paths inside the record.
    pub(super) fn rule_findings(&self, place: Place) -> Vec<Finding> {
        let library = self.library;
        let mut found = match place.kind {
            Kind::Unit => self.unit_findings(&library.units[place.index]),
            Kind::Ability => self.ability_findings(&library.abilities[place.index]),
            Kind::Platform => self.platform_findings(&library.platform_abilities[place.index]),
            Kind::Icon => self.icon_findings(&library.icons[place.index]),
        };
        let id = library.id(place);
        if id.is_blank() {
            found.insert(
                0,
                code::MISSING_FIELD
                    .says("An id is required; saving it from the editor makes one.")
                    .under("id"),
            );
        } else if self.is_repeated_id(id) {
            found.insert(
                0,
                code::DUPLICATE_ID
                    .says(format!("Another record has the id {} too.", quote(id)))
                    .under("id"),
            );
        }
        found
    }

    pub fn first_error(&self, place: Place) -> Option<Finding> {
        self.rule_findings(place).into_iter().find(Finding::is_error)
    }

    /// The description is still the one that was noted, and the grants are not.
    pub fn description_is_stale(&self, ability: &Ability) -> bool {
        self.library.described.get(&*ability.id).is_some_and(|noted| {
            let now = describe::description_checksum(self.rules, ability);
            *noted != now && noted.split('-').next() == now.split('-').next()
        })
    }

    pub fn verdict(&self, place: Place) -> Verdict {
        match self.pick_at(place) {
            Some(pick) if pick.broken => Verdict::Illegal,
            Some(_) => Verdict::Legal,
            None => unit::verdict(&self.rule_findings(place)),
        }
    }

    /// Everything to say about one record, errors first, with paths inside the record.
    pub fn findings(&self, place: Place) -> Vec<Finding> {
        let (library, index) = (self.library, place.index);
        let mut found = self.rule_findings(place);
        let name = library.id_and_name(place).1;
        if place.kind != Kind::Icon && !name.is_blank() && self.named(name) > 1 {
            found.push(
                code::DUPLICATE_NAME
                    .says(format!("Another record is named {} too.", quote(name)))
                    .under("name"),
            );
        }
        let (extra, known) = match place.kind {
            Kind::Unit => (&library.units[index].extra, "id name flavour look slots"),
            Kind::Ability => (
                &library.abilities[index].extra,
                "id slot name description icon bp_cost cooldown grants tags",
            ),
            Kind::Platform => (
                &library.platform_abilities[index].extra,
                "id slot name surcharge tags example",
            ),
            Kind::Icon => (&library.icons[index].extra, "id name glyph tags"),
        };
        found.extend(unknown_keys(extra, known));
        if place.kind == Kind::Unit {
            found.extend(self.check_catalog_notes(&library.units[index]));
        }
        if place.kind == Kind::Ability {
            if self.description_is_stale(&library.abilities[index]) {
                let message =
                    "The grants changed after the description was written. Rewrite it, or confirm it in the editor.";
                found.push(code::STALE_DESCRIPTION.says(message).under("description"));
            }
            for (n, grant) in library.abilities[index].grants.iter().enumerate() {
                found.extend(unknown_keys(&grant.extra, GRANT_KEYS).map(|finding| finding.under(n).under("grants")));
            }
        }
        found.sort_by_key(|finding| finding.severity);
        found
    }

    /// Every finding in the library, in the file's order.
    pub fn audit(&self) -> Vec<Finding> {
        let mut found = self.library_findings();
        for kind in [Kind::Icon, Kind::Platform, Kind::Ability, Kind::Unit] {
            for place in self.library.places_of(kind) {
                found.extend(
                    self.findings(place)
                        .into_iter()
                        .map(|finding| finding.under(place.index).under(kind.key())),
                );
            }
        }
        found
    }

    /// Findings that belong to no record.
    pub fn library_findings(&self) -> Vec<Finding> {
        let library = self.library;
        let one_of = |key: &str, word: &str, allowed: [&str; 2]| {
            let known = word.trim().is_empty() || allowed.iter().any(|own| own.eq_ignore_ascii_case(word.trim()));
            let message = || format!("The {key} is {}, not {}.", join(allowed.map(quote), "or"), quote(word));
            (!known).then(|| code::BAD_OPTION.says(message()).under(key))
        };
        let mut found: Vec<Finding> = unknown_keys(&library.extra, LIBRARY_KEYS).collect();
        found.extend(one_of("role", &library.role, ["owner", "admin"]));
        let kind = one_of(
            "kind",
            &library.owner.kind.replace('z', "s"),
            ["person", "organisation"],
        );
        let owner = kind.into_iter().chain(unknown_keys(&library.owner.extra, "kind name"));
        found.extend(owner.map(|finding| finding.under("owner")));
        found.extend(
            self.option_findings()
                .into_iter()
                .map(|finding| finding.under("options")),
        );
        found
    }

    fn option_findings(&self) -> Vec<Finding> {
        let (own, terms) = (&self.library.options, &self.rules.terms);
        let mut found: Vec<Finding> = unknown_keys(&own.extra, OPTION_KEYS).collect();
        let least = self.total(&vec![None; self.slots().len()]).known();
        let budget = self.options.budget;
        if let Some(range) = self.rules.budgets.filter(|range| !range.contains(budget)) {
            found.push(
                code::BAD_OPTION
                    .says(format!("The {} is {range}, not {budget}.", terms.budget))
                    .under("budget"),
            );
        } else if budget < 0 {
            found.push(
                code::BAD_OPTION
                    .says(format!("The {} is 0 or more, not {budget}.", terms.budget))
                    .under("budget"),
            );
        } else if self.options.enforce_budget && budget < least {
            let message = format!(
                "No {} fits {} of {budget}: the cheapest costs {least}.",
                terms.unit,
                a(&terms.budget)
            );
            found.push(code::IDLE_OPTION.says(message).under("budget"));
        }
        if let Some(n) = own.slot_count.filter(|n| *n != self.options.slot_count as i64) {
            let range = self.rules.slot_counts();
            found.push(
                code::BAD_OPTION
                    .says(format!("There are {range} slots, not {n}."))
                    .under("slot_count"),
            );
        }
        for (tag, n) in own.limits.iter().filter(|(_, n)| **n < 0) {
            found.push(
                code::BAD_OPTION
                    .says(format!("A limit is 0 or more, not {n}."))
                    .under(tag)
                    .under("limits"),
            );
        }
        let idle = |(n, id): (usize, &String)| {
            let known = self.pick(id).is_some() || self.icon(id).is_some() || self.rules.look(id).is_some();
            (!known).then(|| {
                code::IDLE_OPTION
                    .says(format!("No ability or {} has the id {}.", terms.look, quote(id)))
                    .under(n)
            })
        };
        found.extend(
            own.banned
                .iter()
                .flatten()
                .enumerate()
                .filter_map(idle)
                .map(|finding| finding.under("banned")),
        );
        for (n, group) in own.exclusive.iter().flatten().enumerate() {
            found.extend(
                group
                    .iter()
                    .enumerate()
                    .filter_map(idle)
                    .map(|finding| finding.under(n).under("exclusive")),
            );
        }
        found
    }
}
