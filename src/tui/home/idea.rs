//! Jotting an idea down.

use crate::compose::Draft;
use crate::model::ruleset::Range;
use crate::model::text::quote;
use crate::rules::text::TextRule;
use crate::tui::dialog;
use crate::tui::keys::Action;
use crate::tui::proposal::Proposal;
use crate::tui::screen::Nav;
use crate::tui::session::Session;

const LINE: TextRule = TextRule {
    key: "idea",
    limit: Range { min: 1, max: 4000 },
    line_breaks: false,
};

pub fn keep(draft: Draft) -> Proposal {
    let message = format!(
        "Kept {} as an idea. {} finishes it, whenever you like.",
        quote(draft.record.name().or("it")),
        Action::Edit.key()
    );
    Proposal::edit(move |judge, library| Ok(Some(draft.commit_as_idea(judge, library)))).saying(message)
}

/// `faction` is the tag that it gets.
pub fn jot(faction: Option<String>) -> Nav<Session> {
    let hint = "A name, and after a colon any note: “Honeypot: lures attackers”.";
    dialog::prompt("Jot an idea", hint, "", LINE, move |session, line| {
        Ok(keep(Draft::jotted(line, faction.as_deref())).perform(session))
    })
}
