//! The desktop: real files, the system's clock, a terminal and a clipboard.

pub mod busy;
mod clipboard;
mod disk;
pub mod input;
pub mod terminal;
pub mod wildcards;
pub mod window;

use std::path::PathBuf;
use std::rc::Rc;

use chrono::{DateTime, Local, Utc};

pub use disk::Disk;

use crate::store::Home;
use crate::store::clock::Clock;

struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> i64 {
        Utc::now().timestamp()
    }

    fn utc_offset(&self, time: i64) -> i64 {
        let moment = DateTime::from_timestamp(time, 0).unwrap_or_default();
        moment.with_timezone(&Local).offset().local_minus_utc().into()
    }
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub fn no_colour() -> bool {
    is_set("NO_COLOR")
}

/// Such a terminal, as in an editor's shell, prints escapes rather than acting on them.
pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// `TR` for the locale `tr_TR.UTF-8`.
fn region() -> Option<String> {
    ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(|variable| {
        let locale = std::env::var(variable).ok()?;
        Some(locale.split_once('_')?.1.get(..2)?.to_owned())
    })
}

/// `None` for a user with no home directory.
pub fn home() -> Option<Home> {
    let root = match std::env::var_os("KITSMITH_HOME") {
        Some(root) if !root.is_empty() => PathBuf::from(root),
        _ => directories::ProjectDirs::from("", "", "kitsmith")?
            .data_dir()
            .to_owned(),
    };
    let mut home = Home::open(&root, Rc::new(Disk), Rc::new(SystemClock));
    home.region = region();
    Some(home)
}
