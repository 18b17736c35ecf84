//! Kitsmith drafts game units and abilities offline. docs/architecture.md maps the modules.

mod cli;
mod compose;
mod export;
mod games;
mod model;
mod notation;
mod roster;
mod rules;
mod store;
#[cfg(test)]
mod testing;
mod tui;

fn main() -> std::process::ExitCode {
    cli::run()
}
