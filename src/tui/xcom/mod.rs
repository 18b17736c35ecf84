//! XCOM's screens: the entries of one ini file, and the page on which one is composed.

mod dialogs;
mod entries;
mod explanation;
mod page;

use self::entries::Entries;
use super::screen::{AppState, Notices};
use super::shell::Shell;
use crate::games::xcom::compose::editor::Editor;
use crate::games::xcom::compose::tree::Tree;
use crate::store::document::OpenDocument;

pub struct XcomState {
    pub editor: Editor,
    notices: Notices,
    /// An entry that a dialog has finished with, for the screen beneath it.
    answered: Option<Tree>,
    /// The ability whose entry the list is to highlight next.
    wanted: Option<String>,
}

impl XcomState {
    fn file_name(&self) -> String {
        self.editor
            .file
            .path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }
}

impl AppState for XcomState {
    fn notices(&mut self) -> &mut Notices {
        &mut self.notices
    }

    fn poll(&mut self) {
        self.notices.tell_of_reload("The file", self.editor.poll());
    }

    fn revision(&self) -> u64 {
        self.editor.document.revision
    }
}

pub fn start(editor: Editor) -> Shell<XcomState> {
    let state = XcomState {
        editor,
        notices: Notices::default(),
        answered: None,
        wanted: None,
    };
    let entries = Entries::new(&state);
    Shell::new(state, Box::new(entries))
}
