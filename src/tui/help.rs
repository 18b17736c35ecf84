//! The help: a screen's keys on one page, and the game's words on another.

use ratatui::text::{Line, Span};

use super::keys::{self, Action, Binding, Scope, Section};
use super::pager::Pager;
use super::screen::AppState;
use super::theme;
use super::widgets::canvas::{fit, width_of, wrap};
use crate::model::Mode;
use crate::roster::view::facets::WordList;

/// What a page holds in a window of 80 by 24, above the line about moving.
const ROWS: usize = 19;
/// From this width a longer page has two columns.
const TWO_COLUMNS: u16 = 70;

const GAME_WORDS: &[(&str, &str)] = &[
    ("dimension", "Your own space in the game, with all its units."),
    (
        "unit",
        "A name, a look and three abilities: a Passive, an Active and an Ultimate.",
    ),
    (
        "ability",
        "You compose one from grants, or you take one of the platform's own.",
    ),
    ("grant", "A buff on a target, with its radius, duration and charges."),
    (
        "buff",
        "An effect, such as Velocity. The game does not publish what each one does, so you write that yourself.",
    ),
    ("points", "What a unit's abilities cost. The total must fit the budget."),
    (
        "surcharge",
        "The points that a strong platform ability costs on top of its slot.",
    ),
    ("BP, cooldown", "What using an ability costs in play."),
    ("icon, look", "A picture. The game calls a unit's icon its look."),
    (
        "unchecked",
        "Kitsmith lacks a fact, such as a surcharge, and cannot say whether the unit is legal.",
    ),
];

const PLAIN_WORDS: &[(&str, &str)] = &[
    ("type", "deadlock 2 turns"),
    ("or", "resilience allies 2 hexes"),
    ("or", "clarity 1 turn; 4 BP"),
];

fn filter_section(lists: Vec<WordList>) -> Section {
    let rows = [
        ("{A} {B}", "Only what is both A and B"),
        ("non-[A]", "Only what is not A"),
        ("{bp>4}", "Compare with <, <=, =, >= or >"),
    ];
    let mut section = Section::of("Filters, beside any text", &rows);
    for list in lists {
        section.rows.push((list.about.into(), list.words.join(", ")));
    }
    section
}

fn column(sections: &[Section], width: u16) -> Vec<Line<'static>> {
    let keys = sections
        .iter()
        .flat_map(|section| &section.rows)
        .map(|(keys, _)| width_of(keys));
    let key_width = keys.max().unwrap_or(0) + 2;
    let mut lines = Vec::new();
    for section in sections {
        lines.push(Span::styled(section.title, theme::STRONG).into());
        for (keys, help) in &section.rows {
            let mut lead = keys.as_str();
            for part in wrap(help, width.saturating_sub(key_width as u16), theme::PLAIN) {
                let keys = Span::styled(fit(&format!(" {lead}"), key_width), theme::KEY);
                lines.push(Line::from(vec![keys, part.to_string().into()]));
                lead = "";
            }
        }
    }
    lines
}

/// The sections are parted where the two columns come out most even.
fn two_columns(sections: &[Section], width: u16) -> Vec<Line<'static>> {
    let half = width / 2;
    let parted = (1..=sections.len()).map(|at| [column(&sections[..at], half - 1), column(&sections[at..], half)]);
    let [mut lines, right] = parted
        .min_by_key(|[left, right]| left.len().max(right.len()))
        .unwrap_or_default();
    lines.resize(lines.len().max(right.len()), Line::default());
    for (line, right) in lines.iter_mut().zip(right) {
        line.push_span(" ".repeat(usize::from(half).saturating_sub(line.width())));
        line.extend(right.spans);
    }
    lines
}

fn lines(sections: &[Section], width: u16) -> Vec<Line<'static>> {
    let single = column(sections, width);
    if single.len() > ROWS && width >= TWO_COLUMNS && sections.len() > 2 {
        two_columns(sections, width)
    } else {
        single
    }
}

pub fn game_words() -> Pager {
    let sections = [Section::of("The game's words", GAME_WORDS)];
    Pager::new("Help", move |width| column(&sections, width))
}

pub fn pager(scope: Scope, state: &impl AppState) -> Pager {
    let mode = state.mode();
    let is_listed = |binding: &&Binding| {
        let is_on_welcome_screen = binding.action == Action::Example;
        let has_a_key = binding.scope == scope && !binding.keys.is_empty() && !is_on_welcome_screen;
        has_a_key && !binding.is_for_moving() && state.has(binding.action) && keys::belongs_in(mode, binding.action)
    };
    let mut sections = keys::sections(keys::in_scope(scope).filter(is_listed), &state.terms());
    if scope == Scope::Home {
        for (keys, _) in sections.iter_mut().flat_map(|section| &mut section.rows) {
            keys.truncate(keys.find(", ").unwrap_or(keys.len()));
        }
    }
    if (scope, mode) == (Scope::Wizard, Mode::Compose) {
        sections.push(Section::of("Grants in plain words", PLAIN_WORDS));
    }
    if matches!(scope, Scope::Wizard | Scope::Dialog) {
        sections.push(keys::text_keys());
    }
    let filter_words = state.filter_words();
    if scope == Scope::Search && !filter_words.is_empty() {
        sections.push(filter_section(filter_words));
    }
    let last_line = format!(
        "The arrows, PgUp, PgDn, Home and End move. {} quits at once.",
        Action::Quit.key_in(Scope::Everywhere)
    );
    Pager::new("Help", move |width| {
        [lines(&sections, width), wrap(&last_line, width, theme::FAINT)].concat()
    })
}
