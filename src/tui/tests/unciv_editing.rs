//! The editor of an Unciv mod, where a change reaches further than its line or may mean two things.

use std::path::Path;

use super::App;
use crate::games::unciv::editor::{Editor, NewObject, Sort};
use crate::games::unciv::schema::Shape;
use crate::games::unciv::settings::document;
use crate::games::unciv::tests::game;
use crate::testing::memory::Computer;
use crate::tui::unciv::{ModEditorState, start_editing};

impl App<ModEditorState> {
    fn with_files(files: &[(&str, &str)]) -> Self {
        let computer = Computer::new();
        for (name, text) in files {
            computer.put(format!("Fens/jsons/{name}.json"), text);
        }
        let (docs, bases) = game();
        let path = Path::new("Fens");
        let editor = Editor::open(path, docs, bases, document(&computer.home(), path)).unwrap();
        App::showing(start_editing(editor), computer)
    }

    fn json(&self, name: &str) -> String {
        self.computer.text(format!("Fens/jsons/{name}.json"))
    }

    /// For an object without uniques whose first field is its name.
    fn rename_object(&mut self, old: &str, new: &str) -> &mut Self {
        self.keys("/")
            .choose(old)
            .down()
            .confirm()
            .clear_text()
            .type_text(new)
            .confirm()
    }
}

#[test]
fn references_follow_a_new_name_in_one_step() {
    let units = r#"[{name: Reed Guard, unitType: Walker},
        {name: Captain, unitType: Walker, upgradesTo: "Reed Guard", civilopediaText: [{link: "Unit/Reed Guard"}],
         uniques: ["[+10]% Strength <beside a [{Wounded} {non-[Reed Guard]}] unit>", "Can upgrade to [Reed Guard]"]}]"#;
    let buildings = r#"[{name: Yard, greatPersonPoints: {"Reed Guard": 1}, quote: "The Reed Guard"}]"#;
    let mut app = App::with_files(&[("Units", units), ("Buildings", buildings)]);
    app.rename_object("reed guard", "Fen Guard")
        .sees("with 5 references")
        .sees("no findings");
    let renamed = units
        .replace("Reed Guard", "Fen Guard")
        .replace("name: Fen Guard", r#"name: "Fen Guard""#);
    assert_eq!(app.json("Units"), renamed);
    assert_eq!(app.json("Buildings"), buildings.replacen("Reed Guard", "Fen Guard", 1));
    app.keys("u");
    assert_eq!(
        (app.json("Units"), app.json("Buildings")),
        (units.into(), buildings.into())
    );
}

#[test]
fn a_reference_that_may_mean_another_object_stays() {
    let captain =
        r#"{name: Captain, unitType: Boat, upgradesTo: Boat, uniques: ["[+5]% Strength <vs [Boat]> <vs [Raider]>"]}"#;
    let units = format!("[{{name: Boat, unitType: Boat}}, {{name: Raider, unitType: Walker}}, {captain}]");
    let mut app = App::with_files(&[("Units", &units)]);
    app.rename_object("boat", "Skiff").sees("Left 1 reference");
    app.rename_object("raider", "Reaver").sees("is still named");
    assert!(
        app.json("Units")
            .contains(&captain.replace("To: Boat", "To: \"Skiff\""))
    );
}

#[test]
fn both_meanings_of_a_doubtful_fix_are_offered() {
    let new = "Trains [Land] recruits for [3] turns";
    let buildings = format!("[{{name: Yard, uniques: [\n\"Drills [Land] recruits for [3] turns\",\n\"{new}\"\n]}}]");
    let mut app = App::with_files(&[("Buildings", &buildings)]);
    app.keys("<tab>f")
        .sees("Which is meant?")
        .sees("no line at all")
        .keys("1");
    assert_eq!(
        app.json("Buildings"),
        format!("[{{name: Yard, uniques: [\n\"{new}\"\n]}}]")
    );
    app.keys("u").keys("<tab>f2");
    assert_eq!(app.json("Buildings").matches(new).count(), 2);
}

#[test]
fn a_suggestion_that_lacks_a_value_is_finished_in_the_composer() {
    let mut app = App::with_files(&[("Buildings", r#"[{name: Yard, uniques: ["A windfall"]}]"#)]);
    app.keys("<tab>f");
    assert!(app.json("Buildings").contains("A windfall"));
    app.choose("gold").accept("Review").sees("no findings");
    assert!(app.json("Buildings").contains("[\"Gain [5] [Gold]\"]"));
}

#[test]
fn a_moved_unique_takes_its_comment_and_the_highlighted_one_shows_its_matches() {
    let list = |lines: [&str; 2]| {
        format!(
            "[{{name: A, unitType: Walker, uniques: [\n{},\n{}\n]}}]",
            lines[0], lines[1]
        )
    };
    let (first, second) = ("// ours\n\"[+5]% Strength <vs [Water]>\"", "\"[1] Strength\"");
    let mut app = App::with_files(&[("Units", &list([first, second]))]);
    app.lacks("matches")
        .confirm()
        .sees("[Water] matches 1 unit: Punt.")
        .keys("J");
    assert_eq!(app.json("Units"), list([second, first]));
}

#[test]
fn a_policy_goes_into_its_branch_before_the_last() {
    let mut app = App::with_files(&[]);
    app.keys("ns")
        .type_text("a policy")
        .keys("<tab>")
        .sees("Add a policy branch for it first")
        .back()
        .clear_text();
    app.choose("policy branch")
        .fill_in("The policy branch's name", "Thrift")
        .choose("reed era");
    app.keys("ns")
        .choose("a policy")
        .choose("thrift")
        .fill_in("The policy's name", "Saving");
    app.fill_in("Its row", "1")
        .fill_in("Its column", "1")
        .sees("no findings");
    app.rename_object("thrift", "Plenty").sees("no findings");
    let written: serde_json::Value = serde_json::from_str(&app.json("Policies")).unwrap();
    let policies = serde_json::json!([{"name": "Saving", "row": 1, "column": 1}, {"name": "Plenty Complete"}]);
    assert_eq!(written[0]["policies"], policies);
}

#[test]
fn every_sort_of_object_can_be_added_and_has_no_error() {
    let mut app = App::with_files(&[]);
    let editor = &mut app.shell.state.editor;
    let mut sorts = Sort::all();
    sorts.sort_by_key(|sort| !sort.under.is_empty());
    for sort in &sorts {
        let mut new = NewObject::of(*sort);
        if sort.name_key().is_some() {
            new.name = format!("Our {}", sort.name);
        }
        if !sort.under.is_empty() {
            new.holder = editor.holders(*sort).pop();
        }
        while let Some(form) = editor.next_question(&new) {
            let typed = match (form.names.first(), form.key.as_str()) {
                (Some(name), _) => name,
                (None, "milestones") => "Win diplomatic vote",
                _ if form.shape == Shape::Number => "7",
                _ => "Words",
            };
            new.answers.push((form.key.clone(), form.source(typed).unwrap()));
        }
        let (address, _) = editor.create(&new).unwrap();
        assert!(editor.listed.iter().any(|listed| listed.address == address), "{sort:?}");
    }
    assert_eq!(sorts.len(), 29);
    assert_eq!(editor.checked.findings, []);
}
