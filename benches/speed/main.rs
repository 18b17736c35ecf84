//! `cargo bench`: the release binary in a pseudo-terminal, beside fzf. docs/performance.md has the method.
#![allow(
    clippy::unwrap_used,
    clippy::panic,
    reason = "a benchmark that goes wrong should stop"
)]

mod command;
mod data;
mod games;
mod libraries;
mod pty;
mod table;

const BINARY: &str = env!("CARGO_BIN_EXE_kitsmith");

fn main() {
    libraries::run();
    games::run();
}
