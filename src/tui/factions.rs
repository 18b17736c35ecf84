//! Making, renaming and merging factions.

use super::dialog::{self, item};
use super::keys::Action;
use super::proposal::Proposal;
use super::screen::{AppState, Nav};
use super::session::Session;
use crate::compose::question::Presence;
use crate::compose::{Ask, Question};
use crate::model::Library;
use crate::model::record::same_tag;
use crate::model::text::{count, quote};
use crate::roster::change::factions;
use crate::rules::text::TextRule;
use crate::store::Label;

/// Counting the units of each takes a pass over them all.
const MOST_TAGS: usize = 200;

fn check_name(name: &str) -> Result<(), String> {
    match TextRule::LABEL.check(name) {
        Some(finding) if finding.is_error() => Err(finding.message),
        _ if name.contains([',', ';']) => Err("A faction's name cannot have a comma or a semicolon.".into()),
        _ => Ok(()),
    }
}

fn change(label: String, edit: impl Fn(&mut Library) + 'static) -> Proposal {
    let proposal = Proposal::edit(move |_, library| {
        edit(library);
        Ok(None)
    });
    proposal.named(Label::Exactly(label))
}

fn index_of(session: &Session, name: &str) -> usize {
    let factions = &session.store.library().factions;
    factions.iter().position(|faction| same_tag(faction, name)).unwrap_or(0)
}

/// Asks first if the name is nearly that of another. `then` gets the index of the faction that was meant.
pub fn add(session: &mut Session, name: &str, then: fn(usize) -> Nav<Session>) -> Nav<Session> {
    if let Err(reason) = check_name(name) {
        return session.refuse(reason);
    }
    let (made, chosen) = (name.trim().to_owned(), name.to_owned());
    let make = change(format!("Made {} a faction", quote(&made)), move |library| {
        factions::add(library, &made)
    });
    // The menu or the wizard goes on afterwards, and in neither does the key for undo work.
    let make = make
        .saying(format!("{} is now a faction.", quote(name.trim())))
        .then(move |session| then(index_of(session, &chosen)));
    let judge = session.judge();
    let Some(faction) = judge.faction_meant_by(name).map(String::from) else {
        return make.perform(session);
    };
    let (title, label) = (
        format!("Did you mean {}?", quote(&faction)),
        format!("Yes, {}", quote(&faction)),
    );
    let items = vec![
        item(label, move |session| then(index_of(session, &faction))),
        item(format!("No, {} is another faction", quote(name)), move |session| {
            make.perform(session)
        }),
    ];
    dialog::explained(title, "", items)
}

fn rename(old: &str, new: &str, is_merge: bool) -> Proposal {
    let label = if is_merge {
        format!("Merged {} into {}", quote(old), quote(new))
    } else {
        format!("Renamed {} to {}", quote(old), quote(new))
    };
    let (old, new) = (old.to_owned(), new.trim().to_owned());
    change(label, move |library| factions::rename(library, &old, &new))
}

fn ask_for_name(old: &str) -> Nav<Session> {
    let tag = old.to_owned();
    let text = "Its units and its games follow.";
    dialog::prompt(
        "Rename",
        text,
        old,
        TextRule::LABEL,
        move |session: &mut Session, new| {
            check_name(new)?;
            match session.store.library().faction(new) {
                Some(other) if !same_tag(other, &tag) => Err(format!(
                    "{} is a faction already. Go back to merge the two.",
                    quote(other)
                )),
                _ => Ok(rename(&tag, new, false).perform(session)),
            }
        },
    )
}

fn what_to_do(session: &Session, tag: &str) -> Nav<Session> {
    let library = session.store.library();
    let name = tag.to_owned();
    let mut items = Vec::new();
    if library.faction(tag).is_none() {
        let name = name.clone();
        items.push(item("Make it a faction", move |session| add(session, &name, reopen)));
    }
    let renamed = name.clone();
    items.push(item("Rename it…", move |_| ask_for_name(&renamed).follow_up()));
    for other in library.factions.iter().filter(|other| !same_tag(other, tag)) {
        let merge = rename(tag, other, true);
        items.push(item(format!("Merge it into {}", quote(other)), move |session| {
            merge.perform(session)
        }));
    }
    if library.faction(tag).is_some() {
        let demote = change(format!("Made {} a plain tag", quote(tag)), move |library| {
            factions::make_plain_tag(library, &name)
        });
        items.push(item("Make it a plain tag again", move |session| {
            demote.perform(session)
        }));
    }
    dialog::menu(quote(tag), "", items).follow_up()
}

/// Few owners want only one faction, so the menu comes back.
fn reopen(_: usize) -> Nav<Session> {
    Nav::Send(Action::Factions)
}

pub fn menu(session: &Session) -> Nav<Session> {
    let library = session.store.library();
    let unit = &session.store.rules().terms.unit;
    let mut items = Vec::new();
    for tag in library.unit_tags().into_iter().take(MOST_TAGS) {
        let units = count(library.units.iter().filter(|unit| unit.has_tag(tag)).count(), unit);
        let sort = if library.faction(tag).is_some() {
            "a faction"
        } else {
            "only a tag"
        };
        let name = tag.to_owned();
        items.push(
            item(tag, move |session: &mut Session| what_to_do(session, &name)).detail(format!("{sort}, {units}")),
        );
    }
    let text = "A faction is a tag that the wizard asks for, and that handouts, the map and the results group by.";
    let make = |session: &mut Session, name: &str| {
        check_name(name)?;
        Ok(add(session, name, reopen))
    };
    if items.is_empty() {
        return dialog::prompt("Name a faction", text, "", TextRule::LABEL, make);
    }
    let mut new = dialog::dismiss("Add a faction of this name").glyph("+");
    new.presence = Presence::WhenNoneIsNamedSo;
    items.push(new);
    let start = library.factions.len().min(items.len() - 2);
    let ask = Ask::list(items, start).prompting("choose one, name another, or leave with Esc");
    dialog::choose_or_type(Question::new("Factions", text, ask), make)
}
