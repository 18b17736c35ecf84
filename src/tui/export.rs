//! Exporting, from the app.

use std::path::PathBuf;
use std::rc::Rc;

use super::browser::Request;
use super::dialog::{self, Assent, Callback, Item, item};
use super::home::Selection;
use super::keys::Action;
use super::pager::Pager;
use super::screen::{AppState, Nav, Shown};
use super::session::Session;
use super::{copying, glossary, pictures};
use crate::export::csv::Table;
use crate::export::players::{self, Layout, Paper};
use crate::export::{self, Format};
use crate::model::text::{count, join, slug};
use crate::model::{Mode, Place};
use crate::roster::Refusal;
use crate::store::Error;
use crate::store::is_device_name;
use crate::store::outgoing::{IfThere, Outgoing, replaced_note};

type Purpose = fn(&mut Session, &Selection) -> Nav<Session>;

fn choice(label: &str, note: &str, selection: &Selection, go_on: Purpose) -> Item<Session> {
    let selection = selection.clone();
    item(label, move |session| go_on(session, &selection).follow_up()).note(note)
}

pub fn menu(session: &Session, selection: &Selection) -> Nav<Session> {
    let library = &session.store.rules().terms.library;
    let purposes: [(&str, &str, Purpose); 6] = [
        (
            "Print for players",
            "A handout: cards to cut out, or a reference sheet.",
            print,
        ),
        (
            "Send to a co-author",
            "A spreadsheet that they edit, and you import again.",
            send_workbook,
        ),
        (
            "Share in a chat",
            "One line of code, for someone else's Kitsmith.",
            |session, selection| export_as(session, selection, Format::Code),
        ),
        (
            &format!("Copy to another {library}"),
            "With all the abilities and icons that it needs.",
            copying::ask_where,
        ),
        (
            "Keep a copy",
            "A file that Kitsmith can import.",
            |session, selection| export_as(session, selection, Format::Json),
        ),
        (
            "Something else…",
            "CSV, Markdown, or the game's forms as text.",
            ask_format,
        ),
    ];
    let items = purposes.map(|(label, note, go_on)| choice(label, note, selection, go_on));
    let text = match selection.ids {
        None => format!("For only some, first mark their rows with {}.", Action::Mark.key()),
        Some(_) => String::new(),
    };
    dialog::explained(format!("Export {}", selection.label), text, items.into())
}

pub fn send_workbook(session: &mut Session, selection: &Selection) -> Nav<Session> {
    export_as(session, selection, Format::Xlsx)
}

fn ask_format(_: &mut Session, selection: &Selection) -> Nav<Session> {
    let mut items = Vec::new();
    for (label, format) in [
        ("Units as CSV", Format::Csv(Table::Units)),
        ("Abilities as CSV", Format::Csv(Table::Abilities)),
        ("Markdown", Format::Markdown),
        ("The game's forms as text", Format::Sheet),
    ] {
        let selection = selection.clone();
        let export = move |session: &mut Session| export_as(session, &selection, format).follow_up();
        items.push(item(label, export).note(format!("{}.", format.purpose())));
    }
    dialog::explained("Export as", "", items)
}

/// Players need to know what the buffs do, so that is asked for first.
pub fn print(session: &mut Session, selection: &Selection) -> Nav<Session> {
    let buffs = players::unexplained_buffs(session.judge(), places_of(session, selection).as_deref());
    if buffs.is_empty() || session.may_author().is_err() {
        return ask_layout(session, selection);
    }
    let names = join(buffs.iter().map(|buff| session.store.rules().buff_name(buff)), "and");
    let text = format!("The game does not publish what its buffs do, and you have not written it for {names}.");
    let chosen = selection.clone();
    let then: Callback<Session> = Rc::new(move |session| ask_layout(session, &chosen));
    let write = item("Write it now", move |session| {
        glossary::ask_each(session, &buffs, then.clone())
    });
    let items = vec![
        write.note("You are asked about each in turn, and can skip any."),
        choice(
            "Print without it",
            "Players will see only the names of these buffs.",
            selection,
            ask_layout,
        ),
    ];
    dialog::explained("What do the buffs do?", text, items)
}

fn ask_layout(session: &mut Session, selection: &Selection) -> Nav<Session> {
    let mut items = Vec::new();
    for (label, note, layout) in [
        (
            "Cards, on A4 paper",
            "One for each unit, four to a page, to cut out.",
            Layout::Cards(Paper::A4),
        ),
        (
            "Cards, on Letter paper",
            "The same, for North America.",
            Layout::Cards(Paper::Letter),
        ),
        ("A reference sheet", "A row for each unit.", Layout::Reference(None)),
        (
            "Markdown",
            "The same text without pictures, for a wiki.",
            Layout::Markdown,
        ),
    ] {
        let selection = selection.clone();
        let go_on = move |session: &mut Session| write_handout(session, &selection, layout).follow_up();
        items.push(item(label, go_on).note(note));
    }
    if session.store.rules().mode() == Mode::Compose {
        let note = "Without your own pictures, a handout shows no looks or icons.";
        items.push(
            item("Add pictures first…", |session| {
                pictures::menu(session, "").follow_up()
            })
            .note(note),
        );
    }
    let library = session.store.library();
    let mut text = "Players see none of your notes or points.".to_owned();
    if library.factions.is_empty() && !library.unit_tags().is_empty() {
        text += " To group the units by a tag, first make it a faction: press : and type “faction”.";
    }
    dialog::explained("Print for players", text, items)
}

fn write_handout(session: &mut Session, selection: &Selection, layout: Layout) -> Nav<Session> {
    let chosen = places_of(session, selection);
    let sort = if matches!(layout, Layout::Cards(_)) {
        "cards"
    } else {
        "players"
    };
    let file_name = format!(
        "{}-{sort}.{}",
        file_stem(session, chosen.as_deref()),
        layout.extension()
    );
    match Outgoing::for_players(&session.store, chosen.as_deref(), layout, &[]) {
        Ok(outgoing) => ask_path(session, &file_name, outgoing.into()),
        Err(error) => session.refuse(error),
    }
}

pub fn places_of(session: &Session, selection: &Selection) -> Option<Vec<Place>> {
    let ids = selection.ids.as_ref()?;
    Some(ids.iter().filter_map(|id| session.judge().place(id)).collect())
}

fn file_stem(session: &Session, chosen: Option<&[Place]>) -> String {
    let stem = match chosen {
        Some([only]) => slug(session.store.library().label(*only)),
        _ => slug(&session.store.name()),
    };
    if stem.is_empty() || is_device_name(&stem) {
        "export".into()
    } else {
        stem
    }
}

fn export_as(session: &mut Session, selection: &Selection, format: Format) -> Nav<Session> {
    let chosen = places_of(session, selection);
    let outgoing = match Outgoing::of(&session.store, chosen.as_deref(), format, None) {
        Ok(outgoing) => Rc::new(outgoing),
        Err(error) => return session.refuse(error),
    };
    let table = if format == Format::Csv(Table::Abilities) {
        "-abilities"
    } else {
        ""
    };
    let file_name = format!(
        "{}{table}.{}",
        file_stem(session, chosen.as_deref()),
        format.extension()
    );
    if format != Format::Code {
        return ask_path(session, &file_name, outgoing);
    }
    let Some(warning) = export::too_long_for_a_chat(&String::from_utf8_lossy(&outgoing.bytes)) else {
        return show_code(session, &outgoing);
    };
    let for_file = outgoing.clone();
    let items = vec![
        item("Save it as a file, to attach", move |session| {
            ask_path(session, &file_name, for_file.clone()).follow_up()
        }),
        item("Copy it all the same", move |session| show_code(session, &outgoing)),
    ];
    dialog::menu("Too long for a chat", warning, items)
}

fn note_sent(session: &mut Session, outgoing: &Outgoing) {
    if let Some(trouble) = outgoing.note_sent(&session.store) {
        session.notices.add(&trouble);
    }
}

fn show_code(session: &mut Session, outgoing: &Outgoing) -> Nav<Session> {
    let text = String::from_utf8_lossy(&outgoing.bytes);
    let code = text.trim();
    let privacy = outgoing.privacy(&session.store);
    session
        .notices
        .say(format!("The code has {}. {privacy}", count(code.len(), "character")));
    session.notices.copy("Share code", code, Shown::Already);
    note_sent(session, outgoing);
    Nav::push(Pager::of_text("Share code", vec![code.to_owned()]).unboxed())
}

fn ask_to_download(session: &Session, name: String, outgoing: Rc<Outgoing>) -> Nav<Session> {
    let text = outgoing.privacy(&session.store);
    let is_to_print = name.ends_with(".html");
    let label = if is_to_print {
        "Open it in a new tab, to print".into()
    } else {
        format!("Download {name}")
    };
    let download = item(label, move |session: &mut Session| {
        note_sent(session, &outgoing);
        let (name, bytes) = (name.clone(), outgoing.bytes.clone());
        session.ask_the_browser(Request::Download { name, bytes })
    });
    dialog::menu("Export", text, vec![download])
}

fn ask_path(session: &Session, suggestion: &str, outgoing: Rc<Outgoing>) -> Nav<Session> {
    if session.browser.is_some() {
        return ask_to_download(session, suggestion.to_owned(), outgoing);
    }
    let hint = format!(
        "It goes into {}, unless you type another folder.\n{}",
        session.working_folder.path.display(),
        outgoing.privacy(&session.store)
    );
    let file_name = suggestion.to_owned();
    dialog::path(
        "Save as",
        hint.trim_end(),
        suggestion,
        &session.working_folder,
        move |session: &mut Session, path| {
            let mut path = session.path_of(path);
            if session.store.home.storage.is_folder(&path) {
                path.push(&file_name);
            }
            write(session, path, outgoing.clone(), IfThere::Refuse)
        },
    )
}

fn write(
    session: &mut Session,
    path: PathBuf,
    outgoing: Rc<Outgoing>,
    if_there: IfThere,
) -> Result<Nav<Session>, String> {
    match session.store.write_export(&path, &outgoing.bytes, if_there) {
        Ok(kept) => {
            session.notices.say(format!("Wrote {}.", path.display()));
            if path.extension().is_some_and(|extension| extension == "html") {
                session.notices.add("Open it in your browser, and print it from there.");
            }
            if let Some(copy) = kept {
                session.notices.add(&replaced_note(&path, &copy));
            }
            note_sent(session, &outgoing);
            Ok(Nav::Stay)
        }
        Err(Error::Refused(Refusal::Conflict(exists))) => {
            let replace = item("Replace it", move |session| {
                write(session, path.clone(), outgoing.clone(), IfThere::Replace)
                    .unwrap_or_else(|error| session.refuse(error))
            });
            Ok(dialog::yes_or_no("Replace it?", exists, replace, "Leave it as it is", Assent::No).follow_up())
        }
        Err(error) => Err(error.to_string()),
    }
}
