//! The editor's questions: a new object, a field's value, and where to go.

use super::ModEditorState;
use super::panes::sort_of;
use crate::compose::Status;
use crate::games::unciv::editor::rows::FieldForm;
use crate::games::unciv::editor::{Address, NewObject, SORTS, Sort};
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

pub fn new_object() -> Next {
    let choice = |sort: &Sort| {
        let sort = *sort;
        item(capital(&a(sort.kind)), move |state: &mut ModEditorState| {
            ask_model(sort, state).follow_up()
        })
        .key(&sort.kind[..1])
    };
    dialog::menu("Add to the mod", "", SORTS.iter().map(choice).collect())
}

fn ask_model(sort: Sort, state: &ModEditorState) -> Next {
    let mut items = vec![item("A blank one", move |_| {
        ask_name(NewObject::of(sort, None)).follow_up()
    })];
    for model in state.editor.models(sort) {
        let new = NewObject::of(sort, Some(model.clone()));
        items.push(item(model, move |_| ask_name(new.clone()).follow_up()).detail("a copy of the base's"));
    }
    if items.len() == 1 {
        return ask_name(NewObject::of(sort, None));
    }
    dialog::search(
        &format!("Start the {} from", sort.kind),
        "Type to search the base".into(),
        items,
    )
}

fn ask_name(new: NewObject) -> Next {
    let hint = match &new.model {
        Some(model) => format!("A new name adds one. The name {model} changes the base's {model} for everyone."),
        None => String::new(),
    };
    let title = format!("The {}'s name", new.sort.kind);
    dialog::prompt(
        &title,
        &hint,
        "",
        text_of("name", 200),
        move |state: &mut ModEditorState, name| {
            let name = name.trim().to_owned();
            state.editor.check_new_name(new.sort, &name)?;
            Ok(ask_essential(NewObject { name, ..new.clone() }, state).follow_up())
        },
    )
}

fn ask_essential(new: NewObject, state: &mut ModEditorState) -> Next {
    let types = state.editor.names_for("unitTypeName");
    let (title, hint) = match (new.sort.kind, &new.model) {
        ("nation", None) => ("Its cities", "Their names, with commas between; the capital first."),
        ("unit", None) => ("Its unit type", ""),
        _ => return ask_owner(new, state),
    };
    let going_on = move |essential: &str, state: &mut ModEditorState| {
        let essential = essential.trim().to_owned();
        let new = NewObject {
            essential,
            ..new.clone()
        };
        ask_owner(new, state).follow_up()
    };
    if !hint.is_empty() || types.is_empty() {
        return dialog::prompt(title, hint, "", text_of("text", 10_000), move |state, text| {
            Ok(going_on(text, state))
        });
    }
    let choice = |name: String| {
        let going_on = going_on.clone();
        item(name.clone(), move |state| going_on(&name, state))
    };
    dialog::search(title, "Type to search".into(), types.into_iter().map(choice).collect())
}

fn ask_owner(new: NewObject, state: &mut ModEditorState) -> Next {
    let nations = state.editor.own_nations();
    if new.sort.kind == "nation" || nations.is_empty() || new.model.as_ref() == Some(&new.name) {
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
        return state.refuse("No other field is known. The game's schemas folder, put into --docs, lists them all.");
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
    let set = move |state: &mut ModEditorState, text: &str| {
        let said = state.editor.set_field(&address, &key, text)?;
        state.notices.say(said);
        Ok::<Next, String>(Nav::Stay)
    };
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
            &form.key,
            about(&form),
            ["true".into(), "false".into()].iter().map(choice).collect(),
        ),
        Shape::Text if !form.names.is_empty() => dialog::search(
            &form.key,
            "Type to search".into(),
            form.names.iter().map(choice).collect(),
        ),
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
            dialog::prompt(&form.key, hint.trim(), text, rule, set)
        }
    }
}
