//! A message with its source line underlined.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::model::text::{clean, shorten};
use crate::model::{Finding, Severity};

/// Bytes of a long line to keep on either side of the underline.
const CONTEXT: usize = 100;

impl Finding {
    /// Places a finding in a text: `line` counts from 1, and `span` is in bytes of `source`, that one line.
    pub fn on_line(mut self, line: usize, source: &str, span: Range<usize>) -> Self {
        let start = source.floor_char_boundary(span.start);
        let end = source.floor_char_boundary(span.end.clamp(start, start + 2 * CONTEXT));
        let (from, to) = (
            source.floor_char_boundary(start.saturating_sub(CONTEXT)),
            source.floor_char_boundary(end + CONTEXT),
        );
        // Cleaning changes lengths, so each part is cleaned by itself.
        let [before, marked, after] = [from..start, start..end, end..to].map(|part| clean(&source[part]));
        let before = if from > 0 {
            format!("…{before}")
        } else {
            before.into_owned()
        };
        let text = format!("{before}{marked}{after}{}", if to < source.len() { "…" } else { "" });
        (self.line, self.excerpt) = (
            Some(line),
            Some(Box::new((text, before.len()..before.len() + marked.len()))),
        );
        self
    }
}

/// The finding as a compiler would print it. Everything in it is safe for a terminal.
pub fn render(finding: &Finding, colour: bool) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let (message, file) = (
        clean(&shorten(&finding.message, 1000)).into_owned(),
        clean(&finding.file),
    );
    let mut group = Group::with_title(level.primary_title(message).id(finding.code.name));
    let place = finding.line.map_or(file.to_string(), |line| format!("{file}:{line}"));
    if let Some((text, span)) = finding.excerpt.as_deref() {
        let snippet = Snippet::source(text)
            .line_start(finding.line.unwrap_or(1))
            .annotation(AnnotationKind::Primary.span(span.clone()));
        group = group.element(if file.is_empty() { snippet } else { snippet.path(&*file) });
    } else if !file.is_empty() {
        group = group.element(annotate_snippets::Origin::path(&place));
    }
    if let Some(fix) = &finding.fix {
        group = group.element(Level::HELP.message(clean(fix).into_owned()));
    }
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n"
}
