//! What has to be asked about an incoming file before it can be read: names and dates that could mean two things.

use foldhash::HashSet;

use super::import::Answers;
use crate::model::Library;
use crate::model::text::{capital, is_near_miss, nearest, quote};
use crate::roster::change::factions;
use crate::roster::results::sheet::{Meaning, SheetGames, name_key};
use crate::rules::Judge;

/// More than these are asked about once the first have been answered.
const MOST_ASKED: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub enum OpenQuestion {
    /// A tag of theirs, and the faction of mine that it nearly is.
    Faction { tag: String, faction: String },
    /// A name in a sheet of results, where it stands, and the id of the unit or the faction that it is most like.
    Name {
        name: String,
        spot: String,
        likely: Option<String>,
    },
    /// One of the dates that can be read with the day or the month first.
    DateOrder(String),
}

impl OpenQuestion {
    pub fn text(&self, mine: Judge) -> String {
        match self {
            OpenQuestion::Faction { tag, faction } => {
                format!(
                    "It has the tag {}, and you have the faction {}.",
                    quote(tag),
                    quote(faction)
                )
            }
            OpenQuestion::Name { name, spot, .. } => {
                let how_many = if mine.named(name) > 1 {
                    "several things of yours have"
                } else {
                    "no unit of yours has"
                };
                format!("{} names {}, and {how_many} that name.", capital(spot), quote(name))
            }
            OpenQuestion::DateOrder(date) => format!("The date {} can be read in two ways.", quote(date)),
        }
    }
}

/// Their tags that are nearly a faction of mine, and that none of my units has.
fn near_misses(mine: Judge, theirs: &Library) -> Vec<(String, String)> {
    if mine.library.factions.is_empty() {
        return Vec::new();
    }
    let my_tags: HashSet<String> = mine.library.unit_tags().into_iter().map(str::to_lowercase).collect();
    let new_tags = theirs
        .unit_tags()
        .into_iter()
        .filter(|tag| !my_tags.contains(&tag.to_lowercase()));
    new_tags
        .filter_map(|tag| Some((tag.to_owned(), mine.faction_meant_by(tag)?.to_owned())))
        .collect()
}

/// Renames those that the user has said are my factions.
pub(super) fn mend_factions(mine: Judge, theirs: &mut Library, answers: &Answers) {
    for (tag, _) in near_misses(mine, theirs) {
        if let Some(Meaning::Same(meant)) = answers.sheet.names.get(&name_key(&tag))
            && let Some(faction) = mine.library.faction(meant)
        {
            factions::rename(theirs, &tag, faction);
        }
    }
}

fn likeliest(mine: &Library, name: &str) -> Option<String> {
    let near = nearest(name, mine.units.iter().map(|unit| &*unit.name));
    let unit = mine.units.iter().find(|unit| Some(&*unit.name) == near);
    let faction = mine.factions.iter().find(|faction| is_near_miss(name, faction));
    unit.map(|unit| unit.id.to_string()).or(faction.cloned())
}

pub(super) fn open_questions(
    mine: Judge,
    theirs: &Library,
    games: &SheetGames,
    answers: &Answers,
) -> Vec<OpenQuestion> {
    let mut questions = Vec::new();
    for (tag, faction) in near_misses(mine, theirs) {
        if answers.sheet.names.get(&name_key(&tag)) != Some(&Meaning::Other) {
            questions.push(OpenQuestion::Faction { tag, faction });
        }
    }
    questions.extend(games.ambiguous_date.clone().map(OpenQuestion::DateOrder));
    for (name, spot) in games.unknown_names.iter().take(MOST_ASKED).cloned() {
        let likely = likeliest(mine.library, &name);
        questions.push(OpenQuestion::Name { name, spot, likely });
    }
    questions
}
