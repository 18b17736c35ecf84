//! The commands that carry records and changes from one library to another.

use serde_json::json;

use crate::{FORMAT_1, Sandbox};

const PATCH: &str = include_str!("../fixtures/patch.ini");
const BUILDS: &str = include_str!("../fixtures/library-format-1-builds.json");
const CATALOG_RULES: &str = include_str!("../fixtures/ruleset-format-1-catalog.json");
const LOD_TREE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/lod");

/// The frozen library, in which Full Scan has a cooldown of 4 instead of 3.
fn with_a_slower_scan() -> String {
    FORMAT_1.replace("\"cooldown\": 3", "\"cooldown\": 4")
}

#[test]
fn import_creates_a_library_repeats_harmlessly_and_never_overwrites_silently() {
    let sandbox = Sandbox::with_library();
    let exported = sandbox.run("-l db.json export archivist --format code");
    let code = exported.gives(0, "ks1.").out;
    sandbox
        .feed(&["-l", "Class B", "import", "-"], &code)
        .gives(0, "1 unit, 2 abilities, 1 platform ability and 1 icon added.");
    sandbox
        .feed(&["-l", "class b", "import", code.trim()], "")
        .gives(0, "Nothing added, 5 unchanged.");

    sandbox.write("theirs.json", with_a_slower_scan());
    sandbox.run("-l db.json import theirs.json").gives(1, "--on-conflict");
    sandbox
        .feed(&["-l", "db.json", "import", "-"], &code[..200])
        .gives(2, "cut off");
    sandbox
        .run("-l db.json import theirs.json --on-conflict keep")
        .gives(0, "Nothing added");
    assert_eq!(sandbox.read("db.json"), FORMAT_1);

    sandbox
        .run("-l db.json import theirs.json --on-conflict rename")
        .gives(0, "1 unit and 1 ability added");
    sandbox
        .run("-l db.json import theirs.json --on-conflict rename")
        .gives(0, "Nothing added");
    let listed = sandbox.run("-l db.json list --format json").json();
    assert_eq!(listed["units"][1]["slots"]["active"], "full-scan-2");

    sandbox
        .run("-l db.json import theirs.json --on-conflict replace")
        .gives(0, "1 changed");
}

#[test]
fn the_targets_options_stay_and_an_admin_imports_nothing() {
    let sandbox = Sandbox::with_library();
    sandbox.write("tight.json", r#"{"format": 1, "options": {"budget": 12}}"#);
    sandbox
        .run("-l tight.json import db.json")
        .gives(0, "Archivist arrives flagged. 14 points is 2 over the budget of 12.");

    sandbox.write("admin.json", r#"{"format": 1, "role": "admin"}"#);
    sandbox.run("-l admin.json import db.json").gives(1, "only the owner");
}

#[test]
fn an_export_names_its_ruleset_and_replaces_no_file_unasked() {
    let sandbox = Sandbox::new();
    let mut rules = sandbox.run("rules --format json").json();
    rules["id"] = json!("house");
    sandbox.write("rules/own.json", rules.to_string());
    sandbox.write("db.json", FORMAT_1.replace("clash-it", "rules/own.json"));
    sandbox.run("-l db.json export --format json -o out.json").gives(0, "");
    assert!(sandbox.read("out.json").contains("\"ruleset\": \"house\""));
    sandbox
        .run("-l new import out.json")
        .gives(1, "ruleset “house”, which you do not have");

    sandbox
        .run("-l db.json export --format csv -o out.json")
        .gives(1, "--force");
    sandbox
        .run("-l db.json export --format csv -o db.json --force")
        .gives(1, "where your work is kept");
    sandbox
        .run("-l db.json export --format csv -o out.json --force")
        .gives(0, "");
    assert!(sandbox.read("out.json").starts_with("\u{feff}Id,Name"));
}

#[test]
fn diff_and_changes_print_work_or_patch_notes() {
    let sandbox = Sandbox::with_library();
    sandbox.write("new.json", with_a_slower_scan().replace("\"replica\"", "\"mirror\""));
    let expected = concat!(
        "Change ability “Full Scan”\n",
        "  Cooldown: 3 → 4\n",
        "  Relink: Archivist\n",
        "Create ability “Replica”\n",
        "Delete ability “Replica”\n",
    );
    assert_eq!(sandbox.run("diff db.json new.json").out, expected);
    sandbox
        .run("diff db.json new.json --format markdown")
        .gives(0, "### Full Scan (ability)\n\n- Cooldown: 3 → 4\n- Affects Archivist");
    assert_eq!(sandbox.run("diff db.json db.json").out, "");

    let work = sandbox.run("-l db.json changes --format json").json();
    assert_eq!(work["changes"][2]["id"], "archivist");
}

#[test]
fn a_patch_is_all_or_nothing_backed_up_and_can_be_written_from_a_diff() {
    let sandbox = Sandbox::with_library();
    sandbox.write("old.json", FORMAT_1);
    sandbox.write("p.ini", PATCH.replace("SetBpCost=true, ", ""));
    sandbox
        .run("-l db.json apply p.ini")
        .gives(1, "p.ini:10")
        .gives(1, "--allow-warnings");
    sandbox
        .run("-l db.json apply p.ini --allow-warnings --dry-run")
        .gives(0, "Cooldown: 3 → 5");
    assert_eq!(sandbox.read("db.json"), FORMAT_1);

    sandbox
        .feed(&["-l", "db.json", "apply", "-"], PATCH)
        .gives(0, "3 records changed");
    sandbox.run("-l db.json history").gives(0, "Patch: ");

    sandbox
        .run("diff db.json old.json --format edits")
        .gives(0, "; A patch cannot express: Delete unit “Intern”");
    let written = sandbox.run("diff old.json db.json --format edits").out;
    sandbox
        .feed(&["-l", "old.json", "apply", "-"], &written)
        .gives(0, "Applied");
    assert_eq!(sandbox.read("old.json"), sandbox.read("db.json"));
}

#[test]
fn builds_are_imported_checked_reported_and_shared_and_a_missing_ruleset_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run("lod import .").gives(2, "abilities.kv");
    sandbox
        .feed(&["lod", "import", LOD_TREE], "")
        .gives(0, "Found 2 heroes, 12 abilities");

    sandbox.write("builds.json", BUILDS);
    sandbox
        .run("check builds.json")
        .gives(0, "1 build (1 legal, 0 unchecked, 0 illegal); 0 errors, 0 warnings");
    sandbox.run("-l builds.json list {stun}").gives(0, "Smith");
    sandbox.run("-l builds.json report").gives(0, "Abilities by tag");
    sandbox.run("-l builds.json export --format sheet").gives(0, "Slot 3");

    let code = sandbox.run("-l builds.json export --format code").out;
    sandbox
        .feed(&["-l", "Fresh", "import", "-"], &code)
        .gives(0, "1 build added");
    Sandbox::new()
        .feed(&["import", "-"], &code)
        .gives(1, "ruleset “lod”, which you do not have");
}

#[test]
fn marks_travel_with_their_build_but_never_overrule_what_is_known() {
    let sandbox = Sandbox::new();
    sandbox.feed(&["lod", "import", LOD_TREE], "").gives(0, "Saved");
    let slots = json!({"1": "ember_bolt", "2": "tide_pull", "3": "moon_fall"});
    let no = json!({"ultimate": false, "regular": true});
    let builds = json!({
        "format": 1, "ruleset": "lod", "units": [{"id": "b", "name": "B", "look": "npc_dota_hero_smith", "slots": slots}],
        "marks": {"ember_bolt": no, "moon_fall": no, "last_word": no},
    });
    sandbox.write("builds.json", builds.to_string());
    let code = sandbox.run("-l builds.json export --format code").out;
    for (library, way) in [("Fresh", "keep"), ("Merged", "merge")] {
        sandbox
            .feed(&["-l", library, "import", "-", "--on-conflict", way], &code)
            .gives(0, "1 build added");
        let arrived = sandbox.run(&format!("-l {library} export --format json")).json();
        assert_eq!(arrived["marks"], json!({"ember_bolt": no}));
        sandbox.run(&format!("check {library}")).gives(0, "1 legal");
    }
}

#[test]
fn the_frozen_builds_are_legal_under_the_frozen_catalog() {
    let sandbox = Sandbox::new();
    sandbox.write("home.json", BUILDS.replace("\"lod\"", "\"frozen.json\""));
    sandbox.write("frozen.json", CATALOG_RULES);
    sandbox.run("check home.json").gives(0, "1 legal");
}

#[test]
fn a_spreadsheet_goes_out_is_edited_and_merges_back() {
    let sandbox = Sandbox::with_library();
    let sheet = sandbox.run("-l db.json export --format csv --table abilities").out;
    let edited = sheet.replace("Full Scan,Active,4,3,", "Full Scan,Active,6,9,");
    assert_ne!(sheet, edited);
    sandbox.write("back.csv", edited);
    sandbox
        .run("-l db.json set full-scan cooldown=7 notes=mine")
        .gives(0, "");
    let before = sandbox.read("db.json");

    sandbox
        .run("-l db.json import back.csv")
        .gives(1, "needs a choice: both changed it");
    sandbox
        .run("-l db.json import back.csv --prefer mine --dry-run")
        .gives(0, "→ Cooldown")
        .gives(0, "theirs is taken");
    assert_eq!(sandbox.read("db.json"), before);
    sandbox
        .run("-l db.json import back.csv --prefer mine")
        .gives(0, "1 changed");
    sandbox.run("-l db.json show full-scan").gives(0, "6 BP · cooldown 7");
    sandbox
        .run("-l db.json import back.csv --on-conflict replace")
        .gives(0, "1 changed");
    sandbox.run("-l db.json show full-scan").gives(0, "6 BP · cooldown 9");
}

#[test]
fn a_library_file_is_merged_by_default() {
    let sandbox = Sandbox::with_library();
    let file = sandbox.run("-l db.json export --format json").out;
    sandbox.write("back.json", file.replace("\"cooldown\": 3", "\"cooldown\": 9"));
    sandbox.run("-l db.json set full-scan bp_cost=2").gives(0, "");
    sandbox
        .run("-l db.json import back.json")
        .gives(0, "yours stays: it was changed here")
        .gives(0, "1 changed");
    sandbox.run("-l db.json show full-scan").gives(0, "2 BP · cooldown 9");
}

#[test]
fn an_empty_library_exports_as_a_template_and_a_file_that_is_no_roster_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("export --format xlsx -o template.xlsx").gives(0, "");
    sandbox.write("bills.csv", "Date,Amount\n1,2\n");
    sandbox
        .run("-l new.json import bills.csv")
        .gives(2, "no row of headings");
    assert!(!sandbox.path("new.json").exists());
    sandbox
        .run("-l new.json import template.xlsx --dry-run")
        .gives(0, "Columns of “Abilities”, with a row for each ability");
}

#[test]
fn an_import_that_depends_on_its_sender_lists_them_and_writes_nothing() {
    let sandbox = Sandbox::with_library();
    let sent = sandbox.run("-l db.json export --format csv").out;
    sandbox.write("ann.csv", sent.replace("Forgets nothing.", "By Ann."));
    sandbox.write("next.csv", &sent);
    sandbox.run("-l db.json import ann.csv").gives(0, "1 changed");
    let before = sandbox.read("db.json");
    let refused = sandbox.run("-l db.json import next.csv --from Ben");
    let refused = refused.gives(1, "whoever sent ann.csv").gives(1, "--after 0");
    assert_eq!(sandbox.read("db.json"), before);
    sandbox
        .run("-l db.json import next.csv --after 99")
        .gives(1, "No earlier import");
    sandbox
        .run("-l db.json import next.csv --from Ben --after 0")
        .gives(0, "Nothing added");
    assert_eq!(sandbox.read("db.json"), before);

    let number = refused.err.split("--after ").nth(1).unwrap().split(' ').next().unwrap();
    sandbox
        .run(&format!("-l db.json import ann.csv --from Ann --after {number}"))
        .gives(0, "Nothing added");
    sandbox.run("-l db.json import next.csv").gives(1, "--from \"Ann\"");
    sandbox
        .run("-l db.json import next.csv --from Ann")
        .gives(0, "1 changed");
    assert!(sandbox.read("db.json").contains("Forgets nothing."));
}

#[test]
fn a_code_has_notes_only_when_asked() {
    let sandbox = Sandbox::with_library();
    sandbox.run("-l db.json set archivist notes=Secret").gives(0, "Saved");
    for (flags, has_notes) in [
        ("code", false),
        ("code --with-notes", true),
        ("csv", true),
        ("csv --without-notes", false),
    ] {
        let exported = sandbox
            .run(&format!("-l db.json export archivist --format {flags}"))
            .out;
        let receiver = Sandbox::new();
        receiver
            .feed(&["-l", "new.json", "import", "-"], &exported)
            .gives(0, "1 unit");
        assert_eq!(receiver.read("new.json").contains("Secret"), has_notes, "{flags}");
    }
}
