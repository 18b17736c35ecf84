//! Taking records out of one library and into another.

use foldhash::{HashMap, HashSet};

use crate::model::text::{count, join, quote};
use crate::model::{Kind, Library, Place, Record, Ruleset, Text};
use crate::roster::Refusal;
use crate::roster::change::ids::Ids;
use crate::rules::Judge;

/// The chosen records with all that they need, as a library of their own; `None` takes everything.
/// It names its ruleset by id, and carries no owner, role or bookkeeping.
pub fn extract(judge: Judge, chosen: Option<&[Place]>) -> Library {
    let source = judge.library;
    let mut wanted: Vec<Place> = chosen.map_or_else(|| source.places().collect(), <[Place]>::to_vec);
    for kind in [Kind::Unit, Kind::Ability] {
        let needs = wanted
            .iter()
            .filter(|place| place.kind == kind)
            .flat_map(|place| match kind {
                Kind::Unit => source.units[place.index]
                    .slots
                    .ids()
                    .chain([&*source.units[place.index].look])
                    .collect(),
                _ => vec![&*source.abilities[place.index].icon],
            });
        wanted.extend(
            needs
                .filter_map(|id| judge.place(id))
                .filter(|place| place.kind != Kind::Unit)
                .collect::<Vec<_>>(),
        );
    }
    wanted.sort_unstable();
    wanted.dedup();
    let mut library = Library {
        role: Text::default(),
        options: source.options.clone(),
        ..Library::new(&source.name, &judge.rules.id)
    };
    let present = |id: &String| judge.place(id).is_none_or(|place| wanted.binary_search(&place).is_ok());
    let options = &mut library.options;
    options
        .banned
        .iter_mut()
        .chain(options.exclusive.iter_mut().flatten())
        .for_each(|ids| ids.retain(present));
    wanted
        .into_iter()
        .for_each(|place| _ = library.put(None, source.record(place)));
    library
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
    pub replaced: Vec<Place>,
    /// How many were there already, or gave way to what was.
    pub skipped: usize,
    /// The names of those whose id a different record has.
    pub conflicts: Vec<String>,
}

impl Merged {
    pub fn summary(&self, rules: &Ruleset) -> String {
        let of_kind = |kind: Kind| (self.added.iter().filter(|place| place.kind == kind).count(), kind);
        let added = Kind::ALL
            .map(of_kind)
            .into_iter()
            .filter(|(n, _)| *n > 0)
            .map(|(n, kind)| count(n, rules.kind_word(kind)));
        let added = Some(join(added, "and"))
            .filter(|text| !text.is_empty())
            .unwrap_or("nothing".into());
        let others = [(self.replaced.len(), "replaced"), (self.skipped, "skipped")];
        format!("{added} added")
            + &others
                .iter()
                .filter(|(n, _)| *n > 0)
                .map(|(n, verb)| format!(", {n} {verb}"))
                .collect::<String>()
    }
}

/// A record's content without its id.
fn content(record: &Record) -> String {
    let mut record = record.clone();
    *record.id_and_name_mut().0 = Text::default();
    serde_json::to_string(&record).unwrap_or_default()
}

fn relink(record: &mut Record, renamed: &HashMap<String, String>) {
    let follow = |id: &mut Text| renamed.get(&**id).into_iter().for_each(|new| *id = new.as_str().into());
    match record {
        Record::Ability(ability) => follow(&mut ability.icon),
        Record::Unit(unit) => {
            follow(&mut unit.look);
            unit.slots
                .0
                .iter_mut()
                .for_each(|(_, id)| renamed.get(id.as_str()).into_iter().for_each(|new| *id = new.into()));
        }
        _ => {}
    }
}

/// Adds `source`'s records to `target`, whose options stay. With no `on_conflict`, conflicts are only listed.
pub fn merge(
    rules: &Ruleset,
    target: &mut Library,
    source: &Library,
    on_conflict: Option<OnConflict>,
) -> Result<Merged, Refusal> {
    let mut holders: HashMap<String, Place> = HashMap::default();
    target
        .places()
        .for_each(|place| _ = holders.entry(target.id(place).to_string()).or_insert(place));
    // Both are costly, and only a renaming needs them.
    let (mut ids, mut contents): (Option<Ids>, Option<HashMap<String, Place>>) = (None, None);
    let (mut merged, mut renamed, mut seen) = (Merged::default(), HashMap::default(), HashSet::default());
    for place in [Kind::Icon, Kind::Platform, Kind::Ability, Kind::Unit]
        .into_iter()
        .flat_map(|kind| source.places_of(kind))
    {
        let mut record = source.record(place);
        relink(&mut record, &renamed);
        let id = record.id().to_string();
        // An id that is missing, or that the source uses twice, identifies nothing: such a record goes by its content.
        let identifies = !id.is_empty() && seen.insert(id.clone());
        match (holders.get(&id).copied(), on_conflict.filter(|_| identifies)) {
            (None, _) => {}
            (Some(holder), _) if target.record(holder) == record => {
                merged.skipped += 1;
                continue;
            }
            (Some(holder), choice @ (None | Some(OnConflict::Keep | OnConflict::Replace))) if identifies => {
                merged.conflicts.push(record.label().to_owned());
                match choice {
                    Some(_) if holder.kind != place.kind => {
                        return Err(Refusal::Because(format!(
                            "The id {} is another kind of record here; only renaming can import it.",
                            quote(&id)
                        )));
                    }
                    Some(OnConflict::Replace) => merged.replaced.push(target.put(Some(holder.index), record)),
                    _ => merged.skipped += 1,
                }
                continue;
            }
            (Some(_), _) => {
                merged.conflicts.extend(identifies.then(|| record.label().to_owned()));
                let contents = contents.get_or_insert_with(|| {
                    target
                        .places()
                        .map(|place| (content(&target.record(place)), place))
                        .collect()
                });
                let equal = contents.get(&content(&record)).copied();
                match equal {
                    Some(place) => *record.id_and_name_mut().0 = target.id(place).clone(),
                    None => ids
                        .get_or_insert_with(|| Ids::of(rules, target).and(Ids::of(rules, source)))
                        .assign(&mut record),
                }
                renamed.extend((identifies && place.kind != Kind::Unit).then(|| (id, record.id().to_string())));
                if equal.is_some() {
                    merged.skipped += 1;
                    continue;
                }
            }
        }
        let (id, key) = (record.id().to_string(), contents.is_some().then(|| content(&record)));
        let place = target.put(None, record);
        holders.insert(id, place);
        contents
            .iter_mut()
            .zip(key)
            .for_each(|(contents, key)| _ = contents.insert(key, place));
        merged.added.push(place);
    }
    Ok(merged)
}
