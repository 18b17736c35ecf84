//! A new nation, unit or building, blank or from one of the base's.

use super::changes::list_sources;
use super::{Address, Editor, rewrite};
use crate::games::unciv::fields::is_cityless_nation;
use crate::games::unciv::files::jsons_folder;
use crate::model::text::{a, quote};
use crate::notation::edits::{self, Edit, line_break_of};
use crate::notation::gdx::{self, Node, quoted, splice};
use crate::store::document::OpenDocument;
use crate::store::log::Rewrite;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sort {
    pub kind: &'static str,
    pub file: &'static str,
}

pub const SORTS: [Sort; 3] = [
    Sort {
        kind: "nation",
        file: "Nations.json",
    },
    Sort {
        kind: "unit",
        file: "Units.json",
    },
    Sort {
        kind: "building",
        file: "Buildings.json",
    },
];

#[derive(Clone)]
pub struct NewObject {
    pub sort: Sort,
    /// The name of the base's object that it starts as.
    pub model: Option<String>,
    pub name: String,
    /// The nation that it is unique to. It then replaces its model.
    pub owner: Option<String>,
    /// What a blank one cannot do without: a unit's type, or a nation's cities with commas between.
    pub essential: String,
}

impl NewObject {
    pub fn of(sort: Sort, model: Option<String>) -> NewObject {
        NewObject {
            sort,
            model,
            name: String::new(),
            owner: None,
            essential: String::new(),
        }
    }

    fn blank_source(&self) -> String {
        let mut members = vec![format!("\"name\": {}", quoted(&self.name))];
        match self.sort.kind {
            "unit" => members.push(format!("\"unitType\": {}", quoted(&self.essential))),
            "nation" => members.extend([
                "\"outerColor\": [60, 60, 60]".to_owned(),
                "\"innerColor\": [255, 255, 255]".to_owned(),
                format!("\"cities\": [{}]", list_sources(&self.essential).join(", ")),
            ]),
            _ => {}
        }
        format!("{{\n\t\t{}\n\t}}", members.join(",\n\t\t"))
    }
}

fn parsed(source: &str) -> Result<Node, String> {
    gdx::parse(source)
        .ok()
        .flatten()
        .ok_or("The base's object cannot be copied.".into())
}

/// `None` removes the member.
fn with_member(source: &str, key: &str, text: Option<&str>) -> Result<String, String> {
    let object = parsed(source)?;
    let edits = match (text, object.position(key)) {
        (Some(text), _) => splice::set(source, &object, key, &quoted(text)),
        (None, Some(index)) => splice::remove(source, &object, index),
        (None, None) => Vec::new(),
    };
    Ok(edits::apply(source, edits))
}

impl Editor {
    /// The base's objects of this sort.
    pub fn models(&self, sort: Sort) -> Vec<String> {
        let file = self.base.as_ref().and_then(|base| base.file(sort.file));
        file.iter()
            .flat_map(|file| &file.objects)
            .filter(|object| !is_cityless_nation(object))
            .map(|object| object.name.clone())
            .collect()
    }

    pub fn own_nations(&self) -> Vec<String> {
        let nations = self.the_mod.defined.iter().filter(|(kind, _)| *kind == "nation");
        nations.map(|(_, name)| name.clone()).collect()
    }

    pub fn check_new_name(&self, sort: Sort, name: &str) -> Result<(), String> {
        if name.contains(['[', ']', '{', '}', '<', '>']) {
            return Err("A name with brackets could not stand in a unique.".into());
        }
        if self
            .the_mod
            .defined
            .iter()
            .any(|(kind, known)| *kind == sort.kind && known == name)
        {
            return Err(format!("The mod already has {} named {}.", a(sort.kind), quote(name)));
        }
        Ok(())
    }

    fn model_source(&self, sort: Sort, model: &str) -> Option<String> {
        let file = self.base.as_ref()?.file(sort.file)?;
        let object = file.objects.iter().find(|object| object.name == model)?;
        Some(file.text[object.span.clone()].replace("\r\n", "\n"))
    }

    fn source_of(&self, new: &NewObject) -> Result<String, String> {
        let copy = new
            .model
            .as_deref()
            .and_then(|model| self.model_source(new.sort, model));
        let source = with_member(&copy.unwrap_or_else(|| new.blank_source()), "name", Some(&new.name))?;
        // Under the model's own name it is the model, changed.
        if new.model.as_ref() == Some(&new.name) && new.owner.is_none() {
            return Ok(source);
        }
        let object = parsed(&source)?;
        let replaced = object.text_of("replaces").or(new.model.as_deref());
        let replaced = replaced.filter(|replaced| new.owner.is_some() && *replaced != new.name);
        with_member(
            &with_member(&source, "uniqueTo", new.owner.as_deref())?,
            "replaces",
            replaced,
        )
    }

    pub fn create(&mut self, new: &NewObject) -> Result<(Address, String), String> {
        self.check_new_name(new.sort, &new.name)?;
        let source = self.source_of(new)?;
        let file = self.the_mod.file(new.sort.file);
        let path = jsons_folder(self.document.storage(), &self.the_mod.folder).join(new.sort.file);
        let rewrite = match file.and_then(|file| Some((file, file.root.as_ref()?))) {
            Some((file, list)) => {
                let line_break = line_break_of(&file.text);
                let source = source.replace('\n', line_break);
                let edits = match &file.text[list.span.clone()] {
                    "[]" => vec![Edit::insert(
                        list.span.start + 1,
                        format!("{line_break}\t{source}{line_break}"),
                    )],
                    _ => splice::append(&file.text, list, &source),
                };
                rewrite(file, edits)?
            }
            None if self.document.storage().exists(&path) => {
                return Err(format!("{} cannot be read; mend it first.", new.sort.file));
            }
            None => Rewrite {
                path,
                before: None,
                after: Some(format!("[\n\t{source}\n]\n").into_bytes()),
            },
        };
        let said = self.write(format!("Added the {} {}", new.sort.kind, new.name), &[rewrite])?;
        let address = Address {
            file: new.sort.file.to_owned(),
            name: new.name.clone(),
            namesakes: 0,
        };
        Ok((address, said))
    }
}
