//! What both screens say of an entry.

use ratatui::text::Line;

use crate::games::xcom::compose::editor::Editor;
use crate::games::xcom::compose::read_back::{Sentence, read_back};
use crate::games::xcom::keys::EDITS;
use crate::model::{Finding, Severity};
use crate::tui::theme;
use crate::tui::widgets::canvas::{cut, hang};
use crate::tui::widgets::findings;

/// An entry's text, with its findings and what it does.
#[derive(Clone, Default)]
pub struct Telling {
    ini: String,
    findings: Vec<Finding>,
    sentences: Vec<Sentence>,
}

impl Telling {
    pub fn of(value: &str, mut findings: Vec<Finding>, editor: &Editor) -> Telling {
        findings.sort_by_key(|finding| finding.severity);
        // The read-back says the same.
        findings.retain(|finding| finding.code != crate::games::xcom::code::NO_CLASS);
        Telling {
            ini: format!("+{EDITS}={value}"),
            findings,
            sentences: read_back(value, editor),
        }
    }

    pub fn worst(&self) -> Option<Severity> {
        self.findings.first().map(|finding| finding.severity)
    }

    pub fn meaning(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = findings::all(&self.findings, width);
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

    /// For a narrow pane, with less indentation and a guard above its value.
    pub fn ini(&self, width: u16) -> Vec<Line<'static>> {
        let width = usize::from(width);
        let mut lines = Vec::new();
        for line in self.ini.lines() {
            let text = line.trim_start();
            let indent = " ".repeat((line.len() - text.len()) / 2);
            match text
                .split_once("=true, ")
                .filter(|(_, rest)| indent.len() + text.len() > width && rest.contains('='))
            {
                Some((guard, value)) => lines.extend([format!("{indent}{guard}=true,"), format!("{indent} {value}")]),
                None => lines.push(format!("{indent}{text}")),
            }
        }
        lines.iter().map(|line| cut(line, width).into()).collect()
    }

    pub fn in_full(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = self.meaning(width);
        lines.push(Line::default());
        for line in self.ini.lines() {
            let text = line.trim_start();
            lines.extend(hang(&line[..line.len() - text.len()], text, width, theme::PLAIN));
        }
        lines
    }
}
