//! Marking what a ruleset does not know about an ability, such as whether it is an ultimate.

use std::rc::Rc;

use crate::model::Record;
use crate::model::catalog::Type;
use crate::model::text::a;
use crate::rules::Pick;
use crate::store::Label;
use crate::tui::dialog::{self, Item, item};
use crate::tui::proposal::Proposal;
use crate::tui::screen::Nav;
use crate::tui::session::Session;

fn statement(pick: &Pick, kind: &Type, is_of_type: bool) -> String {
    let verb = if is_of_type { "is" } else { "is not" };
    format!("{} {verb} {}", pick.name(), a(&kind.tag))
}

fn mark_item(label: String, unit: &Rc<Record>, pick: &Pick, kind: &Type, answer: Option<bool>) -> Item<Session> {
    let unit = unit.clone();
    let id = pick.id().to_owned();
    let kind = kind.clone();
    let mark = Proposal::edit(move |_, library| {
        library.mark(&id, &kind, answer);
        Ok(None)
    });
    let ask_on = move |session: &mut Session| {
        if is_unsettled(session, &unit) {
            menu(session, &unit)
        } else {
            Nav::Stay
        }
    };
    let mark = mark
        .named(Label::Exactly(format!("Noted: {label}")))
        .saying(format!("Noted: {label}."))
        .then(ask_on);
    item(label, move |session| mark.perform(session))
}

fn is_unsettled(session: &Session, record: &Record) -> bool {
    let judge = session.judge();
    matches!(record, Record::Unit(unit) if !judge.open_tags(&judge.picks(unit)).is_empty())
}

/// Offers the unit's unknown types, those that decide its verdict first, and the marks made so far.
pub fn menu(session: &mut Session, record: &Record) -> Nav<Session> {
    let judge = session.judge();
    let Record::Unit(unit) = record else { return Nav::Stay };
    let picks = judge.picks(unit);
    let open = judge.open_tags(&picks);
    let decides = |kind: &Type| {
        open.iter()
            .any(|tag| **tag == kind.tag || Some(*tag) == kind.otherwise.as_ref())
    };
    let mut kinds: Vec<&Type> = judge.rules.types.iter().collect();
    kinds.sort_by_key(|kind| !decides(kind));

    let record = Rc::new(record.clone());
    let mut items = Vec::new();
    let mut to_forget = Vec::new();
    for kind in kinds {
        let detail = if decides(kind) { "" } else { "optional" };
        for pick in picks.iter().flatten() {
            if let Some(marked) = judge
                .library
                .marks
                .get(pick.id())
                .and_then(|marks| marks.get(&kind.tag))
            {
                let label = format!("Forget that {}", statement(pick, kind, *marked));
                to_forget.push(mark_item(label, &record, pick, kind, None));
            } else if pick.knows(&kind.tag).is_none() {
                for answer in [false, true] {
                    items.push(
                        mark_item(statement(pick, kind, answer), &record, pick, kind, Some(answer)).detail(detail),
                    );
                }
            }
        }
    }
    items.extend(to_forget);
    if items.is_empty() {
        session.notices.say("Everything about these abilities is known.");
        return Nav::Stay;
    }
    for (number, item) in (1..=9).zip(&mut items) {
        item.key = number.to_string();
    }
    let text = "Say what you see in the game. A mark holds for every build here.";
    dialog::menu("Settle what is not known", text, items)
}
