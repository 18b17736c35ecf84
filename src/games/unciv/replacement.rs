//! What to write in place of a line that has findings, and whether that is sure.

use super::judge::{Judge, Ruling};
use super::location::Location;
use super::spelling::doubt_unless;
use crate::model::text::{join, quote};
use crate::notation::edits::{self, Edit};
use crate::notation::unique::syntax;

/// Bounds the work on a line, and ends a chain of replacements that goes round.
const MOST_STEPS: usize = 60;

/// What to write in place of a line, a clause or a name. Once its place in a file is known, it becomes a `Fix`.
#[derive(Clone, Debug, PartialEq)]
pub struct Replacement {
    /// Two where the game has split a unique.
    pub texts: Vec<String>,
    /// Why it may not mean the same.
    pub doubt: Option<String>,
}

impl Replacement {
    pub fn new(text: &str, is_sure: bool) -> Replacement {
        Replacement {
            texts: vec![text.to_owned()],
            doubt: doubt_unless(is_sure),
        }
    }

    pub fn quoted(&self) -> String {
        join(self.texts.iter().map(|text| format!("“{text}”")), "and")
    }

    /// This, with one of its texts replaced in turn.
    fn with_step(&self, index: usize, step: Replacement) -> Replacement {
        let mut next = self.clone();
        next.texts.splice(index..=index, step.texts);
        next.doubt = next.doubt.or(step.doubt);
        next
    }
}

/// The line with its first retired clause replaced, in each way that the game gives.
fn without_a_retired_clause(judge: Judge, line: &str) -> Vec<Replacement> {
    let Ok(unique) = syntax::parse(line) else {
        return Vec::new();
    };
    for (position, clause) in unique.clauses().enumerate() {
        let is_modifier = position > 0;
        let is_a_tag = !is_modifier && judge.names.mentions(&line[clause.span.clone()]);
        if is_a_tag {
            continue;
        }
        let Some(retired) = judge.docs.retired(&clause.identity) else {
            continue;
        };
        let mut successors = retired.successors(clause);
        for text in successors.iter_mut().flat_map(|successor| &mut successor.texts) {
            let new = match text.split_once(" <") {
                _ if !is_modifier => text.clone(),
                Some((first, further)) => format!("<{first}> <{further}"),
                None => format!("<{text}>"),
            };
            *text = edits::apply(line, vec![Edit::replace(clause.span.clone(), new)]);
        }
        return successors;
    }
    Vec::new()
}

fn next_steps(judge: Judge, location: Option<Location>, line: &str) -> Vec<Replacement> {
    let successors = without_a_retired_clause(judge, line);
    if !successors.is_empty() {
        return successors;
    }
    let Some(fix) = judge.line(location, line).spelling_fix else {
        return Vec::new();
    };
    vec![Replacement {
        texts: vec![edits::apply(line, fix.edits)],
        doubt: fix.doubt,
    }]
}

/// Everything that the line can become.
fn outcomes(judge: Judge, location: Option<Location>, line: &str) -> Vec<Replacement> {
    let mut open = vec![Replacement::new(line, true)];
    let mut done = Vec::new();
    for _ in 0..MOST_STEPS {
        let Some(outcome) = open.pop() else {
            return done;
        };
        let steps = outcome.texts.iter().map(|text| next_steps(judge, location, text));
        match steps.enumerate().find(|(_, steps)| !steps.is_empty()) {
            Some((index, steps)) => open.extend(steps.into_iter().rev().map(|step| outcome.with_step(index, step))),
            None => done.push(outcome),
        }
    }
    Vec::new()
}

/// What is still wrong with a replaced line.
fn flaw(text: &str, ruling: &Ruling) -> Option<String> {
    let (span, finding) = ruling.findings.first()?;
    let value = &text[span.clone()];
    if super::types::is_a_type(value) {
        return Some(format!("it needs a value for [{value}]"));
    }
    Some(format!(
        "it does not check clean. {}",
        finding.message.trim_end_matches('.')
    ))
}

/// `None` if there is nothing to suggest. One without a doubt checks clean, and keeps every value and modifier.
pub fn best_replacement(judge: Judge, location: Option<Location>, line: &str) -> Option<Replacement> {
    let mut weighed = Vec::new();
    for mut outcome in outcomes(judge, location, line) {
        let rulings: Vec<Ruling> = outcome.texts.iter().map(|text| judge.line(location, text)).collect();
        let flaw = outcome
            .texts
            .iter()
            .zip(&rulings)
            .find_map(|(text, ruling)| flaw(text, ruling));
        let rank = (flaw.is_some(), outcome.doubt.is_some());
        outcome.doubt = flaw.or(outcome.doubt);
        if outcome.doubt.is_none() && !judge.knows_all_names && rulings.iter().any(|ruling| ruling.unchecked) {
            outcome.doubt = Some("a name in it cannot be checked without the whole ruleset".into());
        }
        weighed.push((rank, outcome));
    }
    weighed.sort_by_key(|(rank, _)| *rank);
    let mut sound = weighed.iter().filter(|(rank, _)| *rank == (false, false));
    let rival = sound.nth(1).map(|(_, outcome)| quote(&outcome.texts.join(" ")));
    let (_, mut best) = weighed
        .into_iter()
        .next()
        .filter(|(_, outcome)| outcome.texts != [line])?;
    if let Some(rival) = rival {
        best.doubt = Some(format!("{rival} fits as well"));
    }
    Some(best)
}
