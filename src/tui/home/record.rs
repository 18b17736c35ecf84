//! Renaming and deleting the selected record.

use std::cell::RefCell;

use crate::compose::Status;
use crate::model::text::quote;
use crate::model::{Place, Record};
use crate::roster::change::edit;
use crate::roster::view::facets;
use crate::rules::Judge;
use crate::rules::text::TextRule;
use crate::tui::dialog::{self, Item, dismiss, item};
use crate::tui::keys::Action;
use crate::tui::screen::Nav;
use crate::tui::session::Session;

pub fn rename(session: &Session, place: Place) -> Nav<Session> {
    let record = session.store.library().record(place);
    let old_name = record.label().to_owned();
    let rule = TextRule::name_of(session.store.rules(), place.kind);
    let seen = RefCell::new(record);
    dialog::prompt("Rename", "", &old_name, rule, move |session, name| {
        rename_seen(session, &mut seen.borrow_mut(), name)
    })
}

/// `seen` is the record as the user last saw it. A name given elsewhere meanwhile is shown before it is replaced.
fn rename_seen(session: &mut Session, seen: &mut Record, name: &str) -> Result<Nav<Session>, String> {
    let library = session.store.library();
    let record = library.record(library.find_again(seen).ok_or("It was deleted elsewhere.")?);
    if record.name() != seen.name() {
        *seen = record;
        return Err(format!(
            "It was renamed to {} elsewhere. {} replaces that name; {} keeps it.",
            quote(seen.label()),
            Action::Confirm.key(),
            Action::Back.key()
        ));
    }
    let label = format!("Renamed {} to {}", quote(record.label()), quote(name.trim()));
    session.focus = session.perform(label, |_, library| edit::rename(library, &record, name));
    Ok(Nav::Stay)
}

/// What could take a deleted record's place.
#[derive(Clone)]
struct StandIn {
    id: String,
    name: String,
}

pub fn delete(session: &mut Session, place: Place) -> Nav<Session> {
    let judge = session.judge();
    let record = judge.library.record(place);
    let users = edit::dependants(judge, place);
    if users.is_empty() {
        return delete_now(session, &record, None);
    }
    let title = format!("Delete {}?", quote(record.label()));
    let mut items = vec![dismiss("Keep it")];
    for stand_in in stand_ins(judge, place) {
        items.push(replacement_item(judge, place, stand_in));
    }
    let leave_gaps = item("Delete it and leave the gaps", move |session| {
        delete_now(session, &record, None)
    });
    items.push(leave_gaps.status(Status::Warned(
        "What needs it is flagged until you fill the gap.".into(),
    )));
    dialog::menu(title, format!("It is used by {}.", judge.names(users)), items)
}

/// The other abilities of its slot, or the other icons.
fn stand_ins(judge: Judge, place: Place) -> Vec<StandIn> {
    let mut all: Vec<StandIn> = match judge.pick_at(place) {
        Some(deleted) => {
            let of_its_slot = judge.all_picks().filter(|pick| pick.slot_word() == deleted.slot_word());
            of_its_slot
                .map(|pick| StandIn {
                    id: pick.id().into(),
                    name: pick.title(),
                })
                .collect()
        }
        None => judge
            .icons()
            .map(|icon| StandIn {
                id: icon.id.to_string(),
                name: icon.label().into(),
            })
            .collect(),
    };
    all.retain(|stand_in| stand_in.id != **judge.library.id(place));
    all
}

fn replacement_item(judge: Judge, place: Place, stand_in: StandIn) -> Item<Session> {
    let record = judge.library.record(place);
    let offer = edit::offer_replacement(judge, place, &stand_in.id);
    let facets = judge
        .pick(&stand_in.id)
        .map(|pick| facets::of_pick(judge, &pick))
        .unwrap_or_default();
    let label = format!("Replace it with {}", stand_in.name);
    item(label, move |session| delete_now(session, &record, Some(&stand_in)))
        .status(offer)
        .facets(facets)
}

fn delete_now(session: &mut Session, record: &Record, stand_in: Option<&StandIn>) -> Nav<Session> {
    let mut label = format!("Deleted {}", quote(record.label()));
    if let Some(stand_in) = stand_in {
        label += &format!("; {} takes its place", stand_in.name);
    }
    let replacement = stand_in.map(|stand_in| stand_in.id.as_str());
    session.perform(label, |_, library| edit::delete(library, record, replacement));
    Nav::Stay
}
