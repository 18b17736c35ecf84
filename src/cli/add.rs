//! `kitsmith add`.

use super::{Context, Failure, Outcome, output};
use crate::compose::Draft;
use crate::model::text::quote;
use crate::model::{Ability, Record};
use crate::notation::library::spelling;
use crate::notation::{grant_line, underline};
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
    let unknown = || {
        Failure::Unusable(
            judge
                .check_slot_word(word, true)
                .map(|finding| finding.message)
                .unwrap_or_default(),
        )
    };
    let slot = GrantRules::of(judge.rules, word).ok_or_else(unknown)?;
    let mut ability = blank_ability(judge, word);
    for (n, line) in add
        .lines
        .iter()
        .flat_map(|text| text.lines())
        .filter(|line| !line.trim().is_empty())
        .enumerate()
    {
        let grant = grant_line::parse(slot, line, &ability.grants).map_err(|mistake| {
            Failure::Refused(underline::render(
                &code::BAD_LINE.says(mistake.message).on_line(n + 1, line, mistake.span),
                false,
            ))
        })?;
        ability.grants.push(grant);
    }
    Ok(Ability {
        name: add.name.into(),
        description: add
            .description
            .unwrap_or_else(|| describe::draft(judge.rules, &ability))
            .into(),
        icon: add.icon.map_or(ability.icon.clone(), Into::into),
        bp_cost: add.bp_cost.or(ability.bp_cost),
        cooldown: add.cooldown.or(ability.cooldown),
        ..ability
    })
}

pub fn run(context: &Context, add: Add) -> Outcome {
    let mut store = context.open_or_start()?;
    let draft = Draft::finished(Record::Ability(compose(store.judge(), add)?));
    let (place, _) = store.update(|rules, library| draft.commit(rules, library, false))?;
    let judge = store.judge();
    let price = describe::price(judge.rules, &judge.library.abilities[place.index]).map(|price| format!(" ({price})"));
    output::tell(&format!(
        "Added {}{}.",
        quote(judge.library.label(place)),
        price.unwrap_or_default()
    ));
    judge
        .findings(place)
        .iter()
        .for_each(|finding| output::tell(&format!("{}: {}", finding.severity.word(), finding.message)));
    output::lines([&**judge.library.id(place)])
}
