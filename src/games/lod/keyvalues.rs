//! Valve's KeyValues files, with `#base` followed inside one tree.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use vdf_reader::{Event, Reader};

use crate::store::{Error, disk};

/// How deep blocks, and files that include files, may nest.
const MAX_DEPTH: usize = 32;

/// Keys are in lower case, since the game matches them in any.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub values: BTreeMap<String, String>,
    pub blocks: BTreeMap<String, Block>,
    /// The keys of values as they were written, where that is not in lower case.
    spelt: BTreeMap<String, String>,
}

impl Block {
    pub fn value(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    /// A value's parts between `|`, in lower case.
    pub fn list(&self, key: &str) -> Vec<String> {
        self.value(key)
            .unwrap_or_default()
            .split('|')
            .map(|part| part.trim().to_lowercase())
            .filter(|part| !part.is_empty())
            .collect()
    }

    /// Recursive; where both have a value, the newer wins.
    pub fn merge(&mut self, newer: Block) {
        self.values.extend(newer.values);
        self.spelt.extend(newer.spelt);
        for (key, block) in newer.blocks {
            self.blocks.entry(key).or_default().merge(block);
        }
    }

    /// Every key with a value, here or in a block inside, in lower case and as it was written.
    pub fn leaves(&self) -> Vec<(&str, &str)> {
        self.values
            .keys()
            .map(|key| (key.as_str(), self.spelt.get(key).unwrap_or(key).as_str()))
            .chain(self.blocks.values().flat_map(Block::leaves))
            .collect()
    }
}

/// What a file holds inside its outermost block, the files that it includes, and where reading stopped if it did.
fn parse(text: &str) -> (Block, Vec<String>, Option<String>) {
    let (mut open, mut bases) = (vec![(String::new(), Block::default())], Vec::new());
    let (mut reader, mut key, mut fault) = (Reader::from(text), None::<String>, None);
    let close = |open: &mut Vec<(String, Block)>| {
        if let (Some((name, block)), Some((_, outer))) = (open.split_off(open.len().max(2) - 1).pop(), open.last_mut())
        {
            outer.blocks.entry(name).or_default().merge(block);
        }
    };
    while let Some(event) = reader.event() {
        let pair = match event {
            Ok(Event::GroupStart(start)) if open.len() <= MAX_DEPTH => {
                open.push((start.name.to_lowercase(), Block::default()));
                None
            }
            Ok(Event::GroupEnd(_)) => {
                close(&mut open);
                None
            }
            Ok(Event::Entry(entry)) => Some((entry.key.as_str().to_owned(), entry.value.as_str().to_owned())),
            // More pairs on the same line, or a platform condition such as [$WIN32].
            Ok(Event::ValueContinuation(more)) if more.value.as_str().starts_with('[') => None,
            Ok(Event::ValueContinuation(more)) => match key.replace(more.value.as_str().to_owned()) {
                Some(first) => key.take().map(|value| (first, value)),
                None => continue,
            },
            stop => {
                let line = text.as_bytes()[..reader.span().start.min(text.len())]
                    .iter()
                    .filter(|byte| **byte == b'\n')
                    .count()
                    + 1;
                let cause = if stop.is_ok() {
                    format!("is nested more than {MAX_DEPTH} deep")
                } else {
                    "is not KeyValues".into()
                };
                fault = Some(format!("line {line} {cause}, so the rest is skipped"));
                break;
            }
        };
        key = None;
        match (pair, open.last_mut()) {
            (Some((name, file)), _) if name.eq_ignore_ascii_case("#base") => bases.push(file),
            (Some((name, value)), Some((_, block))) => {
                let key = name.to_lowercase();
                block.spelt.extend((key != name).then(|| (key.clone(), name)));
                block.values.insert(key, value);
            }
            _ => {}
        }
    }
    while open.len() > 1 {
        close(&mut open);
    }
    let mut content = Block::default();
    open.into_iter()
        .flat_map(|(_, file)| file.blocks.into_values())
        .for_each(|root| content.merge(root));
    (content, bases, fault)
}

/// Reads files of one tree, and notes what it had to pass over.
pub struct Tree {
    root: PathBuf,
    /// Each file met, and whether it is still being read.
    met: HashMap<PathBuf, bool>,
    pub warnings: Vec<String>,
}

/// The files were written on Windows, so a path's letter case may not be the file's.
fn in_any_case(folder: &Path, relative: &str) -> PathBuf {
    relative
        .split(['\\', '/'])
        .filter(|part| !part.is_empty())
        .fold(folder.to_owned(), |path, part| {
            let exact = path.join(part);
            let others = || {
                std::fs::read_dir(&path)
                    .ok()?
                    .flatten()
                    .find(|entry| entry.file_name().eq_ignore_ascii_case(part))
            };
            if exact.exists() {
                exact
            } else {
                others().map_or(exact, |entry| entry.path())
            }
        })
}

impl Tree {
    pub fn new(root: &Path) -> Self {
        Tree {
            root: disk::resolve(root),
            met: HashMap::new(),
            warnings: Vec::new(),
        }
    }

    pub fn files(&self) -> usize {
        self.met.len()
    }

    fn warn(&mut self, file: &Path, message: &str) {
        self.warnings.push(format!(
            "{}: {message}.",
            file.strip_prefix(&self.root).unwrap_or(file).display()
        ));
    }

    /// A file with everything that it includes. Its own keys win over theirs.
    pub fn read(&mut self, path: &Path) -> Result<Block, Error> {
        self.read_at(&disk::resolve(path), 0)
    }

    fn read_at(&mut self, path: &Path, depth: usize) -> Result<Block, Error> {
        let bytes = disk::read(path)?;
        // Ids and numbers are ASCII, so a stray byte in a comment costs nothing.
        let (own, bases, fault) = parse(&encoding_rs::UTF_8.decode(&bytes).0);
        fault.inspect(|fault| self.warn(path, fault));
        self.met.insert(path.to_owned(), true);
        let mut all = Block::default();
        for base in bases {
            let file = disk::resolve(&in_any_case(path.parent().unwrap_or(path), &base));
            let skipped = match self.met.get(&file) {
                Some(true) => "it would include itself, in a cycle".into(),
                // Reading a file once keeps the work in step with the tree's size.
                Some(false) => continue,
                None if !file.is_file() => "there is no such file".into(),
                None if !file.starts_with(&self.root) => "it lies outside the folder".into(),
                None if depth == MAX_DEPTH => format!("includes nest at most {MAX_DEPTH} deep"),
                None => match self.read_at(&file, depth + 1) {
                    Ok(block) => {
                        all.merge(block);
                        continue;
                    }
                    Err(error) => error.to_string(),
                },
            };
            self.warn(path, &format!("#base {base} is skipped, as {skipped}"));
        }
        self.met.insert(path.to_owned(), false);
        all.merge(own);
        Ok(all)
    }
}
