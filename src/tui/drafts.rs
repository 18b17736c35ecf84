//! Offering the drafts that were kept.

use super::dialog::{self, dismiss, item};
use super::screen::{Host, Nav};
use super::session::Session;
use super::wizard::Wizard;
use crate::compose::Status;
use crate::model::text::{count, quote};
use crate::rules::Judge;
use crate::store::drafts::Kept;

const TAKEN: &str = "Another window has taken that draft.";

fn name(judge: Judge, kept: &Kept) -> String {
    match &kept.draft {
        Ok(draft) => format!(
            "{} ({})",
            quote(draft.record.name().or("unnamed")),
            draft.title(judge).to_lowercase()
        ),
        Err(_) => "a draft that cannot be read".into(),
    }
}

fn resume(session: &mut Session, kept: &Kept) -> Nav<Session> {
    if let Err(reason) = session.may_author() {
        return session.refuse(reason);
    }
    if let Some(file) = kept.claim()
        && let Some(draft) = file.draft().cloned()
    {
        return Wizard::open(draft, file, session);
    }
    session.refuse(TAKEN)
}

fn discard(session: &mut Session, kept: &Kept) -> Nav<Session> {
    match kept.claim() {
        Some(mut file) => file.discard(),
        None => session.notices.complain(TAKEN),
    }
    session.recount_drafts();
    Nav::Stay
}

fn ask_to_discard(label: &str, kept: Kept) -> Nav<Session> {
    let items = vec![dismiss("Keep it"), item(label, move |session| discard(session, &kept))];
    dialog::menu("Discard the draft?", "This cannot be undone.", items)
}

/// The menu of kept drafts, or nothing where there are none.
pub fn menu(session: &mut Session) -> Nav<Session> {
    let drafts = session.store.kept_drafts();
    session.drafts = drafts.len();
    if drafts.is_empty() {
        return Nav::Stay;
    }
    let text = format!("Kitsmith kept {}.", count(drafts.len(), "draft"));
    let mut items = Vec::new();
    for kept in drafts.iter().filter(|kept| kept.draft.is_ok()) {
        let kept = kept.clone();
        let label = format!("Resume {}", name(session.judge(), &kept));
        items.push(item(label, move |session| resume(session, &kept)));
    }
    items.push(dismiss("Later"));
    for kept in drafts {
        let label = format!("Discard {}", name(session.judge(), &kept));
        let status = kept
            .draft
            .as_ref()
            .err()
            .map_or(Status::Open, |cause| Status::Warned(cause.clone()));
        items.push(item(label.clone(), move |_| ask_to_discard(&label, kept.clone())).status(status));
    }
    dialog::menu("Unfinished work", text, items)
}
