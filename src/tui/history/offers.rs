//! The ways back from a row of the history, each with its reason where it is closed.

use super::rows::Row;
use crate::compose::Status;
use crate::model::text::quote;
use crate::roster::view::comparison::{Part, Summary};
use crate::roster::view::diff::Verb;
use crate::store::Store;
use crate::tui::dialog::{self, Item, item};
use crate::tui::keys::Action;
use crate::tui::proposal::Proposal;
use crate::tui::screen::{Host, Nav};
use crate::tui::session::Session;

/// The highlighted row, on the whole library's history or on one record's.
#[derive(Clone)]
pub struct Chosen {
    pub row: Row,
    /// That record's id.
    pub only: Option<String>,
}

impl Chosen {
    fn step_number(&self) -> Result<u64, String> {
        match &self.row {
            Row::Step(step) => Ok(step.number),
            Row::Damaged(_) => Err("What this step did is lost.".into()),
            Row::Beginning(_) | Row::Backup(_) => Err(format!(
                "This is a whole backup, not a step; {} returns to it.",
                Action::ReturnTo.key()
            )),
        }
    }

    /// The records that the step changed or deleted.
    fn earlier_records(&self, store: &Store) -> Result<Vec<Summary>, String> {
        self.step_number()?;
        let mut records = self.row.summaries(store);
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
        let only = self.only.clone().map(|id| vec![id]);
        match self.step_number() {
            Ok(number) => Proposal::travel(move |store| store.take_back(number, only.as_deref())).perform(session),
            Err(reason) => session.refuse(reason),
        }
    }

    pub fn bring_back(&self, session: &mut Session) -> Nav<Session> {
        let (number, records) = match (self.step_number(), self.earlier_records(&session.store)) {
            (Ok(number), Ok(records)) => (number, records),
            (Err(reason), _) | (_, Err(reason)) => return session.refuse(reason),
        };
        let bring = move |id: String| Proposal::travel(move |store| store.bring_back(number, &id));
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
        let proposal = match self.row.clone() {
            Row::Step(step) => Proposal::travel(move |store| store.return_to(step.number)),
            Row::Damaged(number) | Row::Beginning(number) => Proposal::travel(move |store| store.return_to(number)),
            Row::Backup(backup) => Proposal::travel(move |store| store.restore(&backup)),
        };
        if session
            .trouble
            .as_ref()
            .is_some_and(|trouble| trouble.history_can_help())
        {
            return proposal.recovering().perform(session);
        }
        proposal.perform(session)
    }

    fn item(&self, label: String, deed: fn(&Chosen, &mut Session) -> Nav<Session>) -> Item<Session> {
        let chosen = self.clone();
        item(label, move |session| deed(&chosen, session))
    }

    pub fn menu(&self, store: &Store) -> Nav<Session> {
        let note = |text: &str| Status::Noted(text.into());
        let taking = match self.step_number() {
            Ok(_) => note("All that came later stays."),
            Err(reason) => Status::refused(reason),
        };
        let (which, bringing) = match self.earlier_records(store).as_deref() {
            Ok([only]) => (quote(&only.name), note("Whole, as it was before this step.")),
            Ok(_) => ("one of them".into(), note("Whole, as it was before this step.")),
            Err(reason) => ("one of them".into(), Status::refused(reason)),
        };
        let mut items = vec![
            self.item("Take back this step alone".into(), Chosen::take_back)
                .status(taking),
            self.item(format!("Bring back {which}"), Chosen::bring_back)
                .status(bringing),
        ];
        if self.only.is_none() {
            let returning = note("Everything, as it was then. The later steps stay in the history.");
            items.push(
                self.item("Return to this moment".into(), Chosen::return_to)
                    .status(returning),
            );
        }
        dialog::menu(self.row.label(), "", items)
    }
}
