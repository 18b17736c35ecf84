//! The objects that the game ends up with: a mod's on top of its bases', less those that it removes.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::files::{Mod, Object};
use crate::notation::gdx::Node;

/// The keys of `ModOptions.json` that take objects out of the base, and the kind of those objects.
const REMOVALS: [(&str, &str); 8] = [
    ("beliefsToRemove", "belief"),
    ("buildingsToRemove", "building"),
    ("nationsToRemove", "nation"),
    ("policiesToRemove", "policy"),
    ("policyBranchesToRemove", "policy"),
    ("religionsToRemove", "religion"),
    ("techsToRemove", "tech"),
    ("unitsToRemove", "unit"),
];

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub object: &'a Object,
    pub node: &'a Node,
    /// A tech's column, or a policy's branch.
    pub holder: Option<&'a Node>,
    /// Its file's position among the mod's; `None` for an object of a base.
    pub own_file: Option<usize>,
}

impl<'a> Entry<'a> {
    pub fn name(&self) -> &'a str {
        &self.object.name
    }

    pub fn uniques(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.node.texts_of("uniques")
    }

    pub fn holder_name(&self) -> Option<&'a str> {
        self.holder?.text_of("name")
    }
}

#[derive(Default)]
pub struct Ruleset<'a> {
    pub bases: &'a [Mod],
    pub the_mod: Option<&'a Mod>,
    by_kind: HashMap<&'static str, BTreeMap<&'a str, Entry<'a>>>,
    /// By kind and name, what is gone for good. Each has the filter that removed it, if that is the mod's own.
    pub removed: HashMap<(&'static str, &'a str), Option<&'a Node>>,
    /// Each object that one of the mod's has taken the place of, with that one.
    pub replaced: Vec<(Entry<'a>, Entry<'a>)>,
}

impl<'a> Ruleset<'a> {
    pub fn new(the_mod: Option<&'a Mod>, bases: &'a [Mod]) -> Ruleset<'a> {
        let mut ruleset = Ruleset {
            bases,
            the_mod,
            ..Ruleset::default()
        };
        for base in bases {
            ruleset.add_layer(base, false);
        }
        if let Some(the_mod) = the_mod {
            ruleset.add_layer(the_mod, true);
        }
        ruleset
    }

    fn add_layer(&mut self, layer: &'a Mod, is_own: bool) {
        if let Some(options) = layer.options() {
            for (key, kind) in REMOVALS {
                for filter in options.list_of(key) {
                    self.remove_matching(kind, filter, is_own);
                }
            }
        }
        for (index, file) in layer.files.iter().enumerate() {
            for branch in file.objects.iter().filter(|object| object.sort() == "policyBranch") {
                self.remove_policies_of(&branch.name);
            }
            let mut holder = None;
            for object in &file.objects {
                let Some(node) = file.node(object) else { continue };
                if object.under.is_empty() {
                    holder = Some(node);
                }
                self.insert(Entry {
                    object,
                    node,
                    holder: if object.under.is_empty() { None } else { holder },
                    own_file: is_own.then_some(index),
                });
            }
        }
    }

    fn insert(&mut self, entry: Entry<'a>) {
        let kind = entry.object.kind;
        if entry.name().is_empty() || kind.is_empty() || entry.object.sort() == "eventChoice" {
            return;
        }
        self.removed.remove(&(kind, entry.name()));
        let earlier = self.by_kind.entry(kind).or_default().insert(entry.name(), entry);
        if let Some(earlier) = earlier
            && entry.own_file.is_some()
        {
            self.replaced.push((earlier, entry));
        }
    }

    fn remove_matching(&mut self, kind: &'static str, filter: &'a Node, is_own: bool) {
        let Some(text) = filter.text() else { return };
        let matching: Vec<Entry> = self.all(kind).filter(|entry| self.is_removed_by(entry, text)).collect();
        for entry in matching {
            self.by_kind.entry(kind).or_default().remove(entry.name());
            self.removed.insert((kind, entry.name()), is_own.then_some(filter));
            if entry.object.sort() == "policyBranch" {
                self.remove_policies_of(entry.name());
            }
        }
    }

    /// A branch that is removed or written again takes its policies with it.
    fn remove_policies_of(&mut self, branch: &str) {
        let policies = self.by_kind.entry("policy").or_default();
        policies.retain(|_, policy| policy.holder_name() != Some(branch));
    }

    pub fn get(&self, kind: &str, name: &str) -> Option<Entry<'a>> {
        self.by_kind.get(kind)?.get(name).copied()
    }

    /// In the order of their names.
    pub fn all(&self, kind: &str) -> impl Iterator<Item = Entry<'a>> + use<'a, '_> {
        self.by_kind.get(kind).into_iter().flat_map(BTreeMap::values).copied()
    }
}
