//! Changes to an object. Each returns what to tell the user.

use super::{Address, Editor, Unfinished, UniqueSlot, rewrite};
use crate::games::unciv::schema::Shape;
use crate::model::text::{count, quote};
use crate::notation::edits::Edit;
use crate::notation::gdx::{Node, quoted, splice};

fn is_number(text: &str) -> bool {
    text.parse::<serde_json::Number>().is_ok()
}

/// The items of a list as they are typed, each as JSON.
pub(super) fn list_sources(text: &str) -> Vec<String> {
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
use crate::store::document::OpenDocument;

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
            let items = object.get(&slot.key).map_or(&[][..], Node::items);
            let (one, other) = items.get(one).zip(items.get(other)).ok_or("It can go no further.")?;
            Ok(splice::swap(text, one, other))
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

    /// A list is typed with commas between its items.
    pub fn set_field(&mut self, address: &Address, key: &str, typed: &str) -> Result<String, String> {
        let typed = typed.trim();
        let sources = list_sources(typed);
        if key.ends_with("Color") {
            check_colour(&sources)?;
        }
        let shape = self.field(address, key)?.shape;
        let source = match shape {
            Shape::Number if !is_number(typed) => return Err(format!("{} is not a number.", quote(typed))),
            Shape::Other => return Err(format!("Kitsmith cannot edit {key}.")),
            Shape::Number | Shape::Flag => typed.to_owned(),
            Shape::List => format!("[{}]", sources.join(", ")),
            Shape::Text => quoted(typed),
        };
        let said = self.edit_object(address, format!("Set {key} of {}", address.label()), |text, object| {
            Ok(match object.get(key) {
                Some(old) if old.is_list() && shape == Shape::List => list_edits(text, old, &sources),
                Some(old) if old.text() == Some(typed) && shape != Shape::List => Vec::new(),
                _ => splice::set(text, object, key, &source),
            })
        })?;
        if key == "name" {
            for Unfinished { mut slot, line } in self.unfinished.clone() {
                if slot.object == *address {
                    self.keep_unfinished(&slot, "")?;
                    slot.object.name = typed.to_owned();
                    self.keep_unfinished(&slot, &line)?;
                }
            }
        }
        Ok(said)
    }

    pub fn remove_object(&mut self, address: &Address) -> Result<String, String> {
        let found = self.find(address)?;
        let list = found
            .file
            .root
            .as_ref()
            .filter(|root| root.is_list() && found.object.under.is_empty());
        let index = list.and_then(|list| list.items().iter().position(|item| item.node.span == found.object.span));
        let (list, index) = list
            .zip(index)
            .ok_or("Only what stands in a file's own list can be removed.")?;
        let rewrite = rewrite(found.file, splice::remove(&found.file.text, list, index))?;
        self.write(format!("Removed {}", address.label()), &[rewrite])
    }

    /// The findings that have the same suggestion for the same text, this one among them.
    pub fn repeats(&self, finding: usize) -> Vec<usize> {
        let key = |index: usize| {
            let site = &self.checked.sites[index];
            (&site.text, &site.suggestion, &self.checked.findings[index].fix.doubt)
        };
        (0..self.checked.sites.len())
            .filter(|index| key(*index) == key(finding))
            .collect()
    }

    /// Takes the suggestions of these findings.
    pub fn accept(&mut self, findings: &[usize]) -> Result<String, String> {
        let sites = &self.checked.sites;
        let findings: Vec<usize> = findings.iter().copied().filter(|index| *index < sites.len()).collect();
        let suggestion = findings
            .first()
            .and_then(|index| sites[*index].suggestion.as_ref())
            .ok_or("There is no suggestion here.")?;
        let label = format!("Wrote {suggestion} in {}", count(findings.len(), "place"));
        let mut rewrites = Vec::new();
        for (position, file) in self.the_mod.files.iter().enumerate() {
            let mut edits: Vec<Edit> = Vec::new();
            for &index in &findings {
                if sites[index].file == position {
                    edits.extend_from_slice(&self.checked.findings[index].fix.edits);
                }
            }
            if !edits.is_empty() {
                rewrites.push(rewrite(file, edits)?);
            }
        }
        self.write(label, &rewrites)
    }
}
