//! Adding, renaming and deleting the owner's own columns.

use super::dialog::{self, Assent, item};
use super::keys::Action;
use super::proposal::Proposal;
use super::screen::Nav;
use super::session::{Session, Wanted};
use crate::model::text::{count, quote};
use crate::roster::change::columns;
use crate::rules::text::TextRule;
use crate::store::Label;

fn ask_to_add() -> Nav<Session> {
    let text = "For a text or a number, such as Lesson or Rating. Every list gets it, and players never see it.";
    dialog::prompt("Name your column", text, "", TextRule::LABEL, |session, name| {
        columns::check_name(name)?;
        let (name, shown) = (name.trim().to_owned(), name.trim().to_owned());
        let label = Label::Exactly(format!("Added the column {}", quote(&name)));
        let message = format!(
            "Added the column {}. {} fills in a cell.",
            quote(&name),
            Action::Open.key()
        );
        let add = Proposal::edit(move |_, library| columns::add(library, &name).map(|()| None));
        Ok(add
            .named(label)
            .saying(message)
            .then(move |session| session.show(Wanted::Column(shown.clone())))
            .perform(session))
    })
}

fn ask_to_rename(name: &str) -> Nav<Session> {
    let old = name.to_owned();
    dialog::prompt("Rename the column", "", name, TextRule::LABEL, move |session, new| {
        columns::check_name(new)?;
        let (old, new) = (old.clone(), new.trim().to_owned());
        let label = Label::Exactly(format!("Renamed the column {} to {}", quote(&old), quote(&new)));
        let rename = Proposal::edit(move |_, library| columns::rename(library, &old, &new).map(|()| None));
        Ok(rename.named(label).perform(session))
    })
}

fn ask_to_delete(session: &Session, name: &str) -> Nav<Session> {
    let library = session.store.library();
    let filled = library
        .places()
        .filter(|place| library.own(*place).is_some_and(|values| values.contains_key(name)))
        .count();
    let column = name.to_owned();
    let delete = Proposal::edit(move |_, library| {
        columns::delete(library, &column);
        Ok(None)
    });
    let delete = delete.named(Label::Exactly(format!("Deleted the column {}", quote(name))));
    dialog::yes_or_no(
        format!("Delete the column {}?", quote(name)),
        format!("It has {}.", count(filled, "value")),
        item("Delete it", move |session| delete.perform(session)),
        "Keep it",
        Assent::No,
    )
}

pub fn menu(session: &Session) -> Nav<Session> {
    let names = session.judge().own_columns();
    if names.is_empty() {
        return ask_to_add();
    }
    let mut items = vec![item("Add a column…", |_| ask_to_add().follow_up()).glyph("+")];
    for name in names {
        let (renamed, deleted) = (name.clone(), name.clone());
        items.push(item(format!("Rename {}…", quote(name)), move |_| {
            ask_to_rename(&renamed).follow_up()
        }));
        items.push(item(
            format!("Delete {}…", quote(name)),
            move |session: &mut Session| ask_to_delete(session, &deleted).follow_up(),
        ));
    }
    dialog::menu("Your own columns", "", items)
}
