use proptest::prelude::*;

use super::value::{MAX_DEPTH, quoted, unescape};
use super::{Collector, entries};
use crate::testing::seeded;

/// Each finding as `line code`.
fn findings(text: &str) -> Vec<String> {
    let mut collector = Collector::new(text);
    entries::parse(&mut collector);
    collector
        .finish("")
        .iter()
        .map(|own| format!("{} {}", own.line.unwrap(), own.code.name))
        .collect()
}

#[test]
fn each_slip_of_syntax_is_found_once_and_reading_goes_on() {
    for (text, expected) in [
        (
            "+A=(B=1, \\\\\r\n  C=(x, \"y;)\"), \\\\\r\n) ; fine\r\nD=free ( text\r\n",
            &[][..],
        ),
        (
            "+A=(B=1, \\\n  C=2, \\\\ \n  D=3,\n  E=4)\n+F=(G=1 H=2)",
            &[
                "1 broken-continuation",
                "2 broken-continuation",
                "3 broken-continuation",
                "5 missing-comma",
            ],
        ),
        ("+A=(B=1, \\\\\n; why\n  C=2)", &["2 comment-in-entry"]),
        ("+A=(B=(x, y,), C=2,)", &["1 trailing-comma"]),
        (
            "+A=(B=(1)\n+A=(B=1))\n+A=(B=\"x)",
            &["1 unbalanced", "2 unbalanced", "3 unbalanced"],
        ),
        (
            "+A=(B[0]=1, B[0]=2, B[2]=3, C[eOne]=1)",
            &["1 bad-index", "1 bad-index"],
        ),
        ("+A=(B[1]=1, c[0]=1, C[1]=1)", &["1 bad-index"]),
        ("+A=(B=(x,, y), C=(, x))", &["1 stray-comma", "1 stray-comma"]),
        (
            "A=(optional) extras\nB= \\\\\n  (C=1, \\\\\n  D=(x,))",
            &["4 trailing-comma"],
        ),
        ("+A=(B=1, \\\\\n\n  C=2)", &["2 broken-continuation"]),
        (
            "+A=(B=1) \\\\\nC=(D=1 E=2)",
            &["1 broken-continuation", "2 missing-comma"],
        ),
        ("+A=(B=1, \\\\\n+A=(B=2)", &["1 broken-continuation", "1 unbalanced"]),
        ("+A=(B=1), \\\\\n  C=2, \\\\\n  D=3)", &["1 unbalanced"]),
        (
            "// why\nA=(B=1) // why\nwhy",
            &["1 stray-line", "2 stray-line", "3 stray-line"],
        ),
        ("[A] \n[B\n[C]", &["1 bad-header", "2 bad-header"]),
    ] {
        assert_eq!(findings(text), expected, "{text}");
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let nested = |depth| findings(&format!("A={}{}", "(".repeat(depth), ")".repeat(depth)));
    assert_eq!(
        [nested(MAX_DEPTH), nested(MAX_DEPTH + 1), nested(200_000)],
        [vec![], vec!["1 too-deep"], vec!["1 too-deep"]]
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_is_read_to_its_end_with_findings_on_its_own_lines(text in "([()\\[\\],=\";+é A\\\\\n\r]|\\\\\\\\\n|\\+A=\\(|//){0,30}") {
        let lines = text.split('\n').count();
        prop_assert!(findings(&text).iter().all(|own| own.split(' ').next().unwrap().parse::<usize>().unwrap() <= lines));
    }

    #[test]
    fn quoted_text_reads_back(text in "[\\\\\"nr\n\r é]{0,8}") {
        let written = quoted(&text);
        prop_assert_eq!(findings(&format!("A=(B={written})")), [""; 0]);
        prop_assert_eq!(unescape(&written[1..written.len() - 1]), text);
    }
}
