//! The editor's questions: a new object, a field's value, which suggestion to take, and where to go.

use super::ModEditorState;
use super::panes::sort_of;
use crate::compose::Status;
use crate::games::unciv::editor::rows::FieldForm;
use crate::games::unciv::editor::{Address, NewObject, Sort};
use crate::games::unciv::known_fields::in_words;
use crate::games::unciv::schema::Shape;
use crate::model::ruleset::Range;
use crate::model::text::{a, capital, shorten};
use crate::rules::text::TextRule;
use crate::tui::dialog::{self, Item, item};
use crate::tui::keys::Action;
use crate::tui::screen::{AppState, Nav};

type Next = Nav<ModEditorState>;

const fn text_of(key: &'static str, max: i64) -> TextRule {
    TextRule {
        key,
        limit: Range { min: 1, max },
        line_breaks: false,
    }
}

pub fn search(state: &ModEditorState) -> Next {
    let go = |label: String, address: &Address| {
        let address = address.clone();
        item(label.clone(), move |state: &mut ModEditorState| {
            state.wanted = Some(address.clone());
            state.wanted_unique = Some(label.clone());
            Nav::Send(Action::Done)
        })
    };
    let mut items = Vec::new();
    for listed in &state.editor.listed {
        items.push(go(listed.address.label(), &listed.address).detail(sort_of(&listed.address.file)));
    }
    for (address, unique) in state.editor.uniques() {
        items.push(go(unique.to_owned(), address).detail(address.label()));
    }
    dialog::search("Go to", "An object's name, or words of a unique".into(), items)
}

/// Takes a finding's suggestion for these findings, after asking which if it has several.
pub fn take_suggestion(findings: Vec<usize>, state: &mut ModEditorState) -> Next {
    let Some(first) = findings.first().copied() else {
        return Nav::Stay;
    };
    let take = move |choice: usize, state: &mut ModEditorState| {
        let result = state.editor.accept(&findings, choice);
        state.report(result)
    };
    let suggestions = state.editor.checked.sites[first].suggestions.clone();
    if suggestions.len() < 2 {
        return take(0, state);
    }
    let revision = state.revision();
    let text = capital(
        state.editor.checked.findings[first]
            .fix
            .doubt
            .as_deref()
            .unwrap_or_default(),
    ) + ".";
    let mut items = Vec::new();
    for (choice, wording) in suggestions.iter().enumerate() {
        let take = take.clone();
        let write = item("Write", move |state: &mut ModEditorState| {
            if state.revision() != revision {
                return state.refuse("The mod has changed meanwhile, so nothing was written.");
            }
            take(choice, state)
        });
        items.push(write.note(wording));
    }
    dialog::explained("Which is meant?", text, items)
}

fn sort_item(sort: Sort, state: &ModEditorState) -> Item<ModEditorState> {
    let label = match sort.name_key() {
        None if sort.name != "techColumn" => format!("The {}", sort.words()),
        _ => capital(&a(&sort.words())),
    };
    let choice = item(label, move |state| ask_holder(NewObject::of(sort), state).follow_up());
    match state.editor.obstacle_to(sort) {
        Some(reason) => choice.status(Status::Refused {
            reason,
            with: Vec::new(),
        }),
        None => choice,
    }
}

pub fn new_object(state: &ModEditorState) -> Next {
    let commonest = Sort::all().into_iter().take(3);
    let mut items: Vec<_> = commonest
        .map(|sort| sort_item(sort, state).key(&sort.name[..1]))
        .collect();
    let others = item("Something else…", |state: &mut ModEditorState| {
        let items = Sort::all()
            .into_iter()
            .map(|sort| sort_item(sort, state).detail(sort.file));
        dialog::search("Add to the mod", "Type to search".into(), items.collect()).follow_up()
    });
    items.push(others.key("s"));
    dialog::menu("Add to the mod", "", items)
}

fn ask_holder(new: NewObject, state: &mut ModEditorState) -> Next {
    if new.sort.under.is_empty() {
        return ask_model(new, state);
    }
    let mut items = Vec::new();
    for holder in state.editor.holders(new.sort) {
        let label = match state
            .editor
            .field(&holder, "columnNumber")
            .ok()
            .and_then(|form| form.text)
        {
            Some(number) => format!("Column {number}"),
            None => holder.label(),
        };
        let new = NewObject {
            holder: Some(holder),
            ..new.clone()
        };
        items.push(item(label, move |state| ask_name(new.clone(), state).follow_up()));
    }
    dialog::search(
        &format!("Where does the {} go?", new.sort.words()),
        "Type to search".into(),
        items,
    )
}

fn ask_model(new: NewObject, state: &mut ModEditorState) -> Next {
    let models = state.editor.models(new.sort);
    if models.is_empty() {
        return ask_name(new, state);
    }
    let starting_as = |model: Option<String>| {
        let label = model.clone().unwrap_or("A blank one".into());
        let new = NewObject { model, ..new.clone() };
        item(label, move |state| ask_name(new.clone(), state).follow_up())
    };
    let mut items = vec![starting_as(None)];
    items.extend(
        models
            .into_iter()
            .map(|model| starting_as(Some(model)).detail("a copy of the base's")),
    );
    let title = format!("Start the {} from", new.sort.words());
    dialog::search(&title, "Type to search the base".into(), items)
}

fn ask_name(new: NewObject, state: &mut ModEditorState) -> Next {
    let Some(key) = new.sort.name_key() else {
        return ask_essentials(new, state);
    };
    let hint = match &new.model {
        Some(model) => format!("A new name adds one. The name {model} changes the base's {model} for everyone."),
        None => String::new(),
    };
    let title = format!("The {}'s {key}", new.sort.words());
    dialog::prompt(
        &title,
        &hint,
        "",
        text_of("name", 200),
        move |state: &mut ModEditorState, name| {
            let name = name.trim().to_owned();
            if key == "name" {
                state.editor.check_new_name(new.sort.kind, &name)?;
            }
            Ok(ask_essentials(NewObject { name, ..new.clone() }, state).follow_up())
        },
    )
}

fn ask_essentials(new: NewObject, state: &mut ModEditorState) -> Next {
    let Some(mut form) = state.editor.next_question(&new) else {
        return ask_owner(new, state);
    };
    match form.key.as_str() {
        "cities" => form.description = "The capital comes first.".into(),
        "strength" => form.description = "A civilian has 0.".into(),
        _ => {}
    }
    let title = format!("Its {}", in_words(&form.key));
    ask_value(&title, form.clone(), state, move |state, typed| {
        let mut new = new.clone();
        new.answers.push((form.key.clone(), form.source(typed)?));
        Ok(ask_essentials(new, state).follow_up())
    })
}

fn ask_owner(new: NewObject, state: &mut ModEditorState) -> Next {
    let nations = state.editor.own_nations();
    if !new.sort.can_be_unique_to_a_nation() || nations.is_empty() || new.model.as_ref() == Some(&new.name) {
        return create(&new, state);
    }
    let in_place = new
        .model
        .as_ref()
        .map(|model| format!("in place of {model}"))
        .unwrap_or_default();
    let mut items = Vec::new();
    for nation in nations {
        let label = format!("Only {nation}");
        let new = NewObject {
            owner: Some(nation),
            ..new.clone()
        };
        items.push(item(label, move |state| create(&new, state)).detail(&in_place));
    }
    items.push(item("Every nation", move |state| create(&new, state)));
    dialog::menu("Who can build it?", "", items)
}

fn create(new: &NewObject, state: &mut ModEditorState) -> Next {
    let result = state.editor.create(new).map(|(address, said)| {
        state.wanted = Some(address);
        said
    });
    state.report(result)
}

pub fn new_field(address: &Address, state: &mut ModEditorState) -> Next {
    let choice = |form: FieldForm| {
        let (address, key) = (address.clone(), form.key.clone());
        let note = if form.description.is_empty() {
            Status::Open
        } else {
            Status::Noted(about(&form))
        };
        item(form.key, move |state| field(&address, &key, state).follow_up()).status(note)
    };
    let items: Vec<Item<ModEditorState>> = state.editor.unset_fields(address).into_iter().map(choice).collect();
    if items.is_empty() {
        return state.refuse("No other field is known. With --game, the game's schemas list them all.");
    }
    dialog::search(
        &format!("Set a field of {}", address.label()),
        "Type to search".into(),
        items,
    )
}

fn about(form: &FieldForm) -> String {
    shorten(&form.description, 160).into_owned()
}

pub fn field(address: &Address, key: &str, state: &mut ModEditorState) -> Next {
    let form = match state.editor.field(address, key) {
        Ok(form) => form,
        Err(reason) => return state.refuse(reason),
    };
    let (address, key) = (address.clone(), key.to_owned());
    ask_value(&key.clone(), form, state, move |state, text| {
        let said = state.editor.set_field(&address, &key, text)?;
        state.notices.say(said);
        Ok(Nav::Stay)
    })
}

fn ask_value(
    title: &str,
    form: FieldForm,
    state: &mut ModEditorState,
    set: impl Fn(&mut ModEditorState, &str) -> Result<Next, String> + Clone + 'static,
) -> Next {
    let choice = |value: &String| {
        let (set, value) = (set.clone(), value.clone());
        item(value.clone(), move |state| {
            set(state, &value).unwrap_or_else(|reason| state.refuse(reason))
        })
    };
    match form.shape {
        Shape::Other => state.refuse(format!(
            "{} has parts of its own, which Kitsmith does not edit.",
            form.key
        )),
        Shape::Flag => dialog::menu(
            title,
            about(&form),
            ["true".into(), "false".into()].iter().map(choice).collect(),
        ),
        Shape::Text if !form.names.is_empty() => {
            dialog::search(title, "Type to search".into(), form.names.iter().map(choice).collect())
        }
        shape => {
            let how = if shape == Shape::List {
                " Put commas between the items."
            } else {
                ""
            };
            let hint = format!("{}{how}", about(&form));
            let text = form.text.as_deref().unwrap_or_default();
            let rule = TextRule {
                line_breaks: text.contains('\n'),
                ..text_of("value", 100_000)
            };
            dialog::prompt(title, hint.trim(), text, rule, set)
        }
    }
}
