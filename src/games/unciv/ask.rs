//! The composer's questions. A choice is refused when the judge would find an error in the line that it makes.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::code;
use super::composer::{Answer, Composer, Step, Value};
use super::docs::Documented;
use super::judge::Judge;
use super::literal::Literal;
use super::location::WRITABLE;
use super::replacement::best_replacement;
use super::types::{Legal, Origin, STATS, is_combined, is_made_of_words};
use crate::compose::question::Presence;
use crate::compose::{Ask, Choice, Question, Status};
use crate::model::Severity;
use crate::model::text::{a, capital, count, shorten};
use crate::notation::unique::syntax;

/// How many characters of the docs' remark on a template are shown.
const LONGEST_REMARK: usize = 140;

type Choices = Vec<Choice<Answer>>;

impl Composer {
    /// `finish` says what becomes of the line.
    pub fn question(&self, judge: Judge, finish: &str) -> Question<Answer> {
        // Hundreds of lines are judged for one list, and no suggestion of theirs is needed.
        let judge = Judge {
            suggests: self.step == Step::Review,
            ..judge
        };
        let choices = self.choices(judge, finish);
        let start = self.starting_row(&choices);
        Question {
            title: self.title(),
            facts: Vec::new(),
            hint: self.hint(judge),
            ask: Ask::list(choices, start),
        }
    }

    fn title(&self) -> String {
        match &self.step {
            Step::Location => "Where will it stand?".into(),
            Step::Template => "Template".into(),
            Step::Value(Value { stat: Some(stat), .. }) => format!("How much {stat}?"),
            Step::Value(value) if value.is_stats() => "Stats".into(),
            Step::Value(value) => capital(&a(&value.blank.kinds)),
            Step::Modifier => "Modifier".into(),
            Step::Text => "The line as text".into(),
            Step::Review => "Review".into(),
        }
    }

    fn hint(&self, judge: Judge) -> String {
        match &self.step {
            Step::Template => "Search, or paste a whole line to edit.".into(),
            Step::Value(value) => value_hint(judge, value),
            Step::Location | Step::Modifier | Step::Text | Step::Review => String::new(),
        }
    }

    fn choices(&self, judge: Judge, finish: &str) -> Choices {
        match &self.step {
            Step::Location => locations(judge),
            Step::Template => self.templates(judge),
            Step::Value(value) => values(judge, value),
            Step::Modifier => self.modifiers(judge),
            Step::Text => Vec::new(),
            Step::Review => self.review(judge, finish),
        }
    }

    /// The row that keeps the parameter as it is, or else the first ordinary one on offer.
    fn starting_row(&self, choices: &Choices) -> usize {
        if let Step::Value(value) = &self.step {
            let present = if value.chosen_parts().len() > usize::from(!value.is_stats()) {
                Answer::Enough
            } else {
                Answer::Word(self.text_in(&value.blank).into())
            };
            if let Some(row) = choices.iter().position(|choice| choice.answer == present) {
                return row;
            }
        }
        let first_offered = choices
            .iter()
            .position(|choice| choice.is_offered() && choice.presence != Presence::Always);
        first_offered.unwrap_or(0)
    }

    fn templates(&self, judge: Judge) -> Choices {
        let mut uniques: Vec<&Documented> = judge.docs.uniques().collect();
        if let Some(location) = self.location {
            // A location's own templates come before those that it inherits.
            uniques.sort_by_key(|unique| !unique.has_target(location.0));
        }
        uniques
            .iter()
            .map(|unique| self.template_choice(judge, unique))
            .collect()
    }

    /// For each type, the present template's value of that type, or else the type's name.
    fn values_for<'a>(&'a self, judge: Judge, types: &'a [String]) -> Vec<&'a str> {
        let end = syntax::parse(&self.line).map_or(0, |unique| unique.main.span.end);
        let mut present = self.blanks(judge);
        present.retain(|blank| blank.span.end <= end);
        let mut values = Vec::new();
        for kinds in types {
            values.push(match present.iter().position(|blank| blank.kinds == *kinds) {
                Some(index) => self.text_in(&present.remove(index)),
                None => kinds.as_str(),
            });
        }
        values
    }

    fn template_choice(&self, judge: Judge, unique: &Documented) -> Choice<Answer> {
        let modifiers = syntax::parse(&self.line)
            .map(|unique| unique.modifiers)
            .unwrap_or_default();
        let mut line = unique.template.fill(&self.values_for(judge, &unique.template.types));
        for modifier in modifiers {
            line += &format!(" {}", &self.line[modifier.span]);
        }
        let findings = judge.line(self.location, &line).findings;
        let mut choice = Choice::new(&unique.template.text, Answer::Line(line));
        // People search for "gold from every", not for "stats from every".
        if unique
            .template
            .types
            .iter()
            .any(|kinds| kinds.to_lowercase().contains("stat"))
        {
            choice = choice.found_by(STATS.join(" "));
        }
        for (_, finding) in findings {
            if finding.code == code::WRONG_LOCATION {
                return choice.status(Status::refused(finding.message));
            }
        }
        choice.status(remark_on(unique))
    }

    fn modifiers(&self, judge: Judge) -> Choices {
        let mut modifiers: Vec<&Documented> = judge.docs.modifiers().collect();
        let identity = syntax::parse(&self.line)
            .map(|unique| unique.main.identity)
            .unwrap_or_default();
        let uses = |modifier: &Documented| judge.names.uses(&modifier.template.identity, &identity);
        // The few that are uniques too come early in the docs, but are seldom what is wanted.
        modifiers.sort_by_cached_key(|modifier| {
            (
                Reverse(uses(modifier).0),
                modifier.is_unique(),
                Reverse(uses(modifier).1),
            )
        });
        let mut choices = Vec::new();
        for modifier in modifiers {
            let choice = self.modifier_choice(judge, modifier);
            choices.push(match uses(modifier) {
                (0, _) => choice,
                (times, _) => choice.detail(format!("{} with this", count(times, "use"))),
            });
        }
        choices
    }

    fn modifier_choice(&self, judge: Judge, modifier: &Documented) -> Choice<Answer> {
        let label = format!("<{}>", modifier.template.text);
        let line = format!("{} {label}", self.line);
        let ruling = judge.line(self.location, &line);
        let choice = Choice::new(label, Answer::Line(line));
        for (span, finding) in ruling.findings {
            let is_about_this_one = span.start > self.line.len();
            if finding.code == code::UNSUITED_MODIFIER && is_about_this_one {
                return choice.status(Status::refused(finding.message));
            }
        }
        choice.status(remark_on(modifier))
    }

    /// The ways to end, with the likeliest first.
    fn endings(&self, judge: Judge, finish: &str) -> Choices {
        let mut choices = Vec::new();
        if let Some(replacement) = best_replacement(judge, self.location, &self.line)
            && let [fixed] = &replacement.texts[..]
        {
            choices.push(Choice::new(format!("Make it {fixed}"), Answer::Line(fixed.clone())));
        }
        let findings = self.ruling(judge).findings;
        let worst = findings
            .iter()
            .map(|(_, finding)| finding)
            .min_by_key(|finding| finding.severity);
        choices.push(match worst {
            Some(finding) if finding.severity == Severity::Warning => {
                Choice::new(format!("{finish}, despite the warning"), Answer::Finish).status(Some(finding.clone()))
            }
            Some(finding) if finding.is_error() => Choice::new(finish, Answer::Finish).status(Some(finding.clone())),
            _ => Choice::new(finish, Answer::Finish),
        });
        choices
    }

    fn review(&self, judge: Judge, finish: &str) -> Choices {
        let mut choices = self.endings(judge, finish);
        choices.push(go("Add a modifier", Step::Modifier));
        for blank in self.blanks(judge) {
            let label = format!("Change [{}]", self.text_in(&blank));
            let kinds = blank.kinds.clone();
            choices.push(go(label, Step::Value(Value::of(blank))).detail(kinds));
        }
        if let Ok(unique) = syntax::parse(&self.line) {
            for modifier in unique.modifiers {
                let before = self.line[..modifier.span.start].trim_end();
                let after = &self.line[modifier.span.end..];
                let label = format!("Remove {}", &self.line[modifier.span]);
                choices.push(Choice::new(label, Answer::Line(format!("{before}{after}"))));
            }
        }
        choices.push(go("Edit the line as text", Step::Text));
        choices.push(go("Choose another template; values and modifiers stay", Step::Template));
        choices
    }
}

fn go(label: impl Into<String>, step: Step) -> Choice<Answer> {
    Choice::new(label, Answer::Go(step))
}

/// The status of a template that is on offer.
fn remark_on(documented: &Documented) -> Status {
    let remark = shorten(&documented.remark, LONGEST_REMARK);
    match documented.example.as_str() {
        "" if remark.is_empty() => Status::Open,
        "" => Status::Noted(remark.into_owned()),
        example if remark.is_empty() => Status::Noted(format!("Example: {example}")),
        example => Status::Noted(format!("Example: {example} · {remark}")),
    }
}

fn locations(judge: Judge) -> Choices {
    let mut choices = Vec::new();
    for &(location, file) in WRITABLE {
        let accepted = judge.docs.uniques().filter(|unique| location.accepts(&unique.targets));
        let detail = format!("{file}, {}", count(accepted.count(), "template"));
        choices.push(Choice::new(location.0, Answer::Location(location)).detail(detail));
    }
    choices
}

fn value_hint(judge: Judge, value: &Value) -> String {
    let kinds = &value.blank.kinds;
    if value.stat.is_some() {
        "Type a whole number, such as 2 or -1.".into()
    } else if value.is_stats() {
        "Choose each stat, or type them all: +2 food, -1 gold".into()
    } else if let Some(literal) = Literal::among(kinds).next() {
        format!("Type {}.", literal.description())
    } else if value.negated {
        "Choose what it must not be.".into()
    } else if value.parts.is_some() {
        "Choose each thing that must hold, one at a time.".into()
    } else if kinds == "countable" {
        "Choose, or type a number or an expression.".into()
    } else if is_made_of_words(kinds) {
        String::new()
    } else {
        judge.docs.footnote(kinds).into()
    }
}

/// Empty where the value can only be typed.
fn values(judge: Judge, value: &Value) -> Choices {
    if value.typed {
        return Vec::new();
    }
    if value.is_stats() {
        return stat_choices(value);
    }
    let legal = Legal::new(&value.blank.kinds, judge.docs, judge.names);
    let words = word_choices(&legal, value);
    if words.is_empty() {
        return Vec::new();
    }
    let mut choices = value_actions(&legal, value);
    choices.extend(words);
    choices
}

fn stat_choices(value: &Value) -> Choices {
    let chosen = value.chosen_parts();
    let mut choices = Vec::new();
    if !chosen.is_empty() {
        choices.push(Choice::new("That is all of them", Answer::Enough).pinned());
    }
    for stat in STATS
        .iter()
        .filter(|stat| !chosen.iter().any(|part| part.contains(**stat)))
    {
        let amount = Value {
            parts: Some(chosen.to_vec()),
            typed: true,
            stat: Some(stat),
            ..value.clone()
        };
        choices.push(go(*stat, Step::Value(amount)));
    }
    choices
}

/// Each legal word once, apart from those already chosen.
fn word_choices(legal: &Legal, value: &Value) -> Choices {
    let mut seen: HashSet<&str> = value.chosen_parts().iter().map(String::as_str).collect();
    let mut choices = Vec::new();
    for (word, origin) in legal.words_with_origins() {
        // A unique with parameters is legal as a tag, but nobody looks for one in a list.
        if origin == Origin::Tag && word.contains('[') {
            continue;
        }
        if seen.insert(word) {
            choices.push(Choice::new(word, Answer::Word(word.into())).detail(origin.label()));
        }
    }
    choices
}

/// The pinned rows above the words.
fn value_actions(legal: &Legal, value: &Value) -> Choices {
    let kinds = &value.blank.kinds;
    let mut actions = Vec::new();
    if !value.negated {
        if !value.chosen_parts().is_empty() {
            actions.push(Choice::new("That is all of them", Answer::Enough).pinned());
        }
        if is_combined(kinds) && value.parts.is_none() {
            let mut several = value.clone();
            several.parts = Some(Vec::new());
            actions.push(go("Several at once: {a} {b}", Step::Value(several)).pinned());
        }
        if is_combined(kinds) {
            let mut negated = value.clone();
            negated.negated = true;
            actions.push(go("Anything but: non-[x]", Step::Value(negated)).pinned());
        }
    }
    if legal.open {
        let mut typed = value.clone();
        typed.typed = true;
        actions.push(go("Type a value", Step::Value(typed)).pinned());
    }
    actions
}
