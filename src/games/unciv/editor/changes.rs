//! Changes to an object. Each returns what to tell the user.

use super::rows::FieldForm;
use super::{Address, Editor, UniqueSlot, rewrite};
use crate::games::unciv::schema::Shape;
use crate::model::text::{count, quote};
use crate::notation::edits::Edit;
use crate::notation::gdx::{Node, quoted, splice};
use crate::store::document::OpenDocument;

fn is_number(text: &str) -> bool {
    text.parse::<serde_json::Number>().is_ok()
}

/// The items of a list as they are typed, each as JSON.
fn list_sources(text: &str) -> Vec<String> {
    let items: Vec<&str> = text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
    let are_numbers = items.iter().all(|item| is_number(item));
    let source = |item: &&str| if are_numbers { item.to_string() } else { quoted(item) };
    items.iter().map(source).collect()
}

/// Touches only the items that differ, if items are only changed or only added.
fn list_edits(text: &str, list: &Node, sources: &[String]) -> Vec<Edit> {
    let items = list.items();
    if sources.len() < items.len() || items.is_empty() {
        return vec![Edit::replace(list.span.clone(), format!("[{}]", sources.join(", ")))];
    }
    let mut edits = Vec::new();
    for (item, source) in items.iter().zip(sources) {
        if item
            .node
            .text()
            .is_none_or(|old| old != source && quoted(old) != *source)
        {
            edits.push(Edit::replace(item.span(), source));
        }
    }
    if sources.len() > items.len() {
        edits.extend(splice::append(text, list, &sources[items.len()..].join(", ")));
    }
    edits
}

fn check_colour(sources: &[String]) -> Result<(), String> {
    if sources.len() == 3 && sources.iter().all(|source| source.parse::<u8>().is_ok()) {
        return Ok(());
    }
    Err("A colour is red, green and blue from 0 to 255, such as 70, 0, 118.".into())
}

impl FieldForm {
    /// What was typed for it, as JSON. A list is typed with commas between its items.
    pub fn source(&self, typed: &str) -> Result<String, String> {
        let typed = typed.trim();
        if self.key.to_lowercase().ends_with("color") {
            check_colour(&list_sources(typed))?;
        }
        match self.shape {
            Shape::Number if !is_number(typed) => Err(format!("{} is not a number.", quote(typed))),
            Shape::Other => Err(format!("Kitsmith cannot edit {}.", self.key)),
            Shape::Number | Shape::Flag => Ok(typed.to_owned()),
            Shape::List => Ok(format!("[{}]", list_sources(typed).join(", "))),
            Shape::Text => Ok(quoted(typed)),
        }
    }
}

impl Editor {
    fn edit_object(
        &mut self,
        address: &Address,
        label: String,
        edits: impl FnOnce(&str, &Node) -> Result<Vec<Edit>, String>,
    ) -> Result<String, String> {
        let found = self.find(address)?;
        let rewrite = rewrite(found.file, edits(&found.file.text, found.node)?)?;
        self.write(label, &[rewrite])
    }

    /// One whose old text has gone meanwhile is added, so that it is not lost.
    pub fn put_unique(&mut self, slot: &UniqueSlot, line: &str) -> Result<String, String> {
        let verb = if slot.replaces.is_empty() {
            "Added a unique to"
        } else {
            "Changed a unique of"
        };
        let source = quoted(line);
        let said = self.edit_object(
            &slot.object,
            format!("{verb} {}", slot.object.label()),
            |text, object| {
                let list = match object.get(&slot.key) {
                    Some(list) if list.is_list() => list,
                    Some(other) if other.text().is_some() || other.is_object() => {
                        return Err(format!("Its {} is no list; mend that field first.", slot.key));
                    }
                    _ => return Ok(splice::set(text, object, &slot.key, &format!("[{source}]"))),
                };
                let is_old = |text: &str| !text.is_empty() && text == slot.replaces;
                Ok(
                    match list.items().iter().find(|item| item.node.text().is_some_and(is_old)) {
                        Some(_) if line == slot.replaces => Vec::new(),
                        Some(old) => vec![Edit::replace(old.span(), source)],
                        None => splice::append(text, list, &source),
                    },
                )
            },
        )?;
        self.keep_unfinished(slot, "").map(|()| said)
    }

    pub fn remove_unique(&mut self, slot: &UniqueSlot, index: usize) -> Result<String, String> {
        let label = format!("Removed {} from {}", quote(&slot.replaces), slot.object.label());
        self.edit_object(&slot.object, label, |text, object| {
            Ok(object
                .get(&slot.key)
                .map(|list| splice::remove(text, list, index))
                .unwrap_or_default())
        })
    }

    pub fn swap_uniques(&mut self, slot: &UniqueSlot, one: usize, other: usize) -> Result<String, String> {
        let label = format!("Moved a unique of {}", slot.object.label());
        self.edit_object(&slot.object, label, |text, object| {
            let list = object.get(&slot.key).filter(|list| one.max(other) < list.items().len());
            Ok(splice::swap(text, list.ok_or("It can go no further.")?, one, other))
        })
    }

    pub fn remove_field(&mut self, address: &Address, key: &str) -> Result<String, String> {
        if key == "name" {
            return Err("It needs its name.".into());
        }
        self.edit_object(
            address,
            format!("Removed {key} from {}", address.label()),
            |text, object| {
                Ok(object
                    .position(key)
                    .map(|index| splice::remove(text, object, index))
                    .unwrap_or_default())
            },
        )
    }

    pub fn set_field(&mut self, address: &Address, key: &str, typed: &str) -> Result<String, String> {
        let typed = typed.trim();
        if key == "name" {
            return self.rename(address, typed);
        }
        let form = self.field(address, key)?;
        let source = form.source(typed)?;
        self.edit_object(address, format!("Set {key} of {}", address.label()), |text, object| {
            Ok(match object.get(key) {
                Some(old) if old.is_list() && form.shape == Shape::List => list_edits(text, old, &list_sources(typed)),
                Some(old) if old.text() == Some(typed) && form.shape != Shape::List => Vec::new(),
                _ => splice::set(text, object, key, &source),
            })
        })
    }

    pub fn remove_object(&mut self, address: &Address) -> Result<String, String> {
        let found = self.find(address)?;
        // What `n` can add to a column, a branch or an event can be taken out of it.
        let holder = found
            .file
            .objects
            .iter()
            .find(|holder| holder.span.contains(&found.object.span.start));
        let list = match found.object.under.as_str() {
            "" => found.file.root.as_ref().filter(|root| root.is_list()),
            under => holder.and_then(|holder| found.file.node(holder)?.get(under)),
        };
        let index = list.and_then(|list| list.items().iter().position(|item| item.node.span == found.object.span));
        let (list, index) = list
            .zip(index)
            .ok_or("This is all that its file holds; remove its fields instead.")?;
        let rewrite = rewrite(found.file, splice::remove(&found.file.text, list, index))?;
        self.write(format!("Removed {}", address.label()), &[rewrite])
    }

    /// The findings that have the same suggestion for the same text, this one among them.
    pub fn repeats(&self, finding: usize) -> Vec<usize> {
        let key = |index: usize| {
            let site = &self.checked.sites[index];
            (&site.text, &site.suggestions, &self.checked.findings[index].fix.doubt)
        };
        (0..self.checked.sites.len())
            .filter(|index| key(*index) == key(finding))
            .collect()
    }

    /// Takes the suggestion with the number `choice` for each of these findings.
    pub fn accept(&mut self, findings: &[usize], choice: usize) -> Result<String, String> {
        let sites = &self.checked.sites;
        let findings: Vec<usize> = findings.iter().copied().filter(|index| *index < sites.len()).collect();
        let suggestion = findings
            .first()
            .and_then(|index| sites[*index].suggestions.get(choice))
            .ok_or("There is no suggestion here.")?;
        let label = format!("Wrote {suggestion} in {}", count(findings.len(), "place"));
        let mut rewrites = Vec::new();
        for (position, file) in self.the_mod.files.iter().enumerate() {
            let mut edits: Vec<Edit> = Vec::new();
            for &index in &findings {
                if sites[index].file == position {
                    edits.extend_from_slice(self.checked.findings[index].fix.choice(choice));
                }
            }
            if !edits.is_empty() {
                rewrites.push(rewrite(file, edits)?);
            }
        }
        self.write(label, &rewrites)
    }
}
