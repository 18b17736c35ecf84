//! A grant as one line of text, from the templates in the ruleset.

use std::ops::Range;

use super::unique::syntax::{self, Clause};
use super::unique::template::{Template, loosely};
use super::unique::{Mistake, Piece};
use crate::model::text::{join, quote};
use crate::model::{Ability, Grant, GrantField, Ruleset};
use crate::rules::ability::check_repeat;
use crate::rules::describe;
use crate::rules::grant::GrantRules;

fn field_of(kind: &str) -> Option<GrantField> {
    GrantField::ALL.into_iter().find(|field| field.key() == kind)
}

/// The main template, then the modifiers'.
fn templates(rules: &Ruleset) -> Vec<Template> {
    [&rules.lines.grant]
        .into_iter()
        .chain(&rules.lines.modifiers)
        .filter_map(|text| Template::parse(text).ok())
        .collect()
}

/// Between them the templates must have each field once, or a grant could not be printed and read back.
/// Gives a JSON pointer and a cause.
pub fn validate(rules: &Ruleset) -> Result<(), (String, String)> {
    let (mut fields, mut identities) = (Vec::new(), Vec::new());
    for (n, text) in [&rules.lines.grant]
        .into_iter()
        .chain(&rules.lines.modifiers)
        .enumerate()
    {
        let fault = |cause: String| {
            (
                if n == 0 {
                    "/lines/grant".into()
                } else {
                    format!("/lines/modifiers/{}", n - 1)
                },
                cause,
            )
        };
        let template = Template::parse(text).map_err(|mistake| fault(mistake.message))?;
        let mut own: Vec<Option<GrantField>> = template.types.iter().map(|kind| field_of(kind)).collect();
        own.sort();
        match own[..] {
            [Some(GrantField::Buff), Some(GrantField::Target)] if n == 0 => {}
            _ if n == 0 => return Err(fault("it must have [buff] and [target], once each".into())),
            [Some(field)] if !fields.contains(&Some(field)) && !identities.contains(&loosely(&template.identity)) => {}
            _ => {
                return Err(fault(
                    "it must have words of its own and one of [radius], [duration], [charges] and [value]".into(),
                ));
            }
        }
        fields.extend(own);
        identities.push(loosely(&template.identity));
    }
    let missing = GrantField::ALL
        .into_iter()
        .find(|field| !fields.contains(&Some(*field)));
    missing.map_or(Ok(()), |field| {
        Err(("/lines/modifiers".into(), format!("none has [{}]", field.key())))
    })
}

fn value(grant: &Grant, field: GrantField) -> Option<String> {
    match field {
        GrantField::Buff => Some(grant.buff.to_string()),
        GrantField::Target => Some(grant.target.to_string()),
        GrantField::Value => grant.value.map(|n| format!("{n:+}")),
        _ => grant.number(field).map(|n| n.to_string()),
    }
}

pub fn print(rules: &Ruleset, grant: &Grant) -> String {
    let clause = |(n, template): (usize, &Template)| {
        let values: Vec<String> = template
            .types
            .iter()
            .map(|kind| value(grant, field_of(kind)?))
            .collect::<Option<_>>()?;
        Some(if n == 0 {
            template.fill(&values)
        } else {
            format!(" <{}>", template.fill(&values))
        })
    };
    templates(rules).iter().enumerate().filter_map(clause).collect()
}

pub fn print_all(rules: &Ruleset, ability: &Ability) -> Vec<String> {
    ability
        .grants
        .iter()
        .map(|grant| print(rules, &describe::plain_grant(rules, &ability.slot, grant)))
        .collect()
}

/// Whether typed text is meant as a line rather than as a search.
pub fn looks_like_one(rules: &Ruleset, text: &str) -> bool {
    let lead = rules.lines.grant.split('[').next().unwrap_or_default().to_lowercase();
    let text = text.trim_start().to_lowercase();
    (!lead.is_empty() && text.starts_with(&lead))
        || (text.contains('[') && !text.contains("non-[") && !text.contains('{'))
}

/// The ruleset's spelling of a word that was typed as an id or a name; an unknown one stays, for the judge.
fn spelt<'a>(typed: &'a str, known: impl Iterator<Item = (&'a String, &'a String)> + Clone) -> &'a str {
    let exact = known.clone().find(|(id, _)| id.eq_ignore_ascii_case(typed));
    let loose = || {
        known
            .clone()
            .find(|(id, name)| !typed.is_empty() && [id, name].iter().any(|own| loosely(own) == loosely(typed)))
    };
    exact.or_else(loose).map_or(typed, |(id, _)| id)
}

fn set(rules: &Ruleset, grant: &mut Grant, field: GrantField, piece: Piece) -> Result<(), Mistake> {
    let text = piece.text.trim();
    match field {
        GrantField::Buff => grant.buff = spelt(text, rules.buffs.iter().map(|own| (&own.id, &own.name))).into(),
        GrantField::Target => grant.target = spelt(text, rules.targets.iter().map(|own| (&own.id, &own.name))).into(),
        _ => {
            // Text copied from a page may have a real minus sign.
            let number = text.replace('−', "-").parse();
            grant.set_number(
                field,
                Some(
                    number.map_err(|_| {
                        Mistake::new(bracketed(piece), format!("{} is not a whole number.", quote(text)))
                    })?,
                ),
            );
        }
    }
    Ok(())
}

fn bracketed(piece: Piece) -> Range<usize> {
    piece.at - 1..piece.span().end + 1
}

/// What could stand in a field, given the fields before it.
fn legal_here(slot: GrantRules, grant: &Grant, field: GrantField, others: &[Grant]) -> String {
    let free = |buff: &&crate::model::ruleset::Buff| {
        !buff.targets_in(slot.slot).is_empty() && check_repeat(&buff.id, others.iter()).is_none()
    };
    let number = |n: Option<i64>| {
        let mut trial = Grant::default();
        trial.set_number(field, n);
        value(&trial, field).unwrap_or(format!("no {}", field.key()))
    };
    let choices: Vec<String> = match field {
        GrantField::Buff => slot
            .rules
            .buffs
            .iter()
            .filter(free)
            .map(|buff| buff.id.clone())
            .collect(),
        GrantField::Target => slot
            .rules
            .buff(&grant.buff)
            .map(|buff| buff.targets_in(slot.slot).to_vec())
            .unwrap_or_default(),
        _ => slot.legal_numbers(grant, field).into_iter().map(number).collect(),
    };
    join(choices, "or")
}

/// A legal grant for the slot, beside the ability's `others`. A field with one legal value may be left out.
pub fn parse(slot: GrantRules, line: &str, others: &[Grant]) -> Result<Grant, Mistake> {
    let (unique, templates) = (syntax::parse(line)?, templates(slot.rules));
    if let Some(span) = unique.stray {
        return Err(Mistake::new(span, "Only modifiers in < > may follow a modifier."));
    }
    let (main, modifiers) = templates.split_at(templates.len().min(1));
    let (mut grant, mut spans) = (Grant::default(), Vec::<(GrantField, Range<usize>)>::new());
    let mut take = |clause: &Clause, known: &[Template], [open, close]: [&str; 2]| {
        let Some(template) = known
            .iter()
            .find(|own| loosely(&own.identity) == loosely(&clause.identity))
        else {
            let forms = join(known.iter().map(|own| format!("{open}{}{close}", own.text)), "or");
            return Err(Mistake::new(clause.span.clone(), format!("Legal here: {forms}.")));
        };
        for (field, piece) in template
            .types
            .iter()
            .filter_map(|kind| field_of(kind))
            .zip(&clause.parameters)
        {
            if spans.iter().any(|(own, _)| *own == field) {
                return Err(Mistake::new(
                    clause.span.clone(),
                    format!("The {} is given twice.", field.key()),
                ));
            }
            set(slot.rules, &mut grant, field, *piece)?;
            spans.push((field, bracketed(*piece)));
        }
        Ok(())
    };
    take(&unique.main, main, ["", ""])?;
    unique
        .modifiers
        .iter()
        .try_for_each(|clause| take(clause, modifiers, ["<", ">"]))?;
    for field in GrantField::ALL {
        let span = spans
            .iter()
            .find(|(own, _)| *own == field)
            .map(|(_, span)| span.clone());
        if span.is_none() && slot.ways(&grant, field) == 1 {
            grant.set_number(field, slot.nearest_number(&grant, field));
        }
        let repeat = || check_repeat(&grant.buff, others.iter()).filter(|_| field == GrantField::Buff);
        if let Some(error) = slot.check(&grant, field).or_else(repeat).filter(|own| own.is_error()) {
            let template = modifiers
                .iter()
                .find(|own| span.is_none() && own.types == [field.key()]);
            let add = template.map(|own| format!(" Add <{}>.", own.text)).unwrap_or_default();
            let legal = legal_here(slot, &grant, field, others);
            let said = field == GrantField::Target && error.message.contains(&legal);
            let message = if said {
                error.message
            } else {
                format!("{}{add} Legal here: {legal}.", error.message)
            };
            return Err(Mistake::new(span.unwrap_or(Piece::whole(line).trim().span()), message));
        }
    }
    Ok(describe::plain_grant(slot.rules, &slot.slot.takes, &grant))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::clash_it;
    use crate::testing::random::{GRANTS, SLOTS};

    fn read(slot: &str, line: &str) -> Result<String, (String, String)> {
        let rules = clash_it();
        let grant = parse(GrantRules::of(&rules, slot).unwrap(), line, &[]);
        grant
            .map(|grant| print(&rules, &grant))
            .map_err(|mistake| (line[mistake.span].into(), mistake.message))
    }

    #[test]
    fn all_250_legal_grants_print_and_parse_back() {
        let rules = clash_it();
        let all = SLOTS
            .iter()
            .zip(GRANTS.iter())
            .flat_map(|(slot, grants)| grants.iter().map(move |grant| (slot, grant)));
        let back = |(slot, grant): &(&&str, &Grant)| {
            parse(GrantRules::of(&rules, slot).unwrap(), &print(&rules, grant), &[]).as_ref() == Ok(*grant)
        };
        assert_eq!(all.filter(back).count(), 250);
    }

    #[test]
    fn order_case_and_number_do_not_matter_and_fixed_fields_may_be_left_out() {
        let full = "Grants [QUESTION_TIER_MOD] to [ENEMIES] <within [2] hexes> <for [1] turns> <by [+1]>";
        assert_eq!(
            read(
                "ULTIMATE",
                " grant [question tier]\u{a0}to [Enemy] <FOR [1] turn><within [ 2 ] hex> "
            ),
            Ok(full.into())
        );
        assert_eq!(
            read("PASSIVE", "Grants [miss_absorber] to [self]"),
            Ok("Grants [MISS_ABSORBER] to [SELF] <with [1] charges>".into())
        );
    }

    #[test]
    fn a_mistake_is_underlined_with_what_would_be_legal() {
        for (line, underlined, message) in [
            ("Grants [VELOCTY] to [SELF]", "[VELOCTY]", "Did you mean “VELOCITY”?"),
            (
                "Grants [DEADLOCK] to [ENEMIES]",
                "[DEADLOCK]",
                "Legal here: VELOCITY, RESILIENCE",
            ),
            (
                "Grants [RECON] to [ENEMIES]",
                "[ENEMIES]",
                "targets only SELF or ALLIES.",
            ),
            (
                "Grants [RECON] to [SELF]",
                "Grants [RECON] to [SELF]",
                "Add <for [duration] turns>. Legal here: 0, 1 or 2.",
            ),
            (
                "Grants [RECON] to [ALLIES] <within [2] hexes>",
                "[2]",
                "at most 1 hex, not 2. Legal here: 1.",
            ),
            (
                "Grants [RECON] to [SELF] <for [two] turns>",
                "[two]",
                "not a whole number",
            ),
            (
                "Grants [RECON] to [SELF] <for [1] turns> <for [2] turns>",
                "<for [2] turns>",
                "twice",
            ),
            (
                "Grants [RECON] to [SELF] <until [1] dawn>",
                "<until [1] dawn>",
                "<with [charges] charges>",
            ),
            ("Gives [RECON]", "Gives [RECON]", "Grants [buff] to [target]"),
        ] {
            let found = read("ACTIVE", line).unwrap_err();
            assert!(found.0 == underlined && found.1.contains(message), "{line}: {found:?}");
        }
    }
}
