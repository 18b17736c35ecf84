//! The options as pages of questions. Every choice is one `Tweak`, so its effect can be shown before it is made.

use super::{Ask, Choice, Question};
use crate::model::ruleset::{DEFAULT, Range};
use crate::model::text::{capital, count, join, plural};
use crate::roster::change::settings::Tweak;
use crate::roster::view::facets;
use crate::rules::Judge;
use crate::rules::text::TextRule;

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Main,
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

fn on_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

fn ticked(label: impl Into<String>, on: bool, tweak: Tweak) -> Choice<Go> {
    Choice::new(label, Go::Do(tweak)).glyph(if on { "■" } else { "·" })
}

fn main_page(judge: Judge) -> Vec<Choice<Go>> {
    let (library, options, terms) = (judge.library, judge.options, &judge.rules.terms);
    let row = |label: &str, value: &str, go: Go| Choice::new(label, go).detail(value);
    let some = |n: usize| if n == 0 { "none".into() } else { n.to_string() };
    let looks = options.banned.iter().filter(|id| judge.pick(id).is_none()).count();
    let organisation = library.owner.kind.to_lowercase().trim().starts_with("org");
    let (role, other_role) = if library.is_admin() {
        ("admin", "owner")
    } else {
        ("owner", "admin")
    };
    let (kind, other_kind) = if organisation {
        ("an organisation", "person")
    } else {
        ("a person", "organisation")
    };
    let mut rows = vec![
        row(
            &capital(&terms.budget),
            &options.budget.to_string(),
            Go::To(Page::Budget),
        ),
        row(
            &terms.enforce.clone().unwrap_or(format!("Enforce the {}", terms.budget)),
            on_off(options.enforce_budget),
            Go::Do(Tweak::EnforceBudget(!options.enforce_budget)),
        ),
        row(
            "Banned abilities",
            &some(options.banned.len() - looks),
            Go::To(Page::BannedAbilities),
        ),
        row(
            &format!("Banned {}", plural(&terms.look)),
            &some(looks),
            Go::To(Page::BannedLooks),
        ),
        row(
            "Banned tags",
            &some(options.banned_tags.len()),
            Go::To(Page::BannedTags),
        ),
        row("Exclusive groups", &some(options.exclusive.len()), Go::To(Page::Groups)),
        row("Limits per tag", &some(options.limits.len()), Go::To(Page::Limits)),
        row("Ruleset", library.ruleset.or(DEFAULT), Go::To(Page::Rulesets)),
    ];
    let combos = Go::Do(Tweak::Combos(!options.ruleset_combos));
    let optional = [
        judge
            .rules
            .slot_counts()
            .fixed()
            .is_none()
            .then(|| row("Slots", &options.slot_count.to_string(), Go::To(Page::Slots))),
        (!judge.rules.combos.is_empty()).then(|| {
            row(
                &format!("Block {}", plural(&terms.combo)),
                on_off(options.ruleset_combos),
                combos,
            )
        }),
    ];
    rows.splice(2..2, optional.into_iter().flatten());
    if library.is_admin() {
        let refusal = super::Status::refused("An admin does not set the rules; change your role first.");
        rows.iter_mut().for_each(|row| row.status = refusal.clone());
    }
    rows.extend([
        row("Name", &library.name, Go::To(Page::Name)),
        row("Owned by", kind, Go::Do(Tweak::OwnerKind(other_kind))),
        row(
            "Owner's name",
            library.owner.name.or("not given"),
            Go::To(Page::OwnerName),
        ),
        row("Your role", role, Go::Do(Tweak::Role(other_role))),
    ]);
    rows
}

fn abilities(judge: Judge, is_on: impl Fn(&str) -> bool, tweak: impl Fn(String, bool) -> Tweak) -> Vec<Choice<Go>> {
    let choice = |pick: crate::rules::Pick| {
        let on = is_on(pick.id());
        let choice = ticked(pick.title(), on, tweak(pick.id().into(), !on));
        choice
            .detail(judge.rules.slot_name(pick.slot_word()))
            .words(facets::of_pick(judge, &pick))
    };
    judge
        .all_picks()
        .filter(|pick| !pick.id().is_empty())
        .map(choice)
        .collect()
}

impl Page {
    /// Where Esc leads; `None` leaves the options.
    pub fn parent(&self) -> Option<Page> {
        match self {
            Page::Main => None,
            Page::Group(_) => Some(Page::Groups),
            Page::Limit(_) => Some(Page::Limits),
            Page::RulesetFile => Some(Page::Rulesets),
            _ => Some(Page::Main),
        }
    }

    /// A page with one answer closes when it is given; a list of ticks stays open.
    pub fn after(&self, tweak: &Tweak, judge: Judge) -> Page {
        match (self, tweak) {
            (Page::Group(n), Tweak::Group(_, id, false))
                if judge
                    .options
                    .exclusive
                    .get(*n)
                    .is_some_and(|group| group.iter().all(|own| own == id)) =>
            {
                Page::Groups
            }
            (_, Tweak::Ban(..) | Tweak::BanTag(..) | Tweak::Group(..)) => self.clone(),
            (_, Tweak::Ruleset(_)) => Page::Main,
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

    /// `rulesets` are the names of the imported ones; `start` is the choice to highlight.
    pub fn question(&self, judge: Judge, rulesets: &[String], start: Option<Go>) -> Question<Go> {
        const NO_TAGS: &str = "Tags are your own labels; add them on an ability's review.";
        let (library, options, terms) = (judge.library, judge.options, &judge.rules.terms);
        let text = |value: &str, min| Ask::Text {
            value: value.into(),
            rule: TextRule {
                limit: Range { min, max: 200 },
                ..TextRule::LABEL
            },
        };
        let list = |choices| Ask::choose(choices, start.clone());
        let categories = || facets::categories(judge, crate::model::Kind::Ability);
        let tags = facets::tags(judge);
        let tag_hint = |hint: &'static str| if tags.is_empty() { NO_TAGS } else { hint };
        let (title, hint, ask): (String, &str, _) = match self {
            Page::Main => ("Options".into(), "", list(main_page(judge))),
            Page::Budget => {
                let choice = |n: i64| Choice::new(n.to_string(), Go::Do(Tweak::Budget(n)));
                let range = judge.rules.budgets.unwrap_or(Range {
                    min: 0,
                    max: options.budget.clamp(0, 9000) + 999,
                });
                let choices = (range.min..=range.max).map(choice).collect();
                (
                    capital(&terms.budget),
                    "",
                    Ask::choose(choices, Some(Go::Do(Tweak::Budget(options.budget)))),
                )
            }
            Page::Slots => {
                let (range, go) = (judge.rules.slot_counts(), |n| Go::Do(Tweak::SlotCount(n)));
                let choices = (range.min..=range.max)
                    .map(|n| Choice::new(count(n, "slot"), go(n)))
                    .collect();
                (
                    "Slots".into(),
                    "",
                    Ask::choose(choices, Some(go(options.slot_count as i64))),
                )
            }
            Page::BannedAbilities => {
                let choices = abilities(judge, |id| judge.is_banned(id), Tweak::Ban);
                (
                    "Banned abilities".into(),
                    "■ is banned. Enter switches.",
                    list(choices).with_tabs(categories()),
                )
            }
            Page::BannedLooks => {
                let choice = |(id, name): (&str, &str)| {
                    ticked(name, judge.is_banned(id), Tweak::Ban(id.into(), !judge.is_banned(id)))
                };
                let choices = judge.looks().into_iter().map(choice).collect();
                (
                    format!("Banned {}", plural(&terms.look)),
                    "■ is banned. Enter switches.",
                    list(choices),
                )
            }
            Page::BannedTags => {
                let choice = |tag: &String| {
                    let on = options.banned_tags.iter().any(|own| own.eq_ignore_ascii_case(tag));
                    ticked(tag, on, Tweak::BanTag(tag.clone(), !on))
                };
                (
                    "Banned tags".into(),
                    tag_hint("■ is banned. Enter switches."),
                    list(tags.iter().map(choice).collect()),
                )
            }
            Page::Groups => {
                let name = |id: &String| judge.pick(id).map_or(id.clone(), |pick| pick.title());
                let groups = options
                    .exclusive
                    .iter()
                    .enumerate()
                    .map(|(n, ids)| Choice::new(join(ids.iter().map(name), "or"), Go::To(Page::Group(n))));
                let new = Choice::new("Start a group", Go::To(Page::Group(options.exclusive.len()))).glyph("+");
                (
                    "Exclusive groups".into(),
                    "At most one ability of each group may be picked together.",
                    list(groups.chain([new]).collect()),
                )
            }
            Page::Group(n) => {
                let group = options.exclusive.get(*n);
                let mut choices = abilities(
                    judge,
                    |id| group.is_some_and(|ids| ids.iter().any(|own| own == id)),
                    |id, on| Tweak::Group(*n, id, on),
                );
                choices.push(Choice::new("Drop the whole group", Go::Do(Tweak::DropGroup(*n))).glyph("×"));
                (
                    format!("Exclusive group {}", n + 1),
                    "■ is in the group. Enter switches.",
                    list(choices).with_tabs(categories()),
                )
            }
            Page::Limits => {
                let most = |tag: &String| {
                    options
                        .limits
                        .get(tag)
                        .map_or("no limit".into(), |n| format!("at most {n}"))
                };
                let mut choices: Vec<_> = tags
                    .iter()
                    .map(|tag| Choice::new(tag, Go::To(Page::Limit(tag.clone()))).detail(most(tag)))
                    .collect();
                choices.sort_by_key(|choice| !options.limits.contains_key(&choice.label));
                ("Limits per tag".into(), tag_hint(""), list(choices))
            }
            Page::Limit(tag) => {
                let go = |most| Go::Do(Tweak::Limit(tag.clone(), most));
                let unset = judge
                    .rules
                    .options
                    .limits
                    .get(tag)
                    .map_or("No limit".into(), |n| format!("The ruleset's limit ({n})"));
                let numbers = (0..=judge.rules.slots.len() as i64)
                    .map(|n| Choice::new(format!("At most {}", count(n, "ability")), go(Some(n))));
                let choices = [Choice::new(unset, go(None))].into_iter().chain(numbers).collect();
                (
                    format!("Limit for {tag}"),
                    "",
                    Ask::choose(choices, Some(go(options.limits.get(tag).copied()))),
                )
            }
            Page::Name => ("Name".into(), "", text(&library.name, 1)),
            Page::OwnerName => (
                "Owner's name".into(),
                "The person or organisation that owns it.",
                text(&library.owner.name, 0),
            ),
            Page::Rulesets => {
                let go = |name: &str| Go::Do(Tweak::Ruleset(name.into()));
                let named = [DEFAULT]
                    .into_iter()
                    .chain(rulesets.iter().map(String::as_str))
                    .map(|name| Choice::new(name, go(name)));
                let choices = named
                    .chain([Choice::new("A file of my own…", Go::To(Page::RulesetFile))])
                    .collect();
                (
                    "Ruleset".into(),
                    "Records that the new rules reject are flagged, never removed.",
                    Ask::choose(choices, Some(go(&library.ruleset))),
                )
            }
            Page::RulesetFile => {
                let own = Some(&*library.ruleset)
                    .filter(|name| name.ends_with(".json"))
                    .unwrap_or_default();
                (
                    "Ruleset file".into(),
                    "A .json path, from the library's folder. `kitsmith rules --format json` prints one to edit.",
                    text(own, 1),
                )
            }
        };
        Question {
            title,
            facts: Vec::new(),
            hint: hint.into(),
            ask,
        }
    }
}
