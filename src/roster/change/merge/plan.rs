//! What an import would do as a whole, and the user's choices.
//!
//! A field of mine changes only where the base shows that they changed it, or the user chooses so.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::base::Base;
pub use super::entry::{Entry, Standing};
use super::games::GamesPlan;
use super::{Merged, OnConflict, merge};
use crate::model::text::{join, quote};
use crate::model::{Kind, Library, Record, Ruleset};
use crate::roster::Refusal;
pub use crate::roster::change::three_way::{Dispute, Side};
use crate::roster::change::{edit, factions};
use crate::rules::Judge;

/// So many rows that have gone are held against each new one, to see whether it may be one of them renamed.
const MOST_COMPARED: usize = 50;

/// A text of their glossary that differs from mine.
#[derive(Clone, Debug, PartialEq)]
pub struct Gloss {
    pub buff: String,
    pub mine: String,
    pub theirs: String,
    pub taken: Option<Side>,
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// What is needed comes before what needs it.
    pub entries: Vec<Entry>,
    pub glosses: Vec<Gloss>,
    /// As `new_marks` gives them.
    pub marks: Vec<(String, String, bool)>,
    /// Theirs, for the icons that have none here.
    pub pictures: BTreeMap<String, String>,
    /// Theirs that are none here, and were none when they started.
    pub factions: Vec<String>,
    pub games: GamesPlan,
}

fn glosses(mine: &Library, theirs: &Library, base: &Base) -> Vec<Gloss> {
    let mut glosses = Vec::new();
    for (buff, text) in &theirs.glossary {
        let (my_text, text, base) = (mine.gloss(buff), text.trim(), base.gloss(buff));
        if my_text != text && base != Some(text) {
            glosses.push(Gloss {
                buff: buff.clone(),
                mine: my_text.to_owned(),
                theirs: text.to_owned(),
                taken: (my_text == base.unwrap_or_default()).then_some(Side::Theirs),
            });
        }
    }
    glosses
}

/// A file without one of my columns, as every share code is, says nothing of my values in it.
fn add_own_values_that_they_lack(mine: Judge, theirs: &mut Record, their_columns: &[&str]) {
    let my_place = mine.place_of(theirs.kind(), theirs.id());
    if let (Some(my_values), Some(their_values)) =
        (my_place.and_then(|place| mine.library.own(place)), theirs.own_mut())
    {
        for (name, value) in my_values
            .iter()
            .filter(|(name, _)| !their_columns.contains(&name.as_str()))
        {
            their_values.insert(name.clone(), value.clone());
        }
    }
}

impl Plan {
    /// Each side's edits survive. Where both changed a field, or it is not known who did, the choice is open.
    pub fn new(mine: Judge, theirs: &Library, base: &Base) -> Plan {
        let mut seen = HashSet::default();
        let their_columns = theirs.own_columns();
        let mut entries = Vec::new();
        for kind in Kind::NEEDED_FIRST {
            for place in theirs.places_of(kind) {
                let id: &str = theirs.id(place);
                let id_identifies_it = !id.is_empty() && seen.insert(id);
                let mut record = theirs.record(place);
                add_own_values_that_they_lack(mine, &mut record, &their_columns);
                entries.push(Entry::of(mine, record, base, id_identifies_it));
            }
        }
        let mut pictures = theirs.pictures.clone();
        pictures.retain(|icon, _| !mine.library.pictures.contains_key(icon));
        let mut factions = theirs.factions.clone();
        factions.retain(|faction| {
            base.libraries()
                .chain([mine.library])
                .all(|known| known.faction(faction).is_none())
        });
        Plan {
            entries,
            factions,
            games: GamesPlan::default(),
            pictures,
            glosses: glosses(mine.library, theirs, base),
            marks: super::new_marks(mine.rules, mine.library, theirs),
        }
    }

    /// Adds my records of these kinds that they had and no longer have. Where a new row is much like one of them,
    /// and `may_be_renamed` says that rows have no ids to tell, it is asked whether that is a rename.
    pub fn note_missing(&mut self, mine: Judge, base: &Base, kinds: &[Kind], may_be_renamed: impl Fn(&Record) -> bool) {
        let Some(had) = base.newest() else { return };
        let present: HashSet<&str> = self.entries.iter().map(|entry| &**entry.theirs.id()).collect();
        let mut missing = Vec::new();
        for place in kinds.iter().flat_map(|kind| had.places_of(*kind)) {
            if !present.contains(&**had.id(place))
                && let Some(my_place) = mine.place_of(place.kind, had.id(place))
            {
                missing.push((had.record(place), mine.library.record(my_place)));
            }
        }
        for entry in &mut self.entries {
            let is_it = |(old, _): &(Record, Record)| may_be_renamed(old) && entry.is_much_like(mine.rules, old);
            if entry.standing == Standing::New
                && let Some(index) = missing.iter().take(MOST_COMPARED).position(is_it)
            {
                entry.standing = Standing::NewOrRenamed(missing.remove(index).1.into());
                entry.taken = None;
            }
        }
        for (_, my_record) in missing {
            self.entries.push(Entry {
                theirs: my_record,
                standing: Standing::Missing,
                taken: Some(Side::Mine),
                on_its_own: None,
            });
        }
    }

    /// From the id of each new row that the user has said is a rename, to the id of what it renames.
    pub fn renames(&self) -> BTreeMap<String, String> {
        let mut renames = BTreeMap::new();
        for entry in &self.entries {
            if let (Standing::NewOrRenamed(old), Some(Side::Theirs)) = (&entry.standing, entry.taken) {
                renames.insert(entry.theirs.id().to_string(), old.id().to_string());
            }
        }
        renames
    }

    /// Whether the two would change the same things, and ask the same questions.
    pub fn has_the_effect_of(&self, other: &Plan, rules: &Ruleset) -> bool {
        let [these, those] = [self, other].map(|plan| {
            let entries = plan.entries.iter();
            entries.filter_map(|entry| Some((entry.theirs.id(), entry.effect(rules)?)))
        });
        self.glosses == other.glosses && these.eq(those)
    }

    /// For where it is not known which of two bases is the right one: whatever they disagree on becomes a question.
    pub fn doubt_where_it_differs_from(&mut self, other: &Plan) {
        let others = other.by_id();
        for entry in &mut self.entries {
            if let Some(other) = others.get(&**entry.theirs.id()) {
                entry.doubt_where_it_differs_from(other);
            }
        }
        for gloss in &mut self.glosses {
            if !other.glosses.contains(gloss) {
                gloss.taken = None;
            }
        }
        for gloss in &other.glosses {
            if self.glosses.iter().all(|known| known.buff != gloss.buff) {
                self.glosses.push(Gloss {
                    taken: None,
                    ..gloss.clone()
                });
            }
        }
    }

    fn by_id(&self) -> HashMap<&str, &Entry> {
        self.entries.iter().map(|entry| (&**entry.theirs.id(), entry)).collect()
    }

    pub fn open_choices(&self) -> usize {
        let in_glossary = self.glosses.iter().filter(|gloss| gloss.taken.is_none()).count();
        in_glossary + self.entries.iter().map(Entry::open_choices).sum::<usize>()
    }

    /// Settles every choice that is open.
    pub fn prefer(&mut self, side: Side) {
        for entry in &mut self.entries {
            entry.prefer(side);
        }
        for gloss in &mut self.glosses {
            gloss.taken = gloss.taken.or(Some(side));
        }
    }

    /// One way for every record that differs, whoever changed it. What I have deleted comes back.
    pub fn choose_for_all(&mut self, side: Side) {
        for entry in &mut self.entries {
            match entry.standing {
                Standing::Differs { .. } => entry.choose(None, side),
                Standing::Deleted { .. } => entry.choose(None, Side::Theirs),
                // It is added only if an ability of it gets another id.
                Standing::Same if side == Side::Both => entry.taken = Some(side),
                _ => {}
            }
        }
        self.prefer(Side::Mine);
    }

    /// Takes over the choices of an earlier plan, wherever the question is still the same.
    pub fn keep_choices_of(&mut self, earlier: &Plan) {
        let by_id = earlier.by_id();
        for entry in &mut self.entries {
            if let Some(&old) = by_id.get(&**entry.theirs.id())
                && old.theirs == entry.theirs
                && old.mine() == entry.mine()
                && std::mem::discriminant(&old.standing) == std::mem::discriminant(&entry.standing)
            {
                *entry = old.clone();
            }
        }
        for gloss in &mut self.glosses {
            let is_the_same =
                |old: &&Gloss| (&old.buff, &old.mine, &old.theirs) == (&gloss.buff, &gloss.mine, &gloss.theirs);
            if let Some(old) = earlier.glosses.iter().find(is_the_same) {
                gloss.taken = old.taken;
            }
        }
    }

    /// An open choice keeps mine. `mine` is the judge of `target`, which may have changed since the plan was made.
    pub fn carry_out(&self, mine: Judge, target: &mut Library) -> Result<Merged, Refusal> {
        let mut source = Library::default();
        let mut ways = HashMap::default();
        let mut needed: HashSet<String> = HashSet::default();
        let mut changed_meanwhile = Vec::new();
        let mut arriving = Vec::new();
        let mut deleted = 0;
        // From units to icons, so that what a unit needs comes with it even if it would have stayed out.
        for entry in self.entries.iter().rev() {
            let id: &str = entry.theirs.id();
            if entry.standing == Standing::Missing {
                if entry.taken == Some(Side::Theirs) {
                    edit::delete(mine, target, &entry.theirs, None)?;
                    deleted += 1;
                }
                continue;
            }
            let outcome = match entry.outcome(mine.rules) {
                None if needed.contains(id) => Some((entry.theirs.clone(), Some(OnConflict::Rename))),
                outcome => outcome,
            };
            let Some((record, way)) = outcome else { continue };
            if entry.mine().is_some_and(|record| mine.find(record).is_none()) {
                changed_meanwhile.push(entry.theirs.label().to_owned());
            }
            if entry.standing != Standing::Same {
                let had_it = |id: &&str| entry.mine().is_some_and(|old| old.references().any(|had| had == *id));
                needed.extend(record.references().filter(|id| !had_it(id)).map(String::from));
            }
            ways.insert((record.kind(), id), way);
            arriving.push(record);
        }
        for record in arriving.into_iter().rev() {
            source.put(None, record);
        }
        for gloss in self.glosses.iter().filter(|gloss| gloss.taken == Some(Side::Theirs)) {
            target.set_gloss(&gloss.buff, &gloss.theirs);
        }
        super::add_marks(target, self.marks.clone());

        let way_of = |record: &Record| ways.get(&(record.kind(), &**record.id())).copied().flatten();
        let mut merged = merge(mine.rules, target, &source, &way_of)?;
        super::add_pictures(target, &self.pictures, &merged.new_ids);
        self.games.carry_out(mine, target, &merged.new_ids);
        for faction in &self.factions {
            factions::add(target, faction);
        }
        changed_meanwhile.append(&mut merged.conflicts);
        if !changed_meanwhile.is_empty() {
            let names = join(changed_meanwhile.iter().map(|name| quote(name)), "and");
            return Err(Refusal::Because(format!(
                "{names} changed elsewhere just now; import it again."
            )));
        }
        Ok(Merged { deleted, ..merged })
    }
}
