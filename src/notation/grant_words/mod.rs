//! Grants as people write them: in plain words, as a card prints them, or as bracketed lines.
//!
//! `read` says what the text states, whatever the slot. `Jotting::judge` then holds that against a slot's rules.

mod judge;
mod phrases;
#[cfg(test)]
mod tests;
mod tokens;

pub use judge::{Completed, Understood};

use std::collections::BTreeMap;
use std::ops::Range;

use super::grant_line;
use super::unique::{Mistake, Piece};
use crate::model::text::{join, quote};
use crate::model::{Field, Grant, GrantField, Ruleset, UseCost};
use phrases::{Meaning, Phrase, Vocabulary};

/// Far more than any ability takes to write down.
const LONGEST: usize = 4000;

/// One grant, as far as the text gives it.
#[derive(Clone, Debug, Default)]
struct Jotted {
    grant: Grant,
    /// Where the text gives each field.
    spans: BTreeMap<GrantField, Range<usize>>,
    whole: Range<usize>,
    is_bracketed: bool,
}

#[derive(Clone, Debug)]
struct JottedCost {
    cost: UseCost,
    number: i64,
    span: Range<usize>,
}

/// All that a text states.
#[derive(Clone, Debug, Default)]
pub struct Jotting {
    grants: Vec<Jotted>,
    costs: Vec<JottedCost>,
}

/// The parts between semicolons, line breaks and full stops.
fn parts<'t>(rules: &Ruleset, text: &'t str) -> Vec<Piece<'t>> {
    // A ruleset's templates may use these signs themselves.
    let in_templates = |sign: char| {
        let modifiers = &rules.lines.modifiers;
        rules.lines.grant.contains(sign) || modifiers.iter().any(|modifier| modifier.contains(sign))
    };
    let is_bracketed = text.contains('[');
    let mut parts = Vec::new();
    let mut start = 0;
    let mut is_inside_brackets = false;
    for (at, sign) in text.char_indices().chain([(text.len(), '\n')]) {
        let is_free = || !(is_inside_brackets || is_bracketed && in_templates(sign));
        let ends_a_part = match sign {
            '\n' | '\r' => true,
            ';' => is_free(),
            '.' => is_free() && text[at + 1..].chars().next().is_none_or(char::is_whitespace),
            _ => false,
        };
        if ends_a_part {
            let part = Piece {
                text: &text[start..at],
                at: start,
            };
            parts.push(part.trim());
            start = at + 1;
        }
        is_inside_brackets = sign == '[' || (is_inside_brackets && sign != ']' && !ends_a_part);
    }
    parts.retain(|part| !part.text.is_empty());
    parts
}

fn given_twice(field: Field, span: Range<usize>) -> Mistake {
    let name = field.key().replace("bp_", "BP ");
    let message = match field {
        Field::Grant(_, GrantField::Buff) => "This is a second buff. Put ; between two grants.".into(),
        _ => format!("This gives the {name} twice, and a grant has one. Put ; between two grants."),
    };
    Mistake::new(span, message)
}

impl Jotted {
    fn take(&mut self, field: GrantField, phrase: &Phrase) -> Result<(), Mistake> {
        // Two words of one name, as in `tier mod`.
        let repeats_the_buff = matches!(phrase.meaning, Meaning::Buff(buff) if *self.grant.buff == *buff);
        if self.spans.insert(field, phrase.span.clone()).is_some() && !repeats_the_buff {
            return Err(given_twice(Field::Grant(0, field), phrase.span.clone()));
        }
        match phrase.meaning {
            Meaning::Buff(buff) => self.grant.buff = buff.into(),
            Meaning::Target(target) => self.grant.target = target.into(),
            Meaning::Number(_, number) => self.grant.set_number(field, number),
        }
        self.whole.end = phrase.span.end;
        Ok(())
    }
}

impl Jotting {
    fn take_line(&mut self, rules: &Ruleset, part: Piece) -> Result<(), Mistake> {
        let moved = |span: Range<usize>| span.start + part.at..span.end + part.at;
        let line = grant_line::read(rules, part.text).map_err(|mistake| Mistake {
            span: moved(mistake.span),
            ..mistake
        })?;
        let spans = line.spans.into_iter().map(|(field, span)| (field, moved(span)));
        self.grants.push(Jotted {
            grant: line.grant,
            spans: spans.collect(),
            whole: part.span(),
            is_bracketed: true,
        });
        Ok(())
    }

    /// `recon 1t and clarity 2t`. An `and` anywhere else would leave open whose the words after it are.
    fn starts_another_grant(&self, phrase: &Phrase) -> bool {
        let has_its_buff = |jotted: &Jotted| jotted.spans.contains_key(&GrantField::Buff);
        phrase.follows_and && matches!(phrase.meaning, Meaning::Buff(_)) && self.grants.last().is_some_and(has_its_buff)
    }

    /// A part that names no buff goes on with the grant before it.
    fn take_words(&mut self, vocabulary: &Vocabulary, part: Piece) -> Result<(), Mistake> {
        let phrases = vocabulary.phrases(part)?;
        if phrases.iter().any(|phrase| matches!(phrase.meaning, Meaning::Buff(_))) {
            self.grants.push(Jotted {
                whole: part.span(),
                ..Jotted::default()
            });
        }
        for phrase in &phrases {
            if self.starts_another_grant(phrase) {
                self.grants.push(Jotted {
                    whole: phrase.span.clone(),
                    ..Jotted::default()
                });
            }
            let field = match phrase.meaning {
                Meaning::Buff(_) => GrantField::Buff,
                Meaning::Target(_) => GrantField::Target,
                Meaning::Number(Field::Grant(_, field), _) => field,
                Meaning::Number(field, number) => {
                    self.take_cost(field, number, phrase.span.clone())?;
                    continue;
                }
            };
            match self.grants.last_mut() {
                Some(jotted) => jotted.take(field, phrase)?,
                None => return Err(no_buff(vocabulary.rules, part)),
            }
        }
        Ok(())
    }

    fn take_cost(&mut self, field: Field, number: Option<i64>, span: Range<usize>) -> Result<(), Mistake> {
        let Some(cost) = field.as_use_cost() else {
            return Ok(());
        };
        if self.costs.iter().any(|earlier| earlier.cost == cost) {
            return Err(given_twice(field, span));
        }
        self.costs.push(JottedCost {
            cost,
            number: number.unwrap_or(0),
            span,
        });
        Ok(())
    }

    pub fn buffs(&self) -> impl Iterator<Item = &str> {
        self.grants.iter().map(|jotted| &*jotted.grant.buff)
    }

    /// As written: none is judged or completed.
    pub fn grants(&self) -> impl Iterator<Item = &Grant> {
        self.grants.iter().map(|jotted| &jotted.grant)
    }

    pub fn costs(&self) -> impl Iterator<Item = (UseCost, i64)> {
        self.costs.iter().map(|jotted| (jotted.cost, jotted.number))
    }

    pub fn grant_count(&self) -> usize {
        self.grants.len()
    }
}

fn no_buff(rules: &Ruleset, part: Piece) -> Mistake {
    let buffs = join(rules.buffs.iter().map(|buff| buff.label()), "or");
    Mistake::new(part.span(), format!("{} names no buff: {buffs}.", quote(part.text)))
}

pub fn read(rules: &Ruleset, text: &str) -> Result<Jotting, Mistake> {
    if text.len() > LONGEST {
        return Err(Mistake::new(0..0, format!("This is over {LONGEST} bytes long.")));
    }
    let vocabulary = Vocabulary::of(rules);
    let mut jotting = Jotting::default();
    for part in parts(rules, text) {
        if part.text.contains('[') {
            jotting.take_line(rules, part)?;
        } else {
            jotting.take_words(&vocabulary, part)?;
        }
    }
    if jotting.grants.is_empty() {
        return Err(no_buff(rules, Piece::whole(text).trim()));
    }
    Ok(jotting)
}

/// Whether text in a search box says more of a grant than its buff, and so is no search.
pub fn is_meant(rules: &Ruleset, text: &str) -> bool {
    if text.contains('{') || text.to_lowercase().contains("non-[") {
        return false;
    }
    text.contains('[') || Vocabulary::of(rules).starts_a_grant(text)
}

/// The id of the target that the text names, if that is all that it does.
pub fn target<'r>(rules: &'r Ruleset, text: &str) -> Option<&'r str> {
    match Vocabulary::of(rules).phrases(Piece::whole(text)).ok()?[..] {
        [
            Phrase {
                meaning: Meaning::Target(id),
                ..
            },
        ] => Some(id),
        _ => None,
    }
}
