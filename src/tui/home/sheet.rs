//! Everything that there is to say about one record: its card, its findings, and its points or its users.

use ratatui::text::Line;

use crate::model::{Finding, Place};
use crate::roster::view::card::Card;
use crate::rules::Judge;
use crate::tui::theme;
use crate::tui::widgets::canvas::wrap;
use crate::tui::widgets::card::{self, Marks};
use crate::tui::widgets::findings;

pub struct Sheet {
    pub title: String,
    card: Card,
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
            findings: judge.findings(place),
            usage,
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
        lines.extend(card::lines(&self.card, width, room, Marks::default()));
        lines.extend(usage);
        lines
    }
}
