//! A mod that is open for editing. Every change is saved at once, as a step that can be undone.

mod changes;
mod creation;
pub mod rows;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use creation::{NewObject, SORTS, Sort};

use super::check::{CheckedMod, check};
use super::files::{File, Object, jsons_folder, root_folder};
use super::judge::Judge;
use super::memory::{Memory, Unfinished};
use super::{Docs, Mod, Names};
use crate::notation::edits::{self, Edit};
use crate::notation::gdx::{self, Node};
use crate::store::outside::{Rewrite, Workshop};
use crate::store::{Error, disk};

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

/// How a file looked to the system when it was read.
type Stamp = (disk::Stamp, PathBuf);

pub struct Editor {
    pub docs: Docs,
    base: Option<Mod>,
    pub the_mod: Mod,
    names: Names,
    pub checked: CheckedMod,
    /// Every object, in the order of the files.
    pub listed: Vec<rows::Listed>,
    workshop: Workshop,
    stamps: Vec<Stamp>,
    pub unfinished: Vec<Unfinished>,
    pub revision: u64,
}

/// An object with what holds it.
#[derive(Clone, Copy)]
struct Found<'a> {
    file: &'a File,
    object: &'a Object,
    node: &'a Node,
}

impl Editor {
    pub fn new(docs: Docs, the_mod: Mod, base: Option<Mod>, workshop: Workshop) -> Editor {
        let mut editor = Editor {
            docs,
            base,
            the_mod,
            names: Names::default(),
            checked: CheckedMod::default(),
            listed: Vec::new(),
            unfinished: workshop.recall::<Memory>().unfinished,
            workshop,
            stamps: Vec::new(),
            revision: 0,
        };
        editor.stamps = editor.present_stamps();
        editor.look_again();
        editor
    }

    pub fn judge(&self) -> Judge<'_> {
        Judge::new(&self.docs, &self.names)
    }

    pub fn name(&self) -> String {
        let root = root_folder(&self.the_mod.folder);
        root.file_name().unwrap_or_default().display().to_string()
    }

    fn present_stamps(&self) -> Vec<Stamp> {
        let files = disk::json_files(&jsons_folder(&self.the_mod.folder));
        files.into_iter().map(|path| (disk::stamp(&path), path)).collect()
    }

    fn look_again(&mut self) {
        self.names = Names::new(Some(&self.the_mod), self.base.as_ref());
        self.checked = check(&self.docs, &self.the_mod, self.base.as_ref());
        self.listed = rows::list(&self.the_mod, &self.checked);
        self.revision += 1;
    }

    fn reload(&mut self) -> Result<(), Error> {
        self.stamps = self.present_stamps();
        self.the_mod = Mod::read_or_start(&self.the_mod.folder)?;
        self.look_again();
        Ok(())
    }

    /// True if a file has changed on the disk, and so has been read again.
    pub fn poll(&mut self) -> Result<bool, Error> {
        let has_changed = self.present_stamps() != self.stamps;
        if has_changed {
            self.reload()?;
        }
        Ok(has_changed)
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

    /// Reads the files again whatever comes of it: a refusal may be for a change that the stamps missed.
    fn after<T>(&mut self, result: Result<T, Error>) -> Result<T, String> {
        let reloaded = self.reload();
        result
            .and_then(|value| reloaded.map(|()| value))
            .map_err(|error| error.to_string())
    }

    fn save(&mut self, label: String, rewrites: &[Rewrite]) -> Result<String, String> {
        if rewrites.iter().all(|rewrite| rewrite.before == rewrite.after) {
            return Ok("Nothing has changed.".into());
        }
        let result = self.workshop.change(&label, rewrites);
        self.after(result).map(|_| format!("{label}."))
    }

    pub fn undo(&mut self) -> Result<String, String> {
        let result = self.workshop.undo();
        self.after(result).map(|label| format!("Undone: {label}."))
    }

    pub fn redo(&mut self) -> Result<String, String> {
        let result = self.workshop.redo();
        self.after(result).map(|label| format!("Redone: {label}."))
    }

    /// Another window may have added its own meanwhile.
    fn change_unfinished(&mut self, change: impl FnOnce(&mut Vec<Unfinished>)) -> Result<(), String> {
        let mut memory: Memory = self.workshop.recall();
        change(&mut memory.unfinished);
        self.unfinished = memory.unfinished.clone();
        self.revision += 1;
        self.workshop.remember(&memory).map_err(|error| error.to_string())
    }

    /// An empty line forgets it.
    pub fn keep_unfinished(&mut self, slot: &UniqueSlot, line: &str) -> Result<(), String> {
        self.change_unfinished(|all| {
            all.retain(|unfinished| unfinished.slot != *slot);
            if !line.is_empty() && line != slot.replaces {
                let (slot, line) = (slot.clone(), line.to_owned());
                all.push(Unfinished { slot, line });
            }
        })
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
