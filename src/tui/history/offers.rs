//! The ways back from a step of the history, each with what it would do.

use std::rc::Rc;

use crate::model::text::{count, quote};
use crate::roster::view::comparison::Summary;
use crate::roster::view::diff::Verb;
use crate::store::log::Step;
use crate::store::{Error, PartialRevert, Store, Transaction};
use crate::tui::dialog::{self, Item, item};
use crate::tui::proposal::Proposal;
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::Session;

/// Of the reasons why records stay as they are.
const MOST_REASONS: usize = 3;

/// The highlighted step, on the whole library's history or on one record's.
pub struct Chosen {
    pub step: Step,
    pub later_steps: usize,
    /// That record's id.
    pub only: Option<String>,
}

/// A way back that has been tried, without being taken.
struct Way {
    proposal: Proposal,
    effect: String,
}

impl Way {
    fn try_out(
        store: &mut Store,
        go_back: impl Fn(&mut Store) -> Result<Transaction<'_>, Error> + 'static,
    ) -> Result<Way, String> {
        let effect = match go_back(store) {
            Ok(transaction) if transaction.changes_nothing() => {
                return Err("Things already are as they were before it.".into());
            }
            Ok(transaction) if transaction.comparison.is_empty() => "No unit or ability changes.".into(),
            Ok(transaction) => format!("{}.", transaction.comparison.effect()),
            // Taking it waits for the lock.
            Err(Error::Locked(_)) => String::new(),
            Err(error) => return Err(error.to_string()),
        };
        Ok(Way {
            proposal: Proposal::go_back(go_back),
            effect,
        })
    }

    fn item(self, label: impl Into<String>) -> Item<Session> {
        item(label, move |session| self.proposal.perform(session)).note(self.effect)
    }
}

fn choose_record(step: u64, records: &[Summary]) -> Nav<Session> {
    let mut items = Vec::new();
    for Summary { id, name, action, .. } in records.iter().cloned() {
        let proposal = Proposal::go_back(move |store| store.bring_back(step, &id));
        let detail = if action == Verb::Delete { "deleted" } else { "changed" };
        items.push(item(name, move |session| proposal.perform(session)).detail(detail));
    }
    let text = "It comes back whole, as it was before this step.";
    dialog::menu("Bring back which?", text, items).follow_up()
}

impl Chosen {
    /// The way that leaves all later steps, and why any part of this one must stay.
    fn undo_alone(&self, store: &mut Store) -> (Option<Way>, Vec<String>) {
        let step = self.step.id;
        let (only, mut reasons) = match &self.only {
            Some(id) => (Some(vec![id.clone()]), Vec::new()),
            None => match store.partial_revert(step) {
                Some(PartialRevert { ids, reasons }) => (Some(ids), reasons),
                None => (None, Vec::new()),
            },
        };
        reasons.truncate(MOST_REASONS);
        match Way::try_out(store, move |store| store.take_back(step, only.as_deref())) {
            Ok(way) => (Some(way), reasons),
            Err(reason) => (None, vec![reason]),
        }
    }

    /// `None` where it would do no more than `offered`.
    fn bring_back(&self, store: &mut Store, offered: Option<&str>) -> Option<Item<Session>> {
        let step = self.step.id;
        let mut records = store.summaries_of(&store.log(), &self.step);
        records.retain(|record| record.list.kind().is_some() && record.action != Verb::Create);
        records.retain(|record| self.only.as_ref().is_none_or(|id| record.id == *id));
        if records.len() > 1 {
            let records = Rc::new(records);
            let choose = item("Bring back one thing from before it…", move |_| {
                choose_record(step, &records)
            });
            return Some(choose.note("You choose which. Everything else stays as it is now."));
        }
        let Summary { id, name, action, .. } = records.pop()?;
        let way = Way::try_out(store, move |store| store.bring_back(step, &id)).ok()?;
        if Some(way.effect.as_str()) == offered {
            return None;
        }
        Some(way.item(match action {
            Verb::Delete => format!("Bring back {}", quote(&name)),
            _ => format!("Put all of {} back as it was before", quote(&name)),
        }))
    }

    fn go_back(&self, session: &mut Session) -> Option<Item<Session>> {
        let step = self.step.id;
        let mut way = Way::try_out(&mut session.store, move |store| store.restore(step)).ok()?;
        if session
            .trouble
            .as_ref()
            .is_some_and(|trouble| trouble.history_can_help())
        {
            way.proposal = way.proposal.recovering();
        }
        Some(match self.later_steps {
            0 => way.item("Go back to before this step"),
            later => way.item(format!("Undo this step and the {} after it", count(later, "step"))),
        })
    }

    pub fn menu(&self, session: &mut Session) -> Nav<Session> {
        let (alone, reasons) = self.undo_alone(&mut session.store);
        let bring_back = self.bring_back(&mut session.store, alone.as_ref().map(|way| way.effect.as_str()));
        // On one record's history it would change far more than that, and for the newest step it adds nothing.
        let is_worth_offering = self.only.is_none() && (self.later_steps > 0 || alone.is_none());
        let go_back = if is_worth_offering { self.go_back(session) } else { None };
        // Trying them out has read the file again.
        session.note_change();

        let label = if reasons.is_empty() {
            "Undo only this step"
        } else {
            "Undo the rest of this step"
        };
        let items: Vec<_> = [alone.map(|way| way.item(label)), bring_back, go_back]
            .into_iter()
            .flatten()
            .collect();
        if items.is_empty() {
            return session.refuse(reasons.join(" "));
        }
        let mut lines: Vec<String> = reasons.iter().map(|reason| format!("! {reason}")).collect();
        lines.push("Whichever you choose is a new step, which you can undo too.".into());
        dialog::explained(self.step.label(), lines.join("\n"), items)
    }
}
