//! What results do and do not point out. Every game here is simulated.

use fastrand::Rng;

use super::evidence::{Evidence, Tally};
use super::standings::{Subject, ranked};
use super::{note_kits, sheet};
use crate::model::game::{Game, Outcome, Played, Team};
use crate::model::{Library, Unit};
use crate::notation::sheet::delimited;
use crate::testing::{World, clash_it};

const RUNS: u64 = 200;

/// Twenty units in four factions, each with three abilities of its own.
fn twenty_units() -> Library {
    let mut library = Library {
        factions: ["a", "b", "c", "d"].map(String::from).into(),
        ..Library::default()
    };
    for index in 0..20 {
        library.units.push(Unit {
            id: index.to_string().into(),
            tags: vec![library.factions[index % 4].clone()],
            slots: ["passive", "active", "ultimate"]
                .into_iter()
                .map(|slot| (slot, format!("{slot}-{index}")))
                .collect(),
            ..Unit::default()
        });
    }
    library
}

fn game(winners: &[usize], losers: &[usize]) -> Game {
    let side = |outcome, units: &[usize]| {
        Team::new(
            outcome,
            units.iter().map(|unit| Played::unit(&unit.to_string())).collect(),
        )
    };
    Game {
        simulated: true,
        sides: vec![side(Outcome::Won, winners), side(Outcome::Lost, losers)],
        ..Game::default()
    }
}

fn with_games(mut games: Vec<Game>) -> World {
    let mut library = twenty_units();
    note_kits(
        World::new(clash_it(), library.clone()).judge(),
        &mut games,
        &mut library.kits,
    );
    library.results = games;
    World::new(clash_it(), library)
}

/// In how many runs anything at all is pointed out, where luck alone decides who is on which side.
fn false_alarms(winners: usize, losers: usize) -> u64 {
    let mut alarms = 0;
    for seed in 0..RUNS {
        let (mut random, mut units) = (Rng::with_seed(seed), Vec::from_iter(0..20));
        let mut games = Vec::new();
        for _ in 0..100 {
            random.shuffle(&mut units);
            games.push(game(&units[..winners], &units[winners..winners + losers]));
        }
        let world = with_games(games);
        let lists =
            [Subject::Units, Subject::Abilities, Subject::Factions].map(|subject| ranked(world.judge(), subject));
        alarms += u64::from(lists.iter().flatten().any(|standing| standing.evidence.stands_out()));
    }
    alarms
}

#[test]
fn among_equals_something_is_pointed_out_in_at_most_one_run_in_ten() {
    for (winners, losers) in [(1, 1), (3, 3), (4, 2)] {
        let alarms = false_alarms(winners, losers);
        println!("{winners} against {losers}: {alarms} of {RUNS}");
        assert!(
            alarms <= RUNS / 10,
            "{alarms} of {RUNS} with {winners} against {losers}"
        );
    }
}

#[test]
fn a_unit_that_wins_85_percent_of_40_games_is_found_in_most_runs() {
    let mut found = 0;
    for seed in 0..RUNS {
        let (mut random, mut others) = (Rng::with_seed(seed), Vec::from_iter(1..20));
        let mut games = Vec::new();
        for number in 0..100 {
            random.shuffle(&mut others);
            let with_it = [0, others[0], others[1]];
            games.push(match (number < 40, random.f64() < 0.85) {
                (true, true) => game(&with_it, &others[3..6]),
                (true, false) => game(&others[3..6], &with_it),
                (false, _) => game(&others[..3], &others[3..6]),
            });
        }
        let standings = ranked(with_games(games).judge(), Subject::Units);
        found += u64::from(
            standings
                .iter()
                .any(|unit| unit.id == "0" && unit.evidence == Evidence::WinsTooOften),
        );
    }
    println!("found in {found} of {RUNS}");
    assert!(found >= RUNS * 8 / 10, "{found} of {RUNS}");
}

fn tally(wins: usize, games: usize) -> Tally {
    Tally {
        games,
        wins,
        draws: 0,
        expected_wins: games as f64 / 2.0,
    }
}

#[test]
fn the_interval_is_wilsons() {
    // From Newcombe (1998), "Two-sided confidence intervals for the single proportion", table I.
    for (wins, games, expected) in [
        (81, 263, [0.2553, 0.3662]),
        (15, 148, [0.0624, 0.1605]),
        (0, 20, [0.0, 0.1611]),
        (1, 29, [0.0061, 0.1718]),
    ] {
        assert_eq!(
            tally(wins, games).interval().map(|end| (end * 1e4).round() / 1e4),
            expected
        );
    }
    assert_eq!(tally(9, 14).picture(11), "····├┼●─┤··");
}

#[test]
fn the_more_are_compared_the_more_it_takes() {
    assert_eq!(tally(9, 9).evidence(1), Evidence::TooFewGames);
    assert_eq!(tally(28, 40).evidence(1), Evidence::WinsTooOften);
    assert_eq!(tally(28, 40).evidence(20), Evidence::CouldBeLuck);
    assert_eq!(tally(9, 40).evidence(20), Evidence::LosesTooOften);
    assert_eq!(tally(5050, 10_000).evidence(20), Evidence::CouldBeLuck);
    assert_eq!(tally(5300, 10_000).evidence(20), Evidence::WinsTooOften);
}

#[test]
fn a_game_with_something_on_both_sides_says_nothing_of_it() {
    let world = with_games(vec![game(&[0, 4], &[1, 8]), game(&[0, 4], &[1])]);
    let factions = ranked(world.judge(), Subject::Factions);
    let first = factions.iter().find(|faction| faction.id == "a").unwrap();
    assert_eq!((first.picks.len(), first.total().in_words()), (2, "1 of 1".into()));
}

#[test]
fn a_faction_that_always_beats_another_stands_out_also_if_it_is_larger() {
    let world = with_games(vec![game(&[0, 4, 8], &[1]); 12]);
    assert_eq!(
        ranked(world.judge(), Subject::Factions)[0].evidence,
        Evidence::WinsTooOften
    );
}

/// Each game in words, then each name that is not known.
fn read(text: &str) -> Vec<String> {
    let mut world = World::example();
    world.library.units[2].name = "Search and Rescue".into();
    world.library.factions = vec!["blue".into(), "red".into()];
    let world = World::new(clash_it(), world.library);
    let sheet = delimited::read(&world.rules, text, false).unwrap();
    let tables = Vec::from_iter(sheet::ResultsTable::of(&world.rules, &sheet));
    let read = sheet::read(&world.library, &Library::default(), &tables, &Default::default());
    let games = read
        .games
        .iter()
        .map(|game| super::describe_with_date(world.judge(), game));
    games
        .chain(read.unknown_names.into_iter().map(|(name, _)| name))
        .collect()
}

#[test]
fn sheets_are_read_as_forms_lay_them_out() {
    for text in [
        "Date;Winners;Losers\n14.03.2026;\"firewall; SEARCH AND RESCUE\";botnet",
        "Timestamp,Which units won?,Which units lost?\n3/14/2026 9:00:00,Firewall and Search and Rescue,Botnet",
        "ID,Completion time,Email,Name,Winning units,Losing units\n1,3/14/26 9:00,a@b.example,Ada,Firewall;Search and Rescue;,Botnet;",
        "Date,Winner 1,Winner 2,Loser 1,Loser 2\n14 March 2026,Firewall,Search and Rescue,Botnet,",
        "Date,Team A,Team B,Winner\n2026-03-14,Botnet,Firewall + Search and Rescue,B",
        "Date,Winner,Winning units,Losing units,Losing player\n2026-03-14,Ada,Firewall/Search and Rescue,Botnet,Courier",
    ] {
        assert_eq!(
            read(text),
            ["2026-03-14 Firewall, Search and Rescue beat Botnet"],
            "{text}"
        );
    }
    assert_eq!(read("Winners,Losers,Result\nBlue,red,draw"), ["blue drew with red"]);
    assert_eq!(
        read("Date,Winners,Losers\n4/3/2026,blue,red\n25/3/2026,red,blue")[0],
        "2026-03-04 blue beat red"
    );
    assert_eq!(read("Winners,Losers\nDragon,Botnet"), ["Dragon"]);
}

#[test]
fn a_list_of_players_or_a_roster_with_scores_is_not_read_as_games() {
    assert_eq!(read("Date,Winner,Loser\n2026-03-14,Ada,Grace"), [""; 0]);
    assert_eq!(read("Name,Won,Lost\nFirewall,3,2"), [""; 0]);
}
