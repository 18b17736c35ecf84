//! What has been entered into the game, and so what work is left.

use foldhash::HashSet;

use crate::model::library::Entered;
use crate::model::{Ability, Kind, Library, Place, Platform, Record, Text, Unit};
use crate::roster::view::diff::{self, Task, Verb};
use crate::roster::view::form;
use crate::rules::Judge;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    New,
    Entered,
    Changed,
}

impl Standing {
    pub fn word(self) -> &'static str {
        match self {
            Standing::New => "new",
            Standing::Entered => "entered",
            Standing::Changed => "changed",
        }
    }
}

/// Going by the record's own fields alone.
fn own_standing(judge: Judge, place: Place) -> Standing {
    let Some(old) = judge.entered(place.kind, judge.library.id(place)) else {
        return Standing::New;
    };
    let new = judge.library.record(place);
    if old == new || form::differences(&form::in_game(judge, &old), &form::in_game(judge, &new)).is_empty() {
        Standing::Entered
    } else {
        Standing::Changed
    }
}

/// The keys of an entered unit's slots whose ability has changed, or was made anew since the unit was entered.
fn slots_to_relink(judge: Judge, unit: &Unit) -> Vec<String> {
    let Some(Record::Unit(old)) = judge.entered(Kind::Unit, &unit.id) else {
        return Vec::new();
    };
    let remade = judge
        .library
        .entered
        .relink
        .get(&*unit.id)
        .map_or(&[][..], Vec::as_slice);
    let mut keys = Vec::new();
    for slot in &judge.rules.slots {
        let Some(id) = unit.slots.get(&slot.key) else { continue };
        if old.slots.get(&slot.key) != Some(id) {
            continue;
        }
        let standing = judge
            .place_of(Kind::Ability, id)
            .map(|place| own_standing(judge, place));
        let will_be_remade = standing == Some(Standing::Changed) && !judge.library.entered.is_edited_in_place();
        if will_be_remade || remade.iter().any(|remade| remade == id) {
            keys.push(slot.key.clone());
        }
    }
    keys
}

/// `None` for what is never entered: the platform's abilities, icons and ideas.
pub fn standing(judge: Judge, place: Place) -> Option<Standing> {
    match place.kind {
        Kind::Platform | Kind::Icon => None,
        Kind::Unit if judge.library.is_idea(place) => None,
        Kind::Unit if !slots_to_relink(judge, &judge.library.units[place.index]).is_empty() => Some(Standing::Changed),
        Kind::Unit | Kind::Ability => Some(own_standing(judge, place)),
    }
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

/// An ability that was never entered and that no unit uses is not work.
fn is_work(judge: Judge, task: &Task) -> bool {
    match task.record.kind() {
        Kind::Unit => task.verb == Verb::Delete || !task.record.is_idea(),
        Kind::Ability => task.verb != Verb::Create || !judge.users(task.record.id()).is_empty(),
        Kind::Platform | Kind::Icon => false,
    }
}

/// Everything left to do.
pub fn work(judge: Judge) -> Vec<Task> {
    let mut tasks = judge.with_library(&as_entered(judge.library), |old| {
        diff::between(old, judge, form::in_game)
    });
    tasks.retain(|task| is_work(judge, task));

    let mut listed_units = HashSet::default();
    for task in &mut tasks {
        let Record::Unit(unit) = &task.record else { continue };
        listed_units.insert(unit.id.to_string());
        if task.verb == Verb::Change {
            task.relink = slots_to_relink(judge, unit);
        }
    }
    let deletions = tasks.split_off(tasks.partition_point(|task| task.verb != Verb::Delete));
    for unit in judge
        .library
        .units
        .iter()
        .filter(|unit| !unit.is_idea() && !listed_units.contains(&*unit.id))
    {
        let relink = slots_to_relink(judge, unit);
        if !relink.is_empty() {
            tasks.push(Task {
                relink,
                ..Task::new(Verb::Relink, Record::Unit(unit.clone()))
            });
        }
    }
    tasks.extend(deletions);
    tasks
}

/// Without its notes and unknown keys, which the game never sees.
fn as_typed(ability: &Ability) -> Ability {
    let mut typed = ability.clone();
    typed.extra.clear();
    typed.notes = Text::default();
    for grant in &mut typed.grants {
        grant.extra.clear();
    }
    typed
}

fn ids_of<'a>(tasks: impl IntoIterator<Item = &'a Task>, kind: Kind) -> HashSet<&'a str> {
    let of_kind = tasks.into_iter().filter(|task| task.record.kind() == kind);
    of_kind.map(|task| &**task.record.id()).collect()
}

/// A changed ability was made anew in the game, so the units that had the old one must be pointed at it.
fn note_relinks(entered: &mut Entered, tasks: &[Task]) {
    let remade = ids_of(tasks.iter().filter(|task| task.verb == Verb::Change), Kind::Ability);
    for unit in &entered.units {
        for id in unit.slots.ids().filter(|id| remade.contains(id)) {
            let waiting = entered.relink.entry(unit.id.to_string()).or_default();
            waiting.retain(|earlier| earlier != id);
            waiting.push(id.to_owned());
        }
    }
}

/// The names of platform abilities are kept, to say what a unit had even after the record is deleted.
fn note_platform_abilities(entered: &mut Entered, current: &[Platform]) {
    let used: HashSet<&str> = entered.units.iter().flat_map(|unit| unit.slots.ids()).collect();
    let existing: HashSet<&str> = current.iter().map(|platform| &*platform.id).collect();
    let noted = &mut entered.platform_abilities;
    noted.retain(|platform| used.contains(&*platform.id) && !existing.contains(&*platform.id));
    noted.extend(current.iter().filter(|platform| used.contains(&*platform.id)).cloned());
    noted.sort_by(|one, other| one.id.cmp(&other.id));
}

/// Notes that tasks were done, with the records as the user was shown them.
pub fn finish(library: &mut Library, tasks: &[Task]) {
    if !library.entered.is_edited_in_place() {
        note_relinks(&mut library.entered, tasks);
    }
    let entered = &mut library.entered;
    let done_units = ids_of(tasks, Kind::Unit);
    let done_abilities = ids_of(tasks, Kind::Ability);
    entered.relink.retain(|id, _| !done_units.contains(id.as_str()));
    entered.units.retain(|unit| !done_units.contains(&*unit.id));
    entered
        .abilities
        .retain(|ability| !done_abilities.contains(&*ability.id));
    for task in tasks.iter().filter(|task| task.verb != Verb::Delete) {
        match &task.record {
            Record::Ability(ability) => entered.abilities.push(as_typed(ability)),
            Record::Unit(unit) => entered.units.push(Unit {
                extra: Default::default(),
                notes: Text::default(),
                tags: Vec::new(),
                ..unit.clone()
            }),
            Record::Platform(_) | Record::Icon(_) => {}
        }
    }
    entered.units.sort_by(|one, other| one.id.cmp(&other.id));
    entered.abilities.sort_by(|one, other| one.id.cmp(&other.id));
    note_platform_abilities(entered, &library.platform_abilities);
}
