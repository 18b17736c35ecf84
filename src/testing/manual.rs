//! The generated pages of the manual.

use super::{assert_current, clash_it};
use crate::export::reference::reference;
use crate::export::text::table;
use crate::games::{unciv, xcom};
use crate::model::Code;
use crate::notation::ini;
use crate::roster::change::patch;
use crate::rules;
use crate::tui::keys::{BINDINGS, Scope, Section, sections, text_keys};

const GENERATED: &str = "<!-- Generated. Run `UPDATE_DOCS=1 cargo test` to bring it up to date. -->\n";

fn key_table(sections: Vec<Section>) -> String {
    let mut rows = Vec::new();
    for (keys, help) in sections.into_iter().flat_map(|section| section.rows) {
        let keys = if keys.is_empty() {
            "`:`, then its name".into()
        } else {
            format!("`{}`", keys.replace(", ", "`, `"))
        };
        rows.push(vec![keys, help]);
    }
    table(&["key", "does"], rows)
}

fn key_page(title: &str, screens: &[(&str, Scope)]) -> String {
    let mut page = format!("{GENERATED}# {title}\n");
    for (heading, scope) in screens {
        let bindings = BINDINGS.iter().filter(|binding| binding.scope == *scope);
        let mut sections = sections(bindings, &clash_it().terms);
        if *scope == Scope::Everywhere {
            sections.push(text_keys());
        }
        page += &format!("\n## {heading}\n\n{}", key_table(sections));
    }
    page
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
    let for_owners = [
        ("The home screen", Scope::Home),
        ("While searching", Scope::Search),
        ("The wizard", Scope::Wizard),
        ("The map", Scope::Map),
        ("Entering it into the game", Scope::Entry),
        ("Importing", Scope::Import),
        ("The history", Scope::History),
        ("Menus, prompts and options", Scope::Dialog),
        ("Reading a page", Scope::Pager),
        ("Any list", Scope::Lists),
        ("Everywhere", Scope::Everywhere),
    ];
    assert_current("docs/keys.md", &key_page("Keys", &for_owners));
    let for_modders = [
        ("Editing an Unciv mod", Scope::Mod),
        ("An XCOM file's entries", Scope::Ini),
        ("Composing an XCOM entry", Scope::IniEntry),
    ];
    assert_current("docs/games/keys.md", &key_page("Keys of the mod editors", &for_modders));
}

#[test]
fn the_list_of_codes_is_current() {
    let mut page = format!("{GENERATED}# Finding codes\n\nA code keeps its name in every release.\n");
    page += &code_table("Any file", crate::store::code::ALL);
    page += &code_table("Libraries", rules::code::ALL);
    page += &code_table("Edit files and XCOM configs", ini::code::ALL);
    page += &code_table("Patches of a library", patch::code::ALL);
    page += &code_table("Unciv mods", unciv::code::ALL);
    page += &code_table("XCOM configs only", xcom::code::ALL);
    assert_current("docs/scripts/findings.md", &page);
}
