//! Findings for records as they stand in a library, and for the library as a whole.

use super::{Judge, code, describe, unit};
use crate::model::lenient::Extra;
use crate::model::text::{did_you_mean, join, quote};
use crate::model::{Ability, Finding, Grant, Kind, Library, Owner, Place, Record, Verdict};

/// A key that is `known` is among the unknown ones where its value has the wrong shape.
pub(super) fn unknown_keys(extra: &Extra, known: &[&str]) -> Vec<Finding> {
    let mut found = Vec::new();
    // Editors add `$schema` to find the JSON Schema.
    for key in extra.keys().filter(|key| *key != "$schema") {
        let message = if known.contains(&key.as_str()) {
            let shape = expected_shape(key);
            format!("The key {} does not hold {shape}; it is kept and ignored.", quote(key))
        } else {
            let hint = did_you_mean(key, known.iter().copied());
            format!("The key {} is unknown; it is kept and ignored.{hint}", quote(key))
        };
        found.push(code::UNKNOWN_KEY.says(message).under(key));
    }
    found
}

fn expected_shape(key: &str) -> &'static str {
    match key {
        "tags" | "versions" | "factions" | "deleted_results" => "a list of texts",
        "columns" => "a list of objects with a name",
        "own" => "a text or a number for each column",
        "results" => "a list of games with their sides",
        "kits" => "a list of abilities for each kit",
        "idea" => "true or false",
        "glossary" => "a text for each buff",
        "pictures" => "a picture for each icon",
        _ => "text",
    }
}

fn check_one_of(key: &str, word: &str, allowed: [&str; 2]) -> Option<Finding> {
    if word.trim().is_empty() || allowed.iter().any(|known| known.eq_ignore_ascii_case(word.trim())) {
        return None;
    }
    let message = format!("The {key} is {}, not {}.", join(allowed.map(quote), "or"), quote(word));
    Some(code::BAD_OPTION.says(message).under(key))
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
    fn rule_findings(&self, place: Place) -> Vec<Finding> {
        let library = self.library;
        let mut found = match place.kind {
            Kind::Unit if library.is_idea(place) => return Vec::new(),
            Kind::Unit => self.unit_findings(&library.units[place.index]),
            Kind::Ability => self.ability_findings(&library.abilities[place.index]),
            Kind::Platform => self.platform_findings(&library.platform_abilities[place.index]),
            Kind::Icon => self.icon_findings(&library.icons[place.index]),
        };
        if let Some(finding) = self.check_id(library.id(place)) {
            found.insert(0, finding.under("id"));
        }
        found
    }

    fn check_id(&self, id: &str) -> Option<Finding> {
        if id.trim().is_empty() {
            Some(code::MISSING_FIELD.says("It has no “id” in the file; saving it from the editor makes one."))
        } else if self.is_repeated_id(id) {
            Some(code::DUPLICATE_ID.says(format!("Something else has the “id” {} in the file too.", quote(id))))
        } else {
            None
        }
    }

    pub fn first_error(&self, place: Place) -> Option<Finding> {
        self.rule_findings(place).into_iter().find(Finding::is_error)
    }

    /// The description is still the one that was noted, and the grants are not.
    pub fn description_is_stale(&self, ability: &Ability) -> bool {
        let Some(noted) = self.library.described.get(&*ability.id) else {
            return false;
        };
        let now = describe::description_checksum(self.rules, ability);
        let same_text = noted.split('-').next() == now.split('-').next();
        same_text && *noted != now
    }

    pub fn verdict(&self, place: Place) -> Verdict {
        match self.pick_at(place) {
            Some(pick) if pick.broken => Verdict::Illegal,
            Some(_) => Verdict::Legal,
            None => unit::verdict(&self.rule_findings(place)),
        }
    }

    /// How many records of a kind have this verdict.
    pub fn count_with(&self, kind: Kind, verdict: Verdict) -> usize {
        let places = self.library.places_of(kind);
        places
            .filter(|place| self.verdict(*place) == verdict && !self.library.is_idea(*place))
            .count()
    }

    /// Everything to say about one record, errors first, with paths inside the record.
    pub fn findings(&self, place: Place) -> Vec<Finding> {
        let library = self.library;
        let mut found = self.rule_findings(place);
        let name = library.record_name(place);
        if place.kind != Kind::Icon && !library.is_idea(place) && !name.is_blank() && self.named(name) > 1 {
            let message = format!("Something else is named {} too.", quote(name));
            found.push(code::DUPLICATE_NAME.says(message).under("name"));
        }
        let extra = match place.kind {
            Kind::Unit => &library.units[place.index].extra,
            Kind::Ability => &library.abilities[place.index].extra,
            Kind::Platform => &library.platform_abilities[place.index].extra,
            Kind::Icon => &library.icons[place.index].extra,
        };
        found.extend(unknown_keys(extra, place.kind.record_keys()));
        match place.kind {
            Kind::Unit => {
                let unit = &library.units[place.index];
                found.extend(self.check_catalog_notes(unit));
                found.extend(self.check_faction(unit).map(|finding| finding.under("tags")));
            }
            Kind::Ability => found.extend(self.ability_warnings(&library.abilities[place.index])),
            Kind::Platform | Kind::Icon => {}
        }
        found.sort_by_key(|finding| finding.severity);
        found
    }

    fn ability_warnings(&self, ability: &Ability) -> Vec<Finding> {
        let mut found = Vec::new();
        if self.description_is_stale(ability) {
            let message =
                "The grants changed after the description was written. Rewrite it, or confirm it in the editor.";
            found.push(code::STALE_DESCRIPTION.says(message).under("description"));
        }
        for (index, grant) in ability.grants.iter().enumerate() {
            for finding in unknown_keys(&grant.extra, Grant::KEYS) {
                found.push(finding.under(index).under("grants"));
            }
        }
        found
    }

    /// Every finding in the library, in the file's order.
    pub fn audit(&self) -> Vec<Finding> {
        let mut found = self.library_findings();
        for kind in Kind::NEEDED_FIRST {
            for place in self.library.places_of(kind) {
                for finding in self.findings(place) {
                    found.push(finding.under(place.index).under(kind.key()));
                }
            }
        }
        found
    }

    /// Findings that belong to no record.
    pub fn library_findings(&self) -> Vec<Finding> {
        let library = self.library;
        let mut found = unknown_keys(&library.extra, Library::KEYS);
        found.extend(check_one_of("role", &library.role, ["owner", "admin"]));
        for finding in self.owner_findings() {
            found.push(finding.under("owner"));
        }
        for finding in self.option_findings() {
            found.push(finding.under("options"));
        }
        found
    }

    fn owner_findings(&self) -> Vec<Finding> {
        let owner = &self.library.owner;
        let in_british_spelling = owner.kind.replace('z', "s");
        let mut found = Vec::new();
        found.extend(check_one_of("kind", &in_british_spelling, ["person", "organisation"]));
        found.extend(unknown_keys(&owner.extra, Owner::KEYS));
        found
    }
}
