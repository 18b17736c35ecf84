//! Stores on a real data directory.

mod backups;
mod going_back;
mod history;
mod merging;
mod mixed;
mod names;
mod sheets;

use std::cell::Cell;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

use tempfile::TempDir;

use super::clock::Clock;
use super::{Committed, Error, Home, Store, Transaction};
use crate::model::{Library, Record};
use crate::roster::change::edit;
use crate::testing::ROSTER;

const HOUR: i64 = 3600;

/// A data directory with the example library, and a clock that stands still until it is moved.
struct Desk {
    _folder: TempDir,
    home: Home,
    now: Rc<Cell<i64>>,
}

impl Desk {
    fn new() -> Desk {
        let folder = TempDir::new().unwrap();
        let now = Rc::new(Cell::new(1_700_000_000));
        let mut home = Home::at(folder.path());
        home.clock = Clock::set_by(now.clone());
        let desk = Desk {
            _folder: folder,
            home,
            now,
        };
        fs::create_dir_all(desk.path().parent().unwrap()).unwrap();
        fs::write(desk.path(), ROSTER).unwrap();
        desk
    }

    fn path(&self) -> PathBuf {
        self.home.first_library().path
    }

    fn open(&self) -> Store {
        Store::open(&self.home, &self.home.first_library()).unwrap()
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(self.path()).unwrap()
    }

    fn move_clock(&self, seconds: i64) {
        self.now.set(self.now.get() + seconds);
    }

    /// The library's own folder on a shelf, such as `history`.
    fn folder_on(&self, shelf: &str) -> PathBuf {
        super::disk::files_in(&self.home.root().join(shelf)).remove(0)
    }
}

fn commit(transaction: Result<Transaction, Error>) -> Committed {
    transaction.unwrap().commit().unwrap()
}

fn refusal(transaction: Result<Transaction, Error>) -> String {
    transaction.err().expect("it was not refused").to_string()
}

/// Edits that the tests are made of.
impl Store {
    fn change(&mut self, edit: impl FnOnce(&mut Library)) -> Committed {
        let prepared = self.prepare(|_, library| {
            edit(library);
            Ok(())
        });
        commit(prepared.map(|((), transaction)| transaction))
    }

    fn set_budget(&mut self, budget: i64) -> Committed {
        self.change(|library| library.options.budget = Some(budget))
    }

    fn record(&self, id: &str) -> Record {
        self.library().record(self.judge().place(id).unwrap())
    }

    fn delete(&mut self, id: &str) {
        let record = self.record(id);
        commit(
            self.prepare(|judge, library| edit::delete(judge, library, &record, None))
                .map(|((), it)| it),
        );
    }

    /// Newest first.
    fn labels(&self) -> Vec<String> {
        let history = self.history();
        let label = |number| history.step(number).map_or("damaged".into(), |step| step.label());
        history.numbers().into_iter().map(label).collect()
    }
}
