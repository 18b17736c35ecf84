use fastrand::Rng;

use super::edit_flow::{Answer, EditFlow, Start};
use super::editor::{Draft, Editor};
use super::key_choices::all_keys;
use super::page::rows;
use super::read_back::read_back;
use super::tree::Tree;
use crate::compose::Ask;
use crate::games::xcom::tests::sdk;
use crate::games::xcom::{File, Sdk, check};
use crate::model::Severity;
use crate::notation::bytes::TextFormat;
use crate::store::document::Document;
use crate::testing::memory::Computer;

const HEADER: &str = "[AbilityEditor.X2DLCInfo_AbilityEditor]";

fn editor_of(bytes: &[u8], sdk: Sdk) -> Editor {
    let computer = Computer::new();
    let path = "XComAbilityEditor.ini".as_ref();
    computer.put(path, bytes);
    Editor::open(path, sdk, Document::of(&computer.home(), path)).unwrap()
}

/// Any offered choice, or typed text of any sort. `None` if the answers are all refused.
fn run_at_random(mut flow: EditFlow, editor: &Editor, random: &mut Rng) -> Option<Tree> {
    const TYPED: [&str; 12] = [
        "3",
        "-1",
        "2.5",
        "+4",
        "Some Name",
        "a, b",
        "x=(",
        "\"",
        "é",
        "",
        "img:///A.B",
        "q;\\",
    ];
    for _ in 0..40 {
        let Some(question) = flow.question(editor) else {
            return Some(flow.entry);
        };
        let offered = match question.ask {
            Ask::Choose(choices) => {
                let mut offered: Vec<_> = choices.all.into_iter().filter(|choice| choice.is_offered()).collect();
                offered.retain(|choice| choice.label != "As typed");
                Some(random.choice(offered)?.answer)
            }
            Ask::Text { .. } => None,
        };
        let typed = Answer::Value(random.choice(TYPED)?.to_owned());
        if let Ok(next) = flow.answer(&offered.unwrap_or(typed), editor) {
            flow = next;
        }
    }
    None
}

#[test]
fn whatever_is_written_reads_back_equal_and_clean_and_leaves_the_rest_of_the_file() {
    const BEFORE: &str =
        "; é\r\n[AbilityEditor.X2DLCInfo_AbilityEditor]\r\n+AbilityEdits=(Ability = Drench) ; mine\r\n";
    const AFTER: &str = "\r\n[Other.Mod]\r\nA = 1 ";
    let keys = all_keys();
    let mut saved = 0;
    for seed in 0..24 {
        let random = &mut Rng::with_seed(seed);
        let utf_16: Vec<u8> = format!("\u{feff}{BEFORE}{AFTER}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let bytes = if seed % 3 == 0 {
            utf_16
        } else {
            format!("{BEFORE}{AFTER}").into_bytes()
        };
        let mut editor = editor_of(&bytes, if seed % 2 == 0 { sdk() } else { Sdk::default() });
        let start = random.choice([
            Start::Change,
            Start::Copy,
            Start::Blank("eACP_Passive"),
            Start::Blank("eACP_Standard"),
        ]);
        let Some(mut entry) = run_at_random(EditFlow::for_a_new_entry(start.unwrap()), &editor, random) else {
            continue;
        };
        let mut draft = Draft::default();
        for _ in 0..12 {
            let row = random.choice(rows(&entry)).unwrap();
            // The common keys come first, and meet each other more often.
            let among = if random.bool() { 35 } else { keys.len() };
            let flow = match (random.u8(..6), row.edits, row.removes) {
                (0, Some(address), _) => EditFlow::to_change(&entry, address),
                (1, _, Some(address)) => {
                    entry.remove(&address);
                    continue;
                }
                _ => EditFlow::to_add(&entry, &keys[random.usize(..among)].answer),
            };
            entry = run_at_random(flow, &editor, random).unwrap_or(entry);
            draft.text = entry.ini("\n");
            if editor.save(&draft).is_err() {
                continue;
            }
            saved += 1;
            let written = editor.document.storage().read(&editor.file.path).unwrap();
            let file = File::of(&editor.file.path, &written);
            assert_eq!(TextFormat::read(&written).1, TextFormat::read(&bytes).1);
            assert!(
                file.text.starts_with(BEFORE) && file.text.ends_with(AFTER),
                "{}",
                file.text
            );
            assert_eq!(file.text.matches('\n').count(), file.text.matches("\r\n").count());
            let findings = check(&file, &Sdk::default());
            assert!(
                findings.iter().all(|finding| finding.severity == Severity::Note),
                "{findings:?}"
            );
            assert_eq!((editor.listed.len(), &editor.listed[1].entry), (2, &entry));
            draft = editor.listed[1].draft.clone();
        }
    }
    assert!(saved > 150, "only {saved} saves were allowed");
}

#[test]
fn conditions_are_offered_in_their_seven_places_only() {
    let keys = all_keys();
    for label in ["ExcludeOrganic", "Condition:"] {
        let key = keys.iter().find(|key| key.label.starts_with(label)).unwrap();
        let places: Vec<String> = key
            .answer
            .iter()
            .map(|route| super::key_choices::place(route))
            .collect();
        assert_eq!(
            places[..3],
            ["TargetConditions", "ShooterConditions", "MultiTargetConditions"]
        );
        assert_eq!(places.len(), 7, "{places:?}");
    }
}

#[test]
fn no_two_keys_look_alike_in_the_search() {
    let keys = all_keys();
    let mut seen = std::collections::BTreeSet::new();
    for key in &keys {
        assert!(
            seen.insert((&key.label, &key.detail)),
            "{} in {}",
            key.label,
            key.detail
        );
    }
    let in_cooldown = keys.iter().filter(|key| key.detail == "Cooldown");
    let turns = in_cooldown.filter(|key| key.answer[0].ends_with(&["NumTurns"]));
    let labels: Vec<&str> = turns.map(|key| key.label.as_str()).collect();
    assert_eq!(labels, ["NumTurns: turns of cooldown"]);
}

#[test]
fn an_entry_keeps_keys_that_the_schema_lacks() {
    let entry =
        Tree::parse(r#"(ability=A, Odd[x]=(b, "c"), Triggers[0]=(class="T"), Triggers[1]=(), numturns=1)"#).unwrap();
    let flat = entry.ini("").replace(r" \\", "").replace(' ', "");
    assert_eq!(
        flat,
        r#"(Ability=A,Odd[x]=(b,"c"),Triggers=((Class="T"),()),numturns=1)"#
    );
}

const DAMAGE: &str =
    "Effects=((Class=\"X2Effect_ApplyWeaponDamage\", Mode=eAEM_Merge, WeaponDamageValue=(SetDamage=true, Damage=3)))";
const ROBOTS_ONLY: &str =
    "TargetConditions=((Class=\"X2Condition_UnitProperty\", Mode=eAEM_Merge, SetExcludeOrganic=1, ExcludeOrganic=1))";

#[test]
fn a_trap_that_is_avoided_is_not_told() {
    let editor = editor_of(HEADER.as_bytes(), sdk());
    let exact = DAMAGE.replace("Mode=", "Index=1, SetIgnoreBaseDamage=1, IgnoreBaseDamage=1, Mode=");
    let sentences = read_back(&format!("(Ability=WeedSpray, {exact})"), &editor);
    assert!(sentences.iter().all(|sentence| !sentence.is_a_trap), "{sentences:?}");
    let sentences = read_back(
        &format!("(Ability=New, Create=true, CloneFrom=Drench, {ROBOTS_ONLY})"),
        &editor,
    );
    assert!(sentences.iter().all(|sentence| !sentence.text.contains("ready-made")));
}

#[test]
fn the_read_back_tells_each_trap() {
    let editor = editor_of(HEADER.as_bytes(), sdk());
    for (fields, trap) in [
        (
            "Cooldown=(SetNumTurns=true, NumTurns=2)",
            "nothing happens if it has no cooldown. The SDK shows none",
        ),
        (
            "Create=true, CloneFrom=WeedSpray, Cooldown=(Class=\"X2AbilityCooldown\")",
            "Its X2AbilityCooldown_PerPlayerType is replaced, and starts from",
        ),
        (
            "Costs=((Class=\"X2AbilityCost_Ammo\", Mode=eACEM_Merge))",
            "All its costs are wiped",
        ),
        ("Effects=((Class=\"X2Effect_Burning\"))", "wiped first"),
        (DAMAGE, "A weapon's damage may come on top"),
        (ROBOTS_ONLY, "all abilities with that one change"),
        (
            &format!("Create=true, CloneFrom=WeedSpray, {DAMAGE}"),
            "The SDK shows 2 of this class",
        ),
        ("AdditionalAbilities=(Drench)", "is wiped, and becomes Drench"),
        ("Create=true, CloneFrom=Drench", "none of the changes to Drench"),
        (
            "Charges=(Class=\"X2AbilityCharges\", SetInitialCharges=true, InitialCharges=2)",
            "spent only by a cost",
        ),
        (
            "CostMode=eACEM_Merge, Costs=((Class=\"X2AbilityCost_Ammo\", Mode=eACEM_Merge, SetNumPoints=1, NumPoints=1))",
            "ignores it",
        ),
    ] {
        let sentences = read_back(&format!("(Ability=HedgePrune, {fields})"), &editor);
        assert!(
            sentences
                .iter()
                .any(|sentence| sentence.is_a_trap && sentence.text.contains(trap)),
            "{sentences:?}"
        );
    }
    let unguarded = read_back("(Ability=HedgePrune, IsPassive=true)", &editor);
    assert_eq!(unguarded.len(), 1);
    assert_eq!(unguarded[0].text, "Changes HedgePrune (Trim); all else about it stays.");
}
