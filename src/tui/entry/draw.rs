//! Entry mode's layout.

use std::cmp::Ordering;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Entry;
use crate::model::text::count;
use crate::roster::game::walk::{self, FormValue};
use crate::roster::view::diff::Verb;
use crate::rules::Judge;
use crate::tui::keys::Action;
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{
    Canvas, cut, fit, hang, inset, inside_frame, take_bottom, take_left, take_right, take_top, wrap,
};
use crate::tui::widgets::gauge;
use crate::tui::widgets::heading::draw_title;

const LABEL_WIDTH: usize = 18;

pub struct Panes {
    progress: Rect,
    frame: Rect,
    cautions: Vec<Line<'static>>,
    /// Inside the frame, below the cautions.
    pub rows: Rect,
    /// The value stands alone and unboxed, so that it can be selected where the clipboard is out of reach.
    value: Rect,
}

impl Entry {
    pub(super) fn panes(&self, mut area: Rect, judge: Judge) -> Panes {
        take_top(&mut area, 1);
        let progress = take_top(&mut area, 1);
        let value_rows = if area.height > 12 { 4 } else { 1 };
        let value = take_bottom(&mut area, value_rows);
        let mut rows = inside_frame(area);
        let mut cautions = Vec::new();
        if let Some(task) = self.task() {
            for caution in walk::cautions(judge, task) {
                cautions.extend(hang("! ", &caution, rows.width, theme::DOUBT));
            }
        }
        cautions.truncate(usize::from(rows.height) / 2);
        take_top(&mut rows, cautions.len());
        Panes {
            progress,
            frame: area,
            cautions,
            rows,
            value,
        }
    }

    pub(super) fn draw_walk(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let judge = session.judge();
        let mut below_title = area;
        let mut title = take_top(&mut below_title, 1);
        if !self.walk.refused.is_empty() {
            let left_out = format!("✗ {} illegal, left out ", self.walk.refused.len());
            canvas.text(
                take_right(&mut title, left_out.chars().count() as u16),
                &left_out,
                theme::BAD,
            );
        }
        draw_title(canvas, title, &[&session.store.name(), "Entry"]);
        let Some(task) = self.task() else {
            return self.draw_done(canvas, inset(below_title));
        };

        let panes = self.panes(area, judge);
        self.draw_progress(canvas, panes.progress);
        if let Some(FormValue { value, .. }) = self.values.get(self.cursor.at) {
            let lines = value
                .lines()
                .flat_map(|line| wrap(line, panes.value.width, theme::STRONG));
            canvas.lines(panes.value, lines.collect());
        }
        let inside = canvas.frame(panes.frame, &task.heading(judge));
        canvas.lines(inside, panes.cautions);
        for (row, spot) in self.cursor.window(self.values.len() + 1).zip(panes.rows.rows()) {
            canvas.row(
                spot,
                row,
                self.row(row, spot.width.into(), task.verb),
                row == self.cursor.at,
            );
        }
    }

    fn draw_done(&self, canvas: &mut Canvas, area: Rect) {
        let done = format!("✓ Done: {}.", count(self.progress.finished, "form"));
        let mut lines = vec![Line::default(), Line::styled(done, theme::GOOD)];
        for reason in self.walk.refused.iter().take(20) {
            lines.extend(hang("✗ ", reason, area.width, theme::BAD));
        }
        canvas.lines(area, lines);
    }

    fn draw_progress(&self, canvas: &mut Canvas, mut area: Rect) {
        let done = self.progress.finished;
        let all = done + self.walk.tasks.len();
        let cells = area.width.saturating_sub(40).min(40);
        let filled = usize::from(cells) * done / all.max(1);
        gauge::draw_progress(canvas, take_left(&mut area, 1 + cells), filled as u16);
        let fields = self.values.len();
        let field = (self.cursor.at + 1).min(fields);
        canvas.line(
            inset(area),
            format!("Form {} of {all} · field {field} of {fields}", done + 1),
        );
    }

    fn row(&self, row: usize, width: usize, verb: Verb) -> Line<'static> {
        let mark = match row.cmp(&self.cursor.at) {
            Ordering::Less => "✓ ",
            Ordering::Equal => "▸ ",
            Ordering::Greater => "  ",
        };
        let mark = Span::styled(mark, theme::GOOD);
        let Some(FormValue { label, value, note }) = self.values.get(row) else {
            let last_step = if verb == Verb::Delete {
                "Delete it"
            } else {
                "Save the form"
            };
            return vec![
                mark,
                format!("{last_step} in the game, then press {}", Action::Confirm.key()).into(),
            ]
            .into();
        };
        let room = width.saturating_sub(2 + LABEL_WIDTH);
        let note = cut(note, room / 2);
        let value = if value.is_empty() { "(clear it)" } else { value };
        Line::from(vec![
            mark,
            fit(label, LABEL_WIDTH).into(),
            Span::styled(fit(value, room.saturating_sub(note.chars().count() + 1)), theme::STRONG),
            Span::styled(format!(" {note}"), theme::FAINT),
        ])
    }
}
