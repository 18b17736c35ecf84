//! Factions, own columns and results, through the commands and every format that carries them.

use serde_json::{Value, json};

use super::Sandbox;

const ROSTER: &str = include_str!("../fixtures/roster.json");
const FROZEN: &str = include_str!("../fixtures/library-format-1-results.json");

fn with(library: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("db.json", library);
    sandbox
}

fn saved(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_str(&sandbox.read(name)).unwrap()
}

fn standing(sandbox: &Sandbox, file: &str, list: &str, id: &str) -> Value {
    let results = sandbox.run(&format!("-l {file} results --format json")).json();
    results[list]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["id"] == id)
        .unwrap()
        .clone()
}

fn listed(sandbox: &Sandbox, list: &str, query: &str) -> Vec<String> {
    let found = sandbox.run(&format!("-l db.json list --format json {query}")).json();
    found[list]
        .as_array()
        .unwrap()
        .iter()
        .map(|record| record["id"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn only_a_change_in_play_starts_a_units_count_again() {
    let sandbox = with(ROSTER);
    sandbox
        .run("-l db.json results add --won firewall,courier --lost botnet")
        .gives(0, "Firewall, Courier beat Botnet");
    sandbox
        .run("-l db.json results add --drew firewall --drew botnet --date 2026-03-14")
        .gives(0, "drew with");
    sandbox
        .run("-l db.json set line-noise name=Static description=Hiss own.Rating=2")
        .gives(0, "Static");
    assert_eq!(
        standing(&sandbox, "db.json", "units", "firewall")["since_change"],
        json!({"games": 2, "wins": 1})
    );

    sandbox.run("-l db.json set line-noise cooldown=6").gives(0, "4 → 6");
    sandbox
        .run("-l db.json results add --won botnet --lost firewall")
        .gives(0, "beat");
    for (list, id, change) in [
        ("units", "firewall", "Static: Cooldown 4 → 6"),
        ("abilities", "line-noise", "Cooldown 4 → 6"),
    ] {
        let row = standing(&sandbox, "db.json", list, id);
        assert_eq!(
            [&row["games"], &row["wins"], &row["change"]],
            [&json!(3), &json!(1), &json!(change)]
        );
        assert_eq!(row["since_change"], json!({"games": 1, "wins": 0}));
    }
    sandbox.run("-l db.json revert 5").gives(0, "");
    assert_eq!(standing(&sandbox, "db.json", "units", "courier")["games"], 0);
    assert_eq!(standing(&sandbox, "db.json", "units", "firewall")["games"], 2);
}

#[test]
fn a_game_that_makes_no_sense_is_refused() {
    let sandbox = with(ROSTER);
    sandbox
        .run("-l db.json results add --won firewall")
        .gives(2, "two sides");
    sandbox
        .run("-l db.json results add --won firewall --won botnet")
        .gives(2, "winners and losers");
    sandbox
        .run("-l db.json results add --won firewal --lost botnet")
        .gives(2, "Did you mean “firewall”?");
    sandbox
        .run("-l db.json results add --won firewall --lost botnet --date 3/4/2026")
        .gives(2, "two ways");
    assert_eq!(sandbox.read("db.json"), ROSTER);
}

#[test]
fn a_deleted_unit_keeps_its_games_and_a_new_namesake_does_not_get_them() {
    let mut library: Value = serde_json::from_str(FROZEN).unwrap();
    library["units"].as_array_mut().unwrap().remove(0);
    let sandbox = with(&library.to_string());
    sandbox.write(
        "new.csv",
        "Name,Passive,Active,Ultimate\nFirewall,Retry,Fast Path,Mutex\n",
    );
    sandbox.run("-l db.json import new.csv").gives(0, "1 unit added");
    let old = standing(&sandbox, "db.json", "units", "firewall");
    assert_eq!(
        [&old["name"], &old["deleted"], &old["games"]],
        [&json!("Firewall"), &json!(true), &json!(3)]
    );
    assert_eq!(standing(&sandbox, "db.json", "units", "firewall-2")["games"], 0);
    assert_eq!(standing(&sandbox, "db.json", "factions", "blue")["games"], 3);
}

#[test]
fn a_sheet_is_asked_about_and_adds_nothing_twice_in_any_format() {
    let sandbox = with(ROSTER);
    let first =
        "Timestamp,Pupil,Winners,Losers\n3/4/2026 9:05:10,Ada,Firewal,Botnet\n3/4/2026 9:05:10,Bo,Firewal,Botnet\n";
    sandbox.write("a.csv", first);
    sandbox
        .run("-l db.json import a.csv")
        .gives(1, "--dates")
        .gives(1, "--read-as \"Firewal=firewall\"");
    assert_eq!(sandbox.read("db.json"), ROSTER);
    sandbox
        .run("-l db.json import a.csv --dates month-first --read-as firewal=firewall")
        .gives(0, "2 games added");
    sandbox
        .run("-l db.json import a.csv")
        .gives(0, "0 games added, 2 known already");

    let saved_otherwise = first
        .replace("3/4/2026 9", "2026-03-04 09")
        .replace("Firewal", "Firewall");
    sandbox.write("b.csv", saved_otherwise + "2026-03-04 11:00:00,Cy,Firewall,Botnet\n");
    sandbox
        .run("-l db.json import b.csv")
        .gives(0, "1 game added, 2 known already");
    assert!(!sandbox.read("db.json").contains("Ada"));
}

#[test]
fn a_workbook_and_a_whole_file_carry_everything_to_another_library() {
    let sandbox = with(FROZEN);
    let original = saved(&sandbox, "db.json");
    for format in ["xlsx", "json"] {
        sandbox
            .run(&format!("-l db.json export --format {format} -o out.{format}"))
            .gives(0, "");
        sandbox
            .run(&format!("-l {format}.json import out.{format}"))
            .gives(0, "3 games added");
        let copy = saved(&sandbox, &format!("{format}.json"));
        for key in [
            "factions",
            "columns",
            "units",
            "abilities",
            "platform_abilities",
            "results",
            "kits",
        ] {
            assert_eq!(copy[key], original[key], "{key} in {format}");
        }
        sandbox
            .run(&format!("-l db.json import out.{format}"))
            .gives(0, "0 games added, 3 known");
        assert_eq!(sandbox.read("db.json"), FROZEN);
    }
}

#[test]
fn own_values_and_corrected_games_merge_from_a_returned_sheet() {
    let sandbox = with(FROZEN);
    let units = sandbox.run("-l db.json export --format csv").out;
    let games = sandbox.run("-l db.json export --format csv --table results").out;
    assert!(
        units.contains(",Cost (own),Lesson,") && units.contains("Active: Lesson"),
        "{units}"
    );
    sandbox
        .run("-l db.json set courier own.lesson=9")
        .gives(0, "Lesson: 2.5 → 9");

    sandbox.write(
        "units.csv",
        units
            .replacen(",cheap,3,", ",cheap,4,", 1)
            .replacen(",2.5,", ",\"2,5\",", 1),
    );
    sandbox.run("-l db.json import units.csv").gives(0, "1 changed");
    sandbox.write(
        "games.csv",
        games.replacen("\"Firewall, Courier\",Botnet", "Botnet,\"Firewall, Courier\"", 1),
    );
    sandbox.run("-l db.json import games.csv").gives(0, "1 corrected");
    let merged = saved(&sandbox, "db.json");
    assert_eq!(
        [
            &merged["units"][0]["own"]["Lesson"],
            &merged["units"][1]["own"]["Lesson"]
        ],
        [4, 9]
    );
    assert_eq!(merged["results"][0]["sides"][0]["units"][0]["id"], "botnet");
}

#[test]
fn what_is_private_reaches_no_handout_or_code_and_a_code_erases_none_of_it() {
    let sandbox = with(FROZEN);
    for export in [
        "--for players",
        "--format html",
        "--format sheet",
        "firewall --format json",
        "--format csv --without-notes",
    ] {
        let text = sandbox
            .run(&format!("-l db.json export {export}"))
            .gives(0, "Firewall")
            .out;
        for private in ["Lesson", "cheap", "First round", "2026-03"] {
            assert!(!text.contains(private), "{export} has {private}");
        }
    }
    sandbox.write("plain.json", ROSTER);
    assert!(
        !sandbox
            .run("diff plain.json db.json --format markdown")
            .out
            .contains("cheap")
    );

    sandbox
        .run("-l db.json export --format json -o whole.json")
        .gives(0, "");
    sandbox.run("-l theirs.json import whole.json").gives(0, "added");
    sandbox.run("-l theirs.json set firewall flavour=Hot").gives(0, "Hot");
    sandbox.write("code.txt", sandbox.run("-l theirs.json export --format code").out);
    sandbox.run("-l db.json import code.txt").gives(0, "1 changed");
    assert_eq!(
        saved(&sandbox, "db.json")["units"][0]["own"],
        json!({"Cost": "cheap", "Lesson": 3})
    );
}

#[test]
fn filters_compare_numbers_and_know_who_uses_an_ability() {
    let sandbox = with(FROZEN);
    assert_eq!(
        listed(&sandbox, "abilities", "{Active} {cooldown>4}"),
        ["line-noise", "cache-hit"]
    );
    assert_eq!(listed(&sandbox, "units", "{points=14}"), ["sysadmin", "botnet"]);
    assert_eq!(listed(&sandbox, "units", "{lesson<=2.5}"), ["courier"]);
    assert_eq!(listed(&sandbox, "units", "{Cost=CHEAP}"), ["firewall"]);
    assert_eq!(listed(&sandbox, "abilities", "{used-by:red}"), ["port-scan"]);
    assert_eq!(listed(&sandbox, "abilities", "{red}"), [""; 0]);
    sandbox
        .run("-l db.json list {cooldown>long}")
        .gives(2, "A number has to follow");
    let factions = sandbox.run("-l db.json report --format json").json()["factions"].clone();
    assert_eq!([&factions[0]["active_bp_cost"], &factions[0]["own.Lesson"]], [3.5, 6.5]);
}

#[test]
fn a_near_miss_of_a_faction_stops_an_import_until_it_is_settled() {
    let sandbox = with(FROZEN);
    sandbox.write(
        "new.csv",
        "Name,Passive,Active,Ultimate,Faction,Week\nScout,Retry,Fast Path,Mutex,Blues,2\n",
    );
    sandbox
        .run("-l db.json import new.csv")
        .gives(1, "you have the faction “blue”");
    sandbox
        .run("-l db.json import new.csv --prefer mine --keep-column week")
        .gives(0, "1 unit added");
    let scout = saved(&sandbox, "db.json")["units"][6].clone();
    assert_eq!([&scout["tags"], &scout["own"]], [&json!(["blue"]), &json!({"week": 2})]);
    sandbox
        .run("-l db.json set flooder tags+=reds")
        .gives(0, "Did you mean “red”?");
    sandbox.run("-l db.json check").gives(0, "misspelt-faction");
}

#[test]
fn values_of_another_shape_under_the_new_keys_survive() {
    let mut library: Value = serde_json::from_str(ROSTER).unwrap();
    let others = [
        ("factions", json!({"a": 1})),
        ("columns", json!(["wide"])),
        ("results", json!([{"score": 3}])),
        ("kits", json!("all")),
    ];
    for (key, value) in &others {
        library[key] = value.clone();
    }
    library["units"][0]["own"] = json!(true);
    let sandbox = with(&library.to_string());
    sandbox.run("-l db.json set courier flavour=Quick").gives(0, "Quick");
    for (key, value) in &others {
        assert_eq!(saved(&sandbox, "db.json")[key], *value);
    }
    sandbox.run("-l db.json set firewall own.Lesson=1").gives(0, "Lesson");
    sandbox
        .run("-l db.json results add --won firewall --lost botnet")
        .gives(0, "beat");
    let now = saved(&sandbox, "db.json");
    assert_eq!(
        [&now["old_columns"], &now["old_results"], &now["units"][0]["old_own"]],
        [&others[1].1, &others[2].1, &json!(true)]
    );
}
