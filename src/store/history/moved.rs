//! Finding the history of a library whose file has been moved or renamed.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::{History, OWNER};
use crate::model::Library;
use crate::store::home::Shelf;
use crate::store::{Home, disk};

/// The same name, and most of the same ids: it was edited as well as moved.
fn is_later_version(old: &Library, new: &Library) -> bool {
    let ids: HashSet<&str> = new.places().map(|place| &**new.id(place)).collect();
    let kept = old.places().filter(|place| ids.contains(&**old.id(*place))).count();
    !old.name.is_blank() && old.name == new.name && kept * 2 > old.places().count()
}

/// Where the libraries were whose files have gone.
fn lost_paths(home: &Home) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for folder in disk::files_in(&home.shelf(Shelf::History)) {
        if let Ok(owner) = fs::read_to_string(folder.join(OWNER))
            && !home.root().join(&owner).exists()
        {
            paths.push(home.root().join(owner));
        }
    }
    paths
}

fn earlier_path(home: &Home, bytes: &[u8], library: &Library) -> Option<PathBuf> {
    let lost = lost_paths(home);
    let was_equal = |path: &&PathBuf| History::of(home, path).head().is_some_and(|head| head.was(bytes));
    let was_alike = |path: &&PathBuf| {
        let last = History::of(home, path).last_on_disk();
        last.is_some_and(|(_, old)| is_later_version(&old, library))
    };
    lost.iter()
        .find(was_equal)
        .or_else(|| lost.iter().find(was_alike))
        .cloned()
}

/// Gives a library that has no history the history, backups and drafts of a lost one with its content.
pub fn adopt(home: &Home, path: &Path, bytes: &[u8], library: &Library) {
    let Some(old_path) = earlier_path(home, bytes, library) else {
        return;
    };
    for shelf in Shelf::ALL {
        // A folder that cannot be moved, or is not there, only means starting that one afresh.
        let _ = fs::rename(home.folder_for(shelf, &old_path), home.folder_for(shelf, path));
    }
    let _ = History::of(home, path).note_owner();
}
