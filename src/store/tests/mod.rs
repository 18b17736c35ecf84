//! Stores on a computer in memory.

mod accidents;
mod cells;
mod co_authors;
mod going_back;
mod history;
mod layouts;
mod merging;
#[cfg(unix)]
mod migration;
mod mixed;
mod mods;
mod names;
mod senders;
mod sheets;
mod slipped_ids;

use std::path::PathBuf;
use std::rc::Rc;

use super::log::{Entry, Step};
use super::{Committed, Error, Home, Store, Transaction};
use crate::model::{Library, Record};
use crate::roster::change::edit;
use crate::testing::ROSTER;
use crate::testing::memory::Computer;

const HOUR: i64 = 3600;

/// A computer with the example library.
struct Setup {
    computer: Rc<Computer>,
    home: Home,
}

impl Setup {
    fn new() -> Setup {
        let computer = Computer::new();
        let home = computer.home();
        computer.put(home.first_library().path, ROSTER);
        Setup { computer, home }
    }

    /// Another computer with the same files.
    fn duplicate(&self) -> Setup {
        let computer = Rc::new(Computer::clone(&self.computer));
        Setup {
            home: computer.home(),
            computer,
        }
    }

    fn open_file(&self, path: &str) -> Store {
        Store::open(&self.home, &self.home.location_of(path.as_ref())).unwrap()
    }

    fn path(&self) -> PathBuf {
        self.home.first_library().path
    }

    fn open(&self) -> Store {
        Store::open(&self.home, &self.home.first_library()).unwrap()
    }

    fn bytes(&self) -> Vec<u8> {
        self.computer.bytes(self.path())
    }

    fn move_clock(&self, seconds: i64) {
        self.computer.time.update(|time| time + seconds);
    }

    /// The file of the step with this number in `history`.
    fn step_file(&self, number: usize) -> PathBuf {
        let store = self.open();
        store.log().path_of(Entry::step(store.step(number)))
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
        self.log().steps().iter().map(Step::label).collect()
    }

    /// The id of the step with this number in `history`, where 1 is the newest.
    fn step(&self, number: usize) -> u64 {
        self.log().steps()[number - 1].id
    }

    /// The id of the step that was made as the `n`th.
    fn nth_step(&self, n: usize) -> u64 {
        self.step(self.labels().len() + 1 - n)
    }

    fn budget(&self) -> i64 {
        self.library().options.budget.unwrap()
    }
}
