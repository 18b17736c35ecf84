//! The commands that check a library, look things up in it and add to it.

use std::fs::File;

use serde_json::{Value, json};

use crate::{FORMAT_1, Run, Sandbox};

#[test]
fn check_gives_findings_units_and_the_exit_status() {
    let sandbox = Sandbox::with_library();
    sandbox
        .run("check db.json")
        .gives(0, "1 unit (1 legal, 0 unchecked, 0 illegal); 0 errors");
    let broken = FORMAT_1.replace("\"radius\": 1", "\"radius\": 2");
    let checked = sandbox.feed(&["check", "-", "--format", "json"], &broken);
    let output = checked.gives(1, "").json();
    let first = json!({"severity": "error", "code": "radius-too-long", "file": "-",
        "path": "/abilities/1/grants/0/radius", "message": "An Active reaches at most 1 hex, not 2."});
    assert_eq!(output["findings"][0], first);
    assert_eq!(
        output["units"],
        json!([{"id": "archivist", "points": 14, "verdict": "illegal"}])
    );
}

#[test]
fn unreadable_input_and_bad_usage_exit_with_2() {
    let sandbox = Sandbox::with_library();
    sandbox.write("bad.json", "{\n\"format\": 1,\n\"units\": 3}");
    sandbox
        .run("check db.json bad.json")
        .gives(2, "bad.json: line 3, at /units")
        .gives(2, "db.json: 1 unit");
    sandbox.run("check gone.json").gives(2, "gone.json");
    sandbox.run("-l nowhere list").gives(2, "no library or file nowhere");
    sandbox
        .run("-l db.json show archivst")
        .gives(2, "Did you mean “archivist”?");
    sandbox.run("frobnicate").gives(2, "Usage");
    sandbox.run("").gives(2, "needs a terminal");

    let huge = File::create(sandbox.path("huge.json")).unwrap();
    huge.set_len((64 << 20) + 1).unwrap();
    sandbox.run("check huge.json").gives(2, "64 MiB");
}

#[test]
fn list_show_and_rules_look_things_up() {
    let sandbox = Sandbox::with_library();
    let file: Value = serde_json::from_str(FORMAT_1).unwrap();
    let all = json!({
        "units": file["units"],
        "abilities": file["abilities"],
        "platform_abilities": file["platform_abilities"],
    });
    assert_eq!(sandbox.run("list --format json -l db.json").json(), all);

    let found = sandbox.run("-l db.json list fúlscn").gives(0, "Full Scan");
    assert!(!found.out.contains("Rollback"));

    sandbox.run("-l db.json show archivist").gives(0, "Points: 14 / 14");
    sandbox
        .run("rules")
        .gives(0, "| different legal grants | 4 | 81 | 165 |");
    sandbox.run("--version").gives(0, env!("CARGO_PKG_VERSION"));
    assert_eq!(sandbox.read("db.json"), FORMAT_1);
}

#[test]
fn checking_or_comparing_files_writes_nothing() {
    let sandbox = Sandbox::with_library();
    sandbox.run("check db.json").gives(0, "1 legal");
    sandbox.run("diff db.json db.json").gives(0, "No differences.");
    sandbox.run("list").gives(0, "");
    sandbox.run("-l typo list").gives(2, "There is no library");
    assert!(!sandbox.home().exists());
}

#[test]
fn output_holds_no_control_characters() {
    let sandbox = Sandbox::new();
    sandbox.write("db.json", FORMAT_1.replace("Archivist", r"a\u001b[2J\u009b\u202eb"));
    let commands = [
        "list",
        "list --format json",
        "show archivist",
        "check",
        "check --format json",
    ];
    for command in commands {
        let run = sandbox.run(&format!("-l db.json {command}"));
        assert!(!run.out.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{command}");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command(&["rules"]).stdout(writer).output().unwrap();
    assert!(output.status.success());
    assert!(output.stderr.is_empty());
}

#[test]
fn a_what_if_budget_writes_nothing() {
    let sandbox = Sandbox::with_library();
    sandbox
        .run("-l db.json check --budget 13")
        .gives(1, "Archivist: 14 points is 1 over the budget of 13.");
    assert_eq!(sandbox.read("db.json"), FORMAT_1);
}

#[test]
fn the_checker_and_the_reference_follow_an_edited_copy_of_the_rules() {
    let sandbox = Sandbox::new();
    let mut rules = sandbox.run("rules --format json").json();
    rules["slots"][1]["compose"]["max_radius"] = json!(2);
    sandbox.write("mine/rules.json", rules.to_string());
    let library = FORMAT_1
        .replace("clash-it", "rules.json")
        .replace("\"radius\": 1", "\"radius\": 2");
    sandbox.write("mine/db.json", library);
    sandbox.run("check mine/db.json").gives(0, "1 legal");
    sandbox
        .run("-l mine/db.json rules")
        .gives(0, "| radius in hexes, at most | 0 | 2 | 2 |");

    rules["slots"][1]["cost"] = json!("four");
    sandbox.write("mine/rules.json", rules.to_string());
    sandbox
        .run("check mine/db.json")
        .gives(2, "rules.json: line 1, at /slots/1/cost");
}

#[test]
fn report_compare_schema_and_completions() {
    let sandbox = Sandbox::with_library();
    sandbox.run("-l db.json report").gives(0, "4 BP, cooldown 3: Full Scan");
    let report = sandbox.run("-l db.json report --format json").json();
    assert_eq!(report["unused"], json!(["replica"]));
    sandbox
        .run("-l db.json compare archivist replica")
        .gives(2, "is not a unit");
    assert_eq!(sandbox.run("schema").json()["required"], json!(["format"]));
    sandbox.run("completions bash").gives(0, "--budget");
}

/// Adds an Active called Jam, which has this grant.
fn add_jam(sandbox: &Sandbox, grant: &str) -> Run {
    let mut arguments: Vec<&str> = "-l db.json add --slot active --name Jam --cooldown 2"
        .split(' ')
        .collect();
    arguments.push(grant);
    sandbox.feed(&arguments, "")
}

#[test]
fn add_composes_from_lines_and_show_and_list_find_the_result() {
    let sandbox = Sandbox::with_library();
    let refused = add_jam(&sandbox, "Grants [RECON] to [ALLIES] <within [2] hexes>");
    refused.gives(1, "^^^").gives(1, "Legal here: 1.");
    assert_eq!(sandbox.read("db.json"), FORMAT_1);

    let added = add_jam(&sandbox, "grants [question_tier_mod] to [self] <for [1] turn>");
    assert_eq!(added.out, "jam\n");
    added.gives(0, "5 BP · cooldown 2");
    sandbox
        .run("-l db.json show jam")
        .gives(0, "  Grants [QUESTION_TIER_MOD] to [SELF] <for [1] turns> <by [-1]>\n");

    let found = sandbox
        .run("-l db.json list {Active} {non-[ENEMIES]} --format json")
        .json();
    assert_eq!(found["units"], json!([]));
    assert_eq!(found["abilities"][0]["id"], "jam");
    assert_eq!(found["abilities"][1], json!(null));
    sandbox
        .run("-l db.json list {Actve}")
        .gives(2, "Did you mean “Active”?");

    sandbox.write("db.json", FORMAT_1.replace("owner", "admin"));
    add_jam(&sandbox, "Grants [RECON] to [SELF] <for [1] turns>").gives(1, "only the owner");
}

#[test]
fn add_takes_plain_words_and_refuses_to_guess() {
    let sandbox = Sandbox::new();
    let add = |words: &str| sandbox.feed(&["add", "--slot", "ultimate", "--name", "Siege", words], "");
    add("deadlock; resilience allies r2 1t").gives(1, "DEADLOCK needs a duration");
    add("deadlock 2 turns; resilience allies 2 1t").gives(1, "2 of what?");
    add("deadlock 2 turns; resilience allies r2 1t").gives(0, "siege");
    let shown = sandbox.run("show siege");
    shown.gives(0, "Grants [RESILIENCE] to [ALLIES] <within [2] hexes> <for [1] turns>");
}

#[test]
fn set_changes_every_match_or_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("team.json", include_str!("../fixtures/roster.json"));
    let before = sandbox.read("team.json");
    let set = |arguments: &[&str]| sandbox.feed(&[&["-l", "team.json", "set"], arguments].concat(), "");
    set(&["{Active}", "bp_cost-=1"]).gives(1, "Fast Path: An Active costs 2–8 BP, not 1.");
    set(&["fork", "surcharge+=1"]).gives(1, "Botnet: 15 points");
    set(&["lin", "cooldown=5"]).gives(1, "Nothing matches");
    set(&["firewall", "cooldown=5"]).gives(1, "none has");
    set(&["{Activ}", "cooldown=5"]).gives(2, "Did you mean “Active”?");
    set(&["line", "cooldwn=5"]).gives(2, "Did you mean “cooldown”?");
    set(&["", "tags+=x"]).gives(2, "empty");
    set(&["noise", "cooldown=9", "--dry-run"]).gives(0, "Cooldown: 4 → 9");
    assert_eq!(sandbox.read("team.json"), before);

    set(&["{Active} {ENEMIES}", "cooldown+=1", "bp_cost=4", "tags+=red"]).gives(0, "Cooldown: 4 → 5");
    let changed = &sandbox.run("-l team.json show line-noise --format json").json()["abilities"][0];
    assert_eq!([&changed["bp_cost"], &changed["tags"][0]], [&json!(4), &json!("red")]);
    sandbox.run("-l team.json undo").gives(0, "Undid");
    let patch = "[Kitsmith]\n+AbilityEdits=(Ability=line-noise, SetBpCost=true, BpCost=+2)";
    let applied = sandbox.feed(&["-l", "team.json", "apply", "-"], patch);
    applied
        .gives(0, "BP cost: 5 → 2")
        .gives(0, "kitsmith set QUERY bp_cost+=2");
}

#[test]
fn notes_and_ideas_reach_co_authors_and_never_players_or_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", include_str!("../fixtures/roster.json"));
    sandbox.write("new.json", include_str!("../../assets/example.json"));
    let output = |line: &str| sandbox.run(&format!("-l new.json {line}")).gives(0, "").out;
    for line in [
        "export --format html",
        "export --format markdown",
        "export --format sheet",
        "changes",
        "diff old.json new.json --format markdown",
        "report",
        "report --format json",
        "check --format json",
    ] {
        let text = output(line).to_lowercase();
        assert!(!text.contains("balancer") && !text.contains("pilot"), "{line}: {text}");
    }
    let code = output("export --format code --with-notes");
    sandbox
        .feed(&["-l", "theirs", "import", "-"], &code)
        .gives(0, "7 units");
    sandbox
        .run("-l theirs show line-noise")
        .gives(0, "Note: 4 BP felt too cheap in the pilot.");
    sandbox.run("-l theirs show load-balancer").gives(0, "Verdict: idea");
}
