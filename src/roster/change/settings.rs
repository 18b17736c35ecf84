//! One change to a library's options or particulars.

use crate::model::{Library, Ruleset};
use crate::rules::judge::InForce;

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

fn toggled(mut list: Vec<String>, word: &str, on: bool, same: fn(&str, &str) -> bool) -> Vec<String> {
    list.retain(|own| !same(own, word));
    list.extend(on.then(|| word.to_owned()));
    list
}

impl Tweak {
    pub fn apply(&self, rules: &Ruleset, library: &mut Library) {
        let mut now = InForce::new(rules, &library.options);
        let options = &mut library.options;
        match self {
            Tweak::Budget(n) => options.budget = Some(*n),
            Tweak::EnforceBudget(on) => options.enforce_budget = Some(*on),
            Tweak::Ban(id, on) => options.banned = Some(toggled(now.banned, id, *on, str::eq)),
            Tweak::BanTag(tag, on) => {
                options.banned_tags = Some(toggled(now.banned_tags, tag, *on, str::eq_ignore_ascii_case))
            }
            Tweak::Group(n, id, on) => {
                let n = (*n).min(now.exclusive.len());
                now.exclusive.push(Vec::new());
                now.exclusive[n] = toggled(now.exclusive[n].clone(), id, *on, str::eq);
                options.exclusive = Some(now.exclusive.into_iter().filter(|group| !group.is_empty()).collect());
            }
            Tweak::DropGroup(n) => {
                let kept = now.exclusive.into_iter().enumerate().filter(|(at, _)| at != n);
                options.exclusive = Some(kept.map(|(_, group)| group).collect());
            }
            Tweak::Limit(tag, most) => {
                options.limits.retain(|own, _| !own.trim().eq_ignore_ascii_case(tag));
                options.limits.extend(most.map(|most| (tag.clone(), most)));
            }
            Tweak::Combos(on) => options.ruleset_combos = Some(*on),
            Tweak::SlotCount(n) => options.slot_count = Some(*n),
            Tweak::Name(name) => library.name = name.trim().into(),
            Tweak::Ruleset(name) => library.ruleset = name.trim().into(),
            Tweak::Role(role) => library.role = (*role).into(),
            Tweak::OwnerKind(kind) => library.owner.kind = (*kind).into(),
            Tweak::OwnerName(name) => library.owner.name = crate::model::Text::from(&**name).trimmed(),
        }
    }
}
