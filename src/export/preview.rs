//! What an import would do, as lines of text.

use super::text::columns;
use crate::model::Ruleset;
use crate::model::text::{quote, shorten};
use crate::notation::sheet::column_letters;
use crate::roster::change::merge::plan::Side;
use crate::roster::sheet::Tables;
use crate::roster::view::preview::Preview;

fn indented(rows: &[Vec<String>]) -> impl Iterator<Item = String> + use<> {
    columns(rows).into_iter().map(|line| format!("  {line}"))
}

pub fn column_lines(rules: &Ruleset, tables: &Tables) -> Vec<String> {
    let mut lines = Vec::new();
    for table in &tables.read {
        let of_sheet = if table.sheet.name.is_empty() {
            String::new()
        } else {
            format!(" of {}", quote(&table.sheet.name))
        };
        lines.push(format!("Columns{of_sheet}, with {}", table.shape(rules)));
        let mut rows = Vec::new();
        for index in table.used_columns() {
            let meaning = table.layout.columns[index].heading(rules);
            rows.push(vec![
                column_letters(index),
                table.layout.headings[index].clone(),
                format!("→ {meaning}"),
            ]);
        }
        lines.extend(indented(&rows));
    }
    lines
}

fn outcome(taken: Option<Side>) -> &'static str {
    match taken {
        Some(Side::Mine) => "yours stays",
        Some(Side::Theirs) => "theirs is taken",
        Some(Side::Both) => "merged",
        None => "needs a choice",
    }
}

/// Each differing field of the first `most` records that have any, with both values and the one that is taken.
fn differences(preview: &Preview, most: usize) -> Vec<String> {
    let mut rows = vec![["", "field", "yours", "theirs", ""].map(String::from).to_vec()];
    let mut add = |name: &str, field: &str, mine: &str, theirs: &str, outcome: String| {
        let [mine, theirs] = [mine, theirs].map(|value| shorten(value, 60).into_owned());
        rows.push(vec![name.to_owned(), field.to_owned(), mine, theirs, outcome]);
    };
    let differing = preview.records.iter().filter(|record| !record.fields.is_empty());
    for record in differing.take(most) {
        for field in &record.fields {
            let said = format!("{}: {}", outcome(field.dispute.taken), field.dispute.cause());
            add(&record.name, &field.label, &field.mine, &field.theirs, said);
        }
    }
    for gloss in &preview.glosses {
        add(
            "Glossary",
            &gloss.buff,
            &gloss.mine,
            &gloss.theirs,
            outcome(gloss.taken).into(),
        );
    }
    if rows.len() == 1 {
        Vec::new()
    } else {
        indented(&rows).collect()
    }
}

/// What there is to decide on, and what is decided, for at most `most` records of each sort.
pub fn questions(preview: &Preview, most: usize) -> Vec<String> {
    let whole_records = preview.records.iter().filter(|record| record.is_a_question).take(most);
    let mut lines: Vec<String> = whole_records
        .map(|record| format!("  {}: {}", record.name, record.fate))
        .collect();
    lines.extend(differences(preview, most));
    lines
}

pub fn problem_lines(preview: &Preview) -> impl Iterator<Item = String> {
    preview
        .problems
        .iter()
        .map(|problem| format!("{}: {problem}", problem.severity.word()))
}

pub fn lines(preview: &Preview) -> Vec<String> {
    let mut rows = Vec::new();
    for record in &preview.records {
        let verdict = record.verdict.map_or("", |verdict| verdict.word());
        let cells = [
            &record.spot,
            &record.name,
            &record.sort,
            &record.fate,
            verdict,
            &record.content,
        ];
        rows.push(cells.map(String::from).to_vec());
    }
    let sections = [
        ("What happens", indented(&rows).collect()),
        ("Games", preview.games.iter().map(|line| format!("  {line}")).collect()),
        ("Fields that differ", differences(preview, usize::MAX)),
        (
            "Problems",
            problem_lines(preview).map(|line| format!("  {line}")).collect(),
        ),
    ];
    let mut lines = Vec::new();
    for (title, section) in sections {
        if !section.is_empty() {
            lines.push(title.to_owned());
            lines.extend(section);
        }
    }
    lines.push(preview.summary.clone());
    lines
}
