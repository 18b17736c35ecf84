//! One question on screen: its facts, then a text field or a picker. Every dialog is made of one.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, Hit, cut, fit, hang, take_top, wrap};
use super::picker::Picker;
use super::text_field::{TextField, Typing};
use crate::compose::question::Fact;
use crate::compose::{Ask, Choice, Question};
use crate::rules::text::{TextRule, length};
use crate::tui::keys::Action;
use crate::tui::paths::WorkingFolder;
use crate::tui::screen::Highlight;
use crate::tui::{paths, theme};

/// A longer limit only guards against a stray paste, so nobody needs to count towards it.
const LONGEST_COUNTED: i64 = 1000;

/// Where rows are short, the facts and the hint give way until the input has this many.
const ROWS_FOR_INPUT: usize = 5;

enum Input<A> {
    Text(TextField, Option<TextRule>),
    Picker(Box<Picker<A>>),
}

pub struct Form<A> {
    pub title: String,
    facts: Vec<Fact>,
    hint: String,
    input: Input<A>,
    /// For a path: the folder where a relative one starts, and the names that it could go on to.
    paths: Option<(WorkingFolder, Vec<String>)>,
}

impl<A> Form<A> {
    pub fn new(
        Question {
            title,
            facts,
            hint,
            ask,
        }: Question<A>,
    ) -> Self {
        let input = match ask {
            Ask::Text { value, rule } => Input::Text(TextField::new(&value, takes_line_breaks(rule)), rule),
            Ask::Choose(choices) => Input::Picker(Box::new(Picker::new(choices))),
        };
        Form {
            title,
            facts,
            hint,
            input,
            paths: None,
        }
    }

    /// Its text is only a suggestion, which typing replaces.
    pub fn suggesting(mut self) -> Self {
        if let Input::Text(field, _) = &mut self.input {
            field.is_selected = !field.value().is_empty();
        }
        self
    }

    /// Makes its text a path, which can be completed.
    pub fn completing_paths(mut self, base: &WorkingFolder) -> Self {
        self.paths = Some((base.clone(), Vec::new()));
        self.list_paths();
        self
    }

    fn list_paths(&mut self) {
        if let (Input::Text(field, _), Some((base, names))) = (&self.input, &mut self.paths) {
            *names = if field.value().is_empty() {
                Vec::new()
            } else {
                paths::candidates(base, field.value())
            };
        }
    }

    fn complete_path(&mut self) {
        if let (Input::Text(field, _), Some((base, names))) = (&mut self.input, &mut self.paths) {
            let text = paths::completed(field.value(), &paths::candidates(base, field.value()));
            *names = paths::candidates(base, &text);
            *field = TextField::new(&text, false);
        }
    }

    /// The typed text, or why its rule rejects it.
    pub fn checked_text(&self) -> Result<&str, String> {
        let Input::Text(field, rule) = &self.input else {
            return Ok("");
        };
        match rule.and_then(|rule| rule.check(field.value())) {
            Some(finding) if finding.is_error() => Err(finding.message),
            _ => Ok(field.value()),
        }
    }

    pub fn picker(&self) -> Option<&Picker<A>> {
        match &self.input {
            Input::Picker(picker) => Some(picker),
            Input::Text(..) => None,
        }
    }

    pub fn picker_mut(&mut self) -> Option<&mut Picker<A>> {
        match &mut self.input {
            Input::Picker(picker) => Some(picker),
            Input::Text(..) => None,
        }
    }

    pub fn highlighted(&self) -> Option<&Choice<A>> {
        self.picker()?.highlighted()
    }

    /// The highlighted answer, or why it cannot be taken.
    pub fn chosen(&self) -> Result<&A, String> {
        self.picker().map_or(Err(String::new()), Picker::chosen)
    }

    pub fn is_narrowed(&self) -> bool {
        self.picker().is_some_and(Picker::is_narrowed)
    }

    pub fn is_explaining(&self) -> bool {
        self.picker().is_some_and(Picker::is_explaining)
    }

    /// A word for the footer where the table's does not fit this form.
    pub fn label(&self, action: Action) -> Option<String> {
        self.picker()?.label(action).map(String::from)
    }

    pub fn enabled(&self, action: Action) -> bool {
        match (action, &self.input) {
            (Action::Complete, _) => self.paths.is_some(),
            (Action::Leave, _) => false,
            (_, Input::Picker(picker)) => picker.enabled(action),
            (_, Input::Text(..)) => !action.is_movement() && action != Action::WhyNot,
        }
    }

    /// True if the action was the form's own.
    pub fn act(&mut self, action: Action) -> bool {
        if action == Action::Complete {
            self.complete_path();
            return true;
        }
        self.picker_mut().is_some_and(|picker| picker.act(action))
    }

    pub fn typed(&mut self, typing: Typing) {
        match &mut self.input {
            Input::Text(field, _) => drop(field.take(typing)),
            Input::Picker(picker) => picker.typed(typing),
        }
        self.list_paths();
    }

    /// True if the click confirms the highlighted choice.
    pub fn click(&mut self, hit: Hit) -> bool {
        self.picker_mut().is_some_and(|picker| picker.click(hit))
    }

    fn head(&self, width: u16) -> Vec<Line<'static>> {
        let column = self
            .facts
            .iter()
            .map(|fact| fact.label.chars().count() + 2)
            .max()
            .unwrap_or(0);
        let mut lines = Vec::new();
        for Fact { label, value } in &self.facts {
            let value = cut(value, usize::from(width).saturating_sub(column));
            lines.push(Line::from(vec![
                Span::styled(fit(label, column), theme::FAINT),
                value.into(),
            ]));
        }
        for line in self.hint.lines() {
            lines.extend(wrap(line, width, theme::PLAIN));
        }
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        lines
    }

    /// The names that a path could go on to, or else the count of characters.
    fn under_text(&self, field: &TextField, rule: Option<TextRule>, width: u16) -> Vec<Line<'static>> {
        if let Some((_, names)) = &self.paths {
            let mut lines = hang("  ", &names.join("  "), width, theme::FAINT);
            if lines.len() > ROWS_FOR_INPUT {
                lines.truncate(ROWS_FOR_INPUT - 1);
                lines.push(Line::styled(format!("  … {} in all", names.len()), theme::FAINT));
            }
            return lines;
        }
        let Some(TextRule { limit, .. }) = rule else {
            return Vec::new();
        };
        let characters = length(field.value());
        if limit.max > LONGEST_COUNTED && characters <= limit.max {
            return Vec::new();
        }
        let style = if characters > limit.max {
            theme::BAD
        } else {
            theme::FAINT
        };
        vec![Line::styled(format!("  {characters} / {}", limit.max), style)]
    }

    fn input_height(&self, width: u16) -> usize {
        match &self.input {
            Input::Text(field, rule) => field.height(width) + self.under_text(field, *rule, width).len(),
            Input::Picker(picker) => picker.height(width),
        }
    }

    pub fn height(&self, width: u16) -> usize {
        self.head(width).len() + self.input_height(width)
    }

    /// As much of the head as there is room for, and the area below it.
    fn split(&self, mut area: Rect) -> (Vec<Line<'static>>, Rect) {
        let mut head = self.head(area.width);
        let needed = self.input_height(area.width).min(ROWS_FOR_INPUT);
        head.truncate(usize::from(area.height).saturating_sub(needed));
        take_top(&mut area, head.len());
        (head, area)
    }

    /// `area` is the room inside the frame.
    pub fn arrange(&mut self, area: Rect) {
        let (_, area) = self.split(area);
        if let Some(picker) = self.picker_mut() {
            picker.arrange(area);
        }
    }

    /// In a box with its title.
    pub fn draw_framed(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.frame(area, &self.title);
        let (head, mut area) = self.split(inside);
        canvas.lines(inside, head);
        match &self.input {
            Input::Picker(picker) => picker.draw(canvas, area),
            Input::Text(field, rule) => {
                let under = self.under_text(field, *rule, area.width);
                let rows = field
                    .height(area.width)
                    .min(usize::from(area.height).saturating_sub(under.len()).max(1));
                field.draw(canvas, take_top(&mut area, rows), "›", true);
                canvas.lines(area, under);
            }
        }
    }
}

impl<A: PartialEq> Form<A> {
    /// Takes a newer version of the same question, and keeps what the user has typed and where they are.
    /// `is_same_row` tells whether two answers belong to one row.
    pub fn renew(&mut self, newer: Form<A>, is_same_row: impl Fn(&A, &A) -> bool) -> Highlight {
        self.facts = newer.facts;
        self.hint = newer.hint;

        match (&mut self.input, newer.input) {
            (Input::Picker(picker), Input::Picker(newer)) => picker.renew(*newer, is_same_row),
            (Input::Text(_, rule), Input::Text(_, newer)) => {
                *rule = newer;
                Highlight::Kept
            }
            (input, newer) => {
                *input = newer;
                Highlight::changed("This question")
            }
        }
    }
}

fn takes_line_breaks(rule: Option<TextRule>) -> bool {
    rule.is_some_and(|rule| rule.line_breaks)
}
