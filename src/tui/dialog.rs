//! A question in a box over the current screen: a menu, or a prompt for text.

use std::rc::Rc;

use ratatui::layout::{Constraint, Rect};

use super::keys::{Action, Scope};
use super::paths::WorkingFolder;
use super::screen::{AppState, Nav, Screen};
use super::widgets::canvas::{Canvas, Hit, inside_frame};
use super::widgets::form::Form;
use super::widgets::picker::Pressed;
use super::widgets::text_field::Typing;
use crate::compose::question::{Presence, Shape};
use crate::compose::{Ask, Choice, Question};
use crate::model::ruleset::Range;
use crate::rules::text::TextRule;

/// Of a box, where the screen has room.
pub const WIDTH: u16 = 72;

const PATH: TextRule = TextRule {
    key: "path",
    limit: Range { min: 1, max: 4000 },
    line_breaks: false,
};

/// What a menu's choice does once the menu has closed.
pub type Callback<S> = Rc<dyn Fn(&mut S) -> Nav<S>>;

pub type Item<S> = Choice<Callback<S>>;

/// What a prompt does with its text. An error keeps the prompt open.
type Submit<S> = Box<dyn Fn(&mut S, &str) -> Result<Nav<S>, String>>;

#[derive(Clone, Copy)]
pub enum Assent {
    Yes,
    No,
}

enum Purpose<S> {
    Menu,
    OpeningMenu,
    Prompt(Submit<S>),
    /// A paste is the whole answer, however long, and needs no confirming.
    PastePrompt(Submit<S>),
}

struct Dialog<S> {
    form: Form<Callback<S>>,
    purpose: Purpose<S>,
    /// The cell of a table that it hangs from.
    cell: Option<Rect>,
    follows_another: bool,
    /// The user has come back to it, and its search is the one that found the answer, not one to clear.
    is_answered: bool,
}

fn open<S: AppState>(form: Form<Callback<S>>, purpose: Purpose<S>, cell: Option<Rect>) -> Nav<S> {
    Nav::push(Dialog {
        form,
        purpose,
        cell,
        follows_another: false,
        is_answered: false,
    })
}

/// A menu beneath a cell, which stays in view.
pub fn menu_at<S: AppState>(cell: Rect, question: Question<Callback<S>>) -> Nav<S> {
    open(Form::new(question), Purpose::Menu, Some(cell))
}

pub fn prompt_at<S: AppState>(
    cell: Rect,
    question: Question<Callback<S>>,
    submit: impl Fn(&mut S, &str) -> Result<Nav<S>, String> + 'static,
) -> Nav<S> {
    open(Form::new(question), Purpose::Prompt(Box::new(submit)), Some(cell))
}

pub fn item<S>(label: impl Into<String>, callback: impl Fn(&mut S) -> Nav<S> + 'static) -> Item<S> {
    Choice::new(label, Rc::new(callback))
}

/// A choice that only closes the menu.
pub fn dismiss<S>(label: impl Into<String>) -> Item<S> {
    item(label, |_| Nav::Stay)
}

/// A choice that hands an action to the screen beneath.
pub fn reply<S>(label: impl Into<String>, action: Action) -> Item<S> {
    item(label, move |_| Nav::Send(action))
}

pub fn menu<S: AppState>(title: impl Into<String>, text: impl Into<String>, items: Vec<Item<S>>) -> Nav<S> {
    let start = items.iter().position(Choice::is_offered).unwrap_or(0);
    menu_of(Question::new(title, text, Ask::list(items, start)))
}

/// A short menu in which each choice has a digit, and its note beneath it.
pub fn explained<S: AppState>(title: impl Into<String>, text: impl Into<String>, items: Vec<Item<S>>) -> Nav<S> {
    let items = (1..).zip(items).map(|(digit, item)| item.key(digit)).collect();
    menu_of(Question::new(title, text, Ask::list(items, 0).shaped(Shape::Explained)))
}

/// Asks before a change. `y` and `n` answer, so that neither can start a search that hides its own answer.
pub fn yes_or_no<S: AppState>(
    title: impl Into<String>,
    text: impl Into<String>,
    yes: Item<S>,
    no: &str,
    on_enter: Assent,
) -> Nav<S> {
    let (yes, no) = (yes.key("y"), dismiss(no).key("n"));
    let items = match on_enter {
        Assent::Yes => vec![yes, no],
        Assent::No => vec![no, yes],
    };
    menu(title, text, items)
}

/// A menu that is all that the screen beneath was opened for, so that going back leaves that too.
pub fn opening_menu<S: AppState>(question: Question<Callback<S>>) -> Nav<S> {
    open(Form::new(question), Purpose::OpeningMenu, None)
}

pub fn menu_of<S: AppState>(question: Question<Callback<S>>) -> Nav<S> {
    open(Form::new(question), Purpose::Menu, None)
}

/// A long menu that is meant to be searched.
pub fn search<S: AppState>(title: &str, prompt: String, items: Vec<Item<S>>) -> Nav<S> {
    menu_of(Question::new(title, "", Ask::list(items, 0).prompting(prompt)))
}

/// A prompt, or a list whose last choice stands for the typed text.
pub fn choose_or_type<S: AppState>(
    question: Question<Callback<S>>,
    submit: impl Fn(&mut S, &str) -> Result<Nav<S>, String> + 'static,
) -> Nav<S> {
    open(Form::new(question), Purpose::Prompt(Box::new(submit)), None)
}

fn text_form<A>(title: &str, text: &str, value: &str, rule: TextRule) -> Form<A> {
    Form::new(Question::new(
        title,
        text,
        Ask::Text {
            value: value.into(),
            rule: Some(rule),
        },
    ))
}

pub fn prompt<S: AppState>(
    title: &str,
    text: &str,
    value: &str,
    rule: TextRule,
    submit: impl Fn(&mut S, &str) -> Result<Nav<S>, String> + 'static,
) -> Nav<S> {
    open(
        text_form(title, text, value, rule),
        Purpose::Prompt(Box::new(submit)),
        None,
    )
}

/// A prompt whose text is only a suggestion, which typing replaces.
pub fn suggest<S: AppState>(
    title: &str,
    text: &str,
    suggestion: &str,
    submit: impl Fn(&mut S, &str) -> Result<Nav<S>, String> + 'static,
) -> Nav<S> {
    let form = text_form(title, text, suggestion, TextRule::LABEL).suggesting();
    open(form, Purpose::Prompt(Box::new(submit)), None)
}

/// Asks for a path. A relative one starts at `base`.
pub fn path<S: AppState>(
    title: &str,
    text: &str,
    suggestion: &str,
    base: &WorkingFolder,
    submit: impl Fn(&mut S, &str) -> Result<Nav<S>, String> + 'static,
) -> Nav<S> {
    open(
        text_form(title, text, suggestion, PATH)
            .suggesting()
            .completing_paths(base),
        Purpose::Prompt(Box::new(submit)),
        None,
    )
}

/// Asks for a file's path, or for its content to be pasted.
pub fn path_or_paste<S: AppState>(
    title: &str,
    text: &str,
    base: &WorkingFolder,
    submit: fn(&mut S, &str) -> Result<Nav<S>, String>,
) -> Nav<S> {
    open(
        text_form(title, text, "", PATH).completing_paths(base),
        Purpose::PastePrompt(Box::new(submit)),
        None,
    )
}

/// A menu in which a paste is an answer too.
pub fn menu_or_paste<S: AppState>(
    title: &str,
    text: &str,
    items: Vec<Item<S>>,
    submit: fn(&mut S, &str) -> Result<Nav<S>, String>,
) -> Nav<S> {
    let form = Form::new(Question::new(title, text, Ask::list(items, 0)));
    open(form, Purpose::PastePrompt(Box::new(submit)), None)
}

/// Closes the dialog and goes on, or stays to show why not.
fn conclude<S: AppState>(result: Result<Nav<S>, String>, state: &mut S) -> Nav<S> {
    match result {
        Ok(next @ Nav::FollowUp(_)) => next,
        Ok(next) => Nav::PopThen(Box::new(next)),
        Err(reason) => state.refuse(reason),
    }
}

impl<S: AppState> Dialog<S> {
    fn confirm(&mut self, state: &mut S) -> Nav<S> {
        let wants_the_text = self
            .form
            .highlighted()
            .is_some_and(|choice| choice.presence == Presence::WhenNoneIsNamedSo);
        let result = match (&self.purpose, self.form.picker()) {
            (Purpose::Prompt(submit), Some(picker)) if wants_the_text => submit(state, picker.typed_text()),
            (Purpose::Menu | Purpose::OpeningMenu, _) | (_, Some(_)) => {
                self.form.chosen().map(|callback| callback(state))
            }
            (Purpose::Prompt(submit) | Purpose::PastePrompt(submit), None) => {
                self.form.checked_text().and_then(|text| submit(state, text))
            }
        };
        self.is_answered = result.is_ok();
        conclude(result, state)
    }

    fn spot(&self, area: Rect) -> Rect {
        let width = area.width.min(if self.form.is_explaining() { 110 } else { WIDTH });
        let Some(cell) = self.cell else {
            return box_in(area, width, self.form.height(width - 4));
        };
        let width = match self.form.picker() {
            Some(picker) if picker.is_table() => area.width.min(110),
            Some(picker) if !picker.is_explaining() => width.min(48),
            _ => width,
        };
        let height = (self.form.height(width - 4) + 2).min(area.height.into()) as u16;
        // A long list scrolls below the cell rather than cover it.
        let below = area.bottom().saturating_sub(cell.bottom());
        let height = if below >= 12 { height.min(below) } else { height };
        Rect::new(cell.x.saturating_sub(2), cell.bottom(), width, height).clamp(area)
    }
}

/// Where a box with this many rows inside goes. It hangs from a fixed row, so that it does not jump as a search
/// shortens it.
pub fn box_in(area: Rect, width: u16, rows: usize) -> Rect {
    let height = (rows + 2).min(area.height.into()) as u16;
    let y = area.y + (area.height - height).min(area.height / 5);
    Rect {
        y,
        height,
        ..area.centered_horizontally(Constraint::Length(width))
    }
}

/// Clears the rows of a box from one side of the screen to the other.
pub fn clear_behind(canvas: &mut Canvas, area: Rect, spot: Rect) {
    canvas.clear(Rect {
        y: spot.y,
        height: spot.height,
        ..area
    });
}

impl<S: AppState> Screen<S> for Dialog<S> {
    fn scope(&self) -> Scope {
        Scope::Dialog
    }

    fn enabled(&self, action: Action, _: &S) -> bool {
        match action {
            Action::Leave => self.follows_another,
            _ => self.form.enabled(action),
        }
    }

    fn label(&self, action: Action, _: &S) -> Option<String> {
        match action {
            Action::Back if self.form.is_narrowed() && !self.is_answered => Some("clear".into()),
            Action::Back if self.follows_another => Some("back".into()),
            _ => None,
        }
    }

    fn act(&mut self, action: Action, state: &mut S) -> Nav<S> {
        if action == Action::Back && self.is_answered && !self.form.is_explaining() {
            return Nav::Back;
        }
        if self.form.act(action) {
            return Nav::Stay;
        }
        match action {
            Action::Confirm => self.confirm(state),
            Action::Back if matches!(self.purpose, Purpose::OpeningMenu) => {
                Nav::PopThen(Box::new(Nav::Send(Action::Leave)))
            }
            Action::Back => Nav::Back,
            Action::Leave => Nav::Pop,
            _ => Nav::Stay,
        }
    }

    fn typed(&mut self, typing: Typing, state: &mut S) -> Nav<S> {
        self.is_answered = false;
        if let (Typing::Paste(text), Purpose::PastePrompt(submit)) = (&typing, &self.purpose) {
            return conclude(submit(state, text), state);
        }
        match typing.character().and_then(|key| self.form.picker_mut()?.press(key)) {
            Some(Pressed::Taken) => return self.confirm(state),
            Some(Pressed::Refused(reason)) => return state.refuse(reason),
            Some(Pressed::Begun) => {}
            None => self.form.typed(typing),
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, state: &mut S) -> Nav<S> {
        if self.form.click(hit) {
            self.confirm(state)
        } else {
            Nav::Stay
        }
    }

    fn arrange(&mut self, area: Rect, _: &S) {
        self.form.arrange(inside_frame(self.spot(area)));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &S) {
        let spot = self.spot(area);
        clear_behind(canvas, if self.cell.is_some() { spot } else { area }, spot);
        self.form.draw_framed(canvas, spot);
    }

    fn join_series(&mut self) {
        self.follows_another = true;
    }

    fn is_popup(&self) -> bool {
        true
    }
}
