//! A file's text, and what has been found in it.

use super::{Span, code};
use crate::model::text::count;
use crate::model::{Code, Finding};
use crate::notation::edits::Edit;
use crate::notation::underline::Lines;

/// Of one file's errors, and as many again of its other findings. The rest are only counted.
const MOST_FINDINGS: usize = 500;

/// What mends one finding, by adding text and removing none.
pub struct Repair {
    pub code: &'static Code,
    /// Never empty.
    pub insertions: Vec<Edit>,
}

pub struct Collector<'a> {
    pub text: &'a str,
    /// Worked out at the first finding, since most files have none.
    lines: Option<Lines>,
    findings: Vec<Finding>,
    errors: usize,
    left_out: usize,
    /// Also of the findings that are left out.
    repairs: Vec<Repair>,
    /// Values whose shape is in doubt, in the order of the file.
    garbled: Vec<Span>,
}

impl<'a> Collector<'a> {
    pub fn new(text: &'a str) -> Self {
        Collector {
            text,
            lines: None,
            findings: Vec::new(),
            errors: 0,
            left_out: 0,
            repairs: Vec::new(),
            garbled: Vec::new(),
        }
    }

    fn lines(&mut self) -> &Lines {
        self.lines.get_or_insert_with(|| Lines::of(self.text))
    }

    /// The line, from 1, that holds a byte.
    pub fn line_of(&mut self, at: usize) -> usize {
        self.lines().number_of(at)
    }

    /// Records a finding, underlining the part of `span` that is on its first line.
    pub fn add(&mut self, span: &Span, finding: Finding) {
        self.add_with_repair(span, finding, Vec::new());
    }

    pub fn add_with_repair(&mut self, span: &Span, finding: Finding, insertions: Vec<Edit>) {
        if !insertions.is_empty() {
            self.repairs.push(Repair {
                code: finding.code,
                insertions,
            });
        }
        let has_no_room = if finding.is_error() {
            self.errors >= MOST_FINDINGS
        } else {
            self.is_full()
        };
        if has_no_room {
            self.left_out += 1;
            return;
        }
        self.errors += usize::from(finding.is_error());
        let text = self.text;
        let placed = self.lines().place(finding, text, span.clone());
        self.findings.push(placed);
    }

    /// Whether further warnings are only counted, and so need no careful wording.
    pub fn is_full(&self) -> bool {
        self.findings.len() - self.errors >= MOST_FINDINGS
    }

    /// No repair inside this value can be trusted.
    pub fn give_up_on(&mut self, value: Span) {
        self.garbled.push(value);
    }

    pub fn repairs(mut self) -> Vec<Repair> {
        self.garbled.sort_by_key(|span| span.start);
        self.repairs.retain(|repair| {
            let at = repair.insertions[0].span.start;
            let earlier = &self.garbled[..self.garbled.partition_point(|span| span.start <= at)];
            earlier.last().is_none_or(|span| span.end < at)
        });
        self.repairs
    }

    /// The findings in order of line.
    pub fn finish(mut self, file: &str) -> Vec<Finding> {
        self.findings.sort_by_key(|finding| finding.line);
        if self.left_out > 0 {
            let message = format!("{} left out.", count(self.left_out, "more finding"));
            let mut note = code::TOO_MANY.says(message).fix("Mend these, and check again.");
            note.line = self.findings.last().and_then(|last| last.line);
            note.column = Some(1);
            self.findings.push(note);
        }
        for finding in &mut self.findings {
            finding.file = file.to_owned();
        }
        self.findings
    }
}
