//! The names and tags of a ruleset: a mod on top of its base.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::files::Mod;

type ByKind = HashMap<&'static str, BTreeSet<String>>;

#[derive(Default)]
pub struct Names {
    names: ByKind,
    /// The uniques of each kind of object, any of which a filter may name.
    tags: ByKind,
    mentioned: HashSet<String>,
    /// Whether the whole ruleset was read. If not, a name that is missing here may still exist.
    pub complete: bool,
    pub lacks_base: bool,
}

impl Names {
    pub fn new(the_mod: Option<&Mod>, base: Option<&Mod>) -> Names {
        let has_base = base.is_some() || the_mod.is_some_and(|the_mod| the_mod.is_base);
        let mut names = Names {
            complete: has_base,
            lacks_base: !has_base,
            ..Names::default()
        };
        if let Some(base) = base {
            names.add_layer(base);
        }
        if let Some(the_mod) = the_mod {
            names.add_layer(the_mod);
        }
        names
    }

    fn add_layer(&mut self, layer: &Mod) {
        if !layer.unreadable.is_empty() {
            self.complete = false;
        }
        for (kind, name) in &layer.removed {
            self.names.entry(kind).or_default().remove(name);
        }
        for (kind, name) in &layer.defined {
            self.names.entry(kind).or_default().insert(name.clone());
        }
        for unique in layer.uniques() {
            if let Some(text) = &unique.text {
                let tag = without_modifiers(text).to_owned();
                self.tags.entry(unique.kind).or_default().insert(tag);
            }
        }
        self.mentioned.extend(layer.mentioned.iter().cloned());
    }

    pub fn of(&self, kind: &str) -> Option<&BTreeSet<String>> {
        self.names.get(kind)
    }

    pub fn tags_of(&self, kind: &str) -> Option<&BTreeSet<String>> {
        self.tags.get(kind)
    }

    pub fn mentions(&self, tag: &str) -> bool {
        self.mentioned.contains(tag)
    }
}

fn without_modifiers(unique: &str) -> &str {
    unique.split_once(" <").map_or(unique, |(main, _)| main)
}
