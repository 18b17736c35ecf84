//! Whose edit wins, when several people send files in several rounds.

use serde_json::json;

use super::Setup;
use super::merging::{ABILITIES_CSV, UNITS_CSV, empty_setup, table_of, text_of, with_cell};
use crate::export::Format;
use crate::model::{Field, Value};
use crate::roster::change::merge::plan::{Side, Standing};
use crate::store::Store;
use crate::store::import::{Answers, Import, Previous};
use crate::store::outgoing::Outgoing;
use crate::testing::{ROSTER, patched};

pub(super) fn from(sender: &str) -> Answers {
    Answers {
        sender: sender.into(),
        ..Answers::default()
    }
}

pub(super) fn asks_who(import: &Import) -> bool {
    !import.earlier_imports.is_empty()
}

impl Store {
    /// It must ask nothing.
    #[track_caller]
    pub(super) fn import_from(&mut self, sender: &str, file: impl AsRef<[u8]>) {
        let (import, _) = self.examine_with(file, &from(sender));
        assert_eq!((asks_who(&import), import.plan.open_choices()), (false, 0));
        self.carry_out(&import);
    }

    /// It must ask about some difference, but not who sent it.
    #[track_caller]
    fn import_choosing(&mut self, sender: &str, file: impl AsRef<[u8]>, side: Side) {
        let (mut import, _) = self.examine_with(file, &from(sender));
        assert!(!asks_who(&import) && import.plan.open_choices() > 0);
        for entry in import.plan.entries.iter_mut().filter(|entry| entry.open_choices() > 0) {
            entry.choose(None, side);
        }
        self.carry_out(&import);
    }

    pub(super) fn text(&self, id: &str, field: Field) -> String {
        field.text(&self.record(id))
    }
}

/// The table with one more row, which has only these cells.
fn with_row(table: &[u8], cells: &[(&str, &str)]) -> Vec<u8> {
    let mut rows = table_of(table);
    let cell = |heading: &String| {
        cells
            .iter()
            .find(|(other, _)| other == heading)
            .map_or("", |(_, text)| text)
    };
    rows.push(rows[0].iter().map(cell).map(String::from).collect());
    text_of(&rows)
}

fn with_unit(table: &[u8], name: &str, flavour: &str, active: &str) -> Vec<u8> {
    let kit = [("Passive", "Checksum"), ("Active", active), ("Ultimate", "Mutex")];
    with_row(table, &[&[("Name", name), ("Flavour", flavour)], &kit[..]].concat())
}

#[test]
fn a_second_co_author_who_made_the_same_edits_does_not_undo_the_firsts_other_one() {
    let setup = Setup::new();
    let mut store = setup.open();
    let sent = store.hand_out(ABILITIES_CSV);
    let bens = with_cell(&with_cell(&sent, "Line Noise", "BP cost", "7"), "Retry", "Tags", "old");
    store.import(with_cell(&bens, "Line Noise", "Cooldown", "8"));
    for answers in [Answers::default(), from("Ben")] {
        let (import, _) = store.examine_with(&bens, &answers);
        assert_eq!((asks_who(&import), import.plan.open_choices()), (true, 1));
    }
    let someone_else = Answers {
        previous: Previous::Nothing,
        ..from("Ben")
    };
    let (import, _) = store.examine_with(&bens, &someone_else);
    assert_eq!((asks_who(&import), import.plan.open_choices()), (false, 0));
    store.carry_out(&import);
    assert_eq!(store.costs(), ["7", "8"]);
}

#[test]
fn a_value_that_is_set_back_counts_once_the_sender_is_known_and_is_otherwise_asked() {
    type Rounds = fn(&Store) -> [Vec<u8>; 2];
    let my_export: Rounds = |store| {
        let sent = store.hand_out(ABILITIES_CSV);
        [with_cell(&sent, "Line Noise", "Cooldown", "6"), sent]
    };
    let their_own_sheet: Rounds = |_| ["6", "4"].map(|cooldown| format!("Name,Cooldown\nLine Noise,{cooldown}").into());
    let conflicted_copy: Rounds =
        |_| [6, 4].map(|turns| patched(ROSTER, &[("/abilities/3/cooldown", json!(turns))]).into());
    for rounds in [my_export, their_own_sheet, conflicted_copy] {
        let setup = Setup::new();
        let mut store = setup.open();
        let [first, second] = rounds(&store);
        let (mut import, _) = store.examine_with(first, &from("Ann"));
        import.plan.prefer(Side::Theirs);
        store.carry_out(&import);
        assert_eq!(store.costs()[1], "6");

        let (import, _) = store.examine(&second);
        assert_eq!((asks_who(&import), import.plan.open_choices()), (true, 1));
        store.import_from("ann", second);
        assert_eq!(store.costs()[1], "4");
    }
}

#[test]
fn who_sent_it_is_asked_when_that_decides_which_field_is_in_conflict() {
    let setup = Setup::new();
    let mut store = setup.open();
    let second = with_cell(&store.hand_out(ABILITIES_CSV), "Line Noise", "BP cost", "7");
    store.import(with_cell(&second, "Line Noise", "Cooldown", "6"));
    store.set_number(Field::BpCost, 3);
    store.set_number(Field::Cooldown, 2);
    let (import, _) = store.examine(second);
    assert_eq!((asks_who(&import), import.plan.open_choices()), (true, 2));
}

#[test]
fn the_usual_round_and_a_second_one_with_only_new_edits_ask_nothing() {
    let setup = Setup::new();
    let mut store = setup.open();
    let first = with_cell(&store.hand_out(UNITS_CSV), "Firewall", "Flavour", "Theirs.");
    store.set("firewall", Field::Name, Value::Text("Wall".into()));
    store.import_from("", &first);
    store.import_from("", with_cell(&first, "Courier", "Flavour", "Again."));
    let texts = [
        ("firewall", Field::Name),
        ("firewall", Field::Flavour),
        ("courier", Field::Flavour),
    ];
    assert_eq!(
        texts.map(|(id, field)| store.text(id, field)),
        ["Wall", "Theirs.", "Again."]
    );
}

#[test]
fn pupils_who_each_send_a_new_unit_are_not_asked_about() {
    let setup = Setup::new();
    let mut store = setup.open();
    for (name, kit) in [
        ("Ant", "Checksum,Fast Path,Mutex"),
        ("Bee", "Retry,Line Noise,Backbone"),
    ] {
        store.import_from("", format!("Name,Passive,Active,Ultimate\n{name},{kit}"));
    }
    assert_eq!(store.library().units.len(), 8);
}

#[test]
fn what_i_refused_is_not_asked_again() {
    let setup = Setup::new();
    let mut store = setup.open();
    let first = with_cell(&store.hand_out(UNITS_CSV), "Firewall", "Flavour", "Theirs.");
    let first = with_unit(&first, "Prion", "Folds.", "Fast Path");
    store.set("firewall", Field::Flavour, Value::Text("Mine.".into()));
    let (mut import, _) = store.examine_with(&first, &from("Ann"));
    import.plan.prefer(Side::Mine);
    import.plan.entries.last_mut().unwrap().choose(None, Side::Mine);
    store.carry_out(&import);

    let second = with_cell(&first, "Courier", "Flavour", "Again.");
    assert!(asks_who(&store.examine(&second).0));
    store.import_from("Ann", second);
    assert_eq!(store.text("firewall", Field::Flavour), "Mine.");
    assert_eq!(store.text("courier", Field::Flavour), "Again.");
    assert_eq!(store.judge().named("Prion"), 0);
}

#[test]
fn two_new_units_with_one_name_can_both_be_kept_and_then_each_follows_its_sender() {
    let setup = Setup::new();
    let mut store = setup.open();
    let sent = store.hand_out(UNITS_CSV);
    store.import_from("Ann", with_unit(&sent, "Sniffer", "By Ann.", "Fast Path"));
    store.import_choosing("Ben", with_unit(&sent, "Sniffer", "", "Line Noise"), Side::Both);
    let flavours = |store: &Store| ["sniffer", "sniffer-2"].map(|id| store.text(id, Field::Flavour));
    assert_eq!(flavours(&store), ["By Ann.", ""]);

    store.import_from("Ben", with_unit(&sent, "Sniffer", "By Ben.", "Line Noise"));
    assert_eq!(flavours(&store), ["By Ann.", "By Ben."]);
}

#[test]
fn a_record_that_came_under_another_id_is_still_theirs_in_their_next_file() {
    let (setup, their_setup) = (Setup::new(), Setup::new());
    let (mut store, mut theirs) = (setup.open(), their_setup.open());
    theirs.set("firewall", Field::Flavour, Value::Text("Theirs.".into()));
    store.import_choosing("", theirs.hand_out(Format::Code), Side::Both);
    theirs.set("firewall", Field::Name, Value::Text("Moat".into()));
    store.import_from("", theirs.hand_out(Format::Code));
    assert_eq!(
        ["firewall", "firewall-2"].map(|id| store.text(id, Field::Name)),
        ["Firewall", "Moat"]
    );
}

#[test]
fn an_added_row_with_a_new_name_is_asked_about_as_a_rename() {
    let setup = Setup::new();
    let mut store = setup.open();
    let sent = store.hand_out(UNITS_CSV);
    store.import_from("Ann", with_unit(&sent, "Prion", "Folds.", "Fast Path"));
    store.set("prion", Field::Tags, Value::List(vec!["red".into()]));
    let second = with_unit(&sent, "Protein", "Folds twice.", "Fast Path");
    assert!(asks_who(&store.examine(&second).0));

    let (mut import, preview) = store.examine_with(&second, &from("Ann"));
    assert_eq!(preview.records[0].fate, "is it “Prion” renamed, or new?");
    import.plan.prefer(Side::Theirs);
    let answers = Answers {
        renames: import.plan.renames(),
        ..from("Ann")
    };
    store.carry_out(&store.examine_with(&second, &answers).0);
    let fields = [Field::Name, Field::Flavour, Field::Tags];
    assert_eq!(
        fields.map(|field| store.text("prion", field)),
        ["Protein", "Folds twice.", "red"]
    );

    store.import_from("Ann", with_unit(&sent, "Protein", "Unfolds.", "Fast Path"));
    assert_eq!(
        (store.library().units.len(), &*store.text("prion", Field::Flavour)),
        (7, "Unfolds.")
    );
}

#[test]
fn a_sheet_that_kitsmith_did_not_write_changes_no_field_unasked() {
    let setup = Setup::new();
    let mut store = setup.open();
    store.hand_out(ABILITIES_CSV);
    store.set_number(Field::Cooldown, 7);
    store.import_choosing("", "Name,BP,Cooldown\nLine Noise,5,4", Side::Mine);
    assert_eq!(store.costs(), ["5", "7"]);
}

#[test]
fn a_new_units_own_ability_does_not_take_the_place_of_my_namesake() {
    let setup = Setup::new();
    let mut store = setup.open();
    let mine = store.record("fast-path");
    let sheet = "Name,Passive,Active,Active effect,BP,Cooldown,Ultimate\nScout,Retry,Fast Path,recon self 1t,2,2,Mutex";
    store.import_choosing("", sheet, Side::Both);
    assert_eq!(store.record("fast-path"), mine);
    assert_eq!(
        store.library().units.last().unwrap().slots.get("active"),
        Some("fast-path-2")
    );
    assert_eq!(
        store.text("fast-path-2", Field::Description),
        "Recon on self for 1 turn."
    );
}

#[test]
fn an_import_adds_to_a_note_and_never_erases_one() {
    let setup = Setup::new();
    let mut store = setup.open();
    for id in ["firewall", "courier", "botnet"] {
        store.set(id, Field::Notes, Value::Text("Too strong?".into()));
    }
    let sent = with_cell(&store.hand_out(UNITS_CSV), "Firewall", "Notes", "");
    let sent = with_cell(&sent, "Courier", "Notes", "Too strong? Yes.");
    store.import_from("", with_cell(&sent, "Botnet", "Notes", "Fine."));
    for _ in 0..2 {
        store.import_from("", "Name,Comments\nFirewall,Pupils like it.");
    }
    let expected = ["Too strong?\nPupils like it.", "Too strong? Yes.", "Too strong?\nFine."];
    assert_eq!(
        ["firewall", "courier", "botnet"].map(|id| store.text(id, Field::Notes)),
        expected
    );
    store.import_from("", store.hand_out(Format::Code));
    assert_eq!(store.text("botnet", Field::Notes), expected[2]);
}

#[test]
fn a_deleted_row_is_named_and_deletes_only_if_i_say_so() {
    let setup = Setup::new();
    let mut store = setup.open();
    let mut rows = table_of(&store.hand_out(UNITS_CSV));
    rows.retain(|row| !row.contains(&"Courier".to_owned()));
    let (mut import, preview) = store.examine(text_of(&rows));
    let [courier] = &preview.records[..] else { panic!() };
    assert_eq!(
        (&*courier.name, &*courier.fate),
        ("Courier", "they deleted it; yours stays")
    );
    import.plan.prefer(Side::Theirs);
    import.plan.choose_for_all(Side::Theirs);
    store.carry_out(&import);
    assert_eq!(store.library().units.len(), 6);

    assert_eq!(import.plan.entries[courier.entry].standing, Standing::Missing);
    import.plan.entries[courier.entry].choose(None, Side::Theirs);
    store.carry_out(&import);
    assert_eq!((store.library().units.len(), store.judge().named("Courier")), (5, 0));
}

#[test]
fn a_glossary_text_that_both_wrote_is_asked_about() {
    let (setup, their_setup) = (Setup::new(), Setup::new());
    let (mut store, mut theirs) = (setup.open(), their_setup.open());
    store.change(|library| library.set_gloss("RECON", "Mine."));
    theirs.change(|library| {
        ["RECON", "CLARITY"]
            .iter()
            .for_each(|buff| library.set_gloss(buff, "Theirs."))
    });
    let (mut import, _) = store.examine(theirs.hand_out(Format::Code));
    assert_eq!(import.plan.open_choices(), 1);
    import.plan.prefer(Side::Mine);
    store.carry_out(&import);
    assert_eq!(
        ["RECON", "CLARITY"].map(|buff| store.library().gloss(buff)),
        ["Mine.", "Theirs."]
    );
}

#[test]
fn files_that_crossed_in_the_post_do_not_undo_my_later_change() {
    let (setup, their_setup) = (Setup::new(), empty_setup());
    let (mut store, mut theirs) = (setup.open(), their_setup.open());
    theirs.import(store.hand_out(Format::Json));
    store.set_number(Field::Cooldown, 5);
    theirs.set_number(Field::BpCost, 6);
    let (from_me, from_them) = (store.hand_out(Format::Json), theirs.hand_out(Format::Json));
    store.import(from_them);
    theirs.import(from_me);
    store.set_number(Field::Cooldown, 4);
    store.import_choosing("", theirs.hand_out(Format::Json), Side::Mine);
    assert_eq!(store.costs(), ["6", "4"]);
}

#[test]
fn notes_and_ideas_go_only_where_they_can_be_seen_unless_i_say_otherwise() {
    let setup = Setup::new();
    let mut store = setup.open();
    store.change(|library| {
        library.units[0].set_idea(true);
        library.units[0].name = "Secret idea".into();
        library.units[1].notes = "Secret note".into();
        library.units[1]
            .extra
            .insert("old_notes".into(), json!(["Secret list"]));
    });
    let courier = [store.judge().place("courier").unwrap()];
    for (format, chosen, with_notes, has_them) in [
        (Format::Code, None, None, false),
        (Format::Code, Some(&courier[..]), None, false),
        (Format::Code, None, Some(true), true),
        (Format::Json, Some(&courier[..]), None, false),
        (Format::Json, None, None, true),
        (Format::Json, None, Some(false), false),
        (UNITS_CSV, Some(&courier[..]), Some(false), false),
        (Format::Xlsx, None, None, true),
        (Format::Xlsx, None, Some(false), false),
    ] {
        let outgoing = Outgoing::of(&store, chosen, format, with_notes).unwrap();
        assert_eq!(outgoing.privacy(&store).starts_with("It includes"), has_them);
        let receiver = empty_setup();
        receiver.open().import(&outgoing.bytes);
        let received = receiver.computer.text(receiver.path());
        assert!(received.contains("Courier"));
        assert_eq!(received.contains("Secret"), has_them, "{format:?} {with_notes:?}");
    }
    let idea = [store.judge().place("firewall").unwrap()];
    assert!(Outgoing::of(&store, Some(&idea), Format::Code, None).is_err());
}
