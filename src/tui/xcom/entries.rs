//! The file's entries, and beside them what the highlighted one does.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::explanation::Explanation;
use super::page::Page;
use super::{XcomState, dialogs};
use crate::games::xcom::compose::editor::{Draft, Listed};
use crate::model::finding::tally;
use crate::model::text::count;
use crate::store::document::OpenDocument;
use crate::tui::dialog::{self, item};
use crate::tui::keys::{Action, Scope};
use crate::tui::pager::Pager;
use crate::tui::screen::{AppState, Highlight, Nav, Screen};
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, inset, inside_frame, take_left, take_top, wrap};
use crate::tui::widgets::cursor::Cursor;
use crate::tui::widgets::heading::draw_title;

#[derive(Default)]
pub struct Entries {
    cursor: Cursor,
    shown: Option<Draft>,
    explanation: Explanation,
}

fn line_of(listed: &Listed, width: u16) -> Line<'static> {
    let worst = listed.findings.iter().map(|finding| finding.severity).min();
    let (sign, style) = match worst {
        _ if listed.is_unsaved() => ("✎", theme::DOUBT),
        Some(severity) => theme::severity(severity),
        None => (" ", theme::PLAIN),
    };
    let name = cut(&listed.ability(), usize::from(width).saturating_sub(2));
    let origin = match (listed.is_legacy, listed.creates()) {
        (true, _) => " old",
        (false, true) => " new",
        (false, false) => "",
    };
    Line::from(vec![
        Span::styled(format!("{sign} "), style),
        name.into(),
        Span::styled(origin, theme::FAINT),
    ])
}

fn search(state: &XcomState) -> Nav<XcomState> {
    let go = |listed: &Listed| {
        let ability = listed.ability();
        item(ability.clone(), move |state: &mut XcomState| {
            state.wanted = Some(ability.clone());
            Nav::Send(Action::Done)
        })
    };
    dialog::search(
        "Go to",
        "An ability's name".into(),
        state.editor.listed.iter().map(go).collect(),
    )
}

impl Entries {
    pub fn new(state: &XcomState) -> Entries {
        let mut entries = Entries::default();
        entries.cursor.at = state.editor.listed.iter().position(Listed::is_unsaved).unwrap_or(0);
        entries.show(state);
        entries
    }

    fn listed<'a>(&self, state: &'a XcomState) -> Option<&'a Listed> {
        state.editor.listed.get(self.cursor.at)
    }

    fn show(&mut self, state: &XcomState) {
        self.cursor.at = self.cursor.at.min(state.editor.listed.len().saturating_sub(1));
        let listed = self.listed(state);
        self.shown = listed.map(|listed| listed.draft.clone());
        let explanation = |listed: &Listed| {
            if listed.is_legacy {
                return Explanation::of_legacy(listed, &state.editor);
            }
            let findings = if listed.is_unsaved() {
                Vec::new()
            } else {
                listed.findings.clone()
            };
            Explanation::of(&listed.draft.text, findings, &state.editor)
        };
        self.explanation = listed.map(explanation).unwrap_or_default();
    }

    fn open(&self, state: &mut XcomState) -> Option<Page> {
        let listed = self.listed(state)?;
        match listed.obstacle() {
            Some(reason) => {
                state.notices.complain(reason);
                None
            }
            None => Some(Page::new(listed.draft.clone(), state)),
        }
    }

    /// An ability that has an entry already gets no second.
    fn begin(&mut self, state: &mut XcomState) -> Nav<XcomState> {
        let Some(entry) = state.answered.take() else {
            self.refresh(state);
            return Nav::Stay;
        };
        let ability = entry.text_of("Ability");
        let present = state
            .editor
            .listed
            .iter()
            .position(|listed| !listed.is_legacy && listed.ability().eq_ignore_ascii_case(&ability));
        let page = match present {
            Some(index) if entry.get("Create").is_none() => {
                self.cursor.at = index;
                self.show(state);
                self.open(state)
            }
            _ => Some(Page::starting(&entry, state)),
        };
        page.map_or(Nav::Stay, |page| Nav::PushThen(Box::new(page), Action::NewField))
    }

    fn remove(&self, state: &mut XcomState) -> Nav<XcomState> {
        let Some(listed) = self.listed(state).filter(|listed| listed.is_unsaved()) else {
            let result = state.editor.remove(self.cursor.at);
            return state.report(result.map(|said| format!("{said} {} undoes it.", Action::Undo.key())));
        };
        dialog::yes_or_no(
            format!("Discard the draft of {}?", listed.ability()),
            "This cannot be undone.",
            dialog::reply("Discard it", Action::DiscardDraft),
            "Keep it",
            dialog::Assent::No,
        )
    }
}

impl Screen<XcomState> for Entries {
    fn scope(&self) -> Scope {
        Scope::Ini
    }

    fn enabled(&self, action: Action, _: &XcomState) -> bool {
        let needs_an_entry = matches!(action, Action::Open | Action::Delete | Action::Details | Action::Search);
        self.shown.is_some() || !needs_an_entry
    }

    fn uses_highlight(&self, action: Action) -> bool {
        matches!(
            action,
            Action::Open | Action::Delete | Action::DiscardDraft | Action::Fix
        )
    }

    fn act(&mut self, action: Action, state: &mut XcomState) -> Nav<XcomState> {
        let result = match action {
            Action::NewUnit => return dialogs::new_entry(),
            Action::Done => return self.begin(state),
            Action::Open if self.listed(state).is_some_and(|listed| listed.is_legacy) => {
                return dialog::yes_or_no(
                    "Upgrade this entry to edit it?",
                    "It is in the mod's older form. In today's it is longer, and has the same effect.",
                    dialog::reply("Upgrade it", Action::Fix),
                    "Leave it",
                    dialog::Assent::Yes,
                );
            }
            Action::Fix => {
                let result = state.editor.upgrade(self.cursor.at);
                let is_done = result.is_ok();
                state.report(result);
                self.show(state);
                return if is_done { Nav::Send(Action::Open) } else { Nav::Stay };
            }
            Action::Open => return self.open(state).map_or(Nav::Stay, Nav::push),
            Action::Delete => return self.remove(state),
            Action::Search => return search(state),
            Action::Details => {
                let explanation = self.explanation.clone();
                return Nav::push(Pager::new("The entry", move |width| explanation.in_full(width)));
            }
            Action::DiscardDraft => state.editor.remove(self.cursor.at),
            Action::Undo => state.editor.undo(),
            Action::Redo => state.editor.redo(),
            _ => {
                self.cursor.step(action, state.editor.listed.len());
                self.show(state);
                return Nav::Stay;
            }
        };
        state.report(result)
    }

    fn click(&mut self, hit: Hit, state: &mut XcomState) -> Nav<XcomState> {
        match hit {
            Hit::Row(index) if index == self.cursor.at => return Nav::Send(Action::Open),
            Hit::Row(index) => self.cursor.at = index,
            _ => {}
        }
        self.show(state);
        Nav::Stay
    }

    fn refresh(&mut self, state: &mut XcomState) -> Highlight {
        let before = self.shown.clone();
        let wanted = state.wanted.take();
        let is_it = |listed: &Listed| match &wanted {
            Some(ability) => listed.ability() == *ability,
            None => Some(&listed.draft) == before.as_ref(),
        };
        let position = state.editor.listed.iter().position(is_it);
        self.cursor.at = position.unwrap_or(self.cursor.at);
        self.show(state);
        if position.is_some() {
            Highlight::Kept
        } else {
            Highlight::changed("The highlighted entry")
        }
    }

    fn arrange(&mut self, mut area: Rect, state: &XcomState) {
        take_top(&mut area, 1);
        self.cursor
            .fit(state.editor.listed.len(), inside_frame(area).height.into(), 1);
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, state: &XcomState) {
        let editor = &state.editor;
        let status = if editor.findings.is_empty() {
            "no findings".to_owned()
        } else {
            tally(&editor.findings)
        };
        draw_title(canvas, take_top(&mut area, 1), &[&state.file_name(), &status]);
        let Some(shown) = self.listed(state) else {
            let area = inset(area);
            let invitation = format!(
                "{} edits an ability of the game, or creates one.",
                Action::NewUnit.key()
            );
            let path = format!(
                "Entries are saved to {}, which has none yet.",
                editor.file.path.display()
            );
            let sdk = if editor.sdk.knows_abilities() {
                ""
            } else {
                "With --sdk DIR, abilities and classes are listed and checked."
            };
            let texts = ["", &invitation, "", &path, sdk];
            return canvas.lines(
                area,
                texts
                    .iter()
                    .flat_map(|text| wrap(text, area.width, theme::PLAIN))
                    .collect(),
            );
        };

        let width = (area.width / 3).min(40);
        let mut inside = canvas.frame(take_left(&mut area, width), &count(editor.listed.len(), "entry"));
        let window = self.cursor.window(editor.listed.len());
        canvas.frame_scrollbar(inside, window.clone(), editor.listed.len());
        for index in window {
            let line = line_of(&editor.listed[index], inside.width);
            canvas.row(take_top(&mut inside, 1), index, line, index == self.cursor.at);
        }
        let status = if shown.is_unsaved() {
            " · a draft, not in the file"
        } else if shown.is_legacy {
            " · in the older form"
        } else {
            ""
        };
        let inside = canvas.frame(area, &format!("{}{status}", shown.ability()));
        canvas.lines(inside, self.explanation.in_full(inside.width));
    }
}
