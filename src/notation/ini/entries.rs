//! Lines into headers and entries, joining continued lines.

use super::value::{self, Key, Node};
use super::{Collector, Span, code};

pub struct Section<'a> {
    /// Empty before the first header.
    pub name: &'a str,
    pub span: Span,
    pub entries: Vec<Assignment<'a>>,
}

pub struct Assignment<'a> {
    /// `+` appends unless the same text is there, `.` always appends, `-` removes, `!` empties.
    pub prefix: Option<char>,
    pub key: Key<'a>,
    /// The value's text, continuation marks and all.
    pub span: Span,
    /// Parsed, where it starts with a parenthesis; any other value is free text.
    pub group: Option<Node<'a>>,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    at: usize,
    text: &'a str,
}

impl Line<'_> {
    fn words(&self) -> Span {
        let start = self.at + self.text.len() - self.text.trim_start().len();
        start..start + self.text.trim().len()
    }

    /// The backslashes and spaces that end it.
    fn tail(&self) -> Span {
        self.at + self.text.trim_end().trim_end_matches('\\').len()..self.at + self.text.len()
    }

    fn is_comment(&self) -> bool {
        matches!(self.text.trim_ascii_start().as_bytes(), [b';', ..] | [b'/', b'/', ..])
    }

    /// Whether it reads as the start of something new rather than as the rest of an entry.
    fn starts_afresh(&self) -> bool {
        let text = self.text.trim_start();
        let prefixed = text
            .strip_prefix(['+', '.', '-', '!'])
            .is_some_and(|rest| rest.trim_start().starts_with(char::is_alphabetic));
        text.is_empty() || text.starts_with('[') || prefixed
    }
}

/// Follows parentheses and quotes across the lines of one entry.
#[derive(Default)]
struct Nesting {
    depth: isize,
    quoted: bool,
}

impl Nesting {
    fn read(&mut self, text: &str) {
        const MATTERS: [bool; 256] = value::byte_set(b"\"\\();");
        let mut bytes = text.bytes();
        while let Some(byte) = bytes.find(|byte| MATTERS[usize::from(*byte)]) {
            match (byte, self.quoted) {
                (b'"', _) => self.quoted = !self.quoted,
                (b'\\', true) => _ = bytes.next(),
                (b'(', false) => self.depth += 1,
                (b')', false) => self.depth -= 1,
                (b';', false) => return,
                _ => {}
            }
        }
    }
}

/// Whether the value that `text` starts with is a struct or a list. Prose such as `(optional) extras` is neither.
fn opens_group(text: &str) -> bool {
    let mut rest = text.trim_start_matches([' ', '\t']);
    while let Some(next) = rest.strip_prefix("\\\\").filter(|next| next.starts_with(['\r', '\n'])) {
        rest = next.trim_ascii_start();
    }
    let Some(inside) = rest.strip_prefix('(') else {
        return false;
    };
    let after = inside
        .find(['=', '(', ')', '"', '\n'])
        .and_then(|at| inside[at..].strip_prefix(')'));
    !after.is_some_and(|after| after.trim_start_matches(' ').starts_with(char::is_alphanumeric))
}

/// Reports a line in the middle of an entry that does not end in the continuation mark.
fn unmarked(collector: &mut Collector, line: Line) {
    let bare = line.text.trim_end();
    let finding = if bare.is_empty() {
        code::BROKEN_CONTINUATION
            .says("An empty line has no \\\\ to carry the entry on; effect unknown.")
            .fix("Remove the empty line.")
    } else {
        let cause = match () {
            () if bare.ends_with("\\\\") => "There is a space after the backslashes",
            () if bare.ends_with('\\') => "There is only one backslash",
            () => "This line does not end in \\\\",
        };
        code::BROKEN_CONTINUATION
            .says(format!("{cause}, so the entry ends here and its later lines are lost."))
            .fix("End the line with exactly \\\\ and nothing after.")
    };
    collector.add(&line.tail(), finding);
}

/// Takes the lines that belong to the entry begun on `first`, and returns where it ends. A broken continuation is
/// reported and then read as meant, so that the rest of the entry is still checked.
fn join<'a>(
    collector: &mut Collector,
    mut line: Line<'a>,
    is_group: bool,
    lines: &mut std::iter::Peekable<impl Iterator<Item = Line<'a>>>,
) -> usize {
    let (mut nesting, mut opened) = (Nesting::default(), false);
    loop {
        let (end, marked) = (line.at + line.text.len(), line.text.ends_with("\\\\"));
        let Some(next) = lines.peek().copied() else { return end };
        // Most entries are one line, and are settled here without counting their parentheses.
        if !marked && (!is_group || next.starts_afresh()) {
            return end;
        }
        if is_group && !line.is_comment() {
            nesting.read(line.text);
            opened = opened || line.text.contains('(');
        }
        let (open, indented) = (nesting.depth > 0, next.text.starts_with([' ', '\t', '(', ')']));
        // An indented line after a complete value is its rest, cut off by a `)` too many: the value's parser says so.
        let swallows = || !next.text.trim().is_empty() && !next.is_comment() && !nesting.quoted;
        if marked && opened && (next.starts_afresh() || (!open && !indented)) && swallows() {
            let finding =
                code::BROKEN_CONTINUATION.says("These backslashes join the next line to this entry, so it is lost.");
            collector.add(&line.tail(), finding.fix("Remove the backslashes."));
            return end;
        }
        if !marked {
            let unfinished = line.text.trim_end().ends_with([',', '\\', '(']);
            if !open || !(unfinished || indented || line.is_comment()) {
                return end;
            }
            if !line.is_comment() {
                unmarked(collector, line);
            }
        }
        if open && next.is_comment() {
            let finding = code::COMMENT_IN_ENTRY.says("A comment inside a continued entry becomes part of its value.");
            collector.add(&next.words(), finding.fix("Move it above the entry."));
        }
        line = next;
        lines.next();
    }
}

fn header<'a>(collector: &mut Collector, line: Line<'a>) -> Section<'a> {
    let name = line
        .text
        .trim()
        .trim_start_matches('[')
        .split(']')
        .next()
        .unwrap_or_default();
    if !line.text.starts_with('[') || !line.text.ends_with(']') {
        let finding = code::BAD_HEADER.says("A header's [ and ] must be its line's first and last characters; otherwise its entries go to the section before.");
        collector.add(
            &(line.at..line.at + line.text.len()),
            finding.fix(format!("Write [{}] alone on the line.", name.trim())),
        );
    }
    Section {
        name,
        span: line.words(),
        entries: Vec::new(),
    }
}

pub fn parse<'a>(collector: &mut Collector<'a>) -> Vec<Section<'a>> {
    let text = collector.text;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain((!text.ends_with('\n')).then_some(text.len()));
    let lines = ends.scan(0, |next, end| {
        let at = std::mem::replace(next, end + 1);
        Some(Line {
            at,
            text: text[at..end].trim_end_matches('\r'),
        })
    });
    let (mut lines, mut sections) = (lines.peekable(), Vec::new());
    let mut section = Section {
        name: "",
        span: 0..0,
        entries: Vec::new(),
    };
    while let Some(line) = lines.next() {
        let words = line.text.trim();
        if words.is_empty() || words.starts_with(';') {
            continue;
        }
        if words.starts_with('[') {
            sections.push(std::mem::replace(&mut section, header(collector, line)));
            continue;
        }
        let prefix = words.chars().next().filter(|sign| "+.-!".contains(*sign));
        let start = line.words().start + usize::from(prefix.is_some());
        let Some(equals) = line
            .text
            .find('=')
            .map(|at| line.at + at)
            .filter(|_| !line.is_comment())
        else {
            let finding = if line.is_comment() {
                value::slashes()
            } else {
                code::STRAY_LINE
                    .says("This line has no =, so it is ignored.")
                    .fix("Remove it, start it with ; or join it to the entry above with \\\\.")
            };
            collector.add(&line.words(), finding);
            continue;
        };
        let (first, is_group) = (
            Line {
                at: equals + 1,
                text: &line.text[equals + 1 - line.at..],
            },
            opens_group(&text[equals + 1..]),
        );
        let end = join(collector, first, is_group, &mut lines);
        let span = Line {
            at: equals + 1,
            text: &text[equals + 1..end],
        }
        .words();
        let group = is_group.then(|| value::parse(collector, span.clone()));
        section.entries.push(Assignment {
            prefix,
            key: Key::at(text, start..equals),
            span,
            group,
        });
    }
    sections.push(section);
    sections
}

/// The entries of one list that are left once their prefixes have had their effect.
pub fn in_effect<'e, 'a>(
    collector: &mut Collector<'a>,
    entries: impl Iterator<Item = &'e Assignment<'a>>,
) -> Vec<&'e Assignment<'a>> {
    let mut kept: Vec<Option<&Assignment>> = Vec::new();
    let mut places: foldhash::HashMap<&str, Vec<usize>> = Default::default();
    for entry in entries {
        let (text, name) = (&collector.text[entry.span.clone()], entry.key.name);
        match entry.prefix {
            Some('-') => places.remove(text).into_iter().flatten().for_each(|at| kept[at] = None),
            Some('+') if places.contains_key(text) => {
                collector.add(
                    &entry.key.span,
                    code::REPEATED_ENTRY
                        .says("The same entry is there already, so this one is dropped.")
                        .fix("Remove it."),
                );
            }
            prefix => {
                let sets = prefix.is_none() && entry.key.index.is_none();
                if sets {
                    let finding =
                        code::MISSING_PLUS.says(format!("Without +, this replaces every {name} entry before it."));
                    collector.add(&entry.key.span, finding.fix(format!("Write +{name}=")));
                }
                if sets || prefix == Some('!') {
                    (kept, places) = Default::default();
                }
                if prefix != Some('!') {
                    places.entry(text).or_default().push(kept.len());
                    kept.push(Some(entry));
                }
            }
        }
    }
    kept.into_iter().flatten().collect()
}
