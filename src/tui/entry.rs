//! Entry mode: one value at a time, from here to the game's form.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::dialog::{self, item};
use super::keys::{Action, Scope};
use super::pager::Pager;
use super::session::Session;
use super::sharing::Selection;
use super::shell::{Nav, Screen};
use super::theme;
use super::widgets::canvas::{Canvas, Hit, cut, fit, hang, inset, take_bottom, take_right, take_top, wrap};
use super::widgets::cursor::Cursor;
use super::widgets::form::draw_title;
use crate::compose::Status;
use crate::model::text::{count, quote};
use crate::roster::game::entered;
use crate::roster::game::walk::{self, Progress, Value, Walk};
use crate::roster::view::diff::{self, Verb};
use crate::rules::Judge;

pub struct Entry {
    progress: Progress,
    kept: Option<Progress>,
    walk: Walk,
    /// The values of the first task. One row past them confirms the record.
    values: Vec<Value>,
    cursor: Cursor,
}

/// Asks what to enter, or offers to go on where the last walk stopped.
pub fn menu(session: &mut Session, selections: Vec<Selection>) -> Nav<Session> {
    let judge = session.judge();
    let offer = |label: String, progress: Progress| {
        let walk = Walk::left(judge, progress.chosen.as_deref());
        let status = match walk.refused.first() {
            Some(reason) if walk.tasks.is_empty() => Status::refused(reason),
            Some(reason) => Status::Warned(reason.clone()),
            None if walk.tasks.is_empty() => Status::refused("The game has all of it already."),
            None => Status::Open,
        };
        let open = move |session: &mut Session| Nav::push(Entry::new(session.judge(), progress.clone()));
        item(label, open)
            .detail(count(walk.tasks.len(), "record"))
            .status(status)
    };
    let fresh = |own: Selection| {
        offer(
            own.label,
            Progress {
                format: walk::FORMAT,
                chosen: own.ids,
                ..Progress::default()
            },
        )
    };
    let resume = session
        .store
        .progress()
        .map(|progress| offer("Go on where I stopped".into(), progress));
    let mut choices: Vec<_> = resume
        .into_iter()
        .filter(|choice| choice.is_offered())
        .chain(selections.into_iter().map(fresh))
        .collect();
    let all = Walk::left(judge, None).tasks;
    if !all.is_empty() {
        choices.push(item("Read the work left", |session: &mut Session| {
            let lines = diff::list(session.judge(), &entered::work(session.judge()), "Relink");
            Nav::push(Pager::of_text("Work left", lines))
        }));
        choices.push(item(
            "It is all in the game already: just note that",
            move |session: &mut Session| {
                session.perform(
                    format!("Noted {} as entered", count(all.len(), "record")),
                    |_, library| {
                        entered::finish(library, &all);
                        Ok(())
                    },
                );
                Nav::Stay
            },
        ));
    }
    dialog::menu(
        "Enter into the game",
        "Only what the game lacks is walked, abilities first.",
        choices,
    )
}

impl Entry {
    fn new(judge: Judge, progress: Progress) -> Self {
        let walk = Walk {
            tasks: Vec::new(),
            refused: Vec::new(),
        };
        let mut entry = Entry {
            progress,
            kept: None,
            walk,
            values: Vec::new(),
            cursor: Cursor::default(),
        };
        entry.plan(judge);
        entry
    }

    fn plan(&mut self, judge: Judge) {
        self.walk = Walk::left(judge, self.progress.chosen.as_deref());
        let Some(task) = self.walk.tasks.first() else {
            return self.values.clear();
        };
        let everything: Vec<String> = walk::values(judge, task, true)
            .into_iter()
            .map(|own| own.value)
            .collect();
        let record = (
            task.record.id().to_string(),
            crc32fast::hash(everything.join("\n").as_bytes()),
        );
        if record != self.progress.record {
            self.progress = Progress {
                record,
                field: 0,
                whole: false,
                ..self.progress.clone()
            };
        }
        self.values = walk::values(judge, task, self.progress.whole);
        self.cursor.at = self.progress.field.min(self.values.len());
    }

    fn send(&mut self, session: &mut Session) -> Nav<Session> {
        if let Some(Value { label, value, .. }) = self.values.get(self.cursor.at) {
            if value.is_empty() {
                session.notices.say(format!("Clear {label} in the form."));
            } else {
                session
                    .notices
                    .say(format!("Sent {label} to the clipboard: {}", cut(value, 48)));
                session.notices.clipboard = Some(value.clone());
            }
            self.cursor.at += 1;
            return Nav::Stay;
        }
        self.finish(session, false)
    }

    /// `in_place` says that the game kept the ability, so that its units still point at it.
    fn finish(&mut self, session: &mut Session, in_place: bool) -> Nav<Session> {
        let Some(task) = self.walk.tasks.first() else {
            return Nav::Pop;
        };
        let label = format!(
            "Noted {} as {}",
            quote(task.record.label()),
            if task.verb == Verb::Delete {
                "deleted"
            } else {
                "entered"
            }
        );
        session.notices.say(format!("{label}."));
        let finish = |_: &_, library: &mut crate::model::Library| {
            let waiting = in_place.then(|| library.entered.relink.clone());
            entered::finish(library, std::slice::from_ref(task));
            waiting.into_iter().for_each(|waiting| library.entered.relink = waiting);
            Ok(())
        };
        match session.change(label, finish) {
            Ok(()) => self.progress.finished += 1,
            Err(error) => session.notices.complain(error),
        }
        Nav::Stay
    }

    fn draw_progress(&self, canvas: &mut Canvas, area: Rect) {
        let (done, all) = (self.progress.finished, self.progress.finished + self.walk.tasks.len());
        let cells = usize::from(area.width).saturating_sub(38).min(40);
        let filled = cells * done / all.max(1);
        let place = format!(
            " Record {} of {all} · field {} of {}",
            done + 1,
            (self.cursor.at + 1).min(self.values.len()),
            self.values.len()
        );
        canvas.line(
            area,
            vec![
                Span::styled("█".repeat(filled), theme::ACCENT),
                Span::styled("░".repeat(cells - filled), theme::FAINT),
                place.into(),
            ],
        );
    }

    fn row(&self, n: usize, width: usize, verb: Verb) -> Line<'static> {
        let mark = Span::styled(
            ["✓ ", "▸ ", "  "][(n.cmp(&self.cursor.at) as i8 + 1) as usize],
            theme::GOOD,
        );
        let Some(Value { label, value, note }) = self.values.get(n) else {
            let last = if verb == Verb::Delete {
                "Delete it in the game, then press Enter"
            } else {
                "Save the form in the game, then press Enter"
            };
            return vec![mark, last.into()].into();
        };
        let room = width.saturating_sub(20);
        let note = cut(note, room / 2);
        let value = fit(
            if value.is_empty() { "(clear it)" } else { value },
            room.saturating_sub(note.chars().count() + 1),
        );
        vec![
            mark,
            fit(label, 18).into(),
            Span::styled(value, theme::STRONG),
            Span::styled(format!(" {note}"), theme::FAINT),
        ]
        .into()
    }
}

impl Screen<Session> for Entry {
    fn scope(&self) -> Scope {
        Scope::Entry
    }

    fn enabled(&self, action: Action, _: &Session) -> bool {
        match (action, self.walk.tasks.first()) {
            (Action::Whole, task) => task.is_some_and(|task| matches!(task.verb, Verb::Change | Verb::Relink)),
            (Action::InPlace, task) => {
                self.cursor.at == self.values.len() && task.is_some_and(|task| !task.users.is_empty())
            }
            (Action::Up | Action::Down | Action::Last, task) => task.is_some(),
            _ => true,
        }
    }

    fn label(&self, action: Action, _: &Session) -> Option<String> {
        match action {
            Action::Confirm if self.walk.tasks.is_empty() => Some("close".into()),
            Action::Confirm if self.cursor.at == self.values.len() => Some("it is done".into()),
            Action::Whole if self.progress.whole => Some("changes only".into()),
            _ => None,
        }
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Nav<Session> {
        let nav = match action {
            Action::Confirm => self.send(session),
            Action::InPlace => self.finish(session, true),
            Action::Back => Nav::Pop,
            Action::Whole => {
                (self.progress.whole, self.progress.field) = (!self.progress.whole, 0);
                self.plan(session.judge());
                Nav::Stay
            }
            _ => {
                self.cursor.step(action, self.values.len() + 1, 1);
                Nav::Stay
            }
        };
        self.progress.field = self.cursor.at;
        if matches!(nav, Nav::Pop) {
            self.after_draw(session);
        }
        nav
    }

    fn click(&mut self, hit: Hit, session: &mut Session) -> Nav<Session> {
        let Hit::Row(n) = hit else { return Nav::Stay };
        self.progress.field = n;
        if std::mem::replace(&mut self.cursor.at, n) == n {
            self.act(Action::Confirm, session)
        } else {
            Nav::Stay
        }
    }

    fn refresh(&mut self, session: &mut Session) {
        self.plan(session.judge());
    }

    fn after_draw(&mut self, session: &mut Session) -> bool {
        if self.kept.replace(self.progress.clone()).as_ref() == Some(&self.progress) {
            return false;
        }
        let failure = session
            .store
            .keep_progress(Some(&self.progress).filter(|_| !self.walk.tasks.is_empty()))
            .err();
        failure
            .map(|error| {
                session
                    .notices
                    .complain(format!("Your place is not being kept. {error}"))
            })
            .is_some()
    }

    fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, session: &Session) {
        let judge = session.judge();
        let mut title = take_top(&mut area, 1);
        let left_out = Some(self.walk.refused.len())
            .filter(|n| *n > 0)
            .map(|n| format!("✗ {n} illegal, left out "))
            .unwrap_or_default();
        canvas.text(
            take_right(&mut title, left_out.chars().count() as u16),
            &left_out,
            theme::BAD,
        );
        draw_title(canvas, title, &[&session.store.name(), "Entry"]);
        let Some(task) = self.walk.tasks.first() else {
            let mut lines = vec![
                Line::default(),
                Line::styled(
                    format!("✓ Done: {}.", count(self.progress.finished, "record")),
                    theme::GOOD,
                ),
            ];
            lines.extend(
                self.walk
                    .refused
                    .iter()
                    .take(20)
                    .flat_map(|reason| hang("✗ ", reason, area.width - 2, theme::BAD)),
            );
            return canvas.lines(inset(area), lines);
        };
        self.draw_progress(canvas, inset(take_top(&mut area, 1)));
        // The value stands alone and unboxed, so that it can be selected where the clipboard is out of reach.
        let rows = if area.height > 12 { 4 } else { 1 };
        let bare = take_bottom(&mut area, rows);
        let lines = self
            .values
            .get(self.cursor.at)
            .into_iter()
            .flat_map(|own| own.value.lines());
        canvas.lines(
            bare,
            lines.flat_map(|line| wrap(line, bare.width, theme::STRONG)).collect(),
        );
        let mut inside = canvas.frame(area, &task.heading(judge));
        let cautions = walk::cautions(judge, task)
            .into_iter()
            .flat_map(|text| hang("! ", &text, inside.width, theme::DOUBT));
        let cautions = cautions.take(usize::from(inside.height) / 2).collect();
        canvas.stack(&mut inside, cautions);
        for (n, spot) in self
            .cursor
            .window(self.values.len() + 1, inside.height.into(), 1)
            .zip(inside.rows())
        {
            canvas.line(spot, self.row(n, spot.width.into(), task.verb));
            canvas.hits.push((spot, Hit::Row(n)));
            if n == self.cursor.at {
                canvas.highlight(spot);
            }
        }
    }
}
