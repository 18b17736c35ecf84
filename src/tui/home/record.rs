//! Renaming and deleting records.

use std::cell::RefCell;

use crate::compose::Status;
use crate::model::text::{join, quote};
use crate::model::{Place, Record};
use crate::roster::change::breakage::{Identity, newly_illegal};
use crate::roster::change::edit;
use crate::roster::view::facets;
use crate::rules::Judge;
use crate::rules::text::TextRule;
use crate::store::Label;
use crate::tui::dialog::{self, Assent, Item, dismiss, item};
use crate::tui::keys::Action;
use crate::tui::proposal::{self, Proposal};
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
    let name = name.to_owned();
    Ok(Proposal::edit(move |_, library| edit::rename(library, &record, &name).map(Some)).perform(session))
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
        return deletion(record, None).perform(session);
    }
    let title = format!("Delete {}?", quote(record.label()));
    let mut items = vec![dismiss("Keep it")];
    let sorts_of_user = edit::distinct_dependants(judge, place);
    for stand_in in stand_ins(judge, place) {
        items.push(replacement_item(judge, place, &sorts_of_user, stand_in));
    }
    let with_gaps = deletion(record, None).having_named(users.iter().map(|user| Identity::of(judge, *user)));
    let leave_gaps = item("Delete it and leave the gaps", move |session| {
        with_gaps.perform(session)
    });
    items.push(leave_gaps.status(Status::Warned(
        "What needs it is flagged until you fill the gap.".into(),
    )));
    dialog::menu(title, format!("It is used by {}.", judge.names(users)), items)
}

/// As one step, after a look at what goes and what that would break.
pub fn delete_marked(judge: Judge, places: &[Place]) -> Nav<Session> {
    let records: Vec<Record> = places.iter().map(|place| judge.library.record(*place)).collect();
    let mut left = judge.library.clone();
    // What cannot be done is reported when it is tried in earnest.
    let _ = edit::delete_all(judge, &mut left, &records);
    let broken = judge.with_library(&left, |after| newly_illegal(judge, after));
    let mut text = format!("{}.", join(records.iter().map(|record| quote(record.label())), "and"));
    if !broken.is_empty() {
        text += &format!("\nThis would break:\n{}", proposal::describe(&broken));
    }
    let on_enter = if broken.is_empty() { Assent::Yes } else { Assent::No };
    let deletion = Proposal::edit(move |judge, library| edit::delete_all(judge, library, &records).map(|()| None));
    let deletion = deletion.having_named(broken.into_iter().map(|broken| broken.identity));
    let go_ahead = item("Delete, as one step to undo", move |session| deletion.perform(session));
    dialog::yes_or_no(
        format!("Delete the {} marked?", places.len()),
        text,
        go_ahead,
        "Leave things as they are",
        on_enter,
    )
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

fn replacement_item(judge: Judge, place: Place, users: &[Place], stand_in: StandIn) -> Item<Session> {
    let record = judge.library.record(place);
    let offer = edit::offer_replacement(judge, place, users, &stand_in.id);
    let facets = judge
        .pick(&stand_in.id)
        .map(|pick| facets::of_pick(judge, &pick))
        .unwrap_or_default();
    let label = format!("Replace it with {}", stand_in.name);
    let deletion = deletion(record, Some(stand_in));
    item(label, move |session| deletion.perform(session))
        .status(offer)
        .facets(facets)
}

fn deletion(record: Record, stand_in: Option<StandIn>) -> Proposal {
    let mut label = format!("Deleted {}", quote(record.label()));
    if let Some(stand_in) = &stand_in {
        label += &format!("; {} takes its place", stand_in.name);
    }
    let deletion = Proposal::edit(move |judge, library| {
        edit::delete(
            judge,
            library,
            &record,
            stand_in.as_ref().map(|stand_in| stand_in.id.as_str()),
        )?;
        Ok(None)
    });
    deletion.named(Label::Exactly(label))
}
