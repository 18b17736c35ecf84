//! Going on with a draft that was kept, or discarding it.

use super::dialog::{self, Assent, item};
use super::screen::{AppState, Nav};
use super::session::Session;
use super::wizard::Wizard;
use crate::model::text::quote;
use crate::store::drafts::Kept;

const TAKEN: &str = "Another window has taken that draft.";

pub fn name(kept: &Kept) -> &str {
    match &kept.draft {
        Ok(draft) => draft.record.name().or("(unnamed)"),
        Err(_) => "(unreadable)",
    }
}

pub fn resume(session: &mut Session, kept: &Kept) -> Nav<Session> {
    if let Err(reason) = session.may_author().and(kept.draft.clone()) {
        return session.refuse(reason);
    }
    let file = session.store.drafts().claim(kept);
    session.reload_drafts();
    if let Some(mut file) = file
        && let Some(draft) = file.draft().cloned()
    {
        // A file's number gives its place in the list, and the one in hand is to be the newest.
        let mut newest = session.store.drafts().new_file();
        if newest.keep(&draft).is_ok() {
            file.discard();
            file = newest;
        }
        return Wizard::open(draft, file, session);
    }
    session.refuse(TAKEN)
}

fn discard(session: &mut Session, kept: &Kept) -> Nav<Session> {
    match session.store.drafts().claim(kept) {
        Some(mut file) => file.discard(),
        None => session.notices.complain(TAKEN),
    }
    session.reload_drafts();
    Nav::Stay
}

pub fn ask_to_discard(kept: Kept) -> Nav<Session> {
    let title = format!("Discard the draft {}?", quote(name(&kept)));
    let discard_it = item("Discard it", move |session| discard(session, &kept));
    dialog::yes_or_no(title, "This cannot be undone.", discard_it, "Keep it", Assent::No)
}
