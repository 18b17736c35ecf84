//! One entry on one page: its rows, the ini text that they make, and what the game will do with that.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::telling::Telling;
use super::{Armoury, asking};
use crate::games::xcom::compose::editor::Draft;
use crate::games::xcom::compose::errand::{Answer, Errand};
use crate::games::xcom::compose::page::{Row, rows};
use crate::games::xcom::compose::tree::Tree;
use crate::tui::keys::{Action, Scope};
use crate::tui::pager::Pager;
use crate::tui::screen::{Highlight, Host, Nav, Screen};
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, fit, inside_frame, take_bottom, take_left, take_top};
use crate::tui::widgets::cursor::Cursor;
use crate::tui::widgets::heading::draw_title;

/// After the entry's own rows.
const LAST_ROWS: [(&str, Action); 2] = [
    ("+ Change something else", Action::NewField),
    ("Save it", Action::Hurry),
];

/// From this width, the three panes stand side by side.
const WIDE: u16 = 150;

pub struct Page {
    draft: Draft,
    entry: Tree,
    /// For undo.
    earlier: Vec<Tree>,
    rows: Vec<Row>,
    cursor: Cursor,
    telling: Telling,
    /// The entry with what it lacks added.
    mended: Option<Tree>,
    /// For the title.
    state: &'static str,
}

struct Panes {
    title: Rect,
    form: Rect,
    ini: Rect,
    meaning: Rect,
}

/// The row's value, among the others where they fit.
fn value_spans(row: &Row, room: usize) -> Vec<Span<'static>> {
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

fn row_line(row: &Row, width: usize) -> Line<'static> {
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
    pub fn new(draft: Draft, armoury: &mut Armoury) -> Page {
        let mut page = Page {
            entry: Tree::parse(&draft.text).unwrap_or(Tree::Struct(Vec::new())),
            draft,
            earlier: Vec::new(),
            rows: Vec::new(),
            cursor: Cursor::default(),
            telling: Telling::default(),
            mended: None,
            state: "",
        };
        page.refresh(armoury);
        page
    }

    pub fn starting(entry: &Tree, armoury: &mut Armoury) -> Page {
        let mut page = Page::new(Draft::default(), armoury);
        page.hold(entry.clone(), armoury);
        page
    }

    fn row(&self) -> Option<&Row> {
        self.rows.get(self.cursor.at)
    }

    /// Makes this the entry, and keeps it as a draft.
    fn hold(&mut self, entry: Tree, armoury: &mut Armoury) {
        let draft = Draft {
            saved: self.draft.saved.clone(),
            text: entry.ini("\n"),
        };
        // An entry that only names its ability is no work yet.
        let is_work = entry.fields().len() > 1 || !draft.saved.is_empty();
        if let Err(reason) = armoury.editor.keep(&self.draft, is_work.then_some(&draft)) {
            armoury.notices.complain(reason);
        }
        armoury.wanted = Some(entry.text_of("Ability"));
        (self.draft, self.entry) = (draft, entry);
        self.refresh(armoury);
    }

    fn change(&mut self, entry: Tree, armoury: &mut Armoury) {
        let count = self.rows.len();
        self.earlier.push(self.entry.clone());
        self.hold(entry, armoury);
        if self.rows.len() > count {
            self.cursor.at = self.rows.len();
        }
    }

    /// Takes the next value that the checker allows, going round.
    fn step_value(&mut self, is_forwards: bool, armoury: &mut Armoury) {
        let Some((row, address)) = self.row().and_then(|row| Some((row, row.edits.clone()?))) else {
            return;
        };
        let errand = Errand::to_change(&self.entry, address);
        let count = row.variants.len();
        let mut refusal = None;
        for distance in 1..count {
            let index = (row.position().unwrap_or(0) + if is_forwards { distance } else { count - distance }) % count;
            match errand.answer(&Answer::Value(row.variants[index].into()), &armoury.editor) {
                Ok(done) => return self.change(done.entry, armoury),
                Err(reason) => refusal = refusal.or(Some(reason)),
            }
        }
        armoury.notices.complain(refusal.unwrap_or_default());
    }

    fn remove(&mut self, armoury: &mut Armoury) {
        let Some(address) = self.row().and_then(|row| row.removes.as_ref()) else {
            return;
        };
        let mut entry = self.entry.clone();
        entry.remove(address);
        self.change(entry, armoury);
        armoury
            .notices
            .say(format!("Removed. {} undoes it.", Action::Undo.key()));
    }

    fn save(&self, armoury: &mut Armoury) -> Nav<Armoury> {
        if self.entry.fields().len() <= 1 {
            return armoury.refuse("It changes nothing yet; add a change first.");
        }
        armoury.wanted = Some(self.entry.text_of("Ability"));
        match armoury.editor.save(&self.draft) {
            Ok(said) => {
                armoury.notices.say(said);
                let is_new = self.draft.saved.is_empty() && self.entry.get("Create").is_some();
                if is_new && !armoury.editor.grants(&self.entry.text_of("Ability")) {
                    return Nav::PopThen(Box::new(asking::owner(&self.entry, armoury)));
                }
                Nav::Pop
            }
            Err(reason) => armoury.refuse(reason),
        }
    }

    fn open(&self, armoury: &mut Armoury) -> Nav<Armoury> {
        match self.row() {
            Some(Row {
                edits: Some(address), ..
            }) => asking::run(Errand::to_change(&self.entry, address.clone()), armoury),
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
        let needed = self.telling.meaning(inside_frame(area).width).len() + 2;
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

impl Screen<Armoury> for Page {
    fn scope(&self) -> Scope {
        Scope::IniEntry
    }

    fn enabled(&self, action: Action, _: &Armoury) -> bool {
        match action {
            Action::Left | Action::Right => self.row().is_some_and(|row| !row.variants.is_empty()),
            Action::Open => self.row().is_none_or(|row| row.edits.is_some()),
            Action::Delete => self.row().is_some_and(|row| row.removes.is_some()),
            Action::Undo => !self.earlier.is_empty(),
            Action::Fix => self.mended.is_some(),
            _ => true,
        }
    }

    fn label(&self, action: Action, _: &Armoury) -> Option<String> {
        let is_on_save = self.cursor.at > self.rows.len();
        (action == Action::Open && self.row().is_none()).then(|| if is_on_save { "save" } else { "add" }.into())
    }

    fn act(&mut self, action: Action, armoury: &mut Armoury) -> Nav<Armoury> {
        match action {
            Action::NewField => return asking::new_key(&self.entry),
            Action::Open => return self.open(armoury),
            Action::Hurry => return self.save(armoury),
            Action::Back => return Nav::Pop,
            Action::Details => {
                let telling = self.telling.clone();
                return Nav::push(Pager::new("The entry", move |width| telling.in_full(width)));
            }
            Action::Done | Action::Fix => {
                let changed = if action == Action::Fix {
                    self.mended.take()
                } else {
                    armoury.answered.take()
                };
                if let Some(entry) = changed {
                    self.change(entry, armoury);
                }
            }
            Action::Undo => {
                if let Some(entry) = self.earlier.pop() {
                    self.hold(entry, armoury);
                }
            }
            Action::Delete => self.remove(armoury),
            Action::Left | Action::Right => self.step_value(action == Action::Right, armoury),
            _ => self.cursor.step(action, self.rows.len() + LAST_ROWS.len()),
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, _: &mut Armoury) -> Nav<Armoury> {
        match hit {
            Hit::Row(index) if index == self.cursor.at => return Nav::Send(Action::Open),
            Hit::Row(index) => self.cursor.at = index,
            _ => {}
        }
        Nav::Stay
    }

    fn refresh(&mut self, armoury: &mut Armoury) -> Highlight {
        let editor = &armoury.editor;
        self.rows = rows(&self.entry);
        self.mended = editor.mended(&self.entry);
        self.state = match Tree::parse(&self.draft.saved) {
            _ if editor.is_saved(&self.draft.saved, &self.entry) => "saved",
            Some(saved) if saved == self.entry => "saving mends its layout",
            None if self.entry.fields().len() <= 1 => "no change yet",
            _ => "draft kept",
        };
        self.telling = Telling::of(
            &self.entry.ini("\n"),
            editor.findings_of(&self.draft.saved, &self.entry),
            editor,
        );
        Highlight::Kept
    }

    fn arrange(&mut self, area: Rect, _: &Armoury) {
        let height = inside_frame(self.panes(area).form).height;
        self.cursor.fit(self.rows.len() + LAST_ROWS.len(), height.into(), 1);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, armoury: &Armoury) {
        let panes = self.panes(area);
        let ability = self.entry.text_of("Ability");
        draw_title(canvas, panes.title, &[&armoury.file_name(), &ability, self.state]);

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
        canvas.lines(inside, self.telling.ini(inside.width));
        let tint = self
            .telling
            .worst()
            .map_or(theme::PLAIN, |worst| theme::severity(worst).1);
        let room = inside_frame(panes.meaning);
        let lines = self.telling.meaning(room.width);
        let more = if lines.len() > room.height.into() {
            format!(" · {} shows all", Action::NextTab.key())
        } else {
            String::new()
        };
        canvas.tinted_frame(panes.meaning, &format!("What the game will do{more}"), tint);
        canvas.lines(room, lines);
    }
}
