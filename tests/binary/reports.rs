//! The formats that every checking command reports in.

use serde_json::json;

use super::Sandbox;
use super::unciv::GAME;

const INI: &str = "[AbilityEditor.X2DLCInfo_AbilityEditor]\n+AbilityEdits=(Ability=Lob, IsPassive=true)\n";

#[test]
fn a_finding_is_one_line_with_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("a, 100%.ini", INI);
    let report = |format| {
        sandbox
            .feed(&["xcom", "check", "./a, 100%.ini", "--format", format], "")
            .out
    };
    let message = "IsPassive is ignored without SetIsPassive=true. Add SetIsPassive=true.\n";
    assert_eq!(report("short"), format!("./a, 100%.ini:2:29: warning: {message}"));
    assert_eq!(
        report("github"),
        format!("::warning file=a%2C 100%25.ini,line=2,col=29,endColumn=37,title=unguarded-value::{message}")
    );
}

#[test]
fn a_mods_text_cannot_start_a_command_of_githubs() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mod/jsons/Beliefs.json",
        r#"[{name: A, type: "50%\n::stop-commands::x"}]"#,
    );
    let run = sandbox.feed(
        &[
            "unciv", "check", "mod", "--game", GAME, "--base", "vanilla", "--format", "github",
        ],
        "",
    );
    let run = run
        .gives(1, "::error file=mod/jsons/Beliefs.json,line=1,col=18")
        .gives(1, "50%25");
    assert_eq!(run.out.lines().count(), 1);
}

#[test]
fn a_librarys_finding_is_placed_on_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "ours.json",
        "{\"format\": 1, \"units\": [\n  {\"id\": \"a\", \"name\": \"Ant\",\n   \"look\": \"nothing\"}]}",
    );
    sandbox.write("broken.json", "{\n\"format\": }");
    sandbox
        .run("check ours.json --format short")
        .gives(1, "ours.json:3:12: error: Ant: ");
    sandbox
        .run("check broken.json --format github")
        .gives(2, "broken.json,line=2,title=unreadable::");
}

#[test]
fn json_has_a_findings_end_and_only_a_sure_fix_as_a_replacement() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ini", INI.replace("IsPassive=true", "OverrideAbilities=Tös"));
    let json = sandbox.run("xcom check a.ini --format json").json();
    let with_code = |code: &str| {
        json["findings"]
            .as_array()
            .unwrap()
            .iter()
            .find(|finding| finding["code"] == code)
            .unwrap()
    };
    assert_eq!(with_code("not-a-list")["end_column"], 50);
    let replacement = json!({"line": 2, "column": 47, "end_line": 2, "end_column": 50, "text": "(Tös)"});
    assert_eq!(with_code("not-a-list")["replacement"], replacement);
    assert_eq!(with_code("missing-mode").get("replacement"), None);
}

#[test]
fn a_mods_file_that_cannot_be_read_is_a_finding() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mod/jsons/Buildings.json",
        "[{\"name\": \"Hall\"},\n {\"name\": \"Pan\"\n",
    );
    let run = sandbox.feed(&["unciv", "check", "mod", "--game", GAME, "--format", "json"], "");
    let finding = &run.gives(2, "never closed").json()["findings"][0];
    assert_eq!((&finding["code"], &finding["line"]), (&json!("unreadable"), &json!(2)));
    assert!(finding["file"].as_str().unwrap().ends_with("Buildings.json"));
}
