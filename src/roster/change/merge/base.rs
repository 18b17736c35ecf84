//! The version of each record that the other author is known to have started from.

use foldhash::HashMap;

use crate::model::{Kind, Library, Place, Record};

#[derive(Default)]
pub struct Base<'l> {
    /// Newest first. A record started from the first that has it.
    libraries: Vec<&'l Library>,
    places: HashMap<(Kind, &'l str), (usize, Place)>,
}

impl<'l> Base<'l> {
    pub fn of(libraries: &[&'l Library]) -> Self {
        let mut places = HashMap::default();
        for (index, library) in libraries.iter().enumerate() {
            for place in library.places() {
                let key = (place.kind, &**library.id(place));
                places.entry(key).or_insert((index, place));
            }
        }
        Base {
            libraries: libraries.to_vec(),
            places,
        }
    }

    pub fn record(&self, theirs: &Record) -> Option<Record> {
        let (index, place) = self.places.get(&(theirs.kind(), &**theirs.id()))?;
        Some(self.libraries[*index].record(*place))
    }

    /// `None` where nothing is known.
    pub fn gloss(&self, buff: &str) -> Option<&str> {
        let mut texts = self.libraries.iter().map(|library| library.gloss(buff));
        self.newest()
            .map(|_| texts.find(|text| !text.is_empty()).unwrap_or_default())
    }

    pub fn libraries(&self) -> impl Iterator<Item = &'l Library> {
        self.libraries.iter().copied()
    }

    pub fn newest(&self) -> Option<&'l Library> {
        self.libraries.first().copied()
    }
}
