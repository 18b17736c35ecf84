//! Kitsmith drafts game units and abilities offline. docs/architecture.md maps the modules.
//!
//! Only a host touches the platform: `host` and `cli` on a desktop, and `web` in a browser. It supplies the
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
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
