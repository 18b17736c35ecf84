//! `cargo bench --profile tuned`: the binary in a pseudo-terminal, beside fzf. docs/performance.md has the method.
#![allow(
    clippy::unwrap_used,
    clippy::panic,
    reason = "a benchmark that goes wrong should stop"
)]

mod command;
mod data;
mod disk;
mod extremes;
mod games;
mod history;
mod libraries;
mod mods;
mod pty;
mod results;
mod table;

const BINARY: &str = env!("CARGO_BIN_EXE_kitsmith");

/// `cargo bench -- history` runs one part.
fn main() {
    // Large libraries come last: once this process has grown, starting another takes longer.
    let parts: [(&str, fn()); 7] = [
        ("history", history::run),
        ("games", games::run),
        ("results", results::run),
        ("libraries", libraries::run),
        ("mods", mods::run),
        ("extremes", extremes::run),
        ("disk", disk::run),
    ];
    let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (name, run) in parts {
        if chosen.as_ref().is_none_or(|chosen| chosen == name) {
            run();
        }
    }
}
