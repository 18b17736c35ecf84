//! `kitsmith results` and `results add`.

use super::commit::{self, DryRun};
use super::{Context, Failure, Format, Outcome, output};
use crate::export;
use crate::model::Kind;
use crate::model::game::{self, Game, Played, Team};
use crate::model::text::{did_you_mean, quote};
use crate::notation::date;
use crate::roster::results::{self, sheet::name_key};
use crate::rules::Judge;

#[derive(clap::Args)]
pub struct Results {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Record a game
    Add(Add),
}

#[derive(clap::Args)]
struct Add {
    /// The side that won: its units' ids or names with commas between, or a faction
    #[arg(long, value_name = "ID,…")]
    won: Vec<String>,
    /// A side that lost; give it once for each
    #[arg(long, value_name = "ID,…")]
    lost: Vec<String>,
    /// A side that drew; give it once for each
    #[arg(long, value_name = "ID,…")]
    drew: Vec<String>,
    /// When it was played, as in 2026-03-14 [default: today]
    #[arg(long, value_parser = date::typed)]
    date: Option<String>,
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    #[command(flatten)]
    dry_run: DryRun,
}

fn played(judge: Judge, given: &str) -> Result<Played, Failure> {
    let units = &judge.library.units;
    if judge.place_of(Kind::Unit, given).is_some() {
        return Ok(Played::unit(given));
    }
    let named: Vec<_> = units
        .iter()
        .filter(|unit| name_key(&unit.name) == name_key(given))
        .collect();
    match (&named[..], judge.library.faction(given)) {
        ([only], _) => Ok(Played::unit(&only.id)),
        ([], Some(faction)) => Ok(Played::whole_faction(faction)),
        ([], None) => {
            let hint = did_you_mean(given, units.iter().map(|unit| &*unit.id));
            Err(Failure::Unusable(format!(
                "There is no unit or faction {}.{hint}",
                quote(given)
            )))
        }
        _ => Err(Failure::Unusable(format!(
            "Several units are named {}; give an id.",
            quote(given)
        ))),
    }
}

fn add(context: &Context, arguments: Add) -> Outcome {
    let mut store = context.open()?;
    let mut game = Game {
        date: arguments.date.unwrap_or_else(|| store.home.clock.today()),
        note: arguments.note.unwrap_or_default().trim().to_owned(),
        ..Game::default()
    };
    for (outcome, sides) in [
        (game::Outcome::Won, arguments.won),
        (game::Outcome::Drawn, arguments.drew),
        (game::Outcome::Lost, arguments.lost),
    ] {
        for side in sides {
            let names = side.split(',').map(str::trim).filter(|name| !name.is_empty());
            let units = names
                .map(|name| played(store.judge(), name))
                .collect::<Result<_, _>>()?;
            game.sides.push(Team::new(outcome, units));
        }
    }
    results::check(&game)
        .map_err(|refusal| Failure::Unusable(format!("{refusal} Give --won and --lost, or --drew twice.")))?;
    output::tell(&results::remark_on_kits(store.judge(), &game));
    let kits = store.note_kits(std::slice::from_mut(&mut game));
    let now = store.home.clock.now();
    let ((), transaction) = store.prepare(|_, library| results::record(library, game, kits, now))?;
    if arguments.dry_run.dry_run {
        return commit::preview(&transaction);
    }
    let lines = transaction.comparison.lines(transaction.after(), "");
    commit::tell_and_commit(transaction)?;
    output::lines(lines)
}

pub fn run(context: &Context, arguments: Results) -> Outcome {
    if let Some(Command::Add(arguments)) = arguments.command {
        return add(context, arguments);
    }
    let store = context.open()?;
    if arguments.format == Format::Json {
        return output::json(&export::results::json(store.judge()));
    }
    if store.library().results.is_empty() {
        output::tell("No games are recorded. Add one with `kitsmith results add`, or import a sheet of them.");
        return Ok(());
    }
    output::lines(export::results::lines(store.judge()))
}
