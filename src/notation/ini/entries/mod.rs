//! A file's lines, sorted into headers and the entries under them.

mod join;
mod lines;
mod prefix;

use std::iter::Peekable;
use std::mem;

use super::value::{self, Key, Node};
use super::{Collector, Span, code};
use lines::{Line, Lines, MARK, trimmed_span};
use prefix::Prefix;
pub use prefix::in_effect;

#[derive(Default)]
pub struct Section<'a> {
    /// Empty before the first header.
    pub name: &'a str,
    pub span: Span,
    pub entries: Vec<Assignment<'a>>,
}

impl Section<'_> {
    /// Only what stands before the first header has none.
    pub fn has_header(&self) -> bool {
        !self.span.is_empty()
    }
}

/// One `Key=Value`, over however many lines.
pub struct Assignment<'a> {
    prefix: Option<Prefix>,
    pub key: Key<'a>,
    /// The value's text, continuation marks and all.
    pub span: Span,
    /// Parsed, where it starts with a parenthesis; any other value is free text.
    pub group: Option<Node<'a>>,
}

impl Assignment<'_> {
    /// Whether it only adds an element to a list.
    pub fn appends(&self) -> bool {
        matches!(self.prefix, Some(Prefix::Append | Prefix::AppendNew))
    }

    /// Whether it takes elements out of a list, rather than giving a value.
    pub fn removes(&self) -> bool {
        matches!(self.prefix, Some(Prefix::Remove | Prefix::Clear))
    }
}

/// The file's sections. The first holds whatever stands before any header.
pub fn parse<'a>(collector: &mut Collector<'a>) -> Vec<Section<'a>> {
    let mut lines = Lines::new(collector.text).peekable();
    let mut sections = Vec::new();
    let mut current = Section::default();
    while let Some(line) = lines.next() {
        let text = line.text.trim();
        if text.is_empty() || text.starts_with(';') {
            continue;
        }
        if text.starts_with('[') {
            let next = read_header(collector, line);
            sections.push(mem::replace(&mut current, next));
        } else if line.looks_like_comment() {
            collector.add(&line.trimmed_span(), value::slashes_are_no_comment());
        } else if let Some(assignment) = read_assignment(collector, line, &mut lines) {
            current.entries.push(assignment);
        } else {
            let finding = code::STRAY_LINE
                .says("This line has no =, so it is ignored.")
                .fix(r"Remove it, start it with ; or join it to the entry above with \\.");
            collector.add(&line.trimmed_span(), finding);
        }
    }
    sections.push(current);
    sections
}

fn read_header<'a>(collector: &mut Collector, line: Line<'a>) -> Section<'a> {
    let inside = line.text.trim().trim_start_matches('[');
    let name = inside.split(']').next().unwrap_or_default();
    if !line.text.starts_with('[') || !line.text.ends_with(']') {
        let message = "A header's [ and ] must be its line's first and last characters; \
                       otherwise its entries go to the section before.";
        let fix = format!("Write [{}] alone on the line.", name.trim());
        collector.add(&(line.start..line.end()), code::BAD_HEADER.says(message).fix(fix));
    }
    if let Some((class, ending)) = name.trim().rsplit_once('.')
        && ["uc", "ini"].contains(&ending.to_ascii_lowercase().as_str())
    {
        let finding = code::HEADER_NAMES_FILE
            .says("A header names a class, not a file, so nothing reads this section.")
            .fix(format!("Write it as [Package.Class], such as [{class}]."));
        collector.add(&line.trimmed_span(), finding);
    }
    Section {
        name,
        span: line.trimmed_span(),
        entries: Vec::new(),
    }
}

/// Reads the entry that starts on `line`, and takes its later lines. `None` if the line has no `=`.
fn read_assignment<'a>(
    collector: &mut Collector<'a>,
    line: Line<'a>,
    lines: &mut Peekable<Lines<'a>>,
) -> Option<Assignment<'a>> {
    let file = collector.text;
    let (before_equals, after_equals) = line.text.split_once('=')?;
    let equals = line.start + before_equals.len();

    let prefix = Prefix::starting(before_equals.trim_start());
    let mut key_start = line.trimmed_span().start;
    if prefix.is_some() {
        key_start += 1;
    }
    let key = Key::at(file, key_start..equals);

    let start = equals + 1;
    let first_line = Line {
        start,
        text: after_equals,
    };
    let is_group = opens_group(&file[start..]);
    let end = if is_group {
        join::group(collector, first_line, lines)
    } else {
        join::free_text(collector, first_line, lines)
    };
    let span = trimmed_span(start, &file[start..end]);
    let group = is_group.then(|| value::parse(collector, span.clone()));
    Some(Assignment {
        prefix,
        key,
        span,
        group,
    })
}

/// Whether the value that `text` starts with is a struct or a list.
fn opens_group(text: &str) -> bool {
    let mut rest = text.trim_start_matches([' ', '\t']);
    while let Some(after_mark) = rest.strip_prefix(MARK)
        && after_mark.starts_with(['\r', '\n'])
    {
        rest = after_mark.trim_ascii_start();
    }
    match rest.strip_prefix('(') {
        Some(inside) => !is_prose(inside),
        None => false,
    }
}

/// Whether the text after a `(` reads like `(optional) extras`: plain words, a `)` and another word.
fn is_prose(inside: &str) -> bool {
    let Some(punctuation) = inside.find(['=', '(', ')', '"', '\n']) else {
        return false;
    };
    let Some(after) = inside[punctuation..].strip_prefix(')') else {
        return false;
    };
    after.trim_start_matches(' ').starts_with(char::is_alphanumeric)
}
