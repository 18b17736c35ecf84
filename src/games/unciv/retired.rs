//! A template that the game has retired, and what its values become in the one that replaces it.

use super::replacement::Replacement;
use crate::model::text::quote;
use crate::notation::unique::syntax::Clause;
use crate::notation::unique::template::Template;

/// How the game's source separates alternatives, and two uniques that replace one.
const OR: &str = "\" OR \"";
const AND: &str = "\", \"";

/// Why a replacement, as the game gives it, checks clean and yet says something else.
fn misleading(old: &Clause, new: &str) -> Option<&'static str> {
    let names_wonders = old.parameters.iter().any(|value| value.text.contains("Wonder"));
    if old.identity == "Hidden before founding a Pantheon" {
        Some("the game's replacement says the opposite: write <after founding a Pantheon>")
    } else if names_wonders && new.contains("Production when constructing") && new.contains("] buildings") {
        Some("“buildings” leaves wonders out: write “wonders” in its place")
    } else {
        None
    }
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
    pub fn successors(&self, old: &Clause) -> Vec<Replacement> {
        self.replacement.split(OR).map(|new| self.successor(new, old)).collect()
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

    fn successor(&self, new: &str, old: &Clause) -> Replacement {
        let mut values = self.carried(new, old);
        let texts = new.split(AND).map(|template| filled(template, &mut values)).collect();
        let doubt = match values.iter().find(|value| !value.is_placed) {
            Some(lost) => Some(format!("it has no place for {}", quote(lost.text))),
            None => misleading(old, new).map(String::from),
        };
        Replacement { texts, doubt }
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
