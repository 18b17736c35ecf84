//! The ways from a struct down to the keys inside it.

use super::{Field, Schema, element_type};

/// Each step is a key with its field; all but the last lead into a struct, or a list of them.
pub type Route<'s> = Vec<(&'s str, &'s Field)>;

impl Field {
    /// Its type, or that of its elements.
    pub fn inner_kind(&self) -> &str {
        element_type(&self.kind).unwrap_or(&self.kind)
    }

    pub fn is_list(&self) -> bool {
        element_type(&self.kind).is_some()
    }
}

impl Schema {
    /// To every key in the struct `kind`, at any depth, the shortest first.
    pub fn routes(&self, kind: &str) -> Vec<Route<'_>> {
        let mut routes: Vec<Route> = vec![Vec::new()];
        let mut next = 0;
        while let Some(route) = routes.get(next).cloned() {
            next += 1;
            let holder = route.last().map_or(kind, |(_, field)| field.inner_kind());
            for (key, field) in self.structs.get(holder).into_iter().flatten() {
                routes.push([&route[..], &[(key.as_str(), field)]].concat());
            }
        }
        routes.split_off(1)
    }
}

/// `Effects=((…, Damage=…))`.
pub fn sketch(route: &[(&str, &Field)]) -> String {
    let mut text = "…".to_owned();
    for (depth, (key, field)) in route.iter().rev().enumerate() {
        text = match (&field.guard, depth, field.is_list()) {
            (Some(guard), 0, _) => format!("{guard}=true, {key}={text}"),
            (None, 0, _) => format!("{key}={text}"),
            (_, _, true) => format!("{key}=((…, {text}))"),
            (_, _, false) => format!("{key}=({text})"),
        };
    }
    text
}
