//! A page's rows, the list that opens beneath one, and the notes at its foot.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Wizard;
use super::editor::Editor;
use crate::compose::{Choice, Manner, PageRow, Step, Topic};
use crate::model::Finding;
use crate::rules::text::length;
use crate::tui::keys::{Action, Scope};
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, fit, hang, take_bottom, take_left, take_top, wrap};
use crate::tui::widgets::findings;

const POINTER: u16 = 2;
const LABEL: u16 = 12;
/// Kept free for notes when deciding how tightly to set the rows, so that they don't shift with the focus.
const NOTE_ROWS: usize = 2;
const MOST_NOTE_ROWS: usize = 5;
/// The rows of an ability with two grants, with gaps and notes.
const LONGEST_PAGE: usize = 24;

/// Where the parts of a page go.
struct Layout {
    /// Each row in view, by its index.
    rows: Vec<(usize, Rect)>,
    openers: Rect,
    dropdown: Rect,
    notes: Rect,
}

fn sign(finding: &Finding) -> Span<'static> {
    let (sign, style) = theme::severity(finding.severity);
    Span::styled(format!("{sign} "), style)
}

/// `1 Velocity  2 Recon`, wrapped between the choices.
fn legend<A>(lead: &str, choices: &[Choice<A>], width: usize) -> Vec<Line<'static>> {
    let mut lines = vec![Line::styled(lead.to_owned(), theme::PLAIN)];
    for choice in choices
        .iter()
        .filter(|choice| choice.is_offered() && !choice.key.is_empty())
    {
        let spans = [
            Span::styled(format!("  {}", choice.key), theme::KEY),
            format!(" {}", choice.label).into(),
        ];
        let needed: usize = spans.iter().map(Span::width).sum();
        match lines.last_mut() {
            Some(line) if line.width() + needed <= width => line.extend(spans),
            _ => lines.push(Line::from(spans.to_vec())),
        }
    }
    lines
}

impl Wizard {
    fn focused_row(&self) -> Option<&PageRow> {
        self.view.rows.iter().find(|row| row.step == self.draft.at)
    }

    /// A slot's list of abilities takes the page, until words are typed into it.
    fn is_listing_abilities(&self) -> bool {
        self.draft.at.topic() == Some(Topic::Pick) && matches!(&self.editor, Editor::Open(list) if list.words.is_none())
    }

    /// The lines between the focused row and its list.
    fn opener_lines(&self, width: u16) -> Vec<Line<'static>> {
        match &self.editor {
            Editor::Open(list) if !list.openers.is_empty() && list.picker.typed_text().is_empty() => {
                legend("A digit starts a new one:", &list.openers, width.into())
            }
            _ => Vec::new(),
        }
    }

    fn text_notes(&self, width: u16) -> Vec<Line<'static>> {
        let Editor::Text(field, rule) = &self.editor else {
            return Vec::new();
        };
        let characters = length(field.value());
        let mut lines = Vec::new();
        match self.focused_row().and_then(|row| row.finding.as_ref()) {
            // Text that is merely not finished yet is no mistake.
            Some(finding) if characters < rule.map_or(1, |rule| rule.limit.min) => {
                return wrap(&finding.message, width, theme::FAINT);
            }
            Some(finding) => lines.extend(findings::one(finding, width)),
            None => {}
        }
        // The count takes a row, so it waits until it matters.
        if let Some(rule) = rule
            && characters * 2 > rule.limit.max
        {
            lines.push(Line::styled(format!("{characters} / {}", rule.limit.max), theme::FAINT));
        }
        lines
    }

    fn notes(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = self.text_notes(width);
        if self.editor.dropdown().is_none()
            && !matches!(self.editor, Editor::Text(..))
            && let Some(finding) = self.focused_row().and_then(|row| row.finding.as_ref())
        {
            lines.extend(findings::one(finding, width));
        }
        lines.extend(self.view.fault.iter().flat_map(|fault| findings::one(fault, width)));
        for (index, rival) in self.view.rivals.iter().enumerate() {
            let key = Action::UseRival.key();
            let text = match (index, rival.slot) {
                (0, Some(_)) => format!("{} {key} uses that one.", rival.text),
                (0, None) => format!("{} {key} goes there.", rival.text),
                _ => rival.text.clone(),
            };
            lines.extend(hang("! ", &text, width, theme::DOUBT));
        }
        if self.draft.at != Step::Review && !self.view.hint.is_empty() {
            let mut hint = self.view.hint.clone();
            if matches!(&self.editor, Editor::Text(field, _) if field.is_selected) {
                hint = format!("Type to replace this text, or press {} to edit it.", Action::Left.key());
            } else if self.view.lacks_a_meaning {
                hint += &format!(
                    " Press {} to write it yourself.",
                    Action::Glossary.key_in(Scope::Wizard)
                );
            }
            lines.extend(wrap(&hint, width, theme::FAINT));
        }
        lines
    }

    /// The indices of the rows to show, with `None` for a gap. Gaps go first where room is short, then fixed rows.
    fn spaced_rows(&self, height: usize) -> Vec<Option<usize>> {
        let rows = &self.view.rows;
        if self.is_listing_abilities() {
            return Vec::new();
        }
        let room = height.saturating_sub(NOTE_ROWS);
        let has_gaps = rows.len() + rows.iter().filter(|row| row.starts_group).count() <= room;
        let mut spaced = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            if row.starts_group && has_gaps {
                spaced.push(None);
            }
            if row.manner != Manner::Fixed || rows.len() <= room {
                spaced.push(Some(index));
            }
        }
        spaced
    }

    fn dropdown_height(&self, width: u16) -> usize {
        self.editor.dropdown().map_or(0, |picker| picker.height(width))
    }

    fn layout(&self, mut area: Rect) -> Layout {
        let spaced = self.spaced_rows(area.height.into());
        let is_focused = |index: usize| self.view.rows[index].step == self.draft.at;
        let focus = spaced.iter().position(|row| row.is_some_and(is_focused));
        let text_rows = match &self.editor {
            Editor::Text(field, _) => field.height(area.width.saturating_sub(LABEL)),
            _ => 1,
        };
        let indent = if focus.is_some() && area.width >= 50 {
            POINTER
        } else {
            0
        };
        let dropdown_rows = self.dropdown_height(area.width.saturating_sub(indent));

        let height = usize::from(area.height);
        let spare = height.saturating_sub(spaced.len() + dropdown_rows + text_rows - 1);
        let note_rows = self.notes(area.width).len().min(spare.clamp(NOTE_ROWS, MOST_NOTE_ROWS));
        let notes = take_bottom(&mut area, note_rows.min(height / 4 + 1));
        let mut layout = Layout {
            rows: Vec::new(),
            openers: Rect::ZERO,
            dropdown: Rect::ZERO,
            notes,
        };
        let Some(focus) = focus else {
            let lead = self.opener_lines(area.width).len().min(usize::from(area.height) / 3);
            layout.openers = take_top(&mut area, lead);
            layout.dropdown = take_top(&mut area, dropdown_rows);
            return layout;
        };

        // The page scrolls only as far as it takes to have the focused row and its list in view.
        let first = (focus + text_rows + dropdown_rows)
            .saturating_sub(area.height.into())
            .min(focus);
        for (position, row) in spaced.iter().enumerate().skip(first) {
            let spot = take_top(&mut area, if position == focus { text_rows } else { 1 });
            if let Some(index) = *row
                && !spot.is_empty()
            {
                layout.rows.push((index, spot));
            }
            if position == focus {
                layout.dropdown = take_top(&mut area, dropdown_rows);
                take_left(&mut layout.dropdown, indent);
            }
        }
        // In a tall window the notes stay close to the rows.
        layout.notes.y = layout.notes.y.min(area.y + 1);
        layout
    }

    pub(super) fn arrange_rows(&mut self, area: Rect) {
        // A grid of buffs has no room for their targets, so a tall page lists them.
        let spare = usize::from(area.height).saturating_sub(LONGEST_PAGE);
        let is_buff = self.draft.at.grant().is_some();
        if let Editor::Open(list) = &mut self.editor
            && is_buff
        {
            list.picker.list_if_it_fits(spare);
        }
        let dropdown = self.layout(area).dropdown;
        if self.editor.dropdown().is_some()
            && let Some(picker) = self.editor.picker_mut()
        {
            picker.arrange(dropdown);
        }
    }

    pub(super) fn draw_rows(&self, canvas: &mut Canvas, area: Rect) {
        let layout = self.layout(area);
        for (index, spot) in layout.rows {
            self.draw_row(canvas, spot, index);
        }
        canvas.lines(layout.openers, self.opener_lines(area.width));
        if let Some(picker) = self.editor.dropdown() {
            picker.draw(canvas, layout.dropdown);
        }
        if self.draft.at == Step::Review {
            let top = layout.dropdown.bottom() + 1;
            let room = Rect {
                y: top,
                height: layout.notes.y.saturating_sub(top),
                ..area
            };
            let lines = self
                .view
                .hint
                .lines()
                .flat_map(|line| wrap(line, area.width, theme::PLAIN));
            canvas.lines(room, lines.collect());
        }
        canvas.lines(layout.notes, self.notes(area.width));
    }

    fn draw_row(&self, canvas: &mut Canvas, mut area: Rect, index: usize) {
        let row = &self.view.rows[index];
        let is_focused = row.step == self.draft.at;
        if row.manner != Manner::Fixed {
            canvas.hits.push((area, Hit::Field(index)));
        }
        let is_unstarted = row.value.trim().is_empty() && !self.draft.is_answered(row.step);
        let pointer = match &row.finding {
            _ if is_focused => Span::styled("▸ ", theme::KEY),
            Some(finding) if !is_unstarted => sign(finding),
            _ => "  ".into(),
        };
        let label_style = match row.manner {
            _ if is_focused => theme::KEY,
            Manner::Fixed => theme::FAINT,
            _ => theme::PLAIN,
        };
        let label = Span::styled(fit(&row.label, LABEL.into()), label_style);
        canvas.line(area, vec![pointer, label]);
        if let (true, Editor::Text(field, _)) = (is_focused, &self.editor) {
            take_left(&mut area, LABEL);
            return field.draw(canvas, area, "", true);
        }
        take_left(&mut area, POINTER + LABEL - 1);
        if row.manner == Manner::InLine {
            return self.draw_values(canvas, area, index);
        }
        take_left(&mut area, 1);
        let line = value_line(row, canvas.tints.of(&row.value), area.width.into(), is_focused);
        canvas.line(area, line);
    }

    fn draw_values(&self, canvas: &mut Canvas, mut area: Rect, index: usize) {
        let row = &self.view.rows[index];
        let focused = if row.step == self.draft.at {
            self.editor.picker()
        } else {
            None
        };
        let current = match focused.and_then(|picker| picker.highlighted()) {
            Some(choice) => row.values.iter().position(|value| *value == choice.label),
            None => row.current,
        };
        let width_of = |values: &[String]| values.iter().map(|value| value.width() + 2).sum::<usize>();
        let fits = |first: &usize| width_of(&row.values[*first..=current.unwrap_or(*first)]) < area.width.into();
        let first = (0..current.unwrap_or(0)).find(fits).or(current).unwrap_or(0);
        if first > 0 {
            canvas.text(take_left(&mut area, 1), "‹", theme::FAINT);
        }
        for (position, value) in row.values.iter().enumerate().skip(first) {
            let is_current = current == Some(position);
            if !is_current && value.width() + 2 > area.width.into() {
                return canvas.text(area, "›", theme::FAINT);
            }
            let tint = canvas.tints.of(value);
            let (text, style) = match (is_current, focused.is_some()) {
                (true, true) => (format!("[{value}]"), theme::HIGHLIGHT),
                (true, false) => (format!("[{value}]"), theme::STRONG.patch(tint)),
                (false, true) => (format!(" {value} "), tint),
                (false, false) => (format!(" {value} "), theme::PLAIN),
            };
            let spot = take_left(&mut area, text.width() as u16);
            canvas.text(spot, &text, style);
            canvas.hits.push((spot, Hit::Value(index, position)));
        }
        if row.unit.width() < area.width.into() {
            canvas.text(area, &format!(" {}", row.unit), theme::FAINT);
        }
    }
}

fn value_line(row: &PageRow, tint: Style, width: usize, is_focused: bool) -> Line<'static> {
    let is_required = row.finding.as_ref().is_some_and(Finding::is_error);
    let value = match (row.value.trim(), row.manner) {
        ("", _) if is_required => Span::styled("required", theme::FAINT),
        ("", Manner::Typed) => Span::styled("optional", theme::FAINT),
        ("", _) => Span::styled("none", theme::FAINT),
        (value, Manner::Fixed) => Span::styled(cut(value, width.saturating_sub(7)), tint),
        (value, Manner::Listed) => Span::styled(cut(value, width.saturating_sub(2)), theme::STRONG),
        (value, _) => Span::styled(cut(value, width), theme::STRONG),
    };
    let ending = match row.manner {
        Manner::Fixed => Span::styled("  fixed", theme::FAINT),
        Manner::Listed => Span::styled(" ▾", if is_focused { theme::KEY } else { theme::FAINT }),
        Manner::Typed | Manner::InLine => Span::default(),
    };
    Line::from(vec![value, ending])
}
