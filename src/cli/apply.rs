//! `kitsmith apply`.

use std::path::PathBuf;

use super::{Context, DISK, Failure, Outcome, commit, findings, output};
use crate::model::Finding;
use crate::model::text::count;
use crate::roster::change::patch::{Patched, try_out};
use crate::store::{self, Label, Store};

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

/// Prints the findings, and what would change unless errors make that meaningless.
fn show(patched: &Patched, store: &Store) -> Outcome {
    for finding in &patched.findings {
        output::tell(&findings::plain_with_source(finding));
    }
    if patched.findings.iter().any(Finding::is_error) {
        return Ok(());
    }
    output::lines(patched.describe(store.judge()))
}

fn note_stale_descriptions(store: &Store) {
    let stale = store
        .library()
        .abilities
        .iter()
        .filter(|ability| store.judge().description_is_stale(ability));
    for ability in stale.take(20) {
        output::tell(&format!(
            "note: the description of {} was written for other grants.",
            ability.name
        ));
    }
}

pub fn run(
    context: &Context,
    Apply {
        file,
        dry_run,
        allow_warnings,
    }: Apply,
) -> Outcome {
    let text = DISK.read_text(&file)?;
    let name = file.display().to_string();
    let mut store = context.open()?;
    let mut patched = try_out(store.judge(), &text, &name);
    let mut refusal = patched.refusal(allow_warnings);
    if refusal.is_none() && !dry_run {
        // Tried again under the lock, since the file may have changed.
        let prepared = store.prepare(|judge, library| {
            patched = try_out(judge, &text, &name);
            library.clone_from(&patched.library);
            patched.refusal(allow_warnings).map_or(Ok(()), Err)
        });
        match prepared {
            Ok(((), transaction)) => {
                commit::tell_and_commit(transaction.named(Label::Led("Patch".into())))?;
            }
            Err(store::Error::Refused(late)) => refusal = Some(late),
            Err(error) => return Err(error.into()),
        }
    }
    show(&patched, &store)?;
    if let Some(refusal) = refusal {
        let way_out = if patched.refusal(true).is_none() {
            " See --allow-warnings."
        } else {
            ""
        };
        return Err(Failure::Refused(format!("Nothing was changed. {refusal}{way_out}")));
    }
    note_stale_descriptions(&store);
    let size = count(patched.tasks.len(), "record");
    if dry_run {
        output::tell(&format!("A dry run: {size} would change."));
    } else {
        output::tell(&format!("Applied: {size} changed."));
    }
    Ok(())
}
