//! The one judge of a line. The checker reports what it says, and the composer offers what it allows.

use std::ops::Range;

use super::code;
use super::docs::{Docs, Documented};
use super::location::Location;
use super::names::Names;
use crate::model::Finding;
use crate::model::text::{a, join, nearest, quote};
use crate::notation::unique::syntax::{self, Clause};

/// The modifier that turns any unique into a one-time effect.
const TIMED: &str = "for [] turns";
pub const NO_LISTS: &str = "There are no lists: repeat the unique for each value, or give them a tag in common.";

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub docs: &'a Docs,
    pub names: &'a Names,
    /// Whether to search for near spellings, which costs far more than the rest.
    pub suggests: bool,
}

#[derive(Debug, Default)]
pub struct Ruling {
    /// Each with the bytes of the line that it is about.
    pub findings: Vec<(Range<usize>, Finding)>,
    /// Some part of the line depends on what the docs and the files do not say.
    pub unchecked: bool,
}

impl Ruling {
    pub fn add(&mut self, span: Range<usize>, finding: Finding) {
        self.findings.push((span, finding));
    }
}

/// The template as it would read with the clause's values.
fn refilled(entry: &Documented, clause: &Clause) -> String {
    let fits = entry.template.types.len() == clause.parameters.len();
    entry.template.fill(
        &clause
            .parameters
            .iter()
            .filter(|_| fits)
            .map(|own| own.text)
            .collect::<Vec<_>>(),
    )
}

impl<'a> Judge<'a> {
    pub fn line(self, location: Option<Location>, text: &str) -> Ruling {
        let mut ruling = Ruling::default();
        let unique = match syntax::parse(text) {
            Ok(unique) => unique,
            Err(mistake) => {
                ruling.add(mistake.span, code::SYNTAX.says(mistake.message));
                return ruling;
            }
        };
        let timed = unique.modifiers.iter().any(|modifier| modifier.identity == TIMED);
        let entry = self
            .docs
            .find(&unique.main.identity)
            .filter(|entry| !entry.targets.is_empty());
        match (entry, location) {
            // Text after a modifier counts towards the identity, so all of the line is in question.
            (None, _) if unique.stray.is_some() => {
                self.untyped(
                    &Clause {
                        span: 0..text.len(),
                        ..unique.main.clone()
                    },
                    text,
                    &mut ruling,
                );
            }
            (None, _) => self.untyped(&unique.main, text, &mut ruling),
            (Some(entry), Some(location)) if !timed && !location.accepts(&entry.targets) => {
                let message = format!(
                    "Not for {}: it belongs on {}.",
                    a(location.0),
                    join(&entry.targets, "or")
                );
                ruling.add(unique.main.span.clone(), code::WRONG_LOCATION.says(message));
            }
            (Some(_), _) => ruling.unchecked |= location.is_none(),
        }
        entry.inspect(|entry| self.parameters(entry, &unique.main, &mut ruling));
        for clause in &unique.modifiers {
            let Some(modifier) = self.docs.find(&clause.identity).filter(|own| !own.kinds.is_empty()) else {
                ruling.add(clause.span.clone(), self.sparing(&ruling).unknown_modifier(clause));
                continue;
            };
            if let Some(reason) = entry.and_then(|entry| self.objection(entry, timed, modifier)) {
                ruling.add(clause.span.clone(), code::UNSUITED_MODIFIER.says(reason));
            }
            self.parameters(modifier, clause, &mut ruling);
        }
        if let Some(span) = unique.stray {
            ruling.add(
                span,
                code::MODIFIER_NOT_LAST.says("Modifiers belong last; move or remove this text."),
            );
        }
        ruling
    }

    /// A line of countless mistakes must not cost countless searches.
    pub fn sparing(self, ruling: &Ruling) -> Self {
        Judge {
            suggests: self.suggests && ruling.findings.len() < 10,
            ..self
        }
    }

    fn parameters(self, entry: &Documented, clause: &Clause, ruling: &mut Ruling) {
        for (kinds, value) in entry.template.types.iter().zip(&clause.parameters) {
            self.parameter(kinds, *value, ruling);
        }
    }

    /// Why a modifier does not suit a unique.
    fn objection(self, unique: &Documented, timed: bool, modifier: &Documented) -> Option<&'static str> {
        let is = |target: &str| unique.targets.iter().any(|own| own == target);
        let one_time = timed || is("Triggerable") || is("UnitTriggerable");
        let against = |kind: &String| match kind.as_str() {
            "TriggerCondition" | "UnitTriggerCondition" if !one_time => {
                Some("A trigger needs a one-time effect, or a unique with <for [n] turns>.")
            }
            "UnitActionModifier" if !one_time && !is("UnitAction") => {
                Some("An action modifier needs a unit action or a one-time effect.")
            }
            _ => None,
        };
        let identity = &modifier.template.identity;
        if !unique.takes_modifiers {
            Some("This unique takes no modifiers.")
        } else if self.docs.by_invitation.contains(identity) && !unique.invites.contains(identity) {
            Some("The docs allow this modifier on certain uniques only, and not on this one.")
        } else {
            // One kind that suits is enough: `None` sorts first.
            modifier.kinds.iter().map(against).min().flatten()
        }
    }

    fn near(self, clause: &Clause, among: impl Iterator<Item = &'a Documented>) -> Option<&'a Documented> {
        let identities = among.map(|entry| entry.template.identity.as_str());
        self.docs
            .find(self.suggests.then(|| nearest(&clause.identity, identities))??)
    }

    /// Text that matches no template is legal as a tag, so it is only ever suspect.
    fn untyped(self, clause: &Clause, line: &str, ruling: &mut Ruling) {
        let text = &line[clause.span.clone()];
        if self.names.mentions(text) {
            return;
        }
        let suggest = |entry| format!("Did you mean {}?", quote(&refilled(entry, clause)));
        let same = self
            .docs
            .uniques()
            .find(|entry| entry.template.identity.eq_ignore_ascii_case(&clause.identity));
        let unknown = |more: &str| code::UNKNOWN_UNIQUE.says(format!("This unique is unknown, perhaps retired.{more}"));
        let finding = if let Some(entry) = same {
            code::WRONG_CASE.says(format!("This differs from a template only in case. {}", suggest(entry)))
        } else if self.docs.find(&clause.identity).is_some() {
            code::UNKNOWN_UNIQUE.says("This is a modifier: it belongs in <…>, after a unique.")
        } else if self.is_list(clause) {
            code::NO_LISTS.says(NO_LISTS)
        } else if let Some(entry) = self.near(clause, self.docs.uniques()) {
            unknown(&format!(" {}", suggest(entry)))
        } else if !clause.parameters.is_empty() {
            unknown("")
        } else if self.names.complete {
            code::UNUSED_TAG.says(format!(
                "{} is a tag that no filter names, or an unknown, perhaps retired unique.",
                quote(text)
            ))
        } else {
            return ruling.unchecked = true;
        };
        ruling.add(clause.span.clone(), finding);
    }

    /// Whether it would match a template with one parameter in place of several.
    fn is_list(self, clause: &Clause) -> bool {
        let single = [", or []", ", and []", ", []", ",[]", " or []", " and []", "/[]"]
            .iter()
            .fold(clause.identity.clone(), |identity, more| identity.replace(more, ""));
        single != clause.identity && single.contains("[]") && self.docs.find(&single).is_some()
    }

    fn unknown_modifier(self, clause: &Clause) -> Finding {
        if self.is_list(clause) {
            return code::NO_LISTS.says(NO_LISTS);
        } else if self.docs.find(&clause.identity).is_some() {
            return code::UNKNOWN_MODIFIER.says("This is a unique, not a modifier; give it a line of its own.");
        }
        let near = self.near(clause, self.docs.modifiers());
        let hint = near.map(|entry| format!(" Did you mean {}?", quote(&format!("<{}>", refilled(entry, clause)))));
        code::UNKNOWN_MODIFIER.says(format!(
            "This modifier is unknown, perhaps retired, which switches the whole unique off.{}",
            hint.unwrap_or_default()
        ))
    }
}
