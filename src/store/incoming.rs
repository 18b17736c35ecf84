//! Records on their way into a library, from a file, a code or a spreadsheet.

use std::path::Path;

use encoding_rs::Encoding;

use super::exchanges::{Exchange, MOST_SEARCHED};
use super::{Error, Home, Store};
use crate::model::text::quote;
use crate::model::{Library, Ruleset, ruleset};
use crate::notation::bytes::decode_with_encoding;
use crate::notation::json::ParseError;
use crate::notation::sheet::encoding::CodePage;
use crate::notation::sheet::{delimited, workbook};
use crate::notation::{self, code};
use crate::roster::Refusal;
use crate::roster::change::merge::base::{Bases, continued_return};
use crate::roster::change::merge::plan::Plan;
use crate::roster::change::merge::{Merged, OnConflict, merge, new_marks};
use crate::roster::sheet::stamp::Stamps;
use crate::roster::sheet::{self, Asking, Reading, Tables};
use crate::roster::view::preview::Preview;
use crate::rules::{Judge, Roster};

/// What a library file or a code holds.
#[derive(Clone)]
pub struct IncomingLibrary {
    library: Library,
    /// The id of the ruleset that it was made for.
    ruleset: String,
    /// That ruleset, if the user has it.
    rules: Option<Ruleset>,
}

#[derive(Clone)]
pub enum IncomingFile {
    Library(Box<IncomingLibrary>),
    Sheets(Tables),
}

/// An incoming file, held against the library.
#[derive(Clone)]
pub struct Import {
    pub plan: Plan,
    /// Its library is theirs; the rest is empty but for a spreadsheet.
    pub reading: Reading,
    /// The file's own rules, where an empty library is to take them on.
    new_rules: Option<(String, Ruleset)>,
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
    fn new_rules(&self, mine: Judge) -> Result<Option<&Ruleset>, Refusal> {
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

    fn spelt_for(&self, rules: &Ruleset) -> Library {
        let mut library = self.library.clone();
        notation::library::normalise(&mut library, rules);
        library
    }

    /// Record by record, without asking who changed what.
    pub fn put_into(&self, mine: Judge, target: &mut Library, way: Option<OnConflict>) -> Result<Merged, Refusal> {
        if target.is_admin() {
            return Err(Refusal::admin());
        }
        let new_rules = self.new_rules(mine)?;
        if new_rules.is_some() {
            target.ruleset = self.ruleset.as_str().into();
        }
        let rules = new_rules.unwrap_or(mine.rules);
        merge(rules, target, &self.spelt_for(rules), &|_| way)
    }

    pub fn note_received(&self, store: &Store, step: Option<u64>) {
        store.note_received(&self.library, step);
    }

    fn bases(&self, store: &Store, theirs: &Library) -> Bases {
        let mine = store.library();
        let names_its_versions = !theirs.versions().is_empty() && theirs.versions != mine.versions;
        if !names_its_versions && theirs.name == mine.name {
            return store.parting_from(theirs);
        }
        let mut exchanges = store.exchanges();
        if !names_its_versions {
            return Bases::among(&likeliest_first(&exchanges));
        }
        exchanges.retain(|exchange| theirs.versions().contains(&exchange.stamp));
        let libraries: Vec<Library> = exchanges.iter().map(Exchange::library).collect();
        Bases::first_of(&libraries)
    }
}

/// Where nothing says which version was edited: what they sent last, and else what was handed out first. A start
/// that is too old leads to a question, where one that is too new would undo an edit of mine.
fn likeliest_first(exchanges: &[Exchange]) -> Vec<Library> {
    let exchanges = &exchanges[..exchanges.len().min(MOST_SEARCHED)];
    let received = exchanges.iter().filter(|exchange| !exchange.is_sent);
    let sent = exchanges.iter().rev().filter(|exchange| exchange.is_sent);
    received.chain(sent).map(Exchange::library).collect()
}

fn read_tables(store: &Store, tables: &Tables) -> (Reading, Bases) {
    let stamps = Stamps::of(&tables.read);
    let exchanges = store.exchanges();
    if stamps.versions.is_empty() {
        let known = likeliest_first(&exchanges);
        let mut bases = Bases::among(&known);
        bases.is_mine_if_unknown = true;
        return (sheet::read(store.judge(), tables, &stamps, &[], &known), bases);
    }
    let mut sent = Vec::new();
    let mut sent_back = Vec::new();
    for (index, exchange) in exchanges.iter().enumerate() {
        if !exchange.is_sent && index < MOST_SEARCHED {
            let library = exchange.library();
            if library
                .versions()
                .iter()
                .any(|version| stamps.versions.contains(version))
            {
                sent_back.push(library);
            }
        } else if exchange.is_sent && stamps.versions.contains(&exchange.stamp) {
            sent.insert(0, exchange.library());
        }
    }
    let mut reading = sheet::read(store.judge(), tables, &stamps, &sent, &sent_back);
    reading.library.versions = stamps.versions;
    let continued = continued_return(&reading.library, &sent, &sent_back);
    let bases = Bases::first_of(continued.into_iter().chain(sent.iter().rev()));
    (reading, bases)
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
            tables.code_page = code_page;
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

    pub fn examine(&self, store: &Store) -> Result<Import, Refusal> {
        let mine = store.judge();
        if mine.library.is_admin() {
            return Err(Refusal::admin());
        }
        let mut new_rules = None;
        let (reading, bases) = match self {
            IncomingFile::Sheets(tables) => read_tables(store, tables),
            IncomingFile::Library(file) => {
                let rules = file.new_rules(mine)?;
                new_rules = rules.map(|rules| (file.ruleset.clone(), rules.clone()));
                let library = file.spelt_for(rules.unwrap_or(mine.rules));
                let bases = file.bases(store, &library);
                (
                    Reading {
                        library,
                        ..Reading::default()
                    },
                    bases,
                )
            }
        };
        let mut plan = Plan::new(mine, &reading.library, &bases);
        if let Some((_, rules)) = &new_rules {
            plan.marks = new_marks(rules, mine.library, &reading.library);
        }
        Ok(Import {
            plan,
            reading,
            new_rules,
        })
    }
}

impl Import {
    /// `mine` is the judge of `target`.
    pub fn carry_out(&self, mine: Judge, target: &mut Library) -> Result<Merged, Refusal> {
        let Some((name, rules)) = &self.new_rules else {
            return self.plan.carry_out(mine, target);
        };
        if target.has_records() {
            return Err(Refusal::Because(
                "Something has changed meanwhile; import it again.".into(),
            ));
        }
        target.ruleset = name.as_str().into();
        self.plan
            .carry_out(Roster::new(rules.clone().into(), target.clone()).judge(), target)
    }

    pub fn preview(&self, store: &Store, tables: Option<&Tables>) -> Result<Preview, Error> {
        let mut library = store.library().clone();
        let merged = self.carry_out(store.judge(), &mut library)?;
        let after = store.roster_for(library)?;
        Ok(Preview::of(
            store.judge(),
            after.judge(),
            &self.plan,
            &merged,
            &self.reading,
            tables,
        ))
    }

    pub fn note_received(&self, store: &Store, step: Option<u64>) {
        store.note_received(&self.reading.library, step);
    }
}
