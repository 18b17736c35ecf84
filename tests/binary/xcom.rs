//! `kitsmith xcom check`.

use super::Sandbox;

const WARNED: &str = "[AbilityEditor.X2DLCInfo_AbilityEditor]\n+AbilityEdits=(Ability=Lob, IsPassive=true)\n";
const BROKEN: &str = "[Other.Mod]\n+Pods=(Size=1, \\\n  Name=\"\u{1b}[2J\" Kind=2)\n";

#[test]
fn a_warning_is_underlined_with_its_fix_and_is_no_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ini", WARNED);
    sandbox
        .run("xcom check a.ini")
        .gives(0, "a.ini:2:29")
        .gives(0, " ^^^^^^^^^\n")
        .gives(0, "Add SetIsPassive=true.")
        .gives(0, "1 file: 0 errors, 1 warning\n");
}

#[test]
fn an_error_fails_and_the_source_is_made_harmless() {
    let run = Sandbox::new()
        .feed(&["xcom", "check", "-"], BROKEN)
        .gives(1, "2 errors");
    assert!(run.out.contains("[2J") && !run.out.contains('\u{1b}'), "{run:?}");
}

#[test]
fn json_has_the_file_and_line_of_every_file_that_can_be_read() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ini", WARNED);
    sandbox.write("b.ini", BROKEN);
    let json = sandbox
        .run("xcom check a.ini gone.ini b.ini --format json")
        .gives(2, "gone.ini")
        .json();
    let findings = json["findings"].as_array().unwrap();
    let places: Vec<_> = findings
        .iter()
        .map(|finding| format!("{} {} {}", finding["file"], finding["line"], finding["code"]))
        .collect();
    assert_eq!(
        places,
        [
            r#""a.ini" 2 "unguarded-value""#,
            r#""b.ini" 2 "broken-continuation""#,
            r#""b.ini" 3 "missing-comma""#
        ]
    );
}
