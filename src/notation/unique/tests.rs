use proptest::prelude::*;

use super::filter::Filter;
use super::template::Template;
use super::{MAX_DEPTH, Piece, syntax};
use crate::testing::seeded;

/// A filter's text, and whether it holds when only the words that start with `a` do.
fn filter() -> impl Strategy<Value = (String, bool)> {
    let word = "[ab][a-zé -]{0,5}".prop_map(|word| (word.clone(), word.starts_with('a')));
    word.prop_recursive(4, 16, 3, |inner| {
        let all = prop::collection::vec(inner.clone(), 1..4).prop_map(|parts| {
            (
                parts
                    .iter()
                    .map(|(text, _)| format!("{{{text}}}"))
                    .collect::<Vec<_>>()
                    .join(" "),
                parts.iter().all(|(_, holds)| *holds),
            )
        });
        prop_oneof![all, inner.prop_map(|(text, holds)| (format!("non-[{text}]"), !holds))]
    })
}

fn clause() -> impl Strategy<Value = (Template, Vec<String>)> {
    prop::collection::vec(("[a-z%é][a-z ]{0,4}", filter()), 1..4).prop_map(|parts| {
        let text: String = parts.iter().map(|(words, _)| format!("{words}[type]")).collect();
        (
            Template::parse(&text).unwrap(),
            parts.into_iter().map(|(_, (value, _))| value).collect(),
        )
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_filter_prints_back_and_means_what_it_says((text, holds) in filter()) {
        let filter = Filter::parse(Piece::whole(&text)).unwrap();
        prop_assert_eq!((filter.to_string(), filter.matches(&|word| word.starts_with('a'))), (text.clone(), holds));
        prop_assert!(filter.words().iter().all(|word| text[word.span()] == *word.text));
    }

    #[test]
    fn filled_templates_parse_back_to_their_identities_and_values(clauses in prop::collection::vec(clause(), 1..4)) {
        let text = |(n, (template, values)): (usize, &(Template, Vec<String>))| {
            if n == 0 { template.fill(values) } else { format!(" <{}>", template.fill(values)) }
        };
        let line: String = clauses.iter().enumerate().map(text).collect();
        let unique = syntax::parse(&line).unwrap();
        prop_assert_eq!(unique.modifiers.len() + 1, clauses.len());
        for (parsed, (template, values)) in [&unique.main].into_iter().chain(&unique.modifiers).zip(&clauses) {
            prop_assert_eq!(&parsed.identity, &template.identity);
            prop_assert!(parsed.parameters.iter().map(|own| &line[own.span()]).eq(values));
        }
    }

    #[test]
    fn any_text_parses_or_has_a_mistake_inside_it(text in "([\\[\\]<>{} aé]|non-\\[){0,20}") {
        let leading = Filter::leading(Piece::whole(&text)).and_then(Result::err);
        for mistake in [syntax::parse(&text).err(), Filter::parse(Piece::whole(&text)).err(), leading].into_iter().flatten() {
            prop_assert!(text.get(mistake.span).is_some());
        }
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let nested = |open: &str, close: &str, depth| format!("{}x{}", open.repeat(depth), close.repeat(depth));
    for (depth, fine) in [(MAX_DEPTH, true), (MAX_DEPTH + 1, false), (100_000, false)] {
        assert_eq!(syntax::parse(&nested("[", "]", depth)).is_ok(), fine);
        assert_eq!(Filter::parse(Piece::whole(&nested("{", "}", depth))).is_ok(), fine);
        assert_eq!(Filter::parse(Piece::whole(&nested("non-[", "]", depth))).is_ok(), fine);
    }
}

#[test]
fn text_after_a_modifier_is_noticed_and_loose_braces_are_refused() {
    let unique = syntax::parse("[+25] Might <when attacking>.").unwrap();
    assert_eq!((&*unique.main.identity, unique.stray), ("[] Might.", Some(28..29)));
    for text in ["{a}{b}", "{a}  {b}", "{a} b", "a {b}", "{a}, {b}"] {
        assert!(Filter::parse(Piece::whole(text)).is_err(), "{text}");
    }
}
