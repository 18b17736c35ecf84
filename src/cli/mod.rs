//! The command line: arguments here, one file per command.

mod add;
mod apply;
mod changes;
mod check;
mod commit;
mod context;
mod export;
mod findings;
mod history;
mod import;
mod lod;
mod look_up;
mod output;
mod report;
mod results;
mod set;
mod unciv;
mod xcom;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand, ValueEnum};

use crate::{host, notation, store, tui};
use context::Context;

/// For the files that a command names.
const DISK: &dyn store::Storage = &host::Disk;

/// Draft Clash-IT units and abilities in the terminal, offline.
///
/// With no command, opens the app. Exit status: 0 done, 1 errors found or the change refused,
/// 2 bad usage or unreadable input.
#[derive(Parser)]
#[command(name = "kitsmith", version, max_term_width = 100, color = usage_colour())]
struct Arguments {
    /// The library to use [default: the last one opened in the app]
    #[arg(short, long, global = true, value_name = "NAME|FILE")]
    library: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

/// Left to itself, clap colours even a dumb terminal when `CI` or `CLICOLOR` is set.
fn usage_colour() -> ColorChoice {
    if host::is_dumb() {
        ColorChoice::Never
    } else {
        ColorChoice::Auto
    }
}

// Deferred, so that only the command that is run has its arguments set up.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Check libraries against the rules
    Check(check::Arguments),
    /// List units and abilities
    List(look_up::List),
    /// Show one unit or ability
    Show(look_up::Show),
    /// Print the rules
    Rules(look_up::Rules),
    /// Compose an ability from its grants in plain words
    Add(add::Add),
    /// Change a field of every unit or ability that a query matches
    Set(set::Set),
    /// Apply a balance patch from an edit file
    Apply(apply::Apply),
    /// Report facts about the roster's balance
    Report(report::Report),
    /// Show how the units have done in play, or record a game
    Results(results::Results),
    /// Show two units side by side
    Compare(report::Compare),
    /// Export an entry sheet, handouts, a spreadsheet, a library file or a share code
    Export(export::Export),
    /// Add or merge the units and abilities of a spreadsheet, a library file or a share code, or a sheet of results
    Import(import::Import),
    /// List what differs from what was entered into the game
    Changes(changes::Changes),
    /// List what differs between two libraries
    Diff(changes::Diff),
    /// List the library's steps, newest first
    History(history::History),
    /// Reverse the newest step, whoever made it
    Undo(commit::DryRun),
    /// Make again what was undone
    Redo(commit::DryRun),
    /// Take back one step alone, as a new step
    Revert(history::Revert),
    /// Return the whole library to how it was before a step, as a new step
    Restore(history::Restore),
    /// Print the JSON Schema of a library file
    Schema,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Other games: draft Legends of Dota builds
    #[command(subcommand)]
    Lod(lod::Command),
    /// Other games: edit, check and update an Unciv mod
    #[command(subcommand)]
    Unciv(unciv::Command),
    /// Other games: write, check and fix XCOM 2 Ability Editor configs
    #[command(subcommand)]
    Xcom(xcom::Command),
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

/// A command that did not succeed, with what to tell the user.
enum Failure {
    /// Errors were found, or the change was refused and nothing was written.
    Refused(String),
    /// Bad usage or unreadable input.
    Unusable(String),
}

type Outcome = Result<(), Failure>;

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        match &error {
            store::Error::Refused(_) | store::Error::Locked(_) => Failure::Refused(error.to_string()),
            store::Error::Io(operation, ..) if !operation.is_reading() => Failure::Refused(error.to_string()),
            _ => Failure::Unusable(error.to_string()),
        }
    }
}

fn needs_terminal() -> Outcome {
    if host::is_dumb() {
        return Err(Failure::Unusable(
            "TERM is dumb, and the app needs a terminal that can draw. The commands work: see kitsmith --help.".into(),
        ));
    }
    if std::io::stdin().is_terminal() && std::io::stdout().is_terminal() {
        return Ok(());
    }
    Err(Failure::Unusable(
        "The app needs a terminal. Without one, use a command: check, list, show or rules (see kitsmith --help)."
            .into(),
    ))
}

fn open_app(context: &Context) -> Outcome {
    needs_terminal()?;
    let mut shell = tui::start(&context.home()?, &context.location()?, None)?;
    run_in_terminal(&mut shell)?;
    // Freeing a large library piece by piece would only delay the prompt.
    std::mem::forget(shell);
    Ok(())
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    // Through a buffer, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "kitsmith", &mut script);
    output::raw(script)
}

pub fn run() -> ExitCode {
    let parsed = Arguments::try_parse();
    // A command may be part of a script, with nobody there to press a key.
    let is_command = parsed.as_ref().is_ok_and(|arguments| arguments.command.is_some());
    let holds_the_window = !is_command && host::window::closes_on_exit();
    exit_on_panic(holds_the_window);
    let status = match parsed {
        Ok(arguments) => run_with(arguments),
        // The help and the version come this way too.
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { 2 } else { 0 }
        }
    };
    if holds_the_window && status != 0 {
        hold_the_window();
    }
    ExitCode::from(status)
}

/// A panic on any thread ends the program with Rust's own status for it, whether or not the build unwinds.
pub fn exit_on_panic(holds_the_window: bool) {
    const PANICKED: i32 = 101;
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        report(info);
        if holds_the_window {
            hold_the_window();
        }
        std::process::exit(PANICKED);
    }));
}

fn hold_the_window() {
    output::tell("\nPress a key to close this window.");
    let _ = host::window::wait_for_key();
}

/// Returns the exit status.
fn run_with(Arguments { library, command }: Arguments) -> u8 {
    let context = Context::new(library);
    // Waiting for someone to type the input is not work.
    let typed_input = std::io::stdin().is_terminal() && std::env::args_os().any(|argument| argument == "-");
    if std::io::stderr().is_terminal() && !typed_input && !host::is_dumb() {
        host::busy::begin(host::busy::Spot::AtCursor);
    }
    let outcome = match command {
        None => open_app(&context),
        Some(Command::Check(arguments)) => check::run(&context, arguments),
        Some(Command::List(arguments)) => look_up::list(&context, arguments),
        Some(Command::Show(arguments)) => look_up::show(&context, arguments),
        Some(Command::Rules(arguments)) => look_up::rules(&context, arguments),
        Some(Command::Add(arguments)) => add::run(&context, arguments),
        Some(Command::Set(arguments)) => set::run(&context, arguments),
        Some(Command::Apply(arguments)) => apply::run(&context, arguments),
        Some(Command::Report(arguments)) => report::report(&context, arguments),
        Some(Command::Results(arguments)) => results::run(&context, arguments),
        Some(Command::Compare(arguments)) => report::compare(&context, arguments),
        Some(Command::Export(arguments)) => export::export(&context, arguments),
        Some(Command::Import(arguments)) => import::run(&context, arguments),
        Some(Command::Changes(arguments)) => changes::changes(&context, arguments),
        Some(Command::Diff(arguments)) => changes::diff(&context, arguments),
        Some(Command::History(arguments)) => history::list(&context, arguments),
        Some(Command::Undo(arguments)) => history::undo(&context, arguments),
        Some(Command::Redo(arguments)) => history::redo(&context, arguments),
        Some(Command::Revert(arguments)) => history::revert(&context, arguments),
        Some(Command::Restore(arguments)) => history::restore(&context, arguments),
        Some(Command::Lod(command)) => lod::run(&context, command),
        Some(Command::Schema) => output::json(&notation::library::schema()),
        Some(Command::Completions { shell }) => completions(shell),
        Some(Command::Unciv(command)) => unciv::run(&context, command),
        Some(Command::Xcom(command)) => xcom::run(&context, command),
    };
    let (status, message) = match outcome {
        Ok(()) => (0, String::new()),
        Err(Failure::Refused(message)) => (1, message),
        Err(Failure::Unusable(message)) => (2, message),
    };
    output::tell(&message);
    status
}

fn run_in_terminal<S: tui::screen::AppState>(shell: &mut tui::shell::Shell<S>) -> Outcome {
    host::terminal::run(shell).map_err(|error| Failure::Unusable(format!("The terminal failed: {error}")))
}
