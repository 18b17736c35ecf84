//! What the rules can tell of an ability, so that a search need try only one of those that are alike.

use foldhash::HashMap;

use super::{Judge, Pick};

/// Two abilities with equal traits go with the same others.
#[derive(PartialEq, Eq, Hash)]
pub struct Traits<'a> {
    surcharge: Option<i64>,
    /// Whether it has each tag that a limit or a ban names.
    tags: Vec<Option<bool>>,
    /// Its id, if some rule names it.
    named: Option<&'a str>,
}

impl<'a> Judge<'a> {
    pub fn traits(&self, pick: &Pick<'a>) -> Traits<'a> {
        let tags = self.options.limits.keys().chain(&self.options.banned_tags);
        Traits {
            surcharge: pick.surcharge(),
            tags: tags.map(|tag| pick.knows(tag)).collect(),
            named: self.has_rivals(pick.id()).then_some(pick.id()),
        }
    }

    /// Those of `all` that could fill a slot, with only the first `most_alike` of any with equal traits.
    pub(super) fn distinct_picks(
        &self,
        all: impl Iterator<Item = Pick<'a>>,
        slot: usize,
        most_alike: usize,
    ) -> Vec<Pick<'a>> {
        let mut seen: HashMap<Traits, usize> = HashMap::default();
        let mut picks = Vec::new();
        for pick in all.filter(|pick| self.objection(slot, pick, &[]).is_none()) {
            let alike = seen.entry(self.traits(&pick)).or_default();
            *alike += 1;
            if *alike <= most_alike {
                picks.push(pick);
            }
        }
        picks
    }
}
