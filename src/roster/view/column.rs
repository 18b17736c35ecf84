//! The columns of a table of records, for the home screen and `list`.

use super::card::icon_uses;
use crate::model::own::{OwnValue, decimal};
use crate::model::record::same_tag;
use crate::model::text::{capital, fold};
use crate::model::{Field, FieldPath, GrantField, Kind, Place, Platform, Record, Slot, UseCost};
use crate::roster::game::entered;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Pick, Source, describe};

/// A field, or something that is worked out from the fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Field(Field),
    /// The owner's own column with this index.
    Own(usize),
    /// The ability in the unit's slot with this index.
    Pick(usize),
    /// All of a unit's abilities, where their slots mean nothing.
    Picks,
    /// An ability's grants in full. The column of `Field::Grants` has them in fewer words.
    Summary,
    IconUses,
    Users,
    Points,
    Standing,
}

pub const NAME: Column = Column::Field(Field::Name);
pub const FACTION: Column = Column::Field(Field::Faction);
pub const GRANTS: Column = Column::Field(Field::Grants);

impl Column {
    /// For `list`. The name and the verdict are not among them.
    pub fn of_kind(judge: Judge, kind: Kind) -> Vec<Column> {
        let mut columns = match kind {
            Kind::Unit if judge.rules.slots_are_alike() => {
                vec![Column::Field(Field::Look), Column::Picks, Column::Points]
            }
            Kind::Unit => (0..judge.slots().len())
                .map(Column::Pick)
                .chain([Column::Points])
                .collect(),
            Kind::Ability | Kind::Platform => {
                vec![
                    Column::Field(Field::Slot),
                    Column::Summary,
                    Column::Users,
                    Column::Points,
                ]
            }
            Kind::Icon => vec![Column::IconUses, Column::Users],
        };
        if kind == Kind::Unit && !judge.library.factions.is_empty() {
            columns.push(FACTION);
        }
        if kind != Kind::Icon {
            columns.extend((0..judge.own_columns().len()).map(Column::Own));
        }
        // Until something has been entered, every record would only say "new".
        if kind != Kind::Icon && !judge.library.entered.is_empty() {
            columns.push(Column::Standing);
        }
        columns
    }

    /// The most telling first, since a narrow window shows only those.
    pub fn of_units(judge: Judge) -> Vec<Column> {
        let mut columns = [vec![NAME], Column::of_kind(judge, Kind::Unit)].concat();
        columns.extend([Field::Tags, Field::Notes].map(Column::Field));
        if !judge.rules.slots_are_alike() {
            columns.extend([Field::Look, Field::Flavour].map(Column::Field));
        }
        columns
    }

    /// A number that the slot fixes gets no column.
    pub fn of_slot(judge: Judge, slot: &Slot) -> Vec<Column> {
        let rules = GrantRules::of(judge.rules, &slot.takes);
        let mut columns = vec![NAME];
        for cost in UseCost::ALL {
            if rules.is_some_and(|rules| !rules.fixes(cost)) {
                columns.push(Column::Field(cost.field()));
            }
        }
        columns.extend([GRANTS, Column::Users]);
        if judge
            .library
            .platform_abilities
            .iter()
            .any(|platform| *platform.slot == *slot.takes)
        {
            columns.push(Column::Points);
        }
        columns.extend((0..judge.own_columns().len()).map(Column::Own));
        if !judge.library.entered.is_empty() {
            columns.push(Column::Standing);
        }
        for field in GrantField::numbers() {
            if rules.and_then(|rules| rules.envelope.most(field)) > Some(1) {
                columns.push(Column::Field(Field::EachGrant(field)));
            }
        }
        columns.extend([Field::Tags, Field::Notes, Field::Icon, Field::Description].map(Column::Field));
        columns
    }

    pub fn heading(self, judge: Judge) -> String {
        match self {
            GRANTS => "What it does".into(),
            Column::Field(field) => match field.as_use_cost() {
                Some(cost) => cost.heading().into(),
                None => field.label(&judge.rules.terms),
            },
            Column::Own(index) => judge.own_columns()[index].clone(),
            Column::Pick(slot) => judge.slots()[slot].name.clone(),
            Column::Picks => "Abilities".into(),
            Column::Summary => "What it is".into(),
            Column::IconUses => "For".into(),
            Column::Users => "Used by".into(),
            Column::Points => "Points".into(),
            Column::Standing => "In game".into(),
        }
    }

    /// What changing a record's cell assigns to, or why it cannot be changed.
    pub fn path(self, judge: Judge, kind: Kind) -> Result<FieldPath, &'static str> {
        match (self, kind) {
            (Column::Field(Field::Slot) | Column::Picks | Column::IconUses, _) => Err("Edit it to change this."),
            (Column::Field(field), _) if FieldPath::from(field).belongs_to(kind) => Ok(field.into()),
            (Column::Own(index), _) => Ok(FieldPath::Own(judge.own_columns()[index].clone())),
            (Column::Pick(slot), _) => Ok(FieldPath::Pick(judge.slots()[slot].key.clone())),
            (Column::Summary, Kind::Ability) => Ok(Field::Grants.into()),
            (GRANTS | Column::Summary, _) => Ok(Field::Description.into()),
            (Column::Points, Kind::Platform) => Ok(Field::Surcharge.into()),
            (Column::Points, Kind::Ability) => Err("A composed ability costs what its slot does."),
            (Column::Points, _) => Err("The points follow from the abilities. Change one of those."),
            (Column::Users, _) => Err("This counts what uses it. The arrows reach the columns that can be changed."),
            (Column::Standing, _) => Err("This says whether the game has it, and changes as you enter it there."),
            (Column::Field(_), _) => Err("The game sets this for a platform ability."),
        }
    }

    /// Empty where the record has nothing to show in this column.
    pub fn cell(self, judge: Judge, place: Place) -> String {
        let library = judge.library;
        let cell = match (self, place.kind) {
            (NAME, _) => Some(judge.title(place)),
            (Column::Field(Field::Notes), _) => Some(library.notes(place).into()),
            (Column::Own(index), _) => library
                .own(place)
                .and_then(|values| values.get(&judge.own_columns()[index]))
                .map(OwnValue::to_string),
            (Column::Users, _) => Some(judge.users(library.id(place)).len().to_string()),
            (Column::Standing, _) => entered::standing(judge, place).map(|standing| standing.word().into()),
            (Column::IconUses, Kind::Icon) => Some(icon_uses(&library.icons[place.index])),
            (GRANTS | Column::Summary, _) => judge.pick_at(place).map(|pick| self.summary(judge, &pick)),
            (Column::Field(field), _) => field_cell(judge, place, field),
            (Column::Pick(slot), Kind::Unit) => {
                let unit = &library.units[place.index];
                let pick = unit.slots.get(&judge.slots()[slot].key).and_then(|id| judge.pick(id));
                pick.map(|pick| pick.title()).or((!unit.is_idea()).then(|| "–".into()))
            }
            (Column::Picks, Kind::Unit) => {
                let picks = judge.picks(&library.units[place.index]);
                let names: Vec<String> = picks.iter().flatten().map(Pick::title).collect();
                Some(names.join(", "))
            }
            (Column::Points, Kind::Unit) if !library.is_idea(place) => {
                Some(judge.points(&library.units[place.index]).to_string())
            }
            (Column::Points, _) => judge
                .pick_at(place)
                .map(|pick| pick.cost_text(judge.rules.slot_cost(pick.slot_word()))),
            _ => None,
        };
        cell.unwrap_or_default()
    }

    fn summary(self, judge: Judge, pick: &Pick) -> String {
        let what = match pick.source {
            Source::Composed(ability) if self == GRANTS => describe::brief_grants(judge.rules, ability),
            Source::Composed(ability) => describe::grants(judge.rules, ability).join("; "),
            Source::Platform(Platform { description, .. }) if !description.is_empty() => {
                format!("Platform: {description}")
            }
            Source::Platform(platform) if platform.example => "Made up, not the game's".into(),
            Source::Platform(_) | Source::Listed(..) => capital(judge.rules.kind_word(Kind::Platform)),
        };
        if judge.check_ban(pick).is_some() {
            format!("Banned · {what}")
        } else {
            what
        }
    }

    /// Numbers go by their value, also inside names. Empty cells come last either way.
    pub fn sort(self, judge: Judge, places: &mut Vec<Place>, direction: Direction) {
        let mut cells = Vec::new();
        for place in places.drain(..) {
            let text = fold(&self.cell(judge, place));
            // Only the owner's columns have signs and decimals, which sorting by runs of digits would get wrong.
            let number = if matches!(self, Column::Own(_)) {
                decimal(&text)
            } else {
                None
            };
            cells.push((number.unwrap_or(f64::INFINITY), text, place));
        }
        cells.sort_by(|(one_number, one, _), (other_number, other, _)| {
            let order = one_number
                .total_cmp(other_number)
                .then_with(|| alphanumeric_sort::compare_str(one, other));
            let order = if direction == Direction::Rising {
                order
            } else {
                order.reverse()
            };
            one.is_empty().cmp(&other.is_empty()).then(order)
        });
        places.extend(cells.into_iter().map(|(.., place)| place));
    }
}

/// An ability's numbers are those that it has in play, stored or not.
fn field_cell(judge: Judge, place: Place, field: Field) -> Option<String> {
    let record = judge.library.record(place);
    match (field, &record) {
        (Field::BpCost | Field::Cooldown, Record::Ability(ability)) => {
            Some(describe::use_cost(judge.rules, ability, field.as_use_cost()?)?.to_string())
        }
        (Field::EachGrant(field), Record::Ability(ability)) => {
            let grants = describe::plain_grants(judge.rules, ability);
            let numbers = grants.iter().filter_map(|grant| grant.number(field));
            Some(numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(", "))
        }
        (Field::Tags, Record::Unit(unit)) => {
            // Its faction has a column of its own.
            let faction = judge.library.faction_of(unit).unwrap_or_default();
            let others = unit
                .tags()
                .iter()
                .map(String::as_str)
                .filter(|tag| !same_tag(tag, faction));
            Some(others.collect::<Vec<_>>().join(", "))
        }
        _ => Some(judge.shown(&record, &field.into())),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Rising,
    Falling,
}
