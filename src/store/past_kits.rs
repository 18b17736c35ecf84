//! The kits that units had on the day of a game, which the history knows.

use super::Store;
use super::history::stored_change;
use crate::model::game::{Game, Kits};
use crate::roster::results::note_kits;

impl Store {
    /// Notes each unit's kit as it was at the game's time, or at the end of its day. Where the history does not reach
    /// so far, or the unit was not in the library yet, it is today's.
    pub fn note_kits(&self, games: &mut [Game]) -> Kits {
        let moment = |game: &Game| match (game.date.as_str(), game.time.as_str()) {
            ("", _) => "9999".to_owned(),
            (date, "") => format!("{date} 24:00"),
            (date, time) => format!("{date} {time}"),
        };
        let mut newest_first: Vec<(String, &mut Game)> = games.iter_mut().map(|game| (moment(game), game)).collect();
        newest_first.sort_by(|(one, _), (other, _)| other.cmp(one));

        let mut kits = Kits::new();
        let log = self.log();
        let mut steps = log.steps().into_iter().peekable();
        let mut then = self.roster_to_compare(self.library().clone());
        'games: for (moment, game) in newest_first {
            let mut earlier = None;
            while let Some(step) = steps.next_if(|step| {
                step.time()
                    .is_none_or(|time| self.home.clock.date_and_time(time) > moment)
            }) {
                let Some(change) = stored_change(&log, &step) else {
                    break 'games;
                };
                change
                    .inverse()
                    .apply(earlier.get_or_insert_with(|| then.library().clone()));
            }
            // How long the library had been as its oldest step found it is not known.
            if steps.peek().is_none() {
                break;
            }
            if let Some(library) = earlier {
                then = self.roster_to_compare(library);
            }
            note_kits(then.judge(), std::slice::from_mut(game), &mut kits);
        }
        note_kits(self.judge(), games, &mut kits);
        kits
    }
}
