//! The ways back from a step of the history, each with its reason where it is closed.

use crate::compose::Status;
use crate::model::text::quote;
use crate::roster::view::comparison::{Part, Summary};
use crate::roster::view::diff::Verb;
use crate::store::log::Step;
use crate::store::{PartialRevert, Store};
use crate::tui::dialog::{self, Assent, Item, item};
use crate::tui::keys::Action;
use crate::tui::proposal::Proposal;
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::Session;

/// Of the reasons why records stay as they are.
const MOST_REASONS: usize = 5;

/// The highlighted step, on the whole library's history or on one record's.
#[derive(Clone)]
pub struct Chosen {
    pub step: Step,
    /// That record's id.
    pub only: Option<String>,
}

impl Chosen {
    /// The records that the step changed or deleted.
    fn earlier_records(&self, store: &Store) -> Result<Vec<Summary>, String> {
        let mut records = store.summaries_of(&store.log(), &self.step);
        records.retain(|record| record.list != Part::Options && record.action != Verb::Create);
        records.retain(|record| self.only.as_ref().is_none_or(|id| record.id == *id));
        if records.is_empty() {
            return Err(format!(
                "This step changed or deleted nothing. {} finds the step that did.",
                Action::Search.key()
            ));
        }
        Ok(records)
    }

    pub fn take_back(&self, session: &mut Session) -> Nav<Session> {
        let step = self.step.id;
        let of_records =
            move |only: Option<Vec<String>>| Proposal::go_back(move |store| store.take_back(step, only.as_deref()));
        if let Some(id) = &self.only {
            return of_records(Some(vec![id.clone()])).perform(session);
        }
        let Some(PartialRevert { ids, mut reasons }) = session.store.partial_revert(step) else {
            return of_records(None).perform(session);
        };
        let title = format!(
            "{} of this step's {} changes must stay",
            reasons.len(),
            reasons.len() + ids.len()
        );
        let label = format!("Take back the other {}", ids.len());
        let others = of_records(Some(ids));
        reasons.truncate(MOST_REASONS);
        let go_ahead = item(label, move |session| others.perform(session));
        dialog::yes_or_no(
            title,
            reasons.join("\n"),
            go_ahead,
            "Leave things as they are",
            Assent::Yes,
        )
    }

    pub fn bring_back(&self, session: &mut Session) -> Nav<Session> {
        let step = self.step.id;
        let records = match self.earlier_records(&session.store) {
            Ok(records) => records,
            Err(reason) => return session.refuse(reason),
        };
        let bring = move |id: String| Proposal::go_back(move |store| store.bring_back(step, &id));
        if let [only] = records.as_slice() {
            return bring(only.id.clone()).perform(session);
        }
        let mut items = Vec::new();
        for Summary { id, name, action, .. } in records {
            let proposal = bring(id);
            let detail = if action == Verb::Delete { "deleted" } else { "changed" };
            items.push(item(name, move |session| proposal.perform(session)).detail(detail));
        }
        dialog::menu(
            "Bring back which?",
            "It comes back whole, as it was before this step.",
            items,
        )
    }

    pub fn return_to(&self, session: &mut Session) -> Nav<Session> {
        let step = self.step.id;
        let proposal = Proposal::go_back(move |store| store.restore(step));
        if session
            .trouble
            .as_ref()
            .is_some_and(|trouble| trouble.history_can_help())
        {
            return proposal.recovering().perform(session);
        }
        proposal.perform(session)
    }

    fn item(&self, label: String, callback: fn(&Chosen, &mut Session) -> Nav<Session>) -> Item<Session> {
        let chosen = self.clone();
        item(label, move |session| callback(&chosen, session))
    }

    pub fn menu(&self, store: &Store) -> Nav<Session> {
        let note = |text: &str| Status::Noted(text.into());
        let (which, bringing) = match self.earlier_records(store).as_deref() {
            Ok([only]) => (quote(&only.name), note("Whole, as it was before this step.")),
            Ok(_) => ("one of them".into(), note("Whole, as it was before this step.")),
            Err(reason) => ("one of them".into(), Status::refused(reason)),
        };
        let mut items = vec![
            self.item("Take back this step alone".into(), Chosen::take_back)
                .status(note("All that came later stays.")),
            self.item(format!("Bring back {which}"), Chosen::bring_back)
                .status(bringing),
        ];
        if self.only.is_none() {
            let returning = note("It and every later step are taken back, and stay in the history.");
            items.push(
                self.item("Return to before this step".into(), Chosen::return_to)
                    .status(returning),
            );
        }
        dialog::menu(self.step.label(), "", items)
    }
}
