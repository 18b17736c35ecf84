//! The home screen's layout.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::sheet::Sheet;
use super::tab::Tab;
use super::{Home, table};
use crate::model::Mode;
use crate::model::text::{count, plural};
use crate::rules::Judge;
use crate::tui::keys::{Action, HELP_ANYWHERE};
use crate::tui::session::Session;
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, cut, fit, hang, inset, take_bottom, take_right, take_top, wrap};
use crate::tui::widgets::findings;
use crate::tui::widgets::heading::draw_title;

/// From this width the card stands beside the list.
const SIDE_BY_SIDE: u16 = 200;

enum SheetPane {
    Hidden,
    Beside(Rect),
    Below(Rect),
}

pub struct Panes {
    tabs: Rect,
    categories: Rect,
    search: Option<Rect>,
    pub table: Rect,
    sheet: SheetPane,
}

impl Home {
    pub(super) fn panes(&self, mut area: Rect) -> Panes {
        take_top(&mut area, 1);
        let tabs = take_top(&mut area, 1);
        let categories = inset(take_top(&mut area, 1));
        let has_search = self.searching || self.list.search.narrows();
        let search = if has_search {
            Some(inset(take_top(&mut area, 1)))
        } else {
            None
        };
        let Rect { width, height, .. } = area;
        let sheet = if self.list.rows.is_empty() || !self.list.is_judged {
            SheetPane::Hidden
        } else if width >= SIDE_BY_SIDE {
            SheetPane::Beside(take_right(&mut area, (width * 2 / 5).min(80)))
        } else if height >= 12 {
            let left_by_table = usize::from(height).saturating_sub(self.list.rows.len().max(6) + 1);
            SheetPane::Below(inset(take_bottom(&mut area, left_by_table.clamp(6, 26))))
        } else {
            SheetPane::Hidden
        };
        Panes {
            tabs,
            categories,
            search,
            table: area,
            sheet,
        }
    }

    pub(super) fn draw_panes(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let judge = session.judge();
        let mut below_title = area;
        draw_heading(canvas, take_top(&mut below_title, 1), session);
        take_top(&mut below_title, 1);
        if let Some(trouble) = &session.trouble {
            return draw_trouble(canvas, inset(below_title), trouble.title());
        }
        if !judge.library.has_records() && self.list.drafts.is_empty() {
            return draw_welcome(canvas, inset(inset(below_title)), session);
        }
        let panes = self.panes(area);
        self.draw_tabs(canvas, panes.tabs, judge);
        self.draw_categories(canvas, panes.categories, judge);
        if let Some(search) = panes.search {
            self.draw_search(canvas, search);
        }
        self.draw_sheet(canvas, panes.sheet, judge);
        table::draw(canvas, panes.table, &self.list, judge);
    }

    fn draw_tabs(&self, canvas: &mut Canvas, mut area: Rect, judge: Judge) {
        let budget = &judge.rules.terms.budget;
        let (note, style) = match (judge.library_findings().first(), judge.options.cap()) {
            (Some(finding), _) => (findings::as_text(finding), theme::DOUBT),
            (None, Some(cap)) => (format!("{budget} {cap}"), theme::FAINT),
            (None, None) => (format!("no {budget}"), theme::FAINT),
        };
        let width = (note.width().min(200) as u16 + 1).min(area.width.saturating_sub(38));
        canvas.text(take_right(&mut area, width), &note, style);

        let mut labels = Vec::new();
        for count in &self.list.tabs {
            let mut label = format!("{} {}", count.tab.name(judge), count.found);
            if count.illegal > 0 {
                label += &format!(" ✗{}", count.illegal);
            }
            let tint = match &count.tab {
                Tab::Slot(word) => canvas.tints.of(judge.rules.slot_name(word)),
                _ => theme::PLAIN,
            };
            labels.push(Span::styled(label, tint));
        }
        canvas.tabs(inset(area), &labels, self.list.tab_index(), theme::CHOSEN_TAB, Hit::Tab);
    }

    fn draw_categories(&self, canvas: &mut Canvas, mut area: Rect, judge: Judge) {
        let (marked, here) = (self.list.marked.len(), self.list.marked_here(judge).len());
        let (note, style) = match marked {
            0 => (format!("{} filters", Action::NextCategory.key()), theme::FAINT),
            _ if here == marked => (format!("● {marked} marked"), theme::KEY),
            _ => (format!("● {marked} marked, {here} here"), theme::KEY),
        };
        canvas.text(take_right(&mut area, note.width() as u16), &note, style);
        take_right(&mut area, 1);
        canvas.categories(area, &self.list.categories, self.list.category_index());
    }

    fn draw_search(&self, canvas: &mut Canvas, mut area: Rect) {
        let results = Line::styled(count(self.list.rows.len(), "result"), theme::FAINT);
        canvas.line(take_right(&mut area, 12), results.right_aligned());
        let (hint, style) = match &self.list.search.problem {
            Some(problem) => (problem.clone(), theme::DOUBT),
            None if self.list.search.narrows() => {
                let subset = self.list.search.subset.as_ref();
                (
                    subset.map(|subset| subset.label.clone()).unwrap_or_default(),
                    theme::STRONG,
                )
            }
            None => (
                format!("any word, or filters: {{Unused}} non-[Platform] ({HELP_ANYWHERE})"),
                theme::FAINT,
            ),
        };
        let width = (hint.width() + 1).min(usize::from(area.width) * 3 / 4);
        canvas.text(take_right(&mut area, width as u16), &hint, style);
        self.list.search.query.draw(canvas, area, "/", self.searching);
    }

    fn draw_sheet(&self, canvas: &mut Canvas, pane: SheetPane, judge: Judge) {
        let (SheetPane::Beside(area) | SheetPane::Below(area)) = &pane else {
            return;
        };
        let sheet = match (self.list.selected(), self.list.selected_draft()) {
            (Some(place), _) => Sheet::of(judge, place),
            (None, Some(kept)) => Sheet::of_draft(judge, kept),
            (None, None) => return,
        };
        let inside = match pane {
            SheetPane::Beside(_) => canvas.frame(*area, &sheet.title),
            _ => canvas.rule(*area, &sheet.title),
        };
        canvas.lines(inside, sheet.lines(inside.width, inside.height.into()));
    }
}

/// The end of a path tells more than its start.
fn path_end(path: &str, room: usize) -> String {
    if path.width() < room {
        return path.to_owned();
    }
    let mut ends = path.char_indices().map(|(start, _)| &path[start..]);
    ends.find(|end| end.width() < room)
        .map(|end| format!("…{end}"))
        .unwrap_or_default()
}

fn draw_heading(canvas: &mut Canvas, mut area: Rect, session: &Session) {
    let mut name = session.store.name();
    if session.store.library().is_admin() {
        name += " (admin: view only)";
    }
    let room = usize::from(area.width).saturating_sub(name.width().min(30) + 16);
    let (place, is_a_warning) = match &session.browser {
        Some(browser) => browser.status(session.drafts.len()),
        // The file of a renamed library keeps its first name, which must not stand beside the new one.
        None if session.store.home.keeps(&session.store.path) => (String::new(), false),
        None => (session.store.path.display().to_string(), false),
    };
    // The end of a path says the most, and the start of a sentence.
    let place = if is_a_warning {
        cut(&place, room)
    } else {
        path_end(&place, room)
    };
    let style = if is_a_warning { theme::DOUBT } else { theme::FAINT };
    canvas.text(take_right(&mut area, place.width() as u16 + 1), &place, style);
    draw_title(canvas, area, &[&name]);
}

fn draw_trouble(canvas: &mut Canvas, area: Rect, title: &str) {
    let text = format!("{title}. {} shows what you can do.", Action::Recover.key());
    canvas.lines(area, hang("✗ ", &text, area.width, theme::BAD));
}

fn draw_welcome(canvas: &mut Canvas, area: Rect, session: &Session) {
    let judge = session.judge();
    let terms = &judge.rules.terms;
    let first_unit = format!(
        "Make your first {}. Only legal choices are offered, and its points are always in view.",
        terms.unit
    );
    let mut offers = vec![(Action::NewUnit, first_unit.as_str())];
    if judge.rules.mode() == Mode::Compose {
        offers.push((
            Action::Example,
            "Look round an example first. It opens as a copy, apart from your own.",
        ));
    }
    let import = match session.browser {
        Some(_) => "Open a file that you saved before, or import a spreadsheet or a share code.",
        None => "Import a spreadsheet, a file or a share code.",
    };
    offers.push((Action::Import, import));
    if session.knows_dota && judge.rules.mode() == Mode::Compose {
        offers.push((Action::NewBuild, "Then type “dota”, to start a Legends of Dota build."));
    }
    offers.push((Action::Help, "See the keys."));

    let mut lines = wrap(
        &format!("This {} has no {} yet.", terms.library, plural(&terms.unit)),
        area.width,
        theme::STRONG,
    );
    lines.push(Line::default());
    for (action, text) in offers {
        let mut key = action.key();
        for part in wrap(text, area.width.min(66) - 4, theme::PLAIN) {
            lines.push(Line::from(vec![
                Span::styled(fit(key, 4), theme::KEY),
                part.to_string().into(),
            ]));
            key = "";
        }
        lines.push(Line::default());
    }
    canvas.lines(area, lines);
}
