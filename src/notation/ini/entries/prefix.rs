//! The sign before a key, and what it does to a list.

use foldhash::HashMap;

use super::Assignment;
use crate::model::Finding;
use crate::notation::edits::Edit;
use crate::notation::ini::{Collector, code};

#[derive(Clone, Copy)]
pub enum Prefix {
    /// `+` appends unless the same text is there.
    AppendNew,
    /// `.` always appends.
    Append,
    /// `-` removes the entries with the same text.
    Remove,
    /// `!` empties the list.
    Clear,
}

impl Prefix {
    pub(super) fn starting(text: &str) -> Option<Prefix> {
        match text.chars().next()? {
            '+' => Some(Prefix::AppendNew),
            '.' => Some(Prefix::Append),
            '-' => Some(Prefix::Remove),
            '!' => Some(Prefix::Clear),
            _ => None,
        }
    }
}

/// A list as the game builds it up.
#[derive(Default)]
struct List<'s, 'a> {
    /// A removed element leaves a gap, so that the indices below stay true.
    elements: Vec<Option<&'s Assignment<'a>>>,
    indices_by_text: HashMap<&'a str, Vec<usize>>,
}

impl<'s, 'a> List<'s, 'a> {
    fn contains(&self, text: &str) -> bool {
        self.indices_by_text.contains_key(text)
    }

    fn append(&mut self, text: &'a str, assignment: &'s Assignment<'a>) {
        self.indices_by_text.entry(text).or_default().push(self.elements.len());
        self.elements.push(Some(assignment));
    }

    fn remove(&mut self, text: &str) {
        for index in self.indices_by_text.remove(text).unwrap_or_default() {
            self.elements[index] = None;
        }
    }
}

/// The entries of one list that are left once their prefixes have had their effect.
pub fn in_effect<'s, 'a>(
    collector: &mut Collector<'a>,
    assignments: impl Iterator<Item = &'s Assignment<'a>>,
) -> Vec<&'s Assignment<'a>> {
    let mut list = List::default();
    for assignment in assignments {
        let key = &assignment.key;
        let text = &collector.text[assignment.span.clone()];
        match assignment.prefix {
            Some(Prefix::AppendNew) => {
                if list.contains(text) {
                    collector.add(&key.span, repeated());
                } else {
                    list.append(text, assignment);
                }
            }
            Some(Prefix::Append) => list.append(text, assignment),
            Some(Prefix::Remove) => list.remove(text),
            Some(Prefix::Clear) => list = List::default(),
            None => {
                // With an index it sets one element; without, the whole list.
                if key.index.is_none() {
                    let plus = Edit::insert(key.span.start, "+");
                    collector.add(&key.span, missing_plus(key.name).with_edits([plus]));
                    list = List::default();
                }
                list.append(text, assignment);
            }
        }
    }
    list.elements.into_iter().flatten().collect()
}

fn repeated() -> Finding {
    code::REPEATED_ENTRY
        .says("The same entry is there already, so this one is dropped.")
        .fix("Remove it.")
}

fn missing_plus(name: &str) -> Finding {
    code::MISSING_PLUS
        .says(format!("Without +, this replaces every {name} entry before it."))
        .fix(format!("Write +{name}="))
}
