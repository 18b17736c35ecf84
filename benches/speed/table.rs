//! Samples by row and column, printed as a Markdown table of medians.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Table {
    columns: Vec<Column>,
}

pub struct Column {
    heading: String,
    samples_by_row: BTreeMap<String, Vec<f64>>,
}

impl Table {
    pub fn push(&mut self, column: Column) {
        self.columns.push(column);
    }

    /// Rows are sorted by label, which puts the rows to compare side by side.
    pub fn print(&self, corner: &str) {
        let mut labels: Vec<&String> = self
            .columns
            .iter()
            .flat_map(|column| column.samples_by_row.keys())
            .collect();
        labels.sort();
        labels.dedup();
        if labels.is_empty() {
            return;
        }
        let headings: Vec<&str> = self.columns.iter().map(|column| column.heading.as_str()).collect();
        println!("\n| {corner} | {} |", headings.join(" | "));
        println!("|{}", " --- |".repeat(1 + headings.len()));
        for label in labels {
            let cells: Vec<String> = self.columns.iter().map(|column| column.cell(label)).collect();
            println!("| {label} | {} |", cells.join(" | "));
        }
    }
}

impl Column {
    pub fn new(heading: &str) -> Column {
        Column {
            heading: heading.to_owned(),
            samples_by_row: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, row: &str, sample: f64) {
        self.samples_by_row.entry(row.to_owned()).or_default().push(sample);
    }

    fn cell(&self, row: &str) -> String {
        let Some(samples) = self.samples_by_row.get(row) else {
            return "–".into();
        };
        let mut sorted = samples.clone();
        sorted.sort_by(f64::total_cmp);
        let median = sorted[sorted.len() / 2];
        let decimals = if median < 100.0 { 1 } else { 0 };
        format!("{median:.decimals$}")
    }
}
