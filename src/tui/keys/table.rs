//! Every key, declared once. Dispatch, the footer, the help, the list of commands and docs/keys.md all read this.
//!
//! `{unit}` and `{library}` stand for the game's own words.

use super::{Action, Binding, HELP_ANYWHERE, Scope};

/// A row has the action, its keys, its word in the footer and its name in the help. After a `+` come more words to
/// find it by in the list of commands. An action with no key is found only there.
macro_rules! bindings {
    ($($scope:ident $task:literal {
        $($action:ident [$($key:expr),*] $short:literal $help:literal $(+ $words:literal)?;)*
    })*) => {
        /// Where two that work share a key, the first gets it.
        pub const BINDINGS: &[Binding] = &[$($(Binding {
            scope: Scope::$scope,
            task: $task,
            action: Action::$action,
            keys: &[$($key),*],
            short: $short,
            help: $help,
            words: concat!($($words)?),
        },)*)*];
    };
}

bindings! {
    Home "Make" {
        NewUnit ["n"] "new {unit}" "Make a new {unit}" + "add create";
        NewAbility ["a"] "" "Compose an ability" + "add create new";
        NewPlatform ["p"] "" "Add a platform ability" + "surcharge new";
        Copy ["c"] "" "Start from a copy of the row" + "duplicate";
        Example ["x"] "example" "Open the example";
        Jot [] "" "Jot down an idea for later" + "note";
        Suggest [] "" "Suggest a {unit} that fills a gap";
        NewIcon [] "" "Add an icon of your own" + "look";
        NewBuild [] "" "Start a Legends of Dota build";
    }
    Home "Change" {
        Edit ["e"] "edit" "Edit in the wizard";
        Open ["Enter"] "change" "Change the cell";
        Increase ["+"] "step" "Add 1, or add a tag";
        Decrease ["-"] "" "Take 1, or remove a tag";
        Rename ["r"] "" "Rename";
        Delete ["d", "Delete"] "delete" "Delete" + "remove";
        Mark ["m"] "mark" "Mark, to act on several rows" + "select";
        MarkAll ["M"] "mark all" "Mark all that are listed" + "select";
        Fix ["f"] "fix" "Fix what is illegal";
        Settle ["t"] "settle" "Settle what is not known";
        Undo ["u"] "undo" "Undo";
        Redo ["U", "Ctrl-R"] "redo" "Redo";
        History ["H"] "history" "History of all changes" + "restore revert backup take back";
        Options ["o"] "" "Budget, name, other options" + "settings bans limits ruleset owner role";
        Factions [] "" "Make, rename or merge a faction" + "factions team side tag";
        Columns [] "" "Add or change a column of your own" + "columns field lesson rating rename delete";
        Glossary [] "" "Write what each buff does" + "glossary meaning explain";
        Picture [] "" "Give an icon a picture, for handouts" + "image photo look";
        Patch [] "" "Apply a balance patch from a file";
    }
    Home "Look" {
        NextTab ["Tab"] "lists" "Next list (or its digit)";
        Search ["/"] "search" "Search" + "find filter";
        NextCategory ["F"] "" "Next filter";
        Sort ["s"] "" "Sort by the selected cell" + "column order";
        Details ["Space"] "" "Read the whole card";
        Map ["b"] "map" "Map of the roster" + "balance gaps twins";
        Results ["g"] "games" "Games played, and who won" + "results wins balance";
        RecordGame [] "" "Record a game" + "result win lose add";
        Back ["Esc"] "clear" "Unmark, or show all again";
        Compare [] "" "Compare marked {units} or factions" + "side by side two";
        Words [] "" "Explain the game's words";
    }
    Home "Pass on" {
        Entry ["E"] "into the game" "Enter it into the game";
        Export ["X"] "export" "Print, send or share" + "export";
        Import ["I"] "" "Import a sheet, file or code" + "merge spreadsheet workbook excel csv";
        SaveFile ["Ctrl-S"] "save to a file" "Save to a file";
        Print [] "" "Print for players" + "export handout cards reference sheet";
        SendWorkbook [] "" "Send a spreadsheet to a co-author" + "export workbook excel xlsx colleague";
        CopyForChat [] "" "Copy as text for a chat";
        CopyToLibrary [] "" "Copy to another {library}" + "reuse move";
        OpenFile [] "" "Open a {library}'s file";
        EraseEverything [] "" "Remove all your work from this computer" + "erase";
    }
    Home "And" {
        Libraries ["L"] "switch {library}" "Switch or add a {library}" + "new duplicate compare example";
        Commands [":"] "more" "Factions, columns, the rest";
        Quit ["q"] "quit" "Quit";
    }
    Home "Moving" {
        Left ["←", "h"] "" "Go to the column before";
        Right ["→", "l"] "column" "Go to the next column";
        Take ["1-9"] "" "Go to the list with this number";
        Recover ["Enter"] "what to do" "If the file cannot be opened, show what you can do";
    }
    Search "While searching" {
        Confirm ["Enter"] "keep" "Keep the search, and go back to the list";
        Back ["Esc"] "clear" "Clear the search";
        NextTab ["Tab"] "lists" "Search the next list";
    }
    Search "Moving" {
        Up ["↑"] "" "Move up";
        Down ["↓"] "move" "Move down";
    }
    Wizard "Moving" {
        PageUp ["PgUp"] "" "Go up a long list";
        PageDown ["PgDn"] "" "Go down a long list";
    }
    Wizard "In the wizard" {
        Take ["1, a"] "pick" "A digit or a first letter takes that value";
        Confirm ["Enter"] "next" "Take what is shown";
        WhyNot ["Tab"] "why not" "Show what is not offered, and why";
        Glossary ["="] "its meaning" "Write what the buff does";
        NextPage ["PgDn", "Ctrl-N"] "next page" "Go to the next page";
        PreviousPage ["PgUp", "Ctrl-P"] "" "Go to the page before";
        Submit ["Ctrl-S"] "next blank" "Save, or go to what is missing";
        UseRival ["Ctrl-D", "Ctrl-T"] "" "Use the twin instead";
        Settle ["Ctrl-D", "Ctrl-T"] "settle the ?" "Settle what is not known";
        ReadAll ["Ctrl-R"] "" "Read the whole description";
        Suggest ["Ctrl-R", "Ctrl-G"] "suggest" "Suggest abilities";
        KeepAsIdea ["Ctrl-O"] "" "Keep it as an idea";
        LineBreak ["Ctrl-L", "Ctrl-J"] "" "Start a new line of text";
        Back ["Esc"] "leave" "Leave, and keep the draft";
    }
    Wizard "Moving" {
        Left ["←"] "" "Go to the value before, or open the row's list";
        Right ["→"] "move" "Go to the next value";
        Up ["↑"] "" "Go back a row, or up a list";
        Down ["↓"] "row" "Go to the next row, or down a list";
        First ["Home"] "" "Go to the first value";
        Last ["End"] "" "Go to the last value";
        Leave ["Ctrl-X", "Ctrl-Q"] "" "Leave at once, and keep the draft";
        Commands [":"] "" "Find a command by name, unless you are typing a text";
    }
    Map "On the map" {
        Confirm ["Enter"] "list them" "List what a cell counts, or compose what it lacks";
        NextTab ["Tab"] "next chart" "Go to the next chart";
        Take ["1-9"] "" "Go to the buff with this digit";
        Glossary ["="] "its meaning" "Write what the buff does";
        Back ["Esc", "q"] "back" "Go back";
    }
    Map "Moving" {
        Left ["←", "h"] "" "Move left";
        Right ["→", "l"] "" "Move right";
    }
    Results "Games played" {
        RecordGame ["n"] "record a game" "Record a game";
        Import ["I"] "import" "Import a sheet of results";
        Confirm ["Enter"] "its games" "List its games, or correct the game";
        Edit ["e"] "change it" "Open the {unit} or ability in the wizard";
        Delete ["d", "Delete"] "delete" "Delete the game";
        NextTab ["Tab"] "lists" "Go to the next list";
        Undo ["u"] "" "Undo";
        Redo ["U", "Ctrl-R"] "" "Redo";
        Back ["Esc", "q"] "back" "Go back";
    }
    Game "Recording a game" {
        Confirm ["Enter"] "add" "Add the highlighted {unit} to the side, or take it off. Typing searches";
        NextTab ["Tab"] "next row" "Go to the next side, the date or the note";
        Right ["→"] "who won" "Let the next side win, or make it a draw";
        Submit ["Ctrl-S"] "save" "Save the game";
        Back ["Esc"] "cancel" "Leave without saving";
    }
    Game "Moving" {
        Up ["↑"] "" "Move up";
        Down ["↓"] "" "Move down";
        Left ["←"] "" "Let the side before win";
        PageUp ["PgUp"] "" "Go up a page";
        PageDown ["PgDn"] "" "Go down a page";
        PreviousTab ["Shift-Tab"] "" "Go to the row before";
    }
    Entry "Entering it into the game" {
        Confirm ["Enter"] "it is done" "Copy the next text. After the last, note the form as entered";
        Copy ["c", "Space"] "copy this" "Copy the highlighted field";
        Undo ["u"] "form before" "Go back to the form before";
        Submit ["Ctrl-S"] "" "Note the form as entered, without copying the rest";
        Back ["Esc", "q"] "stop" "Stop here. You can go on from this field later";
    }
    Import "Importing" {
        Confirm ["Enter"] "import" "Import it, as shown";
        Open ["Enter"] "read it as" "On a column, say what it holds";
        Submit ["Ctrl-S"] "import" "Import it, from any list";
        Left ["←", "h"] "yours" "Keep your version, or leave out what is new";
        Right ["→", "l"] "theirs" "Take their version";
        KeepBoth ["b"] "both versions" "Keep both versions";
        AllMine ["<"] "all yours" "Keep yours wherever a choice is open";
        AllTheirs [">"] "all theirs" "Take theirs wherever a choice is open";
        NextTab ["Tab"] "lists" "Go to the problems, the columns or the changes";
        Back ["Esc", "q"] "cancel" "Leave, and import nothing";
    }
    History "In the history" {
        Open ["Enter"] "ways back" "List the ways back from this step, each with its effect";
        Details ["Space"] "read all" "Read all that the step changed";
        Search ["/"] "search" "Search the steps, by name or by field";
        Undo ["u"] "" "Undo the newest step";
        Redo ["U", "Ctrl-R"] "" "Redo what was undone";
        Back ["Esc", "q"] "back" "Clear the search, or go back";
    }
    Mod "Editing an Unciv mod" {
        NewUnit ["n"] "new" "Add an object of any kind";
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
        Quit ["q"] "quit" "Quit; everything is saved";
    }
    Mod "Moving" {
        Right ["→", "l", "Enter"] "go in" "Go to the object's uniques and fields";
        Left ["←", "h", "Esc"] "objects" "Go back to the objects";
    }
    Ini "An XCOM file's entries" {
        NewUnit ["n"] "new entry" "Edit an ability of the game, or create one";
        Open ["Enter", "e"] "edit" "Open the entry";
        Details ["Tab"] "read all" "Read all that it does, and its ini text";
        Delete ["d", "Delete"] "remove" "Remove the entry, or discard its draft";
        Undo ["u"] "undo" "Undo the last change to the file, or the last `xcom fix` or `upgrade`";
        Redo ["U", "Ctrl-R"] "" "Redo what was undone";
        Search ["/"] "" "Find an ability's entry";
        Quit ["q"] "quit" "Quit; drafts are kept";
    }
    IniEntry "Composing an XCOM entry" {
        NewField ["a", "/"] "add a change" "Search every key, wherever it nests, and set it";
        Open ["Enter", "e"] "edit" "Change the row's value or class";
        Right ["→", "l"] "change" "Take the next value";
        Left ["←", "h"] "" "Take the value before";
        Delete ["d", "Delete"] "remove" "Remove the row, with all that is under it";
        Fix ["f"] "fix" "Add the guards, quotes and modes that the entry lacks";
        Undo ["u"] "undo" "Undo the last change on this page";
        Details ["Tab"] "read all" "Read all that it does, and its ini text";
        Submit ["s", "Ctrl-S"] "save" "Save the entry to the file";
        Back ["Esc"] "back" "Go back to the entries; the draft is kept";
        Quit ["q"] "quit" "Quit; the draft is kept";
    }
    Dialog "Moving" {
        Up ["↑"] "" "Go to the choice before";
        Down ["↓"] "choose" "Go to the next choice";
        Left ["←"] "" "Go to the category before";
        Right ["→"] "tabs" "Go to the next category";
        PageUp ["PgUp"] "" "Go up a page";
        PageDown ["PgDn"] "" "Go down a page";
        First ["Home"] "" "Go to the first choice";
        Last ["End"] "" "Go to the last choice";
    }
    Dialog "In a menu or a prompt" {
        Confirm ["Enter"] "OK" "Take the choice or the text. Typing searches the choices";
        Back ["Esc"] "cancel" "Go back to the question before, or close without doing anything";
        WhyNot ["Tab"] "why not" "Show what is not offered, and why";
        Complete ["Tab"] "complete" "Complete the name of a file or a folder";
        Leave ["Ctrl-X", "Ctrl-Q"] "cancel" "Close a series of questions without doing anything";
    }
    Pager "Reading" {
        Confirm ["Enter"] "apply" "Apply the patch that is being previewed";
        History ["H"] "its history" "On a card, see the steps that changed it";
        PageDown ["Space"] "page" "Go down a page";
        Back ["Esc", "q", "Enter"] "close" "Close";
    }
    Lists "Moving" {
        Up ["↑", "k"] "" "Move up";
        Down ["↓", "j"] "move" "Move down";
        PageUp ["PgUp"] "" "Go up a page";
        PageDown ["PgDn"] "" "Go down a page";
        First ["Home"] "" "Go to the first row";
        Last ["End"] "" "Go to the last row";
        PreviousTab ["Shift-Tab"] "" "Go to the list or the chart before";
        Commands [":"] "" "Find a command by name";
        Help ["?"] "help" "Show the keys";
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
                Fix, Settle, Back, Undo, Redo, Increase, Open, Edit, MarkAll, Mark, Delete, NextTab, History, Right,
            ],
            &[
                Recover, Libraries, NewUnit, Example, Search, Map, Results, Entry, Export, Commands, Help, Quit,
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
            &[Take, Right, Confirm, Settle, WhyNot, Glossary, Suggest],
            &[Down, NextPage, Submit, Back, Help],
        ]),
        _ => None,
    }
}
