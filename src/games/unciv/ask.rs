//! The composer's questions. A choice is refused when the judge would find an error in the line that it makes.

use foldhash::HashSet;

use super::code;
use super::composer::{Answer, Composer, Step, Value};
use super::docs::Documented;
use super::judge::Judge;
use super::location::{Location, WRITABLE};
use super::parameter::written;
use super::types::{Legal, is_made_of_words, takes_braces, takes_negation};
use crate::compose::{Ask, Choice, Question, Status};
use crate::model::text::{a, capital, count, shorten};
use crate::notation::unique::syntax;

type Choices = Vec<Choice<Answer>>;

fn go(label: impl Into<String>, step: Step) -> Choice<Answer> {
    Choice::new(label, Answer::Go(step))
}

/// What an entry's row says: the judge's objection, or else the docs' remark.
fn status(entry: &Documented, objection: Option<String>) -> Status {
    match objection {
        Some(reason) => Status::refused(reason),
        None if entry.remark.is_empty() => Status::Open,
        None => Status::Noted(shorten(&entry.remark, 140).into_owned()),
    }
}

fn locations(judge: Judge) -> Choices {
    let choice = |(location, file): &(Location, &str)| {
        let n = judge
            .docs
            .uniques()
            .filter(|entry| location.accepts(&entry.targets))
            .count();
        Choice::new(location.0, Answer::Location(*location)).detail(format!("{file}, {}", count(n, "template")))
    };
    WRITABLE.iter().map(choice).collect()
}

impl Composer {
    pub fn question(&self, judge: Judge) -> Question<Answer> {
        let judge = Judge {
            suggests: false,
            ..judge
        };
        let (title, hint, choices) = match &self.step {
            Step::Location => ("Where will it stand?".into(), String::new(), locations(judge)),
            Step::Template => (
                "Template".into(),
                "Search, or paste a whole line to edit.".into(),
                self.templates(judge),
            ),
            Step::Value(value) => (
                capital(&a(&value.blank.kinds)),
                hint(judge, value),
                values(judge, value),
            ),
            Step::Modifier => ("Modifier".into(), String::new(), self.modifiers(judge)),
            Step::Text => ("The line as text".into(), String::new(), Vec::new()),
            Step::Review => ("Review".into(), String::new(), self.review(judge)),
        };
        let present = match &self.step {
            Step::Value(value) if value.parts.as_ref().is_some_and(|parts| parts.len() > 1) => Some(Answer::Enough),
            Step::Value(value) => Some(Answer::Word(self.line[value.blank.span.clone()].into())),
            _ => None,
        };
        let start = (choices
            .iter()
            .position(|choice| Some(&choice.answer) == present.as_ref()))
        .or_else(|| choices.iter().position(|choice| choice.is_offered() && !choice.pinned));
        Question {
            title,
            facts: Vec::new(),
            hint,
            ask: Ask::list(choices, start.unwrap_or(0)),
        }
    }

    fn templates(&self, judge: Judge) -> Choices {
        let choice = |entry: &Documented| {
            let line = &entry.template.text;
            let mut findings = judge.line(self.location, line).findings.into_iter();
            let objection = findings.find(|(_, finding)| finding.code == code::WRONG_LOCATION);
            Choice::new(line, Answer::Line(line.clone())).status(status(entry, objection.map(|(_, own)| own.message)))
        };
        // A location's own templates come before those that it inherits.
        let mut entries: Vec<&Documented> = judge.docs.uniques().collect();
        entries.sort_by_key(|entry| {
            !entry
                .targets
                .iter()
                .any(|own| Some(own.as_str()) == self.location.map(|at| at.0))
        });
        entries.into_iter().map(choice).collect()
    }

    fn modifiers(&self, judge: Judge) -> Choices {
        let choice = |entry: &Documented| {
            let label = format!("<{}>", entry.template.text);
            let line = format!("{} {label}", self.line);
            let mut findings = judge.line(self.location, &line).findings.into_iter();
            let objection =
                findings.find(|(span, own)| own.code == code::UNSUITED_MODIFIER && span.start > self.line.len());
            Choice::new(label, Answer::Line(line)).status(status(entry, objection.map(|(_, own)| own.message)))
        };
        // The few that are uniques too come early in the docs, but are seldom what is wanted.
        let (plain, both): (Vec<_>, Vec<_>) = judge.docs.modifiers().partition(|entry| entry.targets.is_empty());
        plain.into_iter().chain(both).map(choice).collect()
    }

    fn review(&self, judge: Judge) -> Choices {
        let error = self
            .ruling(judge)
            .findings
            .into_iter()
            .map(|(_, finding)| finding)
            .find(|own| own.is_error());
        let mut choices = vec![
            Choice::new("Finish: print and copy the line", Answer::Finish).status(error),
            go("Add a modifier", Step::Modifier),
        ];
        for blank in self.blanks(judge) {
            let (label, kinds) = (
                format!("Change [{}]", &self.line[blank.span.clone()]),
                blank.kinds.clone(),
            );
            choices.push(go(label, Step::Value(Value::of(blank))).detail(kinds));
        }
        for modifier in syntax::parse(&self.line)
            .map(|unique| unique.modifiers)
            .unwrap_or_default()
        {
            let (before, after) = (&self.line[..modifier.span.start], &self.line[modifier.span.end..]);
            let rest = format!("{}{after}", before.trim_end());
            choices.push(Choice::new(
                format!("Remove {}", &self.line[modifier.span]),
                Answer::Line(rest),
            ));
        }
        choices.extend([
            go("Edit the line as text", Step::Text),
            go("Start from another template", Step::Template),
        ]);
        choices
    }
}

fn hint(judge: Judge, value: &Value) -> String {
    let kinds = &value.blank.kinds;
    match kinds.split('/').find_map(|kind| written(kind, "")) {
        Some((_, form)) => format!("Type {form}."),
        None if value.negated => "Choose what it must not be.".into(),
        None if value.parts.is_some() => "Choose each thing that must hold, one at a time.".into(),
        None if kinds == "countable" => "Choose, or type a number or an expression.".into(),
        None if !is_made_of_words(kinds) => judge.docs.footnote(kinds).into(),
        None => String::new(),
    }
}

/// Empty where the value can only be typed.
fn values(judge: Judge, value: &Value) -> Choices {
    let kinds = &value.blank.kinds;
    let legal = Legal::new(kinds, judge.docs, judge.names);
    let mut seen: HashSet<&str> = value.parts.iter().flatten().map(String::as_str).collect();
    // A unique with parameters is legal as a tag, but nobody looks for one in a list.
    let listed = legal
        .words()
        .filter(|(word, origin)| !(*origin == "tag" && word.contains('[')) && seen.insert(word));
    let words: Choices = listed
        .map(|(word, origin)| Choice::new(word, Answer::Word(word.into())).detail(origin))
        .collect();
    if words.is_empty() || value.typed {
        return Vec::new();
    }
    let with = |label: &str, value: Value| go(label, Step::Value(value)).pinned();
    let actions = [
        (value.parts.as_ref().is_some_and(|parts| !parts.is_empty()) && !value.negated)
            .then(|| Choice::new("That is all of them", Answer::Enough).pinned()),
        (takes_braces(kinds) && value.parts.is_none() && !value.negated).then(|| {
            with(
                "Several at once: {a} {b}",
                Value {
                    parts: Some(Vec::new()),
                    ..value.clone()
                },
            )
        }),
        (takes_negation(kinds) && !value.negated).then(|| {
            with(
                "Anything but: non-[x]",
                Value {
                    negated: true,
                    ..value.clone()
                },
            )
        }),
        legal.open.then(|| {
            with(
                "Type a value",
                Value {
                    typed: true,
                    ..value.clone()
                },
            )
        }),
    ];
    actions.into_iter().flatten().chain(words).collect()
}
