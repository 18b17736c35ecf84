//! The row that has the focus: what is being typed into it, or which of its values is highlighted.

use crate::compose::{Answer, Ask, Choice, Draft, Manner, Status, Step, Topic};
use crate::notation::grant_words::{self, Understood};
use crate::notation::unique::Mistake;
use crate::rules::text::TextRule;
use crate::rules::{Judge, describe};
use crate::tui::keys::Action;
use crate::tui::screen::Highlight;
use crate::tui::widgets::picker::Picker;
use crate::tui::widgets::text_field::{TextField, Typing};

/// How the user got to the current row.
#[derive(Clone, Copy, PartialEq)]
pub enum ReachedBy {
    /// Answering the row before it.
    Answer,
    /// The arrow keys: do not open the picker unless the row needs it.
    Arrows,
}

pub struct OpenList {
    pub picker: Picker<Answer>,
    /// The user opened it, so going back closes it.
    is_closable: bool,
    /// What the typed text says, while it is grants rather than a search.
    pub words: Option<Result<Understood, Mistake>>,
    /// On a slot's list: the buffs that one key starts a new ability with.
    pub openers: Vec<Choice<Answer>>,
}

pub enum Editor {
    Text(TextField, Option<TextRule>),
    InLine { picker: Picker<Answer>, is_moved: bool },
    Open(OpenList),
    Closed,
}

fn picker_for(draft: &Draft, judge: Judge) -> Option<Picker<Answer>> {
    match draft.ask(judge, draft.at) {
        Ask::Choose(choices) => Some(Picker::new(choices)),
        Ask::Text { .. } => None,
    }
}

fn needs_its_list(draft: &Draft, judge: Judge, reached_by: ReachedBy) -> bool {
    let has_rows_below = || {
        draft
            .row_below(judge)
            .is_some_and(|below| below.stage() == draft.at.stage())
    };
    match draft.at.topic() {
        None => true,
        _ if draft.problem(judge, draft.at).is_some() => true,
        Some(Topic::Pick) => !has_rows_below(),
        Some(_) => reached_by == ReachedBy::Answer && !draft.is_answered(draft.at),
    }
}

fn openers(draft: &Draft, judge: Judge, picker: &Picker<Answer>) -> Vec<Choice<Answer>> {
    if draft.at.topic() == Some(Topic::Pick) && picker.offers(&Answer::Compose) {
        draft.openers(judge)
    } else {
        Vec::new()
    }
}

/// What the words come to, and the first thing that they leave to be asked.
fn reading(judge: Judge, words: &Understood) -> String {
    let mut parts = Vec::new();
    for completed in &words.grants {
        parts.push(match completed.gaps.first() {
            Some(gap) => format!(
                "{}; its {} is asked next",
                describe::buff(judge.rules, &completed.grant),
                gap.key()
            ),
            None => describe::grant(judge.rules, &completed.grant),
        });
    }
    parts.join(". ") + "."
}

impl OpenList {
    fn new(draft: &Draft, judge: Judge, is_closable: bool) -> Option<Self> {
        let picker = picker_for(draft, judge)?;
        Some(OpenList {
            openers: openers(draft, judge, &picker),
            picker,
            is_closable,
            words: None,
        })
    }

    fn read_words(&mut self, draft: &Draft, judge: Judge) {
        let text = self.picker.typed_text();
        let may_compose = || draft.at.topic() != Some(Topic::Pick) || self.picker.offers(&Answer::Compose);
        let is_a_slip = self.picker.is_unmatched() && text.trim().contains(' ') && !text.contains(['{', '[']);
        let is_words = is_a_slip || grant_words::is_meant(judge.rules, text);
        let is_meant = is_words && may_compose() && !self.picker.spells_out_a_choice();
        self.words = if is_meant { draft.read_words(judge, text) } else { None };
        self.picker.show_line(self.words.as_ref().map(|words| match words {
            Ok(words) => Ok(Status::Noted(reading(judge, words))),
            Err(mistake) => Err(Mistake::new(
                mistake.span.clone(),
                describe::with_names(judge.rules, &mistake.message),
            )),
        }));
    }

    pub fn typed(&mut self, typing: Typing, draft: &Draft, judge: Judge) {
        self.picker.typed(match typing {
            // A search line would make spaces of the breaks between two grants.
            Typing::Paste(text) if draft.takes_words(judge) => {
                let lines: Vec<&str> = text
                    .split(['\r', '\n'])
                    .map(|line| line.trim().trim_end_matches('.'))
                    .filter(|line| !line.is_empty())
                    .collect();
                Typing::Paste(lines.join("; "))
            }
            other => other,
        });
        self.read_words(draft, judge);
    }

    fn answer(&self, draft: &Draft, judge: Judge) -> Result<Answer, String> {
        let clear = Action::Back.key();
        match &self.words {
            Some(Ok(words)) => return Ok(Answer::Words(words.clone())),
            Some(Err(_)) => return Err(format!("Mend the underlined part first; {clear} clears the line.")),
            None => {}
        }
        let answer = self.picker.chosen()?.clone();
        // A buff's name alone is a search, but a new ability still starts with it.
        if answer == Answer::Compose
            && let Some(Ok(words)) = draft.read_words(judge, self.picker.typed_text())
        {
            return Ok(Answer::Words(words));
        }
        let is_filled = draft.problem(judge, draft.at).is_none();
        if answer == Answer::Compose && is_filled && self.picker.is_unmatched() {
            return Err(format!(
                "No ability matches that, so this slot keeps its own; {clear} clears the line."
            ));
        }
        Ok(answer)
    }

    /// Whether an arrow leads out of the list, to another row.
    fn is_left_by(&self, action: Action, draft: &Draft, judge: Judge) -> bool {
        let is_on_this_page = |step: Step| step.stage() == draft.at.stage();
        let is_at_edge = match action {
            Action::Up => self.picker.is_on_first_row(),
            Action::Down => self.picker.is_on_last_row() && draft.row_below(judge).is_some_and(is_on_this_page),
            _ => false,
        };
        is_at_edge && self.picker.typed_text().is_empty()
    }
}

impl Editor {
    pub fn new(draft: &Draft, judge: Judge, reached_by: ReachedBy) -> Editor {
        if draft.manner(draft.at) == Manner::Listed {
            let list = needs_its_list(draft, judge, reached_by).then(|| OpenList::new(draft, judge, false));
            return list.flatten().map_or(Editor::Closed, Editor::Open);
        }
        match draft.ask(judge, draft.at) {
            Ask::Text { value, rule } => {
                let mut field = TextField::new(&value, rule.is_some_and(|rule| rule.line_breaks));
                field.is_selected = draft.has_suggested_text(judge);
                Editor::Text(field, rule)
            }
            Ask::Choose(choices) => Editor::InLine {
                picker: Picker::new(choices),
                is_moved: false,
            },
        }
    }

    pub fn open_list(&mut self, draft: &Draft, judge: Judge) {
        if matches!(self, Editor::Closed)
            && let Some(list) = OpenList::new(draft, judge, true)
        {
            *self = Editor::Open(list);
        }
    }

    pub fn picker(&self) -> Option<&Picker<Answer>> {
        match self {
            Editor::InLine { picker, .. } | Editor::Open(OpenList { picker, .. }) => Some(picker),
            Editor::Text(..) | Editor::Closed => None,
        }
    }

    pub fn picker_mut(&mut self) -> Option<&mut Picker<Answer>> {
        match self {
            Editor::InLine { picker, .. } | Editor::Open(OpenList { picker, .. }) => Some(picker),
            Editor::Text(..) | Editor::Closed => None,
        }
    }

    pub fn highlighted(&self) -> Option<&Choice<Answer>> {
        self.picker()?.highlighted()
    }

    /// The picker, where it is drawn beneath the row.
    pub fn dropdown(&self) -> Option<&Picker<Answer>> {
        self.picker()
            .filter(|picker| matches!(self, Editor::Open(_)) || picker.is_explaining())
    }

    /// Whether grants have been typed, which leaving the page would drop.
    pub fn has_typed_grants(&self) -> bool {
        matches!(self, Editor::Open(list) if list.words.is_some())
    }

    /// Whether the highlighted value is one that the user has moved to, and so counts once the row is left.
    pub fn is_changed(&self) -> bool {
        matches!(self, Editor::InLine { is_moved: true, .. })
    }

    /// What confirming would give, or why it would give nothing.
    pub fn answer(&self, draft: &Draft, judge: Judge) -> Result<Answer, String> {
        match self {
            Editor::Text(..) | Editor::Closed => Ok(Answer::Keep),
            Editor::InLine { picker, .. } => picker.chosen().cloned(),
            Editor::Open(list) => list.answer(draft, judge),
        }
    }

    /// The keys that take a value at once: `s a e`, `2-8`.
    pub fn keys(&self) -> String {
        let keys: Vec<&str> = match self {
            Editor::Open(list) if !list.picker.typed_text().is_empty() => Vec::new(),
            Editor::Open(list) if !list.openers.is_empty() => offered_keys(list.openers.iter()),
            _ => self
                .picker()
                .map(|picker| offered_keys(picker.listed()))
                .unwrap_or_default(),
        };
        match keys[..] {
            ["?", first, _, _, _, .., last] => format!("{first}-{last} or ?"),
            [first, _, _, _, _, .., last] if last.starts_with(|c: char| c.is_ascii_digit()) => {
                format!("{first}-{last}")
            }
            _ => keys.join(" "),
        }
    }

    pub fn enabled(&self, action: Action) -> bool {
        let is_typing = self.picker().is_some_and(|picker| !picker.typed_text().is_empty());
        match (action, self) {
            (Action::LineBreak, Editor::Text(_, rule)) => rule.is_some_and(|rule| rule.line_breaks),
            (Action::LineBreak, _) => false,
            (Action::Take, _) => !self.keys().is_empty(),
            (Action::Commands, _) => !is_typing && !matches!(self, Editor::Text(..)),
            (Action::PageUp | Action::PageDown, _) => self.dropdown().is_some_and(Picker::scrolls),
            (Action::Left | Action::Right | Action::WhyNot, Editor::Closed) => true,
            (Action::Left | Action::Right | Action::First | Action::Last | Action::WhyNot, _) => {
                self.picker().is_some_and(|picker| picker.enabled(action))
            }
            _ => true,
        }
    }

    /// A word for the footer where the table's does not fit this row.
    pub fn label(&self, action: Action) -> Option<&'static str> {
        match (action, self) {
            (Action::Right, Editor::Closed) => Some("open the list"),
            (Action::Down, Editor::Open(_)) => Some("choose"),
            (Action::Back, Editor::Open(list)) if !list.picker.typed_text().is_empty() => Some("clear"),
            (Action::Back, Editor::Open(list)) if list.is_closable => Some("close"),
            (Action::Back, _) if self.picker()?.is_explaining() => Some("close"),
            _ => self.picker()?.label(action),
        }
    }

    /// True if the action was the row's own.
    pub fn act(&mut self, action: Action, draft: &Draft, judge: Judge) -> bool {
        match self {
            Editor::Text(..) => false,
            Editor::Closed if matches!(action, Action::Left | Action::Right | Action::WhyNot) => {
                self.open_list(draft, judge);
                action != Action::WhyNot || self.act(action, draft, judge)
            }
            Editor::Closed => false,
            Editor::InLine { picker, .. } if matches!(action, Action::Up | Action::Down) && !picker.is_explaining() => {
                false
            }
            Editor::InLine { picker, is_moved } => {
                *is_moved |= action.is_movement();
                picker.act(action)
            }
            Editor::Open(list) if list.is_left_by(action, draft, judge) => false,
            Editor::Open(list) => {
                if list.picker.act(action) {
                    list.read_words(draft, judge);
                } else if action == Action::Back && list.is_closable {
                    *self = Editor::Closed;
                } else {
                    return false;
                }
                true
            }
        }
    }

    /// Takes in a change made elsewhere, and keeps what the user has typed and where they are.
    pub fn renew(&mut self, draft: &Draft, judge: Judge) -> Highlight {
        if let Editor::Text(field, rule) = self {
            match draft.ask(judge, draft.at) {
                Ask::Text { rule: newer, .. } if draft.holds_text(judge, field.value()) => *rule = newer,
                _ => *self = Editor::new(draft, judge, ReachedBy::Arrows),
            }
            return Highlight::Kept;
        }
        let (Some(picker), Some(newer)) = (self.picker_mut(), picker_for(draft, judge)) else {
            return Highlight::Kept;
        };
        let highlight = picker.renew(newer, Answer::eq);
        if let Editor::Open(list) = self {
            list.openers = openers(draft, judge, &list.picker);
            list.read_words(draft, judge);
        }
        highlight
    }
}

fn offered_keys<'c>(choices: impl Iterator<Item = &'c Choice<Answer>>) -> Vec<&'c str> {
    let keyed = choices.filter(|choice| choice.is_offered() && !choice.key.is_empty());
    keyed.map(|choice| choice.key.as_str()).collect()
}
