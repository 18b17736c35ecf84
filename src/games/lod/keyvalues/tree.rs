//! KeyValues files on disk, with `#base` followed inside one folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::parser::parse;
use super::{Block, MAX_DEPTH};
use crate::notation::bytes::decode;
use crate::store::{Error, Storage};

enum Progress {
    /// The files that it includes are still being read.
    Reading,
    Done,
}

/// Reads files of one tree, and notes what it had to pass over.
pub struct Tree<'s> {
    pub storage: &'s dyn Storage,
    root: PathBuf,
    met: HashMap<PathBuf, Progress>,
    pub warnings: Vec<String>,
}

impl<'s> Tree<'s> {
    pub fn new(storage: &'s dyn Storage, root: &Path) -> Self {
        Tree {
            storage,
            root: storage.resolve(root),
            met: HashMap::new(),
            warnings: Vec::new(),
        }
    }

    pub fn files_read(&self) -> usize {
        self.met.len()
    }

    /// A file with everything that it includes. Its own keys win over theirs.
    pub fn read(&mut self, path: &Path) -> Result<Block, Error> {
        self.read_at_depth(&self.storage.resolve(path), 0)
    }

    fn read_at_depth(&mut self, path: &Path, depth: usize) -> Result<Block, Error> {
        let bytes = self.storage.read(path)?;
        // Ids and numbers are ASCII, so a stray byte in a comment costs nothing.
        let text = decode(&bytes);
        let parsed = parse(&text);
        if let Some(warning) = &parsed.warning {
            self.warn(path, warning);
        }
        self.met.insert(path.to_owned(), Progress::Reading);
        let folder = path.parent().unwrap_or(path);
        let mut merged = Block::default();
        for base in &parsed.bases {
            let file = self.storage.resolve(&join_in_any_case(self.storage, folder, base));
            match self.include(&file, depth + 1) {
                Ok(block) => merged.merge(block),
                Err(reason) => self.warn(path, &format!("#base {base} is skipped, as {reason}")),
            }
        }
        self.met.insert(path.to_owned(), Progress::Done);
        merged.merge(parsed.content);
        Ok(merged)
    }

    /// What an included file adds, or the reason to skip it.
    fn include(&mut self, file: &Path, depth: usize) -> Result<Block, String> {
        match self.met.get(file) {
            Some(Progress::Reading) => return Err("it would include itself, in a cycle".to_owned()),
            // Reading a file once keeps the work in step with the tree's size.
            Some(Progress::Done) => return Ok(Block::default()),
            None => {}
        }
        if !self.storage.is_file(file) {
            return Err("there is no such file".to_owned());
        }
        if !file.starts_with(&self.root) {
            return Err("it lies outside the folder".to_owned());
        }
        if depth > MAX_DEPTH {
            return Err(format!("includes nest at most {MAX_DEPTH} deep"));
        }
        self.read_at_depth(file, depth).map_err(|error| error.to_string())
    }

    fn warn(&mut self, file: &Path, message: &str) {
        let file = file.strip_prefix(&self.root).unwrap_or(file);
        self.warnings.push(format!("{}: {message}.", file.display()));
    }
}

/// The files were written on Windows, so a path's letter case may not be the file's.
fn join_in_any_case(storage: &dyn Storage, folder: &Path, relative: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for part in relative.split(['\\', '/']).filter(|part| !part.is_empty()) {
        let exact = path.join(part);
        path = if storage.exists(&exact) {
            exact
        } else {
            find_in_any_case(storage, &path, part).unwrap_or(exact)
        };
    }
    path
}

fn find_in_any_case(storage: &dyn Storage, folder: &Path, name: &str) -> Option<PathBuf> {
    let mut listing = storage.list(folder).ok()?.into_iter();
    let entry = listing.find(|entry| entry.name.eq_ignore_ascii_case(name))?;
    Some(folder.join(entry.name))
}
