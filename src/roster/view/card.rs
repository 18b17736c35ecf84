//! A record as people read it. The app, `show` and the exports all lay out the same card.

use crate::model::catalog::Listed;
use crate::model::{Ability, Icon, Platform, Record, Slot, Unit};
use crate::rules::{Judge, Pick, Source, Total, describe};

#[derive(Clone, Debug, Default)]
pub struct Card {
    /// The id of its icon.
    pub icon: String,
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
    pub icon: String,
    pub glyph: String,
    /// Empty for an empty slot.
    pub name: String,
    pub cost: String,
    pub description: String,
    pub lines: Vec<String>,
    pub reaches: Vec<Reach>,
}

/// How far an ability reaches one of its targets.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    pub target: String,
    pub radius: i64,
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

    /// Without the designer's tags and points.
    pub fn for_players(judge: Judge, record: &Record) -> Card {
        let mut card = Card::of(judge, record);
        let picks = match record {
            Record::Unit(unit) => judge.picks(unit),
            _ => vec![Pick::of_draft(record)],
        };
        for (ability, pick) in card.abilities.iter_mut().zip(picks) {
            ability.cost.clear();
            ability.lines = match pick.map(|pick| pick.source) {
                Some(Source::Composed(composed)) => composed_lines(judge, composed),
                Some(Source::Platform(_)) if ability.description.is_empty() => {
                    vec!["See the game for what it does.".into()]
                }
                _ => Vec::new(),
            };
        }
        card
    }

    pub fn of_unit(judge: Judge, unit: &Unit, picks: &[Option<Pick>]) -> Card {
        let mut abilities = Vec::new();
        for (slot, pick) in judge.slots().iter().zip(picks) {
            let ability = match pick {
                Some(pick) => CardAbility::of(judge, pick, slot.cost),
                None => CardAbility::vacant(unit, slot),
            };
            abilities.push(CardAbility {
                slot: slot.name.clone(),
                ..ability
            });
        }
        let look = judge.rules.look(&unit.look);
        let subtitle = match look {
            Some(look) if look.note.is_empty() => look.name.clone(),
            Some(look) => format!("{}: {}", look.name, look.note),
            None => unit.flavour.trim().into(),
        };
        Card {
            icon: unit.look.to_string(),
            glyph: glyph(judge, &unit.look),
            name: unit.name.or(&unit.id).into(),
            subtitle,
            subtitle_matters: look.is_some(),
            abilities,
            total: Some(judge.total(picks)),
        }
    }

    fn of_ability(judge: Judge, pick: Pick) -> Card {
        let ability = CardAbility::of(judge, &pick, judge.rules.slot_cost(pick.slot_word()));
        Card {
            icon: ability.icon.clone(),
            glyph: ability.glyph.clone(),
            name: ability.name.clone(),
            abilities: vec![ability],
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
    /// `base` is what its slot costs.
    pub fn of(judge: Judge, pick: &Pick, base: i64) -> CardAbility {
        let mut shown = CardAbility {
            slot: judge.rules.slot_name(pick.slot_word()).into(),
            name: pick.title(),
            cost: pick.cost_text(base),
            ..CardAbility::default()
        };
        match pick.source {
            Source::Composed(ability) => shown.fill_composed(judge, ability),
            Source::Platform(platform) => {
                shown.description = platform.description.trim().into();
                shown.lines.push(platform_line(platform).into());
            }
            Source::Listed(listed, _) => {
                shown.description = listed.description.to_string();
                shown.lines = vec![listed_line(judge, pick, listed), listed.facts.clone()];
                shown.lines.retain(|line| !line.is_empty());
                return shown;
            }
        }
        if !pick.tags().is_empty() {
            shown.lines.push(format!("Tags: {}", pick.tags().join(", ")));
        }
        shown
    }

    /// Its description, then its lines.
    pub fn details(&self) -> impl Iterator<Item = &str> {
        self.description.lines().chain(self.lines.iter().map(String::as_str))
    }

    /// A slot that is empty, or names an ability that nothing has.
    fn vacant(unit: &Unit, slot: &Slot) -> CardAbility {
        CardAbility {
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
        }
    }

    fn fill_composed(&mut self, judge: Judge, ability: &Ability) {
        self.icon = ability.icon.to_string();
        self.glyph = glyph(judge, &ability.icon);
        self.lines = composed_lines(judge, ability);
        for grant in &ability.grants {
            let reach = Reach {
                target: judge.rules.target_name(&grant.target).to_owned(),
                radius: grant.radius.unwrap_or(0),
            };
            if !self.reaches.contains(&reach) {
                self.reaches.push(reach);
            }
        }
        // A drafted description would only repeat the lines.
        if !describe::is_drafted(judge.rules, ability) {
            self.description = ability.description.trim().into();
        }
    }
}

fn composed_lines(judge: Judge, ability: &Ability) -> Vec<String> {
    let mut lines = describe::grants(judge.rules, ability);
    lines.extend(describe::use_costs(judge.rules, ability));
    lines
}

/// Its types, with `?` where not known, and its categories; in a ruleset without those, all its tags.
fn listed_line(judge: Judge, pick: &Pick, listed: &Listed) -> String {
    let types = &judge.rules.types;
    let is_shown = |tag: &&str| judge.rules.categories.is_empty() || types.iter().any(|kind| kind.tag == *tag);
    let mut words: Vec<String> = pick.tags().into_iter().filter(is_shown).map(String::from).collect();
    for kind in types.iter().filter(|kind| pick.knows(&kind.tag).is_none()) {
        words.push(format!("{}?", kind.tag));
    }
    words.extend(listed.categories.iter().cloned());
    words.join(", ")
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
    let uses = match (icon.suits(Icon::FOR_UNITS), icon.suits(Icon::FOR_ABILITIES)) {
        (true, true) => "units and abilities",
        (true, false) => "units",
        (false, true) => "abilities",
        (false, false) => "nothing",
    };
    uses.into()
}
