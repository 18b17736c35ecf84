//! The layout of the results: a list, what its highlighted row has done, and how to read it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Results, Tab};
use crate::export::results::{HOW_TO_READ, size};
use crate::model::game::Game;
use crate::model::text::{capital, count, plural};
use crate::roster::results;
use crate::roster::results::evidence::{Evidence, Tally};
use crate::roster::results::standings::{Standing, Subject};
use crate::rules::Judge;
use crate::tui::keys::{Action, Scope};
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, fit, inset, take_bottom, take_right, take_top, width_of, wrap};
use crate::tui::widgets::heading::draw_title;

const PICKS_WIDTH: usize = 6;
const WON_WIDTH: usize = 12;
const REMARK_WIDTH: usize = 17;

pub(super) struct Panes {
    title: Rect,
    tabs: Rect,
    summary: Rect,
    headings: Rect,
    pub list: Rect,
    detail: Rect,
}

/// The widths of a row's name, and of its picture, which is odd so that it has a middle.
#[derive(Clone, Copy)]
struct Widths {
    name: usize,
    picture: usize,
}

impl Widths {
    fn of(width: u16) -> Widths {
        let room = usize::from(width).saturating_sub(2 + PICKS_WIDTH + WON_WIDTH + REMARK_WIDTH);
        let picture = (room / 2).clamp(13, 41) | 1;
        Widths {
            name: room.saturating_sub(picture).clamp(10, 40),
            picture,
        }
    }

    fn scale(self) -> String {
        let half = self.picture / 2;
        format!("{}{}100%", fit("0%", half - 1), fit("50%", half - 2))
    }

    fn line(self, [name, picks]: [&str; 2], tally: Tally, evidence: Evidence, otherwise: &str) -> Line<'static> {
        let (remark, style) = match evidence {
            Evidence::WinsTooOften => (format!(" ▲ {}", evidence.words()), theme::DOUBT),
            Evidence::LosesTooOften => (format!(" ▼ {}", evidence.words()), theme::DOUBT),
            _ => (format!(" {otherwise}"), theme::FAINT),
        };
        let figures = format!(
            "{} {}{}",
            fit(name, self.name),
            fit(picks, PICKS_WIDTH),
            fit(&tally.in_words(), WON_WIDTH)
        );
        let mut line = Line::from(figures);
        for sign in fit(&tally.picture(self.picture), self.picture).chars() {
            let is_interval = "├─┼●┤".contains(sign);
            line.push_span(Span::styled(
                sign.to_string(),
                if is_interval { theme::ACCENT } else { theme::FAINT },
            ));
        }
        line.push_span(Span::styled(remark, style));
        line
    }
}

fn standing_detail(standing: &Standing, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    if standing.change.is_empty() {
        let tally = standing.since_change;
        let [low, high] = tally.interval().map(|share| (share * 100.0).round());
        let mut sentences = vec![match standing.evidence {
            Evidence::TooFewGames => format!("It won {}, which is too few games to tell anything.", tally.in_words()),
            _ => format!(
                "It won {}. In the long run, it would probably win {low}% to {high}%.",
                tally.in_words()
            ),
        }];
        sentences.extend(standing.remarks());
        lines.extend(wrap(&sentences.join(" "), width, theme::PLAIN));
        lines.extend(wrap(HOW_TO_READ, width, theme::FAINT));
        return lines;
    }
    let widths = Widths::of(width);
    lines.push(widths.line(["Before the change", ""], standing.before, standing.evidence_before, ""));
    lines.push(widths.line(["Since", ""], standing.since_change, standing.evidence, ""));
    lines.extend(wrap(&standing.change, width, theme::STRONG));
    lines.extend(wrap(&standing.remarks().join(" "), width, theme::PLAIN));
    lines
}

fn game_detail(judge: Judge, game: &Game, width: u16) -> Vec<Line<'static>> {
    let mut lines = wrap(&format!("{}.", results::describe(judge, game)), width, theme::PLAIN);
    if game.simulated {
        lines.extend(wrap("This game is simulated. Nobody played it.", width, theme::DOUBT));
    }
    lines.extend(wrap(&game.note, width, theme::FAINT));
    lines
}

fn draw_welcome(canvas: &mut Canvas, area: Rect) {
    let (record, import) = (Action::RecordGame.key_in(Scope::Results), Action::Import.key());
    let paragraphs = [
        "No games are recorded yet. Note who won, and this page shows which units do better than luck would explain."
            .to_owned(),
        format!("Press {record} to record a game."),
        format!(
            "Or press {import} to import a sheet with the columns Date, Winners and Losers, such as an online form gives you. \
             No column about the players is read."
        ),
    ];
    let lines = paragraphs
        .iter()
        .flat_map(|text| [wrap(text, area.width.min(70), theme::PLAIN), vec![Line::default()]].concat());
    canvas.lines(area, lines.collect());
}

impl Results {
    pub(super) fn panes(&self, mut area: Rect) -> Panes {
        let (title, tabs) = (take_top(&mut area, 1), inset(take_top(&mut area, 1)));
        area = inset(area);
        let summary_rows = wrap(&self.summary(), area.width, theme::PLAIN).len().min(2);
        let detail_rows = if area.height >= 14 { 5 } else { 0 };
        Panes {
            title,
            tabs,
            summary: take_top(&mut area, summary_rows),
            headings: take_top(&mut area, 1),
            detail: take_bottom(&mut area, detail_rows),
            list: area,
        }
    }

    fn summary(&self) -> String {
        match (self.tab, &self.narrowing) {
            (Tab::Standings(_), _) => self.conclusion.clone(),
            (Tab::Games, Some(narrowing)) => format!("{} with {}.", count(self.games.len(), "game"), narrowing.name),
            (Tab::Games, None) => "The newest come first.".into(),
        }
    }

    fn draw_tabs(&self, canvas: &mut Canvas, mut area: Rect, judge: Judge) {
        let size = size(judge);
        let is_simulated = judge.library.results.iter().any(|game| game.simulated);
        let style = if is_simulated { theme::DOUBT } else { theme::FAINT };
        let width = (width_of(&size) as u16).min(area.width / 2);
        canvas.text(take_right(&mut area, width), &size, style);
        let label = |tab: &Tab| match tab {
            Tab::Standings(Subject::Units) => capital(&plural(&judge.rules.terms.unit)),
            Tab::Standings(Subject::Abilities) => "Abilities".into(),
            Tab::Standings(Subject::Factions) => "Factions".into(),
            Tab::Games => "Games".into(),
        };
        let labels: Vec<Span> = self.tabs.iter().map(|tab| label(tab).into()).collect();
        canvas.tabs(area, &labels, self.tab_index(), theme::CHOSEN_TAB, Hit::Tab);
    }

    fn row(&self, judge: Judge, row: usize, width: u16) -> Line<'static> {
        let Some(standing) = self.standings.get(row) else {
            let game = &judge.library.results[self.games[row]];
            let text = cut(&results::describe(judge, game), usize::from(width).saturating_sub(12));
            return Line::from(vec![Span::styled(fit(&game.date, 12), theme::FAINT), text.into()]);
        };
        let otherwise = if standing.change.is_empty() {
            ""
        } else {
            "since a change"
        };
        let (name, picks) = (standing.title(), standing.picks.len().to_string());
        Widths::of(width).line([&name, &picks], standing.since_change, standing.evidence, otherwise)
    }

    pub(super) fn draw_panes(&self, canvas: &mut Canvas, mut area: Rect, session: &Session) {
        let judge = session.judge();
        let panes = self.panes(area);
        draw_title(canvas, panes.title, &[&session.store.name(), "Games played"]);
        if judge.library.results.is_empty() {
            take_top(&mut area, 2);
            return draw_welcome(canvas, inset(inset(area)));
        }
        self.draw_tabs(canvas, panes.tabs, judge);
        canvas.lines(panes.summary, wrap(&self.summary(), panes.summary.width, theme::STRONG));
        let widths = Widths::of(panes.list.width);
        let headings = match self.tab {
            Tab::Games => format!("{}Result", fit("Date", 12)),
            _ => format!(
                "{} {}{}{}",
                fit("", widths.name),
                fit("Picks", PICKS_WIDTH),
                fit("Won", WON_WIDTH),
                widths.scale()
            ),
        };
        canvas.line(panes.headings, Span::styled(headings, theme::FAINT));
        let window = self.cursor.window(self.len());
        for (row, spot) in window.clone().zip(panes.list.rows()) {
            canvas.pointed_row(
                spot,
                Hit::Row(row),
                self.row(judge, row, spot.width),
                row == self.cursor.at,
            );
        }
        canvas.scrollbar(
            Rect {
                width: panes.list.width + 1,
                ..panes.list
            },
            window,
            self.len(),
        );
        let (title, lines) = match (self.standing(), self.game(judge)) {
            (Some(standing), _) => (standing.title(), standing_detail(standing, panes.detail.width)),
            (_, Some(game)) => (
                format!("{} {}", game.date, game.time),
                game_detail(judge, game, panes.detail.width),
            ),
            _ => return,
        };
        let below = canvas.rule(panes.detail, title.trim());
        canvas.lines(below, lines);
    }
}
