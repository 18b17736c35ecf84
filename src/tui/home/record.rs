//! What can be done to the selected record, each through a dialog where it needs one.

use std::cell::RefCell;

use ratatui::text::Line;

use crate::compose::{Draft, Status};
use crate::export::report;
use crate::model::text::{count, plural, quote};
use crate::model::{Kind, Place, Record, Verdict};
use crate::roster::change::edit;
use crate::roster::view::facets;
use crate::roster::view::form;
use crate::rules::text::TextRule;
use crate::rules::{Judge, code};
use crate::tui::dialog::{self, item};
use crate::tui::pager::Pager;
use crate::tui::session::Session;
use crate::tui::shell::Nav;
use crate::tui::theme;

pub fn rename(session: &mut Session, place: Place) -> Nav<Session> {
    let record = session.store.library().record(place);
    let (old, rule) = (
        record.label().to_owned(),
        TextRule::name_of(session.store.rules(), place.kind),
    );
    // The record as the user last saw it; a name given elsewhere meanwhile is shown before it is replaced.
    let seen = RefCell::new(record);
    dialog::prompt("Rename", "", &old, rule, move |session: &mut Session, name| {
        let (library, before) = (session.store.library(), seen.borrow().clone());
        let now = library
            .find(&before)
            .or_else(|| library.find_id(before.kind(), before.id()));
        let record = now
            .map(|place| library.record(place))
            .ok_or("It was deleted elsewhere.")?;
        if seen.replace(record.clone()).name() != record.name() {
            return Err(format!(
                "It was renamed to {} elsewhere. Enter replaces that name; Esc keeps it.",
                quote(record.label())
            ));
        }
        let label = format!("Renamed {} to {}", quote(record.label()), quote(name.trim()));
        session.focus = session.perform(label, |_, library| edit::rename(library, &record, name));
        Ok(Nav::Stay)
    })
}

pub fn delete(session: &mut Session, place: Place) -> Nav<Session> {
    let judge = session.judge();
    let record = judge.library.record(place);
    let deed = |replacement: Option<String>| {
        let record = record.clone();
        let stand_in = replacement.as_ref().map(|id| {
            format!(
                "; {} takes its place",
                judge.pick(id).map_or(judge.look_name(id).into(), |pick| pick.title())
            )
        });
        let label = format!("Deleted {}{}", quote(record.label()), stand_in.unwrap_or_default());
        move |session: &mut Session| {
            session.perform(label.clone(), |_, library| {
                edit::delete(library, &record, replacement.as_deref())
            });
            Nav::Stay
        }
    };
    let users = edit::dependants(judge, place);
    if users.is_empty() {
        return deed(None)(session);
    }
    let others: Vec<(String, &str)> = match judge.pick_at(place) {
        Some(old) => judge
            .all_picks()
            .filter(|pick| pick.slot_word() == old.slot_word())
            .map(|pick| (pick.title(), pick.id()))
            .collect(),
        None => judge.icons().map(|icon| (icon.label().into(), &*icon.id)).collect(),
    };
    let replacements = others
        .into_iter()
        .filter(|(_, id)| **id != **record.id())
        .map(|(name, id)| {
            item(format!("Replace it with {name}"), deed(Some(id.into())))
                .status(edit::offer_replacement(judge, place, id))
                .words(
                    judge
                        .pick(id)
                        .map(|pick| facets::of_pick(judge, &pick))
                        .unwrap_or_default(),
                )
        });
    let unreplaced = item("Delete it and leave the gaps", deed(None)).status(Status::Warned(
        "What needs it is flagged until you fill the gap.".into(),
    ));
    let choices = [item("Keep it", |_| Nav::Stay)]
        .into_iter()
        .chain(replacements)
        .chain([unreplaced])
        .collect();
    dialog::menu(
        format!("Delete {}?", quote(record.label())),
        format!("It is used by {}.", judge.names(users)),
        choices,
    )
}

/// The mended versions of a record, each with its verdict, or why there is none.
fn fixes(judge: Judge, record: &Record) -> Result<Vec<(Record, Verdict)>, String> {
    let mended = match record {
        Record::Unit(unit) => {
            return Ok(judge
                .unit_fixes(unit)?
                .into_iter()
                .map(|fix| (Record::Unit(fix.unit), fix.verdict))
                .collect());
        }
        Record::Ability(ability) => judge.ability_fix(ability).map(Record::Ability),
        Record::Platform(platform) => judge.platform_fix(platform).map(Record::Platform),
        Record::Icon(_) => Some(record.clone()),
    };
    Ok(vec![(
        mended.ok_or("No change of its fields makes this legal.")?,
        Verdict::Legal,
    )])
}

/// What the abilities that a fix brings in do, and how much they are used already.
fn newcomers(judge: Judge, old: &Record, new: &Record) -> String {
    let (Record::Unit(old), Record::Unit(new)) = (old, new) else {
        return String::new();
    };
    let line = |pick: crate::rules::Pick| {
        let used = count(judge.users(pick.id()).len(), &judge.rules.terms.unit);
        format!(
            "{}. Used by {used}.",
            crate::roster::view::card::CardAbility::of(judge, &pick, 0)
                .lines
                .join("; ")
        )
    };
    new.slots
        .ids()
        .filter(|id| old.slots.ids().all(|own| own != *id))
        .filter_map(|id| judge.pick(id))
        .map(line)
        .collect()
}

pub fn fix(session: &mut Session, place: Place) -> Nav<Session> {
    let judge = session.judge();
    let record = judge.library.record(place);
    let errors: Vec<_> = judge
        .findings(place)
        .into_iter()
        .filter(|finding| finding.is_error())
        .take(3)
        .collect();
    let mut text: Vec<String> = errors.iter().map(|finding| format!("✗ {}", finding.message)).collect();
    let shares_id = errors.iter().any(|finding| finding.code == code::DUPLICATE_ID);
    let found = match fixes(judge, &record) {
        _ if shares_id && judge.place(record.id()) == Some(place) => {
            Err("The id means this record; fix the other one that has it.".into())
        }
        found => found,
    };
    let mut choices = Vec::new();
    // Mending the ability itself mends every unit that uses it, so that comes first.
    let broken = if let Record::Unit(unit) = &record {
        judge.picks(unit)
    } else {
        Vec::new()
    };
    for pick in broken.iter().flatten().filter(|pick| pick.broken) {
        let id = pick.id().to_owned();
        choices.push(item(
            format!("Mend {} itself…", pick.title()),
            move |session: &mut Session| {
                session
                    .judge()
                    .place(&id)
                    .map_or(Nav::Stay, |place| fix(session, place))
            },
        ));
    }
    text.extend(found.as_ref().err().cloned());
    let several = found.as_ref().is_ok_and(|found| found.len() > 1);
    for (mended, verdict) in found.unwrap_or_default() {
        let mut changes: Vec<String> = form::between(judge, &record, &mended)
            .iter()
            .map(ToString::to_string)
            .collect();
        changes.extend((shares_id || record.id().is_blank()).then(|| "Give it an id of its own".into()));
        let points = if let Record::Unit(unit) = &mended {
            format!("{} points", judge.total(&judge.picks(unit)))
        } else {
            String::new()
        };
        let status = match verdict {
            Verdict::Unchecked => Status::Unchecked(format!(
                "{}. It would be unchecked rather than legal.",
                changes.join("; ")
            )),
            _ if several && changes.len() > 1 => Status::Noted(changes.join("; ")),
            _ if several => Status::Noted(newcomers(judge, &record, &mended)),
            _ => Status::Open,
        };
        // A lone fix of many fields is listed in full above its one choice.
        let listed = !several && changes.len() > 1;
        let label = if listed {
            format!("Make these {}", count(changes.len(), "change"))
        } else {
            changes.join("; ")
        };
        text.extend(
            changes
                .into_iter()
                .filter(|_| listed)
                .map(|change| format!("  {change}")),
        );
        let draft = Draft::replacing(record.clone(), mended);
        let apply = move |session: &mut Session| {
            let label = format!("Fixed {}", quote(draft.record.label()));
            session.focus = session.perform(label, |rules, library| draft.commit(rules, library, false));
            Nav::Stay
        };
        choices.push(item(label, apply).detail(points).status(status));
    }
    choices.push(item("Edit it myself", move |session: &mut Session| {
        match session.store.library().find(&record) {
            Some(place) => crate::tui::wizard::Wizard::edit(session, place),
            None => Nav::Stay,
        }
    }));
    dialog::menu(
        format!("Fix {}", quote(judge.library.label(place))),
        text.join("\n"),
        choices,
    )
}

pub fn compare(session: &mut Session, place: Place) -> Nav<Session> {
    let library = session.store.library();
    let first = std::rc::Rc::new(library.units[place.index].clone());
    let choice = |other: Place| {
        let (first, id) = (first.clone(), library.id(other).clone());
        item(library.label(other), move |session: &mut Session| {
            let judge = session.judge();
            let same = judge.library.units.get(other.index).filter(|unit| unit.id == id);
            let Some(second) = same.or_else(|| judge.library.units.iter().find(|unit| unit.id == id)) else {
                return Nav::Stay;
            };
            let rows = report::compare(judge, [&first, second]);
            let title = format!("Two {} · ≠ marks a difference", plural(&judge.rules.terms.unit));
            Nav::push(Pager::new(title, move |width| {
                let lines = |row: &report::Compared| {
                    let style = if row.differs { theme::STRONG } else { theme::FAINT };
                    row.lines(width.into())
                        .into_iter()
                        .map(move |line| Line::styled(line, style))
                };
                rows.iter().flat_map(lines).collect()
            }))
        })
        .words(facets::of(session.judge(), other))
    };
    let choices = library
        .places_of(Kind::Unit)
        .filter(|other| *other != place)
        .map(choice)
        .collect();
    dialog::menu(format!("Compare {} with", quote(library.label(place))), "", choices)
}

pub fn balance(session: &Session) -> Nav<Session> {
    use crate::tui::widgets::canvas::{cut, hang};
    let sections = report::report(session.judge());
    Nav::push(Pager::new(
        format!("Balance · {}", report::summary(session.judge())),
        move |width| {
            let mut lines = Vec::new();
            for section in &sections {
                lines.push(Line::styled(section.title.clone(), theme::KEY));
                lines.extend(
                    section
                        .chart
                        .iter()
                        .map(|row| Line::from(cut(&format!("  {row}"), width.into()))),
                );
                lines.extend((!section.chart.is_empty() && !section.notes.is_empty()).then(Line::default));
                lines.extend(
                    section
                        .notes
                        .iter()
                        .flat_map(|note| hang("  ", note, width, theme::PLAIN)),
                );
                lines.push(Line::default());
            }
            lines
        },
    ))
}
