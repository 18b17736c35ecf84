//! A page to read, and the help, which is one.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::keys::{self, Action, Scope};
use super::shell::{Nav, Screen};
use super::theme;
use super::widgets::canvas::{Canvas, fit, take_top, wrap};
use crate::model::text::clean;

type Layout = Box<dyn Fn(u16) -> Vec<Line<'static>>>;

pub struct Pager {
    title: String,
    layout: Layout,
    /// The lines, and the width that they were laid out for.
    lines: (Vec<Line<'static>>, u16),
    top: usize,
    page: usize,
    boxed: bool,
}

impl Pager {
    pub fn new(title: impl Into<String>, layout: impl Fn(u16) -> Vec<Line<'static>> + 'static) -> Self {
        Pager {
            title: title.into(),
            layout: Box::new(layout),
            lines: (Vec::new(), 0),
            top: 0,
            page: 1,
            boxed: true,
        }
    }

    /// Plain lines, wrapped, each keeping its indent.
    pub fn of_text(title: impl Into<String>, lines: Vec<String>) -> Self {
        let wrapped = |line: &String, width: u16| {
            let indent = " ".repeat(line.len() - line.trim_start_matches(' ').len());
            let options = textwrap::Options::new(width.max(1).into()).subsequent_indent(&indent);
            textwrap::wrap(&clean(line), options)
                .into_iter()
                .map(|part| Line::from(part.into_owned()))
                .collect::<Vec<_>>()
        };
        Pager::new(title, move |width| {
            lines.iter().flat_map(|line| wrapped(line, width)).collect()
        })
    }

    /// Without a border, so that the text can be selected with the mouse.
    pub fn unboxed(self) -> Self {
        Pager { boxed: false, ..self }
    }

    pub fn scroll(&mut self, action: Action) {
        let top = self.top.min(self.lines.0.len());
        self.top = match action {
            Action::Up => top.saturating_sub(1),
            Action::Down => top + 1,
            Action::PageUp => top.saturating_sub(self.page),
            Action::PageDown => top + self.page,
            Action::First => 0,
            Action::Last => self.lines.0.len(),
            _ => top,
        };
    }

    fn show(&mut self, canvas: &mut Canvas, mut area: Rect) {
        let (width, height) = (area.width.saturating_sub(4), usize::from(area.height.saturating_sub(2)));
        if self.lines.1 != width {
            self.lines = ((self.layout)(width), width);
        }
        let lines = &self.lines.0;
        (self.top, self.page) = (
            self.top.min(lines.len().saturating_sub(height)),
            height.saturating_sub(1).max(1),
        );
        let end = (self.top + height).min(lines.len());
        let place = if lines.len() > height {
            format!(" · lines {}–{end} of {}", self.top + 1, lines.len())
        } else {
            String::new()
        };
        let title = format!("{}{place}", self.title);
        let inside = if self.boxed {
            canvas.frame(area, &title)
        } else {
            canvas.text(take_top(&mut area, 2), &title, theme::KEY);
            area
        };
        canvas.lines(inside, lines[self.top..end].to_vec());
    }
}

impl<S> Screen<S> for Pager {
    fn scope(&self) -> Scope {
        Scope::Pager
    }

    fn enabled(&self, action: Action, _: &S) -> bool {
        action != Action::Confirm
    }

    fn act(&mut self, action: Action, _: &mut S) -> Nav<S> {
        self.scroll(action);
        if action == Action::Back { Nav::Pop } else { Nav::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &S) {
        self.show(canvas, area);
    }
}

pub fn help(first: Scope, catalog: bool, filter_words: Vec<(&'static str, Vec<String>)>) -> Pager {
    const KEYS: u16 = 16;
    let owned = |(title, rows): keys::Section| {
        (
            title,
            rows.into_iter().map(|(keys, help)| (keys, help.to_owned())).collect(),
        )
    };
    let mut sections: Vec<(&str, Vec<(String, String)>)> =
        keys::sections(first, catalog).into_iter().map(owned).collect();
    if !filter_words.is_empty() {
        let forms = [
            (
                "{A} {B}",
                "Only what is both A and B; any search takes these beside its text",
            ),
            ("non-[A]", "Only what is not A"),
        ];
        let forms = forms.map(|(form, help)| (form.to_owned(), help.to_owned()));
        let words = filter_words
            .into_iter()
            .map(|(about, words)| (about.to_owned(), words.join(", ")));
        sections.insert(1, ("Search filters", forms.into_iter().chain(words).collect()));
    }
    Pager::new("Help", move |width| {
        let mut lines = Vec::new();
        for (title, rows) in sections.clone() {
            lines.push(Line::styled(title, theme::STRONG));
            for (mut keys, help) in rows {
                for part in wrap(&help, width.saturating_sub(KEYS + 1), theme::PLAIN) {
                    let keys = Span::styled(fit(&format!(" {}", std::mem::take(&mut keys)), KEYS.into()), theme::KEY);
                    lines.push(Line::from(vec![keys, format!(" {part}").into()]));
                }
            }
            lines.push(Line::default());
        }
        lines
    })
}
