//! Going back: undo, redo, revert, bringing back a record, and restore.
//! Each gives a transaction, and is itself a step once that is committed.

use super::history::{Timeline, stored_change};
use super::log::{DAMAGED, Kind, Step};
use super::transaction::Locked;
use super::{Error, Label, Store, Transaction};
use crate::model::Library;
use crate::model::text::quote;
use crate::roster::change::delta::Change;
use crate::roster::change::revert;

/// What is left to take back of a step, some of whose records have changed again.
pub struct PartialRevert {
    pub ids: Vec<String>,
    /// Why each of the others stays.
    pub reasons: Vec<String>,
}

fn out_of_reach() -> Error {
    Error::refused("That part of the history is damaged or missing. Other steps can still be taken back.")
}

impl<'s> Locked<'s> {
    fn timeline(&self) -> Result<Timeline<'_>, Error> {
        let present = self.store.is_on_disk().then(|| self.store.library());
        Ok(Timeline::new(self.log()?, present))
    }

    fn step_and_change(&self, id: u64) -> Result<(Step, Change), Error> {
        let log = self.log()?;
        let step = log.step(id);
        let change = self.store.change_of(log, &step).ok_or_else(out_of_reach)?;
        Ok((step, change))
    }

    /// The library is exactly as the step left it, since all that came after has been reversed.
    fn reverse(self, step: Step, kind: Kind) -> Result<Transaction<'s>, Error> {
        let library = match stored_change(self.log()?, &step) {
            Some(change) => {
                let mut library = self.store.library().clone();
                change.inverse().apply(&mut library);
                library
            }
            None => self.timeline()?.before(step.id).ok_or_else(out_of_reach)?,
        };
        let description = step.operation.map_or(DAMAGED.into(), |step| step.description);
        let mut transaction = self.propose(library)?.named(Label::Exactly(description));
        transaction.kind = kind;
        Ok(transaction)
    }

    /// For a library that never was: one that mixes an earlier state with the present.
    fn propose_mixture(self, library: Library) -> Result<Transaction<'s>, Error> {
        let transaction = self.propose(library)?;
        revert::check_references(transaction.before(), transaction.after())?;
        Ok(transaction)
    }

    /// The earlier library's ruleset need not be readable: going back may be the way to mend that.
    fn propose_earlier(self, library: Library) -> Result<Transaction<'s>, Error> {
        let roster = self.store.roster_to_compare(library);
        self.propose_roster(roster)
    }
}

impl Store {
    /// Reverses the newest step that has not been undone, whoever made it.
    pub fn undo(&mut self) -> Result<Transaction<'_>, Error> {
        let locked = self.begin()?;
        let (step, kind) = locked.log()?.to_undo()?;
        locked.reverse(step, kind)
    }

    pub fn redo(&mut self) -> Result<Transaction<'_>, Error> {
        let locked = self.begin()?;
        let (step, kind) = locked.log()?.to_redo()?;
        locked.reverse(step, kind)
    }

    /// Takes back one step alone, or with `only` its changes to the records with those ids.
    pub fn take_back(&mut self, id: u64, only: Option<&[String]>) -> Result<Transaction<'_>, Error> {
        let locked = self.begin()?;
        let (step, change) = locked.step_and_change(id)?;
        let library = revert::take_back(locked.judge(), &change, only)?;
        let mut transaction = locked.propose_mixture(library)?;
        if only.is_some() {
            return Ok(transaction.named(Label::Led("Took back part of a step".into())));
        }
        transaction.kind = Kind::Revert(id);
        Ok(transaction.named(Label::Exactly(format!("Took back: {}", step.label()))))
    }

    /// `None` where the step can be taken back whole, or not at all.
    pub fn partial_revert(&self, id: u64) -> Option<PartialRevert> {
        let log = self.log();
        let change = self.change_of(&log, &log.step(id))?;
        let (ids, refusals) = revert::split_by_obstacle(self.judge(), &change);
        if ids.is_empty() || refusals.is_empty() {
            return None;
        }
        let library = revert::take_back(self.judge(), &change, Some(&ids)).ok()?;
        if library == *self.library() {
            return None;
        }
        revert::check_references(self.judge(), self.roster_for(library).ok()?.judge()).ok()?;
        let reasons = refusals.iter().map(ToString::to_string).collect();
        Some(PartialRevert { ids, reasons })
    }

    /// Puts one record back as it was before a step, with whatever it needs that has gone since.
    pub fn bring_back(&mut self, id: u64, record_id: &str) -> Result<Transaction<'_>, Error> {
        let locked = self.begin()?;
        let (_, change) = locked.step_and_change(id)?;
        // Without that library, whatever the record then lacks is named in the refusal.
        let earlier = locked.timeline()?.before(id).unwrap_or_default();
        let library = revert::bring_back(locked.judge(), &change, record_id, &earlier)?;
        let transaction = locked.propose_mixture(library)?;
        let after = transaction.after();
        let name = after
            .place(record_id)
            .map_or(record_id, |place| after.library.label(place));
        let label = Label::Exactly(format!("Brought back {}", quote(name)));
        Ok(transaction.named(label))
    }

    /// The whole library as it was just before a step.
    pub fn restore(&mut self, id: u64) -> Result<Transaction<'_>, Error> {
        let locked = self.begin_over_damage()?;
        let library = locked.timeline()?.before(id).ok_or_else(out_of_reach)?;
        let lead = match locked.log()?.step(id).time() {
            Some(time) => format!("Returned to before {}", locked.store.home.clock.date_and_time(time)),
            None => "Returned to before a damaged step".into(),
        };
        let mut transaction = locked.propose_earlier(library)?.named(Label::Led(lead));
        transaction.kind = Kind::Restore(id);
        Ok(transaction)
    }

    /// Puts the last good state in the place of a file that is damaged or gone.
    pub fn recover(&mut self) -> Result<Transaction<'_>, Error> {
        if self.removal().is_some() {
            return self.undo();
        }
        let locked = self.begin_over_damage()?;
        let library = locked.store.last_good_state().ok_or_else(out_of_reach)?;
        locked.propose_earlier(library)
    }
}
