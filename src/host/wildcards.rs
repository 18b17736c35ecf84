//! `*.ini` as an argument. Shells on Windows leave it to the program.

use std::path::{Path, PathBuf};

/// Each path with `*` or `?` gives way to the files that it matches. One that matches none stays, to be reported.
pub fn expand(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut expanded = Vec::new();
    for path in paths {
        let found = matches(&path);
        if found.is_empty() {
            expanded.push(path);
        } else {
            expanded.extend(found);
        }
    }
    expanded
}

#[cfg(windows)]
fn matches(path: &Path) -> Vec<PathBuf> {
    // The `?` of a leading `\\?\` is no wildcard.
    let has_wildcard = |text: &&str| text.trim_start_matches(r"\\?\").contains(['*', '?']);
    let Some(pattern) = path.to_str().filter(has_wildcard) else {
        return Vec::new();
    };
    // Brackets are ordinary letters on Windows, as in "[WOTC] My Mod".
    let pattern = pattern.replace('[', "[[]");
    let options = glob::MatchOptions {
        case_sensitive: false,
        ..glob::MatchOptions::new()
    };
    let Ok(found) = glob::glob_with(&pattern, options) else {
        return Vec::new();
    };
    // As a Unix shell does, this passes over Kitsmith's locks and the `._` files of macOS. The crate's own option for
    // that panics on a name that is not Unicode.
    let is_shown = |path: &PathBuf| !crate::store::storage::file_name(path).starts_with('.');
    found.flatten().filter(is_shown).collect()
}

/// The shell has done it.
#[cfg(not(windows))]
fn matches(_path: &Path) -> Vec<PathBuf> {
    Vec::new()
}
