//! Undo and redo, after random work.

use fastrand::Rng;
use proptest::prelude::*;

use super::App;
use crate::model::Unit;
use crate::notation::json::pretty;
use crate::testing::{random, seeded};
use crate::tui::screen::Nav;

/// Something to try from the home screen. It may not apply to the selected record, so no step checks what is asked.
type Attempt = fn(&mut App) -> &mut App;

const ATTEMPTS: &[Attempt] = &[
    |app| app.delete().down().confirm(),
    |app| app.delete().page_down().confirm(),
    |app| app.rename().type_text("2").confirm(),
    |app| app.copy().skip_ahead(),
    |app| app.fix().confirm(),
    App::down,
    |app| app.down().down(),
    App::up,
    App::next_list,
    App::sort,
    App::next_category,
    App::undo,
    App::redo,
    shorten_a_radius,
    lower_the_budget,
    ban_an_ability,
    make_two_abilities_exclusive,
    add_an_ability,
    add_an_icon,
];

fn shorten_a_radius(app: &mut App) -> &mut App {
    app.edit().keys("<down><down><down><left>").skip_ahead()
}

fn lower_the_budget(app: &mut App) -> &mut App {
    app.open_options().confirm().choose("12").back()
}

fn ban_an_ability(app: &mut App) -> &mut App {
    app.more_options().choose("banned ab").down().confirm();
    app.back().back().back()
}

fn make_two_abilities_exclusive(app: &mut App) -> &mut App {
    app.more_options().choose("excl").confirm();
    app.confirm().down().down().confirm()
}

fn add_an_ability(app: &mut App) -> &mut App {
    app.new_ability().type_text("a").skip_ahead();
    app.type_text("New").skip_ahead()
}

fn add_an_icon(app: &mut App) -> &mut App {
    app.new_icon().type_text("Pic").confirm();
    app.type_text("x").skip_ahead()
}

fn random_app(random: &mut Rng) -> App {
    let mut library = random::library(random);
    // Repeated and missing ids are the hard case for finding a record again.
    library.units.push(library.units[0].clone());
    library.units.push(Unit::default());
    App::with(&pretty(&library))
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn as_many_undos_give_the_starting_library_and_as_many_redos_the_last(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut app = random_app(random);
        let start = app.saved();
        for _ in 0..25 {
            let attempt = random::one(random, ATTEMPTS);
            attempt(&mut app).go_ahead_if_asked();
            app.shell.go(Nav::root());
            app.back();
        }
        let end = app.saved();
        prop_assert_ne!(&start, &end);

        let mut changes = 0;
        while app.shell.state.next.undo.is_some() {
            app.undo().go_ahead_if_asked();
            changes += 1;
            prop_assert!(changes <= 100, "undo does not come to an end");
        }
        prop_assert_eq!(app.saved(), start);

        for _ in 0..changes {
            app.redo().go_ahead_if_asked();
        }
        prop_assert_eq!(app.saved(), end);
    }
}
