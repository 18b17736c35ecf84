//! The options screen: a page of choices, beside what the highlighted one would do.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::keys::{Action, Scope};
use super::session::Session;
use super::shell::{Nav, Screen};
use super::theme;
use super::widgets::canvas::{Canvas, Hit, hang, take_bottom, take_right, take_top, wrap};
use super::widgets::form::{Form, draw_title};
use super::widgets::text_field::Typing;
use crate::compose::options::{Go, Page};
use crate::model::text::{count, plural};
use crate::model::{Kind, Verdict};
use crate::roster::change::edit::what_if;
use crate::roster::change::settings::Tweak;
use crate::rules::Judge;

pub struct Options {
    page: Page,
    form: Form<Go>,
}

fn form_for(page: &Page, session: &Session, start: Option<Go>) -> Form<Go> {
    Form::new(page.question(session.judge(), &session.store.home.rulesets(), start))
}

fn outlook(judge: Judge, tweak: Option<&Tweak>, width: u16) -> Vec<Line<'static>> {
    let unit = &judge.rules.terms.unit;
    let mut settings = judge.library.settings();
    tweak.inspect(|tweak| tweak.apply(judge.rules, &mut settings));
    if settings.options == judge.library.options {
        let verdicts: Vec<Verdict> = judge
            .library
            .places_of(Kind::Unit)
            .map(|place| judge.verdict(place))
            .collect();
        let line = |verdict: Verdict| {
            let (mark, style) = theme::verdict(verdict);
            Line::styled(
                format!(
                    "{mark} {} {}",
                    verdicts.iter().filter(|own| **own == verdict).count(),
                    verdict.word()
                ),
                style,
            )
        };
        let note = match tweak {
            Some(Tweak::Role("admin")) => {
                "An admin can look, check and export, but not author: the game leaves that to the owner."
            }
            _ => "A change flags what no longer fits. It never removes anything, and u on the home screen undoes it.",
        };
        let now = [Verdict::Legal, Verdict::Unchecked, Verdict::Illegal].map(line);
        return [
            wrap(&format!("Your {} now:", plural(unit)), width, theme::PLAIN),
            now.into(),
            vec![Line::default()],
            wrap(note, width, theme::FAINT),
        ]
        .concat();
    }
    let (broken, mended) = what_if(judge, &settings.options);
    let mut lines = match broken.len() {
        0 => wrap(&format!("✓ No {unit} would break."), width, theme::GOOD),
        n => wrap(&format!("✗ {} would break:", count(n, unit)), width, theme::BAD),
    };
    // With many, their names matter more than their reasons.
    if broken.len() > 5 {
        let names: Vec<&str> = broken
            .iter()
            .take(200)
            .map(|(place, _)| judge.library.label(*place))
            .collect();
        lines.extend(hang("  ", &names.join(", "), width, theme::STRONG));
    } else {
        for (place, reason) in &broken {
            lines.extend(hang("  ", judge.library.label(*place), width, theme::STRONG));
            lines.extend(hang("    ", reason, width, theme::PLAIN));
        }
    }
    if !mended.is_empty() {
        lines.push(Line::default());
        lines.extend(hang(
            "✓ ",
            &format!("{} would fit again.", judge.names(&mended)),
            width,
            theme::GOOD,
        ));
    }
    lines
}

impl Options {
    pub fn new(session: &Session) -> Self {
        Options {
            page: Page::Main,
            form: form_for(&Page::Main, session, None),
        }
    }

    fn turn_to(&mut self, page: Page, session: &Session) {
        let came_from = std::mem::replace(&mut self.page, page);
        self.form = form_for(&self.page, session, Some(Go::To(came_from)));
    }

    fn confirm(&mut self, session: &mut Session) -> Nav<Session> {
        let go = match self.form.picker() {
            Some(picker) => picker.chosen().cloned(),
            None => self.form.checked_text().map(|text| {
                self.page
                    .tweak_for(&if self.page == Page::RulesetFile {
                        super::sharing::typed_path(text).display().to_string()
                    } else {
                        text.into()
                    })
                    .map_or(Go::To(Page::Main), Go::Do)
            }),
        };
        match go {
            Err(reason) => session.notices.complain(reason),
            Ok(Go::To(page)) => self.turn_to(page, session),
            Ok(Go::Do(tweak)) => {
                let next = self.page.after(&tweak, session.judge());
                let applied = session.perform(
                    format!("Changed {}", self.form.title.to_lowercase()),
                    |rules, library| {
                        tweak.apply(rules, library);
                        Ok(())
                    },
                );
                if applied.is_some() {
                    let judge = session.judge();
                    let illegal = judge
                        .library
                        .places_of(Kind::Unit)
                        .filter(|place| judge.verdict(*place) == Verdict::Illegal)
                        .count();
                    let flagged = format!(
                        "Saved. {} flagged in all; f on the home screen offers fixes.",
                        count(illegal, &judge.rules.terms.unit)
                    );
                    session.notices.say(if illegal > 0 { flagged } else { "Saved.".into() });
                    if next != self.page {
                        self.turn_to(next, session);
                    }
                }
            }
        }
        Nav::Stay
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
        match (action, self.page.parent()) {
            _ if self.form.act(action) => {}
            (Action::Confirm, _) => return self.confirm(session),
            (Action::Back, Some(parent)) => self.turn_to(parent, session),
            (Action::Back, None) => return Nav::Pop,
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

    fn refresh(&mut self, session: &mut Session) {
        self.form.renew(form_for(&self.page, session, None));
    }

    fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, session: &Session) {
        draw_title(canvas, take_top(&mut area, 1), &[&session.store.name(), "Options"]);
        let tweak = match self
            .form
            .highlighted()
            .filter(|choice| choice.is_offered())
            .map(|choice| &choice.answer)
        {
            Some(Go::Do(tweak)) => Some(tweak),
            _ => None,
        };
        let (width, height) = (area.width, usize::from(area.height));
        let pane = if width >= 70 && !self.form.is_explaining() {
            take_right(&mut area, width / 2)
        } else {
            take_bottom(&mut area, (height / 3).max(3))
        };
        let inside = canvas.frame(
            pane,
            if tweak.is_some() {
                "If you press Enter"
            } else {
                "As things stand"
            },
        );
        canvas.lines(inside, outlook(session.judge(), tweak, inside.width));
        let inside = canvas.frame(area, &self.form.title);
        self.form.draw(canvas, inside);
    }
}
