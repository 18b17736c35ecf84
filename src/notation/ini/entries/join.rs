//! Which lines belong to one entry.
//!
//! The game goes by the continuation mark alone. In a group, the parentheses also show what was meant, so a broken
//! continuation is reported and then read as meant, and the rest of the entry is still checked.

use std::iter::Peekable;

use super::lines::{Line, Lines, MARK};
use crate::model::Finding;
use crate::notation::edits::Edit;
use crate::notation::ini::byte_set::ByteSet;
use crate::notation::ini::quote::{self, Quote};
use crate::notation::ini::{Collector, code};

/// Takes the later lines of the free text begun on `line`, and returns where it ends.
pub fn free_text<'a>(collector: &mut Collector, mut line: Line<'a>, lines: &mut Peekable<Lines<'a>>) -> usize {
    while line.is_marked() {
        check_mark(collector, line);
        let Some(next) = lines.next() else { break };
        line = next;
    }
    line.end()
}

/// What happens between a line of a group and the next line.
enum LineBreak {
    /// The entry ends here.
    Ends,
    /// The entry goes on.
    Continues,
    /// The entry is meant to go on, but the line lacks its mark.
    MissingMark,
    /// The entry is meant to end, but the line has a mark.
    StrayMark,
}

/// Takes the later lines of the group begun on `line`, and returns where it ends.
pub fn group<'a>(collector: &mut Collector, mut line: Line<'a>, lines: &mut Peekable<Lines<'a>>) -> usize {
    let mut nesting = Nesting::default();
    while let Some(&next) = lines.peek() {
        // Most entries are one line, and end here without having their parentheses counted.
        if !line.is_marked() && next.starts_afresh() {
            break;
        }
        nesting.read(collector.text, line);
        let line_break = if line.is_marked() {
            after_marked_line(line, next, &nesting)
        } else {
            after_unmarked_line(line, next, &nesting)
        };
        match line_break {
            LineBreak::Ends => break,
            // Inside quotes, the backslashes before the mark may be a part of the text.
            LineBreak::Continues if nesting.in_quotes(line) => {}
            LineBreak::Continues => check_mark(collector, line),
            LineBreak::MissingMark => report_missing_mark(collector, line),
            LineBreak::StrayMark => {
                collector.add(&line.tail(), stray_mark());
                break;
            }
        }
        if nesting.is_open() && next.looks_like_comment() {
            collector.add(&next.trimmed_span(), comment_line());
        }
        line = next;
        lines.next();
        // Several empty lines in a row are one gap.
        if line.is_blank() && nesting.is_open() {
            while lines.next_if(Line::is_blank).is_some() {}
        }
    }
    line.end()
}

fn after_marked_line(line: Line, next: Line, nesting: &Nesting) -> LineBreak {
    // The group starts on a later line, or quoted text goes on there.
    if !nesting.has_begun || nesting.in_quotes(line) {
        return LineBreak::Continues;
    }
    // Joining these to the entry loses nothing.
    if next.is_blank() || next.looks_like_comment() {
        return LineBreak::Continues;
    }
    if next.starts_afresh() {
        return LineBreak::StrayMark;
    }
    // An indented line after a closed group is its rest, cut off by a `)` too many: the value's parser says so.
    if nesting.is_open() || next.looks_continued() {
        return LineBreak::Continues;
    }
    LineBreak::StrayMark
}

fn after_unmarked_line(line: Line, next: Line, nesting: &Nesting) -> LineBreak {
    if !nesting.is_open() {
        return LineBreak::Ends;
    }
    // The comment has been reported, and once it is moved no mark is missing.
    if line.looks_like_comment() {
        return LineBreak::Continues;
    }
    // An empty line is only ever reached through a mark, so the entry was meant to go on, indented or not.
    let goes_on_after_gap = line.is_blank() && !next.looks_like_comment();
    if line.looks_unfinished() || next.looks_continued() || goes_on_after_gap {
        return LineBreak::MissingMark;
    }
    // What is missing is a `)`: the value's parser says so.
    LineBreak::Ends
}

/// Follows parentheses and quotes across the lines of one group.
#[derive(Default)]
struct Nesting {
    /// Whether the first `(` has been met.
    has_begun: bool,
    /// Below zero after a `)` too many.
    depth: isize,
    /// Where the last quoted text ends, which may be on a later line.
    end_of_quotes: usize,
}

impl Nesting {
    fn is_open(&self) -> bool {
        self.depth > 0
    }

    fn in_quotes(&self, line: Line) -> bool {
        self.end_of_quotes > line.end()
    }

    fn read(&mut self, file: &str, line: Line) {
        const PUNCTUATION: ByteSet = ByteSet::of(b"\"();");
        if line.looks_like_comment() {
            return;
        }
        for (offset, byte) in line.text.bytes().enumerate() {
            let at = line.start + offset;
            if !PUNCTUATION.contains(byte) || at < self.end_of_quotes {
                continue;
            }
            match byte {
                b'"' => {
                    self.end_of_quotes = match quote::at(file, at) {
                        Quote::Closed(closing) => closing + 1,
                        Quote::Unclosed(end) => end,
                        Quote::Unopened => at,
                    }
                }
                b'(' => {
                    self.has_begun = true;
                    self.depth += 1;
                }
                b')' => self.depth -= 1,
                _ => return,
            }
        }
    }
}

fn broken_mark(cause: &str) -> Finding {
    code::BROKEN_CONTINUATION
        .says(cause)
        .fix(r"End the line with exactly \\ and nothing after.")
}

fn check_mark(collector: &mut Collector, line: Line) {
    if line.text.ends_with(r"\\\") {
        let finding = broken_mark("There are more than two backslashes, so the rest become part of the value.");
        collector.add(&line.tail(), finding);
    }
}

fn report_missing_mark(collector: &mut Collector, line: Line) {
    if line.is_blank() {
        let finding = code::EMPTY_LINE
            .says(r"An empty line has no \\ to carry the entry on; effect unknown.")
            .fix("Remove the empty line.");
        return collector.add(&line.tail(), finding);
    }
    let text = line.text.trim_end();
    let (cause, missing) = if text.ends_with(MARK) {
        ("There is a space after the backslashes", "")
    } else if text.ends_with('\\') {
        ("There is only one backslash", r"\")
    } else {
        (r"This line does not end in \\", r" \\")
    };
    let finding = broken_mark(&format!(
        "{cause}, so the entry ends here and its later lines are lost."
    ));
    let spaces = line.start + text.len()..line.end();
    collector.add(&line.tail(), finding.with_edits([Edit::replace(spaces, missing)]));
}

fn stray_mark() -> Finding {
    code::BROKEN_CONTINUATION
        .says("These backslashes join the next line to this entry, so it is lost.")
        .fix("Remove the backslashes.")
}

fn comment_line() -> Finding {
    code::COMMENT_IN_ENTRY
        .says("A comment inside a continued entry becomes part of its value.")
        .fix("Move it above the entry.")
}
