//! What to write in place of a line that has findings, and whether that is sure.

use super::judge::{Judge, Ruling};
use super::location::Location;
use super::retired::Successor;
use crate::model::text::{join, quote};
use crate::notation::edits::{self, Edit};
use crate::notation::unique::syntax;

/// Bounds the work on a line, and ends a chain of replacements that goes round.
const MOST_STEPS: usize = 60;

const A_GUESS: &str = "it is only the nearest spelling";

#[derive(Clone, Debug, PartialEq)]
pub struct Mend {
    /// Two where the game has split a unique.
    pub texts: Vec<String>,
    /// Why it needs a person's eye. With none, it checks clean and keeps every value and modifier.
    pub doubt: Option<String>,
}

impl Mend {
    pub fn to(text: &str, is_sure: bool) -> Mend {
        Mend {
            texts: vec![text.to_owned()],
            doubt: (!is_sure).then(|| A_GUESS.to_owned()),
        }
    }

    pub fn quoted(&self) -> String {
        join(self.texts.iter().map(|text| format!("“{text}”")), "and")
    }

    /// This, with one of its texts taken a step further.
    fn going_on(&self, index: usize, step: Successor) -> Mend {
        let mut next = self.clone();
        next.texts.splice(index..=index, step.texts);
        next.doubt = next.doubt.or(step.doubt);
        next
    }
}

/// The line with its first retired clause replaced, in each way that the game gives.
fn without_a_retired_clause(judge: Judge, line: &str) -> Vec<Successor> {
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

fn next_steps(judge: Judge, location: Option<Location>, line: &str) -> Vec<Successor> {
    let successors = without_a_retired_clause(judge, line);
    if !successors.is_empty() {
        return successors;
    }
    let slip = judge.line(location, line).slips.into_iter().next();
    Vec::from_iter(slip.map(|slip| Successor {
        texts: vec![edits::apply(line, vec![slip.edit])],
        doubt: (!slip.is_sure).then(|| A_GUESS.to_owned()),
    }))
}

/// Everything that the line can become.
fn outcomes(judge: Judge, location: Option<Location>, line: &str) -> Vec<Mend> {
    let mut open = vec![Mend::to(line, true)];
    let mut done = Vec::new();
    for _ in 0..MOST_STEPS {
        let Some(mend) = open.pop() else {
            return done;
        };
        let steps = mend.texts.iter().map(|text| next_steps(judge, location, text));
        match steps.enumerate().find(|(_, steps)| !steps.is_empty()) {
            Some((index, steps)) => open.extend(steps.into_iter().rev().map(|step| mend.going_on(index, step))),
            None => done.push(mend),
        }
    }
    Vec::new()
}

/// What is still wrong with a mended line.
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

/// `None` if there is nothing to suggest.
pub fn mend(judge: Judge, location: Option<Location>, line: &str) -> Option<Mend> {
    let mut weighed = Vec::new();
    for mut mend in outcomes(judge, location, line) {
        let rulings: Vec<Ruling> = mend.texts.iter().map(|text| judge.line(location, text)).collect();
        let flaw = mend
            .texts
            .iter()
            .zip(&rulings)
            .find_map(|(text, ruling)| flaw(text, ruling));
        let rank = (flaw.is_some(), mend.doubt.is_some());
        mend.doubt = flaw.or(mend.doubt);
        if mend.doubt.is_none() && !judge.knows_all_names && rulings.iter().any(|ruling| ruling.unchecked) {
            mend.doubt = Some("a name in it cannot be checked without the whole ruleset".into());
        }
        weighed.push((rank, mend));
    }
    weighed.sort_by_key(|(rank, _)| *rank);
    let mut sound = weighed.iter().filter(|(rank, _)| *rank == (false, false));
    let rival = sound.nth(1).map(|(_, mend)| quote(&mend.texts.join(" ")));
    let (_, mut best) = weighed.into_iter().next().filter(|(_, mend)| mend.texts != [line])?;
    if let Some(rival) = rival {
        best.doubt = Some(format!("{rival} fits as well"));
    }
    Some(best)
}
