//! Drawing the import screen.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::ImportScreen;
use super::rows::{ImportRow, Tab};
use crate::export::text::pad;
use crate::model::text::{capital, count, join};
use crate::notation::sheet::column_letters;
use crate::roster::change::breakage::Broken;
use crate::roster::change::merge::plan::{Side, Standing};
use crate::roster::view::form::or_none;
use crate::roster::view::preview::{NEW, RecordPreview};
use crate::tui::proposal;
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, fit, hang, inset, take_bottom, take_top, wrap};
use crate::tui::widgets::heading::draw_title;

pub(super) struct Panes {
    title: Rect,
    tabs: Rect,
    summary: Rect,
    headings: Rect,
    pub list: Rect,
    detail: Rect,
}

/// Of a row's three columns: a name, and two that share the rest.
fn widths(width: u16) -> [usize; 3] {
    let room = usize::from(width).saturating_sub(6);
    let name = (room * 3 / 10).min(36);
    [name, (room - name) / 2, (room - name) / 2]
}

fn verdict_span(record: &RecordPreview) -> Span<'static> {
    match record.verdict.map(theme::verdict) {
        Some((sign, style)) => Span::styled(format!("{sign} "), style),
        None => Span::raw("  "),
    }
}

/// The value that is taken is in brackets.
fn value_span(value: &str, is_taken: bool, is_open: bool, width: usize) -> Span<'static> {
    let value = cut(value, width.saturating_sub(3));
    match (is_taken, is_open) {
        (true, _) => Span::styled(fit(&format!("[{value}]"), width), theme::STRONG),
        (false, true) => Span::raw(fit(&format!(" {value}"), width)),
        (false, false) => Span::styled(fit(&format!(" {value}"), width), theme::FAINT),
    }
}

/// A label, my value and theirs.
fn choice_line([label, mine, theirs]: [&str; 3], taken: Option<Side>, widths: [usize; 3]) -> Vec<Span<'static>> {
    let is_taken = |side| taken == Some(side) || taken == Some(Side::Both);
    vec![
        Span::styled(if taken.is_none() { "! " } else { "  " }, theme::BAD),
        Span::raw(fit(label, widths[0]) + " "),
        value_span(mine, is_taken(Side::Mine), taken.is_none(), widths[1]),
        value_span(theirs, is_taken(Side::Theirs), taken.is_none(), widths[2]),
    ]
}

fn both_values(mine: &str, theirs: &str, width: u16) -> Vec<Line<'static>> {
    let mut lines = hang("Yours   ", mine, width, theme::PLAIN);
    lines.extend(hang("Theirs  ", theirs, width, theme::PLAIN));
    lines
}

impl ImportScreen {
    pub(super) fn panes(&self, mut area: Rect) -> Panes {
        let detail_rows = (usize::from(area.height) / 4).clamp(3, 8);
        let summary_rows = self
            .summary(inset(area).width)
            .len()
            .max(2)
            .min(usize::from(area.height) / 3);
        Panes {
            title: take_top(&mut area, 1),
            tabs: inset(take_top(&mut area, 1)),
            summary: inset(take_top(&mut area, summary_rows)),
            headings: inset(take_top(&mut area, 1)),
            detail: inset(take_bottom(&mut area, detail_rows)),
            list: inset(area),
        }
    }

    fn tab_label(&self, tab: Tab) -> String {
        match tab {
            Tab::Changes => "Changes".into(),
            Tab::Problems => format!("Problems {}", self.preview.problems.len()),
            Tab::Columns => match self
                .incoming
                .tables()
                .map_or(0, |tables| tables.count_unknown_columns())
            {
                0 => "Columns".into(),
                unknown => format!("Columns: {unknown} not read"),
            },
        }
    }

    fn summary(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = wrap(&format!("If you import: {}", self.preview.summary), width, theme::PLAIN);
        lines.extend(self.encoding_warning(width));
        let (flagged, broken): (Vec<Broken>, Vec<Broken>) =
            self.preview.broken.iter().cloned().partition(|broken| broken.is_new);
        if !flagged.is_empty() {
            let names = join(flagged.iter().map(|flagged| &flagged.name), "and");
            lines.push(Line::styled(
                cut(&format!("✗ Will arrive flagged: {names}."), width.into()),
                theme::BAD,
            ));
        }
        match self.import.plan.open_choices() {
            0 => {}
            1 => lines.push(Line::styled("! 1 difference needs your choice.", theme::BAD)),
            open => lines.push(Line::styled(
                format!("! {} need your choice.", count(open, "difference")),
                theme::BAD,
            )),
        }
        if !broken.is_empty() {
            lines.push(Line::styled("It breaks what you have:", theme::BAD));
            for line in proposal::describe(&broken).lines() {
                lines.extend(wrap(line, width, theme::BAD));
            }
        }
        lines
    }

    fn line(&self, row: ImportRow, session: &Session, width: u16) -> Vec<Span<'static>> {
        let [first, second, third] = widths(width);
        match (row, self.incoming.tables()) {
            (
                ImportRow::Change {
                    record,
                    field: Some(field),
                },
                _,
            ) => {
                let field = &self.preview.records[record].fields[field];
                let taken = self.entry(record).taken.or(field.dispute.taken);
                let label = format!("  {}", field.label);
                choice_line([&label, &field.mine, &field.theirs], taken, [first, second, third])
            }
            (ImportRow::Gloss(index), _) => {
                let gloss = &self.preview.glosses[index];
                let label = format!("Glossary: {}", session.store.rules().buff_name(&gloss.buff));
                choice_line(
                    [&label, or_none(&gloss.mine), &gloss.theirs],
                    gloss.taken,
                    [first, second, third],
                )
            }
            (ImportRow::Change { record, field: None }, _) => {
                let shown = &self.preview.records[record];
                let sign = if self.entry(record).open_choices() > 0 {
                    Span::styled("! ", theme::BAD)
                } else {
                    verdict_span(shown)
                };
                let is_plainly_new = shown.fate == NEW;
                let rest = if is_plainly_new {
                    format!("{}  {}", pad(&format!("new {}", shown.sort), 12), shown.content)
                } else {
                    format!("{}: {}", shown.sort, shown.fate)
                };
                let rest = cut(&rest, second + third);
                vec![
                    sign,
                    Span::styled(fit(&shown.name, first) + "  ", theme::STRONG),
                    Span::raw(rest),
                ]
            }
            (ImportRow::Game(index), _) => vec![Span::raw(cut(&self.preview.games[index], first + second + third + 4))],
            (ImportRow::Problem(index), _) => {
                let problem = &self.preview.problems[index];
                let (sign, style) = theme::severity(problem.severity);
                vec![
                    Span::styled(format!("{sign} "), style),
                    Span::raw(cut(&problem.to_string(), first + second + third)),
                ]
            }
            (ImportRow::Column { table, column }, Some(tables)) => {
                let table = &tables.read[table];
                let meaning = table.layout.columns[column];
                let place = format!("{} {}", table.sheet.name, column_letters(column));
                let heading = format!("{} {}", place.trim_start(), table.layout.headings[column]);
                let (sign, style) = if meaning.is_known() {
                    ("  ", theme::PLAIN)
                } else {
                    ("! ", theme::DOUBT)
                };
                vec![
                    Span::styled(sign, style),
                    Span::raw(fit(&heading, first) + "  "),
                    Span::styled(
                        fit(&meaning.heading(session.store.rules()), second),
                        style.patch(theme::STRONG),
                    ),
                    Span::styled(cut(table.sample(column), third), theme::FAINT),
                ]
            }
            (ImportRow::Encoding, _) => self.encoding_line([first, second, third]),
            (ImportRow::Column { .. }, None) => Vec::new(),
        }
    }

    fn headings(&self, width: u16) -> String {
        let [first, second, _] = widths(width);
        let headings = match self.tab {
            Tab::Changes if self.preview.records.iter().any(|record| !record.fields.is_empty()) => {
                ["", "Yours", "Theirs"]
            }
            Tab::Columns => ["Column", "Read as", "First value"],
            Tab::Changes | Tab::Problems => ["", "", ""],
        };
        format!(
            "    {}  {}{}",
            fit(headings[0], first),
            fit(headings[1], second),
            headings[2]
        )
    }

    /// A title and lines, for the highlighted row.
    fn detail(&self, session: &Session, width: u16) -> Option<(String, Vec<Line<'static>>)> {
        Some(match self.selected()? {
            ImportRow::Change {
                record,
                field: Some(field),
            } => {
                let shown = &self.preview.records[record];
                let field = &shown.fields[field];
                let lines = both_values(&field.mine, &field.theirs, width);
                (
                    format!("{} · {} · {}", shown.name, field.label, field.dispute.cause()),
                    lines,
                )
            }
            ImportRow::Change { record, field: None } => {
                let shown = &self.preview.records[record];
                let mut lines = wrap(&shown.content, width, theme::PLAIN);
                let keys = match self.entry(record).standing {
                    Standing::NewOrRenamed(_) => "→ It is a rename.  b It is new: keep both.  ← Leave it out.",
                    Standing::Missing => "It is no longer in their file.  → Delete yours too.  ← Keep it.",
                    _ => "",
                };
                if !keys.is_empty() {
                    lines.extend(wrap(keys, width, theme::STRONG));
                }
                if let Some(verdict) = shown.verdict
                    && !shown.reason.is_empty()
                {
                    let (sign, style) = theme::verdict(verdict);
                    lines.extend(hang(&format!("{sign} "), &shown.reason, width, style));
                }
                let mut title = vec![shown.name.as_str(), &shown.fate, &shown.spot];
                title.retain(|part| !part.is_empty());
                (title.join(" · "), lines)
            }
            ImportRow::Gloss(index) => {
                let gloss = &self.preview.glosses[index];
                (
                    "Glossary".into(),
                    both_values(or_none(&gloss.mine), &gloss.theirs, width),
                )
            }
            ImportRow::Game(index) => ("A game".into(), wrap(&self.preview.games[index], width, theme::PLAIN)),
            ImportRow::Problem(index) => {
                let problem = &self.preview.problems[index];
                let title = if problem.spot.is_empty() {
                    problem.severity.word()
                } else {
                    &problem.spot
                };
                (capital(title), wrap(&problem.message, width, theme::PLAIN))
            }
            ImportRow::Encoding => ("Encoding".into(), wrap(super::encoding::ABOUT, width, theme::PLAIN)),
            ImportRow::Column { .. } => {
                let (table, column) = self.selected_column()?;
                let text = format!(
                    "This sheet has {}. An unknown column can be kept as one of your own.",
                    table.shape(session.store.rules())
                );
                (
                    capital(&table.spot(None, Some(column))),
                    wrap(&text, width, theme::PLAIN),
                )
            }
        })
    }

    pub(super) fn draw_panes(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let panes = self.panes(area);
        draw_title(canvas, panes.title, &[&session.store.name(), "Import", &self.source]);
        let tabs = self.tabs();
        let labels: Vec<Span> = tabs.iter().map(|tab| Span::raw(self.tab_label(*tab))).collect();
        let chosen = tabs.iter().position(|tab| *tab == self.tab).unwrap_or(0);
        canvas.tabs(panes.tabs, &labels, chosen, theme::CHOSEN_TAB, Hit::Tab);
        canvas.lines(panes.summary, self.summary(panes.summary.width));
        canvas.text(panes.headings, self.headings(panes.list.width).trim_end(), theme::FAINT);

        let window = self.cursor.window(self.rows.len());
        for (index, spot) in window.clone().zip(panes.list.rows()) {
            let is_selected = index == self.cursor.at;
            let mut line = Line::raw(if is_selected { "▸ " } else { "  " });
            line.extend(self.line(self.rows[index], session, spot.width));
            canvas.row(spot, index, line, is_selected);
        }
        if self.rows.is_empty() {
            canvas.text(panes.list, "  Nothing here would change.", theme::FAINT);
        }
        canvas.scrollbar(
            Rect {
                width: panes.list.width + 1,
                ..panes.list
            },
            window,
            self.rows.len(),
        );
        if let Some((title, lines)) = self.detail(session, panes.detail.width) {
            let below = canvas.rule(panes.detail, &title);
            canvas.lines(below, lines);
        }
    }
}
