//! What to write in place of a line that has findings, and whether that is sure.

use super::code;
use super::judge::{Judge, Ruling};
use super::location::Location;
use super::spelling::doubt_unless;
use crate::model::text::join;
use crate::notation::edits::{self, Edit};
use crate::notation::unique::syntax;

/// Bounds the work on a line, and ends a chain of replacements that goes round.
const MOST_STEPS: usize = 60;

/// What to write in place of a line, a clause or a name. Once its place in a file is known, it becomes a `Fix`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replacement {
    /// Several where the game has split a unique, and none where the line is to go.
    pub texts: Vec<String>,
    /// The texts for each other thing that may be meant.
    pub alternatives: Vec<Vec<String>>,
    /// It has an error, so a person must finish it before it is written.
    pub is_unfinished: bool,
    /// Why it may not mean the same.
    pub doubt: Option<String>,
}

impl Replacement {
    pub fn new(text: &str, is_sure: bool) -> Replacement {
        Replacement {
            texts: vec![text.to_owned()],
            doubt: doubt_unless(is_sure),
            ..Replacement::default()
        }
    }

    /// Its own texts, then each alternative's.
    pub fn choices(&self) -> impl Iterator<Item = &[String]> {
        [&self.texts].into_iter().chain(&self.alternatives).map(Vec::as_slice)
    }

    /// Where the list has one of its texts already, writing it again would double its effect.
    pub fn mind_copies(&mut self, is_there: impl Fn(&str) -> bool) {
        if self.texts.iter().any(|text| is_there(text)) {
            self.alternatives.insert(0, self.texts.clone());
            self.texts.retain(|text| !is_there(text));
            self.doubt = Some("the list has the new line already, and a second copy would count twice".into());
        }
    }

    /// This, with one of its texts replaced in turn.
    fn with_step(&self, index: usize, step: Replacement) -> Replacement {
        let mut next = self.clone();
        next.texts.splice(index..=index, step.texts);
        next.doubt = next.doubt.or(step.doubt);
        next
    }
}

/// One of a replacement's choices, for a message.
pub fn wording(texts: &[String]) -> String {
    if texts.is_empty() {
        return "no line at all".into();
    }
    join(texts.iter().map(|text| format!("“{text}”")), "and")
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
        let mut successors = retired.successors(judge, clause);
        if is_modifier && let Some(main) = judge.docs.find_unique(&unique.main.identity) {
            // A modifier that has been split off from another is read by the effect too.
            for successor in &mut successors {
                let adds = |invited: &&String| successor.texts.concat().contains(&format!("<{invited}>"));
                if let Some(invited) = main.invites.iter().find(adds)
                    && unique.modifiers.iter().all(|modifier| modifier.identity != *invited)
                {
                    successor.doubt = Some(format!("<{invited}> would then apply to the effect as well"));
                }
            }
        }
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
    let step = |edits| Replacement {
        texts: vec![edits::apply(line, edits)],
        doubt: fix.doubt.clone(),
        ..Replacement::default()
    };
    [fix.edits].into_iter().chain(fix.alternatives).map(step).collect()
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
    // A filter that has no effect now had none before.
    let (span, finding) = ruling
        .findings
        .iter()
        .find(|(_, finding)| finding.code != code::NO_EFFECT)?;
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
        outcome.is_unfinished = rulings.iter().any(|ruling| ruling.first_error().is_some());
        let rank = (flaw.is_some(), outcome.doubt.is_some());
        outcome.doubt = flaw.or(outcome.doubt);
        if outcome.doubt.is_none() && !judge.knows_all_names && rulings.iter().any(|ruling| ruling.unchecked) {
            outcome.doubt = Some("a name in it cannot be checked without the whole ruleset".into());
        }
        weighed.push((rank, outcome));
    }
    weighed.sort_by_key(|(rank, _)| *rank);
    let mut ranked = weighed.into_iter();
    let (rank, mut best) = ranked.next().filter(|(_, outcome)| outcome.texts != [line])?;
    let (has_flaw, _) = rank;
    for (_, rival) in ranked.filter(|(other, _)| *other == rank && !has_flaw) {
        best.doubt.get_or_insert("either may be meant".into());
        best.alternatives.push(rival.texts);
    }
    Some(best)
}
