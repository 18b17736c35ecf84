//! One entry on one page: its rows, the ini text that they make, and what the game will do with that.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::explanation::Explanation;
use super::{XcomState, dialogs};
use crate::games::xcom::compose::edit_flow::{Answer, EditFlow};
use crate::games::xcom::compose::editor::Draft;
use crate::games::xcom::compose::page::{EntryRow, rows};
use crate::games::xcom::compose::tree::Tree;
use crate::games::xcom::fix::MissingModes;
use crate::tui::dialog::{self, item};
use crate::tui::keys::{Action, Scope};
use crate::tui::pager::Pager;
use crate::tui::screen::{AppState, Highlight, Nav, Screen};
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, fit, inside_frame, take_bottom, take_left, take_top};
use crate::tui::widgets::cursor::Cursor;
use crate::tui::widgets::heading::draw_title;

/// After the entry's own rows.
const LAST_ROWS: [(&str, Action); 2] = [
    ("+ Change something else", Action::NewField),
    ("Save it", Action::Submit),
];

/// From this width, the three panes stand side by side.
const WIDE: u16 = 150;

pub struct Page {
    draft: Draft,
    entry: Tree,
    /// For undo.
    earlier: Vec<Tree>,
    rows: Vec<EntryRow>,
    cursor: Cursor,
    explanation: Explanation,
    /// Whether it lacks a guard, a mode or quotes.
    can_be_fixed: bool,
    /// For the title.
    status: &'static str,
}

struct Panes {
    title: Rect,
    form: Rect,
    ini: Rect,
    meaning: Rect,
}

/// The row's value, among the others where they fit.
fn value_spans(row: &EntryRow, room: usize) -> Vec<Span<'static>> {
    let Some(position) = row.position() else {
        return vec![Span::styled(cut(&row.value, room), theme::STRONG)];
    };
    let words = row.words();
    let all_fit = words.iter().map(|word| word.len() + 2).sum::<usize>() <= room;
    let mut spans = Vec::new();
    for (index, word) in words.iter().enumerate() {
        if index == position {
            spans.push(Span::styled(format!("[{word}]"), theme::STRONG));
        } else if all_fit {
            spans.push(Span::styled(format!(" {word} "), theme::FAINT));
        }
    }
    if !all_fit {
        spans.push(Span::styled(" ‹›", theme::FAINT));
    }
    spans
}

fn row_line(row: &EntryRow, width: usize) -> Line<'static> {
    let label = format!("{}{}", "  ".repeat(row.depth), row.label);
    // A long value may take the room that lines the others up, and then some of its label's.
    let lined_up = (width / 3).min(width.saturating_sub(row.value.len() + 1));
    let most = width.saturating_sub(row.value.len().min(width * 3 / 4) + 3).max(7);
    let label = fit(&label, label.len().min(most).max(lined_up));
    let room = width.saturating_sub(label.chars().count() + 1);
    let mut line = Line::from(format!("{label} "));
    line.extend(value_spans(row, room));
    line
}

impl Page {
    pub fn new(draft: Draft, state: &mut XcomState) -> Page {
        let mut page = Page {
            entry: Tree::parse(&draft.text).unwrap_or(Tree::Struct(Vec::new())),
            draft,
            earlier: Vec::new(),
            rows: Vec::new(),
            cursor: Cursor::default(),
            explanation: Explanation::default(),
            can_be_fixed: false,
            status: "",
        };
        page.refresh(state);
        page
    }

    pub fn starting(entry: &Tree, state: &mut XcomState) -> Page {
        let mut page = Page::new(Draft::default(), state);
        page.hold(entry.clone(), state);
        page
    }

    fn row(&self) -> Option<&EntryRow> {
        self.rows.get(self.cursor.at)
    }

    /// Makes this the entry, and keeps it as a draft.
    fn hold(&mut self, entry: Tree, state: &mut XcomState) {
        let draft = Draft {
            saved: self.draft.saved.clone(),
            text: entry.ini("\n"),
        };
        // An entry that only names its ability is no work yet.
        let is_work = entry.fields().len() > 1 || !draft.saved.is_empty();
        if let Err(reason) = state.editor.keep(&self.draft, is_work.then_some(&draft)) {
            state.notices.complain(reason);
        }
        state.wanted = Some(entry.text_of("Ability"));
        (self.draft, self.entry) = (draft, entry);
        self.refresh(state);
    }

    fn change(&mut self, entry: Tree, state: &mut XcomState) {
        let count = self.rows.len();
        self.earlier.push(self.entry.clone());
        self.hold(entry, state);
        if self.rows.len() > count {
            self.cursor.at = self.rows.len();
        }
    }

    /// Where a mode is missing, only the writer knows which is meant.
    fn fix(&mut self, state: &mut XcomState) -> Nav<XcomState> {
        let fixed = |modes| state.editor.fixed_entry(&self.entry, modes);
        let (Some(merging), Some(as_today)) = (fixed(MissingModes::Merge), fixed(MissingModes::AsToday)) else {
            return Nav::Stay;
        };
        if merging == as_today {
            self.change(merging, state);
            return Nav::Stay;
        }
        let choice = |label: &str, key: &str, entry: Tree| {
            let answer = move |state: &mut XcomState| {
                state.answered = Some(entry.clone());
                Nav::Send(Action::Done)
            };
            item(label, answer).key(key)
        };
        dialog::menu(
            "Which mode is meant?",
            "Without a mode, what the entry lists replaces what the ability has.",
            vec![
                choice("Merge: keep what the ability has", "m", merging),
                choice("Replace it, as the entry does today", "r", as_today),
            ],
        )
    }

    /// Takes the next value that the checker allows, going round.
    fn step_value(&mut self, is_forwards: bool, state: &mut XcomState) {
        let Some((row, address)) = self.row().and_then(|row| Some((row, row.edits.clone()?))) else {
            return;
        };
        let flow = EditFlow::to_change(&self.entry, address);
        let count = row.variants.len();
        let mut refusal = None;
        for distance in 1..count {
            let index = (row.position().unwrap_or(0) + if is_forwards { distance } else { count - distance }) % count;
            match flow.answer(&Answer::Value(row.variants[index].into()), &state.editor) {
                Ok(done) => return self.change(done.entry, state),
                Err(reason) => refusal = refusal.or(Some(reason)),
            }
        }
        state.notices.complain(refusal.unwrap_or_default());
    }

    fn remove(&mut self, state: &mut XcomState) {
        let Some(address) = self.row().and_then(|row| row.removes.as_ref()) else {
            return;
        };
        let mut entry = self.entry.clone();
        entry.remove(address);
        self.change(entry, state);
        state.notices.say(format!("Removed. {} undoes it.", Action::Undo.key()));
    }

    fn save(&self, state: &mut XcomState) -> Nav<XcomState> {
        if self.entry.fields().len() <= 1 {
            return state.refuse("It changes nothing yet; add a change first.");
        }
        state.wanted = Some(self.entry.text_of("Ability"));
        match state.editor.save(&self.draft) {
            Ok(said) => {
                state.notices.say(said);
                let is_new = self.draft.saved.is_empty() && self.entry.get("Create").is_some();
                if is_new && !state.editor.grants(&self.entry.text_of("Ability")) {
                    return Nav::PopThen(Box::new(dialogs::owner(&self.entry, state)));
                }
                Nav::Pop
            }
            Err(reason) => state.refuse(reason),
        }
    }

    fn open(&self, state: &mut XcomState) -> Nav<XcomState> {
        match self.row() {
            Some(EntryRow {
                edits: Some(address), ..
            }) => dialogs::run(EditFlow::to_change(&self.entry, address.clone()), state),
            Some(_) => Nav::Stay,
            None => Nav::Send(LAST_ROWS[(self.cursor.at - self.rows.len()).min(1)].1),
        }
    }

    fn panes(&self, mut area: Rect) -> Panes {
        let title = take_top(&mut area, 1);
        let Rect { width, height, .. } = area;
        if width >= WIDE {
            let (form, ini) = (
                take_left(&mut area, width * 3 / 10),
                take_left(&mut area, width * 2 / 5),
            );
            return Panes {
                title,
                form,
                ini,
                meaning: area,
            };
        }
        let needed = self.explanation.meaning(inside_frame(area).width).len() + 2;
        let spare = usize::from(height).saturating_sub(self.rows.len() + LAST_ROWS.len() + 2);
        let meaning = take_bottom(&mut area, needed.min(spare.max(usize::from(height) / 2)));
        let form = take_left(&mut area, width / 2 - 1);
        Panes {
            title,
            form,
            ini: area,
            meaning,
        }
    }
}

impl Screen<XcomState> for Page {
    fn scope(&self) -> Scope {
        Scope::IniEntry
    }

    fn enabled(&self, action: Action, _: &XcomState) -> bool {
        match action {
            Action::Left | Action::Right => self.row().is_some_and(|row| !row.variants.is_empty()),
            Action::Open => self.row().is_none_or(|row| row.edits.is_some()),
            Action::Delete => self.row().is_some_and(|row| row.removes.is_some()),
            Action::Undo => !self.earlier.is_empty(),
            Action::Fix => self.can_be_fixed,
            _ => true,
        }
    }

    fn label(&self, action: Action, _: &XcomState) -> Option<String> {
        let is_on_save = self.cursor.at > self.rows.len();
        (action == Action::Open && self.row().is_none()).then(|| if is_on_save { "save" } else { "add" }.into())
    }

    fn act(&mut self, action: Action, state: &mut XcomState) -> Nav<XcomState> {
        match action {
            Action::NewField => return dialogs::new_key(&self.entry),
            Action::Open => return self.open(state),
            Action::Submit => return self.save(state),
            Action::Back => return Nav::Pop,
            Action::Details => {
                let explanation = self.explanation.clone();
                return Nav::push(Pager::new("The entry", move |width| explanation.in_full(width)));
            }
            Action::Fix => return self.fix(state),
            Action::Done => {
                if let Some(entry) = state.answered.take() {
                    self.change(entry, state);
                }
            }
            Action::Undo => {
                if let Some(entry) = self.earlier.pop() {
                    self.hold(entry, state);
                }
            }
            Action::Delete => self.remove(state),
            Action::Left | Action::Right => self.step_value(action == Action::Right, state),
            _ => self.cursor.step(action, self.rows.len() + LAST_ROWS.len()),
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, _: &mut XcomState) -> Nav<XcomState> {
        match hit {
            Hit::Row(index) if index == self.cursor.at => return Nav::Send(Action::Open),
            Hit::Row(index) => self.cursor.at = index,
            _ => {}
        }
        Nav::Stay
    }

    fn refresh(&mut self, state: &mut XcomState) -> Highlight {
        let editor = &state.editor;
        self.rows = rows(&self.entry);
        self.can_be_fixed = editor.fixed_entry(&self.entry, MissingModes::Merge).is_some();
        self.status = match Tree::parse(&self.draft.saved) {
            _ if editor.is_saved(&self.draft.saved, &self.entry) => "saved",
            Some(saved) if saved == self.entry => "saving mends its layout",
            None if self.entry.fields().len() <= 1 => "no change yet",
            _ => "draft kept",
        };
        self.explanation = Explanation::of(
            &self.entry.ini("\n"),
            editor.findings_of(&self.draft.saved, &self.entry),
            editor,
        );
        Highlight::Kept
    }

    fn arrange(&mut self, area: Rect, _: &XcomState) {
        let height = inside_frame(self.panes(area).form).height;
        self.cursor.fit(self.rows.len() + LAST_ROWS.len(), height.into(), 1);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &XcomState) {
        let panes = self.panes(area);
        let ability = self.entry.text_of("Ability");
        draw_title(canvas, panes.title, &[&state.file_name(), &ability, self.status]);

        let mut inside = canvas.frame(panes.form, "Entry");
        let count = self.rows.len() + LAST_ROWS.len();
        canvas.frame_scrollbar(inside, self.cursor.window(count), count);
        for index in self.cursor.window(count) {
            let line = match self.rows.get(index) {
                Some(row) => row_line(row, inside.width.into()),
                None => Line::styled(LAST_ROWS[index - self.rows.len()].0, theme::ACCENT),
            };
            canvas.pointed_row(take_top(&mut inside, 1), Hit::Row(index), line, index == self.cursor.at);
        }

        let inside = canvas.frame(panes.ini, "The ini text");
        canvas.lines(inside, self.explanation.ini(inside.width));
        let tint = self
            .explanation
            .worst()
            .map_or(theme::PLAIN, |worst| theme::severity(worst).1);
        let room = inside_frame(panes.meaning);
        let lines = self.explanation.meaning(room.width);
        let more = if lines.len() > room.height.into() {
            format!(" · {} shows all", Action::NextTab.key())
        } else {
            String::new()
        };
        canvas.tinted_frame(panes.meaning, &format!("What the game will do{more}"), tint);
        canvas.lines(room, lines);
    }
}
