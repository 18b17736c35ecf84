//! `kitsmith check`.

use std::path::PathBuf;

use serde::Serialize;

use super::findings::Report;
use super::{Context, DISK, Failure, Outcome, findings, output};
use crate::host::wildcards;
use crate::model::text::{clean, count};
use crate::model::{Finding, Options, Verdict};
use crate::notation::gdx;
use crate::notation::underline::Lines;
use crate::rules::Judge;
use crate::store::storage::is_standard_input;
use crate::store::{Error, Store};

#[derive(clap::Args)]
pub struct Arguments {
    /// Libraries' files or names, or - for standard input [default: the current library]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Ask what would break under this budget; nothing is written
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..))]
    budget: Option<i64>,
    #[arg(long, value_enum, default_value_t)]
    format: Report,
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

/// The findings with the lines that their paths lead to, and the names of their records.
fn on_their_lines(found: &[Finding], store: &Store) -> Vec<Finding> {
    let mut text = String::new();
    if !found.is_empty() && !is_standard_input(&store.path) {
        text = DISK.read_text(&store.path).unwrap_or_default();
    }
    let root = gdx::parse(&text).ok().flatten();
    let lines = Lines::of(&text);
    let mut placed = Vec::new();
    for finding in found {
        let mut finding = finding.clone();
        finding.message = findings::with_record(&finding, store.library());
        placed.push(match &root {
            Some(root) => {
                let span = root.nearest_to(&finding.path).span.clone();
                lines.place(finding, &text, span)
            }
            None => finding,
        });
    }
    placed
}

pub fn run(context: &Context, arguments: Arguments) -> Outcome {
    let has_lines = matches!(arguments.format, Report::Short | Report::Github);
    let mut checked = Checked::default();
    let mut text = String::new();
    let mut unreadable: Vec<Error> = Vec::new();
    let mut reasons = Vec::new();
    let mut check_one = |store: Store| {
        let first = checked.findings.len();
        text += &check(&store, arguments.budget, &mut checked);
        if has_lines {
            let placed = on_their_lines(&checked.findings[first..], &store);
            checked.findings.splice(first.., placed);
        }
    };
    if arguments.files.is_empty() {
        check_one(context.open()?);
    }
    for file in &wildcards::expand(arguments.files) {
        match context.file_or_name(file) {
            Ok(path) => match Store::open_file(&context.home()?, &path) {
                Ok(store) => check_one(store),
                Err(error) => unreadable.push(error),
            },
            Err(Failure::Refused(cause) | Failure::Unusable(cause)) => reasons.push(cause),
        }
    }
    checked.findings.extend(unreadable.iter().map(Error::finding));
    reasons.extend(unreadable.iter().map(Error::to_string));
    match arguments.format {
        Report::Text => output::raw(&text)?,
        Report::Json if text.is_empty() && unreadable.is_empty() => {}
        Report::Json => output::json(&checked)?,
        Report::Short | Report::Github => findings::print_lines(&checked.findings, arguments.format)?,
    }
    findings::conclude(&checked.findings, &reasons)
}
