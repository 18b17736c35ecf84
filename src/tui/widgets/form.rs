//! One question on screen: its facts, then a text field or a picker. Every wizard and dialog is made of these.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, Hit, cut, fit, hang, take_top, wrap};
use super::picker::Picker;
use super::text_field::{TextField, Typing};
use crate::compose::{Ask, Choice, Question};
use crate::model::Finding;
use crate::rules::text::{TextRule, length};
use crate::tui::keys::Action;
use crate::tui::theme;

pub enum Input<A> {
    Text(TextField, TextRule),
    Picker(Picker<A>),
}

pub struct Form<A> {
    pub title: String,
    facts: Vec<(String, String)>,
    hint: String,
    pub input: Input<A>,
    /// What there is to say about the text as it stands.
    pub remark: Option<Finding>,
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
            Ask::Text { value, rule } => Input::Text(TextField::new(&value, rule.line_breaks), rule),
            Ask::Choose(choices) => Input::Picker(Picker::new(choices)),
        };
        Form {
            title,
            facts,
            hint,
            input,
            remark: None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Input::Text(field, _) = &self.input {
            Some(field.value())
        } else {
            None
        }
    }

    /// The typed text, or why its rule rejects it.
    pub fn checked_text(&self) -> Result<&str, String> {
        let Input::Text(field, rule) = &self.input else {
            return Ok("");
        };
        rule.check(field.value())
            .filter(Finding::is_error)
            .map_or(Ok(field.value()), |error| Err(error.message))
    }

    /// Takes a newer version of the same question, and keeps what the user has typed and where they are.
    pub fn renew(&mut self, newer: Form<A>) {
        match (&mut self.input, newer.input) {
            (Input::Picker(own), Input::Picker(newer)) => own.renew(newer),
            (Input::Text(..), Input::Text(..)) => {}
            (own, newer) => *own = newer,
        }
    }

    /// A word for the footer where the table's does not fit this form.
    pub fn label(&self, action: Action) -> Option<String> {
        match action {
            Action::WhyNot if self.is_explaining() => Some("hide reasons".into()),
            Action::Right if self.picker().is_some_and(Picker::has_tabs) => Some("tabs".into()),
            _ => None,
        }
    }

    pub fn picker(&self) -> Option<&Picker<A>> {
        if let Input::Picker(picker) = &self.input {
            Some(picker)
        } else {
            None
        }
    }

    pub fn picker_mut(&mut self) -> Option<&mut Picker<A>> {
        if let Input::Picker(picker) = &mut self.input {
            Some(picker)
        } else {
            None
        }
    }

    pub fn highlighted(&self) -> Option<&Choice<A>> {
        self.picker()?.highlighted()
    }

    pub fn is_explaining(&self) -> bool {
        self.picker().is_some_and(Picker::is_explaining)
    }

    pub fn enabled(&self, action: Action) -> bool {
        use Action::{Down, First, Last, Left, LineBreak, PageDown, PageUp, Right, Up, WhyNot};
        match &self.input {
            _ if matches!(action, Action::NextTab | Action::PreviousTab) => false,
            Input::Picker(picker) => action != LineBreak && picker.enabled(action),
            Input::Text(_, rule) if action == LineBreak => rule.line_breaks,
            Input::Text(..) => !matches!(
                action,
                Up | Down | Left | Right | PageUp | PageDown | First | Last | WhyNot
            ),
        }
    }

    /// True if the action was the form's own.
    pub fn act(&mut self, action: Action) -> bool {
        self.picker_mut().is_some_and(|picker| picker.act(action))
    }

    /// True if the answer's text changed.
    pub fn typed(&mut self, typing: Typing) -> bool {
        match &mut self.input {
            Input::Text(field, _) => return field.take(typing),
            Input::Picker(picker) => picker.typed(typing),
        }
        false
    }

    /// True if the click confirms the highlighted choice.
    pub fn click(&mut self, hit: Hit) -> bool {
        if let Input::Picker(picker) = &mut self.input {
            picker.click(hit)
        } else {
            false
        }
    }

    fn head(&self, width: u16) -> Vec<Line<'static>> {
        let column = self
            .facts
            .iter()
            .map(|(label, _)| label.chars().count() + 2)
            .max()
            .unwrap_or(0);
        let fact = |(label, value): &(String, String)| {
            Line::from(vec![
                Span::styled(fit(label, column), theme::FAINT),
                cut(value, usize::from(width).saturating_sub(column)).into(),
            ])
        };
        let mut lines: Vec<Line> = self.facts.iter().map(fact).collect();
        lines.extend(self.hint.lines().flat_map(|line| wrap(line, width, theme::PLAIN)));
        lines.extend((!lines.is_empty()).then(Line::default));
        lines
    }

    fn under_text(&self, field: &TextField, rule: &TextRule, width: u16) -> Vec<Line<'static>> {
        let n = length(field.value());
        let style = if n > rule.limit.max { theme::BAD } else { theme::FAINT };
        let mut lines = vec![Line::styled(format!("  {n} / {}", rule.limit.max), style)];
        if let Some(remark) = &self.remark {
            // Text that is merely not finished yet is no mistake.
            let (mark, style) = if n < rule.limit.min {
                (" ", theme::FAINT)
            } else {
                theme::severity(remark.severity)
            };
            lines.extend(hang(&format!("{mark} "), &remark.message, width, style));
        }
        lines
    }

    pub fn height(&self, width: u16) -> usize {
        self.head(width).len()
            + match &self.input {
                Input::Text(field, rule) => field.height(width) + self.under_text(field, rule, width).len(),
                Input::Picker(picker) => picker.height(width),
            }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, mut area: Rect) {
        // The input comes first when rows are short.
        let mut head = self.head(area.width);
        let needed = (self.height(area.width) - head.len()).min(5);
        head.truncate(usize::from(area.height).saturating_sub(needed));
        canvas.stack(&mut area, head);
        if let Input::Text(field, rule) = &self.input {
            let under = self.under_text(field, rule, area.width);
            let rows = field
                .height(area.width)
                .min(usize::from(area.height).saturating_sub(under.len()).max(1));
            field.draw(canvas, take_top(&mut area, rows), "›", theme::STRONG, true);
            canvas.lines(area, under);
        } else if let Input::Picker(picker) = &mut self.input {
            picker.draw(canvas, area);
        }
    }
}

/// `✓ Name  ▸ Look    Review`: each stage with whether it is done. Narrow screens keep the current one in view.
pub fn draw_stages(canvas: &mut Canvas, area: Rect, stages: &[(String, &'static str)], current: usize) {
    let label =
        |(n, (name, mark)): (usize, &(String, &str))| format!("{} {name}", if n == current { "▸" } else { mark });
    canvas.tabs(
        area,
        &stages.iter().enumerate().map(label).collect::<Vec<_>>(),
        current,
        theme::KEY,
        Hit::Tab,
    );
}

/// `Kitsmith · Library › Screen`.
pub fn draw_title(canvas: &mut Canvas, area: Rect, trail: &[&str]) {
    let trail: Vec<String> = trail.iter().map(|part| cut(part, 30)).collect();
    let trail = cut(
        &format!(" · {}", trail.join(" › ")),
        usize::from(area.width).saturating_sub(10),
    );
    canvas.line(
        area,
        vec![
            Span::styled(" Kitsmith", theme::KEY),
            Span::styled(trail, theme::STRONG),
        ],
    );
}
