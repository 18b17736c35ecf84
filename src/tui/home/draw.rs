//! The home screen's layout.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Home;
use super::list::{List, TABS};
use crate::model::text::{capital, count, plural};
use crate::model::{Finding, Kind, Place, Severity, Verdict};
use crate::roster::view::card::Card;
use crate::roster::view::listing;
use crate::rules::Judge;
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, fit, hang, inset, take_bottom, take_right, take_top, wrap};
use crate::tui::widgets::card::{self, Marks};
use crate::tui::widgets::form::draw_title;

/// From this width the card stands beside the list.
const SIDE_BY_SIDE: u16 = 130;

/// Everything that there is to say about one record.
pub struct Sheet {
    card: Card,
    findings: Vec<Finding>,
    /// Its points, or who uses it.
    standing: String,
}

impl Sheet {
    pub fn of(judge: Judge, place: Place) -> Self {
        let card = Card::of(judge, &judge.library.record(place));
        let standing = match (card.points(judge), judge.users(judge.library.id(place))) {
            (Some(points), _) => format!("{points} points"),
            (None, []) => "Not used yet.".into(),
            (None, users) => format!("Used by {}.", judge.names(users)),
        };
        let ban = judge.pick_at(place).and_then(|pick| judge.check_ban(&pick));
        let standing = ban.map(|ban| ban.message + " ").unwrap_or_default() + &standing;
        Sheet {
            card,
            findings: judge.findings(place),
            standing,
        }
    }

    pub fn title(&self) -> String {
        if self.card.total.is_some() {
            format!("{} · {}", self.card.title(), self.standing)
        } else {
            self.card.title()
        }
    }

    pub fn lines(&self, width: u16, height: usize) -> Vec<Line<'static>> {
        let mut lines = card::findings(&self.findings, width);
        let users = if self.card.total.is_none() {
            wrap(&self.standing, width, theme::STRONG)
        } else {
            Vec::new()
        };
        lines.extend(card::lines(
            &self.card,
            width,
            height.saturating_sub(lines.len() + users.len()),
            Marks::default(),
        ));
        lines.extend(users);
        lines
    }
}

pub fn home(home: &mut Home, canvas: &mut Canvas, mut area: Rect, session: &Session) {
    let judge = session.judge();
    title(canvas, take_top(&mut area, 1), session);
    if let Some(trouble) = &session.trouble {
        let text = format!("{trouble}. The file is left as it is. B offers its backups; L opens another library.");
        return canvas.lines(
            inset(area),
            [vec![Line::default()], hang("✗ ", &text, area.width - 2, theme::BAD)].concat(),
        );
    }
    if judge.library.places().next().is_none() {
        return canvas.lines(inset(inset(area)), welcome(session, area.width - 4));
    }
    tabs(canvas, take_top(&mut area, 1), &home.list, judge);
    let mut line = inset(take_top(&mut area, 1));
    let sorted = format!("s: {}", home.list.order.label());
    canvas.text(take_right(&mut line, sorted.len() as u16), &sorted, theme::FAINT);
    line.width -= 1;
    canvas.tabs(
        line,
        &home.list.categories,
        home.list.category,
        theme::CATEGORY,
        Hit::Category,
    );
    if home.searching || home.list.is_searched() {
        let mut line = inset(take_top(&mut area, 1));
        canvas.line(
            take_right(&mut line, 12),
            Line::styled(count(home.list.rows.len(), "result"), theme::FAINT).right_aligned(),
        );
        let problem = home.list.problem.clone().unwrap_or_default();
        let hint = if home.list.is_searched() {
            &problem
        } else {
            "a name, or filters: {Unused} non-[Platform] (F1)"
        };
        let width = (hint.width() as u16 + 1).min(line.width * 3 / 4);
        canvas.text(
            take_right(&mut line, width),
            hint,
            if problem.is_empty() { theme::FAINT } else { theme::DOUBT },
        );
        home.list.query.draw(canvas, line, "/", theme::STRONG, home.searching);
    }
    let sheet = home
        .list
        .selected()
        .filter(|_| home.list.counted)
        .map(|place| Sheet::of(judge, place));
    if let Some(sheet) = sheet.filter(|_| area.height >= 12 || area.width >= SIDE_BY_SIDE) {
        let inside = if area.width >= SIDE_BY_SIDE {
            let width = (area.width / 3).min(70);
            canvas.frame(take_right(&mut area, width), &sheet.title())
        } else {
            let rows = usize::from(area.height)
                .saturating_sub(home.list.rows.len().max(6) + 1)
                .clamp(6, 18);
            let mut pane = inset(take_bottom(&mut area, rows));
            let rule = take_top(&mut pane, 1);
            canvas.line(rule, Span::styled("─".repeat(rule.width.into()), theme::FAINT));
            canvas.line(
                rule,
                vec![
                    Span::raw("─"),
                    Span::styled(
                        format!(" {} ", cut(&sheet.title(), usize::from(rule.width) - 4)),
                        theme::STRONG.remove_modifier(ratatui::style::Modifier::DIM),
                    ),
                ],
            );
            pane
        };
        canvas.lines(inside, sheet.lines(inside.width, inside.height.into()));
    }
    table(canvas, area, &mut home.list, judge);
    home.list.note_selection(judge);
}

fn title(canvas: &mut Canvas, mut area: Rect, session: &Session) {
    let name = session.store.name()
        + if session.store.library().is_admin() {
            " (admin: view only)"
        } else {
            ""
        };
    let room = usize::from(area.width).saturating_sub(name.width().min(30) + 16);
    let path = session.store.path.display().to_string();
    // The end of a path tells more than its start.
    let path = match path
        .char_indices()
        .map(|(at, _)| &path[at..])
        .find(|end| end.width() < room)
    {
        Some(end) if end.len() == path.len() => path,
        end => end.map(|end| format!("…{end}")).unwrap_or_default(),
    };
    canvas.text(take_right(&mut area, path.width() as u16 + 1), &path, theme::FAINT);
    draw_title(canvas, area, &[&name]);
}

fn tabs(canvas: &mut Canvas, mut area: Rect, list: &List, judge: Judge) {
    let label = |n: usize| {
        let total: usize = TABS[n].iter().map(|kind| judge.library.count(*kind)).sum();
        let illegal = if list.illegal[n] > 0 {
            format!(" ✗{}", list.illegal[n])
        } else {
            String::new()
        };
        format!(
            "{} {total}{illegal}",
            capital(&plural(judge.rules.kind_word(TABS[n][0])))
        )
    };
    let budget = &judge.rules.terms.budget;
    let (note, style) = match judge.library_findings().first() {
        Some(finding) => (
            format!("{} {}", theme::severity(finding.severity).0, finding.message),
            theme::DOUBT,
        ),
        None => (
            judge
                .options
                .cap()
                .map_or(format!("no {budget}"), |cap| format!("{budget} {cap}")),
            theme::FAINT,
        ),
    };
    let width = (note.width().min(200) as u16 + 1).min(area.width.saturating_sub(38));
    canvas.text(take_right(&mut area, width), &note, style);
    let labels: Vec<String> = (0..List::tab_count(judge)).map(label).collect();
    canvas.tabs(
        inset(area),
        &labels,
        list.tab,
        theme::KEY.patch(theme::SELECTED),
        Hit::Tab,
    );
}

fn welcome(session: &Session, width: u16) -> Vec<Line<'static>> {
    let rules = session.store.rules();
    let (unit, library) = (&rules.terms.unit, &rules.terms.library);
    let mut lines = vec![Line::default()];
    lines.extend(wrap(
        &format!("This {library} has no {} yet.", plural(unit)),
        width,
        theme::STRONG,
    ));
    lines.push(Line::default());
    let mut offers = vec![(
        "n",
        format!("Make your first {unit}. Only legal choices are offered, and the points add up as you go."),
    )];
    offers.extend(rules.composes().then(|| {
        (
            "x",
            "Look round an example library first. It opens as a copy, apart from your own.".into(),
        )
    }));
    offers.push(("I", "Import a library file, or a share code from someone else.".into()));
    offers.push(("?", "See every key.".into()));
    for (key, text) in offers {
        for (n, line) in hang("", &text, width.min(66) - 4, theme::PLAIN).into_iter().enumerate() {
            lines.push(
                vec![
                    Span::styled(fit(if n == 0 { key } else { "" }, 4), theme::KEY),
                    line.to_string().into(),
                ]
                .into(),
            );
        }
        lines.push(Line::default());
    }
    lines
}

/// Widths for the name and each cell. Short columns get what they need; the others share the rest.
fn widths(headings: &[String], points: usize, width: usize) -> Vec<usize> {
    let fixed = |heading: &String| match heading.as_str() {
        "Pts" => Some(points),
        "Used" => Some(5),
        "Slot" => Some(9),
        "Game" => Some(8),
        _ if headings.iter().any(|own| own == "Abilities") && heading != "Abilities" => Some(14),
        _ => None,
    };
    let free = width.saturating_sub(headings.iter().filter_map(fixed).sum());
    let flexible = headings.iter().filter(|heading| fixed(heading).is_none()).count();
    let name = (free / (flexible + 1) + 2)
        .clamp(16, 32)
        .min(free)
        .min((free / 3).max(16));
    // A column too narrow to read is left out.
    let share = Some((free - name) / flexible.max(1))
        .filter(|share| *share >= 6)
        .unwrap_or(0);
    let name = if share == 0 { free } else { name };
    [name]
        .into_iter()
        .chain(headings.iter().map(|heading| fixed(heading).unwrap_or(share.min(70))))
        .collect()
}

fn table(canvas: &mut Canvas, mut area: Rect, list: &mut List, judge: Judge) {
    let kind = TABS[list.tab][0];
    if list.rows.is_empty() {
        let hint = match kind {
            _ if list.problem.is_some() => list.problem.as_deref().unwrap_or_default(),
            _ if list.is_searched() => "Nothing matches. Esc clears the search; Tab looks in the next list.",
            _ if list.category > 0 => "Nothing in this category. ← and → choose another.",
            Kind::Unit => "None yet. Press n to make one.",
            Kind::Icon => "Only the built-in icons so far. Press i to add your own.",
            _ => "None yet. Press a to compose one, or p to record one of the platform's.",
        };
        return canvas.lines(
            inset(area),
            [vec![Line::default()], wrap(hint, area.width - 2, theme::PLAIN)].concat(),
        );
    }
    let headings = listing::headings(judge, kind);
    let heading = take_top(&mut area, 1);
    let window = list.cursor.window(list.rows.len(), area.height.into(), 1);
    let rows: Vec<_> = list.rows[window.clone()]
        .iter()
        .map(|place| (listing::cells(judge, *place), judge.verdict(*place)))
        .collect();
    let points = rows
        .iter()
        .flat_map(|(cells, _)| cells.iter().zip(&headings))
        .filter(|(_, heading)| *heading == "Pts");
    let points = points.map(|(cell, _)| cell.len() + 1).max().unwrap_or(0).clamp(4, 12);
    let verdicts = rows
        .iter()
        .map(|(_, verdict)| verdict.word().len() + 2)
        .max()
        .unwrap_or(0);
    let widths = widths(&headings, points, usize::from(area.width).saturating_sub(6 + verdicts));
    let cells = |name: &str, cells: &[String]| -> String {
        let all = [name].into_iter().chain(cells.iter().map(String::as_str));
        all.zip(&widths)
            .filter(|(_, width)| **width > 0)
            .map(|(cell, width)| fit(cell, width - 1) + " ")
            .collect()
    };
    canvas.line(
        heading,
        Span::styled(format!("     {}", cells("Name", &headings)), theme::FAINT),
    );
    let more = [
        (window.start > 0, area.y, "↑"),
        (window.end < list.rows.len(), area.bottom().saturating_sub(1), "↓"),
    ];
    for ((n, spot), (own, verdict)) in window.zip(area.rows()).zip(rows) {
        let (place, selected) = (list.rows[n], n == list.cursor.at);
        let warned = list.counted && verdict == Verdict::Legal && !judge.findings(place).is_empty();
        let (mark, style) = if warned {
            theme::severity(Severity::Warning)
        } else {
            theme::verdict(verdict)
        };
        let spans = vec![
            Span::raw(if selected { " ▸" } else { "  " }),
            Span::styled(
                if list.marked.contains(&**judge.library.id(place)) {
                    "•"
                } else {
                    " "
                },
                theme::KEY,
            ),
            Span::styled(fit(&listing::row_glyph(judge, place), 2), theme::ACCENT),
            cells(&listing::name(judge, place), &own).into(),
            Span::styled(format!("{mark} {}", verdict.word()), style),
        ];
        canvas.line(spot, spans);
        canvas.hits.push((spot, Hit::Row(n)));
        if selected {
            canvas.highlight(inset(spot));
        }
    }
    for (_, y, arrow) in more.into_iter().filter(|(more, ..)| *more) {
        canvas.text(Rect::new(area.right() - 1, y, 1, 1), arrow, theme::ACCENT);
    }
}
