//! The game's tooltips as plain text.

use super::keyvalues::Block;

/// The grey that credits are written in, at a tooltip's end.
const CREDITS: &str = "<font color='#7D7D7D'>";

/// What a definition gives a name, for each level: `70/60/50`.
pub fn value(definition: &Block, name: &str) -> Option<String> {
    let values = definition.block("abilityvalues");
    let special = || {
        definition
            .block("abilityspecial")
            .blocks
            .values()
            .find_map(|entry| entry.value(name))
    };
    let written = values
        .value(name)
        .or(values.block(name).value("value"))
        .or_else(special)
        .or(definition.value(name))?;
    let mut levels: Vec<String> = written.split_whitespace().map(tidy_number).collect();
    if levels.iter().all(|level| *level == levels[0]) {
        levels.truncate(1);
    }
    (!levels.is_empty()).then(|| levels.join("/"))
}

/// `12.0` gives `12`.
fn tidy_number(text: &str) -> String {
    text.parse::<f64>().map_or(text.to_owned(), |number| number.to_string())
}

fn without_tags(text: &str) -> String {
    // `<50%` is no tag.
    let is_a_tag = |part: &str| {
        part.trim_start()
            .starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
    };
    let mut parts = text.split('<');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('>') {
            Some(_) if !is_a_tag(part) => plain.extend(["<", part]),
            Some((tag, after)) if tag.trim().to_ascii_lowercase().starts_with("br") => plain.extend([" ", after]),
            Some((_, after)) => plain += after,
            None => plain.extend(["<", part]),
        }
    }
    plain
}

/// `%name%` stands for a value and `%%` for a per cent sign. A value that the definition lacks shows as `?`.
fn with_values(text: &str, definition: &Block) -> String {
    let mut filled = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('%') {
        filled += before;
        let length = after
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .unwrap_or(after.len());
        let (name, behind) = after.split_at(length);
        let Some(behind) = behind.strip_prefix('%') else {
            filled.push('%');
            rest = after;
            continue;
        };
        match name {
            "" => filled.push('%'),
            // An older way to write the sign is `%d%%`.
            "d" => {}
            _ => filled += value(definition, &name.to_ascii_lowercase()).as_deref().unwrap_or("?"),
        }
        rest = behind;
    }
    filled + rest
}

pub fn plain(text: &str, definition: &Block) -> String {
    let text = text
        .split(CREDITS)
        .next()
        .filter(|start| !start.trim().is_empty())
        .unwrap_or(text);
    let text = with_values(&without_tags(text), definition)
        .replace("\\n", " ")
        .replace("**", "");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
