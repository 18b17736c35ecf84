//! Adding, renaming and deleting the owner's own columns.

use crate::model::Library;
use crate::model::own::OwnColumn;
use crate::model::record::same_tag;
use crate::model::text::{clean, quote};
use crate::roster::Refusal;
use crate::rules::Judge;

const LONGEST_NAME: usize = 40;

/// A name has to work in a filter, such as `{Lesson=3}`.
pub fn check_name(name: &str) -> Result<(), String> {
    if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || clean(name) != name {
        return Err(format!(
            "A column's name is one line of at most {LONGEST_NAME} characters."
        ));
    }
    if name.contains(['=', '<', '>', '{', '}']) {
        return Err("A column's name cannot have = < > { or }, which filters need.".into());
    }
    Ok(())
}

/// `old` is the name that the column has now, if any.
fn check_is_free(library: &Library, name: &str, old: Option<&str>) -> Result<(), Refusal> {
    check_name(name).map_err(Refusal::Because)?;
    match library
        .own_columns()
        .into_iter()
        .find(|other| same_tag(other, name) && Some(*other) != old)
    {
        Some(other) => Err(Refusal::Because(format!("You have a column {} already.", quote(other)))),
        None => Ok(()),
    }
}

pub fn add(library: &mut Library, name: &str) -> Result<(), Refusal> {
    check_is_free(library, name, None)?;
    library.columns.push(OwnColumn::named(name));
    Ok(())
}

fn rename_values(library: &mut Library, old: &str, new: &str) {
    for column in library.columns.iter_mut().filter(|column| column.name == old) {
        new.clone_into(&mut column.name);
    }
    for own in library.all_own_mut() {
        if let Some(value) = own.remove(old) {
            own.insert(new.to_owned(), value);
        }
    }
}

pub fn rename(library: &mut Library, old: &str, new: &str) -> Result<(), Refusal> {
    check_is_free(library, new, Some(old))?;
    rename_values(library, old, new);
    Ok(())
}

pub fn delete(library: &mut Library, name: &str) {
    library.columns.retain(|column| column.name != name);
    for own in library.all_own_mut() {
        own.remove(name);
    }
}

/// Their `lesson` is my `Lesson`, unless they have both.
pub fn spell_as_mine(mine: Judge, theirs: &mut Library) {
    let names: Vec<String> = theirs.own_columns().into_iter().map(String::from).collect();
    for name in &names {
        let my_name = mine.own_column(name);
        if my_name != name && names.iter().all(|other| other != my_name) {
            rename_values(theirs, name, my_name);
        }
    }
}

/// Lists the columns that a change has brought with its values, so that they stay when those are cleared.
pub fn list_new(before: Judge, after: &mut Library) {
    let mut new = after.own_columns();
    new.retain(|name| {
        before.own_columns().iter().all(|old| old != name) && after.columns.iter().all(|column| column.name != *name)
    });
    let new: Vec<OwnColumn> = new.into_iter().map(OwnColumn::named).collect();
    after.columns.extend(new);
}
