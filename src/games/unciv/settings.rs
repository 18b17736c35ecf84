//! Where the game's files are, as the user has named them and as is remembered for each mod.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::{jsons_folder, root_folder};
use super::{Docs, Mod};
use crate::model::text::{join, quote};
use crate::notation::json::ParseError;
use crate::store::document::Document;
use crate::store::storage::file_name;
use crate::store::{Error, Home, Storage};

/// The folders that the user has named.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub docs: Option<PathBuf>,
    /// A checkout of the game's repository.
    pub game: Option<PathBuf>,
    /// A folder, or the name of one of the game's rulesets.
    pub base: Option<PathBuf>,
    /// The mods between the base and this one.
    pub further_bases: Vec<PathBuf>,
}

const DOCS_IN_GAME: &str = "docs/Modders";
const SOURCE_IN_GAME: &str = "core/src/com/unciv/models/ruleset/unique";
const RULESETS_IN_GAME: &str = "android/assets/jsons";

impl Settings {
    pub fn set_bases(&mut self, bases: Vec<PathBuf>) {
        let mut bases = bases.into_iter();
        self.base = bases.next();
        self.further_bases = bases.collect();
    }

    pub fn bases(&self) -> impl Iterator<Item = &PathBuf> {
        self.base.iter().chain(&self.further_bases)
    }

    /// `None` if neither the docs nor the game is named.
    pub fn read_docs(&self, storage: &dyn Storage) -> Option<Result<Docs, Error>> {
        match (&self.docs, &self.game) {
            (Some(docs), _) => Some(Docs::read(storage, docs, docs)),
            (None, Some(game)) => Some(Docs::read(
                storage,
                &game.join(DOCS_IN_GAME),
                &game.join(SOURCE_IN_GAME),
            )),
            (None, None) => None,
        }
    }

    fn games_rulesets(&self, storage: &dyn Storage) -> Vec<PathBuf> {
        let folder = self.game.as_ref().map(|game| game.join(RULESETS_IN_GAME));
        let mut rulesets = folder.map(|folder| storage.files_in(&folder)).unwrap_or_default();
        rulesets.retain(|ruleset| storage.is_file(&ruleset.join("Units.json")));
        rulesets.sort();
        rulesets
    }

    /// Without a named base, it is the one of the game's that the mod says it requires, if any.
    pub fn read_bases(&self, storage: &dyn Storage, the_mod: Option<&Mod>) -> Result<Vec<Mod>, Error> {
        let rulesets = self.games_rulesets(storage);
        let mut bases = Vec::new();
        for base in self.bases() {
            let wanted = base.to_string_lossy().to_lowercase();
            // “Gods & Kings” is enough for “Civ V - Gods & Kings”.
            let is_named = |ruleset: &&PathBuf| {
                let name = file_name(ruleset).to_lowercase();
                name == wanted || name.ends_with(&format!(" - {wanted}"))
            };
            match rulesets.iter().find(is_named) {
                Some(ruleset) if !storage.is_folder(base) => bases.push(Mod::read(storage, ruleset)?),
                None if !storage.is_folder(base) && !rulesets.is_empty() => {
                    let names = join(rulesets.iter().map(|ruleset| quote(&file_name(ruleset))), "and");
                    let cause = format!("it is no folder, and the game's rulesets are {names}");
                    return Err(Error::Unreadable(base.clone(), ParseError::new(cause)));
                }
                _ => bases.push(Mod::read(storage, base)?),
            }
        }
        if bases.is_empty()
            && let Some(options) = the_mod.and_then(|the_mod| the_mod.file("ModOptions.json"))
        {
            let is_required = |ruleset: &&PathBuf| {
                let line = format!("Mod requires [{}]", file_name(ruleset));
                options.uniques.iter().any(|unique| unique.text.as_ref() == Some(&line))
            };
            if let Some(ruleset) = rulesets.iter().find(is_required) {
                bases.push(Mod::read(storage, ruleset)?);
            }
        }
        Ok(bases)
    }
}

/// The same whether the mod is named by its own folder or by its `jsons`.
pub fn document(home: &Home, folder: &Path) -> Document {
    let storage = &*home.storage;
    Document::of(home, &root_folder(storage, &jsons_folder(storage, folder)))
}
