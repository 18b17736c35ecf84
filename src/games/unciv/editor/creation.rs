//! A new object of any sort, blank or from one of the base's.

use super::rows::FieldForm;
use super::{Address, Editor, rewrite};
use crate::games::unciv::fields::is_cityless_nation;
use crate::games::unciv::files::{File, Object, jsons_folder};
use crate::games::unciv::gather::{KINDS, holds_a_list};
use crate::games::unciv::known_fields::{in_words, known};
use crate::games::unciv::schema::Shape;
use crate::model::text::{a, quote};
use crate::notation::edits::{self, Edit, line_break_of};
use crate::notation::gdx::{self, Node, quoted, splice};
use crate::store::document::OpenDocument;
use crate::store::log::Rewrite;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sort {
    /// As `Object::sort` gives it.
    pub name: &'static str,
    /// The kind of name that it has.
    pub kind: &'static str,
    pub file: &'static str,
    /// The key of the list that holds it in another object; empty at the top.
    pub under: &'static str,
}

impl Sort {
    /// The commonest three come first.
    pub fn all() -> Vec<Sort> {
        let mut sorts = Vec::new();
        for (file, kind) in KINDS {
            let of_file = match *kind {
                "tech" => vec![("tech", "techs"), ("techColumn", "")],
                "policy" => vec![("policy", "policies"), ("policyBranch", "")],
                "event" => vec![("event", ""), ("eventChoice", "choices")],
                _ => vec![(*kind, "")],
            };
            sorts.extend(of_file.into_iter().map(|(name, under)| Sort {
                name,
                kind,
                file,
                under,
            }));
        }
        let rank = |sort: &Sort| {
            ["nation", "unit", "building"]
                .iter()
                .position(|name| *name == sort.name)
        };
        sorts.sort_by_key(|sort| (rank(sort).unwrap_or(usize::MAX), sort.name));
        sorts
    }

    pub fn words(self) -> String {
        in_words(self.name)
    }

    /// The key of what it is known by; `None` for what has no name.
    pub fn name_key(self) -> Option<&'static str> {
        match self.name {
            "eventChoice" => Some("text"),
            "techColumn" | "globalUniques" | "modOptions" => None,
            _ => Some("name"),
        }
    }

    pub fn can_be_unique_to_a_nation(self) -> bool {
        matches!(self.name, "unit" | "building" | "improvement")
    }

    /// What a blank one is of no use without, beyond what the game insists on.
    fn essentials(self) -> &'static [&'static str] {
        match self.name {
            "unit" => &["movement", "strength", "cost"],
            "building" => &["cost"],
            "improvement" => &["terrainsCanBeBuiltOn"],
            "era" => &["startingMilitaryUnit"],
            "resource" => &["resourceType"],
            "techColumn" => &["columnNumber"],
            "policy" => &["row", "column"],
            "victoryType" => &["milestones"],
            _ => &[],
        }
    }
}

#[derive(Clone)]
pub struct NewObject {
    pub sort: Sort,
    /// The column, branch or event that it goes into.
    pub holder: Option<Address>,
    /// The name of the base's object that it starts as.
    pub model: Option<String>,
    pub name: String,
    /// The nation that it is unique to. It then replaces its model.
    pub owner: Option<String>,
    /// The keys of a blank one that have been asked for, each with its value as JSON.
    pub answers: Vec<(String, String)>,
}

impl NewObject {
    pub fn of(sort: Sort) -> NewObject {
        NewObject {
            sort,
            holder: None,
            model: None,
            name: String::new(),
            owner: None,
            answers: Vec::new(),
        }
    }

    /// What a blank one starts with unasked.
    fn starting_values(&self) -> Vec<(&'static str, String)> {
        match self.sort.name {
            "nation" => vec![
                ("outerColor", "[60, 60, 60]".into()),
                ("innerColor", "[255, 255, 255]".into()),
            ],
            "policyBranch" => {
                let last = quoted(&format!("{} Complete", self.name));
                vec![("policies", format!("[\n\t\t\t{{\"name\": {last}}}\n\t\t]"))]
            }
            "speed" => vec![("turns", r#"[{"yearsPerTurn": 1, "untilTurn": 500}]"#.into())],
            _ => Vec::new(),
        }
    }

    fn blank_source(&self) -> String {
        if self.sort.name == "religion" {
            return quoted(&self.name);
        }
        let mut members = Vec::from_iter(
            self.sort
                .name_key()
                .map(|key| format!("\"{key}\": {}", quoted(&self.name))),
        );
        members.extend(
            self.answers
                .iter()
                .map(|(key, value)| format!("{}: {value}", quoted(key))),
        );
        members.extend(
            self.starting_values()
                .iter()
                .map(|(key, value)| format!("\"{key}\": {value}")),
        );
        match self.sort.under {
            _ if members.is_empty() => "{}".into(),
            "" => format!("{{\n\t\t{}\n\t}}", members.join(",\n\t\t")),
            _ => format!("{{{}}}", members.join(", ")),
        }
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

/// Adds `source` to the list under a key of a column, a branch or an event.
fn add_inside(text: &str, holder: &Node, key: &str, source: &str) -> Vec<Edit> {
    let Some(list) = holder.get(key).filter(|list| list.is_list()) else {
        return splice::set(text, holder, key, &format!("[{source}]"));
    };
    match list.items().last() {
        // The game gives a branch's last policy to whoever has all the others.
        Some(last) if key == "policies" => {
            let start = last.span().start;
            let gap =
                splice::indent_at(text, start).map_or(" ".into(), |indent| format!("{}{indent}", line_break_of(text)));
            vec![Edit::insert(start, format!("{source},{gap}"))]
        }
        _ => splice::append(text, list, source),
    }
}

impl Editor {
    /// The later base's comes first.
    fn base_objects(&self, sort: Sort) -> impl Iterator<Item = (&File, &Object)> {
        let files = self.bases.iter().rev().filter_map(move |base| base.file(sort.file));
        files.flat_map(|file| file.objects.iter().map(move |object| (file, object)))
    }

    /// The names of the base's objects that one of this sort can start as.
    pub fn models(&self, sort: Sort) -> Vec<String> {
        // A copy of a tech or a policy would lie on top of its model.
        if ["tech", "policy", "religion"].contains(&sort.kind) || !sort.under.is_empty() || sort.name_key().is_none() {
            return Vec::new();
        }
        let mut names: Vec<String> = Vec::new();
        for (_, object) in self.base_objects(sort) {
            if object.under.is_empty() && !is_cityless_nation(object) && !names.contains(&object.name) {
                names.push(object.name.clone());
            }
        }
        names
    }

    /// The mod's objects that one of this sort can go into.
    pub fn holders(&self, sort: Sort) -> Vec<Address> {
        let objects = self.the_mod.files.iter().flat_map(|file| &file.objects);
        let pairs = self.listed.iter().zip(objects);
        let holders = pairs.filter(|(_, object)| object.kind == sort.kind && object.under.is_empty());
        holders.map(|(listed, _)| listed.address.clone()).collect()
    }

    /// Why one of this sort cannot be added now.
    pub fn obstacle_to(&self, sort: Sort) -> Option<String> {
        if !holds_a_list(sort.file) && self.the_mod.file(sort.file).is_some() {
            return Some(format!("The mod has its {} already.", sort.file));
        }
        let holder = Sort::all()
            .into_iter()
            .find(|other| other.kind == sort.kind && other.under.is_empty())?;
        (holder != sort && self.holders(sort).is_empty()).then(|| format!("Add {} for it first.", a(&holder.words())))
    }

    /// The next field that a blank object cannot do without.
    pub fn next_question(&self, new: &NewObject) -> Option<FieldForm> {
        let schema = self.docs.schemas.keys(new.sort.file, new.sort.under);
        let insisted = known(new.sort.name)
            .iter()
            .filter(|field| field.is_required)
            .map(|field| field.key);
        let in_schema = schema.iter().filter(|key| key.is_required).map(|key| key.name.as_str());
        let is_settled = |key: &str| {
            key == "name"
                || Some(key) == new.sort.name_key()
                || new.answers.iter().any(|(answered, _)| answered == key)
                || new.starting_values().iter().any(|(given, _)| *given == key)
        };
        let keys = insisted.chain(new.sort.essentials().iter().copied()).chain(in_schema);
        keys.filter(|key| new.model.is_none() && !is_settled(key))
            .map(|key| self.blank_field(new.sort.name, schema, key, None))
            .find(|form| form.shape != Shape::Other)
    }

    pub fn own_nations(&self) -> Vec<String> {
        let nations = self.the_mod.defined.iter().filter(|(kind, _)| *kind == "nation");
        nations.map(|(_, name)| name.clone()).collect()
    }

    pub fn check_new_name(&self, kind: &str, name: &str) -> Result<(), String> {
        if name.contains(['[', ']', '{', '}', '<', '>']) {
            return Err("A name with brackets could not stand in a unique.".into());
        }
        if self
            .the_mod
            .defined
            .iter()
            .any(|(of, known)| *of == kind && known == name)
        {
            return Err(format!(
                "The mod already has {} named {}.",
                a(&in_words(kind)),
                quote(name)
            ));
        }
        Ok(())
    }

    fn model_source(&self, sort: Sort, model: &str) -> Option<String> {
        let (file, object) = self.base_objects(sort).find(|(_, object)| object.name == model)?;
        Some(file.text[object.span.clone()].replace("\r\n", "\n"))
    }

    fn source_of(&self, new: &NewObject) -> Result<String, String> {
        let source = match new
            .model
            .as_deref()
            .and_then(|model| self.model_source(new.sort, model))
        {
            Some(copy) => with_member(&copy, "name", Some(&new.name))?,
            None => new.blank_source(),
        };
        // Under the model's own name it is the model, changed.
        if !new.sort.can_be_unique_to_a_nation() || (new.model.as_ref() == Some(&new.name) && new.owner.is_none()) {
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

    fn rewrite_with(&self, new: &NewObject, source: &str) -> Result<Rewrite, String> {
        if let Some(holder) = &new.holder {
            let found = self.find(holder)?;
            return rewrite(
                found.file,
                add_inside(&found.file.text, found.node, new.sort.under, source),
            );
        }
        let path = jsons_folder(self.document.storage(), &self.the_mod.folder).join(new.sort.file);
        match self
            .the_mod
            .file(new.sort.file)
            .and_then(|file| Some((file, file.root.as_ref()?)))
        {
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
                rewrite(file, edits)
            }
            None if self.document.storage().exists(&path) => {
                Err(format!("{} cannot be read; mend it first.", new.sort.file))
            }
            None => {
                let text = if holds_a_list(new.sort.file) {
                    format!("[\n\t{source}\n]\n")
                } else {
                    format!("{source}\n")
                };
                Ok(Rewrite {
                    path,
                    before: None,
                    after: Some(text.into_bytes()),
                })
            }
        }
    }

    pub fn create(&mut self, new: &NewObject) -> Result<(Address, String), String> {
        if let Some(reason) = self.obstacle_to(new.sort) {
            return Err(reason);
        }
        if new.sort.name_key() == Some("name") {
            self.check_new_name(new.sort.kind, &new.name)?;
        }
        let rewrite = self.rewrite_with(new, &self.source_of(new)?)?;
        let objects = self.the_mod.file(new.sort.file).map_or(&[][..], |file| &file.objects);
        let address = Address {
            file: new.sort.file.to_owned(),
            name: new.name.clone(),
            namesakes: objects.iter().filter(|object| object.name == new.name).count(),
        };
        let label = format!("Added the {} {}", new.sort.words(), new.name);
        Ok((address, self.write(label.trim_end().to_owned(), &[rewrite])?))
    }
}
