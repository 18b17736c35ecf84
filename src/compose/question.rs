//! What a wizard's step shows, with no word on how it is drawn.

use crate::model::Finding;
use crate::notation::search::Words;
use crate::rules::Offer;
use crate::rules::text::TextRule;

pub struct Question<A> {
    pub title: String,
    /// Earlier and fixed answers that bear on this one.
    pub facts: Vec<(String, String)>,
    pub hint: String,
    pub ask: Ask<A>,
}

pub enum Ask<A> {
    Text { value: String, rule: TextRule },
    Choose(Choices<A>),
}

pub struct Choices<A> {
    pub all: Vec<Choice<A>>,
    pub start: usize,
    pub grid: bool,
    /// Words of the choices, to offer as category tabs.
    pub tabs: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Status {
    #[default]
    Open,
    /// Offered, with more to say than its row has room for.
    Noted(String),
    /// Offered, with something to beware of.
    Warned(String),
    /// Offered, but it depends on a fact that we lack.
    Unchecked(String),
    /// A row of the review whose value must be mended.
    Broken(String),
    /// Not offered. `with` holds the slots whose picks it conflicts with.
    Refused { reason: String, with: Vec<usize> },
}

impl From<Option<Finding>> for Status {
    fn from(finding: Option<Finding>) -> Self {
        match finding {
            Some(finding) if finding.is_error() => Status::refused(finding.message),
            Some(finding) => Status::Warned(finding.message),
            None => Status::Open,
        }
    }
}

impl From<Offer> for Status {
    fn from(offer: Offer) -> Self {
        match offer {
            Offer::Legal => Status::Open,
            Offer::Unchecked(finding) => Status::Unchecked(finding.message),
            Offer::Refused(objection) => Status::Refused {
                reason: objection.finding.message,
                with: objection.with,
            },
        }
    }
}

impl Status {
    pub fn refused(reason: impl Into<String>) -> Self {
        Status::Refused {
            reason: reason.into(),
            with: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Choice<A> {
    pub answer: A,
    pub glyph: String,
    pub label: String,
    pub detail: String,
    pub status: Status,
    /// An action such as "compose a new one": it stays listed whatever is searched for.
    pub pinned: bool,
    pub words: Words,
}

impl<A> Choice<A> {
    pub fn new(label: impl Into<String>, answer: A) -> Self {
        let (glyph, detail, words) = Default::default();
        Choice {
            answer,
            glyph,
            label: label.into(),
            detail,
            status: Status::Open,
            pinned: false,
            words,
        }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Choice {
            detail: detail.into(),
            ..self
        }
    }

    pub fn glyph(self, glyph: impl Into<String>) -> Self {
        Choice {
            glyph: glyph.into(),
            ..self
        }
    }

    pub fn status(self, status: impl Into<Status>) -> Self {
        Choice {
            status: status.into(),
            ..self
        }
    }

    pub fn words(self, words: Words) -> Self {
        Choice { words, ..self }
    }

    pub fn pinned(self) -> Self {
        Choice { pinned: true, ..self }
    }

    pub fn is_offered(&self) -> bool {
        !matches!(self.status, Status::Refused { .. })
    }
}

impl<A: PartialEq> Ask<A> {
    /// Starts on `current` if that is offered, and else on the first choice with nothing against it.
    pub fn choose(choices: Vec<Choice<A>>, current: Option<A>) -> Self {
        let start = (choices
            .iter()
            .position(|choice| choice.is_offered() && Some(&choice.answer) == current.as_ref()))
        .or_else(|| choices.iter().position(|choice| choice.status == Status::Open))
        .or_else(|| choices.iter().position(Choice::is_offered));
        Ask::list(choices, start.unwrap_or(0))
    }
}

impl<A> Ask<A> {
    pub fn list(all: Vec<Choice<A>>, start: usize) -> Self {
        Ask::Choose(Choices {
            all,
            start,
            grid: false,
            tabs: Vec::new(),
        })
    }

    pub fn into_grid(mut self) -> Self {
        if let Ask::Choose(choices) = &mut self {
            choices.grid = true;
        }
        self
    }

    /// Keeps the categories that would narrow the list: those that some offered choices have, and some lack.
    pub fn with_tabs(mut self, categories: Vec<String>) -> Self {
        if let Ask::Choose(Choices { all, tabs, .. }) = &mut self {
            let offered = || all.iter().filter(|choice| choice.is_offered() && !choice.pinned);
            let narrows = |word: &String| {
                [true, false]
                    .iter()
                    .all(|has| offered().any(|choice| choice.words.has(word) == *has))
            };
            *tabs = categories.into_iter().filter(narrows).collect();
        }
        self
    }
}
