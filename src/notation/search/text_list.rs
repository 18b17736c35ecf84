//! Many short texts in one string, so that a word is looked for in one pass over memory.

use memchr::memmem::Finder;

use crate::model::text::fold;

/// The texts are folded, and each ends in a line break, which no word can span.
#[derive(Default)]
pub struct TextList {
    joined: String,
    /// Where each text's line break is.
    ends: Vec<usize>,
}

impl TextList {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn push(&mut self, text: &str) {
        self.joined.push_str(&fold(text));
        self.ends.push(self.joined.len());
        self.joined.push('\n');
    }

    pub fn get(&self, index: usize) -> &str {
        let start = if index == 0 { 0 } else { self.ends[index - 1] + 1 };
        &self.joined[start..self.ends[index]]
    }

    /// For each text, whether it contains the word.
    pub fn containing(&self, word: &str) -> Vec<bool> {
        let finder = Finder::new(word);
        let mut found = vec![false; self.len()];
        let mut index = 0;
        let mut start = 0;
        while let Some(offset) = finder.find(&self.joined.as_bytes()[start..]) {
            while self.ends[index] < start + offset {
                index += 1;
            }
            found[index] = true;
            start = self.ends[index] + 1;
        }
        found
    }
}
