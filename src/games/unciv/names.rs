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
    pub fn new(own: Option<&Mod>, base: Option<&Mod>) -> Names {
        let lacks_base = base.is_none() && !own.is_some_and(|own| own.is_base);
        let mut all = Names {
            complete: !lacks_base,
            lacks_base,
            ..Names::default()
        };
        for layer in base.into_iter().chain(own) {
            all.complete &= layer.unreadable.is_empty();
            for (kind, name) in &layer.removed {
                all.names.entry(kind).or_default().remove(name);
            }
            for (kind, name) in &layer.defined {
                all.names.entry(kind).or_default().insert(name.clone());
            }
            for unique in layer.files.iter().flat_map(|file| &file.uniques) {
                let bare = unique.text.as_deref().and_then(|text| text.split(" <").next());
                all.tags.entry(unique.kind).or_default().extend(bare.map(String::from));
            }
            all.mentioned.extend(layer.mentioned.iter().cloned());
        }
        all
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
