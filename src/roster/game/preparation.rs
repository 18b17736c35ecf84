//! What the game needs before its forms can take a roster: the budget, and the owner's own icons.

use foldhash::HashSet;

use super::entry_form::has_forms;
use crate::model::text::{MOST_JOINED, join, quote};
use crate::model::{Icon, Kind, Library};
use crate::roster::view::card::icon_uses;
use crate::roster::view::diff::{Task, Verb};
use crate::rules::Judge;

#[derive(Clone, Default)]
pub struct Preparation {
    /// The game's budget, and the library's.
    budget: Option<[i64; 2]>,
    icons: Vec<Icon>,
}

impl Preparation {
    /// What is left of it, for these tasks.
    pub fn of(judge: Judge, tasks: &[Task]) -> Preparation {
        let mut preparation = Preparation::default();
        if !has_forms(judge) {
            return preparation;
        }
        let entered = &judge.library.entered;
        if let (Some(in_game), Some(here)) = (entered.budget.or(judge.rules.options.budget), judge.options.cap())
            && in_game != here
        {
            preparation.budget = Some([in_game, here]);
        }
        let mut known: HashSet<&str> = entered.icons.iter().map(String::as_str).collect();
        known.extend(entered.units.iter().map(|unit| &*unit.look));
        known.extend(entered.abilities.iter().map(|ability| &*ability.icon));
        for task in tasks.iter().filter(|task| task.verb != Verb::Delete) {
            for id in task.record.references() {
                if let Some(place) = judge.place_of(Kind::Icon, id)
                    && known.insert(id)
                {
                    preparation.icons.push(judge.library.icons[place.index].clone());
                }
            }
        }
        preparation
    }

    pub fn is_empty(&self) -> bool {
        self.budget.is_none() && self.icons.is_empty()
    }

    /// A sentence for each thing to do.
    pub fn steps(&self) -> Vec<String> {
        let mut steps = Vec::new();
        if let Some([in_game, here]) = self.budget {
            steps.push(format!("Change the dimension's budget from {in_game} to {here}."));
        }
        let mut uses: Vec<String> = self.icons.iter().map(icon_uses).collect();
        uses.sort();
        uses.dedup();
        for tagged in uses {
            let icons = self.icons.iter().filter(|icon| icon_uses(icon) == tagged);
            let names: Vec<String> = icons.map(|icon| quote(icon.label())).collect();
            for names in names.chunks(MOST_JOINED) {
                steps.push(format!(
                    "Unless the game's grid has them, add icons of your own, tagged for {tagged}: {}.",
                    join(names, "and")
                ));
            }
        }
        steps
    }

    pub fn note_as_done(&self, library: &mut Library) {
        let entered = &mut library.entered;
        if let Some([_, here]) = self.budget {
            entered.budget = Some(here);
        }
        entered.icons.extend(self.icons.iter().map(|icon| icon.id.to_string()));
        entered.keep_replaced_values();
    }
}
