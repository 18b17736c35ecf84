use super::SearchIndex;

fn index_of(items: &[(&str, &str)]) -> SearchIndex {
    let mut index = SearchIndex::default();
    for (name, details) in items {
        index.push(name, details);
    }
    index
}

#[test]
fn a_whole_word_ranks_first_then_a_start_then_the_inside_then_the_details() {
    let index = index_of(&[
        ("Scout", "an army of one"),
        ("Alarm", ""),
        ("Light Armour", ""),
        ("Armoured Car", ""),
        ("Armour", ""),
        ("The Long Arm", ""),
        ("A Ram", ""),
    ]);
    assert_eq!(index.rank("ARM"), [5, 4, 3, 2, 1, 0]);
    assert_eq!(index.rank_with_loose("arm"), [5, 4, 3, 2, 1, 0, 6]);
    assert_eq!(index.filter("arm"), [0, 1, 2, 3, 4, 5]);
    assert_eq!(index.rank("lngarm"), [5]);
    assert_eq!(index.rank(" "), [0, 1, 2, 3, 4, 5, 6]);
}

#[test]
fn each_word_may_be_in_another_text_of_the_item_but_spans_none() {
    let mut index = index_of(&[("Café", "red"), ("", ""), ("Bar", "red")]);
    let card = index.share("velocity");
    index.link(0, card);
    index.link(1, card);
    assert_eq!(index.filter("velocity"), [0, 1]);
    assert_eq!(index.filter("cafe red velocity"), [0]);
    assert!(index.filter("cafebar").is_empty());
}

#[test]
fn an_abbreviation_ranks_before_the_words_that_start_like_it() {
    let index = SearchIndex::from_iter(["Empower", "E.M.P."]);
    assert_eq!(index.rank_with_loose("emp"), [1, 0]);
}

#[test]
fn a_name_in_any_script_is_found_by_itself() {
    let names = ["Øks", "Łucznik", "Straße", "Стрелок", "궁수", "弓兵"];
    let index = SearchIndex::from_iter(names);
    for (item, name) in names.into_iter().enumerate() {
        assert_eq!(index.rank(name), [item], "{name}");
    }
}
