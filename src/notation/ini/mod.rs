//! The ini dialect of Unreal Engine 3, in which edit files are written. It knows no game: schemas are data.
//!
//! `entries` finds headers and entries, `value` parses an entry's value, and `schema` checks one against its type.
//! Each reports what it finds and goes on. Spans are bytes of the whole file.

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
    /// Where each line starts, worked out at the first finding.
    starts: Vec<usize>,
    findings: Vec<Finding>,
}

impl<'a> Collector<'a> {
    pub fn new(text: &'a str) -> Self {
        Collector {
            text,
            starts: Vec::new(),
            findings: Vec::new(),
        }
    }

    /// The line, from 1, that holds a byte.
    pub fn line_of(&mut self, at: usize) -> usize {
        if self.starts.is_empty() {
            self.starts = [0]
                .into_iter()
                .chain(self.text.match_indices('\n').map(|(at, _)| at + 1))
                .collect();
        }
        self.starts.partition_point(|start| *start <= at)
    }

    /// Records a finding, underlining the part of `span` that is on its first line.
    pub fn add(&mut self, span: &Span, finding: Finding) {
        let line = self.line_of(span.start);
        let (start, end) = (
            self.starts[line - 1],
            self.starts.get(line).copied().unwrap_or(self.text.len()),
        );
        let source = self.text[start..end].trim_end_matches(['\r', '\n']);
        self.findings
            .push(finding.on_line(line, source, span.start - start..span.end.max(span.start) - start));
    }

    /// The findings in order of line.
    pub fn finish(mut self, file: &str) -> Vec<Finding> {
        self.findings.sort_by_key(|finding| finding.line);
        self.findings
            .into_iter()
            .map(|finding| Finding {
                file: file.to_owned(),
                ..finding
            })
            .collect()
    }
}
