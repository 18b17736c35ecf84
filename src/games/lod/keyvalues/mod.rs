//! Valve's KeyValues files: `tokens` splits a text, `parser` makes blocks of it, and `tree` follows `#base`.

mod parser;
mod tokens;
mod tree;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use tree::Tree;

/// How deep blocks, and files that include files, may nest.
const MAX_DEPTH: usize = 32;

/// Keys are in lower case, since the game matches them in any.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub values: BTreeMap<String, String>,
    pub blocks: BTreeMap<String, Block>,
    /// The keys of values as they were written, where that is not in lower case.
    spelt: BTreeMap<String, String>,
}

/// The key of a value.
pub struct Leaf<'a> {
    pub key: &'a str,
    /// As it was written.
    pub spelt: &'a str,
}

impl Block {
    pub fn value(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    /// A value's parts between `|`, in lower case.
    pub fn list(&self, key: &str) -> Vec<String> {
        self.value(key)
            .unwrap_or_default()
            .split('|')
            .map(|part| part.trim().to_lowercase())
            .filter(|part| !part.is_empty())
            .collect()
    }

    /// The block under `key`, or an empty one.
    pub fn block(&self, key: &str) -> &Block {
        static EMPTY: Block = Block {
            values: BTreeMap::new(),
            blocks: BTreeMap::new(),
            spelt: BTreeMap::new(),
        };
        self.blocks.get(key).unwrap_or(&EMPTY)
    }

    /// Every key with a value, here or in a block inside.
    pub fn leaves(&self) -> Vec<Leaf<'_>> {
        let mut leaves = Vec::new();
        for key in self.values.keys() {
            let spelt = self.spelt.get(key).unwrap_or(key);
            leaves.push(Leaf { key, spelt });
        }
        for block in self.blocks.values() {
            leaves.extend(block.leaves());
        }
        leaves
    }

    /// Recursive; where both have a value, the newer wins.
    pub fn merge(&mut self, newer: Block) {
        self.values.extend(newer.values);
        self.spelt.extend(newer.spelt);
        for (key, block) in newer.blocks {
            self.merge_block(key, block);
        }
    }

    fn merge_block(&mut self, key: String, newer: Block) {
        self.blocks.entry(key).or_default().merge(newer);
    }

    fn set_value(&mut self, spelt: String, value: String) {
        let key = spelt.to_lowercase();
        if key != spelt {
            self.spelt.insert(key.clone(), spelt);
        }
        self.values.insert(key, value);
    }
}
