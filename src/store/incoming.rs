//! Records on their way into a library, from a file, a code or a spreadsheet.

use std::path::Path;

use encoding_rs::Encoding;

use super::{Error, Home, Store};
use crate::model::text::quote;
use crate::model::{Library, Ruleset, ruleset};
use crate::notation::bytes::decode_with_encoding;
use crate::notation::json::ParseError;
use crate::notation::sheet::encoding::CodePage;
use crate::notation::sheet::{delimited, workbook};
use crate::notation::{self, code};
use crate::roster::Refusal;
use crate::roster::sheet::{Asking, Tables};
use crate::rules::Judge;

/// What a library file or a code holds.
#[derive(Clone)]
pub struct IncomingLibrary {
    library: Library,
    /// The id of the ruleset that it was made for.
    pub(super) ruleset: String,
    /// That ruleset, if the user has it.
    rules: Option<Ruleset>,
}

#[derive(Clone)]
pub enum IncomingFile {
    Library(Box<IncomingLibrary>),
    Sheets(Tables),
}

/// How to read a sheet.
#[derive(Clone, Copy, Default)]
pub struct SheetOptions {
    /// In place of a guess. A byte order mark overrules it.
    pub encoding: Option<&'static Encoding>,
    pub asking: Asking,
}

fn has_sheet_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    ["csv", "tsv", "tab"].iter().any(|known| extension == *known)
}

impl IncomingLibrary {
    fn new(home: &Home, origin: &Path, library: Library, is_a_file: bool) -> Result<IncomingLibrary, Error> {
        let is_path = |name: &str| name.to_lowercase().ends_with(".json");
        let mut ruleset = library.ruleset.or(ruleset::DEFAULT).to_owned();
        // Only a library file on this disk may point at a file beside it; a code or a pipe steers no path.
        if is_path(&ruleset) && is_a_file {
            ruleset = home.ruleset(&ruleset, origin)?.id;
        }
        let rules = if is_path(&ruleset) {
            None
        } else {
            home.ruleset(&ruleset, origin).ok()
        };
        Ok(IncomingLibrary {
            library,
            ruleset,
            rules,
        })
    }

    /// Its own rules, if they are not the library's. Only a library with no records yet may take them on.
    pub(super) fn new_rules(&self, mine: Judge) -> Result<Option<&Ruleset>, Refusal> {
        if mine.rules.id.eq_ignore_ascii_case(&self.ruleset) {
            return Ok(None);
        }
        let made_with = format!("This was made with the ruleset {}", quote(&self.ruleset));
        let Some(rules) = &self.rules else {
            return Err(Refusal::Because(format!(
                "{made_with}, which you do not have. Put it in rulesets/ in the data directory, under that name."
            )));
        };
        if mine.library.has_records() {
            let ours = quote(&mine.rules.id);
            return Err(Refusal::Because(format!(
                "{made_with}, and yours uses {ours}. Import it into a new one."
            )));
        }
        Ok(Some(rules))
    }

    pub(super) fn spelt_for(&self, rules: &Ruleset) -> Library {
        let mut library = self.library.clone();
        notation::library::normalise(&mut library, rules);
        library
    }
}

impl IncomingFile {
    /// `-` is standard input.
    pub fn read(store: &Store, path: &Path, options: SheetOptions) -> Result<Self, Error> {
        IncomingFile::parse_with(store, path, &store.home.storage.read(path)?, options)
    }

    /// `origin` names the source in messages.
    pub fn parse(store: &Store, origin: &Path, bytes: &[u8]) -> Result<Self, Error> {
        IncomingFile::parse_with(store, origin, bytes, SheetOptions::default())
    }

    pub fn parse_with(store: &Store, origin: &Path, bytes: &[u8], options: SheetOptions) -> Result<Self, Error> {
        let of_sheets = |sheets: Result<_, ParseError>, code_page| {
            let tables = sheets.and_then(|sheets| Tables::of(store.judge(), sheets, options.asking));
            let mut tables = tables.map_err(Error::unreadable(origin))?;
            // A code page is shown with words from the file, which in a sheet of results may be a player's name.
            if !tables.read.is_empty() {
                tables.code_page = code_page;
            }
            Ok(IncomingFile::Sheets(tables))
        };
        if workbook::is_one(bytes) {
            return of_sheets(workbook::read(bytes), None);
        }
        let (text, encoding) = match options.encoding.map(|encoding| encoding.decode(bytes)) {
            None => decode_with_encoding(bytes, store.home.region.as_deref()),
            Some((text, encoding, false)) => (text, encoding),
            Some((_, encoding, true)) => {
                let cause = ParseError::new(format!("it is not in the encoding {}", encoding.name()));
                return Err(Error::unreadable(origin)(cause));
            }
        };
        let is_json = text.trim_start().starts_with('{') || text.trim().is_empty();
        let library = if is_json {
            notation::library::parse(bytes)
        } else if code::is_in(&text) && !has_sheet_extension(origin) {
            code::read(&text)
        } else {
            let is_pasted = options.asking == Asking::AnyColumn;
            let sheet = delimited::read(store.rules(), &text, is_pasted);
            let code_page = CodePage::of(bytes, encoding, options.encoding.is_none());
            return of_sheets(sheet.map(|sheet| vec![sheet]), code_page);
        };
        let library = library.map_err(Error::unreadable(origin))?;
        Ok(IncomingFile::Library(
            IncomingLibrary::new(
                &store.home,
                origin,
                library,
                is_json && store.home.storage.is_file(origin),
            )?
            .into(),
        ))
    }

    pub fn pasted(store: &Store, text: &str) -> Result<Self, Error> {
        let options = SheetOptions {
            encoding: None,
            // Cells from a spreadsheet have tabs between them. Other text must make sense by itself.
            asking: if text.trim().contains('\t') {
                Asking::AnyColumn
            } else {
                Asking::NameColumn
            },
        };
        IncomingFile::parse_with(store, Path::new("the pasted text"), text.as_bytes(), options)
    }

    pub fn tables(&self) -> Option<&Tables> {
        match self {
            IncomingFile::Sheets(tables) => Some(tables),
            IncomingFile::Library(_) => None,
        }
    }
}
