//! The records as a table. Only the rows in view are built.

use std::rc::Rc;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::list::{List, ListRow};
use super::tab::Tab;
use crate::export::text::pad;
use crate::model::text::{a, join};
use crate::model::{Field, Place, Severity, Verdict};
use crate::roster::view::column::{Column, Direction, GRANTS, NAME};
use crate::roster::view::listing;
use crate::rules::Judge;
use crate::store::drafts::Kept;
use crate::tui::keys::Action;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, fit, inset, take_left, take_top, width_of, wrap};
use crate::tui::{drafts, theme};

/// The pointer, the mark, the sign of a problem and the glyph.
const LEAD: u16 = 6;
const GAP: usize = 2;
const WIDEST: usize = 80;

/// How many records fit under the headings.
pub fn rows_in(area: Rect) -> usize {
    usize::from(area.height).saturating_sub(1)
}

/// The width below which a column is better left out than squeezed.
fn narrowest(tab: &Tab, column: Column) -> usize {
    match column {
        NAME if *tab != Tab::Units => 18,
        GRANTS | Column::Summary | Column::Picks => 28,
        NAME | Column::Pick(_) | Column::Field(Field::Notes | Field::Flavour | Field::Description) => 16,
        _ => 13,
    }
}

fn draft_cell(judge: Judge, kept: &Kept, column: Column) -> String {
    match (column, &kept.draft) {
        (NAME, _) => drafts::name(kept).into(),
        (Column::Points, _) => "draft".into(),
        (Column::Pick(slot), Ok(draft)) => {
            let pick = draft.picks(judge).get(slot).copied().flatten();
            pick.map(|pick| pick.title()).unwrap_or_default()
        }
        _ => String::new(),
    }
}

fn cells(judge: Judge, list: &List, row: ListRow) -> Rc<[String]> {
    let cell = |column: &Column| match row {
        ListRow::Draft(index) => draft_cell(judge, &list.drafts[index], *column),
        ListRow::Saved(place) if *column == Column::Points && judge.library.is_idea(place) => "idea".into(),
        ListRow::Saved(place) => column.cell(judge, place),
    };
    let work_out = || list.columns.iter().map(|column| cut(&cell(column), WIDEST)).collect();
    match row {
        ListRow::Draft(_) => work_out(),
        ListRow::Saved(place) => list.cells.borrow_mut().entry(place).or_insert_with(work_out).clone(),
    }
}

fn heading(judge: Judge, list: &List, column: Column) -> String {
    let arrow = match list.sorted {
        Some(sorted) if sorted == (column, Direction::Rising) => "▴",
        Some(sorted) if sorted == (column, Direction::Falling) => "▾",
        _ => "",
    };
    column.heading(judge) + arrow
}

/// The cells in view, and the columns that there is room for.
struct Grid {
    /// The headings, then a row of cells for each row in view.
    texts: Vec<Rc<[String]>>,
    /// Each column's index and width. The name always leads.
    shown: Vec<(usize, usize)>,
}

impl Grid {
    fn of(judge: Judge, list: &List, width: u16) -> Grid {
        let mut texts: Vec<Rc<[String]>> = vec![
            list.columns
                .iter()
                .map(|column| heading(judge, list, *column))
                .collect(),
        ];
        for row in &list.rows[list.rows_in_view()] {
            texts.push(cells(judge, list, *row));
        }
        let mut natural_widths = vec![0; list.columns.len()];
        for row in &texts {
            for (width, text) in natural_widths.iter_mut().zip(row.iter()) {
                *width = (width_of(text) + GAP).max(*width);
            }
        }
        let natural = |index: usize| natural_widths[index];
        let least = |index: usize| {
            natural(index).min(
                narrowest(&list.tab, list.columns[index])
                    .max(width_of(&texts[0][index]) + 1)
                    .min(28),
            )
        };
        let room = usize::from(width.saturating_sub(LEAD + 2));

        let reaches_selected = |first: &usize| least(0) + (*first..=list.column).map(least).sum::<usize>() <= room;
        let first = (1..list.column).find(reaches_selected).unwrap_or(list.column.max(1));
        let mut shown = vec![(0, least(0).min(room))];
        let mut spare = room - shown[0].1;
        for index in first..list.columns.len() {
            if least(index) > spare && index > list.column {
                break;
            }
            shown.push((index, least(index).min(spare)));
            spare -= least(index).min(spare);
        }
        // The room that is left goes round to the columns whose text is cut.
        while spare > 0 && shown.iter().any(|(index, width)| *width < natural(*index)) {
            for (_, width) in shown
                .iter_mut()
                .filter(|(index, width)| *width < natural(*index))
                .take(spare)
            {
                *width += 1;
                spare -= 1;
            }
        }
        Grid { texts, shown }
    }

    /// Where each shown column is in a row of the table.
    fn spots(&self, mut row: Rect) -> Vec<(usize, Rect)> {
        take_left(&mut row, LEAD + 1);
        self.shown
            .iter()
            .map(|(index, width)| (*index, take_left(&mut row, *width as u16)))
            .collect()
    }
}

/// Where the selected cell is on screen.
pub fn selected_spot(area: Rect, list: &List, judge: Judge) -> Rect {
    let offset = list.selected_row().saturating_sub(list.rows_in_view().start) + 1;
    let row = area.rows().nth(offset).unwrap_or(area);
    let mut spots = Grid::of(judge, list, area.width).spots(row).into_iter();
    spots
        .find(|(index, _)| *index == list.column)
        .map_or(row, |(_, spot)| spot)
}

/// Nothing where all is well, so that a problem stands out.
fn problem_sign(judge: Judge, list: &List, place: Place) -> (&'static str, Style) {
    let (verdict, has_findings) = list.judgement(judge, place);
    match verdict {
        Verdict::Legal if has_findings => theme::severity(Severity::Warning),
        Verdict::Legal => (" ", theme::PLAIN),
        verdict => theme::verdict(verdict),
    }
}

fn lead(judge: Judge, list: &List, row: ListRow, is_selected: bool) -> Line<'static> {
    let mut spans = vec![Span::styled(if is_selected { "▸" } else { " " }, theme::KEY)];
    if let ListRow::Saved(place) = row {
        let is_marked = list.marked.contains(&**judge.library.id(place));
        let (sign, style) = problem_sign(judge, list, place);
        spans.extend([
            Span::styled(if is_marked { "●" } else { " " }, theme::KEY),
            Span::styled(format!("{sign} "), style),
            Span::styled(fit(&listing::row_glyph(judge, place), 2), theme::ACCENT),
        ]);
    }
    spans.into()
}

fn why_empty(list: &List, judge: Judge) -> String {
    if let Some(problem) = &list.search.problem {
        return problem.clone();
    }
    let here = list.tabs.get(list.tab_index()).map_or(0, |count| count.found);
    if list.category.is_some() && here > 0 {
        return format!(
            "This filter hides all {here}. {} chooses another.",
            Action::NextCategory.key()
        );
    }
    if list.search.narrows() {
        let elsewhere = list.tabs.iter().filter(|count| count.found > 0);
        let counts = join(
            elsewhere.map(|count| format!("{} in {}", count.found, count.tab.name(judge))),
            "and",
        );
        if counts.is_empty() {
            return format!("Nothing matches. {} clears the search.", Action::Back.key());
        }
        return format!(
            "Nothing in this list, but {counts}. {} goes there.",
            Action::NextTab.key()
        );
    }
    match &list.tab {
        Tab::Slot(word) => format!(
            "None yet. Press {} to compose {}, or {} to add one of the platform's.",
            Action::NewAbility.key(),
            a(judge.rules.slot_name(word)),
            Action::NewPlatform.key()
        ),
        _ => format!("None yet. Press {} to make one.", Action::NewUnit.key()),
    }
}

fn draw_headings(canvas: &mut Canvas, area: Rect, list: &List, grid: &Grid) {
    for (index, spot) in grid.spots(area) {
        let text = &grid.texts[0][index];
        let style = match canvas.tints.of(text.trim_end_matches(['▴', '▾'])) {
            theme::PLAIN if index == list.column => theme::STRONG,
            theme::PLAIN => theme::FAINT,
            tint => tint,
        };
        canvas.text(spot, text, style);
        canvas.hits.push((spot, Hit::Field(index)));
    }
    let mut edges = area.columns();
    if grid.shown.get(1).is_some_and(|(first, _)| *first > 1) {
        canvas.text(edges.nth(usize::from(LEAD) - 1).unwrap_or_default(), "‹", theme::KEY);
    }
    if grid.shown.last().is_some_and(|(last, _)| last + 1 < list.columns.len()) {
        canvas.text(edges.next_back().unwrap_or_default(), "›", theme::KEY);
    }
}

/// An idea with no abilities has its note where they would stand.
fn draw_idea_note(canvas: &mut Canvas, spots: &[(usize, Rect)], list: &List, judge: Judge, place: Place) {
    if !judge.library.is_idea(place) || !judge.library.units[place.index].slots.is_empty() {
        return;
    }
    let picks = spots
        .iter()
        .filter(|(index, _)| matches!(list.columns[*index], Column::Pick(_) | Column::Picks));
    if let Some(room) = picks.map(|(_, spot)| *spot).reduce(Rect::union) {
        let note = cut(judge.library.notes(place), usize::from(room.width).saturating_sub(1));
        canvas.text(room, &note, theme::FAINT);
    }
}

pub fn draw(canvas: &mut Canvas, mut area: Rect, list: &List, judge: Judge) {
    let headings = take_top(&mut area, 1);
    if list.rows.is_empty() {
        let room = inset(area);
        return canvas.lines(room, wrap(&why_empty(list, judge), room.width, theme::PLAIN));
    }
    let grid = Grid::of(judge, list, area.width);
    draw_headings(canvas, headings, list, &grid);
    let window = list.rows_in_view();
    for ((position, texts), line) in window.clone().zip(&grid.texts[1..]).zip(area.rows()) {
        let row = list.rows[position];
        let is_selected = position == list.selected_row();
        let is_unfinished = row.place().is_none_or(|place| judge.library.is_idea(place));
        canvas.line(inset(line), lead(judge, list, row, is_selected));
        canvas.hits.push((line, Hit::Row(position)));
        let spots = grid.spots(line);
        for &(index, spot) in &spots {
            let width = usize::from(spot.width).saturating_sub(1);
            let text = cut(&texts[index], width);
            let shown = match list.columns[index] {
                _ if is_selected && index == list.column => {
                    Line::from(Span::styled(pad(&text, width), theme::HIGHLIGHT))
                }
                GRANTS | Column::Summary => canvas.tints.grants(&text),
                _ if is_selected => Line::styled(text, theme::STRONG),
                _ if is_unfinished => Line::styled(text, theme::DOUBT),
                _ => text.into(),
            };
            canvas.line(spot, shown);
            canvas.hits.push((spot, Hit::Value(position, index)));
        }
        let is_in_picks = is_selected && matches!(list.selected_column(), Column::Pick(_) | Column::Picks);
        if !is_in_picks && let Some(place) = row.place() {
            draw_idea_note(canvas, &spots, list, judge, place);
        }
    }
    canvas.scrollbar(area.columns().next_back().unwrap_or_default(), window, list.rows.len());
}
