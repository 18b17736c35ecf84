//! What both screens say of an entry.

use ratatui::text::Line;

use crate::games::xcom::code;
use crate::games::xcom::compose::editor::{Editor, Listed};
use crate::games::xcom::compose::read_back::{Sentence, read_back, read_back_legacy};
use crate::games::xcom::keys::{EDITS, LEGACY_EDITS};
use crate::model::{Finding, Severity};
use crate::tui::theme;
use crate::tui::widgets::canvas::{cut, hang};
use crate::tui::widgets::findings;

/// An entry's text, with its findings and what it does.
#[derive(Clone, Default)]
pub struct Explanation {
    ini: String,
    findings: Vec<Finding>,
    sentences: Vec<Sentence>,
}

impl Explanation {
    pub fn of(value: &str, mut findings: Vec<Finding>, editor: &Editor) -> Explanation {
        findings.sort_by_key(|finding| finding.severity);
        // The read-back says the same.
        findings.retain(|finding| ![code::NO_CLASS, code::NOT_GIVEN].contains(&finding.code));
        Explanation {
            ini: format!("+{EDITS}={value}"),
            findings,
            sentences: read_back(value, editor),
        }
    }

    pub fn of_legacy(listed: &Listed, editor: &Editor) -> Explanation {
        let mut findings = listed.findings.clone();
        findings.retain(|finding| finding.code != code::LEGACY_ENTRY);
        Explanation {
            ini: format!("+{LEGACY_EDITS}={}", listed.draft.text),
            findings,
            sentences: read_back_legacy(&listed.entry, editor),
        }
    }

    pub fn worst(&self) -> Option<Severity> {
        self.findings.first().map(|finding| finding.severity)
    }

    pub fn meaning(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for finding in &self.findings {
            lines.extend(findings::one(finding, width));
            let line = finding.line.unwrap_or(1);
            let advice = finding.fix.advice.as_deref().unwrap_or_default();
            lines.extend(hang("  ", &format!("Line {line}. {advice}"), width, theme::FAINT));
        }
        if self.worst() == Some(Severity::Error) {
            lines.push(Line::styled("Once that is mended:", theme::STRONG));
        }
        for sentence in &self.sentences {
            let (sign, style) = if sentence.is_a_trap {
                ("⚠ ", theme::DOUBT)
            } else {
                ("", theme::PLAIN)
            };
            lines.extend(hang(
                &format!("{}{sign}", "  ".repeat(sentence.depth)),
                &sentence.text,
                width,
                style,
            ));
        }
        lines
    }

    /// Where room is short, the indentation gives way, then the guard's name, and never the continuation mark.
    pub fn ini(&self, width: u16) -> Vec<Line<'static>> {
        const MARK: &str = r" \\";
        let room = usize::from(width).saturating_sub(MARK.len());
        let is_narrow = self.ini.lines().any(|line| line.len() > width.into());
        let mut lines = Vec::new();
        for line in self.ini.lines() {
            let (line, mark) = line.strip_suffix(MARK).map_or((line, ""), |start| (start, MARK));
            let mut text = line.trim_start().to_owned();
            let depth = line.len() - text.len();
            let indent = " ".repeat(if is_narrow { depth / 2 } else { depth });
            if text.starts_with("Set")
                && indent.len() + text.len() > room
                && let Some((_, value)) = text.split_once("=true, ")
            {
                text = format!("Set…=true, {value}");
            }
            lines.push(Line::from(cut(&(indent + &text), room) + mark));
        }
        lines
    }

    pub fn in_full(&self, width: u16) -> Vec<Line<'static>> {
        [self.meaning(width), vec![Line::default()], self.ini(width)].concat()
    }
}
