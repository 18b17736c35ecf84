use serde_json::json;

use super::{example, example_with};

#[test]
fn the_main_page_and_the_budget() {
    let mut app = example();
    example().more_options().snapshot("options_more");
    example().open_options().choose("name").snapshot("options_name");
    app.open_options().snapshot("options");
    app.choose("budget").up().up().snapshot_in_full("options_budget");
    app.confirm().snapshot("options_applied");
}

#[test]
fn every_other_page() {
    for (search, name) in [
        ("banned abilities", "options_banned_abilities"),
        ("banned looks", "options_banned_looks"),
        ("banned tags", "options_banned_tags"),
        ("owner's", "options_owner_name"),
    ] {
        example().more_options().choose(search).snapshot(name);
    }
    let mut app = example_with(&[("/options/exclusive", json!([["retry", "mutex"]]))]);
    app.more_options()
        .choose("exclusive")
        .snapshot("options_groups")
        .confirm()
        .snapshot("options_group");
    example()
        .more_options()
        .choose("limits")
        .snapshot("options_limits")
        .confirm()
        .snapshot("options_limit");
    let mut app = example();
    app.more_options().choose("ruleset").snapshot("options_rulesets");
    app.choose("file").snapshot("options_ruleset_file");
}

#[test]
fn an_admins_options() {
    example_with(&[("/role", json!("admin"))])
        .open_options()
        .ask_why_not()
        .snapshot("options_admin");
}
