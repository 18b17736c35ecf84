//! Reading the docs and a mod's files, and checking a whole mod.

use std::path::Path;

use super::{base, docs};
use crate::games::unciv::Mod;
use crate::games::unciv::check::{CheckedMod, check};

/// A mod of these files, each a name and its text.
fn extension(files: &[(&str, &str)]) -> Mod {
    let mut the_mod = Mod::default();
    for (name, text) in files {
        the_mod.add(Path::new(name), text.to_string()).unwrap();
    }
    the_mod
}

fn codes_and_lines(checked: &CheckedMod) -> Vec<(&str, Option<usize>)> {
    let findings = checked.findings.iter();
    findings.map(|finding| (finding.code.name, finding.line)).collect()
}

#[test]
fn a_template_under_two_headings_is_read_once() {
    let docs = docs();
    assert_eq!(docs.uniques().count(), 9);
    assert_eq!(docs.modifiers().count(), 8);
    assert_eq!(docs.constants("resourceFilter"), ["Rare", "Common"]);
}

#[test]
fn lax_json_and_nested_objects_give_the_right_line_and_location() {
    let techs = concat!(
        "[ // a column\r\n",
        "{techs: [{name: \"Silk\"\r\n",
        " uniques: [\"Never sleeps\",\r\n",
        "\"\\u005bx]% Bite <for [1] turns>\", 7,]}]}]",
    );
    let beliefs = concat!(
        "[{type: \"Founder\", uniques: [\"Yields [+1 Food] from [Rare]\"]},\n",
        "{type: \"Pantheon\", uniques: [\"Yields [+1 Food] from [Rare]\"]}]",
    );
    let the_mod = extension(&[("Techs.json", techs), ("Beliefs.json", beliefs)]);
    let checked = check(&docs(), &the_mod, Some(&base()));
    assert_eq!(
        codes_and_lines(&checked),
        [
            ("wrong-location", Some(3)),
            ("bad-parameter", Some(4)),
            ("unique-syntax", Some(4)),
            ("wrong-location", Some(2))
        ]
    );
}

#[test]
fn an_extension_without_its_base_gets_one_note() {
    let units = r#"[{uniques: ["Hatch [1] [Moth]", "Hatch [1] [Gnat]", "Winged"]}]"#;
    let the_mod = extension(&[("Units.json", units)]);

    let alone = check(&docs(), &the_mod, None);
    assert_eq!(codes_and_lines(&alone), [("base-missing", None)]);
    assert_eq!(alone.unchecked, 3);

    let on_base = check(&docs(), &the_mod, Some(&base()));
    assert_eq!(codes_and_lines(&on_base), [("unknown-name", Some(1))]);
    assert_eq!(on_base.unchecked, 0);
}

#[test]
fn a_removed_name_is_unknown_and_free_text_is_unchecked() {
    let options = r#"{unitsToRemove: ["Moth"]}"#;
    let units = r#"[{uniques: ["Hatch [1] [Moth]", "Says [hello]", "[+1]% Bite <per [[a] + 2]>"]}]"#;
    let the_mod = extension(&[("ModOptions.json", options), ("Units.json", units)]);
    let checked = check(&docs(), &the_mod, Some(&base()));
    assert_eq!(codes_and_lines(&checked), [("unknown-name", Some(1))]);
    assert_eq!(checked.unchecked, 2);
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["[", "{a:"] {
        let text = opening.repeat(100_000);
        let error = Mod::default().add(Path::new("Units.json"), text).unwrap_err();
        assert!(error.cause.contains("nesting"), "{error}");
    }
}
