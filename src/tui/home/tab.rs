//! The lists of the home screen.

use crate::model::text::{capital, plural};
use crate::model::{Field, Kind, Mode, Place};
use crate::roster::view::column::{Column, NAME};
use crate::rules::Judge;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Units,
    /// The abilities with this slot word.
    Slot(String),
    /// Abilities whose slot the ruleset does not have.
    Others,
    Icons,
}

fn slot_word<'a>(judge: Judge<'a>, Place { kind, index }: Place) -> &'a str {
    match kind {
        Kind::Ability => &judge.library.abilities[index].slot,
        Kind::Platform => &judge.library.platform_abilities[index].slot,
        Kind::Unit | Kind::Icon => "",
    }
}

impl Tab {
    /// The last two are there only once they have something to list.
    pub fn all(judge: Judge) -> Vec<Tab> {
        let mut tabs = vec![Tab::Units];
        if judge.rules.mode() == Mode::Compose {
            tabs.extend(judge.rules.slot_kinds().map(|slot| Tab::Slot(slot.takes.clone())));
        }
        for tab in [Tab::Others, Tab::Icons] {
            if judge.library.places().any(|place| tab.holds(judge, place)) {
                tabs.push(tab);
            }
        }
        tabs
    }

    pub fn holds(&self, judge: Judge, place: Place) -> bool {
        match (self, place.kind) {
            (Tab::Units, Kind::Unit) | (Tab::Icons, Kind::Icon) => true,
            (Tab::Slot(word), Kind::Ability | Kind::Platform) => word == slot_word(judge, place),
            (Tab::Others, Kind::Ability | Kind::Platform) => {
                judge.rules.mode() == Mode::Catalog || judge.rules.slot_taking(slot_word(judge, place)).is_none()
            }
            _ => false,
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Tab::Units => Kind::Unit,
            Tab::Slot(_) | Tab::Others => Kind::Ability,
            Tab::Icons => Kind::Icon,
        }
    }

    pub fn name(&self, judge: Judge) -> String {
        match self {
            Tab::Slot(word) => plural(judge.rules.slot_name(word)),
            Tab::Others => "Other abilities".into(),
            Tab::Units | Tab::Icons => capital(&plural(judge.rules.kind_word(self.kind()))),
        }
    }

    pub fn columns(&self, judge: Judge) -> Vec<Column> {
        match self {
            Tab::Units => Column::of_units(judge),
            Tab::Slot(word) => judge
                .rules
                .slot_taking(word)
                .map_or(vec![NAME], |slot| Column::of_slot(judge, slot)),
            Tab::Others => [vec![NAME], Column::of_kind(judge, Kind::Ability)].concat(),
            Tab::Icons => [
                vec![NAME, Column::Field(Field::Glyph)],
                Column::of_kind(judge, Kind::Icon),
            ]
            .concat(),
        }
    }
}
