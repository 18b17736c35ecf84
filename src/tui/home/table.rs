//! The records as a table. Only the rows in view are built.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{HighlightSpacing, Row, Table, TableState};

use super::list::{self, List, Tab};
use crate::model::{Place, Severity, Verdict};
use crate::roster::view::listing::{self, Column};
use crate::rules::Judge;
use crate::store::drafts::Kept;
use crate::tui::drafts;
use crate::tui::keys::Action;
use crate::tui::theme::{self, Tints};
use crate::tui::widgets::canvas::{Canvas, Hit, cut, inset, take_top, wrap};

const DRAFT: &str = "draft";
const MARK_WIDTH: usize = 1;
const GLYPH_WIDTH: usize = 2;
/// A column that would be narrower is left out, since it could not be read.
const NARROWEST: usize = 6;
const WIDEST: usize = 70;

/// Each width includes the gap after its column.
struct Widths {
    name: usize,
    columns: Vec<(Column, usize)>,
    verdict: usize,
}

/// How many records fit under the headings.
pub fn rows_in(area: Rect) -> usize {
    usize::from(area.height).saturating_sub(1)
}

/// `None` for a column that shares the room which the others leave.
fn fixed_width(column: Column, judge: Judge, in_view: &[Place]) -> Option<usize> {
    match column {
        Column::Points => {
            let longest = in_view
                .iter()
                .map(|place| column.cell(judge, *place).len())
                .max()
                .unwrap_or(0);
            Some((longest + 1).clamp(4, 12))
        }
        Column::Users => Some(5),
        Column::Standing => Some(8),
        Column::Slot => Some(9),
        Column::Look => Some(14),
        Column::Pick(_) | Column::Picks | Column::Summary | Column::IconUses => None,
    }
}

/// `room` is the table's width without the highlight's pointer.
fn widths(judge: Judge, tab: Tab, in_view: &[Place], room: usize) -> Widths {
    let verdict = in_view
        .iter()
        .map(|place| judge.verdict(*place).word().len() + 2)
        .fold(DRAFT.len(), usize::max);
    let columns = listing::columns(judge, tab.kind());
    let fixed: Vec<Option<usize>> = columns
        .iter()
        .map(|column| fixed_width(*column, judge, in_view))
        .collect();
    let flexible = fixed.iter().filter(|width| width.is_none()).count();
    let free = room.saturating_sub(MARK_WIDTH + GLYPH_WIDTH + verdict + fixed.iter().flatten().sum::<usize>());

    let mut name = (free / (flexible + 1) + 2)
        .clamp(16, 32)
        .min(free)
        .min((free / 3).max(16));
    let mut share = ((free - name) / flexible.max(1)).min(WIDEST);
    if share < NARROWEST {
        name = free;
        share = 0;
    }
    let columns = columns
        .into_iter()
        .zip(fixed)
        .map(|(column, width)| (column, width.unwrap_or(share)));
    Widths {
        name,
        columns: columns.collect(),
        verdict,
    }
}

/// Cut to leave the gap.
fn cell(text: &str, width: usize) -> Span<'static> {
    cut(text, width.saturating_sub(1)).into()
}

fn headings(judge: Judge, widths: &Widths) -> Row<'static> {
    let mut cells = vec![Span::default(), Span::default(), cell("Name", widths.name)];
    for (column, width) in &widths.columns {
        cells.push(cell(&column.heading(judge), *width));
    }
    Row::new(cells).style(theme::FAINT)
}

fn verdict_cell(judge: Judge, list: &List, place: Place) -> Span<'static> {
    let verdict = judge.verdict(place);
    let has_warning = list.is_judged() && verdict == Verdict::Legal && !judge.findings(place).is_empty();
    let (sign, style) = if has_warning {
        theme::severity(Severity::Warning)
    } else {
        theme::verdict(verdict)
    };
    Span::styled(format!("{sign} {}", verdict.word()), style)
}

fn row(judge: Judge, list: &List, place: Place, widths: &Widths, tints: &Tints) -> Row<'static> {
    let is_marked = list.marked.contains(&**judge.library.id(place));
    let mut cells = vec![
        Line::styled(if is_marked { "•" } else { "" }, theme::KEY),
        Line::styled(cut(&listing::row_glyph(judge, place), GLYPH_WIDTH), theme::ACCENT),
        cell(&judge.title(place), widths.name).into(),
    ];
    for (column, width) in &widths.columns {
        let text = cell(&column.cell(judge, place), *width);
        cells.push(match column {
            Column::Summary => tints.grants(&text.content),
            Column::Slot => text.clone().style(tints.of(&text.content)).into(),
            _ => text.into(),
        });
    }
    cells.push(verdict_cell(judge, list, place).into());
    Row::new(cells)
}

fn draft_row(judge: Judge, kept: &Kept, widths: &Widths) -> Row<'static> {
    let mut cells = vec![Span::default(), Span::default(), cell(drafts::name(kept), widths.name)];
    let picks = kept.draft.as_ref().map(|draft| draft.picks(judge)).unwrap_or_default();
    for (column, width) in &widths.columns {
        let pick = match column {
            Column::Pick(slot) => picks.get(*slot).copied().flatten(),
            _ => None,
        };
        cells.push(cell(&pick.map(|pick| pick.title()).unwrap_or_default(), *width));
    }
    cells.push(Span::styled(DRAFT, theme::DOUBT));
    Row::new(cells)
}

fn why_empty(list: &List) -> String {
    if let Some(problem) = &list.problem {
        return problem.clone();
    }
    if list.is_searched() {
        let (clear, next) = (Action::Back.key(), Action::NextTab.key());
        return format!("Nothing matches. {clear} clears the search; {next} looks in the next list.");
    }
    if list.category.is_some() {
        return format!(
            "Nothing in this category. {} and {} choose another.",
            Action::Left.key(),
            Action::Right.key()
        );
    }
    match list.tab {
        Tab::Units => format!("None yet. Press {} to make one.", Action::NewUnit.key()),
        Tab::Abilities => format!(
            "None yet. Press {} to compose one, or {} to add one of the platform's.",
            Action::NewAbility.key(),
            Action::NewPlatform.key()
        ),
        Tab::Icons => format!(
            "Only the built-in icons so far. Press {} to add your own.",
            Action::NewIcon.key()
        ),
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, list: &List, judge: Judge) {
    let mut body = area;
    take_top(&mut body, 1);
    if list.rows.is_empty() {
        let room = inset(body);
        return canvas.lines(room, wrap(&why_empty(list), room.width, theme::PLAIN));
    }
    let window = list.rows_in_view();
    let in_view = &list.rows[window.clone()];
    let places: Vec<Place> = in_view.iter().filter_map(|row| row.place()).collect();
    let widths = widths(judge, list.tab, &places, usize::from(inset(area).width) - 1);

    let mut lengths = vec![MARK_WIDTH, GLYPH_WIDTH, widths.name];
    lengths.extend(widths.columns.iter().map(|(_, width)| width));
    lengths.push(widths.verdict);
    let constraints = lengths.into_iter().map(|length| Constraint::Length(length as u16));
    let table = Table::new(
        in_view.iter().map(|listed| match listed {
            list::Row::Saved(place) => row(judge, list, *place, &widths, &canvas.tints),
            list::Row::Draft(index) => draft_row(judge, &list.drafts[*index], &widths),
        }),
        constraints,
    )
    .header(headings(judge, &widths))
    .column_spacing(0)
    .highlight_symbol("▸")
    .highlight_spacing(HighlightSpacing::Always)
    .row_highlight_style(theme::HIGHLIGHT);
    let selected = list.selected_row().checked_sub(window.start);
    canvas.stateful_widget(inset(area), table, &mut TableState::new().with_selected(selected));

    for (row, spot) in window.clone().zip(body.rows()) {
        canvas.hits.push((spot, Hit::Row(row)));
    }
    canvas.scrollbar(
        Rect {
            x: body.right() - 1,
            width: 1,
            ..body
        },
        window,
        list.rows.len(),
    );
}
