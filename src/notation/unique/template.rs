//! Templates: lines whose parameters name their types, as in `within [radius] hexes`.

use super::{Mistake, syntax};

#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    pub text: String,
    pub identity: String,
    /// The type of each parameter.
    pub types: Vec<String>,
}

impl Template {
    /// A modifier's template is given without its angle brackets.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let unique = syntax::parse(text)?;
        if let Some(modifier) = unique.modifiers.first() {
            return Err(Mistake::new(
                modifier.span.clone(),
                "A template has no modifiers of its own.",
            ));
        }
        let types = unique.main.parameters.iter().map(|own| own.text.to_owned()).collect();
        Ok(Template {
            text: text.trim().to_owned(),
            identity: unique.main.identity,
            types,
        })
    }

    /// The line with these values. Where they run out, the type's name stands in.
    pub fn fill<S: AsRef<str>>(&self, values: &[S]) -> String {
        let value = |n: usize| {
            values
                .get(n)
                .map(AsRef::as_ref)
                .or(self.types.get(n).map(String::as_str))
        };
        let parts = self.identity.split("[]").enumerate();
        parts
            .map(|(n, part)| {
                value(n)
                    .filter(|_| n < self.types.len())
                    .map_or(part.to_owned(), |value| format!("{part}[{value}]"))
            })
            .collect()
    }
}

/// Text with letter case, spacing, underscores and plural endings evened out, for vocabularies that forgive those.
pub fn loosely(text: &str) -> String {
    fn singular(word: &str) -> String {
        let stem = |end, new: &str| word.strip_suffix(end).map(|stem| format!("{stem}{new}"));
        stem("ies", "y")
            .or_else(|| stem("xes", "x"))
            .or_else(|| stem("s", ""))
            .unwrap_or(word.to_owned())
    }
    text.to_lowercase()
        .replace("[]", " [] ")
        .replace('_', " ")
        .split_whitespace()
        .map(singular)
        .collect::<Vec<_>>()
        .join(" ")
}
