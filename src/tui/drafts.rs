//! Offering the drafts that were kept.

use super::dialog::{self, item};
use super::session::Session;
use super::shell::Nav;
use super::wizard::Wizard;
use crate::model::text::{count, quote};
use crate::store::drafts::Kept;

const TAKEN: &str = "Another window has taken that draft.";

fn resume(kept: &Kept, session: &mut Session) -> Nav<Session> {
    if !session.may_author() {
        return Nav::Stay;
    }
    match kept.claim() {
        Some((file, draft)) => Wizard::open(draft, file, session),
        None => {
            session.notices.complain(TAKEN);
            Nav::Stay
        }
    }
}

fn discard(kept: &Kept, session: &mut Session) -> Nav<Session> {
    match kept.claim() {
        Some((mut file, _)) => file.discard(),
        None => session.notices.complain(TAKEN),
    }
    session.recount_drafts();
    Nav::Stay
}

/// The menu of kept drafts, or nothing where there are none.
pub fn menu(session: &mut Session) -> Nav<Session> {
    let (kept, errors) = session.store.kept_drafts();
    errors.iter().take(1).for_each(|error| session.notices.complain(error));
    session.drafts = kept.len();
    if kept.is_empty() {
        return Nav::Stay;
    }
    let name = |kept: &Kept| {
        format!(
            "{} ({})",
            quote(kept.draft.record.name().or("unnamed")),
            kept.draft.title(session.judge()).to_lowercase()
        )
    };
    let resumes = kept
        .iter()
        .cloned()
        .map(|kept| item(format!("Resume {}", name(&kept)), move |session| resume(&kept, session)));
    let discards = kept.iter().cloned().map(|kept| {
        let label = format!("Discard {}", name(&kept));
        item(label.clone(), move |_| {
            let kept = kept.clone();
            let choices = vec![
                item("Keep it", |_| Nav::Stay),
                item(&label, move |session| discard(&kept, session)),
            ];
            dialog::menu("Discard the draft?", "This cannot be undone.", choices)
        })
    });
    let choices = resumes.chain([item("Later", |_| Nav::Stay)]).chain(discards).collect();
    dialog::menu(
        "Unfinished work",
        format!("Kitsmith kept {}.", count(kept.len(), "draft")),
        choices,
    )
}
