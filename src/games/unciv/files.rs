//! A mod's JSON files, read for their objects, their uniques and the names that they define.

use std::ops::Range;
use std::path::{Path, PathBuf};

use compact_str::CompactString;
use foldhash::HashSet;

use super::location::Location;
use super::{code, gather};
use crate::model::Finding;
use crate::notation::bytes::TextFormat;
use crate::notation::gdx::{self, Node};
use crate::notation::json::ParseError;
use crate::notation::underline::Lines;
use crate::store::storage::file_name;
use crate::store::{Error, FileAction, Storage};

#[derive(Default)]
pub struct Mod {
    pub folder: PathBuf,
    pub files: Vec<File>,
    pub is_base: bool,
    /// Each name after its kind.
    pub defined: Vec<(&'static str, String)>,
    /// Everything that may be a filter's word: a tag that is not here is unused.
    pub mentioned: HashSet<CompactString>,
    /// A message for each file that could not be read.
    pub unreadable: Vec<String>,
    /// About files that are not among `files`: those that cannot be read, and those in the wrong folder.
    pub file_findings: Vec<Finding>,
}

pub struct File {
    pub path: PathBuf,
    /// `Units.json`.
    pub name: String,
    pub text: String,
    pub format: TextFormat,
    /// As they were read.
    pub bytes: Vec<u8>,
    pub root: Option<Node>,
    pub objects: Vec<Object>,
    pub uniques: Vec<Written>,
    lines: Lines,
}

/// A unit, a tech, a column of techs, or the like.
pub struct Object {
    /// Empty if it has none.
    pub name: String,
    /// The kind of name that it has.
    pub kind: &'static str,
    pub location: Option<Location>,
    /// The key of the list that holds it; empty at the top.
    pub under: String,
    pub span: Range<usize>,
}

/// A unique as it stands in a file.
pub struct Written {
    /// `None` where the file has something other than text.
    pub text: Option<String>,
    /// `None` in a file that Kitsmith does not know.
    pub location: Option<Location>,
    /// The kind of name that its object has.
    pub kind: &'static str,
    /// Its bytes in the file, quotes included.
    pub span: Range<usize>,
    /// The byte at which its list starts.
    pub list: usize,
}

impl Object {
    /// Its kind, but for what holds the techs and the policies, and for what an event holds.
    pub fn sort(&self) -> &'static str {
        match (self.kind, self.under.as_str()) {
            ("tech", "") => "techColumn",
            ("policy", "") => "policyBranch",
            ("event", "choices") => "eventChoice",
            (kind, _) => kind,
        }
    }
}

impl Mod {
    /// `folder` holds `jsons`, or is that folder. A file that cannot be read is noted, and the rest are kept.
    pub fn read(storage: &dyn Storage, folder: &Path) -> Result<Mod, Error> {
        let the_mod = Mod::of_files(storage, folder, json_paths(storage, folder)?);
        if the_mod.files.is_empty() && the_mod.unreadable.is_empty() {
            let cause = ParseError::new("it has no jsons/*.json, so it is not a mod");
            return Err(Error::Unreadable(folder.to_owned(), cause));
        }
        Ok(the_mod)
    }

    /// The same, but a folder that is empty or not there yet is a mod with nothing in it.
    pub fn read_or_start(storage: &dyn Storage, folder: &Path) -> Result<Mod, Error> {
        let paths = if storage.exists(folder) {
            json_paths(storage, folder)?
        } else {
            Vec::new()
        };
        Ok(Mod::of_files(storage, folder, paths))
    }

    fn of_files(storage: &dyn Storage, folder: &Path, paths: Vec<PathBuf>) -> Mod {
        let mut the_mod = Mod {
            folder: folder.to_owned(),
            ..Mod::default()
        };
        for path in paths {
            let added = storage
                .read(&path)
                .and_then(|bytes| the_mod.add(&path, bytes).map_err(Error::unreadable(&path)));
            if let Err(error) = added {
                the_mod.unreadable.push(error.to_string());
                the_mod.file_findings.push(error.finding());
            }
        }
        the_mod.file_findings.extend(misplaced_files(storage, folder));
        the_mod
    }

    /// What its `ModOptions.json` holds.
    pub fn options(&self) -> Option<&Node> {
        self.file("ModOptions.json")?.root.as_ref()
    }

    pub fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), ParseError> {
        let name = file_name(path);
        let (text, format) = TextFormat::read(&bytes);
        let root = gdx::parse(&text)?;
        if gather::holds_a_list(&name) && !root.as_ref().is_some_and(Node::is_list) {
            return Err(ParseError::new(
                "the game expects a list in [ ] here, if only an empty one",
            ));
        }
        let (objects, uniques) = root
            .as_ref()
            .map(|root| gather::from_json(self, &name, root))
            .unwrap_or_default();
        self.files.push(File {
            path: path.to_owned(),
            name,
            lines: Lines::of(&text),
            text,
            format,
            bytes,
            root,
            objects,
            uniques,
        });
        Ok(())
    }

    pub fn uniques(&self) -> impl Iterator<Item = &Written> {
        self.files.iter().flat_map(|file| &file.uniques)
    }

    pub fn file(&self, name: &str) -> Option<&File> {
        self.files.iter().find(|file| file.name == name)
    }
}

impl File {
    pub fn node(&self, object: &Object) -> Option<&Node> {
        self.root.as_ref()?.at(object.span.start)
    }

    pub fn line_of(&self, at: usize) -> usize {
        self.lines.number_of(at)
    }

    /// Places a finding about these bytes of the file on their line.
    pub fn place(&self, finding: Finding, span: Range<usize>) -> Finding {
        let mut placed = self.lines.place(finding, &self.text, span);
        placed.file = self.path.display().to_string();
        placed
    }

    /// The bytes of the file with this text in place of its own.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, String> {
        let cannot = |what: &str| {
            format!(
                "{} is in {}, {what}; save it as UTF-8.",
                self.name,
                self.format.encoding.name()
            )
        };
        if self.format.encode(&self.text).as_ref() != Some(&self.bytes) {
            return Err(cannot("and would not keep its other bytes"));
        }
        self.format
            .encode(text)
            .ok_or_else(|| cannot("which lacks one of these characters"))
    }
}

impl Written {
    /// Where these bytes of the text stand in the file. Escapes shift the offsets, so then it is the whole text.
    pub fn span_in_file(&self, span: Range<usize>) -> Range<usize> {
        const QUOTE: usize = 1;
        match &self.text {
            Some(text) if text.len() + 2 * QUOTE == self.span.len() => {
                let text_start = self.span.start + QUOTE;
                text_start + span.start..text_start + span.end
            }
            _ => self.span.clone(),
        }
    }
}

/// The game's own rulesets have no `jsons` folder of their own.
const BUILT_IN: [&str; 2] = ["Civ V - Vanilla", "Civ V - Gods & Kings"];

/// The game objects to any JSON file beside `jsons`, but for the lists of image atlases.
fn misplaced_files(storage: &dyn Storage, folder: &Path) -> Vec<Finding> {
    let full = storage.resolve(folder);
    if full.ends_with("jsons") || BUILT_IN.iter().any(|name| full.ends_with(name)) {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for path in storage.json_files(folder) {
        if !file_name(&path).starts_with("Atlas") {
            let mut finding = code::MISPLACED_FILE
                .says(format!(
                    "The game never reads {} in the mod's own folder.",
                    file_name(&path)
                ))
                .fix("Move it into the folder jsons.");
            finding.file = path.display().to_string();
            finding.line = Some(1);
            findings.push(finding);
        }
    }
    findings
}

/// Where the mod's JSON files are, or will be.
pub fn jsons_folder(storage: &dyn Storage, folder: &Path) -> PathBuf {
    let inner = folder.join("jsons");
    let is_the_games = |path: &PathBuf| gather::is_known_file(&file_name(path));
    let is_it_itself = folder.ends_with("jsons") || storage.json_files(folder).iter().any(is_the_games);
    if is_it_itself && !storage.is_folder(&inner) {
        folder.to_owned()
    } else {
        inner
    }
}

/// The mod's own folder in full, whether it is named by that or by its `jsons`.
pub fn root_folder(storage: &dyn Storage, folder: &Path) -> PathBuf {
    let mut root = storage.resolve(folder);
    if root.ends_with("jsons") {
        root.pop();
    }
    root
}

/// The mod's JSON files, sorted so that findings come in one order on every system.
fn json_paths(storage: &dyn Storage, folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let jsons = jsons_folder(storage, folder);
    let listed = if storage.exists(&jsons) { &jsons } else { folder };
    storage
        .list(listed)
        .map_err(Error::io(FileAction::ReadModFolder, listed))?;
    let mut paths = storage.json_files(listed);
    paths.retain(|path| storage.is_file(path));
    Ok(paths)
}
