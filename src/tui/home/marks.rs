//! Which records a key is meant for: the marked ones, or else the selected one.

use std::rc::Rc;

use super::list::List;
use crate::model::text::quote;
use crate::model::{Kind, Place};
use crate::rules::Judge;
use crate::tui::dialog::{self, item};
use crate::tui::keys::Action;
use crate::tui::screen::{AppState, Nav};
use crate::tui::session::Session;

/// Records to enter or export.
#[derive(Clone)]
pub struct Selection {
    pub label: String,
    /// `None` for everything.
    pub ids: Option<Vec<String>>,
}

fn id_of(judge: Judge, place: Place) -> String {
    judge.library.id(place).to_string()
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
    pub fn marked_places(&self, judge: Judge) -> Vec<Place> {
        let mut places: Vec<Place> = self.marked.iter().filter_map(|id| judge.place(id)).collect();
        places.sort_unstable();
        places
    }

    /// Their ids, in the file's order.
    pub fn marked_units(&self, judge: Judge) -> Vec<String> {
        let units = self
            .marked_places(judge)
            .into_iter()
            .filter(|place| place.kind == Kind::Unit);
        units.map(|place| id_of(judge, place)).collect()
    }

    pub fn marked_here(&self, judge: Judge) -> Vec<Place> {
        let mut places = self.marked_places(judge);
        places.retain(|place| self.tab.holds(judge, *place));
        places
    }

    /// The marked records, or else everything.
    pub fn selection(&self, judge: Judge) -> Selection {
        let marked = self.marked_places(judge);
        let label = match marked[..] {
            [] => "everything".into(),
            [only] => quote(judge.library.label(only)),
            _ => format!("the {} marked", marked.len()),
        };
        let ids = marked.iter().map(|place| id_of(judge, *place)).collect();
        Selection {
            label,
            ids: if marked.is_empty() { None } else { Some(ids) },
        }
    }

    /// The marked records, or else the selected one.
    pub fn targets(&self, judge: Judge) -> Vec<Place> {
        if self.marked.is_empty() {
            Vec::from_iter(self.selected())
        } else {
            self.marked_places(judge)
        }
    }

    /// For an action that takes one record. Among several marked ones it is the selected one, or the user is asked.
    pub fn with_one(
        &self,
        session: &mut Session,
        act: impl Fn(&mut Session, Place) -> Nav<Session> + 'static,
    ) -> Nav<Session> {
        let judge = session.judge();
        let targets = self.targets(judge);
        match (&targets[..], self.selected()) {
            ([], _) => return Nav::Stay,
            ([only], _) => return act(session, *only),
            (_, Some(selected)) if targets.contains(&selected) => return act(session, selected),
            _ => {}
        }
        let act = Rc::new(act);
        let mut items = Vec::new();
        for &place in &targets {
            let (record, act) = (judge.library.record(place), act.clone());
            items.push(item(judge.title(place), move |session: &mut Session| {
                match session.store.library().find_again(&record) {
                    Some(place) => act(session, place),
                    None => session.refuse("It was deleted elsewhere."),
                }
            }));
        }
        dialog::menu(
            format!("Which of the {} marked?", targets.len()),
            "This works on one at a time.",
            items,
        )
    }
}
