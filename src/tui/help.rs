//! The help: the screen's keys by task, the game's words, and the words that a search takes.

use ratatui::text::{Line, Span};

use super::keys::{self, Scope, Section};
use super::pager::Pager;
use super::screen::AppState;
use super::theme;
use super::widgets::canvas::{fit, wrap};
use crate::model::Mode;
use crate::roster::view::facets::WordList;

const KEY_COLUMN: u16 = 15;

const GAME_WORDS: &[(&str, &str)] = &[
    ("unit", "Has three abilities: a Passive, an Active and an Ultimate"),
    ("ability", "One that you compose from grants, or one of the platform's"),
    ("grant", "A buff on a target, with its radius, duration and charges"),
    ("points", "What a unit's abilities cost; they must fit the budget"),
    ("BP, cooldown", "What using an ability costs in play"),
    ("dimension", "Your own space in the game, with all its units"),
];

const PLAIN_WORDS: &[(&str, &str)] = &[
    ("an example", "deadlock 2 turns; resilience allies r2 1t"),
    (
        "numbers",
        "r2 or 2 hexes, 2t or 2 turns, x2 or 2 charges, 4 BP, cooldown 3",
    ),
];

fn filter_section(lists: Vec<WordList>) -> Section {
    let rows = [
        (
            "{A} {B}",
            "Only what is both A and B; any search takes these beside its text",
        ),
        ("non-[A]", "Only what is not A"),
    ];
    let mut section = Section::of("Search filters", &rows);
    for list in lists {
        section.rows.push((list.about.into(), list.words.join(", ")));
    }
    section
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

pub fn pager(scope: Scope, state: &impl AppState) -> Pager {
    let (mode, terms) = (state.mode(), state.terms());
    let mut sections = keys::sections(&[scope, Scope::Everywhere], &[mode], &terms, |action| state.has(action));
    match (scope, mode) {
        (Scope::Home, Mode::Compose) => sections.insert(1, Section::of("The game's words", GAME_WORDS)),
        (Scope::Wizard, Mode::Compose) => sections.insert(1, Section::of("Grants in plain words", PLAIN_WORDS)),
        _ => {}
    }
    if matches!(scope, Scope::Wizard | Scope::Dialog) {
        sections.push(keys::text_keys());
    }
    let filter_words = state.filter_words();
    if !filter_words.is_empty() {
        let position = if scope == Scope::Search { 1 } else { sections.len() };
        sections.insert(position, filter_section(filter_words));
    }
    Pager::new("Help", move |width| lines(&sections, width))
}
