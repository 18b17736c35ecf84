//! The options as pages of questions. Every choice is one `Tweak`, so its effect can be shown before it is made.

use super::{Ask, Choice, Question, Status};
use crate::model::Kind;
use crate::model::ruleset::{DEFAULT, Range};
use crate::model::text::{capital, count, join, plural};
use crate::roster::change::settings::Tweak;
use crate::roster::view::facets;
use crate::rules::Judge;
use crate::rules::text::TextRule;

const BAN_LEGEND: &str = "■ is banned.";
const NO_TAGS: &str = "Tags are your own labels; add them by editing an ability.";

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Main,
    More,
    Budget,
    Slots,
    BannedAbilities,
    BannedLooks,
    BannedTags,
    Groups,
    Group(usize),
    Limits,
    Limit(String),
    Name,
    OwnerName,
    Rulesets,
    RulesetFile,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Go {
    To(Page),
    Do(Tweak),
}

impl Go {
    /// Whether both are the same row of a page, even if it has been switched in between.
    pub fn is_same_row(&self, other: &Go) -> bool {
        match (self, other) {
            (Go::Do(one), Go::Do(other)) => one.is_same_switch(other),
            _ => self == other,
        }
    }
}

impl Page {
    /// Where going back leads; `None` leaves the options.
    pub fn parent(&self) -> Option<Page> {
        match self {
            Page::Main => None,
            Page::Group(_) => Some(Page::Groups),
            Page::Limit(_) => Some(Page::Limits),
            Page::RulesetFile => Some(Page::Rulesets),
            Page::More | Page::Budget | Page::Slots | Page::Name => Some(Page::Main),
            _ => Some(Page::More),
        }
    }

    /// A list whose rows are switched on and off.
    pub fn is_checklist(&self) -> bool {
        matches!(
            self,
            Page::BannedAbilities | Page::BannedLooks | Page::BannedTags | Page::Group(_)
        )
    }

    /// A page with one answer closes when it is given; a checklist stays open, unless its group has gone.
    pub fn after(&self, tweak: &Tweak, judge: Judge) -> Page {
        match tweak {
            Tweak::Group(group, id, false) => {
                let members = judge.options.exclusive.get(*group);
                let was_the_last = members.is_some_and(|members| members.iter().all(|member| member == id));
                if was_the_last { Page::Groups } else { self.clone() }
            }
            Tweak::Ban(..) | Tweak::BanTag(..) | Tweak::Group(..) => self.clone(),
            _ if *self == Page::More => Page::More,
            Tweak::Ruleset(_) => Page::Main,
            _ => self.parent().unwrap_or(Page::Main),
        }
    }

    /// What typed text means on this page.
    pub fn tweak_for(&self, text: &str) -> Option<Tweak> {
        match self {
            Page::Name => Some(Tweak::Name(text.into())),
            Page::OwnerName => Some(Tweak::OwnerName(text.into())),
            Page::RulesetFile => Some(Tweak::Ruleset(text.into())),
            _ => None,
        }
    }

    /// `rulesets` are the names of the imported ones; `start` is the row to highlight on a page of other pages.
    pub fn question(&self, judge: Judge, rulesets: &[String], start: Option<Go>) -> Question<Go> {
        let library = judge.library;
        match self {
            Page::Main => Question::new("Options", "", Ask::choose(main_rows(judge), start)),
            Page::More => Question::new("More options", "", Ask::choose(more_rows(judge), start)),
            Page::Budget => budget(judge),
            Page::Slots => slot_count(judge),
            Page::BannedAbilities => banned_abilities(judge),
            Page::BannedLooks => banned_looks(judge),
            Page::BannedTags => banned_tags(judge),
            Page::Groups => groups(judge, start),
            Page::Group(index) => group(judge, *index),
            Page::Limits => limits(judge, start),
            Page::Limit(tag) => limit(judge, tag),
            Page::Name => Question::new("Name", "", text(&library.name, 1)),
            Page::OwnerName => Question::new(
                "Owner's name",
                "The person or organisation that owns it.",
                text(&library.owner.name, 0),
            ),
            Page::Rulesets => ruleset(judge, rulesets),
            Page::RulesetFile => ruleset_file(judge),
        }
    }
}

fn text(value: &str, shortest: i64) -> Ask<Go> {
    let limit = Range {
        min: shortest,
        ..TextRule::LABEL.limit
    };
    Ask::Text {
        value: value.into(),
        rule: Some(TextRule {
            limit,
            ..TextRule::LABEL
        }),
    }
}

fn link(label: &str, value: impl Into<String>, page: Page) -> Choice<Go> {
    Choice::new(label, Go::To(page)).detail(value)
}

fn switch(label: &str, is_on: bool, tweak: fn(bool) -> Tweak) -> Choice<Go> {
    Choice::new(label, Go::Do(tweak(!is_on))).detail(if is_on { "on" } else { "off" })
}

fn tick(label: impl Into<String>, is_on: bool, tweak: impl FnOnce(bool) -> Tweak) -> Choice<Go> {
    Choice::new(label, Go::Do(tweak(!is_on))).glyph(if is_on { "■" } else { "·" })
}

fn how_many(items: usize) -> String {
    if items == 0 { "none".into() } else { items.to_string() }
}

fn refuse_to_an_admin(judge: Judge, rows: &mut [Choice<Go>]) {
    if judge.library.is_admin() {
        for row in rows {
            row.status = Status::refused("An admin does not set the rules; change your role first.");
        }
    }
}

fn main_rows(judge: Judge) -> Vec<Choice<Go>> {
    let options = judge.options;
    let terms = &judge.rules.terms;
    let mut rows = vec![link(&capital(&terms.budget), options.budget.to_string(), Page::Budget)];
    if judge.rules.slot_counts().fixed().is_none() {
        rows.push(link("Slots", options.slot_count.to_string(), Page::Slots));
    }
    refuse_to_an_admin(judge, &mut rows);
    rows.push(link("Name", &*judge.library.name, Page::Name));
    let more_labels: Vec<String> = more_rows(judge).into_iter().map(|row| row.label).collect();
    rows.push(link("More…", "bans, limits, your role", Page::More).found_by(more_labels.join(" ")));
    rows
}

fn more_rows(judge: Judge) -> Vec<Choice<Go>> {
    let library = judge.library;
    let mut rows = rule_rows(judge);
    refuse_to_an_admin(judge, &mut rows);
    let is_organisation = library.owner.kind.to_lowercase().trim().starts_with("org");
    let (kind, other_kind) = if is_organisation {
        ("an organisation", "person")
    } else {
        ("a person", "organisation")
    };
    let (role, other_role) = if library.is_admin() {
        ("admin", "owner")
    } else {
        ("owner", "admin")
    };
    rows.push(Choice::new("Owned by", Go::Do(Tweak::OwnerKind(other_kind))).detail(kind));
    rows.push(link(
        "Owner's name",
        library.owner.name.or("not given"),
        Page::OwnerName,
    ));
    rows.push(Choice::new("Your role", Go::Do(Tweak::Role(other_role))).detail(role));
    rows
}

/// The rows that bear on what is legal.
fn rule_rows(judge: Judge) -> Vec<Choice<Go>> {
    let options = judge.options;
    let terms = &judge.rules.terms;

    let mut rows = vec![switch(
        &terms.enforce_label(),
        options.enforce_budget,
        Tweak::EnforceBudget,
    )];
    if !judge.rules.combos.is_empty() {
        rows.push(switch(
            &format!("Block {}", plural(&terms.combo)),
            options.ruleset_combos,
            Tweak::Combos,
        ));
    }
    let banned_looks = options.banned.iter().filter(|id| judge.pick(id).is_none()).count();
    rows.extend([
        link(
            "Banned abilities",
            how_many(options.banned.len() - banned_looks),
            Page::BannedAbilities,
        ),
        link(
            &format!("Banned {}", plural(&terms.look)),
            how_many(banned_looks),
            Page::BannedLooks,
        ),
        link("Banned tags", how_many(options.banned_tags.len()), Page::BannedTags),
        link("Exclusive groups", how_many(options.exclusive.len()), Page::Groups),
        link("Limits per tag", how_many(options.limits.len()), Page::Limits),
        link("Ruleset", judge.library.ruleset.or(DEFAULT), Page::Rulesets),
    ]);
    rows
}

fn budget(judge: Judge) -> Question<Go> {
    let current = judge.options.budget;
    let range = judge.rules.budgets.unwrap_or(Range {
        min: 0,
        max: current.clamp(0, 9000) + 999,
    });
    let set = |points| Go::Do(Tweak::Budget(points));
    let choices = (range.min..=range.max)
        .map(|points| Choice::new(points.to_string(), set(points)))
        .collect();
    Question::new(
        capital(&judge.rules.terms.budget),
        "",
        Ask::choose(choices, Some(set(current))),
    )
}

fn slot_count(judge: Judge) -> Question<Go> {
    let range = judge.rules.slot_counts();
    let set = |slots| Go::Do(Tweak::SlotCount(slots));
    let choices = (range.min..=range.max)
        .map(|slots| Choice::new(count(slots, "slot"), set(slots)))
        .collect();
    Question::new(
        "Slots",
        "",
        Ask::choose(choices, Some(set(judge.options.slot_count as i64))),
    )
}

fn ability_ticks(judge: Judge, is_on: impl Fn(&str) -> bool, tweak: impl Fn(String, bool) -> Tweak) -> Vec<Choice<Go>> {
    let mut choices = Vec::new();
    for pick in judge.all_picks().filter(|pick| !pick.id().is_empty()) {
        let choice = tick(pick.title(), is_on(pick.id()), |on| tweak(pick.id().into(), on));
        choices.push(
            choice
                .detail(judge.rules.slot_name(pick.slot_word()))
                .facets(facets::of_pick(judge, &pick)),
        );
    }
    choices
}

fn banned_abilities(judge: Judge) -> Question<Go> {
    let choices = ability_ticks(judge, |id| judge.is_banned(id), Tweak::Ban);
    let ask = Ask::list(choices, 0).with_tabs(facets::categories(judge, Kind::Ability));
    Question::new("Banned abilities", BAN_LEGEND, ask)
}

fn banned_looks(judge: Judge) -> Question<Go> {
    let mut choices = Vec::new();
    for (id, name) in judge.looks() {
        choices.push(tick(name, judge.is_banned(id), |on| Tweak::Ban(id.into(), on)));
    }
    Question::new(
        format!("Banned {}", plural(&judge.rules.terms.look)),
        BAN_LEGEND,
        Ask::list(choices, 0),
    )
}

fn banned_tags(judge: Judge) -> Question<Go> {
    let mut choices = Vec::new();
    for tag in facets::tags(judge) {
        let is_banned = judge
            .options
            .banned_tags
            .iter()
            .any(|banned| banned.eq_ignore_ascii_case(&tag));
        choices.push(tick(&tag, is_banned, |on| Tweak::BanTag(tag.clone(), on)));
    }
    let hint = if choices.is_empty() { NO_TAGS } else { BAN_LEGEND };
    Question::new("Banned tags", hint, Ask::list(choices, 0))
}

fn groups(judge: Judge, start: Option<Go>) -> Question<Go> {
    let groups = &judge.options.exclusive;
    let mut choices = Vec::new();
    for (index, ids) in groups.iter().enumerate() {
        let names = ids
            .iter()
            .map(|id| judge.pick(id).map_or(id.clone(), |pick| pick.title()));
        choices.push(Choice::new(join(names, "or"), Go::To(Page::Group(index))));
    }
    choices.push(Choice::new("Start a group", Go::To(Page::Group(groups.len()))).glyph("+"));
    let hint = "At most one ability of each group may be picked together.";
    Question::new("Exclusive groups", hint, Ask::choose(choices, start))
}

fn group(judge: Judge, index: usize) -> Question<Go> {
    let members = judge.options.exclusive.get(index).map_or(&[][..], Vec::as_slice);
    let is_member = |id: &str| members.iter().any(|member| member == id);
    let mut choices = ability_ticks(judge, is_member, |id, on| Tweak::Group(index, id, on));
    choices.push(Choice::new("Drop the whole group", Go::Do(Tweak::DropGroup(index))).glyph("×"));
    let ask = Ask::list(choices, 0).with_tabs(facets::categories(judge, Kind::Ability));
    Question::new(format!("Exclusive group {}", index + 1), "■ is in the group.", ask)
}

fn limits(judge: Judge, start: Option<Go>) -> Question<Go> {
    let limits = &judge.options.limits;
    let mut tags = facets::tags(judge);
    tags.sort_by_key(|tag| !limits.contains_key(tag));
    let mut choices = Vec::new();
    for tag in &tags {
        let limit = limits
            .get(tag)
            .map_or("no limit".into(), |most| format!("at most {most}"));
        choices.push(link(tag, limit, Page::Limit(tag.clone())));
    }
    let hint = if tags.is_empty() { NO_TAGS } else { "" };
    Question::new("Limits per tag", hint, Ask::choose(choices, start))
}

fn limit(judge: Judge, tag: &str) -> Question<Go> {
    let set = |most| Go::Do(Tweak::Limit(tag.to_owned(), most));
    let unset = match judge.rules.options.limits.get(tag) {
        Some(most) => format!("The ruleset's limit ({most})"),
        None => "No limit".into(),
    };
    let mut choices = vec![Choice::new(unset, set(None))];
    for most in 0..=judge.rules.slots.len() as i64 {
        choices.push(Choice::new(
            format!("At most {}", count(most, "ability")),
            set(Some(most)),
        ));
    }
    let current = set(judge.options.limits.get(tag).copied());
    Question::new(format!("Limit for {tag}"), "", Ask::choose(choices, Some(current)))
}

fn ruleset(judge: Judge, imported: &[String]) -> Question<Go> {
    let set = |name: &str| Go::Do(Tweak::Ruleset(name.into()));
    let mut choices = vec![Choice::new(DEFAULT, set(DEFAULT))];
    for name in imported {
        choices.push(Choice::new(name, set(name)));
    }
    choices.push(Choice::new("A file of my own…", Go::To(Page::RulesetFile)));
    let hint = "What the new rules reject is flagged, never removed.";
    Question::new("Ruleset", hint, Ask::choose(choices, Some(set(&judge.library.ruleset))))
}

fn ruleset_file(judge: Judge) -> Question<Go> {
    let current: &str = &judge.library.ruleset;
    let path = if current.ends_with(".json") { current } else { "" };
    let hint = "A .json path, from the folder of your work. `kitsmith rules --format json` prints one to edit.";
    Question::new("Ruleset file", hint, text(path, 1))
}
