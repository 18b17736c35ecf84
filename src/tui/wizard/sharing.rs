//! Asking whether a change to an ability is meant for every unit that uses it.

use super::Wizard;
use super::editor::ReachedBy;
use crate::compose::{Draft, Shared};
use crate::model::text::{count, plural, quote};
use crate::roster::view::form;
use crate::tui::dialog::{self, reply};
use crate::tui::keys::Action;
use crate::tui::screen::Nav;
use crate::tui::session::Session;

impl Wizard {
    /// A question that was put off is asked again only after another change, or at the save.
    pub(super) fn ask_about_new_change(&mut self, session: &Session) -> Nav<Session> {
        match self.draft.undecided_change(session.judge()) {
            Some(shared) if self.asked_about.as_ref() != Some(&shared) => self.ask_about(shared, session),
            _ => Nav::Stay,
        }
    }

    pub(super) fn ask_about(&mut self, shared: Shared, session: &Session) -> Nav<Session> {
        let judge = session.judge();
        let unit = &judge.rules.terms.unit;
        let differences = form::between(judge, &shared.saved, &shared.changed);
        let mut lines: Vec<String> = differences.iter().take(4).map(ToString::to_string).collect();
        lines.push(format!("It is also used by {}.", judge.names(&shared.others)));
        let for_all = match shared.others.len() {
            1 => format!("Change it for both {}", plural(unit)),
            others => format!("Change it for all {}", count(others + 1, unit)),
        };
        let items = vec![
            reply(format!("Give this {unit} a changed copy"), Action::ChangeACopy).key(1),
            reply(for_all, Action::ChangeForAll).key(2),
            reply("Leave it as it was", Action::DropChange).key(3),
        ];
        let title = format!("{} is shared", quote(shared.saved.label()));
        self.asked_about = Some(shared);
        self.is_saving = false;
        dialog::menu(title, lines.join("\n"), items)
    }

    pub(super) fn settle_sharing(&mut self, answer: Action, session: &mut Session) -> Nav<Session> {
        let Some(Shared { slot_key, .. }) = self.asked_about.take() else {
            return Nav::Stay;
        };
        match answer {
            Action::ChangeForAll => self.draft.change_for_all(&slot_key),
            Action::ChangeACopy => {
                if let Some(name) = self.draft.change_a_copy(session.judge(), &slot_key) {
                    session.notices.say(format!("The copy is named {}.", quote(&name)));
                }
            }
            _ => self.draft.drop_change(session.judge(), &slot_key),
        }
        let is_saving = std::mem::take(&mut self.is_saving);
        let nav = self.open_row(session, ReachedBy::Answer);
        if is_saving {
            self.save(session, Draft::commit)
        } else {
            nav
        }
    }
}
