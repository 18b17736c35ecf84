//! The composer's screen: the question above, and below it the line as it would be, checked.

use std::io;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::compose::Ask;
use crate::games::unciv::composer::{Answer, Composer, Step};
use crate::games::unciv::judge::{Judge, Ruling};
use crate::games::unciv::{Docs, Names};
use crate::notation::unique::Mistake;
use crate::tui::keys::{Action, Scope};
use crate::tui::shell::{Host, Nav, Notices, Screen, Shell};
use crate::tui::widgets::canvas::{Canvas, Hit, hang, take_bottom, take_top};
use crate::tui::widgets::form::{Form, draw_stages, draw_title};
use crate::tui::widgets::text_field::{TextField, Typing};
use crate::tui::{terminal, theme};

pub struct Desk {
    docs: Docs,
    names: Names,
    notices: Notices,
    pub finished: Option<String>,
}

impl Desk {
    fn judge(&self) -> Judge<'_> {
        Judge {
            docs: &self.docs,
            names: &self.names,
            suggests: true,
        }
    }
}

impl Host for Desk {
    fn notices(&mut self) -> &mut Notices {
        &mut self.notices
    }
}

struct Page {
    composer: Composer,
    form: Form<Answer>,
    /// Whether the step has no choices, so that all typing is the answer.
    only_text: bool,
}

struct Composing {
    page: Page,
    /// Going back returns to a page as it was left.
    earlier: Vec<Page>,
}

fn verdict(ruling: &Ruling) -> &'static str {
    if ruling.unchecked {
        "No mistake found, but a part of it cannot be checked."
    } else {
        "Well-formed for these docs."
    }
}

impl Page {
    fn new(composer: Composer, judge: Judge) -> Page {
        let question = composer.question(judge);
        let only_text = matches!(&question.ask, Ask::Choose(choices) if choices.all.is_empty());
        let mut form = Form::new(question);
        let present = match &composer.step {
            Step::Text => &composer.line,
            Step::Value(value) if only_text && value.parts.is_none() && !value.negated => {
                Some(&composer.line[value.blank.span.clone()])
                    .filter(|own| *own != value.blank.kinds)
                    .unwrap_or("")
            }
            _ => "",
        };
        form.typed(Typing::Paste(present.into()));
        let mut page = Page {
            composer,
            form,
            only_text,
        };
        page.judge_typing(judge);
        page
    }

    /// The typed text, when it is an answer rather than a search.
    fn notation(&self) -> Option<&str> {
        let text = self.form.picker()?.typed_text();
        let is_answer = match &self.composer.step {
            _ if self.only_text => true,
            Step::Template => text.contains(['[', '<']),
            Step::Value(value) => {
                let may_be_number = value.blank.kinds == "countable" || value.blank.kinds.contains("mount");
                text.contains(['[', '{']) || (may_be_number && text.starts_with(|c: char| "+-(0123456789".contains(c)))
            }
            _ => false,
        };
        is_answer.then_some(text)
    }

    fn judge_typing(&mut self, judge: Judge) {
        let said = self.notation().map(|text| {
            let (_, ruling) = self.composer.read(judge, text)?;
            match ruling.findings.iter().min_by_key(|(_, finding)| finding.severity) {
                Some((span, finding)) => Err(Mistake::new(span.clone(), &finding.message)),
                None => Ok(verdict(&ruling).to_owned()),
            }
        });
        if let Some(picker) = self.form.picker_mut() {
            picker.show_line(said);
        }
    }

    /// What Enter would answer, or why it would not.
    fn answer(&self, judge: Judge) -> Result<Answer, String> {
        match (self.notation(), self.form.picker()) {
            (None, Some(picker)) => picker.chosen().cloned(),
            (text, _) => self
                .composer
                .read(judge, text.unwrap_or_default())
                .map(|(answer, _)| answer)
                .map_err(|own| own.message),
        }
    }

    fn draw_line(&self, canvas: &mut Canvas, area: &mut Rect, judge: Judge) {
        let answer = self.answer(judge).ok().filter(|_| self.composer.step != Step::Review);
        let shown = answer.map_or_else(|| self.composer.clone(), |answer| self.composer.after(judge, &answer));
        if shown.line.is_empty() {
            return;
        }
        let (ruling, width) = (shown.ruling(judge), area.width.saturating_sub(4));
        let worst = ruling.findings.iter().min_by_key(|(_, finding)| finding.severity);
        let mut field = TextField::new(&shown.line, false);
        field.mistake = worst.map(|(span, _)| span.clone());
        let remark: Vec<Line> = match worst {
            Some((_, finding)) => {
                let (mark, style) = theme::severity(finding.severity);
                hang(&format!("{mark} "), &finding.message, width, style)
            }
            None if !shown.unfilled(judge).is_empty() => {
                hang("  ", "Parameters are still to be filled.", width, theme::FAINT)
            }
            None if ruling.unchecked => hang("? ", verdict(&ruling), width, theme::DOUBT),
            None => hang("✓ ", verdict(&ruling), width, theme::GOOD),
        };
        let rows = (field.height(width) + remark.len() + 2).min(usize::from(area.height) / 2);
        let mut inside = canvas.frame(take_bottom(area, rows), "The line");
        let text_rows = usize::from(inside.height).saturating_sub(remark.len()).max(1);
        field.draw(canvas, take_top(&mut inside, text_rows), " ", theme::STRONG, false);
        canvas.lines(inside, remark);
    }
}

impl Composing {
    fn confirm(&mut self, desk: &mut Desk) -> Nav<Desk> {
        match self.page.answer(desk.judge()) {
            Err(reason) => desk.notices.complain(reason),
            Ok(Answer::Finish) => {
                desk.finished = Some(self.page.composer.line.clone());
                desk.notices.clipboard = desk.finished.clone();
                return Nav::Pop;
            }
            Ok(answer) => {
                let next = Page::new(self.page.composer.after(desk.judge(), &answer), desk.judge());
                self.earlier.push(std::mem::replace(&mut self.page, next));
            }
        }
        Nav::Stay
    }
}

impl Screen<Desk> for Composing {
    fn scope(&self) -> Scope {
        Scope::Wizard
    }

    fn enabled(&self, action: Action, _: &Desk) -> bool {
        action != Action::Hurry && self.page.form.enabled(action)
    }

    fn label(&self, action: Action, _: &Desk) -> Option<String> {
        match (action, self.page.form.highlighted().map(|choice| &choice.answer)) {
            (Action::Confirm, Some(Answer::Finish)) => Some("finish".into()),
            (Action::Back, _) if self.earlier.is_empty() => Some("leave".into()),
            _ => self.page.form.label(action),
        }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) -> Nav<Desk> {
        match action {
            // Typed text is the answer here, not a search for Esc to clear first.
            _ if !self.page.only_text && self.page.form.act(action) => self.page.judge_typing(desk.judge()),
            Action::Confirm => return self.confirm(desk),
            Action::Back => match self.earlier.pop() {
                Some(page) => self.page = page,
                None => return Nav::Pop,
            },
            _ => {}
        }
        Nav::Stay
    }

    fn typed(&mut self, typing: Typing, desk: &mut Desk) -> Nav<Desk> {
        // A line pasted from a JSON file brings its quotes and comma along.
        let typing = match typing {
            Typing::Paste(text) => {
                let quoted = text
                    .trim()
                    .trim_end_matches(',')
                    .strip_prefix('"')
                    .and_then(|own| own.strip_suffix('"'));
                Typing::Paste(quoted.unwrap_or(&text).into())
            }
            key => key,
        };
        self.page.form.typed(typing);
        self.page.judge_typing(desk.judge());
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, desk: &mut Desk) -> Nav<Desk> {
        if self.page.form.click(hit) {
            self.confirm(desk)
        } else {
            Nav::Stay
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, desk: &Desk) {
        let composer = &self.page.composer;
        let trail: Vec<&str> = ["Unciv unique"]
            .into_iter()
            .chain(composer.location.map(|own| own.0))
            .collect();
        draw_title(canvas, take_top(&mut area, 1), &trail);
        let current = match composer.step {
            Step::Location => 0,
            Step::Template => 1,
            Step::Value(_) => 2,
            Step::Modifier | Step::Text | Step::Review => 3,
        };
        let names = ["Location", "Template", "Parameters", "Modifiers and review"]
            .into_iter()
            .enumerate();
        let stages: Vec<_> = names
            .map(|(n, name)| (name.to_owned(), if n < current { "✓" } else { " " }))
            .collect();
        draw_stages(canvas, take_top(&mut area, 1), &stages, current);
        // A whole typed line is already on screen with its verdict.
        if self.page.notation().is_none() || matches!(composer.step, Step::Value(_)) {
            self.page.draw_line(canvas, &mut area, desk.judge());
        }
        let inside = canvas.frame(area, &self.page.form.title);
        self.page.form.draw(canvas, inside);
    }
}

pub fn start(docs: Docs, names: Names) -> Shell<Desk> {
    let mut desk = Desk {
        docs,
        names,
        notices: Notices::default(),
        finished: None,
    };
    if desk.names.lacks_base {
        desk.notices
            .say("Without a base ruleset (--base), its names are not offered or checked.");
    }
    let page = Page::new(Composer::default(), desk.judge());
    Shell::new(
        desk,
        Box::new(Composing {
            page,
            earlier: Vec::new(),
        }),
    )
}

/// Runs the composer in the terminal. `None` if the user left without finishing.
pub fn compose(docs: Docs, names: Names) -> io::Result<Option<String>> {
    let mut shell = start(docs, names);
    terminal::run(&mut shell)?;
    Ok(shell.state.finished)
}
