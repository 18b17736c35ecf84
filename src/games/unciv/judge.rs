//! The one judge of a line. The checker reports what it says, and the composer offers what it allows.
//! Its methods for values are in `parameter`, and those for text that matches no template in `unknown`.

use std::ops::Range;

use super::code;
use super::docs::{Docs, Documented, ModifierKind};
use super::literal::Literal;
use super::location::Location;
use super::names::Names;
use super::spelling::doubt_unless;
use crate::model::Finding;
use crate::model::finding::Fix;
use crate::model::text::{a, join};
use crate::notation::edits::{self, Edit};
use crate::notation::unique::syntax::{self, Clause, Unique};

/// The modifier that turns any unique into a one-time effect.
const TIMED: &str = "for [] turns";

/// With this one, the line may name what another mod defines.
const NEEDS_A_MOD: &str = "if [] is enabled";

/// A line of countless mistakes must not cost countless searches, so they stop after this many findings.
const MOST_SUGGESTIONS_PER_LINE: usize = 10;

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub docs: &'a Docs,
    pub names: &'a Names,
    /// Whether to search for near spellings, which costs far more than the rest.
    pub suggests: bool,
    /// Whether a name that `names` lacks is certainly unknown.
    pub knows_all_names: bool,
}

#[derive(Debug, Default)]
pub struct Ruling {
    /// Each with the bytes of the line that it is about.
    pub findings: Vec<(Range<usize>, Finding)>,
    /// Some part of the line depends on what the docs and the files do not say.
    pub unchecked: bool,
    /// For the first misspelling in the line, with edits to the line.
    pub spelling_fix: Option<Fix>,
}

impl Ruling {
    pub fn add(&mut self, span: Range<usize>, finding: Finding) {
        self.findings.push((span, finding));
    }

    /// It is sure if it changes only case, spacing or signs, so that nothing else can have been meant.
    pub(super) fn suggest(&mut self, span: Range<usize>, text: &str, is_sure: bool) {
        self.spelling_fix.get_or_insert_with(|| Fix {
            edits: vec![Edit::replace(span, text)],
            doubt: doubt_unless(is_sure),
            ..Fix::default()
        });
    }

    /// For a mistake that can be mended in ways that mean different things. The likeliest comes first.
    pub(super) fn offer(&mut self, span: Range<usize>, texts: &[String], doubt: &str) {
        let mut edits = texts.iter().map(|text| vec![Edit::replace(span.clone(), text)]);
        self.spelling_fix.get_or_insert(Fix {
            edits: edits.next().unwrap_or_default(),
            alternatives: edits.collect(),
            doubt: Some(doubt.to_owned()),
            ..Fix::default()
        });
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
    /// The modifiers of its line that invite another, as an effect may.
    inviting: &'a [&'a Documented],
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
        let is_waived = self.timed && location.accepts(&["Triggerable".to_owned()]);
        // The game does not look at where a city-state's bonuses stand.
        if !is_waived && location != Location("CityState") && !location.accepts(targets) {
            let message = format!("Not for {}: it belongs on {}.", a(location.0), join(targets, "or"));
            ruling.add(span, code::WRONG_LOCATION.says(message));
        }
    }
}

impl<'a> Judge<'a> {
    pub fn new(docs: &'a Docs, names: &'a Names) -> Self {
        Judge {
            docs,
            names,
            suggests: true,
            knows_all_names: names.complete,
        }
    }

    pub fn line(mut self, location: Option<Location>, text: &str) -> Ruling {
        let mut ruling = Ruling::default();
        let mut unique = match syntax::parse(text) {
            Ok(unique) => unique,
            Err(mistake) => {
                ruling.add(mistake.span, code::SYNTAX.says(mistake.message));
                return ruling;
            }
        };

        unique.main.identity = identity_in_the_game(text, &unique);
        let has_modifier = |identity| unique.modifiers.iter().any(|modifier| modifier.identity == identity);
        if has_modifier(NEEDS_A_MOD) {
            self.knows_all_names = false;
        }

        let known = unique
            .modifiers
            .iter()
            .filter_map(|clause| self.docs.find_modifier(&clause.identity));
        let inviting: Vec<&Documented> = known.filter(|modifier| !modifier.invites.is_empty()).take(20).collect();
        let effect = self.docs.find_unique(&unique.main.identity).map(|documented| Effect {
            documented,
            timed: has_modifier(TIMED),
            inviting: &inviting,
        });
        self.move_percent_signs(&unique, text, &mut ruling);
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
        self.note_no_effect(location, &unique, text, &mut ruling);
        if let Some(span) = unique.stray {
            let finding = code::MODIFIER_NOT_LAST.says("Modifiers belong last; move or remove this text.");
            ruling.add(span, finding);
        }
        ruling
    }

    /// Suggests `[+40]%` for `[+40%]`. It comes first, since that mistake also hides which template is meant.
    fn move_percent_signs(self, unique: &Unique, line: &str, ruling: &mut Ruling) {
        for clause in unique.clauses() {
            let types = self.docs.find(&clause.identity).map(|known| &known.template.types);
            for (index, value) in clause.parameters.iter().enumerate() {
                let takes_a_number =
                    types.is_none_or(|types| types.get(index).and_then(|kind| Literal::of(kind)).is_some());
                if let Some(number) = value.text.strip_suffix('%')
                    && Literal::Amount.accepts(number)
                    && takes_a_number
                    && !self.names.mentions(line)
                {
                    let with_bracket = value.at..value.span().end + 1;
                    let sign = if line[with_bracket.end..].starts_with('%') {
                        ""
                    } else {
                        "%"
                    };
                    return ruling.suggest(with_bracket, &format!("{number}]{sign}"), true);
                }
            }
        }
    }

    /// Whether the next finding of this ruling may search for a near spelling.
    pub(super) fn may_suggest(self, ruling: &Ruling) -> bool {
        self.suggests && ruling.findings.len() < MOST_SUGGESTIONS_PER_LINE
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
        let mut hosts = effect.inviting.iter().chain([&effect.documented]);
        if self.docs.needs_invitation(identity) && !hosts.any(|host| host.invites.contains(identity)) {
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

/// The game tidies spaces only where it has taken modifiers out, and then only pairs of them.
fn identity_in_the_game(text: &str, unique: &Unique) -> String {
    if unique.modifiers.is_empty() {
        let span = &unique.main.span;
        return format!("{}{}{}", &text[..span.start], unique.main.identity, &text[span.end..]);
    }
    let removals = unique
        .modifiers
        .iter()
        .map(|modifier| Edit::replace(modifier.span.clone(), ""));
    let bare = edits::apply(text, removals.collect()).replace("  ", " ");
    syntax::parse(&bare)
        .map(|unique| unique.main.identity)
        .unwrap_or_default()
}
