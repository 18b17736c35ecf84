//! The ini dialect of Unreal Engine 3, in which edit files are written. It knows no game: schemas are data.
//!
//! `entries` finds headers and entries, `value` parses an entry's value, and `schema` checks one against its type.
//! Each reports what it finds and goes on. Spans are bytes of the whole file.

mod byte_set;
pub mod code;
pub mod entries;
pub mod schema;
pub mod value;

#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::model::Finding;

pub type Span = Range<usize>;

/// A file's text, and what has been found in it.
pub struct Collector<'a> {
    pub text: &'a str,
    /// Worked out at the first finding, since most files have none.
    line_starts: Vec<usize>,
    findings: Vec<Finding>,
}

impl<'a> Collector<'a> {
    pub fn new(text: &'a str) -> Self {
        Collector {
            text,
            line_starts: Vec::new(),
            findings: Vec::new(),
        }
    }

    /// The line, from 1, that holds a byte.
    pub fn line_of(&mut self, at: usize) -> usize {
        if self.line_starts.is_empty() {
            self.line_starts.push(0);
            for (newline, _) in self.text.match_indices('\n') {
                self.line_starts.push(newline + 1);
            }
        }
        self.line_starts.partition_point(|start| *start <= at)
    }

    /// Records a finding, underlining the part of `span` that is on its first line.
    pub fn add(&mut self, span: &Span, finding: Finding) {
        let line = self.line_of(span.start);
        let line_start = self.line_starts[line - 1];
        let line_end = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        let source = self.text[line_start..line_end].trim_end_matches(['\r', '\n']);
        let from = span.start - line_start;
        self.findings
            .push(finding.on_line(line, source, from..from + span.len()));
    }

    /// The findings in order of line.
    pub fn finish(mut self, file: &str) -> Vec<Finding> {
        self.findings.sort_by_key(|finding| finding.line);
        for finding in &mut self.findings {
            finding.file = file.to_owned();
        }
        self.findings
    }
}
