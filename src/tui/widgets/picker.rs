//! A searchable list or grid of choices. Refused ones are hidden until asked for, and can never be taken.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Hit, cut, fit, hang, take_bottom, take_top};
use super::cursor::{Cursor, turned};
use super::text_field::{TextField, Typing};
use crate::compose::{Choice, Choices, Status};
use crate::model::text::fold;
use crate::notation::search::{self, Query};
use crate::notation::unique::Mistake;
use crate::tui::keys::Action;
use crate::tui::theme;

const GRID_CELL: u16 = 12;
/// A shorter list needs no search line until something is typed.
const LONG_LIST: usize = 9;

pub struct Picker<A> {
    choices: Vec<Choice<A>>,
    /// Labels ready for searching, made at the first key.
    folded: Vec<String>,
    /// Indices of the listed choices, offered ones first.
    shown: Vec<usize>,
    hidden: usize,
    /// The search found nothing, so whatever is listed is only pinned there.
    unmatched: bool,
    cursor: Cursor,
    query: TextField,
    tabs: Vec<String>,
    tab: usize,
    grid: bool,
    columns: usize,
    explaining: bool,
    /// Set while the typed text is a whole line of notation rather than a search: what to say about it.
    line: Option<Status>,
    /// What is wrong with a filter in the search.
    problem: Option<String>,
}

fn sign(status: &Status) -> (&'static str, Style, &str) {
    match status {
        Status::Open => ("", theme::PLAIN, ""),
        Status::Noted(text) => ("", theme::PLAIN, text),
        Status::Warned(text) => ("!", theme::DOUBT, text),
        Status::Unchecked(text) => ("?", theme::DOUBT, text),
        Status::Broken(reason) | Status::Refused { reason, .. } => ("✗", theme::BAD, reason),
    }
}

impl<A> Picker<A> {
    pub fn new(
        Choices {
            all: choices,
            start,
            grid,
            tabs,
        }: Choices<A>,
    ) -> Self {
        let (folded, shown, cursor, query) = Default::default();
        let tabs = if tabs.is_empty() {
            tabs
        } else {
            [vec!["All".into()], tabs].concat()
        };
        let mut picker = Picker {
            choices,
            folded,
            shown,
            hidden: 0,
            unmatched: false,
            cursor,
            query,
            tabs,
            tab: 0,
            grid,
            columns: 1,
            explaining: false,
            line: None,
            problem: None,
        };
        picker.filter(Some(start));
        picker
    }

    /// Takes a newer version of the same choices, and keeps the search, the tab and the place.
    pub fn renew(&mut self, newer: Picker<A>) {
        let current = self.shown.get(self.cursor.at).copied();
        self.tab = newer
            .tabs
            .iter()
            .position(|tab| Some(tab) == self.tabs.get(self.tab))
            .unwrap_or(0);
        (self.choices, self.folded, self.tabs) = (newer.choices, Vec::new(), newer.tabs);
        self.filter(current);
    }

    /// Lists what matches, and puts the cursor on `keep` or else on the best match.
    fn filter(&mut self, keep: Option<usize>) {
        let searching = !self.query.value().trim().is_empty();
        let query = Query::parse(self.query.value());
        let mut matches: Vec<usize> = if searching {
            if self.folded.is_empty() {
                self.folded = self.choices.iter().map(|choice| fold(&choice.label)).collect();
            }
            search::fuzzy(&query.fuzzy, &self.folded)
        } else {
            (0..self.choices.len()).collect()
        };
        matches.retain(|n| self.tab == 0 || self.choices[*n].words.has(&self.tabs[self.tab]));
        matches.retain(|n| query.admits(&self.choices[*n].words));
        let problem = query.problem(self.choices.iter().flat_map(|choice| choice.words.iter()));
        let query_text = query.fuzzy;
        (self.query.mistake, self.problem) = problem.map(|mistake| (mistake.span, mistake.message)).unzip();
        let (offered, mut refused): (Vec<usize>, Vec<usize>) =
            matches.into_iter().partition(|n| self.choices[*n].is_offered());
        // What an earlier pick rules out is news; what is banned outright is not.
        refused.sort_by_key(|n| matches!(&self.choices[*n].status, Status::Refused { with, .. } if with.is_empty()));
        self.unmatched = searching && offered.is_empty() && refused.is_empty();
        // A search that finds only refused choices shows them, and so does one that spells out only refused ones:
        // the user is asking for exactly those, and a loose match in their place would hide the reason.
        let wanted = fold(query_text.trim());
        let named = |n: &usize| !wanted.is_empty() && self.folded[*n].contains(&wanted);
        let reveal = self.explaining || offered.is_empty();
        let asked_for: Vec<usize> = if reveal || offered.iter().any(named) {
            Vec::new()
        } else {
            refused.iter().copied().filter(named).collect()
        };
        self.hidden = refused.len();
        self.shown = [asked_for, offered].concat();
        self.shown.extend(refused.into_iter().filter(|_| reveal));
        if searching || self.tab > 0 {
            let pinned = (0..self.choices.len()).take_while(|n| self.choices[*n].pinned);
            let missing: Vec<usize> = pinned
                .filter(|n| self.choices[*n].is_offered() && !self.shown.contains(n))
                .collect();
            self.shown.extend(missing);
        }
        self.cursor.at = self.shown.iter().position(|n| Some(*n) == keep).unwrap_or(0);
    }

    pub fn highlighted(&self) -> Option<&Choice<A>> {
        self.shown
            .get(self.cursor.at)
            .filter(|_| self.line.is_none())
            .map(|n| &self.choices[*n])
    }

    /// The highlighted answer, or why it cannot be taken.
    pub fn chosen(&self) -> Result<&A, String> {
        match self.highlighted() {
            Some(Choice {
                status: Status::Refused { reason, .. },
                ..
            }) => Err(reason.clone()),
            Some(choice) => Ok(&choice.answer),
            None => Err("Nothing matches; Esc clears the search.".into()),
        }
    }

    pub fn typed_text(&self) -> &str {
        self.query.value()
    }

    /// Shows the typed text as a line with its verdict in place of the choices, or with `None` goes back to them.
    pub fn show_line(&mut self, verdict: Option<Result<String, Mistake>>) {
        if verdict.is_none() && self.line.is_none() {
            return;
        }
        self.query.mistake = verdict
            .as_ref()
            .and_then(|verdict| verdict.as_ref().err())
            .map(|mistake| mistake.span.clone());
        self.line =
            verdict.map(|verdict| verdict.map_or_else(|mistake| Status::Broken(mistake.message), Status::Noted));
    }

    pub fn is_explaining(&self) -> bool {
        self.explaining
    }

    fn is_grid(&self) -> bool {
        self.grid && !self.explaining
    }

    pub fn enabled(&self, action: Action) -> bool {
        match action {
            Action::Left
            | Action::Right
            | Action::First
            | Action::Last
            | Action::Up
            | Action::Down
            | Action::WhyNot
                if self.line.is_some() =>
            {
                false
            }
            Action::Left | Action::Right => self.is_grid() || !self.tabs.is_empty(),
            Action::WhyNot => self.hidden > 0 || self.explaining,
            _ => true,
        }
    }

    /// True if the action was the picker's own. Back first undoes a search or the explanations.
    pub fn act(&mut self, action: Action) -> bool {
        let current = self.shown.get(self.cursor.at).copied();
        match action {
            Action::Left | Action::Right if !self.tabs.is_empty() => {
                self.tab = turned(self.tab, self.tabs.len(), action == Action::Right);
                self.filter(None);
                return true;
            }
            Action::Up
            | Action::Down
            | Action::Left
            | Action::Right
            | Action::PageUp
            | Action::PageDown
            | Action::First
            | Action::Last => {
                self.cursor
                    .step(action, self.shown.len(), if self.is_grid() { self.columns } else { 1 });
                return true;
            }
            Action::WhyNot => self.explaining = !self.explaining,
            Action::Back if self.explaining => self.explaining = false,
            Action::Back if !self.query.value().is_empty() => (self.query, self.line) = Default::default(),
            _ => return false,
        }
        self.filter(current);
        if self.explaining && self.shown.len() > LONG_LIST {
            // In a long list the reasons would be out of sight.
            self.cursor.at = self
                .shown
                .iter()
                .position(|n| !self.choices[*n].is_offered())
                .unwrap_or(0);
            self.cursor.bring_to_top();
        }
        true
    }

    pub fn typed(&mut self, typing: Typing) {
        if self.query.take(typing) {
            self.filter(None);
        }
    }

    /// Highlights a row. True if it already was, which makes the click a confirmation.
    pub fn click(&mut self, hit: Hit) -> bool {
        match hit {
            Hit::Row(n) => std::mem::replace(&mut self.cursor.at, n) == n,
            Hit::Category(n) => {
                self.tab = n;
                self.filter(None);
                false
            }
            _ => false,
        }
    }

    pub fn has_tabs(&self) -> bool {
        !self.tabs.is_empty()
    }

    fn has_search_line(&self) -> bool {
        !self.query.value().is_empty() || self.choices.len() - self.hidden > LONG_LIST
    }

    fn notes(&self, width: u16) -> Vec<Line<'static>> {
        if let Some((mark, style, text)) = self.line.as_ref().map(sign) {
            return hang(
                &format!("{} ", if mark.is_empty() { "✓" } else { mark }),
                text,
                width,
                style,
            );
        }
        let mut lines = self
            .problem
            .as_ref()
            .map(|text| hang("! ", text, width, theme::DOUBT))
            .unwrap_or_default();
        if let Some((mark, style, text)) = self
            .highlighted()
            .map(|choice| sign(&choice.status))
            .filter(|s| !s.2.is_empty())
        {
            lines.extend(hang(&format!("{mark} "), text, width, style));
        }
        lines
            .extend((self.unmatched && !self.shown.is_empty()).then(|| Line::styled("Nothing matches.", theme::FAINT)));
        if self.hidden > 0 && !self.explaining && self.shown.iter().take(1).all(|n| self.choices[*n].is_offered()) {
            lines.push(Line::styled(
                format!("{} not allowed here (Tab: why)", self.hidden),
                theme::FAINT,
            ));
        }
        lines
    }

    /// The rows that it takes to show everything.
    pub fn height(&self, width: u16) -> usize {
        let columns = if self.is_grid() {
            usize::from(width / GRID_CELL).max(1)
        } else {
            1
        };
        let notes = self.notes(width).len();
        if self.line.is_some() {
            return self.query.height(width) + 1 + notes;
        }
        usize::from(self.has_tabs())
            + usize::from(self.has_search_line())
            + self.shown.len().div_ceil(columns).max(1)
            + notes
            + usize::from(notes > 0)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, mut area: Rect) {
        area.height = area.height.min(self.height(area.width).min(u16::MAX.into()) as u16);
        if self.line.is_some() {
            let rows = self.query.height(area.width) + 1;
            self.query
                .draw(canvas, take_top(&mut area, rows), "›", theme::STRONG, true);
            return canvas.lines(area, self.notes(area.width));
        }
        if self.has_tabs() {
            canvas.tabs(
                take_top(&mut area, 1),
                &self.tabs,
                self.tab,
                theme::CATEGORY,
                Hit::Category,
            );
        }
        if self.has_search_line() {
            let line = take_top(&mut area, 1);
            canvas.text(
                line,
                if self.query.value().is_empty() {
                    "  type to search"
                } else {
                    ""
                },
                theme::FAINT,
            );
            self.query.draw(canvas, line, "/", theme::STRONG, true);
        }
        let notes = self.notes(area.width);
        if !notes.is_empty() {
            let rows = notes.len().min(usize::from(area.height).saturating_sub(2));
            canvas.lines(take_bottom(&mut area, rows), notes);
            area.height -= u16::from(usize::from(area.height) > self.shown.len().min(6));
        }
        if self.shown.is_empty() {
            return canvas.text(area, "  Nothing matches.", theme::FAINT);
        }
        self.columns = if self.is_grid() {
            usize::from(area.width / GRID_CELL).max(1)
        } else {
            1
        };
        let window = self.cursor.window(self.shown.len(), area.height.into(), self.columns);
        let listed = || self.shown[window.clone()].iter().map(|n| &self.choices[*n]);
        let glyphs = listed().map(|choice| choice.glyph.width().min(2)).max().unwrap_or(0);
        let labels = listed()
            .filter(|choice| !choice.is_offered())
            .map(|choice| choice.label.width())
            .max()
            .unwrap_or(0);
        let width = area.width / self.columns as u16;
        for (k, choice) in listed().enumerate() {
            let spot = Rect::new(
                area.x + (k % self.columns) as u16 * width,
                area.y + (k / self.columns) as u16,
                width,
                1,
            );
            let selected = window.start + k == self.cursor.at;
            canvas.line(spot, self.row(choice, width.into(), selected, glyphs, labels));
            canvas.hits.push((spot, Hit::Row(window.start + k)));
            if selected {
                canvas.highlight(spot);
            }
        }
        for (more, y, arrow) in [
            (window.start > 0, area.y, "↑"),
            (window.end < self.shown.len(), area.bottom().saturating_sub(1), "↓"),
        ] {
            canvas.text(
                Rect::new(area.right(), y, 1, area.height.min(1)),
                if more { arrow } else { "" },
                theme::ACCENT,
            );
        }
    }

    fn row(&self, choice: &Choice<A>, width: usize, selected: bool, glyphs: usize, labels: usize) -> Line<'static> {
        let (mark, style, reason) = sign(&choice.status);
        let pointer = match (selected, self.is_grid()) {
            (_, false) if !choice.is_offered() => "✗ ",
            (true, false) => "▸ ",
            (false, false) => "  ",
            (true, true) => "▸",
            (false, true) => " ",
        };
        let glyph = if glyphs > 0 {
            fit(&choice.glyph, glyphs) + " "
        } else {
            String::new()
        };
        let room = width.saturating_sub(pointer.width() + glyph.width());
        let mut spans = vec![Span::styled(pointer, style), Span::styled(glyph, theme::ACCENT)];
        if !choice.is_offered() {
            let label = if self.explaining { labels.min(room / 3) } else { room };
            spans.push(Span::styled(fit(&choice.label, label), theme::FAINT));
            // The label and the reason read as one sentence where the reason starts with it.
            let reason = reason.strip_prefix(&format!("{} ", choice.label)).unwrap_or(reason);
            spans.push(cut(&format!("  {reason}"), room - label).into());
            return spans.into();
        }
        let mark = if mark.is_empty() {
            String::new()
        } else {
            format!(" {mark}")
        };
        let room = room.saturating_sub(mark.width());
        // The label matters more than its detail, down to half the row.
        let detail = cut(
            &choice.detail,
            room.saturating_sub(choice.label.width().min(room * 3 / 4) + 1),
        );
        let label = room.saturating_sub(detail.width() + usize::from(!detail.is_empty()));
        spans.push(crate::export::text::pad(&cut(&choice.label, label), room - detail.width()).into());
        spans.extend([Span::styled(detail, theme::FAINT), Span::styled(mark, style)]);
        spans.into()
    }
}
