//! Handouts for a class: what each unit does, and nothing of how it was designed.

mod card;
mod hexes;
mod html;
mod pictures;

use std::collections::HashSet;

use super::markdown::escape;
use crate::model::text::{capital, did_you_mean, join, quote};
use crate::model::{Kind, Place, Verdict};
use crate::roster::Refusal;
use crate::roster::suggest::grants_of;
use crate::roster::view::card::Card;
use crate::rules::Judge;
use crate::rules::unit::verdict_of;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Markdown,
    /// With no paper, it takes whatever the printer has.
    Reference(Option<Paper>),
    Cards(Paper),
}

impl Layout {
    pub fn extension(self) -> &'static str {
        if self == Layout::Markdown { "md" } else { "html" }
    }
}

struct Group {
    /// Empty where there is only one.
    heading: String,
    /// Each with a remark for the designer, which is empty for players.
    cards: Vec<(Card, String)>,
}

struct Handout<'a> {
    title: &'a str,
    groups: Vec<Group>,
    /// Each buff that the owner has explained, and the explanation.
    glossary: Vec<(&'a str, &'a str)>,
}

/// An ability that was chosen by itself gets a card; an idea never does.
fn places(judge: Judge, chosen: Option<&[Place]>) -> Vec<Place> {
    let mut places = chosen.map_or_else(|| judge.library.places_of(Kind::Unit).collect(), <[Place]>::to_vec);
    places.retain(|place| place.kind != Kind::Icon && !judge.library.is_idea(*place));
    places
}

fn is_in(judge: Judge, place: Place, faction: &str) -> bool {
    place.kind == Kind::Unit && judge.library.units[place.index].has_tag(faction)
}

/// A unit goes under the first of the factions that it has, or else after them all.
fn group_of(judge: Judge, place: Place, factions: &[String]) -> usize {
    let first = factions.iter().position(|faction| is_in(judge, place, faction));
    first.unwrap_or(factions.len())
}

fn groups(judge: Judge, places: &[Place], factions: &[String]) -> Vec<Group> {
    let mut headings: Vec<String> = factions.iter().map(|faction| capital(faction.trim())).collect();
    headings.push(if factions.is_empty() {
        String::new()
    } else {
        "Others".into()
    });
    let mut groups: Vec<Group> = headings
        .into_iter()
        .map(|heading| Group {
            heading,
            cards: Vec::new(),
        })
        .collect();
    for &place in places {
        groups[group_of(judge, place, factions)]
            .cards
            .push((Card::for_players(judge, &judge.library.record(place)), String::new()));
    }
    groups.retain(|group| !group.cards.is_empty());
    groups
}

fn markdown(handout: &Handout) -> String {
    let mut text = format!("# {}\n", escape(handout.title));
    for Group { heading, cards } in &handout.groups {
        if !heading.is_empty() {
            text += &format!("\n## {}\n", escape(heading));
        }
        let level = if heading.is_empty() { "##" } else { "###" };
        for (card, remark) in cards {
            text += &super::markdown::card(level, card);
            if !remark.is_empty() {
                text += &format!("\n{}\n", escape(remark));
            }
        }
    }
    if !handout.glossary.is_empty() {
        text += "\n## What the buffs do\n\n";
    }
    for (buff, gloss) in &handout.glossary {
        text += &format!("- **{}:** {}\n", escape(buff), escape(gloss));
    }
    text
}

/// `factions` are the tags that become headings. No other tag shows.
pub fn document(
    judge: Judge,
    chosen: Option<&[Place]>,
    layout: Layout,
    factions: &[String],
) -> Result<String, Refusal> {
    for faction in factions {
        if judge.library.faction(faction).is_none() && !judge.library.units.iter().any(|unit| unit.has_tag(faction)) {
            let hint = did_you_mean(faction, judge.library.unit_tags());
            return Err(Refusal::Because(format!(
                "No {} has the tag {}.{hint}",
                judge.rules.terms.unit,
                quote(faction)
            )));
        }
    }
    let glosses = judge
        .rules
        .buffs
        .iter()
        .map(|buff| (buff.label(), judge.library.gloss(&buff.id)));
    let handout = Handout {
        title: judge.library.name.or("Kitsmith"),
        groups: groups(judge, &places(judge, chosen), factions),
        glossary: glosses.filter(|(_, gloss)| !gloss.is_empty()).collect(),
    };
    Ok(write(judge, &handout, layout))
}

fn write(judge: Judge, handout: &Handout, layout: Layout) -> String {
    match layout {
        Layout::Markdown => markdown(handout),
        Layout::Reference(paper) => html::reference(judge, handout, paper),
        Layout::Cards(paper) => html::cards(judge, handout, paper),
    }
}

/// Its points, and why it is not simply legal.
fn remark(judge: Judge, place: Place, card: &Card) -> String {
    let mut sentences = Vec::from_iter(card.points(judge).map(|points| format!("Points: {points}.")));
    let verdict = judge.verdict(place);
    if verdict != Verdict::Legal {
        sentences.push(format!("This is {}.", verdict.word()));
        let reasons = judge
            .findings(place)
            .into_iter()
            .filter(|finding| verdict_of(finding) == verdict);
        sentences.extend(reasons.map(|finding| finding.message));
    }
    sentences.join(" ")
}

/// The same layouts with points, tags and verdicts. With nothing chosen, it has the units and then the abilities that
/// none of them shows.
pub(super) fn for_the_designer(judge: Judge, chosen: Option<&[Place]>, layout: Layout) -> String {
    let needs_a_card = |place: &Place| place.kind == Kind::Unit || judge.users(judge.library.id(*place)).is_empty();
    let everything: Vec<Place> = judge.library.places().filter(needs_a_card).collect();
    let mut places = places(judge, chosen.or(Some(&everything)));
    places.sort_by_key(|place| place.kind);
    let mut cards = Vec::new();
    for place in places {
        let card = Card::of(judge, &judge.library.record(place));
        let remark = remark(judge, place, &card);
        cards.push((card, remark));
    }
    let handout = Handout {
        title: judge.library.name.or("Kitsmith"),
        groups: vec![Group {
            heading: String::new(),
            cards,
        }],
        glossary: Vec::new(),
    };
    write(judge, &handout, layout)
}

/// The ids of the buffs on a handout of which the owner has not written what they do.
pub fn unexplained_buffs(judge: Judge, chosen: Option<&[Place]>) -> Vec<String> {
    let mut shown = HashSet::new();
    for place in places(judge, chosen) {
        let picks = match place.kind {
            Kind::Unit => judge.picks(&judge.library.units[place.index]),
            _ => vec![judge.pick_at(place)],
        };
        for pick in picks.iter().flatten() {
            shown.extend(grants_of(pick).iter().map(|grant| grant.buff.to_string()));
        }
    }
    let buffs = judge.rules.buffs.iter().map(|buff| buff.id.clone());
    buffs
        .filter(|buff| shown.contains(buff) && judge.library.gloss(buff).is_empty())
        .collect()
}

/// The composed abilities on these cards whose description was written for other grants.
fn with_stale_descriptions(judge: Judge, places: &[Place]) -> Vec<Place> {
    let shown: HashSet<Place> = places.iter().copied().collect();
    let mut stale = Vec::new();
    for place in judge.library.places_of(Kind::Ability) {
        let ability = &judge.library.abilities[place.index];
        let is_shown = shown.contains(&place) || judge.users(&ability.id).iter().any(|user| shown.contains(user));
        if is_shown && judge.description_is_stale(ability) {
            stale.push(place);
        }
    }
    stale
}

/// The factions that get no heading because an earlier one takes all their units.
fn hidden_factions<'f>(judge: Judge, places: &[Place], factions: &'f [String]) -> Vec<&'f String> {
    let mut hidden = Vec::new();
    for (index, faction) in factions.iter().enumerate() {
        let mut members = places.iter().filter(|place| is_in(judge, **place, faction)).peekable();
        if members.peek().is_some() && members.all(|place| group_of(judge, *place, factions) != index) {
            hidden.push(faction);
        }
    }
    hidden
}

/// What the designer should know, since the handout itself has no verdicts.
pub fn warning(judge: Judge, chosen: Option<&[Place]>, factions: &[String]) -> Option<String> {
    let places = places(judge, chosen);
    let mut warnings = Vec::new();
    let mut illegal = places.clone();
    illegal.retain(|place| judge.verdict(*place) == Verdict::Illegal);
    if !illegal.is_empty() {
        warnings.push(format!(
            "It includes what is illegal by the game's rules: {}.",
            judge.names(&illegal)
        ));
    }
    let stale = with_stale_descriptions(judge, &places);
    if !stale.is_empty() {
        warnings.push(format!(
            "It has descriptions from before the grants changed: {}.",
            judge.names(&stale)
        ));
    }
    let unexplained = unexplained_buffs(judge, chosen);
    if !unexplained.is_empty() {
        let names = join(unexplained.iter().map(|buff| judge.rules.buff_name(buff)), "and");
        warnings.push(format!(
            "It does not explain {names}: the game does not publish what buffs do, and you have not written it."
        ));
    }
    for faction in hidden_factions(judge, &places, factions) {
        warnings.push(format!(
            "{} gets no heading, as an earlier tag takes all that have it.",
            quote(faction)
        ));
    }
    (!warnings.is_empty()).then(|| warnings.join(" "))
}
