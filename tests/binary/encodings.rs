//! Text sheets that are not Unicode.

use super::Sandbox;

#[test]
fn the_locale_guides_the_guess_and_a_flag_replaces_it() {
    let sandbox = Sandbox::with_library();
    sandbox.write("crew.csv", b"Name,Flavour\nI\xFE\xFDk,Bek\xE7i\n");
    let mut command = sandbox.command(&["-l", "db.json", "import", "crew.csv", "--dry-run"]);
    let output = command.env("LC_ALL", "tr_TR.UTF-8").output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    assert!(out.contains("windows-1254, which gives “Işık” and “Bekçi”"), "{out}");

    sandbox
        .run("-l db.json import crew.csv --encoding morse")
        .gives(2, "windows-1252");
    sandbox
        .run("-l db.json import crew.csv --encoding cp1252")
        .gives(0, "added");
    assert!(sandbox.read("db.json").contains("Iþýk"));
}
