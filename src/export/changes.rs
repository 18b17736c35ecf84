//! Work to do as text: JSON, patch notes for players, and the entry sheet.

use serde_json::{Value, json};

use super::markdown::{self, escape};
use super::text::pad;
use crate::model::Kind;
use crate::model::text::clean;
use crate::roster::game::walk::{self, Walk};
use crate::roster::view::card::Card;
use crate::roster::view::diff::{Task, Verb, all_names};
use crate::rules::Judge;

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
    for (verb, title) in [
        (Verb::Create, "New"),
        (Verb::Change, "Changed"),
        (Verb::Delete, "Removed"),
    ] {
        let mut own: Vec<&Task> = tasks
            .iter()
            .filter(|task| task.verb == verb && task.record.kind() != Kind::Icon)
            .collect();
        own.sort_by_key(|task| task.record.kind());
        text.extend(
            (!own.is_empty()).then(|| format!("\n## {title}\n{}", if verb == Verb::Delete { "\n" } else { "" })),
        );
        for task in own {
            let card = Card::of(judge, &task.record);
            let name = format!("{} ({})", escape(&card.name), judge.rules.kind_word(task.record.kind()));
            text += &if verb == Verb::Delete {
                format!("- {name}\n")
            } else {
                format!("\n### {name}\n\n")
            };
            text.extend(
                card.abilities
                    .iter()
                    .filter(|_| verb == Verb::Create)
                    .map(markdown::entry),
            );
            text.extend(
                task.differences
                    .iter()
                    .map(|difference| format!("- {}\n", escape(&difference.to_string()))),
            );
            text.extend(
                (!task.users.is_empty()).then(|| format!("- Affects {}\n", escape(&all_names(judge, &task.users)))),
            );
        }
    }
    if text.len() == untouched {
        text + "\nNothing has changed.\n"
    } else {
        text
    }
}

pub(super) fn sheet(judge: Judge, title: &str, walk: &Walk) -> String {
    const LABELS: usize = 18;
    let mut lines = vec![format!("Entry sheet for {title}")];
    lines.extend(walk.refused.iter().map(|reason| format!("! {reason}")));
    for (n, task) in walk.tasks.iter().enumerate() {
        lines.extend([
            String::new(),
            format!("{} of {}. {}", n + 1, walk.tasks.len(), task.heading(judge)),
        ]);
        lines.extend(
            walk::cautions(judge, task)
                .iter()
                .map(|caution| format!("  ! {caution}")),
        );
        for value in walk::values(judge, task, true) {
            let note = if value.note.is_empty() {
                String::new()
            } else {
                format!("   ({})", value.note)
            };
            let mut label = value.label.as_str();
            lines.extend(
                value
                    .value
                    .lines()
                    .map(|line| format!("  {}{line}{note}", pad(std::mem::take(&mut label), LABELS))),
            );
        }
    }
    lines.iter().map(|line| clean(line).into_owned() + "\n").collect()
}
