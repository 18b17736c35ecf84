use proptest::prelude::*;

use super::value::{MAX_DEPTH, quoted, unescape};
use super::{Collector, entries};
use crate::model::Finding;
use crate::testing::seeded;

fn check(text: &str) -> Vec<Finding> {
    let mut collector = Collector::new(text);
    entries::parse(&mut collector);
    collector.finish("")
}

/// Each finding as `line code`.
fn findings(text: &str) -> Vec<String> {
    check(text)
        .iter()
        .map(|finding| format!("{} {}", finding.line.unwrap(), finding.code.name))
        .collect()
}

#[track_caller]
fn assert_finds(text: &str, expected: &[&str]) {
    assert_eq!(findings(text), expected, "{text}");
}

#[test]
fn continued_lines_quotes_a_closing_comment_and_free_text_are_clean() {
    assert_finds(
        "+A=(B=1, \\\\\r\n  C=(x, \"y;)\"), \\\\\r\n) ; fine\r\nD=free ( text\r\n",
        &[],
    );
}

#[test]
fn a_missing_mark_is_found_once_and_reading_goes_on() {
    assert_finds(
        "+A=(B=1, \\\n  C=2, \\\\ \n  D=3,\n  E=4)\n+F=(G=1 H=2)",
        &[
            "1 broken-continuation",
            "2 broken-continuation",
            "3 broken-continuation",
            "5 missing-comma",
        ],
    );
    assert_finds("+A=(B=1, \\\\\n\n  C=2)", &["2 empty-line"]);
    assert_finds("+A=(B=1, \\\\\n\nC=2)", &["2 empty-line"]);
    assert_finds("+A=(B=1, \\\\\n\n \n\nC=2, \\\\\nD=3)", &["2 empty-line"]);
    assert_finds("+A=(B=1, \\\\\n\n\n+A=(C=2)", &["1 unbalanced"]);
    assert_finds("+A=(B=1, \\\\\n\n; next\n+A=(C=2)", &["1 unbalanced"]);
}

#[test]
fn a_stray_mark_does_not_hide_the_next_line() {
    assert_finds(
        "+A=(B=1) \\\\\nC=(D=1 E=2)",
        &["1 broken-continuation", "2 missing-comma"],
    );
    assert_finds("+A=(B=1, \\\\\n+A=(B=2)", &["1 broken-continuation", "1 unbalanced"]);
}

#[test]
fn a_comment_inside_an_entry_is_found_once() {
    assert_finds("+A=(B=1, \\\\\n; why\n  C=2)", &["2 comment-in-entry"]);
}

#[test]
fn a_comma_may_end_a_struct_but_not_a_list_and_must_follow_something() {
    assert_finds("+A=(B=(x, y,), C=2,)", &["1 trailing-comma"]);
    assert_finds("+A=(B=(x,, y), C=(, x))", &["1 stray-comma", "1 stray-comma"]);
}

#[test]
fn an_unbalanced_parenthesis_or_quote_is_found_once() {
    assert_finds(
        "+A=(B=(1)\n+A=(B=1))\n+A=(B=\"x)",
        &["1 unbalanced", "2 unbalanced", "3 unbalanced"],
    );
    assert_finds("+A=(B=1), \\\\\n  C=2, \\\\\n  D=3)", &["1 unbalanced"]);
}

#[test]
fn numeric_indices_count_up_from_zero_under_a_key_in_any_case() {
    assert_finds(
        "+A=(B[0]=1, B[0]=2, B[2]=3, C[eOne]=1)",
        &["1 bad-index", "1 bad-index"],
    );
    assert_finds("+A=(B[1]=1, c[0]=1, C[1]=1)", &["1 bad-index"]);
}

#[test]
fn prose_is_no_group_but_a_group_may_start_on_the_next_line() {
    assert_finds(
        "A=(optional) extras\nB= \\\\\n  (C=1, \\\\\n  D=(x,))",
        &["4 trailing-comma"],
    );
}

#[test]
fn slashes_and_lines_without_an_equals_sign_are_stray() {
    assert_finds(
        "// why\nA=(B=1) // why\nwhy",
        &["1 stray-line", "2 stray-line", "3 stray-line"],
    );
}

#[test]
fn a_mark_has_exactly_two_backslashes() {
    assert_finds(
        "+A=(B=1, \\\\\\\n  C=2)\nD=e \\\\\\\n f",
        &["1 broken-continuation", "3 broken-continuation"],
    );
}

#[test]
fn a_quote_without_its_partner_is_one_error_on_its_own_line() {
    for faulty in [
        r#"Id="b", Slot=Main""#,
        r#"Id="b", Slot="Main"#,
        r#"Id="b, Slot="Main""#,
        r#"Id=b", Slot="Main""#,
    ] {
        let sound = r#"(Id="a", Slot="Main")"#;
        assert_finds(
            &format!("+A=({sound}, \\\\\n  ({faulty}), \\\\\n  {sound})"),
            &["2 unbalanced"],
        );
    }
    assert_finds("+A=(B=\"one, \\\\\n  two\", C=\"\")", &[]);
}

#[test]
fn a_misspelt_name_among_indices_is_named() {
    for text in [
        "+A=(Items[0]=1, Items[1]=1, Item[2]=1)",
        "+A=(Items[0]=1, Item[1]=1, Items[2]=1)",
    ] {
        let fixes: Vec<_> = check(text)
            .into_iter()
            .filter_map(|finding| finding.fix.advice)
            .collect();
        assert_eq!(fixes, ["Did you mean Items?"]);
    }
    assert_finds("+A=(X[0]=1, Y[0]=1, X[1]=1, Y[1]=1)", &[]);
}

#[test]
fn findings_are_capped_and_warnings_never_crowd_out_an_error() {
    let found = check(&format!("{}A=(", "stray\n".repeat(600)));
    assert_eq!(found.len(), 502);
    assert!(found[500].is_error());
    assert_eq!(found[501].message, "100 more findings left out.");
}

#[test]
fn a_header_fills_its_line() {
    assert_finds("[A] \n[B\n[C]", &["1 bad-header", "2 bad-header"]);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let nested = |depth| format!("A={}{}", "(".repeat(depth), ")".repeat(depth));
    assert_finds(&nested(MAX_DEPTH), &[]);
    assert_finds(&nested(MAX_DEPTH + 1), &["1 too-deep"]);
    assert_finds(&nested(200_000), &["1 too-deep"]);
}

/// Short texts that are dense in the dialect's punctuation.
const PUNCTUATED_TEXT: &str = "([()\\[\\],=\";+é A\\\\\n\r]|\\\\\\\\\n|\\+A=\\(|//){0,30}";

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_is_read_to_its_end_with_findings_on_its_own_lines(text in PUNCTUATED_TEXT) {
        let lines = text.split('\n').count();
        for finding in check(&text) {
            prop_assert!(finding.line.unwrap() <= lines);
        }
    }

    #[test]
    fn quoted_text_reads_back(text in "[\\\\\"nr\n\r é]{0,8}") {
        let written = quoted(&text);
        prop_assert_eq!(findings(&format!("A=(B={written})")), [""; 0]);
        prop_assert_eq!(unescape(&written[1..written.len() - 1]), text);
    }
}
