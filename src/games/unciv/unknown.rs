//! Judging a clause that matches no template: what its writer may have meant.

use std::ops::Range;

use super::code;
use super::docs::Documented;
use super::judge::{Judge, Ruling};
use super::retired::Retired;
use super::spelling::{is_alike, meant_identity};
use crate::model::Finding;
use crate::model::text::quote;
use crate::notation::unique::syntax::{Clause, Unique};

/// How a further value of a list shows in an identity. The longer ones come first, as they hold the shorter.
const FURTHER_VALUES: [&str; 7] = [", or []", ", and []", ", []", ",[]", " or []", " and []", "/[]"];

pub fn no_lists() -> Finding {
    code::NO_LISTS.says("There are no lists: repeat the unique for each value, or give them a tag in common.")
}

fn retirement(retired: &Retired, sort: &str, effect: &str) -> Finding {
    let when = match retired.since.as_str() {
        "" => String::new(),
        version => format!(" in {version}"),
    };
    if retired.still_works {
        code::DEPRECATED.says(format!("This {sort} was deprecated{when}, and works only for now."))
    } else {
        code::RETIRED.says(format!("This {sort} was retired{when}, and {effect}."))
    }
}

impl<'a> Judge<'a> {
    /// Text that matches no template is legal as a tag, so it is only ever suspect.
    pub(super) fn unknown_unique(self, unique: &Unique, line: &str, ruling: &mut Ruling) {
        let clause = &unique.main;
        // Text after a modifier counts towards the identity, and so do spaces at the ends of a line without one.
        let is_all_in_question = unique.stray.is_some() || unique.modifiers.is_empty();
        let span = if is_all_in_question {
            0..line.len()
        } else {
            clause.span.clone()
        };
        let text = &line[span.clone()];
        if self.names.mentions(text) {
            return;
        }
        if let Some(retired) = self.docs.retired(clause.identity.trim()) {
            return ruling.add(span, retirement(retired, "unique", "does nothing"));
        }
        if self.names.mentions(text.trim()) {
            ruling.add(
                span.clone(),
                code::STRAY_SPACE.says("With a space at its end, this is another tag."),
            );
            return ruling.suggest(span, text.trim(), true);
        }
        if let Some(finding) = self.miswritten_unique(unique, line, span.clone(), ruling) {
            ruling.add(span, finding);
        } else if self.knows_all_names {
            let or_else = if self.docs.lists_retired() {
                "an unknown"
            } else {
                "an unknown, perhaps retired"
            };
            let message = format!("{} is a tag that no filter names, or {or_else} unique.", quote(text));
            ruling.add(span, code::UNUSED_TAG.says(message));
        } else {
            // A filter in the part of the ruleset that was not read may name it.
            ruling.unchecked = true;
        }
    }

    /// What is wrong with a clause that seems meant as a unique. `None` if it looks like a tag.
    fn miswritten_unique(
        self,
        unique: &Unique,
        line: &str,
        span: Range<usize>,
        ruling: &mut Ruling,
    ) -> Option<Finding> {
        let clause = &unique.main;
        let suggest = |meant: &Documented, is_sure: bool, ruling: &mut Ruling| {
            let mut text = refilled(meant, clause);
            // With text after a modifier, the span holds the modifiers too.
            if unique.stray.is_some() {
                for modifier in &unique.modifiers {
                    text = format!("{text} {}", &line[modifier.span.clone()]);
                }
            }
            ruling.suggest(span.clone(), &text, is_sure && unique.stray.is_none());
            format!("Did you mean {}?", quote(&text))
        };
        if ruling.spelling_fix.is_some() {
            return Some(code::UNKNOWN_UNIQUE.says("This matches no template, and a % belongs after its bracket."));
        }
        if let Some(meant) = alike(clause, self.docs.uniques()) {
            let guess = suggest(meant, true, ruling);
            if meant.template.identity.eq_ignore_ascii_case(&clause.identity) {
                return Some(code::WRONG_CASE.says(format!("This differs from a template only in case. {guess}")));
            }
            return Some(
                code::STRAY_SPACE.says(format!("The game minds every space, so this matches nothing. {guess}")),
            );
        }
        if self.docs.find(&clause.identity).is_some() {
            return Some(code::UNKNOWN_UNIQUE.says("This is a modifier: it belongs in <…>, after a unique."));
        }
        if self.is_list(clause) {
            return Some(no_lists());
        }
        if unique.stray.is_none()
            && self.may_suggest(ruling)
            && let Some(meant) = self.with_a_city_filter(clause)
        {
            let mut values: Vec<&str> = clause.parameters.iter().map(|value| value.text).collect();
            let texts = ["in all cities", "in this city"].map(|cities| {
                values.truncate(clause.parameters.len());
                values.push(cities);
                meant.template.fill(&values)
            });
            ruling.offer(span, &texts, "only you know which cities are meant");
            let message = format!("This lacks its city filter. Did you mean {}?", quote(&texts[0]));
            return Some(code::UNKNOWN_UNIQUE.says(message));
        }
        let unknown = format!("This unique is {}.", self.unknown());
        if self.may_suggest(ruling)
            && let Some(meant) = self.nearest_template(clause, self.docs.uniques())
        {
            return Some(code::UNKNOWN_UNIQUE.says(format!("{unknown} {}", suggest(meant, false, ruling))));
        }
        (!clause.parameters.is_empty()).then(|| code::UNKNOWN_UNIQUE.says(unknown))
    }

    /// The template that the clause would match with a city filter at its end.
    fn with_a_city_filter(self, clause: &Clause) -> Option<&'a Documented> {
        let longer = format!("{} []", clause.identity);
        self.docs.uniques().find(|known| {
            known.template.types.last().is_some_and(|kind| kind == "cityFilter")
                && is_alike(&known.template.identity, &longer)
        })
    }

    fn unknown(self) -> &'static str {
        if self.docs.lists_retired() {
            "unknown"
        } else {
            "unknown, perhaps retired"
        }
    }

    pub(super) fn unknown_modifier(self, clause: &Clause, ruling: &mut Ruling) {
        let mut unknown = format!(
            "This modifier is {}, which switches the whole unique off.",
            self.unknown()
        );
        let finding = if let Some(retired) = self.docs.retired(&clause.identity) {
            retirement(retired, "modifier", "switches the whole unique off")
        } else if self.is_list(clause) {
            no_lists()
        } else if self.docs.find(&clause.identity).is_some() {
            code::UNKNOWN_MODIFIER.says("This is a unique, not a modifier; give it a line of its own.")
        } else {
            let sure = alike(clause, self.docs.modifiers());
            let near = || {
                self.may_suggest(ruling)
                    .then(|| self.nearest_template(clause, self.docs.modifiers()))
            };
            if let Some(meant) = sure.or_else(|| near().flatten()) {
                let text = format!("<{}>", refilled(meant, clause));
                unknown += &format!(" Did you mean {}?", quote(&text));
                ruling.suggest(clause.span.clone(), &text, sure.is_some());
            }
            code::UNKNOWN_MODIFIER.says(unknown)
        };
        ruling.add(clause.span.clone(), finding);
    }

    /// Whether it would match a template with one parameter in place of several.
    fn is_list(self, clause: &Clause) -> bool {
        let mut single = clause.identity.clone();
        for further_value in FURTHER_VALUES {
            single = single.replace(further_value, "");
        }
        single != clause.identity && single.contains("[]") && self.docs.find(&single).is_some()
    }

    fn nearest_template(self, clause: &Clause, among: impl Iterator<Item = &'a Documented>) -> Option<&'a Documented> {
        let identities = among.map(|documented| documented.template.identity.as_str());
        self.docs.find(meant_identity(
            clause.identity.trim_end_matches(['.', ',', ' ']),
            identities,
        )?)
    }
}

fn alike<'a>(clause: &Clause, mut among: impl Iterator<Item = &'a Documented>) -> Option<&'a Documented> {
    among.find(|documented| is_alike(&documented.template.identity, &clause.identity))
}

/// The template as it would read with the clause's values.
fn refilled(documented: &Documented, clause: &Clause) -> String {
    let values: Vec<&str> = clause.parameters.iter().map(|value| value.text).collect();
    documented.template.fill(&values)
}
