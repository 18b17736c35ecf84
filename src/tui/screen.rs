//! What a screen is, and what it shares with the others.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::dialog::Item;
use super::keys::{Action, Scope};
use super::theme::{self, Tints};
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::text_field::Typing;
use crate::model::Mode;
use crate::model::ruleset::Terms;
use crate::model::text::quote;
use crate::roster::view::facets::WordList;
use crate::store::Error;

/// Where to go after an event.
pub enum Nav<S> {
    Stay,
    Push(Box<dyn Screen<S>>),
    /// Open a screen, and hand it an action.
    PushThen(Box<dyn Screen<S>>, Action),
    /// Put the next question of a series in this one's place.
    FollowUp(Box<dyn Screen<S>>),
    /// Close this screen, and bring back as it was the question that it followed, if any.
    Back,
    Pop,
    /// Close this screen, then go on from the one beneath it.
    PopThen(Box<Nav<S>>),
    /// Close every screen but the first, then go on from that.
    RootThen(Box<Nav<S>>),
    /// Hand an action to the screen on top.
    Send(Action),
    /// Do what the action's key would do there.
    Press(Action),
}

impl<S> Nav<S> {
    pub fn push(screen: impl Screen<S> + 'static) -> Self {
        Nav::Push(Box::new(screen))
    }

    /// From a dialog: if this opens another, going back from there returns to the first.
    pub fn follow_up(self) -> Self {
        match self {
            Nav::Push(screen) if screen.is_popup() => Nav::FollowUp(screen),
            other => other,
        }
    }

    pub fn root() -> Self {
        Nav::RootThen(Box::new(Nav::Stay))
    }
}

/// What became of the thing that a screen's next key would act on.
#[derive(Clone, Debug, PartialEq)]
pub enum Highlight {
    Kept,
    /// It has gone, or now means something else. The text says which, as the start of a sentence.
    Lost(String),
}

impl Highlight {
    pub fn gone(name: &str) -> Highlight {
        Highlight::Lost(format!("{} was deleted or changed", quote(name)))
    }

    pub fn changed(what: &str) -> Highlight {
        Highlight::Lost(format!("{what} was changed"))
    }
}

/// Any number of events may arrive between two frames, so nothing may depend on `draw` having run.
pub trait Screen<S> {
    fn scope(&self) -> Scope;

    /// Whether an action's key works now. One that does not is left out of the footer, and its key may type.
    fn enabled(&self, _action: Action, _state: &S) -> bool {
        true
    }

    /// Whether a working key is worth a place in the footer.
    fn advertised(&self, _action: Action, _state: &S) -> bool {
        true
    }

    /// A better word for the footer than the table's.
    fn label(&self, _action: Action, _state: &S) -> Option<String> {
        None
    }

    /// What the footer shows in place of the table's key.
    fn key_name(&self, _action: Action) -> Option<String> {
        None
    }

    /// Things to go to by name, for the list of commands.
    fn destinations(&self, _state: &S) -> Vec<Item<S>> {
        Vec::new()
    }

    /// Whether an action does something with what is highlighted, and so must wait until the user has seen that.
    fn uses_highlight(&self, action: Action) -> bool {
        matches!(action, Action::Confirm | Action::Submit)
    }

    fn act(&mut self, action: Action, state: &mut S) -> Nav<S>;

    fn typed(&mut self, _typing: Typing, _state: &mut S) -> Nav<S> {
        Nav::Stay
    }

    /// `hit` is from a frame that still shows the screen as it is.
    fn click(&mut self, _hit: Hit, _state: &mut S) -> Nav<S> {
        Nav::Stay
    }

    /// The state has changed since this screen last looked.
    fn refresh(&mut self, _state: &mut S) -> Highlight {
        Highlight::Kept
    }

    /// Fits the scrolling to the room that `draw` will have. It runs after every event.
    fn arrange(&mut self, area: Rect, state: &S);

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &S);

    /// Work that can wait until the frame is on screen. True if there is something new to draw.
    fn after_draw(&mut self, _state: &mut S) -> bool {
        false
    }

    /// Whether it needs `tick`. No other screen wakes an idle app.
    fn is_waiting(&self) -> bool {
        false
    }

    /// A little time has passed with no event.
    fn tick(&mut self, _state: &mut S) -> Nav<S> {
        Nav::Stay
    }

    /// False leaves the mouse to the terminal, so that it can select text.
    fn takes_the_mouse(&self) -> bool {
        true
    }

    /// It has taken the place of an earlier question, to which going back will return.
    fn join_series(&mut self) {}

    /// Drawn over the screen beneath rather than in its place.
    fn is_popup(&self) -> bool {
        false
    }
}

/// What screens have to tell the user and the terminal.
#[derive(Default)]
pub struct Notices {
    pub(super) message: Option<(String, Style)>,
    /// It waits for the terminal's loop.
    pub(super) to_copy: Option<(Held, Shown)>,
    /// What was last put into the clipboard.
    pub held: Option<Held>,
    /// The user is told once what to do about a clipboard that may not work.
    pub(super) has_told_the_remedy: bool,
}

/// How a text got to the clipboard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delivery {
    Confirmed,
    /// The terminal was asked, and never answers. The text says what would make it sure.
    Unconfirmed(&'static str),
}

pub struct Held {
    /// `Description`.
    pub what: String,
    pub text: String,
    pub delivery: Delivery,
}

/// Whether a text that is being copied can be selected with the mouse, should it not arrive.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    /// The screen shows it, and says that it is in the clipboard.
    AsHeld,
    Already,
    Not,
}

impl Notices {
    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), theme::STRONG));
    }

    /// Goes on from what has just been said.
    pub fn add(&mut self, sentence: &str) {
        match &mut self.message {
            Some((text, _)) => *text += &format!(" {sentence}"),
            None => self.say(sentence),
        }
    }

    pub fn copy(&mut self, what: &str, text: &str, shown: Shown) {
        let held = Held {
            what: what.to_owned(),
            text: text.to_owned(),
            delivery: Delivery::Confirmed,
        };
        self.to_copy = Some((held, shown));
    }

    #[cfg(target_family = "wasm")]
    pub fn text_to_copy(&self) -> Option<&str> {
        Some(&self.to_copy.as_ref()?.0.text)
    }

    /// `polled` is whether `what` has been read again.
    pub fn tell_of_reload(&mut self, what: &str, polled: Result<bool, Error>) {
        match polled {
            Ok(true) => self.say(format!("{what} was changed elsewhere, and has been read again.")),
            Ok(false) => {}
            Err(error) => self.complain(error),
        }
    }

    pub fn complain(&mut self, text: impl ToString) {
        self.message = Some((format!("✗ {}", text.to_string()), theme::BAD));
    }
}

/// The state that a shell's screens share.
pub trait AppState: Sized + 'static {
    fn notices(&mut self) -> &mut Notices;

    /// Says why something cannot be done, and stays on the screen.
    fn refuse(&mut self, reason: impl ToString) -> Nav<Self> {
        self.notices().complain(reason);
        Nav::Stay
    }

    /// Says how a change went, and stays on the screen.
    fn report(&mut self, result: Result<String, String>) -> Nav<Self> {
        match result {
            Ok(said) => self.notices().say(said),
            Err(reason) => self.notices().complain(reason),
        }
        Nav::Stay
    }

    /// Looks for changes made elsewhere.
    fn poll(&mut self) {}

    /// Whether an action exists at all on this host.
    fn has(&self, _action: Action) -> bool {
        true
    }

    /// The words that search filters may use, for the help.
    fn filter_words(&self) -> Vec<WordList> {
        Vec::new()
    }

    /// Which keys the help lists.
    fn mode(&self) -> Mode {
        Mode::Compose
    }

    fn terms(&self) -> Terms {
        Terms::default()
    }

    fn tints(&self) -> Tints {
        Tints::default()
    }

    /// Grows whenever screens must look again.
    fn revision(&self) -> u64 {
        0
    }
}
