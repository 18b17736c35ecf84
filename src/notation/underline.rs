//! A message with its source line underlined.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::model::text::{clean, shorten};
use crate::model::{Finding, Severity};

/// Bytes of a long line to keep on either side of the underline.
const CONTEXT: usize = 100;
/// Bytes of a long underline to keep.
const LONGEST_UNDERLINE: usize = 200;
/// Characters of a long message to keep.
const LONGEST_MESSAGE: usize = 1000;

impl Finding {
    /// Places a finding in a text: `line` counts from 1, and `span` is in bytes of `source`, that one line.
    pub fn on_line(mut self, line: usize, source: &str, span: Range<usize>) -> Self {
        self.line = Some(line);
        self.excerpt = Some(Box::new(excerpt(source, span)));
        self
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
    if let Some(fix) = &finding.fix {
        group = group.element(Level::HELP.message(clean(fix).into_owned()));
    }

    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n"
}
