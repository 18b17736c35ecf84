//! Finding a library's records by id.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::model::{Kind, Library, Place};

/// It holds places alone and reads their ids from the library, since copying every id would delay the first frame.
pub(super) struct Ids {
    hasher: RandomState,
    first_holders: HashTable<Place>,
    repeated: HashSet<String>,
}

impl Ids {
    pub fn new(library: &Library) -> Self {
        let hasher = RandomState::default();
        let id_at = |place: &Place| &**library.id(*place);
        let hash_at = |place: &Place| hasher.hash_one(id_at(place));
        let mut first_holders = HashTable::with_capacity(library.record_count());
        let mut repeated = HashSet::default();
        for kind in [Kind::Ability, Kind::Platform, Kind::Icon, Kind::Unit] {
            for place in library.places_of(kind) {
                let id = id_at(&place);
                if id.is_empty() {
                    continue;
                }
                match first_holders.entry(hasher.hash_one(id), |holder| id_at(holder) == id, hash_at) {
                    Entry::Vacant(entry) => {
                        entry.insert(place);
                    }
                    Entry::Occupied(_) => {
                        repeated.insert(id.to_owned());
                    }
                }
            }
        }
        Ids {
            hasher,
            first_holders,
            repeated,
        }
    }

    /// The first holder of an id, abilities before units. `library` must be the one that this was made from.
    pub fn place(&self, library: &Library, id: &str) -> Option<Place> {
        let has_it = |holder: &Place| &**library.id(*holder) == id;
        self.first_holders.find(self.hasher.hash_one(id), has_it).copied()
    }

    pub fn is_repeated(&self, id: &str) -> bool {
        self.repeated.contains(id)
    }
}
