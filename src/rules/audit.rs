//! Findings for records as they stand in a library, and for the library as a whole.

use super::{Judge, code, describe, unit};
use crate::model::lenient::{Extra, Later};
use crate::model::text::{did_you_mean, join, quote};
use crate::model::{Ability, Field, Finding, GrantField, Kind, Library, Place, Record, Verdict};

const LIBRARY_KEYS: &[&str] = &[
    "format",
    "name",
    "ruleset",
    "role",
    "owner",
    "options",
    "glossary",
    "icons",
    "platform_abilities",
    "abilities",
    "units",
    "described",
    "entered",
    "marks",
    "built_on",
    "versions",
];

pub(super) fn unknown_keys<'a>(extra: &Extra, known: impl IntoIterator<Item = &'a str> + Clone) -> Vec<Finding> {
    let mut found = Vec::new();
    // Editors add `$schema` to find the JSON Schema.
    for key in extra.keys().filter(|key| *key != "$schema") {
        let hint = did_you_mean(key, known.clone());
        let message = format!("The key {} is unknown; it is kept and ignored.{hint}", quote(key));
        found.push(code::UNKNOWN_KEY.says(message).under(key));
    }
    found
}

fn check_shape<T: Default + PartialEq>(value: &Later<T>, key: &str, shape: &str) -> Option<Finding> {
    let message = || format!("The key {} does not hold {shape}; it is kept and ignored.", quote(key));
    value
        .has_another_shape()
        .then(|| code::UNKNOWN_KEY.says(message()).under(key))
}

fn misshapen_keys(library: &Library, Place { kind, index }: Place) -> impl Iterator<Item = Finding> {
    let notes = |notes| check_shape(notes, "notes", "text");
    let findings = match kind {
        Kind::Unit => {
            let unit = &library.units[index];
            [
                notes(&unit.notes),
                check_shape(&unit.tags, "tags", "a list of texts"),
                check_shape(&unit.idea, "idea", "true or false"),
            ]
        }
        Kind::Ability => [notes(&library.abilities[index].notes), None, None],
        Kind::Platform => {
            let platform = &library.platform_abilities[index];
            [
                notes(&platform.notes),
                check_shape(&platform.description, "description", "text"),
                None,
            ]
        }
        Kind::Icon => [None, None, None],
    };
    findings.into_iter().flatten()
}

fn record_keys(kind: Kind) -> impl Iterator<Item = &'static str> + Clone {
    let others: &[&str] = match kind {
        Kind::Unit => &["id", "slots", "idea"],
        Kind::Ability => &["id", "grants"],
        Kind::Platform => &["id", "example"],
        Kind::Icon => &["id"],
    };
    Field::of(kind)
        .iter()
        .map(|field| field.key())
        .chain(others.iter().copied())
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
        found.extend(unknown_keys(extra, record_keys(place.kind)));
        found.extend(misshapen_keys(library, place));
        match place.kind {
            Kind::Unit => found.extend(self.check_catalog_notes(&library.units[place.index])),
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
            for finding in unknown_keys(&grant.extra, GrantField::all().map(GrantField::key)) {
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
        let mut found = unknown_keys(&library.extra, LIBRARY_KEYS.iter().copied());
        found.extend(check_one_of("role", &library.role, ["owner", "admin"]));
        found.extend(check_shape(&library.glossary, "glossary", "a text for each buff"));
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
        found.extend(unknown_keys(&owner.extra, ["kind", "name"]));
        found
    }
}
