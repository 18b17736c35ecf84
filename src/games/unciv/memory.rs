//! What is remembered for each mod.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::editor::UniqueSlot;
use super::files::{jsons_folder, root_folder};
use crate::store::Home;
use crate::store::outside::Workshop;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub docs: Option<PathBuf>,
    pub base: Option<PathBuf>,
    pub unfinished: Vec<Unfinished>,
}

/// A unique that was left in the composer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    pub slot: UniqueSlot,
    pub line: String,
}

/// The same whether the mod is named by its own folder or by its `jsons`.
pub fn workshop(home: &Home, folder: &Path) -> Workshop {
    Workshop::of(home, &root_folder(&jsons_folder(folder)))
}
