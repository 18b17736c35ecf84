//! What an import would do to the results. It adds games and takes corrections, and never deletes one.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::model::Library;
use crate::model::game::{Game, Kits};
use crate::roster::results;
use crate::rules::Judge;

#[derive(Clone, Debug, Default)]
pub struct GamesPlan {
    pub added: Vec<Game>,
    pub corrected: Vec<Game>,
    /// Their versions of games that I have otherwise, where it is not known that only they changed it. Mine stay.
    pub disputed: Vec<Game>,
    /// How many I have already, or have deleted.
    pub known: usize,
    pub kits: Kits,
}

/// Whether two games that are otherwise alike may be one. Two with different times are two.
fn may_be_at_one_time(one: &Game, other: &Game) -> bool {
    one.time.is_empty() || other.time.is_empty() || one.time == other.time
}

impl GamesPlan {
    /// `bases` are games as their author got them.
    pub fn new<'b>(mine: &Library, theirs: &Library, bases: impl Iterator<Item = &'b Game>) -> GamesPlan {
        let mut plan = GamesPlan::default();
        if theirs.results.is_empty() {
            return plan;
        }
        plan.kits = theirs.kits.clone();
        let mut base_by_id = HashMap::default();
        for base in bases {
            base_by_id.entry(&*base.id).or_insert(base);
        }
        let my_ids: HashMap<&str, &Game> = mine.results.iter().map(|game| (&*game.id, game)).collect();
        let their_ids: HashSet<&str> = theirs.results.iter().map(|game| &*game.id).collect();
        let deleted: HashSet<&str> = mine.deleted_results.iter().map(String::as_str).collect();
        // One game may have come under two ids: typed in and on a form, or from a sheet saved in two formats.
        let mut unclaimed: HashMap<_, Vec<&Game>> = HashMap::default();
        for game in mine
            .results
            .iter()
            .filter(|game| game.id.is_empty() || !their_ids.contains(&*game.id))
        {
            unclaimed.entry((&game.date, game.line_up())).or_default().push(game);
        }
        for game in &theirs.results {
            if !game.id.is_empty()
                && let Some(my_game) = my_ids.get(&*game.id)
            {
                plan.compare(base_by_id.get(&*game.id).copied(), my_game, game);
                continue;
            }
            let alike = unclaimed.entry((&game.date, game.line_up())).or_default();
            if deleted.contains(&*game.id) {
                plan.known += 1;
            } else if let Some(index) = alike.iter().position(|other| may_be_at_one_time(game, other)) {
                alike.swap_remove(index);
                plan.known += 1;
            } else {
                plan.added.push(game.clone());
            }
        }
        plan
    }

    fn compare(&mut self, base: Option<&Game>, mine: &Game, theirs: &Game) {
        let mut merged = mine.clone();
        if theirs.note.contains(&mine.note) {
            merged.note.clone_from(&theirs.note);
        }
        let is_as_base = |game: &Game| base.is_some_and(|base| base.has_result_of(game));
        if !mine.has_result_of(theirs) && !is_as_base(theirs) {
            if !is_as_base(mine) {
                return self.disputed.push(theirs.clone());
            }
            merged.date.clone_from(&theirs.date);
            merged.sides.clone_from(&theirs.sides);
        }
        if merged == *mine {
            self.known += 1;
        } else {
            self.corrected.push(merged);
        }
    }

    pub fn arriving(&self) -> impl Iterator<Item = &Game> {
        self.corrected.iter().chain(&self.added)
    }

    /// After the records have been merged into `target`, some of them under `new_ids`.
    pub(super) fn carry_out(&self, mine: Judge, target: &mut Library, new_ids: &BTreeMap<String, String>) {
        let mut games: Vec<Game> = self.added.clone();
        let mut kits = self.kits.clone();
        follow_new_ids(&mut games, &mut kits, new_ids);
        games.extend(self.corrected.iter().cloned());
        if games.is_empty() {
            return;
        }
        mine.with_library(target, |after| results::note_kits(after, &mut games, &mut kits));
        results::put(target, games, kits);
    }
}

pub(super) fn follow_new_ids(games: &mut [Game], kits: &mut Kits, new_ids: &BTreeMap<String, String>) {
    // A kit with other ids in it is another kit.
    let mut new_keys = HashMap::default();
    for (key, mut kit) in std::mem::take(kits) {
        for ability in &mut kit {
            if let Some(new) = new_ids.get(&*ability.id) {
                ability.id = new.as_str().into();
                new_keys.insert(key.clone(), format!("{key}-{new}"));
            }
        }
        kits.insert(new_keys.get(&key).cloned().unwrap_or(key), kit);
    }
    for played in games.iter_mut().flat_map(Game::played_mut) {
        if let Some(new) = new_ids.get(&played.id) {
            played.id.clone_from(new);
        }
        if let Some(new) = new_keys.get(&played.kit) {
            played.kit.clone_from(new);
        }
    }
}
