//! What a file holds that is not read, or that its author may not have seen.

use super::{Problem, Table, Tables};
use crate::model::text::{did_you_mean, join, quote};
use crate::model::{Ruleset, Severity};
use crate::notation::sheet::column::Part;
use crate::notation::sheet::layout::{Layout, Subject, names_slots};

const HOW_TO_KEEP: &str = "To keep it as a column of your own, choose it under Columns, or add --keep-column.";

fn problem(severity: Severity, spot: String, message: String) -> Problem {
    Problem {
        severity,
        spot,
        message,
    }
}

impl Table {
    fn report_columns(&self, rules: &Ruleset, problems: &mut Vec<Problem>) {
        if !self.layout.has_key() {
            let message = "No column is the name, so no row is read. Choose one in the list of columns.";
            problems.push(problem(Severity::Error, self.spot(None, None), message.into()));
        }
        let choices = Layout::choices(rules, Subject::Any);
        let known: Vec<String> = choices.into_iter().map(|column| column.heading(rules)).collect();
        for index in self.unknown_columns() {
            let heading = &self.layout.headings[index];
            let others = known
                .iter()
                .map(String::as_str)
                .filter(|other| !other.eq_ignore_ascii_case(heading));
            let message = match heading.as_str() {
                "" => format!(
                    "This column has no heading, so it is not read. It holds {}.",
                    quote(self.sample(index))
                ),
                _ => format!(
                    "This column is not read.{} {HOW_TO_KEEP}",
                    did_you_mean(heading, others)
                ),
            };
            problems.push(problem(Severity::Warning, self.spot(None, Some(index)), message));
        }
    }

    fn report_rows(&self, rules: &Ruleset, problems: &mut Vec<Problem>) {
        // One cell alone is a title.
        for row in &self.sheet.rows[..self.layout.first_row.saturating_sub(1)] {
            if row.filled().count() > 1 && !names_slots(rules, row) {
                let message = "This row stands above the headings, so it is not read.".into();
                problems.push(problem(Severity::Note, self.spot(Some(row.number), None), message));
            }
        }
        let hidden: Vec<usize> = self.rows().filter(|row| row.is_hidden).map(|row| row.number).collect();
        let message = match hidden[..] {
            [] => return,
            [only] => format!("Row {only} is hidden, and is read like the others."),
            _ => format!(
                "Rows {} are hidden, and are read like the others.",
                join(hidden.iter().map(usize::to_string), "and")
            ),
        };
        problems.push(problem(Severity::Warning, self.spot(None, None), message));
    }

    fn report_cells(&self, problems: &mut Vec<Problem>) {
        for row in self.rows() {
            for (index, error) in &row.errors {
                if self
                    .layout
                    .columns
                    .get(*index)
                    .is_some_and(|column| column.part != Part::Derived)
                {
                    let message = format!("This cell holds {error}, so it changes nothing.");
                    problems.push(problem(
                        Severity::Warning,
                        self.spot(Some(row.number), Some(*index)),
                        message,
                    ));
                }
            }
        }
        for ((row, column), comment) in &self.sheet.comments {
            let message = format!("This cell has a comment: {}.", quote(comment));
            problems.push(problem(Severity::Note, self.spot(Some(*row), Some(*column)), message));
        }
    }
}

impl Tables {
    pub(super) fn omissions(&self, rules: &Ruleset) -> Vec<Problem> {
        let mut problems = Vec::new();
        if let Some(page) = self.code_page.as_ref().filter(|page| page.is_guess) {
            let message = format!(
                "This file is not Unicode, and its encoding is guessed to be {}, which gives {}. If that is wrong, \
                 choose another with --encoding, or in the app's list of columns.",
                page.encoding.name(),
                page.words
            );
            problems.push(problem(Severity::Warning, String::new(), message));
        }
        for (name, cause) in &self.passed_over {
            problems.push(problem(
                Severity::Note,
                name.clone(),
                format!("This sheet is not read: {cause}."),
            ));
        }
        for table in &self.read {
            table.report_columns(rules, &mut problems);
            table.report_rows(rules, &mut problems);
            table.report_cells(&mut problems);
        }
        problems
    }
}
