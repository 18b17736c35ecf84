//! The game's `Suppress warning […]`, which a mod writes on a line, on an object, or in its options for everything.

use super::code;
use super::files::Mod;
use crate::model::Finding;
use crate::notation::gdx::Node;

const UNIQUE: &str = "Suppress warning [";
const MODIFIER: &str = "<Suppress warning [";

/// Each warning is compared with each pattern, so a list counts only this far.
const MOST_PATTERNS: usize = 100;

/// Patterns in lower case, without their asterisks.
#[derive(Clone, Default)]
pub struct Suppression(Vec<String>);

/// The game takes none for its errors, nor for deprecated and unknown uniques.
fn can_be_suppressed(finding: &Finding) -> bool {
    let is_a_warning_there = [code::WRONG_LOCATION, code::UNSUITED_MODIFIER].contains(&finding.code);
    let must_be_heeded = [code::DEPRECATED, code::UNKNOWN_UNIQUE, code::UNUSED_TAG].contains(&finding.code);
    (!finding.is_error() || is_a_warning_there) && !must_be_heeded
}

impl Suppression {
    pub fn of_mod(the_mod: &Mod) -> Suppression {
        Suppression::default().with_list(the_mod.options().and_then(|options| options.get("uniques")))
    }

    /// These, and those in a list of uniques.
    pub fn with_list(&self, uniques: Option<&Node>) -> Suppression {
        let items = uniques.map_or(&[][..], Node::items);
        let patterns = items
            .iter()
            .filter_map(|item| item.node.text()?.strip_prefix(UNIQUE)?.strip_suffix(']'))
            .map(|pattern| pattern.trim_matches('*').to_lowercase())
            .filter(|pattern| !pattern.is_empty());
        Suppression(self.0.iter().cloned().chain(patterns.take(MOST_PATTERNS)).collect())
    }

    /// A pattern is a part of the game's message, which is not worded as ours is. So it counts if it occurs in our
    /// message, in the line or in the words that the game uses for this finding, or if it quotes the line or the value.
    pub fn hides(&self, finding: &Finding, line: &str, value: &str) -> bool {
        if !can_be_suppressed(finding) {
            return false;
        }
        if line.contains(MODIFIER) {
            return true;
        }
        if self.0.is_empty() {
            return false;
        }
        let games_words = match finding.code {
            known if known == code::UNKNOWN_NAME => "which does not fit parameter type",
            known if known == code::WRONG_LOCATION => "is not allowed on its target type",
            _ => "",
        };
        let said = format!("{} \"{line}\" {games_words}", finding.message).to_lowercase();
        let quoted = [line, value].map(|text| format!("\"{}\"", text.to_lowercase()));
        self.0
            .iter()
            .any(|pattern| said.contains(pattern) || quoted.iter().any(|text| pattern.contains(text)))
    }
}
