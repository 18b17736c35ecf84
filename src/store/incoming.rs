//! Records on their way into a library, from a file, a code or a spreadsheet.

use std::path::Path;

use super::{Error, Home, Store};
use crate::model::text::quote;
use crate::model::{Library, Ruleset, ruleset};
use crate::notation::bytes::decode;
use crate::notation::json::ParseError;
use crate::notation::sheet::{delimited, workbook};
use crate::notation::{self, code};
use crate::roster::Refusal;
use crate::roster::sheet::Tables;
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
    pub fn read(store: &Store, path: &Path) -> Result<Self, Error> {
        IncomingFile::parse(store, path, &store.home.storage.read(path)?)
    }

    /// `origin` names the source in messages.
    pub fn parse(store: &Store, origin: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let of_sheets = |sheets: Result<_, ParseError>| {
            let tables = sheets.and_then(|sheets| Tables::of(store.judge(), sheets));
            tables.map(IncomingFile::Sheets).map_err(Error::unreadable(origin))
        };
        if workbook::is_one(bytes) {
            return of_sheets(workbook::read(bytes));
        }
        let text = decode(bytes);
        let is_json = text.trim_start().starts_with('{') || text.trim().is_empty();
        let library = if is_json {
            notation::library::parse(bytes)
        } else if code::is_in(&text) && !has_sheet_extension(origin) {
            code::read(&text)
        } else {
            return of_sheets(delimited::read(store.rules(), &text).map(|sheet| vec![sheet]));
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

    /// The same, but cells that were copied without their headings are taken too.
    pub fn pasted(store: &Store, text: &str) -> Result<Self, Error> {
        let error = match IncomingFile::parse(store, Path::new("the pasted text"), text.as_bytes()) {
            Err(error) if text.trim().contains('\t') && !text.trim_start().starts_with('{') => error,
            result => return result,
        };
        let sheet = delimited::read(store.rules(), text).map_err(|_| error)?;
        Ok(IncomingFile::Sheets(Tables::for_the_user_to_read(store.rules(), sheet)))
    }

    pub fn tables(&self) -> Option<&Tables> {
        match self {
            IncomingFile::Sheets(tables) => Some(tables),
            IncomingFile::Library(_) => None,
        }
    }
}
