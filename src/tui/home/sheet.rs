//! Everything that there is to say about one record: its card, its findings, and its points or its users.

use ratatui::text::Line;

use crate::model::{Finding, Place};
use crate::roster::view::card::Card;
use crate::rules::Judge;
use crate::store::drafts::Kept;
use crate::tui::keys::Action;
use crate::tui::theme::{self, Tints};
use crate::tui::widgets::canvas::wrap;
use crate::tui::widgets::card::{self, Marks};
use crate::tui::widgets::findings;

pub struct Sheet {
    pub title: String,
    card: Card,
    tints: Tints,
    findings: Vec<Finding>,
    /// For anything but a unit: who uses it, and whether it may be used.
    usage: Option<String>,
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
        let card = Card::of(judge, &judge.library.record(place));
        let (title, usage) = match card.points(judge) {
            Some(points) => (format!("{} · {points} points", card.title()), None),
            None => (card.title(), Some(usage(judge, place))),
        };
        Sheet {
            title,
            card,
            tints: Tints::of_rules(judge.rules),
            findings: judge.findings(place),
            usage,
        }
    }

    pub fn of_draft(judge: Judge, kept: &Kept) -> Self {
        let (edit, delete) = (Action::Open.key(), Action::Delete.key());
        let (title, card, note) = match &kept.draft {
            Ok(draft) => (
                format!("{} · draft", draft.title(judge)),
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
            usage: Some(note),
        }
    }

    /// The card gives way where `height` is short.
    pub fn lines(&self, width: u16, height: usize) -> Vec<Line<'static>> {
        let mut lines = findings::all(&self.findings, width);
        let usage = self
            .usage
            .as_ref()
            .map(|usage| wrap(usage, width, theme::STRONG))
            .unwrap_or_default();
        let room = height.saturating_sub(lines.len() + usage.len());
        let with_maps = card::with_maps(&self.card, &self.tints, width, room, Marks::default());
        lines.extend(with_maps.unwrap_or_else(|| card::lines(&self.card, &self.tints, width, room, Marks::default())));
        lines.extend(usage);
        lines
    }
}
