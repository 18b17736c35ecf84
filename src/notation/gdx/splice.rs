//! Changes to a list or an object that leave every other byte of the text as it is.

use std::ops::Range;

use super::parse::end_of_blanks;
use super::{Item, Node, quoted};
use crate::notation::edits::{Edit, line_break_of, line_start};

/// An element of a list that would make its line longer goes on a new one.
const LONGEST_LINE: usize = 120;

/// The white space before `at`, if nothing else stands on its line.
pub fn indent_at(text: &str, at: usize) -> Option<&str> {
    let before = &text[line_start(text, at)..at];
    before.trim_matches([' ', '\t']).is_empty().then_some(before)
}

/// What follows an item and its comma on their line, if that is only spaces and comments.
fn rest_of_line(text: &str, item: &Item) -> Option<Range<usize>> {
    let mut start = item.node.span.end;
    if let Some(comma) = item.comma.filter(|comma| *comma == end_of_blanks(text, start)) {
        start = comma + 1;
    }
    let end = end_of_blanks(text, start);
    text[end..].starts_with(['\r', '\n']).then_some(start..end)
}

/// Adds an item after the last, laid out as that is. `source` has the key too, in an object.
pub fn append(text: &str, holder: &Node, source: &str) -> Vec<Edit> {
    let line_break = line_break_of(text);
    let Some(last) = holder.items().last() else {
        let close = holder.span.end - 1;
        return match indent_at(text, close) {
            Some(indent) => vec![Edit::insert(close, format!("\t{source}{line_break}{indent}"))],
            None => vec![Edit::insert(close, source)],
        };
    };
    let end = last.node.span.end;
    match (indent_at(text, last.span().start), rest_of_line(text, last)) {
        (Some(indent), Some(rest)) if last.comma.is_some() => {
            vec![Edit::insert(rest.end, format!("{line_break}{indent}{source},"))]
        }
        (Some(indent), Some(rest)) => vec![
            Edit::insert(end, ","),
            Edit::insert(rest.end, format!("{line_break}{indent}{source}")),
        ],
        (Some(indent), None) => vec![Edit::insert(end, format!(",{line_break}{indent}{source}"))],
        (None, _) => {
            let line = &text[line_start(text, end)..end];
            if holder.is_object() || line.len() + source.len() <= LONGEST_LINE {
                return vec![Edit::insert(end, format!(", {source}"))];
            }
            let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
            vec![Edit::insert(end, format!(",{line_break}{indent}\t{source}"))]
        }
    }
}

/// Gives a member of an object this value, and adds the member if need be.
pub fn set(text: &str, object: &Node, key: &str, source: &str) -> Vec<Edit> {
    match object.get(key) {
        Some(old) => vec![Edit::replace(old.span.clone(), source)],
        None => append(text, object, &format!("{}: {source}", quoted(key))),
    }
}

/// Takes out an item with one comma, and its line if nothing else is left there. Comments stay.
pub fn remove(text: &str, holder: &Node, index: usize) -> Vec<Edit> {
    let items = holder.items();
    let Some(item) = items.get(index) else {
        return Vec::new();
    };
    let span = item.span();
    let spaces_after = |at: usize| text.len() - text[at..].trim_start_matches([' ', '\t']).len();
    let mut gone = vec![span.clone()];
    if let Some(comma) = item.comma {
        let is_next = spaces_after(span.end) == comma;
        gone.push(if is_next { span.end } else { comma }..spaces_after(comma + 1));
    }
    if let [.., before, _] = items
        && index + 1 == items.len()
        && let Some(comma) = before.comma
    {
        // A last comma is legal only on its value's line, and is kept only where the list had one.
        let may_stay = item.comma.is_some() && comma == end_of_blanks(text, before.node.span.end);
        if !may_stay {
            let is_next = spaces_after(comma + 1) == span.start;
            gone.push(comma..if is_next { span.start } else { comma + 1 });
        }
    }
    if let (Some(indent), Some(rest)) = (indent_at(text, span.start), rest_of_line(text, item))
        && text[span.end..rest.end].trim_matches([' ', '\t', ',']).is_empty()
    {
        let line_break = if text[rest.end..].starts_with("\r\n") { 2 } else { 1 };
        let line = span.start - indent.len()..rest.end + line_break;
        gone.retain(|range| !line.contains(&range.start));
        gone.push(line);
    }
    gone.into_iter().map(|range| Edit::replace(range, "")).collect()
}

/// An item with the comments on the lines just above it.
fn with_comments_above(text: &str, holder: &Node, index: usize) -> Range<usize> {
    let span = holder.items()[index].span();
    let mut at = match index.checked_sub(1).map(|before| &holder.items()[before]) {
        Some(before) => before.comma.map_or(before.node.span.end, |comma| comma + 1),
        None => holder.span.start + 1,
    };
    // What follows the item before on its own line is that one's.
    at = end_of_blanks(text, at);
    let mut start = span.start;
    while at < span.start {
        let rest = &text[at..span.start];
        let next_word = span.start - rest.trim_start().len();
        // A comment with an empty line below it is a heading.
        if text[at..next_word].matches('\n').count() > 1 || start == span.start {
            start = next_word;
        }
        at = end_of_blanks(text, next_word);
        if at == next_word && at < span.start {
            return span;
        }
    }
    start..span.end
}

/// Two items change places, with the comments above them. Where each ends its line, so do the comments after them.
pub fn swap(text: &str, holder: &Node, one: usize, other: usize) -> Vec<Edit> {
    let (Some(first), Some(second)) = (holder.items().get(one), holder.items().get(other)) else {
        return Vec::new();
    };
    let mut pairs = vec![(
        with_comments_above(text, holder, one),
        with_comments_above(text, holder, other),
    )];
    pairs.extend(rest_of_line(text, first).zip(rest_of_line(text, second)));
    let mut edits = Vec::new();
    for (first, second) in pairs {
        edits.push(Edit::replace(first.clone(), &text[second.clone()]));
        edits.push(Edit::replace(second, &text[first]));
    }
    edits
}
