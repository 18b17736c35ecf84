//! Exporting, from the app.

use std::path::PathBuf;
use std::rc::Rc;

use super::browser::Request;
use super::dialog::{self, Assent, item};
use super::home::Selection;
use super::keys::CLEAR_TEXT;
use super::pager::Pager;
use super::screen::{AppState, Nav, Shown};
use super::session::Session;
use crate::export::csv::Table;
use crate::export::players::{Layout, Paper};
use crate::export::{self, Format};
use crate::model::Place;
use crate::model::ruleset::Range;
use crate::model::text::{count, slug};
use crate::roster::Refusal;
use crate::rules::text::TextRule;
use crate::store::Error;
use crate::store::is_device_name;
use crate::store::outgoing::{IfThere, Outgoing, replaced_note};

pub fn menu(selections: Vec<Selection>) -> Nav<Session> {
    if let [only] = selections.as_slice() {
        return ask_format(only);
    }
    let mut items = Vec::new();
    for selection in selections {
        items.push(item(selection.label.clone(), move |_| {
            ask_format(&selection).follow_up()
        }));
    }
    dialog::menu("Export", "", items)
}

/// The command line's name, except where that would be taken for a spreadsheet or be there twice.
fn label(format: Format) -> &'static str {
    match format {
        Format::Sheet => "entry text",
        Format::Csv(Table::Abilities) => "csv, abilities",
        other => other.name(),
    }
}

fn ask_format(selection: &Selection) -> Nav<Session> {
    let mut items = Vec::new();
    let for_players = selection.clone();
    let handouts = item("players", move |_| ask_layout(&for_players).follow_up());
    items.push(handouts.detail("A reference sheet or cards, for a class"));
    let mut formats = Format::ALL.to_vec();
    if let Some(units) = formats.iter().position(|format| *format == Format::Csv(Table::Units)) {
        formats.insert(units + 1, Format::Csv(Table::Abilities));
    }
    for format in formats {
        let selection = selection.clone();
        let export = move |session: &mut Session| export_as(session, &selection, format).follow_up();
        items.push(item(label(format), export).detail(format.purpose()));
    }
    dialog::menu("Export as", "", items)
}

fn ask_layout(selection: &Selection) -> Nav<Session> {
    let mut items = Vec::new();
    for (label, layout) in [
        ("A reference sheet to print", Layout::Reference(None)),
        ("Cards to cut out, on A4", Layout::Cards(Paper::A4)),
        ("Cards to cut out, on Letter", Layout::Cards(Paper::Letter)),
        ("Markdown, for a wiki", Layout::Markdown),
    ] {
        let selection = selection.clone();
        items.push(item(label, move |session| {
            ask_factions(session, selection.clone(), layout).follow_up()
        }));
    }
    dialog::menu(
        "For players",
        "With your glossary, and without notes, points or verdicts.",
        items,
    )
}

fn ask_factions(session: &mut Session, selection: Selection, layout: Layout) -> Nav<Session> {
    let go_on = move |session: &mut Session, text: &str| {
        let factions: Vec<String> = text
            .split(',')
            .map(str::trim)
            .filter(|tag| !tag.is_empty())
            .map(String::from)
            .collect();
        let chosen = places_of(session, &selection);
        let outgoing = Outgoing::for_players(&session.store, chosen.as_deref(), layout, &factions)
            .map_err(|error| error.to_string())?;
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
        Ok(ask_path(session, &file_name, outgoing.into()).follow_up())
    };
    let tags = session.store.library().unit_tags().join(", ");
    if tags.is_empty() {
        return go_on(session, "").unwrap_or_else(|reason: String| session.refuse(reason));
    }
    let hint = format!(
        "Each unit goes under the first of these tags that it has; no other tag shows. {CLEAR_TEXT} clears them."
    );
    let any_line = TextRule {
        limit: Range { min: 0, max: 4000 },
        ..TextRule::LABEL
    };
    dialog::prompt("Factions", &hint, &tags, any_line, go_on)
}

fn places_of(session: &Session, selection: &Selection) -> Option<Vec<Place>> {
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
        "In {}, unless you give a folder. {CLEAR_TEXT} clears the name.\n{}",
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
