//! A highlight in a list or a grid that scrolls.

use std::ops::Range;

use crate::tui::keys::Action;

#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: usize,
    /// The first row in view.
    top: usize,
    /// How many rows are in view; 0 before the first `fit`.
    rows: usize,
    columns: usize,
}

impl Default for Cursor {
    fn default() -> Self {
        Cursor {
            at: 0,
            top: 0,
            rows: 0,
            columns: 1,
        }
    }
}

impl Cursor {
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Moves among `len` items. Any action that is no movement does nothing.
    pub fn step(&mut self, action: Action, len: usize) {
        let last = len.saturating_sub(1);
        let page = self.rows.max(1) * self.columns;
        let has_row_below = self.at / self.columns < last / self.columns;
        let wanted = match action {
            Action::Left => self.at.saturating_sub(1),
            Action::Right => self.at + 1,
            Action::Up => self.at.checked_sub(self.columns).unwrap_or(self.at),
            Action::Down if has_row_below => self.at + self.columns,
            Action::PageUp => self.at.saturating_sub(page),
            Action::PageDown => self.at + page,
            Action::First => 0,
            Action::Last => last,
            _ => self.at,
        };
        self.at = wanted.min(last);
    }

    /// For a list of one column.
    pub fn bring_to_top(&mut self) {
        self.top = self.at;
    }

    /// Scrolls as little as it takes to have the highlight in view.
    pub fn fit(&mut self, len: usize, rows: usize, columns: usize) {
        self.at = self.at.min(len.saturating_sub(1));
        let row = self.at / columns;
        let is_opening = self.rows == 0 && self.top == 0;
        if is_opening && row >= rows {
            // A list that opens far down shows what lies on both sides.
            self.top = row - rows / 2;
        }
        let least_top = (row + 1).saturating_sub(rows);
        let last_top = len.div_ceil(columns).saturating_sub(rows);
        self.top = self.top.min(row).max(least_top).min(last_top);
        self.rows = rows;
        self.columns = columns;
    }

    /// The items in view. Only these are ever built, however long the list.
    pub fn window(&self, len: usize) -> Range<usize> {
        let start = self.top * self.columns;
        start.min(len)..(start + self.rows * self.columns).min(len)
    }
}

/// The next of `len` tabs, going round.
pub fn next(at: usize, len: usize) -> usize {
    (at + 1) % len
}

pub fn previous(at: usize, len: usize) -> usize {
    (at + len - 1) % len
}
