//! A new name for an object, and for everything in the mod that refers to it.

use std::ops::Range;

use super::{Address, Editor, Unfinished, rewrite};
use crate::games::unciv::fields::references;
use crate::games::unciv::files::File;
use crate::games::unciv::gather::{KINDS, holds_uniques};
use crate::games::unciv::judge::Judge;
use crate::games::unciv::known_fields::{find, in_words};
use crate::games::unciv::types::{Legal, Origin};
use crate::model::text::{count, quote};
use crate::notation::edits::{self, Edit};
use crate::notation::gdx::{Node, Value, quoted, splice};
use crate::notation::unique::syntax;
use crate::store::document::OpenDocument;

struct Renaming<'a> {
    judge: Judge<'a>,
    kind: &'a str,
    old: &'a str,
    new: &'a str,
    /// Whether an object of another kind has the old name too.
    is_shared: bool,
    followed: usize,
    /// References that may as well mean something else.
    left: usize,
}

/// Where the name stands in a text by itself, in brackets or braces.
fn bracketed(text: &str, name: &str) -> Vec<Range<usize>> {
    let spans = text.match_indices(name).map(|(at, _)| at..at + name.len());
    spans
        .filter(|span| text[..span.start].ends_with(['[', '{']) && text[span.end..].starts_with([']', '}']))
        .collect()
}

impl Renaming<'_> {
    /// Whether the old name means the renamed object in a place of this type. `None` is a type that is not known.
    fn is_meant(&mut self, type_name: Option<&str>) -> bool {
        let legal = type_name.map(|name| Legal::new(name, self.judge.docs, self.judge.names));
        let origins = legal.map(|legal| legal.origins_of(self.old)).unwrap_or_default();
        // A narrower kind, such as `greatPerson`, is a part of a file's kind and no rival to it.
        let is_a_rival = |origin: &Origin| match origin {
            Origin::Name(kind) => *kind != self.kind && KINDS.iter().any(|(_, of_file)| of_file == kind),
            Origin::Constant | Origin::Tag => true,
        };
        let rivals = origins.iter().filter(|origin| is_a_rival(origin)).count();
        let (may_be, is_sure) = if origins.is_empty() {
            (true, !self.is_shared)
        } else {
            (rivals < origins.len(), rivals == 0)
        };
        self.followed += usize::from(is_sure);
        self.left += usize::from(may_be && !is_sure);
        is_sure
    }

    /// A unique, or any other text that names things in brackets.
    fn in_text(&mut self, text: &str) -> String {
        let unique = syntax::parse(text).ok();
        let mut changes = Vec::new();
        for span in bracketed(text, self.old) {
            let mut type_name = None;
            for clause in unique.iter().flat_map(|unique| unique.clauses()) {
                let types = self.judge.docs.types_of(&clause.identity);
                let mut typed = types.iter().zip(&clause.parameters);
                if let Some((name, _)) = typed.find(|(_, value)| value.span().contains(&span.start)) {
                    type_name = Some(name.as_str());
                }
            }
            if self.is_meant(type_name) {
                changes.push(Edit::replace(span, self.new));
            }
        }
        edits::apply(text, changes)
    }

    /// A Civilopedia link, such as `Unit/Scout`.
    fn in_link(&mut self, link: &str) -> String {
        let page = match self.kind {
            "building" => &["Building", "Wonder"][..],
            "tech" => &["Technology"],
            _ => &[],
        };
        match link.split_once('/') {
            Some((sort, name))
                if name == self.old && (sort.eq_ignore_ascii_case(self.kind) || page.contains(&sort)) =>
            {
                self.followed += 1;
                format!("{sort}/{}", self.new)
            }
            _ => link.to_owned(),
        }
    }

    fn in_texts_below(&mut self, key: &str, node: &Node, changes: &mut Vec<Edit>) {
        let Value::Scalar(text) = &node.value else {
            for item in node.items() {
                self.in_texts_below(if node.is_list() { key } else { &item.key }, &item.node, changes);
            }
            return;
        };
        if text.contains(self.old) {
            let new = if key == "link" {
                self.in_link(text)
            } else {
                self.in_text(text)
            };
            if new != *text {
                changes.push(Edit::replace(node.span.clone(), quoted(&new)));
            }
        }
    }

    fn in_file(&mut self, file: &File) -> Vec<Edit> {
        let mut changes = Vec::new();
        if let Some(root) = &file.root {
            self.in_texts_below("", root, &mut changes);
        }
        for object in &file.objects {
            let Some(node) = file.node(object) else { continue };
            for member in node.items().iter().filter(|member| !holds_uniques(&member.key)) {
                let Some(field) = find(object.sort(), &member.key, node) else {
                    continue;
                };
                let legal = Legal::new(field.names, self.judge.docs, self.judge.names);
                for (name, span) in references(&member.node) {
                    if name == self.old && legal.has(name) && self.is_meant(Some(field.names)) {
                        changes.push(Edit::replace(span, quoted(self.new)));
                    }
                }
            }
        }
        changes
    }
}

impl Editor {
    pub(super) fn rename(&mut self, address: &Address, new: &str) -> Result<String, String> {
        let found = self.find(address)?;
        let (kind, old) = (found.object.kind, found.object.name.as_str());
        if new == old {
            return Ok("Nothing was changed.".into());
        }
        self.check_new_name(kind, new)?;
        let layers = || self.bases.iter().chain([&self.the_mod]);
        let mut namesakes: Vec<&str> = Vec::new();
        for object in layers().flat_map(|layer| &layer.files).flat_map(|file| &file.objects) {
            if object.name == old {
                namesakes.push(object.kind);
            }
        }
        // Where the old name lives on, what refers to it may mean the one that stays.
        let lives_on = old.is_empty() || namesakes.iter().filter(|other| **other == kind).count() > 1;
        let mut renamed = vec![(old.to_owned(), new.to_owned())];
        if found.object.sort() == "policyBranch" {
            renamed.push((format!("{old} Complete"), format!("{new} Complete")));
        }

        let (mut followed, mut left) = (0, 0);
        let mut rewrites = Vec::new();
        for file in &self.the_mod.files {
            let mut changes = Vec::new();
            let followers = if lives_on { &[][..] } else { &renamed[..] };
            for (old, new) in followers {
                let mut renaming = Renaming {
                    judge: self.judge(),
                    kind,
                    old,
                    new,
                    is_shared: namesakes.iter().any(|other| *other != kind),
                    followed: 0,
                    left: 0,
                };
                changes.extend(renaming.in_file(file));
                followed += renaming.followed;
                left += renaming.left;
            }
            if file.name == found.file.name {
                changes.extend(splice::set(&file.text, found.node, "name", &quoted(new)));
                // The game finds a branch's last policy by its name.
                let last = found
                    .node
                    .list_of("policies")
                    .last()
                    .and_then(|policy| policy.get("name"));
                if let (Some(name), [_, (old, new)]) = (last, &renamed[..])
                    && name.text() == Some(old)
                {
                    changes.push(Edit::replace(name.span.clone(), quoted(new)));
                }
            }
            if !changes.is_empty() {
                rewrites.push(rewrite(file, changes)?);
            }
        }

        let mut label = format!("Renamed {} to {new}", address.label());
        if followed > 0 {
            label += &format!(", with {}", count(followed, "reference"));
        }
        let remark = if lives_on && !old.is_empty() {
            format!(
                " Another {} is still named {}, so references stay.",
                in_words(kind),
                quote(old)
            )
        } else if left > 0 {
            format!(
                " Left {} that may mean another {}.",
                count(left, "reference"),
                quote(old)
            )
        } else {
            String::new()
        };
        let said = self.write(label, &rewrites)?;
        for Unfinished { mut slot, line } in self.unfinished.clone() {
            if slot.object == *address {
                self.keep_unfinished(&slot, "")?;
                slot.object.name = new.to_owned();
                slot.object.namesakes = 0;
                self.keep_unfinished(&slot, &line)?;
            }
        }
        Ok(said + &remark)
    }
}
