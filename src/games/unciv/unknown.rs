//! Judging a clause that matches no template: what its writer may have meant.

use super::code;
use super::docs::Documented;
use super::judge::{Judge, Ruling};
use crate::model::Finding;
use crate::model::text::{nearest, quote};
use crate::notation::unique::syntax::{Clause, Unique};

/// How a further value of a list shows in an identity. The longer ones come first, as they hold the shorter.
const FURTHER_VALUES: [&str; 7] = [", or []", ", and []", ", []", ",[]", " or []", " and []", "/[]"];

const UNKNOWN_UNIQUE: &str = "This unique is unknown, perhaps retired.";
const UNKNOWN_MODIFIER: &str = "This modifier is unknown, perhaps retired, which switches the whole unique off.";

pub fn no_lists() -> Finding {
    code::NO_LISTS.says("There are no lists: repeat the unique for each value, or give them a tag in common.")
}

impl<'a> Judge<'a> {
    /// Text that matches no template is legal as a tag, so it is only ever suspect.
    pub(super) fn unknown_unique(self, unique: &Unique, line: &str, ruling: &mut Ruling) {
        // Text after a modifier counts towards the identity, so all of the line is in question.
        let span = match unique.stray {
            Some(_) => 0..line.len(),
            None => unique.main.span.clone(),
        };
        let text = &line[span.clone()];
        if self.names.mentions(text) {
            return;
        }
        if let Some(finding) = self.miswritten_unique(&unique.main, ruling) {
            ruling.add(span, finding);
        } else if self.names.complete {
            let message = format!(
                "{} is a tag that no filter names, or an unknown, perhaps retired unique.",
                quote(text)
            );
            ruling.add(span, code::UNUSED_TAG.says(message));
        } else {
            // A filter in the part of the ruleset that was not read may name it.
            ruling.unchecked = true;
        }
    }

    /// What is wrong with a clause that seems meant as a unique. `None` if it looks like a tag.
    fn miswritten_unique(self, clause: &Clause, ruling: &Ruling) -> Option<Finding> {
        let in_other_case = self
            .docs
            .uniques()
            .find(|unique| unique.template.identity.eq_ignore_ascii_case(&clause.identity));
        if let Some(meant) = in_other_case {
            let meant = quote(&refilled(meant, clause));
            let message = format!("This differs from a template only in case. Did you mean {meant}?");
            return Some(code::WRONG_CASE.says(message));
        }
        if self.docs.find(&clause.identity).is_some() {
            return Some(code::UNKNOWN_UNIQUE.says("This is a modifier: it belongs in <…>, after a unique."));
        }
        if self.is_list(clause) {
            return Some(no_lists());
        }
        if self.may_suggest(ruling)
            && let Some(meant) = self.nearest_template(clause, self.docs.uniques())
        {
            let meant = quote(&refilled(meant, clause));
            return Some(code::UNKNOWN_UNIQUE.says(format!("{UNKNOWN_UNIQUE} Did you mean {meant}?")));
        }
        if !clause.parameters.is_empty() {
            return Some(code::UNKNOWN_UNIQUE.says(UNKNOWN_UNIQUE));
        }
        None
    }

    pub(super) fn unknown_modifier(self, clause: &Clause, ruling: &mut Ruling) {
        let finding = if self.is_list(clause) {
            no_lists()
        } else if self.docs.find(&clause.identity).is_some() {
            code::UNKNOWN_MODIFIER.says("This is a unique, not a modifier; give it a line of its own.")
        } else if self.may_suggest(ruling)
            && let Some(meant) = self.nearest_template(clause, self.docs.modifiers())
        {
            let meant = quote(&format!("<{}>", refilled(meant, clause)));
            code::UNKNOWN_MODIFIER.says(format!("{UNKNOWN_MODIFIER} Did you mean {meant}?"))
        } else {
            code::UNKNOWN_MODIFIER.says(UNKNOWN_MODIFIER)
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
        let identity = nearest(&clause.identity, identities)?;
        self.docs.find(identity)
    }
}

/// The template as it would read with the clause's values, or with its types if their numbers differ.
fn refilled(documented: &Documented, clause: &Clause) -> String {
    let template = &documented.template;
    if template.types.len() != clause.parameters.len() {
        return template.fill(&template.types);
    }
    let values: Vec<&str> = clause.parameters.iter().map(|value| value.text).collect();
    template.fill(&values)
}
