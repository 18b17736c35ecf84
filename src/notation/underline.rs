//! A message with its source line underlined.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::edits::{self, Edit};
use crate::model::finding::{End, PlacedFix};
use crate::model::text::{clean, shorten};
use crate::model::{Finding, Severity};

/// Bytes of a long line to keep on either side of the underline.
const CONTEXT: usize = 100;
/// Bytes of a long underline to keep.
const LONGEST_UNDERLINE: usize = 200;
/// Characters of a long message to keep.
pub const LONGEST_MESSAGE: usize = 1000;

impl Finding {
    /// Places a finding in a text: `line` counts from 1, and `span` is in bytes of `source`, that one line.
    pub fn on_line(mut self, line: usize, source: &str, span: Range<usize>) -> Self {
        self.line = Some(line);
        let column = |at: usize| 1 + source[..source.floor_char_boundary(at)].chars().count() as u32;
        self.column = Some(column(span.start));
        self.end = Some(End {
            end_line: line as u32,
            end_column: column(span.end),
        });
        self.excerpt = Some(Box::new(excerpt(source, span)));
        self
    }
}

/// Finds the line and the column of any byte of a text at once, however long its lines.
pub struct Lines {
    /// Never empty.
    starts: Vec<usize>,
    /// How many characters start before each block.
    characters_before: Vec<usize>,
}

const BLOCK: usize = 1024;

fn characters_in(bytes: &[u8]) -> usize {
    let continues_one = |byte: u8| byte & 0b1100_0000 == 0b1000_0000;
    bytes.iter().filter(|byte| !continues_one(**byte)).count()
}

impl Lines {
    pub fn of(text: &str) -> Lines {
        let mut lines = Lines {
            starts: vec![0],
            characters_before: vec![0],
        };
        lines.starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        let mut characters = 0;
        for block in text.as_bytes().chunks(BLOCK) {
            characters += characters_in(block);
            lines.characters_before.push(characters);
        }
        lines
    }

    fn characters_up_to(&self, text: &str, at: usize) -> usize {
        self.characters_before[at / BLOCK] + characters_in(&text.as_bytes()[at - at % BLOCK..at])
    }

    /// From 1.
    pub fn number_of(&self, at: usize) -> usize {
        self.starts.partition_point(|start| *start <= at)
    }

    /// The line and the column of a byte.
    fn position(&self, text: &str, at: usize) -> (u32, u32) {
        let at = at.min(text.len());
        let number = self.number_of(at);
        let column = 1 + self.characters_up_to(text, at) - self.characters_up_to(text, self.starts[number - 1]);
        (number as u32, column as u32)
    }

    fn end(&self, text: &str, at: usize) -> End {
        let (end_line, end_column) = self.position(text, at);
        End { end_line, end_column }
    }

    /// Several edits become one, which takes in the text between them.
    fn placed_fix(&self, text: &str, all: &[Edit]) -> Option<PlacedFix> {
        let start = all.iter().map(|edit| edit.span.start).min()?;
        let end = all.iter().map(|edit| edit.span.end).max()?;
        let within = |edit: &Edit| Edit::replace(edit.span.start - start..edit.span.end - start, &edit.text);
        let (line, column) = self.position(text, start);
        Some(PlacedFix {
            line,
            column,
            end: self.end(text, end),
            text: edits::apply(text.get(start..end)?, all.iter().map(within).collect()),
        })
    }

    /// `span` is in bytes of the whole text.
    pub fn place(&self, mut finding: Finding, text: &str, span: Range<usize>) -> Finding {
        let number = self.number_of(span.start);
        let start = self.starts[number - 1];
        let end = self.starts.get(number).map_or(text.len(), |next| next - 1);
        let line = text[start..end].trim_end_matches('\r');
        finding.line = Some(number);
        finding.column = Some(self.position(text, span.start).1);
        finding.end = Some(self.end(text, span.end));
        if finding.fix.is_sure() {
            finding.fix.replacement = self.placed_fix(text, &finding.fix.edits).map(Box::new);
        }
        finding.excerpt = Some(Box::new(excerpt(line, span.start - start..span.end - start)));
        finding
    }
}

/// The part of a line round `span`, safe to show, and the bytes of that part to underline.
fn excerpt(source: &str, span: Range<usize>) -> (String, Range<usize>) {
    let start = source.floor_char_boundary(span.start);
    let end = source.floor_char_boundary(span.end.clamp(start, start + LONGEST_UNDERLINE));
    let context_start = source.floor_char_boundary(start.saturating_sub(CONTEXT));
    let context_end = source.floor_char_boundary(end + CONTEXT);

    // Cleaning changes lengths, so each part is cleaned by itself.
    let mut text = String::new();
    if context_start > 0 {
        text.push('…');
    }
    text += &clean(&source[context_start..start]);
    let underline_start = text.len();
    text += &clean(&source[start..end]);
    let underline_end = text.len();
    text += &clean(&source[end..context_end]);
    if context_end < source.len() {
        text.push('…');
    }
    (text, underline_start..underline_end)
}

/// The finding as a compiler would print it. Everything in it is safe for a terminal.
pub fn render(finding: &Finding, colour: bool) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let message = clean(&shorten(&finding.message, LONGEST_MESSAGE)).into_owned();
    let file = clean(&finding.file);

    let mut group = Group::with_title(level.primary_title(message).id(finding.code.name));
    if let Some((text, span)) = finding.excerpt.as_deref() {
        let mut snippet = Snippet::source(text)
            .line_start(finding.line.unwrap_or(1))
            .annotation(AnnotationKind::Primary.span(span.clone()));
        if !file.is_empty() {
            snippet = snippet.path(file.as_ref());
        }
        group = group.element(snippet);
    } else if !file.is_empty() {
        let place = match finding.line {
            Some(line) => format!("{file}:{line}"),
            None => file.to_string(),
        };
        group = group.element(Origin::path(place));
    }
    if let Some(fix) = &finding.fix.advice {
        group = group.element(Level::HELP.message(clean(fix).into_owned()));
    }

    if let Some(repeats) = &finding.repeats {
        group = group.element(Level::NOTE.message(clean(repeats).into_owned()));
    }

    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let mut rendered = renderer.render(&[group]) + "\n";
    // The renderer counts the column within the excerpt, not within the whole line.
    if let (Some((text, span)), Some(line), Some(column)) = (finding.excerpt.as_deref(), finding.line, finding.column) {
        let counted = 1 + text[..span.start].chars().count();
        let place = |column| format!("{file}:{line}:{column}");
        rendered = rendered.replacen(&place(counted), &place(column as usize), 1);
    }
    rendered
}
