//! Entry mode's layout.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Entry;
use crate::model::Field;
use crate::model::text::{capital, count};
use crate::roster::game::entry_form::{self, FormValue};
use crate::roster::view::diff::Verb;
use crate::tui::keys::Action;
use crate::tui::screen::Delivery;
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{
    Canvas, cut, fit, hang, inset, inside_frame, take_bottom, take_right, take_top, width_of, wrap,
};
use crate::tui::widgets::gauge;
use crate::tui::widgets::heading::draw_title;

const LABEL_WIDTH: usize = 17;
/// From this width on, two grants stand side by side.
const TWO_COLUMNS: u16 = 70;
/// The longest description fills this many at 80 columns. A shorter text does not move the form.
const CLIPBOARD_ROWS: usize = 3;

pub struct Panes {
    title: Rect,
    directions: Rect,
    /// The value stands alone and unboxed, so that the mouse can select it.
    clipboard: Rect,
    frame: Rect,
    cautions: Vec<Line<'static>>,
    /// Inside the frame, below the cautions.
    pub rows: Rect,
    last_step: Rect,
}

fn clipboard_lines(session: &Session, width: u16) -> Vec<Line<'static>> {
    let text = session.notices.held.as_ref().map_or("", |held| held.text.as_str());
    text.lines().flat_map(|line| wrap(line, width, theme::STRONG)).collect()
}

impl Entry {
    pub(super) fn panes(&self, mut area: Rect, session: &Session) -> Panes {
        let title = take_top(&mut area, 1);
        let directions = take_top(&mut area, 1);
        let text_rows = clipboard_lines(session, area.width).len().max(CLIPBOARD_ROWS);
        let most_rows = usize::from(area.height) / 2;
        let clipboard = take_top(&mut area, (1 + text_rows).min(most_rows));

        let mut rows = inside_frame(area);
        let last_step = take_bottom(&mut rows, 1);
        let mut cautions = Vec::new();
        if let Some(task) = self.task() {
            for caution in entry_form::cautions(session.judge(), task) {
                cautions.extend(hang("! ", &caution, rows.width, theme::DOUBT));
            }
        }
        cautions.truncate(usize::from(rows.height) / 2);
        take_top(&mut rows, cautions.len());
        Panes {
            title,
            directions,
            clipboard,
            frame: area,
            cautions,
            rows,
            last_step,
        }
    }

    /// The indices of the values on the left and on the right of each row.
    pub(super) fn rows(&self, width: u16) -> Vec<[Option<usize>; 2]> {
        let mut rows: Vec<[Option<usize>; 2]> = Vec::new();
        let mut beside = 0;
        let mut last_grant = None;
        for (index, value) in self.values.iter().enumerate() {
            let grant = match value.field {
                Some(Field::Grant(grant, _)) if width >= TWO_COLUMNS => Some(grant),
                _ => None,
            };
            let goes_right = grant.is_some_and(|grant| grant % 2 == 1) && last_grant.is_some();
            if grant != last_grant && !goes_right {
                beside = rows.len();
            }
            last_grant = grant;
            if !goes_right {
                rows.push([Some(index), None]);
                continue;
            }
            if beside == rows.len() {
                rows.push([None, None]);
            }
            rows[beside][1] = Some(index);
            beside += 1;
        }
        rows
    }

    pub(super) fn draw_walk(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let mut panes = self.panes(area, session);
        if !self.queue.refused.is_empty() {
            let left_out = format!("✗ {} illegal, left out ", self.queue.refused.len());
            canvas.text(
                take_right(&mut panes.title, left_out.chars().count() as u16),
                &left_out,
                theme::BAD,
            );
        }
        let item_word = entry_form::item_word(session.judge());
        if self.task().is_some() {
            self.draw_progress(canvas, &mut panes.title, item_word);
        }
        draw_title(canvas, panes.title, &["Into the game"]);
        let Some(task) = self.task() else {
            return self.draw_done(canvas, inset(panes.directions.union(panes.frame)), item_word);
        };
        let directions = entry_form::directions(session.judge(), task).unwrap_or_default();
        canvas.text(inset(panes.directions), &directions, theme::KEY);
        self.draw_clipboard(canvas, panes.clipboard, session);

        let inside = canvas.frame(panes.frame, &entry_form::heading(session.judge(), task));
        canvas.lines(inside, panes.cautions);
        let rows = self.rows(panes.rows.width);
        let window = self.scroll.window(rows.len());
        for (row, mut spot) in rows[window.clone()].iter().zip(panes.rows.rows()) {
            let is_grant = row[0].is_none_or(|index| matches!(self.values[index].field, Some(Field::Grant(..))));
            let half = if is_grant && spot.width >= TWO_COLUMNS {
                spot.width / 2
            } else {
                0
            };
            let right = take_right(&mut spot, half);
            for (index, spot) in row.iter().zip([spot, right]) {
                if let Some(index) = *index {
                    canvas.row(
                        spot,
                        index,
                        self.line(index, spot.width.into()),
                        index == self.highlighted,
                    );
                }
            }
        }
        canvas.scrollbar(
            Rect {
                width: panes.rows.width + 1,
                ..panes.rows
            },
            window,
            rows.len(),
        );

        let key = Action::Confirm.key();
        let last_step = match self.next_text() {
            Some(next) => format!("Paste it, then {key} copies the {}.", next.label.to_lowercase()),
            None if task.verb == Verb::Delete => format!("Delete it in the game, then press {key}."),
            None if !entry_form::has_forms(session.judge()) => {
                format!("Make these picks in the game, then press {key}.")
            }
            None => format!("Fill in the rest and save the form in the game, then press {key}."),
        };
        canvas.text(panes.last_step, &last_step, theme::KEY);
    }

    fn draw_clipboard(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let title = match &session.notices.held {
            None => "This form has no text to paste".to_owned(),
            Some(held) => {
                let lead = match held.delivery {
                    Delivery::Confirmed => "In the clipboard",
                    Delivery::Unconfirmed(_) => "Sent to the clipboard",
                };
                format!("{lead}: {}", held.what)
            }
        };
        let below = canvas.rule(area, &title);
        canvas.lines(below, clipboard_lines(session, area.width));
    }

    fn draw_done(&self, canvas: &mut Canvas, area: Rect, item_word: &str) {
        let done = format!("✓ Done: {}.", count(self.progress.finished, item_word));
        let mut lines = vec![Line::default(), Line::styled(done, theme::GOOD)];
        for reason in self.queue.refused.iter().take(20) {
            lines.extend(hang("✗ ", reason, area.width, theme::BAD));
        }
        canvas.lines(area, lines);
    }

    fn draw_progress(&self, canvas: &mut Canvas, area: &mut Rect, item_word: &str) {
        let done = self.progress.finished;
        let all = done + self.queue.tasks.len();
        let count = format!(" {} {} of {all} ", capital(item_word), done + 1);
        canvas.text(take_right(area, width_of(&count) as u16), &count, theme::PLAIN);
        let cells = area.width.saturating_sub(28).min(30);
        let filled = usize::from(cells) * done / all.max(1);
        gauge::draw_progress(canvas, take_right(area, 1 + cells), filled as u16);
    }

    fn line(&self, index: usize, width: usize) -> Line<'static> {
        let FormValue { label, value, note, .. } = &self.values[index];
        let is_pasted = self.values[index].is_to_paste() && index < self.progress.field;
        let mark = match (index == self.highlighted, is_pasted) {
            (true, _) => "▸ ",
            (false, true) => "✓ ",
            (false, false) => "  ",
        };
        let value = if value.is_empty() { "(clear it)" } else { value };
        let room = width.saturating_sub(2 + LABEL_WIDTH);
        // The note gives way to the value, down to a quarter of the room.
        let value = cut(
            value,
            if note.is_empty() {
                room
            } else {
                room.saturating_sub((note.len() + 2).min(room / 4))
            },
        );
        let note = cut(note, room.saturating_sub(value.chars().count() + 2));
        Line::from(vec![
            Span::styled(mark, theme::GOOD),
            fit(label, LABEL_WIDTH).into(),
            Span::styled(value, theme::STRONG),
            Span::styled(format!("  {note}"), theme::FAINT),
        ])
    }
}
