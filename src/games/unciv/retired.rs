//! A template that the game has retired, and what its values become in the one that replaces it.

use super::judge::Judge;
use super::replacement::Replacement;
use super::types::Legal;
use crate::model::text::quote;
use crate::notation::unique::syntax::Clause;
use crate::notation::unique::template::Template;

/// How the game's source separates alternatives, and two uniques that replace one.
const OR: &str = "\" OR \"";
const AND: &str = "\", \"";

/// By the old identity, what keeps the meaning where the game's own replacement does not, or is left unfinished.
const CORRECTIONS: [(&str, &str); 10] = [
    // The game's says the opposite.
    (
        "Hidden before founding a Pantheon",
        "Only available <after founding a Pantheon>",
    ),
    // The game's add “units”, which leaves cities out.
    ("+[]% Strength vs []", "[+amount]% Strength <vs [combatantFilter]>"),
    ("-[]% Strength vs []", "[-amount]% Strength <vs [combatantFilter]>"),
    // Without a city filter, stats go to the civilization once, not to each city.
    (
        "[] in cities with [] or more population",
        "[stats] [in all cities] <in cities with at least [amount] [Population]>",
    ),
    (
        "[] if this city has at least [] specialists",
        "[stats] [in all cities] <in cities with at least [amount] [Specialists]>\" OR \"\
         [stats] [in this city] <in cities with at least [amount] [Specialists]>",
    ),
    // The game's wait for the Ancient era, which need not be a ruleset's first.
    (
        "Enables embarked units to enter ocean tiles",
        "Enables [Embarked] units to enter ocean tiles",
    ),
    (
        "Can embark and move over Coasts and Oceans immediately",
        "Enables embarkation for land units\", \"Enables [All] units to enter ocean tiles",
    ),
    // The game's leave a placeholder for what the old text names.
    (
        "Immediately creates the cheapest available cultural building in each of your first [] cities for free",
        "Provides the cheapest [Culture] building in your first [amount] cities for free",
    ),
    (
        "Double movement rate through Forest and Jungle",
        "Double movement in [Forest]\", \"Double movement in [Jungle]",
    ),
    (
        "Double movement in Snow, Tundra and Hills",
        "Double movement in [Snow]\", \"Double movement in [Tundra]\", \"Double movement in [Hill]",
    ),
];

/// One old template sped up buildings, wonders and units alike. Today each of the three has its own, and the game's
/// replacement names only the first.
fn for_each_construction(judge: Judge, text: String) -> Vec<String> {
    let Some((start, rest)) = text.split_once("Production when constructing [") else {
        return vec![text];
    };
    let Some((what, end)) = rest.split_once("] buildings") else {
        return vec![text];
    };
    let is_a = |kind| Legal::new(kind, judge.docs, judge.names).has(what);
    let mut nouns = if judge.means_wonders(what) {
        vec!["wonders"]
    } else if judge.names.has("building", what) || matches!(what, "Building" | "Buildings") {
        vec!["buildings"]
    } else if is_a("buildingFilter") {
        vec!["buildings", "wonders"]
    } else {
        Vec::new()
    };
    if is_a("baseUnitFilter") {
        nouns.push("units");
    }
    if nouns.is_empty() {
        return vec![text];
    }
    let with_noun = |noun| format!("{start}Production when constructing [{what}] {noun}{end}");
    nouns.into_iter().map(with_noun).collect()
}

pub struct Retired {
    pub template: Template,
    /// The version of the game; empty if not given.
    pub since: String,
    pub(super) replacement: String,
    /// It is only on its way out.
    pub still_works: bool,
}

/// A value of the old clause.
struct Carried<'a> {
    /// Its placeholder, such as `amount` or `tech/policy`.
    name: &'a str,
    text: &'a str,
    /// The sign that the old template has just before the bracket.
    outer_sign: Option<char>,
    is_placed: bool,
}

impl Carried<'_> {
    /// `sign` is what the new template has before the placeholder, inside the bracket.
    fn written(&self, sign: Option<char>) -> String {
        let signs = [sign, self.outer_sign];
        match self.text.parse::<i32>().map(i64::from) {
            Ok(number) if signs.contains(&Some('-')) => format!("{:+}", -number),
            Ok(number) if signs.contains(&Some('+')) => format!("{number:+}"),
            _ => self.text.to_owned(),
        }
    }
}

fn is_in_a_placeholder(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '/'
}

impl Retired {
    /// One for each alternative that the game gives.
    pub fn successors(&self, judge: Judge, old: &Clause) -> Vec<Replacement> {
        let corrected = CORRECTIONS.iter().find(|(identity, _)| *identity == old.identity);
        let replacement = corrected.map_or(self.replacement.as_str(), |(_, new)| new);
        replacement
            .split(OR)
            .map(|new| self.successor(judge, new, old))
            .collect()
    }

    fn carried<'a>(&'a self, new: &str, old: &Clause<'a>) -> Vec<Carried<'a>> {
        let words_before = self.template.identity.split("[]");
        let mut values = Vec::new();
        for ((name, value), before) in self.template.types.iter().zip(&old.parameters).zip(words_before) {
            let outer_sign = before.chars().next_back().filter(|c| "+-".contains(*c));
            let mut carry = |name, text| {
                values.push(Carried {
                    name,
                    text,
                    outer_sign,
                    is_placed: false,
                });
            };
            // One stat, such as `+50 Gold`, can fill an amount and a stat.
            match value.text.split_once(' ') {
                Some((amount, stat)) if name == "stats" && new.contains("[amount] [stat]") && !stat.contains(',') => {
                    carry("amount", amount.trim_start_matches('+'));
                    carry("stat", stat);
                }
                _ => carry(name, value.text),
            }
        }
        values
    }

    fn successor(&self, judge: Judge, new: &str, old: &Clause) -> Replacement {
        let mut values = self.carried(new, old);
        let mut texts = Vec::new();
        for template in new.split(AND) {
            let text = filled(template, &mut values);
            if old.identity.contains("] buildings") {
                texts.push(text);
            } else {
                texts.extend(for_each_construction(judge, text));
            }
        }
        let lost = values.iter().find(|value| !value.is_placed);
        Replacement {
            texts,
            doubt: lost.map(|lost| format!("it has no place for {}", quote(lost.text))),
            ..Replacement::default()
        }
    }
}

/// Each placeholder takes the first value of its name that has no place yet.
fn filled(template: &str, values: &mut [Carried]) -> String {
    let mut text = String::new();
    let mut depth = 0;
    let mut rest = template;
    while let Some(first) = rest.chars().next() {
        let length = rest
            .find(|c| !is_in_a_placeholder(c))
            .unwrap_or(rest.len())
            .max(first.len_utf8());
        let (word, after) = rest.split_at(length);
        rest = after;
        match word {
            "[" => depth += 1,
            "]" => depth -= 1,
            _ => {}
        }
        let is_named = |value: &&mut Carried| value.name == word || value.name.split('/').any(|name| name == word);
        match values
            .iter_mut()
            .filter(|value| depth > 0 && !value.is_placed)
            .find(is_named)
        {
            Some(value) => {
                let sign = if text.ends_with(['+', '-']) { text.pop() } else { None };
                text += &value.written(sign);
                value.is_placed = true;
            }
            None => text += word,
        }
    }
    text
}
