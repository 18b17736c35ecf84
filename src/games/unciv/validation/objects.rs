//! What is wrong with one object, whatever else the ruleset has.

use crate::games::unciv::code;
use crate::games::unciv::fields::{Fault, name_span};
use crate::games::unciv::files::Object;
use crate::games::unciv::judge::Judge;
use crate::model::Code;
use crate::model::text::quote;
use crate::notation::gdx::Node;
use crate::notation::unique::syntax;

const NO_LIMIT: f64 = f64::INFINITY;

/// The sort of object, its keys, and the least and the most that they may be.
const RANGES: &[(&str, &str, f64, f64)] = &[
    (
        "difficulty",
        "aiBuildingCostModifier aiBuildingMaintenanceModifier aiCityGrowthModifier aiUnhappinessModifier \
         aiUnitCostModifier aiUnitMaintenanceModifier aiUnitSupplyModifier aiWonderCostModifier buildingCostModifier \
         policyCostModifier researchCostModifier unhappinessModifier unitCostModifier",
        0.0,
        NO_LIMIT,
    ),
    (
        "era",
        "researchAgreementCost startingSettlerCount startingWorkerCount startingMilitaryUnitCount startingGold \
         startingCulture",
        0.0,
        NO_LIMIT,
    ),
    ("era", "settlerPopulation", 1.0, NO_LIMIT),
    ("promotion", "row", -1.0, NO_LIMIT),
    ("promotion", "column", 0.0, NO_LIMIT),
    ("ruin", "weight", 0.0, NO_LIMIT),
    (
        "speed",
        "modifier barbarianModifier cultureCostModifier faithCostModifier goldCostModifier goldGiftModifier \
         goldenAgeLengthModifier improvementBuildLengthModifier productionCostModifier scienceCostModifier \
         religiousPressureAdjacentCity",
        0.0,
        NO_LIMIT,
    ),
    ("speed", "dealDuration peaceDealDuration", 1.0, NO_LIMIT),
    ("tech", "row", 1.0, NO_LIMIT),
    ("techColumn", "columnNumber", 0.0, NO_LIMIT),
    ("constants", "cityExpandRange cityWorkRange", 1.0, 100.0),
    (
        "constants",
        "minimalCityDistance minimalCityDistanceOnDifferentContinents",
        0.0,
        9.0,
    ),
    ("constants", "baseCityBombardRange", 0.0, 1000.0),
];

/// The identities of a victory's milestones. The first two name a building.
const MILESTONES: [&str; 9] = [
    "Build []",
    "Anyone should build []",
    "Add all [] in capital",
    "Destroy all players",
    "Capture all capitals",
    "Complete [] Policy branches",
    "Win diplomatic vote",
    "Become the world religion",
    "Have highest score after max turns",
];

struct Checker<'a> {
    judge: Judge<'a>,
    object: &'a Object,
    node: &'a Node,
    faults: Vec<Fault>,
}

pub fn object_faults(judge: Judge, object: &Object, node: &Node) -> Vec<Fault> {
    let mut checker = Checker {
        judge,
        object,
        node,
        faults: Vec::new(),
    };
    checker.ranges(object.sort(), node);
    match object.sort() {
        "unit" => checker.unit(),
        "building" => checker.replacement(),
        "improvement" => checker.improvement(),
        "nation" => checker.colours(),
        "speed" => checker.turns(),
        "victoryType" => checker.milestones(),
        "modOptions" => checker.options(),
        _ => {}
    }
    checker.faults
}

impl<'a> Checker<'a> {
    fn report(&mut self, at: &Node, code: &'static Code, message: impl Into<String>) {
        let span = if at.is_object() { name_span(at) } else { at.span.clone() };
        self.faults.push(Fault::new(span, code.says(message)));
    }

    fn uniques(&self) -> impl Iterator<Item = (&'a str, &'a Node)> + use<'a> {
        self.node
            .list_of("uniques")
            .filter_map(|unique| Some((unique.text()?, unique)))
    }

    fn ranges(&mut self, sort: &str, holder: &Node) {
        for (_, keys, least, most) in RANGES.iter().filter(|(of, ..)| *of == sort) {
            for key in keys.split_whitespace() {
                let (Some(value), Some(number)) = (holder.get(key), holder.number_of(key)) else {
                    continue;
                };
                if number < *least {
                    self.report(value, code::BAD_VALUE, format!("{key} cannot be less than {least}."));
                } else if number > *most {
                    self.report(value, code::BAD_VALUE, format!("{key} cannot be more than {most}."));
                }
            }
        }
    }

    fn replacement(&mut self) {
        let Some(replaced) = self.node.get("replaces").filter(|value| value.text().is_some()) else {
            return;
        };
        if replaced.text() == Some(&self.object.name) {
            self.report(replaced, code::CONTRADICTION, "This replaces itself.");
        } else if self.node.text_of("uniqueTo").is_none() {
            let message = "This replaces another for no nation; say with uniqueTo for which.";
            self.report(replaced, code::CONTRADICTION, message);
        }
    }

    fn unit(&mut self) {
        self.replacement();
        let in_field = self
            .node
            .get("upgradesTo")
            .and_then(|value| Some((value.text()?, value)));
        let in_uniques = self.uniques().filter_map(|(text, unique)| {
            let (name, _) = text.strip_prefix("Can upgrade to [")?.split_once(']')?;
            Some((name, unique))
        });
        for (upgrade, at) in in_field.into_iter().chain(in_uniques) {
            if upgrade == self.object.name {
                self.report(at, code::CONTRADICTION, "This unit upgrades to itself.");
            } else if Some(upgrade) == self.node.text_of("replaces") {
                let message = "This unit upgrades to the one that it replaces, which is itself.";
                self.report(at, code::CONTRADICTION, message);
            }
        }
        let number = |key| self.node.number_of(key).unwrap_or(0.0);
        if number("rangedStrength") > 0.0 && number("strength") == 0.0 {
            self.report(
                self.node,
                code::MISSING_FIELD,
                "This ranged unit has no strength to defend itself with.",
            );
        }
    }

    fn improvement(&mut self) {
        self.replacement();
        for (text, unique) in self.uniques() {
            let stats = text.strip_prefix("Pillaging this improvement yields ");
            if stats
                .and_then(|rest| rest.split(']').next())
                .is_some_and(|stats| stats.contains('-'))
            {
                self.report(unique, code::BAD_VALUE, "What pillaging yields cannot be negative.");
            }
        }
    }

    fn colours(&mut self) {
        for key in ["outerColor", "innerColor"] {
            let Some(colour) = self.node.get(key).filter(|colour| colour.is_list()) else {
                continue;
            };
            let is_a_byte = |part: &Node| part.text().is_some_and(|text| text.parse::<u8>().is_ok());
            if colour.items().len() != 3 || !self.node.list_of(key).all(is_a_byte) {
                self.report(
                    colour,
                    code::BAD_VALUE,
                    format!("{key} takes three whole numbers from 0 to 255."),
                );
            }
        }
    }

    fn turns(&mut self) {
        let mut last_turn = 0.0;
        for step in self.node.list_of("turns") {
            if step.number_of("yearsPerTurn").unwrap_or(0.0) <= 0.0 {
                self.report(step, code::BAD_VALUE, "yearsPerTurn must be more than 0.");
            }
            let turn = step.number_of("untilTurn").unwrap_or(0.0);
            if turn <= last_turn {
                self.report(
                    step,
                    code::BAD_VALUE,
                    format!("untilTurn must be more than {last_turn}."),
                );
            }
            last_turn = turn;
        }
    }

    fn milestones(&mut self) {
        for milestone in self.node.list_of("milestones") {
            let text = milestone.text().unwrap_or_default();
            let clause = syntax::parse(text).map(|unique| unique.main).unwrap_or_default();
            // Those that count something are newer than the schemas, so they are left unchecked.
            let is_a_count = text.starts_with("Have ") && clause.parameters.len() == 2;
            match MILESTONES.iter().position(|known| *known == clause.identity) {
                None if !is_a_count => self.report(milestone, code::BAD_VALUE, "The game knows no such milestone."),
                Some(0 | 1) => {
                    let building = clause.parameters[0].text;
                    if self.judge.knows_all_names && !self.judge.names.has("building", building) {
                        let message = format!("{} is unknown in this ruleset as a building.", quote(building));
                        self.report(milestone, code::BROKEN_REFERENCE, message);
                    }
                }
                _ => {}
            }
        }
    }

    fn options(&mut self) {
        if let Some(constants) = self.node.get("constants") {
            self.ranges("constants", constants);
        }
        let is_base = self.node.is_set("isBaseRuleset");
        let mut has_audiovisual_option = false;
        for (text, unique) in self.uniques() {
            if is_base && text.starts_with("Mod requires [") {
                self.report(
                    unique,
                    code::CONTRADICTION,
                    "A base ruleset cannot require another mod.",
                );
            }
            if text.ends_with("used as permanent audiovisual mod") {
                if has_audiovisual_option {
                    let message = "A mod can say only one thing about its use as an audiovisual mod.";
                    self.report(unique, code::CONTRADICTION, message);
                }
                has_audiovisual_option = true;
            }
        }
    }
}
