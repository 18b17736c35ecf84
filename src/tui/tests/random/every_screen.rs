//! From each screen, the same random events go to one app in bursts and to another slowly. Both must end alike.

use fastrand::Rng;
use serde_json::json;

use super::burst;
use crate::games::lod::tests::{imported, library};
use crate::testing::ROSTER;
use crate::testing::{FORMAT_1, patched};
use crate::tui::event::Event;
use crate::tui::keys::{BINDINGS, Scope};
use crate::tui::screen::AppState;
use crate::tui::tests::App;
use crate::tui::tests::builds::app_with;
use crate::tui::tests::importing::{CREW, both_edited};

const BURSTS: usize = 18;

const KEYS: &[&str] = &[
    "<ret>", "<ret>", "<ret>", "<ret>", "<ret>", "<ret>", "<down>", "<down>", "<down>", "<down>", "<up>", "<left>",
    "<right>", "<pgdn>", "<esc>", "<esc>", "<tab>", "<tab>", "<bs>", "<C-s>", "<C-u>", "<C-n>", "<C-t>", "2", "5",
    "<f1>", "Zz", "日",
];

/// Something that a screen shows, and the way there.
type Start = (&'static str, fn() -> App);

const STARTS: &[Start] = &[
    ("no units yet", App::empty),
    ("Units 6", || example(|app| app)),
    ("Retry", || example(|app| app.next_list().down())),
    ("+ - step", || example(|app| app.keys("3").next_column())),
    ("Cooldown of", || example(|app| app.keys("3<right><right>").confirm())),
    ("Change what is marked", || example(|app| app.keys("3M<right>+"))),
    ("Jot an idea", || example(|app| app.command("jot"))),
    ("Suggested kits", || example(|app| app.command("suggest a"))),
    ("What each buff does", || example(|app| app.command("buff does"))),
    ("In which slot?", || example(|app| app.keys("Md<ret>b<tab>3").confirm())),
    ("results", || example(|app| app.search("o"))),
    ("Help", || example(App::open_help)),
    ("┌ ‡ Firewall", || example(App::open_details)),
    ("› Map", || example(App::open_map)),
    ("Hexes reached", || example(|app| app.mark().mark().compare())),
    ("┌ Factions", || {
        example(|app| app.make_faction("blue").command("faction"))
    }),
    ("Name your column", || example(|app| app.command("column"))),
    ("Picks", || {
        example(|app| app.paste("Winners,Losers\nFirewall,Courier").confirm())
    }),
    ("Correct a game", || {
        example(|app| app.paste("Winners,Losers\nFirewall,Courier").keys("<ret>3<ret>"))
    }),
    ("Which is", || {
        example(|app| app.paste("Winners,Losers\nFirewal,Courier"))
    }),
    ("Rename", || example(App::rename)),
    ("Delete “Retry”?", || example(|app| app.next_list().delete())),
    ("Fix “Sysadmin”", || example(App::fix)),
    ("▸ Look", || {
        example(|app| app.new_unit().fill_in("Name", "Warden").accept("Flavour"))
    }),
    ("┌ Passive", || example(|app| app.start_unit("Warden"))),
    ("▸ Grant 1", || example(|app| app.new_ability().pick("Slot", "u"))),
    ("┌ Review", || example(|app| app.edit().go_to_page("Review"))),
    ("▸  Duration", || {
        example(|app| app.edit().go_to_page("Active").go_to_row("Duration"))
    }),
    ("is shared", || {
        example(|app| {
            app.down()
                .edit()
                .go_to_page("Active")
                .go_to_row("BP cost")
                .type_text("8")
        })
    }),
    ("┌ Commands", || example(App::open_commands)),
    ("Not saved yet", || example(|app| app.new_unit().type_text("W").back())),
    ("go on with it", || {
        example(|app| app.new_unit().type_text("W")).restart()
    }),
    ("Two versions", two_versions),
    ("┌ Options", || example(App::open_options)),
    ("Banned abilities ─", || {
        example(|app| app.more_options().choose("banned abilities"))
    }),
    ("Exclusive group 1", || {
        example(|app| app.more_options().choose("exclusive").confirm())
    }),
    ("Enter into the game", || example(App::open_entry)),
    ("Form 1 of", || example(|app| app.start_entry())),
    ("Export everything", || example(App::open_export)),
    ("What do the buffs do?", || example(|app| app.command("print"))),
    ("which icon?", || example(|app| app.command("picture"))),
    ("A new dimension", || {
        example(|app| app.mark().command("copy to another"))
    }),
    ("Delete the 2 marked?", || example(|app| app.mark().mark().delete())),
    ("Which of the 2", || example(|app| app.mark().mark().edit())),
    ("Save as", || {
        example(|app| app.open_export().choose("else").choose("csv"))
    }),
    ("Share code", || example(|app| app.open_export().choose("code"))),
    ("Paste a share code", || example(App::open_import)),
    ("Archivist", || example(|app| app.paste(FORMAT_1))),
    ("needs your choice", both_edited),
    ("Read as", || example(|app| app.paste(CREW).keys("<tab><tab>"))),
    ("It makes", || example(|app| app.open_patch().paste(PATCH))),
    ("Dimensions", || example(App::open_libraries)),
    ("Enter ways back", || {
        example(|app| app.delete().rename_to("Runner").delete().open_history())
    }),
    ("History of Firewall", || {
        example(|app| app.rename_to("Firewall 2").open_details().open_history())
    }),
    ("Undo only this step", || {
        example(|app| app.delete().open_history().confirm())
    }),
    ("This would make", || example(|app| app.fix().confirm().undo())),
    ("has been removed", removed),
    ("cannot be read", unreadable),
    ("Builds 1", || builds(|app| app)),
    ("┌ Slot 1", || builds(|app| app.edit().next_page())),
    ("Settle what", || builds(App::settle)),
];

const PATCH: &str = "[Kitsmith]\n+AbilityEdits=(Ability=retry, SetName=true, Name=Again)";

fn example(steps: fn(&mut App) -> &mut App) -> App {
    let mut app = App::with(&patched(ROSTER, &[("/options/budget", json!(13))]));
    steps(&mut app);
    app
}

fn builds(steps: fn(&mut App) -> &mut App) -> App {
    let app = app_with(&imported().rules);
    app.computer.put(
        app.path(),
        library(json!({}), &["ember_bolt", "tide_pull", "moon_fall"]).to_string(),
    );
    let mut app = app.restart();
    steps(&mut app);
    app
}

fn two_versions() -> App {
    let mut app = example(|app| app.edit().fill_in("Name", "Mine"));
    app.second_window().rename_to("Theirs");
    app.save();
    app
}

fn unreadable() -> App {
    let app = example(App::delete);
    app.computer.put(app.path(), "{");
    app.restart()
}

fn removed() -> App {
    let app = example(App::delete);
    app.computer.delete(app.path());
    app.restart()
}

/// The common keys, and every letter that does something on the home screen.
fn all_keys() -> Vec<&'static str> {
    let on_home = BINDINGS.iter().filter(|binding| binding.scope == Scope::Home);
    let letters = on_home
        .filter_map(|binding| binding.keys.first().copied())
        .filter(|key| key.len() == 1);
    KEYS.repeat(2).into_iter().chain(letters).collect()
}

/// Sends one burst to each app in its own way, and compares the screens.
fn send_to_both<S: AppState>(fast: &mut App<S>, slow: &mut App<S>, events: Vec<Event>) {
    let mut sent = Vec::new();
    for event in events {
        // Only the first event of a burst can be a click on what is on screen; a later one hits nothing.
        let is_stale = matches!(event, Event::Click(..)) && !sent.is_empty();
        slow.send(if is_stale {
            Event::Click(u16::MAX, u16::MAX)
        } else {
            event.clone()
        });
        sent.push(event);
    }
    fast.burst(sent.clone());
    assert_eq!(fast.screen(), slow.screen(), "after {sent:?}");
}

fn try_starts(starts: &[Start]) {
    let keys = all_keys();
    for (shown, start) in starts {
        let random = &mut Rng::with_seed(crc32fast::hash(shown.as_bytes()).into());
        let mut fast = start();
        let mut slow = start();
        fast.sees(shown);
        for _ in 0..BURSTS {
            send_to_both(&mut fast, &mut slow, burst(random, &keys));
            assert_eq!(
                fast.shell.state.store.library(),
                slow.shell.state.store.library(),
                "from {shown}"
            );
        }
    }
}

// In two halves, which run side by side.
#[test]
fn bursts_do_what_slow_events_do_from_the_first_screens() {
    try_starts(&STARTS[..STARTS.len() / 2]);
}

#[test]
fn bursts_do_what_slow_events_do_from_the_other_screens() {
    try_starts(&STARTS[STARTS.len() / 2..]);
}

#[test]
fn bursts_do_what_slow_events_do_in_the_unciv_composer() {
    for seed in 0..4 {
        let random = &mut Rng::with_seed(seed);
        let mut fast = App::unciv();
        let mut slow = App::unciv();
        for _ in 0..BURSTS {
            send_to_both(&mut fast, &mut slow, burst(random, KEYS));
        }
    }
}
