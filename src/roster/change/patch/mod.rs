//! Edit files for our own library: balance patches in the syntax of XCOM 2's Ability Editor.

pub mod code;
mod fields;
mod read;
pub mod write;

#[cfg(test)]
mod tests;

use crate::model::text::{did_you_mean, quote};
use crate::model::{Finding, Kind, Library, Place, Record, Ruleset, Severity, Unit};
use crate::notation::ini::schema::Typed;
use crate::notation::ini::{self, Collector};
use crate::notation::search::{self, Query};
use crate::roster::Refusal;
use crate::roster::view::diff::{self, Task};
use crate::roster::view::facets;
use crate::roster::view::listing::search_text;
use crate::rules::ability::blank_ability;
use crate::rules::{Index, Judge};
use read::Edit;

/// What a patch would do to a library.
pub struct Patched {
    pub library: Library,
    /// Findings in the file, with their lines.
    pub findings: Vec<Finding>,
    /// An error for each record that it would make illegal.
    pub broken: Vec<Finding>,
    pub tasks: Vec<Task>,
}

struct Run<'r, 'a> {
    collector: Collector<'a>,
    /// The library as it was; icons, slots and options stay as they are throughout.
    judge: Judge<'r>,
    library: Library,
    places: foldhash::HashMap<(Kind, String), Place>,
}

impl Run<'_, '_> {
    fn find(&mut self, kind: Kind, id: &str, at: &Typed) -> Option<Place> {
        let found = self.places.get(&(kind, id.to_owned())).copied();
        if found.is_none() {
            let word = if kind == Kind::Ability {
                "composed ability"
            } else {
                &self.judge.rules.terms.unit
            };
            let hint = did_you_mean(
                id,
                self.library
                    .places_of(kind)
                    .take(500)
                    .map(|place| &**self.library.id(place)),
            );
            self.collector.add(
                &at.span,
                code::NO_MATCH.says(format!(
                    "No {word} has the id {}, so this entry is skipped.{hint}",
                    quote(id)
                )),
            );
        }
        found
    }

    /// Makes the entry's record if it asks for that and none has the id. False if the entry must be skipped.
    fn create(&mut self, Edit { kind, fields, .. }: &Edit, id: &str) -> bool {
        let exists = self.places.contains_key(&(*kind, id.to_owned()));
        if let Some(source) = fields.get("CloneFrom").filter(|_| !fields.is_true("Create")) {
            self.collector.add(
                &source.span,
                ini::code::BAD_CREATION
                    .says("CloneFrom does nothing without Create=true.")
                    .fix("Add Create=true."),
            );
        }
        if let Some(create) = fields.get("Create").filter(|_| exists && fields.is_true("Create")) {
            self.collector.add(
                &create.span,
                code::ALREADY_THERE.says(format!("{} exists already, so this entry edits it.", quote(id))),
            );
        }
        if exists || !fields.is_true("Create") {
            return true;
        }
        let mut record = match fields.get("CloneFrom").zip(fields.text("CloneFrom")) {
            Some((at, source)) => match self.find(*kind, source, at) {
                Some(place) => self.library.record(place),
                None => return false,
            },
            None if *kind == Kind::Unit => Record::Unit(Unit::default()),
            None => Record::Ability(blank_ability(self.judge, "")),
        };
        *record.id_and_name_mut().0 = id.into();
        self.places
            .insert((*kind, id.to_owned()), self.library.put(None, record));
        true
    }

    /// The records that a filter finds, as the entries before it have left them.
    fn matches(&mut self, kind: Kind, filter: &str, at: &Typed) -> Vec<Place> {
        let index = Index::new(self.judge.rules, &self.library);
        let (judge, query) = (
            Judge::new(self.judge.rules, &self.library, &index),
            Query::parse(filter),
        );
        let all: Vec<Place> = self.library.places_of(kind).collect();
        let names: Vec<String> = all.iter().map(|place| search_text(judge, *place)).collect();
        let found = search::fuzzy(&query.fuzzy, &names).into_iter().map(|n| all[n]);
        // With a misspelt word, `non-[…]` would match everything.
        let problem = facets::problem(judge, &query).map(|mistake| mistake.message);
        let found: Vec<Place> = found
            .filter(|place| problem.is_none() && query.admits(&facets::of(judge, *place)))
            .collect();
        if found.is_empty() {
            let message = format!(
                "This filter matches nothing, so the entry is skipped. {}",
                problem.unwrap_or_default()
            );
            self.collector.add(&at.span, code::NO_MATCH.says(message.trim_end()));
        }
        found
    }

    fn edit(&mut self, edit: &Edit) {
        let Some(at) = edit.fields.get(edit.key).or(edit.fields.get("Where")) else {
            return;
        };
        let places = match edit.id() {
            Some(id) => Vec::from_iter(self.find(edit.kind, id, at)),
            None => self.matches(edit.kind, edit.fields.text("Where").unwrap_or_default(), at),
        };
        let grants = fields::known_grants(&mut self.collector, self.judge.rules, &edit.fields);
        for place in places {
            match place.kind {
                Kind::Unit => fields::edit_unit(self.judge.rules, &mut self.library.units[place.index], &edit.fields),
                _ => fields::edit_ability(
                    self.judge,
                    &mut self.library.abilities[place.index],
                    &edit.fields,
                    &grants,
                ),
            }
        }
    }
}

/// The errors that `after` has and `before` did not.
fn new_errors(before: Judge, after: Judge) -> Vec<Finding> {
    let mut errors = Vec::new();
    for place in [Kind::Ability, Kind::Unit]
        .into_iter()
        .flat_map(|kind| after.library.places_of(kind))
    {
        if after.first_error(place).is_none() {
            continue;
        }
        // A patch only appends, so a record keeps its place.
        let old = if place.index < before.library.count(place.kind) {
            before.findings(place)
        } else {
            Vec::new()
        };
        let fresh = after
            .findings(place)
            .into_iter()
            .filter(|own| own.is_error() && !old.contains(own));
        let named = |own: Finding| Finding {
            message: format!("{}: {}", after.library.label(place), own.message),
            ..own
        };
        errors.extend(fresh.map(|own| named(own).under(place.index).under(place.kind.key())));
    }
    errors
}

pub fn try_out(rules: &Ruleset, library: &Library, text: &str, file: &str) -> Patched {
    let index = Index::new(rules, library);
    let judge = Judge::new(rules, library, &index);
    let mut collector = Collector::new(text);
    let mut edits = read::edits(&mut collector, rules);
    let mut run = Run {
        collector,
        judge,
        library: library.clone(),
        places: Default::default(),
    };
    library.places().for_each(|place| {
        _ = run
            .places
            .entry((place.kind, library.id(place).to_string()))
            .or_insert(place)
    });
    // As in the mod, every creation comes before any edit, so a clone never has its source's edits.
    edits.retain(|edit| edit.id().is_none_or(|id| run.create(edit, id)));
    edits.iter().for_each(|edit| run.edit(edit));
    crate::notation::library::normalise(&mut run.library, rules);
    let index = Index::new(rules, &run.library);
    let after = Judge::new(rules, &run.library, &index);
    let (broken, tasks) = (
        new_errors(judge, after),
        diff::between(judge, after, crate::roster::view::form::all),
    );
    Patched {
        findings: run.collector.finish(file),
        broken,
        tasks,
        library: run.library,
    }
}

impl Patched {
    /// Why it may not be applied, if it may not.
    pub fn refusal(&self, allow_warnings: bool) -> Option<Refusal> {
        let reason = if self.library.is_admin() {
            return Some(Refusal::admin());
        } else if self.findings.iter().any(Finding::is_error) {
            "The patch has errors.".into()
        } else if self.findings.iter().any(|own| own.severity == Severity::Warning) && !allow_warnings {
            "Warnings stop a patch, unless they are allowed.".into()
        } else if !self.broken.is_empty() {
            // A unit that is broken only through its ability adds nothing to that ability's own error.
            let causes = self.broken.iter().filter(|own| {
                own.code != crate::rules::code::ILLEGAL_ABILITY
                    || self.broken.iter().all(|other| other.code == own.code)
            });
            causes
                .take(20)
                .fold("It would make records illegal:".to_owned(), |text, own| {
                    text + "\n  " + &own.message
                })
        } else {
            return None;
        };
        Some(Refusal::Because(reason))
    }

    /// Each field's old and new value, and the units affected.
    pub fn describe(&self, rules: &Ruleset) -> Vec<String> {
        let index = Index::new(rules, &self.library);
        let judge = Judge::new(rules, &self.library, &index);
        let spelt_out = |task: &Task| match task.verb {
            diff::Verb::Create => Task {
                differences: crate::roster::view::form::differences(
                    &[],
                    &crate::roster::view::form::all(judge, &task.record),
                ),
                ..task.clone()
            },
            _ => task.clone(),
        };
        diff::list(judge, &self.tasks.iter().map(spelt_out).collect::<Vec<_>>(), "Affects")
    }
}
