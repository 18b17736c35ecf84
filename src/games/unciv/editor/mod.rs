//! A mod that is open for editing. Every change is saved at once, as a step that can be undone.

mod changes;
mod creation;
mod rename;
pub mod rows;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use creation::{NewObject, Sort};

use super::check::{CheckedMod, check};
use super::files::{File, Object, jsons_folder, root_folder};
use super::judge::Judge;
use super::ruleset::Ruleset;
use super::{Docs, Mod, Names};
use crate::notation::edits::{self, Edit};
use crate::notation::gdx::{self, Node};
use crate::store::Error;
use crate::store::document::{Document, OpenDocument};
use crate::store::drafts;
use crate::store::log::Rewrite;

/// An object, in a way that still finds it after its file has changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub file: String,
    pub name: String,
    /// How many of that name come before it.
    pub namesakes: usize,
}

/// Where a composed unique goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UniqueSlot {
    pub object: Address,
    /// The key of its list.
    pub key: String,
    /// The text that it takes the place of; empty for a new one.
    pub replaces: String,
}

/// A unique that was left in the composer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    pub slot: UniqueSlot,
    pub line: String,
}

impl drafts::Unfinished for Unfinished {}

pub struct Editor {
    pub docs: Docs,
    bases: Vec<Mod>,
    pub the_mod: Mod,
    names: Names,
    pub checked: CheckedMod,
    /// Every object, in the order of the files.
    pub listed: Vec<rows::Listed>,
    pub document: Document,
    pub unfinished: Vec<Unfinished>,
}

/// An object with what holds it.
#[derive(Clone, Copy)]
struct Found<'a> {
    file: &'a File,
    object: &'a Object,
    node: &'a Node,
}

impl OpenDocument for Editor {
    fn document(&mut self) -> &mut Document {
        &mut self.document
    }

    fn files(&self) -> Vec<PathBuf> {
        let storage = self.document.storage();
        storage.json_files(&jsons_folder(storage, &self.the_mod.folder))
    }

    fn read(&mut self) -> Result<(), Error> {
        self.the_mod = Mod::read_or_start(self.document.storage(), &self.the_mod.folder)?;
        self.names = Names::new(Some(&self.the_mod), &self.bases);
        self.checked = check(&self.docs, &self.the_mod, &self.bases);
        self.listed = rows::list(&self.the_mod, &self.checked);
        self.unfinished = self.document.drafts().all();
        Ok(())
    }
}

impl Editor {
    pub fn open(folder: &Path, docs: Docs, bases: Vec<Mod>, document: Document) -> Result<Editor, Error> {
        let mut editor = Editor {
            docs,
            bases,
            the_mod: Mod {
                folder: folder.to_owned(),
                ..Mod::default()
            },
            names: Names::default(),
            checked: CheckedMod::default(),
            listed: Vec::new(),
            unfinished: Vec::new(),
            document,
        };
        editor.reload()?;
        Ok(editor)
    }

    pub fn judge(&self) -> Judge<'_> {
        Judge::new(&self.docs, &self.names)
    }

    fn ruleset(&self) -> Ruleset<'_> {
        Ruleset::new(Some(&self.the_mod), &self.bases)
    }

    pub fn name(&self) -> String {
        let root = root_folder(self.document.storage(), &self.the_mod.folder);
        root.file_name().unwrap_or_default().display().to_string()
    }

    fn find(&self, address: &Address) -> Result<Found<'_>, String> {
        let find = || {
            let file = self.the_mod.file(&address.file)?;
            let object = file
                .objects
                .iter()
                .filter(|object| object.name == address.name)
                .nth(address.namesakes)?;
            Some(Found {
                file,
                object,
                node: file.node(object)?,
            })
        };
        find().ok_or_else(|| format!("{} cannot be found in {} any more.", address.label(), address.file))
    }

    /// An empty line forgets it.
    pub fn keep_unfinished(&mut self, slot: &UniqueSlot, line: &str) -> Result<(), String> {
        let new = Unfinished {
            slot: slot.clone(),
            line: line.to_owned(),
        };
        let is_worth_keeping = !line.is_empty() && line != slot.replaces;
        let drafts = self.document.drafts::<Unfinished>();
        let result = drafts.replace(|old| old.slot == *slot, is_worth_keeping.then_some(&new));
        self.unfinished = drafts.all();
        self.document.revision += 1;
        result.map_err(|error| error.to_string())
    }
}

impl Address {
    pub fn label(&self) -> String {
        match (self.name.as_str(), self.namesakes) {
            ("", 0) => self.file.trim_end_matches(".json").to_owned(),
            ("", earlier) => format!("{} {}", self.file.trim_end_matches(".json"), earlier + 1),
            (name, _) => name.to_owned(),
        }
    }
}

/// The file with these edits, provided that it can still be read.
fn rewrite(file: &File, edits: Vec<Edit>) -> Result<Rewrite, String> {
    let text = edits::apply(&file.text, edits);
    gdx::parse(&text).map_err(|error| format!("That would spoil {}: {error}.", file.name))?;
    file.rewrite(&text)
}
