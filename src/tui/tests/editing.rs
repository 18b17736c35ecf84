//! Working on a library that has records in it.

mod options;
mod records;
mod undo;

use super::App;

/// Twelve units and twenty abilities, made with keys alone.
pub fn class_roster() -> App {
    let mut app = App::empty();
    for number in 0..6 {
        compose_unit(&mut app, number);
    }
    record_platform_ability(&mut app, "ultimate", "Nuke", "2");
    record_platform_ability(&mut app, "active", "Storm", "1");
    app.keys("1");
    for number in 6..12 {
        app.first_row().copy().fill_in("Name", &format!("Unit {number}"));
        if number % 2 == 0 {
            app.go_to_page("Ultimate").answer("Ultimate", "nuke");
        } else {
            app.go_to_page("Active").answer("Active", "storm");
        }
        app.save();
    }
    app
}

/// Saves a unit with three new abilities, all of whose names end in the number.
fn compose_unit(app: &mut App, number: usize) {
    app.new_unit().type_text(&format!("Unit {number}")).skip_ahead();

    app.accept("Passive").skip_ahead();
    app.type_text(&format!("Guard {number}")).skip_ahead();

    app.accept("Active").type_text("recon").skip_ahead();
    app.type_text(&format!("Look {number}")).skip_ahead();

    app.accept("Ultimate").type_text("dead").skip_ahead();
    app.type_text(&format!("Lock {number}")).save();
}

fn record_platform_ability(app: &mut App, slot: &str, name: &str, surcharge: &str) {
    app.new_platform_ability().pick("Slot", &slot[..1]);
    app.fill_in("Name", name)
        .accept("Description")
        .pick("Surcharge", surcharge)
        .save();
}
