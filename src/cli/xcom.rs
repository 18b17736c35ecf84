//! `kitsmith xcom`.

use std::path::{Path, PathBuf};

use super::findings::{conclude, tally, with_source};
use super::{Format, Outcome, output};
use crate::games::xcom;
use crate::model::Finding;
use crate::model::text::count;
use crate::store::{Error, disk};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the mistakes that the game and the Ability Editor mod pass over in silence
    Check {
        /// Ini files, or - for standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        #[arg(long, value_enum, default_value_t)]
        format: Format,
    },
}

fn check(file: &Path) -> Result<Vec<Finding>, Error> {
    Ok(xcom::check(&file.display().to_string(), &disk::read(file)?))
}

pub fn run(Command::Check { files, format }: Command) -> Outcome {
    let mut findings = Vec::new();
    let mut unreadable = Vec::new();
    for file in &files {
        match check(file) {
            Ok(found) => findings.extend(found),
            Err(error) => unreadable.push(error.to_string()),
        }
    }
    let checked = files.len() - unreadable.len();
    if checked > 0 {
        match format {
            Format::Json => output::json(&serde_json::json!({ "findings": findings }))?,
            Format::Text => output::raw(format!(
                "{}{}: {}\n",
                with_source(&findings),
                count(checked, "file"),
                tally(&findings)
            ))?,
        }
    }
    conclude(&findings, &unreadable)
}
