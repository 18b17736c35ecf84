//! Kitsmith drafts game units and abilities offline. docs/architecture.md maps the modules.
//!
//! Only `host` and `cli` touch the platform. The rest compiles for wasm32, where another host supplies the
//! `Storage`, the `Clock` and the `Event`s.

// Much of the core serves the commands and the other games, which wasm32 leaves out.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[cfg(not(target_family = "wasm"))]
mod cli;
mod compose;
mod export;
mod games;
#[cfg(not(target_family = "wasm"))]
mod host;
mod model;
mod notation;
mod roster;
mod rules;
mod store;
#[cfg(test)]
mod testing;
mod tui;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
