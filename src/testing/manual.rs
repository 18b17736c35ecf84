//! The generated pages of the manual.

use super::{assert_current, clash_it};
use crate::export::reference::reference;
use crate::export::text::table;
use crate::games::{unciv, xcom};
use crate::model::{Code, Mode};
use crate::notation::ini;
use crate::roster::change::patch;
use crate::rules;
use crate::tui::keys::{BINDINGS, Scope, Section, sections, text_keys};

const GENERATED: &str = "<!-- Generated. Run `UPDATE_DOCS=1 cargo test` to bring it up to date. -->\n";

fn key_table(section: Section) -> String {
    let mut rows = Vec::new();
    for (keys, help) in section.rows {
        let keys_as_code = format!("`{}`", keys.replace(", ", "`, `"));
        rows.push(vec![keys_as_code, help]);
    }
    format!("\n## {}\n\n{}", section.title, table(&["key", "does"], rows))
}

fn code_table(title: &str, codes: &[&Code]) -> String {
    let mut rows = Vec::new();
    for code in codes {
        let name = format!("`{}`", code.name);
        rows.push(vec![name, code.severity.word().into(), code.meaning.into()]);
    }
    format!("\n## {title}\n\n{}", table(&["code", "severity", "meaning"], rows))
}

#[test]
fn the_rules_reference_is_current() {
    let page = format!("{GENERATED}{}", reference(&clash_it()));
    assert_current("docs/rules-reference.md", &page);
}

#[test]
fn the_key_list_is_current() {
    let mut page = format!("{GENERATED}# Keys\n");
    let scopes: Vec<Scope> = BINDINGS.iter().map(|binding| binding.scope).collect();
    for section in sections(&scopes, &[Mode::Compose, Mode::Catalog], &clash_it().terms, |_| true)
        .into_iter()
        .chain([text_keys()])
    {
        page += &key_table(section);
    }
    assert_current("docs/keys.md", &page);
}

#[test]
fn the_list_of_codes_is_current() {
    let mut page = format!("{GENERATED}# Finding codes\n\nA code keeps its name in every release.\n");
    page += &code_table("Libraries", rules::code::ALL);
    page += &code_table("Edit files and XCOM configs", ini::code::ALL);
    page += &code_table("Patches of a library", patch::code::ALL);
    page += &code_table("Unciv mods", unciv::code::ALL);
    page += &code_table("XCOM configs only", xcom::code::ALL);
    assert_current("docs/findings.md", &page);
}
