//! `kitsmith xcom`.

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
            r#""gone.ini" 1 "unreadable""#,
            r#""b.ini" 2 "broken-continuation""#,
            r#""b.ini" 3 "missing-comma""#
        ]
    );
}

#[test]
fn a_folder_stands_for_every_ini_below_it() {
    let sandbox = Sandbox::new();
    sandbox.write("Mod/Config/Deep/a.INI", WARNED);
    sandbox.write("Mod/XComGame.ini", WARNED);
    sandbox.write("Mod/ReadMe/a.txt", BROKEN);
    sandbox
        .run("xcom check Mod")
        .gives(0, "2 files: 0 errors, 3 warnings")
        .gives(0, "works only in XComAbilityEditor.ini");
    sandbox.run("xcom check Mod/ReadMe").gives(2, "no ini file");
    sandbox.run("xcom check Mod --sdk Mod").gives(2, "no UnrealScript");
}

#[test]
fn fix_shows_a_diff_and_keeps_a_backup_and_a_dry_run_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ini", WARNED);
    sandbox
        .run("xcom fix a.ini --dry-run")
        .gives(0, "++AbilityEdits=(Ability=Lob, SetIsPassive=true, IsPassive=true)");
    assert_eq!(sandbox.read("a.ini"), WARNED);
    let run = sandbox.run("xcom fix a.ini").gives(0, "Made 1 fix");
    let backup = run
        .out
        .split("The old file is kept as ")
        .nth(1)
        .unwrap()
        .trim_end()
        .trim_end_matches('.');
    assert_eq!(std::fs::read_to_string(backup).unwrap(), WARNED);
    sandbox.run("xcom check a.ini").gives(0, "0 warnings");
    sandbox.run("xcom fix a.ini").gives(0, "no sure fix");
}

#[test]
fn fix_lists_a_missing_mode_and_leaves_it() {
    let sandbox = Sandbox::new();
    let text = WARNED.replace("IsPassive=true", "Costs=((Class=\"X2AbilityCost_Ammo\"))");
    sandbox.write("a.ini", &text);
    sandbox
        .run("xcom fix a.ini")
        .gives(0, "Left: a.ini:2: Without CostMode");
    assert_eq!(sandbox.read("a.ini"), text);
}

#[test]
fn upgrade_rewrites_what_it_can_and_says_why_not_the_rest() {
    const OLD: &str =
        "[AbilityEditor.OPTC_Abilities]\n+Abilities=(AbilityName=A)\n+Abilities=(AbilityName=B, APCost=7)\n";
    let sandbox = Sandbox::new();
    sandbox.write("a.ini", OLD);
    sandbox
        .run("xcom upgrade a.ini --dry-run")
        .gives(0, "Would make 1 upgrade");
    assert_eq!(sandbox.read("a.ini"), OLD);
    sandbox
        .run("xcom upgrade a.ini")
        .gives(0, "Left: a.ini:3: B: The older form cuts APCost");
    sandbox.run("xcom check a.ini").gives(0, "0 errors, 2 warnings");

    sandbox.write("b.ini", OLD.replace('\n', "\r"));
    sandbox.run("xcom upgrade b.ini").gives(0, "The file has an error");
}
