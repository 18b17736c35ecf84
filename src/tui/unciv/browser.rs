//! The editor's one screen: the mod's objects, and beside them the uniques and fields of one.

use std::ops::Range;

use ratatui::layout::Rect;

use super::composing::Composing;
use super::{ModEditorState, dialogs, panes};
use crate::games::unciv::composer::Composer;
use crate::games::unciv::editor::rows::{ObjectRow, Part};
use crate::games::unciv::editor::{Address, Editor, UniqueSlot};
use crate::store::document::OpenDocument;
use crate::tui::keys::{Action, Scope};
use crate::tui::screen::{AppState, Highlight, Nav, Screen};
use crate::tui::widgets::canvas::{Canvas, Hit};
use crate::tui::widgets::cursor::Cursor;

#[derive(Default)]
pub struct Browser {
    /// Among the editor's objects.
    pub objects: Cursor,
    shown: Option<Address>,
    pub rows: Vec<ObjectRow>,
    pub row: usize,
    /// The first line of the rows that is in view.
    pub top: usize,
    /// Whether the keys are for the rows, rather than for the objects.
    pub is_inside: bool,
}

fn compose(slot: &UniqueSlot, state: &ModEditorState) -> Nav<ModEditorState> {
    let editor = &state.editor;
    let unfinished = editor.unfinished.iter().find(|unfinished| unfinished.slot == *slot);
    let line = unfinished.map_or(&slot.replaces, |unfinished| &unfinished.line);
    let composer = Composer::of_line(editor.judge(), editor.location(slot), line);
    Nav::push(Composing::new(slot.clone(), composer, state))
}

impl Browser {
    pub fn new(state: &mut ModEditorState) -> Browser {
        let mut browser = Browser::default();
        browser.refresh(state);
        browser
    }

    fn show(&mut self, editor: &Editor) {
        self.objects.at = self.objects.at.min(editor.listed.len().saturating_sub(1));
        let listed = editor.listed.get(self.objects.at);
        self.shown = listed.map(|listed| listed.address.clone());
        self.rows = listed.map(|listed| editor.rows(listed)).unwrap_or_default();
        self.row = self.row.min(self.rows.len().saturating_sub(1));
        self.is_inside &= !self.rows.is_empty();
    }

    fn go_to(&mut self, object: usize, editor: &Editor) {
        self.objects.at = object;
        (self.row, self.top) = (0, 0);
        self.show(editor);
    }

    fn current(&self) -> Option<&ObjectRow> {
        if self.is_inside { self.rows.get(self.row) } else { None }
    }

    fn part(&self) -> Option<&Part> {
        self.current().map(|row| &row.part)
    }

    /// The highlighted row's first finding that has a suggestion.
    fn suggestion(&self, editor: &Editor) -> Option<usize> {
        let mut findings = self.current()?.findings.iter().copied();
        findings.find(|index| {
            editor.checked.findings[*index].fix.has_edits() || editor.checked.sites[*index].unfinished.is_some()
        })
    }

    /// Where a new unique goes: into the list that the highlight is in, or else the first.
    fn slot_for_a_new_one(&self) -> Option<&UniqueSlot> {
        let mut rows = self
            .rows
            .iter()
            .skip(if self.is_inside { self.row } else { 0 })
            .chain(&self.rows);
        rows.find_map(|row| match &row.part {
            Part::NewUnique(slot) => Some(slot),
            _ => None,
        })
    }

    /// Goes round from the last finding to the first, or the other way.
    fn go_to_finding(&mut self, is_forwards: bool, editor: &Editor) {
        let pick = |rows: &[ObjectRow], among: Range<usize>| {
            let mut found = among.filter(|index| !rows[*index].findings.is_empty());
            if is_forwards { found.next() } else { found.next_back() }
        };
        let ahead = match (is_forwards, self.is_inside) {
            (true, true) => self.row + 1..self.rows.len(),
            (true, false) => 0..self.rows.len(),
            (false, _) => 0..self.row,
        };
        let further = pick(&self.rows, ahead);
        if further.is_none() {
            let count = editor.listed.len();
            let steps = (1..=count).map(|step| if is_forwards { step } else { count - step });
            let mut others = steps.map(|step| (self.objects.at + step) % count);
            if let Some(object) = others.find(|object| editor.listed[*object].worst.is_some()) {
                self.go_to(object, editor);
            }
        }
        self.row = further.or(pick(&self.rows, 0..self.rows.len())).unwrap_or(self.row);
        self.is_inside = true;
    }

    fn row_of_unique(&self, text: &str) -> Option<usize> {
        let is_it = |row: &ObjectRow| matches!(row.part, Part::Unique(..)) && row.text == text;
        if self.rows.get(self.row).is_some_and(is_it) {
            return Some(self.row);
        }
        self.rows.iter().position(is_it)
    }

    fn step(&mut self, action: Action, editor: &Editor) {
        if !self.is_inside {
            self.objects.step(action, editor.listed.len());
            return self.go_to(self.objects.at, editor);
        }
        let wanted = match action {
            Action::Up => self.row.saturating_sub(1),
            Action::Down => self.row + 1,
            Action::PageUp | Action::First => 0,
            _ => usize::MAX,
        };
        self.row = wanted.min(self.rows.len().saturating_sub(1));
    }

    fn open(&self, address: &Address, state: &mut ModEditorState) -> Nav<ModEditorState> {
        match self.part() {
            Some(Part::Unique(slot, _) | Part::Unfinished(slot) | Part::NewUnique(slot)) => compose(slot, state),
            Some(Part::Field(key)) => dialogs::field(address, key, state),
            Some(Part::NewField) | None => dialogs::new_field(address, state),
        }
    }

    fn remove(&self, address: &Address, editor: &mut Editor) -> Result<String, String> {
        let said = match self.part() {
            Some(Part::Unique(slot, index)) => editor.remove_unique(slot, *index)?,
            Some(Part::Unfinished(slot)) => return editor.keep_unfinished(slot, "").map(|()| "Discarded.".into()),
            Some(Part::Field(key)) => editor.remove_field(address, key)?,
            Some(Part::NewUnique(_) | Part::NewField) => return Err("There is nothing here to remove.".into()),
            None => editor.remove_object(address)?,
        };
        Ok(format!("{said} {} undoes it.", Action::Undo.key()))
    }

    fn shift(&self, by: isize, state: &mut ModEditorState) {
        if let Some(Part::Unique(slot, index)) = self.part() {
            let result = state.editor.swap_uniques(slot, *index, index.wrapping_add_signed(by));
            state.report(result);
        }
    }

    fn fix(&self, is_for_repeats: bool, state: &mut ModEditorState) -> Nav<ModEditorState> {
        let editor = &state.editor;
        let Some(finding) = self.suggestion(editor) else {
            return Nav::Stay;
        };
        if let (Some(line), Some(Part::Unique(slot, _))) = (&editor.checked.sites[finding].unfinished, self.part()) {
            let composer = Composer::of_line(editor.judge(), editor.location(slot), line);
            return Nav::push(Composing::new(slot.clone(), composer, state));
        }
        let findings = if is_for_repeats {
            editor.repeats(finding)
        } else {
            vec![finding]
        };
        dialogs::take_suggestion(findings, state)
    }

    fn change(&self, action: Action, editor: &mut Editor) -> Option<Result<String, String>> {
        Some(match action {
            Action::Undo => editor.undo(),
            Action::Redo => editor.redo(),
            Action::Delete => self.remove(self.shown.as_ref()?, editor),
            _ => return None,
        })
    }
}

impl Screen<ModEditorState> for Browser {
    fn scope(&self) -> Scope {
        Scope::Mod
    }

    fn enabled(&self, action: Action, state: &ModEditorState) -> bool {
        let editor = &state.editor;
        match action {
            Action::Fix => self.suggestion(editor).is_some(),
            Action::FixRepeats => self.suggestion(editor).is_some_and(|index| {
                editor.checked.sites[index].unfinished.is_none() && editor.repeats(index).len() > 1
            }),
            Action::MoveUp | Action::MoveDown => matches!(self.part(), Some(Part::Unique(..))),
            Action::Delete => self.shown.is_some() && !matches!(self.part(), Some(Part::NewUnique(_) | Part::NewField)),
            Action::NewUnique => self.slot_for_a_new_one().is_some(),
            Action::NextFinding | Action::PreviousFinding => editor.listed.iter().any(|listed| listed.worst.is_some()),
            Action::Left => self.is_inside,
            Action::Right => self.shown.is_some() && !self.is_inside,
            Action::Open => self.is_inside,
            Action::Search | Action::NewField | Action::Up | Action::Down => self.shown.is_some(),
            _ => true,
        }
    }

    fn label(&self, action: Action, state: &ModEditorState) -> Option<String> {
        match (action, self.part()) {
            (Action::FixRepeats, _) => Some(format!(
                "fix all {}",
                state.editor.repeats(self.suggestion(&state.editor)?).len()
            )),
            (Action::Open, Some(Part::Unfinished(_))) => Some("go on with it".into()),
            (Action::Open, Some(Part::NewUnique(_) | Part::NewField)) => Some("add".into()),
            _ => None,
        }
    }

    fn uses_highlight(&self, action: Action) -> bool {
        use Action::{Delete, Fix, FixRepeats, MoveDown, MoveUp, NewField, NewUnique, Open};
        matches!(
            action,
            Open | Delete | Fix | FixRepeats | MoveUp | MoveDown | NewUnique | NewField
        )
    }

    fn act(&mut self, action: Action, state: &mut ModEditorState) -> Nav<ModEditorState> {
        match (action, self.shown.clone()) {
            (Action::Left | Action::Right, _) => self.is_inside = action == Action::Right,
            (movement, _) if movement.is_movement() => self.step(movement, &state.editor),
            (Action::NextFinding | Action::PreviousFinding, _) => {
                self.go_to_finding(action == Action::NextFinding, &state.editor)
            }
            (Action::MoveUp, _) => self.shift(-1, state),
            (Action::MoveDown, _) => self.shift(1, state),
            (Action::NewUnit, _) => return dialogs::new_object(state),
            (Action::Fix | Action::FixRepeats, _) => return self.fix(action == Action::FixRepeats, state),
            (Action::Search, _) => return dialogs::search(state),
            (Action::Done, _) => drop(self.refresh(state)),
            (Action::Open, Some(address)) => return self.open(&address, state),
            (Action::NewField, Some(address)) => return dialogs::new_field(&address, state),
            (Action::NewUnique, _) => return self.slot_for_a_new_one().map_or(Nav::Stay, |slot| compose(slot, state)),
            _ => {
                if let Some(result) = self.change(action, &mut state.editor) {
                    state.report(result);
                }
            }
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, state: &mut ModEditorState) -> Nav<ModEditorState> {
        match hit {
            Hit::Row(object) => {
                self.is_inside = false;
                self.go_to(object, &state.editor);
            }
            Hit::Field(row) if self.is_inside && row == self.row => return Nav::Send(Action::Open),
            Hit::Field(row) => (self.row, self.is_inside) = (row, true),
            _ => {}
        }
        Nav::Stay
    }

    fn refresh(&mut self, state: &mut ModEditorState) -> Highlight {
        let seen = |browser: &Browser| {
            (
                browser.shown.clone(),
                browser.current().map(|row| (row.part.clone(), row.text.clone())),
            )
        };
        let before = seen(self);
        let wanted = state.wanted.take();
        let address = wanted.as_ref().or(self.shown.as_ref());
        match state
            .editor
            .listed
            .iter()
            .position(|listed| Some(&listed.address) == address)
        {
            Some(object) if wanted.is_some() => {
                self.go_to(object, &state.editor);
                let unique = state.wanted_unique.take().and_then(|text| self.row_of_unique(&text));
                let unfinished = self.rows.iter().position(|row| matches!(row.part, Part::Unfinished(_)));
                self.row = unique.or(unfinished).unwrap_or(0);
                self.is_inside = true;
                return Highlight::Kept;
            }
            Some(object) => self.objects.at = object,
            None => {}
        }
        self.show(&state.editor);
        // The highlight follows a unique that has moved.
        if let (_, Some((Part::Unique(..), text))) = &before
            && self.shown == before.0
            && let Some(row) = self.row_of_unique(text)
        {
            self.row = row;
            return Highlight::Kept;
        }
        if seen(self) == before {
            Highlight::Kept
        } else {
            Highlight::changed("What was highlighted")
        }
    }

    fn arrange(&mut self, area: Rect, state: &ModEditorState) {
        panes::arrange(self, area, &state.editor);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &ModEditorState) {
        panes::draw(self, canvas, area, &state.editor);
    }
}
