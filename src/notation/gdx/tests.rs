use proptest::prelude::*;
use serde_json::{Value as Json, json};

use super::{Node, Value, parse, quoted, splice};
use crate::notation::edits::apply;
use crate::testing::seeded;

fn plain(node: &Node) -> Json {
    match &node.value {
        Value::Null => Json::Null,
        Value::Scalar(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(|item| plain(&item.node)).collect(),
        Value::Object(items) => items.iter().map(|item| (item.key.clone(), plain(&item.node))).collect(),
    }
}

fn root(text: &str) -> Node {
    parse(text).expect(text).expect(text)
}

#[test]
fn what_the_game_loads_is_read() {
    for (text, value) in [
        ("[,\n\"a\"]", json!(["a"])),
        ("[\"a\"\n\"b\" // c\n,\"d\",]", json!(["a", "b", "d"])),
        (
            "{a:true,b:2024-01-02T03:04:05Z,c d:Some one }",
            json!({"a": "true", "b": "2024-01-02T03:04:05Z", "c d": "Some one"}),
        ),
        ("[a/b, c/* d */, null, \"null\"]", json!(["a/b", "c", null, "null"])),
        ("[\"two\nlines\", \"\\ud83d\\ude00\\/\"]", json!(["two\nlines", "😀/"])),
        ("['a'] /", json!(["'a'"])),
        ("{a:}", json!({"a": ""})),
    ] {
        assert_eq!(plain(&root(text)), value, "{text}");
    }
}

#[test]
fn what_the_game_refuses_is_refused_with_its_line() {
    for (text, line, cause) in [
        (
            "[\n{\"name\": \"Warden\" \"cost\": 40}]",
            2,
            "a comma, a line break or }",
        ),
        ("[\"a\",,\"b\"]", 1, "a value"),
        ("[\"a\"\n,]", 2, "last comma"),
        ("[\n{a: 1", 2, "{ is never closed"),
        ("[\"a\\'\"]", 1, "backslash"),
        ("[]\n/* a", 2, "comment is never closed"),
        ("{a: }", 1, "a value"),
        ("[]\n]", 2, "the end of the file"),
        ("[{a: 1\n{b\n}]", 2, "no colon"),
    ] {
        let error = parse(text).expect_err(text);
        assert!(
            error.line == Some(line) && error.cause.contains(cause),
            "{text}: {error}"
        );
    }
}

#[test]
fn a_change_follows_the_layout_and_keeps_comments() {
    let text = "[\r\n\t\"a\", // first\r\n\t\"b\" // second\r\n]";
    let list = root(text);
    let added = "[\r\n\t\"a\", // first\r\n\t\"b\", // second\r\n\t\"c\"\r\n]";
    assert_eq!(apply(text, splice::append(text, &list, "\"c\"")), added);
    assert_eq!(apply(added, splice::remove(added, &root(added), 2)), text);
    let swapped = apply(text, splice::swap(text, &list, 0, 1));
    assert_eq!(swapped, "[\r\n\t\"b\", // second\r\n\t\"a\" // first\r\n]");
    for (index, left) in [(0, "[b, c]"), (1, "[a, c]"), (2, "[a, b]")] {
        assert_eq!(
            apply("[a, b, c]", splice::remove("[a, b, c]", &root("[a, b, c]"), index)),
            left
        );
    }
}

#[test]
fn a_comment_above_an_item_moves_with_it_but_a_heading_stays() {
    for (before, after) in [
        (
            "[\n // one\n /* two */\n a,\n b\n]",
            "[\n b,\n // one\n /* two */\n a\n]",
        ),
        ("[ // all\n a, // x\n // y\n b\n]", "[ // all\n // y\n b,\n a // x\n]"),
        ("[\n // heading\n\n a,\n b\n]", "[\n // heading\n\n b,\n a\n]"),
    ] {
        assert_eq!(apply(before, splice::swap(before, &root(before), 0, 1)), after);
    }
}

const BEFORE: &str = "{ // é\r\n other: [1 ,2], list: ";
const AFTER: &str = " /* end */\n}";

/// The items are `w0`, `w1` and so on, among every sort of separator.
fn laid_out_list() -> impl Strategy<Value = String> {
    let pick = |options: &[&'static str]| prop::sample::select(options.to_vec());
    let between = pick(&[
        ",",
        ", ",
        "\n",
        ",\r\n\t",
        " // c\n  ",
        ", // c\n",
        "\n, ",
        " /* c */ , /* c\n */",
    ]);
    let start = pick(&["", " ", "\n\t", ",", " // c\n,\n"]);
    let end = pick(&["", ",", "\n", ", // c\r\n", " /* c */"]);
    (start, prop::collection::vec((any::<bool>(), between), 0..4), end).prop_map(|(start, items, end)| {
        let mut text = format!("[{start}");
        for (index, (has_quotes, between)) in items.iter().enumerate() {
            let word = format!("w{index}");
            text += &if *has_quotes { quoted(&word) } else { word };
            text += if index + 1 < items.len() { between } else { end };
        }
        text + "]"
    })
}

fn is_subsequence(part: &str, whole: &str) -> bool {
    let mut rest = whole.chars();
    part.chars().all(|wanted| rest.any(|c| c == wanted))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn an_edit_leaves_every_other_byte(list in laid_out_list(), one in 0..4usize, other in 0..4usize, new in "\\PC{0,6}") {
        let text = format!("{BEFORE}{list}{AFTER}");
        let whole = root(&text);
        let list = whole.get("list").unwrap();
        let items: Vec<Json> = list.items().iter().map(|item| plain(&item.node)).collect();
        let changed = |edits, expected: Vec<Json>| {
            let after = apply(&text, edits);
            assert!(after.starts_with(BEFORE) && after.ends_with(AFTER), "{after}");
            assert_eq!(plain(root(&after).get("list").unwrap()), Json::from(expected), "{text:?} gave {after:?}");
            after
        };

        let added = changed(splice::append(&text, list, &quoted(&new)), [&items[..], &[new.into()]].concat());
        prop_assert!(is_subsequence(&text, &added));
        if one < items.len() {
            let mut rest = items.clone();
            rest.remove(one);
            let removed = changed(splice::remove(&text, list, one), rest);
            prop_assert!(is_subsequence(&removed, &text));
            prop_assert_eq!(removed.matches(" c").count(), text.matches(" c").count());
        }
        if one < other && other < items.len() {
            let mut turned = items.clone();
            turned.swap(one, other);
            let swapped = changed(splice::swap(&text, list, one, other), turned);
            prop_assert_eq!(swapped.len(), text.len());
        }
    }

    #[test]
    fn any_text_is_read_or_refused_and_each_span_reads_as_its_value(
        parts in prop::collection::vec(prop::sample::select(vec![
            "[", "]", "{", "}", "\"", "\"a\"", "é", ":", ",", "\n", "\r", " ", "\\", "\\u00", "//", "/*", "*/", "null", "k:",
        ]), 0..10)
    ) {
        for text in [parts.concat(), format!("[{}]", parts.concat()), format!("{{k:{}}}", parts.concat())] {
            let Ok(Some(whole)) = parse(&text) else { continue };
            for item in whole.items() {
                if !item.node.span.is_empty() { prop_assert_eq!(plain(&root(&text[item.node.span.clone()])), plain(&item.node)); }
                prop_assert_eq!(whole.at(item.node.span.start), Some(&item.node));
            }
        }
    }
}
