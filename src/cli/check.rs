//! `kitsmith check`.

use std::path::PathBuf;

use serde::Serialize;

use super::{Context, Failure, Format, Outcome, output};
use crate::model::text::{clean, count};
use crate::model::{Finding, Kind, Options, Severity, Verdict};
use crate::rules::{Index, Judge};
use crate::store::Store;

#[derive(clap::Args)]
pub struct Arguments {
    /// Library files, or - for standard input [default: the current library]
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

/// `2 errors, 1 warning, 0 notes`, without the notes when there are none.
pub fn tally(findings: &[Finding]) -> String {
    let n = |severity| findings.iter().filter(|finding| finding.severity == severity).count();
    let shown = [Severity::Error, Severity::Warning, Severity::Note]
        .into_iter()
        .filter(|s| *s != Severity::Note || n(*s) > 0);
    shown
        .map(|severity| count(n(severity), severity.word()))
        .collect::<Vec<_>>()
        .join(", ")
}

/// The name of the record that a path leads into, which says more than its index.
fn subject(judge: Judge, path: &str) -> Option<String> {
    let mut steps = path.split('/').skip(1);
    let (key, index) = (steps.next()?, steps.next()?.parse().ok()?);
    let kind = Kind::ALL.into_iter().find(|kind| kind.key() == key)?;
    Some(format!(
        "{}: ",
        judge.library.label(crate::model::Place { kind, index })
    ))
}

fn check(store: &Store, budget: Option<i64>, report: &mut Checked, text: &mut String) {
    let (library, file) = (store.library(), store.path.display().to_string());
    let what_if = budget.map(|budget| {
        let options = Options {
            budget: Some(budget),
            enforce_budget: Some(true),
            ..library.options.clone()
        };
        Index::with_options(store.rules(), library, &options)
    });
    let judge = what_if
        .as_ref()
        .map_or(store.judge(), |index| Judge::new(store.rules(), library, index));
    let findings = judge.audit();
    let colour = output::has_colour();
    for finding in &findings {
        let (severity, subject) = (
            output::severity(finding.severity, colour),
            subject(judge, &finding.path).unwrap_or_default(),
        );
        let (what, place) = (
            format!("{subject}{}", finding.message),
            format!("{file}: {}", finding.path),
        );
        *text += &format!(
            "{severity}[{}]: {}\n  at {}\n",
            finding.code.name,
            clean(&what),
            clean(&place)
        );
    }
    let results = library
        .places_of(Kind::Unit)
        .zip(&library.units)
        .map(|(place, unit)| UnitResult {
            id: unit.id.to_string(),
            points: judge.points(unit).known(),
            verdict: judge.verdict(place),
        });
    let results: Vec<UnitResult> = results.collect();
    let verdicts = [Verdict::Legal, Verdict::Unchecked, Verdict::Illegal].map(|verdict| {
        format!(
            "{} {}",
            results.iter().filter(|unit| unit.verdict == verdict).count(),
            verdict.word()
        )
    });
    let units = count(results.len(), &judge.rules.terms.unit);
    *text += &(clean(&format!(
        "{file}: {units} ({}); {}",
        verdicts.join(", "),
        tally(&findings)
    ))
    .into_owned()
        + "\n");
    report.units.extend(results);
    report.findings.extend(findings.into_iter().map(|finding| Finding {
        file: file.clone(),
        ..finding
    }));
}

pub fn run(context: &Context, arguments: Arguments) -> Outcome {
    let (mut report, mut text, mut unreadable) = (Checked::default(), String::new(), Vec::new());
    if arguments.files.is_empty() {
        check(&context.open()?, arguments.budget, &mut report, &mut text);
    }
    for file in &arguments.files {
        match Store::open(&context.home()?, file) {
            Ok(store) => check(&store, arguments.budget, &mut report, &mut text),
            Err(error) => unreadable.push(error.to_string()),
        }
    }
    match arguments.format {
        _ if text.is_empty() => {}
        Format::Json => output::json(&report)?,
        Format::Text => output::raw(&text)?,
    }
    conclude(&report.findings, &unreadable)
}

/// The exit status of any checking command.
pub fn conclude(findings: &[Finding], unreadable: &[String]) -> Outcome {
    if !unreadable.is_empty() {
        Err(Failure::Unusable(unreadable.join("\n")))
    } else if findings.iter().any(Finding::is_error) {
        Err(Failure::Refused(String::new()))
    } else {
        Ok(())
    }
}
