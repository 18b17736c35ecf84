//! What a column holds: the heading that Kitsmith writes for it, and the ones that people do.

use crate::model::text::{capital, fold};
use crate::model::{Field, GrantField, Holds, Kind, Ruleset, Slot};

/// A field, or something that only a sheet has a column for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// Whether an ability is composed, the platform's, or made up.
    Source,
    Field(Field),
    /// The owner's own column with this index.
    Own(usize),
    /// All that an ability's card says.
    Details,
    /// The unit that has the row's ability.
    User,
    /// What a buff does, for the glossary.
    Gloss,
    /// Which export the row is from, and whatever its other cells cannot hold.
    Stamp,
    /// Worked out from the rest, and so never read.
    Derived,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column {
    /// In a unit's row, the slot whose ability this is about.
    pub slot: Option<usize>,
    pub part: Part,
}

pub const ID: Part = Part::Field(Field::Id);
/// In plain words.
pub const GRANTS: Part = Part::Field(Field::Grants);
pub const IDEA: Part = Part::Field(Field::Idea);
pub const NAME: Part = Part::Field(Field::Name);
pub const BUFF: Part = Part::Field(Field::Grant(0, GrantField::Buff));

/// Follows the name of an own column that would otherwise be read as something else.
const OWN_MARK: &str = " (own)";

/// Letters and digits alone, without a remark in brackets: `BP cost (2–8)` gives `bpcost`.
fn heading_key(heading: &str) -> String {
    let before_remark = heading.split(['(', '[']).next().unwrap_or_default();
    fold(before_remark).chars().filter(|c| c.is_alphanumeric()).collect()
}

const NAMES_OF_AN_ABILITY: [&str; 3] = ["ability", "abilityname", "skill"];

pub fn names_an_ability(heading: &str) -> bool {
    NAMES_OF_AN_ABILITY.contains(&heading_key(heading).as_str())
}

/// `Card name`, `Name of the hero`.
pub fn mentions_a_name(heading: &str) -> bool {
    let key = heading_key(heading);
    key.ends_with("name") || key.starts_with("name")
}

fn grant_field(word: &str) -> Option<GrantField> {
    match word {
        "buffs" => Some(GrantField::Buff),
        "targets" => Some(GrantField::Target),
        "range" | "reach" | "hexes" => Some(GrantField::Radius),
        "turns" => Some(GrantField::Duration),
        "charge" => Some(GrantField::Charges),
        _ => GrantField::with_key(word),
    }
}

fn part_named(rules: &Ruleset, word: &str) -> Option<Part> {
    let field = match word {
        _ if word == heading_key(&rules.terms.look) => Field::Look,
        _ if word == heading_key(&rules.terms.unit) => return Some(Part::User),
        "id" | "unitid" | "abilityid" => Field::Id,
        "source" => return Some(Part::Source),
        "details" => return Some(Part::Details),
        "effect" | "effects" | "grant" | "grants" | "does" | "whatitdoes" => Field::Grants,
        "idea" => Field::Idea,
        "unit" | "units" | "unitname" | "character" | "hero" | "champion" => return Some(Part::User),
        "meaning" | "glossary" => return Some(Part::Gloss),
        "kitsmith" => return Some(Part::Stamp),
        "points" | "pts" | "pointsknown" | "verdict" | "usedby" | "budgetcheck" | "whattheydo" | "inwords" => {
            return Some(Part::Derived);
        }
        "name" | "title" => Field::Name,
        _ if NAMES_OF_AN_ABILITY.contains(&word) => Field::Name,
        "flavour" | "flavor" | "flavourtext" | "flavortext" | "tagline" | "quote" => Field::Flavour,
        "look" => Field::Look,
        "slot" | "type" | "abilitytype" => Field::Slot,
        "description" | "desc" | "text" => Field::Description,
        "icon" => Field::Icon,
        "glyph" => Field::Glyph,
        "bp" | "bpcost" | "cost" | "battlepoints" => Field::BpCost,
        "cooldown" | "cd" | "cool" | "cooldownturns" => Field::Cooldown,
        "surcharge" => Field::Surcharge,
        "tags" | "tag" | "faction" | "factions" | "team" | "side" => Field::Tags,
        "notes" | "note" | "comment" | "comments" | "remarks" => Field::Notes,
        _ => Field::Grant(0, grant_field(word)?),
    };
    Some(Part::Field(field))
}

/// The same, with a grant's number anywhere: `Buff 2`, `Grant 2 target`, `Effect 1`.
fn numbered_part(rules: &Ruleset, text: &str) -> Option<Part> {
    let (word, digits): (String, String) = text.chars().partition(|c| !c.is_ascii_digit());
    let of_grant = word.strip_prefix("grant").filter(|rest| grant_field(rest).is_some());
    let part = part_named(rules, of_grant.unwrap_or(&word))?;
    if digits.is_empty() {
        return Some(part);
    }
    let index = digits.parse::<u8>().ok()?.checked_sub(1)?;
    match part {
        Part::Field(Field::Grant(_, field)) => Some(Part::Field(Field::Grant(index.into(), field))),
        Part::Field(Field::Grants | Field::Tags) => Some(part),
        _ => None,
    }
}

/// What is left of a heading without the slot's name at either end.
fn without_slot<'t>(text: &'t str, slot: &Slot) -> Vec<&'t str> {
    let name = heading_key(&slot.name);
    let abbreviation: String = slot.takes.to_lowercase().chars().take(3).collect();
    let mut rests = Vec::new();
    for word in [name, heading_key(&slot.key), abbreviation] {
        if !word.is_empty() {
            rests.extend(text.strip_prefix(&word));
            rests.extend(text.strip_suffix(&word));
        }
    }
    rests
}

impl Part {
    /// The parts that a record of this kind has cells for.
    pub fn of(kind: Kind) -> Vec<Part> {
        let mut parts: Vec<Part> = Field::stored_in(kind).map(Part::Field).collect();
        if kind == Kind::Platform {
            parts.push(Part::Source);
        }
        parts
    }

    /// A column for each field of each grant. A value is never a choice, so it has none.
    pub fn of_grants(rules: &Ruleset) -> Vec<Part> {
        let mut parts = Vec::new();
        for index in 0..rules.grants.max as usize {
            for field in GrantField::all().filter(|field| *field != GrantField::Value) {
                parts.push(Part::Field(Field::Grant(index, field)));
            }
        }
        parts
    }

    /// Whether a unit's row can say this of an ability.
    pub fn can_be_in_a_slot(self) -> bool {
        match self {
            Part::Field(field) => !matches!(
                field,
                Field::Flavour | Field::Look | Field::Glyph | Field::Slot | Field::Idea
            ),
            _ => matches!(self, Part::Source | Part::Details),
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Part::Field(field) if field.holds() == Holds::Number)
    }

    /// What joins the cells where several columns may hold it, as `Faction` and `Tags` do.
    pub fn joiner(self) -> Option<&'static str> {
        match self {
            Part::Field(Field::Tags) => Some(", "),
            Part::Field(Field::Notes) => Some("\n"),
            GRANTS => Some("; "),
            _ => None,
        }
    }

    fn heading(self, rules: &Ruleset) -> String {
        let word = match self {
            Part::Field(Field::Grant(index, field)) => return format!("{} {}", field.label(), index + 1),
            GRANTS => "Effect",
            Part::Field(field) => return field.label(&rules.terms),
            Part::User => return capital(&rules.terms.unit),
            Part::Own(_) => "A column of your own",
            Part::Source => "Source",
            Part::Details => "Details",
            Part::Gloss => "Meaning",
            Part::Stamp => "Kitsmith",
            Part::Derived => "Worked out, so not read",
            Part::Unknown => "Not read",
        };
        word.to_owned()
    }
}

impl From<Part> for Column {
    fn from(part: Part) -> Column {
        Column { slot: None, part }
    }
}

impl Column {
    pub const UNKNOWN: Column = Column {
        slot: None,
        part: Part::Unknown,
    };

    pub fn in_slot(slot: usize, part: Part) -> Column {
        Column { slot: Some(slot), part }
    }

    pub fn is_known(self) -> bool {
        self.part != Part::Unknown
    }

    pub fn heading(self, rules: &Ruleset) -> String {
        let heading = self.part.heading(rules);
        match self.slot.and_then(|slot| rules.slots.get(slot)) {
            None => heading,
            Some(slot) if self.part == NAME => slot.name.clone(),
            Some(slot) if self.part == Part::Field(Field::BpCost) => format!("{} {heading}", slot.name),
            Some(slot) => format!("{} {}", slot.name, heading.to_lowercase()),
        }
    }

    /// The same, for a column that may be one of the owner's, which have these names.
    pub fn heading_among(self, rules: &Ruleset, own_columns: &[String]) -> String {
        let Part::Own(index) = self.part else {
            return self.heading(rules);
        };
        let mut heading = own_columns.get(index).cloned().unwrap_or_default();
        if let Some(slot) = self.slot.and_then(|slot| rules.slots.get(slot)) {
            heading = format!("{}: {heading}", slot.name);
        }
        if Column::read(rules, &heading).is_known() {
            heading += OWN_MARK;
        }
        heading
    }

    /// What a heading says by itself. The other headings may change that; see `Layout`.
    pub fn read(rules: &Ruleset, heading: &str) -> Column {
        const LONGEST: usize = 200;
        if heading.len() > LONGEST || heading.ends_with(OWN_MARK) {
            return Column::UNKNOWN;
        }
        let text = heading_key(heading);
        for (index, slot) in rules.slots.iter().enumerate() {
            for rest in without_slot(&text, slot) {
                let part = if ["", "s"].contains(&rest) {
                    Some(NAME)
                } else {
                    numbered_part(rules, rest)
                };
                if let Some(part) = part.filter(|part| part.can_be_in_a_slot()) {
                    return Column::in_slot(index, part);
                }
            }
        }
        numbered_part(rules, &text).map_or(Column::UNKNOWN, Column::from)
    }
}
