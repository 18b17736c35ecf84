//! The results of play, as text and as JSON.

use serde_json::{Value, json};

use super::text::columns;
use crate::model::text::count;
use crate::roster::results::evidence::{Evidence, Tally};
use crate::roster::results::standings::{self, Standing, Subject};
use crate::rules::Judge;

const LISTS: [(Subject, &str, &str); 3] = [
    (Subject::Units, "units", "Unit"),
    (Subject::Abilities, "abilities", "Ability"),
    (Subject::Factions, "factions", "Faction"),
];

pub const HOW_TO_READ: &str = "The dot is the share of games won, and the line spans what luck leaves open. A win may be due to team-mates or players.";

/// `60 games`, and how many of them nobody played.
pub fn size(judge: Judge) -> String {
    let games = &judge.library.results;
    match games.iter().filter(|game| game.simulated).count() {
        0 => count(games.len(), "game"),
        simulated if simulated == games.len() => format!("{}, all simulated", count(games.len(), "game")),
        simulated => format!("{}, {simulated} of them simulated", count(games.len(), "game")),
    }
}

fn standing_json(standing: &Standing) -> Value {
    let total = standing.total();
    let [low, high] = total.interval();
    let part = |tally: Tally| json!({ "games": tally.games, "wins": tally.wins });
    json!({
        "id": standing.id,
        "name": standing.name,
        "deleted": standing.is_deleted,
        "picks": standing.picks.len(),
        "games": total.games,
        "wins": total.wins,
        "draws": total.draws,
        "low": low,
        "high": high,
        "before_change": part(standing.before),
        "since_change": part(standing.since_change),
        "change": standing.change,
        "evidence": standing.evidence.words(),
    })
}

pub fn json(judge: Judge) -> Value {
    let simulated = judge.library.results.iter().filter(|game| game.simulated).count();
    let mut all = json!({ "games": judge.library.results.len(), "simulated": simulated });
    for (subject, key, _) in LISTS {
        all[key] = standings::ranked(judge, subject).iter().map(standing_json).collect();
    }
    all
}

fn row(name: String, picks: String, tally: Tally, evidence: Evidence) -> Vec<String> {
    let remark = if evidence.stands_out() { evidence.words() } else { "" };
    vec![name, picks, tally.in_words(), tally.picture(21), remark.into()]
}

pub fn lines(judge: Judge) -> Vec<String> {
    let mut lines = vec![format!("{}. {HOW_TO_READ}", size(judge))];
    for (subject, _, heading) in LISTS {
        let standings = standings::ranked(judge, subject);
        if standings.is_empty() {
            continue;
        }
        let mut rows = vec![
            [heading, "Picks", "Won", "0%       50%     100%"]
                .map(String::from)
                .to_vec(),
        ];
        for standing in &standings {
            rows.push(row(
                standing.title(),
                standing.picks.len().to_string(),
                standing.since_change,
                standing.evidence,
            ));
            if !standing.change.is_empty() {
                let mut before = row(
                    "  before".into(),
                    String::new(),
                    standing.before,
                    standing.evidence_before,
                );
                before.push(standing.change.clone());
                rows.push(before);
            }
        }
        lines.push(String::new());
        lines.extend(columns(&rows));
        lines.push(standings::conclusion(&standings));
    }
    lines
}
