//! What a user does, by name. Each step sends real keys; one that answers a question first checks that it is asked.

use crate::tui::event::Event;

use super::App;
use crate::tui::screen::AppState;

/// Steps that mean the same on every screen.
impl<S: AppState> App<S> {
    /// Types the text as it stands, angle brackets included.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.send(super::key(&letter.to_string()));
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.into()))
    }

    pub fn clear_text(&mut self) -> &mut Self {
        self.keys("<C-u>")
    }

    pub fn backspace(&mut self) -> &mut Self {
        self.keys("<bs>")
    }

    /// Moves the text cursor back by this many letters.
    pub fn cursor_left(&mut self, letters: usize) -> &mut Self {
        for _ in 0..letters {
            self.keys("<left>");
        }
        self
    }

    pub fn down(&mut self) -> &mut Self {
        self.keys("<down>")
    }

    pub fn up(&mut self) -> &mut Self {
        self.keys("<up>")
    }

    pub fn page_down(&mut self) -> &mut Self {
        self.keys("<pgdn>")
    }

    pub fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.send(Event::Click(column, row))
    }

    pub fn wheel_down(&mut self) -> &mut Self {
        self.send(Event::WheelDown)
    }

    pub fn confirm(&mut self) -> &mut Self {
        self.keys("<ret>")
    }

    pub fn back(&mut self) -> &mut Self {
        self.keys("<esc>")
    }

    pub fn cancel_series(&mut self) -> &mut Self {
        self.keys("<C-x>")
    }

    pub fn ask_why_not(&mut self) -> &mut Self {
        self.keys("<tab>")
    }

    pub fn open_help(&mut self) -> &mut Self {
        self.keys("<f1>")
    }

    /// Whether a box with this title is on screen, or the wizard's row with this label has the focus.
    fn asks(&self, title: &str) -> bool {
        let screen = self.screen();
        let ways = [
            format!("┌ {title} ─"),
            format!("┌ {title} ·"),
            format!("│ ▸ {title} "),
            format!("│ ▸  {title} "),
        ];
        ways.iter().any(|way| screen.contains(way))
    }

    #[track_caller]
    pub fn is_asked(&mut self, title: &str) -> &mut Self {
        assert!(self.asks(title), "{title:?} is not asked:\n{}", self.screen());
        self
    }

    /// Takes the default answer to a question.
    #[track_caller]
    pub fn accept(&mut self, title: &str) -> &mut Self {
        self.is_asked(title).confirm()
    }

    /// Replaces the text of a question, and goes on.
    #[track_caller]
    pub fn fill_in(&mut self, title: &str, text: &str) -> &mut Self {
        self.is_asked(title).clear_text().type_text(text).confirm()
    }

    /// Searches the choices and takes the best match.
    pub fn choose(&mut self, search: &str) -> &mut Self {
        self.type_text(search).confirm()
    }

    /// Answers a question with the choice that best matches the search.
    #[track_caller]
    pub fn answer(&mut self, title: &str, search: &str) -> &mut Self {
        self.is_asked(title).choose(search)
    }
}

/// The home screen.
impl App {
    pub fn new_unit(&mut self) -> &mut Self {
        self.keys("n")
    }

    pub fn new_ability(&mut self) -> &mut Self {
        self.keys("a")
    }

    pub fn new_platform_ability(&mut self) -> &mut Self {
        self.keys("p")
    }

    pub fn new_icon(&mut self) -> &mut Self {
        self.command("add an icon")
    }

    pub fn edit(&mut self) -> &mut Self {
        self.keys("e")
    }

    pub fn copy(&mut self) -> &mut Self {
        self.keys("c")
    }

    pub fn rename(&mut self) -> &mut Self {
        self.keys("r")
    }

    #[track_caller]
    pub fn rename_to(&mut self, name: &str) -> &mut Self {
        self.rename().fill_in("Rename", name)
    }

    pub fn delete(&mut self) -> &mut Self {
        self.keys("d")
    }

    pub fn undo(&mut self) -> &mut Self {
        self.keys("u")
    }

    pub fn redo(&mut self) -> &mut Self {
        self.keys("U")
    }

    pub fn fix(&mut self) -> &mut Self {
        self.keys("f")
    }

    pub fn settle(&mut self) -> &mut Self {
        self.keys("t")
    }

    pub fn mark(&mut self) -> &mut Self {
        self.keys("m")
    }

    pub fn compare(&mut self) -> &mut Self {
        self.command("compare two")
    }

    /// Of a tag, or of a new name.
    pub fn make_faction(&mut self, name: &str) -> &mut Self {
        self.command("faction").choose(name);
        if self.screen().contains("Make it a faction") {
            self.confirm();
        }
        self.back()
    }

    pub fn sort(&mut self) -> &mut Self {
        self.keys("s")
    }

    pub fn first_row(&mut self) -> &mut Self {
        self.keys("<home>")
    }

    pub fn next_list(&mut self) -> &mut Self {
        self.keys("<tab>")
    }

    pub fn next_category(&mut self) -> &mut Self {
        self.keys("F")
    }

    pub fn next_column(&mut self) -> &mut Self {
        self.keys("<right>")
    }

    /// The first ability that the search finds, in whichever list it is.
    pub fn select_ability(&mut self, search: &str) -> &mut Self {
        self.keys("1/").clear_text().type_text(search).next_list().confirm()
    }

    pub fn search(&mut self, text: &str) -> &mut Self {
        self.keys("/").type_text(text)
    }

    /// Narrows the list to a search, and leaves the best match selected.
    pub fn select(&mut self, search: &str) -> &mut Self {
        self.search(search).confirm()
    }

    pub fn open_details(&mut self) -> &mut Self {
        self.keys(" ")
    }

    pub fn open_options(&mut self) -> &mut Self {
        self.keys("o")
    }

    pub fn more_options(&mut self) -> &mut Self {
        self.open_options().choose("more")
    }

    pub fn open_map(&mut self) -> &mut Self {
        self.keys("b")
    }

    pub fn open_libraries(&mut self) -> &mut Self {
        self.keys("L")
    }

    pub fn open_example(&mut self) -> &mut Self {
        self.open_libraries().choose("open the example")
    }

    pub fn open_history(&mut self) -> &mut Self {
        self.keys("H")
    }

    /// Accepts what a change would break, if it breaks anything.
    pub fn go_ahead_if_asked(&mut self) -> &mut Self {
        if self.screen().contains("This would ") {
            self.choose("go ahead")
        } else {
            self
        }
    }

    pub fn resume_draft(&mut self) -> &mut Self {
        self.keys("1<home><ret>")
    }

    pub fn open_commands(&mut self) -> &mut Self {
        self.keys(":")
    }

    /// Runs the command that best matches the search.
    pub fn command(&mut self, search: &str) -> &mut Self {
        self.open_commands().choose(search)
    }

    pub fn open_entry(&mut self) -> &mut Self {
        self.keys("E")
    }

    pub fn open_export(&mut self) -> &mut Self {
        self.keys("X")
    }

    pub fn open_import(&mut self) -> &mut Self {
        self.keys("I")
    }

    pub fn open_patch(&mut self) -> &mut Self {
        self.command("patch")
    }
}

/// The wizard.
impl App {
    /// Takes the answer, then defaults until something needs the user.
    #[track_caller]
    pub fn skip_ahead(&mut self) -> &mut Self {
        self.keys("<C-s>")
    }

    pub fn next_page(&mut self) -> &mut Self {
        self.keys("<C-n>")
    }

    pub fn previous_page(&mut self) -> &mut Self {
        self.keys("<C-p>")
    }

    pub fn next_value(&mut self) -> &mut Self {
        self.keys("<right>")
    }

    pub fn use_rival(&mut self) -> &mut Self {
        self.keys("<C-d>")
    }

    #[track_caller]
    fn repeat_until_asked(&mut self, title: &str, step: fn(&mut Self) -> &mut Self) -> &mut Self {
        for _ in 0..30 {
            if self.asks(title) {
                break;
            }
            step(self);
        }
        self.is_asked(title)
    }

    /// Down to the next row with this label.
    #[track_caller]
    pub fn go_to_row(&mut self, label: &str) -> &mut Self {
        self.repeat_until_asked(label, Self::down)
    }

    #[track_caller]
    pub fn go_to_page(&mut self, title: &str) -> &mut Self {
        self.repeat_until_asked(title, Self::next_page)
    }

    /// Answers a row with the value that has this key.
    #[track_caller]
    pub fn pick(&mut self, label: &str, key: &str) -> &mut Self {
        self.is_asked(label).type_text(key)
    }

    /// From the home screen to a new unit's first slot.
    #[track_caller]
    pub fn start_unit(&mut self, name: &str) -> &mut Self {
        self.new_unit().fill_in("Name", name).accept("Flavour").accept("Look")
    }

    /// The last rows of a new ability.
    #[track_caller]
    pub fn name_ability(&mut self, name: &str) -> &mut Self {
        self.fill_in("Name", name).accept("Icon").accept("Description")
    }

    /// From a new unit's first slot to its review, with Enter and the required names alone.
    #[track_caller]
    pub fn compose_default_kit(&mut self) -> &mut Self {
        self.accept("Passive")
            .accept("Grant 1")
            .accept("Grant 2")
            .name_ability("Guard");
        self.accept("Active")
            .accept("Grant 1")
            .accept("Target")
            .accept("Duration");
        self.accept("Grant 2")
            .accept("BP cost")
            .accept("Cooldown")
            .name_ability("Sprint");
        self.accept("Ultimate")
            .accept("Grant 1")
            .accept("Target")
            .accept("Grant 2");
        self.name_ability("Surge")
    }

    /// From the home screen to the review of a unit called Warden.
    #[track_caller]
    pub fn draft_warden(&mut self) -> &mut Self {
        self.start_unit("Warden").compose_default_kit()
    }

    /// From any row of a draft that lacks nothing.
    #[track_caller]
    pub fn save(&mut self) -> &mut Self {
        self.sees("Ctrl-S save").keys("<C-s>")
    }
}

/// Entry mode.
impl App {
    /// From the home screen to the first field of all the work that is left.
    #[track_caller]
    pub fn start_entry(&mut self) -> &mut Self {
        self.open_entry().accept("Enter into the game");
        if self.asks("First, in the game") {
            self.confirm();
        }
        self
    }

    /// From the home screen and back to it, without walking any field.
    #[track_caller]
    pub fn note_all_as_entered(&mut self) -> &mut Self {
        self.open_entry().answer("Enter into the game", "just")
    }

    /// Copies the next text, or after the last notes the record as entered.
    #[track_caller]
    pub fn enter_field(&mut self) -> &mut Self {
        self.sees("Into the game").confirm()
    }

    /// Skips the record's fields and notes it as entered.
    #[track_caller]
    pub fn finish_record(&mut self) -> &mut Self {
        self.sees("Into the game");
        let is_on_last_text = self.screen().contains("it is done");
        self.keys(if is_on_last_text { "<ret>" } else { "<C-s>" })
    }

    /// The answer to the question that the first change brings up.
    #[track_caller]
    pub fn form_can_edit(&mut self, can_edit: bool) -> &mut Self {
        self.sees("Can the game's form edit")
            .keys(if can_edit { "y" } else { "n" })
    }
}

/// The History screen.
impl App {
    pub fn take_back(&mut self) -> &mut Self {
        self.way_back(&["Undo only this step", "Undo the rest"])
    }

    pub fn bring_back(&mut self) -> &mut Self {
        self.way_back(&["Put all of", "Bring back ", "Undo only this step"])
    }

    pub fn return_here(&mut self) -> &mut Self {
        self.way_back(&["Undo this step and", "Go back to before", "Undo only this step"])
    }

    /// Takes the first of these ways back that is offered.
    #[track_caller]
    fn way_back(&mut self, labels: &[&str]) -> &mut Self {
        let screen = self.confirm().screen();
        let before_label = labels.iter().find_map(|label| Some(screen.split_once(label)?.0));
        let digit = before_label.and_then(|before| before.trim_end().chars().last());
        self.type_text(
            &digit
                .unwrap_or_else(|| panic!("no {labels:?} in:\n{screen}"))
                .to_string(),
        )
    }
}
