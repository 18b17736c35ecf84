//! Every key, declared once. Dispatch, the footer, the help, the list of commands and docs/keys.md all read this.
//!
//! `{unit}` and `{library}` stand for the game's own words.

use super::{Action, Binding, HELP_ANYWHERE, Scope};

macro_rules! bindings {
    ($($scope:ident $task:literal { $($action:ident [$($key:expr),+] $short:literal $help:literal;)* })*) => {
        /// Where two that work share a key, the first gets it.
        pub const BINDINGS: &[Binding] = &[$($(Binding {
            scope: Scope::$scope,
            task: $task,
            action: Action::$action,
            keys: &[$($key),+],
            short: $short,
            help: $help,
        },)*)*];
    };
}

bindings! {
    Home "To start" {
        NewUnit ["n"] "new {unit}" "Make a new {unit}";
        Edit ["e"] "edit" "Edit what is selected";
        Search ["/"] "search" "Search the list";
        NextTab ["Tab"] "lists" "Go to the next list; a digit goes straight to one";
        Undo ["u"] "undo" "Undo the last change, whenever it was made";
        Map ["b"] "map" "See the balance map: what is made, and what is missing";
        Entry ["E"] "into the game" "Walk through entering your work into the game";
        Export ["X"] "export" "Export handouts, a spreadsheet, a file or a share code";
        Commands [":"] "commands" "Find any command, {unit} or ability by name";
        Help ["?"] "help" "Show the keys";
        Quit ["q"] "quit" "Quit";
    }
    Home "Make" {
        Resume ["D"] "go on with the draft" "Go on with the newest draft";
        Jot ["N"] "idea" "Jot down an idea, to finish later";
        Suggest ["S"] "suggest" "Suggest a {unit} that covers what is missing";
        Copy ["c"] "copy" "Start a new one as a copy of what is selected";
        NewAbility ["a"] "ability" "Compose an ability on its own";
        NewPlatform ["p"] "" "Add one of the platform's abilities";
        NewIcon ["i"] "" "Add an icon of your own";
        NewBuild ["K"] "" "Start a Legends of Dota build, once `lod import` has run";
        Example ["x"] "example" "Open a copy of the example";
    }
    Home "Change" {
        Open ["Enter"] "change" "Change the cell, in every marked row; on a name, edit it all";
        Increase ["+"] "step" "Add 1 to the cell, or add a tag, in every marked row";
        Decrease ["-"] "" "Take 1 from the cell, or remove a tag, in every marked row";
        Mark ["m"] "mark" "Mark the row, to change, enter or export several";
        MarkAll ["M"] "mark all" "Mark all that is listed";
        Rename ["r"] "rename" "Rename what is selected";
        Delete ["d", "Delete"] "delete" "Delete what is selected";
        Fix ["f"] "fix" "Fix the next illegal {unit} or ability";
        Settle ["t"] "settle" "In a Dota build, settle what is not known about its abilities";
        Options ["o"] "options" "Options: the budget, bans, limits, ruleset and owner";
        Glossary ["w"] "" "Write your glossary: what each buff does";
        Patch ["P"] "" "Apply a patch from an edit file";
        Redo ["U", "Ctrl-R"] "redo" "Redo what was undone";
        History ["H"] "history" "History: see every change, and take any back";
    }
    Home "In the web page" {
        SaveFile ["Ctrl-S"] "save to a file" "Save this {library} to a file, which is the copy that lasts";
        OpenFile ["O"] "" "Open a {library}'s file";
        EraseEverything ["Z"] "" "Remove all your work from this computer";
    }
    Home "Look" {
        Details ["Space"] "" "Read the whole card";
        Compare ["="] "" "Compare the selected {unit} with another";
        Sort ["s"] "sort" "Sort by the column: rising, falling, or as added";
        NextCategory ["F", "]"] "" "Filter by the next faction or category";
        PreviousCategory ["["] "" "Filter by the one before";
        Back ["Esc"] "clear" "Clear the marks, and then the search";
    }
    Home "Share" {
        CopyForChat ["y"] "for a chat" "Copy what is selected as text for a chat";
        Import ["I"] "import" "Import a spreadsheet, a file or a share code";
        Libraries ["L"] "switch {library}" "Switch, create, duplicate or compare a {library}";
    }
    Home "Move" {
        Up ["↑", "k"] "" "Up";
        Down ["↓", "j"] "" "Down";
        Left ["←", "h"] "" "The column before";
        Right ["→", "l"] "column" "The next column";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn"] "" "Down a page";
        First ["Home", "g"] "" "First row";
        Last ["End", "G"] "" "Last row";
        PreviousTab ["Shift-Tab"] "" "Go to the previous list";
        Take ["1-9"] "" "Go to the list with this number";
    }
    Home "If the file cannot be opened" {
        Recover ["Enter"] "what to do" "Show the ways out";
    }
    Search "While searching" {
        Up ["↑"] "" "Move up";
        Down ["↓"] "move" "Move down";
        Confirm ["Enter"] "keep" "Keep the search and go back to the list";
        Back ["Esc"] "clear" "Clear the search";
        NextTab ["Tab"] "lists" "Search the next list";
    }
    Wizard "Fill in a page" {
        Take ["digit, letter"] "pick" "Take the value that has this key, and go on";
        Confirm ["Enter"] "next" "Take what is shown, and go on";
        Left ["←"] "" "The value before; on a row with ▾, open its list";
        Right ["→"] "move" "The next value";
        Up ["↑"] "" "Back a row, or up a list";
        Down ["↓"] "row" "The next row, or down a list";
        WhyNot ["Tab"] "why not" "Show what is not offered, and why";
        Submit ["Ctrl-S"] "next blank" "Save; if something is missing, go to that";
        UseRival ["Ctrl-D", "Ctrl-T"] "use it" "Use the twin, or the one that beats this";
        Settle ["Ctrl-D", "Ctrl-T"] "settle the ?" "In a Dota build, settle what is not known about its abilities";
        ReadAll ["Ctrl-R"] "" "In a Dota build, read the whole of a description that is cut short";
        Suggest ["Ctrl-R", "Ctrl-G"] "suggest" "Suggest abilities for the empty slots";
        KeepAsIdea ["Ctrl-O"] "keep as idea" "Keep the draft as an idea, and leave";
        Back ["Esc"] "leave" "Clear a search; else leave, and keep the draft";
    }
    Wizard "Move in the wizard" {
        PageUp ["PgUp"] "" "Up a long list";
        PageDown ["PgDn"] "" "Down a long list";
        NextPage ["PgDn", "Ctrl-N"] "next page" "Go to the next page";
        PreviousPage ["PgUp", "Ctrl-P"] "" "Go to the page before";
        First ["Home"] "" "The first value";
        Last ["End"] "" "The last value";
        LineBreak ["Ctrl-L", "Ctrl-J"] "" "Start a new line in a description";
        Leave ["Ctrl-X", "Ctrl-Q"] "" "Leave at once, and keep the draft";
        Commands [":"] "" "Find a command by name, unless text is being typed";
    }
    Map "The map" {
        Confirm ["Enter"] "list them" "List what a cell counts, or compose what it lacks";
        NextTab ["Tab"] "next chart" "Go to the next chart";
        PreviousTab ["Shift-Tab"] "" "Go to the chart before";
        Take ["1-9"] "buff" "Go to the buff with this digit";
        Up ["↑", "k"] "" "Up";
        Down ["↓", "j"] "move" "Down";
        Left ["←", "h"] "" "Left";
        Right ["→", "l"] "move" "Right";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn"] "" "Down a page";
        Back ["Esc", "q"] "back" "Go back";
        Commands [":"] "" "Find a command by name";
        Help ["?"] "help" "Show the keys";
    }
    Entry "Into the game" {
        Confirm ["Enter"] "it is done" "Copy the next text; after the last, note it all as entered";
        Copy ["c", "Space"] "copy this" "Copy the highlighted field, whatever it is";
        Up ["↑", "k"] "" "The field above";
        Down ["↓", "j"] "field" "The field below";
        Undo ["u"] "one before" "Go back to what was last noted as entered";
        Submit ["Ctrl-S", "G"] "" "Note it as entered, without copying the rest";
        Back ["Esc", "q"] "stop" "Stop here; E goes on from this field";
        Commands [":"] "" "Find a command by name";
        Help ["?"] "help" "Show the keys";
    }
    Import "Import" {
        Confirm ["Enter"] "import" "Import it, as shown";
        Open ["Enter"] "read it as" "On a column, say what it holds";
        Submit ["Ctrl-S"] "import" "Import it, from any list";
        Left ["←", "h"] "yours" "Keep your field, or all of them; leave out what is new";
        Right ["→", "l"] "theirs" "Take their field, or all of them";
        KeepBoth ["b"] "both versions" "Add their version beside yours; of tags, take both";
        AllMine ["<"] "all yours" "Keep yours wherever a choice is open";
        AllTheirs [">"] "all theirs" "Take theirs wherever a choice is open";
        NextTab ["Tab"] "lists" "Go to the problems, the columns or the changes";
        PreviousTab ["Shift-Tab"] "" "Go to the list before";
        Back ["Esc", "q"] "cancel" "Leave, and import nothing";
        Up ["↑", "k"] "" "Up";
        Down ["↓", "j"] "move" "Down";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn"] "" "Down a page";
        First ["Home", "g"] "" "First row";
        Last ["End", "G"] "" "Last row";
        Commands [":"] "" "Find a command by name";
        Help ["?"] "help" "Show the keys";
    }
    History "History" {
        TakeBack ["t"] "take back" "Take back the highlighted step alone; later ones stay";
        BringBack ["b"] "bring back" "Bring back one {unit} or ability, as it was before";
        ReturnTo ["r"] "back to before it" "Return the whole {library} to how it was before that step";
        Search ["/"] "search" "Search the steps, by name or by field";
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
        Commands [":"] "" "Find a command by name";
        Help ["?"] "help" "Show the keys";
    }
    Mod "Editing an Unciv mod" {
        NewUnit ["n"] "new" "Add a nation, a unit or a building";
        NewUnique ["a"] "add a unique" "Compose a unique for the object";
        NewField ["s"] "set a field" "Set a field that the object lacks";
        Open ["Enter", "e"] "edit" "Edit the unique or the field";
        Delete ["d", "Delete"] "remove" "Remove the unique, the field or the object";
        MoveUp ["K"] "up" "Move the unique up its list";
        MoveDown ["J"] "down" "Move the unique down its list";
        NextFinding ["Tab"] "next finding" "Go to the next finding";
        PreviousFinding ["Shift-Tab"] "" "Go to the finding before";
        Fix ["f"] "fix" "Take the suggestion here";
        FixRepeats ["F"] "everywhere" "Take the suggestion for every repeat";
        Undo ["u"] "undo" "Undo the last change, or the last `unciv fix`";
        Redo ["U", "Ctrl-R"] "" "Redo what was undone";
        Search ["/"] "search" "Find an object or a unique";
        Right ["→", "l", "Enter"] "go in" "Go to the object's uniques and fields";
        Left ["←", "h", "Esc"] "objects" "Go back to the objects";
        Up ["↑", "k"] "" "Up";
        Down ["↓", "j"] "" "Down";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn"] "" "Down a page";
        First ["Home", "g"] "" "First row";
        Last ["End", "G"] "" "Last row";
        Commands [":"] "" "Find a command by name";
        Help ["?"] "help" "Show the keys";
        Quit ["q"] "quit" "Quit; everything is saved";
    }
    Ini "An XCOM file's entries" {
        NewUnit ["n"] "new entry" "Edit an ability of the game, or create one";
        Open ["Enter", "e"] "edit" "Open the entry";
        Details ["Tab"] "read all" "Read all that it does, and its ini text";
        Delete ["d", "Delete"] "remove" "Remove the entry, or discard its draft";
        Undo ["u"] "undo" "Undo the last change to the file, or the last `xcom fix`";
        Redo ["U", "Ctrl-R"] "" "Redo what was undone";
        Search ["/"] "" "Find an ability's entry";
        Up ["↑", "k"] "" "Up";
        Down ["↓", "j"] "" "Down";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn"] "" "Down a page";
        First ["Home", "g"] "" "First entry";
        Last ["End", "G"] "" "Last entry";
        Help ["?"] "help" "Show the keys";
        Quit ["q"] "quit" "Quit; drafts are kept";
    }
    IniEntry "Composing an XCOM entry" {
        NewField ["a", "/"] "add a change" "Search every key, wherever it nests, and set it";
        Open ["Enter", "e"] "edit" "Change the row's value or class";
        Right ["→", "l"] "change" "Take the next value";
        Left ["←", "h"] "" "Take the value before";
        Delete ["d", "Delete"] "remove" "Remove the row, with all that is under it";
        Fix ["f"] "fix" "Add the guards, modes and quotes that the entry lacks";
        Undo ["u"] "undo" "Undo the last change on this page";
        Details ["Tab"] "read all" "Read all that it does, and its ini text";
        Submit ["s", "Ctrl-S"] "save" "Save the entry to the file";
        Back ["Esc"] "back" "Go back to the entries; the draft is kept";
        Up ["↑", "k"] "" "Up";
        Down ["↓", "j"] "" "Down";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn"] "" "Down a page";
        First ["Home", "g"] "" "First row";
        Last ["End", "G"] "" "Last row";
        Help ["?"] "help" "Show the keys";
        Quit ["q"] "quit" "Quit; the draft is kept";
    }
    Dialog "Menus, prompts and options" {
        Up ["↑"] "" "Previous choice; typing searches the choices";
        Down ["↓"] "choose" "Next choice";
        Left ["←"] "" "Previous category";
        Right ["→"] "tabs" "Next category";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn"] "" "Down a page";
        First ["Home"] "" "First choice";
        Last ["End"] "" "Last choice";
        Confirm ["Enter"] "OK" "Take the choice or the text";
        Back ["Esc"] "cancel" "Go back to the question before, or close without doing anything";
        WhyNot ["Tab"] "why not" "Show what is not offered, and why";
        Complete ["Tab"] "complete" "Complete the name of a file or a folder";
        Leave ["Ctrl-X", "Ctrl-Q"] "cancel" "Close a series of questions without doing anything";
    }
    Pager "Reading" {
        Up ["↑", "k"] "" "Scroll up";
        Down ["↓", "j"] "scroll" "Scroll down";
        PageUp ["PgUp"] "" "Up a page";
        PageDown ["PgDn", "Space"] "page" "Down a page";
        First ["Home", "g"] "" "Go to the top";
        Last ["End", "G"] "" "Go to the end";
        Confirm ["Enter"] "apply" "Apply the patch that is being previewed";
        History ["H"] "its history" "On a card, see its own steps";
        Back ["Esc", "q", "Enter"] "close" "Close";
    }
    Everywhere "Everywhere" {
        Help [HELP_ANYWHERE, "F1"] "help" "Show the keys";
        Quit ["Ctrl-C"] "" "Quit at once; a draft is kept";
        Suspend ["Ctrl-Z"] "" "Suspend to the shell";
        Redraw ["Ctrl-L"] "" "Draw the screen again";
    }
}

/// A footer of two rows: the keys for the thing in hand, above those for the screen. What does not fit is dropped
/// from a row's end. Any other screen has one row, in the order above.
pub fn footer_rows(scope: Scope) -> Option<[&'static [Action]; 2]> {
    use Action::*;
    match scope {
        Scope::Home => Some([
            &[
                Resume,
                Fix,
                Settle,
                Back,
                Undo,
                Redo,
                Increase,
                Open,
                Edit,
                MarkAll,
                Mark,
                Delete,
                Sort,
                NextTab,
                Right,
                Copy,
                Suggest,
                Entry,
                History,
                Options,
                Rename,
                NewAbility,
                Import,
                CopyForChat,
            ],
            &[
                Recover, Libraries, NewUnit, Jot, Example, Search, Map, Export, Commands, Help, Quit,
            ],
        ]),
        Scope::Import => Some([
            &[Left, Right, KeepBoth, AllMine, AllTheirs, Open],
            &[Confirm, Submit, Down, NextTab, Back, Help],
        ]),
        Scope::Mod => Some([
            &[Fix, FixRepeats, Right, Open, Delete, Left, NewField, MoveUp, MoveDown],
            &[NewUnique, NewUnit, NextFinding, Undo, Search, Help, Quit],
        ]),
        Scope::IniEntry => Some([
            &[Fix, Right, Open, Delete, Undo],
            &[NewField, Submit, Details, Back, Help, Quit],
        ]),
        Scope::Wizard => Some([
            &[Take, Right, Confirm, UseRival, Settle, WhyNot, Suggest, KeepAsIdea],
            &[Down, NextPage, Submit, Back, Help],
        ]),
        _ => None,
    }
}
