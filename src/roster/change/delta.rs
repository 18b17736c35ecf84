//! A change to a library as a value that can be stored, applied and inverted.
//!
//! A change is worked out by comparing two versions, so no operation needs an inverse of its own.
//! The history stores changes, so their JSON is part of its format.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::model::game::Game;
use crate::model::lenient::is_default;
use crate::model::{Ability, Icon, Kind, Library, Place, Platform, Record, Unit};

/// An item of one of a library's lists.
trait Listed: Clone + PartialEq + Default {
    fn id(&self) -> &str;
}

trait ListedRecord: Listed {
    const KIND: Kind;

    fn into_record(self) -> Record;
}

impl Listed for Game {
    fn id(&self) -> &str {
        &self.id
    }
}

macro_rules! listed {
    ($($kind:ident),*) => {$(
        impl Listed for $kind {
            fn id(&self) -> &str {
                &self.id
            }
        }

        impl ListedRecord for $kind {
            const KIND: Kind = Kind::$kind;

            fn into_record(self) -> Record {
                Record::$kind(self)
            }
        }
    )*};
}
listed!(Unit, Ability, Platform, Icon);

/// An item with its index in its own version of the list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct At<T> {
    index: usize,
    item: T,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "T: Deserialize<'de> + Default"))]
struct ListChange<T> {
    removed: Vec<At<T>>,
    added: Vec<At<T>>,
    /// The old version, then the new.
    replaced: Vec<[At<T>; 2]>,
}

/// What a change did to one record.
pub struct RecordChange {
    /// Absent if the change made it.
    pub old: Option<(Place, Record)>,
    /// Absent if the change deleted it.
    pub new: Option<(Place, Record)>,
}

impl<T: Listed> At<T> {
    fn of(list: &[T], index: usize) -> At<T> {
        At {
            index,
            item: list[index].clone(),
        }
    }

    fn record(&self) -> (Place, Record)
    where
        T: ListedRecord,
    {
        (
            Place {
                kind: T::KIND,
                index: self.index,
            },
            self.item.clone().into_record(),
        )
    }

    /// Where it was, unless the list has been respelt for a ruleset that changed; then where its id is.
    fn find_in(&self, list: &[Option<T>]) -> Option<usize> {
        let has_its_id = |slot: &Option<T>| slot.as_ref().is_some_and(|item| item.id() == self.item.id());
        if list.get(self.index).is_some_and(has_its_id) {
            return Some(self.index);
        }
        list.iter().position(has_its_id)
    }
}

impl<T: Listed> ListChange<T> {
    /// Items are matched by id, in order. One that has moved back counts as removed and added.
    fn between(old: &[T], new: &[T]) -> Self {
        let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let from_the_end = old[start..].iter().rev().zip(new[start..].iter().rev());
        let equal_at_end = from_the_end.take_while(|(old, new)| old == new).count();
        let old_end = old.len() - equal_at_end;
        let new_end = new.len() - equal_at_end;

        let mut indices_by_id: HashMap<&str, VecDeque<usize>> = HashMap::default();
        for (index, item) in old.iter().enumerate().take(old_end).skip(start) {
            indices_by_id.entry(item.id()).or_default().push_back(index);
        }
        let mut change = ListChange::default();
        let mut next = start;
        for to in start..new_end {
            let Some(from) = first_from(indices_by_id.get_mut(new[to].id()), next) else {
                change.added.push(At::of(new, to));
                continue;
            };
            change.removed.extend((next..from).map(|passed| At::of(old, passed)));
            if old[from] != new[to] {
                change.replaced.push([At::of(old, from), At::of(new, to)]);
            }
            next = from + 1;
        }
        change.removed.extend((next..old_end).map(|passed| At::of(old, passed)));
        change
    }

    fn invert(&mut self) {
        std::mem::swap(&mut self.removed, &mut self.added);
        for pair in &mut self.replaced {
            pair.reverse();
        }
    }

    fn apply(&self, list: &mut Vec<T>) {
        if is_default(self) {
            return;
        }
        let mut slots: Vec<Option<T>> = std::mem::take(list).into_iter().map(Some).collect();
        for old in &self.removed {
            if let Some(index) = old.find_in(&slots) {
                slots[index] = None;
            }
        }
        for [old, new] in &self.replaced {
            if let Some(index) = old.find_in(&slots) {
                slots[index] = Some(new.item.clone());
            }
        }
        let mut kept = slots.into_iter().flatten();
        for new in &self.added {
            list.extend(kept.by_ref().take(new.index.saturating_sub(list.len())));
            list.push(new.item.clone());
        }
        list.extend(kept);
    }

    /// A record that was removed and added under one id has only moved, and perhaps changed.
    fn record_changes(&self) -> Vec<RecordChange>
    where
        T: ListedRecord,
    {
        let mut changes = Vec::new();
        let mut removed_by_id = HashMap::default();
        for old in &self.removed {
            if !old.item.id().is_empty() {
                removed_by_id.entry(old.item.id()).or_insert(changes.len());
            }
            changes.push(RecordChange {
                old: Some(old.record()),
                new: None,
            });
        }
        for new in &self.added {
            match removed_by_id.remove(new.item.id()) {
                Some(position) => changes[position].new = Some(new.record()),
                None => changes.push(RecordChange {
                    old: None,
                    new: Some(new.record()),
                }),
            }
        }
        for [old, new] in &self.replaced {
            changes.push(RecordChange {
                old: Some(old.record()),
                new: Some(new.record()),
            });
        }
        changes
    }

    /// For a list that is sorted by id. Whatever has changed again since stays as it is.
    fn take_back_where_untouched(&self, list: &mut Vec<T>) {
        let mut by_id: BTreeMap<String, T> = list.drain(..).map(|item| (item.id().to_owned(), item)).collect();
        for new in self.added.iter().chain(self.replaced.iter().map(|[_, new]| new)) {
            if by_id.get(new.item.id()) == Some(&new.item) {
                by_id.remove(new.item.id());
            }
        }
        for old in self.removed.iter().chain(self.replaced.iter().map(|[old, _]| old)) {
            by_id
                .entry(old.item.id().to_owned())
                .or_insert_with(|| old.item.clone());
        }
        list.extend(by_id.into_values());
    }
}

/// Takes indices off the front of the queue until one is at least `least`.
fn first_from(indices: Option<&mut VecDeque<usize>>, least: usize) -> Option<usize> {
    let indices = indices?;
    while let Some(index) = indices.pop_front() {
        if index >= least {
            return Some(index);
        }
    }
    None
}

/// Each key that differs, with its old value and its new.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct MapChange<V>(BTreeMap<String, [Option<V>; 2]>);

fn set_or_remove<V: Clone>(map: &mut BTreeMap<String, V>, key: &str, value: &Option<V>) {
    match value {
        Some(value) => map.insert(key.to_owned(), value.clone()),
        None => map.remove(key),
    };
}

impl<V: Clone + PartialEq> MapChange<V> {
    fn between(old: &BTreeMap<String, V>, new: &BTreeMap<String, V>) -> Self {
        let mut differing = BTreeMap::new();
        if old != new {
            for key in old
                .keys()
                .chain(new.keys())
                .filter(|key| old.get(*key) != new.get(*key))
            {
                differing.insert(key.clone(), [old.get(key).cloned(), new.get(key).cloned()]);
            }
        }
        MapChange(differing)
    }

    fn invert(&mut self) {
        for pair in self.0.values_mut() {
            pair.reverse();
        }
    }

    fn apply(&self, map: &mut BTreeMap<String, V>) {
        for (key, [_, new]) in &self.0 {
            set_or_remove(map, key, new);
        }
    }

    fn take_back_where_untouched(&self, map: &mut BTreeMap<String, V>, is_meant: impl Fn(&str) -> bool) {
        for (key, [old, new]) in &self.0 {
            if is_meant(key) && map.get(key) == new.as_ref() {
                set_or_remove(map, key, old);
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Change {
    #[serde(skip_serializing_if = "is_default")]
    units: ListChange<Unit>,
    #[serde(skip_serializing_if = "is_default")]
    abilities: ListChange<Ability>,
    #[serde(skip_serializing_if = "is_default")]
    platform_abilities: ListChange<Platform>,
    #[serde(skip_serializing_if = "is_default")]
    icons: ListChange<Icon>,
    #[serde(skip_serializing_if = "is_default")]
    results: ListChange<Game>,
    #[serde(skip_serializing_if = "is_default")]
    kits: MapChange<Vec<Ability>>,
    #[serde(skip_serializing_if = "is_default")]
    described: MapChange<String>,
    #[serde(skip_serializing_if = "is_default")]
    pictures: MapChange<String>,
    #[serde(skip_serializing_if = "is_default")]
    marks: MapChange<BTreeMap<String, bool>>,
    #[serde(skip_serializing_if = "is_default")]
    built_on: MapChange<BTreeMap<String, String>>,
    #[serde(skip_serializing_if = "is_default")]
    entered_units: ListChange<Unit>,
    #[serde(skip_serializing_if = "is_default")]
    entered_abilities: ListChange<Ability>,
    #[serde(skip_serializing_if = "is_default")]
    entered_platform_abilities: ListChange<Platform>,
    #[serde(skip_serializing_if = "is_default")]
    relink: MapChange<Vec<String>>,
    /// The name, role, options and the like, before and after, if they differ.
    #[serde(skip_serializing_if = "is_default")]
    settings: Option<Box<[Library; 2]>>,
}

impl Change {
    pub fn between(old: &Library, new: &Library) -> Self {
        let settings = [old.settings(), new.settings()];
        Change {
            units: ListChange::between(&old.units, &new.units),
            abilities: ListChange::between(&old.abilities, &new.abilities),
            platform_abilities: ListChange::between(&old.platform_abilities, &new.platform_abilities),
            icons: ListChange::between(&old.icons, &new.icons),
            results: ListChange::between(&old.results, &new.results),
            kits: MapChange::between(&old.kits, &new.kits),
            described: MapChange::between(&old.described, &new.described),
            pictures: MapChange::between(&old.pictures, &new.pictures),
            marks: MapChange::between(&old.marks, &new.marks),
            built_on: MapChange::between(&old.built_on, &new.built_on),
            entered_units: ListChange::between(&old.entered.units, &new.entered.units),
            entered_abilities: ListChange::between(&old.entered.abilities, &new.entered.abilities),
            entered_platform_abilities: ListChange::between(
                &old.entered.platform_abilities,
                &new.entered.platform_abilities,
            ),
            relink: MapChange::between(&old.entered.relink, &new.entered.relink),
            settings: if settings[0] == settings[1] {
                None
            } else {
                Some(Box::new(settings))
            },
        }
    }

    pub fn inverse(mut self) -> Self {
        self.units.invert();
        self.abilities.invert();
        self.platform_abilities.invert();
        self.icons.invert();
        self.results.invert();
        self.kits.invert();
        self.described.invert();
        self.pictures.invert();
        self.marks.invert();
        self.built_on.invert();
        self.entered_units.invert();
        self.entered_abilities.invert();
        self.entered_platform_abilities.invert();
        self.relink.invert();
        if let Some(settings) = &mut self.settings {
            settings.reverse();
        }
        self
    }

    /// Turns the version that it was made from into the other. For any later version, see `revert`.
    pub fn apply(&self, library: &mut Library) {
        self.units.apply(&mut library.units);
        self.abilities.apply(&mut library.abilities);
        self.platform_abilities.apply(&mut library.platform_abilities);
        self.icons.apply(&mut library.icons);
        self.results.apply(&mut library.results);
        self.kits.apply(&mut library.kits);
        self.described.apply(&mut library.described);
        self.pictures.apply(&mut library.pictures);
        self.marks.apply(&mut library.marks);
        self.built_on.apply(&mut library.built_on);
        self.entered_units.apply(&mut library.entered.units);
        self.entered_abilities.apply(&mut library.entered.abilities);
        self.entered_platform_abilities
            .apply(&mut library.entered.platform_abilities);
        self.relink.apply(&mut library.entered.relink);
        if let Some([_, new]) = self.settings() {
            library.adopt_settings(new.clone());
        }
    }

    pub fn is_empty(&self) -> bool {
        is_default(self)
    }

    pub fn settings(&self) -> Option<&[Library; 2]> {
        self.settings.as_deref()
    }

    /// What is needed comes before what needs it.
    pub fn records(&self) -> Vec<RecordChange> {
        let mut records = self.icons.record_changes();
        records.extend(self.platform_abilities.record_changes());
        records.extend(self.abilities.record_changes());
        records.extend(self.units.record_changes());
        records
    }

    /// Each game that it touched, before and after.
    pub fn games(&self) -> Vec<[Option<&Game>; 2]> {
        let removed = self.results.removed.iter().map(|old| [Some(&old.item), None]);
        let added = self.results.added.iter().map(|new| [None, Some(&new.item)]);
        let replaced = self
            .results
            .replaced
            .iter()
            .map(|[old, new]| [Some(&old.item), Some(&new.item)]);
        removed.chain(added).chain(replaced).collect()
    }

    /// The kits that it dropped, which its games need if they come back.
    pub(super) fn take_back_kits(&self, library: &mut Library) {
        let is_dropped = |key: &str| self.kits.0.get(key).is_some_and(|[_, new]| new.is_none());
        self.kits.take_back_where_untouched(&mut library.kits, is_dropped);
    }

    /// Takes back what is kept beside records: icons' pictures, and the notes on descriptions and abilities.
    pub(super) fn take_back_notes(&self, library: &mut Library, is_meant: impl Fn(&str) -> bool) {
        self.described
            .take_back_where_untouched(&mut library.described, &is_meant);
        self.pictures
            .take_back_where_untouched(&mut library.pictures, &is_meant);
        self.built_on
            .take_back_where_untouched(&mut library.built_on, &is_meant);
    }

    /// Takes back what it noted of the game: the user's marks, and what has been entered.
    pub(super) fn take_back_game_notes(&self, library: &mut Library) {
        let entered = &mut library.entered;
        self.marks.take_back_where_untouched(&mut library.marks, |_| true);
        self.relink.take_back_where_untouched(&mut entered.relink, |_| true);
        self.entered_units.take_back_where_untouched(&mut entered.units);
        self.entered_abilities.take_back_where_untouched(&mut entered.abilities);
        self.entered_platform_abilities
            .take_back_where_untouched(&mut entered.platform_abilities);
    }
}
