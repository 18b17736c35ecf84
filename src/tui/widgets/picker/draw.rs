//! A picker's layout: its categories, the search, the choices, and notes on the highlighted one.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::row::{self, RowLayout, sign};
use super::{LONG_LIST, Picker};
use crate::compose::Choice;
use crate::compose::question::{Presence, Shape};
use crate::tui::keys::Action;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, hang, take_bottom, take_top};

const MOST_EXPLAINING_ROWS: usize = 3;

struct Panes {
    tabs: Rect,
    search: Rect,
    headings: Rect,
    list: Rect,
    notes: Rect,
}

impl<A> Picker<A> {
    fn has_search_line(&self) -> bool {
        let is_long = self.choices.len() - self.listing.refused > LONG_LIST;
        self.shape != Shape::InLine && (is_long || !self.prompt.is_empty() || !self.query.value().is_empty())
    }

    fn columns(&self, width: u16) -> usize {
        if self.is_grid() {
            let widest = self.listed().map(row::natural_width).max().unwrap_or(0);
            (usize::from(width) / widest.clamp(8, 24)).max(1)
        } else {
            1
        }
    }

    fn explanation(choice: &Choice<A>, width: u16) -> Vec<Line<'static>> {
        hang("    ", choice.status.text(), width, theme::FAINT)
    }

    fn rows_for_a_choice(&self, width: u16) -> usize {
        if self.shape != Shape::Explained {
            return 1;
        }
        let explanations = self.listed().map(|choice| Self::explanation(choice, width).len());
        1 + explanations.max().unwrap_or(0).min(MOST_EXPLAINING_ROWS)
    }

    fn notes(&self, width: u16) -> Vec<Line<'static>> {
        if let Some(status) = &self.line {
            if status.text().is_empty() {
                return Vec::new();
            }
            let (sign, style) = sign(status);
            let sign = if sign.is_empty() { "✓" } else { sign };
            return hang(&format!("{sign} "), status.text(), width, style);
        }
        let mut lines = Vec::new();
        if let Some(problem) = &self.problem {
            lines.extend(hang("! ", problem, width, theme::DOUBT));
        }
        if let Some(Choice { status, .. }) = self.highlighted()
            && !status.text().is_empty()
            && self.shape != Shape::Explained
        {
            let (sign, style) = sign(status);
            for line in status.text().lines() {
                // Without a sign, it would look like one more choice.
                let (sign, style) = if sign.is_empty() {
                    ("└", theme::FAINT)
                } else {
                    (sign, style)
                };
                lines.extend(hang(&format!("{sign} "), line, width, style));
            }
        }
        let first = self.listing.shown.first().map(|index| &self.choices[*index]);
        if self.listing.unmatched && first.is_some_and(|choice| choice.presence == Presence::Always) {
            lines.push(Line::styled("Nothing matches.", theme::FAINT));
        }
        if self.listing.refused > 0 && !self.explaining && first.is_none_or(Choice::is_offered) {
            let note = format!(
                "  {} not allowed here ({}: why)",
                self.listing.refused,
                Action::WhyNot.key()
            );
            lines.push(Line::styled(note, theme::FAINT));
        }
        lines
    }

    /// The rows that it takes to show everything.
    pub fn height(&self, width: u16) -> usize {
        let notes = self.notes(width).len();
        if self.line.is_some() {
            return self.query.height(width) + notes;
        }
        let list = self.listing.shown.len().div_ceil(self.columns(width)).max(1) * self.rows_for_a_choice(width);
        let above = [self.has_tabs(), self.has_search_line(), self.is_table()];
        above.into_iter().filter(|is_there| *is_there).count() + list + notes
    }

    fn panes(&self, mut room: Rect) -> Panes {
        let height = self.height(room.width);
        let mut area = take_top(&mut room, height);
        let tabs = take_top(&mut area, usize::from(self.has_tabs()));
        let search = take_top(&mut area, usize::from(self.has_search_line()));
        let headings = take_top(&mut area, usize::from(self.is_table()));
        let wanted = self.notes(area.width).len();
        let note_rows = wanted.min(usize::from(area.height).saturating_sub(self.listing.shown.len().clamp(1, 2)));
        let notes = take_bottom(&mut area, note_rows);

        Panes {
            tabs,
            search,
            headings,
            list: area,
            notes,
        }
    }

    pub fn arrange(&mut self, area: Rect) {
        if self.line.is_none() && !self.listing.shown.is_empty() {
            let list = self.panes(area).list;
            let rows = usize::from(list.height);
            let in_view = (rows / self.rows_for_a_choice(list.width)).max(rows.min(1));
            self.cursor
                .fit(self.listing.shown.len(), in_view, self.columns(list.width));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        if self.line.is_some() {
            let rows = self.query.height(area.width);
            self.query.draw(canvas, take_top(&mut area, rows), "›", true);
            return canvas.lines(area, self.notes(area.width));
        }
        let panes = self.panes(area);
        if self.has_tabs() {
            canvas.categories(panes.tabs, &self.categories, self.tab());
        }
        if self.query.value().is_empty() {
            let prompt = if self.prompt.is_empty() {
                "type to search"
            } else {
                &self.prompt
            };
            canvas.text(panes.search, &format!("  {prompt}"), theme::FAINT);
        }
        self.query.draw(canvas, panes.search, "/", true);
        canvas.lines(panes.notes, self.notes(area.width));
        if self.listing.shown.is_empty() {
            canvas.text(panes.list, "  Nothing matches.", theme::FAINT);
        } else {
            self.draw_list(canvas, panes.list, panes.headings);
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, headings: Rect) {
        let shown = &self.listing.shown;
        let window = self.cursor.window(shown.len());
        let columns = self.cursor.columns();
        let in_view: Vec<&Choice<A>> = shown[window.clone()]
            .iter()
            .map(|index| &self.choices[*index])
            .collect();
        let width = area.width / columns as u16;
        let height = self.rows_for_a_choice(area.width) as u16;
        let layout = RowLayout::of(&in_view, &self.headings, width.into());
        canvas.line(headings, layout.headings(&self.headings));
        for (position, choice) in in_view.iter().enumerate() {
            let x = area.x + (position % columns) as u16 * width;
            let y = area.y + (position / columns) as u16 * height;
            if height > 1 {
                let below = Rect::new(x, y + 1, width, height - 1).intersection(area);
                canvas.lines(below, Self::explanation(choice, width));
            }
            let row = window.start + position;
            let is_highlighted = row == self.cursor.at;
            canvas.row(
                Rect::new(x, y, width, 1),
                row,
                self.row(choice, &layout, &canvas.tints, is_highlighted),
                is_highlighted,
            );
        }
        // In the margin between the list and its frame.
        canvas.scrollbar(
            Rect {
                x: area.right(),
                width: 1,
                ..area
            },
            window,
            shown.len(),
        );
    }
}
