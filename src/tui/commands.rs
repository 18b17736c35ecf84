//! Everything that works now, by name.

use super::dialog::{self, Item, item};
use super::keys::{Action, Binding};
use super::screen::{AppState, Nav};

/// Nobody looks up how to move or to confirm.
fn is_worth_listing(binding: &Binding) -> bool {
    let is_routine = matches!(
        binding.action,
        Action::Commands | Action::Confirm | Action::Open | Action::Back | Action::Take | Action::Redraw
    );
    !is_routine && !binding.action.is_movement() && (!binding.is_for_moving() || binding.action == Action::Help)
}

/// `destinations` are the screen's own things to go to.
pub fn menu<S: AppState>(mut working: Vec<&'static Binding>, destinations: Vec<Item<S>>, state: &S) -> Nav<S> {
    let terms = state.terms();
    let mut listed: Vec<Action> = Vec::new();
    let mut items = Vec::new();
    // What has no key can be found nowhere else, so it comes first.
    working.sort_by_key(|binding| !binding.keys.is_empty());
    for binding in working {
        let action = binding.action;
        if is_worth_listing(binding) && !listed.contains(&action) {
            listed.push(action);
            items.push(
                item(binding.help(&terms), move |_| Nav::Press(action))
                    .detail(binding.shown_keys().next().unwrap_or_default())
                    .found_by(binding.words),
            );
        }
    }
    let prompt = if destinations.is_empty() {
        "type what you want to do".to_owned()
    } else {
        format!("type what you want to do, or the name of a {} or ability", terms.unit)
    };
    items.extend(destinations);
    dialog::search("Commands", prompt, items)
}
