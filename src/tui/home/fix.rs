//! Offering the smallest changes that make an illegal record legal.

use crate::compose::{Draft, Status};
use crate::model::text::{count, quote};
use crate::model::{Field, Finding, Place, Record, Verdict};
use crate::roster::view::card::CardAbility;
use crate::roster::view::form;
use crate::rules::Judge;
use crate::store::Label;
use crate::tui::dialog::{self, Item, item};
use crate::tui::keys::Action;
use crate::tui::proposal::Proposal;
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::Session;
use crate::tui::widgets::findings;
use crate::tui::wizard::Wizard;

const MOST_ERRORS: usize = 3;
const GONE: &str = "It was deleted elsewhere.";

struct Fix {
    mended: Record,
    verdict: Verdict,
    /// A line for each field that changes.
    changes: Vec<String>,
}

pub fn menu(session: &Session, place: Place) -> Nav<Session> {
    let judge = session.judge();
    let record = judge.library.record(place);
    let errors = judge
        .findings(place)
        .into_iter()
        .filter(Finding::is_error)
        .take(MOST_ERRORS);
    let mut text: Vec<String> = errors.map(|error| findings::as_text(&error)).collect();

    // Mending the ability itself mends every unit that uses it, so that comes first.
    let mut items = broken_ability_items(judge, &record);
    match fixes(judge, place).as_deref() {
        Err(reason) => text.push(reason.clone()),
        Ok([only]) if only.changes.len() > 1 => {
            text.extend(only.changes.iter().map(|change| format!("  {change}")));
            let label = format!("Make these {}", count(only.changes.len(), "change"));
            items.push(fix_item(judge, &record, only, label, Status::Open));
        }
        Ok([only]) => items.push(fix_item(judge, &record, only, only.changes.join("; "), Status::Open)),
        Ok(several) => {
            for fix in several {
                let changes = fix.changes.join("; ");
                // A row has room for one change, so more are spelt out beneath the list.
                let note = if fix.changes.len() > 1 {
                    changes.clone()
                } else {
                    newcomers(judge, &record, &fix.mended)
                };
                items.push(fix_item(judge, &record, fix, changes, Status::Noted(note)));
            }
        }
    }
    let title = format!("Fix {}", quote(record.label()));
    items.push(item("Edit it myself", move |session: &mut Session| {
        match session.store.library().find_again(&record) {
            Some(place) => Wizard::edit(session, place),
            None => session.refuse(GONE),
        }
    }));
    dialog::menu(title, text.join("\n"), items)
}

/// The mended versions of a record with their verdicts, or why there is none.
fn mended_versions(judge: Judge, record: &Record) -> Result<Vec<(Record, Verdict)>, String> {
    let mended = match record {
        Record::Unit(unit) => {
            let fixes = judge.unit_fixes(unit)?.into_iter();
            return Ok(fixes.map(|fix| (Record::Unit(fix.unit), fix.verdict)).collect());
        }
        Record::Ability(ability) => judge.ability_fixes(ability).into_iter().map(Record::Ability).collect(),
        Record::Platform(platform) => Vec::from_iter(judge.platform_fix(platform).map(Record::Platform)),
        // Only its id can be wrong, and saving mends that.
        Record::Icon(_) => vec![record.clone()],
    };
    if mended.is_empty() {
        return Err("No change of its fields makes this legal.".into());
    }
    Ok(mended.into_iter().map(|mended| (mended, Verdict::Legal)).collect())
}

fn fixes(judge: Judge, place: Place) -> Result<Vec<Fix>, String> {
    let record = judge.library.record(place);
    let shares_its_id = !record.id().is_blank() && judge.is_repeated_id(record.id());
    if shares_its_id && judge.place(record.id()) == Some(place) {
        return Err("Another has the same “id” in the file; fix that one.".into());
    }
    let mut fixes = Vec::new();
    for (mended, verdict) in mended_versions(judge, &record)? {
        let mut differences = form::between(judge, &record, &mended);
        // A drafted description only repeats the other changes, so those lead.
        differences.sort_by_key(|difference| difference.path == Field::Description);
        let mut changes: Vec<String> = differences.iter().map(ToString::to_string).collect();
        if shares_its_id || record.id().is_blank() {
            changes.push("Give it its own “id” in the file".into());
        }
        fixes.push(Fix {
            mended,
            verdict,
            changes,
        });
    }
    Ok(fixes)
}

fn broken_ability_items(judge: Judge, record: &Record) -> Vec<Item<Session>> {
    let Record::Unit(unit) = record else { return Vec::new() };
    let mut items = Vec::new();
    for pick in judge.picks(unit).into_iter().flatten().filter(|pick| pick.broken) {
        let id = pick.id().to_owned();
        let mend = move |session: &mut Session| match session.judge().place(&id) {
            Some(place) => menu(session, place),
            None => session.refuse(GONE),
        };
        items.push(item(format!("Mend {} itself…", pick.title()), mend));
    }
    items
}

/// `status` is for a fix that makes the record legal.
fn fix_item(judge: Judge, record: &Record, fix: &Fix, label: String, status: Status) -> Item<Session> {
    let draft = Draft::replacing(record.clone(), fix.mended.clone());
    let mut choice = item(label, move |session| apply(session, draft.clone())).status(status);
    if fix.verdict == Verdict::Unchecked {
        let changes = fix.changes.join("; ");
        choice.status = Status::Unchecked(format!("{changes}. It would be unchecked rather than legal."));
    }
    if let Record::Unit(unit) = &fix.mended {
        choice.detail = format!("{} points", judge.total(&judge.picks(unit)));
    }
    choice
}

fn apply(session: &mut Session, draft: Draft) -> Nav<Session> {
    let message = format!(
        "Fixed {}. {} undoes it.",
        quote(draft.record.label()),
        Action::Undo.key()
    );
    // The highlight stays on its row, even if what is mended is one of that unit's abilities.
    let fix = Proposal::edit(move |judge, library| draft.commit(judge, library).map(|_| None));
    fix.named(Label::Led("Fix".into())).saying(message).perform(session)
}

/// What the abilities that a fix brings in do, and how much they are used already.
fn newcomers(judge: Judge, old: &Record, new: &Record) -> String {
    let (Record::Unit(old), Record::Unit(new)) = (old, new) else {
        return String::new();
    };
    let mut text = String::new();
    for id in new.slots.ids().filter(|id| old.slots.ids().all(|had| had != *id)) {
        let Some(pick) = judge.pick(id) else { continue };
        let users = count(judge.users(id).len(), &judge.rules.terms.unit);
        text += &format!(
            "{}. Used by {users}.",
            CardAbility::of(judge, &pick, 0).lines.join("; ")
        );
    }
    text
}
