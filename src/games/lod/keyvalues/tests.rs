use proptest::prelude::*;

use super::MAX_DEPTH;
use super::parser::parse;
use super::tokens::TokenKind::{self, Close, Malformed, Open};
use super::tokens::Tokens;
use crate::testing::seeded;

fn tokens(text: &str) -> Vec<TokenKind> {
    Tokens::new(text).map(|token| token.kind).collect()
}

fn word(text: &str) -> TokenKind {
    TokenKind::Word(text.to_owned())
}

/// The values of the outermost block, as `key=value`.
fn pairs(text: &str) -> Vec<String> {
    let values = parse(text).content.values;
    values.iter().map(|(key, value)| format!("{key}={value}")).collect()
}

#[track_caller]
fn assert_stops_at_line(text: &str, line: usize) {
    let expected = format!("line {line} is not KeyValues, so the rest is skipped");
    assert_eq!(parse(text).warning, Some(expected));
}

#[test]
fn words_are_bare_or_quoted_and_need_no_space_beside_a_brace() {
    assert_eq!(
        tokens("é{\"b c\"\"\"\td}\r\n"),
        [word("é"), Open, word("b c"), word(""), word("d"), Close]
    );
}

#[test]
fn a_comment_starts_only_between_tokens() {
    assert_eq!(
        tokens("// one\n// {\n\"a//b\" c//d // \"two"),
        [word("a//b"), word("c//d")]
    );
}

#[test]
fn only_a_quote_and_a_backslash_are_escaped() {
    assert_eq!(tokens(r#""a\"b\\" "npc\new\é""#), [word(r#"a"b\"#), word(r"npc\new\é")]);
}

#[test]
fn a_quote_ends_a_directive_but_no_other_bare_word() {
    assert_eq!(tokens(r#"#base"a" b"c""#), [word("#base"), word("a"), word(r#"b"c""#)]);
}

#[test]
fn an_unclosed_quote_and_a_lone_hash_are_malformed() {
    assert_eq!(tokens(r#""a\""#), [Malformed]);
    assert_eq!(tokens(r#""a\"#), [Malformed]);
    assert_eq!(tokens("# a"), [Malformed, word("a")]);
}

#[test]
fn a_line_break_counts_after_a_comment_but_not_inside_quotes() {
    let on_new_line: Vec<bool> = Tokens::new("a // why\n\"b\nc\" d")
        .map(|token| token.on_new_line)
        .collect();
    assert_eq!(on_new_line, [false, true, false]);
}

#[test]
fn pairs_may_share_a_line_and_platform_conditions_are_passed_over() {
    assert_eq!(pairs("root { A 1 [$WIN32] b 2\n c\n 3 }"), ["a=1", "b=2", "c=3"]);
}

#[test]
fn a_block_may_follow_a_pair_on_its_line() {
    for text in [
        r#"root { "a" "1" "b" { "c" "2" } "d" "3" }"#,
        "root { a 1 b\n{ c 2 }\nd 3 }",
    ] {
        let parsed = parse(text);
        assert_eq!(
            (parsed.content.block("b").value("c"), parsed.warning.as_ref()),
            (Some("2"), None)
        );
        assert_eq!(pairs(text), ["a=1", "d=3"]);
    }
}

#[test]
fn a_stray_word_after_a_pair_does_not_shift_the_next_line() {
    assert_eq!(pairs("root {\n a 1 stray\n b 2\n}"), ["a=1", "b=2"]);
}

#[test]
fn braces_need_not_balance() {
    for text in ["root { a 1", "} root { a 1 } }"] {
        assert_eq!(pairs(text), ["a=1"]);
        assert_eq!(parse(text).warning, None);
    }
}

#[test]
fn a_base_counts_wherever_it_stands() {
    let parsed = parse("#base a\nroot {\n \"#BASE\" \"b\"\n}\n#base c");
    assert_eq!(parsed.bases, ["a", "b", "c"]);
    assert!(parsed.content.values.is_empty());
}

#[test]
fn a_fault_names_its_line_and_keeps_what_came_before() {
    let keyless_block = "root {\n a 1\n {\n b 2 } }";
    assert_stops_at_line(keyless_block, 3);
    assert_eq!(pairs(keyless_block), ["a=1"]);
    assert_stops_at_line("root {\n a\n}", 3);
    assert_stops_at_line("root {\n a \"1\n\n}", 2);
    assert_stops_at_line("root {\n a", 2);
}

#[test]
fn blocks_nest_up_to_the_limit() {
    assert_eq!(parse(&"a {\n".repeat(MAX_DEPTH)).warning, None);
    let warning = parse(&"a {\n".repeat(MAX_DEPTH + 1)).warning.unwrap();
    assert_eq!(warning, "line 33 is nested more than 32 deep, so the rest is skipped");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_token_moves_on_so_any_text_is_read_to_its_end(text in "[{}\"\\\\/#\\[é a\n\r\x0c]{0,30}") {
        let starts: Vec<usize> = Tokens::new(&text).take(100).map(|token| token.start).collect();
        prop_assert!(starts.is_sorted_by(|earlier, later| earlier < later));
        parse(&text);
    }

    #[test]
    fn quoted_text_reads_back(text in "[{\"\\\\/#é n\n]{0,8}") {
        let escaped = text.replace('\\', r"\\").replace('"', r#"\""#);
        prop_assert_eq!(tokens(&format!("\"{escaped}\"")), [word(&text)]);
    }
}
