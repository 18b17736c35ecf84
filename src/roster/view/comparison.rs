//! All that differs between two libraries: as lines, as JSON, and in a few words.

use serde::{Deserialize, Serialize};

use super::diff::{self, Task, Verb};
use super::form::{self, Difference};
use super::settings;
use crate::model::game::Game;
use crate::model::text::{capital, count, quote, shorten};
use crate::model::{Field, FieldPath, Kind, Place};
use crate::roster::change::delta::Change;
use crate::roster::results;
use crate::rules::Judge;

/// A label names this many records or fields, and counts the rest.
const MOST_NAMED: usize = 3;

pub struct Comparison {
    pub settings: Vec<Difference>,
    pub tasks: Vec<Task>,
    pub games: Vec<GameChange>,
}

pub struct GameChange {
    verb: Verb,
    difference: Difference,
}

/// `None` where nothing that shows has changed.
fn game_change(old: Judge, new: Judge, [before, after]: [Option<&Game>; 2]) -> Option<GameChange> {
    let text = |judge: Judge, game: &Game| match results::describe_with_date(judge, game) {
        text if game.note.is_empty() => text,
        text => format!("{text} ({})", game.note),
    };
    let verb = match (before, after) {
        (None, _) => Verb::Create,
        (_, None) => Verb::Delete,
        _ => Verb::Change,
    };
    let difference = Difference {
        path: FieldPath::other(&["results"]),
        label: "Result".into(),
        old: before.map(|game| text(old, game)).unwrap_or_default(),
        new: after.map(|game| text(new, game)).unwrap_or_default(),
    };
    (difference.old != difference.new).then_some(GameChange { verb, difference })
}

/// Which part of a library a summary is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Units,
    Abilities,
    PlatformAbilities,
    Icons,
    Options,
    Results,
}

impl Part {
    pub fn of(kind: Kind) -> Part {
        match kind {
            Kind::Unit => Part::Units,
            Kind::Ability => Part::Abilities,
            Kind::Platform => Part::PlatformAbilities,
            Kind::Icon => Part::Icons,
        }
    }

    pub fn kind(self) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| Part::of(*kind) == self)
    }
}

/// What happened to one record, or to the options. Commands print these, and the history stores them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub action: Verb,
    pub list: Part,
    pub id: String,
    pub name: String,
    pub fields: Vec<FieldSummary>,
    /// For a changed ability, the ids of the units that use it.
    pub units: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldSummary {
    pub field: String,
    pub old: String,
    pub new: String,
}

pub fn field_summaries(differences: &[Difference]) -> Vec<FieldSummary> {
    let summary = |difference: &Difference| FieldSummary {
        field: difference.label.clone(),
        old: difference.old.clone(),
        new: difference.new.clone(),
    };
    differences.iter().map(summary).collect()
}

impl Comparison {
    /// Of two libraries that may have different names and owners, which are no part of it.
    pub fn between(old: Judge, new: Judge) -> Comparison {
        Comparison {
            settings: settings::rule_differences(old, new),
            tasks: diff::between(old, new, form::all),
            games: Vec::new(),
        }
    }

    /// Of two versions of one library. Only the records that `change` touches are looked at.
    pub fn of_change(old: Judge, new: Judge, change: &Change) -> Comparison {
        let mut old_places: Vec<Place> = Vec::new();
        let mut new_places: Vec<Place> = Vec::new();
        for record in change.records() {
            old_places.extend(record.old.map(|(place, _)| place));
            new_places.extend(record.new.map(|(place, _)| place));
        }
        Comparison {
            settings: settings::all_differences(old, new),
            tasks: diff::among(old, &old_places, new, &new_places, form::all),
            games: change
                .games()
                .into_iter()
                .filter_map(|pair| game_change(old, new, pair))
                .collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.settings.is_empty() && self.tasks.is_empty() && self.games.is_empty()
    }

    /// `judge` is the new version's. `users_label` introduces the units of a changed ability.
    pub fn lines(&self, judge: Judge, users_label: &str) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.settings.is_empty() {
            lines.push("Change the options".into());
            lines.extend(self.settings.iter().map(|difference| format!("  {difference}")));
        }
        lines.extend(diff::list(judge, &self.tasks, users_label));
        for GameChange { verb, difference } in &self.games {
            lines.push(match verb {
                Verb::Create => format!("Record a game: {}", difference.new),
                Verb::Delete => format!("Delete a game: {}", difference.old),
                _ => format!("Correct a game: {} → {}", difference.old, difference.new),
            });
        }
        lines
    }

    pub fn summaries(&self, judge: Judge) -> Vec<Summary> {
        let mut summaries = Vec::new();
        if !self.settings.is_empty() {
            summaries.push(Summary {
                action: Verb::Change,
                list: Part::Options,
                id: String::new(),
                name: "Options".into(),
                fields: field_summaries(&self.settings),
                units: Vec::new(),
            });
        }
        for GameChange { verb, difference } in &self.games {
            summaries.push(Summary {
                action: *verb,
                list: Part::Results,
                id: String::new(),
                name: "A game".into(),
                fields: field_summaries(std::slice::from_ref(difference)),
                units: Vec::new(),
            });
        }
        for task in &self.tasks {
            summaries.push(Summary {
                action: task.verb,
                list: Part::of(task.record.kind()),
                id: task.record.id().to_string(),
                name: task.record.label().to_owned(),
                fields: field_summaries(&task.differences),
                units: task
                    .users
                    .iter()
                    .map(|place| judge.library.id(*place).to_string())
                    .collect(),
            });
        }
        summaries
    }

    /// `Line Noise: cooldown 4 → 5`, or `Created “Warden” and “Guard”`. Empty where nothing differs.
    pub fn label(&self) -> String {
        self.in_words(["created", "deleted", "changed", "Renamed"])
    }

    /// The same for a way back that has not been taken yet: `Brings back “Warden”`.
    pub fn effect(&self) -> String {
        self.in_words(["brings back", "removes", "changes", "Renames"])
    }

    fn in_words(&self, [created, deleted, changed, renamed]: [&str; 4]) -> String {
        if let ([only], true) = (self.tasks.as_slice(), self.settings.is_empty() && self.games.is_empty())
            && only.verb == Verb::Change
        {
            return label_of_edit(only, renamed);
        }
        let mut parts = Vec::new();
        for (verb, done) in [
            (Verb::Create, created),
            (Verb::Delete, deleted),
            (Verb::Change, changed),
        ] {
            let mut tasks: Vec<&Task> = self.tasks.iter().filter(|task| task.verb == verb).collect();
            tasks.sort_by_key(|task| task.record.kind());
            if !tasks.is_empty() {
                parts.push(format!(
                    "{done} {}",
                    first_few(tasks.iter().map(|task| quote(task.record.label())))
                ));
            }
            let games = self.games.iter().filter(|game| game.verb == verb).count();
            if games > 0 {
                parts.push(format!(
                    "{} {}",
                    done.replace("created", "recorded"),
                    count(games, "game")
                ));
            }
        }
        if !self.settings.is_empty() {
            parts.push(first_few(self.settings.iter().map(brief)));
        }
        capital(&parts.join("; "))
    }
}

fn label_of_edit(task: &Task, renamed: &str) -> String {
    match task.differences.as_slice() {
        [only] if only.path == Field::Name => {
            format!("{renamed} {} to {}", quote(&only.old), quote(&only.new))
        }
        differences => format!(
            "{}: {}",
            shorten(task.record.label(), 60),
            first_few(differences.iter().map(brief))
        ),
    }
}

/// `cooldown 4 → 5`. An abbreviation, and the owner's name for a column, keep their capitals.
fn brief(difference: &Difference) -> String {
    let is_abbreviation = difference.label.chars().take(2).all(char::is_uppercase);
    let label = if is_abbreviation || matches!(difference.path, FieldPath::Own(_)) {
        difference.label.clone()
    } else {
        difference.label.to_lowercase()
    };
    let [old, new] = [&difference.old, &difference.new].map(|value| shorten(value, 30));
    match (old.is_empty(), new.is_empty()) {
        (true, _) => format!("{label} set to {new}"),
        (false, true) => format!("{label} cleared"),
        (false, false) => format!("{label} {old} → {new}"),
    }
}

fn first_few(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MOST_NAMED);
    let named: Vec<String> = items.take(MOST_NAMED).collect();
    if more == 0 {
        named.join(", ")
    } else {
        format!("{} and {more} more", named.join(", "))
    }
}
