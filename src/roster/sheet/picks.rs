//! The abilities in a unit's row.

use foldhash::HashMap;

use super::cells::{self, MADE_UP};
use super::reader::{Mention, Reader};
use crate::model::text::{a, nearest_within, quote};
use crate::model::{Field, Kind, Mode, Place, Severity};
use crate::notation::grant_words;
use crate::notation::sheet::column::{GRANTS, ID, NAME, Part};
use crate::notation::sheet::value::{means_nothing, name_key};
use crate::rules::pick::EXAMPLE_MARK;

/// What a row says of one slot.
pub(super) struct PickCell {
    pub unit: Place,
    pub slot: usize,
    pub mention: Mention,
}

impl Mention {
    /// Whether it says what only a composed ability has.
    fn describes_a_composed_one(&self) -> bool {
        let details = self.cells.get(Part::Details).to_lowercase();
        let has_cost = [Field::BpCost, Field::Cooldown]
            .iter()
            .any(|field| self.cells.gives(Part::Field(*field)));
        let has_details = !means_nothing(&details) && !details.contains("platform ability");
        !self.says_platform() && (self.gives_grants() || has_cost || has_details)
    }
}

impl Reader<'_> {
    pub(super) fn slot_word_of(&self, place: Place) -> &str {
        match place.kind {
            Kind::Ability => &self.library.abilities[place.index].slot,
            Kind::Platform => &self.library.platform_abilities[place.index].slot,
            Kind::Unit | Kind::Icon => "",
        }
    }

    pub(super) fn has_every_ability(&self, unit: Place) -> bool {
        let mut required = self.start.slots().iter().filter(|slot| !slot.optional);
        required.all(|slot| self.library.units[unit.index].slots.get(&slot.key).is_some())
    }

    /// The text as an effect on one line, if it is one. A line break may part two grants, or only wrap one.
    fn as_effect(&self, text: &str) -> Option<String> {
        let is_effect = |text: &String| {
            grant_words::read(self.start.rules, text).is_ok_and(|parsed| parsed.grants().next().is_some())
        };
        let lines = ["; ", " "].into_iter().take(1 + usize::from(text.contains('\n')));
        lines.map(|joiner| text.trim().replace('\n', joiner)).find(is_effect)
    }

    /// `Plate: resilience`, also with a line break, a dash or brackets, or the effect alone.
    fn name_and_effect<'t>(&self, text: &'t str) -> Option<(&'t str, String)> {
        for separator in [":", "\n", " - ", " – ", "—", " ("] {
            let Some((name, mut rest)) = text.split_once(separator) else {
                continue;
            };
            if separator == " (" {
                rest = rest.strip_suffix(')').unwrap_or(rest);
            }
            // `Recon` may be a name, but `recon self 1t` is the first of two grants.
            let is_grant =
                separator != ":" && name.contains(|c: char| c.is_ascii_digit()) && self.as_effect(name).is_some();
            if !is_grant && let Some(effect) = self.as_effect(rest) {
                return Some((name.trim(), effect));
            }
        }
        Some(("", self.as_effect(text)?))
    }

    fn take_effect_from_name(&self, mention: &mut Mention) {
        let text = mention.cells.get(NAME).to_owned();
        if mention.is_exported || mention.gives_grants() || mention.says_platform() || !self.named(&text).is_empty() {
            return;
        }
        if let Some((name, effect)) = self.name_and_effect(&text) {
            mention.cells.0.insert(NAME, name.to_owned());
            mention.cells.0.insert(GRANTS, effect);
        }
    }

    fn ability_with_id(&self, id: &str) -> Option<Place> {
        self.with_id(id)
            .filter(|place| matches!(place.kind, Kind::Ability | Kind::Platform))
    }

    /// For a name that no ability has.
    pub(super) fn suggest_similar_name(&mut self, mention: &Mention, slot_word: Option<&str>) {
        let places = self
            .library
            .places_of(Kind::Ability)
            .chain(self.library.places_of(Kind::Platform));
        let places: Vec<Place> = places.take(self.comparisons_left).collect();
        self.comparisons_left -= places.len();

        let fitting = places
            .into_iter()
            .filter(|place| slot_word.is_none_or(|word| self.slot_word_of(*place) == word));
        let name = mention.cells.get(NAME);
        // `Shield 2` is not a typo of `Shield 1`.
        let stem = |name: &str| name_key(name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' '));
        let names = fitting.map(|place| &**self.library.record_name(place));
        if let Some(near) = nearest_within(2, name, names).filter(|near| stem(near) != stem(name)) {
            let message = format!("{} is new. Did you mean {}?", quote(name), quote(near));
            self.report(Severity::Warning, mention.origin, NAME, message);
        }
    }

    fn made_up_name(&self, cell: &PickCell) -> String {
        format!(
            "{} {}",
            self.library.label(cell.unit),
            self.start.rules.slots[cell.slot].name
        )
    }

    fn current_id(&self, cell: &PickCell) -> Option<&str> {
        self.library.units[cell.unit.index]
            .slots
            .get(&self.start.rules.slots[cell.slot].key)
    }

    fn by_name(&mut self, cell: &PickCell) -> Option<Place> {
        let name = cell.mention.cells.get(NAME);
        let takes = &self.start.rules.slots[cell.slot].takes;
        let is_ability = |place: &&Place| matches!(place.kind, Kind::Ability | Kind::Platform);
        let mut named: Vec<Place> = self.named(name).iter().filter(is_ability).take(100).copied().collect();
        named.retain(|place| !self.is_another(*place, cell.mention.cells.get(ID)));
        let fits = |place: &Place| takes.is_empty() || self.slot_word_of(*place) == takes;
        // With an effect of its own, it is not the namesake in another slot.
        if named.iter().any(fits) || cell.mention.gives_grants() {
            named.retain(fits);
        }
        if named.len() > 1 {
            let message = format!("Several abilities are named {}; the first is taken.", quote(name));
            self.report(Severity::Warning, cell.mention.origin, NAME, message);
        }
        named.first().copied()
    }

    /// Leaves out the cells that still describe the ability whose name was typed over.
    fn drop_leftovers(&self, cell: &mut PickCell, old: Place) {
        if !self.is_new(old) {
            let old = self.start.library.record(old);
            cell.mention
                .cells
                .0
                .retain(|part, text| *part == NAME || !self.is_as_written(&old, *part, text));
        }
    }

    fn create_for(&mut self, cell: &PickCell) -> Place {
        let mention = &cell.mention;
        let slot = &self.start.rules.slots[cell.slot];
        if !mention.is_exported && mention.cells.get(NAME) != self.made_up_name(cell) {
            self.suggest_similar_name(mention, Some(&slot.takes));
        }
        if mention.describes_a_composed_one() {
            return self.create(Kind::Ability, &slot.takes, mention);
        }
        if !mention.says_platform() {
            let name = quote(mention.cells.get(NAME));
            let message = format!(
                "{name} is known nowhere and has no effect, so it is taken for {} of the platform, of unknown surcharge.",
                a(&slot.name)
            );
            self.report(Severity::Note, mention.origin, NAME, message);
        }
        self.create(Kind::Platform, &slot.takes, mention)
    }

    /// The ability that the cells mean, which is made if need be.
    fn ability_for(&mut self, cell: &mut PickCell) -> Place {
        let name = cell.mention.cells.get(NAME).to_owned();
        let id = cell.mention.cells.get(ID).to_owned();
        let by_id = self.ability_with_id(&id);
        let current = self.current_id(cell).and_then(|id| self.ability_with_id(id));
        if let Some(place) = by_id
            .or(current)
            .filter(|place| name.is_empty() || self.has_name(*place, &name))
        {
            return place;
        }
        if let Some(named) = self.by_name(cell) {
            if let Some(old) = by_id {
                self.drop_leftovers(cell, old);
            }
            return named;
        }
        match by_id {
            // A new name renames an ability only if no other unit has it.
            Some(own) if self.start.users(&id).len() == 1 && by_id == current => own,
            _ => self.create_for(cell),
        }
    }

    /// The id of the catalog's ability, or else the text, for the judge to flag.
    fn listed_id(&self, cell: &PickCell, by_name: &HashMap<String, &str>) -> String {
        let name = cell.mention.cells.get(NAME);
        let by_id = self.start.pick(cell.mention.cells.get(ID));
        match by_id.filter(|pick| name.is_empty() || name_key(pick.name()) == name_key(name)) {
            Some(pick) => pick.id().to_owned(),
            None => by_name.get(&name_key(name)).copied().unwrap_or(name).to_owned(),
        }
    }

    fn is_as_it_was(&self, cell: &PickCell) -> bool {
        let Some(unit) = self.start.library.units.get(cell.unit.index) else {
            return false;
        };
        cell.mention.cells.get(NAME) == cells::pick_text(self.start, unit, cell.slot)
    }

    fn read_pick(&mut self, mut cell: PickCell, catalog: &HashMap<String, &str>) {
        let rules = self.start.rules;
        let key = &rules.slots[cell.slot].key;
        let name = cell.mention.cells.get(NAME).to_owned();
        let is_dangling = self
            .current_id(&cell)
            .is_some_and(|id| self.ability_with_id(id).is_none());
        if is_dangling && self.is_as_it_was(&cell) {
            return;
        }
        let has_only_an_id = !cell.mention.cells.0.contains_key(&NAME) && cell.mention.cells.gives(ID);
        if means_nothing(&name) && self.named(&name).is_empty() && !has_only_an_id {
            return self.read_nameless(cell);
        }
        let id = if rules.mode() == Mode::Catalog {
            self.listed_id(&cell, catalog)
        } else {
            if let Some(bare) = name.strip_suffix(EXAMPLE_MARK)
                && self.named(&name).is_empty()
            {
                cell.mention.cells.0.insert(NAME, bare.to_owned());
                cell.mention.cells.0.insert(Part::Source, MADE_UP.to_owned());
            }
            let place = self.ability_for(&mut cell);
            self.write(place, &cell.mention);
            self.library.id(place).to_string()
        };
        self.library.units[cell.unit.index].slots.set(key, Some(&id));
    }

    /// The slot has been emptied, or the cells are about whatever is in it.
    fn read_nameless(&mut self, mut cell: PickCell) {
        let slot = &self.start.rules.slots[cell.slot];
        if cell.mention.cells.0.remove(&NAME).is_some() && cell.mention.is_exported {
            return self.library.units[cell.unit.index].slots.set(&slot.key, None);
        }
        if !cell.mention.cells.0.keys().any(|part| cell.mention.cells.gives(*part)) {
            return;
        }
        if let Some(place) = self.current_id(&cell).and_then(|id| self.ability_with_id(id)) {
            return self.write(place, &cell.mention);
        }
        let name = self.made_up_name(&cell);
        let message = format!("This {} has no name, so it is called {}.", slot.name, quote(&name));
        self.report(Severity::Note, cell.mention.origin, NAME, message);
        cell.mention.cells.add(NAME, &name);
        self.read_pick(cell, &HashMap::default());
    }

    pub(super) fn read_picks(&mut self, mut cells: Vec<PickCell>) {
        let listed = self.start.rules.catalog.iter().rev();
        let catalog = listed
            .map(|listed| (name_key(&listed.name), listed.id.as_str()))
            .collect();
        for cell in &mut cells {
            self.take_effect_from_name(&mut cell.mention);
        }
        // A row may use an ability that a later one describes.
        cells.sort_by_key(|cell| !cell.mention.describes_a_composed_one() && !cell.mention.says_platform());
        for cell in cells {
            self.read_pick(cell, &catalog);
        }

        for place in std::mem::take(&mut self.ideas_unless_filled) {
            let is_still_one = self.library.is_idea(place) && !self.has_every_ability(place);
            let unit = &mut self.library.units[place.index];
            unit.set_idea(unit.slots.is_empty() || is_still_one);
        }
        crate::notation::library::normalise(&mut self.library, self.start.rules);
    }
}
