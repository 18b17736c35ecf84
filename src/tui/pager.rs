//! A page to read.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::keys::{Action, Scope};
use super::screen::{Nav, Screen};
use super::theme;
use super::widgets::canvas::{Canvas, inside_frame, take_top};
use crate::model::text::clean;

/// Makes the lines for a width.
type Layout = Box<dyn Fn(u16) -> Vec<Line<'static>>>;

pub struct Pager {
    title: String,
    layout: Layout,
    lines: Vec<Line<'static>>,
    /// The room that `lines` were laid out for.
    width: u16,
    height: usize,
    top: usize,
    boxed: bool,
}

fn wrap_keeping_indents(lines: &[String], width: u16) -> Vec<Line<'static>> {
    let mut wrapped = Vec::new();
    for line in lines {
        let indent = " ".repeat(line.len() - line.trim_start_matches(' ').len());
        let options = textwrap::Options::new(width.max(1).into()).subsequent_indent(&indent);
        for part in textwrap::wrap(&clean(line), options) {
            wrapped.push(Line::from(part.into_owned()));
        }
    }
    wrapped
}

impl Pager {
    pub fn new(title: impl Into<String>, layout: impl Fn(u16) -> Vec<Line<'static>> + 'static) -> Self {
        Pager {
            title: title.into(),
            layout: Box::new(layout),
            lines: Vec::new(),
            width: 0,
            height: 0,
            top: 0,
            boxed: true,
        }
    }

    pub fn of_text(title: impl Into<String>, lines: Vec<String>) -> Self {
        Pager::new(title, move |width| wrap_keeping_indents(&lines, width))
    }

    /// Without a border, so that the text can be selected with the mouse.
    pub fn unboxed(self) -> Self {
        Pager { boxed: false, ..self }
    }

    fn last_top(&self) -> usize {
        self.lines.len().saturating_sub(self.height)
    }

    fn scroll(&mut self, action: Action) {
        // One line stays on screen, for the eye to find its place.
        let page = self.height.saturating_sub(1).max(1);
        let top = match action {
            Action::Up => self.top.saturating_sub(1),
            Action::Down => self.top + 1,
            Action::PageUp => self.top.saturating_sub(page),
            Action::PageDown => self.top + page,
            Action::First => 0,
            Action::Last => self.last_top(),
            _ => self.top,
        };
        self.top = top.min(self.last_top());
    }
}

impl<S> Screen<S> for Pager {
    fn scope(&self) -> Scope {
        Scope::Pager
    }

    fn takes_the_mouse(&self) -> bool {
        self.boxed
    }

    fn enabled(&self, action: Action, _: &S) -> bool {
        !matches!(
            action,
            Action::Confirm | Action::History | Action::Commands | Action::Help
        )
    }

    fn act(&mut self, action: Action, _: &mut S) -> Nav<S> {
        if action == Action::Back {
            return Nav::Pop;
        }
        self.scroll(action);
        Nav::Stay
    }

    fn arrange(&mut self, area: Rect, _: &S) {
        let room = inside_frame(area);
        if self.width != room.width {
            self.width = room.width;
            self.lines = (self.layout)(room.width);
        }
        self.height = room.height.into();
        self.top = self.top.min(self.last_top());
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, _: &S) {
        let end = (self.top + self.height).min(self.lines.len());
        let mut title = self.title.clone();
        if self.lines.len() > self.height {
            title += &format!(" · lines {}–{end} of {}", self.top + 1, self.lines.len());
        }
        if self.boxed {
            area = canvas.frame(area, &title);
        } else {
            canvas.text(take_top(&mut area, 2), &title, theme::KEY);
        }
        canvas.lines(area, self.lines[self.top..end].to_vec());
    }
}
