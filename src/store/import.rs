//! Holding an incoming file against the library.
//!
//! Its base is known if the file names the export that it grew from, or if the user says who sent it and Kitsmith has
//! their previous one. Nothing else is inferred.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::exchanges::Exchange;
use super::import_questions::{OpenQuestion, mend_factions, open_questions};
use super::incoming::IncomingFile;
use super::log::Receipt;
use super::{Error, Store};
use crate::model::{Kind, Library, Record, Ruleset, Severity};
use crate::roster::change::columns;
use crate::roster::change::merge::base::Base;
use crate::roster::change::merge::games::GamesPlan;
use crate::roster::change::merge::plan::{Plan, Side};
use crate::roster::change::merge::{Merged, new_marks, with_new_ids};
use crate::roster::results::sheet::{SheetAnswers, SheetGames};
use crate::roster::sheet::stamp::Stamps;
use crate::roster::sheet::{self, Reading, Tables};
use crate::roster::view::comparison::Part;
use crate::roster::view::preview::{Extent, Preview};
use crate::roster::{Refusal, results};
use crate::rules::{Judge, Roster};

/// How far back one sender's files are read, for a record that their newer ones lack.
const MOST_ROUNDS: usize = 20;

/// Which earlier file an incoming one goes on from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Previous {
    #[default]
    NotSaid,
    /// Whatever depends on it is asked field by field.
    Unknown,
    Nothing,
    /// The import with this id.
    Import(u64),
}

/// What the user has said of an incoming file.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    /// Empty if they have not named anyone.
    pub sender: String,
    pub previous: Previous,
    /// From a new row's id to the id of the record that it renames.
    pub renames: BTreeMap<String, String>,
    /// To the `OpenQuestion`s.
    pub sheet: SheetAnswers,
}

/// An import that the incoming file may go on from.
#[derive(Clone, Debug)]
pub struct EarlierImport {
    pub id: u64,
    pub sender: String,
    /// `team.xlsx, 2026-03-14 09:30`.
    pub file: String,
    /// The label of the step that it made.
    pub effect: String,
}

/// An incoming file, held against the library.
#[derive(Clone)]
pub struct Import {
    pub plan: Plan,
    /// Its library is theirs; the rest is empty but for a spreadsheet.
    pub reading: Reading,
    /// Newest first. Empty unless the result depends on who sent the file, and that has not been said.
    pub earlier_imports: Vec<EarlierImport>,
    /// While there are any, the plan is not complete.
    pub questions: Vec<OpenQuestion>,
    /// `None` for a file of results alone, which no later file goes on from.
    receipt: Option<Receipt>,
    /// The file's own rules, where an empty library is to take them on.
    new_rules: Option<(String, Ruleset)>,
}

/// What the file holds, before any base is known.
enum Content<'a> {
    Sheets(&'a Tables, Stamps),
    Library(Box<Library>),
}

struct Examiner<'a> {
    mine: Judge<'a>,
    content: Content<'a>,
    answers: &'a Answers,
    /// Newest first.
    exchanges: &'a [Exchange],
}

/// The kinds of record that have rows of their own, or all for a library.
fn listed_kinds(reading: &Reading) -> Vec<Kind> {
    let mut kinds = vec![Kind::Unit, Kind::Ability, Kind::Platform];
    if !reading.origins.is_empty() {
        let own_rows = || reading.origins.iter().filter(|(_, origin)| origin.slot.is_none());
        kinds.retain(|kind| own_rows().any(|((other, _), _)| other == kind));
    }
    kinds
}

impl<'a> Examiner<'a> {
    fn stamps(&self) -> &[String] {
        match &self.content {
            Content::Sheets(_, stamps) => &stamps.versions,
            Content::Library(library) => library.versions(),
        }
    }

    /// The exchanges that the file says it grew from, newest first. A sheet can grow only from an export of mine.
    fn named_exchanges(&self) -> Vec<&'a Exchange> {
        let is_sheet = matches!(self.content, Content::Sheets(..));
        let mut named: Vec<&Exchange> = Vec::new();
        for exchange in self.exchanges {
            let is_repeated = named.iter().any(|known| known.is_the_same_file(exchange));
            if self.stamps().contains(&exchange.stamp) && (exchange.is_sent() || !is_sheet) && !is_repeated {
                named.push(exchange);
            }
        }
        named
    }

    /// Each sender's latest file among those that grew from the same export, newest first.
    fn latest_imports(&self, names_its_export: bool, kinds: &[Kind]) -> Vec<(&'a Exchange, &'a Receipt)> {
        let stamps = self.stamps();
        let mut followed = Vec::new();
        let mut latest = Vec::new();
        for exchange in self.exchanges {
            let Some(receipt) = &exchange.receipt else { continue };
            let has_the_same_start = receipt.stamps.first().is_some_and(|first| stamps.contains(first))
                && stamps.first().is_some_and(|first| receipt.stamps.contains(first));
            // The CSV of units and that of abilities each go their own way.
            let has_the_same_lists =
                receipt.lists.is_empty() || kinds.iter().any(|kind| receipt.lists.contains(&Part::of(*kind)));
            if (has_the_same_start || !names_its_export) && has_the_same_lists {
                if !followed.contains(&exchange.id) {
                    latest.push((exchange, receipt));
                }
                followed.extend(receipt.previous);
            }
        }
        latest
    }

    /// An import, and those of the same sender before it.
    fn rounds(&self, newest: Option<u64>) -> Vec<&'a Exchange> {
        let with_id = |id: Option<u64>| self.exchanges.iter().find(|exchange| Some(exchange.id) == id);
        let before = |exchange: &&Exchange| with_id(exchange.receipt.as_ref()?.previous);
        std::iter::successors(with_id(newest), before)
            .take(MOST_ROUNDS)
            .collect()
    }

    /// `bases` are newest first. Also returns the ids that their records have been given here.
    fn plan(&self, bases: &[&Exchange]) -> (Reading, Plan, BTreeMap<String, String>) {
        let libraries: Vec<Rc<Library>> = bases.iter().map(|exchange| exchange.library()).collect();
        let libraries: Vec<&Library> = libraries.iter().map(Rc::as_ref).collect();
        let mut new_ids = self.answers.renames.clone();
        let mut reading = match &self.content {
            Content::Sheets(tables, stamps) => sheet::read(self.mine, tables, stamps, &libraries),
            Content::Library(library) => {
                let earlier = bases.iter().find_map(|exchange| exchange.receipt.as_ref());
                new_ids.extend(earlier.map(|receipt| receipt.new_ids.clone()).unwrap_or_default());
                // Once they have merged a file of mine, they have my ids themselves.
                new_ids.retain(|_, my_id| library.places().all(|place| **library.id(place) != **my_id));
                Reading {
                    library: (**library).clone(),
                    ..Reading::default()
                }
            }
        };
        reading.library = with_new_ids(reading.library, &new_ids);
        columns::spell_as_mine(self.mine, &mut reading.library);
        mend_factions(self.mine, &mut reading.library, self.answers);
        let base = Base::of(&libraries);
        let mut plan = Plan::new(self.mine, &reading.library, &base);
        if matches!(self.content, Content::Sheets(..)) {
            for entry in &mut plan.entries {
                let key = (entry.theirs.kind(), entry.theirs.id().to_string());
                entry.on_its_own = reading.on_their_own.remove(&key).map(Box::new);
                if reading.doubtful.contains(&key) {
                    entry.doubt_every_change();
                }
            }
            // An exported row has an id, and one that a co-author added has only its name.
            let began_as_my_export = bases.last().is_some_and(|oldest| oldest.is_sent());
            let exported = if began_as_my_export { libraries.last() } else { None };
            let has_no_id = |row: &Record| exported.is_none_or(|sent| sent.find_id(row.kind(), row.id()).is_none());
            plan.note_missing(self.mine, &base, &listed_kinds(&reading), has_no_id);
        } else if base
            .newest()
            .is_some_and(|had| had.record_count() < 2 * plan.entries.len())
        {
            // A file with half the records or fewer is a selection, and says nothing of the others.
            plan.note_missing(self.mine, &base, &listed_kinds(&reading), |_| false);
        }
        (reading, plan, new_ids)
    }

    /// Adds the file's games to the plan. Returns what has to be asked about the file as a whole.
    fn plan_games(
        &self,
        store: &Store,
        bases: &[&Exchange],
        reading: &mut Reading,
        plan: &mut Plan,
    ) -> Vec<OpenQuestion> {
        let mine = self.mine.library;
        let mut read = SheetGames::default();
        if let Content::Sheets(tables, _) = &self.content {
            read = results::sheet::read(mine, &reading.library, &tables.results, &self.answers.sheet);
            reading.problems.append(&mut read.problems);
            let theirs = Library {
                results: std::mem::take(&mut read.games),
                kits: std::mem::take(&mut read.kits),
                ..Library::default()
            };
            plan.games = GamesPlan::new(mine, &theirs, read.bases.iter());
            plan.games.known += read.known;
            if !plan.games.added.is_empty() {
                let kits = store.note_kits(&mut plan.games.added);
                plan.games.kits.extend(kits);
            }
        } else {
            let libraries: Vec<Rc<Library>> = bases.iter().map(|exchange| exchange.library()).collect();
            plan.games = GamesPlan::new(
                mine,
                &reading.library,
                libraries.iter().flat_map(|library| &library.results),
            );
        }
        open_questions(self.mine, &reading.library, &read, self.answers)
    }

    /// The import that the file is known to follow, and those that it may follow instead.
    fn narrow(&self, latest: &[(&'a Exchange, &'a Receipt)]) -> (Option<u64>, Vec<u64>) {
        let sender = self.answers.sender.to_lowercase();
        let mut others = Vec::new();
        match self.answers.previous {
            Previous::Nothing => return (None, others),
            Previous::Import(id) => return (Some(id), others),
            Previous::NotSaid | Previous::Unknown => {}
        }
        for (exchange, receipt) in latest {
            if sender.is_empty() || receipt.sender.is_empty() {
                others.push(exchange.id);
            } else if receipt.sender.to_lowercase() == sender {
                return (Some(exchange.id), others);
            }
        }
        (None, others)
    }

    fn examine(&self, store: &Store) -> Import {
        let named = self.named_exchanges();
        let after = |previous: Option<u64>| self.plan(&[self.rounds(previous), named.clone()].concat());
        let from_its_export = after(None);
        let kinds = listed_kinds(&from_its_export.0);
        let latest = self.latest_imports(!named.is_empty(), &kinds);
        let (previous, others) = self.narrow(&latest);
        let (mut reading, mut plan, new_ids) = if previous.is_some() {
            after(previous)
        } else {
            from_its_export
        };

        let mut depends_on_sender = false;
        let undoubted = if others.is_empty() { None } else { Some(plan.clone()) };
        for other in others {
            let (_, other, _) = after(Some(other));
            if undoubted
                .as_ref()
                .is_some_and(|plan| !plan.has_the_effect_of(&other, self.mine.rules))
            {
                depends_on_sender = true;
                plan.doubt_where_it_differs_from(&other);
            }
        }
        // Where my export and their last file crossed in the post, they may have started from either.
        if let (None, Some(newest)) = (previous, named.first())
            && let Some(crossed) = named.iter().find(|other| other.is_sent() != newest.is_sent())
            && !newest.library().versions().contains(&crossed.stamp)
        {
            plan.doubt_where_it_differs_from(&self.plan(&[&[*crossed], &named[..]].concat()).1);
        }

        let questions = self.plan_games(store, &[self.rounds(previous), named].concat(), &mut reading, &mut plan);

        let earlier = self
            .rounds(previous)
            .first()
            .and_then(|exchange| exchange.receipt.as_ref());
        let mut receipt = Receipt {
            sender: self.answers.sender.clone(),
            previous,
            stamps: self.stamps().to_vec(),
            lists: kinds.into_iter().map(Part::of).collect(),
            new_ids,
            ..Receipt::default()
        };
        if receipt.sender.is_empty()
            && let Some(earlier) = earlier
        {
            receipt.sender.clone_from(&earlier.sender);
        }
        let must_ask = depends_on_sender && self.answers.previous == Previous::NotSaid;
        let asked_about = if must_ask { &latest[..] } else { &[] };
        Import {
            plan,
            reading,
            earlier_imports: asked_about
                .iter()
                .map(|(exchange, receipt)| describe(store, exchange, receipt))
                .collect(),
            questions,
            receipt: Some(receipt),
            new_rules: None,
        }
    }
}

fn describe(store: &Store, exchange: &Exchange, receipt: &Receipt) -> EarlierImport {
    let time = store.home.clock.date_and_time(exchange.time);
    let step = receipt.step.and_then(|id| store.log().step(id).operation);
    EarlierImport {
        id: exchange.id,
        sender: receipt.sender.clone(),
        file: if receipt.source.is_empty() {
            format!("the file of {time}")
        } else {
            format!("{}, {time}", receipt.source)
        },
        effect: step.map(|step| step.label()).unwrap_or_default(),
    }
}

impl IncomingFile {
    /// `source` is what to call the file when the next one asks about it.
    pub fn examine(&self, store: &Store, source: &str, answers: &Answers) -> Result<Import, Refusal> {
        let mine = store.judge();
        if mine.library.is_admin() {
            return Err(Refusal::admin());
        }
        let mut new_rules = None;
        let content = match self {
            IncomingFile::Sheets(tables) => Content::Sheets(tables, Stamps::of(&tables.read)),
            IncomingFile::Library(file) => {
                let rules = file.new_rules(mine)?;
                new_rules = rules.map(|rules| (file.ruleset.clone(), rules.clone()));
                Content::Library(Box::new(file.spelt_for(rules.unwrap_or(mine.rules))))
            }
        };
        let has_only_results = self.tables().is_some_and(|tables| tables.read.is_empty());
        let exchanges = if has_only_results {
            Vec::new()
        } else {
            store.exchanges()
        };
        if let Previous::Import(id) = answers.previous
            && !exchanges
                .iter()
                .any(|exchange| exchange.id == id && !exchange.is_sent())
        {
            return Err(Refusal::Because(format!("No earlier import has the number {id}.")));
        }
        let examiner = Examiner {
            mine,
            content,
            answers,
            exchanges: &exchanges,
        };
        let mut import = examiner.examine(store);
        match &mut import.receipt {
            Some(receipt) if !has_only_results => source.clone_into(&mut receipt.source),
            receipt => *receipt = None,
        }
        if let Some((_, rules)) = &new_rules {
            import.plan.marks = new_marks(rules, mine.library, &import.reading.library);
        }
        Ok(Import { new_rules, ..import })
    }
}

impl Import {
    /// `mine` is the judge of `target`.
    pub fn carry_out(&self, mine: Judge, target: &mut Library) -> Result<Merged, Refusal> {
        let Some((name, rules)) = &self.new_rules else {
            return self.plan.carry_out(mine, target);
        };
        if target.has_records() {
            return Err(Refusal::Because(
                "Something has changed meanwhile; import it again.".into(),
            ));
        }
        target.ruleset = name.as_str().into();
        self.plan
            .carry_out(Roster::new(rules.clone().into(), target.clone()).judge(), target)
    }

    /// What to say of a file of results alone, of which not one row could be read.
    pub fn unread_results(&self) -> Option<String> {
        let games = &self.plan.games;
        if self.receipt.is_some() || games.known + games.disputed.len() + games.arriving().count() > 0 {
            return None;
        }
        let problem = self
            .reading
            .problems
            .iter()
            .find(|problem| problem.severity != Severity::Note);
        Some(format!(
            "Nothing was imported. {}",
            problem.map_or("The sheet has no games in it.".into(), ToString::to_string)
        ))
    }

    pub fn preview(&self, store: &Store, tables: Option<&Tables>, extent: Extent) -> Result<Preview, Error> {
        let mut library = store.library().clone();
        let merged = self.carry_out(store.judge(), &mut library)?;
        let after = store.roster_for(library)?;
        Ok(Preview::of(
            store.judge(),
            after.judge(),
            &self.plan,
            merged,
            &self.reading,
            tables,
            extent,
        ))
    }

    /// After the import, which made `step` and gave some records `new_ids`. The file becomes the base of its sender's
    /// next one.
    pub fn note_received(
        &self,
        store: &Store,
        step: Option<u64>,
        new_ids: &BTreeMap<String, String>,
    ) -> Option<String> {
        let mut receipt = Receipt {
            step,
            ..self.receipt.clone()?
        };
        receipt.new_ids.extend(new_ids.clone());
        let noted = if new_ids.is_empty() {
            store.note_received(&self.reading.library, receipt)
        } else {
            let mut theirs = self.reading.library.clone();
            for entry in self.plan.entries.iter().filter(|entry| entry.taken == Some(Side::Both)) {
                if let (Some(added), Some(place)) = (
                    &entry.on_its_own,
                    theirs.find_id(entry.theirs.kind(), entry.theirs.id()),
                ) {
                    theirs.put(Some(place.index), (**added).clone());
                }
            }
            store.note_received(&with_new_ids(theirs, new_ids), receipt)
        };
        let error = noted.err()?;
        Some(format!(
            "This file could not be noted for comparison with the next one. {error}"
        ))
    }
}
