//! Three co-authors edit at random, and return their sheets in any order.

use std::collections::BTreeMap;

use fastrand::Rng;
use proptest::prelude::*;

use super::Setup;
use super::merging::{ABILITIES_CSV, table_of, text_of};
use super::senders::{asks_who, from};
use crate::model::{Field, Value};
use crate::roster::change::merge::plan::Side;
use crate::store::Store;
use crate::store::import::{Answers, Previous};
use crate::store::incoming::IncomingFile;
use crate::testing::{random, seeded};

/// The fields that the authors edit, with their columns.
const COLUMNS: [(Field, &str); 3] = [
    (Field::Name, "Name"),
    (Field::BpCost, "BP cost"),
    (Field::Cooldown, "Cooldown"),
];
const ACTIVES: [&str; 3] = ["line-noise", "fast-path", "cache-hit"];

/// For an ability's id and a field, a value.
type Values = BTreeMap<(String, Field), String>;

struct Author {
    name: &'static str,
    /// The rows of their sheet, headings first.
    rows: Vec<Vec<String>>,
    /// What the sheet has held so far, oldest first. The last is what I have had from them.
    versions: Vec<Values>,
    outbox: Vec<Vec<Vec<String>>>,
}

fn column(rows: &[Vec<String>], heading: &str) -> usize {
    rows[0].iter().position(|other| other == heading).unwrap()
}

/// A row that has been cleared has none.
fn values_in(rows: &[Vec<String>]) -> Values {
    let mut values = Values::new();
    for row in rows.iter().filter(|row| !row[column(rows, "Name")].is_empty()) {
        let id = &row[column(rows, "Id")];
        if !ACTIVES.contains(&id.as_str()) {
            continue;
        }
        for (field, heading) in COLUMNS {
            values.insert((id.clone(), field), row[column(rows, heading)].clone());
        }
    }
    values
}

fn new_value(random: &mut Rng, field: Field) -> String {
    match field {
        Field::Name => format!("Name {}", random.u32(..)),
        _ => random.u8(2..6).to_string(),
    }
}

impl Author {
    fn work(&mut self, random: &mut Rng) {
        let (id, (field, heading)) = (*random::one(random, &ACTIVES), *random::one(random, &COLUMNS));
        let [id_column, stamp_column, edited] = ["Id", "Kitsmith", heading].map(|heading| column(&self.rows, heading));
        let row = self.rows.iter().position(|row| row[id_column] == id).unwrap();
        if self.rows[row][edited].is_empty() {
            return;
        }
        match random.u8(..12) {
            0..5 => self.rows[row][edited] = new_value(random, field),
            5..9 => self.rows[row][edited] = random::one(random, &self.versions)[&(id.to_owned(), field)].clone(),
            9..11 => random.shuffle(&mut self.rows[1..]),
            _ => {
                for (index, cell) in self.rows[row].iter_mut().enumerate() {
                    if index != id_column && index != stamp_column {
                        cell.clear();
                    }
                }
            }
        }
    }
}

/// Imports an author's oldest waiting file, and checks each field against what the two sides did.
fn receive(random: &mut Rng, store: &mut Store, author: &mut Author) {
    let rows = author.outbox.remove(0);
    let (before, after) = (author.versions.last().unwrap().clone(), values_in(&rows));
    let mine: Values = before
        .keys()
        .map(|key| (key.clone(), store.text(&key.0, key.1)))
        .collect();
    // The sender is not always given at first, and the question is then answered truthfully.
    let mut answers = if random.bool() {
        from(author.name)
    } else {
        Answers::default()
    };
    let source = format!("{}-{}", author.name, author.versions.len());
    let examine = |store: &Store, answers: &Answers| {
        let file = IncomingFile::parse(store, "in".as_ref(), &text_of(&rows)).unwrap();
        file.examine(store, &source, answers).unwrap()
    };
    let mut import = examine(store, &answers);
    if asks_who(&import) {
        let theirs = import
            .earlier_imports
            .iter()
            .find(|earlier| earlier.file.starts_with(author.name));
        answers.previous = theirs.map_or(Previous::Nothing, |earlier| Previous::Import(earlier.id));
        import = examine(store, &answers);
        assert!(!asks_who(&import));
    }
    let mut choices = BTreeMap::new();
    for entry in &mut import.plan.entries {
        for (index, dispute) in entry.disputes().to_vec().into_iter().enumerate() {
            if dispute.taken.is_none() {
                let side = *random::one(random, &[Side::Mine, Side::Theirs]);
                choices.insert((entry.theirs.id().to_string(), dispute.path.field().unwrap()), side);
                entry.choose(Some(index), side);
            }
        }
    }
    store.carry_out(&import);

    for (key, my_value) in &mine {
        let their_value = after.get(key).unwrap_or(&before[key]);
        let (they_changed, i_changed) = (*their_value != before[key], *my_value != before[key]);
        let is_a_conflict = they_changed && i_changed && their_value != my_value;
        assert_eq!(choices.contains_key(key), is_a_conflict, "{key:?}");
        let takes_theirs = choices.get(key).map_or(they_changed, |side| *side == Side::Theirs);
        assert_eq!(
            store.text(&key.0, key.1),
            *if takes_theirs { their_value } else { my_value },
            "{key:?}"
        );
    }
    author.versions.push(before.into_iter().chain(after).collect());
}

proptest! {
    #![proptest_config(seeded(if std::env::var_os("KITSMITH_SOAK").is_some() { 400 } else { 12 }))]

    #[test]
    fn no_edit_of_three_co_authors_or_mine_is_lost_unless_i_chose_so(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let setup = Setup::new();
        let mut store = setup.open();
        let rows = table_of(&store.hand_out(ABILITIES_CSV));
        let abilities = store.library().abilities.len();
        let mut authors = ["Ann", "Ben", "Cy"].map(|name| Author {
            name,
            versions: vec![values_in(&rows)],
            rows: rows.clone(),
            outbox: Vec::new(),
        });
        for _ in 0..70 {
            let author = &mut authors[random.usize(..3)];
            match random.u8(..10) {
                0..4 => author.work(random),
                4..6 => author.outbox.push(author.rows.clone()),
                6..9 if !author.outbox.is_empty() => receive(random, &mut store, author),
                _ => {
                    let (id, (field, _)) = (*random::one(random, &ACTIVES), *random::one(random, &COLUMNS));
                    let text = new_value(random, field);
                    let value = text.parse().map_or(Value::Text(text.into()), |number| Value::Number(Some(number)));
                    store.set(id, field, value);
                }
            }
            prop_assert_eq!(store.library().abilities.len(), abilities);
        }
    }
}
