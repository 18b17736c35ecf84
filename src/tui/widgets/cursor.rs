//! A selection in a list that scrolls.

use std::ops::Range;

use crate::tui::keys::Action;

#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub at: usize,
    top: usize,
    page: usize,
}

impl Cursor {
    /// Moves for a movement action; `stride` is the number of entries in a row.
    pub fn step(&mut self, action: Action, len: usize, stride: usize) {
        let (last, page) = (len.saturating_sub(1), self.page.max(1) * stride);
        self.at = match action {
            Action::Left => self.at.saturating_sub(1),
            Action::Right => self.at + 1,
            Action::Up => self.at.checked_sub(stride).unwrap_or(self.at),
            Action::Down if self.at / stride < last / stride => self.at + stride,
            Action::PageUp => self.at.saturating_sub(page),
            Action::PageDown => self.at + page,
            Action::First => 0,
            Action::Last => last,
            _ => self.at,
        }
        .min(last);
    }

    pub fn bring_to_top(&mut self) {
        self.top = self.at;
    }

    /// The entries to draw in `height` rows. Only these are ever built, however long the list.
    pub fn window(&mut self, len: usize, height: usize, stride: usize) -> Range<usize> {
        self.at = self.at.min(len.saturating_sub(1));
        let (row, rows) = (self.at / stride, len.div_ceil(stride));
        if self.page == 0 && self.top == 0 {
            // A list that opens far down shows what lies on both sides.
            self.top = if row < height { 0 } else { row - height / 2 };
        }
        self.page = height;
        self.top = self
            .top
            .min(row)
            .max((row + 1).saturating_sub(height))
            .min(rows.saturating_sub(height));
        (self.top * stride).min(len)..((self.top + height) * stride).min(len)
    }
}

/// The next or previous of `len` tabs, going round.
pub fn turned(at: usize, len: usize, forwards: bool) -> usize {
    (at + if forwards { 1 } else { len - 1 }) % len
}
