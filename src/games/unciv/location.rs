//! The kinds of object that carry uniques. The docs list a template's own locations, but not what each inherits.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location(pub &'static str);

/// Each location with those that inherit its templates.
const CHILDREN: &[(&str, &[&str])] = &[
    (
        "Triggerable",
        &["Global", "UnitTriggerable", "FollowerBelief", "Improvement"],
    ),
    (
        "Global",
        &[
            "Nation",
            "Era",
            "Tech",
            "Policy",
            "FounderBelief",
            "Building",
            "Resource",
            "CityState",
            "GlobalUniques",
        ],
    ),
    ("Building", &["Wonder"]),
    ("GlobalUniques", &["Speed", "Difficulty"]),
    ("UnitTriggerable", &["UnitAction", "Ruins", "EventChoice"]),
    ("UnitAction", &["Unit"]),
    ("Unit", &["UnitType", "Promotion"]),
];

/// Each location that a mod can write to, and where. The most used come first.
pub const WRITABLE: &[(Location, &str)] = &[
    (Location("Unit"), "Units.json"),
    (Location("Promotion"), "UnitPromotions.json"),
    (Location("Building"), "Buildings.json"),
    (Location("Wonder"), "Buildings.json"),
    (Location("Nation"), "Nations.json"),
    (Location("Policy"), "Policies.json"),
    (Location("Tech"), "Techs.json"),
    (Location("Improvement"), "TileImprovements.json"),
    (Location("Resource"), "TileResources.json"),
    (Location("Terrain"), "Terrains.json"),
    (Location("FollowerBelief"), "Beliefs.json"),
    (Location("FounderBelief"), "Beliefs.json"),
    (Location("UnitType"), "UnitTypes.json"),
    (Location("Era"), "Eras.json"),
    (Location("Ruins"), "Ruins.json"),
    (Location("CityState"), "CityStateTypes.json"),
    (Location("GlobalUniques"), "GlobalUniques.json"),
    (Location("Event"), "Events.json"),
    (Location("EventChoice"), "Events.json"),
    (Location("Speed"), "Speeds.json"),
    (Location("Difficulty"), "Difficulties.json"),
    (Location("Personality"), "Personalities.json"),
    (Location("Tutorial"), "Tutorials.json"),
    (Location("ModOptions"), "ModOptions.json"),
    (Location("UnitTriggerable"), "UnitNameGroups.json"),
];

impl Location {
    /// The location of a file's objects, unless one says otherwise.
    pub fn of_file(name: &str) -> Option<Location> {
        let (location, _) = WRITABLE.iter().find(|(_, file)| *file == name)?;
        Some(*location)
    }

    fn parent(self) -> Option<Location> {
        let (parent, _) = CHILDREN.iter().find(|(_, children)| children.contains(&self.0))?;
        Some(Location(parent))
    }

    /// Whether a template that the docs give these targets may stand here.
    pub fn accepts(self, targets: &[String]) -> bool {
        let is_target = targets.iter().any(|target| target == self.0);
        is_target || self.parent().is_some_and(|parent| parent.accepts(targets))
    }
}
