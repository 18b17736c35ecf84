//! Paths as they are typed at a prompt, where no shell expands or completes them.

use std::path::{MAIN_SEPARATOR, PathBuf, is_separator};
use std::rc::Rc;

use crate::store::Storage;

/// More than fit on a screen, yet few enough that a huge folder does not slow the keys.
const MOST_ENTRIES: usize = 5000;

/// The folder where a relative path starts.
#[derive(Clone)]
pub struct WorkingFolder {
    pub storage: Rc<dyn Storage>,
    pub path: PathBuf,
}

/// A file that is dragged into a Unix terminal arrives with a backslash before each sign that a shell would act on.
fn without_escapes(text: &str) -> String {
    let mut plain = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = match character {
            '\\' => characters.next_if(|next| !next.is_alphanumeric()),
            _ => None,
        };
        plain.push(escaped.unwrap_or(character));
    }
    plain
}

/// Without its quotes, and with `~` for the home folder.
pub fn typed_path(storage: &dyn Storage, text: &str) -> PathBuf {
    let is_quoted = text.trim().starts_with(['"', '\'']);
    let text = if is_quoted {
        text.trim().trim_matches(['"', '\''])
    } else {
        text.trim()
    };
    let text = match (cfg!(unix), is_quoted) {
        (false, _) => text.to_owned(),
        (true, true) => text.replace("'\\''", "'"),
        (true, false) => without_escapes(text),
    };
    let in_home = text.strip_prefix('~').and_then(|rest| rest.strip_prefix(is_separator));
    match (in_home, storage.user_folder()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

/// The typed folder, and the start of a name in it.
fn split(text: &str) -> (&str, &str) {
    let text = text.trim_start().trim_start_matches(['"', '\'']);
    text.split_at(text.rfind(is_separator).map_or(0, |separator| separator + 1))
}

/// The names that the text could go on to, with a separator after each folder's.
pub fn candidates(base: &WorkingFolder, text: &str) -> Vec<String> {
    let (folder, start) = split(text);
    let folder = base.path.join(typed_path(&*base.storage, folder));
    let Ok(entries) = base.storage.list(&folder) else {
        return Vec::new();
    };
    let mut names = Vec::new();
    for entry in entries.into_iter().take(MOST_ENTRIES) {
        let Ok(mut name) = entry.name.into_string() else {
            continue;
        };
        let is_hidden = name.starts_with('.') && start.is_empty();
        if name.to_lowercase().starts_with(&start.to_lowercase()) && !is_hidden {
            if base.storage.is_folder(&folder.join(&name)) {
                name.push(MAIN_SEPARATOR);
            }
            names.push(name);
        }
    }
    // A name in the very case that was typed wins over its likes.
    if names.iter().any(|name| name.starts_with(start)) {
        names.retain(|name| name.starts_with(start));
    }
    names.sort();
    names
}

/// The text, carried on as far as all the candidates agree.
pub fn completed(text: &str, candidates: &[String]) -> String {
    let (folder, start) = split(text);
    let mut shared = candidates.first().cloned().unwrap_or_default();
    while !candidates.iter().all(|name| name.starts_with(&shared)) {
        shared.pop();
    }
    if shared.len() < start.len() {
        text.to_owned()
    } else {
        format!("{folder}{shared}")
    }
}
