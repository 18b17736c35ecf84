//! What the game will do with an entry, in plain words. It reads the ini text as the checker does, so a value that
//! has no effect is not in it.

use super::editor::Editor;
use super::offers::{Fit, fit};
use super::tree::{Tree, step};
use super::writing::identity_key;
use crate::games::xcom::classes::{self, Family};
use crate::games::xcom::elements::{self, KEYED_SELECTORS, Mode, STEERING};
use crate::games::xcom::key_notes;
use crate::games::xcom::keys::{self, ENTRY, SCHEMA};
use crate::model::text::{a, capital, join};
use crate::notation::ini::schema::{Field, Typed, Value};
use crate::notation::ini::{Collector, value};

#[derive(Clone, Debug, PartialEq)]
pub struct Sentence {
    pub depth: usize,
    pub text: String,
    /// It may come as a surprise.
    pub is_a_trap: bool,
}

struct Reader<'a> {
    ini: &'a str,
    editor: &'a Editor,
    /// The ability whose parts the entry starts from.
    source: String,
    /// It has no parts but those that the entry gives it.
    is_blank: bool,
    /// Its parts are its own, even where it is a copy.
    is_created: bool,
    sentences: Vec<Sentence>,
}

/// `ini` is the entry's value.
pub fn read_back(ini: &str, editor: &Editor) -> Vec<Sentence> {
    explain(ini, editor, false)
}

/// `is_wiped` says that the ability's cooldown and charges are gone before the entry's are added.
fn explain(ini: &str, editor: &Editor, is_wiped: bool) -> Vec<Sentence> {
    let mut collector = Collector::new(ini);
    let node = value::parse(&mut collector, 0..ini.len());
    let entry = SCHEMA.read(&mut collector, ENTRY, &node);
    let source = entry
        .text("CloneFrom")
        .or(entry.text("Ability"))
        .unwrap_or_default()
        .to_owned();
    let mut reader = Reader {
        ini,
        editor,
        source,
        is_blank: is_wiped || (entry.is_true("Create") && entry.get("CloneFrom").is_none()),
        is_created: entry.is_true("Create"),
        sentences: Vec::new(),
    };
    reader.subject(&entry);
    reader.fields(0, ENTRY, &entry);
    let spends_charges = |cost: &Typed| cost.text("Class").is_some_and(|class| class.ends_with("Cost_Charges"));
    let gives_charges = entry
        .get("Charges")
        .is_some_and(|charges| charges.get("InitialCharges").is_some());
    if gives_charges && !entry.list("Costs").unwrap_or_default().iter().any(spends_charges) {
        reader.trap(
            0,
            "Charges are spent only by a cost of the class X2AbilityCost_Charges.",
        );
    }
    reader.sentences
}

/// The same for an entry in the 1.x form, given as today's with its effect.
pub fn read_back_legacy(entry: &Tree, editor: &Editor) -> Vec<Sentence> {
    let sentence = |text: String, is_a_trap| Sentence {
        depth: 0,
        text,
        is_a_trap,
    };
    let mut sentences = vec![sentence(
        format!("Gives {} new costs, charges and cooldown.", entry.text_of("Ability")),
        false,
    )];
    // What is there only to undo the game's own cooldown and bonuses says nothing to a reader.
    let mut shown = entry.clone();
    for (block, key) in [("Cooldown", "AdditionalCooldowns"), ("Charges", "BonusCharges")] {
        let elements = entry.get(block).map_or(&[][..], |block| block.elements(key));
        if matches!(elements, [only] if only.fields().len() == 1) {
            shown.remove(&[step(block, None), step(key, None)]);
        }
    }
    shown.remove(&[step("Cooldown", None), step("IgnoreOnHit", None)]);
    if entry
        .get("Cooldown")
        .is_some_and(|cooldown| cooldown.text_of("NumTurns") == "0")
    {
        shown.remove(&[step("Cooldown", None)]);
        sentences.push(sentence("Its cooldown is removed.".into(), true));
    }
    sentences.extend(explain(&shown.ini("\n"), editor, true).into_iter().skip(1));
    sentences
}

impl Reader<'_> {
    fn say(&mut self, depth: usize, text: impl Into<String>) {
        self.sentences.push(Sentence {
            depth,
            text: text.into(),
            is_a_trap: false,
        });
    }

    fn trap(&mut self, depth: usize, text: impl Into<String>) {
        self.sentences.push(Sentence {
            depth,
            text: text.into(),
            is_a_trap: true,
        });
    }

    fn named(&self, id: &str) -> String {
        match self.editor.sdk.ability(id) {
            Some(ability) if !ability.name.is_empty() => format!("{id} ({})", ability.name),
            None if !self.editor.has_ability(id) => format!("{id} (an unchecked name)"),
            _ => id.to_owned(),
        }
    }

    fn subject(&mut self, entry: &Typed) {
        let ability = entry.text("Ability").unwrap_or_default();
        if !entry.is_true("Create") {
            return self.say(0, format!("Changes {}; all else about it stays.", self.named(ability)));
        }
        let is_nameless = entry.get("FriendlyName").is_none();
        if let Some(source) = entry.text("CloneFrom") {
            let shown = if is_nameless { ", shown under the same name" } else { "" };
            self.say(
                0,
                format!("Creates {ability} as a separate copy of {}{shown}.", self.named(source)),
            );
            self.trap(
                0,
                format!("The copy is made before any edit: it gets none of the changes to {source}."),
            );
        } else {
            let start = match entry.text("Preset") {
                Some("eACP_Passive") => "passive",
                Some("eACP_MoveEnd") => "ability that moves and then acts",
                _ => "ability",
            };
            let shown = if is_nameless { ", with no name on screen" } else { "" };
            self.say(0, format!("Creates {ability} as a blank {start}{shown}."));
        }
        if !self.editor.grants(ability) {
            self.trap(
                0,
                "No unit has it until another ability's AdditionalAbilities, or a mod, gives it.",
            );
        }
    }

    fn shown(&self, typed: &Typed) -> String {
        match &typed.value {
            Value::Bool(flag) => flag.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Text(text) if text.is_empty() => "empty".into(),
            Value::Text(text) if text.contains(' ') => format!("“{text}”"),
            Value::Text(text) => text.clone(),
            _ => self.ini[typed.span.clone()].to_owned(),
        }
    }

    fn fields(&mut self, depth: usize, kind: &str, block: &Typed) {
        let mut fields: Vec<&(String, Typed)> = block.fields().iter().collect();
        fields.sort_by_key(|(_, typed)| typed.span.start);
        for (key, typed) in fields {
            let is_told = STEERING.contains(&key.as_str())
                || ["Ability", "Create", "CloneFrom", "Preset"].contains(&key.as_str());
            let names_its_element = kind != ENTRY && identity_key(kind) == Some(key);
            if is_told || names_its_element {
                continue;
            }
            let Some((key, field)) = keys::field(kind, key) else {
                continue;
            };
            let inner = field.inner_kind();
            match (field.is_list(), Family::edited_by(inner)) {
                (true, Some(family)) => self.objects(depth, key, family, block),
                (true, None) => self.list(depth, key, field, block),
                (false, Some(family)) => self.single_object(depth, key, family, typed),
                (false, None) if SCHEMA.structs.contains_key(inner) => self.fields(depth, inner, typed),
                (false, None) => self.value(depth, kind, key, typed),
            }
            self.check_fit(depth, kind, key, block);
        }
    }

    fn value(&mut self, depth: usize, kind: &str, key: &str, typed: &Typed) {
        let meaning = match typed.value {
            Value::Bool(false) => key_notes::meaning_when_false(kind, key),
            _ => key_notes::meaning(kind, key),
        };
        let meaning = meaning.map(|meaning| format!(" ({meaning})")).unwrap_or_default();
        self.say(depth, format!("{key} becomes {}{meaning}.", self.shown(typed)));
    }

    fn check_fit(&mut self, depth: usize, kind: &str, key: &str, block: &Typed) {
        let Some(class) = block.text("ApplyOnTickClass").or(block.text("Class")) else {
            return;
        };
        if fit(kind, class, key, &self.editor.sdk) == Fit::Unlikely {
            let owners = join(key_notes::owners(kind, key), "or");
            self.trap(
                depth,
                format!("{key} is a key of {owners}. A class that lacks it ignores it."),
            );
        }
    }

    /// What the ability has of a family, going by its own source. `None` without an SDK that shows that source.
    fn parts(&self, family: &Family) -> Option<Vec<String>> {
        if self.is_blank {
            return Some(Vec::new());
        }
        let sdk = &self.editor.sdk;
        let mut parts = sdk
            .ability(&self.source)
            .filter(|ability| !ability.parts.is_empty())?
            .parts
            .clone();
        parts.retain(|part| Family::of(part, sdk) == Some(family));
        Some(parts)
    }

    fn has_part(&self, family: &Family, class: &str) -> bool {
        self.parts(family)
            .is_some_and(|parts| parts.iter().any(|part| part == classes::split(class).1))
    }

    fn single_object(&mut self, depth: usize, key: &str, family: &Family, block: &Typed) {
        if block.is_true("RemoveCharges") {
            return self.say(depth, "Its charges are removed.");
        }
        let word = family.word;
        let replaced = "is replaced, and starts from this class's defaults.";
        let (fate, trap) = match (block.text("Class"), self.parts(family).as_deref()) {
            (Some(class), _) if self.is_blank => (format!("{class} is added"), None),
            (Some(class), _) if self.has_part(family, class) => (format!("its {class} is edited"), None),
            (Some(class), Some([])) => (format!("{class} is added, as the SDK shows none"), None),
            (Some(class), Some([part, ..])) => (format!("it gets {class}"), Some(format!("Its {part} {replaced}"))),
            (Some(class), None) => (
                format!("{class} is edited, or added if it has none"),
                Some(format!("{} of another class {replaced}", capital(&a(word)))),
            ),
            (None, Some([part, ..])) => (format!("its {part} is edited"), None),
            (None, parts) => {
                let seen = if parts.is_some() && !self.is_blank {
                    " The SDK shows none."
                } else {
                    ""
                };
                let trap = format!("With no class, nothing happens if it has no {word}.{seen}");
                ("the one that it has is edited".into(), Some(trap))
            }
        };
        self.say(depth, format!("{key}: {fate}."));
        self.fields(depth + 1, family.kind, block);
        if let Some(trap) = trap {
            self.trap(depth + 1, trap);
        }
    }

    fn objects(&mut self, depth: usize, key: &str, family: &Family, holder: &Typed) {
        let are_costs = family.kind == "CostEdit";
        let wipes_costs = are_costs && Mode::of(holder, "CostMode") == Mode::Replace;
        if wipes_costs {
            self.trap(
                depth,
                "All its costs are wiped first; those below start from their classes' defaults.",
            );
        }
        for element in holder.list(key).unwrap_or_default() {
            let place = match (family.kind, elements::slot(element)) {
                ("EffectEdit", "eAES_Shooter") => "Effects on the shooter",
                ("EffectEdit", "eAES_MultiTarget") => "Effects on the area",
                ("EffectEdit", _) => "Effects on the target",
                _ => key,
            };
            let mode = Mode::of(element, "Mode");
            let fate = match mode {
                Mode::Remove => "is removed",
                _ if wipes_costs || self.is_blank => "is added",
                Mode::Replace if are_costs => "is edited, or skipped if it has none",
                Mode::Replace => "is added",
                Mode::Merge | Mode::AddOnly => "is edited, or added if it has none",
            };
            self.say(depth, format!("{place}: {} {fate}.", subject(element, family)));
            if mode == Mode::Replace && !are_costs && !self.is_blank {
                self.trap(
                    depth + 1,
                    "All the others there are wiped first, and this one starts from its defaults.",
                );
            }
            if mode != Mode::Remove {
                self.tick(depth + 1, element);
                self.fields(depth + 1, family.kind, element);
                self.weapon_damage(depth + 1, element);
            }
            if matches!(mode, Mode::Merge | Mode::AddOnly) && depth == 0 {
                self.doubtful_object(depth + 1, family, element);
            }
        }
    }

    fn weapon_damage(&mut self, depth: usize, effect: &Typed) {
        let sets_damage = effect
            .get("WeaponDamageValue")
            .is_some_and(|value| value.get("Damage").is_some());
        if sets_damage && effect.get("IgnoreBaseDamage").is_none() {
            self.trap(
                depth,
                "A weapon's damage may come on top. IgnoreBaseDamage leaves that out.",
            );
        }
    }

    /// Where the object that an element edits may not be the one that the user has in mind.
    fn doubtful_object(&mut self, depth: usize, family: &Family, element: &Typed) {
        let (_, class) = classes::split(element.text("Class").unwrap_or(family.root));
        let sets_something = element
            .fields()
            .iter()
            .any(|(key, _)| !STEERING.contains(&key.as_str()));
        if sets_something && !self.is_created && key_notes::STOCK_CONDITIONS.contains(&class) {
            self.trap(
                depth,
                "If it has one of the game's ready-made conditions, all abilities with that one change. A copy has its own.",
            );
        }
        let parts = self.parts(family).unwrap_or_default();
        let count = parts.iter().filter(|part| *part == class).count();
        let is_told_apart =
            element.get("Index").is_some() || KEYED_SELECTORS.iter().any(|key| element.get(key).is_some());
        if count > 1 && family.kind == "EffectEdit" && !is_told_apart {
            self.trap(
                depth,
                format!("The SDK shows {count} of this class. This edits the first there; Index chooses another."),
            );
        }
    }

    fn tick(&mut self, depth: usize, effect: &Typed) {
        let Some(child) = effect.text("ApplyOnTickClass") else {
            return;
        };
        match Mode::of(effect, "ApplyOnTickMode") {
            Mode::Remove => self.say(depth, format!("Its {child} for each turn is removed.")),
            Mode::Replace => self.trap(
                depth,
                format!("All that it does each turn is wiped; these keys go to a new {child}."),
            ),
            Mode::Merge | Mode::AddOnly => self.trap(
                depth,
                format!("These keys go to its {child} for each turn, not to itself."),
            ),
        }
    }

    fn list(&mut self, depth: usize, key: &str, field: &Field, holder: &Typed) {
        let kind = field.inner_kind();
        let elements = holder.list(key).unwrap_or_default();
        let name = |element: &Typed| match (&element.value, identity_key(kind).and_then(|key| element.get(key))) {
            (_, Some(identity)) => self.shown(identity),
            (Value::Struct(_), None) => "an element".to_owned(),
            _ => self.shown(element),
        };
        let names = join(elements.iter().map(name), "and");
        match field.mode.as_ref().map(|mode| Mode::of(holder, &mode.key)) {
            Some(Mode::Merge) => self.say(depth, format!("{key} gains {names}.")),
            Some(Mode::Remove) => return self.say(depth, format!("{key} loses {names}.")),
            Some(Mode::AddOnly) => self.trap(depth, format!("{key} becomes {names}, but only if it is empty.")),
            Some(Mode::Replace) => self.trap(depth, format!("{key} is wiped, and becomes {names}.")),
            None => self.say(depth, format!("{key} is given {names}.")),
        }
        for element in elements {
            self.fields(depth + 1, kind, element);
        }
    }
}

/// Which of the ability's objects an element is about.
fn subject(element: &Typed, family: &Family) -> String {
    let class = element.text("Class").unwrap_or(family.root);
    match (
        KEYED_SELECTORS.iter().find_map(|key| element.text(key)),
        element.int("Index"),
    ) {
        (Some(name), _) => format!("the {class} named {name}"),
        (None, Some(index @ 1..)) => format!("{class} number {}", index + 1),
        _ => class.to_owned(),
    }
}
