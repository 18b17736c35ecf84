//! Follows docs/guide.md in the real app, and draws its pictures.
//!
//! In a numbered step, each `<kbd>` is pressed and each text in backticks is typed. A picture shows the screen as it is
//! at that point of the page.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::App;
use crate::testing::assert_current;

const GUIDE: &str = include_str!("../../../../docs/guide.md");
const CELL_WIDTH: usize = 9;
const CELL_HEIGHT: usize = 18;
const BACKGROUND: &str = "#1c2128";

fn colour(cell: &Cell) -> &'static str {
    match cell.fg {
        Color::LightBlue => "#6cb6ff",
        Color::LightRed => "#ff7b72",
        Color::Magenta => "#dc8add",
        Color::Indexed(28) => "#3fb950",
        Color::Indexed(30) => "#2bb3b3",
        Color::Indexed(99) => "#a586ff",
        Color::Indexed(166) => "#f0883e",
        _ if cell.modifier.contains(Modifier::DIM) => "#8b949e",
        _ => "#e6edf3",
    }
}

/// Each word is stretched to its cells, so that the columns line up in any font.
fn picture(screen: &Buffer) -> String {
    let columns = usize::from(screen.area.width);
    let (width, height) = (
        (columns + 2) * CELL_WIDTH,
        (usize::from(screen.area.height) + 1) * CELL_HEIGHT,
    );
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" font-size=\"15\" shape-rendering=\"crispEdges\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\">\n\
         <rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"{BACKGROUND}\"/>\n"
    );
    for (row, cells) in screen.content.chunks(columns).enumerate() {
        let (mut x, y) = (CELL_WIDTH, row * CELL_HEIGHT + CELL_HEIGHT / 2);
        let belong_together =
            |one: &Cell, other: &Cell| one.style() == other.style() && (one.symbol() == " ") == (other.symbol() == " ");
        for run in cells.chunk_by(belong_together) {
            let text: String = run.iter().map(Cell::symbol).collect();
            let (length, mut fill) = (run.len() * CELL_WIDTH, colour(&run[0]));
            if run[0].modifier.contains(Modifier::REVERSED) {
                svg +=
                    &format!("<rect x=\"{x}\" y=\"{y}\" width=\"{length}\" height=\"{CELL_HEIGHT}\" fill=\"{fill}\"/>");
                fill = BACKGROUND;
            }
            if !text.trim().is_empty() {
                let weight = if run[0].modifier.contains(Modifier::BOLD) {
                    " font-weight=\"bold\""
                } else {
                    ""
                };
                let text = html_escape::encode_text(&text);
                svg += &format!(
                    "<text x=\"{x}\" y=\"{}\" textLength=\"{length}\" fill=\"{fill}\"{weight}>{text}</text>",
                    y + 14
                );
            }
            x += length;
        }
        svg.push('\n');
    }
    svg + "</svg>\n"
}

fn press(app: &mut App, key: &str) {
    let key = match key {
        "Enter" => "<ret>".into(),
        "Esc" => "<esc>".into(),
        "↓" => "<down>".into(),
        "→" => "<right>".into(),
        _ => key
            .strip_prefix("Ctrl-")
            .map_or(key.into(), |letter| format!("<C-{}>", letter.to_lowercase())),
    };
    app.keys(&key);
}

fn follow(app: &mut App, mut step: &str) {
    while let Some(start) = ["<kbd>", "`"].iter().filter_map(|sign| step.find(sign)).min() {
        step = &step[start..];
        if let Some(rest) = step.strip_prefix("<kbd>") {
            let (key, rest) = rest.split_once("</kbd>").unwrap();
            press(app, key);
            step = rest;
        } else {
            let (text, rest) = step[1..].split_once('`').unwrap();
            app.type_text(text);
            step = rest;
        }
        let message = &app.shell.state.notices.message;
        assert!(
            message.as_ref().is_none_or(|(text, _)| !text.starts_with('✗')),
            "{}",
            app.screen()
        );
    }
}

#[test]
fn the_guide_leads_to_a_legal_roster_that_is_being_entered_and_is_printed() {
    let mut app = App::empty();
    for line in GUIDE.lines() {
        if line.starts_with(|c: char| c.is_ascii_digit()) || line.starts_with("   ") {
            follow(&mut app, line);
        } else if let Some((_, file)) = line.split_once("](pictures/") {
            let page = format!("docs/pictures/{}", file.trim_end_matches(')'));
            assert_current(&page, &picture(&app.last_frame));
        }
    }
    assert_eq!(app.shell.state.judge().audit(), []);
    assert_eq!(app.saved_column("units", "name"), ["Macrophage", "T Cell"]);
    assert_eq!(
        app.saved_column("abilities", "name"),
        ["Thick Membrane", "Chemotaxis", "Engulf", "Patrol"]
    );
    assert_eq!(app.saved()["entered"]["abilities"][0]["name"], "Thick Membrane");
    let cards = app.computer.text("immunity-cards.html");
    assert!(cards.contains("Calls its neighbours to the wound.") && cards.contains("Removes one enemy."));
}

#[test]
fn the_pictures_of_factions_and_results_are_current() {
    let mut app = App::empty();
    app.keys("xb<tab><down>");
    assert_current("docs/pictures/factions.svg", &picture(&app.last_frame));
    app.back().keys("g");
    assert_current("docs/pictures/results.svg", &picture(&app.last_frame));
}
