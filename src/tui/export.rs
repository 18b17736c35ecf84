//! Exporting, from the app.

use std::path::PathBuf;
use std::rc::Rc;

use super::dialog::{self, dismiss, item};
use super::home::Selection;
use super::keys::CLEAR_TEXT;
use super::pager::Pager;
use super::screen::{Host, Nav};
use super::session::Session;
use crate::export::{self, Format};
use crate::model::Place;
use crate::model::text::{count, slug};
use crate::roster::Refusal;
use crate::store::Error;
use crate::store::exchange::{IfThere, replaced_note};

pub fn menu(selections: Vec<Selection>) -> Nav<Session> {
    let mut items = Vec::new();
    for selection in selections {
        items.push(item(selection.label.clone(), move |_| ask_format(&selection)));
    }
    dialog::menu("Export", "", items)
}

fn ask_format(selection: &Selection) -> Nav<Session> {
    let mut items = Vec::new();
    for format in Format::ALL {
        let selection = selection.clone();
        items.push(item(format.name(), move |session| export_as(session, &selection, format)).detail(format.purpose()));
    }
    dialog::menu("Export as", "", items)
}

fn export_as(session: &mut Session, selection: &Selection, format: Format) -> Nav<Session> {
    let judge = session.judge();
    let chosen: Option<Vec<Place>> = selection
        .ids
        .as_ref()
        .map(|ids| ids.iter().filter_map(|id| judge.place(id)).collect());
    let text = export::export(judge, chosen.as_deref(), format);
    if format == Format::Code {
        return show_code(session, text.trim());
    }
    let mut stem = match chosen.as_deref() {
        Some([only]) => slug(judge.library.label(*only)),
        _ => slug(&session.store.name()),
    };
    if stem.is_empty() {
        stem = "export".into();
    }
    ask_path(session, &format!("{stem}.{}", format.extension()), text.into())
}

fn show_code(session: &mut Session, code: &str) -> Nav<Session> {
    session.notices.clipboard = Some(code.to_owned());
    session.notices.say(format!(
        "Sent the code to the clipboard: {}.",
        count(code.len(), "character")
    ));
    Nav::push(Pager::of_text("Share code", vec![code.to_owned()]).unboxed())
}

fn ask_path(session: &Session, suggestion: &str, text: Rc<str>) -> Nav<Session> {
    let hint = format!(
        "In {}, unless you give a folder. {CLEAR_TEXT} clears the name.",
        session.working_folder.display()
    );
    let file_name = suggestion.to_owned();
    dialog::path(
        "Save as",
        &hint,
        suggestion,
        &session.working_folder,
        move |session: &mut Session, path| {
            let mut path = session.path_of(path);
            if path.is_dir() {
                path.push(&file_name);
            }
            write(session, path, text.clone(), IfThere::Refuse)
        },
    )
}

fn write(session: &mut Session, path: PathBuf, text: Rc<str>, if_there: IfThere) -> Result<Nav<Session>, String> {
    match session.store.write_export(&path, &text, if_there) {
        Ok(kept) => {
            session.notices.say(format!("Wrote {}.", path.display()));
            if let Some(copy) = kept {
                session.notices.add(&replaced_note(&path, &copy));
            }
            Ok(Nav::Stay)
        }
        Err(Error::Refused(Refusal::Conflict(exists))) => {
            let replace = item("Replace it", move |session| {
                write(session, path.clone(), text.clone(), IfThere::Replace)
                    .unwrap_or_else(|error| session.refuse(error))
            });
            Ok(dialog::menu(
                "Replace it?",
                exists,
                vec![dismiss("Leave it as it is"), replace],
            ))
        }
        Err(error) => Err(error.to_string()),
    }
}
