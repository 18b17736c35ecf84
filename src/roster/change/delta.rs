//! A change to a library as a value that can be applied and inverted, and the undo history made of them.
//!
//! A change is worked out by comparing two versions, so no operation needs an inverse of its own. It names
//! records by their content, so it still applies after someone else has changed other records.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashMap;

use crate::model::{Ability, Icon, Library, Platform, Unit};
use crate::roster::Refusal;

/// The entries of one list that differ, each with its index in its own version.
#[derive(Clone, Debug)]
struct ListChange<T> {
    removed: Vec<(usize, T)>,
    added: Vec<(usize, T)>,
    replaced: Vec<((usize, T), (usize, T))>,
}

impl<T: Clone + PartialEq> ListChange<T> {
    fn between(old: &[T], new: &[T], id: fn(&T) -> &str) -> Self {
        let mut change = ListChange {
            removed: Vec::new(),
            added: Vec::new(),
            replaced: Vec::new(),
        };
        let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let mut places: HashMap<&str, VecDeque<usize>> = HashMap::default();
        (start..old.len()).for_each(|at| places.entry(id(&old[at])).or_default().push_back(at));
        let mut next = start;
        for (to, item) in new.iter().enumerate().skip(start) {
            let same_id = places
                .get_mut(id(item))
                .and_then(|places| std::iter::from_fn(|| places.pop_front()).find(|at| *at >= next));
            let Some(from) = same_id else {
                change.added.push((to, item.clone()));
                continue;
            };
            change.removed.extend((next..from).map(|at| (at, old[at].clone())));
            if old[from] != *item {
                change.replaced.push(((from, old[from].clone()), (to, item.clone())));
            }
            next = from + 1;
        }
        change.removed.extend((next..old.len()).map(|at| (at, old[at].clone())));
        change
    }

    fn inverse(self) -> Self {
        let replaced = self.replaced.into_iter().map(|(old, new)| (new, old)).collect();
        ListChange {
            removed: self.added,
            added: self.removed,
            replaced,
        }
    }

    fn apply(&self, list: &mut Vec<T>) -> Option<()> {
        let mut slots: Vec<Option<T>> = std::mem::take(list).into_iter().map(Some).collect();
        let find = |slots: &[Option<T>], (hint, item): &(usize, T)| {
            (*hint..slots.len())
                .chain(0..slots.len().min(*hint))
                .find(|at| slots[*at].as_ref() == Some(item))
        };
        for old in &self.removed {
            let at = find(&slots, old)?;
            slots[at] = None;
        }
        for (old, (_, new)) in &self.replaced {
            let at = find(&slots, old)?;
            slots[at] = Some(new.clone());
        }
        let mut kept = slots.into_iter().flatten();
        for (at, item) in &self.added {
            list.extend(kept.by_ref().take(at.saturating_sub(list.len())));
            list.push(item.clone());
        }
        list.extend(kept);
        Some(())
    }

    fn len(&self) -> usize {
        self.removed.len() + self.added.len() + self.replaced.len()
    }
}

/// Keys with their old and new values. Bookkeeping is never worth a conflict, so it is simply set.
#[derive(Clone, Debug)]
struct MapChange<V>(Vec<(String, Option<V>, Option<V>)>);

impl<V: Clone + PartialEq> MapChange<V> {
    fn between(old: &BTreeMap<String, V>, new: &BTreeMap<String, V>) -> Self {
        let keys = old.keys().chain(new.keys().filter(|key| !old.contains_key(*key)));
        let differing = keys.filter(|key| old.get(*key) != new.get(*key));
        MapChange(
            differing
                .map(|key| (key.clone(), old.get(key).cloned(), new.get(key).cloned()))
                .collect(),
        )
    }

    fn inverse(self) -> Self {
        MapChange(self.0.into_iter().map(|(key, old, new)| (key, new, old)).collect())
    }

    fn apply(&self, map: &mut BTreeMap<String, V>) {
        for (key, _, new) in &self.0 {
            match new {
                Some(value) => map.insert(key.clone(), value.clone()),
                None => map.remove(key),
            };
        }
    }
}

#[derive(Clone, Debug)]
pub struct Change {
    units: ListChange<Unit>,
    abilities: ListChange<Ability>,
    platform_abilities: ListChange<Platform>,
    icons: ListChange<Icon>,
    described: MapChange<String>,
    marks: MapChange<BTreeMap<String, bool>>,
    built_on: MapChange<BTreeMap<String, String>>,
    entered_units: ListChange<Unit>,
    entered_abilities: ListChange<Ability>,
    entered_platform: ListChange<Platform>,
    relink: MapChange<Vec<String>>,
    /// The name, role, options and the like, before and after.
    settings: Box<[Library; 2]>,
}

impl Change {
    pub fn between(old: &Library, new: &Library) -> Self {
        Change {
            units: ListChange::between(&old.units, &new.units, |unit| &unit.id),
            abilities: ListChange::between(&old.abilities, &new.abilities, |ability| &ability.id),
            platform_abilities: ListChange::between(&old.platform_abilities, &new.platform_abilities, |own| &own.id),
            icons: ListChange::between(&old.icons, &new.icons, |icon| &icon.id),
            described: MapChange::between(&old.described, &new.described),
            entered_units: ListChange::between(&old.entered.units, &new.entered.units, |unit| &unit.id),
            entered_abilities: ListChange::between(&old.entered.abilities, &new.entered.abilities, |ability| {
                &ability.id
            }),
            entered_platform: ListChange::between(
                &old.entered.platform_abilities,
                &new.entered.platform_abilities,
                |own| &own.id,
            ),
            relink: MapChange::between(&old.entered.relink, &new.entered.relink),
            marks: MapChange::between(&old.marks, &new.marks),
            built_on: MapChange::between(&old.built_on, &new.built_on),
            settings: Box::new([old.settings(), new.settings()]),
        }
    }

    pub fn inverse(mut self) -> Self {
        self.settings.reverse();
        Change {
            units: self.units.inverse(),
            abilities: self.abilities.inverse(),
            platform_abilities: self.platform_abilities.inverse(),
            icons: self.icons.inverse(),
            described: self.described.inverse(),
            entered_units: self.entered_units.inverse(),
            entered_abilities: self.entered_abilities.inverse(),
            entered_platform: self.entered_platform.inverse(),
            relink: self.relink.inverse(),
            marks: self.marks.inverse(),
            built_on: self.built_on.inverse(),
            settings: self.settings,
        }
    }

    /// How many records it creates, changes or deletes.
    pub fn records(&self) -> usize {
        self.units.len() + self.abilities.len() + self.platform_abilities.len() + self.icons.len()
    }

    pub fn is_empty(&self) -> bool {
        let entered = self.entered_units.len() + self.entered_abilities.len() + self.entered_platform.len();
        let notes = self.described.0.len() + self.relink.0.len() + self.marks.0.len() + self.built_on.0.len();
        self.records() + entered + notes == 0 && self.settings[0] == self.settings[1]
    }

    /// On a conflict `library` is left part-way, so hand it a copy, as `Store::update` does.
    pub fn apply(&self, library: &mut Library) -> Result<(), Refusal> {
        self.try_apply(library)
            .ok_or_else(|| Refusal::Conflict("what it changed has since been changed elsewhere".into()))
    }

    fn try_apply(&self, library: &mut Library) -> Option<()> {
        let [old, new] = &*self.settings;
        if old != new {
            (library.settings() == *old).then(|| library.adopt_settings(new.clone()))?;
        }
        self.units.apply(&mut library.units)?;
        self.abilities.apply(&mut library.abilities)?;
        self.platform_abilities.apply(&mut library.platform_abilities)?;
        self.icons.apply(&mut library.icons)?;
        self.entered_units.apply(&mut library.entered.units)?;
        self.entered_abilities.apply(&mut library.entered.abilities)?;
        self.entered_platform.apply(&mut library.entered.platform_abilities)?;
        self.relink.apply(&mut library.entered.relink);
        self.marks.apply(&mut library.marks);
        self.built_on.apply(&mut library.built_on);
        self.described.apply(&mut library.described);
        Some(())
    }
}

/// Changes with the words that name them.
#[derive(Default)]
pub struct History {
    pub done: Vec<(String, Change)>,
    pub undone: Vec<(String, Change)>,
}

impl History {
    pub fn record(&mut self, label: String, change: Change) {
        if !change.is_empty() {
            self.done.push((label, change));
            self.undone.clear();
        }
    }
}
