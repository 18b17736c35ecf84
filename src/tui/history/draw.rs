//! The History screen's layout.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::HistoryScreen;
use crate::model::text::count;
use crate::store::clock::Clock;
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, cut, fit, inset, take_bottom, take_right, take_top, wrap};
use crate::tui::widgets::heading::draw_title;

/// From this width the fields stand beside the list.
const SIDE_BY_SIDE: u16 = 130;
/// Below this width the day gives way to the label, and shows in the fields' title only.
const ROOM_FOR_DAYS: u16 = 60;

pub struct Panes {
    title: Rect,
    search: Rect,
    pub list: Rect,
    detail: Rect,
}

impl HistoryScreen {
    pub(super) fn panes(&self, mut area: Rect) -> Panes {
        let title = take_top(&mut area, 1);
        let search = inset(take_top(&mut area, 1));
        let Rect { width, height, .. } = area;
        let detail = if width >= SIDE_BY_SIDE {
            take_right(&mut area, width * 2 / 5)
        } else {
            take_bottom(&mut area, usize::from(height / 2).min(16))
        };
        Panes {
            title,
            search,
            list: area,
            detail: inset(detail),
        }
    }

    pub(super) fn draw_panes(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let panes = self.panes(area);
        let title = match &self.record {
            Some(record) => format!("History of {}", record.name),
            None => "History".into(),
        };
        draw_title(canvas, panes.title, &[&session.store.name(), &title]);
        self.draw_search(canvas, panes.search);
        let clock = &*session.store.home.clock;
        self.draw_list(canvas, panes.list, clock);
        if let Some(step) = self.highlighted() {
            let title = match step.time() {
                Some(time) => format!("{} {}", clock.day(time), clock.time_of_day(time)),
                None => step.label(),
            };
            let inside = canvas.rule(panes.detail, &title);
            canvas.lines(inside, self.detail.lines(inside.width, inside.height.into()));
        }
    }

    fn draw_search(&self, canvas: &mut Canvas, mut area: Rect) {
        if self.searching || self.is_searched() {
            let results = Line::styled(count(self.shown.len(), "result"), theme::FAINT);
            canvas.line(take_right(&mut area, 12), results.right_aligned());
            self.query.draw(canvas, area, "/", self.searching);
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, clock: &dyn Clock) {
        if self.shown.is_empty() {
            let text = match (self.steps.is_empty(), &self.record) {
                (false, _) => "Nothing matches.",
                (true, Some(_)) => "No step in the history has changed it.",
                (true, None) => "No steps yet. Every change will be listed here, and can be taken back.",
            };
            return canvas.lines(inset(area), wrap(text, inset(area).width, theme::FAINT));
        }
        let window = self.cursor.window(self.shown.len());
        let digits = self.steps.last().map_or(1, |(oldest, _)| oldest.to_string().len());
        let mut day_above = String::new();
        for (spot, position) in area.rows().zip(window.clone()) {
            let (number, step) = &self.steps[self.shown[position]];
            let is_highlighted = position == self.cursor.at;
            let day = step.time().map(|time| clock.day(time)).unwrap_or_default();
            let mut line = Line::from(if is_highlighted { "▸ " } else { "  " });
            line.push_span(Span::styled(format!("{number:>digits$}  "), theme::FAINT));
            if area.width >= ROOM_FOR_DAYS {
                line.push_span(Span::styled(
                    fit(if day == day_above { "" } else { &day }, 11),
                    theme::KEY,
                ));
            }
            let time = step.time().map(|time| clock.time_of_day(time)).unwrap_or_default();
            line.push_span(Span::styled(fit(&time, 7), theme::FAINT));
            let style = if step.operation.is_some() {
                theme::PLAIN
            } else {
                theme::FAINT
            };
            let room = usize::from(area.width).saturating_sub(line.width() + 1);
            line.push_span(Span::styled(cut(&step.label(), room), style));
            canvas.row(spot, position, line, is_highlighted);
            day_above = day;
        }
        canvas.scrollbar(
            Rect {
                x: area.right() - 1,
                width: 1,
                ..area
            },
            window,
            self.shown.len(),
        );
    }
}
