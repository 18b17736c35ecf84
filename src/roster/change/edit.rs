//! Renaming, copying and deleting. Each takes the record as the user saw it and finds it afresh,
//! since the file may have changed in between.

use foldhash::HashSet;

use crate::model::text::{quote, shorten};
use crate::model::{Finding, Kind, Library, Place, Record, Text};
use crate::roster::Refusal;
use crate::rules::text::TextRule;
use crate::rules::{Judge, Offer};

fn changed_elsewhere(record: &Record) -> Refusal {
    Refusal::Because(format!(
        "{} was changed elsewhere just now; look at it again.",
        quote(record.label())
    ))
}

fn find(library: &Library, record: &Record) -> Result<Place, Refusal> {
    library.find(record).ok_or_else(|| changed_elsewhere(record))
}

pub fn rename(library: &mut Library, record: &Record, name: &str) -> Result<Place, Refusal> {
    let place = find(library, record)?;
    let mut renamed = record.clone();
    *renamed.name_mut() = name.trim().into();
    Ok(library.put(Some(place.index), renamed))
}

/// `Scout copy`, or `Scout copy 2` if that is taken, cut to fit the limit.
pub fn name_for_copy(judge: Judge, record: &Record) -> Text {
    let longest = TextRule::name_of(judge.rules, record.kind()).limit.max as usize;
    let unnumbered = record
        .label()
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let stem = unnumbered.strip_suffix(" copy").unwrap_or(record.label());
    let mut number = 1;
    loop {
        let ending = if number == 1 {
            " copy".into()
        } else {
            format!(" copy {number}")
        };
        let name = format!("{}{ending}", shorten(stem, longest.saturating_sub(ending.len())));
        if judge.named(&name) == 0 {
            return name.into();
        }
        number += 1;
    }
}

/// The records that would be left pointing at nothing.
pub fn dependants<'a>(judge: Judge<'a>, place: Place) -> &'a [Place] {
    let id = judge.library.id(place);
    if place.kind == Kind::Unit || judge.is_repeated_id(id) {
        &[]
    } else {
        judge.users(id)
    }
}

/// The judge's word on `new` in each place where `user` has `old`.
fn offers_in(judge: Judge, user: Place, old: Place, new: &str) -> Vec<Offer> {
    if old.kind == Kind::Icon {
        let finding = if user.kind == Kind::Unit {
            judge.check_look(new)
        } else {
            judge.check_ability_icon(new)
        };
        return Vec::from_iter(finding.map(|finding: Finding| Offer::Refused(finding.into())));
    }
    let (Kind::Unit, Some(replacement)) = (user.kind, judge.pick(new)) else {
        return Vec::new();
    };
    let old_id: &str = judge.library.id(old);
    let picks = judge.picks(&judge.library.units[user.index]);
    let mut offers = Vec::new();
    for (slot, pick) in picks.iter().enumerate() {
        if pick.is_some_and(|pick| pick.id() == old_id) {
            offers.push(judge.offer(&judge.companions(&picks, slot), slot, replacement));
        }
    }
    offers
}

/// One of each sort among the records that depend on `old`: a replacement that suits it suits the others too.
/// This keeps offering many replacements for many users linear.
pub fn distinct_dependants(judge: Judge, old: Place) -> Vec<Place> {
    let old_pick = judge.pick_at(old);
    let mut seen = HashSet::default();
    let mut distinct = Vec::new();
    for &user in dependants(judge, old) {
        let mut sort = Vec::new();
        if let (Some(old_pick), Kind::Unit) = (old_pick, user.kind) {
            for (slot, pick) in judge.picks(&judge.library.units[user.index]).into_iter().enumerate() {
                sort.push(pick.map(|pick| {
                    // A replacement cannot be what the unit has in another slot already.
                    let id = if pick.slot_word() == old_pick.slot_word() {
                        pick.id()
                    } else {
                        ""
                    };
                    (id, judge.traits(&pick), judge.objection(slot, &pick, &[]).is_none())
                }));
            }
        }
        if seen.insert((user.kind, sort)) {
            distinct.push(user);
        }
    }
    distinct
}

/// Whether `new` can stand in for `old` in each of `users`, judged by the worst case.
pub fn offer_replacement(judge: Judge, old: Place, users: &[Place], new: &str) -> Offer {
    let mut worst = Offer::Legal;
    for &user in users {
        for offer in offers_in(judge, user, old, new) {
            match offer {
                Offer::Refused(mut objection) => {
                    let message = &mut objection.finding.message;
                    *message = format!("In {}: {message}", judge.library.label(user));
                    return Offer::Refused(objection);
                }
                Offer::Unchecked(_) => worst = offer,
                Offer::Legal => {}
            }
        }
    }
    worst
}

fn replace_icon(library: &mut Library, id: &str, replacement: Option<&str>) {
    let icons = library.abilities.iter_mut().map(|ability| &mut ability.icon);
    let looks = library.units.iter_mut().map(|unit| &mut unit.look);
    for reference in icons.chain(looks) {
        if **reference == *id {
            *reference = replacement.map(Text::from).unwrap_or_default();
        }
    }
}

fn replace_ability(library: &mut Library, id: &str, replacement: Option<&str>) {
    for unit in &mut library.units {
        for (key, used) in unit.slots.0.clone() {
            if used == id {
                unit.slots.set(&key, replacement);
            }
        }
    }
}

/// Deletes a record. What used it gets `replacement`, or is left empty.
pub fn delete(judge: Judge, library: &mut Library, record: &Record, replacement: Option<&str>) -> Result<(), Refusal> {
    if replacement.is_some_and(|id| !judge.knows_id(id)) {
        return Err(Refusal::Because(
            "Its replacement has just been deleted elsewhere; choose another.".into(),
        ));
    }
    library.remove(find(library, record)?);
    let id: &str = record.id();
    if id.is_empty() || library.places().any(|place| **library.id(place) == *id) {
        return Ok(());
    }
    match record.kind() {
        Kind::Unit => return Ok(()),
        Kind::Icon => replace_icon(library, id, replacement),
        Kind::Ability | Kind::Platform => replace_ability(library, id, replacement),
    }
    for ids in library.options.id_lists_mut() {
        ids.retain(|listed| listed != id);
    }
    library.described.remove(id);
    library.pictures.remove(id);
    Ok(())
}

/// Deletes several records from the judge's library, and leaves empty whatever used them.
pub fn delete_all(judge: Judge, library: &mut Library, records: &[Record]) -> Result<(), Refusal> {
    let mut places = HashSet::default();
    for record in records {
        places.insert(judge.find(record).ok_or_else(|| changed_elsewhere(record))?);
    }
    library.retain(|place| !places.contains(&place));
    let mut gone: HashSet<&str> = records.iter().map(|record| &**record.id()).collect();
    for place in library.places() {
        gone.remove(&**library.id(place));
    }
    for unit in &mut library.units {
        unit.slots.0.retain(|(_, id)| !gone.contains(id.as_str()));
    }
    let icons = library.abilities.iter_mut().map(|ability| &mut ability.icon);
    for icon in icons.chain(library.units.iter_mut().map(|unit| &mut unit.look)) {
        if gone.contains(&**icon) {
            *icon = Text::default();
        }
    }
    for ids in library.options.id_lists_mut() {
        ids.retain(|id| !gone.contains(id.as_str()));
    }
    library.described.retain(|id, _| !gone.contains(id.as_str()));
    library.pictures.retain(|id, _| !gone.contains(id.as_str()));
    Ok(())
}
