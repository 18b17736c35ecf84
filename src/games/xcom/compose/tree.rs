//! An entry as it is written. It keeps what the schema does not know, so that editing one key loses no other.

use crate::games::xcom::keys::{self, ENTRY};
use crate::notation::ini::Collector;
use crate::notation::ini::value::{self, Item, Node, Shape, unescape};

#[derive(Clone, Debug, PartialEq)]
pub enum Tree {
    Word(String),
    /// What is between the quotes, as written.
    Quoted(String),
    Struct(Vec<(String, Tree)>),
    List(Vec<Tree>),
}

/// One step down: a key, and for a list the element.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub key: String,
    pub index: Option<usize>,
}

pub fn step(key: &str, index: Option<usize>) -> Step {
    Step {
        key: key.to_owned(),
        index,
    }
}

/// The struct that an address leads to.
pub fn kind_at(address: &[Step]) -> &'static str {
    let inner = |kind, step: &Step| keys::field(kind, &step.key).map_or("", |(_, field)| field.inner_kind());
    address.iter().fold(ENTRY, inner)
}

fn read_struct(kind: &str, items: &[Item]) -> Option<Tree> {
    let mut fields: Vec<(String, Tree)> = Vec::new();
    for item in items {
        let key = item.key.as_ref()?;
        let name = keys::spelling(kind, key.name);
        let field = keys::field(kind, name).map(|(_, field)| field);
        let value = read(field.map_or("", |field| field.inner_kind()), &item.node)?;
        match key.index {
            None => fields.push((name.to_owned(), value)),
            Some(_) if field.is_some_and(|field| field.is_list()) => {
                match fields.iter_mut().find(|(key, _)| key == name) {
                    Some((_, Tree::List(elements))) => elements.push(value),
                    _ => fields.push((name.to_owned(), Tree::List(vec![value]))),
                }
            }
            Some(index) => fields.push((format!("{name}[{index}]"), value)),
        }
    }
    Some(Tree::Struct(fields))
}

fn read(kind: &str, node: &Node) -> Option<Tree> {
    match &node.shape {
        Shape::Bare(word) => Some(Tree::Word(word.to_string())),
        Shape::Quoted(text) => Some(Tree::Quoted(text.to_string())),
        Shape::Group(items) if items.iter().all(|item| item.key.is_none()) && !items.is_empty() => items
            .iter()
            .map(|item| read(kind, &item.node))
            .collect::<Option<_>>()
            .map(Tree::List),
        Shape::Group(items) => read_struct(kind, items),
    }
}

impl Tree {
    /// From an entry's value. `None` if that is no struct, or has values without keys.
    pub fn parse(text: &str) -> Option<Tree> {
        let node = value::parse(&mut Collector::new(text), 0..text.len());
        read(ENTRY, &node).filter(|tree| matches!(tree, Tree::Struct(_)))
    }

    pub fn fields(&self) -> &[(String, Tree)] {
        match self {
            Tree::Struct(fields) => fields,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Tree> {
        self.fields()
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
    }

    pub fn elements(&self, key: &str) -> &[Tree] {
        match self.get(key) {
            Some(Tree::List(elements)) => elements,
            _ => &[],
        }
    }

    /// Empty for a struct or a list.
    pub fn text(&self) -> String {
        match self {
            Tree::Word(word) => word.clone(),
            Tree::Quoted(text) => unescape(text),
            Tree::Struct(_) | Tree::List(_) => String::new(),
        }
    }

    pub fn text_of(&self, key: &str) -> String {
        self.get(key).map(Tree::text).unwrap_or_default()
    }

    pub fn at(&self, address: &[Step]) -> Option<&Tree> {
        address.iter().try_fold(self, |tree, step| match step.index {
            Some(index) => tree.elements(&step.key).get(index),
            None => tree.get(&step.key),
        })
    }

    pub(super) fn at_mut(&mut self, address: &[Step]) -> Option<&mut Tree> {
        address.iter().try_fold(self, |tree, step| {
            let Tree::Struct(fields) = tree else { return None };
            let (_, value) = fields.iter_mut().find(|(name, _)| *name == step.key)?;
            match (step.index, value) {
                (Some(index), Tree::List(elements)) => elements.get_mut(index),
                (Some(_), _) => None,
                (None, value) => Some(value),
            }
        })
    }

    /// The entry's value, with a continuation mark on every line but the last.
    pub fn ini(&self, line_break: &str) -> String {
        self.written(0).replace(NEXT_LINE, &format!(r" \\{line_break}"))
    }

    fn written(&self, depth: usize) -> String {
        match self {
            Tree::Word(word) => word.clone(),
            Tree::Quoted(text) => format!("\"{text}\""),
            Tree::List(elements) => {
                let elements: Vec<String> = elements.iter().map(|element| element.written(depth)).collect();
                format!("({})", elements.join(", "))
            }
            Tree::Struct(fields) if fields.is_empty() => "()".into(),
            Tree::Struct(fields) => {
                let indent = "  ".repeat(depth);
                let mut text = "(".to_owned();
                for (index, (key, value)) in fields.iter().enumerate() {
                    let follows_its_guard = index > 0 && fields[index - 1].0.strip_prefix("Set") == Some(key);
                    text += if index > 0 { "," } else { "" };
                    text += &if follows_its_guard {
                        " ".into()
                    } else {
                        format!("{NEXT_LINE}{indent}  ")
                    };
                    text += &format!("{key}={}", value.written(depth + 1));
                }
                format!("{text}{NEXT_LINE}{indent})")
            }
        }
    }
}

/// Stands for a mark and a line break while an entry is written. A quoted text may hold real ones.
const NEXT_LINE: &str = "\0\n";
