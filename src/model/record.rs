//! The records of a library. Any field may be missing or wrong: that is for the judge to say.
//! Field comments become the descriptions in the JSON Schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::field::Field;
use super::grant::Grant;
use super::lenient::{Extra, Slots, Text, is_default};
use super::object::deserialize_object;
use super::own::OwnValues;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(default)]
pub struct Unit {
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub id: Text,
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub name: Text,
    /// One optional line.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub flavour: Text,
    /// The id of an icon tagged for units.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub look: Text,
    /// Slot key to ability id.
    #[serde(skip_serializing_if = "Slots::is_empty")]
    pub slots: Slots,
    /// Labels such as a faction.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Vec<String>>")]
    pub tags: Vec<String>,
    /// The designer's own text. It never reaches players or the game.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub notes: Text,
    /// The owner's own columns: a column's name to a text or a number. They are as private as notes.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<OwnValues>")]
    pub own: OwnValues,
    /// Unfinished on purpose: it is not checked, entered or handed out.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<bool>")]
    pub idea: bool,
    #[serde(flatten)]
    pub extra: Extra,
}

deserialize_object!(Unit, "a unit: an object in { }", {
    text: id, name, flavour or "flavor", look;
    or_default: slots;
} any_shape { tags, notes, own, idea });

impl Unit {
    pub fn is_idea(&self) -> bool {
        self.idea
    }

    pub fn set_idea(&mut self, is_idea: bool) {
        self.idea = is_idea;
        self.keep_replaced_values();
    }

    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags().iter().any(|present| same_tag(present, tag))
    }
}

pub fn same_tag(one: &str, other: &str) -> bool {
    let lower = |tag: &str| tag.trim().to_lowercase();
    one.trim().eq_ignore_ascii_case(other.trim()) || (!one.is_ascii() && lower(one) == lower(other))
}

/// An ability composed in this library.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(default)]
pub struct Ability {
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub id: Text,
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub slot: Text,
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub name: Text,
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub description: Text,
    /// The id of an icon tagged for abilities.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub icon: Text,
    /// May be left out where the slot fixes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bp_cost: Option<i64>,
    /// In turns. May be left out where the slot fixes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cooldown: Option<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub grants: Vec<Grant>,
    /// The user's own labels, for bans and limits.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The designer's own text. It never reaches players or the game.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub notes: Text,
    /// The owner's own columns: a column's name to a text or a number. They are as private as notes.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<OwnValues>")]
    pub own: OwnValues,
    #[serde(flatten)]
    pub extra: Extra,
}

deserialize_object!(Ability, "an ability: an object in { }", {
    text: id, slot, name, description, icon;
    or_default: tags;
    whole_number: bp_cost, cooldown;
    short_list: grants;
} any_shape { notes, own });

/// One of the game's own abilities, as the user recorded it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(default)]
pub struct Platform {
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub id: Text,
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub slot: Text,
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub name: Text,
    /// Points on top of the slot's cost. Absent means not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surcharge: Option<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// What it does, in the owner's words.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub description: Text,
    /// The designer's own text. It never reaches players or the game.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub notes: Text,
    /// The owner's own columns: a column's name to a text or a number. They are as private as notes.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<OwnValues>")]
    pub own: OwnValues,
    /// Made up for the example library; not the game's.
    #[serde(skip_serializing_if = "is_default")]
    pub example: bool,
    #[serde(flatten)]
    pub extra: Extra,
}

deserialize_object!(Platform, "a platform ability: an object in { }", {
    text: id, slot, name;
    or_default: tags, example;
    whole_number: surcharge;
} any_shape { description, notes, own });

/// A stand-in for a picture in the game's icon grid.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(default)]
pub struct Icon {
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub id: Text,
    /// Shown in place of the id.
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub name: Text,
    #[serde(skip_serializing_if = "Text::is_absent")]
    pub glyph: Text,
    /// `unit`, `ability` or both.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(flatten)]
    pub extra: Extra,
}

deserialize_object!(Icon, "an icon: an object in { }", {
    text: id, name, glyph;
    or_default: tags;
});

impl Icon {
    pub const FOR_UNITS: &str = "unit";
    pub const FOR_ABILITIES: &str = "ability";

    /// For units and abilities alike, with its initial for a glyph.
    pub fn named(name: &str) -> Icon {
        let initial = name.chars().find(|c| c.is_alphanumeric()).unwrap_or('?');
        Icon {
            name: name.into(),
            glyph: initial.to_uppercase().take(1).collect::<String>().into(),
            tags: vec![Icon::FOR_UNITS.into(), Icon::FOR_ABILITIES.into()],
            ..Icon::default()
        }
    }

    pub fn label(&self) -> &str {
        self.name.or(&self.id)
    }

    pub fn suits(&self, tag: &str) -> bool {
        self.tags.iter().any(|given| given.trim().eq_ignore_ascii_case(tag))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Unit,
    Ability,
    Platform,
    Icon,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Unit, Kind::Ability, Kind::Platform, Kind::Icon];
    /// What is needed comes before what needs it.
    pub const NEEDED_FIRST: [Kind; 4] = [Kind::Icon, Kind::Platform, Kind::Ability, Kind::Unit];

    /// The library's key for the list of this kind.
    pub fn key(self) -> &'static str {
        match self {
            Kind::Unit => "units",
            Kind::Ability => "abilities",
            Kind::Platform => "platform_abilities",
            Kind::Icon => "icons",
        }
    }

    /// The keys that Kitsmith knows in a record of this kind.
    pub fn record_keys(self) -> &'static [&'static str] {
        match self {
            Kind::Unit => Unit::KEYS,
            Kind::Ability => Ability::KEYS,
            Kind::Platform => Platform::KEYS,
            Kind::Icon => Icon::KEYS,
        }
    }
}

/// Where a record stands in a library. Ids can be missing or repeated in a hand-edited file; places cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub kind: Kind,
    pub index: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Unit(Unit),
    Ability(Ability),
    Platform(Platform),
    Icon(Icon),
}

impl Record {
    pub fn kind(&self) -> Kind {
        match self {
            Record::Unit(_) => Kind::Unit,
            Record::Ability(_) => Kind::Ability,
            Record::Platform(_) => Kind::Platform,
            Record::Icon(_) => Kind::Icon,
        }
    }

    fn id_and_name(&self) -> (&Text, &Text) {
        match self {
            Record::Unit(Unit { id, name, .. })
            | Record::Ability(Ability { id, name, .. })
            | Record::Platform(Platform { id, name, .. })
            | Record::Icon(Icon { id, name, .. }) => (id, name),
        }
    }

    fn id_and_name_mut(&mut self) -> (&mut Text, &mut Text) {
        match self {
            Record::Unit(Unit { id, name, .. })
            | Record::Ability(Ability { id, name, .. })
            | Record::Platform(Platform { id, name, .. })
            | Record::Icon(Icon { id, name, .. }) => (id, name),
        }
    }

    pub fn id(&self) -> &Text {
        self.id_and_name().0
    }

    pub fn name(&self) -> &Text {
        self.id_and_name().1
    }

    /// The ids of the abilities and icons that it uses.
    pub fn references(&self) -> impl Iterator<Item = &str> {
        let ids: Vec<&str> = match self {
            Record::Unit(unit) => unit.slots.ids().chain([&*unit.look]).collect(),
            Record::Ability(ability) => vec![&ability.icon],
            Record::Platform(_) | Record::Icon(_) => Vec::new(),
        };
        ids.into_iter().filter(|id| !id.trim().is_empty())
    }

    pub fn is_idea(&self) -> bool {
        matches!(self, Record::Unit(unit) if unit.is_idea())
    }

    /// `None` for an icon.
    pub fn own(&self) -> Option<&OwnValues> {
        match self {
            Record::Unit(Unit { own, .. })
            | Record::Ability(Ability { own, .. })
            | Record::Platform(Platform { own, .. }) => Some(own),
            Record::Icon(_) => None,
        }
    }

    pub fn own_mut(&mut self) -> Option<&mut OwnValues> {
        match self {
            Record::Unit(Unit { own, .. })
            | Record::Ability(Ability { own, .. })
            | Record::Platform(Platform { own, .. }) => Some(own),
            Record::Icon(_) => None,
        }
    }

    /// Removes the notes and the own columns, also where they are among the unknown keys for their shape.
    pub fn clear_private_fields(&mut self) {
        Field::Notes.set_text(self, "");
        if let Some(own) = self.own_mut() {
            own.clear();
        }
        self.extra_mut()
            .retain(|key, _| !matches!(key.trim_start_matches("old_"), "notes" | "own"));
    }

    pub fn extra(&self) -> &Extra {
        match self {
            Record::Unit(Unit { extra, .. })
            | Record::Ability(Ability { extra, .. })
            | Record::Platform(Platform { extra, .. })
            | Record::Icon(Icon { extra, .. }) => extra,
        }
    }

    pub fn extra_mut(&mut self) -> &mut Extra {
        match self {
            Record::Unit(Unit { extra, .. })
            | Record::Ability(Ability { extra, .. })
            | Record::Platform(Platform { extra, .. })
            | Record::Icon(Icon { extra, .. }) => extra,
        }
    }

    /// Call after setting a field: a wrongly shaped value under its key moves to `old_` and that key.
    pub fn keep_replaced_values(&mut self) {
        match self {
            Record::Unit(unit) => unit.keep_replaced_values(),
            Record::Ability(ability) => ability.keep_replaced_values(),
            Record::Platform(platform) => platform.keep_replaced_values(),
            Record::Icon(_) => {}
        }
    }

    pub fn id_mut(&mut self) -> &mut Text {
        self.id_and_name_mut().0
    }

    pub fn name_mut(&mut self) -> &mut Text {
        self.id_and_name_mut().1
    }

    pub fn label(&self) -> &str {
        label(self.name(), self.id())
    }
}

/// What to call a record, even one that lacks its name.
pub fn label<'a>(name: &'a Text, id: &'a Text) -> &'a str {
    name.or(id.or("(unnamed)"))
}
