//! Marking what a ruleset does not know about an ability, such as whether it is an ultimate.

use crate::model::Place;
use crate::model::catalog::Type;
use crate::model::text::a;
use crate::rules::Pick;
use crate::tui::dialog::{self, item};
use crate::tui::session::Session;
use crate::tui::shell::Nav;

/// Offers the unit's unknown types, those that decide its verdict first, and the marks made so far.
pub fn menu(session: &mut Session, place: Place) -> Nav<Session> {
    let judge = session.judge();
    let Some(unit) = judge.library.units.get(place.index) else {
        return Nav::Stay;
    };
    let picks = judge.picks(unit);
    let open: Vec<&String> = judge.open_tags(&picks).collect();
    let decides = |kind: &Type| {
        open.iter()
            .any(|tag| **tag == kind.tag || Some(*tag) == kind.otherwise.as_ref())
    };
    let choice = |label: String, pick: &Pick, kind: &Type, answer: Option<bool>| {
        let (id, kind, done) = (pick.id().to_owned(), kind.clone(), format!("Noted: {label}"));
        item(label, move |session: &mut Session| {
            let noted = session.perform(done.clone(), |_, library| {
                library.mark(&id, &kind, answer);
                Ok(())
            });
            let judge = session.judge();
            let more = judge
                .library
                .units
                .get(place.index)
                .is_some_and(|unit| judge.open_tags(&judge.picks(unit)).next().is_some());
            if noted.is_some() && more {
                menu(session, place)
            } else {
                Nav::Stay
            }
        })
    };
    let mut kinds: Vec<&Type> = judge.rules.types.iter().collect();
    kinds.sort_by_key(|kind| !decides(kind));
    let (mut choices, mut marked) = (Vec::new(), Vec::new());
    for (kind, pick) in kinds
        .into_iter()
        .flat_map(|kind| picks.iter().flatten().map(move |pick| (kind, pick)))
    {
        let says = |yes: bool| format!("{} is {}{}", pick.name(), if yes { "" } else { "not " }, a(&kind.tag));
        if let Some(yes) = judge
            .library
            .marks
            .get(pick.id())
            .and_then(|marks| marks.get(&kind.tag))
        {
            marked.push(choice(format!("Forget that {}", says(*yes)), pick, kind, None));
        } else if pick.knows(&kind.tag).is_none() {
            choices.extend([false, true].map(|yes| {
                choice(says(yes), pick, kind, Some(yes)).detail(if decides(kind) { "" } else { "no limit hangs on it" })
            }));
        }
    }
    choices.append(&mut marked);
    if choices.is_empty() {
        session.notices.say("Everything about these abilities is known.");
        return Nav::Stay;
    }
    dialog::menu(
        "Settle what is not known",
        "Say what you see in the game. A mark holds throughout this library.",
        choices,
    )
}
