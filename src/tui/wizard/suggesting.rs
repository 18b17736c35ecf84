//! Offering kits for a unit's empty slots.

use super::Wizard;
use super::editor::ReachedBy;
use crate::compose::{Ask, Question, Status};
use crate::roster::suggest::{Filler, Suggestion};
use crate::rules::{Judge, describe};
use crate::tui::dialog::{self, Callback, reply};
use crate::tui::keys::Action;
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::Session;

/// `Retry · Clarity on allies · Mutex`.
fn outline(judge: Judge, suggestion: &Suggestion) -> String {
    let name = |(_, filler): &(usize, Filler)| match filler {
        Filler::Saved(place) => judge.title(*place),
        Filler::New(ability) => {
            let grant = &ability.grants[0];
            format!(
                "{}, {}",
                judge.rules.buff_name(&grant.buff),
                judge.rules.target_name(&grant.target)
            )
        }
    };
    suggestion.fillers.iter().map(name).collect::<Vec<_>>().join(" · ")
}

/// Its reason, and a line for each slot that it fills.
fn kit_lines(judge: Judge, suggestion: &Suggestion) -> String {
    let mut lines = vec![String::new(), format!("Why: {}.", suggestion.reason)];
    for (slot, filler) in &suggestion.fillers {
        let ability = filler.ability(judge);
        let name = match filler {
            Filler::Saved(place) => judge.title(*place),
            Filler::New(_) => "new".into(),
        };
        let grants = describe::brief_grants(judge.rules, ability);
        lines.push(format!("{:<9} {grants} ({name})", judge.slots()[*slot].name));
    }
    lines.join("\n")
}

impl Wizard {
    pub(super) fn suggest(
        &mut self,
        session: &mut Session,
        show: fn(Question<Callback<Session>>) -> Nav<Session>,
    ) -> Nav<Session> {
        let judge = session.judge();
        self.suggestions = self.draft.suggestions(judge);
        if self.suggestions.is_empty() {
            return session.refuse("No legal kit is left here that no other unit matches or beats.");
        }
        let mut items = Vec::new();
        for (index, suggestion) in self.suggestions.iter().enumerate() {
            let choice = reply(outline(judge, suggestion), Action::TakeSuggestion(index)).key(index + 1);
            items.push(choice.status(Status::Noted(kit_lines(judge, suggestion))));
        }
        show(Question::new(
            "Suggested kits",
            "Each is legal, fits the budget, and is nobody's twin.",
            Ask::list(items, 0),
        ))
    }

    pub(super) fn take_suggestion(&mut self, index: usize, session: &mut Session) -> Nav<Session> {
        let judge = session.judge();
        match self.suggestions.get(index) {
            Some(seen) if self.draft.suggestions(judge).get(index) == Some(seen) => {
                self.draft.take_suggestion(judge, seen);
                self.open_row(session, ReachedBy::Answer)
            }
            _ => self.suggest(session, dialog::menu_of),
        }
    }
}
