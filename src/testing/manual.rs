//! The generated pages of the manual.

use super::{assert_current, clash_it};
use crate::export::reference::reference;
use crate::export::text::table;
use crate::model::{Code, Mode};
use crate::tui::keys::{Scope, Section, sections};

const GENERATED: &str = "<!-- Generated. Run `UPDATE_DOCS=1 cargo test` to bring it up to date. -->\n";

#[test]
fn the_rules_reference_is_current() {
    assert_current(
        "docs/rules-reference.md",
        &format!("{GENERATED}{}", reference(&clash_it())),
    );
}

#[test]
fn the_key_list_is_current() {
    let mut page = format!("{GENERATED}# Keys\n");
    for Section { title, rows } in sections(Scope::Home, Mode::Catalog) {
        let rows = rows
            .into_iter()
            .map(|(keys, help)| vec![format!("`{}`", keys.replace(", ", "`, `")), help]);
        page += &format!("\n## {title}\n\n{}", table(&["key", "does"], rows));
    }
    assert_current("docs/keys.md", &page);
}

#[test]
fn the_list_of_codes_is_current() {
    let section = |(title, codes): (&str, &[&Code])| {
        let rows = codes.iter().map(|code| {
            vec![
                format!("`{}`", code.name),
                code.severity.word().into(),
                code.meaning.into(),
            ]
        });
        format!("\n## {title}\n\n{}", table(&["code", "severity", "meaning"], rows))
    };
    let body: String = [
        ("Libraries", crate::rules::code::ALL),
        ("Edit files and XCOM configs", crate::notation::ini::code::ALL),
        ("Patches of a library", crate::roster::change::patch::code::ALL),
        ("Unciv mods", crate::games::unciv::code::ALL),
        ("XCOM configs only", crate::games::xcom::code::ALL),
    ]
    .map(section)
    .concat();
    assert_current(
        "docs/findings.md",
        &format!("{GENERATED}# Finding codes\n\nA code keeps its name in every release.\n{body}"),
    );
}
