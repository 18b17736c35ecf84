//! The fields that Kitsmith knows without the schemas: what each refers to, and what the game insists on.

use super::schema::Shape;
use crate::notation::gdx::Node;

#[derive(Clone, Copy)]
pub struct Field {
    pub key: &'static str,
    pub shape: Shape,
    /// The type of parameter whose words it takes; empty for none.
    pub names: &'static str,
    /// Whether the game calls an unknown name in it an error.
    pub must_exist: bool,
    /// All that it may be, if that is a fixed list.
    pub choices: &'static [&'static str],
    pub is_required: bool,
}

const fn plain(key: &'static str, shape: Shape) -> Field {
    Field {
        key,
        shape,
        names: "",
        must_exist: true,
        choices: &[],
        is_required: false,
    }
}

const fn one(key: &'static str, names: &'static str) -> Field {
    Field {
        names,
        ..plain(key, Shape::Text)
    }
}

const fn several(key: &'static str, names: &'static str) -> Field {
    Field {
        names,
        ..plain(key, Shape::List)
    }
}

/// A table whose keys are the names.
const fn by_name(key: &'static str, names: &'static str) -> Field {
    Field {
        names,
        ..plain(key, Shape::Other)
    }
}

const fn one_of(key: &'static str, choices: &'static [&'static str]) -> Field {
    Field {
        choices,
        ..plain(key, Shape::Text)
    }
}

impl Field {
    const fn required(self) -> Field {
        Field {
            is_required: true,
            ..self
        }
    }

    const fn only_warns(self) -> Field {
        Field {
            must_exist: false,
            ..self
        }
    }
}

const UNIQUE_TO: Field = one("uniqueTo", "civFilter").only_warns();
const GREAT_PERSON_POINTS: Field = by_name("greatPersonPoints", "unit").only_warns();
const CITY_STATE_PERSONALITY: Field = one("personality", "cityStatePersonality");

const UNIT: &[Field] = &[
    one("unitType", "unitTypeName").required(),
    UNIQUE_TO,
    one("replaces", "unit"),
    plain("cost", Shape::Number),
    plain("movement", Shape::Number),
    plain("strength", Shape::Number),
    plain("rangedStrength", Shape::Number),
    plain("range", Shape::Number),
    one("requiredTech", "tech"),
    one("obsoleteTech", "tech"),
    one("requiredResource", "resource"),
    one("upgradesTo", "unit"),
    several("promotions", "promotion"),
];
const BUILDING: &[Field] = &[
    UNIQUE_TO,
    one("replaces", "buildingName"),
    plain("cost", Shape::Number),
    plain("maintenance", Shape::Number),
    plain("isWonder", Shape::Flag),
    one("requiredTech", "tech"),
    one("requiredBuilding", "buildingName"),
    one("requiredResource", "resource"),
    several("requiredNearbyImprovedResources", "resource").only_warns(),
    by_name("specialistSlots", "specialist"),
    GREAT_PERSON_POINTS,
];
const NATION: &[Field] = &[
    plain("leaderName", Shape::Text),
    plain("uniqueName", Shape::Text),
    plain("cities", Shape::List).required(),
    plain("outerColor", Shape::List),
    plain("innerColor", Shape::List),
    one("cityStateType", "cityStateTypeName"),
    one("preferredVictoryType", "preferredVictory"),
    one("favoredReligion", "religion"),
    one("personality", "personality"),
    several("startBias", "terrainFilter").only_warns(),
];
const TECH_COLUMN: &[Field] = &[plain("columnNumber", Shape::Number), one("era", "era").required()];
const TECH: &[Field] = &[several("prerequisites", "tech"), plain("row", Shape::Number).required()];
const POLICY_BRANCH: &[Field] = &[several("requires", "policy"), one("era", "era").required()];
const POLICY: &[Field] = &[
    several("requires", "policy"),
    plain("row", Shape::Number),
    plain("column", Shape::Number),
];
const PROMOTION: &[Field] = &[
    several("prerequisites", "promotion"),
    several("unitTypes", "unitTypeName"),
];
const IMPROVEMENT: &[Field] = &[
    one("techRequired", "tech"),
    one("replaces", "improvementName"),
    UNIQUE_TO,
    several("terrainsCanBeBuiltOn", "terrainToBuildOn"),
];
const RESOURCE: &[Field] = &[
    one_of("resourceType", &["Strategic", "Luxury", "Bonus"]),
    one("revealedBy", "tech"),
    one("improvement", "improvementName"),
    several("improvedBy", "improvementName"),
    several("terrainsCanBeFoundOn", "terrain"),
];
const TERRAIN: &[Field] = &[
    one_of("type", &["Land", "Water", "TerrainFeature", "NaturalWonder"]).required(),
    several("occursOn", "terrain"),
    one("turnsInto", "terrain"),
];
const DIFFICULTY: &[Field] = &[
    several("aiFreeTechs", "tech"),
    several("playerBonusStartingUnits", "startingUnit"),
    several("aiMajorCivBonusStartingUnits", "startingUnit"),
    several("aiCityStateBonusStartingUnits", "startingUnit"),
    one("aiDifficultyLevel", "difficulty").only_warns(),
];
/// A starting unit that does not exist is an error only where the era hands one out, which `validation` knows.
const ERA: &[Field] = &[
    several("startingObsoleteWonders", "buildingName"),
    several("settlerBuildings", "buildingName"),
    one("startingSettlerUnit", "unit").only_warns(),
    one("startingWorkerUnit", "unit").only_warns(),
    one("startingMilitaryUnit", "unit").only_warns(),
];
const BELIEF: &[Field] = &[one_of("type", &["Pantheon", "Founder", "Follower", "Enhancer"]).required()];
const UNIT_TYPE: &[Field] = &[one_of("movementType", &["Land", "Water", "Air"]).required()];
const PERSONALITY: &[Field] = &[one("preferredVictoryType", "preferredVictory").only_warns()];
const RUIN: &[Field] = &[several("excludedDifficulties", "difficulty")];
const SPEED: &[Field] = &[plain("turns", Shape::Other).required()];
const VICTORY_TYPE: &[Field] = &[
    plain("milestones", Shape::List),
    several("requiredSpaceshipParts", "unit").only_warns(),
];

/// `sort` is what `Object::sort` gives.
pub fn known(sort: &str) -> &'static [Field] {
    match sort {
        "belief" => BELIEF,
        "building" => BUILDING,
        "difficulty" => DIFFICULTY,
        "era" => ERA,
        "improvement" => IMPROVEMENT,
        "nation" => NATION,
        "personality" => PERSONALITY,
        "policy" => POLICY,
        "policyBranch" => POLICY_BRANCH,
        "promotion" => PROMOTION,
        "resource" => RESOURCE,
        "ruin" => RUIN,
        "specialist" => &[GREAT_PERSON_POINTS],
        "speed" => SPEED,
        "tech" => TECH,
        "techColumn" => TECH_COLUMN,
        "terrain" => TERRAIN,
        "unit" => UNIT,
        "unitType" => UNIT_TYPE,
        "victoryType" => VICTORY_TYPE,
        _ => &[],
    }
}

/// `object` is the one that has the field, if it exists yet.
pub fn find<'a>(sort: &str, key: &str, object: impl Into<Option<&'a Node>>) -> Option<&'static Field> {
    let is_a_city_state = || {
        object
            .into()
            .is_some_and(|nation| nation.text_of("cityStateType").is_some())
    };
    if sort == "nation" && key == "personality" && is_a_city_state() {
        return Some(&CITY_STATE_PERSONALITY);
    }
    known(sort).iter().find(|field| field.key == key)
}

/// `unitNameGroup` gives `unit name group`.
pub fn in_words(sort: &str) -> String {
    let mut words = String::new();
    for letter in sort.chars() {
        if letter.is_ascii_uppercase() {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words.replace("city state", "city-state")
}
