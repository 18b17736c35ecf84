//! What is remembered for each mod.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::{jsons_folder, root_folder};
use crate::store::Home;
use crate::store::document::Document;

/// The folders that the user has named.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub docs: Option<PathBuf>,
    pub base: Option<PathBuf>,
}

/// The same whether the mod is named by its own folder or by its `jsons`.
pub fn document(home: &Home, folder: &Path) -> Document {
    let storage = &*home.storage;
    Document::of(home, &root_folder(storage, &jsons_folder(storage, folder)))
}
