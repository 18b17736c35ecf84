//! `kitsmith apply`.

use std::path::PathBuf;

use super::{Context, Failure, Outcome, output};
use crate::model::text::count;
use crate::notation::underline;
use crate::roster::change::patch::{Patched, try_out};
use crate::store::{self, disk};

#[derive(clap::Args)]
pub struct Apply {
    /// An edit file, or - for standard input
    file: PathBuf,
    /// Print what would change, and stop
    #[arg(long)]
    dry_run: bool,
    /// Go on past warnings as the Ability Editor would
    #[arg(long)]
    allow_warnings: bool,
}

pub fn run(
    context: &Context,
    Apply {
        file,
        dry_run,
        allow_warnings,
    }: Apply,
) -> Outcome {
    let (text, name) = (disk::read_text(&file)?, file.display().to_string());
    let mut store = context.open()?;
    let mut shown: Option<Patched> = None;
    let outcome = if dry_run {
        let patched = shown.insert(try_out(store.rules(), store.library(), &text, &name));
        patched
            .refusal(allow_warnings)
            .map_or(Ok(()), |refusal| Err(refusal.into()))
    } else {
        let apply = |rules: &_, library: &mut _| {
            let patched = shown.insert(try_out(rules, library, &text, &name));
            library.clone_from(&patched.library);
            patched.refusal(allow_warnings).map_or(Ok(()), Err)
        };
        store.update_for(Some("patch"), apply).map(drop)
    };
    let Some(patched) = shown else { return Ok(outcome?) };
    patched
        .findings
        .iter()
        .for_each(|finding| output::tell(&underline::render(finding, false)));
    if !patched.findings.iter().any(|finding| finding.is_error()) {
        output::lines(patched.describe(store.rules()))?;
    }
    for ability in store
        .library()
        .abilities
        .iter()
        .filter(|own| outcome.is_ok() && store.judge().description_is_stale(own))
        .take(20)
    {
        output::tell(&format!(
            "note: the description of {} was written for other grants.",
            ability.name
        ));
    }
    let size = count(patched.tasks.len(), "record");
    match outcome {
        Ok(()) => output::tell(&if dry_run {
            format!("A dry run: {size} would change.")
        } else {
            format!("Applied: {size} changed.")
        }),
        Err(store::Error::Refused(refusal)) => {
            let way_out = if patched.refusal(true).is_none() {
                " See --allow-warnings."
            } else {
                ""
            };
            return Err(Failure::Refused(format!("Nothing was changed. {refusal}{way_out}")));
        }
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
