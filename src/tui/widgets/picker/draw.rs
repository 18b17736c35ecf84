//! A picker's layout: its categories, the search, the choices, and notes on the highlighted one.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{LONG_LIST, Picker};
use crate::compose::{Choice, Status};
use crate::export::text::pad;
use crate::roster::view::facets::Facet;
use crate::tui::keys::Action;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, fit, hang, take_bottom, take_top};

const GRID_CELL: u16 = 12;

struct Panes {
    tabs: Rect,
    search: Rect,
    list: Rect,
    notes: Rect,
}

/// What the rows in view agree on, so that they line up.
#[derive(Clone, Copy)]
struct RowLayout {
    width: usize,
    glyph: usize,
    refused_label: usize,
}

fn sign(status: &Status) -> (&'static str, Style) {
    match status {
        Status::Open | Status::Noted(_) => ("", theme::PLAIN),
        Status::Warned(_) => ("!", theme::DOUBT),
        Status::Unchecked(_) => ("?", theme::DOUBT),
        Status::Broken(_) | Status::Refused { .. } => ("✗", theme::BAD),
    }
}

impl<A> Picker<A> {
    fn has_search_line(&self) -> bool {
        !self.query.value().is_empty() || self.choices.len() - self.listing.refused > LONG_LIST
    }

    fn columns(&self, width: u16) -> usize {
        if self.is_grid() {
            usize::from(width / GRID_CELL).max(1)
        } else {
            1
        }
    }

    fn notes(&self, width: u16) -> Vec<Line<'static>> {
        if let Some(status) = &self.line {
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
        {
            let (sign, style) = sign(status);
            lines.extend(hang(&format!("{sign} "), status.text(), width, style));
        }
        let first = self.listing.shown.first().map(|index| &self.choices[*index]);
        if self.listing.unmatched && first.is_some() {
            lines.push(Line::styled("Nothing matches.", theme::FAINT));
        }
        if self.listing.refused > 0 && !self.explaining && first.is_none_or(Choice::is_offered) {
            let note = format!(
                "{} not allowed here ({}: why)",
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
            return self.query.height(width) + 1 + notes;
        }
        let list = self.listing.shown.len().div_ceil(self.columns(width)).max(1);
        let gap = usize::from(notes > 0);
        usize::from(self.has_tabs()) + usize::from(self.has_search_line()) + list + gap + notes
    }

    fn panes(&self, mut room: Rect) -> Panes {
        let height = self.height(room.width);
        let mut area = take_top(&mut room, height);
        let tabs = take_top(&mut area, usize::from(self.has_tabs()));
        let search = take_top(&mut area, usize::from(self.has_search_line()));
        let wanted = self.notes(area.width).len();
        let note_rows = wanted.min(usize::from(area.height).saturating_sub(2));
        let notes = take_bottom(&mut area, note_rows);
        let can_spare_a_gap = usize::from(area.height) > self.listing.shown.len().min(6);
        if wanted > 0 && can_spare_a_gap {
            take_bottom(&mut area, 1);
        }
        Panes {
            tabs,
            search,
            list: area,
            notes,
        }
    }

    pub fn arrange(&mut self, area: Rect) {
        if self.line.is_none() && !self.listing.shown.is_empty() {
            let list = self.panes(area).list;
            self.cursor
                .fit(self.listing.shown.len(), list.height.into(), self.columns(list.width));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        if self.line.is_some() {
            let rows = self.query.height(area.width) + 1;
            self.query.draw(canvas, take_top(&mut area, rows), "›", true);
            return canvas.lines(area, self.notes(area.width));
        }
        let panes = self.panes(area);
        if self.has_tabs() {
            canvas.tabs(
                panes.tabs,
                &Facet::tab_labels(&self.categories),
                self.tab(),
                theme::CATEGORY,
                Hit::Category,
            );
        }
        if self.query.value().is_empty() {
            canvas.text(panes.search, "  type to search", theme::FAINT);
        }
        self.query.draw(canvas, panes.search, "/", true);
        canvas.lines(panes.notes, self.notes(area.width));
        if self.listing.shown.is_empty() {
            canvas.text(panes.list, "  Nothing matches.", theme::FAINT);
        } else {
            self.draw_list(canvas, panes.list);
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect) {
        let shown = &self.listing.shown;
        let window = self.cursor.window(shown.len());
        let columns = self.cursor.columns();
        let in_view: Vec<&Choice<A>> = shown[window.clone()]
            .iter()
            .map(|index| &self.choices[*index])
            .collect();
        let refused = in_view.iter().filter(|choice| !choice.is_offered());
        let width = area.width / columns as u16;
        let layout = RowLayout {
            width: width.into(),
            glyph: in_view
                .iter()
                .map(|choice| choice.glyph.width().min(2))
                .max()
                .unwrap_or(0),
            refused_label: refused.map(|choice| choice.label.width()).max().unwrap_or(0),
        };
        for (position, choice) in in_view.iter().enumerate() {
            let x = area.x + (position % columns) as u16 * width;
            let y = area.y + (position / columns) as u16;
            let row = window.start + position;
            let is_highlighted = row == self.cursor.at;
            canvas.row(
                Rect::new(x, y, width, 1),
                row,
                self.row(choice, layout, is_highlighted),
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

    fn row(&self, choice: &Choice<A>, layout: RowLayout, is_highlighted: bool) -> Line<'static> {
        let mut pointer = if is_highlighted { "▸" } else { " " }.to_owned();
        if !self.is_grid() {
            pointer = if choice.is_offered() {
                pointer + " "
            } else {
                "✗ ".into()
            };
        }
        let glyph = if layout.glyph > 0 {
            fit(&choice.glyph, layout.glyph) + " "
        } else {
            String::new()
        };
        let room = layout.width.saturating_sub(pointer.width() + glyph.width());
        let (_, style) = sign(&choice.status);
        let mut spans = vec![Span::styled(pointer, style), Span::styled(glyph, theme::ACCENT)];
        if choice.is_offered() {
            spans.extend(offered_spans(choice, room));
        } else {
            let label_width = if self.explaining {
                layout.refused_label.min(room / 3)
            } else {
                room
            };
            spans.extend(refused_spans(choice, room, label_width));
        }
        spans.into()
    }
}

fn offered_spans<A>(choice: &Choice<A>, room: usize) -> [Span<'static>; 3] {
    let (sign, style) = sign(&choice.status);
    let sign = if sign.is_empty() {
        String::new()
    } else {
        format!(" {sign}")
    };
    let room = room.saturating_sub(sign.width());
    // The label matters more than its detail, up to three quarters of the row.
    let detail = cut(
        &choice.detail,
        room.saturating_sub(choice.label.width().min(room * 3 / 4) + 1),
    );
    let label = cut(
        &choice.label,
        room.saturating_sub(detail.width() + usize::from(!detail.is_empty())),
    );
    [
        pad(&label, room - detail.width()).into(),
        Span::styled(detail, theme::FAINT),
        Span::styled(sign, style),
    ]
}

fn refused_spans<A>(choice: &Choice<A>, room: usize, label_width: usize) -> [Span<'static>; 2] {
    // The label and the reason read as one sentence where the reason starts with it.
    let reason = choice.status.text();
    let reason = reason.strip_prefix(&format!("{} ", choice.label)).unwrap_or(reason);
    [
        Span::styled(fit(&choice.label, label_width), theme::FAINT),
        cut(&format!("  {reason}"), room - label_width).into(),
    ]
}
