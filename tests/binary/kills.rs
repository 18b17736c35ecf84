//! Processes that are killed in the middle of a change. `KITSMITH_SOAK=1` kills many more.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::Signal;

use crate::safety::{icons, soak};
use crate::{BINARY, Sandbox};

const IMPORT: &str = "-l big.json import more.json";

/// A library, an import that makes it larger, and the library before and after that.
fn prepare() -> (Sandbox, String, String) {
    let sandbox = Sandbox::new();
    sandbox.write("some.json", icons((0..300).map(|number| format!("icon-{number}"))));
    sandbox.write("more.json", icons((0..60).map(|number| format!("more-{number}"))));
    sandbox.run("-l big.json import some.json").gives(0, "added");
    let old = sandbox.read("big.json");
    sandbox.run(IMPORT).gives(0, "added");
    let new = sandbox.read("big.json");
    sandbox.run("-l big.json undo").gives(0, "Undid");
    (sandbox, old, new)
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.path().is_dir() {
            files.extend(files_under(&entry.path()))
        } else {
            files.push(entry.path())
        }
    }
    files
}

/// What is being written, going by the temporary file that every write starts as.
fn write_in_hand(sandbox: &Sandbox) -> Option<(&'static str, PathBuf)> {
    for file in files_under(&sandbox.path("")) {
        let name = file.file_name().unwrap().to_str().unwrap();
        if !name.ends_with(".kitsmith-tmp") {
            continue;
        }
        let path = file.to_str().unwrap();
        let folders = [("/operations/", "step"), ("/versions/", "copy"), ("/log/", "latest")];
        let what = folders
            .iter()
            .find(|(folder, _)| path.contains(folder))
            .map_or("library", |(_, what)| what);
        return Some((what, file));
    }
    None
}

/// Either the import has happened and is the newest step, or neither. Leaves the old library.
fn assert_agreement(sandbox: &Sandbox, old: &str, new: &str) {
    let library = sandbox.read("big.json");
    let history = sandbox.run("-l big.json history").out;
    let newest = history.lines().next().unwrap();
    assert!(
        !history.contains("Outside") && !history.contains("damaged"),
        "{history}"
    );
    if library == new {
        assert!(newest.contains("Import") && !newest.contains("Undid"), "{newest}");
        sandbox.run("-l big.json undo").gives(0, "Undid: Import");
    } else {
        assert!(newest.contains("Undid: Import"), "{newest}");
    }
    assert!(
        sandbox.read("big.json") == old,
        "the library is neither the old nor the new"
    );
}

/// Counts the write that a kill has cut short, if any, and clears its remains away.
fn note_landing(sandbox: &Sandbox, landings: &mut BTreeMap<&'static str, usize>) {
    let landing = write_in_hand(sandbox);
    *landings
        .entry(landing.as_ref().map_or("between writes", |(what, _)| what))
        .or_default() += 1;
    if let Some((_, file)) = landing {
        fs::remove_file(file).unwrap();
    }
}

/// A limit on the size of files has the system kill a process in the middle of the write that passes it.
#[test]
fn a_kill_at_a_random_byte_of_a_write_leaves_the_library_and_its_history_agreeing() {
    let (sandbox, old, new) = prepare();
    let mut random = fastrand::Rng::with_seed(14);
    let mut landings = BTreeMap::new();
    for _ in 0..soak(20, 200) {
        let blocks = random.usize(1..new.len() / 512);
        let script = format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\" {IMPORT}");
        let mut import = Command::new("sh");
        import
            .args(["-c", &script, BINARY])
            .current_dir(sandbox.path(""))
            .env("KITSMITH_HOME", sandbox.home());
        assert_eq!(import.output().unwrap().status.signal(), Some(Signal::XFSZ.as_raw()));
        note_landing(&sandbox, &mut landings);
        assert_agreement(&sandbox, &old, &new);
    }
    println!("{landings:?}");
    assert!(
        landings.contains_key("step") && landings.contains_key("library"),
        "{landings:?}"
    );
    assert!(!landings.contains_key("between writes"), "{landings:?}");
}

/// The kill comes as soon as a write is seen to be under way, or the library to have been replaced, which a limit
/// on size cannot reach. Where it lands depends on the machine, so only the agreement is asserted.
#[test]
fn a_kill_during_any_of_the_writes_leaves_them_agreeing_too() {
    let (sandbox, old, new) = prepare();
    let arguments: Vec<&str> = IMPORT.split(' ').collect();
    let is_replaced = || sandbox.path("big.json").metadata().unwrap().len() == new.len() as u64;
    let mut landings = BTreeMap::new();
    for awaited in ["step", "library", "copy", "latest", "replacement"]
        .iter()
        .cycle()
        .take(soak(10, 500))
    {
        let mut import = sandbox.command(&arguments).spawn().unwrap();
        while import.try_wait().unwrap().is_none() {
            let has_come = match *awaited {
                "replacement" => is_replaced(),
                _ => write_in_hand(&sandbox).is_some_and(|(what, _)| what == *awaited),
            };
            if has_come {
                import.kill().unwrap();
                break;
            }
        }
        if import.wait().unwrap().signal().is_some() {
            note_landing(&sandbox, &mut landings);
        }
        assert_agreement(&sandbox, &old, &new);
    }
    println!("{landings:?}");
}
