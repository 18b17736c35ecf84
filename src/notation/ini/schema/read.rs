//! A node read as the type that the schema gives it.

use super::{Schema, Typed, Value, element_type, structs};
use crate::model::Finding;
use crate::model::text::{join, nearest, quote};
use crate::notation::edits::Edit;
use crate::notation::ini::value::{Item, Node, Shape, unescape};
use crate::notation::ini::{Collector, code};

const PLAIN_TYPES: [&str; 5] = ["bool", "int", "float", "name", "string"];

impl Schema {
    /// Reads `node` as the type `kind`, and reports whatever does not fit.
    pub fn read(&self, collector: &mut Collector, kind: &str, node: &Node) -> Typed {
        let value = match self.read_value(collector, kind, node) {
            Ok(value) => value,
            Err(finding) => {
                collector.add(&node.span, *finding);
                Value::Other
            }
        };
        Typed {
            value,
            span: node.span.clone(),
        }
    }

    /// Fails if the node as a whole is no such value. Mistakes inside it go to the collector.
    fn read_value(&self, collector: &mut Collector, kind: &str, node: &Node) -> Result<Value, Box<Finding>> {
        if let Some(element) = element_type(kind) {
            return Ok(Value::List(self.read_list(collector, element, node)));
        }
        if let Some((kind, fields)) = self.structs.get_key_value(kind) {
            return match &node.shape {
                Shape::Group(items) if items.is_empty() || has_keys(items) => {
                    Ok(structs::read(self, collector, kind, fields, items))
                }
                _ => Err(wrong_type("a struct such as (Key=Value)")),
            };
        }
        match node.shape {
            Shape::Bare(text) | Shape::Quoted(text) => self.read_single(kind, text),
            Shape::Group(_) => {
                if PLAIN_TYPES.contains(&kind) || self.enums.contains_key(kind) {
                    return Err(wrong_type("a single value, without parentheses"));
                }
                Ok(Value::Other)
            }
        }
    }

    fn read_list(&self, collector: &mut Collector, element: &str, node: &Node) -> Vec<Typed> {
        if let Shape::Group(items) = &node.shape
            && !has_keys(items)
        {
            return items
                .iter()
                .map(|item| self.read(collector, element, &item.node))
                .collect();
        }
        let finding = code::NOT_A_LIST
            .says("A list belongs here; effect unknown.")
            .fix("Put another pair of parentheses round it.");
        let parentheses = if node.span.is_empty() {
            Vec::new()
        } else {
            vec![Edit::insert(node.span.start, "("), Edit::insert(node.span.end, ")")]
        };
        collector.add(&node.span, finding.with_edits(parentheses));
        // Read as the one element that was meant, so that it is still checked.
        vec![self.read(collector, element, node)]
    }

    fn read_single(&self, kind: &str, text: &str) -> Result<Value, Box<Finding>> {
        match kind {
            "bool" => match text.to_ascii_lowercase().as_str() {
                "true" | "1" => Ok(Value::Bool(true)),
                "false" | "0" => Ok(Value::Bool(false)),
                _ => Err(wrong_type("true or false")),
            },
            "int" => match text.parse::<i32>() {
                Ok(number) => Ok(Value::Int(number.into())),
                Err(_) => Err(wrong_type("a whole number")),
            },
            "float" => match text.trim_end_matches(['f', 'F']).parse::<f32>() {
                Ok(number) if number.is_finite() => Ok(Value::Other),
                _ => Err(wrong_type("a number such as 1.5")),
            },
            "name" | "string" => Ok(Value::Text(unescape(text))),
            _ => self.read_enum(kind, text),
        }
    }

    fn read_enum(&self, kind: &str, word: &str) -> Result<Value, Box<Finding>> {
        let Some(variants) = self.enums.get(kind) else {
            return Ok(Value::Other);
        };
        if let Some(variant) = find_variant(variants, word) {
            return Ok(Value::Text(variant.clone()));
        }
        let family = self
            .enums
            .iter()
            .find(|(_, others)| find_variant(others, word).is_some());
        let fault = match family {
            Some((family, _)) => format!("belongs to {family}, not {kind}"),
            None => "is unknown".to_owned(),
        };
        let finding = code::BAD_ENUM
            .says(format!("{} {fault}; effect unknown.", quote(word)))
            .fix(format!("Write {}.", suggest_variant(variants, word)));
        Err(Box::new(finding))
    }
}

fn has_keys(items: &[Item]) -> bool {
    items.iter().any(|item| item.key.is_some())
}

fn find_variant<'v>(variants: &'v [String], word: &str) -> Option<&'v String> {
    variants.iter().find(|variant| variant.eq_ignore_ascii_case(word))
}

/// The variant that was probably meant, or else all of them.
fn suggest_variant(variants: &[String], word: &str) -> String {
    // Families differ in their prefixes, so `eOne_Merge` is most likely a slip for `eOther_Merge`.
    let ending = word.rsplit('_').next();
    if let Some(variant) = variants.iter().find(|variant| variant.rsplit('_').next() == ending) {
        return variant.clone();
    }
    match nearest(word, variants.iter().map(String::as_str)) {
        Some(variant) => variant.to_owned(),
        None => join(variants, "or"),
    }
}

fn wrong_type(wanted: &str) -> Box<Finding> {
    let finding = code::WRONG_TYPE
        .says(format!("This must be {wanted}; effect unknown."))
        .fix(format!("Write {wanted}."));
    Box::new(finding)
}
