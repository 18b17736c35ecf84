//! Reading the rows of a sheet of results.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::names::{self, Names};
use super::{ResultsTable, result_cells};
use crate::model::game::{Game, Kits, Outcome, Played, Team};
use crate::model::text::{fold, is_near_miss, join, quote};
use crate::model::{Library, Severity};
use crate::notation::date::{DateOrder, WrittenDate};
use crate::notation::sheet::SheetRow;
use crate::notation::sheet::results::Heading;
use crate::roster::results::{self, short_hash};
use crate::roster::sheet::Problem;

/// What the user says that a name means.
#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// The unit with this id, or this faction.
    Same(String),
    /// Something that the library does not have. The game counts for the others.
    Other,
    /// Its games are not imported.
    LeaveOut,
}

#[derive(Clone, Debug, Default)]
pub struct SheetAnswers {
    /// By `name_key`.
    pub names: BTreeMap<String, Meaning>,
    pub date_order: Option<DateOrder>,
}

/// What some sheets of results say.
#[derive(Default)]
pub struct SheetGames {
    pub games: Vec<Game>,
    pub kits: Kits,
    /// The games of exported rows, as they were exported.
    pub bases: Vec<Game>,
    /// How many rows were imported before.
    pub known: usize,
    pub problems: Vec<Problem>,
    /// Each with where it first stands. Their rows are not among the games.
    pub unknown_names: Vec<(String, String)>,
    /// A date that can be read in two ways.
    pub ambiguous_date: Option<String>,
}

struct Reader<'a> {
    names: Names,
    answers: &'a SheetAnswers,
    known_ids: HashSet<&'a str>,
    /// How often each content of a row has come, since two games may be alike in every cell.
    repeats: HashMap<String, usize>,
    asked: HashSet<String>,
    found: SheetGames,
}

/// One row, with the columns that are read.
struct GameRow<'t> {
    row: &'t SheetRow,
    columns: &'t [(usize, Heading, String)],
}

impl<'t> GameRow<'t> {
    /// The cells under such a heading that are not empty.
    fn cells(&self, heading: Heading) -> impl Iterator<Item = &'t str> {
        let columns = self.columns.iter().filter(move |(_, other, _)| *other == heading);
        columns
            .map(|(index, ..)| self.row.cell(*index))
            .filter(|cell| !cell.is_empty())
    }

    /// Several columns of one kind are one list.
    fn text(&self, heading: Heading) -> String {
        self.cells(heading).collect::<Vec<_>>().join("\n")
    }

    fn first(&self, heading: Heading) -> &'t str {
        self.cells(heading).next().unwrap_or_default()
    }

    fn side_labels(&self) -> Vec<char> {
        let mut labels = Vec::new();
        for (_, heading, _) in self.columns {
            if let Heading::Side(label) = heading
                && !labels.contains(label)
            {
                labels.push(*label);
            }
        }
        labels
    }

    /// All that tells this game from another.
    fn content(&self) -> String {
        let telling = self
            .columns
            .iter()
            .filter(|(_, heading, _)| !matches!(heading, Heading::Note | Heading::Stamp));
        let cells = telling
            .map(|(index, ..)| names::key(self.row.cell(*index)))
            .filter(|cell| !cell.is_empty());
        cells.collect::<Vec<_>>().join("\n")
    }

    fn is_draw(&self) -> bool {
        let says_so = |text: &str| {
            fold(text)
                .split(|c: char| !c.is_alphabetic())
                .any(|word| ["draw", "drawn", "tie", "tied"].contains(&word))
        };
        let cell = self.first(Heading::Draw);
        says_so(cell)
            || ["yes", "y", "x", "true", "1"].contains(&fold(cell).as_str())
            || (self.side_labels().len() > 1 && says_so(self.first(Heading::Winners)))
    }

    /// The text that names each side or several, and how those fared.
    fn sides(&self) -> Result<Vec<(String, Outcome)>, String> {
        let labels = self.side_labels();
        let mut sides = vec![
            (self.text(Heading::Winners), Outcome::Won),
            (self.text(Heading::Losers), Outcome::Lost),
        ];
        if labels.len() > 1 {
            let winner = names::key(self.first(Heading::Winners));
            let winning_label = winner.trim_start_matches("team").trim_start_matches("side").trim();
            sides.clear();
            for label in labels {
                let text = self.text(Heading::Side(label));
                let has_won = winning_label.chars().eq([label]) || (!winner.is_empty() && names::key(&text) == winner);
                sides.push((text, if has_won { Outcome::Won } else { Outcome::Lost }));
            }
            if !self.is_draw() && sides.iter().all(|(_, outcome)| *outcome == Outcome::Lost) {
                return Err("It does not say which side won, by its letter or its number.".into());
            }
        }
        if self.is_draw() {
            for (_, outcome) in &mut sides {
                *outcome = Outcome::Drawn;
            }
        }
        Ok(sides)
    }
}

impl Reader<'_> {
    fn report(&mut self, severity: Severity, spot: String, message: String) {
        self.found.problems.push(Problem {
            severity,
            spot,
            message,
        });
    }

    /// A column `Winner` may hold the children's names. So a column of names is read only if it has a unit in it, or if
    /// it is the only one for its side in a sheet that has.
    fn columns_to_read(&self, table: &ResultsTable, mine: &Library) -> Vec<(usize, Heading, String)> {
        let is_a_unit = |name: &&str| {
            self.names.is_known(name)
                || self.names.find(name).is_some()
                || mine.units.iter().take(500).any(|unit| is_near_miss(name, &unit.name))
        };
        let names_a_unit = |index: usize| {
            table
                .rows
                .iter()
                .take(200)
                .any(|row| self.names.split(row.cell(index)).iter().flatten().any(is_a_unit))
        };
        let holds_names = |heading: &Heading| matches!(heading, Heading::Winners | Heading::Losers | Heading::Side(_));
        let of_units: Vec<&(usize, Heading, String)> = table
            .columns
            .iter()
            .filter(|(index, heading, _)| holds_names(heading) && names_a_unit(*index))
            .collect();
        let mut columns = table.columns.clone();
        columns.retain(|column @ (_, heading, _)| {
            let has_no_better = || of_units.iter().all(|(_, other, _)| other != heading);
            !holds_names(heading) || of_units.contains(&column) || (!of_units.is_empty() && has_no_better())
        });
        columns
    }

    /// `None` where a name has yet to be asked about.
    fn sides(&mut self, row: &GameRow, spot: &str) -> Result<Option<Vec<Team>>, String> {
        let (mut sides, mut is_complete) = (Vec::new(), true);
        for (text, outcome) in row.sides()? {
            for names in self.names.split(&text) {
                let mut units = Vec::new();
                for name in names {
                    match (self.names.find(name), self.answers.names.get(&names::key(name))) {
                        (Some(played), _) => units.push(played.clone()),
                        (None, Some(Meaning::LeaveOut)) => return Err(format!("It names {}.", quote(name))),
                        (None, Some(Meaning::Other)) => units.push(Played {
                            name: name.to_owned(),
                            ..Played::default()
                        }),
                        (None, _) => {
                            is_complete = false;
                            if self.asked.insert(names::key(name)) {
                                self.found.unknown_names.push((name.to_owned(), spot.to_owned()));
                            }
                        }
                    }
                }
                sides.push(Team::new(outcome, units));
            }
        }
        Ok(is_complete.then_some(sides))
    }

    /// The date and the time, of which either may be empty. `None` where the order has yet to be asked about.
    fn moment(&mut self, row: &GameRow, order: Option<DateOrder>) -> Result<Option<[String; 2]>, String> {
        let stamp = row.first(Heading::Timestamp);
        let text = Some(row.first(Heading::Date))
            .filter(|text| !text.is_empty())
            .unwrap_or(stamp);
        if text.is_empty() {
            return Ok(Some(Default::default()));
        }
        let written = WrittenDate::read(text).ok_or(format!("{} is no date.", quote(text)))?;
        let Some(date) = written.date(order) else {
            self.found.ambiguous_date.get_or_insert(text.to_owned());
            return Ok(None);
        };
        let sent_that_day = WrittenDate::read(stamp).filter(|sent| sent.date(order) == Some(date));
        let time = written.time.or(sent_that_day.and_then(|sent| sent.time));
        Ok(Some([
            date.to_string(),
            time.map(|time| time.format("%H:%M").to_string()).unwrap_or_default(),
        ]))
    }

    /// The game that an exported row began as. A row that was copied to make another game is a new one.
    fn exported_game(&mut self, row: &GameRow) -> Option<Game> {
        let mut library: Library = serde_json::from_str(row.first(Heading::Stamp)).ok()?;
        let game = library.results.pop()?;
        if !game.id.is_empty() && self.repeats.insert(game.id.clone(), 1).is_some() {
            return None;
        }
        self.found.kits.append(&mut library.kits);
        self.found.bases.push(game.clone());
        Some(game)
    }

    fn read_row(&mut self, row: &GameRow, spot: &str, order: Option<DateOrder>) -> Result<(), String> {
        let content = row.content();
        if content.is_empty() {
            return Ok(());
        }
        let mut game = self.exported_game(row).unwrap_or_default();
        let is_exported = !game.sides.is_empty();
        if !is_exported {
            let repeats = self.repeats.entry(content.clone()).or_default();
            *repeats += 1;
            game.id = format!("s{}", short_hash(&format!("{content}\n{repeats}")));
            if self.known_ids.contains(&*game.id) {
                self.found.known += 1;
                return Ok(());
            }
        }
        let is_as_exported = is_exported
            && result_cells(&game)
                == [Heading::Winners, Heading::Losers, Heading::Draw].map(|heading| row.text(heading));
        let sides = if is_as_exported {
            Some(game.sides.clone())
        } else {
            self.sides(row, spot)?
        };
        let (Some([date, time]), Some(mut sides)) = (self.moment(row, order)?, sides) else {
            return Ok(());
        };
        for played in sides.iter_mut().flat_map(|side| &mut side.units) {
            if let Some(exported) = game.played().find(|exported| exported.identity() == played.identity()) {
                played.clone_from(exported);
            }
        }
        if !is_exported {
            game.time = time;
        }
        game.date = date;
        game.note = row.text(Heading::Note);
        game.sides = sides;
        results::check(&game).map_err(|refusal| refusal.to_string())?;
        self.found.games.push(game);
        Ok(())
    }

    fn read_table(&mut self, table: &ResultsTable, mine: &Library) {
        let columns = self.columns_to_read(table, mine);
        if !table.rows.is_empty() && columns.iter().all(|(_, heading, _)| *heading != Heading::Winners) {
            let message = "These results name none of your units or factions, so they are not read.";
            return self.report(Severity::Error, table.spot(None), message.into());
        }
        if columns.iter().all(|(_, heading, _)| *heading != Heading::Stamp) {
            let headings = join(columns.iter().map(|(.., title)| quote(title)), "and");
            self.report(
                Severity::Note,
                table.spot(None),
                format!("Only the columns {headings} are read."),
            );
        }
        let rows: Vec<GameRow> = table
            .rows
            .iter()
            .map(|row| GameRow { row, columns: &columns })
            .collect();
        let dates = rows
            .iter()
            .flat_map(|row| [Heading::Date, Heading::Timestamp].map(|heading| row.first(heading)));
        let mut orders: Vec<DateOrder> = dates.filter_map(|text| WrittenDate::read(text)?.order()).collect();
        orders.dedup();
        let proven = if orders.len() == 1 { orders.pop() } else { None };
        for row in &rows {
            let spot = table.spot(Some(row.row));
            if let Err(reason) = self.read_row(row, &spot, self.answers.date_order.or(proven)) {
                self.report(Severity::Warning, spot, format!("This game is left out. {reason}"));
            }
        }
    }
}

/// `theirs` has the units that come in the same file.
pub fn read(mine: &Library, theirs: &Library, tables: &[ResultsTable], answers: &SheetAnswers) -> SheetGames {
    if tables.is_empty() {
        return SheetGames::default();
    }
    let mut names = Names::of(&[mine, theirs], &mine.results);
    for (name, meaning) in &answers.names {
        if let Meaning::Same(meant) = meaning {
            let is_an_id = mine.units.iter().chain(&theirs.units).any(|unit| *unit.id == **meant);
            let played = if is_an_id {
                Some(Played::unit(meant))
            } else {
                names.find(meant).cloned()
            };
            if let Some(played) = played {
                names.answer(name, played);
            }
        }
    }
    let ids = mine.results.iter().map(|game| &game.id).chain(&mine.deleted_results);
    let mut reader = Reader {
        names,
        answers,
        known_ids: ids.map(String::as_str).collect(),
        repeats: HashMap::default(),
        asked: HashSet::default(),
        found: SheetGames::default(),
    };
    for table in tables {
        reader.read_table(table, mine);
    }
    reader.found
}
