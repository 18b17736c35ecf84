//! Going back: undo, redo, taking back a step, bringing back a record, returning to a moment or to a backup.
//! Each gives a transaction, and is itself a step once that is committed.

use std::time::Duration;

use super::backups::{Backup, Occasion};
use super::history::Origin;
use super::transaction::{Locked, Reversal};
use super::{Error, Label, Store, Transaction};
use crate::model::Library;
use crate::model::text::quote;
use crate::roster::Refusal;
use crate::roster::change::revert;

impl<'s> Locked<'s> {
    /// The library is exactly as the step left it, since all that came after has been reversed.
    fn reverse(self, number: u64, origin: Origin) -> Result<Transaction<'s>, Error> {
        let (step, change) = self.history.change(number)?;
        let mut library = self.store.library().clone();
        change.inverse().apply(&mut library);
        let mut transaction = self.propose(library)?;
        transaction.reversal = Some(Reversal { origin, of: step });
        Ok(transaction)
    }

    /// For a library that never was: one that mixes an earlier state with the present.
    fn propose_mixture(self, library: Library) -> Result<Transaction<'s>, Error> {
        let transaction = self.propose(library)?;
        revert::check_references(transaction.before(), transaction.after())?;
        Ok(transaction)
    }
}

impl Store {
    /// Reverses the newest step that has not been undone, whoever made it.
    pub fn undo(&mut self) -> Result<Transaction<'_>, Error> {
        let locked = self.begin()?;
        match locked.history.next_after(locked.newest_step()?).undo {
            Some(number) => locked.reverse(number, Origin::Undo),
            None if locked.history.is_damaged() => {
                let reason =
                    "Undo stops here, at a damaged part of the history. Earlier steps can still be taken back singly.";
                Err(Refusal::Because(reason.into()).into())
            }
            None => Err(Refusal::Because("There is nothing to undo.".into()).into()),
        }
    }

    pub fn redo(&mut self) -> Result<Transaction<'_>, Error> {
        let locked = self.begin()?;
        match locked.history.next_after(locked.newest_step()?).redo {
            Some(number) => locked.reverse(number, Origin::Redo),
            None => Err(Refusal::Because("There is nothing to redo.".into()).into()),
        }
    }

    /// Takes back one step alone, or with `only` its changes to the records with those ids.
    pub fn take_back(&mut self, number: u64, only: Option<&[String]>) -> Result<Transaction<'_>, Error> {
        let locked = self.begin()?;
        let (step, change) = locked.history.change(number)?;
        let library = revert::take_back(locked.judge(), &change, only)?;
        let label = match only {
            None => Label::Exactly(format!("Took back: {}", step.label())),
            Some(_) => Label::Led("Took back part of a step".into()),
        };
        Ok(locked.propose_mixture(library)?.named(label))
    }

    /// Puts one record back as it was before a step, with whatever it needs that has gone since.
    pub fn bring_back(&mut self, number: u64, id: &str) -> Result<Transaction<'_>, Error> {
        let locked = self.begin()?;
        let (_, change) = locked.history.change(number)?;
        let mut earlier = locked.store.library().clone();
        // As far as the history reaches. Anything that is still lacking then is named in the refusal.
        let _ = locked.history.rewind(&mut earlier, number - 1);
        let library = revert::bring_back(locked.judge(), &change, id, &earlier)?;
        let transaction = locked.propose_mixture(library)?;
        let after = transaction.after();
        let name = after.place(id).map_or(id, |place| after.library.label(place));
        let label = Label::Exactly(format!("Brought back {}", quote(name)));
        Ok(transaction.named(label))
    }

    /// The whole library as it was just after a step; 0 is before the first.
    pub fn return_to(&mut self, number: u64) -> Result<Transaction<'_>, Error> {
        let locked = self.begin_over_damage()?;
        locked.newest_step()?;
        let mut library = match locked.history.state() {
            Some(library) => library,
            None if locked.store.is_on_disk() => locked.store.library().clone(),
            None => return Err(Refusal::Because("The history has no readable copy of the file.".into()).into()),
        };
        locked.history.rewind(&mut library, number)?;
        let moment = match locked.history.step(number) {
            Some(step) => locked.store.home.clock.date_and_time(step.time),
            None => "the beginning".into(),
        };
        Ok(locked
            .propose(library)?
            .named(Label::Led(format!("Returned to {moment}"))))
    }

    /// Puts a backup's bytes in the library's place.
    pub fn restore(&mut self, backup: &Backup) -> Result<Transaction<'_>, Error> {
        let (bytes, library) = backup.read()?;
        let locked = self.begin_over_damage()?;
        let after = locked.store.roster_to_compare(library);
        let mut transaction = locked.propose_roster(after)?.backed_up(Occasion::Restore);
        transaction.bytes = Some(bytes);
        Ok(transaction.named(Label::Led("Restored a backup".into())))
    }

    /// The newest state that can stand in for a file which is damaged or gone: its step's number, and the library.
    pub fn last_good_state(&self) -> Option<(u64, Library)> {
        let history = self.history();
        if self.home.backups_of(&self.path).last_save().exists()
            && let Ok(_lock) = history.lock(Duration::ZERO)
        {
            self.start_from_last_save(&history).ok()?;
        }
        history.last_on_disk()
    }
}
