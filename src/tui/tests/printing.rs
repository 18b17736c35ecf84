//! Handouts from the app: what the buffs do, and the owner's pictures.

use serde_json::json;

use super::App;
use crate::testing::{FORMAT_1, ROSTER, patched};

const GIF: &str = "GIF89a and then some pixels";

fn print_cards(app: &mut App) -> String {
    app.command("print")
        .choose("without")
        .choose("a4")
        .fill_in("Save as", "cards.html");
    let page = app.computer.text("cards.html");
    app.computer.delete("cards.html");
    page
}

#[test]
fn each_purpose_is_found_by_the_word_that_an_owner_would_use() {
    for (word, found) in [
        ("spreadsheet", "Send"),
        ("print", "Print"),
        ("handout", "Print"),
        ("cards", "Print"),
    ] {
        App::with(ROSTER)
            .open_export()
            .type_text(word)
            .sees(&format!("▸   {found} "));
        App::with(ROSTER).open_commands().type_text(word).sees(found);
    }
}

#[test]
fn a_meaning_is_written_where_the_buff_is_chosen() {
    let mut app = App::empty();
    app.keys("aa5").sees("The game does not publish what Recon does.");
    app.keys("=").fill_in("What does Recon do?", "Lifts the fog.");
    app.is_asked("Target").sees("Recon: Lifts the fog.");
}

#[test]
fn printing_asks_for_the_meanings_that_the_handout_lacks() {
    let mut app = App::with(FORMAT_1);
    app.command("print")
        .sees("Question tier and Miss absorber")
        .choose("now");
    app.accept("What does Question tier do?")
        .fill_in("What does Miss absorber do?", "Forgives a miss.");
    app.choose("a4")
        .accept("Save as")
        .sees("does not explain Question tier:");
    assert!(app.computer.text("databases-cards.html").contains("Forgives a miss."));
}

#[test]
fn a_picture_is_embedded_once_and_travels_in_a_file_but_not_in_a_code() {
    let mut app = App::with(FORMAT_1);
    assert!(!print_cards(&mut app).contains("class=\"picture"));
    app.computer.put("drum.gif", GIF);
    app.command("picture")
        .choose("drum")
        .choose("drum.gif")
        .sees("drum ✓")
        .back();
    let page = print_cards(&mut app);
    assert_eq!(page.matches("data:image/gif;base64,R0lGODlh").count(), 1);
    assert_eq!(
        page.matches("class=\"picture picture0\"").count(),
        2,
        "a look and an icon"
    );

    app.open_export().choose("keep a copy").choose("out.json");
    let mut other = App::empty();
    other.paste(&app.computer.text("out.json")).confirm();
    assert_eq!(other.saved()["pictures"], app.saved()["pictures"]);
    app.open_export().choose("chat");
    assert_eq!(
        App::empty().paste(&app.copied[0]).confirm().saved()["pictures"],
        json!(null)
    );
    assert_eq!(app.back().undo().saved()["pictures"], json!(null));
}

#[test]
fn only_a_small_picture_is_taken_and_only_a_picture_reaches_the_page() {
    let mut app = App::with(FORMAT_1);
    app.computer.put("big.gif", GIF.repeat(8000));
    app.computer.put("text.png", "<svg onload=x>");
    app.command("picture").choose("drum");
    app.choose("big.gif").sees("the limit is 200 KB");
    app.clear_text().choose("text.png").sees("not a PNG");

    let hostile = json!({"drum": "x); } </style><script>;base64,R0lGODlh", "wave": "https://example.org/a.png"});
    let page = print_cards(&mut App::with(&patched(FORMAT_1, &[("/pictures", hostile)])));
    assert!(!page.contains("<script") && !page.contains("example.org"));
}

#[test]
fn each_text_has_its_own_direction_and_its_lines_and_a_name_has_no_stray_mark() {
    let description = json!("يحمي الحلفاء (2 hexes).\nSecond line");
    let changes = [
        ("/abilities/0/description", description),
        ("/abilities/0/icon", json!("star")),
    ];
    let page = print_cards(&mut App::with(&patched(FORMAT_1, &changes)));
    assert!(page.contains("<p dir=\"auto\">يحمي الحلفاء (2 hexes).</p><p dir=\"auto\">Second line</p>"));
    assert!(page.contains("<h4 dir=\"auto\">Rollback</h4>"));
}
