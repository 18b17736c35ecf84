//! What the History screen lists.

use crate::roster::view::comparison::Summary;
use crate::store::Store;
use crate::store::backups::Backup;
use crate::store::history::{Origin, Step};

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    Step(Step),
    /// The step with this number cannot be read.
    Damaged(u64),
    /// The library before the oldest step that is kept: as it was after the step with this number.
    Beginning(u64),
    /// A whole copy from a time that the steps do not reach.
    Backup(Backup),
}

impl Row {
    pub fn time(&self) -> Option<i64> {
        match self {
            Row::Step(step) => Some(step.time),
            Row::Backup(backup) => Some(backup.time()),
            Row::Damaged(_) | Row::Beginning(_) => None,
        }
    }

    pub fn label(&self) -> String {
        match self {
            Row::Step(step) => step.label(),
            Row::Damaged(_) => "A step that is damaged or missing".into(),
            Row::Beginning(_) => "Before these steps".into(),
            Row::Backup(backup) => format!("Backup ({})", backup.reason),
        }
    }

    pub fn summaries(&self, store: &Store) -> Vec<Summary> {
        match self {
            Row::Step(step) => store.history().summaries(step.number),
            _ => Vec::new(),
        }
    }

    fn breaks_the_chain(&self) -> bool {
        match self {
            Row::Step(step) => step.origin == Origin::Gap,
            Row::Damaged(_) => true,
            Row::Beginning(_) | Row::Backup(_) => false,
        }
    }
}

/// Newest first.
pub fn all(store: &Store) -> Vec<Row> {
    let history = store.history();
    let numbers = history.numbers();
    let mut rows = Vec::new();
    for &number in &numbers {
        rows.push(history.step(number).map_or(Row::Damaged(number), Row::Step));
    }
    let reached = rows.iter().take_while(|row| !row.breaks_the_chain());
    let reached_back_to = reached.last().and_then(Row::time).unwrap_or(i64::MAX);
    if let Some(oldest) = numbers.last() {
        rows.push(Row::Beginning(oldest.saturating_sub(1)));
    }
    let backups = store.home.backups_of(&store.path).list();
    rows.extend(
        backups
            .into_iter()
            .filter(|backup| backup.time() < reached_back_to)
            .map(Row::Backup),
    );
    rows
}

/// The steps that touched one record.
pub fn of_record(store: &Store, id: &str) -> Vec<Row> {
    let mut rows = all(store);
    rows.retain(|row| row.summaries(store).iter().any(|summary| summary.id == id));
    rows
}

/// In lower case: its label, and the records and fields that it changed.
pub fn searchable(store: &Store, row: &Row) -> String {
    let mut text = row.label();
    for summary in row.summaries(store) {
        text += &format!(" {} {}", summary.name, summary.id);
        for field in &summary.fields {
            text += &format!(" {}", field.field);
        }
    }
    text.to_lowercase()
}
