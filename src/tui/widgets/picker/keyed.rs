//! Taking a choice with one key.

use super::Picker;

pub enum Pressed {
    /// Its choice is highlighted, for the caller to confirm.
    Taken,
    /// Several keys start so, as 1 and 12 do. The first of their choices is highlighted.
    Begun,
    Refused(String),
}

impl<A> Picker<A> {
    pub fn has_key(&self, character: char) -> bool {
        self.choices
            .iter()
            .any(|choice| choice.key.starts_with(character.to_ascii_lowercase()))
    }

    /// `None` where the character is no key, and so may be the start of a search.
    pub fn press(&mut self, character: char) -> Option<Pressed> {
        if !self.query.value().is_empty() {
            return None;
        }
        let mut key = std::mem::take(&mut self.begun);
        key.extend(character.to_lowercase());
        let listed = self.listed().enumerate();
        let mut rows = listed.filter(|(_, choice)| choice.is_offered() && choice.key.starts_with(&key));
        let Some((row, first)) = rows.next() else {
            let refused = self.choices.iter().find(|choice| choice.key == key)?;
            return refused.offered_answer().err().map(Pressed::Refused);
        };
        let is_whole = first.key == key && rows.next().is_none();
        drop(rows);
        self.cursor.at = row;
        if is_whole {
            return Some(Pressed::Taken);
        }
        self.begun = key;
        Some(Pressed::Begun)
    }
}
