//! The composer as a state machine. Its state is the line itself, so a pasted line is edited like a composed one.
//! A parameter that is still to be filled holds its type's name, as in the docs.

use std::ops::Range;

use super::judge::{Judge, Ruling};
use super::literal::{Literal, tidy_stats};
use super::location::Location;
use crate::notation::unique::{Mistake, Piece, syntax};

/// A parameter of the line.
#[derive(Clone, Debug, PartialEq)]
pub struct Blank {
    /// Its type, or a choice of types with slashes between.
    pub kinds: String,
    pub span: Range<usize>,
}

/// A value on its way to a parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub blank: Blank,
    /// The parts so far, while `{a} {b}` or a list of stats is being built.
    pub parts: Option<Vec<String>>,
    /// Whether the next word goes into `non-[…]`.
    pub negated: bool,
    /// Whether it is typed rather than chosen.
    pub typed: bool,
    /// In a list of stats, the one whose amount is being typed.
    pub stat: Option<&'static str>,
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
            stat: None,
        }
    }

    pub fn is_stats(&self) -> bool {
        Literal::of(&self.blank.kinds) == Some(Literal::Stats)
    }

    /// Empty unless `{a} {b}` is being built.
    pub fn chosen_parts(&self) -> &[String] {
        self.parts.as_deref().unwrap_or_default()
    }

    fn parts_with(&self, word: &str) -> Vec<String> {
        let mut parts = self.chosen_parts().to_vec();
        if self.negated {
            parts.push(format!("non-[{word}]"));
        } else {
            parts.push(word.to_owned());
        }
        parts
    }
}

impl Composer {
    /// For an object's unique, which may be empty so far.
    pub fn of_line(judge: Judge, location: Option<Location>, line: &str) -> Composer {
        let start = Composer {
            location,
            line: String::new(),
            step: Step::Template,
        };
        match syntax::parse(line) {
            _ if line.is_empty() => start,
            Ok(_) => start.going_on_with(judge, line.to_owned()),
            Err(_) => Composer {
                line: line.to_owned(),
                step: Step::Text,
                ..start
            },
        }
    }

    /// What a step that takes only typed text starts with.
    pub fn text_to_edit(&self) -> &str {
        match &self.step {
            Step::Text => &self.line,
            Step::Value(value) if value.parts.is_none() && !value.negated => {
                let present = &self.line[value.blank.span.clone()];
                if present == value.blank.kinds { "" } else { present }
            }
            _ => "",
        }
    }

    /// Whether text that is typed among choices is an answer rather than a search.
    pub fn is_notation(&self, text: &str) -> bool {
        match &self.step {
            Step::Template => text.contains(['[', '<']),
            Step::Value(value) => {
                let may_be_number =
                    value.blank.kinds == "countable" || value.blank.kinds.contains("mount") || value.is_stats();
                text.contains(['[', '{']) || (may_be_number && text.starts_with(|c: char| "+-(0123456789".contains(c)))
            }
            _ => false,
        }
    }

    /// The parameters of the clauses that the docs know, in order.
    pub fn blanks(&self, judge: Judge) -> Vec<Blank> {
        let Ok(unique) = syntax::parse(&self.line) else {
            return Vec::new();
        };
        let mut blanks = Vec::new();
        for clause in unique.clauses() {
            let Some(documented) = judge.docs.find(&clause.identity) else {
                continue;
            };
            for (kinds, value) in documented.template.types.iter().zip(&clause.parameters) {
                blanks.push(Blank {
                    kinds: kinds.clone(),
                    span: value.span(),
                });
            }
        }
        blanks
    }

    /// What one of this line's parameters holds.
    pub fn text_in(&self, blank: &Blank) -> &str {
        &self.line[blank.span.clone()]
    }

    pub fn unfilled(&self, judge: Judge) -> Vec<Blank> {
        let mut blanks = self.blanks(judge);
        blanks.retain(|blank| self.text_in(blank) == blank.kinds);
        blanks
    }

    /// What the judge says of the line, apart from the parameters that are still to be filled.
    pub fn ruling(&self, judge: Judge) -> Ruling {
        let unfilled = self.unfilled(judge);
        let mut ruling = judge.line(self.location, &self.line);
        ruling
            .findings
            .retain(|(span, _)| unfilled.iter().all(|blank| blank.span != *span));
        ruling
    }

    /// The answer that typed text stands for at this step, and what the judge says of it. Spans are in `text`.
    pub fn read(&self, judge: Judge, text: &str) -> Result<(Answer, Ruling), Mistake> {
        let trimmed = text.trim();
        if trimmed.is_empty() {
            return Err(Mistake::new(0..0, "Nothing is typed yet."));
        }
        if let Step::Value(value) = &self.step {
            if let Some(stat) = value.stat {
                let stat = tidy_stats(&format!("{trimmed} {stat}")).filter(|stats| !stats.contains(','));
                let stat = stat.ok_or(Mistake::new(0..text.len(), "This is not a whole number."))?;
                return Ok((Answer::Word(stat), Ruling::default()));
            }
            if value.is_stats()
                && let Some(stats) = tidy_stats(text)
            {
                return Ok((Answer::Word(stats), Ruling::default()));
            }
            let ruling = judge_typed_value(judge, &value.blank, text)?;
            // The game shows the line as it is written.
            let lacks_sign = value.blank.kinds == "relativeAmount" && trimmed.starts_with(|c: char| c.is_ascii_digit());
            let sign = if lacks_sign { "+" } else { "" };
            return Ok((Answer::Word(format!("{sign}{trimmed}")), ruling));
        }
        // A line with other mistakes is taken, so that the review can mend them.
        syntax::parse(text)?;
        let ruling = self.reviewing(text.into()).ruling(judge);
        Ok((Answer::Line(trimmed.into()), ruling))
    }

    /// The state after an answer.
    pub fn after(&self, judge: Judge, answer: &Answer) -> Composer {
        match (answer, &self.step) {
            (Answer::Location(location), _) => Composer {
                location: Some(*location),
                line: String::new(),
                step: Step::Template,
            },
            (Answer::Go(step), _) => Composer {
                step: step.clone(),
                ..self.clone()
            },
            (Answer::Line(line), _) => self.going_on_with(judge, line.clone()),
            (Answer::Word(word), Step::Value(value)) => self.after_word(judge, value, word),
            (Answer::Word(_) | Answer::Enough | Answer::Finish, _) => self.going_on_with(judge, self.line.clone()),
        }
    }

    fn after_word(&self, judge: Judge, value: &Value, word: &str) -> Composer {
        let parts = value.parts_with(word);
        let text = if value.is_stats() {
            parts.join(", ")
        } else {
            filter_text(&parts)
        };
        let mut line = self.line.clone();
        line.replace_range(value.blank.span.clone(), &text);
        if value.parts.is_none() {
            return self.going_on_with(judge, line);
        }

        // `{a} {b}` stays on its parameter until the answer is `Enough`.
        let mut next_part = Value::of(value.blank.clone());
        next_part.blank.span.end = value.blank.span.start + text.len();
        next_part.parts = Some(parts);
        Composer {
            location: self.location,
            line,
            step: Step::Value(next_part),
        }
    }

    /// The state with this line, at its first parameter left to fill, or else at the review.
    fn going_on_with(&self, judge: Judge, line: String) -> Composer {
        let mut next = self.reviewing(line);
        if let Some(blank) = next.unfilled(judge).into_iter().next() {
            next.step = Step::Value(Value::of(blank));
        }
        next
    }

    fn reviewing(&self, line: String) -> Composer {
        Composer {
            location: self.location,
            line,
            step: Step::Review,
        }
    }
}

/// One part as it is, and several as `{a} {b}`.
fn filter_text(parts: &[String]) -> String {
    if let [only] = parts {
        return only.clone();
    }
    let braced: Vec<String> = parts.iter().map(|part| format!("{{{part}}}")).collect();
    braced.join(" ")
}

/// Refuses a value with an error. One with a warning is taken.
fn judge_typed_value(judge: Judge, blank: &Blank, text: &str) -> Result<Ruling, Mistake> {
    if !is_one_parameter(text) {
        return Err(Mistake::new(0..text.len(), "Its square brackets do not pair up."));
    }
    let mut ruling = Ruling::default();
    judge.parameter(&blank.kinds, Piece::whole(text).trim(), &mut ruling);
    if let Some((span, error)) = ruling.first_error() {
        return Err(Mistake::new(span.clone(), &error.message));
    }
    Ok(ruling)
}

/// Whether the text stays inside the brackets that it will stand in.
fn is_one_parameter(text: &str) -> bool {
    let bracketed = format!("[{text}]");
    syntax::parse(&bracketed).is_ok_and(|unique| unique.main.identity == "[]" && unique.modifiers.is_empty())
}
