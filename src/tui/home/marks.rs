//! Which records a key is meant for: the marked ones, the listed ones, or the selected one.

use super::list::List;
use crate::model::Place;
use crate::rules::Judge;
use crate::tui::keys::Action;

/// Records that the user may want to enter or export.
#[derive(Clone)]
pub struct Selection {
    pub label: String,
    /// `None` for everything.
    pub ids: Option<Vec<String>>,
}

fn id_of(judge: Judge, place: Place) -> String {
    judge.library.id(place).to_string()
}

impl Selection {
    fn of(judge: Judge, label: String, places: &[Place]) -> Selection {
        let ids = Some(places.iter().map(|place| id_of(judge, *place)).collect());
        Selection { label, ids }
    }
}

impl List {
    pub fn mark(&mut self, judge: Judge) {
        let Some(id) = self.selected().map(|place| id_of(judge, place)) else {
            return;
        };
        if !self.marked.remove(&id) {
            self.marked.insert(id);
        }
        self.step(judge, Action::Down);
    }

    /// Where all that is listed is marked already, unmarks it.
    pub fn mark_all(&mut self, judge: Judge) {
        let ids: Vec<String> = self.places().map(|place| id_of(judge, place)).collect();
        if ids.iter().all(|id| self.marked.contains(id)) {
            for id in &ids {
                self.marked.remove(id);
            }
        } else {
            self.marked.extend(ids);
        }
    }

    /// In the file's order.
    fn marked_places(&self, judge: Judge) -> Vec<Place> {
        let mut places: Vec<Place> = self.marked.iter().filter_map(|id| judge.place(id)).collect();
        places.sort_unstable();
        places
    }

    pub fn marked_here(&self, judge: Judge) -> Vec<Place> {
        let mut places = self.marked_places(judge);
        places.retain(|place| self.tab.holds(judge, *place));
        places
    }

    /// What the user may want to enter or export, likeliest first.
    pub fn selections(&self, judge: Judge) -> Vec<Selection> {
        let mut selections = Vec::new();
        let marked = self.marked_places(judge);
        if !marked.is_empty() {
            selections.push(Selection::of(judge, format!("The {} marked", marked.len()), &marked));
        }
        selections.push(Selection {
            label: "Everything".into(),
            ids: None,
        });
        let listed: Vec<Place> = self.places().collect();
        if listed.len() > 1 && (self.search.narrows() || self.category.is_some()) {
            selections.push(Selection::of(judge, format!("The {} listed", listed.len()), &listed));
        }
        if let Some(place) = self.selected() {
            selections.push(Selection::of(
                judge,
                format!("Only {}", judge.library.label(place)),
                &[place],
            ));
        }
        selections
    }
}
