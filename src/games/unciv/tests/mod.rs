//! On a small vocabulary and ruleset of our own.

mod checking;
mod fixing;
mod judging;
mod meaning;
mod validating;

use std::path::{Path, PathBuf};

use super::settings::Settings;
use super::{Docs, Mod, Names};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/unciv")
        .join(name)
}

pub fn docs() -> Docs {
    Docs::read(&crate::host::Disk, &fixture("docs"), &fixture("docs")).unwrap()
}

pub fn base() -> Mod {
    Mod::read(&crate::host::Disk, &fixture("base")).unwrap()
}

/// The docs and the ruleset of a small copy of the game's repository, with the templates that rules are about.
pub fn game() -> (Docs, Vec<Mod>) {
    let settings = Settings {
        game: Some(fixture("game")),
        base: Some("vanilla".into()),
        ..Settings::default()
    };
    let docs = settings.read_docs(&crate::host::Disk).unwrap().unwrap();
    (docs, settings.read_bases(&crate::host::Disk, None).unwrap())
}

pub fn names() -> Names {
    Names::new(Some(&base()), &[])
}

/// A mod of these files, each a name and its text.
fn extension(files: &[(&str, &str)]) -> Mod {
    let mut the_mod = Mod::default();
    for (name, text) in files {
        the_mod.add(Path::new(name), text.as_bytes().into()).unwrap();
    }
    the_mod
}
