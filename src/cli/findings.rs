//! How the commands print findings, and the exit status that follows from them.

use crossterm::style::Stylize;

use super::{Failure, Outcome, output};
pub use crate::model::finding::tally;
use crate::model::text::clean;
use crate::model::{Finding, Kind, Library, Place, Severity};
use crate::notation::underline;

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
        let message = match record_at(&finding.path) {
            Some(place) => format!("{}: {}", library.label(place), finding.message),
            None => finding.message.clone(),
        };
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
