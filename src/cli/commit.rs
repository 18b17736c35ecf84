//! How every command makes its change: what it breaks is said first.

use super::{Failure, Outcome, output};
use crate::model::text::quote;
use crate::store::{Committed, Location, Store, Transaction};

/// `check` lists the rest.
const MOST_NAMED: usize = 50;

#[derive(clap::Args)]
pub struct DryRun {
    /// Print what would change and what would break, and stop
    #[arg(long)]
    pub dry_run: bool,
}

pub fn tell_what_breaks(transaction: &Transaction) {
    for broken in transaction.broken.iter().take(MOST_NAMED) {
        let lead = if broken.is_new { "Flagged" } else { "This breaks" };
        output::tell(&format!("{lead} {broken}"));
    }
    if transaction.broken.len() > MOST_NAMED {
        output::tell(&format!("And {} more.", transaction.broken.len() - MOST_NAMED));
    }
}

pub fn tell_and_commit(transaction: Transaction) -> Result<Committed, Failure> {
    tell_what_breaks(&transaction);
    let Location { name, path } = transaction.location();
    let writes = !transaction.changes_nothing();
    let committed = transaction.commit()?;
    // The default library may not be the one that the user has in mind.
    if writes {
        output::tell(&format!("Saved {}, in {}.", quote(&name), path.display()));
    }
    for remark in committed.remarks() {
        output::tell(&remark);
    }
    Ok(committed)
}

pub fn preview(transaction: &Transaction) -> Outcome {
    output::lines(transaction.comparison.lines(transaction.after(), "Affects"))?;
    stop_short(transaction)
}

/// Ends a dry run.
pub fn stop_short(transaction: &Transaction) -> Outcome {
    tell_what_breaks(transaction);
    output::tell("A dry run: nothing was changed.");
    Ok(())
}

/// What stood where a command is about to add records.
pub enum Beginning {
    Library,
    Nothing,
    /// A library of this size, whose file has been removed.
    Lost(String),
}

impl Beginning {
    pub fn of(store: &Store) -> Beginning {
        if store.is_on_disk() {
            return Beginning::Library;
        }
        match store.last_good_state() {
            Some(last) if last.has_records() => Beginning::Lost(last.size_in_words()),
            _ => Beginning::Nothing,
        }
    }

    /// For after the records are saved.
    pub fn tell(self, store: &Store) {
        let file = store.path.display();
        match self {
            Beginning::Library => {}
            Beginning::Nothing => output::tell(&format!("Created the library {}.", quote(&store.name()))),
            Beginning::Lost(size) => output::tell(&format!(
                "{file} had been removed, so it was started again. Its last state is in the history: \
                 `kitsmith revert 2` on this library brings back its {size}."
            )),
        }
    }
}
