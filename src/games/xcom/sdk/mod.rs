//! The classes and abilities in the user's own UnrealScript and `.int` files. The default knows none.

mod script;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use self::script::Script;
use super::classes::GAME;
use crate::notation::ini::{Collector, entries};
use crate::notation::json::ParseError;
use crate::store::{Error, Storage};

/// Ends a chain of parents that goes round.
const MOST_ANCESTORS: usize = 64;

#[derive(Default)]
pub struct Class {
    pub name: String,
    pub package: String,
    /// False for one that the sources only use.
    pub is_declared: bool,
    pub is_abstract: bool,
    parent: Option<String>,
    /// As `bare_name` gives them.
    variables: BTreeSet<String>,
}

#[derive(Default)]
pub struct Ability {
    pub id: String,
    /// What players call it. Like the description, it may be empty.
    pub name: String,
    pub description: String,
    /// The classes that its own function makes. It may get more from elsewhere.
    pub parts: Vec<String>,
}

/// All is kept under its name in lower case.
#[derive(Default)]
pub struct Sdk {
    classes: BTreeMap<String, Class>,
    abilities: BTreeMap<String, Ability>,
    packages: BTreeSet<String>,
}

/// The mod's keys are mostly the game's variables without their type's letters: `NumTurns` sets `iNumTurns`.
fn bare_name(variable: &str) -> String {
    let start = variable.find(|c: char| c.is_ascii_uppercase()).unwrap_or(0);
    variable[start..].to_ascii_lowercase()
}

/// A script is `Package/Classes/Name.uc`.
fn package_of(path: &Path) -> String {
    let folder = path.parent().filter(|folder| {
        folder
            .file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case("classes"))
    });
    let package = folder.and_then(|folder| folder.parent()?.file_name());
    package.map_or(GAME.into(), |name| name.to_string_lossy().into_owned())
}

impl Class {
    /// As `Class` takes it.
    pub fn written(&self) -> String {
        if self.package.eq_ignore_ascii_case(GAME) {
            self.name.clone()
        } else {
            format!("{}.{}", self.package, self.name)
        }
    }
}

impl Sdk {
    pub fn read(storage: &dyn Storage, folder: &Path) -> Result<Sdk, Error> {
        let mut sdk = Sdk::default();
        let mut parts_by_maker = BTreeMap::new();
        let mut calls = Vec::new();
        for path in storage.files_below_ending_in(folder, &["uc", "int"])? {
            let text = storage.read_text(&path)?;
            if path
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("int"))
            {
                sdk.add_names(&text);
                continue;
            }
            let Some(script) = script::read(&text) else { continue };
            sdk.add_class(&script, package_of(&path));
            for function in &script.functions {
                let parts: Vec<String> = function.makes.iter().map(|name| name.to_string()).collect();
                for id in &function.abilities {
                    sdk.ability_mut(id).parts.clone_from(&parts);
                }
                if function.takes_the_name {
                    parts_by_maker.insert(function.name.to_ascii_lowercase(), parts);
                }
                calls.extend(
                    function
                        .calls
                        .iter()
                        .map(|(called, id)| (called.to_ascii_lowercase(), id.to_string())),
                );
            }
        }
        for (called, id) in calls {
            if let Some(parts) = parts_by_maker.get(&called) {
                sdk.ability_mut(&id).parts.clone_from(parts);
            }
        }
        if sdk.classes.is_empty() {
            let cause = "there is no UnrealScript (.uc) below it; the SDK keeps that in Development/SrcOrig";
            return Err(Error::Unreadable(folder.to_owned(), ParseError::new(cause)));
        }
        Ok(sdk)
    }

    fn add_class(&mut self, script: &Script, package: String) {
        let made = script.functions.iter().flat_map(|function| &function.makes);
        for name in made.chain(&script.parent) {
            self.classes.entry(name.to_ascii_lowercase()).or_insert_with(|| Class {
                name: name.to_string(),
                package: GAME.into(),
                ..Class::default()
            });
        }
        self.packages.insert(package.to_ascii_lowercase());
        let class = Class {
            name: script.class.into(),
            package,
            is_declared: true,
            is_abstract: script.is_abstract,
            parent: script.parent.map(String::from),
            variables: script.variables.iter().map(|name| bare_name(name)).collect(),
        };
        self.classes.insert(script.class.to_ascii_lowercase(), class);
    }

    /// From the sections `[Id X2AbilityTemplate]` of a localisation file.
    fn add_names(&mut self, text: &str) {
        for section in entries::parse(&mut Collector::new(text)) {
            let Some((id, class)) = section.name.split_once(' ') else {
                continue;
            };
            if !class.trim().eq_ignore_ascii_case("X2AbilityTemplate") {
                continue;
            }
            let ability = self.ability_mut(id);
            for entry in section.entries {
                let value = text[entry.span].trim_matches('"').to_owned();
                match entry.key.name.to_ascii_lowercase().as_str() {
                    "locfriendlyname" => ability.name = value,
                    "loclongdescription" => ability.description = value,
                    _ => {}
                }
            }
        }
    }

    fn ability_mut(&mut self, id: &str) -> &mut Ability {
        self.abilities
            .entry(id.to_ascii_lowercase())
            .or_insert_with(|| Ability {
                id: id.into(),
                ..Ability::default()
            })
    }

    pub fn abilities(&self) -> impl Iterator<Item = &Ability> {
        self.abilities.values()
    }

    pub fn ability(&self, id: &str) -> Option<&Ability> {
        self.abilities.get(&id.to_ascii_lowercase())
    }

    pub fn knows_abilities(&self) -> bool {
        !self.abilities.is_empty()
    }

    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.values()
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.get(&name.to_ascii_lowercase())
    }

    pub fn has_package(&self, name: &str) -> bool {
        self.packages.contains(&name.to_ascii_lowercase())
    }

    /// The class, then its parents as far as they are known.
    pub fn lineage<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let parent = |name: &&str| self.class(name)?.parent.as_deref();
        std::iter::successors(Some(name), parent).take(MOST_ANCESTORS).collect()
    }

    /// `None` where the sources end before they tell.
    pub fn extends(&self, name: &str, ancestor: &str) -> Option<bool> {
        let lineage = self.lineage(name);
        let has = |wanted: &str| lineage.iter().any(|class| class.eq_ignore_ascii_case(wanted));
        if has(ancestor) {
            Some(true)
        } else {
            (has("Object") || has("Actor") || has("X2Effect")).then_some(false)
        }
    }

    /// Whether the class, or one of its parents, has a variable that this key of the mod's seems to set.
    pub fn has_key(&self, name: &str, key: &str) -> bool {
        let key = bare_name(key);
        let mut classes = self.lineage(name).into_iter().filter_map(|name| self.class(name));
        classes.any(|class| class.variables.contains(&key))
    }
}
