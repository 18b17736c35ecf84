//! The lists of the import screen.

use super::ImportScreen;
use crate::roster::change::merge::plan::Entry;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tab {
    Changes,
    Problems,
    Columns,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ImportRow {
    /// A record of the preview, or one of its fields.
    Change {
        record: usize,
        field: Option<usize>,
    },
    Gloss(usize),
    Game(usize),
    Problem(usize),
    /// Above the columns of a text file that is not Unicode.
    Encoding,
    Column {
        table: usize,
        column: usize,
    },
}

impl ImportScreen {
    pub(super) fn tabs(&self) -> Vec<Tab> {
        let mut tabs = vec![Tab::Changes];
        if !self.preview.problems.is_empty() {
            tabs.push(Tab::Problems);
        }
        if self.incoming.tables().is_some_and(|tables| !tables.read.is_empty()) {
            tabs.push(Tab::Columns);
        }
        tabs
    }

    pub(super) fn list_rows(&self) -> Vec<ImportRow> {
        let mut rows = Vec::new();
        match (self.tab, self.incoming.tables()) {
            (Tab::Changes, _) => {
                for (record, shown) in self.preview.records.iter().enumerate() {
                    rows.push(ImportRow::Change { record, field: None });
                    rows.extend((0..shown.fields.len()).map(|field| ImportRow::Change {
                        record,
                        field: Some(field),
                    }));
                }
                rows.extend((0..self.preview.glosses.len()).map(ImportRow::Gloss));
                rows.extend((0..self.preview.games.len()).map(ImportRow::Game));
            }
            (Tab::Problems, _) => rows.extend((0..self.preview.problems.len()).map(ImportRow::Problem)),
            (Tab::Columns, Some(tables)) => {
                rows.extend(self.code_page().map(|_| ImportRow::Encoding));
                for (table, read) in tables.read.iter().enumerate() {
                    rows.extend(read.used_columns().map(|column| ImportRow::Column { table, column }));
                }
            }
            (Tab::Columns, None) => {}
        }
        rows
    }

    pub(super) fn entry(&self, record: usize) -> &Entry {
        &self.import.plan.entries[self.preview.records[record].entry]
    }

    /// Whether the row is a choice that waits for the user.
    pub(super) fn is_open(&self, row: ImportRow) -> bool {
        if let ImportRow::Gloss(index) = row {
            return self.preview.glosses[index].taken.is_none();
        }
        let ImportRow::Change { record, field } = row else {
            return false;
        };
        let entry = self.entry(record);
        let is_the_choice = match field {
            Some(field) => entry.disputes()[field].taken.is_none(),
            None => entry.disputes().is_empty(),
        };
        is_the_choice && entry.open_choices() > 0
    }
}
