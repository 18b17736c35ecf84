//! A file's text, and what has been found in it.

use super::{Span, code};
use crate::model::Finding;
use crate::model::text::count;
use crate::notation::underline::Lines;

/// Of one file's errors, and as many again of its other findings. The rest are only counted.
const MOST_FINDINGS: usize = 500;

pub struct Collector<'a> {
    pub text: &'a str,
    /// Worked out at the first finding, since most files have none.
    lines: Option<Lines>,
    findings: Vec<Finding>,
    errors: usize,
    left_out: usize,
    /// The findings whose fix has edits, even those that are left out.
    fixable: Vec<Finding>,
    /// Values whose shape is in doubt.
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
            fixable: Vec::new(),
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
        if finding.fix.has_edits() {
            self.fixable.push(finding.clone());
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

    /// No fix inside this value is sure.
    pub fn give_up_on(&mut self, value: Span) {
        self.garbled.push(value);
    }

    /// Every finding whose fix has edits, in the order in which they were found.
    pub fn into_fixable(mut self) -> Vec<Finding> {
        doubt_fixes_within(&mut self.garbled, &mut self.fixable);
        self.fixable
    }

    /// The findings in order of line.
    pub fn finish(mut self, file: &str) -> Vec<Finding> {
        doubt_fixes_within(&mut self.garbled, &mut self.findings);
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

fn doubt_fixes_within(garbled: &mut [Span], findings: &mut [Finding]) {
    garbled.sort_by_key(|span| span.start);
    for finding in findings {
        let Some(at) = finding.fix.edits.first().map(|edit| edit.span.start) else {
            continue;
        };
        let earlier = &garbled[..garbled.partition_point(|span| span.start <= at)];
        if earlier.last().is_some_and(|span| at <= span.end) {
            finding.fix.doubt_because("the value around it is malformed");
            finding.fix.alternatives = Box::default();
        }
    }
}
