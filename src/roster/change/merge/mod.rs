//! Taking records out of one library and into another.

pub mod base;
mod entry;
pub mod games;
pub mod plan;

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::factions;
use super::ids::Ids;
use crate::model::text::{count, join, quote};
use crate::model::{Kind, Library, Place, Record, Ruleset, Text};
use crate::roster::{Refusal, results};
use crate::rules::Judge;

/// The chosen records with the abilities and icons that they need, in the library's order.
fn with_dependencies(judge: Judge, chosen: &[Place]) -> Vec<Place> {
    let library = judge.library;
    let needed = |id: &str| judge.place(id).filter(|place| place.kind != Kind::Unit);
    let mut wanted = chosen.to_vec();
    for place in chosen.iter().filter(|place| place.kind == Kind::Unit) {
        let unit = &library.units[place.index];
        wanted.extend(unit.slots.ids().filter_map(needed));
        wanted.extend(needed(&unit.look));
    }
    let abilities = wanted.iter().filter(|place| place.kind == Kind::Ability);
    let icons: Vec<Place> = abilities
        .filter_map(|place| needed(&library.abilities[place.index].icon))
        .collect();
    wanted.extend(icons);
    wanted.sort_unstable();
    wanted.dedup();
    wanted
}

/// The chosen records with all that they need, as a library of their own; `None` takes everything.
/// It names its ruleset by id, and carries no owner or role, and no bookkeeping but the marks on its abilities.
pub fn extract(judge: Judge, chosen: Option<&[Place]>) -> Library {
    let source = judge.library;
    let wanted = match chosen {
        Some(chosen) => with_dependencies(judge, chosen),
        None => source.places().collect(),
    };
    let mut library = Library {
        role: Text::default(),
        options: source.options.clone(),
        glossary: source.glossary.clone(),
        factions: source.factions.clone(),
        columns: source.columns.clone(),
        results: source.results.clone(),
        kits: source.kits.clone(),
        ..Library::new(&source.name, &judge.rules.id)
    };
    for ids in library.options.id_lists_mut() {
        ids.retain(|id| judge.place(id).is_none_or(|place| wanted.binary_search(&place).is_ok()));
    }
    for place in wanted {
        library.put(None, source.record(place));
    }
    if chosen.is_some() {
        let ids: HashSet<&str> = library.units.iter().map(|unit| &*unit.id).collect();
        library
            .results
            .retain(|game| game.played().any(|unit| ids.contains(&*unit.id)));
        library
            .factions
            .retain(|faction| library.units.iter().any(|unit| unit.has_tag(faction)));
        results::drop_unused_kits(&mut library);
    }
    let used: HashSet<&str> = library.units.iter().flat_map(|unit| unit.slots.ids()).collect();
    let mut marks = source.marks.clone();
    marks.retain(|id, _| used.contains(id.as_str()));
    Library { marks, ..library }
}

/// The pictures in `source` of the icons that `records` have or use.
pub fn pictures_for(source: &Library, records: &Library) -> BTreeMap<String, String> {
    let looks = records.units.iter().map(|unit| &*unit.look);
    let icons = records.abilities.iter().map(|ability| &*ability.icon);
    let used: HashSet<&str> = looks
        .chain(icons)
        .chain(records.icons.iter().map(|icon| &*icon.id))
        .collect();
    let mut pictures = source.pictures.clone();
    pictures.retain(|icon, _| used.contains(icon.as_str()));
    pictures
}

/// A picture that `target` has already stays.
fn add_pictures(target: &mut Library, pictures: &BTreeMap<String, String>, new_ids: &BTreeMap<String, String>) {
    for (icon, picture) in pictures {
        let icon = new_ids.get(icon).unwrap_or(icon);
        if !target.pictures.contains_key(icon) {
            target.set_picture(icon, picture.clone());
        }
    }
}

/// Adds the records of another of the user's libraries, with the pictures, marks, factions and glossary that `target` lacks.
pub fn copy_into(
    rules: &Ruleset,
    target: &mut Library,
    source: &Library,
    on_conflict: Option<OnConflict>,
) -> Result<Merged, Refusal> {
    let merged = merge(rules, target, source, &|_| on_conflict)?;
    add_pictures(target, &source.pictures, &merged.new_ids);
    add_marks(target, new_marks(rules, target, source));
    for faction in &source.factions {
        factions::add(target, faction);
    }
    for (buff, text) in &source.glossary {
        if target.gloss(buff).is_empty() {
            target.set_gloss(buff, text);
        }
    }
    Ok(merged)
}

/// Without what is the designer's alone: notes, ideas, own columns and results.
pub fn without_private(mut library: Library) -> Library {
    library.units.retain(|unit| !unit.is_idea());
    library.columns.clear();
    library.results.clear();
    library.kits.clear();
    for place in library.places().collect::<Vec<_>>() {
        let mut record = library.record(place);
        record.clear_private_fields();
        library.put(Some(place.index), record);
    }
    library
}

/// Their marks on what neither the ruleset nor my own marks settle: each ability's id, a tag, and whether it has that.
pub fn new_marks(rules: &Ruleset, mine: &Library, theirs: &Library) -> Vec<(String, String, bool)> {
    let mut marks = Vec::new();
    for listed in &rules.catalog {
        for (tag, has_it) in theirs.marks.get(&listed.id).into_iter().flatten() {
            let is_marked = mine.marks.get(&listed.id).is_some_and(|marks| marks.contains_key(tag));
            if listed.maybe.contains(tag) && !is_marked {
                marks.push((listed.id.clone(), tag.clone(), *has_it));
            }
        }
    }
    marks
}

fn add_marks(target: &mut Library, marks: Vec<(String, String, bool)>) {
    for (id, tag, has_it) in marks {
        target.marks.entry(id).or_default().entry(tag).or_insert(has_it);
    }
}

/// What to do when an arriving record has the id of a different one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnConflict {
    Keep,
    Replace,
    Rename,
}

#[derive(Debug, Default)]
pub struct Merged {
    pub added: Vec<Place>,
    pub updated: Vec<Place>,
    pub deleted: usize,
    /// How many were there already, or gave way to what was.
    pub unchanged: usize,
    /// For each record that came under another id, its id in the source and its id here.
    pub new_ids: BTreeMap<String, String>,
    /// The names of those whose id a different record has, and for which nothing was chosen.
    pub conflicts: Vec<String>,
}

impl Merged {
    pub fn summary(&self, rules: &Ruleset) -> String {
        let mut added = Vec::new();
        for kind in Kind::ALL {
            let of_kind = self.added.iter().filter(|place| place.kind == kind).count();
            if of_kind > 0 {
                added.push(count(of_kind, rules.kind_word(kind)));
            }
        }
        let mut summary = if added.is_empty() {
            "nothing".into()
        } else {
            join(added, "and")
        };
        summary += " added";
        if !self.updated.is_empty() {
            summary += &format!(", {} changed", self.updated.len());
        }
        if self.deleted > 0 {
            summary += &format!(", {} deleted", self.deleted);
        }
        if self.unchanged > 0 {
            summary += &format!(", {} unchanged", self.unchanged);
        }
        summary
    }
}

/// A record's content without its id.
fn content(record: &Record) -> String {
    let mut record = record.clone();
    *record.id_mut() = Text::default();
    serde_json::to_string(&record).unwrap_or_default()
}

/// What it takes to give a record another id. It is costly, so it is made only when one needs it.
struct Renaming {
    ids: Ids,
    by_content: HashMap<String, Place>,
}

struct Merger<'a> {
    rules: &'a Ruleset,
    source: &'a Library,
    target: &'a mut Library,
    on_conflict: &'a dyn Fn(&Record) -> Option<OnConflict>,
    /// The first record of the target with each id.
    holders: HashMap<String, Place>,
    arrived_ids: HashSet<String>,
    renaming: Option<Renaming>,
    merged: Merged,
}

impl Merger<'_> {
    fn take(&mut self, mut record: Record) -> Result<(), Refusal> {
        follow_new_ids(&mut record, &self.merged.new_ids);
        let id = record.id().to_string();
        let id_identifies_it = !id.is_empty() && self.arrived_ids.insert(id.clone());
        let Some(&holder) = self.holders.get(&id) else {
            self.add(record);
            return Ok(());
        };
        if self.target.record(holder) == record {
            self.merged.unchanged += 1;
            return Ok(());
        }
        if !id_identifies_it {
            // The id is missing, or the source uses it twice, so the record goes by its content.
            self.add_under_another_id(record);
            return Ok(());
        }
        self.resolve_conflict(record, holder)
    }

    fn resolve_conflict(&mut self, record: Record, holder: Place) -> Result<(), Refusal> {
        let id = record.id().to_string();
        match (self.on_conflict)(&record) {
            Some(OnConflict::Rename) => {
                let new_id = self.add_under_another_id(record);
                self.merged.new_ids.insert(id, new_id);
            }
            Some(_) if holder.kind != record.kind() => {
                return Err(Refusal::Because(format!(
                    "{} is another kind of thing here; only renaming can import it.",
                    quote(&id)
                )));
            }
            Some(OnConflict::Replace) => self.merged.updated.push(self.target.put(Some(holder.index), record)),
            Some(OnConflict::Keep) => self.merged.unchanged += 1,
            None => self.merged.conflicts.push(record.label().to_owned()),
        }
        Ok(())
    }

    /// Returns its id in the target: a new one, or that of a record which is equal apart from the id.
    fn add_under_another_id(&mut self, mut record: Record) -> String {
        let target = &*self.target;
        let renaming = self.renaming.get_or_insert_with(|| Renaming {
            ids: Ids::of(self.rules, target).and(Ids::of(self.rules, self.source)),
            by_content: target
                .places()
                .map(|place| (content(&target.record(place)), place))
                .collect(),
        });
        if let Some(&equal) = renaming.by_content.get(&content(&record)) {
            self.merged.unchanged += 1;
            return target.id(equal).to_string();
        }
        renaming.ids.assign(&mut record);
        let id = record.id().to_string();
        self.add(record);
        id
    }

    fn add(&mut self, record: Record) {
        let place = self.target.put(None, record);
        self.holders.insert(self.target.id(place).to_string(), place);
        if let Some(renaming) = &mut self.renaming {
            renaming.by_content.insert(content(&self.target.record(place)), place);
        }
        self.merged.added.push(place);
    }
}

/// Makes a record refer to others by their new ids.
fn follow_new_ids(record: &mut Record, new_ids: &BTreeMap<String, String>) {
    let follow = |id: &mut Text| {
        if let Some(new) = new_ids.get(&**id) {
            *id = new.as_str().into();
        }
    };
    match record {
        Record::Ability(ability) => follow(&mut ability.icon),
        Record::Unit(unit) => {
            follow(&mut unit.look);
            for (_, id) in &mut unit.slots.0 {
                if let Some(new) = new_ids.get(id.as_str()) {
                    *id = new.into();
                }
            }
        }
        Record::Platform(_) | Record::Icon(_) => {}
    }
}

/// The library with some records under other ids.
pub fn with_new_ids(mut library: Library, new_ids: &BTreeMap<String, String>) -> Library {
    if new_ids.is_empty() {
        return library;
    }
    for place in library.places().collect::<Vec<_>>() {
        let mut record = library.record(place);
        follow_new_ids(&mut record, new_ids);
        if let Some(new) = new_ids.get(&**record.id()) {
            *record.id_mut() = new.as_str().into();
        }
        library.put(Some(place.index), record);
    }
    games::follow_new_ids(&mut library.results, &mut library.kits, new_ids);
    library
}

/// Adds `source`'s records to `target`, whose options stay. A conflict that `on_conflict` leaves open is only listed.
pub fn merge(
    rules: &Ruleset,
    target: &mut Library,
    source: &Library,
    on_conflict: &dyn Fn(&Record) -> Option<OnConflict>,
) -> Result<Merged, Refusal> {
    let mut holders = HashMap::default();
    for place in target.places() {
        holders.entry(target.id(place).to_string()).or_insert(place);
    }
    let mut merger = Merger {
        rules,
        source,
        target,
        on_conflict,
        holders,
        arrived_ids: HashSet::default(),
        renaming: None,
        merged: Merged::default(),
    };
    for kind in Kind::NEEDED_FIRST {
        for place in source.places_of(kind) {
            merger.take(source.record(place))?;
        }
    }
    Ok(merger.merged)
}
