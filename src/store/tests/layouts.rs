//! The ways in which people lay out a sheet of their own.

use super::sheets::{after, assert_reported, result_of, why_refused};
use crate::model::{Field, Verdict};

const HEADINGS: &str = "Name,Passive,Active,Ultimate\n";

#[test]
fn two_rows_with_one_name_and_two_kits_are_both_kept() {
    let sheet = format!("{HEADINGS}Hub,Retry,Fast Path,Mutex\nHub,Checksum,Line Noise,Failover\n");
    let (mut store, problems) = after(&sheet);
    assert_eq!(
        ["hub", "hub-2"].map(|id| store.kit_of(id)),
        ["retry fast-path mutex", "checksum line-noise failover"]
    );
    assert_reported(&problems, "row 3, column A “Name”: “Hub” is also in row 2");
    assert!(store.import(&sheet).records.is_empty());

    let (import, _) = store.examine(sheet.replace("Hub", "Courier"));
    assert_eq!(
        (import.reading.library.units.len(), import.reading.doubtful.len()),
        (2, 1)
    );

    let (store, _) = after("Name,Slot,Effect\nGuard,Passive,recon\nGuard,Ultimate,deadlock 1t\n");
    assert_eq!(store.judge().named("Guard"), 2);
    let (store, problems) = after(format!("{HEADINGS}Hub,Retry,,\nHub,retry,Fast Path,Mutex\n"));
    assert_eq!((&*store.kit_of("hub"), problems.len()), ("retry fast-path mutex", 0));
}

#[test]
fn tables_below_one_another_are_all_read() {
    let units = format!("{HEADINGS}Hub,Shell,Dart,Mutex\n");
    let abilities = "Ability,Slot,Effect,BP,CD\nShell,Passive,resilience\nDart,Active,velocity self 1t,3,3\n";
    for sheet in [
        format!("{units}\n{abilities}"),
        format!("{units}{abilities}"),
        format!("Abilities\n{abilities},,,\nOur units\n{units}"),
    ] {
        let (store, problems) = after(&sheet);
        assert_eq!(problems, [""; 0], "{sheet}");
        assert_eq!(
            (&*store.kit_of("hub"), store.verdict_of("hub")),
            ("shell dart mutex", Verdict::Legal)
        );
        assert_eq!((store.library().units.len(), store.library().abilities.len()), (7, 11));
    }
    let (_, problems) = after(format!("Date,Winner\nMay,Us\n\n{units}"));
    assert_reported(&problems, "row 2: This row stands above the headings");
}

#[test]
fn a_section_heading_becomes_a_tag_and_a_lone_name_stays_an_idea() {
    let (store, problems) = after(format!(
        "{HEADINGS}North\nHub,Retry,Fast Path,Mutex\nSouth\nCourier,,Fast Path\nLater\n"
    ));
    assert_eq!(
        ["hub", "courier"].map(|id| store.text_of(id, Field::Tags)),
        ["North", "South"]
    );
    assert_eq!(store.judge().named("North"), 0);
    assert!(store.record("later").is_idea());
    assert_reported(&problems, "row 2, column A “Name”: “North” is read as a heading");

    let (store, _) = after(format!("{HEADINGS}Sketch\nHub,Retry,Fast Path,Mutex\n"));
    assert!(store.record("sketch").is_idea());
    let (store, _) = after("Name,Flavour\nOne\nTwo,Second.\nThree\nFour,Fourth.\n");
    assert_eq!(store.library().units.len(), 10);
    let (store, _) = after(format!("{HEADINGS}Amber team:\nHub,Retry,Fast Path,Mutex\n"));
    assert_eq!(store.text_of("hub", Field::Tags), "Amber team");
}

#[test]
fn a_name_and_its_effect_may_be_parted_in_several_ways() {
    let with = |cells: &str| result_of(format!("{HEADINGS}Hub,{cells},Mutex\n"));
    let expected = with("Shell: resilience,Dart: velocity self 1t; recon self 1t 3 BP cd 3");
    assert_eq!(expected.abilities.len(), 11);
    for cells in [
        "\"Shell\nresilience\",\"Dart\nvelocity self 1t\nrecon self 1t\n3 BP, cd 3\"",
        "Shell - resilience,Dart – velocity self 1t; recon self 1t 3 BP cd 3",
        "Shell (resilience),Dart—velocity self 1t; recon self 1t 3 BP cd 3",
    ] {
        assert_eq!(with(cells), expected, "{cells}");
    }
}

#[test]
fn a_heading_with_the_word_name_will_do_where_none_is_plainer() {
    let row = "Hub,Retry,Fast Path,Mutex\n";
    let expected = result_of(format!("{HEADINGS}{row}"));
    for heading in ["Piece name", "Name of the piece"] {
        assert_eq!(result_of(format!("{heading},Passive,Active,Ultimate\n{row}")), expected);
    }
    assert_eq!(result_of(format!("Author name,{HEADINGS}Ada,{row}")), expected);
}

#[test]
fn a_transposed_sheet_and_another_games_are_refused_with_the_cause() {
    for (sheet, cause) in [
        (
            "Unit,Hub,Tap\nPassive,Retry,Checksum\nActive,Fast Path,Line Noise\n",
            "paste it transposed",
        ),
        (
            "Name,Type,Price,Effect\nTorch,Tool,2,Burns for an hour.\n",
            "types such as “Tool”",
        ),
        (
            "Name,Mana,Cooldown,Effect\nSpark,2,3,Deals two damage.\n",
            "columns such as “Mana”",
        ),
    ] {
        let message = why_refused(sheet);
        assert!(message.contains(cause), "{message}");
    }
}
