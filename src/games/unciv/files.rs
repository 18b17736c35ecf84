//! A mod's JSON files, read for their uniques and for the names that they define. Nothing is written.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

use super::location::Location;
use crate::model::Finding;
use crate::notation::json::{ParseError, check_size, decode};
use crate::store::{Error, Operation, disk};

/// The kind of name that each file's objects have.
const KINDS: &[(&str, &str)] = &[
    ("Beliefs.json", "belief"),
    ("Buildings.json", "building"),
    ("CityStateTypes.json", "cityStateType"),
    ("Difficulties.json", "difficulty"),
    ("Eras.json", "era"),
    ("Events.json", "event"),
    ("Nations.json", "nation"),
    ("Policies.json", "policy"),
    ("Religions.json", "religion"),
    ("Specialists.json", "specialist"),
    ("Speeds.json", "speed"),
    ("Techs.json", "tech"),
    ("Terrains.json", "terrain"),
    ("TileImprovements.json", "improvement"),
    ("TileResources.json", "resource"),
    ("UnitNameGroups.json", "unitNameGroup"),
    ("UnitPromotions.json", "promotion"),
    ("UnitTypes.json", "unitType"),
    ("Units.json", "unit"),
    ("VictoryTypes.json", "victoryType"),
];

const REMOVALS: &[(&str, &str)] = &[
    ("beliefsToRemove", "belief"),
    ("buildingsToRemove", "building"),
    ("nationsToRemove", "nation"),
    ("policiesToRemove", "policy"),
    ("religionsToRemove", "religion"),
    ("techsToRemove", "tech"),
    ("unitsToRemove", "unit"),
];

pub struct Written {
    /// `None` where the file has something other than text.
    pub text: Option<String>,
    /// `None` in a file that Kitsmith does not know.
    pub location: Option<Location>,
    /// The kind of name that its object has.
    pub kind: &'static str,
    /// Its bytes in the file, quotes included.
    literal: Range<usize>,
}

pub struct File {
    pub path: PathBuf,
    pub uniques: Vec<Written>,
    text: String,
    line_starts: Vec<usize>,
}

#[derive(Default)]
pub struct Mod {
    pub folder: PathBuf,
    pub files: Vec<File>,
    pub is_base: bool,
    /// Each name after its kind.
    pub defined: Vec<(&'static str, String)>,
    pub removed: Vec<(&'static str, String)>,
    /// Everything that may be a filter's word: a tag that is not here is unused.
    pub mentioned: HashSet<String>,
    pub unreadable: Vec<String>,
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    Ok(decode(&disk::read(path)?)
        .map_err(Error::unreadable(path))?
        .into_owned())
}

impl File {
    /// Places a finding about these bytes of a unique on its line of the file.
    pub fn place(&self, finding: Finding, unique: &Written, span: Range<usize>) -> Finding {
        let Range { start, end } = unique.literal;
        // Escapes shift the offsets, so then the whole text is underlined.
        let verbatim = unique.text.as_ref().is_some_and(|text| text.len() + 2 == end - start);
        let span = if verbatim {
            start + 1 + span.start..start + 1 + span.end
        } else {
            start..end
        };
        let line = self.line_starts.partition_point(|start| *start <= span.start);
        let (from, to) = (
            self.line_starts[line - 1],
            self.line_starts.get(line).map_or(self.text.len(), |next| next - 1),
        );
        let source = &self.text[from..to];
        let finding = finding.on_line(
            line,
            source.strip_suffix('\r').unwrap_or(source),
            span.start - from..span.end - from,
        );
        Finding {
            file: self.path.display().to_string(),
            ..finding
        }
    }
}

/// Where in a file a value stands.
#[derive(Clone, Copy)]
struct Within<'a> {
    /// The key that holds it; empty at the top.
    key: &'a str,
    kind: &'static str,
    location: Option<Location>,
}

impl Mod {
    /// `folder` holds `jsons`, or is that folder. A file that cannot be read is noted, and the rest are kept.
    pub fn read(folder: &Path) -> Result<Mod, Error> {
        let jsons = Some(folder.join("jsons"))
            .filter(|own| own.is_dir())
            .unwrap_or(folder.to_owned());
        let listed = fs::read_dir(&jsons).map_err(Error::io(Operation::ReadModFolder, &jsons))?;
        let mut paths: Vec<PathBuf> = listed.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|own| own == "json") && path.is_file());
        paths.sort();
        if paths.is_empty() {
            return Err(Error::Unreadable(
                folder.to_owned(),
                ParseError::new("it has no jsons/*.json, so it is not a mod"),
            ));
        }
        let mut whole = Mod {
            folder: folder.to_owned(),
            ..Mod::default()
        };
        for path in paths {
            if let Err(error) =
                read_text(&path).and_then(|text| whole.add(&path, text).map_err(Error::unreadable(&path)))
            {
                whole.unreadable.push(error.to_string());
            }
        }
        Ok(whole)
    }

    pub fn add(&mut self, path: &Path, text: String) -> Result<(), ParseError> {
        check_size(text.as_bytes())?;
        // The parser refuses deep nesting, which also bounds the walk below.
        let parsed = jsonc_parser::parse_to_ast(&text, &Default::default(), &Default::default()).map_err(|error| {
            ParseError {
                line: Some(error.line_display()),
                ..ParseError::new(error.kind().to_string())
            }
        })?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let kind = KINDS
            .iter()
            .find(|(file, _)| *file == name)
            .map_or("", |(_, kind)| kind);
        let mut uniques = Vec::new();
        if let Some(value) = &parsed.value {
            self.walk(
                value,
                Within {
                    key: "",
                    kind,
                    location: Location::of_file(&name),
                },
                &mut uniques,
            );
        }
        let line_starts = [0]
            .into_iter()
            .chain(text.match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        self.files.push(File {
            path: path.to_owned(),
            uniques,
            text,
            line_starts,
        });
        Ok(())
    }

    fn walk(&mut self, value: &Value, within: Within, uniques: &mut Vec<Written>) {
        match value {
            Value::Array(array) => array.elements.iter().for_each(|own| self.walk(own, within, uniques)),
            Value::Object(object) => self.object(object, within, uniques),
            Value::StringLit(text) if within.key.is_empty() => self.defined.push((within.kind, text.value.to_string())),
            Value::StringLit(text) if within.key != "name" => {
                if let Some((_, kind)) = REMOVALS.iter().find(|(key, _)| *key == within.key) {
                    self.removed.push((kind, text.value.to_string()));
                }
                // Some fields hold filters too, with no brackets round them.
                self.mentioned.insert(text.value.to_string());
                self.mention(&text.value);
            }
            Value::BooleanLit(flag) if within.key == "isBaseRuleset" => self.is_base = flag.value,
            _ => {}
        }
    }

    fn object(&mut self, object: &Object, within: Within, uniques: &mut Vec<Written>) {
        let text = |key| object.get_string(key).map(|own| &*own.value);
        let flag = |key| object.get_boolean(key).is_some_and(|own| own.value);
        let location = match (within.kind, within.key, text("type")) {
            ("building", ..) if flag("isWonder") || flag("isNationalWonder") => Some(Location("Wonder")),
            ("belief", _, Some("Founder" | "Enhancer")) => Some(Location("FounderBelief")),
            ("event", "choices", _) => Some(Location("EventChoice")),
            _ => within.location,
        };
        if let Some(name) = text("name").filter(|_| matches!(within.key, "" | "techs" | "policies")) {
            let has = |start: &str| {
                let mut own = object.get_array("uniques").into_iter().flat_map(|list| &list.elements);
                own.any(|unique| unique.as_string_lit().is_some_and(|text| text.value.starts_with(start)))
            };
            let narrower = match (within.kind, text("type")) {
                ("terrain", Some("Land" | "Water")) => Some("baseTerrain"),
                ("terrain", Some("TerrainFeature")) => Some("terrainFeature"),
                ("policy", _) if within.key.is_empty() => Some("policyBranch"),
                ("resource", _) if has("Stockpiled") => Some("stockpiledResource"),
                ("unit", _) if has("Great Person") => Some("greatPerson"),
                _ => None,
            };
            self.defined.extend(
                [within.kind]
                    .into_iter()
                    .chain(narrower)
                    .map(|kind| (kind, name.to_owned())),
            );
        }
        for property in &object.properties {
            let within = Within {
                key: property.name.as_str(),
                location,
                ..within
            };
            match within.key {
                "uniques" | "friendBonusUniques" | "allyBonusUniques" => self.list(&property.value, within, uniques),
                "unitUniques" => self.list(
                    &property.value,
                    Within {
                        kind: "unit",
                        location: Some(Location("Unit")),
                        ..within
                    },
                    uniques,
                ),
                _ => self.walk(&property.value, within, uniques),
            }
        }
    }

    fn list(&mut self, value: &Value, Within { kind, location, .. }: Within, uniques: &mut Vec<Written>) {
        let mut push = |text, own: &Value| {
            uniques.push(Written {
                text,
                location,
                kind,
                literal: own.start()..own.end(),
            })
        };
        match value {
            Value::Array(array) => {
                for element in &array.elements {
                    let text = element.as_string_lit().map(|own| own.value.to_string());
                    self.mention(text.as_deref().unwrap_or_default());
                    push(text, element);
                }
            }
            Value::NullKeyword(_) => {}
            other => push(None, other),
        }
    }

    /// Notes what stands in the innermost brackets and braces, whichever template they belong to.
    fn mention(&mut self, text: &str) {
        let words = text
            .split(['[', '{'])
            .skip(1)
            .filter_map(|rest| rest.split_once([']', '}']));
        self.mentioned.extend(words.map(|(word, _)| word.to_owned()));
    }
}
