//! Unciv's screens: the composer, alone or inside the editor of a mod.

mod browser;
mod composing;
mod dialogs;
mod panes;

use self::browser::Browser;
use self::composing::{Composing, Destination};
use super::screen::{AppState, Notices, Shown};
use super::shell::Shell;
use crate::games::unciv::composer::Composer;
use crate::games::unciv::editor::{Address, Editor, UniqueSlot};
use crate::games::unciv::judge::Judge;
use crate::games::unciv::{Docs, Names};
use crate::store::document::OpenDocument;

const NO_BASE: &str = "Without a base ruleset (--base), its names are not offered or checked.";

/// For composing one line.
pub struct ComposerState {
    docs: Docs,
    names: Names,
    notices: Notices,
    pub finished: Option<String>,
}

impl AppState for ComposerState {
    fn notices(&mut self) -> &mut Notices {
        &mut self.notices
    }
}

struct Printed;

impl Destination<ComposerState> for Printed {
    const FINISH: &str = "Finish: print and copy the line";

    fn judge(state: &ComposerState) -> Judge<'_> {
        Judge::new(&state.docs, &state.names)
    }

    fn title(&self) -> String {
        "Unciv unique".into()
    }

    fn finish(&self, line: &str, state: &mut ComposerState) -> Result<(), String> {
        state.finished = Some(line.to_owned());
        state.notices.copy("Unique", line, Shown::Already);
        Ok(())
    }
}

/// For editing a mod.
pub struct ModEditorState {
    pub editor: Editor,
    notices: Notices,
    /// The object that the browser is to show next.
    wanted: Option<Address>,
    /// The unique that it is to highlight there.
    wanted_unique: Option<String>,
}

impl AppState for ModEditorState {
    fn notices(&mut self) -> &mut Notices {
        &mut self.notices
    }

    fn poll(&mut self) {
        self.notices.tell_of_reload("The mod", self.editor.poll());
    }

    fn revision(&self) -> u64 {
        self.editor.document.revision
    }
}

impl Destination<ModEditorState> for UniqueSlot {
    const FINISH: &str = "Save it";

    fn judge(state: &ModEditorState) -> Judge<'_> {
        state.editor.judge()
    }

    fn title(&self) -> String {
        self.object.label()
    }

    fn keep(&self, line: &str, state: &mut ModEditorState) {
        if let Err(reason) = state.editor.keep_unfinished(self, line) {
            state.notices.complain(reason);
        }
    }

    fn finish(&self, line: &str, state: &mut ModEditorState) -> Result<(), String> {
        let said = state.editor.put_unique(self, line)?;
        state.notices.say(said);
        state.wanted = Some(self.object.clone());
        state.wanted_unique = Some(line.to_owned());
        Ok(())
    }
}

pub fn start(docs: Docs, names: Names) -> Shell<ComposerState> {
    let mut state = ComposerState {
        docs,
        names,
        notices: Notices::default(),
        finished: None,
    };
    if state.names.lacks_base {
        state.notices.say(NO_BASE);
    }
    let composing = Composing::new(Printed, Composer::default(), &state);
    Shell::new(state, Box::new(composing))
}

pub fn start_editing(editor: Editor) -> Shell<ModEditorState> {
    let mut state = ModEditorState {
        editor,
        notices: Notices::default(),
        wanted: None,
        wanted_unique: None,
    };
    if state.editor.judge().names.lacks_base {
        state.notices.say(NO_BASE);
    }
    state.wanted = state
        .editor
        .unfinished
        .last()
        .map(|unfinished| unfinished.slot.object.clone());
    let browser = Browser::new(&mut state);
    Shell::new(state, Box::new(browser))
}
