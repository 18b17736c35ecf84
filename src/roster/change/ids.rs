//! New ids.

use foldhash::{HashMap, HashSet};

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
        let options = &library.options;
        let own = library.places().map(|place| &**library.id(place));
        let built_in = rules
            .icons
            .iter()
            .map(|icon| &*icon.id)
            .chain(rules.catalog.iter().map(|listed| &*listed.id));
        let by_units = library
            .units
            .iter()
            .flat_map(|unit| unit.slots.ids().chain([&*unit.look]));
        let by_abilities = library.abilities.iter().map(|ability| &*ability.icon);
        let by_options = options
            .banned
            .iter()
            .chain(options.exclusive.iter().flatten())
            .flatten()
            .map(String::as_str);
        // What the game still has keeps its id, or a new record would pass for a change to it.
        let entered = &library.entered;
        let in_game = entered
            .units
            .iter()
            .flat_map(|unit| unit.slots.ids().chain([&*unit.id]))
            .chain(entered.abilities.iter().map(|own| &*own.id));
        let all = own
            .chain(in_game)
            .chain(built_in)
            .chain(by_units)
            .chain(by_abilities)
            .chain(by_options);
        Ids {
            taken: all.map(str::to_owned).collect(),
            last: HashMap::default(),
        }
    }

    pub fn and(mut self, other: Ids) -> Self {
        self.taken.extend(other.taken);
        self
    }

    pub fn fresh(&mut self, name: &str) -> String {
        let stem = Some(slug(name))
            .filter(|stem| !stem.is_empty())
            .unwrap_or_else(|| "record".into());
        let n = self.last.entry(stem.clone()).or_insert(1);
        let mut id = stem.clone();
        while self.taken.contains(&id) {
            *n += 1;
            id = format!("{stem}-{n}");
        }
        self.taken.insert(id.clone());
        id
    }

    /// Gives the record a new id made from its name.
    pub fn assign(&mut self, record: &mut Record) {
        let (id, name) = record.id_and_name_mut();
        *id = self.fresh(name).into();
    }
}
