//! The composer's screen: the question above, and below it the line as it would be, checked.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::compose::{Ask, Status};
use crate::games::unciv::composer::{Answer, Composer, Step};
use crate::games::unciv::judge::{Judge, Ruling};
use crate::notation::unique::Mistake;
use crate::tui::keys::{Action, Scope};
use crate::tui::screen::{AppState, Nav, Screen};
use crate::tui::theme;
use crate::tui::widgets::canvas::{Canvas, Hit, hang, inside_frame, take_bottom, take_top};
use crate::tui::widgets::findings;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::heading::{StageState, draw_stages, draw_title};
use crate::tui::widgets::text_field::{TextField, Typing};

/// What becomes of a composed line.
pub trait Destination<S> {
    /// The review's last word.
    const FINISH: &str;

    fn judge(state: &S) -> Judge<'_>;

    fn title(&self) -> String;

    /// The line so far, which a closed terminal must not lose.
    fn keep(&self, _line: &str, _state: &mut S) {}

    fn finish(&self, line: &str, state: &mut S) -> Result<(), String>;
}

struct Page {
    composer: Composer,
    form: Form<Answer>,
    /// Whether the step has no choices, so that all typing is the answer.
    only_text: bool,
}

pub struct Composing<D> {
    destination: D,
    page: Page,
    /// Going back returns to a page as it was left.
    earlier: Vec<Page>,
}

struct Preview {
    line: TextField,
    remark: Vec<Line<'static>>,
}

struct Panes {
    title: Rect,
    stages: Rect,
    form: Rect,
    preview: Option<(Rect, Preview)>,
}

/// A line pasted from a JSON file brings its quotes and comma along.
fn unquoted(text: &str) -> &str {
    let opened = text.trim().trim_end_matches(',').strip_prefix('"');
    opened.and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

fn verdict(ruling: &Ruling) -> &'static str {
    if ruling.unchecked {
        "No mistake found, but a part of it cannot be checked."
    } else {
        "Well-formed for these docs."
    }
}

impl Page {
    fn new(composer: Composer, judge: Judge, finish: &str) -> Page {
        let question = composer.question(judge, finish);
        let only_text = matches!(&question.ask, Ask::Choose(choices) if choices.all.is_empty());
        let mut form = Form::new(question);
        if only_text {
            form.typed(Typing::Paste(composer.text_to_edit().into()));
        }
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
        (self.only_text || self.composer.is_notation(text)).then_some(text)
    }

    fn judge_typing(&mut self, judge: Judge) {
        let said = self.notation().map(|text| self.judge_text(judge, text));
        if let Some(picker) = self.form.picker_mut() {
            picker.show_line(said);
        }
    }

    fn judge_text(&self, judge: Judge, text: &str) -> Result<Status, Mistake> {
        if text.trim().is_empty() {
            return Ok(Status::Open);
        }
        let (_, ruling) = self.composer.read(judge, text)?;
        match ruling.findings.iter().min_by_key(|(_, finding)| finding.severity) {
            Some((span, finding)) if finding.is_error() => Err(Mistake::new(span.clone(), &finding.message)),
            Some((_, finding)) => Ok(Status::Warned(finding.message.clone())),
            None => Ok(Status::Noted(verdict(&ruling).to_owned())),
        }
    }

    /// What confirming would answer, or why it would not.
    fn answer(&self, judge: Judge) -> Result<Answer, String> {
        let Some(text) = self.notation() else {
            return self.form.chosen().cloned();
        };
        let (answer, _) = self.composer.read(judge, text).map_err(|mistake| mistake.message)?;
        Ok(answer)
    }

    /// The line as the highlighted answer would leave it; `None` where there is nothing to add to the question.
    fn preview(&self, judge: Judge, width: u16) -> Option<Preview> {
        // A whole typed line is already on screen with its verdict.
        if self.notation().is_some() && !matches!(self.composer.step, Step::Value(_)) {
            return None;
        }
        let shown = match self.answer(judge) {
            Ok(answer) if self.composer.step != Step::Review => self.composer.after(judge, &answer),
            _ => self.composer.clone(),
        };
        if shown.line.is_empty() {
            return None;
        }
        let ruling = shown.ruling(judge);
        let worst = ruling.findings.iter().min_by_key(|(_, finding)| finding.severity);
        let mut line = TextField::new(&shown.line, false);
        line.mistake = worst.map(|(span, _)| span.clone());
        let remark = match worst {
            Some((_, finding)) => findings::one(finding, width),
            None if !shown.unfilled(judge).is_empty() => {
                hang("  ", "Parameters are still to be filled.", width, theme::FAINT)
            }
            None if ruling.unchecked => hang("? ", verdict(&ruling), width, theme::DOUBT),
            None => hang("✓ ", verdict(&ruling), width, theme::GOOD),
        };
        Some(Preview { line, remark })
    }

    fn panes(&self, mut area: Rect, judge: Judge) -> Panes {
        let title = take_top(&mut area, 1);
        let stages = take_top(&mut area, 1);
        let width = inside_frame(area).width;
        let preview = self.preview(judge, width).map(|preview| {
            let rows = (preview.line.height(width) + preview.remark.len() + 2).min(usize::from(area.height) / 2);
            (take_bottom(&mut area, rows), preview)
        });
        Panes {
            title,
            stages,
            form: area,
            preview,
        }
    }

    fn draw_stages(&self, canvas: &mut Canvas, area: Rect) {
        let current = match self.composer.step {
            Step::Location => 0,
            Step::Template => 1,
            Step::Value(_) => 2,
            Step::Modifier | Step::Text | Step::Review => 3,
        };
        let names = ["Location", "Template", "Parameters", "Modifiers and review"]
            .into_iter()
            .enumerate();
        let stages = names.map(|(index, name)| {
            (
                name,
                if index < current {
                    StageState::Done
                } else {
                    StageState::Open
                },
            )
        });
        draw_stages(canvas, area, stages, current);
    }
}

impl<D> Composing<D> {
    pub fn new<S>(destination: D, composer: Composer, state: &S) -> Self
    where
        D: Destination<S>,
    {
        Composing {
            destination,
            page: Page::new(composer, D::judge(state), D::FINISH),
            earlier: Vec::new(),
        }
    }

    fn confirm<S: AppState>(&mut self, state: &mut S) -> Nav<S>
    where
        D: Destination<S>,
    {
        match self.page.answer(D::judge(state)) {
            Err(reason) => state.refuse(reason),
            Ok(Answer::Finish) => match self.destination.finish(&self.page.composer.line, state) {
                Ok(()) => Nav::Pop,
                Err(reason) => state.refuse(reason),
            },
            Ok(answer) => {
                let judge = D::judge(state);
                let next = Page::new(self.page.composer.after(judge, &answer), judge, D::FINISH);
                self.earlier.push(std::mem::replace(&mut self.page, next));
                self.destination.keep(&self.page.composer.line, state);
                Nav::Stay
            }
        }
    }
}

impl<S: AppState, D: Destination<S>> Screen<S> for Composing<D> {
    fn scope(&self) -> Scope {
        Scope::Dialog
    }

    fn enabled(&self, action: Action, _: &S) -> bool {
        self.page.form.enabled(action)
    }

    fn label(&self, action: Action, _: &S) -> Option<String> {
        match (action, self.page.form.highlighted().map(|choice| &choice.answer)) {
            (Action::Confirm, Some(Answer::Finish)) => Some("finish".into()),
            (Action::Back, _) if !self.page.only_text && self.page.form.is_narrowed() => Some("clear".into()),
            (Action::Back, _) if self.earlier.is_empty() => Some("leave".into()),
            (Action::Confirm, _) => Some("next".into()),
            (Action::Back, _) => Some("back".into()),
            _ => self.page.form.label(action),
        }
    }

    fn act(&mut self, action: Action, state: &mut S) -> Nav<S> {
        // Where typed text is the answer, it is no search for going back to clear first.
        if !self.page.only_text && self.page.form.act(action) {
            self.page.judge_typing(D::judge(state));
            return Nav::Stay;
        }
        match action {
            Action::Confirm => return self.confirm(state),
            Action::Back => match self.earlier.pop() {
                Some(page) => self.page = page,
                None => return Nav::Pop,
            },
            _ => {}
        }
        Nav::Stay
    }

    fn typed(&mut self, typing: Typing, state: &mut S) -> Nav<S> {
        self.page.form.typed(match typing {
            Typing::Paste(text) => Typing::Paste(unquoted(&text).into()),
            key => key,
        });
        self.page.judge_typing(D::judge(state));
        if let (Some(line), Step::Template | Step::Text) = (self.page.notation(), &self.page.composer.step) {
            self.destination.keep(line, state);
        }
        Nav::Stay
    }

    fn click(&mut self, hit: Hit, state: &mut S) -> Nav<S> {
        if self.page.form.click(hit) {
            self.confirm(state)
        } else {
            Nav::Stay
        }
    }

    fn arrange(&mut self, area: Rect, state: &S) {
        let form = self.page.panes(area, D::judge(state)).form;
        self.page.form.arrange(inside_frame(form));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, state: &S) {
        let panes = self.page.panes(area, D::judge(state));
        let title = self.destination.title();
        let mut trail = vec![title.as_str()];
        if let Some(location) = self.page.composer.location {
            trail.push(location.0);
        }
        draw_title(canvas, panes.title, &trail);
        self.page.draw_stages(canvas, panes.stages);
        if let Some((pane, Preview { line, remark })) = panes.preview {
            let mut inside = canvas.frame(pane, "The line");
            let rows = usize::from(inside.height).saturating_sub(remark.len()).max(1);
            line.draw(canvas, take_top(&mut inside, rows), " ", false);
            canvas.lines(inside, remark);
        }
        self.page.form.draw_framed(canvas, panes.form);
    }
}
