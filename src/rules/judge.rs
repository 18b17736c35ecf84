//! The judge's view of a library: the options in force, and look-ups by id.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use compact_str::CompactString;
use foldhash::{HashMap, HashMapExt, HashSet};

use super::{Pick, Source};
use crate::model::catalog::Listed;
use crate::model::{Icon, Kind, Library, Options, Place, Record, Ruleset, Slot};

/// A library's options laid over its ruleset's defaults.
#[derive(Clone, Debug)]
pub struct InForce {
    pub budget: i64,
    pub enforce_budget: bool,
    pub banned: Vec<String>,
    pub banned_tags: Vec<String>,
    pub exclusive: Vec<Vec<String>>,
    pub limits: BTreeMap<String, i64>,
    pub ruleset_combos: bool,
    pub slot_count: usize,
}

impl InForce {
    pub fn new(rules: &Ruleset, own: &Options) -> Self {
        let default = &rules.options;
        let budget = own.budget.or(default.budget);
        let most = rules.slots.len();
        let slot_count = own
            .slot_count
            .or(default.slot_count)
            .map_or(most, |n| usize::try_from(n).unwrap_or(0));
        let limits = default
            .limits
            .iter()
            .chain(&own.limits)
            .map(|(tag, n)| (tag.trim().to_ascii_lowercase(), *n));
        InForce {
            budget: budget.unwrap_or(0),
            enforce_budget: budget.is_some() && own.enforce_budget.or(default.enforce_budget).unwrap_or(true),
            banned: own
                .banned
                .as_ref()
                .or(default.banned.as_ref())
                .cloned()
                .unwrap_or_default(),
            banned_tags: own
                .banned_tags
                .as_ref()
                .or(default.banned_tags.as_ref())
                .cloned()
                .unwrap_or_default(),
            exclusive: own
                .exclusive
                .as_ref()
                .or(default.exclusive.as_ref())
                .cloned()
                .unwrap_or_default(),
            limits: limits.collect(),
            ruleset_combos: own.ruleset_combos.or(default.ruleset_combos).unwrap_or(true),
            slot_count: slot_count.max(rules.min_slots.unwrap_or(most)).min(most),
        }
    }

    /// The budget, if it applies.
    pub fn cap(&self) -> Option<i64> {
        self.enforce_budget.then_some(self.budget)
    }
}

/// What is worked out once for a library. The costly parts wait until something asks for them.
pub struct Index {
    options: InForce,
    banned: HashSet<String>,
    /// Ability id to the exclusive groups that hold it.
    groups: HashMap<String, Vec<usize>>,
    /// The first holder of each id, abilities before units.
    ids: HashMap<CompactString, Place>,
    repeated_ids: HashSet<CompactString>,
    catalog: HashMap<CompactString, usize>,
    /// Banned pairs of catalog indices, the lower first.
    combos: HashSet<[usize; 2]>,
    broken: Vec<OnceCell<bool>>,
    entered: OnceCell<HashMap<CompactString, Place>>,
    names: OnceCell<HashMap<CompactString, usize>>,
    users: OnceCell<HashMap<CompactString, Vec<Place>>>,
}

fn pair(catalog: &HashMap<CompactString, usize>, one: &str, other: &str) -> Option<[usize; 2]> {
    let (one, other) = (*catalog.get(one)?, *catalog.get(other)?);
    Some([one.min(other), one.max(other)])
}

impl Index {
    pub fn new(rules: &Ruleset, library: &Library) -> Self {
        Self::with_options(rules, library, &library.options)
    }

    /// For asking what would happen under other options.
    pub fn with_options(rules: &Ruleset, library: &Library, options: &Options) -> Self {
        let options = InForce::new(rules, options);
        let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
        for (n, group) in options.exclusive.iter().enumerate() {
            group
                .iter()
                .for_each(|id| groups.entry(id.clone()).or_default().push(n));
        }
        let mut ids = HashMap::with_capacity(Kind::ALL.map(|kind| library.count(kind)).iter().sum());
        let mut repeated_ids = HashSet::default();
        for kind in [Kind::Ability, Kind::Platform, Kind::Icon, Kind::Unit] {
            for place in library.places_of(kind).filter(|place| !library.id(*place).is_empty()) {
                let id: &str = library.id(place);
                if *ids.entry(id.into()).or_insert(place) != place {
                    repeated_ids.insert(id.into());
                }
            }
        }
        let catalog: HashMap<CompactString, usize> = rules
            .catalog
            .iter()
            .enumerate()
            .map(|(n, own)| (own.id.as_str().into(), n))
            .collect();
        let combos = rules
            .combos
            .iter()
            .filter(|_| options.ruleset_combos)
            .filter_map(|[one, other]| pair(&catalog, one, other));
        Index {
            combos: combos.collect(),
            catalog,
            banned: options.banned.iter().cloned().collect(),
            options,
            groups,
            ids,
            repeated_ids,
            broken: vec![OnceCell::new(); library.abilities.len() + library.platform_abilities.len()],
            entered: OnceCell::new(),
            names: OnceCell::new(),
            users: OnceCell::new(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub rules: &'a Ruleset,
    pub library: &'a Library,
    pub options: &'a InForce,
    index: &'a Index,
}

impl<'a> Judge<'a> {
    /// `index` must have been made from these rules and this library.
    pub fn new(rules: &'a Ruleset, library: &'a Library, index: &'a Index) -> Self {
        Judge {
            rules,
            library,
            options: &index.options,
            index,
        }
    }

    /// The slots that a unit has under the options in force.
    pub fn slots(&self) -> &'a [Slot] {
        &self.rules.slots[..self.options.slot_count]
    }

    pub fn place(&self, id: &str) -> Option<Place> {
        self.index.ids.get(id).copied()
    }

    pub fn pick(&self, id: &str) -> Option<Pick<'a>> {
        let own = self.place(id).and_then(|place| self.pick_at(place));
        own.or_else(|| Some(self.listed(&self.rules.catalog[*self.index.catalog.get(id)?])))
    }

    fn listed(&self, listed: &'a Listed) -> Pick<'a> {
        Pick {
            source: Source::Listed(listed, self.library.marks.get(&listed.id)),
            broken: false,
        }
    }

    pub(super) fn is_combo(&self, one: &str, other: &str) -> bool {
        pair(&self.index.catalog, one, other).is_some_and(|pair| self.index.combos.contains(&pair))
    }

    /// Every look that a unit could have, as its id and its name.
    pub fn looks(&self) -> Vec<(&'a str, &'a str)> {
        let icons = self
            .icons()
            .filter(|icon| icon.suits(Icon::FOR_UNITS))
            .map(|icon| (&*icon.id, icon.label()));
        self.rules
            .looks
            .iter()
            .map(|look| (&*look.id, &*look.name))
            .chain(icons)
            .collect()
    }

    pub fn pick_at(&self, place: Place) -> Option<Pick<'a>> {
        let library = self.library;
        let (source, cell) = match place.kind {
            Kind::Ability => (Source::Composed(&library.abilities[place.index]), place.index),
            Kind::Platform => (
                Source::Platform(&library.platform_abilities[place.index]),
                library.abilities.len() + place.index,
            ),
            Kind::Unit | Kind::Icon => return None,
        };
        let broken = *self.index.broken[cell].get_or_init(|| self.first_error(place).is_some());
        Some(Pick { source, broken })
    }

    /// Every ability that a unit could name.
    pub fn all_picks(&self) -> impl Iterator<Item = Pick<'a>> + use<'a> {
        let judge = *self;
        let places = self
            .library
            .places_of(Kind::Ability)
            .chain(self.library.places_of(Kind::Platform));
        places
            .filter_map(move |place| judge.pick_at(place))
            .chain(self.rules.catalog.iter().map(move |listed| judge.listed(listed)))
    }

    /// The library's own icon, or else the built-in one.
    pub fn icon(&self, id: &str) -> Option<&'a Icon> {
        match self.place(id) {
            Some(Place {
                kind: Kind::Icon,
                index,
            }) => Some(&self.library.icons[index]),
            _ => self.rules.icons.iter().find(|icon| *icon.id == *id),
        }
    }

    pub fn icons(&self) -> impl Iterator<Item = &'a Icon> {
        let all = self.library.icons.iter().chain(&self.rules.icons);
        all.filter(|icon| self.icon(&icon.id).is_some_and(|found| std::ptr::eq(found, *icon)))
    }

    /// What people call a look; an unknown id stays as it is.
    pub fn look_name<'s>(&self, id: &'s str) -> &'s str
    where
        'a: 's,
    {
        self.rules
            .look(id)
            .map(|look| &*look.name)
            .or(self.icon(id).map(Icon::label))
            .unwrap_or(id)
    }

    /// A unit or an ability as it was entered into the game.
    pub fn entered(&self, kind: Kind, id: &str) -> Option<Record> {
        let entered = &self.library.entered;
        let places = self.index.entered.get_or_init(|| {
            let units = entered.units.iter().enumerate().map(|(index, own)| {
                (
                    &own.id,
                    Place {
                        kind: Kind::Unit,
                        index,
                    },
                )
            });
            let abilities = entered.abilities.iter().enumerate().map(|(index, own)| {
                (
                    &own.id,
                    Place {
                        kind: Kind::Ability,
                        index,
                    },
                )
            });
            units
                .chain(abilities)
                .map(|(id, place)| ((**id).into(), place))
                .collect()
        });
        let index = places.get(id).filter(|place| place.kind == kind)?.index;
        Some(if kind == Kind::Unit {
            Record::Unit(entered.units[index].clone())
        } else {
            Record::Ability(entered.abilities[index].clone())
        })
    }

    pub fn is_banned(&self, id: &str) -> bool {
        self.index.banned.contains(id)
    }

    pub(super) fn exclude_each_other(&self, one: &str, other: &str) -> bool {
        let groups = |id| self.index.groups.get(id);
        groups(one)
            .zip(groups(other))
            .is_some_and(|(ours, theirs)| ours.iter().any(|n| theirs.binary_search(n).is_ok()))
    }

    /// Whether some other ability may not go with this one.
    pub(super) fn has_rivals(&self, id: &str) -> bool {
        self.index.groups.contains_key(id) || (!self.index.combos.is_empty() && self.index.catalog.contains_key(id))
    }

    /// The tags of every ability, with repeats.
    pub fn all_tags(&self) -> impl Iterator<Item = &'a String> + use<'a> {
        let composed = self.library.abilities.iter().flat_map(|ability| &ability.tags);
        composed
            .chain(
                self.library
                    .platform_abilities
                    .iter()
                    .flat_map(|platform| &platform.tags),
            )
            .chain(self.rules.catalog.iter().flat_map(|listed| &listed.tags))
    }

    pub fn is_repeated_id(&self, id: &str) -> bool {
        self.index.repeated_ids.contains(id)
    }

    /// How many units and abilities have this name, in any letter case.
    pub fn named(&self, name: &str) -> usize {
        let names = self.index.names.get_or_init(|| {
            let mut names = HashMap::with_capacity(self.index.ids.len());
            for place in self.library.places().filter(|place| place.kind != Kind::Icon) {
                *names
                    .entry(CompactString::from_str_to_lowercase(
                        self.library.id_and_name(place).1.trim(),
                    ))
                    .or_default() += 1;
            }
            names
        });
        names
            .get(&CompactString::from_str_to_lowercase(name.trim()))
            .copied()
            .unwrap_or(0)
    }

    /// The records that refer to this ability or icon.
    pub fn users(&self, id: &str) -> &'a [Place] {
        let library = self.library;
        let users = self.index.users.get_or_init(|| {
            let mut users: HashMap<CompactString, Vec<Place>> = HashMap::new();
            let mut add = |id: &str, place| match users.get_mut(id) {
                Some(list) => list.extend((list.last() != Some(&place)).then_some(place)),
                None => drop(users.insert(id.into(), vec![place])),
            };
            for (place, unit) in library.places_of(Kind::Unit).zip(&library.units) {
                unit.slots.ids().chain([&*unit.look]).for_each(|id| add(id, place));
            }
            for (place, ability) in library.places_of(Kind::Ability).zip(&library.abilities) {
                add(&ability.icon, place);
            }
            users.remove("");
            users
        });
        users.get(id).map_or(&[], Vec::as_slice)
    }

    /// `Scout, Tank and Medic`.
    pub fn names(&self, places: &[Place]) -> String {
        let name = |place: &Place| {
            self.pick_at(*place)
                .map_or_else(|| self.library.label(*place).to_owned(), |pick| pick.title())
        };
        crate::model::text::join(places.iter().map(name), "and")
    }
}
