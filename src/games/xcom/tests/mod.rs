mod fixing;
mod upgrading;
mod with_an_sdk;

use super::keys::SCHEMA;
use super::{File, Sdk, check, code};
use crate::model::Finding;
use crate::model::text::is_unsafe;
use crate::notation::ini;
use crate::notation::underline::render;
use crate::testing::fuzz::{mangle, rounds};

const HEADER: &str = "[AbilityEditor.X2DLCInfo_AbilityEditor]";
const CLEAN: &str = r#"; A lighter grenade.
[AbilityEditor.X2DLCInfo_AbilityEditor]
!AbilityEdits=()
+AbilityEdits=(Ability=Lob, Create=1, Preset=eACP_Passive, SetTriggerChance=TRUE, TriggerChance = 0.5f,) ; new
+AbilityEdits=( \\
    Ability="LobFar", Create=true, CloneFrom=Lob, \\
    CostMode=eACEM_Merge, Costs[0]=(Class="X2AbilityCost_Ammo", Mode=eACEM_Merge, SetNumAmmo=true, NumAmmo=0), \\
    OverrideAbilitiesMode=eNAEM_AddOnly, OverrideAbilities=(Lob, "Toss"), \\
    Effects=( \\
        (Class="XComGame.X2Effect_ToHitModifier", Mode=eAEM_Merge, ToHitConditions=((Class="C", Mode=eAEM_Merge))), \\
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

pub fn sdk() -> Sdk {
    Sdk::read(
        &crate::host::Disk,
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/xcom/sdk").as_ref(),
    )
    .unwrap()
}

fn findings(text: &str) -> Vec<Finding> {
    check_bytes(text.as_bytes())
}

fn check_bytes(bytes: &[u8]) -> Vec<Finding> {
    check(&File::of("a.ini".as_ref(), bytes), &Sdk::default())
}

fn edit(fields: &str) -> String {
    format!("{HEADER}\n+AbilityEdits=(Ability=Lob, {fields})")
}

/// A file with one mistake, and the finding that it gives.
struct Mistake {
    file: String,
    code: &'static str,
    line: usize,
    /// Part of the message or of the fix.
    excerpt: &'static str,
}

fn in_file(file: impl Into<String>, code: &'static str, line: usize, excerpt: &'static str) -> Mistake {
    Mistake {
        file: file.into(),
        code,
        line,
        excerpt,
    }
}

impl Mistake {
    fn on_line(self, line: usize) -> Mistake {
        Mistake { line, ..self }
    }
}

fn in_edit(fields: &str, code: &'static str, excerpt: &'static str) -> Mistake {
    in_file(edit(fields), code, 2, excerpt)
}

fn mistakes_of_syntax() -> Vec<Mistake> {
    vec![
        in_edit("\\\n  Create=false", "broken-continuation", "only one backslash"),
        in_edit("\\\\ \n  Create=false", "broken-continuation", "a space after"),
        in_edit("\n  Create=false", "broken-continuation", "does not end in"),
        in_edit("Create=true Preset=eACP_Passive", "missing-comma", "effect unknown"),
        in_edit(", Create=false", "stray-comma", "effect unknown"),
        in_edit("Cooldown=(", "unbalanced", "not closed"),
        in_edit(
            "Triggers=((Class=\"C1\", Mode=eAEM_Merge),)",
            "trailing-comma",
            "empty element",
        ),
        in_edit(
            "Triggers[0]=(Class=\"C2\", Mode=eAEM_Merge), Triggers[0]=(Class=\"C3\", Mode=eAEM_Merge)",
            "bad-index",
            "twice",
        ),
        in_edit(
            "Triggers[1]=(Class=\"C4\", Mode=eAEM_Merge)",
            "bad-index",
            "[0] is skipped; effect unknown",
        ),
    ]
}

fn mistakes_of_type() -> Vec<Mistake> {
    vec![
        in_edit("Triggers=(Class=\"C5\", Mode=eAEM_Merge)", "not-a-list", "parentheses"),
        in_edit(
            "SetAbilityPointCost=true, AbilityPointCost=1.5",
            "wrong-type",
            "whole number",
        ),
        in_edit("Create=yes, CloneFrom=Toss", "wrong-type", "true or false"),
        in_edit(
            "SetHostility=true, Hostility=eHostility_Nuetral",
            "bad-enum",
            "eHostility_Neutral",
        ),
        in_edit(
            "Triggers=((Class=\"C6\", Mode=eNAEM_Merge))",
            "bad-enum",
            "belongs to ENameArrayEditMode",
        ),
        in_edit("Cooldwon=()", "unknown-field", "Did you mean “Cooldown”"),
        in_edit("ability=Toss", "repeated-key", "twice"),
        in_edit(
            "Cooldown=(Class=X2AbilityCooldown)",
            "unquoted-string",
            "effect unknown",
        ),
    ]
}

fn mistakes_of_guard_and_mode() -> Vec<Mistake> {
    vec![
        in_edit("Cooldown=(NumTurns=2)", "unguarded-value", "SetNumTurns=true"),
        in_edit(
            "Effects=((Class=\"C7\", Mode=eAEM_Merge, SetActionPointCount=1))",
            "unguarded-value",
            "SetSetActionPointCount",
        ),
        in_edit("SetIsPassive=true", "guard-without-value", "IsPassive"),
        in_edit(
            "Costs=((Class=\"C8\", Mode=eACEM_Merge))",
            "missing-mode",
            "Without CostMode",
        ),
        in_edit(
            "CostMode=eACEM_Merge, Costs=((Class=\"C9\", Index=0))",
            "missing-mode",
            "skipped",
        ),
        in_edit(
            "Effects=((Class=\"C10\", Mode=eAEM_Merge), (Class=\"C11\", Index=0))",
            "missing-mode",
            "wipes the existing Effects",
        ),
        in_edit(
            "Effects=((Class=\"C12\", Mode=eAEM_Merge, TargetConditions=((Class=\"C13\", Index=0))))",
            "missing-mode",
            "TargetConditions",
        ),
        in_edit(
            "Effects=((Class=\"C14\", Mode=eAEM_Merge, ApplyOnTickClass=\"X\"))",
            "missing-mode",
            "tick effects",
        ),
        in_edit(
            "Effects=((Class=\"C15\", Mode=eAEM_Merge, ApplyOnTickMode=eAEM_Merge))",
            "mode-without-list",
            "ApplyOnTickClass",
        ),
        in_edit(
            "OverrideAbilitiesMode=eNAEM_Merge",
            "mode-without-list",
            "OverrideAbilities",
        ),
    ]
}

fn mistakes_of_meaning() -> Vec<Mistake> {
    vec![
        in_edit("CloneFrom=Toss", "bad-creation", "without Create=true"),
        in_edit(
            "Create=false, Preset=eACP_Passive",
            "bad-creation",
            "without Create=true",
        ),
        in_edit(
            "Create=true, CloneFrom=Toss, Preset=eACP_Passive",
            "bad-creation",
            "with both",
        ),
        in_edit(
            "Create=true, CloneFrom=toss)\n+AbilityEdits=(Ability=Toss, Create=true, Preset=eACP_Passive",
            "bad-creation",
            "until line 3",
        ),
        in_edit(
            "CostMode=eACEM_Remove, Costs=((Class=\"C16\", Mode=eACEM_Remove))",
            "cost-mode-remove",
            "removes nothing",
        ),
        in_edit(
            "Effects=((Class=\"Mine\", Mode=eAEM_Merge, ToHitConditions=((Class=\"C\", Mode=eAEM_Merge))))",
            "effect-class",
            "X2Effect_ToHitModifier",
        ),
    ]
}

fn mistakes_of_class_and_name() -> Vec<Mistake> {
    let effects = |second: &str| format!("Effects=((Class=\"A\", Mode=eAEM_Merge), ({second}))");
    vec![
        in_edit(
            "Cooldown=(SetNumTurns=true, NumTurns=2)",
            "no-class",
            "if the ability has no cooldown",
        ),
        in_edit("Triggers=((Mode=eAEM_Merge))", "no-class", "matches no trigger"),
        in_edit(
            "Cooldown=(Class=\"X2Effect_Burning\")",
            "wrong-family",
            "not a cooldown",
        ),
        in_edit(
            &effects("Class=\"XComGame.a\", Mode=eAEM_Merge, Slot=eAES_Target"),
            "edited-twice",
            "same effect",
        ),
        in_edit(
            &effects("Class=\"B\", Mode=eAEM_ReplaceAll"),
            "wipes-earlier",
            "above it",
        ),
        in_edit(
            &effects("Class=\"B\", Mode=eAEM_Merge, MatchEffectName=x, Index=1"),
            "ignored-key",
            "beside MatchEffectName",
        ),
        in_edit(
            &effects("Class=\"B\", Mode=eAEM_Remove, SetNumTurns=1, NumTurns=1"),
            "ignored-key",
            "is removed",
        ),
        in_edit(
            "Charges=(RemoveCharges=true, SetInitialCharges=1, InitialCharges=1)",
            "ignored-key",
            "RemoveCharges",
        ),
        in_edit(
            "SetLongDescription=true, LongDescription=\"Hit, then run (once).\"",
            "unsafe-text",
            "no comma",
        ),
        in_edit(
            "Create=true, Preset=eACP_Standard",
            "incomplete-ability",
            "TargetStyle, ToHitCalc or Triggers",
        ),
        in_edit("AdditionalAbilities=()", "empty-list", "does nothing"),
        in_edit(
            "Damage=3",
            "unknown-field",
            "Effects=((…, WeaponDamageValue=(SetDamage=true, Damage=…)))",
        ),
        in_edit("Create=true, CloneFrom=\"Long Toss\"", "unknown-ability", "no spaces"),
        in_edit("SetHelpText=true, HelpText=\"Café\"", "not-ascii", "UTF-16"),
        in_edit("\\\\\n\n  Create=false", "empty-line", "effect unknown").on_line(3),
        in_file(
            format!("{HEADER}\nEnableDebug=true\n+AbilityEdits=(Ability=Lob)"),
            "wrong-file",
            2,
            "XComEngine.ini",
        ),
        in_file("; why\r[Other.Mod]\rA=1", "stray-line", 1, "CR alone"),
        in_file("[Demo.WaveSettings.uc]", "header-names-file", 1, "[Demo.WaveSettings]"),
    ]
}

fn mistakes_in_whole_files() -> Vec<Mistake> {
    let one = "+AbilityEdits=(Ability=Lob)";
    vec![
        in_file(
            edit("\\\\\n; why \\\\\n  Create=false"),
            "comment-in-entry",
            3,
            "part of its value",
        ),
        in_file(format!("{HEADER} \n{one}"), "bad-header", 1, "first and last"),
        in_file(
            format!("[AbilityEditor.X2DLCInfo_AbiltyEditor]\n{one}"),
            "bad-header",
            1,
            HEADER,
        ),
        in_file(
            format!("[AbilityEditor.OPTC_Abilities]\n{one}"),
            "bad-header",
            2,
            HEADER,
        ),
        in_file(format!("[Other.Mod]\n{one}"), "bad-header", 2, HEADER),
        in_file(one, "bad-header", 1, "before any header"),
        in_file("Speed=1", "bad-header", 1, "no section"),
        in_file(
            format!("{HEADER}\n+AbilityEdits=(Create=true)"),
            "no-target",
            2,
            "no Ability",
        ),
        in_file(format!("{HEADER}\n+AbilityEdits=Lob"), "wrong-type", 2, "a struct"),
        in_file(
            format!("{HEADER}\n+AbilityEdit=(Ability=Lob)"),
            "unknown-field",
            2,
            "“AbilityEdits”",
        ),
        in_file(
            format!("{HEADER}\nAbilityEdits=(Ability=Lob)"),
            "missing-plus",
            2,
            "replaces",
        ),
        in_file(
            format!("{HEADER}\n{one}\n{HEADER}\n{one}"),
            "repeated-entry",
            4,
            "dropped",
        ),
        in_file(
            "[AbilityEditor.OPTC_Abilities]\n+Abilities=(AbilityName=Lob)",
            "legacy-entry",
            2,
            "discards",
        ),
        in_file("[Other.Mod]\nRange[0]=1\nRange[2]=1", "bad-index", 3, "Range[1]"),
        in_file("[Other.Mod]\n// why", "stray-line", 2, "with ;"),
        in_file(format!("[Other.Mod]\nA={}", "(".repeat(99)), "too-deep", 2, "32"),
        in_file("\u{feff}[Other.Mod]", "byte-order-mark", 1, "effect unknown"),
    ]
}

fn mistakes() -> Vec<Mistake> {
    let mut all = mistakes_of_syntax();
    all.extend(mistakes_of_type());
    all.extend(mistakes_of_guard_and_mode());
    all.extend(mistakes_of_meaning());
    all.extend(mistakes_of_class_and_name());
    all.extend(mistakes_in_whole_files());
    all
}

#[test]
fn each_mistake_gives_one_finding_with_its_line_and_its_fix() {
    for mistake in mistakes() {
        let file = &mistake.file;
        let found = findings(file);
        let places: Vec<_> = found.iter().map(|finding| (finding.code.name, finding.line)).collect();
        assert_eq!(places, [(mistake.code, Some(mistake.line))], "{file}");
        let fix = found[0].fix.advice.as_ref().expect(mistake.code);
        let said = format!("{} {fix}", found[0].message);
        assert!(said.contains(mistake.excerpt), "{file}: {said}");
    }
}

#[test]
fn every_code_has_a_mistake_above() {
    let mut covered: Vec<&str> = mistakes().iter().map(|mistake| mistake.code).collect();
    // These need an SDK, a long file or the older form, and have tests of their own.
    covered.extend([
        "unknown-class",
        "key-of-another-class",
        "no-package",
        "not-given",
        "too-many-findings",
        "legacy-value",
    ]);
    for code in code::ALL.iter().chain(ini::code::ALL) {
        assert!(covered.contains(&code.name), "{}", code.name);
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
            assert_eq!(check_bytes(&bytes), []);
        }
    }
}

#[test]
fn checking_goes_on_after_an_error_and_under_a_wrong_header() {
    let text = "[Other.Mod]\n+AbilityEdits=(Ability=Lob, \\\n  IsPassive=true)\n+AbilityEdits=(Create=2)";
    let found: Vec<_> = findings(text)
        .iter()
        .map(|finding| format!("{} {}", finding.line.unwrap(), finding.code.name))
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
        if let Some(mode) = &field.mode {
            assert!(SCHEMA.enums.contains_key(&mode.kind), "{field:?}");
        }
    }
}

#[test]
fn a_mangled_file_never_panics_and_its_findings_are_harmless_to_show() {
    let mistakes = mistakes();
    let mut shown = 0;
    for mut random in rounds(1500) {
        let text = if random.bool() {
            CLEAN
        } else {
            &mistakes[random.usize(..mistakes.len())].file
        };
        let bytes = mangle(&mut random, text);
        let lines = bytes.split(|byte| *byte == b'\n').count();
        for finding in check_bytes(&bytes) {
            assert!(finding.line.unwrap() <= lines);
            assert!(!render(&finding, false).contains(|c| c != '\n' && is_unsafe(c)));
            shown += 1;
        }
    }
    assert!(shown > 1000, "{shown}");
}
