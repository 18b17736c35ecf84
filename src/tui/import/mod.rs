//! Importing, from the app: what would arrive, how it differs from what is here, and whose version to take.

mod draw;
mod encoding;
mod questions;
mod rows;
mod sender;

use std::path::Path;
use std::rc::Rc;

use ratatui::layout::Rect;

use super::browser::{self, Purpose};
use super::dialog::{self, reply};
use super::keys::{Action, Scope};
use super::proposal::Proposal;
use super::screen::{AppState, Highlight, Nav, Screen};
use super::session::Session;
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::cursor::{self, Cursor};
use crate::model::text::quote;
use crate::model::{Field, Kind, Severity};
use crate::notation::code;
use crate::notation::sheet::column::{Column, ID};
use crate::notation::sheet::layout::Layout;
use crate::roster::change::merge::plan::{Side, Standing};
use crate::roster::sheet::{Asking, Table};
use crate::roster::view::preview::{Extent, Preview};
use crate::store::import::{Answers, Import};
use crate::store::incoming::{IncomingFile, SheetOptions};
use crate::store::{Error, Label, Store};
use rows::{ImportRow, Tab};

pub fn ask(session: &Session) -> Nav<Session> {
    if session.browser.is_some() {
        let hint =
            "A spreadsheet or a Kitsmith file. You can also drop one on the page, or paste cells or a share code.";
        return browser::ask_for_file("Import", hint, Purpose::Import, preview);
    }
    let hint = "Paste a share code or cells from a spreadsheet, or type the path of a spreadsheet or a Kitsmith file.";
    dialog::path_or_paste("Import", hint, &session.working_folder, preview)
}

/// `text` is a code, a whole library, a block of cells, or the path of a file.
pub fn preview(session: &mut Session, text: &str) -> Result<Nav<Session>, String> {
    let path = session.path_of(text);
    let is_content = !session.store.home.storage.exists(&path)
        && (code::looks_like_one(text) || text.contains(['{', '\n', '\r', '\t']));
    if !is_content && session.browser.is_some() {
        return Err("That is neither a share code nor cells from a spreadsheet.".into());
    }
    if !is_content {
        return preview_file(session, &path);
    }
    open(
        &session.store,
        "pasted text".into(),
        IncomingFile::pasted(&session.store, text),
    )
}

pub fn preview_file(session: &Session, path: &Path) -> Result<Nav<Session>, String> {
    let source = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let options = SheetOptions {
        encoding: None,
        asking: Asking::NameColumn,
    };
    open(
        &session.store,
        source,
        IncomingFile::read(&session.store, path, options),
    )
}

fn open(store: &Store, source: String, incoming: Result<IncomingFile, Error>) -> Result<Nav<Session>, String> {
    let incoming = incoming.map_err(|error| error.to_string())?;
    examine(store, source, incoming, Answers::default())
}

/// Asks who sent the file if that matters, and otherwise shows what it would do.
fn examine(store: &Store, source: String, incoming: IncomingFile, answers: Answers) -> Result<Nav<Session>, String> {
    let import = incoming
        .examine(store, &source, &answers)
        .map_err(|refusal| refusal.to_string())?;
    if !import.earlier_imports.is_empty() || !import.questions.is_empty() {
        let go_on =
            move |session: &mut Session, answers| examine(&session.store, source.clone(), incoming.clone(), answers);
        return Ok(match import.questions.first() {
            Some(question) if import.earlier_imports.is_empty() => {
                questions::ask(store.judge(), question, &answers, Rc::new(go_on))
            }
            _ => sender::ask(&import.earlier_imports, go_on),
        });
    }
    if let Some(problem) = import.unread_results() {
        return Err(problem);
    }
    let preview = import
        .preview(store, incoming.tables(), Extent::All)
        .map_err(|error| error.to_string())?;
    if preview.records.is_empty()
        && preview
            .problems
            .iter()
            .all(|problem| import.plan.entries.is_empty() && problem.severity == Severity::Note)
        && preview.games.is_empty()
        && import.plan.factions.is_empty()
        && preview.glosses.is_empty()
        && import.plan.marks.is_empty()
        && import.plan.pictures.is_empty()
    {
        // Their next file is still to be compared with this one.
        import.note_received(store, None, &preview.new_ids);
        return Err("You have all of this already.".into());
    }
    let lacks_headings = incoming.tables().is_some_and(|tables| tables.lack_headings());
    let mut screen = ImportScreen {
        source,
        incoming,
        answers,
        import,
        preview,
        tab: Tab::Changes,
        rows: Vec::new(),
        cursor: Cursor::default(),
    };
    screen.show(if lacks_headings { Tab::Columns } else { Tab::Changes });
    screen.go_to_open_choice();
    Ok(Nav::push(screen))
}

struct ImportScreen {
    source: String,
    incoming: IncomingFile,
    answers: Answers,
    import: Import,
    preview: Preview,
    tab: Tab,
    rows: Vec<ImportRow>,
    cursor: Cursor,
}

/// What a column of this table can be read as.
fn meanings(session: &Session, table: &Table) -> Vec<Column> {
    let mut meanings = vec![Column::UNKNOWN];
    meanings.extend(Layout::choices(session.store.rules(), table.layout.subject()));
    // Only an export has these, and its headings are known.
    meanings.retain(|meaning| meaning.part != ID);
    meanings
}

impl ImportScreen {
    fn show(&mut self, tab: Tab) {
        self.tab = tab;
        self.cursor = Cursor::default();
        self.rows = self.list_rows();
    }

    fn switch_tab(&mut self, step: fn(usize, usize) -> usize) {
        let tabs = self.tabs();
        let at = tabs.iter().position(|tab| *tab == self.tab).unwrap_or(0);
        self.show(tabs[step(at, tabs.len())]);
    }

    fn selected(&self) -> Option<ImportRow> {
        self.rows.get(self.cursor.at).copied()
    }

    /// The next one, going round. False if there is none.
    fn go_to_open_choice(&mut self) -> bool {
        let mut onwards = (self.cursor.at..self.rows.len()).chain(0..self.cursor.at);
        let Some(open) = onwards.find(|index| self.is_open(self.rows[*index])) else {
            return false;
        };
        self.cursor.at = open;
        true
    }

    /// After a choice.
    fn look_again(&mut self, store: &Store) -> Result<(), Error> {
        let renames = self.import.plan.renames();
        if !renames.is_empty() {
            self.answers.renames.extend(renames);
            return self.examine_again(store);
        }
        self.preview = self.import.preview(store, self.incoming.tables(), Extent::All)?;
        self.rows = self.list_rows();
        Ok(())
    }

    /// After the library has changed, or how the columns are read.
    fn examine_again(&mut self, store: &Store) -> Result<(), Error> {
        let mut import = self.incoming.examine(store, &self.source, &self.answers)?;
        import.plan.keep_choices_of(&self.import.plan);
        self.preview = import.preview(store, self.incoming.tables(), Extent::All)?;
        self.import = import;
        self.rows = self.list_rows();
        Ok(())
    }

    fn choose(&mut self, side: Side, store: &Store) -> Result<(), Error> {
        let Some(row) = self.selected() else { return Ok(()) };
        let was_open = self.is_open(row);
        let plan = &mut self.import.plan;
        match row {
            ImportRow::Change { record, field } => plan.entries[self.preview.records[record].entry].choose(field, side),
            ImportRow::Gloss(index) => plan.glosses[index].taken = Some(side),
            ImportRow::Game(_) | ImportRow::Problem(_) | ImportRow::Column { .. } | ImportRow::Encoding => {}
        }
        self.look_again(store)?;
        if was_open {
            self.go_to_open_choice();
        }
        Ok(())
    }

    fn selected_column(&self) -> Option<(&Table, usize)> {
        let Some(ImportRow::Column { table, column }) = self.selected() else {
            return None;
        };
        Some((&self.incoming.tables()?.read[table], column))
    }

    fn ask_meaning(&self, session: &Session) -> Nav<Session> {
        let Some((table, column)) = self.selected_column() else {
            return Nav::Stay;
        };
        let mut items = Vec::new();
        if !table.layout.headings[column].is_empty() {
            items.push(reply("Keep it as a column of your own", Action::KeepColumn));
        }
        for (index, meaning) in meanings(session, table).into_iter().enumerate() {
            items.push(reply(meaning.heading(session.store.rules()), Action::ReadAs(index)));
        }
        let prompt = format!("Search. The column holds {}", quote(table.sample(column)));
        dialog::search("Read this column as", prompt, items)
    }

    fn reassign(&mut self, choice: usize, session: &Session) -> Result<(), Error> {
        if let (Some(ImportRow::Column { table, column }), IncomingFile::Sheets(tables)) =
            (self.selected(), &mut self.incoming)
            && let Some(meaning) = meanings(session, &tables.read[table]).get(choice)
        {
            tables.read[table]
                .layout
                .reassign(session.store.rules(), column, *meaning);
        }
        self.examine_again(&session.store)
    }

    fn keep_column(&mut self, store: &Store) -> Result<(), Error> {
        if let (Some(ImportRow::Column { table, column }), IncomingFile::Sheets(tables)) =
            (self.selected(), &mut self.incoming)
        {
            tables
                .keep_column_at(store.rules(), table, column)
                .map_err(Error::refused)?;
        }
        self.examine_again(store)
    }

    fn carry_out(&mut self, session: &mut Session) -> Nav<Session> {
        if self.import.plan.open_choices() > 0 {
            self.show(Tab::Changes);
            self.go_to_open_choice();
            return session.refuse("Choose first: ← keeps yours, and → takes theirs.");
        }
        let import = Rc::new(self.import.clone());
        let received = import.clone();
        let proposal = Proposal::edit(move |judge, library| {
            let merged = import.carry_out(judge, library)?;
            let changed = merged.added.iter().chain(&merged.updated);
            Ok(changed
                .clone()
                .find(|place| place.kind == Kind::Unit)
                .or(changed.min())
                .copied())
        });
        let named = self.preview.broken.iter().map(|broken| broken.identity.clone());
        let proposal = proposal.named(Label::Led("Import".into())).having_named(named);
        let new_ids = self.preview.new_ids.clone();
        let has_only_games = self.preview.records.is_empty() && !self.preview.games.is_empty();
        let close = move |session: &mut Session| {
            if let Some(trouble) = received.note_received(&session.store, session.last_step, &new_ids) {
                session.notices.add(&trouble);
            }
            if has_only_games {
                Nav::RootThen(Box::new(Nav::Send(Action::Results)))
            } else {
                Nav::root()
            }
        };
        proposal.then(close).perform(session)
    }
}

impl Screen<Session> for ImportScreen {
    fn scope(&self) -> Scope {
        Scope::Import
    }

    fn enabled(&self, action: Action, _: &Session) -> bool {
        let standing = match self.selected() {
            Some(ImportRow::Change { record, .. }) => Some(&self.entry(record).standing),
            _ => None,
        };
        match action {
            Action::Left | Action::Right => standing.is_some() || matches!(self.selected(), Some(ImportRow::Gloss(_))),
            Action::KeepBoth => matches!(standing, Some(Standing::Differs { .. } | Standing::NewOrRenamed(_))),
            Action::AllMine | Action::AllTheirs => self.import.plan.open_choices() > 0,
            Action::Open => self.tab == Tab::Columns,
            Action::Confirm => self.tab != Tab::Columns,
            Action::NextTab | Action::PreviousTab => self.tabs().len() > 1,
            _ => true,
        }
    }

    fn advertised(&self, action: Action, _: &Session) -> bool {
        action != Action::Submit || self.tab == Tab::Columns
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        let Some(ImportRow::Change { record, field }) = self.selected() else {
            return None;
        };
        let fields = &self.preview.records[record].fields;
        let standing = &self.entry(record).standing;
        let label = match action {
            Action::Left if *standing == Standing::Missing => "keep",
            Action::Right if *standing == Standing::Missing => "delete",
            Action::Right if matches!(standing, Standing::NewOrRenamed(_)) => "a rename",
            Action::Left if fields.is_empty() => "leave out",
            Action::Right if fields.is_empty() => "take",
            Action::KeepBoth if field.is_some_and(|field| fields[field].dispute.path == Field::Tags) => "both",
            _ => return None,
        };
        Some(label.into())
    }

    fn key_name(&self, action: Action) -> Option<String> {
        (action == Action::Right).then(|| "→".into())
    }

    fn uses_highlight(&self, action: Action) -> bool {
        matches!(
            action,
            Action::Confirm | Action::Submit | Action::Left | Action::Right | Action::KeepBoth
        )
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        let mut result = Ok(());
        match action {
            Action::Back => return Nav::Pop,
            Action::Confirm | Action::Submit => return self.carry_out(session),
            Action::Open if self.selected() == Some(ImportRow::Encoding) => return self.ask_encoding(),
            Action::ReadAs(choice) if self.selected() == Some(ImportRow::Encoding) => {
                result = self.decode_again(choice, &session.store);
            }
            Action::Open => return self.ask_meaning(session),
            Action::KeepColumn => result = self.keep_column(&session.store),
            Action::ReadAs(choice) => result = self.reassign(choice, session),
            Action::Left => result = self.choose(Side::Mine, &session.store),
            Action::Right => result = self.choose(Side::Theirs, &session.store),
            Action::KeepBoth => result = self.choose(Side::Both, &session.store),
            Action::AllMine | Action::AllTheirs => {
                let side = if action == Action::AllMine {
                    Side::Mine
                } else {
                    Side::Theirs
                };
                // A rename may open further choices.
                while self.import.plan.open_choices() > 0 && result.is_ok() {
                    self.import.plan.prefer(side);
                    result = self.look_again(&session.store);
                }
            }
            Action::NextTab => self.switch_tab(cursor::next),
            Action::PreviousTab => self.switch_tab(cursor::previous),
            movement => self.cursor.step(movement, self.rows.len()),
        }
        result.map_or_else(|error| session.refuse(error), |()| Nav::Stay)
    }

    fn click(&mut self, hit: Hit, _: &mut Session) -> Nav<Session> {
        match hit {
            Hit::Row(index) => self.cursor.at = index,
            Hit::Tab(index) => self.show(self.tabs()[index]),
            _ => {}
        }
        Nav::Stay
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let before = self.import.plan.entries.clone();
        match self.examine_again(&session.store) {
            Ok(()) if self.import.plan.entries == before => Highlight::Kept,
            _ => Highlight::changed("What this would do"),
        }
    }

    fn arrange(&mut self, area: Rect, _: &Session) {
        self.cursor.fit(self.rows.len(), self.panes(area).list.height.into(), 1);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        self.draw_panes(canvas, area, session);
    }
}
