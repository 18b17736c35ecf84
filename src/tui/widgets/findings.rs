//! How the app shows findings, whichever screen or game they come from.

use ratatui::text::Line;

use super::canvas::hang;
use crate::model::Finding;
use crate::notation::underline;
use crate::tui::theme;

/// Nobody reads more, and a damaged file may have any number.
const MOST: usize = 200;

/// With its sign and in its colour, wrapped.
pub fn one(finding: &Finding, width: u16) -> Vec<Line<'static>> {
    let (sign, style) = theme::severity(finding.severity);
    hang(&format!("{sign} "), &finding.message, width, style)
}

pub fn all(findings: &[Finding], width: u16) -> Vec<Line<'static>> {
    findings
        .iter()
        .take(MOST)
        .flat_map(|finding| one(finding, width))
        .collect()
}

/// For the text of a dialog, which has no colours.
pub fn as_text(finding: &Finding) -> String {
    let (sign, _) = theme::severity(finding.severity);
    format!("{sign} {}", finding.message)
}

/// Findings in a text file, each with its line underlined.
pub fn with_source(findings: &[Finding]) -> Vec<String> {
    let mut lines = Vec::new();
    for finding in findings.iter().take(MOST) {
        lines.extend(underline::render(finding, false).lines().map(String::from));
        lines.push(String::new());
    }
    lines
}
