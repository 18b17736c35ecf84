//! The owner's pictures in a page. Each is embedded once, however many cards show it.

use std::collections::BTreeMap;

use crate::model::Library;
use crate::notation::picture;
use crate::roster::view::card::Card;

/// For each icon's id, the number of its class and its address.
pub(super) struct Pictures(BTreeMap<String, (usize, String)>);

impl Pictures {
    pub fn on<'c>(cards: impl Iterator<Item = &'c Card>, library: &Library) -> Pictures {
        let mut pictures = BTreeMap::new();
        for card in cards {
            for icon in card.abilities.iter().map(|ability| &ability.icon).chain([&card.icon]) {
                if !pictures.contains_key(icon)
                    && let Some(address) = library.pictures.get(icon).and_then(|stored| picture::checked(stored))
                {
                    pictures.insert(icon.clone(), (pictures.len(), address));
                }
            }
        }
        Pictures(pictures)
    }

    pub fn has(&self, icon: &str) -> bool {
        self.0.contains_key(icon)
    }

    /// Empty for an icon without a picture: its glyph stands in for it only in a terminal.
    pub fn element(&self, icon: &str) -> String {
        match self.0.get(icon) {
            Some((number, _)) => format!("<span class=\"picture picture{number}\"></span>"),
            None => String::new(),
        }
    }

    pub fn style(&self) -> String {
        let rule =
            |(number, address): &(usize, String)| format!(".picture{number} {{ background-image: url({address}); }}\n");
        self.0.values().map(rule).collect()
    }
}
