//! On a small vocabulary and ruleset of our own.

mod checking;
mod fixing;
mod judging;

use std::path::{Path, PathBuf};

use super::{Docs, Mod, Names};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/unciv")
        .join(name)
}

pub fn docs() -> Docs {
    Docs::read(&crate::host::Disk, &fixture("docs")).unwrap()
}

pub fn base() -> Mod {
    Mod::read(&crate::host::Disk, &fixture("base")).unwrap()
}

pub fn names() -> Names {
    Names::new(Some(&base()), None)
}

/// A mod of these files, each a name and its text.
fn extension(files: &[(&str, &str)]) -> Mod {
    let mut the_mod = Mod::default();
    for (name, text) in files {
        the_mod.add(Path::new(name), text.as_bytes().into()).unwrap();
    }
    the_mod
}
