use super::keys::SCHEMA;
use super::{check, code};
use crate::model::Finding;
use crate::notation::ini;
use crate::notation::underline::render;
use crate::testing::fuzz::{mangle, rounds};

const HEADER: &str = "[AbilityEditor.X2DLCInfo_AbilityEditor]";
const CLEAN: &str = r#"; A lighter grenade.
[AbilityEditor.X2DLCInfo_AbilityEditor]
!AbilityEdits=()
+AbilityEdits=(Ability=Lob, Create=1, Preset=eACP_Standard, SetTriggerChance=TRUE, TriggerChance = 0.5f,) ; new
+AbilityEdits=( \\
    Ability="LobFar", Create=true, CloneFrom=Lob, \\
    CostMode=eACEM_Merge, Costs[0]=(Class="X2AbilityCost_Ammo", Mode=eACEM_Merge, SetNumAmmo=true, NumAmmo=0), \\
    OverrideAbilitiesMode=eNAEM_AddOnly, OverrideAbilities=(Lob, "Toss"), \\
    Effects=( \\
        (Class="XComGame.X2Effect_ToHitModifier", Mode=eAEM_Merge, ToHitConditions=((Mode=eAEM_Merge))), \\
        (Class="X2Effect_Poisoned", Mode=eAEM_Merge, SetSetActionPointCount=true, SetActionPointCount=2) \\
    ) \\
)
+ExtraCostEditors=(EditorClass="Mine.Editor", Priority=-1)

[Other.Mod]
Abilities=(Anything=1, Stats[eStat_HP]=2)
Motto=free, (unbalanced "text
Range[3]=1
Range[4]=2
"#;

fn findings(text: &str) -> Vec<Finding> {
    check("a.ini", text.as_bytes()).unwrap()
}

fn edit(fields: &str) -> String {
    format!("{HEADER}\n+AbilityEdits=(Ability=Lob, {fields})")
}

/// A file with one mistake; the code, the line and part of the message or fix that it gives.
fn mistakes() -> Vec<(String, &'static str, usize, &'static str)> {
    let in_an_edit = [
        ("\\\n  Create=true", "broken-continuation", "only one backslash"),
        ("\\\\ \n  Create=true", "broken-continuation", "a space after"),
        ("\n  Create=true", "broken-continuation", "does not end in"),
        ("Create=true Preset=eACP_Passive", "missing-comma", "effect unknown"),
        (", Create=true", "stray-comma", "effect unknown"),
        ("Cooldown=(", "unbalanced", "not closed"),
        ("Triggers=(Mode=eAEM_Merge)", "not-a-list", "parentheses"),
        (
            "SetAbilityPointCost=true, AbilityPointCost=1.5",
            "wrong-type",
            "whole number",
        ),
        ("Create=yes, CloneFrom=Toss", "wrong-type", "true or false"),
        (
            "SetHostility=true, Hostility=eHostility_Nuetral",
            "bad-enum",
            "eHostility_Neutral",
        ),
        (
            "Triggers=((Mode=eNAEM_Merge))",
            "bad-enum",
            "belongs to ENameArrayEditMode",
        ),
        ("Cooldown=(NumTurns=2)", "unguarded-value", "SetNumTurns=true"),
        (
            "Effects=((Mode=eAEM_Merge, SetActionPointCount=1))",
            "unguarded-value",
            "SetSetActionPointCount",
        ),
        ("SetIsPassive=true", "guard-without-value", "IsPassive"),
        ("Costs=((Mode=eACEM_Merge))", "missing-mode", "Without CostMode"),
        ("CostMode=eACEM_Merge, Costs=((Index=0))", "missing-mode", "skipped"),
        (
            "Effects=((Mode=eAEM_Merge), (Index=0))",
            "missing-mode",
            "wipes the existing Effects",
        ),
        (
            "Effects=((Mode=eAEM_Merge, TargetConditions=((Index=0))))",
            "missing-mode",
            "TargetConditions",
        ),
        (
            "Effects=((Mode=eAEM_Merge, ApplyOnTickClass=\"X\"))",
            "missing-mode",
            "tick effects",
        ),
        (
            "Effects=((Mode=eAEM_Merge, ApplyOnTickMode=eAEM_Merge))",
            "mode-without-list",
            "ApplyOnTickClass",
        ),
        (
            "OverrideAbilitiesMode=eNAEM_Merge",
            "mode-without-list",
            "OverrideAbilities",
        ),
        ("Triggers=((Mode=eAEM_Merge),)", "trailing-comma", "empty element"),
        (
            "Triggers[0]=(Mode=eAEM_Merge), Triggers[0]=(Mode=eAEM_Merge)",
            "bad-index",
            "twice",
        ),
        (
            "Triggers[1]=(Mode=eAEM_Merge)",
            "bad-index",
            "[0] is skipped; effect unknown",
        ),
        ("Cooldwon=()", "unknown-field", "Did you mean “Cooldown”"),
        ("ability=Toss", "repeated-key", "twice"),
        ("CloneFrom=Toss", "bad-creation", "without Create=true"),
        (
            "Create=false, Preset=eACP_Passive",
            "bad-creation",
            "without Create=true",
        ),
        (
            "Create=true, CloneFrom=Toss, Preset=eACP_Passive",
            "bad-creation",
            "with both",
        ),
        (
            "Create=true, CloneFrom=toss)\n+AbilityEdits=(Ability=Toss, Create=true",
            "bad-creation",
            "until line 3",
        ),
        (
            "CostMode=eACEM_Remove, Costs=((Mode=eACEM_Remove))",
            "cost-mode-remove",
            "removes nothing",
        ),
        (
            "Cooldown=(Class=X2AbilityCooldown)",
            "unquoted-string",
            "effect unknown",
        ),
        (
            "Effects=((Class=\"Mine\", Mode=eAEM_Merge, ToHitConditions=()))",
            "effect-class",
            "X2Effect_ToHitModifier",
        ),
    ];
    let one = "+AbilityEdits=(Ability=Lob)";
    let whole_files = [
        (
            edit("\\\\\n; why \\\\\n  Create=true"),
            "comment-in-entry",
            3,
            "part of its value",
        ),
        (format!("{HEADER} \n{one}"), "bad-header", 1, "first and last"),
        (
            format!("[AbilityEditor.X2DLCInfo_AbiltyEditor]\n{one}"),
            "bad-header",
            1,
            HEADER,
        ),
        (
            format!("[AbilityEditor.OPTC_Abilities]\n{one}"),
            "bad-header",
            2,
            HEADER,
        ),
        (format!("[Other.Mod]\n{one}"), "bad-header", 2, HEADER),
        (one.into(), "bad-header", 1, "before any header"),
        ("Speed=1".into(), "bad-header", 1, "no section"),
        (
            format!("{HEADER}\n+AbilityEdits=(Create=true)"),
            "no-target",
            2,
            "no Ability",
        ),
        (format!("{HEADER}\n+AbilityEdits=Lob"), "wrong-type", 2, "a struct"),
        (
            format!("{HEADER}\n+AbilityEdit=(Ability=Lob)"),
            "unknown-field",
            2,
            "“AbilityEdits”",
        ),
        (
            format!("{HEADER}\nAbilityEdits=(Ability=Lob)"),
            "missing-plus",
            2,
            "replaces",
        ),
        (
            format!("{HEADER}\n{one}\n{HEADER}\n{one}"),
            "repeated-entry",
            4,
            "dropped",
        ),
        (
            "[AbilityEditor.OPTC_Abilities]\n+Abilities=(AbilityName=Lob)".into(),
            "legacy-entry",
            2,
            "discards",
        ),
        ("[Other.Mod]\nRange[0]=1\nRange[2]=1".into(), "bad-index", 3, "Range[1]"),
        ("[Other.Mod]\n// why".into(), "stray-line", 2, "with ;"),
        (format!("[Other.Mod]\nA={}", "(".repeat(99)), "too-deep", 2, "32"),
        ("\u{feff}[Other.Mod]".into(), "byte-order-mark", 1, "effect unknown"),
    ];
    in_an_edit
        .into_iter()
        .map(|(fields, code, text)| (edit(fields), code, 2, text))
        .chain(whole_files)
        .collect()
}

#[test]
fn each_mistake_gives_one_finding_with_its_line_and_its_fix() {
    for (text, code, line, words) in mistakes() {
        let found = findings(&text);
        let places: Vec<_> = found.iter().map(|own| (own.code.name, own.line)).collect();
        assert_eq!(places, [(code, Some(line))], "{text}");
        let said = format!("{} {}", found[0].message, found[0].fix.as_ref().expect(code));
        assert!(said.contains(words), "{text}: {said}");
    }
}

#[test]
fn every_code_has_a_mistake_above() {
    for code in code::ALL.iter().chain(ini::code::ALL) {
        assert!(mistakes().iter().any(|(_, own, ..)| *own == code.name), "{}", code.name);
    }
}

#[test]
fn a_clean_file_is_clean_in_any_case_line_ending_or_encoding() {
    for text in [
        CLEAN.into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.to_lowercase(),
        CLEAN.to_uppercase(),
    ] {
        assert_eq!(findings(&text), []);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
            assert_eq!(check("a.ini", &bytes).unwrap(), []);
        }
    }
}

#[test]
fn checking_goes_on_after_an_error_and_under_a_wrong_header() {
    let text = "[Other.Mod]\n+AbilityEdits=(Ability=Lob, \\\n  IsPassive=true)\n+AbilityEdits=(Create=2)";
    let found: Vec<_> = findings(text)
        .iter()
        .map(|own| format!("{} {}", own.line.unwrap(), own.code.name))
        .collect();
    assert_eq!(
        found,
        [
            "2 broken-continuation",
            "2 bad-header",
            "3 unguarded-value",
            "4 wrong-type",
            "4 no-target"
        ]
    );
}

#[test]
fn every_type_in_the_schema_is_described() {
    assert!(SCHEMA.structs["AbilityEdit"].contains_key("Ability"));
    for field in SCHEMA.structs.values().flat_map(|fields| fields.values()) {
        let kind = field.kind.trim_matches(['[', ']']);
        let plain = ["bool", "int", "float", "name", "string", "class"].contains(&kind);
        assert!(
            plain || SCHEMA.structs.contains_key(kind) || SCHEMA.enums.contains_key(kind),
            "{kind}"
        );
        assert!(
            field.mode.iter().all(|(_, modes)| SCHEMA.enums.contains_key(modes)),
            "{field:?}"
        );
    }
}

#[test]
fn a_mangled_file_never_panics_and_its_findings_are_harmless_to_show() {
    let (mistakes, mut shown) = (mistakes(), 0);
    for mut random in rounds(1500) {
        let text = if random.bool() {
            CLEAN
        } else {
            &mistakes[random.usize(..mistakes.len())].0
        };
        let bytes = mangle(&mut random, text);
        for finding in check("a.ini", &bytes).unwrap_or_default() {
            assert!(finding.line.unwrap() <= bytes.split(|byte| *byte == b'\n').count());
            assert!(!render(&finding, false).contains(|c| c != '\n' && crate::model::text::is_unsafe(c)));
            shown += 1;
        }
    }
    assert!(shown > 1000, "{shown}");
}
