//! How the settings of two libraries differ.

use super::form::{Difference, FormField, differences};
use crate::model::FieldPath;
use crate::model::ruleset::DEFAULT;
use crate::model::text::{capital, plural};
use crate::notation::picture;
use crate::rules::Judge;

/// `key` is the setting's key in the library file.
fn setting(key: &str, label: impl Into<String>, value: impl ToString) -> FormField {
    FormField::plain(FieldPath::other(&[key]), label, value)
}

/// Compared by ids in any order, and shown by names.
fn id_lists(judge: Judge, key: &str, label: &str, lists: &[Vec<String>], separator: &str) -> FormField {
    let text = |word: &dyn Fn(&String) -> String| {
        let sorted = |ids: &Vec<String>| sorted_text(ids.iter().map(word), separator);
        sorted_text(lists.iter().map(sorted), "; ")
    };
    let name = |id: &String| {
        judge
            .pick(id)
            .map_or(judge.look_name(id).to_owned(), |pick| pick.title())
    };
    FormField {
        raw: text(&String::clone),
        ..setting(key, label, text(&name))
    }
}

fn sorted_text(words: impl Iterator<Item = String>, separator: &str) -> String {
    let mut words: Vec<String> = words.collect();
    words.sort();
    words.join(separator)
}

fn on_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn option_fields(judge: Judge) -> Vec<FormField> {
    let options = judge.options;
    let terms = &judge.rules.terms;
    let limits = options.limits.iter().map(|(tag, most)| format!("{tag} {most}"));
    vec![
        setting("budget", capital(&terms.budget), options.budget),
        setting("enforce_budget", terms.enforce_label(), on_off(options.enforce_budget)),
        setting("slot_count", "Slots", options.slot_count),
        setting(
            "ruleset_combos",
            format!("Block {}", plural(&terms.combo)),
            on_off(options.ruleset_combos),
        ),
        id_lists(judge, "banned", "Banned", std::slice::from_ref(&options.banned), ", "),
        setting(
            "banned_tags",
            "Banned tags",
            sorted_text(options.banned_tags.iter().cloned(), ", "),
        ),
        id_lists(judge, "exclusive", "Exclusive groups", &options.exclusive, " or "),
        setting("limits", "Limits per tag", sorted_text(limits, ", ")),
    ]
}

/// All that bears on what is legal: the ruleset, and the options in force.
pub fn rule_differences(old: Judge, new: Judge) -> Vec<Difference> {
    let mut found = Vec::new();
    if !std::ptr::eq(old.rules, new.rules) && old.rules != new.rules {
        let was = old.library.ruleset.or(DEFAULT).to_owned();
        let mut is = new.library.ruleset.or(DEFAULT).to_owned();
        if is == was {
            is += ", with other rules in it";
        }
        found.push(Difference {
            path: FieldPath::other(&["ruleset"]),
            label: "Ruleset".into(),
            old: was,
            new: is,
        });
    }
    found.extend(differences(&option_fields(old), &option_fields(new)));
    found
}

fn other_settings(judge: Judge) -> Vec<FormField> {
    let library = judge.library;
    let mut fields = vec![
        setting("name", "Name", &library.name),
        setting("role", "Your role", if library.is_admin() { "admin" } else { "owner" }),
        setting("owner/kind", "Owned by", library.owner.kind.or("person")),
        setting("owner/name", "Owner's name", &library.owner.name),
        setting("factions", "Factions", library.factions.join(", ")),
        setting("columns", "Your own columns", judge.own_columns().join(", ")),
    ];
    if let Some(can_edit) = library.entered.form_can_edit {
        fields.push(setting(
            "entered/form_can_edit",
            "The game's form can edit",
            if can_edit { "yes" } else { "no" },
        ));
    }
    if let Some(budget) = library.entered.budget {
        fields.push(setting("entered/budget", "Budget in the game", budget));
    }
    for (buff, text) in &library.glossary {
        let label = format!("Meaning of {}", judge.rules.buff_name(buff));
        fields.push(FormField::plain(FieldPath::other(&["glossary", buff]), label, text));
    }
    fields
}

fn picture_differences(old: Judge, new: Judge) -> Vec<Difference> {
    let (before, after) = (&old.library.pictures, &new.library.pictures);
    let size = |picture: Option<&String>| {
        picture
            .map(|data| format!("{} KB", picture::kilobytes(data)))
            .unwrap_or_default()
    };
    let mut found = Vec::new();
    for icon in before
        .keys()
        .chain(after.keys().filter(|icon| !before.contains_key(*icon)))
    {
        if before.get(icon) != after.get(icon) {
            found.push(Difference {
                path: FieldPath::other(&["pictures", icon]),
                label: format!("Picture of {}", new.look_name(icon)),
                old: size(before.get(icon)),
                new: size(after.get(icon)),
            });
        }
    }
    found
}

/// Those, and the library's name, its owner and the user's role.
pub fn all_differences(old: Judge, new: Judge) -> Vec<Difference> {
    let mut found = rule_differences(old, new);
    found.extend(differences(&other_settings(old), &other_settings(new)));
    found.extend(picture_differences(old, new));
    found
}
