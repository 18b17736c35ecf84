//! The one way in which the app changes a library. A change is a value, so that it can be tried again once the
//! user has seen what it breaks, or another program has let go of the lock.

use std::rc::Rc;

use foldhash::HashSet;

use super::dialog::{self, Assent, Callback, item};
use super::keys::Action;
use super::screen::{AppState, Nav};
use super::session::Session;
use super::trouble;
use super::waiting::Waiting;
use crate::model::text::quote;
use crate::model::{Library, Place};
use crate::roster::Refusal;
use crate::roster::change::breakage::{Broken, Identity};
use crate::roster::view::diff::Verb;
use crate::rules::Judge;
use crate::store::{Committed, Error, Label, Store, Transaction};

/// With more broken records than this, their names matter more than their reasons.
const MOST_REASONS: usize = 4;
const MOST_NAMES: usize = 30;

/// Works out the change, and the record that the home screen is to select afterwards.
type Prepare = Rc<dyn Fn(&mut Store) -> Result<(Option<Place>, Transaction<'_>), Error>>;

/// Deals with a change that was not made.
type Otherwise = fn(&mut Session, Error) -> Nav<Session>;

#[derive(Clone)]
pub struct Proposal {
    prepare: Prepare,
    label: Option<Label>,
    /// The records that the user knows it will break.
    told: HashSet<Identity>,
    /// It puts something in the place of a file that is damaged or gone.
    is_recovery: bool,
    message: Message,
    then: Option<Callback<Session>>,
    otherwise: Otherwise,
}

/// What to say once the change is made.
#[derive(Clone)]
enum Message {
    LabelAndUndo,
    Label,
    Text(String),
}

enum Attempt {
    Made(Option<Place>, Committed),
    WouldBreak(Vec<Broken>),
}

/// The record that a change brings back; a unit rather than what that needs.
fn first_created(transaction: &Transaction) -> Option<Place> {
    let created = transaction
        .comparison
        .tasks
        .iter()
        .filter(|task| task.verb == Verb::Create);
    transaction
        .after()
        .find(&created.min_by_key(|task| task.record.kind())?.record)
}

impl Proposal {
    fn new(prepare: Prepare) -> Self {
        Proposal {
            prepare,
            label: None,
            told: HashSet::default(),
            is_recovery: false,
            message: Message::LabelAndUndo,
            then: None,
            otherwise: |session, error| session.refuse(error),
        }
    }

    /// `edit` gets the library as it is under the lock, and returns a record to select.
    pub fn edit(edit: impl Fn(Judge, &mut Library) -> Result<Option<Place>, Refusal> + 'static) -> Self {
        Proposal::new(Rc::new(move |store| store.prepare(&edit)))
    }

    /// A way back through the history.
    pub fn go_back(go_back: impl Fn(&mut Store) -> Result<Transaction<'_>, Error> + 'static) -> Self {
        Proposal::new(Rc::new(move |store| {
            let transaction = go_back(store)?;
            Ok((first_created(&transaction), transaction))
        }))
    }

    pub fn undo() -> Self {
        Proposal {
            message: Message::Label,
            ..Proposal::go_back(Store::undo)
        }
    }

    pub fn redo() -> Self {
        Proposal {
            message: Message::Label,
            ..Proposal::go_back(Store::redo)
        }
    }

    pub fn named(self, label: Label) -> Self {
        Proposal {
            label: Some(label),
            ..self
        }
    }

    /// For a screen that has itself shown which records would break.
    pub fn having_named(mut self, broken: impl IntoIterator<Item = Identity>) -> Self {
        self.told.extend(broken);
        self
    }

    pub fn recovering(self) -> Self {
        Proposal {
            is_recovery: true,
            ..self
        }
    }

    /// In place of the step's label and how to undo it.
    pub fn saying(self, message: impl Into<String>) -> Self {
        Proposal {
            message: Message::Text(message.into()),
            ..self
        }
    }

    /// What to do once the change is made.
    pub fn then(self, callback: impl Fn(&mut Session) -> Nav<Session> + 'static) -> Self {
        Proposal {
            then: Some(Rc::new(callback)),
            ..self
        }
    }

    pub fn otherwise(self, otherwise: Otherwise) -> Self {
        Proposal { otherwise, ..self }
    }

    pub fn perform(&self, session: &mut Session) -> Nav<Session> {
        if session.trouble.is_some() && !self.is_recovery {
            return trouble::menu(session);
        }
        let attempt = self.attempt(&mut session.store);
        // Even a change that is not made may have brought in what someone else wrote.
        session.note_change();
        match attempt {
            Ok(Attempt::Made(focus, committed)) => self.conclude(session, focus, &committed),
            Ok(Attempt::WouldBreak(broken)) => self.ask(broken),
            Err(Error::Locked(path)) => Nav::push(Waiting::new(&path, self.clone())),
            Err(error) => (self.otherwise)(session, error),
        }
    }

    fn attempt(&self, store: &mut Store) -> Result<Attempt, Error> {
        let (focus, mut transaction) = (self.prepare)(store)?;
        let is_news = |broken: &Broken| !self.told.contains(&broken.identity);
        if !self.is_recovery && transaction.broken.iter().any(is_news) {
            return Ok(Attempt::WouldBreak(transaction.broken));
        }
        if let Some(label) = &self.label {
            transaction = transaction.named(label.clone());
        }
        Ok(Attempt::Made(focus, transaction.commit()?))
    }

    fn conclude(&self, session: &mut Session, focus: Option<Place>, committed: &Committed) -> Nav<Session> {
        session.trouble = None;
        session.has_changed_it |= committed.label.is_some();
        session.last_step = committed.step;
        session.focus = focus;
        session.remember();
        let mut sentences = vec![match (&self.message, &committed.label) {
            (Message::Text(text), _) => text.clone(),
            (_, None) => "Nothing changed.".into(),
            (Message::Label, Some(label)) => format!("{label}."),
            (Message::LabelAndUndo, Some(label)) => format!("{label}. {} undoes it.", Action::Undo.key()),
        }];
        sentences.extend(committed.remarks());
        session.notices.say(sentences.join(" "));
        match &self.then {
            Some(callback) => callback(session),
            None => Nav::Stay,
        }
    }

    fn ask(&self, broken: Vec<Broken>) -> Nav<Session> {
        let title = match broken.as_slice() {
            [only] if only.is_new => format!("This would add {}, which is illegal here", quote(&only.name)),
            several if several.iter().all(|broken| broken.is_new) => {
                format!("This would add {} that are illegal here", several.len())
            }
            [only] => format!("This would make {} illegal", quote(&only.name)),
            several => format!("This would make these {} illegal", several.len()),
        };
        let text = describe(&broken);
        let accepted = self
            .clone()
            .having_named(broken.into_iter().map(|broken| broken.identity));
        let go_ahead = item("Go ahead, and flag them", move |session| accepted.perform(session));
        dialog::yes_or_no(title, text, go_ahead, "Leave things as they are", Assent::No)
    }
}

pub fn describe(broken: &[Broken]) -> String {
    let mut lines: Vec<String> = broken
        .iter()
        .take(MOST_REASONS)
        .map(|broken| format!("✗ {broken}"))
        .collect();
    let others = broken.get(MOST_REASONS..).unwrap_or_default();
    if !others.is_empty() {
        let names: Vec<&str> = others
            .iter()
            .take(MOST_NAMES)
            .map(|broken| broken.name.as_str())
            .collect();
        let more = if others.len() > names.len() {
            format!(" and {} more", others.len() - names.len())
        } else {
            String::new()
        };
        lines.push(format!("✗ Also {}{more}.", names.join(", ")));
    }
    lines.join("\n")
}
