//! Filters that are well formed, and that the game makes no use of where they stand.

use super::code;
use super::judge::{Judge, Ruling};
use super::location::Location;
use crate::model::text::quote;
use crate::notation::unique::Piece;
use crate::notation::unique::filter::Filter;
use crate::notation::unique::syntax::{Clause, Unique};

const THIS_RELIGION: &str = "in cities following this religion";

/// The templates whose last parameter is a tile that the game tests without saying who is looking.
const TILE_IN_COMBAT: [&str; 2] = [
    "Can only attack [] tiles",
    "[]% Strength for enemy [] units in adjacent [] tiles",
];

const FASTER_BUILDINGS: &str = "[]% Production when constructing [] buildings []";

const WONDER_WORDS: [&str; 6] = [
    "Wonder",
    "Wonders",
    "World",
    "World Wonder",
    "National",
    "National Wonder",
];

fn words(value: Piece) -> Vec<Piece> {
    Filter::parse(value).map(|filter| filter.words()).unwrap_or_default()
}

impl Judge<'_> {
    /// Whether a building filter matches wonders and nothing else.
    pub(super) fn means_wonders(self, word: &str) -> bool {
        WONDER_WORDS.contains(&word) || self.names.has("wonder", word)
    }

    pub(super) fn note_no_effect(self, location: Option<Location>, unique: &Unique, line: &str, ruling: &mut Ruling) {
        if line.contains(THIS_RELIGION) && location.is_some_and(|location| !location.0.ends_with("Belief")) {
            let values = unique.clauses().flat_map(|clause| &clause.parameters);
            for word in values
                .flat_map(|value| words(*value))
                .filter(|word| word.text == THIS_RELIGION)
            {
                let finding =
                    code::NO_EFFECT.says("Outside a belief this filter has no effect: it lets every city through.");
                ruling.add(word.span(), finding);
            }
        }
        if TILE_IN_COMBAT.contains(&unique.main.identity.as_str()) {
            self.note_unseen_resources(&unique.main, ruling);
        }
        if unique.main.identity == FASTER_BUILDINGS
            && let [_, what, _] = unique.main.parameters[..]
            && self.means_wonders(what.text)
        {
            let message = format!(
                "This has no effect on {}, since “buildings” leaves wonders out.",
                quote(what.text)
            );
            let noun = what.span().end + "] ".len()..what.span().end + "] buildings".len();
            ruling.add(what.span(), code::NO_EFFECT.says(message));
            if line.get(noun.clone()) == Some("buildings") {
                ruling.offer(
                    noun,
                    &["wonders".into()],
                    "that starts a bonus which players do not get today",
                );
            }
        }
    }

    fn note_unseen_resources(self, clause: &Clause, ruling: &mut Ruling) {
        let Some(tile) = clause.parameters.last() else { return };
        for word in words(*tile) {
            let message = match word.text {
                "resource" | "Water resource" => "In combat this filter has no effect: it matches no tile.",
                name if name == "Strategic resource" || self.names.has("hiddenResource", name) => {
                    "In combat this filter has no effect on a resource that a tech reveals."
                }
                _ => continue,
            };
            ruling.add(word.span(), code::NO_EFFECT.says(message));
        }
    }
}
