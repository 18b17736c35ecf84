//! A library: in Clash-IT, one dimension's records and options.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::catalog::Type;
use super::game::{Game, Kits};
use super::lenient::{Extra, Text, is_default};
use super::object::deserialize_object;
use super::options::{Options, Owner};
use super::own::{OwnColumn, OwnValues};
use super::record::{Ability, Icon, Kind, Place, Platform, Record, Unit, label, same_tag};
use super::text::count;

pub const FORMAT: i64 = 1;

/// A Kitsmith library.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(default)]
pub struct Library {
    pub format: Option<i64>,
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub name: Text,
    /// `clash-it` (the default), an imported ruleset's name, or a .json path relative to this file.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub ruleset: Text,
    /// `owner` (the default) or `admin`, who may not author.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub role: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub owner: Owner,
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
    /// Buff id to what it does, in the owner's words.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<BTreeMap<String, String>>")]
    pub glossary: BTreeMap<String, String>,
    /// The tags that are factions, in order.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<String>>")]
    pub factions: Vec<String>,
    /// The owner's own columns, in order.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<OwnColumn>>")]
    pub columns: Vec<OwnColumn>,
    pub icons: Vec<Icon>,
    pub platform_abilities: Vec<Platform>,
    pub abilities: Vec<Ability>,
    pub units: Vec<Unit>,
    /// The games that were played, in the order in which they were recorded.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<Game>>")]
    pub results: Vec<Game>,
    /// The abilities that units had in those games.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Kits>")]
    pub kits: Kits,
    /// Bookkeeping: the ids of deleted games, which no import brings back.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<String>>")]
    pub deleted_results: Vec<String>,
    /// An icon's id to its picture for handouts, as a `data:` address.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<BTreeMap<String, String>>")]
    pub pictures: BTreeMap<String, String>,
    /// Bookkeeping: for each ability's id, checksums of its description and of the grants that it was written for.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub described: BTreeMap<String, String>,
    /// Bookkeeping: the records as they were entered into the game.
    #[serde(skip_serializing_if = "is_default")]
    pub entered: Entered,
    /// Bookkeeping: for a catalog ability's id, the tags that the user says it has or lacks.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marks: BTreeMap<String, BTreeMap<String, bool>>,
    /// Bookkeeping: for a unit's id, what the ruleset said of its catalog abilities when it was saved.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub built_on: BTreeMap<String, BTreeMap<String, String>>,
    /// In an export: the version of these records, then those of earlier exchanges that they grew from.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<String>>")]
    pub versions: Vec<String>,
    #[serde(flatten)]
    pub extra: Extra,
}

deserialize_object!(Library, "a library: an object in { }", {
    whole_number: format;
    text: name, ruleset, role;
    or_default: owner, options, icons, platform_abilities, abilities, units;
    or_default: described, entered, marks, built_on;
} any_shape { glossary, factions, columns, results, kits, deleted_results, pictures, versions });

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(default)]
pub struct Entered {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub platform_abilities: Vec<Platform>,
    pub abilities: Vec<Ability>,
    pub units: Vec<Unit>,
    /// For each unit's id, the abilities that were made anew since it was entered.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub relink: BTreeMap<String, Vec<String>>,
    /// Whether the game's form can change what was entered. Absent until the owner has been asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form_can_edit: Option<bool>,
    /// The budget that was set in the game. Absent while that has the ruleset's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<i64>,
    /// The ids of the library's own icons that the game has.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<String>>")]
    pub icons: Vec<String>,
    #[serde(flatten)]
    pub extra: Extra,
}

deserialize_object!(Entered, "the entered records: an object in { }", {
    or_default: platform_abilities, abilities, units, relink;
} any_shape { form_can_edit, budget, icons });

impl Entered {
    pub fn is_edited_in_place(&self) -> bool {
        self.form_can_edit == Some(true)
    }

    pub fn set_form_can_edit(&mut self, can_edit: bool) {
        self.form_can_edit = Some(can_edit);
        self.keep_replaced_values();
    }

    pub fn is_empty(&self) -> bool {
        self.abilities.is_empty() && self.units.is_empty()
    }
}

impl Library {
    pub fn new(name: &str, ruleset: &str) -> Self {
        Library {
            format: Some(FORMAT),
            name: name.into(),
            ruleset: ruleset.into(),
            role: "owner".into(),
            ..Library::default()
        }
    }

    /// A copy of everything but the records, the games and what is noted of each.
    pub fn settings(&self) -> Library {
        Library {
            format: self.format,
            name: self.name.clone(),
            ruleset: self.ruleset.clone(),
            role: self.role.clone(),
            owner: self.owner.clone(),
            options: self.options.clone(),
            glossary: self.glossary.clone(),
            factions: self.factions.clone(),
            columns: self.columns.clone(),
            deleted_results: self.deleted_results.clone(),
            versions: self.versions.clone(),
            entered: Entered {
                form_can_edit: self.entered.form_can_edit,
                budget: self.entered.budget,
                icons: self.entered.icons.clone(),
                extra: self.entered.extra.clone(),
                ..Entered::default()
            },
            extra: self.extra.clone(),
            ..Library::default()
        }
    }

    /// Takes over what `settings` copies.
    pub fn adopt_settings(&mut self, settings: Library) {
        self.name = settings.name;
        self.ruleset = settings.ruleset;
        self.role = settings.role;
        self.owner = settings.owner;
        self.options = settings.options;
        self.glossary = settings.glossary;
        self.factions = settings.factions;
        self.columns = settings.columns;
        self.deleted_results = settings.deleted_results;
        self.versions = settings.versions;
        self.entered.form_can_edit = settings.entered.form_can_edit;
        self.entered.budget = settings.entered.budget;
        self.entered.icons = settings.entered.icons;
        self.entered.extra = settings.entered.extra;
        self.extra = settings.extra;
    }

    /// Notes that an ability is or is not of a type, or with `None` forgets it.
    pub fn mark(&mut self, id: &str, kind: &Type, answer: Option<bool>) {
        let marks = self.marks.entry(id.to_owned()).or_default();
        let mut note = |tag: &String, has_it: Option<bool>| match has_it {
            Some(has_it) => marks.insert(tag.clone(), has_it),
            None => marks.remove(tag),
        };
        note(&kind.tag, answer);
        if let Some(opposite) = &kind.otherwise {
            note(opposite, answer.map(|is_of_type| !is_of_type));
        }
        self.marks.retain(|_, marks| !marks.is_empty());
    }

    /// What the owner says that a buff does; empty if nothing.
    pub fn gloss(&self, buff: &str) -> &str {
        self.glossary
            .iter()
            .find(|(id, _)| id.eq_ignore_ascii_case(buff))
            .map_or("", |(_, text)| text.trim())
    }

    pub fn set_gloss(&mut self, buff: &str, text: &str) {
        self.glossary.retain(|id, _| !id.eq_ignore_ascii_case(buff));
        if !text.trim().is_empty() {
            self.glossary.insert(buff.to_owned(), text.trim().to_owned());
        }
        self.keep_replaced_values();
    }

    pub fn set_picture(&mut self, icon: &str, picture: String) {
        self.pictures.insert(icon.to_owned(), picture);
        self.keep_replaced_values();
    }

    pub fn is_idea(&self, place: Place) -> bool {
        place.kind == Kind::Unit && self.units[place.index].is_idea()
    }

    /// The units that are more than ideas.
    pub fn finished_units(&self) -> impl Iterator<Item = (Place, &Unit)> {
        let units = self.places_of(Kind::Unit).zip(&self.units);
        units.filter(|(_, unit)| !unit.is_idea())
    }

    pub fn notes(&self, Place { kind, index }: Place) -> &str {
        match kind {
            Kind::Unit => &self.units[index].notes,
            Kind::Ability => &self.abilities[index].notes,
            Kind::Platform => &self.platform_abilities[index].notes,
            Kind::Icon => "",
        }
    }

    /// `None` for an icon.
    pub fn own(&self, Place { kind, index }: Place) -> Option<&OwnValues> {
        match kind {
            Kind::Unit => Some(&self.units[index].own),
            Kind::Ability => Some(&self.abilities[index].own),
            Kind::Platform => Some(&self.platform_abilities[index].own),
            Kind::Icon => None,
        }
    }

    pub fn all_own_mut(&mut self) -> impl Iterator<Item = &mut OwnValues> {
        let units = self.units.iter_mut().map(|unit| &mut unit.own);
        let abilities = self.abilities.iter_mut().map(|ability| &mut ability.own);
        units
            .chain(abilities)
            .chain(self.platform_abilities.iter_mut().map(|platform| &mut platform.own))
    }

    /// The names in `columns`, and then any that only a record has.
    pub fn own_columns(&self) -> Vec<&str> {
        let listed = self.columns.iter().map(|column| &column.name);
        let in_records = self
            .places()
            .filter_map(|place| self.own(place))
            .flat_map(OwnValues::keys);
        let mut seen = foldhash::HashSet::default();
        listed
            .chain(in_records)
            .map(String::as_str)
            .filter(|name| seen.insert(*name))
            .collect()
    }

    /// The faction that a tag is, as the library spells it.
    pub fn faction(&self, tag: &str) -> Option<&str> {
        self.factions
            .iter()
            .map(String::as_str)
            .find(|faction| same_tag(faction, tag))
    }

    /// The first faction that the unit has among its tags.
    pub fn faction_of(&self, unit: &Unit) -> Option<&str> {
        self.factions
            .iter()
            .map(String::as_str)
            .find(|faction| unit.has_tag(faction))
    }

    /// The factions, and then each other tag that a unit has, in the order of first use.
    pub fn unit_tags(&self) -> Vec<&str> {
        let mut seen = foldhash::HashSet::default();
        let tags = self
            .factions
            .iter()
            .chain(self.units.iter().flat_map(Unit::tags))
            .map(|tag| tag.trim());
        tags.filter(|tag| !tag.is_empty() && seen.insert(tag.to_lowercase()))
            .collect()
    }

    pub fn versions(&self) -> &[String] {
        &self.versions
    }

    pub fn is_admin(&self) -> bool {
        self.role.trim().eq_ignore_ascii_case("admin")
    }

    pub fn count(&self, kind: Kind) -> usize {
        match kind {
            Kind::Unit => self.units.len(),
            Kind::Ability => self.abilities.len(),
            Kind::Platform => self.platform_abilities.len(),
            Kind::Icon => self.icons.len(),
        }
    }

    pub fn record_count(&self) -> usize {
        Kind::ALL.into_iter().map(|kind| self.count(kind)).sum()
    }

    /// `2 units and 4 abilities`.
    pub fn size_in_words(&self) -> String {
        let abilities = self.abilities.len() + self.platform_abilities.len();
        format!(
            "{} and {}",
            count(self.units.len(), "unit"),
            count(abilities, "ability")
        )
    }

    pub fn has_records(&self) -> bool {
        self.places().next().is_some()
    }

    pub fn places_of(&self, kind: Kind) -> impl Iterator<Item = Place> + use<> {
        (0..self.count(kind)).map(move |index| Place { kind, index })
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        // A chain knows its length, so a list that is collected from it is not grown and copied on the way.
        let [first, second, third, fourth] = Kind::ALL.map(|kind| self.places_of(kind));
        first.chain(second).chain(third).chain(fourth)
    }

    fn id_and_name(&self, Place { kind, index }: Place) -> (&Text, &Text) {
        match kind {
            Kind::Unit => (&self.units[index].id, &self.units[index].name),
            Kind::Ability => (&self.abilities[index].id, &self.abilities[index].name),
            Kind::Platform => (&self.platform_abilities[index].id, &self.platform_abilities[index].name),
            Kind::Icon => (&self.icons[index].id, &self.icons[index].name),
        }
    }

    pub fn id(&self, place: Place) -> &Text {
        self.id_and_name(place).0
    }

    pub fn record_name(&self, place: Place) -> &Text {
        self.id_and_name(place).1
    }

    pub fn label(&self, place: Place) -> &str {
        let (id, name) = self.id_and_name(place);
        label(name, id)
    }

    pub fn record(&self, Place { kind, index }: Place) -> Record {
        match kind {
            Kind::Unit => Record::Unit(self.units[index].clone()),
            Kind::Ability => Record::Ability(self.abilities[index].clone()),
            Kind::Platform => Record::Platform(self.platform_abilities[index].clone()),
            Kind::Icon => Record::Icon(self.icons[index].clone()),
        }
    }

    /// The place of a record that is equal to this one in every field.
    pub fn find(&self, record: &Record) -> Option<Place> {
        let index = match record {
            Record::Unit(unit) => self.units.iter().position(|stored| stored == unit),
            Record::Ability(ability) => self.abilities.iter().position(|stored| stored == ability),
            Record::Platform(platform) => self.platform_abilities.iter().position(|stored| stored == platform),
            Record::Icon(icon) => self.icons.iter().position(|stored| stored == icon),
        };
        Some(Place {
            kind: record.kind(),
            index: index?,
        })
    }

    /// A record that was seen earlier: as it was, or else whatever has its id now.
    pub fn find_again(&self, record: &Record) -> Option<Place> {
        self.find(record).or_else(|| self.find_id(record.kind(), record.id()))
    }

    pub fn find_id(&self, kind: Kind, id: &str) -> Option<Place> {
        self.places_of(kind).find(|place| &**self.id(*place) == id)
    }

    /// Replaces the record at `index` of its kind's list, or with no index appends it.
    pub fn put(&mut self, index: Option<usize>, record: Record) -> Place {
        fn put<T>(list: &mut Vec<T>, index: Option<usize>, item: T) -> usize {
            match index {
                Some(index) if index < list.len() => {
                    list[index] = item;
                    index
                }
                _ => {
                    list.push(item);
                    list.len() - 1
                }
            }
        }
        let kind = record.kind();
        let index = match record {
            Record::Unit(unit) => put(&mut self.units, index, unit),
            Record::Ability(ability) => put(&mut self.abilities, index, ability),
            Record::Platform(platform) => put(&mut self.platform_abilities, index, platform),
            Record::Icon(icon) => put(&mut self.icons, index, icon),
        };
        Place { kind, index }
    }

    /// Before the record at `index` of its kind's list, or at the end of a shorter one.
    pub fn insert(&mut self, index: usize, record: Record) {
        let index = index.min(self.count(record.kind()));
        match record {
            Record::Unit(unit) => self.units.insert(index, unit),
            Record::Ability(ability) => self.abilities.insert(index, ability),
            Record::Platform(platform) => self.platform_abilities.insert(index, platform),
            Record::Icon(icon) => self.icons.insert(index, icon),
        }
    }

    /// Removes the records for whose places `keep` is false.
    pub fn retain(&mut self, keep: impl Fn(Place) -> bool) {
        fn retain<T>(list: &mut Vec<T>, kind: Kind, keep: impl Fn(Place) -> bool) {
            let numbered = std::mem::take(list).into_iter().enumerate();
            *list = numbered
                .filter(|&(index, _)| keep(Place { kind, index }))
                .map(|(_, item)| item)
                .collect();
        }
        retain(&mut self.units, Kind::Unit, &keep);
        retain(&mut self.abilities, Kind::Ability, &keep);
        retain(&mut self.platform_abilities, Kind::Platform, &keep);
        retain(&mut self.icons, Kind::Icon, &keep);
    }

    pub fn remove(&mut self, Place { kind, index }: Place) -> Record {
        match kind {
            Kind::Unit => Record::Unit(self.units.remove(index)),
            Kind::Ability => Record::Ability(self.abilities.remove(index)),
            Kind::Platform => Record::Platform(self.platform_abilities.remove(index)),
            Kind::Icon => Record::Icon(self.icons.remove(index)),
        }
    }
}
