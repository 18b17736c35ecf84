//! Edit files for our own library: balance patches in the syntax of XCOM 2's Ability Editor.

pub mod code;
mod fields;
mod keys;
mod read;
mod run;
pub mod write;

#[cfg(test)]
mod tests;

use crate::model::{Finding, Kind, Library, Severity};
use crate::notation::ini::Collector;
use crate::notation::library::normalise;
use crate::roster::Refusal;
use crate::roster::view::diff::{self, Task, Verb};
use crate::roster::view::form;
use crate::rules::Judge;
use crate::rules::code::ILLEGAL_ABILITY;

/// What a patch would do to a library.
pub struct Patched {
    pub library: Library,
    /// Findings in the file, with their lines.
    pub findings: Vec<Finding>,
    /// An error for each record that it would make illegal.
    pub broken: Vec<Finding>,
    pub tasks: Vec<Task>,
}

/// The errors that `after` has and `before` did not.
fn new_errors(before: Judge, after: Judge) -> Vec<Finding> {
    let mut errors = Vec::new();
    for place in after
        .library
        .places_of(Kind::Ability)
        .chain(after.library.places_of(Kind::Unit))
    {
        if after.first_error(place).is_none() {
            continue;
        }
        // A patch only appends, so a record keeps its place.
        let old = if place.index < before.library.count(place.kind) {
            before.findings(place)
        } else {
            Vec::new()
        };
        for mut finding in after.findings(place) {
            if finding.is_error() && !old.contains(&finding) {
                finding.message = format!("{}: {}", after.library.label(place), finding.message);
                errors.push(finding.under(place.index).under(place.kind.key()));
            }
        }
    }
    errors
}

pub fn try_out(before: Judge, text: &str, file: &str) -> Patched {
    let mut collector = Collector::new(text);
    let edits = read::edits(&mut collector, before.rules);
    let mut library = run::run(before, &edits, &mut collector);
    normalise(&mut library, before.rules);
    let (broken, tasks) = before.with_library(&library, |after| {
        (new_errors(before, after), diff::between(before, after, form::all))
    });
    Patched {
        library,
        findings: collector.finish(file),
        broken,
        tasks,
    }
}

impl Patched {
    /// Why it may not be applied, if it may not.
    pub fn refusal(&self, allow_warnings: bool) -> Option<Refusal> {
        if self.library.is_admin() {
            return Some(Refusal::admin());
        }
        let has = |severity| self.findings.iter().any(|finding| finding.severity == severity);
        if has(Severity::Error) {
            return Some(Refusal::Because("The patch has errors.".into()));
        }
        if has(Severity::Warning) && !allow_warnings {
            return Some(Refusal::Because(
                "Warnings stop a patch, unless they are allowed.".into(),
            ));
        }
        if self.broken.is_empty() {
            return None;
        }
        // A unit that is broken only through its ability adds nothing to that ability's own error.
        let mut causes: Vec<&Finding> = self
            .broken
            .iter()
            .filter(|error| error.code != ILLEGAL_ABILITY)
            .collect();
        if causes.is_empty() {
            causes = self.broken.iter().collect();
        }
        let mut reason = "It would make something illegal:".to_owned();
        for cause in causes.into_iter().take(20) {
            reason += &format!("\n  {}", cause.message);
        }
        Some(Refusal::Because(reason))
    }

    /// Each field's old and new value, and the units affected. `judge` gives the rules.
    pub fn describe(&self, judge: Judge) -> Vec<String> {
        judge.with_library(&self.library, |after| {
            let mut tasks = self.tasks.clone();
            for task in tasks.iter_mut().filter(|task| task.verb == Verb::Create) {
                task.differences = form::differences(&[], &form::all(after, &task.record));
            }
            diff::list(after, &tasks, "Affects")
        })
    }
}
