//! A value once it has been read by its type.

use crate::notation::ini::Span;

#[derive(Debug)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Text(String),
    List(Vec<Typed>),
    /// The fields that take effect, under the schema's spelling of their keys.
    Struct(Vec<(String, Typed)>),
    /// Wrong, a float (which nothing reads), or of a type that the schema does not describe.
    Other,
}

#[derive(Debug)]
pub struct Typed {
    pub value: Value,
    pub span: Span,
}

/// A struct's fields by key. One that is of another type than asked for counts as absent.
impl Typed {
    pub fn fields(&self) -> &[(String, Typed)] {
        match &self.value {
            Value::Struct(fields) => fields,
            _ => &[],
        }
    }

    /// A list's elements, or else the value itself.
    pub fn each(&self) -> &[Typed] {
        match &self.value {
            Value::List(elements) => elements,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Typed> {
        let (_, field) = self.fields().iter().find(|(name, _)| name == key)?;
        Some(field)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        match &self.get(key)?.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn int(&self, key: &str) -> Option<i64> {
        match self.get(key)?.value {
            Value::Int(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.get(key)
            .is_some_and(|field| matches!(field.value, Value::Bool(true)))
    }

    pub fn list(&self, key: &str) -> Option<&[Typed]> {
        match &self.get(key)?.value {
            Value::List(elements) => Some(elements),
            _ => None,
        }
    }
}
