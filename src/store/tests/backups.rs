//! No accident pushes a good backup out.

use std::fs;

use super::{Desk, HOUR, commit};
use crate::store::backups::{Backup, Occasion};

impl Desk {
    fn backups(&self) -> Vec<Backup> {
        self.home.backups_of(&self.path()).list()
    }

    fn backup_contents(&self) -> Vec<Vec<u8>> {
        self.backups().iter().map(|backup| backup.read().unwrap().0).collect()
    }

    /// With a routine backup for each.
    fn save_daily(&self, days: i64) {
        for day in 0..days {
            self.move_clock(24 * HOUR);
            self.open().set_budget(20 + day);
        }
    }
}

#[test]
fn whatever_was_listed_is_still_there_after_a_restore_over_damage() {
    let desk = Desk::new();
    desk.save_daily(20);
    fs::write(desk.path(), "").unwrap();
    let listed = desk.backup_contents();
    let mut store = crate::store::Store::unread(&desk.home, &desk.home.first_library()).unwrap();
    commit(store.restore(&desk.backups()[1]));
    assert_eq!(desk.bytes(), listed[1]);
    let kept = desk.backup_contents();
    assert!(listed.iter().all(|content| kept.contains(content)));
}

#[test]
fn a_backup_that_is_dated_ahead_causes_no_pruning() {
    let desk = Desk::new();
    desk.save_daily(14);
    let listed = desk.backups();
    desk.move_clock(-HOUR);
    for budget in 40..65 {
        desk.open().set_budget(budget);
    }
    assert_eq!(desk.backups(), listed);
}

#[test]
fn refused_writes_leave_the_backups_as_they_are() {
    let desk = Desk::new();
    desk.save_daily(3);
    let listed = desk.backups();
    let mut permissions = desk.path().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path(), permissions).unwrap();
    for _ in 0..21 {
        let mut store = desk.open();
        let prepared = store.prepare(|_, library| Ok(library.units.pop()));
        assert!(prepared.unwrap().1.backed_up(Occasion::Patch).commit().is_err());
    }
    assert_eq!(desk.backups(), listed);
    assert_eq!(desk.open().labels().len(), 3);
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_backups_and_history() {
    use std::os::unix::fs::PermissionsExt;

    use crate::store::disk::files_in;

    let desk = Desk::new();
    fs::set_permissions(desk.path(), fs::Permissions::from_mode(0o600)).unwrap();
    desk.save_daily(2);
    let history = desk.folder_on("history");
    let mut files = [
        files_in(&desk.folder_on("backups")),
        files_in(&history.join("steps")),
        files_in(&history),
    ]
    .concat();
    files.retain(|file| file.is_file() && file.metadata().unwrap().len() > 0);
    files.push(desk.path());
    assert_eq!(files.len(), 8, "{files:#?}");
    for file in files {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{file:?}");
    }
}

/// As another user's would be. Root may write to it all the same.
#[cfg(unix)]
#[test]
fn a_lock_file_that_cannot_be_written_to_still_locks() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    let lock = crate::store::lock::path_for(&desk.path());
    fs::write(&lock, "").unwrap();
    fs::set_permissions(&lock, fs::Permissions::from_mode(0o444)).unwrap();
    assert_eq!(desk.open().set_budget(12).label.unwrap(), "Budget 14 → 12");
}
