//! `kitsmith unciv`, on the invented vocabulary and base ruleset of the fixtures.

#[cfg(unix)]
use super::{BINARY, terminal::Terminal};
use super::{Run, Sandbox};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/unciv/docs");
const BASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/unciv/base");

/// Checks the sandbox's folder `mod`, with any further arguments.
fn check(sandbox: &Sandbox, further: &[&str]) -> Run {
    let mut arguments = vec!["unciv", "check", "mod", "--docs", DOCS, "--base", BASE];
    arguments.extend(further);
    sandbox.feed(&arguments, "")
}

#[test]
fn findings_have_a_file_and_a_line_and_are_harmless() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/jsons/Units.json", "[{uniques: [\n\"Winged\",\n\"[\x1b]% Bite\"]}]");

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
        .gives(0, "2 uniques against 17 templates");
    sandbox
        .feed(&["unciv", "compose", "--docs", DOCS], "")
        .gives(2, "needs a terminal");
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
