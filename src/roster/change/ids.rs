//! New ids.

use foldhash::{HashMap, HashSet};

use crate::model::game::Game;
use crate::model::text::slug;
use crate::model::{Library, Record, Ruleset};

/// Every id that something has or refers to. Reusing a dangling id would silently relink what points at it.
pub struct Ids {
    taken: HashSet<String>,
    /// The last number tried for each stem, so that many records of one name stay linear.
    last: HashMap<String, usize>,
}

impl Ids {
    pub fn of(rules: &Ruleset, library: &Library) -> Self {
        let mut taken: Vec<&str> = library.places().map(|place| &**library.id(place)).collect();
        taken.extend(rules.icons.iter().map(|icon| &*icon.id));
        taken.extend(rules.catalog.iter().map(|listed| &*listed.id));
        for unit in &library.units {
            taken.extend(unit.slots.ids());
            taken.push(&unit.look);
        }
        taken.extend(library.abilities.iter().map(|ability| &*ability.icon));
        let options = &library.options;
        for ids in options.banned.iter().chain(options.exclusive.iter().flatten()) {
            taken.extend(ids.iter().map(String::as_str));
        }
        // What the game still has keeps its id, or a new record would pass for a change to it.
        for unit in &library.entered.units {
            taken.extend(unit.slots.ids());
            taken.push(&unit.id);
        }
        taken.extend(library.entered.abilities.iter().map(|ability| &*ability.id));
        // A new unit must not inherit the games of a deleted one.
        let played: HashSet<&str> = library
            .results
            .iter()
            .flat_map(Game::played)
            .map(|unit| &*unit.id)
            .collect();
        taken.extend(played);
        taken.extend(library.kits.values().flatten().map(|ability| &*ability.id));
        Ids {
            taken: taken.into_iter().map(str::to_owned).collect(),
            last: HashMap::default(),
        }
    }

    pub fn and(mut self, other: Ids) -> Self {
        self.taken.extend(other.taken);
        self
    }

    pub fn reserve<'a>(&mut self, ids: impl Iterator<Item = &'a str>) {
        self.taken.extend(ids.map(str::to_owned));
    }

    pub fn fresh(&mut self, name: &str) -> String {
        let mut stem = slug(name);
        if stem.is_empty() {
            stem = "record".into();
        }
        let number = self.last.entry(stem.clone()).or_insert(1);
        let mut id = stem.clone();
        while self.taken.contains(&id) {
            *number += 1;
            id = format!("{stem}-{number}");
        }
        self.taken.insert(id.clone());
        id
    }

    /// Gives the record a new id made from its name.
    pub fn assign(&mut self, record: &mut Record) {
        *record.id_mut() = self.fresh(record.name()).into();
    }
}
