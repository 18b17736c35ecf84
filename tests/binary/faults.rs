//! Disks that lack what Linux's own have, and kills at exact points. faults.c brings them about.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use crate::history::with_data_directory;
use crate::kills::files_under;
use crate::terminal::Terminal;
use crate::unciv::{BASE, DOCS};
use crate::{BINARY, Sandbox};

impl Sandbox {
    /// The C compiler is the one that Rust links with.
    fn run_with_fault(&self, fault: &str, count: usize, arguments: &[&str]) -> Output {
        let library = self.path("faults.so");
        if !library.exists() {
            let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/binary/faults.c");
            let mut compiler = Command::new("cc");
            compiler.args(["-shared", "-fPIC", source, "-ldl", "-o"]).arg(&library);
            assert!(compiler.status().unwrap().success());
        }
        let mut command = self.command(arguments);
        command.env("LD_PRELOAD", library).env("FAULT", fault);
        command.env("COUNT", count.to_string()).output().unwrap()
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let files = files_under(&self.path(folder));
        let name = |path: &std::path::PathBuf| path.file_name().unwrap().display().to_string();
        let mut names: Vec<String> = files.iter().map(name).collect();
        names.sort();
        names
    }
}

#[test]
fn a_disk_that_cannot_flush_a_folder_set_permissions_or_lock_still_saves() {
    let sandbox = Sandbox::new();
    for fault in ["folder-fsync", "fchmod", "flock"] {
        sandbox.write("share/db.json", crate::FORMAT_1);
        let flavour = format!("flavour={fault}");
        let output = sandbox.run_with_fault(fault, 0, &["-l", "share/db.json", "set", "archivist", &flavour]);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && said.starts_with("Saved “Databases”"),
            "{output:?}"
        );
        assert!(sandbox.read("share/db.json").contains(fault));
        assert_eq!(sandbox.names_in("share"), [".db.json.lock", "db.json"]);
        sandbox.run("-l share/db.json undo").gives(0, fault);
    }
}

#[test]
fn what_a_killed_save_leaves_beside_the_library_goes_at_the_next_run() {
    let sandbox = Sandbox::new();
    sandbox.write("work/db.json", crate::FORMAT_1);
    sandbox.run("-l work/db.json list");
    sandbox.run_with_fault("kill", 2, &["-l", "work/db.json", "set", "archivist", "name=Keeper"]);
    assert_eq!(sandbox.names_in("work").len(), 3);
    sandbox.run("-l work/db.json history").gives(0, "no steps yet");
    assert_eq!(sandbox.names_in("work"), [".db.json.lock", "db.json"]);
}

#[test]
fn a_fix_that_is_killed_between_two_files_can_be_undone_and_leaves_nothing_in_the_mod() {
    const OLD: &str = "[{name: Gnat, uniques: [\"+[5]% Bite\"]}]\n";
    let sandbox = Sandbox::new();
    let files = ["mod/jsons/UnitPromotions.json", "mod/jsons/Units.json"];
    let fixed = || files.iter().filter(|file| sandbox.read(file) != OLD).count();
    for count in 1.. {
        let _ = std::fs::remove_dir_all(sandbox.home());
        files.iter().for_each(|file| sandbox.write(file, OLD));
        let output = sandbox.run_with_fault("kill", count, &["unciv", "fix", "mod", "--docs", DOCS, "--base", BASE]);
        assert!(output.status.signal().is_some(), "no kill came between the two files");
        assert_eq!(sandbox.names_in("mod"), ["UnitPromotions.json", "Units.json"]);
        if fixed() == 1 {
            break;
        }
    }
    let mut app = Terminal::run(&sandbox, &[BINARY, "unciv", "edit", "mod", "--docs", DOCS]);
    app.sees("Gnat").send("u").sees("Undone: Made 2 fixes");
    assert_eq!(fixed(), 0);
}

#[test]
fn a_migration_that_is_killed_at_any_rename_is_finished_by_the_next_run() {
    let expected = with_data_directory("release-2/data").run("history --format json").out;
    let compiled = Sandbox::new();
    compiled.run_with_fault("none", 0, &["--version"]);
    for count in (1..).step_by(crate::safety::soak(5, 1)) {
        let sandbox = with_data_directory("release-2/data");
        std::fs::copy(compiled.path("faults.so"), sandbox.path("faults.so")).unwrap();
        if sandbox.run_with_fault("kill", count, &["history"]).status.success() {
            assert!(count > 30);
            break;
        }
        assert_eq!(sandbox.run("history --format json").out, expected, "at rename {count}");
        assert!(!sandbox.home().join("history").exists());
    }
}
