//! A mod's JSON files, read for their uniques and for the names that they define. Nothing is written.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use jsonc_parser::ast::Value;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::location::Location;
use super::walk;
use crate::model::Finding;
use crate::notation::bytes::decode;
use crate::notation::json::{ParseError, check_size};
use crate::store::{Error, Operation, disk};

#[derive(Default)]
pub struct Mod {
    pub folder: PathBuf,
    pub files: Vec<File>,
    pub is_base: bool,
    /// Each name after its kind.
    pub defined: Vec<(&'static str, String)>,
    /// The names that it takes out of its base, each after its kind.
    pub removed: Vec<(&'static str, String)>,
    /// Everything that may be a filter's word: a tag that is not here is unused.
    pub mentioned: HashSet<String>,
    /// A message for each file that could not be read.
    pub unreadable: Vec<String>,
}

pub struct File {
    pub path: PathBuf,
    pub uniques: Vec<Written>,
    text: String,
    /// The offset of each line, so never empty.
    line_starts: Vec<usize>,
}

/// A unique as it stands in a file.
pub struct Written {
    /// `None` where the file has something other than text.
    pub text: Option<String>,
    /// `None` in a file that Kitsmith does not know.
    pub location: Option<Location>,
    /// The kind of name that its object has.
    pub kind: &'static str,
    /// Its bytes in the file, quotes included.
    pub span: Range<usize>,
}

impl Mod {
    /// `folder` holds `jsons`, or is that folder. A file that cannot be read is noted, and the rest are kept.
    pub fn read(folder: &Path) -> Result<Mod, Error> {
        let paths = json_paths(folder)?;
        if paths.is_empty() {
            let cause = ParseError::new("it has no jsons/*.json, so it is not a mod");
            return Err(Error::Unreadable(folder.to_owned(), cause));
        }
        let mut the_mod = Mod {
            folder: folder.to_owned(),
            ..Mod::default()
        };
        for path in paths {
            if let Err(error) = the_mod.read_file(&path) {
                the_mod.unreadable.push(error.to_string());
            }
        }
        Ok(the_mod)
    }

    fn read_file(&mut self, path: &Path) -> Result<(), Error> {
        let text = read_text(path)?;
        self.add(path, text).map_err(Error::unreadable(path))
    }

    pub fn add(&mut self, path: &Path, text: String) -> Result<(), ParseError> {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let uniques = match parse_lax_json(&text)? {
            Some(root) => walk::gather(self, &file_name, &root),
            None => Vec::new(),
        };
        self.files.push(File::new(path, text, uniques));
        Ok(())
    }

    pub fn uniques(&self) -> impl Iterator<Item = &Written> {
        self.files.iter().flat_map(|file| &file.uniques)
    }
}

impl File {
    fn new(path: &Path, text: String, uniques: Vec<Written>) -> File {
        let mut line_starts = vec![0];
        for (line_break, _) in text.match_indices('\n') {
            line_starts.push(line_break + 1);
        }
        File {
            path: path.to_owned(),
            uniques,
            text,
            line_starts,
        }
    }

    /// Places a finding about these bytes of a unique on its line of the file.
    pub fn place(&self, finding: Finding, unique: &Written, span: Range<usize>) -> Finding {
        let in_file = unique.span_in_file(span);
        let line_number = self.line_starts.partition_point(|start| *start <= in_file.start);
        let line_start = self.line_starts[line_number - 1];
        let line_end = match self.line_starts.get(line_number) {
            Some(next_start) => next_start - 1,
            None => self.text.len(),
        };
        let line = &self.text[line_start..line_end];
        let line = line.strip_suffix('\r').unwrap_or(line);

        let in_line = in_file.start - line_start..in_file.end - line_start;
        let mut placed = finding.on_line(line_number, line, in_line);
        placed.file = self.path.display().to_string();
        placed
    }
}

impl Written {
    /// Where these bytes of the text stand in the file. Escapes shift the offsets, so then it is the whole text.
    fn span_in_file(&self, span: Range<usize>) -> Range<usize> {
        const QUOTE: usize = 1;
        match &self.text {
            Some(text) if text.len() + 2 * QUOTE == self.span.len() => {
                let text_start = self.span.start + QUOTE;
                text_start + span.start..text_start + span.end
            }
            _ => self.span.clone(),
        }
    }
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = disk::read(path)?;
    let text = decode(&bytes);
    Ok(text.into_owned())
}

/// The mod's JSON files, sorted so that findings come in one order on every system.
fn json_paths(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let inner = folder.join("jsons");
    let jsons = if inner.is_dir() { &inner } else { folder };
    let entries = fs::read_dir(jsons).map_err(Error::io(Operation::ReadModFolder, jsons))?;
    let mut paths = Vec::new();
    for entry in entries.flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|extension| extension == "json") && path.is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// `None` for a file with no value in it. The parser refuses deep nesting, which also bounds the walk.
fn parse_lax_json(text: &str) -> Result<Option<Value<'_>>, ParseError> {
    check_size(text.as_bytes())?;
    match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default()) {
        Ok(parsed) => Ok(parsed.value),
        Err(error) => Err(ParseError {
            line: Some(error.line_display()),
            ..ParseError::new(error.kind().to_string())
        }),
    }
}
