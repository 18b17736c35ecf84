//! `kitsmith xcom`.

use std::path::PathBuf;

use super::check::{conclude, tally};
use super::{Format, Outcome, output};
use crate::games::xcom;
use crate::model::text::count;
use crate::notation::underline::render;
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

pub fn run(Command::Check { files, format }: Command) -> Outcome {
    let (mut findings, mut unreadable) = (Vec::new(), Vec::new());
    for file in &files {
        let check = |bytes: Vec<u8>| xcom::check(&file.display().to_string(), &bytes).map_err(Error::unreadable(file));
        match disk::read(file).and_then(check) {
            Ok(own) => findings.extend(own),
            Err(error) => unreadable.push(error.to_string()),
        }
    }
    let checked = files.len() - unreadable.len();
    match format {
        _ if checked == 0 => {}
        Format::Json => output::json(&serde_json::json!({ "findings": findings }))?,
        Format::Text => {
            let colour = output::has_colour();
            let text: String = findings.iter().map(|finding| render(finding, colour) + "\n").collect();
            output::raw(&format!("{text}{}: {}\n", count(checked, "file"), tally(&findings)))?;
        }
    }
    conclude(&findings, &unreadable)
}
