//! Going back to a backup, by choice or because the library cannot be read.

use super::dialog::{self, Item, dismiss, item};
use super::libraries;
use super::screen::{Host, Nav};
use super::session::Session;
use crate::compose::Status;
use crate::roster::change::delta::Change;
use crate::store::backups::Backup;
use crate::store::{Error, Store};

fn restore(session: &mut Session, backup: &Backup) -> Result<(), Error> {
    let aside = session.store.home.restore(&session.store.path, backup)?;
    let store = Store::open(&session.store.home, &session.store.path)?;
    if session.trouble.is_none() {
        let change = Change::between(session.store.library(), store.library());
        session.history.record("Restored a backup".into(), change);
    }
    session.switch_to(store);
    session.notices.say(match aside {
        Some(aside) => format!("Restored. The unreadable file is kept as {}.", aside.display()),
        None => "Restored. What was here is now backup 1.".into(),
    });
    Ok(())
}

fn backup_item(backup: Backup) -> Item<Session> {
    let label = format!("Restore from {} ({})", backup.age(), backup.reason);
    let content = backup.read();
    let choice = item(label, move |session| match restore(session, &backup) {
        Ok(()) => Nav::Stay,
        Err(error) => session.refuse(error),
    });
    match content {
        Ok((_, size)) => choice.detail(size),
        Err(error) => choice.status(Status::refused(error.to_string())),
    }
}

fn read_again(session: &mut Session) -> Nav<Session> {
    session.poll();
    if session.trouble.is_some() {
        menu(session)
    } else {
        Nav::Stay
    }
}

pub fn menu(session: &mut Session) -> Nav<Session> {
    let backups = session.store.home.backups(&session.store.path);
    let mut items: Vec<_> = backups.into_iter().map(backup_item).collect();
    let Some(trouble) = &session.trouble else {
        let text = if items.is_empty() {
            "There are none yet."
        } else {
            "What is here now is backed up first."
        };
        items.insert(0, dismiss("Stay as it is"));
        return dialog::menu("Backups", text, items);
    };
    let offer = if items.is_empty() {
        "There is no backup of it."
    } else {
        "Restoring keeps a copy of it."
    };
    items.push(item("I have mended the file; read it again", read_again));
    items.push(item("Open another library", libraries::menu));
    dialog::menu(
        "This library cannot be read",
        format!("{trouble}.\nThe file is left as it is. {offer}"),
        items,
    )
}
