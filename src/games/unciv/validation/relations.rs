//! What is wrong between the objects of a ruleset. Each fault is placed on the mod's own part in it.

use foldhash::HashMap;

use crate::games::unciv::code;
use crate::games::unciv::fields::{Fault, name_span, references};
use crate::games::unciv::files::Mod;
use crate::games::unciv::gather::{KINDS, has_unique_starting};
use crate::games::unciv::judge::Judge;
use crate::games::unciv::known_fields::known;
use crate::games::unciv::ruleset::{Entry, Ruleset};
use crate::games::unciv::types::Legal;
use crate::model::Finding;
use crate::model::text::quote;
use crate::notation::gdx::Node;

struct Checker<'a> {
    judge: Judge<'a>,
    ruleset: &'a Ruleset<'a>,
    the_mod: &'a Mod,
    /// Each after its file's position among the mod's.
    faults: Vec<(usize, Fault)>,
}

pub fn relation_faults(judge: Judge, ruleset: &Ruleset, the_mod: &Mod) -> Vec<(usize, Fault)> {
    let mut checker = Checker {
        judge,
        ruleset,
        the_mod,
        faults: Vec::new(),
    };
    checker.repeated_names();
    for kind in ["tech", "policy", "promotion"] {
        checker.shared_places(kind);
    }
    checker.tech_cycles();
    if judge.knows_all_names {
        checker.starting_units();
        checker.removals();
    }
    checker.faults
}

/// Where an object is drawn: its branch if it is a policy, its column and its row.
fn place<'a>(entry: &Entry<'a>) -> Option<(&'a str, i64, i64)> {
    let number = |node: &Node, key| node.number_of(key).unwrap_or(0.0) as i64;
    let row = number(entry.node, "row");
    match entry.object.sort() {
        "tech" => Some(("", number(entry.holder?, "columnNumber"), row)),
        "policy" => Some((entry.holder_name()?, number(entry.node, "column"), row)),
        "promotion" if entry.node.number_of("row")? >= 0.0 => Some(("", number(entry.node, "column"), row)),
        _ => None,
    }
}

fn any_unit_has(ruleset: &Ruleset, start: &str) -> bool {
    let mut holders = ruleset.all("unit").chain(ruleset.all("unitType"));
    holders.any(|holder| has_unique_starting(holder.node, start))
}

impl Checker<'_> {
    /// Points at this key of the object, or at its name. A base's object is not the mod's to mend.
    fn report(&mut self, entry: &Entry, key: &str, finding: Finding) {
        let span = entry
            .node
            .get(key)
            .map_or(name_span(entry.node), |value| value.span.clone());
        if let Some(file) = entry.own_file {
            self.faults.push((file, Fault::new(span, finding)));
        }
    }

    fn repeated_names(&mut self) {
        for (earlier, later) in &self.ruleset.replaced {
            let name = quote(later.name());
            let are_branches = earlier.holder.is_none() && later.holder.is_none();
            if later.object.kind == "policy" && !are_branches {
                let message = format!("Another policy is named {name} too, and the game allows only one.");
                self.report(later, "name", code::CONTRADICTION.says(message));
            } else if let Some(file) = earlier.own_file {
                let line = self.the_mod.files[file].line_of(later.node.span.start);
                let message = format!("The game keeps only the last {name}, so the one on line {line} replaces this.");
                self.report(earlier, "name", code::REPEATED_NAME.says(message));
            }
        }
    }

    fn shared_places(&mut self, kind: &str) {
        let mut entries: Vec<Entry> = self.ruleset.all(kind).collect();
        entries.sort_by_key(|entry| (entry.own_file, entry.node.span.start));
        let mut taken = HashMap::default();
        for entry in entries {
            let Some(place) = place(&entry) else { continue };
            let first = *taken.entry(place).or_insert(entry.name());
            if first != entry.name() {
                let message = format!("This {kind} is in the same row and column as {}.", quote(first));
                self.report(&entry, "row", code::SAME_PLACE.says(message));
            }
        }
    }

    /// A depth-first search with its own stack, since a chain of techs may be of any length.
    fn tech_cycles(&mut self) {
        let ruleset = self.ruleset;
        let mut is_finished: HashMap<&str, bool> = HashMap::default();
        for start in ruleset.all("tech") {
            if is_finished.contains_key(start.name()) {
                continue;
            }
            is_finished.insert(start.name(), false);
            let mut path = vec![(start, start.node.list_of("prerequisites"))];
            while let Some((tech, prerequisites)) = path.last_mut() {
                let tech = *tech;
                let Some(next) = prerequisites.next() else {
                    is_finished.insert(tech.name(), true);
                    path.pop();
                    continue;
                };
                let Some(needed) = next.text().and_then(|name| ruleset.get("tech", name)) else {
                    continue;
                };
                match is_finished.get(needed.name()) {
                    None => {
                        is_finished.insert(needed.name(), false);
                        path.push((needed, needed.node.list_of("prerequisites")));
                    }
                    Some(false) => {
                        let (one, other) = (quote(tech.name()), quote(needed.name()));
                        let message = format!("{one} requires {other}, which cannot be researched before {one}.");
                        if let Some((own, _)) = path.iter().rfind(|(step, _)| step.own_file.is_some()) {
                            self.report(own, "prerequisites", code::CONTRADICTION.says(message));
                        }
                    }
                    Some(true) => {}
                }
            }
        }
    }

    fn starting_units(&mut self) {
        let ruleset = self.ruleset;
        let mut lists = ruleset.all("difficulty").flat_map(|difficulty| difficulty.node.items());
        let is_always_given = lists.any(|list| {
            references(&list.node)
                .iter()
                .any(|(name, _)| *name == "Era Starting Unit")
        });
        let has_a_builder = any_unit_has(ruleset, "Can build [");
        for era in ruleset.all("era") {
            let has_soldiers = is_always_given || era.node.number_of("startingMilitaryUnitCount") != Some(0.0);
            let has_workers = !has_a_builder && era.node.number_of("startingWorkerCount").unwrap_or(0.0) != 0.0;
            for (is_given, key, default) in [
                (has_soldiers, "startingMilitaryUnit", "Warrior"),
                (has_workers, "startingWorkerUnit", "Worker"),
            ] {
                let unit = era.node.text_of(key).unwrap_or(default);
                if is_given && ruleset.get("unit", unit).is_none() {
                    let message = format!("This era's {key} is {}, which the ruleset lacks.", quote(unit));
                    self.report(&era, key, code::BROKEN_REFERENCE.says(message));
                }
            }
        }
    }

    /// What the base's objects still need of that which the mod removes.
    fn removals(&mut self) {
        let Some(options) = self
            .the_mod
            .files
            .iter()
            .position(|file| file.name == "ModOptions.json")
        else {
            return;
        };
        let mut removed_by = HashMap::default();
        for ((kind, name), filter) in &self.ruleset.removed {
            // The game forgets a nation's favoured religion when that is removed.
            if let Some(filter) = filter
                && *kind != "religion"
            {
                removed_by.insert(*name, *filter);
            }
        }
        if removed_by.is_empty() {
            return;
        }
        let entries = KINDS.iter().flat_map(|(_, kind)| self.ruleset.all(kind));
        for entry in entries.filter(|entry| entry.own_file.is_none()) {
            for field in known(entry.object.sort())
                .iter()
                .filter(|field| field.must_exist && !field.names.is_empty())
            {
                for (name, _) in entry.node.get(field.key).map(references).unwrap_or_default() {
                    if let Some(filter) = removed_by.get(name)
                        && !Legal::new(field.names, self.judge.docs, self.judge.names).has(name)
                    {
                        let (name, user) = (quote(name), quote(entry.name()));
                        let message = format!("This removes {name}, which the base's {user} has in its {}.", field.key);
                        let finding = code::BROKEN_REFERENCE.says(message);
                        self.faults.push((options, Fault::new(filter.span.clone(), finding)));
                    }
                }
            }
        }
    }
}

fn lacks(judge: Judge, ruleset: &Ruleset) -> Vec<&'static str> {
    let mut lacking = Vec::new();
    if judge.docs.find_unique("Founds a new city").is_some() && !any_unit_has(ruleset, "Founds a new ") {
        lacking.push("a unit that founds cities");
    }
    let is_open_land = |terrain: Entry| {
        terrain.node.text_of("type") == Some("Land")
            && !terrain.node.is_set("impassable")
            && !terrain.uniques().any(|unique| unique == "Doesn't generate naturally")
    };
    if !ruleset.all("terrain").any(is_open_land) {
        lacking.push("land that units can enter and that maps are made of");
    }
    if ruleset.all("era").next().is_none() {
        lacking.push("an era");
    }
    // Without a file of its own, a ruleset has the game's rewards.
    let has_file = ruleset
        .the_mod
        .is_some_and(|the_mod| the_mod.file("Ruins.json").is_some());
    let is_a_ruin = |improvement: Entry| has_unique_starting(improvement.node, "Provides a random bonus when entered");
    if has_file && ruleset.all("ruin").next().is_none() && ruleset.all("improvement").any(is_a_ruin) {
        lacking.push("rewards for its ruins");
    }
    lacking
}

/// What every game needs and this ruleset lacks, unless its base lacks that too.
pub fn missing_essentials(judge: Judge, ruleset: &Ruleset) -> Vec<Finding> {
    if !judge.knows_all_names {
        return Vec::new();
    }
    let mut lacking = lacks(judge, ruleset);
    if !ruleset.bases.is_empty() && !lacking.is_empty() {
        let before = lacks(judge, &Ruleset::new(None, ruleset.bases));
        lacking.retain(|what| !before.contains(what));
    }
    let finding = |what| code::INCOMPLETE_RULESET.says(format!("This ruleset lacks {what}."));
    lacking.into_iter().map(finding).collect()
}
