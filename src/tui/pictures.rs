//! Giving an icon a picture of the owner's, for the handouts.

use std::path::Path;

use super::browser::{Purpose, Request};
use super::dialog::{self, item};
use super::proposal::Proposal;
use super::screen::{AppState, Nav};
use super::session::Session;
use crate::compose::{Ask, Question};
use crate::model::text::quote;
use crate::notation::picture::{self, MOST_KILOBYTES};

/// The icons that are in use come first. It starts on the one with the id `start`.
pub fn menu(session: &mut Session, start: &str) -> Nav<Session> {
    if let Err(reason) = session.may_author() {
        return session.refuse(reason);
    }
    let judge = session.judge();
    let mut icons: Vec<_> = judge.icons().collect();
    icons.sort_by_key(|icon| judge.users(&icon.id).is_empty());
    let mut items = Vec::new();
    for icon in &icons {
        let id = icon.id.to_string();
        let has_one = judge.library.pictures.contains_key(&id);
        let label = format!("{}{}", icon.label(), if has_one { " ✓" } else { "" });
        let choice = item(label, move |session| choose(session, &id).follow_up());
        items.push(
            choice
                .glyph(icon.glyph.trim())
                .detail(judge.some_names(judge.users(&icon.id))),
        );
    }
    let start = icons.iter().position(|icon| *icon.id == *start).unwrap_or(0);
    let text = "Handouts show the picture for every unit and ability that has the icon. ✓ marks those that have one.";
    dialog::menu_of(Question::new(
        "A picture for which icon?",
        text,
        Ask::list(items, start),
    ))
}

fn choose(session: &mut Session, icon: &str) -> Nav<Session> {
    if !session.store.library().pictures.contains_key(icon) {
        return ask_for_file(session, icon);
    }
    let (replaced, removed) = (icon.to_owned(), icon.to_owned());
    let remove = Proposal::edit(move |_, library| {
        library.pictures.remove(&removed);
        Ok(None)
    });
    let items = vec![
        item("Replace it", move |session| {
            ask_for_file(session, &replaced).follow_up()
        }),
        item("Remove it", move |session| remove.perform(session)),
    ];
    dialog::menu("It has a picture already", "", items)
}

fn ask_for_file(session: &mut Session, icon: &str) -> Nav<Session> {
    let title = format!("A picture for {}", quote(session.judge().look_name(icon)));
    let limit = format!("A PNG, JPEG, GIF or WebP file of at most {MOST_KILOBYTES} KB.");
    let icon = icon.to_owned();
    if let Some(browser) = &mut session.browser {
        browser.icon_awaiting_picture = icon;
        let choose = item("Choose a file…", |session: &mut Session| {
            session.ask_the_browser(Request::ChooseFile(Purpose::Picture))
        });
        return dialog::menu(title, limit, vec![choose]);
    }
    let text = format!("{limit} Type its path, or drag the file into this window.");
    dialog::path(
        &title,
        &text,
        "",
        &session.working_folder,
        move |session: &mut Session, path| take_file(session, &icon, &session.path_of(path)),
    )
}

pub fn take_file(session: &mut Session, icon: &str, path: &Path) -> Result<Nav<Session>, String> {
    let bytes = session
        .store
        .home
        .storage
        .read(path)
        .map_err(|error| error.to_string())?;
    let address = picture::encode(&bytes)?;
    let (icon, start) = (icon.to_owned(), icon.to_owned());
    let set = Proposal::edit(move |_, library| {
        library.set_picture(&icon, address.clone());
        Ok(None)
    });
    let set = set.saying("The picture is saved, and handouts will show it.");
    Ok(set.then(move |session| menu(session, &start)).perform(session))
}
