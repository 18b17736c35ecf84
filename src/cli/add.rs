//! `kitsmith add`.

use super::{Context, Failure, Outcome, commit, findings, output};
use crate::compose::Draft;
use crate::model::text::quote;
use crate::model::{Ability, Kind, Record};
use crate::notation::grant_line;
use crate::notation::library::spelling;
use crate::rules::ability::blank_ability;
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, code, describe};

#[derive(clap::Args)]
pub struct Add {
    /// passive, active or ultimate
    #[arg(long)]
    slot: String,
    #[arg(long, allow_hyphen_values = true)]
    name: String,
    /// [default: drafted from the grants]
    #[arg(long, allow_hyphen_values = true)]
    description: Option<String>,
    /// An icon's id [default: the first for abilities]
    #[arg(long)]
    icon: Option<String>,
    /// [default: the middle of the slot's range]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    bp_cost: Option<i64>,
    /// [default: the middle of the slot's range]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    cooldown: Option<i64>,
    /// One line a grant, such as "Grants [VELOCITY] to [ALLIES] <within [1] hexes> <for [2] turns>"
    #[arg(value_name = "UNIQUE", required = true)]
    lines: Vec<String>,
}

fn compose(judge: Judge, add: Add) -> Result<Ability, Failure> {
    let word = spelling(&add.slot, judge.rules.slot_kinds().map(|slot| slot.takes.as_str())).unwrap_or(&add.slot);
    let Some(slot) = GrantRules::of(judge.rules, word) else {
        let finding = judge.check_slot_word(word, Kind::Ability);
        return Err(Failure::Unusable(
            finding.map(|finding| finding.message).unwrap_or_default(),
        ));
    };
    let mut ability = blank_ability(judge, word);
    let lines = add
        .lines
        .iter()
        .flat_map(|text| text.lines())
        .filter(|line| !line.trim().is_empty());
    for (number, line) in (1..).zip(lines) {
        match grant_line::parse(slot, line, &ability.grants) {
            Ok(grant) => ability.grants.push(grant),
            Err(mistake) => {
                let finding = code::BAD_LINE.says(mistake.message).on_line(number, line, mistake.span);
                return Err(Failure::Refused(findings::plain_with_source(&finding)));
            }
        }
    }
    ability.name = add.name.into();
    ability.description = add
        .description
        .unwrap_or_else(|| describe::draft(judge.rules, &ability))
        .into();
    if let Some(icon) = add.icon {
        ability.icon = icon.into();
    }
    ability.bp_cost = add.bp_cost.or(ability.bp_cost);
    ability.cooldown = add.cooldown.or(ability.cooldown);
    Ok(ability)
}

pub fn run(context: &Context, add: Add) -> Outcome {
    let mut store = context.open_to_add()?;
    let draft = Draft::finished(Record::Ability(compose(store.judge(), add)?));
    let beginning = commit::Beginning::of(&store);
    let (place, transaction) = store.prepare(|judge, library| draft.commit(judge, library))?;
    commit::tell_and_commit(transaction)?;
    beginning.tell(&store);
    let judge = store.judge();
    let name = quote(judge.library.label(place));
    match describe::use_costs(judge.rules, &judge.library.abilities[place.index]) {
        Some(costs) => output::tell(&format!("Added {name} ({costs}).")),
        None => output::tell(&format!("Added {name}.")),
    }
    for finding in judge.findings(place) {
        output::tell(&findings::brief(&finding));
    }
    output::lines([&**judge.library.id(place)])
}
