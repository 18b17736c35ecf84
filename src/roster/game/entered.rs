//! What has been entered into the game, and so what work is left.

use foldhash::HashSet;

use crate::model::{Ability, Grant, Kind, Library, Place, Record, Unit};
use crate::roster::view::diff::{self, Task, Verb};
use crate::roster::view::form;
use crate::rules::{Index, Judge};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    New,
    Entered,
    Changed,
}

impl Standing {
    pub fn word(self) -> &'static str {
        ["new", "entered", "changed"][self as usize]
    }
}

fn differs(judge: Judge, place: Place) -> Option<bool> {
    let (old, new) = (
        judge.entered(place.kind, judge.library.id(place))?,
        judge.library.record(place),
    );
    Some(old != new && !form::differences(&form::in_game(judge, &old), &form::in_game(judge, &new)).is_empty())
}

/// The slots of an entered unit whose ability has changed, or was made anew since the unit was entered.
fn slots_to_relink(judge: Judge, unit: &Unit) -> Vec<String> {
    let Some(Record::Unit(old)) = judge.entered(Kind::Unit, &unit.id) else {
        return Vec::new();
    };
    let waiting = judge.library.entered.relink.get(&*unit.id);
    let stale = |id: &str| {
        let changed = || {
            judge
                .place(id)
                .filter(|place| place.kind == Kind::Ability)
                .and_then(|place| differs(judge, place))
        };
        waiting.is_some_and(|ids| ids.iter().any(|own| own == id)) || changed() == Some(true)
    };
    let slots = judge.rules.slots.iter().filter(|slot| {
        unit.slots
            .get(&slot.key)
            .is_some_and(|id| old.slots.get(&slot.key) == Some(id) && stale(id))
    });
    slots.map(|slot| slot.name.clone()).collect()
}

/// `None` for what is never entered: the platform's abilities, and icons.
pub fn standing(judge: Judge, place: Place) -> Option<Standing> {
    Some(match (place.kind, differs(judge, place)) {
        (Kind::Platform | Kind::Icon, _) => return None,
        (_, None) => Standing::New,
        (_, Some(true)) => Standing::Changed,
        (Kind::Unit, _) if !slots_to_relink(judge, &judge.library.units[place.index]).is_empty() => Standing::Changed,
        _ => Standing::Entered,
    })
}

/// The game's copy, as a library to compare with.
pub fn as_entered(library: &Library) -> Library {
    let entered = library.entered.clone();
    // Today's platform abilities and icons come first, so that only deleted ones go by their old names.
    Library {
        platform_abilities: [library.platform_abilities.clone(), entered.platform_abilities].concat(),
        icons: library.icons.clone(),
        abilities: entered.abilities,
        units: entered.units,
        ..library.settings()
    }
}

/// Everything left to do. An ability that was never entered and that no unit uses is not work.
pub fn work(judge: Judge) -> Vec<Task> {
    let old = as_entered(judge.library);
    let index = Index::new(judge.rules, &old);
    let mut tasks = diff::between(Judge::new(judge.rules, &old, &index), judge, form::in_game);
    tasks.retain(|task| match task.record.kind() {
        Kind::Ability => task.verb != Verb::Create || !judge.users(task.record.id()).is_empty(),
        kind => kind == Kind::Unit,
    });
    let listed: HashSet<&str> = tasks
        .iter()
        .filter(|task| task.record.kind() == Kind::Unit)
        .map(|task| &**task.record.id())
        .collect();
    let others = judge
        .library
        .units
        .iter()
        .filter(|unit| !listed.contains(&*unit.id) && !slots_to_relink(judge, unit).is_empty());
    let others: Vec<Task> = others
        .map(|unit| Task::new(Verb::Relink, Record::Unit(unit.clone())))
        .collect();
    let deletions = tasks
        .iter()
        .position(|task| task.verb == Verb::Delete)
        .unwrap_or(tasks.len());
    tasks.splice(deletions..deletions, others);
    for task in tasks
        .iter_mut()
        .filter(|task| matches!(task.verb, Verb::Change | Verb::Relink))
    {
        if let Record::Unit(unit) = &task.record {
            task.relink = slots_to_relink(judge, unit);
        }
    }
    tasks
}

/// Replaces the entries that have these ids, or with `None` removes them, in one pass.
fn store<T>(list: &mut Vec<T>, changes: Vec<(String, Option<T>)>, id: fn(&T) -> &str) {
    let ids: HashSet<String> = changes.iter().map(|(id, _)| id.clone()).collect();
    list.retain(|own| !ids.contains(id(own)));
    list.extend(changes.into_iter().filter_map(|(_, record)| record));
    list.sort_by(|one, other| id(one).cmp(id(other)));
}

/// Without the keys that Kitsmith does not know, which the game never sees.
fn as_typed(ability: &Ability) -> Ability {
    let grants = ability
        .grants
        .iter()
        .map(|grant| Grant {
            extra: Default::default(),
            ..grant.clone()
        })
        .collect();
    Ability {
        grants,
        extra: Default::default(),
        ..ability.clone()
    }
}

/// Notes that tasks were done, with the records as the user was shown them.
pub fn finish(library: &mut Library, tasks: &[Task]) {
    let entered = &mut library.entered;
    let remade = tasks
        .iter()
        .filter(|task| task.verb == Verb::Change && task.record.kind() == Kind::Ability);
    let remade: HashSet<&str> = remade.map(|task| &**task.record.id()).collect();
    for unit in &entered.units {
        for id in unit.slots.ids().filter(|id| remade.contains(id)) {
            let waiting = entered.relink.entry(unit.id.to_string()).or_default();
            waiting.retain(|own| own != id);
            waiting.push(id.to_owned());
        }
    }
    let (mut units, mut abilities) = (Vec::new(), Vec::new());
    for task in tasks {
        let (id, kept) = (task.record.id().to_string(), task.verb != Verb::Delete);
        match &task.record {
            Record::Ability(ability) => abilities.push((id, kept.then(|| as_typed(ability)))),
            Record::Unit(unit) => {
                entered.relink.remove(&id);
                units.push((
                    id,
                    kept.then(|| Unit {
                        extra: Default::default(),
                        ..unit.clone()
                    }),
                ));
            }
            _ => {}
        }
    }
    store(&mut entered.abilities, abilities, |ability| &ability.id);
    store(&mut entered.units, units, |unit| &unit.id);
    // Their names are kept, to say what a unit had even after the record is deleted.
    let used: HashSet<&str> = entered.units.iter().flat_map(|unit| unit.slots.ids()).collect();
    entered.platform_abilities.retain(|own| used.contains(&*own.id));
    let current = library.platform_abilities.iter().filter(|own| used.contains(&*own.id));
    store(
        &mut entered.platform_abilities,
        current.map(|own| (own.id.to_string(), Some(own.clone()))).collect(),
        |own| &own.id,
    );
}
