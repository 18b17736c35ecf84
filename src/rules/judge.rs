//! The judge's view of a library: the options in force, and look-ups by id.

use compact_str::CompactString;

use super::{InForce, Index, Pick, Source};
use crate::model::catalog::Listed;
use crate::model::record::same_tag;
use crate::model::text::{MOST_JOINED, fold, join};
use crate::model::{Icon, Kind, Library, Options, Place, Record, Ruleset, Slot};

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub rules: &'a Ruleset,
    pub library: &'a Library,
    pub options: &'a InForce,
    pub(super) index: &'a Index,
}

impl<'a> Judge<'a> {
    /// `index` must have been made from these rules and this library.
    pub(super) fn new(rules: &'a Ruleset, library: &'a Library, index: &'a Index) -> Self {
        Judge {
            rules,
            library,
            options: &index.options,
            index,
        }
    }

    /// Asks a judge of another library under the same rules.
    pub fn with_library<T>(&self, library: &Library, ask: impl FnOnce(Judge) -> T) -> T {
        ask(Judge::new(
            self.rules,
            library,
            &Index::new(self.rules, library, &library.options),
        ))
    }

    /// Asks what this library would be under other options.
    pub fn with_options<T>(&self, options: &Options, ask: impl FnOnce(Judge) -> T) -> T {
        ask(Judge::new(
            self.rules,
            self.library,
            &Index::new(self.rules, self.library, options),
        ))
    }

    /// The place of a record that is equal to this one in every field.
    pub fn find(&self, record: &Record) -> Option<Place> {
        let id = record.id();
        if id.is_empty() || self.is_repeated_id(id) {
            return self.index.find_by_content(self.library, record);
        }
        self.place(id).filter(|place| self.library.record(*place) == *record)
    }

    /// Whether an ability, an icon or a look has this id.
    pub fn knows_id(&self, id: &str) -> bool {
        self.pick(id).is_some() || self.icon(id).is_some() || self.rules.look(id).is_some()
    }

    /// The slots that a unit has under the options in force.
    pub fn slots(&self) -> &'a [Slot] {
        &self.rules.slots[..self.options.slot_count]
    }

    pub fn has_slot(&self, key: &str) -> bool {
        self.slots().iter().any(|slot| slot.key == key)
    }

    /// The record that references to this id mean.
    pub fn place(&self, id: &str) -> Option<Place> {
        self.index.ids.place(self.library, id)
    }

    /// The same, if it is of this kind.
    pub fn place_of(&self, kind: Kind, id: &str) -> Option<Place> {
        self.place(id).filter(|place| place.kind == kind)
    }

    /// The library's own ability with this id, or else the catalog's.
    pub fn pick(&self, id: &str) -> Option<Pick<'a>> {
        if let Some(pick) = self.place(id).and_then(|place| self.pick_at(place)) {
            return Some(pick);
        }
        let position = *self.index.catalog.get(id)?;
        Some(self.listed(&self.rules.catalog[position]))
    }

    fn listed(&self, listed: &'a Listed) -> Pick<'a> {
        Pick {
            source: Source::Listed(listed, self.library.marks.get(&listed.id)),
            broken: false,
        }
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
        let from_library = places.filter_map(move |place| judge.pick_at(place));
        from_library.chain(self.rules.catalog.iter().map(move |listed| judge.listed(listed)))
    }

    /// The tags of every ability, with repeats.
    pub fn all_tags(&self) -> impl Iterator<Item = &'a String> + use<'a> {
        let composed = self.library.abilities.iter().flat_map(|ability| &ability.tags);
        let platform = self
            .library
            .platform_abilities
            .iter()
            .flat_map(|platform| &platform.tags);
        let listed = self.rules.catalog.iter().flat_map(|listed| &listed.tags);
        composed.chain(platform).chain(listed)
    }

    /// The library's own icon, or else the built-in one.
    pub fn icon(&self, id: &str) -> Option<&'a Icon> {
        match self.place_of(Kind::Icon, id) {
            Some(place) => Some(&self.library.icons[place.index]),
            None => self.rules.icons.iter().find(|icon| *icon.id == *id),
        }
    }

    /// Every icon that its id leads to: one that another with the same id hides is left out.
    pub fn icons(&self) -> impl Iterator<Item = &'a Icon> {
        let all = self.library.icons.iter().chain(&self.rules.icons);
        all.filter(|icon| self.icon(&icon.id).is_some_and(|found| std::ptr::eq(found, *icon)))
    }

    /// Every look that a unit could have, as its id and its name.
    pub fn looks(&self) -> Vec<(&'a str, &'a str)> {
        let mut looks = Vec::new();
        for look in &self.rules.looks {
            looks.push((&*look.id, &*look.name));
        }
        for icon in self.icons().filter(|icon| icon.suits(Icon::FOR_UNITS)) {
            looks.push((&*icon.id, icon.label()));
        }
        looks
    }

    /// What people call a look or an icon; an unknown id stays as it is.
    pub fn look_name<'s>(&self, id: &'s str) -> &'s str
    where
        'a: 's,
    {
        match self.rules.look(id) {
            Some(look) => &look.name,
            None => self.icon(id).map_or(id, Icon::label),
        }
    }

    /// An icon's or a look's id for its name. Any other text stays as it is.
    pub fn picture_id<'s>(&self, given: &'s str) -> &'s str
    where
        'a: 's,
    {
        if self.icon(given).is_some() || self.rules.look(given).is_some() {
            return given;
        }
        let given_name = fold(given);
        let looks = self.rules.looks.iter().map(|look| (&*look.id, &*look.name));
        let icons = self.library.icons.iter().chain(&self.rules.icons);
        let mut all = looks.chain(icons.map(|icon| (&*icon.id, icon.label())));
        all.find(|(_, name)| fold(name) == given_name)
            .map_or(given, |(id, _)| id)
    }

    /// A unit or an ability as it was entered into the game.
    pub fn entered(&self, kind: Kind, id: &str) -> Option<Record> {
        let entered = &self.library.entered;
        let place = self.index.entered(self.library).get(id)?;
        match (kind, place.kind) {
            (Kind::Unit, Kind::Unit) => Some(Record::Unit(entered.units[place.index].clone())),
            (Kind::Ability, Kind::Ability) => Some(Record::Ability(entered.abilities[place.index].clone())),
            _ => None,
        }
    }

    pub fn is_banned(&self, id: &str) -> bool {
        self.index.banned.contains(id)
    }

    pub(super) fn is_combo(&self, one: &str, other: &str) -> bool {
        self.index
            .catalog_pair(one, other)
            .is_some_and(|pair| self.index.combos.contains(&pair))
    }

    pub(super) fn exclude_each_other(&self, one: &str, other: &str) -> bool {
        let (Some(ours), Some(theirs)) = (self.index.groups.get(one), self.index.groups.get(other)) else {
            return false;
        };
        ours.iter().any(|group| theirs.binary_search(group).is_ok())
    }

    /// Whether some other ability may not go with this one.
    pub(super) fn has_rivals(&self, id: &str) -> bool {
        self.index.groups.contains_key(id) || (!self.index.combos.is_empty() && self.index.catalog.contains_key(id))
    }

    pub fn is_repeated_id(&self, id: &str) -> bool {
        self.index.ids.is_repeated(id)
    }

    /// How many units and abilities have this name, in any letter case.
    pub fn named(&self, name: &str) -> usize {
        let name = CompactString::from_str_to_lowercase(name.trim());
        self.index.names(self.library).get(&name).copied().unwrap_or(0)
    }

    /// The records that refer to this ability or icon.
    pub fn users(&self, id: &str) -> &'a [Place] {
        self.index.users(self.library).get(id).map_or(&[], Vec::as_slice)
    }

    /// The names of the owner's own columns.
    pub fn own_columns(&self) -> &'a [String] {
        self.index.own_columns(self.library)
    }

    /// The library's spelling of an own column's name. A new name stays as it is.
    pub fn own_column<'s>(&self, name: &'s str) -> &'s str
    where
        'a: 's,
    {
        let columns = self.own_columns();
        let known = columns
            .iter()
            .find(|known| *known == name)
            .or_else(|| columns.iter().find(|known| same_tag(known, name)));
        known.map_or(name, String::as_str)
    }

    /// A record's name, with made-up abilities marked as such.
    pub fn title(&self, place: Place) -> String {
        match self.pick_at(place) {
            Some(pick) => pick.title(),
            None => self.library.label(place).to_owned(),
        }
    }

    /// `Scout, Tank, Medic +2`, for a cell of a table.
    pub fn some_names(&self, places: &[Place]) -> String {
        const MOST: usize = 3;
        let names: Vec<&str> = places
            .iter()
            .take(MOST)
            .map(|place| self.library.label(*place))
            .collect();
        match places.len() - names.len() {
            0 => names.join(", "),
            more => format!("{} +{more}", names.join(", ")),
        }
    }

    /// `Scout, Tank and Medic`.
    pub fn names(&self, places: &[Place]) -> String {
        // The rest are only counted, however many there are.
        let (named, rest) = places.split_at(places.len().min(MOST_JOINED));
        let titles = named.iter().map(|place| self.title(*place));
        join(titles.chain(std::iter::repeat_n(String::new(), rest.len())), "and")
    }
}
