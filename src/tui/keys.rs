//! Every key, declared once. Dispatch, the footer, the help screen and docs/keys.md all read this table.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::model::Mode;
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
    Hurry,
    LineBreak,
    NextTab,
    PreviousTab,
    Search,
    NewUnit,
    NewAbility,
    NewPlatform,
    NewIcon,
    Edit,
    Open,
    Details,
    Drafts,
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
    Balance,
    Compare,
    Mark,
    Entry,
    Export,
    Import,
    Whole,
    InPlace,
    History,
    TakeBack,
    BringBack,
    ReturnTo,
    Recover,
    Patch,
    Settle,
    // Answers that a dialog hands to the screen beneath it; they have no key.
    Save,
    KeepDraft,
    DiscardDraft,
    Overwrite,
    SaveAsNew,
    /// The change that the screen proposed has been made.
    Done,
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
    Entry,
    History,
    Dialog,
    Pager,
    Everywhere,
}

impl Scope {
    const TITLES: &[(Scope, &str)] = &[
        (Scope::Home, "Home"),
        (Scope::Search, "While searching"),
        (Scope::Wizard, "Wizard"),
        (Scope::Entry, "Entry mode"),
        (Scope::History, "History"),
        (Scope::Dialog, "Menus, prompts and options"),
        (Scope::Pager, "Reading"),
        (Scope::Everywhere, "Everywhere"),
    ];
}

pub struct Binding {
    pub scope: Scope,
    pub action: Action,
    pub keys: &'static [&'static str],
    /// The footer's word for it. Empty: shown in the help only.
    pub short: &'static str,
    pub help: &'static str,
}

macro_rules! bindings {
    ($($scope:ident { $($action:ident [$($key:expr),+] $short:literal $help:literal;)* })*) => {
        /// In the footer's order: what does not fit is dropped from the end.
        pub const BINDINGS: &[Binding] = &[$($(Binding {
            scope: Scope::$scope,
            action: Action::$action,
            keys: &[$($key),+],
            short: $short,
            help: $help,
        },)*)*];
    };
}

/// The key for help that works while text is being typed, too.
pub const HELP_ANYWHERE: &str = "F1";
pub const CLEAR_TEXT: &str = "Ctrl-U";

bindings! {
    Home {
        Recover ["Enter"] "what to do" "Show the ways out, when the library cannot be opened";
        Drafts ["D"] "drafts" "Resume or discard a kept draft";
        Fix ["f"] "fix" "Offer the smallest fix for the selected record, or for the next illegal one";
        Settle ["t"] "settle" "Mark what a catalog does not know about the selected unit's abilities";
        NewUnit ["n"] "new unit" "Start a new unit";
        Example ["x"] "example" "Open a copy of the example library";
        Edit ["e"] "edit" "Edit the selected record";
        Open ["Enter"] "" "The same, except straight after a save";
        Back ["Esc"] "clear" "Clear the search";
        Search ["/"] "search" "Search the list";
        Undo ["u"] "undo" "Undo the last change, whenever it was made";
        Redo ["U", "Ctrl-R"] "redo" "Redo what was undone";
        Options ["o"] "options" "Change the budget, bans, limits, ruleset, owner and role";
        Entry ["E"] "enter" "Enter records into the game, a value at a time";
        History ["H", "B"] "history" "See every change, and take any of them back";
        Copy ["c"] "copy" "Start a new record from the selected one";
        NewAbility ["a"] "ability" "Compose an ability on its own";
        NewPlatform ["p"] "" "Record one of the platform's abilities";
        NewIcon ["i"] "" "Add an icon of your own";
        Rename ["r"] "rename" "Rename the selected record";
        Delete ["d", "Delete"] "delete" "Delete it; if it is in use, choose a replacement";
        Balance ["b"] "balance" "Read the balance report";
        Export ["X"] "export" "Export a sheet, handouts, a table, a file or a share code";
        Import ["I"] "import" "Import a file or a share code; pasting a code does it too";
        Patch ["P"] "" "Preview an edit file, and apply it";
        Mark ["m"] "" "Mark the selected record, to enter or export several";
        Compare ["="] "" "Compare the selected unit with another";
        Sort ["s"] "sort" "Sort the list another way";
        Left ["←", "h"] "" "Previous category";
        Right ["→", "l"] "" "Next category";
        Details ["Space"] "" "Read the whole card, with every finding";
        NextTab ["Tab"] "lists" "Next list: units, abilities, icons";
        PreviousTab ["Shift-Tab"] "" "Previous list";
        Libraries ["L"] "libraries" "Switch, create, duplicate, compare or rename a library";
        Up ["↑", "k"] "" "Move up";
        Down ["↓", "j"] "" "Move down";
        PageUp ["PgUp"] "" "Move up a page";
        PageDown ["PgDn"] "" "Move down a page";
        First ["Home", "g"] "" "Go to the first row";
        Last ["End", "G"] "" "Go to the last row";
        Help ["?"] "help" "Show the keys";
        Quit ["q"] "quit" "Quit";
    }
    Search {
        Up ["↑"] "" "Move up";
        Down ["↓"] "move" "Move down";
        Confirm ["Enter"] "keep" "Keep the search and go back to the list";
        Back ["Esc"] "clear" "Clear the search";
        NextTab ["Tab"] "lists" "Search the next list";
    }
    Wizard {
        Up ["↑"] "" "Previous choice; typing searches the choices";
        Down ["↓"] "choose" "Next choice";
        Left ["←"] "" "Previous category, or left in a grid";
        Right ["→"] "move" "Next category, or right in a grid";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn"] "" "Down a page";
        First ["Home"] "" "First choice";
        Last ["End"] "" "Last choice";
        Confirm ["Enter"] "next" "Take the answer and go on";
        Back ["Esc"] "back" "Go back a step, keeping what was typed";
        WhyNot ["Tab"] "why not" "Show the choices that are not offered, with their reasons";
        NextTab ["Ctrl-N"] "next slot" "Go to the next slot without answering, where slots may be filled in any order";
        PreviousTab ["Ctrl-P"] "" "Go to the previous one";
        Hurry ["Ctrl-S"] "skip ahead" "Take the answer, then defaults until something needs you; on the review, save";
        LineBreak ["Ctrl-J"] "" "Start a new line in a description";
    }
    Entry {
        Confirm ["Enter", "Space"] "copy, next" "Send the value to the clipboard and move on; on the last row, note the record as entered";
        Up ["↑", "k"] "" "Back a field";
        Down ["↓", "j"] "move" "Skip a field";
        Last ["End", "G"] "" "Skip to the record's last row";
        Whole ["a"] "all fields" "Walk every field of a changed record, to make it anew";
        InPlace ["i"] "edited in place" "Note a changed ability as done without relinking its units, if the form could edit it";
        Back ["Esc", "q"] "stop" "Stop here; E goes on from this field";
        Help ["?"] "help" "Show the keys";
    }
    History {
        TakeBack ["t"] "take back" "Take back the highlighted step alone; all that came later stays";
        BringBack ["b"] "bring back" "Bring back one record, as it was before that step";
        ReturnTo ["r"] "all back to here" "Return the whole library to just after that step";
        Search ["/"] "search" "Search the steps, by record or by field";
        Back ["Esc", "q"] "back" "Clear the search, or go back";
        Open ["Enter"] "" "Choose among the ways back";
        Details ["Space"] "all fields" "Read all that the step changed";
        Undo ["u"] "" "Undo the newest step";
        Redo ["U", "Ctrl-R"] "" "Redo what was undone";
        Up ["↑", "k"] "" "A later step";
        Down ["↓", "j"] "" "An earlier step";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn"] "" "Down a page";
        First ["Home", "g"] "" "The newest step";
        Last ["End", "G"] "" "The oldest";
        Help ["?"] "help" "Show the keys";
    }
    Dialog {
        Up ["↑"] "" "Previous choice; typing searches the choices";
        Down ["↓"] "choose" "Next choice";
        Left ["←"] "" "Previous category";
        Right ["→"] "tabs" "Next category";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn"] "" "Down a page";
        First ["Home"] "" "First choice";
        Last ["End"] "" "Last choice";
        Confirm ["Enter"] "OK" "Take the choice or the text";
        Back ["Esc"] "cancel" "Close without doing anything";
        WhyNot ["Tab"] "why not" "Show the choices that are not offered, with their reasons";
    }
    Pager {
        Up ["↑", "k"] "" "Scroll up";
        Down ["↓", "j"] "scroll" "Scroll down";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn", "Space"] "page" "Down a page";
        First ["Home", "g"] "" "Go to the top";
        Last ["End", "G"] "" "Go to the end";
        Confirm ["Enter"] "apply" "Apply the patch that is being previewed";
        History ["H"] "its history" "On a record's card, see its own steps";
        Back ["Esc", "q", "Enter"] "close" "Close";
    }
    Everywhere {
        Help [HELP_ANYWHERE] "help" "Show the keys";
        Quit ["Ctrl-C"] "" "Quit at once; a draft is kept";
        Suspend ["Ctrl-Z"] "" "Suspend to the shell";
        Redraw ["Ctrl-L"] "" "Draw the screen again";
    }
}

/// Keys that text fields take, which the line-input library dispatches.
const TEXT_KEYS: &[(&str, &str)] = &[
    ("← →, Home, End", "Move the cursor; with Ctrl, the arrows move by words"),
    ("Ctrl-W", "Delete the word before the cursor"),
    (CLEAR_TEXT, "Clear the field"),
    ("Ctrl-Y", "Put back what was just deleted"),
];

/// Keys that do something only in a game with a catalog of abilities.
const CATALOG_ONLY: [(Scope, Action); 3] = [
    (Scope::Home, Action::Settle),
    (Scope::Wizard, Action::NextTab),
    (Scope::Wizard, Action::PreviousTab),
];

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
pub fn name(key: &KeyEvent) -> Option<String> {
    let name = unmodified_name(key.code)?;
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    let alt = key.modifiers.contains(KeyModifiers::ALT);
    Some(match (control, alt) {
        (true, false) => format!("Ctrl-{}", capital(&name)),
        (false, true) => format!("Alt-{name}"),
        // Both together are how AltGr arrives on Windows.
        (true, true) | (false, false) => name,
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

/// The keys by section, with `first` leading.
pub fn sections(first: Scope, mode: Mode) -> Vec<Section> {
    let mut scopes = Scope::TITLES.to_vec();
    scopes.sort_by_key(|(scope, _)| *scope != first);
    let mut sections = Vec::new();
    for (scope, title) in scopes {
        let mut rows = Vec::new();
        for binding in BINDINGS.iter().filter(|binding| binding.scope == scope) {
            if mode == Mode::Catalog || !CATALOG_ONLY.contains(&(scope, binding.action)) {
                rows.push((binding.keys.join(", "), binding.help.to_owned()));
            }
        }
        sections.push(Section { title, rows });
    }
    let rows = TEXT_KEYS
        .iter()
        .map(|(keys, help)| (keys.to_string(), help.to_string()))
        .collect();
    sections.push(Section {
        title: "Text fields",
        rows,
    });
    sections
}
