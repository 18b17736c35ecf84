//! Reading a grant's line.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Templates, fields_of};
use crate::model::text::{join, quote};
use crate::model::{Grant, GrantField, Ruleset};
use crate::notation::unique::syntax::{self, Clause};
use crate::notation::unique::template::{Template, loosely};
use crate::notation::unique::{Mistake, Piece};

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
pub struct Reading {
    pub grant: Grant,
    /// Where the line gives each field.
    pub spans: BTreeMap<GrantField, Range<usize>>,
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

/// What the line says, legal or not.
pub fn read(rules: &Ruleset, line: &str) -> Result<Reading, Mistake> {
    let unique = syntax::parse(line)?;
    if let Some(span) = unique.stray {
        return Err(Mistake::new(span, "Only modifiers in < > may follow a modifier."));
    }
    let templates = Templates::of(rules);
    let mut reading = Reading::default();
    reading.take(
        rules,
        template_for(&unique.main, &templates.main, str::to_owned)?,
        &unique.main,
    )?;
    for clause in &unique.modifiers {
        let template = template_for(clause, &templates.modifiers, |text| format!("<{text}>"))?;
        reading.take(rules, template, clause)?;
    }
    Ok(reading)
}
