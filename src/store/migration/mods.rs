//! `mods/NAME`, format 1: `memory.json`, and `steps/N` with `step.json` and the files `before` and `after`.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::OldFolders;
use crate::notation::json;
use crate::store::Error;
use crate::store::home::SETTINGS_FOLDER;
use crate::store::log::{FileChange, Kind, LockedLog};
use crate::store::storage::WriteMode;

#[derive(Deserialize)]
struct OldStep {
    label: String,
    files: Vec<PathBuf>,
    is_undone: bool,
}

/// Files of one name from several folders were told apart by a number.
fn copy_path(side: &Path, files: &[PathBuf], index: usize) -> PathBuf {
    let name = files[index].file_name().unwrap_or_default();
    if files[..index].iter().any(|earlier| earlier.file_name() == Some(name)) {
        return side.join(index.to_string()).join(name);
    }
    side.join(name)
}

pub(super) fn convert(old: &OldFolders, log: &LockedLog) -> Result<(), Error> {
    convert_steps(old, log)?;
    convert_memory(old, log)
}

fn convert_steps(old: &OldFolders, log: &LockedLog) -> Result<(), Error> {
    let storage = &old.home.storage;
    let steps_folder = old.under("mods").join("steps");
    // Also those of a step that was killed before it was described: they may be the only copy of a file.
    for path in old.files_below(&steps_folder)? {
        if !path.ends_with("step.json") {
            log.keep_copy(&path, &storage.read(&path)?)?;
        }
    }
    let mut undone = Vec::new();
    for folder in storage.files_in(&steps_folder) {
        let Ok(step) = storage.read_json::<OldStep>(&folder.join("step.json")) else {
            continue;
        };
        let mut files = Vec::new();
        for (index, path) in step.files.iter().enumerate() {
            let version = |side: &str| -> Result<_, Error> {
                let bytes = storage.read_if_there(&copy_path(&folder.join(side), &step.files, index))?;
                bytes.map(|bytes| log.keep_copy(path, &bytes)).transpose()
            };
            files.push(FileChange {
                path: path.clone(),
                before: version("before")?,
                after: version("after")?,
            });
        }
        let operation = log.new_step_of_files(Kind::Edit, &step.label, files)?;
        log.append(&operation, None)?;
        if step.is_undone {
            undone.push(operation);
        }
    }
    for mut step in undone.into_iter().rev() {
        for file in &mut step.files {
            std::mem::swap(&mut file.before, &mut file.after);
        }
        log.append(
            &log.new_operation(Kind::Undo(step.id), step.description, step.files),
            None,
        )?;
    }
    Ok(())
}

/// It held the folders that were named, and the drafts: Unciv's as `unfinished`, and XCOM's as `drafts`.
fn convert_memory(old: &OldFolders, log: &LockedLog) -> Result<(), Error> {
    let storage = &old.home.storage;
    let path = old.under("mods").join("memory.json");
    let Some(bytes) = storage.read_if_there(&path)? else {
        return Ok(());
    };
    let Ok(mut memory) = serde_json::from_slice::<Map<String, Value>>(&bytes) else {
        return log.keep_copy(&path, &bytes).map(drop);
    };
    if let Some(Value::Array(drafts)) = memory.remove("unfinished").or_else(|| memory.remove("drafts")) {
        for (index, draft) in drafts.iter().enumerate() {
            old.keep_draft("", index, json::pretty(draft).as_bytes())?;
        }
    }
    let settings = old.under(SETTINGS_FOLDER).with_added_extension("json");
    storage.write(&settings, json::pretty(&memory).as_bytes(), WriteMode::Private)
}
