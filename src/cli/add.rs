//! `kitsmith add`.

use super::{Context, Failure, Outcome, commit, findings, output};
use crate::compose::Draft;
use crate::model::text::quote;
use crate::model::{Ability, Kind, Record};
use crate::notation::grant_words;
use crate::notation::library::spelling;
use crate::notation::unique::Mistake;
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
    /// The grants in plain words, such as "deadlock 2 turns; resilience allies r2 1t", or as bracketed lines
    #[arg(value_name = "GRANTS", required = true)]
    lines: Vec<String>,
}

fn underlined(text: &str, Mistake { span, message }: Mistake) -> Failure {
    let start = text[..span.start].rfind('\n').map_or(0, |end_of_line| end_of_line + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let number = text[..start].lines().count() + 1;
    let span = span.start - start..(span.end - start).min(line.len());
    let finding = code::BAD_LINE.says(message).on_line(number, line, span);
    Failure::Refused(findings::plain_with_source(&finding))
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
    let text = add.lines.join("\n");
    let understood = grant_words::read(judge.rules, &text).and_then(|jotting| jotting.judge_whole(slot, &[]));
    understood
        .map_err(|mistake| underlined(&text, mistake))?
        .add_to(&mut ability);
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
