//! On a small vocabulary and ruleset of our own.

mod checking;
mod judging;

use std::path::{Path, PathBuf};

use super::{Docs, Mod, Names};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/unciv")
        .join(name)
}

pub fn docs() -> Docs {
    Docs::read(&fixture("docs")).unwrap()
}

fn base() -> Mod {
    Mod::read(&fixture("base")).unwrap()
}

pub fn names() -> Names {
    Names::new(Some(&base()), None)
}
