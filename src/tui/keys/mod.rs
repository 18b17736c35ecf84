//! Actions, and the keys that they have.

mod table;

pub use table::{BINDINGS, footer_rows};

use super::event::{Key, KeyCode, Modifier};
use crate::model::Mode;
use crate::model::ruleset::Terms;
use crate::model::text::capital;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    Confirm,
    Back,
    Help,
    Quit,
    Suspend,
    Redraw,
    WhyNot,
    Submit,
    LineBreak,
    NextTab,
    PreviousTab,
    Search,
    NewUnit,
    NewAbility,
    NewPlatform,
    NewIcon,
    NewBuild,
    Edit,
    Open,
    Details,
    Resume,
    Example,
    Libraries,
    Copy,
    Rename,
    Delete,
    Sort,
    Undo,
    Redo,
    Options,
    Fix,
    Map,
    Glossary,
    Jot,
    Suggest,
    KeepAsIdea,
    Increase,
    Decrease,
    MarkAll,
    NextCategory,
    PreviousCategory,
    Compare,
    Mark,
    Entry,
    Export,
    Import,
    CopyForChat,
    History,
    TakeBack,
    BringBack,
    ReturnTo,
    Recover,
    Patch,
    Settle,
    ReadAll,
    Commands,
    Complete,
    KeepBoth,
    AllMine,
    AllTheirs,
    /// Stands for the digits and letters that choose something, which arrive as typing.
    Take,
    UseRival,
    NextPage,
    PreviousPage,
    Leave,
    SaveFile,
    OpenFile,
    EraseEverything,
    FixRepeats,
    NextFinding,
    PreviousFinding,
    NewField,
    NewUnique,
    MoveUp,
    MoveDown,
    // Answers that a dialog hands to the screen beneath it; they have no key.
    ChangeForAll,
    ChangeACopy,
    DropChange,
    TakeNewIcon,
    OpenOnSuggestions,
    TakeSuggestion(usize),
    ReadAs(usize),
    DiscardDraft,
    Overwrite,
    SaveAsNew,
    /// The change that the screen proposed has been made.
    Done,
    Undone,
}

impl Action {
    /// The key to name in a message. Where scopes differ, it is the home screen's.
    pub fn key(self) -> &'static str {
        BINDINGS
            .iter()
            .find(|binding| binding.action == self)
            .map_or("", |binding| binding.keys[0])
    }

    pub fn is_movement(self) -> bool {
        use Action::{Down, First, Last, Left, PageDown, PageUp, Right, Up};
        matches!(self, Up | Down | Left | Right | PageUp | PageDown | First | Last)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Home,
    Search,
    Wizard,
    Map,
    Entry,
    Import,
    History,
    Mod,
    Ini,
    IniEntry,
    Dialog,
    Pager,
    Everywhere,
}

pub struct Binding {
    pub scope: Scope,
    /// Its heading in the help.
    task: &'static str,
    pub action: Action,
    pub keys: &'static [&'static str],
    /// The footer's word for it. Empty: shown in the help only.
    short: &'static str,
    help: &'static str,
}

/// A browser, a Chromebook or VS Code's terminal keeps each of these for itself. They work where they get through, but
/// nothing needs or advertises one.
pub const KEPT_BY_OTHERS: [&str; 8] = [
    "F1", "Ctrl-G", "Ctrl-J", "Ctrl-N", "Ctrl-P", "Ctrl-Q", "Ctrl-T", "Ctrl-W",
];

impl Binding {
    pub fn shown_keys(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().copied().filter(|key| !KEPT_BY_OTHERS.contains(key))
    }

    pub fn help(&self, terms: &Terms) -> String {
        worded(self.help, terms)
    }

    pub fn short(&self, terms: &Terms) -> String {
        worded(self.short, terms)
    }
}

fn worded(text: &str, terms: &Terms) -> String {
    text.replace("{unit}", &terms.unit).replace("{library}", &terms.library)
}

/// The key for help that works while text is being typed, too.
pub const HELP_ANYWHERE: &str = "Ctrl-A";
pub const CLEAR_TEXT: &str = "Ctrl-U";

/// The main keys that text fields take.
const TEXT_KEYS: &[(&str, &str)] = &[
    (
        "← →, Home, End",
        "Move the cursor; with Ctrl or Option, the arrows move by words",
    ),
    (CLEAR_TEXT, "Clear the field"),
    ("Ctrl-Y", "Put back what was just deleted"),
];

/// Whether the help for a kind of game lists the action.
fn belongs_in(mode: Mode, action: Action) -> bool {
    match action {
        Action::Settle | Action::ReadAll | Action::NewBuild => mode == Mode::Catalog,
        Action::NewAbility
        | Action::NewPlatform
        | Action::NewIcon
        | Action::Example
        | Action::Suggest
        | Action::Glossary => mode == Mode::Compose,
        _ => true,
    }
}

fn unmodified_name(code: KeyCode) -> Option<String> {
    let name = match code {
        KeyCode::Char(' ') => "Space",
        // An arrow that was typed as a character is text, not the arrow key.
        KeyCode::Char(c) if c.is_ascii() => return Some(c.to_string()),
        KeyCode::F(number) => return Some(format!("F{number}")),
        KeyCode::Enter => "Enter",
        KeyCode::Esc => "Esc",
        KeyCode::Tab => "Tab",
        KeyCode::BackTab => "Shift-Tab",
        KeyCode::Delete => "Delete",
        KeyCode::Up => "↑",
        KeyCode::Down => "↓",
        KeyCode::Left => "←",
        KeyCode::Right => "→",
        KeyCode::PageUp => "PgUp",
        KeyCode::PageDown => "PgDn",
        KeyCode::Home => "Home",
        KeyCode::End => "End",
        _ => return None,
    };
    Some(name.to_owned())
}

/// The table's name for a key press; `None` for a key that it could not have.
pub fn name(key: &Key) -> Option<String> {
    let name = unmodified_name(key.code)?;
    Some(match key.modifier {
        Modifier::Ctrl => format!("Ctrl-{}", capital(&name)),
        Modifier::Alt => format!("Alt-{name}"),
        Modifier::None => name,
    })
}

pub fn in_scope(scope: Scope) -> impl Iterator<Item = &'static Binding> {
    BINDINGS
        .iter()
        .filter(move |binding| binding.scope == scope || binding.scope == Scope::Everywhere)
}

/// A part of the help.
pub struct Section {
    pub title: &'static str,
    /// Keys, and what they do.
    pub rows: Vec<(String, String)>,
}

impl Section {
    pub fn of(title: &'static str, rows: &[(&str, &str)]) -> Section {
        let rows = rows.iter().map(|(keys, help)| (keys.to_string(), help.to_string()));
        Section {
            title,
            rows: rows.collect(),
        }
    }
}

pub fn text_keys() -> Section {
    Section::of("Text fields", TEXT_KEYS)
}

/// The keys of these screens, by task.
pub fn sections(scopes: &[Scope], modes: &[Mode], terms: &Terms, exists: impl Fn(Action) -> bool) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for binding in BINDINGS.iter().filter(|binding| {
        scopes.contains(&binding.scope)
            && exists(binding.action)
            && modes.iter().any(|mode| belongs_in(*mode, binding.action))
    }) {
        let row = (binding.shown_keys().collect::<Vec<_>>().join(", "), binding.help(terms));
        match sections.last_mut() {
            Some(section) if section.title == binding.task => section.rows.push(row),
            _ => sections.push(Section {
                title: binding.task,
                rows: vec![row],
            }),
        }
    }
    sections
}
