//! Factions, or single units, side by side. These are facts of the design: the game does not say what any is worth.

use foldhash::HashSet;

use crate::model::own::decimal_text;
use crate::model::text::{capital, plural};
use crate::model::{Ability, Grant, Kind, Mode, Place, UseCost};
use crate::roster::results::evidence::Tally;
use crate::roster::results::standings::{self, Subject};
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Source, describe};

pub const NOT_COUNTED: &str = "Platform abilities are not counted: the game does not publish what they do.";
const BAR: char = '▄';
const LONGEST_BAR: usize = 8;

/// A column of the comparison.
pub struct Group {
    pub name: String,
    /// `None` for a single unit, and for those that are in no faction.
    pub faction: Option<String>,
    pub units: Vec<Place>,
    /// Each unit's abilities, so that one which three units have is here three times.
    abilities: Vec<Place>,
}

/// What one group has in one row.
#[derive(Clone, Default)]
pub struct Figure {
    /// `None` where there is nothing to count.
    pub number: Option<f64>,
    pub text: String,
    /// What was counted.
    pub places: Vec<Place>,
}

/// A row of the comparison.
pub struct Measure {
    /// Its name in JSON. Empty for a row that has only text.
    pub key: String,
    pub label: String,
    /// How it is counted, with any assumption.
    pub method: String,
    /// One for each group.
    pub figures: Vec<Figure>,
    has_bars: bool,
}

pub struct SideBySide {
    pub groups: Vec<Group>,
    pub measures: Vec<Measure>,
}

fn distinct(places: impl IntoIterator<Item = Place>) -> Vec<Place> {
    let mut seen = HashSet::default();
    places.into_iter().filter(|place| seen.insert(*place)).collect()
}

impl Figure {
    fn count(number: usize, places: impl IntoIterator<Item = Place>) -> Figure {
        Figure {
            number: Some(number as f64),
            text: number.to_string(),
            places: distinct(places),
        }
    }

    fn sum(values: Vec<(Place, f64)>) -> Figure {
        if values.is_empty() {
            return Figure::default();
        }
        let sum: f64 = values.iter().map(|(_, value)| value).sum();
        Figure {
            number: Some(sum),
            text: decimal_text(sum),
            places: distinct(values.into_iter().map(|(place, _)| place)),
        }
    }

    fn mean(values: Vec<(Place, f64)>) -> Figure {
        let count = values.len() as f64;
        let mut figure = Figure::sum(values);
        if let Some(number) = &mut figure.number {
            *number /= count;
            figure.text = format!("{number:.1}");
        }
        figure
    }
}

impl Group {
    fn new(judge: Judge, name: &str, faction: Option<&str>, units: Vec<Place>) -> Group {
        let ids = units
            .iter()
            .flat_map(|unit| judge.library.units[unit.index].slots.ids());
        Group {
            name: name.to_owned(),
            faction: faction.map(String::from),
            abilities: ids.filter_map(|id| judge.place(id)).collect(),
            units,
        }
    }

    fn composed<'a>(&self, judge: Judge<'a>) -> impl Iterator<Item = (Place, &'a Ability)> {
        let places = self.abilities.iter().filter(|place| place.kind == Kind::Ability);
        places.map(move |place| (*place, &judge.library.abilities[place.index]))
    }

    fn grants<'a>(&self, judge: Judge<'a>) -> impl Iterator<Item = (Place, &'a Grant)> {
        self.composed(judge)
            .flat_map(|(place, ability)| ability.grants.iter().map(move |grant| (place, grant)))
    }

    /// Its units that have a buff.
    pub fn units_with(&self, judge: Judge, buff: &str) -> Vec<Place> {
        let has_it = |id: &str| match judge.pick(id).map(|pick| pick.source) {
            Some(Source::Composed(ability)) => ability.grants.iter().any(|grant| *grant.buff == *buff),
            _ => false,
        };
        let mut units = self.units.clone();
        units.retain(|unit| judge.library.units[unit.index].slots.ids().any(has_it));
        units
    }
}

impl Measure {
    /// The figure, with a bar that is longest for the largest in the row.
    pub fn cell(&self, column: usize) -> String {
        let figure = &self.figures[column];
        if figure.text.is_empty() {
            return "–".into();
        }
        let largest = self
            .figures
            .iter()
            .filter_map(|figure| figure.number)
            .fold(0.0, f64::max);
        match figure.number {
            Some(number) if self.has_bars && self.figures.len() > 1 && number > 0.0 => {
                let length = (number / largest * LONGEST_BAR as f64).round().max(1.0) as usize;
                format!("{:<4} {}", figure.text, BAR.to_string().repeat(length))
            }
            _ => figure.text.clone(),
        }
    }
}

/// A cell's figure, and its bar.
pub fn split_bar(cell: &str) -> (&str, &str) {
    cell.split_at(cell.trim_end_matches(BAR).len())
}

impl SideBySide {
    /// The factions, and then any units that are in none.
    pub fn of_factions(judge: Judge) -> SideBySide {
        let library = judge.library;
        let members = |faction: Option<&str>| -> Vec<Place> {
            let units = library
                .finished_units()
                .filter(|(_, unit)| library.faction_of(unit) == faction);
            units.map(|(place, _)| place).collect()
        };
        let mut groups = Vec::new();
        for faction in &library.factions {
            groups.push(Group::new(judge, faction, Some(faction), members(Some(faction))));
        }
        let others = members(None);
        if groups.is_empty() || !others.is_empty() {
            let name = if groups.is_empty() { "all" } else { "no faction" };
            groups.push(Group::new(judge, name, None, others));
        }
        let mut table = SideBySide {
            groups,
            measures: Vec::new(),
        };
        let units = capital(&plural(&judge.rules.terms.unit));
        table.add("", &units, "Ideas are not counted.", |group| {
            Figure::count(group.units.len(), group.units.clone())
        });
        table.add_facts(judge);
        table.add_results(judge, Subject::Factions, |group| group.faction.clone());
        table
    }

    pub fn of_units(judge: Judge, units: &[Place]) -> SideBySide {
        let groups = units
            .iter()
            .map(|unit| Group::new(judge, &judge.title(*unit), None, vec![*unit]));
        let mut table = SideBySide {
            groups: groups.collect(),
            measures: Vec::new(),
        };
        for slot in judge.slots() {
            table.add("", &slot.name, "", |group| {
                let pick = judge.library.units[group.units[0].index]
                    .slots
                    .get(&slot.key)
                    .and_then(|id| judge.pick(id));
                let places = Vec::from_iter(pick.and_then(|pick| judge.place(pick.id())));
                Figure {
                    number: None,
                    text: pick.map(|pick| pick.title()).unwrap_or_default(),
                    places,
                }
            });
        }
        table.add("", "Points", "", |group| Figure {
            number: None,
            text: judge.points(&judge.library.units[group.units[0].index]).to_string(),
            places: group.units.clone(),
        });
        table.add_facts(judge);
        table.add_results(judge, Subject::Units, |group| {
            Some(judge.library.id(group.units[0]).to_string())
        });
        table
    }

    /// A row with a key has bars.
    fn add(&mut self, key: &str, label: &str, method: &str, figure: impl Fn(&Group) -> Figure) {
        self.measures.push(Measure {
            key: key.to_owned(),
            label: label.to_owned(),
            method: method.to_owned(),
            figures: self.groups.iter().map(figure).collect(),
            has_bars: !key.is_empty(),
        });
    }

    fn add_facts(&mut self, judge: Judge) {
        if judge.rules.mode() == Mode::Compose {
            self.add_use_costs(judge);
            self.add_grants(judge);
        }
        for name in judge.own_columns() {
            let value = |place: Place| judge.library.own(place)?.get(name);
            let values: Vec<_> = judge.library.places().filter_map(value).collect();
            // A few texts, such as "?", do not stop a column from being one of numbers.
            if values.iter().filter(|value| value.as_number().is_some()).count() * 2 > values.len() {
                let method = "The sum of its numbers, over the units and each unit's abilities. Texts are not counted.";
                self.add(&format!("own.{name}"), &format!("{name}, total"), method, |group| {
                    let places = group.units.iter().chain(&group.abilities);
                    Figure::sum(
                        places
                            .filter_map(|place| Some((*place, value(*place)?.as_number()?)))
                            .collect(),
                    )
                });
            }
        }
    }

    /// A number that a slot fixes would be the same in every column.
    fn add_use_costs(&mut self, judge: Judge) {
        for slot in judge
            .rules
            .slot_kinds()
            .filter_map(|slot| GrantRules::of(judge.rules, &slot.takes))
        {
            for cost in UseCost::ALL.into_iter().filter(|cost| !slot.fixes(*cost)) {
                let key = format!("{}_{}", slot.slot.key.to_lowercase(), cost.field().key());
                let label = format!("{}: {}", slot.slot.name, cost.heading().replace("Cool", "cool"));
                self.add(
                    &key,
                    &label,
                    "The average. An ability counts once for each unit that has it.",
                    |group| {
                        let of_slot = group
                            .composed(judge)
                            .filter(|(_, ability)| *ability.slot == slot.slot.takes);
                        Figure::mean(
                            of_slot
                                .filter_map(|(place, ability)| {
                                    Some((place, describe::use_cost(judge.rules, ability, cost)? as f64))
                                })
                                .collect(),
                        )
                    },
                );
            }
        }
    }

    fn add_grants(&mut self, judge: Judge) {
        self.add(
            "duration",
            "Duration, turns",
            "The average for a grant. One that is always on is not counted.",
            |group| {
                let is_timed = |place: &Place| {
                    judge
                        .rules
                        .envelope(&judge.library.abilities[place.index].slot)
                        .is_some_and(|(_, envelope)| envelope.max_duration.is_some())
                };
                let timed = group.grants(judge).filter(|(place, _)| is_timed(place));
                Figure::mean(
                    timed
                        .filter_map(|(place, grant)| Some((place, grant.duration? as f64)))
                        .collect(),
                )
            },
        );
        let method = "The average for a grant with a radius. It assumes an open board, with no edge in reach.";
        self.add("hexes", "Hexes reached", method, |group| {
            let radii = group
                .grants(judge)
                .filter_map(|(place, grant)| Some((place, grant.radius.filter(|radius| *radius > 0)? as f64)));
            Figure::mean(
                radii
                    .map(|(place, radius)| (place, 3.0 * radius * (radius + 1.0)))
                    .collect(),
            )
        });
        for target in &judge.rules.targets {
            let (key, label) = (
                format!("grants_on_{}", target.id.to_lowercase()),
                format!("Grants on {}", target.label()),
            );
            self.add(
                &key,
                &label,
                "The total. An ability counts once for each unit that has it.",
                |group| {
                    let places: Vec<Place> = group
                        .grants(judge)
                        .filter(|(_, grant)| *grant.target == target.id)
                        .map(|(place, _)| place)
                        .collect();
                    Figure::count(places.len(), places)
                },
            );
        }
        let method = format!("How many of the {} buffs are granted at all.", judge.rules.buffs.len());
        self.add("buffs_covered", "Buffs covered", &method, |group| {
            let buffs: HashSet<&str> = group.grants(judge).map(|(_, grant)| &*grant.buff).collect();
            Figure::count(buffs.len(), group.grants(judge).map(|(place, _)| place))
        });
        self.add(
            "not_counted",
            "Platform abilities",
            "How many of their abilities are the platform's.",
            |group| {
                let places: Vec<Place> = group
                    .abilities
                    .iter()
                    .copied()
                    .filter(|place| place.kind == Kind::Platform)
                    .collect();
                let text = if places.is_empty() {
                    String::new()
                } else {
                    places.len().to_string()
                };
                Figure {
                    text,
                    ..Figure::count(places.len(), places)
                }
            },
        );
        if let Some(measure) = self.measures.last_mut() {
            measure.has_bars = false;
        }
    }

    fn add_results(&mut self, judge: Judge, subject: Subject, id_of: impl Fn(&Group) -> Option<String>) {
        if judge.library.results.is_empty() || self.groups.iter().all(|group| id_of(group).is_none()) {
            return;
        }
        let standings = standings::ranked(judge, subject);
        let figure = |group: &Group, text: fn(Tally) -> String| {
            let id = id_of(group);
            let standing = standings.iter().find(|standing| Some(&standing.id) == id.as_ref());
            let text = standing.map(|standing| text(standing.since_change)).unwrap_or_default();
            Figure {
                number: None,
                text,
                places: group.units.clone(),
            }
        };
        let is_simulated = judge.library.results.iter().any(|game| game.simulated);
        let label = if is_simulated { "Won (simulated)" } else { "Games won" };
        let method = "A game with it on both sides is not counted, nor a unit's games before its last change.";
        self.add("", label, method, |group| figure(group, Tally::in_words));
        let method = "From no wins on the left to all on the right. The line spans what luck leaves open.";
        self.add("", "Likely range", method, |group| {
            figure(group, |tally| tally.picture(13))
        });
    }
}
