//! What a check reports. Every checker, for every game, speaks in these.

use std::ops::Range;

use serde::{Serialize, Serializer};

use super::text::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn word(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }
}

/// A kind of finding. Scripts depend on `name`, so it never changes.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    pub severity: Severity,
    pub meaning: &'static str,
}

/// Declares codes once, for both the checker and the manual's table (`ALL`).
macro_rules! codes {
    ($($constant:ident $severity:ident $name:literal $meaning:literal;)*) => {
        $(pub const $constant: &$crate::model::Code = &$crate::model::Code {
            name: $name,
            severity: $crate::model::Severity::$severity,
            meaning: $meaning,
        };)*
        #[cfg(test)]
        pub const ALL: &[&$crate::model::Code] = &[$($constant),*];
    };
}
pub(crate) use codes;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub severity: Severity,
    #[serde(serialize_with = "code_name")]
    pub code: &'static Code,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub file: String,
    /// A JSON pointer.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub path: String,
    /// From 1, for the text formats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// In characters, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    #[serde(flatten)]
    pub end: Option<End>,
    pub message: String,
    #[serde(flatten)]
    pub fix: Fix,
    /// Where else the same is found, for a report that shows it once.
    #[serde(skip)]
    pub repeats: Option<Box<str>>,
    /// The source line, and the bytes of it to underline.
    #[serde(skip)]
    pub excerpt: Option<Box<(String, Range<usize>)>>,
}

/// The place just after the last character of some text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct End {
    pub end_line: u32,
    pub end_column: u32,
}

/// A sure fix as another program can make it: one stretch of the file, and its new text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlacedFix {
    pub line: u32,
    pub column: u32,
    #[serde(flatten)]
    pub end: End,
    pub text: String,
}

/// What to do about a finding. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Fix {
    /// In words, for the user.
    #[serde(rename = "fix", skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    /// To the text that the finding is about.
    #[serde(skip)]
    pub edits: Vec<Edit>,
    /// The edits for each other thing that the writer may have meant.
    #[serde(skip)]
    pub alternatives: Box<[Vec<Edit>]>,
    /// Why a person has to look at the edits before they are made.
    #[serde(skip)]
    pub doubt: Option<String>,
    /// Set when a finding with a sure fix is placed in its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replacement: Option<Box<PlacedFix>>,
}

impl Fix {
    pub fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Whether it can be made without asking.
    pub fn is_sure(&self) -> bool {
        self.has_edits() && self.doubt.is_none()
    }

    pub fn doubt_because(&mut self, reason: impl Into<String>) {
        self.doubt = Some(reason.into());
        self.replacement = None;
    }

    /// Number 0 is the likeliest, and the alternatives follow.
    pub fn choice(&self, number: usize) -> &[Edit] {
        match number.checked_sub(1) {
            None => &self.edits,
            Some(index) => self.alternatives.get(index).map_or(&[], Vec::as_slice),
        }
    }
}

/// New text for some bytes of a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Range<usize>, text: impl Into<String>) -> Edit {
        Edit {
            span,
            text: text.into(),
        }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Edit {
        Edit::replace(at..at, text)
    }
}

fn code_name<S: Serializer>(code: &&'static Code, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(code.name)
}

impl Code {
    pub fn says(&'static self, message: impl Into<String>) -> Finding {
        Finding {
            severity: self.severity,
            code: self,
            file: String::new(),
            path: String::new(),
            line: None,
            column: None,
            end: None,
            repeats: None,
            message: message.into(),
            fix: Fix::default(),
            excerpt: None,
        }
    }
}

impl Finding {
    /// Puts one more step in front of the path, as a finding travels outwards from its field.
    pub fn under(mut self, step: impl ToString) -> Self {
        self.path = format!(
            "/{}{}",
            step.to_string().replace('~', "~0").replace('/', "~1"),
            self.path
        );
        self
    }

    pub fn fix(mut self, advice: impl Into<String>) -> Self {
        self.fix.advice = Some(advice.into());
        self
    }

    /// The edits that carry out its fix.
    pub fn with_edits(mut self, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.fix.edits.extend(edits);
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Legal,
    /// It depends on a fact that we lack.
    Unchecked,
    Illegal,
}

impl Verdict {
    pub const ALL: [Verdict; 3] = [Verdict::Legal, Verdict::Unchecked, Verdict::Illegal];

    pub fn word(self) -> &'static str {
        match self {
            Verdict::Legal => "legal",
            Verdict::Unchecked => "unchecked",
            Verdict::Illegal => "illegal",
        }
    }
}

/// `2 errors, 1 warning`, and the notes if there are any.
pub fn tally<'a>(findings: impl IntoIterator<Item = &'a Finding> + Clone) -> String {
    let mut parts = Vec::new();
    for severity in [Severity::Error, Severity::Warning, Severity::Note] {
        let found = findings
            .clone()
            .into_iter()
            .filter(|finding| finding.severity == severity)
            .count();
        if found > 0 || severity != Severity::Note {
            parts.push(count(found, severity.word()));
        }
    }
    parts.join(", ")
}
