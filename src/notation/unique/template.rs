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
        let types = unique
            .main
            .parameters
            .iter()
            .map(|parameter| parameter.text.to_owned())
            .collect();
        Ok(Template {
            text: text.trim().to_owned(),
            identity: unique.main.identity,
            types,
        })
    }

    /// The line with these values. Where they run out, the type's name stands in.
    pub fn fill<S: AsRef<str>>(&self, values: &[S]) -> String {
        let mut line = String::new();
        for (index, words) in self.identity.split("[]").enumerate() {
            line += words;
            // No parameter follows the last words.
            if let Some(type_name) = self.types.get(index) {
                let value = values.get(index).map_or(type_name.as_str(), AsRef::as_ref);
                line += &format!("[{value}]");
            }
        }
        line
    }
}

/// Text with letter case, spacing, underscores and plural endings evened out, for vocabularies that forgive those.
pub fn loosely(text: &str) -> String {
    let spaced = text.to_lowercase().replace("[]", " [] ").replace('_', " ");
    let words: Vec<String> = spaced.split_whitespace().map(singular).collect();
    words.join(" ")
}

pub fn singular(word: &str) -> String {
    for (plural_ending, ending) in [("ies", "y"), ("xes", "x"), ("s", "")] {
        if let Some(stem) = word.strip_suffix(plural_ending) {
            return format!("{stem}{ending}");
        }
    }
    word.to_owned()
}
