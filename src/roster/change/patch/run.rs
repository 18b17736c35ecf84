//! Carrying out a patch's edits on a copy of a library.

use foldhash::HashMap;

use super::read::Edit;
use super::{code, fields};
use crate::model::text::{did_you_mean, quote};
use crate::model::{Kind, Library, Place, Record, Unit};
use crate::notation::ini::schema::Typed;
use crate::notation::ini::{self, Collector};
use crate::notation::search::Query;
use crate::roster::view::{facets, listing};
use crate::rules::Judge;
use crate::rules::ability::blank_ability;

struct Run<'r, 'a> {
    collector: &'r mut Collector<'a>,
    /// The library as it was; icons, slots and options stay as they are throughout.
    judge: Judge<'r>,
    library: Library,
    places: HashMap<(Kind, String), Place>,
}

/// The library as the edits leave it.
pub fn run(judge: Judge, edits: &[Edit], collector: &mut Collector) -> Library {
    let mut places = HashMap::default();
    for place in judge.library.places() {
        places
            .entry((place.kind, judge.library.id(place).to_string()))
            .or_insert(place);
    }
    let mut run = Run {
        collector,
        judge,
        library: judge.library.clone(),
        places,
    };
    // As in the mod, every creation comes before any edit, so a clone never has its source's edits.
    let mut ready = Vec::new();
    for edit in edits {
        if run.create(edit) {
            ready.push(edit);
        }
    }
    for edit in ready {
        run.edit(edit);
    }
    run.library
}

impl Run<'_, '_> {
    /// `at` is where to report an id that nothing has.
    fn find(&mut self, kind: Kind, id: &str, at: &Typed) -> Option<Place> {
        if let Some(place) = self.places.get(&(kind, id.to_owned())) {
            return Some(*place);
        }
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
        let message = format!("No {word} has the id {}, so this entry is skipped.{hint}", quote(id));
        self.collector.add(&at.span, code::NO_MATCH.says(message));
        None
    }

    /// Makes the edit's record if it asks for that and none has the id. False if the edit must be skipped.
    fn create(&mut self, edit: &Edit) -> bool {
        let Some(id) = edit.id() else { return true };
        let kind = edit.list.kind;
        let fields = &edit.fields;
        if !fields.is_true("Create") {
            if let Some(source) = fields.get("CloneFrom") {
                let finding = ini::code::BAD_CREATION.says("CloneFrom does nothing without Create=true.");
                self.collector.add(&source.span, finding.fix("Add Create=true."));
            }
            return true;
        }
        if self.places.contains_key(&(kind, id.to_owned())) {
            let message = format!("{} exists already, so this entry edits it.", quote(id));
            self.collector.add(
                &fields.get("Create").unwrap_or(fields).span,
                code::ALREADY_THERE.says(message),
            );
            return true;
        }
        let Some(mut record) = self.starting_record(kind, fields) else {
            return false;
        };
        *record.id_mut() = id.into();
        self.places
            .insert((kind, id.to_owned()), self.library.put(None, record));
        true
    }

    /// The record to clone, or a blank one.
    fn starting_record(&mut self, kind: Kind, fields: &Typed) -> Option<Record> {
        if let (Some(at), Some(source)) = (fields.get("CloneFrom"), fields.text("CloneFrom")) {
            let place = self.find(kind, source, at)?;
            return Some(self.library.record(place));
        }
        Some(match kind {
            Kind::Unit => Record::Unit(Unit::default()),
            _ => Record::Ability(blank_ability(self.judge, "")),
        })
    }

    /// The records that a filter finds, as the edits before it have left them.
    fn matches(&mut self, kind: Kind, filter: &str, at: &Typed) -> Vec<Place> {
        let query = Query::parse(filter);
        // With a misspelt word, `non-[…]` would match everything.
        let found = self
            .judge
            .with_library(&self.library, |judge| match facets::problem(judge, &query) {
                Some(mistake) => Err(mistake),
                None => Ok(listing::select(judge, &[kind], &query)),
            });
        let mut message = "This filter matches nothing, so the entry is skipped.".to_owned();
        match found {
            Ok(places) if !places.is_empty() => return places,
            Ok(_) => {}
            Err(mistake) => message += &format!(" {}", mistake.message),
        }
        self.collector.add(&at.span, code::NO_MATCH.says(message));
        Vec::new()
    }

    fn edit(&mut self, edit: &Edit) {
        let Some(at) = edit.fields.get(edit.list.id_key).or(edit.fields.get("Where")) else {
            return;
        };
        let places = match edit.id() {
            Some(id) => Vec::from_iter(self.find(edit.list.kind, id, at)),
            None => self.matches(edit.list.kind, edit.fields.text("Where").unwrap_or_default(), at),
        };
        let grants = fields::known_grants(self.collector, self.judge.rules, &edit.fields);
        for place in places {
            let mut record = self.library.record(place);
            fields::edit_record(self.judge.rules, &mut record, &edit.fields, &grants);
            self.library.put(Some(place.index), record);
        }
    }
}
