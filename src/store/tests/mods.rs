//! Steps that change another game's files.

use std::path::Path;
use std::rc::Rc;

use crate::store::document::Document;
use crate::store::log::Rewrite;
use crate::testing::memory::Computer;

const FILES: [&str; 3] = ["/mod/jsons/Units.json", "/mod/jsons/Techs.json", "/mod/jsons/New.json"];

fn open(computer: &Rc<Computer>) -> Document {
    Document::of(&computer.home(), Path::new("/mod"))
}

fn contents(computer: &Computer) -> [Option<Vec<u8>>; 3] {
    FILES.map(|file| computer.storage().read_if_there(file.as_ref()).unwrap())
}

/// A mod with two files, and a step that changes both and makes a third.
fn mod_and_step() -> (Rc<Computer>, Vec<Rewrite>) {
    let computer = Computer::new();
    computer.put(FILES[0], "units");
    computer.put(FILES[1], "techs");
    let rewrite = |(file, before): (&str, _)| Rewrite {
        path: file.into(),
        before,
        after: Some(format!("fixed {file}").into()),
    };
    let rewrites = FILES.into_iter().zip(contents(&computer)).map(rewrite).collect();
    (computer, rewrites)
}

#[test]
fn a_fix_that_is_killed_at_any_point_has_changed_nothing_or_is_a_step_to_undo() {
    let mut files_changed = Vec::new();
    for changes in 0..13 {
        let (computer, rewrites) = mod_and_step();
        let original = contents(&computer);
        computer.changes_left.set(Some(changes));
        let _ = open(&computer).rewrite("Made 3 fixes", &rewrites);
        computer.changes_left.set(None);
        computer.cut_the_power();

        let left = contents(&computer);
        files_changed.push((0..3).filter(|index| left[*index] != original[*index]).count());
        let undone = open(&computer).undo().map_err(|error| error.to_string());
        if left == original {
            assert_eq!(undone.unwrap_err(), "There is nothing to undo.");
        } else {
            assert_eq!(undone.unwrap(), "Made 3 fixes");
            assert_eq!(contents(&computer), original);
            open(&computer).redo().unwrap();
            assert_eq!(contents(&computer), left);
        }
    }
    files_changed.dedup();
    assert_eq!(files_changed, [0, 1, 2, 3]);
}

#[test]
fn undo_writes_over_no_later_change_and_says_where_the_copies_are() {
    let (computer, rewrites) = mod_and_step();
    let copies = open(&computer).rewrite("Made 3 fixes", &rewrites).unwrap();
    assert_eq!(
        copies.iter().map(|copy| computer.text(copy)).collect::<Vec<_>>(),
        ["units", "techs"]
    );
    computer.put(FILES[1], "by hand");
    let before = contents(&computer);
    let refusal = open(&computer).undo().unwrap_err().to_string();
    assert!(
        refusal.contains("was changed elsewhere") && refusal.contains("versions"),
        "{refusal}"
    );
    assert_eq!(contents(&computer), before);
}
