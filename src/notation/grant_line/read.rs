//! Reading a grant's line, and saying what would be legal where it goes wrong.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Templates, fields_of, number_text};
use crate::model::text::{join, quote};
use crate::model::{Finding, Grant, GrantField, Ruleset};
use crate::notation::unique::syntax::{self, Clause};
use crate::notation::unique::template::{Template, loosely};
use crate::notation::unique::{Mistake, Piece};
use crate::rules::ability::check_repeat;
use crate::rules::describe;
use crate::rules::grant::GrantRules;

/// The ruleset's spelling of a word that was typed as an id or a name; an unknown one stays, for the judge.
fn spelt<'a>(typed: &'a str, ids_and_names: impl Iterator<Item = (&'a String, &'a String)> + Clone) -> &'a str {
    for (id, _) in ids_and_names.clone() {
        if id.eq_ignore_ascii_case(typed) {
            return id;
        }
    }
    let wanted = loosely(typed);
    for (id, name) in ids_and_names {
        if !typed.is_empty() && (loosely(id) == wanted || loosely(name) == wanted) {
            return id;
        }
    }
    typed
}

fn bracketed(piece: Piece) -> Range<usize> {
    piece.at - 1..piece.span().end + 1
}

/// A grant as far as the line has given it.
#[derive(Default)]
struct Reading {
    grant: Grant,
    /// Where the line gives each field.
    spans: BTreeMap<GrantField, Range<usize>>,
}

impl Reading {
    fn take(&mut self, rules: &Ruleset, template: &Template, clause: &Clause) -> Result<(), Mistake> {
        for (field, piece) in fields_of(template).into_iter().flatten().zip(&clause.parameters) {
            if self.spans.insert(field, bracketed(*piece)).is_some() {
                return Err(Mistake::new(
                    clause.span.clone(),
                    format!("The {} is given twice.", field.key()),
                ));
            }
            self.set(rules, field, *piece)?;
        }
        Ok(())
    }

    fn set(&mut self, rules: &Ruleset, field: GrantField, piece: Piece) -> Result<(), Mistake> {
        let text = piece.text.trim();
        match field {
            GrantField::Buff => {
                self.grant.buff = spelt(text, rules.buffs.iter().map(|buff| (&buff.id, &buff.name))).into()
            }
            GrantField::Target => {
                self.grant.target = spelt(text, rules.targets.iter().map(|target| (&target.id, &target.name))).into();
            }
            _ => {
                // Text copied from a page may have a real minus sign.
                let Ok(number) = text.replace('−', "-").parse() else {
                    return Err(Mistake::new(
                        bracketed(piece),
                        format!("{} is not a whole number.", quote(text)),
                    ));
                };
                self.grant.set_number(field, Some(number));
            }
        }
        Ok(())
    }
}

/// `written` shows a template as it would stand in a line.
fn template_for<'t>(
    clause: &Clause,
    known: &'t [Template],
    written: fn(&str) -> String,
) -> Result<&'t Template, Mistake> {
    let found = known
        .iter()
        .find(|template| loosely(&template.identity) == loosely(&clause.identity));
    found.ok_or_else(|| {
        let forms = join(known.iter().map(|template| written(&template.text)), "or");
        Mistake::new(clause.span.clone(), format!("Legal here: {forms}."))
    })
}

/// What could stand in a field, given the fields before it.
fn legal_here(slot: GrantRules, grant: &Grant, field: GrantField, others: &[Grant]) -> String {
    let mut choices = Vec::new();
    match field {
        GrantField::Buff => {
            for buff in &slot.rules.buffs {
                if !buff.targets_in(slot.slot).is_empty() && check_repeat(&buff.id, others).is_none() {
                    choices.push(buff.id.clone());
                }
            }
        }
        GrantField::Target => choices.extend_from_slice(slot.targets_of(&grant.buff)),
        _ => {
            for number in slot.legal_numbers(grant, field) {
                choices.push(number.map_or(format!("no {}", field.key()), |number| number_text(field, number)));
            }
        }
    }
    join(choices, "or")
}

fn error_in(slot: GrantRules, grant: &Grant, field: GrantField, others: &[Grant]) -> Option<Finding> {
    match slot.check(grant, field) {
        None if field == GrantField::Buff => check_repeat(&grant.buff, others),
        finding => finding.filter(Finding::is_error),
    }
}

/// A legal grant for the slot, beside the ability's `others`. A field with one legal value may be left out.
pub fn parse(slot: GrantRules, line: &str, others: &[Grant]) -> Result<Grant, Mistake> {
    let unique = syntax::parse(line)?;
    if let Some(span) = unique.stray {
        return Err(Mistake::new(span, "Only modifiers in < > may follow a modifier."));
    }
    let templates = Templates::of(slot.rules);
    let mut reading = Reading::default();
    reading.take(
        slot.rules,
        template_for(&unique.main, &templates.main, str::to_owned)?,
        &unique.main,
    )?;
    for clause in &unique.modifiers {
        let template = template_for(clause, &templates.modifiers, |text| format!("<{text}>"))?;
        reading.take(slot.rules, template, clause)?;
    }

    let Reading { mut grant, mut spans } = reading;
    for field in GrantField::all() {
        let span = spans.remove(&field);
        if span.is_none() && slot.ways(&grant, field) == 1 {
            grant.set_number(field, slot.nearest_number(&grant, field));
        }
        let Some(error) = error_in(slot, &grant, field, others) else {
            continue;
        };
        let mut message = error.message;
        if span.is_none()
            && let Some(modifier) = templates
                .modifiers
                .iter()
                .find(|modifier| modifier.types == [field.key()])
        {
            message += &format!(" Add <{}>.", modifier.text);
        }
        let legal = legal_here(slot, &grant, field, others);
        let lists_them_already = field == GrantField::Target && message.contains(&legal);
        if !lists_them_already {
            message += &format!(" Legal here: {legal}.");
        }
        return Err(Mistake::new(span.unwrap_or(Piece::whole(line).trim().span()), message));
    }
    Ok(describe::plain_grant(slot.rules, &slot.slot.takes, &grant))
}
