//! The charts of abilities.

use foldhash::HashMap;

use super::{Chart, Heading, Lead, Owner, Reading, Seed, count_or_gap, names_or_gap};
use crate::model::ruleset::Range;
use crate::model::text::plural;
use crate::model::{Ability, Grant, GrantField, Kind, Place, UseCost};
use crate::roster::view::rivals::Rivals;
use crate::rules::grant::GrantRules;
use crate::rules::likeness::ASSUMPTION;
use crate::rules::{Judge, describe};

/// A slot that allows no more abilities than this has them all listed.
const FEW: usize = 40;

fn composed<'a>(judge: Judge<'a>) -> impl Iterator<Item = (Place, &'a Ability)> {
    judge.library.places_of(Kind::Ability).zip(&judge.library.abilities)
}

fn compose(slot_word: &str, grants: Vec<Grant>, costs: Vec<(UseCost, i64)>) -> Lead {
    Lead::Compose(vec![Seed {
        owner: Owner::Nobody,
        slot_word: slot_word.into(),
        grants,
        costs,
    }])
}

/// Buffs against each slot's targets.
pub struct Buffs {
    /// A slot's word and a target's id.
    columns: Vec<(String, String)>,
    /// By row and column.
    made: HashMap<(usize, usize), Vec<Place>>,
}

impl Buffs {
    pub fn of(judge: Judge) -> Self {
        let rules = judge.rules;
        let mut columns = Vec::new();
        for slot in rules.slot_kinds() {
            let is_used = |id: &String| rules.buffs.iter().any(|buff| buff.targets_in(slot).contains(id));
            let targets = rules.targets.iter().filter(|target| is_used(&target.id));
            columns.extend(targets.map(|target| (slot.takes.clone(), target.id.clone())));
        }
        let mut made: HashMap<_, Vec<Place>> = HashMap::default();
        for (place, ability) in composed(judge) {
            for grant in &ability.grants {
                let row = rules.buffs.iter().position(|buff| *buff.id == *grant.buff);
                let column = columns
                    .iter()
                    .position(|(slot, target)| **slot == *ability.slot && **target == *grant.target);
                if let Some(cell) = row.zip(column) {
                    made.entry(cell).or_default().push(place);
                }
            }
        }
        Buffs { columns, made }
    }

    fn grant(&self, judge: Judge, row: usize, column: usize) -> Grant {
        Grant::new(&judge.rules.buffs[row].id, &self.columns[column].1)
    }

    fn why_illegal(&self, judge: Judge, row: usize, column: usize) -> Option<String> {
        let slot = GrantRules::of(judge.rules, &self.columns[column].0)?;
        let grant = self.grant(judge, row, column);
        let finding = slot
            .check(&grant, GrantField::Buff)
            .or(slot.check(&grant, GrantField::Target))?;
        Some(describe::with_names(judge.rules, &finding.message))
    }

    fn places(&self, row: usize, column: usize) -> &[Place] {
        self.made.get(&(row, column)).map_or(&[], Vec::as_slice)
    }
}

impl Chart for Buffs {
    fn headings(&self, judge: Judge) -> Vec<Heading> {
        let heading = |(slot, target): &(String, String)| Heading {
            group: judge.rules.slot_name(slot).into(),
            label: judge.rules.target_name(target).into(),
        };
        self.columns.iter().map(heading).collect()
    }

    fn row_count(&self, judge: Judge) -> usize {
        judge.rules.buffs.len()
    }

    fn row_label(&self, judge: Judge, row: usize) -> String {
        judge.rules.buffs[row].label().into()
    }

    fn cell(&self, judge: Judge, row: usize, column: usize) -> String {
        match self.why_illegal(judge, row, column) {
            Some(_) => String::new(),
            None => count_or_gap(self.places(row, column)),
        }
    }

    fn read(&self, judge: Judge, row: usize, column: usize) -> Reading {
        let grant = self.grant(judge, row, column);
        let slot_word = &self.columns[column].0;
        let slot = judge.rules.slot_name(slot_word);
        let what = describe::grant(judge.rules, &grant);
        let reading = match (self.why_illegal(judge, row, column), self.places(row, column)) {
            (Some(reason), _) => Reading::new(reason, Lead::Nowhere),
            (None, []) => Reading::new(
                format!("No {slot} has {what} yet."),
                compose(slot_word, vec![grant.clone()], Vec::new()),
            ),
            (None, places) => Reading::of_rows(judge, format!("{} with {what}", plural(slot)), places),
        };
        reading.with_meaning(judge, &grant.buff)
    }

    fn legend(&self, _: Judge) -> String {
        "A number counts abilities; a dot is legal and not made; a blank is illegal.".into()
    }

    fn first_buff_row(&self) -> Option<usize> {
        Some(0)
    }
}

/// The grants of every ability that a slot allows, where those are few and no number is a choice.
pub fn every_ability(slot: GrantRules) -> Option<Vec<Vec<Grant>>> {
    let grants: Vec<Grant> = slot
        .pairs()
        .take(FEW + 1)
        .map(|pair| slot.nearest_legal(&pair))
        .collect();
    if grants.len() != slot.count_legal() || !UseCost::ALL.into_iter().all(|cost| slot.fixes(cost)) {
        return None;
    }
    let mut sets = vec![Vec::new()];
    for grant in grants {
        let has_room = |set: &&Vec<Grant>| {
            (set.len() as i64) < slot.rules.grants.max && set.iter().all(|had| had.buff != grant.buff)
        };
        let longer: Vec<Vec<Grant>> = sets
            .iter()
            .filter(has_room)
            .map(|set| [&set[..], std::slice::from_ref(&grant)].concat())
            .collect();
        sets.extend(longer);
        if sets.len() > FEW {
            return None;
        }
    }
    sets.retain(|set| slot.rules.grants.contains(set.len() as i64));
    sets.sort_by_key(Vec::len);
    Some(sets)
}

/// Each of a slot's few possible abilities, with the saved ones that are it.
pub struct Few {
    slot_word: String,
    rows: Vec<(Ability, Vec<Place>)>,
}

impl Few {
    pub fn of(judge: Judge, slot_word: &str) -> Self {
        let mut made: HashMap<String, Vec<Place>> = HashMap::default();
        for (place, ability) in composed(judge).filter(|(_, ability)| *ability.slot == *slot_word) {
            made.entry(describe::grants_key(judge.rules, ability))
                .or_default()
                .push(place);
        }
        let mut rows = Vec::new();
        for grants in GrantRules::of(judge.rules, slot_word)
            .and_then(every_ability)
            .unwrap_or_default()
        {
            let ability = Ability {
                slot: slot_word.into(),
                grants,
                ..Ability::default()
            };
            let places = made.remove(&describe::grants_key(judge.rules, &ability));
            rows.push((ability, places.unwrap_or_default()));
        }
        Few {
            slot_word: slot_word.into(),
            rows,
        }
    }
}

impl Chart for Few {
    fn headings(&self, _: Judge) -> Vec<Heading> {
        vec![Heading::new("made as")]
    }

    fn row_count(&self, _: Judge) -> usize {
        self.rows.len()
    }

    fn row_label(&self, judge: Judge, row: usize) -> String {
        let grants = self.rows[row].0.grants.iter();
        let buffs: Vec<String> = grants.map(|grant| describe::buff(judge.rules, grant)).collect();
        buffs.join(" + ")
    }

    fn cell(&self, judge: Judge, row: usize, _: usize) -> String {
        names_or_gap(judge, &self.rows[row].1)
    }

    fn read(&self, judge: Judge, row: usize, _: usize) -> Reading {
        let (ability, places) = &self.rows[row];
        let what = describe::grants(judge.rules, ability).join("; ");
        if places.is_empty() {
            let lead = compose(&self.slot_word, ability.grants.clone(), Vec::new());
            return Reading::new(format!("Not made yet: {what}."), lead);
        }
        Reading::of_rows(judge, self.row_label(judge, row), places)
    }

    fn legend(&self, judge: Judge) -> String {
        let left = self.rows.iter().filter(|(_, places)| places.is_empty()).count();
        let slots = plural(judge.rules.slot_name(&self.slot_word));
        format!("Only {} {slots} can be composed; {left} left to make.", self.rows.len())
    }

    fn has_names(&self) -> bool {
        true
    }
}

/// A slot's abilities by BP cost, the dearest on top, against cooldown.
pub struct Costs {
    slot_word: String,
    bp_costs: Vec<i64>,
    cooldowns: Vec<i64>,
    made: HashMap<[i64; 2], Vec<Place>>,
}

impl Costs {
    pub fn of(judge: Judge, slot_word: &str) -> Self {
        let mut made: HashMap<_, Vec<Place>> = HashMap::default();
        for (place, ability) in composed(judge).filter(|(_, ability)| *ability.slot == *slot_word) {
            if let [Some(bp_cost), Some(cooldown)] =
                UseCost::ALL.map(|cost| describe::use_cost(judge.rules, ability, cost))
            {
                made.entry([bp_cost, cooldown]).or_default().push(place);
            }
        }
        let range = |cost| {
            let range = judge
                .rules
                .envelope(slot_word)
                .map(|(_, envelope)| envelope.range(cost));
            range.into_iter().flat_map(|Range { min, max }| min..=max)
        };
        Costs {
            slot_word: slot_word.into(),
            bp_costs: range(UseCost::BpCost).rev().collect(),
            cooldowns: range(UseCost::Cooldown).collect(),
            made,
        }
    }

    fn places(&self, row: usize, column: usize) -> &[Place] {
        let costs = [self.bp_costs[row], self.cooldowns[column]];
        self.made.get(&costs).map_or(&[], Vec::as_slice)
    }
}

impl Chart for Costs {
    fn headings(&self, _: Judge) -> Vec<Heading> {
        let heading = |cooldown: &i64| Heading {
            group: "cooldown".into(),
            label: cooldown.to_string(),
        };
        self.cooldowns.iter().map(heading).collect()
    }

    fn row_count(&self, _: Judge) -> usize {
        self.bp_costs.len()
    }

    fn row_label(&self, _: Judge, row: usize) -> String {
        format!("{} BP", self.bp_costs[row])
    }

    fn cell(&self, _: Judge, row: usize, column: usize) -> String {
        count_or_gap(self.places(row, column))
    }

    fn read(&self, judge: Judge, row: usize, column: usize) -> Reading {
        let (bp_cost, cooldown) = (self.bp_costs[row], self.cooldowns[column]);
        let costs = format!("{bp_cost} BP and cooldown {cooldown}");
        match self.places(row, column) {
            [] => Reading::new(
                format!("No {} has {costs} yet.", judge.rules.slot_name(&self.slot_word)),
                compose(
                    &self.slot_word,
                    Vec::new(),
                    vec![(UseCost::BpCost, bp_cost), (UseCost::Cooldown, cooldown)],
                ),
            ),
            places => Reading::of_rows(judge, costs, places),
        }
    }

    fn legend(&self, judge: Judge) -> String {
        format!(
            "How many {} have each BP cost and cooldown. A dot is none.",
            plural(judge.rules.slot_name(&self.slot_word))
        )
    }
}

impl Chart for Rivals {
    fn headings(&self, _: Judge) -> Vec<Heading> {
        vec![Heading::default()]
    }

    fn row_count(&self, _: Judge) -> usize {
        self.twins.len() + self.beaten.len()
    }

    fn row_label(&self, judge: Judge, row: usize) -> String {
        match self.twins.get(row) {
            Some(twins) => judge.title(twins[0]),
            None => judge.title(self.beaten[row - self.twins.len()][0]),
        }
    }

    fn cell(&self, judge: Judge, row: usize, _: usize) -> String {
        match self.twins.get(row) {
            Some(twins) => format!("is a twin of {}", judge.some_names(&twins[1..])),
            None => format!("is beaten by {}", judge.title(self.beaten[row - self.twins.len()][1])),
        }
    }

    fn read(&self, judge: Judge, row: usize, _: usize) -> Reading {
        if let Some(twins) = self.twins.get(row) {
            return Reading::of_rows(judge, "Alike in all but name, text and picture".into(), twins);
        }
        let pair = self.beaten[row - self.twins.len()];
        let lines = pair.map(|place| {
            let ability = &judge.library.abilities[place.index];
            let costs = describe::use_costs(judge.rules, ability).unwrap_or_default();
            format!(
                "{}: {}; {costs}",
                judge.title(place),
                describe::brief_grants(judge.rules, ability)
            )
        });
        Reading {
            text: lines.join("\n"),
            ..Reading::of_rows(judge, "One beats the other".into(), &pair)
        }
    }

    fn legend(&self, judge: Judge) -> String {
        let verdict = if self.row_count(judge) == 0 {
            "Nothing is a twin, and nothing is beaten. "
        } else {
            ""
        };
        let assumption = if judge.rules.buffs.is_empty() { "" } else { ASSUMPTION };
        format!("{verdict}{assumption}")
    }

    fn has_names(&self) -> bool {
        true
    }
}
