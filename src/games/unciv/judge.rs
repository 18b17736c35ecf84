//! The one judge of a line. The checker reports what it says, and the composer offers what it allows.
//! Its methods for values are in `parameter`, and those for text that matches no template in `unknown`.

use std::ops::Range;

use super::code;
use super::docs::{Docs, Documented, ModifierKind};
use super::location::Location;
use super::names::Names;
use crate::model::Finding;
use crate::model::text::{a, join};
use crate::notation::unique::syntax::{self, Clause, Unique};

/// The modifier that turns any unique into a one-time effect.
const TIMED: &str = "for [] turns";

/// A line of countless mistakes must not cost countless searches, so they stop after this many findings.
const MOST_SUGGESTIONS_PER_LINE: usize = 10;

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

    pub fn first_error(&self) -> Option<&(Range<usize>, Finding)> {
        self.findings.iter().find(|(_, finding)| finding.is_error())
    }
}

/// A main clause that the docs know.
#[derive(Clone, Copy)]
struct Effect<'a> {
    documented: &'a Documented,
    /// Whether its line has the `TIMED` modifier.
    timed: bool,
}

impl Effect<'_> {
    fn is_one_time(self) -> bool {
        self.timed || self.documented.has_target("Triggerable") || self.documented.has_target("UnitTriggerable")
    }

    fn suits(self, kind: ModifierKind) -> bool {
        match kind {
            ModifierKind::Conditional | ModifierKind::Meta => true,
            ModifierKind::Trigger => self.is_one_time(),
            ModifierKind::UnitAction => self.is_one_time() || self.documented.has_target("UnitAction"),
        }
    }

    fn judge_location(self, location: Option<Location>, span: Range<usize>, ruling: &mut Ruling) {
        let Some(location) = location else {
            ruling.unchecked = true;
            return;
        };
        let targets = &self.documented.targets;
        if !self.timed && !location.accepts(targets) {
            let message = format!("Not for {}: it belongs on {}.", a(location.0), join(targets, "or"));
            ruling.add(span, code::WRONG_LOCATION.says(message));
        }
    }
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

        let effect = self.effect(&unique);
        match effect {
            Some(effect) => {
                effect.judge_location(location, unique.main.span.clone(), &mut ruling);
                self.parameters(effect.documented, &unique.main, &mut ruling);
            }
            None => self.unknown_unique(&unique, text, &mut ruling),
        }
        for clause in &unique.modifiers {
            self.modifier(effect, clause, &mut ruling);
        }
        if let Some(span) = unique.stray {
            let finding = code::MODIFIER_NOT_LAST.says("Modifiers belong last; move or remove this text.");
            ruling.add(span, finding);
        }
        ruling
    }

    /// Whether the next finding of this ruling may search for a near spelling.
    pub(super) fn may_suggest(self, ruling: &Ruling) -> bool {
        self.suggests && ruling.findings.len() < MOST_SUGGESTIONS_PER_LINE
    }

    fn effect(self, unique: &Unique) -> Option<Effect<'a>> {
        Some(Effect {
            documented: self.docs.find_unique(&unique.main.identity)?,
            timed: unique.modifiers.iter().any(|modifier| modifier.identity == TIMED),
        })
    }

    fn modifier(self, effect: Option<Effect>, clause: &Clause, ruling: &mut Ruling) {
        let Some(modifier) = self.docs.find_modifier(&clause.identity) else {
            self.unknown_modifier(clause, ruling);
            return;
        };
        if let Some(effect) = effect
            && let Some(reason) = self.objection(effect, modifier)
        {
            ruling.add(clause.span.clone(), code::UNSUITED_MODIFIER.says(reason));
        }
        self.parameters(modifier, clause, ruling);
    }

    /// Why a modifier does not suit an effect.
    fn objection(self, effect: Effect, modifier: &Documented) -> Option<&'static str> {
        if !effect.documented.takes_modifiers {
            return Some("This unique takes no modifiers.");
        }
        let identity = &modifier.template.identity;
        if self.docs.needs_invitation(identity) && !effect.documented.invites.contains(identity) {
            return Some("The docs allow this modifier on certain uniques only, and not on this one.");
        }
        if modifier.kinds.iter().any(|kind| effect.suits(*kind)) {
            return None;
        }
        if modifier.kinds.contains(&ModifierKind::Trigger) {
            Some("A trigger needs a one-time effect, or a unique with <for [n] turns>.")
        } else {
            Some("An action modifier needs a unit action or a one-time effect.")
        }
    }

    fn parameters(self, documented: &Documented, clause: &Clause, ruling: &mut Ruling) {
        for (kinds, value) in documented.template.types.iter().zip(&clause.parameters) {
            self.parameter(kinds, *value, ruling);
        }
    }
}
