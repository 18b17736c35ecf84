//! The map's layout: a chart, what its highlighted cell means, and how to read it.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Map;
use crate::export::text::pad;
use crate::roster::view::map::{GAP, Lead};
use crate::roster::view::side_by_side::split_bar;
use crate::rules::Judge;
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, inset, take_bottom, take_left, take_top, wrap};
use crate::tui::widgets::heading::draw_title;

const WIDEST_CELL: usize = 26;
/// From this width a count has its names beneath it.
const ROOM_FOR_NAMES: usize = 16;
const READING_ROWS: usize = 3;

struct Panes {
    title: Rect,
    tabs: Rect,
    groups: Rect,
    labels: Rect,
    body: Rect,
    reading: Rect,
    legend: Rect,
}

/// How the chart is laid out across.
struct Across {
    label: u16,
    cell: u16,
    columns: Range<usize>,
}

impl Map {
    fn panes(&self, mut area: Rect, judge: Judge) -> Panes {
        let title = take_top(&mut area, 1);
        let tabs = inset(take_top(&mut area, 1));
        area = inset(area);
        let is_roomy = area.height >= 16;
        let legend_rows = wrap(&self.chart.legend(judge), area.width, theme::FAINT).len();
        let legend = take_bottom(&mut area, if is_roomy { legend_rows.min(3) } else { 0 });
        let reading = take_bottom(&mut area, if is_roomy { READING_ROWS } else { 2 });
        let has_groups = self.headings.iter().any(|heading| !heading.group.is_empty());
        let groups = take_top(&mut area, usize::from(has_groups));
        let labels = take_top(&mut area, 1);
        Panes {
            title,
            tabs,
            groups,
            labels,
            body: area,
            reading,
            legend,
        }
    }

    fn across(&self, width: u16, judge: Judge) -> Across {
        let width = usize::from(width);
        let labels = (0..self.rows.min(100)).map(|row| self.chart.row_label(judge, row).width());
        let key = if self.chart.first_buff_row().is_some() { 2 } else { 0 };
        let columns = self.headings.len().max(1);
        let label = (labels.max().unwrap_or(0) + key + 2).min(width / if columns == 1 { 2 } else { 3 });
        let room = width - label;
        let cell = if columns == 1 {
            room
        } else {
            // Where the headings do not all fit whole, the chart scrolls.
            let longest = self.headings.iter().map(|heading| heading.label.width() + 1).max();
            (room / columns)
                .max(longest.unwrap_or(0))
                .clamp(self.chart.narrowest_cell(), WIDEST_CELL)
        };
        let in_view = (room / cell.max(1)).max(1);
        let first = (self.column + 1).saturating_sub(in_view);
        Across {
            label: label as u16,
            cell: cell as u16,
            columns: first..(first + in_view).min(self.headings.len()),
        }
    }

    /// Rows grow taller where names can use the room.
    fn row_height(&self, body: Rect, across: &Across) -> usize {
        let shows_names = self.chart.has_names() || usize::from(across.cell) >= ROOM_FOR_NAMES;
        if shows_names && self.headings.len() > 1 {
            (usize::from(body.height) / self.rows.max(1)).clamp(1, 4)
        } else {
            1
        }
    }

    pub(super) fn rows_in_view(&self, area: Rect, judge: Judge) -> usize {
        let body = self.panes(area, judge).body;
        usize::from(body.height) / self.row_height(body, &self.across(body.width, judge))
    }

    pub(super) fn draw_map(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let judge = session.judge();
        let panes = self.panes(area, judge);
        draw_title(canvas, panes.title, &[&session.store.name(), "Map"]);
        let titles: Vec<Span> = self.pages.iter().map(|page| page.title(judge).into()).collect();
        canvas.tabs(panes.tabs, &titles, self.page, theme::CHOSEN_TAB, Hit::Tab);
        let legend = wrap(&self.chart.legend(judge), panes.legend.width, theme::FAINT);
        let Some(reading) = &self.reading else {
            return canvas.lines(
                panes.body,
                wrap(&self.chart.legend(judge), panes.body.width, theme::PLAIN),
            );
        };
        canvas.lines(panes.legend, legend);
        let inside = canvas.rule(panes.reading, &self.chart.row_label(judge, self.cursor.at));
        let lines = reading
            .text
            .lines()
            .flat_map(|line| wrap(line, inside.width, theme::PLAIN));
        let lines = lines.map(|line| canvas.tints.grants(&line.to_string())).collect();
        canvas.lines(inside, lines);

        let across = self.across(panes.body.width, judge);
        self.draw_headings(canvas, panes.groups, panes.labels, &across);
        let height = self.row_height(panes.body, &across);
        let mut body = panes.body;
        let window = self.cursor.window(self.rows);
        for row in window.clone() {
            self.draw_row(canvas, take_top(&mut body, height), row, &across, judge);
        }
        let margin = Rect {
            x: panes.body.right(),
            width: 1,
            ..panes.body
        };
        canvas.scrollbar(margin, window, self.rows);
    }

    fn draw_headings(&self, canvas: &mut Canvas, mut groups: Rect, mut labels: Rect, across: &Across) {
        take_left(&mut groups, across.label);
        take_left(&mut labels, across.label);
        for column in across.columns.clone() {
            let heading = &self.headings[column];
            if column == across.columns.start || self.headings[column - 1].group != heading.group {
                canvas.clear(groups);
                canvas.text(
                    groups,
                    &heading.group,
                    theme::STRONG.patch(canvas.tints.of(&heading.group)),
                );
            }
            take_left(&mut groups, across.cell);
            let weight = if column == self.column {
                theme::STRONG
            } else {
                theme::PLAIN
            };
            canvas.text(
                take_left(&mut labels, across.cell),
                &heading.label,
                weight.patch(canvas.tints.of(&heading.label)),
            );
        }
        if across.columns.end < self.headings.len() {
            canvas.text(labels, "›", theme::KEY);
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, mut area: Rect, row: usize, across: &Across, judge: Judge) {
        let mut label = Line::default();
        if let Some(buff) = self.buff_at(row) {
            let digit = if buff < 9 { (buff + 1).to_string() } else { " ".into() };
            label.push_span(Span::styled(format!("{digit} "), theme::KEY));
        }
        let weight = if row == self.cursor.at {
            theme::STRONG
        } else {
            theme::PLAIN
        };
        let room = usize::from(across.label).saturating_sub(label.width() + 1);
        label.push_span(Span::styled(cut(&self.chart.row_label(judge, row), room), weight));
        canvas.line(take_left(&mut area, across.label), label);

        let width = across.cell.saturating_sub(1);
        for column in across.columns.clone() {
            let spot = Rect {
                width,
                ..take_left(&mut area, across.cell)
            };
            let text = self.chart.cell(judge, row, column);
            let is_selected = (row, column) == (self.cursor.at, self.column);
            let style = match text.as_str() {
                _ if is_selected => theme::HIGHLIGHT,
                GAP => theme::PLAIN,
                _ => theme::STRONG,
            };
            let (figure, bar) = split_bar(&text);
            let mut lines = if !bar.is_empty() {
                vec![Line::from(vec![
                    Span::styled(figure.to_owned(), style),
                    Span::styled(bar.to_owned(), theme::ACCENT),
                ])]
            } else if spot.height > 1 {
                wrap(&text, width, style)
            } else {
                vec![Line::styled(cut(&text, width.into()), style)]
            };
            if is_selected && self.headings.len() == 1 {
                // A line's style would run to the edge of the window.
                lines = vec![Span::styled(pad(&cut(&text, width.into()), self.chart.narrowest_cell()), style).into()];
            }
            if spot.height > 1
                && !self.chart.has_names()
                && let Lead::Rows(places) = self.chart.read(judge, row, column).lead
            {
                lines.extend(wrap(&judge.some_names(&places), width, theme::FAINT));
            }
            canvas.lines(spot, lines);
            canvas.hits.push((spot, Hit::Value(row, column)));
        }
    }
}
