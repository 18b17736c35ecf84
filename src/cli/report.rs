//! `kitsmith report` and `compare`.

use super::look_up::find;
use super::{Context, Failure, Format, Outcome, output};
use crate::export::{compare, report};
use crate::model::Kind;
use crate::model::text::{a, quote};
use crate::roster::view::balance::Balance;

#[derive(clap::Args)]
pub struct Report {
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Compare {
    /// A unit's id or name
    first: String,
    /// Another's
    second: String,
}

pub fn report(context: &Context, arguments: Report) -> Outcome {
    let store = context.open()?;
    if arguments.format == Format::Json {
        return output::json(&Balance::of(store.judge()));
    }
    let mut lines = vec![format!("{}: {}", store.name(), report::summary(store.judge()))];
    for section in report::report(store.judge()) {
        lines.extend([String::new(), section.title]);
        lines.extend(
            section
                .chart
                .iter()
                .chain(&section.notes)
                .map(|line| format!("  {line}")),
        );
    }
    output::lines(lines)
}

pub fn compare(context: &Context, arguments: Compare) -> Outcome {
    let store = context.open()?;
    let judge = store.judge();
    let unit = |id: &str| match find(judge, id)? {
        place if place.kind == Kind::Unit => Ok(&judge.library.units[place.index]),
        _ => Err(Failure::Unusable(format!(
            "{} is not {}.",
            quote(id),
            a(&judge.rules.terms.unit)
        ))),
    };
    let rows = compare::compare(judge, [unit(&arguments.first)?, unit(&arguments.second)?]);
    output::lines(rows.iter().flat_map(|row| row.lines(100)))
}
