//! One change to a library's options or particulars, and what it would do.

use crate::model::{Finding, Library, Options, Place, Ruleset, Text};
use crate::rules::{InForce, Judge};

#[derive(Clone, Debug, PartialEq)]
pub enum Tweak {
    Budget(i64),
    EnforceBudget(bool),
    Ban(String, bool),
    BanTag(String, bool),
    /// An ability joins or leaves the exclusive group with this index; one past the end starts a group.
    Group(usize, String, bool),
    DropGroup(usize),
    Limit(String, Option<i64>),
    Combos(bool),
    SlotCount(i64),
    Name(String),
    Ruleset(String),
    Role(&'static str),
    OwnerKind(&'static str),
    OwnerName(String),
}

fn switched(mut list: Vec<String>, word: &str, on: bool, same: fn(&str, &str) -> bool) -> Vec<String> {
    list.retain(|listed| !same(listed, word));
    if on {
        list.push(word.to_owned());
    }
    list
}

impl Tweak {
    pub fn apply(&self, rules: &Ruleset, library: &mut Library) {
        let now = InForce::new(rules, &library.options);
        let options = &mut library.options;
        match self {
            Tweak::Budget(points) => options.budget = Some(*points),
            Tweak::EnforceBudget(on) => options.enforce_budget = Some(*on),
            Tweak::Ban(id, on) => options.banned = Some(switched(now.banned, id, *on, str::eq)),
            Tweak::BanTag(tag, on) => {
                options.banned_tags = Some(switched(now.banned_tags, tag, *on, str::eq_ignore_ascii_case));
            }
            Tweak::Group(index, id, on) => {
                let mut groups = now.exclusive;
                match groups.get_mut(*index) {
                    Some(group) => *group = switched(group.clone(), id, *on, str::eq),
                    None => groups.push(switched(Vec::new(), id, *on, str::eq)),
                }
                groups.retain(|group| !group.is_empty());
                options.exclusive = Some(groups);
            }
            Tweak::DropGroup(index) => {
                let mut groups = now.exclusive;
                if *index < groups.len() {
                    groups.remove(*index);
                }
                options.exclusive = Some(groups);
            }
            Tweak::Limit(tag, most) => {
                options
                    .limits
                    .retain(|limited, _| !limited.trim().eq_ignore_ascii_case(tag));
                if let Some(most) = most {
                    options.limits.insert(tag.clone(), *most);
                }
            }
            Tweak::Combos(on) => options.ruleset_combos = Some(*on),
            Tweak::SlotCount(slots) => options.slot_count = Some(*slots),
            Tweak::Name(name) => library.name = name.trim().into(),
            Tweak::Ruleset(name) => library.ruleset = name.trim().into(),
            Tweak::Role(role) => library.role = (*role).into(),
            Tweak::OwnerKind(kind) => library.owner.kind = (*kind).into(),
            Tweak::OwnerName(name) => library.owner.name = Text::from(name.as_str()).trimmed(),
        }
    }

    /// Equal, or the two positions of one switch.
    pub fn is_same_switch(&self, other: &Tweak) -> bool {
        match (self, other) {
            (Tweak::Ban(one, _), Tweak::Ban(other, _))
            | (Tweak::BanTag(one, _), Tweak::BanTag(other, _))
            | (Tweak::Group(_, one, _), Tweak::Group(_, other, _)) => one == other,
            (Tweak::EnforceBudget(_), Tweak::EnforceBudget(_))
            | (Tweak::Combos(_), Tweak::Combos(_))
            | (Tweak::Role(_), Tweak::Role(_))
            | (Tweak::OwnerKind(_), Tweak::OwnerKind(_)) => true,
            _ => self == other,
        }
    }
}

/// What other options would do to the units.
#[derive(Default)]
pub struct Outlook {
    /// Each unit that would get an error that it does not have now, with that error.
    pub broken: Vec<(Place, String)>,
    /// The units that would lose their last error.
    pub mended: Vec<Place>,
}

fn unit_errors(judge: Judge, place: Place) -> Vec<Finding> {
    let mut findings = judge.unit_findings(&judge.library.units[place.index]);
    findings.retain(Finding::is_error);
    findings
}

pub fn what_if(before: Judge, options: &Options) -> Outlook {
    before.with_options(options, |after| outlook(before, after))
}

fn outlook(before: Judge, after: Judge) -> Outlook {
    let mut outlook = Outlook::default();
    for (place, _) in before.library.finished_units() {
        let old = unit_errors(before, place);
        let new = unit_errors(after, place);
        if new.is_empty() && !old.is_empty() {
            outlook.mended.push(place);
        }
        let is_known = |error: &Finding| {
            old.iter()
                .any(|known| known.code == error.code && known.path == error.path)
        };
        if let Some(error) = new.into_iter().find(|error| !is_known(error)) {
            outlook.broken.push((place, error.message));
        }
    }
    outlook
}
