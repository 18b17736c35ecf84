//! `kitsmith check`.

use std::path::PathBuf;

use serde::Serialize;

use super::{Context, Failure, Format, Outcome, findings, output};
use crate::host::wildcards;
use crate::model::text::{clean, count};
use crate::model::{Finding, Options, Verdict};
use crate::rules::Judge;
use crate::store::Store;

#[derive(clap::Args)]
pub struct Arguments {
    /// Libraries' files or names, or - for standard input [default: the current library]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Ask what would break under this budget; nothing is written
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..))]
    budget: Option<i64>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Default, Serialize)]
struct Checked {
    findings: Vec<Finding>,
    units: Vec<UnitResult>,
}

#[derive(Serialize)]
struct UnitResult {
    id: String,
    points: i64,
    verdict: Verdict,
}

/// `budget` takes the place of the library's own. Returns the findings and a summary as text.
fn check(store: &Store, budget: Option<i64>, checked: &mut Checked) -> String {
    let Some(budget) = budget else {
        return check_with(store.judge(), store, checked);
    };
    let options = Options {
        budget: Some(budget),
        enforce_budget: Some(true),
        ..store.library().options.clone()
    };
    store
        .judge()
        .with_options(&options, |judge| check_with(judge, store, checked))
}

fn check_with(judge: Judge, store: &Store, checked: &mut Checked) -> String {
    let file = store.path.display().to_string();
    let mut found = judge.audit();
    for finding in &mut found {
        finding.file.clone_from(&file);
    }
    let mut units = Vec::new();
    for (place, unit) in judge.library.finished_units() {
        units.push(UnitResult {
            id: unit.id.to_string(),
            points: judge.points(unit).known(),
            verdict: judge.verdict(place),
        });
    }
    let verdicts = Verdict::ALL.map(|verdict| {
        let with_it = units.iter().filter(|unit| unit.verdict == verdict).count();
        format!("{with_it} {}", verdict.word())
    });
    let size = count(units.len(), &judge.rules.terms.unit);
    let summary = format!("{file}: {size} ({}); {}", verdicts.join(", "), findings::tally(&found));
    let text = format!("{}{}\n", findings::in_library(&found, judge.library), clean(&summary));
    checked.units.extend(units);
    checked.findings.extend(found);
    text
}

pub fn run(context: &Context, arguments: Arguments) -> Outcome {
    let mut checked = Checked::default();
    let mut text = String::new();
    let mut unreadable = Vec::new();
    if arguments.files.is_empty() {
        text += &check(&context.open()?, arguments.budget, &mut checked);
    }
    for file in &wildcards::expand(arguments.files) {
        match context.open_file_or_name(file) {
            Ok(store) => text += &check(&store, arguments.budget, &mut checked),
            Err(Failure::Refused(cause) | Failure::Unusable(cause)) => unreadable.push(cause),
        }
    }
    if !text.is_empty() {
        match arguments.format {
            Format::Json => output::json(&checked)?,
            Format::Text => output::raw(&text)?,
        }
    }
    findings::conclude(&checked.findings, &unreadable)
}
