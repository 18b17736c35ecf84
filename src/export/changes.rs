//! Work to do as text: a list of changes, patch notes for players, and the entry sheet.

use serde_json::{Value, json};

use super::markdown::{self, escape};
use super::text::pad;
use crate::model::text::{clean, join};
use crate::model::{Kind, Place};
use crate::roster::card::Card;
use crate::roster::diff::{Task, Verb};
use crate::roster::entry::{self, Walk};
use crate::rules::Judge;

/// Every one of them, however many: this is a list to work from.
fn all_names(judge: Judge, places: &[Place]) -> String {
    places.iter().map(|place| judge.library.label(*place)).collect::<Vec<_>>().join(", ")
}

/// `users` is the word that introduces the units of a changed ability.
pub fn list(judge: Judge, tasks: &[Task], users: &str) -> Vec<String> {
    let named: foldhash::HashSet<&str> =
        tasks.iter().flat_map(|task| &task.users).map(|place| &**judge.library.id(*place)).collect();
    let mut lines = Vec::new();
    for task in tasks.iter().filter(|task| task.verb != Verb::Relink || !named.contains(&**task.record.id())) {
        lines.push(task.heading(judge));
        lines.extend(task.differences.iter().map(|difference| format!("  {difference}")));
        lines.extend((!task.users.is_empty()).then(|| format!("  {users}: {}", all_names(judge, &task.users))));
        lines.extend((!task.relink.is_empty()).then(|| format!("  Pick again: {}", join(&task.relink, "and"))));
    }
    lines
}

pub fn json(judge: Judge, tasks: &[Task]) -> Value {
    let one = |task: &Task| {
        let users: Vec<&str> = task.users.iter().map(|place| &**judge.library.id(*place)).collect();
        json!({"action": task.verb, "list": task.record.kind().key(), "id": task.record.id(), "name": task.record.label(),
            "fields": task.differences, "units": users})
    };
    json!({"changes": tasks.iter().map(one).collect::<Vec<_>>()})
}

pub fn patch_notes(judge: Judge, tasks: &[Task]) -> String {
    let mut text = format!("# {}: patch notes\n", escape(judge.library.name.or("Kitsmith")));
    let untouched = text.len();
    for (verb, title) in [(Verb::Create, "New"), (Verb::Change, "Changed"), (Verb::Delete, "Removed")] {
        let mut own: Vec<&Task> =
            tasks.iter().filter(|task| task.verb == verb && task.record.kind() != Kind::Icon).collect();
        own.sort_by_key(|task| task.record.kind());
        text.extend(
            (!own.is_empty()).then(|| format!("\n## {title}\n{}", if verb == Verb::Delete { "\n" } else { "" })),
        );
        for task in own {
            let card = Card::of(judge, &task.record);
            let name = format!("{} ({})", escape(&card.name), judge.rules.kind_word(task.record.kind()));
            text += &if verb == Verb::Delete { format!("- {name}\n") } else { format!("\n### {name}\n\n") };
            text.extend(card.entries.iter().filter(|_| verb == Verb::Create).map(markdown::entry));
            text.extend(task.differences.iter().map(|difference| format!("- {}\n", escape(&difference.to_string()))));
            text.extend(
                (!task.users.is_empty()).then(|| format!("- Affects {}\n", escape(&all_names(judge, &task.users)))),
            );
        }
    }
    if text.len() == untouched { text + "\nNothing has changed.\n" } else { text }
}

pub(super) fn sheet(judge: Judge, title: &str, walk: &Walk) -> String {
    const LABELS: usize = 18;
    let mut lines = vec![format!("Entry sheet for {title}")];
    lines.extend(walk.refused.iter().map(|reason| format!("! {reason}")));
    for (n, task) in walk.tasks.iter().enumerate() {
        lines.extend([String::new(), format!("{} of {}. {}", n + 1, walk.tasks.len(), task.heading(judge))]);
        lines.extend(entry::cautions(judge, task).iter().map(|caution| format!("  ! {caution}")));
        for value in entry::values(judge, task, true) {
            let note = if value.note.is_empty() { String::new() } else { format!("   ({})", value.note) };
            let mut label = value.label.as_str();
            lines.extend(
                value.value.lines().map(|line| format!("  {}{line}{note}", pad(std::mem::take(&mut label), LABELS))),
            );
        }
    }
    lines.iter().map(|line| clean(line).into_owned() + "\n").collect()
}
