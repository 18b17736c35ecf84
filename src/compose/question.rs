//! What a wizard's step shows, with no word on how it is drawn.

use std::sync::Arc;

use crate::model::Finding;
use crate::roster::view::facets::{Facet, Facets};
use crate::rules::Offer;
use crate::rules::text::TextRule;

pub struct Question<A> {
    pub title: String,
    /// Earlier and fixed answers that bear on this one.
    pub facts: Vec<Fact>,
    pub hint: String,
    pub ask: Ask<A>,
}

impl<A> Question<A> {
    pub fn new(title: impl Into<String>, hint: impl Into<String>, ask: Ask<A>) -> Self {
        Question {
            title: title.into(),
            facts: Vec::new(),
            hint: hint.into(),
            ask,
        }
    }
}

pub struct Fact {
    pub label: String,
    pub value: String,
}

pub enum Ask<A> {
    /// With no rule, any one line will do.
    Text {
        value: String,
        rule: Option<TextRule>,
    },
    Choose(Choices<A>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    List,
    /// A list in which every choice has its note beneath it.
    Explained,
    Grid,
    /// Side by side on one row, each taken by its key, with no search.
    InLine,
}

pub struct Heading {
    pub title: &'static str,
    /// Its share of the room that is left; 0 for a column as wide as its title.
    pub weight: usize,
}

impl Heading {
    pub fn narrow(title: &'static str) -> Self {
        Heading::wide(title, 0)
    }

    pub fn wide(title: &'static str, weight: usize) -> Self {
        Heading { title, weight }
    }
}

/// When a choice is listed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    WhenItMatches,
    /// An action such as "compose a new one", which leads the choices.
    Always,
    /// An offer to make what was searched for, which ends them.
    WhenNoneIsNamedSo,
}

pub struct Choices<A> {
    pub all: Vec<Choice<A>>,
    pub start: usize,
    pub shape: Shape,
    /// What the empty search line says. With none, a short list has no such line.
    pub prompt: String,
    /// For the choices' cells.
    pub headings: Vec<Heading>,
    /// Facets of the choices, to offer as category tabs.
    pub tabs: Vec<Facet>,
    /// Whether the likeliest come first, an order that a search then keeps.
    pub is_ranked: bool,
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
    /// What it has to say, which may be nothing.
    pub fn text(&self) -> &str {
        match self {
            Status::Open => "",
            Status::Noted(text) | Status::Warned(text) | Status::Unchecked(text) | Status::Broken(text) => text,
            Status::Refused { reason, .. } => reason,
        }
    }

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
    /// Ends its row, and is never cut.
    pub figure: String,
    pub status: Status,
    /// What to type to take it at once. Empty where nothing does.
    pub key: String,
    /// One for each of the list's headings, or none.
    pub cells: Vec<String>,
    /// More text to find it by, which its row does not show. With it, its detail and facets are searched too.
    pub unseen: Option<Arc<str>>,
    pub presence: Presence,
    pub facets: Facets,
}

impl<A> Choice<A> {
    pub fn new(label: impl Into<String>, answer: A) -> Self {
        Choice {
            answer,
            glyph: String::new(),
            label: label.into(),
            detail: String::new(),
            figure: String::new(),
            status: Status::Open,
            key: String::new(),
            cells: Vec::new(),
            unseen: None,
            presence: Presence::WhenItMatches,
            facets: Facets::default(),
        }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Choice {
            detail: detail.into(),
            ..self
        }
    }

    pub fn found_by(self, text: impl Into<Arc<str>>) -> Self {
        Choice {
            unseen: Some(text.into()),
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

    pub fn note(self, note: impl Into<String>) -> Self {
        self.status(Status::Noted(note.into()))
    }

    pub fn facets(self, facets: Facets) -> Self {
        Choice { facets, ..self }
    }

    pub fn key(self, key: impl ToString) -> Self {
        Choice {
            key: key.to_string(),
            ..self
        }
    }

    pub fn pinned(self) -> Self {
        Choice {
            presence: Presence::Always,
            ..self
        }
    }

    /// Its answer, or why that cannot be taken.
    pub fn offered_answer(&self) -> Result<&A, String> {
        if self.is_offered() {
            Ok(&self.answer)
        } else {
            Err(self.status.text().to_owned())
        }
    }

    pub fn is_offered(&self) -> bool {
        !matches!(self.status, Status::Refused { .. })
    }
}

impl<A: PartialEq> Ask<A> {
    /// Starts on `current` if that is offered, and else on the first choice with nothing against it.
    pub fn choose(choices: Vec<Choice<A>>, current: Option<A>) -> Self {
        let is_current = |choice: &Choice<A>| choice.is_offered() && Some(&choice.answer) == current.as_ref();
        let start = choices
            .iter()
            .position(is_current)
            .or_else(|| {
                choices
                    .iter()
                    .position(|choice| matches!(choice.status, Status::Open | Status::Noted(_)))
            })
            .or_else(|| choices.iter().position(Choice::is_offered));
        Ask::list(choices, start.unwrap_or(0))
    }
}

impl<A> Choices<A> {
    /// The same choices with other answers. Those that get none are left out.
    pub fn filter_map<B>(self, answer_for: impl Fn(&Choice<A>) -> Option<B>) -> Choices<B> {
        let mut all = Vec::new();
        let mut start = 0;
        for (index, choice) in self.all.into_iter().enumerate() {
            let Some(answer) = answer_for(&choice) else { continue };
            if index == self.start {
                start = all.len();
            }
            all.push(Choice {
                answer,
                glyph: choice.glyph,
                label: choice.label,
                detail: choice.detail,
                figure: choice.figure,
                status: choice.status,
                key: choice.key,
                cells: choice.cells,
                unseen: choice.unseen,
                presence: choice.presence,
                facets: choice.facets,
            });
        }
        Choices {
            all,
            start,
            shape: self.shape,
            prompt: self.prompt,
            headings: self.headings,
            tabs: self.tabs,
            is_ranked: self.is_ranked,
        }
    }
}

impl<A> Ask<A> {
    pub fn list(all: Vec<Choice<A>>, start: usize) -> Self {
        Ask::Choose(Choices {
            all,
            start,
            shape: Shape::List,
            prompt: String::new(),
            headings: Vec::new(),
            tabs: Vec::new(),
            is_ranked: false,
        })
    }

    fn changing(mut self, change: impl FnOnce(&mut Choices<A>)) -> Self {
        if let Ask::Choose(choices) = &mut self {
            change(choices);
        }
        self
    }

    pub fn shaped(self, shape: Shape) -> Self {
        self.changing(|choices| choices.shape = shape)
    }

    pub fn ranked(self) -> Self {
        self.changing(|choices| choices.is_ranked = true)
    }

    pub fn prompting(self, prompt: impl Into<String>) -> Self {
        self.changing(|choices| choices.prompt = prompt.into())
    }

    pub fn with_headings(self, headings: Vec<Heading>) -> Self {
        self.changing(|choices| choices.headings = headings)
    }

    /// Keeps the categories that would narrow the list: those that some offered choices have, and some lack.
    pub fn with_tabs(mut self, categories: Vec<Facet>) -> Self {
        let Ask::Choose(Choices { all, tabs, .. }) = &mut self else {
            return self;
        };
        let offered: Vec<&Choice<A>> = all
            .iter()
            .filter(|choice| choice.is_offered() && choice.presence == Presence::WhenItMatches)
            .collect();
        for category in categories {
            let has_it = |choice: &&Choice<A>| choice.facets.has(&category);
            if offered.iter().any(has_it) && !offered.iter().all(has_it) {
                tabs.push(category);
            }
        }
        self
    }
}
