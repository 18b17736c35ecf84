//! A question in a box over the current screen: a menu, or a prompt for text.

use std::rc::Rc;

use ratatui::layout::{Constraint, Rect};

use super::keys::{Action, Scope};
use super::shell::{Host, Nav, Screen};
use super::widgets::canvas::{Canvas, Hit};
use super::widgets::form::Form;
use super::widgets::text_field::Typing;
use crate::compose::{Ask, Choice, Question};
use crate::rules::text::TextRule;

/// What a menu's choice does once the menu has closed.
pub type Deed<S> = Rc<dyn Fn(&mut S) -> Nav<S>>;

pub fn item<S>(label: impl Into<String>, deed: impl Fn(&mut S) -> Nav<S> + 'static) -> Choice<Deed<S>> {
    Choice::new(label, Rc::new(deed))
}

/// A choice that hands an action to the screen beneath.
pub fn reply<S>(label: impl Into<String>, action: Action) -> Choice<Deed<S>> {
    item(label, move |_| Nav::Send(action))
}

pub struct Dialog<S> {
    form: Form<Deed<S>>,
    /// What a prompt does with its text. An error keeps the prompt open.
    submit: Option<Submit<S>>,
    /// A paste is the whole answer, however long, and needs no Enter.
    takes_paste: bool,
}

type Submit<S> = Box<dyn Fn(&mut S, &str) -> Result<Nav<S>, String>>;

pub fn prompt<S: Host>(
    title: &str,
    text: &str,
    value: &str,
    rule: TextRule,
    submit: impl Fn(&mut S, &str) -> Result<Nav<S>, String> + 'static,
) -> Nav<S> {
    Nav::push(Dialog {
        form: text_form(title, text, value, rule),
        submit: Some(Box::new(submit)),
        takes_paste: false,
    })
}

pub fn paste_prompt<S: Host>(
    title: &str,
    text: &str,
    rule: TextRule,
    submit: fn(&mut S, &str) -> Result<Nav<S>, String>,
) -> Nav<S> {
    Nav::push(Dialog {
        form: text_form(title, text, "", rule),
        submit: Some(Box::new(submit)),
        takes_paste: true,
    })
}

fn text_form<A>(title: &str, text: &str, value: &str, rule: TextRule) -> Form<A> {
    Form::new(Question {
        title: title.into(),
        facts: Vec::new(),
        hint: text.into(),
        ask: Ask::Text {
            value: value.into(),
            rule,
        },
    })
}

/// Closes the dialog and goes on, or stays to show why not.
fn conclude<S: Host>(result: Result<Nav<S>, String>, state: &mut S) -> Nav<S> {
    result
        .map(|next| Nav::PopThen(Box::new(next)))
        .inspect_err(|reason| state.notices().complain(reason))
        .unwrap_or(Nav::Stay)
}

pub fn menu<S: Host>(title: impl Into<String>, text: impl Into<String>, choices: Vec<Choice<Deed<S>>>) -> Nav<S> {
    let start = choices.iter().position(Choice::is_offered).unwrap_or(0);
    let question = Question {
        title: title.into(),
        facts: Vec::new(),
        hint: text.into(),
        ask: Ask::list(choices, start),
    };
    Nav::push(Dialog {
        form: Form::new(question),
        submit: None,
        takes_paste: false,
    })
}

impl<S: Host> Dialog<S> {
    fn confirm(&mut self, state: &mut S) -> Nav<S> {
        let result = match (self.form.picker(), &self.submit) {
            (Some(picker), _) => picker.chosen().map(|deed| deed(state)),
            (None, Some(submit)) => self.form.checked_text().and_then(|text| submit(state, text)),
            (None, None) => Ok(Nav::Stay),
        };
        conclude(result, state)
    }
}

impl<S: Host> Screen<S> for Dialog<S> {
    fn scope(&self) -> Scope {
        Scope::Dialog
    }

    fn enabled(&self, action: Action, _: &S) -> bool {
        self.form.enabled(action)
    }

    fn act(&mut self, action: Action, state: &mut S) -> Nav<S> {
        match action {
            _ if self.form.act(action) => Nav::Stay,
            Action::Confirm => self.confirm(state),
            Action::Back => Nav::Pop,
            _ => Nav::Stay,
        }
    }

    fn typed(&mut self, typing: Typing, state: &mut S) -> Nav<S> {
        if let (Typing::Paste(text), Some(submit), true) = (&typing, &self.submit, self.takes_paste) {
            return conclude(submit(state, text), state);
        }
        self.form.typed(typing);
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, state: &mut S) -> Nav<S> {
        if self.form.click(hit) {
            self.confirm(state)
        } else {
            Nav::Stay
        }
    }

    fn is_popup(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &S) {
        let width = area.width.min(if self.form.is_explaining() { 110 } else { 72 });
        let height = (self.form.height(width - 4) + 2).min(area.height.into()) as u16;
        // Hung from a fixed row, so that the box does not jump as a search shortens it.
        let y = area.y + (area.height - height).min(area.height / 5);
        let spot = Rect {
            y,
            height,
            ..area.centered_horizontally(Constraint::Length(width))
        };
        canvas.clear(Rect { y, height, ..area });
        let inside = canvas.frame(spot, &self.form.title);
        self.form.draw(canvas, inside);
    }
}
