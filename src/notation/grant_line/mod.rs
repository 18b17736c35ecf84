//! A grant as one line of text, from the templates in the ruleset.

mod read;

pub use read::read;

use super::unique::template::{Template, loosely};
use crate::model::text::join;
use crate::model::{Ability, Grant, GrantField, Ruleset};
use crate::rules::describe;
use crate::rules::validate::Fault;

/// The templates of a valid ruleset.
struct Templates {
    main: Vec<Template>,
    modifiers: Vec<Template>,
}

impl Templates {
    fn of(rules: &Ruleset) -> Templates {
        let parsed = |texts: &[&str]| texts.iter().filter_map(|text| Template::parse(text).ok()).collect();
        Templates {
            main: parsed(&[&rules.lines.grant]),
            modifiers: parsed(&rules.lines.all_modifiers()),
        }
    }
}

/// A template's fields in order; `None` for a parameter that names no field.
fn fields_of(template: &Template) -> Vec<Option<GrantField>> {
    template.types.iter().map(|key| GrantField::with_key(key)).collect()
}

/// Between them the templates must have each field once, or a grant could not be printed and read back.
pub fn validate(rules: &Ruleset) -> Result<(), Fault> {
    let path = || "/lines/grant".to_owned();
    let main = Template::parse(&rules.lines.grant).map_err(|mistake| (path(), mistake.message))?;
    let mut fields = fields_of(&main);
    fields.sort();
    if fields != [Some(GrantField::Buff), Some(GrantField::Target)] {
        return Err((path(), "it must have [buff] and [target], once each".into()));
    }
    let mut wordings = vec![loosely(&main.identity)];
    for (index, text) in rules.lines.all_modifiers().into_iter().enumerate() {
        let path = || format!("/lines/modifiers/{index}");
        let modifier = Template::parse(text).map_err(|mistake| (path(), mistake.message))?;
        let wording = loosely(&modifier.identity);
        match fields_of(&modifier)[..] {
            [field @ Some(_)] if !fields.contains(&field) && !wordings.contains(&wording) => fields.push(field),
            _ => {
                let numbers = join(GrantField::numbers().map(|field| format!("[{}]", field.key())), "and");
                return Err((path(), format!("it must have words of its own and one of {numbers}")));
            }
        }
        wordings.push(wording);
    }
    Ok(())
}

/// A number as it stands between brackets.
pub fn number_text(field: GrantField, number: i64) -> String {
    match field.unit() {
        Some(_) => number.to_string(),
        None => format!("{number:+}"),
    }
}

/// The template filled in; `None` if the grant lacks one of its fields.
fn clause(template: &Template, grant: &Grant) -> Option<String> {
    let mut values = Vec::new();
    for field in fields_of(template) {
        values.push(match field? {
            GrantField::Buff => grant.buff.to_string(),
            GrantField::Target => grant.target.to_string(),
            field => number_text(field, grant.number(field)?),
        });
    }
    Some(template.fill(&values))
}

pub fn print(rules: &Ruleset, grant: &Grant) -> String {
    let templates = Templates::of(rules);
    let mut line: String = templates.main.iter().filter_map(|main| clause(main, grant)).collect();
    for modifier in &templates.modifiers {
        if let Some(clause) = clause(modifier, grant) {
            line += &format!(" <{clause}>");
        }
    }
    line
}

pub fn print_all(rules: &Ruleset, ability: &Ability) -> Vec<String> {
    describe::plain_grants(rules, ability)
        .iter()
        .map(|grant| print(rules, grant))
        .collect()
}
