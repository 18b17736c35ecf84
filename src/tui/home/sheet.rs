//! Everything that there is to say about one record: its card, its findings, and its points or its users.

use ratatui::text::Line;

use crate::model::{Finding, Place, Record};
use crate::roster::view::card::Card;
use crate::rules::Judge;
use crate::store::drafts::Kept;
use crate::tui::keys::Action;
use crate::tui::theme::{self, Tints};
use crate::tui::widgets::canvas::{hang, wrap};
use crate::tui::widgets::card::{self, Marks};
use crate::tui::widgets::findings;

pub struct Sheet {
    pub title: String,
    card: Card,
    tints: Tints,
    findings: Vec<Finding>,
    /// For anything but a unit: who uses it, and whether it may be used.
    usage: Option<String>,
    notes: String,
    /// Its values in the owner's own columns.
    own: Vec<String>,
}

fn usage(judge: Judge, place: Place) -> String {
    let usage = match judge.users(judge.library.id(place)) {
        [] => "Not used yet.".into(),
        users => format!("Used by {}.", judge.names(users)),
    };
    match judge.pick_at(place).and_then(|pick| judge.check_ban(&pick)) {
        Some(ban) => format!("{} {usage}", ban.message),
        None => usage,
    }
}

impl Sheet {
    pub fn of(judge: Judge, place: Place) -> Self {
        let record = judge.library.record(place);
        let mut card = Card::of(judge, &record);
        let verdict = judge.verdict(place);
        let verdict = format!("{} {}", theme::verdict(verdict).0, verdict.word());
        let (mut title, usage) = match card.points(judge) {
            _ if record.is_idea() => {
                card.abilities.retain(|ability| !ability.name.is_empty());
                (
                    format!("{} · idea", card.title()),
                    Some(format!("{} finishes it in the wizard.", Action::Edit.key())),
                )
            }
            Some(points) => (format!("{} · {points} points · {verdict}", card.title()), None),
            None => (format!("{} · {verdict}", card.title()), Some(usage(judge, place))),
        };
        if let Record::Unit(unit) = &record
            && !unit.tags().is_empty()
        {
            title += &format!(" · {}", unit.tags().join(", "));
        }
        Sheet {
            title,
            card,
            tints: Tints::of_rules(judge.rules),
            findings: judge.findings(place),
            notes: judge.library.notes(place).to_owned(),
            own: Vec::from_iter(
                record
                    .own()
                    .into_iter()
                    .flatten()
                    .map(|(name, value)| format!("{name}: {value}")),
            ),
            usage,
        }
    }

    pub fn of_draft(judge: Judge, kept: &Kept) -> Self {
        let (edit, delete) = (Action::Open.key(), Action::Delete.key());
        let (title, card, note) = match &kept.draft {
            Ok(draft) => (
                format!("{} · draft", draft.record.name().or(&draft.title(judge))),
                draft.card(judge),
                format!("Not saved yet. {edit} goes on with it; {delete} discards it."),
            ),
            Err(cause) => (
                "Draft".into(),
                Card::default(),
                format!("{cause}. {delete} discards it."),
            ),
        };
        Sheet {
            title,
            card,
            tints: Tints::of_rules(judge.rules),
            findings: Vec::new(),
            notes: String::new(),
            own: Vec::new(),
            usage: Some(note),
        }
    }

    /// The card gives way where `height` is short.
    pub fn lines(&self, width: u16, height: usize) -> Vec<Line<'static>> {
        let mut lines = findings::all(&self.findings, width);
        let mut usage = self
            .usage
            .as_ref()
            .map(|usage| wrap(usage, width, theme::STRONG))
            .unwrap_or_default();
        if !self.own.is_empty() {
            usage.extend(wrap(&self.own.join(" · "), width, theme::PLAIN));
        }
        for (index, line) in self.notes.lines().enumerate() {
            usage.extend(hang(
                if index == 0 { "Note: " } else { "      " },
                line,
                width,
                theme::DOUBT,
            ));
        }
        let room = height.saturating_sub(lines.len() + usage.len().min(3));
        let with_maps = card::with_maps(&self.card, &self.tints, width, room, Marks::default());
        lines.extend(with_maps.unwrap_or_else(|| card::lines(&self.card, &self.tints, width, room, Marks::default())));
        lines.extend(usage);
        lines
    }
}
