//! Renaming, copying and deleting. Each takes the record as the user saw it and finds it afresh,
//! since the file may have changed in between.

use crate::model::text::{quote, shorten};
use crate::model::{Kind, Library, Place, Record, Text};
use crate::roster::Refusal;
use crate::rules::text::TextRule;
use crate::rules::{Index, Judge, Offer, describe};

pub fn find(library: &Library, record: &Record) -> Result<Place, Refusal> {
    let gone = || {
        Refusal::Because(format!(
            "{} was changed elsewhere just now; look at it again.",
            quote(record.label())
        ))
    };
    library.find(record).ok_or_else(gone)
}

pub fn replace(library: &mut Library, old: &Record, new: Record) -> Result<Place, Refusal> {
    let place = find(library, old)?;
    Ok(library.put(Some(place.index), new))
}

pub fn rename(library: &mut Library, record: &Record, name: &str) -> Result<Place, Refusal> {
    let mut renamed = record.clone();
    *renamed.id_and_name_mut().1 = name.trim().into();
    replace(library, record, renamed)
}

/// `Scout copy`, or `Scout copy 2` if that is taken, cut to fit the limit.
pub fn name_for_copy(judge: Judge, record: &Record) -> Text {
    let most = TextRule::name_of(judge.rules, record.kind()).limit.max as usize;
    let stem = record
        .label()
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
        .strip_suffix(" copy")
        .unwrap_or(record.label());
    let numbered = |n: usize| {
        let end = if n == 1 { " copy".into() } else { format!(" copy {n}") };
        format!("{}{end}", shorten(stem, most.saturating_sub(end.len())))
    };
    (1..)
        .map(numbered)
        .find(|name| judge.named(name) == 0)
        .unwrap_or_default()
        .into()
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

/// Whether `new` can stand in for `old` wherever that is used, judged by the worst case.
pub fn offer_replacement(judge: Judge, old: Place, new: &str) -> Offer {
    let (library, old_id) = (judge.library, &**judge.library.id(old));
    let mut worst = Offer::Legal;
    for &user in dependants(judge, old) {
        let offers: Vec<Offer> = match (old.kind, user.kind, judge.pick(new)) {
            (Kind::Icon, Kind::Unit, _) => judge
                .check_look(new)
                .map(|finding| Offer::Refused(finding.into()))
                .into_iter()
                .collect(),
            (Kind::Icon, ..) => judge
                .check_ability_icon(new)
                .map(|finding| Offer::Refused(finding.into()))
                .into_iter()
                .collect(),
            (_, Kind::Unit, Some(pick)) => {
                let picks = judge.picks(&library.units[user.index]);
                let slots = (0..picks.len()).filter(|n| picks[*n].is_some_and(|own| own.id() == old_id));
                slots
                    .map(|n| judge.offer(&judge.companions(&picks, n), n, pick))
                    .collect()
            }
            _ => Vec::new(),
        };
        for offer in offers {
            match offer {
                Offer::Refused(mut objection) => {
                    objection.finding.message = format!("In {}: {}", library.label(user), objection.finding.message);
                    return Offer::Refused(objection);
                }
                Offer::Unchecked(_) => worst = offer,
                Offer::Legal => {}
            }
        }
    }
    worst
}

/// Deletes a record. What used it gets `replacement`, or is left empty.
pub fn delete(library: &mut Library, record: &Record, replacement: Option<&str>) -> Result<(), Refusal> {
    let Place { kind, index } = find(library, record)?;
    match kind {
        Kind::Unit => drop(library.units.remove(index)),
        Kind::Ability => drop(library.abilities.remove(index)),
        Kind::Platform => drop(library.platform_abilities.remove(index)),
        Kind::Icon => drop(library.icons.remove(index)),
    }
    let id: &str = record.id();
    if kind == Kind::Unit || id.is_empty() || library.places().any(|place| **library.id(place) == *id) {
        return Ok(());
    }
    let stand_in = replacement.map(Text::from).unwrap_or_default();
    let icons = library.abilities.iter_mut().map(|ability| &mut ability.icon);
    let looks = library.units.iter_mut().map(|unit| &mut unit.look);
    icons
        .chain(looks)
        .filter(|own| kind == Kind::Icon && ***own == *id)
        .for_each(|own| *own = stand_in.clone());
    for unit in library.units.iter_mut().filter(|_| kind != Kind::Icon) {
        let keys: Vec<String> = unit
            .slots
            .0
            .iter()
            .filter(|(_, own)| own == id)
            .map(|(key, _)| key.to_string())
            .collect();
        keys.iter().for_each(|key| unit.slots.set(key, replacement));
    }
    let options = &mut library.options;
    options
        .banned
        .iter_mut()
        .chain(options.exclusive.iter_mut().flatten())
        .for_each(|ids| ids.retain(|own| own != id));
    library.described.remove(id);
    Ok(())
}

/// Notes, for each ability that a change touched, which grants its description was written for.
pub fn track_descriptions(before: Judge, after: &mut Library) {
    if before.library.abilities == after.abilities {
        return;
    }
    for ability in after.abilities.iter().filter(|ability| !ability.id.is_empty()) {
        let old = before.place(&ability.id).filter(|place| place.kind == Kind::Ability);
        let old = old.map(|place| &before.library.abilities[place.index]);
        // The change may have spoken for itself: an undo, or a description confirmed as it stands.
        if old == Some(ability) || after.described.get(&*ability.id) != before.library.described.get(&*ability.id) {
            continue;
        }
        let written_for = match old.filter(|old| old.description == ability.description) {
            Some(old) if before.description_is_stale(old) => continue,
            Some(old) => old,
            None => ability,
        };
        after.described.insert(
            ability.id.to_string(),
            describe::description_checksum(before.rules, written_for),
        );
    }
}

/// Notes what the ruleset says of the abilities of each unit that has no such note yet.
pub fn track_catalog(before: Judge, after: &mut Library) {
    if before.rules.catalog.is_empty() {
        return;
    }
    let mut noted = std::mem::take(&mut after.built_on);
    for unit in &after.units {
        let mut old = noted.remove(&*unit.id).unwrap_or_default();
        let catalog_notes = before
            .catalog_notes(unit)
            .into_iter()
            .map(|(id, now)| old.remove_entry(&id).unwrap_or((id, now)));
        after.built_on.insert(unit.id.to_string(), catalog_notes.collect());
    }
}

/// The units that other options would give an error that they do not have now, and those that would lose their last.
pub fn what_if(before: Judge, options: &crate::model::Options) -> (Vec<(Place, String)>, Vec<Place>) {
    let index = Index::with_options(before.rules, before.library, options);
    let after = Judge::new(before.rules, before.library, &index);
    let (mut broken, mut mended) = (Vec::new(), Vec::new());
    for place in before.library.places_of(Kind::Unit) {
        let errors = |judge: Judge| {
            judge
                .unit_findings(&judge.library.units[place.index])
                .into_iter()
                .filter(|own| own.is_error())
        };
        let (old, new): (Vec<_>, Vec<_>) = (errors(before).collect(), errors(after).collect());
        mended.extend((new.is_empty() && !old.is_empty()).then_some(place));
        let fresh = new.into_iter().find(|own| {
            old.iter()
                .all(|known| (known.code, &known.path) != (own.code, &own.path))
        });
        broken.extend(fresh.map(|error| (place, error.message)));
    }
    (broken, mended)
}
