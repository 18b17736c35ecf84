//! Exporting and importing, from the app.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::ValueEnum;

use super::dialog::{self, item};
use super::pager::Pager;
use super::session::Session;
use super::shell::Nav;
use crate::compose::Status;
use crate::export::{self, Format};
use crate::model::ruleset::Range;
use crate::model::text::{capital, count, join, slug};
use crate::model::{Kind, Place};
use crate::roster::Refusal;
use crate::roster::change::merge::OnConflict;
use crate::rules::text::TextRule;
use crate::rules::{Index, Judge};
use crate::store::Error;
use crate::store::exchange::Arrival;

pub const PATH: TextRule = TextRule {
    key: "path",
    limit: Range { min: 1, max: 4000 },
    line_breaks: false,
};

/// Records that the user may mean.
#[derive(Clone)]
pub struct Selection {
    pub label: String,
    /// `None` for everything.
    pub ids: Option<Vec<String>>,
}

/// A path as typed at a prompt, where no shell expands `~` or strips quotes.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let in_home = text
        .strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| text.into())
}

fn write(session: &mut Session, path: PathBuf, text: Rc<str>, replace: bool) -> Result<Nav<Session>, String> {
    match session.store.write_export(&path, &text, replace) {
        Ok(()) => {
            session.notices.say(format!(
                "Wrote {}.",
                std::path::absolute(&path).unwrap_or(path).display()
            ));
            Ok(Nav::Stay)
        }
        Err(Error::Refused(Refusal::Conflict(exists))) => {
            let replace = move |session: &mut Session| {
                write(session, path.clone(), text.clone(), true)
                    .inspect_err(|error| session.notices.complain(error))
                    .unwrap_or(Nav::Stay)
            };
            Ok(dialog::menu(
                "Replace it?",
                exists,
                vec![item("Leave it as it is", |_| Nav::Stay), item("Replace it", replace)],
            ))
        }
        Err(error) => Err(error.to_string()),
    }
}

fn export_as(session: &mut Session, selection: &Selection, format: Format) -> Nav<Session> {
    let judge = session.judge();
    let chosen: Option<Vec<Place>> = selection
        .ids
        .as_ref()
        .map(|ids| ids.iter().filter_map(|id| judge.place(id)).collect());
    let text: Rc<str> = export::export(judge, chosen.as_deref(), format).into();
    let name = if let Some([only]) = chosen.as_deref() {
        judge.library.label(*only).to_owned()
    } else {
        session.store.name()
    };
    if format == Format::Code {
        session.notices.clipboard = Some(text.trim().to_owned());
        session.notices.say(format!(
            "Sent the code to the clipboard: {}.",
            count(text.trim().len(), "character")
        ));
        return Nav::push(Pager::of_text("Share code", vec![text.trim().to_owned()]).unboxed());
    }
    let file = format!(
        "{}.{}",
        Some(slug(&name))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("export".into()),
        format.extension()
    );
    let folder = std::env::current_dir()
        .map(|folder| format!("In {}, unless you give a folder.", folder.display()))
        .unwrap_or_default();
    dialog::prompt("Save as", &folder, &file, PATH, move |session, path| {
        write(session, typed_path(path), text.clone(), false)
    })
}

pub fn export(selections: Vec<Selection>) -> Nav<Session> {
    let choice = |selection: Selection| {
        item(selection.label.clone(), move |_| {
            let formats = Format::value_variants().iter().filter_map(|&format| {
                let (selection, value) = (selection.clone(), format.to_possible_value()?);
                Some(
                    item(value.get_name(), move |session| export_as(session, &selection, format))
                        .detail(value.get_help()?.to_string()),
                )
            });
            dialog::menu("Export as", "", formats.collect())
        })
    };
    dialog::menu("Export", "", selections.into_iter().map(choice).collect())
}

pub fn ask_import() -> Nav<Session> {
    dialog::paste_prompt(
        "Import",
        "Paste a share code, or type the path of a library file.",
        PATH,
        preview_import,
    )
}

/// Shows what a pasted code, a pasted library or a file would bring, and lets the user decide.
pub fn preview_import(session: &mut Session, text: &str) -> Result<Nav<Session>, String> {
    let (home, path) = (&session.store.home, typed_path(text));
    let pasted = !path.exists() && (text.contains("ks1.") || text.contains(['{', '\n', '\r']));
    let arrival = if pasted {
        Arrival::parse(home, Path::new("the pasted text"), text.as_bytes())
    } else {
        Arrival::read(home, &path)
    };
    let arrival = Rc::new(arrival.map_err(|error| error.to_string())?);
    let trial = |on_conflict| {
        let mut library = session.store.library().clone();
        arrival
            .merge_into(session.store.rules(), &mut library, on_conflict)
            .map(|merged| (merged, library))
    };
    let choice = |label: &str, on_conflict: Option<OnConflict>| {
        let status = trial(on_conflict).map_or_else(
            |refusal| Status::refused(refusal.to_string()),
            |(merged, _)| Status::Noted(capital(&merged.summary(session.store.rules())) + "."),
        );
        let arrival = arrival.clone();
        let apply = move |session: &mut Session| {
            let merged = session.perform_for(Some("import"), "Imported".into(), |rules, library| {
                match arrival.merge_into(rules, library, on_conflict)? {
                    merged if on_conflict.is_none() && !merged.conflicts.is_empty() => {
                        Err(Refusal::Because("The library has changed; import it again.".into()))
                    }
                    merged => Ok(merged),
                }
            });
            session.focus = merged.and_then(|merged| merged.added.last().copied());
            Nav::Stay
        };
        item(label, apply).status(status)
    };
    let (merged, library) = trial(Some(OnConflict::Rename)).map_err(|refusal| refusal.to_string())?;
    let rules = home
        .ruleset(&library.ruleset, &session.store.path)
        .map_err(|error| error.to_string())?;
    let index = Index::new(&rules, &library);
    let judge = Judge::new(&rules, &library, &index);
    let (units, others): (Vec<Place>, Vec<Place>) = merged.added.iter().partition(|place| place.kind == Kind::Unit);
    let flagged: Vec<Place> = merged
        .added
        .iter()
        .copied()
        .filter(|place| judge.first_error(*place).is_some())
        .collect();
    let lines = [
        ("Brings", judge.names(&units)),
        (if units.is_empty() { "Brings" } else { "With" }, judge.names(&others)),
        ("✗ Will arrive flagged:", judge.names(&flagged)),
        (
            "! You have other records with the ids of",
            join(&merged.conflicts, "and"),
        ),
    ];
    let lines: Vec<String> = lines
        .iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(lead, names)| format!("{lead} {names}."))
        .collect();
    let mut choices = match merged.conflicts.len() {
        0 if merged.added.is_empty() => return Err("You have all of this already.".into()),
        0 => vec![choice("Import it", None)],
        _ => vec![
            choice("Keep both versions", Some(OnConflict::Rename)),
            choice("Keep mine", Some(OnConflict::Keep)),
            choice("Take theirs", Some(OnConflict::Replace)),
        ],
    };
    choices.push(item("Cancel", |_| Nav::Stay));
    Ok(dialog::menu("Import", lines.join("\n"), choices))
}
