//! The composer as a state machine. Its state is the line itself, so a pasted line is edited like a composed one.
//! A parameter that is still to be filled holds its type's name, as in the docs.

use std::ops::Range;

use super::judge::{Judge, Ruling};
use super::location::Location;
use crate::notation::unique::{Mistake, Piece, syntax};

/// A parameter of the line.
#[derive(Clone, Debug, PartialEq)]
pub struct Blank {
    pub kinds: String,
    pub span: Range<usize>,
}

/// A value on its way to a parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub blank: Blank,
    /// The parts so far, while `{a} {b}` is being built.
    pub parts: Option<Vec<String>>,
    /// Whether the next word goes into `non-[…]`.
    pub negated: bool,
    /// Whether it is typed rather than chosen.
    pub typed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Step {
    #[default]
    Location,
    Template,
    Value(Value),
    Modifier,
    /// The whole line, as text.
    Text,
    Review,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Location(Location),
    /// A whole line, in place of the present one.
    Line(String),
    Word(String),
    /// Ends a `{a} {b}`.
    Enough,
    Go(Step),
    Finish,
}

#[derive(Clone, Debug, Default)]
pub struct Composer {
    pub location: Option<Location>,
    pub line: String,
    pub step: Step,
}

impl Value {
    pub fn of(blank: Blank) -> Self {
        Value {
            blank,
            parts: None,
            negated: false,
            typed: false,
        }
    }

    /// The parameter's text with this word added.
    fn with(&self, word: &str) -> String {
        match self.parts_with(word).as_slice() {
            [one] => one.clone(),
            parts => parts
                .iter()
                .map(|part| format!("{{{part}}}"))
                .collect::<Vec<_>>()
                .join(" "),
        }
    }

    fn parts_with(&self, word: &str) -> Vec<String> {
        let last = if self.negated {
            format!("non-[{word}]")
        } else {
            word.to_owned()
        };
        self.parts.iter().flatten().cloned().chain([last]).collect()
    }
}

fn first_error(ruling: Ruling) -> Result<Ruling, Mistake> {
    match ruling.findings.iter().find(|(_, finding)| finding.is_error()) {
        Some((span, finding)) => Err(Mistake::new(span.clone(), &finding.message)),
        None => Ok(ruling),
    }
}

impl Composer {
    /// The parameters of the clauses that the docs know, in order.
    pub fn blanks(&self, judge: Judge) -> Vec<Blank> {
        let Ok(unique) = syntax::parse(&self.line) else {
            return Vec::new();
        };
        let known = [&unique.main].into_iter().chain(&unique.modifiers);
        known
            .filter_map(|clause| {
                Some(
                    judge
                        .docs
                        .find(&clause.identity)?
                        .template
                        .types
                        .iter()
                        .zip(&clause.parameters),
                )
            })
            .flatten()
            .map(|(kinds, value)| Blank {
                kinds: kinds.clone(),
                span: value.span(),
            })
            .collect()
    }

    pub fn unfilled(&self, judge: Judge) -> Vec<Blank> {
        self.blanks(judge)
            .into_iter()
            .filter(|blank| self.line[blank.span.clone()] == blank.kinds)
            .collect()
    }

    /// What the judge says of the line, apart from the parameters that are still to be filled.
    pub fn ruling(&self, judge: Judge) -> Ruling {
        let (mut ruling, unfilled) = (judge.line(self.location, &self.line), self.unfilled(judge));
        ruling
            .findings
            .retain(|(span, _)| unfilled.iter().all(|blank| blank.span != *span));
        ruling
    }

    pub fn with_line(&self, line: String) -> Composer {
        Composer {
            location: self.location,
            line,
            step: Step::Review,
        }
    }

    /// The answer that typed text stands for at this step, and what the judge says of it. Spans are in `text`.
    pub fn read(&self, judge: Judge, text: &str) -> Result<(Answer, Ruling), Mistake> {
        if text.trim().is_empty() {
            return Err(Mistake::new(0..0, "Nothing is typed yet."));
        }
        if let Step::Value(value) = &self.step {
            let bracketed = format!("[{text}]");
            if !syntax::parse(&bracketed).is_ok_and(|own| own.main.identity == "[]" && own.modifiers.is_empty()) {
                return Err(Mistake::new(0..text.len(), "Its square brackets do not pair up."));
            }
            let mut ruling = Ruling::default();
            judge.parameter(&value.blank.kinds, Piece::whole(text).trim(), &mut ruling);
            return Ok((Answer::Word(text.trim().into()), first_error(ruling)?));
        }
        // A line with other mistakes is taken, so that the review can mend them.
        syntax::parse(text)?;
        Ok((
            Answer::Line(text.trim().into()),
            self.with_line(text.into()).ruling(judge),
        ))
    }

    /// The state after an answer. Its step is the first parameter left to fill, or else the review.
    pub fn after(&self, judge: Judge, answer: &Answer) -> Composer {
        let filled = |value: &Value, word: &str| {
            let mut line = self.line.clone();
            line.replace_range(value.blank.span.clone(), &value.with(word));
            self.with_line(line)
        };
        let mut next = match (answer, &self.step) {
            (Answer::Location(location), _) => {
                return Composer {
                    location: Some(*location),
                    line: String::new(),
                    step: Step::Template,
                };
            }
            (Answer::Go(step), _) => {
                return Composer {
                    step: step.clone(),
                    ..self.clone()
                };
            }
            (Answer::Word(word), Step::Value(value)) if value.parts.is_some() => {
                let blank = &value.blank;
                let span = blank.span.start..blank.span.start + value.with(word).len();
                let parts = Some(value.parts_with(word));
                let step = Step::Value(Value {
                    parts,
                    ..Value::of(Blank { span, ..blank.clone() })
                });
                return Composer {
                    step,
                    ..filled(value, word)
                };
            }
            (Answer::Word(word), Step::Value(value)) => filled(value, word),
            (Answer::Line(line), _) => self.with_line(line.clone()),
            _ => self.with_line(self.line.clone()),
        };
        if let Some(blank) = next.unfilled(judge).into_iter().next() {
            next.step = Step::Value(Value::of(blank));
        }
        next
    }
}
