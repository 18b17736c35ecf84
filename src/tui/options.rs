//! The options screen: a page of choices, beside what the highlighted one would do.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::keys::{Action, Scope};
use super::libraries;
use super::paths::{WorkingFolder, typed_path};
use super::proposal::Proposal;
use super::screen::{AppState, Highlight, Nav, Screen};
use super::session::Session;
use super::theme;
use super::widgets::canvas::{Canvas, Hit, hang, inside_frame, take_bottom, take_right, take_top, wrap};
use super::widgets::form::Form;
use super::widgets::heading::draw_title;
use super::widgets::text_field::Typing;
use crate::compose::Ask;
use crate::compose::option_pages::{Go, Page};
use crate::model::text::{count, plural};
use crate::model::{Kind, Library, Verdict};
use crate::roster::change::breakage::Identity;
use crate::roster::change::settings::{Outlook, Tweak, what_if};
use crate::rules::Judge;

/// With more broken units than this, their names matter more than their reasons.
const MOST_REASONS: usize = 5;

pub struct Options {
    page: Page,
    /// Going back from it leaves.
    first_page: Page,
    /// Where to go when the change that was last proposed is made.
    page_once_done: Page,
    form: Form<Go>,
    /// The exclusive groups as they were listed. They go by number, so any change may give a row another meaning.
    groups: Vec<Vec<String>>,
}

struct Panes {
    title: Rect,
    form: Rect,
    outlook: Rect,
}

fn form_for(page: &Page, session: &Session, start: Option<Go>) -> Form<Go> {
    let mut question = page.question(session.judge(), &session.store.home.rulesets(), start);
    if session.browser.is_some()
        && let Ask::Choose(choices) = &mut question.ask
    {
        // The page carries Clash-IT's rules alone.
        choices.all.retain(|choice| choice.answer != Go::To(Page::RulesetFile));
    }
    if page.is_checklist() && matches!(&question.ask, Ask::Choose(choices) if !choices.all.is_empty()) {
        question.hint += &format!(" {} switches.", Action::Confirm.key());
    }
    match (page, session.store.path.parent()) {
        (Page::RulesetFile, Some(folder)) => Form::new(question).completing_paths(&WorkingFolder {
            storage: session.store.home.storage.clone(),
            path: folder.to_owned(),
        }),
        _ => Form::new(question),
    }
}

impl Options {
    pub fn new(session: &Session, page: Page) -> Self {
        let groups = session.judge().options.exclusive.clone();
        Options {
            form: form_for(&page, session, None),
            page_once_done: page.clone(),
            first_page: page.clone(),
            page,
            groups,
        }
    }

    fn turn_to(&mut self, page: Page, session: &Session) {
        let came_from = std::mem::replace(&mut self.page, page);
        self.form = form_for(&self.page, session, Some(Go::To(came_from)));
    }

    /// What confirming would do, or why it would do nothing.
    fn answer(&self, session: &Session) -> Result<Go, String> {
        if self.form.picker().is_some() {
            return self.form.chosen().cloned();
        }
        let mut text = self.form.checked_text()?.to_owned();
        if self.page == Page::RulesetFile {
            text = typed_path(&*session.store.home.storage, &text).display().to_string();
        }
        if self.page == Page::Name {
            libraries::check_name(&session.store.home, &text, Some(&session.store.path))?;
        }
        Ok(self.page.tweak_for(&text).map_or(Go::To(Page::Main), Go::Do))
    }

    fn confirm(&mut self, session: &mut Session) -> Nav<Session> {
        match self.answer(session) {
            Ok(Go::To(page)) => self.turn_to(page, session),
            Ok(Go::Do(tweak)) => return self.apply(tweak, session),
            Err(reason) => return session.refuse(reason),
        }
        Nav::Stay
    }

    fn apply(&mut self, tweak: Tweak, session: &mut Session) -> Nav<Session> {
        let judge = session.judge();
        self.page_once_done = self.page.after(&tweak, judge);
        // Only a choice shows what it would break; typed text does not.
        let shown = self
            .highlighted_tweak()
            .and_then(|tweak| outlook(judge, tweak))
            .map(|outlook| outlook.broken);
        let named: Vec<Identity> = shown
            .into_iter()
            .flatten()
            .map(|(place, _)| Identity::of(judge, place))
            .collect();
        let change = Proposal::edit(move |judge, library| {
            tweak.apply(judge.rules, library);
            Ok(None)
        });
        change
            .having_named(named)
            .saying("Saved.")
            .then(|_| Nav::Send(Action::Done))
            .perform(session)
    }

    fn go_on(&mut self, session: &mut Session) {
        let judge = session.judge();
        let illegal = judge.count_with(Kind::Unit, Verdict::Illegal);
        if illegal > 0 {
            let units = count(illegal, &judge.rules.terms.unit);
            session.notices.add(&format!(
                "{units} flagged in all; {} on the home screen offers fixes.",
                Action::Fix.key()
            ));
        }
        if self.page_once_done != self.page {
            self.turn_to(self.page_once_done.clone(), session);
        }
    }

    fn highlighted_tweak(&self) -> Option<&Tweak> {
        match self.form.chosen() {
            Ok(Go::Do(tweak)) => Some(tweak),
            _ => None,
        }
    }

    fn panes(&self, mut area: Rect) -> Panes {
        let title = take_top(&mut area, 1);
        let Rect { width, height, .. } = area;
        let outlook = if width >= 70 && !self.form.is_explaining() {
            take_right(&mut area, width / 2)
        } else {
            take_bottom(&mut area, usize::from(height / 3).max(3))
        };
        Panes {
            title,
            form: area,
            outlook,
        }
    }
}

impl Screen<Session> for Options {
    fn scope(&self) -> Scope {
        Scope::Dialog
    }

    fn enabled(&self, action: Action, _: &Session) -> bool {
        self.form.enabled(action)
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        match (action, self.form.highlighted().map(|choice| &choice.answer)) {
            (Action::Confirm, Some(Go::To(_))) => Some("open".into()),
            (Action::Confirm, _) => Some("apply".into()),
            (Action::Back, _) => Some("back".into()),
            _ => self.form.label(action),
        }
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        if self.form.act(action) {
            return Nav::Stay;
        }
        match (action, self.page.parent()) {
            (Action::Confirm, _) => return self.confirm(session),
            (Action::Done, _) if self.first_page != Page::Main => return Nav::Pop,
            (Action::Done, _) => self.go_on(session),
            (Action::Back, Some(parent)) if self.page != self.first_page => self.turn_to(parent, session),
            (Action::Back, _) => return Nav::Pop,
            _ => {}
        }
        Nav::Stay
    }

    fn typed(&mut self, typing: Typing, _: &mut Session) -> Nav<Session> {
        self.form.typed(typing);
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        if self.form.click(hit) {
            self.confirm(session)
        } else {
            Nav::Stay
        }
    }

    fn refresh(&mut self, session: &mut Session) -> Highlight {
        let highlight = self.form.renew(form_for(&self.page, session, None), Go::is_same_row);
        let listed = std::mem::replace(&mut self.groups, session.judge().options.exclusive.clone());
        if matches!(self.page, Page::Groups | Page::Group(_)) && listed != self.groups {
            return Highlight::changed("An exclusive group");
        }
        highlight
    }

    fn arrange(&mut self, area: Rect, _: &Session) {
        self.form.arrange(inside_frame(self.panes(area).form));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, session: &Session) {
        let panes = self.panes(area);
        draw_title(canvas, panes.title, &[&session.store.name(), "Options"]);
        let tweak = self.highlighted_tweak();
        let title = match tweak {
            Some(_) => format!("If you press {}", Action::Confirm.key()),
            None => "As things stand".into(),
        };
        let inside = canvas.frame(panes.outlook, &title);
        canvas.lines(inside, outlook_lines(session.judge(), tweak, inside.width));
        self.form.draw_framed(canvas, panes.form);
    }
}

fn settings_after(judge: Judge, tweak: &Tweak) -> Library {
    let mut settings = judge.library.settings();
    tweak.apply(judge.rules, &mut settings);
    settings
}

/// `None` for a tweak that leaves the options as they are.
fn outlook(judge: Judge, tweak: &Tweak) -> Option<Outlook> {
    let options = settings_after(judge, tweak).options;
    if options == judge.library.options {
        None
    } else {
        Some(what_if(judge, &options))
    }
}

fn outlook_lines(judge: Judge, tweak: Option<&Tweak>, width: u16) -> Vec<Line<'static>> {
    if let Some(outlook) = tweak.and_then(|tweak| outlook(judge, tweak)) {
        return effects(judge, &outlook, width);
    }
    let mut lines = wrap(
        &format!("Your {} now:", plural(&judge.rules.terms.unit)),
        width,
        theme::PLAIN,
    );
    for verdict in Verdict::ALL {
        let (mark, style) = theme::verdict(verdict);
        lines.push(Line::styled(
            format!("{mark} {} {}", judge.count_with(Kind::Unit, verdict), verdict.word()),
            style,
        ));
    }
    let note = if tweak.is_some_and(|tweak| settings_after(judge, tweak).is_admin()) && !judge.library.is_admin() {
        "An admin can look, check and export, but not author: the game leaves that to the owner.".into()
    } else {
        let key = Action::Undo.key();
        format!(
            "A change flags what no longer fits. It never removes anything, and {key} on the home screen undoes it."
        )
    };
    lines.push(Line::default());
    lines.extend(wrap(&note, width, theme::FAINT));
    lines
}

fn effects(judge: Judge, Outlook { broken, mended }: &Outlook, width: u16) -> Vec<Line<'static>> {
    let unit = &judge.rules.terms.unit;
    let mut lines = if broken.is_empty() {
        wrap(&format!("✓ No {unit} would break."), width, theme::GOOD)
    } else {
        wrap(
            &format!("✗ {} would break:", count(broken.len(), unit)),
            width,
            theme::BAD,
        )
    };
    if broken.len() > MOST_REASONS {
        let names: Vec<&str> = broken
            .iter()
            .take(200)
            .map(|(place, _)| judge.library.label(*place))
            .collect();
        lines.extend(hang("  ", &names.join(", "), width, theme::STRONG));
    } else {
        for (place, reason) in broken {
            lines.extend(hang("  ", judge.library.label(*place), width, theme::STRONG));
            lines.extend(hang("    ", reason, width, theme::PLAIN));
        }
    }
    if !mended.is_empty() {
        lines.push(Line::default());
        lines.extend(hang(
            "✓ ",
            &format!("{} would fit again.", judge.names(mended)),
            width,
            theme::GOOD,
        ));
    }
    lines
}
