//! The help: every key, and the words that a search takes.

use ratatui::text::{Line, Span};

use super::keys::{self, Scope, Section};
use super::pager::Pager;
use super::screen::Host;
use super::theme;
use super::widgets::canvas::{fit, wrap};
use crate::roster::view::facets::WordList;

const KEY_COLUMN: u16 = 16;

fn filter_section(lists: Vec<WordList>) -> Section {
    let mut rows = vec![
        (
            "{A} {B}".into(),
            "Only what is both A and B; any search takes these beside its text".into(),
        ),
        ("non-[A]".into(), "Only what is not A".into()),
    ];
    for list in lists {
        rows.push((list.about.into(), list.words.join(", ")));
    }
    Section {
        title: "Search filters",
        rows,
    }
}

fn lines(sections: &[Section], width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for section in sections {
        lines.push(Line::styled(section.title, theme::STRONG));
        for (keys, help) in &section.rows {
            let mut lead = keys.as_str();
            for part in wrap(help, width.saturating_sub(KEY_COLUMN + 1), theme::PLAIN) {
                let keys = Span::styled(fit(&format!(" {lead}"), KEY_COLUMN.into()), theme::KEY);
                lines.push(Line::from(vec![keys, format!(" {part}").into()]));
                lead = "";
            }
        }
        lines.push(Line::default());
    }
    lines
}

/// The keys of `scope` come first.
pub fn pager(scope: Scope, host: &impl Host) -> Pager {
    let mut sections = keys::sections(scope, host.mode());
    let filter_words = host.filter_words();
    if !filter_words.is_empty() {
        sections.insert(1, filter_section(filter_words));
    }
    Pager::new("Help", move |width| lines(&sections, width))
}
