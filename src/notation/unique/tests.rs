use proptest::prelude::*;

use super::filter::Filter;
use super::template::Template;
use super::{MAX_DEPTH, Piece, syntax};
use crate::testing::seeded;

/// The words that hold, in these tests.
fn is_true(word: &str) -> bool {
    word.starts_with('a')
}

/// A filter's text, and whether it holds.
#[derive(Clone, Debug)]
struct Sample {
    text: String,
    holds: bool,
}

impl Sample {
    fn word(text: String) -> Sample {
        let holds = is_true(&text);
        Sample { text, holds }
    }

    fn all(parts: Vec<Sample>) -> Sample {
        let braced: Vec<String> = parts.iter().map(|part| format!("{{{}}}", part.text)).collect();
        Sample {
            text: braced.join(" "),
            holds: parts.iter().all(|part| part.holds),
        }
    }

    fn negated(self) -> Sample {
        Sample {
            text: format!("non-[{}]", self.text),
            holds: !self.holds,
        }
    }
}

fn any_filter() -> impl Strategy<Value = Sample> {
    let word = "[ab][a-zé -]{0,5}".prop_map(Sample::word);
    word.prop_recursive(4, 16, 3, |inner| {
        let all = prop::collection::vec(inner.clone(), 1..4).prop_map(Sample::all);
        prop_oneof![all, inner.prop_map(Sample::negated)]
    })
}

/// A template, and a value for each of its parameters.
fn any_clause() -> impl Strategy<Value = (Template, Vec<String>)> {
    let words_then_value = ("[a-z%é][a-z ]{0,4}", any_filter());
    prop::collection::vec(words_then_value, 1..4).prop_map(|parts| {
        let text: String = parts.iter().map(|(words, _)| format!("{words}[type]")).collect();
        let values = parts.into_iter().map(|(_, value)| value.text).collect();
        (Template::parse(&text).unwrap(), values)
    })
}

/// The first clause as the main one, and the rest as its modifiers.
fn line_of(clauses: &[(Template, Vec<String>)]) -> String {
    let (main, values) = &clauses[0];
    let mut line = main.fill(values);
    for (modifier, values) in &clauses[1..] {
        line += &format!(" <{}>", modifier.fill(values));
    }
    line
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_filter_prints_back_and_means_what_it_says(sample in any_filter()) {
        let filter = Filter::parse(Piece::whole(&sample.text)).unwrap();
        prop_assert_eq!(&filter.to_string(), &sample.text);
        prop_assert_eq!(filter.matches(&is_true), sample.holds);
        for word in filter.words() {
            prop_assert_eq!(&sample.text[word.span()], word.text);
        }
    }

    #[test]
    fn filled_templates_parse_back_to_their_identities_and_values(
        clauses in prop::collection::vec(any_clause(), 1..4)
    ) {
        let line = line_of(&clauses);
        let unique = syntax::parse(&line).unwrap();
        prop_assert_eq!(unique.modifiers.len() + 1, clauses.len());
        for (parsed, (template, values)) in unique.clauses().zip(&clauses) {
            prop_assert_eq!(&parsed.identity, &template.identity);
            let parsed_values: Vec<&str> = parsed.parameters.iter().map(|value| &line[value.span()]).collect();
            prop_assert_eq!(&parsed_values, values);
        }
    }

    #[test]
    fn any_text_parses_or_has_a_mistake_inside_it(text in "([\\[\\]<>{} aé]|non-\\[){0,20}") {
        let as_a_line = syntax::parse(&text).err();
        let as_a_filter = Filter::parse(Piece::whole(&text)).err();
        let as_a_search = Filter::leading(Piece::whole(&text)).and_then(Result::err);
        for mistake in [as_a_line, as_a_filter, as_a_search].into_iter().flatten() {
            prop_assert!(text.get(mistake.span).is_some());
        }
    }
}

fn nested(open: &str, close: &str, depth: usize) -> String {
    format!("{}x{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for depth in [MAX_DEPTH, MAX_DEPTH + 1, 100_000] {
        let allowed = depth <= MAX_DEPTH;
        assert_eq!(syntax::parse(&nested("[", "]", depth)).is_ok(), allowed);
        assert_eq!(Filter::parse(Piece::whole(&nested("{", "}", depth))).is_ok(), allowed);
        assert_eq!(
            Filter::parse(Piece::whole(&nested("non-[", "]", depth))).is_ok(),
            allowed
        );
    }
}

#[test]
fn text_after_a_modifier_is_noticed() {
    let unique = syntax::parse("[+25] Might <when attacking>.").unwrap();
    assert_eq!(unique.main.identity, "[] Might.");
    assert_eq!(unique.stray, Some(28..29));
}

#[test]
fn loose_braces_are_refused() {
    for text in ["{a}{b}", "{a}  {b}", "{a} b", "a {b}", "{a}, {b}"] {
        assert!(Filter::parse(Piece::whole(text)).is_err(), "{text}");
    }
}
