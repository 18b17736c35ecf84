//! Numeric indices of one key, as in `Field[0]`, that repeat or leave a gap.

use std::cmp::Ordering;

use foldhash::HashSet;

use super::Key;
use crate::model::text::{nearest_within, shorten};
use crate::notation::ini::{Collector, Span, code};

/// Where the indices of a key must start.
#[derive(Clone, Copy)]
pub enum FirstIndex {
    Zero,
    Any,
}

struct Element<'k> {
    name: &'k str,
    index: u64,
    span: &'k Span,
}

impl<'k> Element<'k> {
    /// `None` for a key with no index, or with an enum's name for one.
    fn of(key: &'k Key) -> Option<Self> {
        let index: u32 = key.index?.parse().ok()?;
        Some(Element {
            name: key.name,
            index: index.into(),
            span: &key.span,
        })
    }
}

pub fn check_indices<'k, 'a: 'k>(
    collector: &mut Collector,
    keys: impl Iterator<Item = &'k Key<'a>>,
    first: FirstIndex,
) {
    let mut elements: Vec<Element> = keys.filter_map(Element::of).collect();
    mend_misspelt_names(collector, &mut elements);
    elements.sort_by(|one, other| compare_in_any_case(one.name, other.name).then(one.index.cmp(&other.index)));
    for list in elements.chunk_by(|one, other| one.name.eq_ignore_ascii_case(other.name)) {
        let mut expected = match first {
            FirstIndex::Zero => Some(0),
            FirstIndex::Any => None,
        };
        for element in list {
            if let Some(expected) = expected {
                check_index(collector, element, expected);
            }
            expected = Some(element.index + 1);
        }
    }
}

/// Finds the `Item[2]` after `Items[1]`, and counts it as meant. `elements` are in the order of the file.
fn mend_misspelt_names(collector: &mut Collector, elements: &mut [Element]) {
    let place = |name: &str, index: u64| (name.to_ascii_lowercase(), index);
    let mut taken: Option<HashSet<(String, u64)>> = None;
    for at in 1..elements.len() {
        let (before, this) = (&elements[at - 1], &elements[at]);
        let goes_on_counting = this.index == before.index + 1 && !this.name.eq_ignore_ascii_case(before.name);
        if !goes_on_counting || nearest_within(1, this.name, [before.name]).is_none() {
            continue;
        }
        let taken = taken.get_or_insert_with(|| {
            elements
                .iter()
                .map(|element| place(element.name, element.index))
                .collect()
        });
        if taken.contains(&place(before.name, this.index)) || taken.contains(&place(this.name, before.index)) {
            continue;
        }
        let (written, meant) = (shorten(this.name, 80), shorten(before.name, 80));
        let finding = code::BAD_INDEX
            .says(format!(
                "{written}[{}] goes on counting {meant}, under another name.",
                this.index
            ))
            .fix(format!("Did you mean {meant}?"));
        collector.add(this.span, finding);
        elements[at].name = before.name;
    }
}

fn compare_in_any_case(one: &str, other: &str) -> Ordering {
    // The usual case, and much quicker to tell.
    if one == other {
        return Ordering::Equal;
    }
    let one = one.bytes().map(|byte| byte.to_ascii_lowercase());
    let other = other.bytes().map(|byte| byte.to_ascii_lowercase());
    one.cmp(other)
}

fn check_index(collector: &mut Collector, element: &Element, expected: u64) {
    let index = element.index;
    if index == expected {
        return;
    }
    let name = shorten(element.name, 80);
    let message = if index < expected {
        format!("{name}[{index}] is set twice; the later overwrites the earlier.")
    } else {
        format!("{name}[{expected}] is skipped; effect unknown.")
    };
    collector.add(element.span, code::BAD_INDEX.says(message).fix("Number them in order."));
}
