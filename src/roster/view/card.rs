//! A record as people read it. The app, `show` and the exports all lay out the same card.

use crate::model::text::join;
use crate::model::{Ability, Icon, Platform, Record, Unit};
use crate::rules::{Judge, Pick, Source, Total, describe};

#[derive(Clone, Debug, Default)]
pub struct Card {
    pub glyph: String,
    pub name: String,
    /// The flavour, or what kind of record this is.
    pub subtitle: String,
    /// The subtitle names what the unit is built on, so even a short card shows its start.
    pub subtitle_matters: bool,
    pub abilities: Vec<CardAbility>,
    pub total: Option<Total>,
}

/// One ability on a card.
#[derive(Clone, Debug, Default)]
pub struct CardAbility {
    pub slot: String,
    pub glyph: String,
    /// Empty for an empty slot.
    pub name: String,
    pub cost: String,
    pub description: String,
    pub lines: Vec<String>,
}

impl Card {
    pub fn of(judge: Judge, record: &Record) -> Card {
        match record {
            Record::Unit(unit) => Card {
                total: Some(judge.points(unit)),
                ..Card::of_unit(judge, unit, &judge.picks(unit))
            },
            Record::Ability(ability) => Card::of_ability(judge, Pick::draft(Source::Composed(ability))),
            Record::Platform(platform) => Card::of_ability(judge, Pick::draft(Source::Platform(platform))),
            Record::Icon(icon) => Card {
                glyph: icon.glyph.trim().into(),
                name: icon.label().into(),
                subtitle: format!("Icon for {}", icon_uses(icon)),
                ..Card::default()
            },
        }
    }

    pub fn of_unit(judge: Judge, unit: &Unit, picks: &[Option<Pick>]) -> Card {
        let entry = |(slot, pick): (&crate::model::Slot, &Option<Pick>)| match pick {
            Some(pick) => CardAbility {
                slot: slot.name.clone(),
                ..CardAbility::of(judge, pick, slot.cost)
            },
            None => CardAbility {
                slot: slot.name.clone(),
                name: unit
                    .slots
                    .get(&slot.key)
                    .map(|id| format!("{id} (missing)"))
                    .unwrap_or_default(),
                cost: if slot.optional {
                    String::new()
                } else {
                    slot.cost.to_string()
                },
                ..CardAbility::default()
            },
        };
        Card {
            glyph: glyph(judge, &unit.look),
            name: unit.name.or(&unit.id).into(),
            subtitle: match judge.rules.look(&unit.look) {
                Some(look) if look.note.is_empty() => look.name.clone(),
                Some(look) => format!("{}: {}", look.name, look.note),
                None => unit.flavour.trim().into(),
            },
            subtitle_matters: judge.rules.look(&unit.look).is_some(),
            abilities: judge.slots().iter().zip(picks).map(entry).collect(),
            total: Some(judge.total(picks)),
        }
    }

    fn of_ability(judge: Judge, pick: Pick) -> Card {
        let base = judge.rules.slot_cost(pick.slot_word());
        let entry = CardAbility::of(judge, &pick, base);
        let (glyph, name) = (entry.glyph.clone(), entry.name.clone());
        Card {
            glyph,
            name,
            abilities: vec![entry],
            ..Card::default()
        }
    }

    /// `13 / 14`, for a unit.
    pub fn points(&self, judge: Judge) -> Option<String> {
        let total = self.total?;
        Some(
            judge
                .options
                .cap()
                .map_or(total.to_string(), |cap| format!("{total} / {cap}")),
        )
    }

    /// `¤ Packet Warden`.
    pub fn title(&self) -> String {
        format!("{} {}", self.glyph, self.name).trim().to_owned()
    }
}

impl CardAbility {
    pub fn of(judge: Judge, pick: &Pick, base: i64) -> CardAbility {
        let mut entry = CardAbility {
            slot: judge.rules.slot_name(pick.slot_word()).into(),
            name: pick.title(),
            cost: pick.cost_text(base),
            ..CardAbility::default()
        };
        match pick.source {
            Source::Composed(ability) => entry.fill_composed(judge, ability),
            Source::Platform(platform) => entry.lines.push(platform_line(platform).into()),
            Source::Listed(..) => {
                let unknown = judge
                    .rules
                    .types
                    .iter()
                    .filter(|kind| pick.knows(&kind.tag).is_none())
                    .map(|kind| format!("{}?", kind.tag));
                entry.lines.push(
                    pick.tags()
                        .into_iter()
                        .map(String::from)
                        .chain(unknown)
                        .collect::<Vec<_>>()
                        .join(", "),
                );
                return entry;
            }
        }
        if !pick.tags().is_empty() {
            entry.lines.push(format!("Tags: {}", pick.tags().join(", ")));
        }
        entry
    }

    fn fill_composed(&mut self, judge: Judge, ability: &Ability) {
        self.glyph = glyph(judge, &ability.icon);
        self.lines = describe::grants(judge.rules, ability);
        self.lines.extend(describe::price(judge.rules, ability));
        // A drafted description would only repeat the lines.
        if ability.description.trim() != describe::draft(judge.rules, ability) {
            self.description = ability.description.trim().into();
        }
    }
}

fn platform_line(platform: &Platform) -> &'static str {
    match (platform.example, platform.surcharge) {
        (true, _) => "Made-up platform ability, not the game's",
        (false, Some(_)) => "Platform ability",
        (false, None) => "Platform ability, surcharge not known",
    }
}

pub fn glyph(judge: Judge, id: &str) -> String {
    judge
        .icon(id)
        .map(|icon| icon.glyph.trim().to_owned())
        .unwrap_or_default()
}

pub fn icon_uses(icon: &Icon) -> String {
    let uses = [(Icon::FOR_UNITS, "units"), (Icon::FOR_ABILITIES, "abilities")];
    let uses = join(
        uses.iter().filter(|(tag, _)| icon.suits(tag)).map(|(_, word)| word),
        "and",
    );
    if uses.is_empty() { "nothing".into() } else { uses }
}
