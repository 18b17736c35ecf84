//! The lax JSON that libGDX reads, with the place of every value, so that a file can be changed in one spot.

mod parse;
pub mod splice;

#[cfg(test)]
mod tests;

use std::ops::Range;

use compact_str::CompactString;
pub use parse::parse;

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Its bytes in the text, with any quotes or brackets.
    pub span: Range<usize>,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    /// Text, a number or a truth value. libGDX turns each into whichever a field needs.
    Scalar(CompactString),
    List(Vec<Item>),
    Object(Vec<Item>),
}

/// An element of a list, or a member of an object.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// Empty in a list.
    pub key: CompactString,
    /// In a list it is empty, at the start of the value.
    pub key_span: Range<usize>,
    pub node: Node,
    /// Where the comma after it is. A line break may stand in for one.
    comma: Option<usize>,
}

impl Item {
    pub fn span(&self) -> Range<usize> {
        self.key_span.start..self.node.span.end
    }
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_true(&self) -> bool {
        self.text().is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    /// Whether the key is there, and true.
    pub fn is_set(&self, key: &str) -> bool {
        self.get(key).is_some_and(Node::is_true)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    pub fn items(&self) -> &[Item] {
        match &self.value {
            Value::List(items) | Value::Object(items) => items,
            Value::Null | Value::Scalar(_) => &[],
        }
    }

    /// Of two members with one key, the later counts.
    pub fn position(&self, key: &str) -> Option<usize> {
        self.items().iter().rposition(|item| item.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        Some(&self.items()[self.position(key)?].node)
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    pub fn number_of(&self, key: &str) -> Option<f64> {
        self.text_of(key)?.trim().parse().ok()
    }

    /// The elements of the list under a key.
    pub fn list_of(&self, key: &str) -> impl Iterator<Item = &Node> + use<'_> {
        let items = self.get(key).map_or(&[][..], Node::items);
        items.iter().map(|item| &item.node)
    }

    /// Those of them that are text.
    pub fn texts_of(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.list_of(key).filter_map(Node::text)
    }

    /// What a JSON pointer leads to or, where that is missing, the last value on the way.
    pub fn nearest_to(&self, pointer: &str) -> &Node {
        let mut node = self;
        for step in pointer.split('/').skip(1) {
            let next = match step.parse::<usize>() {
                Ok(index) if node.is_list() => node.items().get(index).map(|item| &item.node),
                _ => node.get(&step.replace("~1", "/").replace("~0", "~")),
            };
            match next {
                Some(next) => node = next,
                None => break,
            }
        }
        node
    }

    /// The value that starts at this byte.
    pub fn at(&self, start: usize) -> Option<&Node> {
        if self.span.start == start {
            return Some(self);
        }
        let items = self.items();
        let holder =
            items.get(items.partition_point(|item| item.node.span.end <= start && item.node.span.start < start))?;
        holder.node.at(start)
    }
}

/// Text in quotes, which libGDX and any other reader of JSON read back the same.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
