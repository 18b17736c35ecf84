//! What can be said of a record, which category tabs and search filters test for.

mod offered;

pub use offered::{WordList, categories, problem, tags, vocabulary};

use std::collections::BTreeSet;
use std::sync::LazyLock;

use compact_str::{CompactString, format_compact};

use crate::model::own::{OwnValue, OwnValues};
use crate::model::{Ability, Icon, Kind, Mode, Place, Ruleset, Unit, UseCost, Verdict};
use crate::notation::search::{Comparison, Query, same_word};
use crate::roster::game::entered::{self, Standing};
use crate::rules::grant::GrantRules;
use crate::rules::{Judge, Pick, Source, describe};

#[derive(Clone, Debug, PartialEq)]
pub enum Facet {
    Slot(CompactString),
    Buff(CompactString),
    Target(CompactString),
    /// As a filter spells it; see `Facet::tag`.
    Tag(CompactString),
    /// A type that it may have.
    Maybe(CompactString),
    Unit,
    Ability,
    Composed,
    Platform,
    Verdict(Verdict),
    /// It has a finding of any severity.
    Problems,
    Idea,
    Used,
    Unused,
    Standing(Standing),
    /// The look of the unit in hand favours this ability.
    Perk,
    /// A unit with this tag has the ability. It is spelt `used-by:` and the tag.
    UsedBy(CompactString),
    /// Its word is one of `NUMBERS`.
    Number(&'static str, i64),
    /// Its word is the column's name with `=` after it.
    Own(CompactString, OwnValue),
}

const USED_BY: &str = "used-by:";
/// What a filter can compare, besides the owner's own columns.
const NUMBERS: [&str; 8] = [
    "points=",
    "surcharge=",
    "bp=",
    "bp_cost=",
    "cooldown=",
    "radius=",
    "duration=",
    "charges=",
];

static KINDS: [Facet; 2] = [Facet::Unit, Facet::Ability];
static SOURCES: [Facet; 2] = [Facet::Composed, Facet::Platform];
static STATUSES: [Facet; 10] = [
    Facet::Verdict(Verdict::Legal),
    Facet::Verdict(Verdict::Unchecked),
    Facet::Verdict(Verdict::Illegal),
    Facet::Problems,
    Facet::Idea,
    Facet::Used,
    Facet::Unused,
    Facet::Standing(Standing::New),
    Facet::Standing(Standing::Entered),
    Facet::Standing(Standing::Changed),
];

impl Facet {
    /// A tag that is spelt like a slot, a buff, a target or a status goes by `tag:` and its name,
    /// so that each filter word means one thing.
    pub fn tag(rules: &Ruleset, name: &str) -> Facet {
        let name = name.trim();
        static FIXED_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let fixed = KINDS.iter().chain(&SOURCES).chain(&STATUSES).chain([&Facet::Perk]);
            fixed.map(Facet::word).collect()
        });
        let is_taken = FIXED_WORDS.iter().any(|word| same_word(word, name))
            || rules.slots.iter().any(|slot| same_word(&slot.takes, name))
            || rules.buffs.iter().any(|buff| same_word(&buff.id, name))
            || rules.targets.iter().any(|target| same_word(&target.id, name));
        Facet::Tag(if is_taken {
            format_compact!("tag:{name}")
        } else {
            name.into()
        })
    }

    pub fn used_by(tag: &str) -> Facet {
        Facet::UsedBy(format_compact!("{USED_BY}{}", tag.trim()))
    }

    /// The category that shows a faction's part of a list of this kind.
    pub fn of_faction(rules: &Ruleset, faction: &str, kind: Kind) -> Facet {
        if kind == Kind::Unit {
            Facet::tag(rules, faction)
        } else {
            Facet::used_by(faction)
        }
    }

    /// Whether its word says something of a record that a search for plain words should find.
    fn is_descriptive(&self) -> bool {
        !matches!(self, Facet::UsedBy(_) | Facet::Number(..) | Facet::Own(..))
    }

    fn satisfies(&self, word: &str) -> bool {
        let comparison = || Comparison::parse(word).filter(|comparison| comparison.is_about(self.word()));
        match self {
            Facet::Number(_, number) => {
                comparison().is_some_and(|comparison| comparison.accepts_number(*number as f64))
            }
            Facet::Own(_, value) => comparison().is_some_and(|comparison| match value.as_number() {
                Some(number) => comparison.accepts_number(number),
                None => comparison.accepts_text(&value.to_string()),
            }),
            _ => same_word(self.word(), word),
        }
    }

    /// An icon's tags say what it is for.
    pub fn icon_tag(rules: &Ruleset, name: &str) -> Facet {
        match name.trim().to_lowercase().as_str() {
            Icon::FOR_UNITS => Facet::Unit,
            Icon::FOR_ABILITIES => Facet::Ability,
            _ => Facet::tag(rules, name),
        }
    }

    /// What a filter or a tab calls it.
    pub fn word(&self) -> &str {
        match self {
            Facet::Slot(word) | Facet::Buff(word) | Facet::Target(word) => word.trim(),
            Facet::Tag(word) | Facet::UsedBy(word) | Facet::Own(word, _) => word,
            Facet::Number(word, _) => word,
            Facet::Maybe(_) => "Unchecked",
            Facet::Unit => "Unit",
            Facet::Ability => "Ability",
            Facet::Composed => "Composed",
            Facet::Platform => "Platform",
            Facet::Verdict(Verdict::Legal) => "Legal",
            Facet::Verdict(Verdict::Unchecked) => "Unchecked",
            Facet::Verdict(Verdict::Illegal) => "Illegal",
            Facet::Problems => "Problems",
            Facet::Idea => "Idea",
            Facet::Used => "Used",
            Facet::Unused => "Unused",
            Facet::Standing(Standing::New) => "New",
            Facet::Standing(Standing::Entered) => "Entered",
            Facet::Standing(Standing::Changed) => "Changed",
            Facet::Perk => "Perk",
        }
    }

    /// A row of category tabs starts with one that narrows nothing.
    pub fn tab_labels(categories: &[Facet]) -> Vec<String> {
        let mut labels = vec!["All".to_owned()];
        labels.extend(
            categories
                .iter()
                .map(|category| category.word().trim_start_matches(USED_BY).to_owned()),
        );
        labels
    }

    pub fn tab_of(category: Option<&Facet>, categories: &[Facet]) -> usize {
        categories
            .iter()
            .position(|listed| Some(listed) == category)
            .map_or(0, |index| index + 1)
    }

    pub fn on_tab(tab: usize, categories: &[Facet]) -> Option<Facet> {
        categories.get(tab.checked_sub(1)?).cloned()
    }

    /// Equal apart from letter case.
    fn means(&self, other: &Facet) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) && same_word(self.word(), other.word())
    }
}

/// The facets of one record.
#[derive(Clone, Debug, Default)]
pub struct Facets(Vec<Facet>);

impl Facets {
    pub fn add(&mut self, facet: Facet) {
        self.0.push(facet);
    }

    pub fn has(&self, wanted: &Facet) -> bool {
        self.0.iter().any(|facet| facet.means(wanted))
    }

    /// Whether it is not known to have the facet, nor to lack it.
    pub fn may_have(&self, wanted: &Facet) -> bool {
        self.0
            .iter()
            .any(|facet| matches!(facet, Facet::Maybe(tag) if tag == wanted.word()))
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(Facet::word)
    }

    pub fn descriptive_words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|facet| facet.is_descriptive()).map(Facet::word)
    }

    pub fn satisfy(&self, query: &Query) -> bool {
        query.admits(|wanted| self.0.iter().any(|facet| facet.satisfies(wanted)))
    }

    fn add_own_values(&mut self, own: &OwnValues) {
        for (name, value) in own {
            self.add(Facet::Own(own_word(name), value.clone()));
        }
    }

    fn add_use_costs(&mut self, rules: &Ruleset, ability: &Ability) {
        let of = |cost| describe::use_cost(rules, ability, cost);
        for (word, cost) in [
            ("bp=", UseCost::BpCost),
            ("bp_cost=", UseCost::BpCost),
            ("cooldown=", UseCost::Cooldown),
        ] {
            self.0.extend(of(cost).map(|number| Facet::Number(word, number)));
        }
    }

    /// What a unit takes on from an ability of its own.
    fn add_ability(&mut self, rules: &Ruleset, pick: &Pick) {
        for tag in pick.tags() {
            self.add(Facet::tag(rules, tag));
        }
        match pick.source {
            Source::Composed(ability) => {
                for grant in &ability.grants {
                    self.add(Facet::Buff((*grant.buff).into()));
                    self.add(Facet::Target((*grant.target).into()));
                    for (word, number) in [
                        ("radius=", grant.radius),
                        ("duration=", grant.duration),
                        ("charges=", grant.charges),
                    ] {
                        self.0.extend(number.map(|number| Facet::Number(word, number)));
                    }
                }
            }
            Source::Platform(_) => self.add(Facet::Platform),
            Source::Listed(listed, _) => {
                self.0
                    .extend(listed.categories.iter().map(|category| Facet::Tag(category.into())));
            }
        }
    }
}

impl FromIterator<Facet> for Facets {
    fn from_iter<I: IntoIterator<Item = Facet>>(facets: I) -> Self {
        Facets(facets.into_iter().collect())
    }
}

/// A column that is named like one of Kitsmith's numbers goes by `own.` and its name.
fn own_word(name: &str) -> CompactString {
    let word = format_compact!("{name}=");
    if NUMBERS.iter().any(|taken| same_word(taken, &word)) {
        format_compact!("own.{word}")
    } else {
        word
    }
}

/// The tags of the units that have an ability.
fn users_tags(judge: Judge, id: &str) -> impl Iterator<Item = Facet> {
    let units = judge.users(id).iter().filter(|user| user.kind == Kind::Unit);
    let tags: BTreeSet<&String> = units.flat_map(|user| judge.library.units[user.index].tags()).collect();
    // A faction's tab is found by its own spelling.
    let library = judge.library;
    tags.into_iter()
        .map(move |tag| Facet::used_by(library.faction(tag).unwrap_or(tag)))
}

fn use_of(judge: Judge, id: &str) -> Facet {
    if judge.users(id).is_empty() {
        Facet::Unused
    } else {
        Facet::Used
    }
}

pub fn of_pick(judge: Judge, pick: &Pick) -> Facets {
    let mut facets = Facets::default();
    match pick.source {
        // Its other tags are the game's own business, and its list is long.
        Source::Listed(listed, _) if !judge.rules.categories.is_empty() => {
            let types = judge
                .rules
                .types
                .iter()
                .map(|kind| &kind.tag)
                .filter(|tag| pick.has_tag(tag));
            facets
                .0
                .extend(types.chain(&listed.categories).map(|word| Facet::Tag(word.into())));
        }
        _ => {
            facets.add_ability(judge.rules, pick);
            facets.add(Facet::Ability);
            facets.add(Facet::Slot(pick.slot_word().into()));
            facets.add(use_of(judge, pick.id()));
            facets.0.extend(users_tags(judge, pick.id()));
        }
    }
    for tag in pick.maybe().iter().filter(|tag| pick.knows(tag).is_none()) {
        facets.add(Facet::Maybe(tag.into()));
    }
    if let Some(surcharge) = pick.surcharge() {
        facets.add(Facet::Number("surcharge=", surcharge));
        facets.add(Facet::Number(
            "points=",
            surcharge.saturating_add(judge.rules.slot_cost(pick.slot_word())),
        ));
    }
    match pick.source {
        Source::Composed(ability) => {
            facets.add(Facet::Composed);
            facets.add_use_costs(judge.rules, ability);
            facets.add_own_values(&ability.own);
        }
        Source::Platform(platform) => facets.add_own_values(&platform.own),
        Source::Listed(..) => {}
    }
    facets
}

/// A unit has the buffs, targets and tags of its abilities. It is `Composed` if all of them are.
fn of_unit(judge: Judge, unit: &Unit) -> Facets {
    let mut facets = Facets::default();
    for pick in judge.picks(unit).iter().flatten() {
        facets.add_ability(judge.rules, pick);
        // Every unit would have the BP cost and the cooldown that a slot fixes.
        if let Source::Composed(ability) = pick.source
            && GrantRules::of(judge.rules, &ability.slot)
                .is_some_and(|slot| UseCost::ALL.into_iter().any(|cost| !slot.fixes(cost)))
        {
            facets.add_use_costs(judge.rules, ability);
        }
    }
    let total = judge.points(unit);
    if !total.open && !unit.is_idea() {
        facets.add(Facet::Number("points=", total.known()));
    }
    facets.add_own_values(&unit.own);
    for tag in unit.tags() {
        facets.add(Facet::tag(judge.rules, tag));
    }
    facets.add(Facet::Unit);
    if judge.rules.mode() == Mode::Compose && !facets.has(&Facet::Platform) {
        facets.add(Facet::Composed);
    }
    facets
}

pub fn of(judge: Judge, place: Place) -> Facets {
    let mut facets = match judge.pick_at(place) {
        Some(pick) => of_pick(judge, &pick),
        None if place.kind == Kind::Unit => of_unit(judge, &judge.library.units[place.index]),
        None => Facets(vec![use_of(judge, judge.library.id(place))]),
    };
    facets.add(if judge.library.is_idea(place) {
        Facet::Idea
    } else {
        Facet::Verdict(judge.verdict(place))
    });
    if let Some(standing) = entered::standing(judge, place) {
        facets.add(Facet::Standing(standing));
    }
    if !judge.findings(place).is_empty() {
        facets.add(Facet::Problems);
    }
    facets
}
