//! What an import would do, for the app and the command line alike.

use std::collections::BTreeMap;

use crate::model::text::{capital, count, quote};
use crate::model::{Field, FieldPath, Kind, Place, Record, Severity, Verdict};
use crate::roster::change::breakage::{Broken, newly_illegal};
use crate::roster::change::merge::Merged;
use crate::roster::change::merge::games::GamesPlan;
use crate::roster::change::merge::plan::{Dispute, Entry, Gloss, Plan, Side, Standing};
use crate::roster::results;
use crate::roster::sheet::{Origin, Problem, Reading, Tables};
use crate::rules::unit::verdict_of;
use crate::rules::{Judge, describe};

pub const NEW: &str = "new";

pub struct FieldPreview {
    pub label: String,
    pub mine: String,
    pub theirs: String,
    pub dispute: Dispute,
}

pub struct RecordPreview {
    /// Its index in the plan.
    pub entry: usize,
    pub name: String,
    /// `unit`, `Active`, `platform Ultimate`.
    pub sort: String,
    /// Its sheet and row; empty if it is from no sheet.
    pub spot: String,
    /// What becomes of it, in a few words.
    pub fate: String,
    /// Whether the record as a whole, rather than a field, is something to decide on.
    pub is_a_question: bool,
    /// `None` for an idea, and for one that stays out.
    pub verdict: Option<Verdict>,
    /// What it would have, on one line.
    pub content: String,
    /// Why it would not be legal.
    pub reason: String,
    pub fields: Vec<FieldPreview>,
}

pub struct Preview {
    /// In the sheet's order, or else units first. Those that I have as they are, are left out.
    pub records: Vec<RecordPreview>,
    pub glosses: Vec<Gloss>,
    /// A line for each game that is added or corrected.
    pub games: Vec<String>,
    pub problems: Vec<Problem>,
    pub broken: Vec<Broken>,
    pub summary: String,
    pub new_ids: BTreeMap<String, String>,
}

impl Dispute {
    pub fn cause(&self) -> &'static str {
        match self.changed_by {
            Some(Side::Mine) => "it was changed here",
            Some(Side::Theirs) => "they changed it",
            Some(Side::Both) => "both changed it",
            None => "it is not known who changed it",
        }
    }
}

fn fate(entry: &Entry, has_arrived: bool) -> String {
    let takes = |side| entry.disputes().iter().any(|dispute| dispute.taken == Some(side));
    let fate = match (&entry.standing, entry.taken) {
        (Standing::NewOrRenamed(old), None) => return format!("is it {} renamed, or new?", quote(old.label())),
        (Standing::NewOrRenamed(_), Some(Side::Mine)) => "left out",
        (Standing::NewOrRenamed(_), _) => NEW,
        (Standing::Missing, Some(Side::Theirs)) => "is deleted",
        (Standing::Missing, _) => "they deleted it; yours stays",
        (Standing::New, None) => "new, or something that you deleted",
        _ if entry.open_choices() > 0 && entry.mine().is_some() => "needs your choice",
        (Standing::Deleted { .. }, None) => "you deleted it, they changed it",
        (Standing::Deleted { .. }, Some(Side::Mine)) if !has_arrived => "stays deleted",
        (Standing::Deleted { .. }, _) => "comes back",
        (Standing::New | Standing::IdIsTaken, Some(Side::Mine)) if !has_arrived => "left out",
        (Standing::New | Standing::IdIsTaken, _) => NEW,
        (_, Some(Side::Both)) => "theirs is added beside yours",
        _ if !takes(Side::Theirs) && !takes(Side::Both) => "yours stays",
        _ if !takes(Side::Mine) && !takes(Side::Both) => "changed",
        _ => "merged",
    };
    fate.to_owned()
}

fn sort(judge: Judge, record: &Record) -> String {
    match record {
        _ if record.is_idea() => "idea".into(),
        Record::Ability(ability) if !ability.slot.is_blank() => judge.rules.slot_name(&ability.slot).to_owned(),
        Record::Platform(platform) => format!("platform {}", judge.rules.slot_name(&platform.slot)),
        _ => judge.rules.kind_word(record.kind()).to_owned(),
    }
}

fn content(judge: Judge, record: &Record) -> String {
    let mut parts = Vec::new();
    match record {
        Record::Unit(unit) if unit.is_idea() => parts.push(unit.notes.to_string()),
        Record::Unit(unit) => parts.extend(judge.picks(unit).iter().flatten().map(|pick| pick.title())),
        Record::Ability(ability) => {
            parts.push(describe::brief_grants(judge.rules, ability));
            parts.extend(describe::use_costs(judge.rules, ability));
        }
        Record::Platform(platform) => parts.push(
            platform
                .surcharge
                .map_or("surcharge not known".into(), |points| format!("surcharge {points}")),
        ),
        Record::Icon(icon) => parts.push(icon.glyph.to_string()),
    }
    parts.retain(|part| !part.is_empty());
    parts.join(" · ")
}

/// An unknown key, or a value of the wrong shape, is shown as its `json`.
fn disputed_value(judge: Judge, record: &Record, path: &FieldPath, json: &serde_json::Value) -> String {
    let shown = judge.shown(record, path);
    if !shown.is_empty() {
        shown
    } else if !json.is_null() && *json != "" {
        json.to_string()
    } else if *path == Field::Idea {
        "no".into()
    } else {
        "none".into()
    }
}

fn fields(before: Judge, theirs: Judge, entry: &Entry) -> Vec<FieldPreview> {
    let Some(mine) = entry.mine() else { return Vec::new() };
    let preview = |dispute: &Dispute| FieldPreview {
        label: dispute.path.label(before.rules),
        mine: disputed_value(before, mine, &dispute.path, &dispute.mine),
        theirs: disputed_value(theirs, &entry.theirs, &dispute.path, &dispute.theirs),
        dispute: dispute.clone(),
    };
    entry.disputes().iter().map(preview).collect()
}

/// Empty for a file with no games.
fn games_summary(games: &GamesPlan) -> String {
    if games.arriving().next().is_none() && games.known == 0 {
        return String::new();
    }
    let mut summary = format!("{} added", count(games.added.len(), "game"));
    for (number, what) in [(games.corrected.len(), "corrected"), (games.known, "known already")] {
        if number > 0 {
            summary += &format!(", {number} {what}");
        }
    }
    summary
}

/// Which records a preview lists.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    All,
    /// Describing thousands of new and legal records takes time, and a command that goes ahead prints none of them.
    NoPlainAdditions,
}

impl Preview {
    pub fn of(
        before: Judge,
        after: Judge,
        plan: &Plan,
        merged: Merged,
        reading: &Reading,
        tables: Option<&Tables>,
        extent: Extent,
    ) -> Preview {
        let mut summary = match games_summary(&plan.games) {
            games if games.is_empty() => capital(&merged.summary(after.rules)),
            games if plan.entries.is_empty() => capital(&games),
            games => format!("{}; {games}", capital(&merged.summary(after.rules))),
        };
        if !plan.factions.is_empty() {
            summary += &format!(", {} made", count(plan.factions.len(), "faction"));
        }
        let glosses = plan
            .glosses
            .iter()
            .filter(|gloss| gloss.taken == Some(Side::Theirs))
            .count();
        if glosses > 0 {
            summary += &format!(", {} of the glossary set", count(glosses, "text"));
        }
        if !plan.marks.is_empty() {
            summary += ", with their marks on abilities";
        }
        let mut preview = Preview {
            records: Vec::new(),
            glosses: plan.glosses.clone(),
            games: plan
                .games
                .arriving()
                .map(|game| results::describe_with_date(after, game))
                .collect(),
            new_ids: merged.new_ids,
            problems: reading.problems.clone(),
            broken: newly_illegal(before, after),
            summary: summary + ".",
        };
        for game in &plan.games.disputed {
            preview.problems.push(Problem {
                severity: Severity::Warning,
                spot: String::new(),
                message: format!(
                    "You have another version of this game, and yours stays: {}.",
                    results::describe_with_date(after, game)
                ),
            });
        }
        let origin_of = |record: &Record| reading.origins.get(&(record.kind(), record.id().to_string())).copied();
        let mut entries: Vec<(usize, &Entry)> = plan.entries.iter().enumerate().collect();
        entries.retain(|(_, entry)| entry.standing != Standing::Same);
        if extent == Extent::NoPlainAdditions {
            let is_legal = |record: &Record| {
                let place = after.place_of(record.kind(), record.id());
                !preview.new_ids.contains_key(&**record.id())
                    && place.is_some_and(|place| after.verdict(place) == Verdict::Legal)
            };
            entries.retain(|(_, entry)| {
                entry.standing != Standing::New || entry.taken.is_none() || !is_legal(&entry.theirs)
            });
        }
        entries.sort_by_cached_key(|(_, entry)| {
            (
                entry.standing == Standing::Missing,
                origin_of(&entry.theirs),
                entry.theirs.kind(),
            )
        });

        after.with_library(&reading.library, |theirs| {
            for (index, entry) in entries {
                let id: &str = entry.theirs.id();
                let place = after.place_of(entry.theirs.kind(), preview.new_ids.get(id).map_or(id, String::as_str));
                let row = tables.zip(origin_of(&entry.theirs));
                let mut record = RecordPreview {
                    entry: index,
                    name: entry.mine().unwrap_or(&entry.theirs).label().to_owned(),
                    sort: sort(after, &entry.theirs),
                    spot: row
                        .map(|(tables, at)| tables.read[at.table].spot(Some(at.row), None))
                        .unwrap_or_default(),
                    fate: fate(entry, place.is_some()),
                    is_a_question: entry.standing == Standing::Missing
                        || (entry.mine().is_none() && entry.taken.is_none()),
                    verdict: None,
                    content: String::new(),
                    reason: String::new(),
                    fields: fields(before, theirs, entry),
                };
                if let Some(place) = place
                    && !after.library.is_idea(place)
                    && entry.standing != Standing::Missing
                {
                    record.content = content(after, &after.library.record(place));
                    preview.judge(after, place, row, &mut record);
                    preview.note_sharing(before, after, place, &record);
                } else {
                    let judge = if entry.standing == Standing::Missing {
                        before
                    } else {
                        theirs
                    };
                    record.content = content(judge, &entry.theirs);
                }
                preview.records.push(record);
            }
        });
        preview
    }

    /// A sheet with a row for each unit makes a shared ability look like that unit's own.
    fn note_sharing(&mut self, before: Judge, after: Judge, place: Place, record: &RecordPreview) {
        if record.fields.is_empty() || place.kind != Kind::Ability {
            return;
        }
        let ability = after.library.record(place);
        let is_changed =
            before.find(&ability).is_none() || record.fields.iter().any(|field| field.dispute.taken.is_none());
        let users = after.users(ability.id());
        if is_changed && users.len() > 1 {
            self.problems.push(Problem {
                severity: Severity::Note,
                spot: record.spot.clone(),
                message: format!("{} is shared, so it changes for {}.", record.name, after.names(users)),
            });
        }
    }

    fn judge(&mut self, after: Judge, place: Place, row: Option<(&Tables, Origin)>, record: &mut RecordPreview) {
        let verdict = after.verdict(place);
        record.verdict = Some(verdict);
        if after
            .pick_at(place)
            .is_some_and(|pick| !pick.broken && pick.surcharge().is_none())
        {
            record.verdict = Some(Verdict::Unchecked);
        }
        if verdict == Verdict::Legal {
            return;
        }
        for finding in after
            .findings(place)
            .into_iter()
            .filter(|finding| verdict_of(finding) == verdict)
        {
            let message = match place.kind {
                Kind::Ability => describe::with_names(after.rules, &finding.message),
                _ => finding.message.clone(),
            };
            if record.reason.is_empty() {
                record.reason.clone_from(&message);
            }
            let spot = row
                .map(|(tables, at)| tables.read[at.table].spot_of(after.rules, place.kind, at, &finding))
                .unwrap_or_default();
            let (severity, lead) = match verdict {
                Verdict::Illegal => (Severity::Error, " arrives flagged. "),
                _ => (Severity::Note, ". "),
            };
            self.problems.push(Problem {
                severity,
                spot,
                message: format!("{}{lead}{message}", record.name),
            });
        }
    }
}
