//! Actions, and the keys that they have.

mod table;

pub use table::{BINDINGS, footer_rows};

use super::event::{Key, KeyCode, Modifier};
use crate::model::Mode;
use crate::model::ruleset::Terms;
use crate::model::text::{capital, plural};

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
    Compare,
    Factions,
    Columns,
    Results,
    RecordGame,
    Mark,
    Entry,
    Export,
    Import,
    CopyForChat,
    Print,
    SendWorkbook,
    CopyToLibrary,
    Picture,
    Words,
    History,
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
    TakeFaction(usize),
    KeepColumn,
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
    /// The key to name in a message. Where scopes differ, it is the home screen's. For an action with no key, it is
    /// that of the list of commands.
    pub fn key(self) -> &'static str {
        let binding = BINDINGS.iter().find(|binding| binding.action == self);
        binding.and_then(|binding| binding.keys.first()).map_or(":", |key| key)
    }

    pub fn key_in(self, scope: Scope) -> &'static str {
        let binding = in_scope(scope).find(|binding| binding.action == self);
        binding.and_then(|binding| binding.keys.first()).map_or(":", |key| key)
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
    Results,
    Game,
    Entry,
    Import,
    History,
    Mod,
    Ini,
    IniEntry,
    Dialog,
    Pager,
    /// Every screen on which letters are commands.
    Lists,
    Everywhere,
}

impl Scope {
    pub fn letters_are_commands(self) -> bool {
        !matches!(self, Scope::Wizard | Scope::Dialog | Scope::Search | Scope::Game)
    }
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
    pub words: &'static str,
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

    /// Nobody looks up how to move, so the help sums those keys up in one line.
    pub fn is_for_moving(&self) -> bool {
        self.task == "Moving"
    }

    pub fn help(&self, terms: &Terms) -> String {
        worded(self.help, terms)
    }

    pub fn is_for_the_footer(&self) -> bool {
        !self.short.is_empty()
    }

    pub fn short(&self, terms: &Terms) -> String {
        worded(self.short, terms)
    }
}

fn worded(text: &str, terms: &Terms) -> String {
    if !text.contains('{') {
        return text.to_owned();
    }
    let text = text.replace("{units}", &plural(&terms.unit));
    text.replace("{unit}", &terms.unit).replace("{library}", &terms.library)
}

/// The key for help that works while text is being typed, too.
pub const HELP_ANYWHERE: &str = "Ctrl-A";
pub const CLEAR_TEXT: &str = "Ctrl-U";

/// The main keys that text fields take.
const TEXT_KEYS: &[(&str, &str)] = &[
    ("Ctrl-←→", "Move by words"),
    (CLEAR_TEXT, "Clear the field"),
    ("Ctrl-Y", "Put back what was cleared"),
];

/// Whether the help for a kind of game lists the action.
pub fn belongs_in(mode: Mode, action: Action) -> bool {
    match action {
        Action::Settle | Action::ReadAll | Action::NewBuild => mode == Mode::Catalog,
        Action::NewAbility
        | Action::NewPlatform
        | Action::NewIcon
        | Action::Example
        | Action::Suggest
        | Action::Picture
        | Action::Words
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
    BINDINGS.iter().filter(move |binding| match binding.scope {
        Scope::Everywhere => true,
        Scope::Lists => scope.letters_are_commands(),
        own => own == scope,
    })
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

/// The bindings, by task.
pub fn sections<'b>(bindings: impl Iterator<Item = &'b Binding>, terms: &Terms) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for binding in bindings {
        let row = (binding.shown_keys().collect::<Vec<_>>().join(", "), binding.help(terms));
        match sections.iter_mut().find(|section| section.title == binding.task) {
            Some(section) => section.rows.push(row),
            None => sections.push(Section {
                title: binding.task,
                rows: vec![row],
            }),
        }
    }
    sections
}
