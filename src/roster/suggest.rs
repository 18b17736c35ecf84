//! Kits that cover what a roster or a faction lacks. They are starting points; no strength is claimed for them.

use foldhash::HashMap;

use crate::model::text::{count, join};
use crate::model::{Ability, Grant, GrantField, Kind, Place, Unit, UseCost};
use crate::rules::ability::plain_ability;
use crate::rules::grant::GrantRules;
use crate::rules::likeness::Likeness;
use crate::rules::{Judge, Offer, Pick, Source, describe};

const MOST_KITS: usize = 5;
const MOST_TRIES: usize = 25;
/// Of new abilities for one slot; each takes a look at every saved one.
const MOST_CANDIDATES: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Filler {
    Saved(Place),
    /// It has all but its name.
    New(Box<Ability>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// For each slot that was empty, by its index.
    pub fillers: Vec<(usize, Filler)>,
    pub reason: String,
}

impl Filler {
    pub fn ability<'a>(&'a self, judge: Judge<'a>) -> &'a Ability {
        match self {
            Filler::Saved(place) => &judge.library.abilities[place.index],
            Filler::New(ability) => ability,
        }
    }

    fn pick<'a>(&'a self, judge: Judge<'a>) -> Pick<'a> {
        let saved = match self {
            Filler::Saved(place) => judge.pick_at(*place),
            Filler::New(_) => None,
        };
        saved.unwrap_or(Pick::draft(Source::Composed(self.ability(judge))))
    }
}

pub fn grants_of<'a>(pick: &Pick<'a>) -> &'a [Grant] {
    match pick.source {
        Source::Composed(ability) => &ability.grants,
        Source::Platform(_) | Source::Listed(..) => &[],
    }
}

/// Whether a unit has a buff from one of its composed abilities.
fn has_buff(judge: Judge, unit: &Unit, buff: &str) -> bool {
    let mut picks = unit.slots.ids().filter_map(|id| judge.pick(id));
    picks.any(|pick| grants_of(&pick).iter().any(|grant| *grant.buff == *buff))
}

/// The ability, and then the same with one number changed, until one is neither a twin nor beaten.
fn distinct_version(judge: Judge, slot: GrantRules, ability: Ability) -> Option<Ability> {
    let mut versions = vec![ability.clone()];
    for field in GrantField::numbers() {
        let grant = &ability.grants[0];
        for number in slot.legal_numbers(grant, field) {
            if slot.check_number(grant, field, number).is_none() {
                let mut version = ability.clone();
                version.grants[0].set_number(field, number);
                versions.push(version);
            }
        }
    }
    for cost in UseCost::ALL {
        let mut version = ability.clone();
        cost.set(&mut version, Some(slot.envelope.range(cost).min));
        versions.push(version);
    }
    versions.into_iter().find(|version| {
        let lookalike = judge.lookalike(version, None);
        lookalike.is_none_or(|lookalike| lookalike.likeness == Likeness::SameGrants)
    })
}

/// One with each buff and target, with as few other grants as the rules allow.
fn new_abilities(judge: Judge, slot: GrantRules) -> Vec<Filler> {
    let mut fillers = Vec::new();
    for pair in slot.pairs().take(MOST_CANDIDATES) {
        let mut ability = plain_ability(judge, &slot.slot.takes);
        for next in [pair].into_iter().chain(slot.pairs()) {
            let is_new_buff = ability.grants.iter().all(|grant| grant.buff != next.buff);
            if is_new_buff && (ability.grants.len() as i64) < slot.rules.grants.min {
                ability.grants.push(slot.nearest_legal(&next));
            }
        }
        if let Some(mut ability) = distinct_version(judge, slot, ability) {
            ability.description = describe::draft(judge.rules, &ability).into();
            fillers.push(Filler::New(Box::new(ability)));
        }
    }
    fillers
}

struct Candidate {
    filler: Filler,
    users: usize,
    /// How many kits so far have it.
    times_suggested: usize,
}

fn repeat_keys(grant: &Grant) -> [(String, String); 3] {
    let (buff, target) = (grant.buff.to_string(), grant.target.to_string());
    [
        (buff.clone(), String::new()),
        (String::new(), target.clone()),
        (buff, target),
    ]
}

struct Suggester<'a> {
    judge: Judge<'a>,
    /// How many of the faction's units have each buff.
    holders: HashMap<&'a str, usize>,
    /// How often the kits so far have each buff, each target, and each pair of them.
    suggested: HashMap<(String, String), usize>,
    /// The empty slots, each with what could fill it.
    open: Vec<(usize, Vec<Candidate>)>,
}

impl<'a> Suggester<'a> {
    fn candidates(judge: Judge, index: usize) -> Vec<Candidate> {
        let slot = &judge.slots()[index];
        let mut fillers = Vec::new();
        for place in judge.library.places_of(Kind::Ability) {
            if *judge.library.abilities[place.index].slot == *slot.takes {
                fillers.push(Filler::Saved(place));
            }
        }
        if let Some(rules) = GrantRules::of(judge.rules, &slot.takes) {
            fillers.extend(new_abilities(judge, rules));
        }
        let candidate = |filler: Filler| Candidate {
            users: judge.users(&filler.ability(judge).id).len(),
            filler,
            times_suggested: 0,
        };
        fillers.into_iter().map(candidate).collect()
    }

    /// Lower is better: its rarest buff that the kit lacks so far, how much it repeats earlier kits, then how much it is used.
    fn rank(&self, candidate: &Candidate, kit: &[Option<Pick>]) -> (usize, usize, usize) {
        let is_in_kit = |grant: &&Grant| {
            kit.iter()
                .flatten()
                .flat_map(grants_of)
                .any(|had| had.buff == grant.buff)
        };
        let fresh = candidate
            .filler
            .ability(self.judge)
            .grants
            .iter()
            .filter(|grant| !is_in_kit(grant));
        let commonness = |grant: &Grant| {
            let repeats: usize = repeat_keys(grant)
                .iter()
                .filter_map(|key| self.suggested.get(key))
                .sum();
            (
                self.holders.get(&*grant.buff).copied().unwrap_or(0) + candidate.times_suggested,
                repeats,
            )
        };
        let (holders, repeats) = fresh.map(commonness).min().unwrap_or((usize::MAX, 0));
        (holders, repeats, candidate.users)
    }

    /// The position of the best candidate for each empty slot, and whether they make another unit's twin.
    fn best_kit(&self, picks: &[Option<Pick<'a>>], own: Option<Place>) -> Option<(Vec<usize>, bool)> {
        let mut kit: Vec<Option<Pick>> = picks.to_vec();
        let mut chosen = Vec::new();
        for (slot, candidates) in &self.open {
            let mut order: Vec<usize> = (0..candidates.len()).collect();
            order.sort_by_cached_key(|position| self.rank(&candidates[*position], &kit));
            let pick_at = |position: usize| candidates[position].filler.pick(self.judge);
            let fits =
                |position: &usize| !matches!(self.judge.offer(&kit, *slot, pick_at(*position)), Offer::Refused(_));
            let best = order.into_iter().find(fits)?;
            kit[*slot] = Some(pick_at(best));
            chosen.push(best);
        }
        Some((chosen, self.judge.kit_lookalike(&kit, own).is_some()))
    }

    fn reason(&self, fillers: &[(usize, Filler)], faction: Option<&str>) -> String {
        let grants = fillers
            .iter()
            .flat_map(|(_, filler)| &filler.ability(self.judge).grants);
        let mut buffs: Vec<(usize, &str)> = grants
            .map(|grant| {
                (
                    self.holders.get(&*grant.buff).copied().unwrap_or(0),
                    self.judge.rules.buff_name(&grant.buff),
                )
            })
            .collect();
        buffs.sort_unstable();
        buffs.dedup();
        let fewest = buffs.first().map_or(0, |(holders, _)| *holders);
        let names = join(
            buffs
                .iter()
                .filter(|(holders, _)| *holders == fewest)
                .map(|(_, name)| name),
            "or",
        );
        let unit = [faction.unwrap_or_default(), &self.judge.rules.terms.unit].join(" ");
        match fewest {
            0 => format!("No {} has {names}", unit.trim()),
            _ => format!("Just {} with {names}", count(fewest, unit.trim())),
        }
    }
}

/// Ways to fill the empty ones among `picks`, the most wanted first. `own` is the unit's saved version.
pub fn kits<'a>(
    judge: Judge<'a>,
    picks: &[Option<Pick<'a>>],
    faction: Option<&str>,
    own: Option<Place>,
) -> Vec<Suggestion> {
    let mut holders = HashMap::default();
    for (place, unit) in judge.library.finished_units() {
        if Some(place) != own && faction.is_none_or(|tag| unit.has_tag(tag)) {
            for buff in judge.rules.buffs.iter().filter(|buff| has_buff(judge, unit, &buff.id)) {
                *holders.entry(buff.id.as_str()).or_default() += 1;
            }
        }
    }
    let empty = (0..picks.len()).filter(|slot| picks[*slot].is_none());
    let open = empty.map(|slot| (slot, Suggester::candidates(judge, slot))).collect();
    let mut suggester = Suggester {
        judge,
        holders,
        suggested: HashMap::default(),
        open,
    };

    let mut suggestions: Vec<Suggestion> = Vec::new();
    for _ in 0..MOST_TRIES {
        let Some((chosen, has_a_rival)) = suggester.best_kit(picks, own) else {
            break;
        };
        let mut fillers = Vec::new();
        for ((slot, candidates), position) in suggester.open.iter_mut().zip(chosen) {
            candidates[position].times_suggested += 1;
            for key in candidates[position]
                .filler
                .ability(judge)
                .grants
                .iter()
                .flat_map(repeat_keys)
            {
                *suggester.suggested.entry(key).or_default() += 1;
            }
            fillers.push((*slot, candidates[position].filler.clone()));
        }
        let is_news = !fillers.is_empty() && suggestions.iter().all(|earlier| earlier.fillers != fillers);
        if is_news && !has_a_rival {
            let reason = suggester.reason(&fillers, faction);
            suggestions.push(Suggestion { fillers, reason });
        }
        if suggestions.len() == MOST_KITS {
            break;
        }
    }
    suggestions
}
