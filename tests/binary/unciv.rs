//! `kitsmith unciv`, on the invented vocabulary and base ruleset of the fixtures.

#[cfg(unix)]
use super::{BINARY, terminal::Terminal};
use super::{Run, Sandbox};

pub const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/unciv/docs");
pub const BASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/unciv/base");
pub const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/unciv/game");

/// Checks the sandbox's folder `mod`, with any further arguments.
fn check(sandbox: &Sandbox, further: &[&str]) -> Run {
    let mut arguments = vec!["unciv", "check", "mod", "--docs", DOCS, "--base", BASE];
    arguments.extend(further);
    sandbox.feed(&arguments, "")
}

#[test]
fn findings_have_a_file_and_a_line_and_are_harmless() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mod/jsons/Units.json",
        "[{name: G, unitType: Crawler, uniques: [\n\"Winged\",\n\"[\x1b]% Bite\"]}]",
    );

    let as_text = check(&sandbox, &[]).gives(1, "Units.json:3");
    assert!(!as_text.out.contains('\x1b'));

    let as_json = check(&sandbox, &["--format", "json"]).gives(1, "bad-parameter").json();
    assert_eq!(as_json["findings"][0]["line"], 3);
    assert_eq!(as_json["uniques"], 2);
    assert_eq!(as_json["unchecked"], 0);
}

#[test]
fn an_unreadable_file_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/jsons/Eras.json", "[\n{name: ]");
    sandbox.write("mod/jsons/Units.json", r#"[{uniques: ["never sleeps"]}]"#);
    check(&sandbox, &[])
        .gives(2, "Eras.json: line 2")
        .gives(2, "wrong-case");
}

#[test]
fn wrong_folders_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/uniques.md", "<html>");
    sandbox.write("mod/Unique-parameters.md", "<html>");
    check(&sandbox, &[]).gives(2, "not a mod");
    sandbox
        .feed(&["unciv", "check", BASE, "--docs", "mod"], "")
        .gives(2, "no templates");
    sandbox
        .feed(&["unciv", "check", BASE, "--docs", DOCS], "")
        .gives(0, "2 uniques against 20 templates");
    sandbox
        .feed(&["unciv", "compose", "--docs", DOCS], "")
        .gives(2, "needs a terminal");
}

#[test]
fn fix_shows_a_diff_keeps_a_backup_and_remembers_its_sources() {
    const OLD: &str = "[{name: Gnat, unitType: Crawler, uniques: [\n\"+[5]% Bite\",\n\"Hoards\"]}]\n";
    let sandbox = Sandbox::new();
    sandbox.write("mod/jsons/Units.json", OLD);
    let fix = ["unciv", "fix", "mod", "--docs", DOCS, "--base", BASE, "--dry-run"];
    sandbox
        .feed(&fix, "")
        .gives(0, "-\"+[5]% Bite\",\n+\"[+5]% Bite\",")
        .gives(0, "needs a value for [stat]");
    assert_eq!(sandbox.read("mod/jsons/Units.json"), OLD);
    sandbox.feed(&["unciv", "check", "mod"], "").gives(2, "Give --game");

    let run = sandbox.feed(&fix[..7], "").gives(0, "Made 1 fix in 1 file");
    assert_eq!(sandbox.read("mod/jsons/Units.json"), OLD.replace("+[5]", "[+5]"));
    let backup = run
        .out
        .lines()
        .find_map(|line| line.split_once("is kept as "))
        .unwrap()
        .1;
    assert_eq!(sandbox.read(backup.trim_end_matches('.')), OLD);
    sandbox
        .feed(&["unciv", "fix", "mod/jsons"], "")
        .gives(0, "nothing was changed");
    sandbox
        .feed(&["unciv", "check", "mod"], "")
        .gives(1, "1 error, 0 warnings\n");
}

#[cfg(unix)]
#[test]
fn a_mod_is_started_in_the_app() {
    let sandbox = Sandbox::new();
    let mut app = Terminal::run(
        &sandbox,
        &[BINARY, "unciv", "edit", "mod", "--docs", DOCS, "--base", BASE],
    );
    app.sees("nothing in it yet").send("n").sees("A building").send("b");
    app.sees("name").send("Nest").sees("Nest").send("\r");
    app.sees("Its cost").send("45").sees("45").send("\r");
    app.sees("Add a unique").send("q").ends_with(0);
    sandbox
        .feed(&["unciv", "check", "mod"], "")
        .gives(0, "0 errors, 0 warnings\n");
    assert!(sandbox.read("mod/jsons/Buildings.json").contains("\"name\": \"Nest\""));
}

#[cfg(unix)]
#[test]
fn the_composed_line_is_printed_after_the_app_closes() {
    let sandbox = Sandbox::new();
    let mut app = Terminal::run(&sandbox, &[BINARY, "unciv", "compose", "--docs", DOCS, BASE]);
    let choose_the_first_location = "\r";
    let choose_the_template = "hatch\r";
    let type_the_amount = "3\r";
    let choose_the_first_unit = "\r";
    app.sees("Units.json")
        .send(choose_the_first_location)
        .send(choose_the_template)
        .send(type_the_amount)
        .send(choose_the_first_unit);
    app.sees("Finish").send("\r").ends_with(0);
    app.sees("Hatch [3] [Moth]");
}

#[test]
fn what_macos_leaves_beside_a_file_is_not_read() {
    const COMPANION: &[u8] = b"\0\x05\x16\x07Mac OS X";
    let sandbox = Sandbox::new();
    for name in ["uniques.md", "Unique-parameters.md", "schemas/Units.schema.json"] {
        sandbox.write(
            &format!("docs/{name}"),
            std::fs::read(format!("{DOCS}/{name}")).unwrap(),
        );
    }
    sandbox.write("docs/schemas/._Units.schema.json", COMPANION);
    sandbox.write("mod/jsons/._Units.json", COMPANION);
    sandbox.write("mod/jsons/Units.json", "[]");
    sandbox.run("unciv check mod --docs docs").gives(0, "0 errors");
    sandbox.write("ini/._XComGame.ini", COMPANION);
    sandbox.write("ini/XComGame.ini", "[A.B]\r\nC=1\r\n");
    sandbox.run("xcom check ini").gives(0, "1 file: 0 errors");
}

#[test]
fn a_diff_passes_no_escape_into_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mod/jsons/Units.json",
        "[{name: \"G\x1b[2Jnat\", uniques: [\"+[5]% Bite\"]}]\r\n",
    );
    let run = sandbox.feed(&["unciv", "fix", "mod", "--docs", DOCS, "--dry-run"], "");
    assert!(
        run.out
            .contains("+[{name: \"G\u{fffd}[2Jnat\", uniques: [\"[+5]% Bite\"]}]\r\n"),
        "{run:?}"
    );
    assert!(!run.out.contains('\x1b'));
}

#[test]
fn a_copy_of_the_game_gives_the_docs_and_the_bases_by_name_and_is_remembered() {
    let sandbox = Sandbox::new();
    sandbox.write("between/jsons/Units.json", "[{name: Scout, unitType: Walker}]");
    let units = r#"[{name: Guard, unitType: Boat, upgradesTo: Scout, uniques: ["+[5]% Strength vs [City]"]}]"#;
    sandbox.write("mod/jsons/Units.json", units);
    let run = |command: &str, further: &[&str]| {
        sandbox.feed(&[&["unciv", command, "mod", "--game", GAME], further].concat(), "")
    };
    run("check", &[]).gives(1, "base-missing").gives(1, "retired");
    run("check", &["--base", "Moon"]).gives(2, "the game's rulesets are “Civ V - Vanilla”");
    run("check", &["--base", "Civ V - Vanilla"]).gives(1, "“Scout” is unknown");
    sandbox.write(
        "mod/jsons/ModOptions.json",
        r#"{uniques: ["Mod requires [Civ V - Vanilla]"]}"#,
    );
    run("check", &[]).gives(1, "“Scout” is unknown");
    run("fix", &["--base", "vanilla", "--base", "between"]).gives(0, "Made 1 fix");
    sandbox.run("unciv check mod").gives(0, "0 errors, 0 warnings\n");
}

#[test]
fn a_file_beside_the_jsons_folder_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/Atlases.json", "[]");
    sandbox.write("mod/Units.json", "[]");
    check(&sandbox, &[])
        .gives(1, "never reads Units.json")
        .gives(1, "1 error,");
    sandbox.write("mod/jsons/Buildings.json", "[]");
    check(&sandbox, &[])
        .gives(1, "never reads Units.json")
        .gives(1, "1 error,");
}
