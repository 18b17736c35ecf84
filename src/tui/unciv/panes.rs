//! How the editor's screen is laid out and drawn.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::browser::Browser;
use crate::games::unciv::editor::Editor;
use crate::games::unciv::editor::rows::{Listed, ObjectRow, Part};
use crate::model::Finding;
use crate::model::finding::tally;
use crate::model::text::count;
use crate::store::storage::file_name;
use crate::tui::keys::Action;
use crate::tui::theme;
use crate::tui::widgets::canvas::{
    Canvas, Hit, cut, fit, hang, inset, inside_frame, take_left, take_top, width_of, wrap,
};
use crate::tui::widgets::heading::draw_title;

const MOST_TROUBLE_ROWS: usize = 3;

struct Panes {
    title: Rect,
    trouble: (Rect, Vec<Line<'static>>),
    objects: Rect,
    rows: Rect,
}

fn errors_above(editor: &Editor) -> impl Iterator<Item = &Finding> + Clone {
    editor
        .checked
        .without_a_site()
        .iter()
        .filter(|finding| finding.is_error())
}

fn panes(mut area: Rect, editor: &Editor) -> Panes {
    let title = take_top(&mut area, 1);
    let mut lines = Vec::new();
    for finding in errors_above(editor) {
        let place = format!(
            "{}, line {}",
            file_name(finding.file.as_ref()),
            finding.line.unwrap_or(1)
        );
        lines.extend(hang(
            " ✗ ",
            &format!("{place}: {}", finding.message),
            area.width,
            theme::BAD,
        ));
    }
    lines.truncate(MOST_TROUBLE_ROWS);
    let trouble = (take_top(&mut area, lines.len()), lines);
    let width = (area.width * 3 / 8).min(44);
    Panes {
        title,
        trouble,
        objects: take_left(&mut area, width),
        rows: area,
    }
}

/// `Units.json` gives `Unit`.
pub fn sort_of(file: &str) -> String {
    let name = file.trim_end_matches(".json").trim_start_matches("Tile");
    let name = name
        .strip_prefix("UnitPro")
        .map_or(name.to_owned(), |rest| format!("Pro{rest}"));
    name.strip_suffix("ies")
        .map_or(name.trim_end_matches('s').to_owned(), |stem| format!("{stem}y"))
}

fn object_line(listed: &Listed, width: u16) -> Line<'static> {
    let (sign, style) = listed.worst.map_or((" ", theme::PLAIN), theme::severity);
    let label = listed.address.label();
    // The name matters more than its sort, which the other pane shows too.
    let mut sort = format!(" {}", sort_of(&listed.address.file));
    let room = usize::from(width).saturating_sub(2);
    if width_of(&label) + sort.len() > room {
        sort.clear();
    }
    Line::from(vec![
        Span::styled(format!("{sign} "), style),
        fit(&label, room - sort.len()).into(),
        Span::styled(sort, theme::FAINT),
    ])
}

fn finding_lines(index: usize, editor: &Editor, width: u16) -> Vec<Line<'static>> {
    let finding: &Finding = &editor.checked.findings[index];
    let (sign, style) = theme::severity(finding.severity);
    let mut lines = hang(&format!("  {sign} "), &finding.message, width, style);
    let suggestions = &editor.checked.sites[index].suggestions;
    if !suggestions.is_empty() {
        let doubt = finding.fix.doubt.as_ref().map(|doubt| format!("; but {doubt}"));
        let text = suggestions.join(", or ") + &doubt.unwrap_or_default();
        lines.extend(hang("  → ", &text, width, theme::ACCENT));
    }
    lines
}

fn own_lines(row: &ObjectRow, key_width: usize, width: u16) -> Vec<Line<'static>> {
    match &row.part {
        Part::Unique(..) => hang("• ", &row.text, width, theme::PLAIN),
        Part::Unfinished(_) => hang("✎ ", &format!("Unfinished: {}", row.text), width, theme::DOUBT),
        Part::NewUnique(slot) if slot.key == "uniques" => vec![Line::styled("+ Add a unique", theme::ACCENT)],
        Part::NewUnique(slot) => vec![Line::styled(format!("+ Add to {}", slot.key), theme::ACCENT)],
        Part::NewField => vec![Line::styled("+ Set another field", theme::ACCENT)],
        Part::Field(key) => {
            let key = Span::styled(format!("  {} ", fit(key, key_width)), theme::FAINT);
            let value = cut(&row.text, usize::from(width).saturating_sub(key_width + 3));
            vec![Line::from(vec![key, value.into()])]
        }
    }
}

/// Each line with its row, and whether it is that row's own text.
fn row_lines(browser: &Browser, editor: &Editor, width: u16) -> Vec<(usize, bool, Line<'static>)> {
    let rows = &browser.rows;
    let key_length = |row: &ObjectRow| if let Part::Field(key) = &row.part { key.len() } else { 0 };
    let key_width = rows
        .iter()
        .map(key_length)
        .max()
        .unwrap_or(0)
        .min(usize::from(width) / 2);
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        lines.extend(
            own_lines(row, key_width, width)
                .into_iter()
                .map(|line| (index, true, line)),
        );
        let mut below: Vec<Line> = row
            .findings
            .iter()
            .flat_map(|finding| finding_lines(*finding, editor, width))
            .collect();
        if browser.is_inside && index == browser.row {
            below.extend(
                row.matches
                    .iter()
                    .flat_map(|sentence| hang("    ", sentence, width, theme::FAINT)),
            );
        }
        if matches!(row.part, Part::NewUnique(_)) {
            below.push(Line::default());
        }
        lines.extend(below.into_iter().map(|line| (index, false, line)));
    }
    lines
}

pub fn arrange(browser: &mut Browser, area: Rect, editor: &Editor) {
    let panes = panes(area, editor);
    browser
        .objects
        .fit(editor.listed.len(), inside_frame(panes.objects).height.into(), 1);
    let inside = inside_frame(panes.rows);
    let lines = row_lines(browser, editor, inside.width);
    let first = lines.partition_point(|(row, ..)| *row < browser.row);
    let end = lines.partition_point(|(row, ..)| *row <= browser.row);
    browser.top = browser.top.max(end.saturating_sub(inside.height.into())).min(first);
}

pub fn draw(browser: &Browser, canvas: &mut Canvas, area: Rect, editor: &Editor) {
    let panes = panes(area, editor);
    // Those that the screen shows: beside their lines, or above the panes.
    let beside = &editor.checked.findings[..editor.checked.sites.len()];
    let findings = beside.iter().chain(errors_above(editor));
    let status = if findings.clone().next().is_none() {
        "no findings".to_owned()
    } else {
        tally(findings)
    };
    draw_title(
        canvas,
        panes.title,
        &[&editor.name(), &count(editor.checked.uniques, "unique"), &status],
    );
    canvas.lines(panes.trouble.0, panes.trouble.1);
    let Some(shown) = editor.listed.get(browser.objects.at) else {
        let text = format!(
            "\nThis mod has nothing in it yet. {} adds a nation, a unit or anything else.",
            Action::NewUnit.key()
        );
        let area = inset(panes.objects.union(panes.rows));
        return canvas.lines(
            area,
            text.lines()
                .flat_map(|line| wrap(line, area.width, theme::PLAIN))
                .collect(),
        );
    };

    let mut inside = canvas.frame(panes.objects, &count(editor.listed.len(), "object"));
    let window = browser.objects.window(editor.listed.len());
    canvas.frame_scrollbar(inside, window.clone(), editor.listed.len());
    for index in window {
        let mut line = object_line(&editor.listed[index], inside.width);
        let is_shown = index == browser.objects.at;
        if is_shown {
            line = line.style(theme::KEY);
        }
        canvas.row(take_top(&mut inside, 1), index, line, is_shown && !browser.is_inside);
    }

    let mut inside = canvas.frame(
        panes.rows,
        &format!("{} · {}", shown.address.label(), shown.address.file),
    );
    let lines = row_lines(browser, editor, inside.width);
    let window = browser.top..(browser.top + usize::from(inside.height)).min(lines.len());
    canvas.frame_scrollbar(inside, window.clone(), lines.len());
    let first_of_highlight = lines.partition_point(|(row, ..)| *row < browser.row);
    for (index, (row, is_own, line)) in lines.into_iter().enumerate().skip(window.start).take(window.len()) {
        let strip = take_top(&mut inside, 1);
        if index == first_of_highlight {
            canvas.pointed_row(strip, Hit::Field(row), line, browser.is_inside);
        } else {
            canvas.hit_row(
                strip,
                Hit::Field(row),
                line,
                is_own && browser.is_inside && row == browser.row,
            );
        }
    }
}
