//! Unciv's screens: the composer, alone or inside the editor of a mod.

mod browser;
mod composing;
mod dialogs;
mod panes;

use self::browser::Browser;
use self::composing::{Composing, Destination};
use super::screen::{Host, Notices, Shown};
use super::shell::Shell;
use crate::games::unciv::composer::Composer;
use crate::games::unciv::editor::{Address, Editor, UniqueSlot};
use crate::games::unciv::judge::Judge;
use crate::games::unciv::{Docs, Names};
use crate::store::document::OpenDocument;

const NO_BASE: &str = "Without a base ruleset (--base), its names are not offered or checked.";

/// For composing one line.
pub struct Desk {
    docs: Docs,
    names: Names,
    notices: Notices,
    pub finished: Option<String>,
}

impl Host for Desk {
    fn notices(&mut self) -> &mut Notices {
        &mut self.notices
    }
}

struct Printed;

impl Destination<Desk> for Printed {
    const FINISH: &str = "Finish: print and copy the line";

    fn judge(desk: &Desk) -> Judge<'_> {
        Judge::new(&desk.docs, &desk.names)
    }

    fn title(&self) -> String {
        "Unciv unique".into()
    }

    fn finish(&self, line: &str, desk: &mut Desk) -> Result<(), String> {
        desk.finished = Some(line.to_owned());
        desk.notices.copy("Unique", line, Shown::Already);
        Ok(())
    }
}

/// For editing a mod.
pub struct Workbench {
    pub editor: Editor,
    notices: Notices,
    /// The object that the browser is to show next.
    wanted: Option<Address>,
    /// The unique that it is to highlight there.
    wanted_unique: Option<String>,
}

impl Host for Workbench {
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

impl Destination<Workbench> for UniqueSlot {
    const FINISH: &str = "Save it";

    fn judge(bench: &Workbench) -> Judge<'_> {
        bench.editor.judge()
    }

    fn title(&self) -> String {
        self.object.label()
    }

    fn keep(&self, line: &str, bench: &mut Workbench) {
        if let Err(reason) = bench.editor.keep_unfinished(self, line) {
            bench.notices.complain(reason);
        }
    }

    fn finish(&self, line: &str, bench: &mut Workbench) -> Result<(), String> {
        let said = bench.editor.put_unique(self, line)?;
        bench.notices.say(said);
        bench.wanted = Some(self.object.clone());
        bench.wanted_unique = Some(line.to_owned());
        Ok(())
    }
}

pub fn start(docs: Docs, names: Names) -> Shell<Desk> {
    let mut desk = Desk {
        docs,
        names,
        notices: Notices::default(),
        finished: None,
    };
    if desk.names.lacks_base {
        desk.notices.say(NO_BASE);
    }
    let composing = Composing::new(Printed, Composer::default(), &desk);
    Shell::new(desk, Box::new(composing))
}

pub fn start_editing(editor: Editor) -> Shell<Workbench> {
    let mut bench = Workbench {
        editor,
        notices: Notices::default(),
        wanted: None,
        wanted_unique: None,
    };
    if bench.editor.judge().names.lacks_base {
        bench.notices.say(NO_BASE);
    }
    bench.wanted = bench
        .editor
        .unfinished
        .last()
        .map(|unfinished| unfinished.slot.object.clone());
    let browser = Browser::new(&mut bench);
    Shell::new(bench, Box::new(browser))
}
