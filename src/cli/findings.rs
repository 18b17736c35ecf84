//! How the commands print findings, and the exit status that follows from them.

use crossterm::style::Stylize;

use super::{Failure, Outcome, output};
pub use crate::model::finding::tally;
use crate::model::text::{clean, shorten};
use crate::model::{Finding, Kind, Library, Place, Severity};
use crate::notation::underline;

/// How a checking command reports.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Report {
    #[default]
    Text,
    Json,
    /// One `file:line:column: severity: message` a line
    Short,
    /// Annotations for GitHub Actions
    Github,
}

/// The message with its advice, since a line has no room for help below it.
fn in_one_line(finding: &Finding) -> String {
    let advice = finding.fix.advice.as_deref().unwrap_or_default();
    let text = format!("{} {advice}", finding.message);
    clean(&shorten(text.trim_end(), underline::LONGEST_MESSAGE)).into_owned()
}

fn short_line(finding: &Finding) -> String {
    format!(
        "{}:{}:{}: {}: {}\n",
        clean(&finding.file),
        finding.line.unwrap_or(1),
        finding.column.unwrap_or(1),
        finding.severity.word(),
        in_one_line(finding)
    )
}

fn annotation(finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Note => "notice",
        other => other.word(),
    };
    // GitHub matches the path against the repository's own.
    let file = finding.file.replace(std::path::MAIN_SEPARATOR, "/");
    let file = clean(file.trim_start_matches("./"))
        .replace('%', "%25")
        .replace(':', "%3A")
        .replace(',', "%2C");
    let line = finding.line.unwrap_or(1);
    let mut place = format!("file={file},line={line}");
    match (finding.column, finding.end) {
        // It takes columns only within one line, and counts the last one in.
        (Some(column), Some(end)) if end.end_line as usize == line => {
            place += &format!(",col={column},endColumn={}", column.max(end.end_column - 1));
        }
        (_, Some(end)) => place += &format!(",endLine={}", end.end_line),
        _ => {}
    }
    let message = in_one_line(finding).replace('%', "%25");
    format!("::{level} {place},title={}::{message}\n", finding.code.name)
}

/// Prints one line for each finding, in the order of their places.
pub fn print_lines(findings: &[Finding], report: Report) -> Outcome {
    let mut sorted: Vec<&Finding> = findings.iter().collect();
    sorted.sort_by_key(|finding| (&finding.file, finding.line, finding.column));
    let line = if report == Report::Github {
        annotation
    } else {
        short_line
    };
    output::raw(sorted.into_iter().map(line).collect::<String>())
}

/// `warning: …`, for where it is plain what the finding is about.
pub fn brief(finding: &Finding) -> String {
    format!("{}: {}", finding.severity.word(), finding.message)
}

/// Findings in text files, each with its line underlined, for standard output.
pub fn with_source(findings: &[Finding]) -> String {
    let colour = output::has_colour();
    findings
        .iter()
        .map(|finding| underline::render(finding, colour) + "\n")
        .collect()
}

/// One of them, for standard error.
pub fn plain_with_source(finding: &Finding) -> String {
    underline::render(finding, false)
}

/// Findings in a library, each with the name of its record and its place in the file, for standard output.
pub fn in_library(findings: &[Finding], library: &Library) -> String {
    let colour = output::has_colour();
    let mut text = String::new();
    for finding in findings {
        let severity = if colour {
            coloured(finding.severity)
        } else {
            finding.severity.word().into()
        };
        let message = with_record(finding, library);
        let place = format!("{}: {}", finding.file, finding.path);
        text += &format!(
            "{severity}[{}]: {}\n  at {}\n",
            finding.code.name,
            clean(&message),
            clean(&place)
        );
    }
    text
}

/// The message, after the name of the record that it is about.
pub fn with_record(finding: &Finding, library: &Library) -> String {
    match record_at(&finding.path) {
        Some(place) => format!("{}: {}", library.label(place), finding.message),
        None => finding.message.clone(),
    }
}

fn coloured(severity: Severity) -> String {
    let word = severity.word();
    match severity {
        Severity::Error => word.red().bold().to_string(),
        Severity::Warning => word.magenta().bold().to_string(),
        Severity::Note => word.cyan().to_string(),
    }
}

/// The record that a JSON pointer leads into.
fn record_at(path: &str) -> Option<Place> {
    let mut steps = path.split('/').skip(1);
    let list = steps.next()?;
    let kind = Kind::ALL.into_iter().find(|kind| kind.key() == list)?;
    Some(Place {
        kind,
        index: steps.next()?.parse().ok()?,
    })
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
