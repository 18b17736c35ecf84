//! What is worked out once for a library, so that the judge can look things up.

use std::cell::OnceCell;

use compact_str::CompactString;
use foldhash::{HashMap, HashMapExt, HashSet};

use super::InForce;
use super::ids::Ids;
use crate::model::{Kind, Library, Options, Place, Record, Ruleset};

type ById<T> = HashMap<CompactString, T>;

/// The costly parts wait until something asks for them.
pub struct Index {
    pub(super) options: InForce,
    pub(super) banned: HashSet<String>,
    /// Ability id to the exclusive groups that hold it, in order.
    pub(super) groups: HashMap<String, Vec<usize>>,
    pub(super) ids: Ids,
    pub(super) catalog: ById<usize>,
    /// Banned pairs of catalog indices, the lower first.
    pub(super) combos: HashSet<[usize; 2]>,
    /// Whether each composed ability, then each platform ability, has an error.
    pub(super) broken: Vec<OnceCell<bool>>,
    /// For each slot, the ids of the abilities worth trying there, cheapest first.
    pub(super) fillers: Vec<OnceCell<Vec<CompactString>>>,
    by_content: OnceCell<HashMap<String, Place>>,
    entered: OnceCell<ById<Place>>,
    names: OnceCell<HashMap<CompactString, usize>>,
    own_columns: OnceCell<Vec<String>>,
    users: OnceCell<ById<Vec<Place>>>,
}

impl Index {
    /// `options` are the library's own, or others to try.
    pub fn new(rules: &Ruleset, library: &Library, options: &Options) -> Self {
        let options = InForce::new(rules, options);
        let mut index = Index {
            banned: options.banned.iter().cloned().collect(),
            options,
            groups: HashMap::new(),
            ids: Ids::new(library),
            catalog: HashMap::with_capacity(rules.catalog.len()),
            combos: HashSet::default(),
            broken: vec![OnceCell::new(); library.abilities.len() + library.platform_abilities.len()],
            fillers: vec![OnceCell::new(); rules.slots.len()],
            by_content: OnceCell::new(),
            entered: OnceCell::new(),
            names: OnceCell::new(),
            own_columns: OnceCell::new(),
            users: OnceCell::new(),
        };
        index.note_groups();
        index.note_catalog(rules);
        index
    }

    fn note_groups(&mut self) {
        for (group, ids) in self.options.exclusive.iter().enumerate() {
            for id in ids {
                self.groups.entry(id.clone()).or_default().push(group);
            }
        }
    }

    fn note_catalog(&mut self, rules: &Ruleset) {
        for (position, listed) in rules.catalog.iter().enumerate() {
            self.catalog.insert(listed.id.as_str().into(), position);
        }
        if self.options.ruleset_combos {
            let pairs = rules
                .combos
                .iter()
                .filter_map(|[one, other]| self.catalog_pair(one, other));
            self.combos = pairs.collect();
        }
    }

    pub(super) fn catalog_pair(&self, one: &str, other: &str) -> Option<[usize; 2]> {
        let one = *self.catalog.get(one)?;
        let other = *self.catalog.get(other)?;
        Some([one.min(other), one.max(other)])
    }

    /// Finds a record that its id cannot: one that has none, or shares it.
    pub(super) fn find_by_content(&self, library: &Library, record: &Record) -> Option<Place> {
        let text = |record: &Record| serde_json::to_string(record).unwrap_or_default();
        let by_content = self.by_content.get_or_init(|| {
            let mut places = HashMap::new();
            for place in library.places() {
                let id: &str = library.id(place);
                if id.is_empty() || self.ids.is_repeated(id) {
                    places.entry(text(&library.record(place))).or_insert(place);
                }
            }
            places
        });
        by_content.get(&text(record)).copied()
    }

    /// Places in the lists of `library.entered`.
    pub(super) fn entered(&self, library: &Library) -> &ById<Place> {
        self.entered.get_or_init(|| {
            let mut places = ById::new();
            for (index, unit) in library.entered.units.iter().enumerate() {
                places.insert(
                    (*unit.id).into(),
                    Place {
                        kind: Kind::Unit,
                        index,
                    },
                );
            }
            for (index, ability) in library.entered.abilities.iter().enumerate() {
                places.insert(
                    (*ability.id).into(),
                    Place {
                        kind: Kind::Ability,
                        index,
                    },
                );
            }
            places
        })
    }

    /// How many units and abilities have each name, in lower case.
    pub(super) fn names(&self, library: &Library) -> &HashMap<CompactString, usize> {
        self.names.get_or_init(|| {
            let mut names = HashMap::with_capacity(library.record_count());
            for place in library
                .places()
                .filter(|place| place.kind != Kind::Icon && !library.is_idea(*place))
            {
                let name = CompactString::from_str_to_lowercase(library.record_name(place).trim());
                *names.entry(name).or_default() += 1;
            }
            names
        })
    }

    pub(super) fn own_columns(&self, library: &Library) -> &[String] {
        self.own_columns
            .get_or_init(|| library.own_columns().into_iter().map(String::from).collect())
    }

    /// The records that refer to each id, ideas aside.
    pub(super) fn users(&self, library: &Library) -> &ById<Vec<Place>> {
        self.users.get_or_init(|| {
            let mut users = ById::new();
            for (place, unit) in library.finished_units() {
                for id in unit.slots.ids() {
                    add_user(&mut users, id, place);
                }
                add_user(&mut users, &unit.look, place);
            }
            for (place, ability) in library.places_of(Kind::Ability).zip(&library.abilities) {
                add_user(&mut users, &ability.icon, place);
            }
            users
        })
    }
}

fn add_user(users: &mut ById<Vec<Place>>, id: &str, user: Place) {
    if id.is_empty() {
        return;
    }
    let list = users.entry(id.into()).or_default();
    if list.last() != Some(&user) {
        list.push(user);
    }
}
