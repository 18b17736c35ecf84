//! The retired templates in a file of the game's source. Only its texts in quotes are read.

use super::retired::Retired;
use crate::notation::unique::template::Template;

const ANNOTATION: &str = "@Deprecated(";

/// Each entry is `@Deprecated("as of…", ReplaceWith("new"), level)` and then `Name("old", …)`.
pub fn retired_in(source: &str) -> Vec<Retired> {
    let is_comment = |line: &&str| ["//", "/*", "*"].iter().any(|sign| line.trim_start().starts_with(sign));
    let code: Vec<&str> = source.lines().filter(|line| !is_comment(line)).collect();
    code.join("\n").split(ANNOTATION).skip(1).filter_map(entry).collect()
}

fn entry(source: &str) -> Option<Retired> {
    let (message, rest) = next_text(source)?;
    let (_, rest) = rest.split_once("ReplaceWith")?;
    let (replacement, rest) = next_text(rest)?;
    let (level, _) = rest.split_once('"')?;
    let (old, _) = next_text(rest)?;
    let version = message
        .split_whitespace()
        .find(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    Some(Retired {
        template: Template::parse(&old).ok()?,
        since: version.unwrap_or_default().to_owned(),
        replacement,
        still_works: !level.contains("ERROR") && !level.contains("HIDDEN"),
    })
}

/// The next text in quotes, with any that a `+` joins to it, and the source after that.
fn next_text(source: &str) -> Option<(String, &str)> {
    let (_, inside) = source.split_once('"')?;
    let mut text = String::new();
    let mut signs = inside.chars();
    loop {
        match signs.next()? {
            '\\' => text.push(signs.next()?),
            '"' => {
                let rest = signs.as_str();
                let joined = rest.trim_start().strip_prefix('+').map(str::trim_start);
                match joined.and_then(|next| next.strip_prefix('"')) {
                    Some(next) => signs = next.chars(),
                    None => return Some((text, rest)),
                }
            }
            sign => text.push(sign),
        }
    }
}
