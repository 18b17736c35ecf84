//! The questions that lead from a key to its value: where it stands, in which element, and what it becomes.
//!
//! An edit flow works on a copy of the entry, so leaving it half way changes nothing.

use super::editor::Editor;
use super::key_choices::{Keys, place};
use super::offers;
use super::tree::{Step, Tree, kind_at};
use super::writing::{below, identity_key, new_block, value_of};
use crate::compose::question::Presence;
use crate::compose::{Ask, Choice, Question, Status};
use crate::games::xcom::classes::{CLASS_BOUND, Family};
use crate::games::xcom::creation::ESSENTIALS;
use crate::games::xcom::keys::{self, SCHEMA};
use crate::games::xcom::{key_notes, names};
use crate::model::text::capital;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Place(Keys),
    /// An element that the entry has.
    Element(usize),
    /// A new element of this class, with a key and a value that tell it from the first.
    Twin(String, &'static str, String),
    /// A new block with no class or name.
    Blank,
    Value(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Change,
    Copy,
    Blank(&'static str),
}

#[derive(Clone, Debug)]
enum Stage {
    Place(Vec<Keys>),
    /// The struct at this address is there; the first key leads to a block that is still to be chosen.
    Block(Vec<Step>, Keys),
    /// The condition at this address is new, and tests nothing yet.
    Test(Vec<Step>),
    Value(Vec<Step>),
    Done,
}

#[derive(Clone, Debug)]
pub struct EditFlow {
    pub entry: Tree,
    stage: Stage,
    /// Further keys to ask for, the last first.
    later: Vec<Keys>,
}

impl EditFlow {
    pub fn for_a_new_entry(start: Start) -> EditFlow {
        let mut entry = Tree::Struct(Vec::new());
        let mut later = vec![vec!["Ability"]];
        if start != Start::Change {
            entry.put("Create", Tree::Word("true".into()));
        }
        match start {
            Start::Change => {}
            Start::Copy => later.insert(0, vec!["CloneFrom"]),
            Start::Blank(preset) => {
                entry.put("Preset", Tree::Word(preset.into()));
                later.push(vec!["FriendlyName"]);
                if preset != "eACP_Passive" {
                    later.extend(ESSENTIALS.map(|key| vec![key, "Class"]));
                }
            }
        }
        later.reverse();
        EditFlow {
            entry,
            stage: Stage::Done,
            later,
        }
        .follow_keys(Vec::new(), &[])
    }

    /// For a key that can stand at the end of any of these routes.
    pub fn to_add(entry: &Tree, routes: &[Keys]) -> EditFlow {
        let flow = EditFlow::at(entry, Stage::Place(routes.to_vec()));
        match routes {
            [only] => flow.follow_keys(Vec::new(), only),
            _ => flow,
        }
    }

    pub fn to_change(entry: &Tree, address: Vec<Step>) -> EditFlow {
        EditFlow::at(entry, Stage::Value(address))
    }

    fn at(entry: &Tree, stage: Stage) -> EditFlow {
        EditFlow {
            entry: entry.clone(),
            stage,
            later: Vec::new(),
        }
    }

    /// Follows the keys from the struct at `address` until something has to be asked.
    fn follow_keys(mut self, address: Vec<Step>, keys: &[&'static str]) -> EditFlow {
        let Some((key, field)) = keys.first().and_then(|key| keys::field(kind_at(&address), key)) else {
            self.stage = Stage::Done;
            return match self.later.pop() {
                Some(keys) => self.follow_keys(Vec::new(), &keys),
                None => self,
            };
        };
        let count = self.entry.at(&address).map_or(0, |block| block.elements(key).len());
        let next = below(&address, key, field.is_list().then_some(count));
        if keys.len() == 1 {
            self.stage = Stage::Value(next);
            return self;
        }
        let kind = field.inner_kind();
        let is_there = matches!(self.entry.at(&next), Some(Tree::Struct(_)));
        let has_a_choice = if field.is_list() {
            count > 0 || identity_key(kind).is_some()
        } else {
            !is_there && Family::edited_by(kind).is_some() && !["Class", "RemoveCharges"].contains(&keys[1])
        };
        if has_a_choice {
            self.stage = Stage::Block(address, keys.to_vec());
            return self;
        }
        if !is_there {
            self.entry.set(&next, new_block(kind));
        }
        self.follow_keys(next, &keys[1..])
    }

    fn with_block(mut self, address: &[Step], keys: &[&'static str], answer: &Answer) -> Result<EditFlow, String> {
        let kind = kind_at(&below(address, keys[0], None));
        let is_list = keys::field(kind_at(address), keys[0]).is_some_and(|(_, field)| field.is_list());
        let count = self.entry.at(address).map_or(0, |block| block.elements(keys[0]).len());
        let index = if let Answer::Element(index) = answer {
            *index
        } else {
            count
        };
        let block = below(address, keys[0], is_list.then_some(index));
        if index == count {
            self.entry.set(&block, new_block(kind));
        }
        let mut rest = &keys[1..];
        if let (Answer::Value(name) | Answer::Twin(name, ..), Some(identity)) = (answer, identity_key(kind)) {
            self.write(&below(&block, identity, None), name)?;
            rest = rest.strip_prefix(&[identity]).unwrap_or(rest);
            // A passive is applied once, so its effect has to last.
            if self.entry.text_of("Preset") == "eACP_Passive" && name.starts_with("X2Effect_Persistent") {
                self.write(&below(&block, "InfiniteDuration", None), "true")?;
            }
        }
        if let Answer::Twin(_, key, value) = answer {
            self.write(&below(&block, key, None), value)?;
        }
        if rest.is_empty() && kind == "ConditionEdit" && matches!(answer, Answer::Value(_)) {
            self.stage = Stage::Test(block);
            return Ok(self);
        }
        Ok(self.follow_keys(block, rest))
    }

    fn write(&mut self, address: &[Step], typed: &str) -> Result<(), String> {
        let (key, kind) = key_and_kind(address);
        self.entry.set(address, value_of(key, kind, typed)?);
        Ok(())
    }

    /// The flow after an answer, or why the checker would not have that.
    pub fn answer(&self, answer: &Answer, editor: &Editor) -> Result<EditFlow, String> {
        let mut next = self.clone();
        next = match (&self.stage, answer) {
            (Stage::Place(_), Answer::Place(keys)) => next.follow_keys(Vec::new(), keys),
            (Stage::Test(address), Answer::Place(keys)) => next.follow_keys(address.clone(), keys),
            (Stage::Block(address, keys), _) => next.with_block(address, keys, answer)?,
            (Stage::Value(address), Answer::Value(typed)) => {
                next.write(address, typed)?;
                let name = next.entry.text_of("Ability");
                if self.names_a_new_ability(address)
                    && name != self.entry.text_of("Ability")
                    && editor.has_ability(&name)
                {
                    return Err(format!("There is an ability {name} already."));
                }
                next.follow_keys(Vec::new(), &[])
            }
            _ => next,
        };
        editor.allows(&self.entry, &next.entry).map(|()| next)
    }

    fn names_a_new_ability(&self, address: &[Step]) -> bool {
        key_and_kind(address).0 == "Ability" && self.entry.text_of("Create").eq_ignore_ascii_case("true")
    }

    /// `None` once it is done. A choice that is there only for a search with no match stands for the typed text.
    pub fn question(&self, editor: &Editor) -> Option<Question<Answer>> {
        let mut question = match &self.stage {
            Stage::Place(routes) => ask_place(routes),
            Stage::Block(address, keys) => self.ask_block(address, keys, editor),
            Stage::Test(address) => self.ask_test(address, editor),
            Stage::Value(address) => self.ask_value(address, editor),
            Stage::Done => return None,
        };
        if let Ask::Choose(choices) = &mut question.ask {
            // Classes and abilities are many, and come from the same sources as the checker's.
            let is_short =
                |choice: &&mut Choice<Answer>| !choice.key.is_empty() || matches!(choice.answer, Answer::Twin(..));
            for choice in choices.all.iter_mut().filter(is_short) {
                if let Err(reason) = self.answer(&choice.answer, editor) {
                    choice.status = Status::refused(reason);
                }
            }
        }
        Some(question)
    }

    fn ask_block(&self, address: &[Step], keys: &[&'static str], editor: &Editor) -> Question<Answer> {
        let kind = kind_at(&below(address, keys[0], None));
        let present = self.entry.at(address).map_or(&[][..], |block| block.elements(keys[0]));
        let is_list = keys::field(kind_at(address), keys[0]).is_some_and(|(_, field)| field.is_list());
        let Some(family) = Family::edited_by(kind) else {
            return ask_element(kind, keys[0], present, editor);
        };
        let mut choices = offers::classes(family, keys[1], present, &self.entry, &editor.sdk);
        let word = family.word;
        let hint = if is_list {
            choices.extend(offers::twins(kind, present));
            format!("The ability's {word} of exactly this class is edited. If it has none, it gets one.")
        } else {
            // Where the root is a class in use, naming it is the usual way; elsewhere a guess would replace the object.
            let is_safe_to_name = key_notes::CLASSES.iter().any(|(_, class, _)| *class == family.root)
                || !offers::parts(family, &self.entry, &editor.sdk).is_empty();
            let blank = Choice::new("No class", Answer::Blank).detail(format!("edits the {word} it has, if any"));
            choices.insert(usize::from(is_safe_to_name).min(choices.len()), blank);
            format!("Naming a class gives the ability a {word} if it has none, but replaces one of another class.")
        };
        Question::new(format!("Which {word}?"), hint, open_list(choices, "a class", ""))
    }

    fn ask_test(&self, address: &[Step], editor: &Editor) -> Question<Answer> {
        let class = self.entry.at(address).map(|condition| condition.text_of("Class"));
        let choices = offers::keys(kind_at(address), &class.unwrap_or_default(), &editor.sdk);
        Question::new("What does it test?", "", Ask::list(choices, 0).ranked())
    }

    fn ask_value(&self, address: &[Step], editor: &Editor) -> Question<Answer> {
        let (key, kind) = key_and_kind(address);
        let holder = kind_at(&address[..address.len() - 1]);
        let current = self.entry.at(address).map(Tree::text).unwrap_or_default();
        let meaning = match key {
            "Class" => None,
            _ => key_notes::meaning(holder, key).map(|meaning| format!("{}.", capital(meaning))),
        };
        if self.names_a_new_ability(address) {
            let hint = "For the game's files, so without spaces. Players see its FriendlyName.";
            return Question::new("The new ability's name", hint, open_list(Vec::new(), "", &current));
        }
        if ["Class", "ApplyOnTickClass"].contains(&key)
            && let Some(family) = Family::edited_by(holder)
        {
            let choices = offers::classes(family, key, &[], &self.entry, &editor.sdk);
            return Question::new(
                format!("Which {}?", family.word),
                "",
                open_list(choices, "a class", &current),
            );
        }
        if names::takes_abilities(key) {
            let title = match key {
                "Ability" => "Which ability?",
                "CloneFrom" => "A copy of which ability?",
                other => other,
            };
            let hint = if editor.sdk.knows_abilities() {
                ""
            } else {
                UNCHECKED_ABILITY
            };
            return Question::new(
                title,
                hint,
                open_list(offers::abilities(editor), "an ability", &current),
            );
        }
        let choices = offers::of_variants(kind);
        if choices.is_empty() {
            let mut hint = format!("{} {}", meaning.unwrap_or_default(), how_to_type(kind));
            // A number is typed anew, where a text is corrected.
            let is_a_number = ["int", "float"].contains(&kind);
            if is_a_number && !current.is_empty() {
                hint += &format!(" It is {current} now.");
            }
            return Question::new(
                key,
                hint.trim(),
                open_list(choices, "", if is_a_number { "" } else { &current }),
            );
        }
        Question::new(
            key,
            meaning.unwrap_or_default(),
            Ask::choose(choices, Some(Answer::Value(current))),
        )
    }
}

/// For an entry that creates an ability. Each answer is the name of another.
pub fn ask_owner(entry: &Tree, editor: &Editor) -> Question<Answer> {
    let (ability, source) = (entry.text_of("Ability"), entry.text_of("CloneFrom"));
    let mut choices = offers::abilities(editor);
    choices.retain(|choice| choice.label != ability && choice.label != source);
    if !source.is_empty() {
        choices.insert(
            0,
            Choice::new(&source, Answer::Value(source.clone())).detail("its original"),
        );
    }
    let hint = "It is saved, but no unit has it yet. Choose an ability whose owners get it too, or cancel.";
    Question::new(
        format!("Who gets {ability}?"),
        hint,
        open_list(choices, "an ability", ""),
    )
}

const UNCHECKED_ABILITY: &str =
    "Type its template's name, such as SwordSlice for Slash. Without --sdk it is unchecked.";

fn how_to_type(kind: &str) -> &'static str {
    match kind {
        "int" => "A whole number.",
        "float" => "A number, such as 1.5.",
        "name" => "A name from the game, which is unchecked.",
        _ => "",
    }
}

/// The last key of an address, and the type of what it holds.
fn key_and_kind(address: &[Step]) -> (&str, &'static str) {
    match address.split_last() {
        Some((last, above)) => (&last.key, keys::type_of(kind_at(above), &last.key)),
        None => ("", ""),
    }
}

/// Choices beside which any text may be typed.
fn open_list(mut choices: Vec<Choice<Answer>>, what: &str, current: &str) -> Ask<Answer> {
    if choices.is_empty() {
        return Ask::Text {
            value: current.to_owned(),
            rule: None,
        };
    }
    let mut typed = Choice::new("As typed", Answer::Value(String::new())).detail("unchecked");
    typed.presence = Presence::WhenNoneIsNamedSo;
    choices.push(typed);
    let current = match current {
        "" => None,
        text => Some(Answer::Value(text.to_owned())),
    };
    Ask::choose(choices, current).prompting(format!("Search, or type {what}"))
}

fn ask_place(routes: &[Keys]) -> Question<Answer> {
    let mut choices = Vec::new();
    for (index, route) in routes.iter().enumerate() {
        let bound = CLASS_BOUND.iter().find(|(key, _)| route.contains(key));
        let detail = match (bound, route[0]) {
            (Some((_, class)), _) => offers::short(class).to_owned(),
            (None, "TargetConditions") => "who can be targeted".into(),
            (None, "ShooterConditions") => "who can use it, and when".into(),
            (None, "MultiTargetConditions") => "who is caught in its area".into(),
            (None, _) if route.contains(&"TargetConditions") => "who gets one effect".into(),
            (None, _) => String::new(),
        };
        let choice = Choice::new(place(route), Answer::Place(route.clone())).detail(detail);
        choices.push(if routes.len() < 10 {
            choice.key(index + 1)
        } else {
            choice
        });
    }
    Question::new("Where?", "", Ask::list(choices, 0))
}

/// For a list whose elements have no class.
fn ask_element(kind: &str, key: &str, present: &[Tree], editor: &Editor) -> Question<Answer> {
    let identity = identity_key(kind).unwrap_or_default();
    let mut choices = Vec::new();
    for (index, element) in present.iter().enumerate() {
        choices.push(
            Choice::new(offers::element_name(element, identity, index), Answer::Element(index)).detail("in this entry"),
        );
    }
    let identity_type = keys::type_of(kind, identity);
    let ask = if identity.is_empty() {
        choices.push(Choice::new("A new one", Answer::Blank));
        Ask::list(choices, 0)
    } else if SCHEMA.enums.contains_key(identity_type) {
        choices.extend(offers::of_variants(identity_type));
        Ask::list(choices, 0).ranked()
    } else {
        if names::takes_abilities(identity) {
            choices.extend(offers::abilities(editor));
        }
        open_list(choices, "a name", "")
    };
    let title = if identity.is_empty() {
        format!("Which of the {key}?")
    } else {
        format!("{key}: which {identity}?")
    };
    Question::new(title, "", ask)
}
