//! Going back to a backup, by choice or because the library cannot be read.

use super::dialog::{self, item};
use super::libraries;
use super::session::Session;
use super::shell::{Host, Nav};
use crate::compose::Status;
use crate::roster::change::delta::Change;
use crate::store::Store;
use crate::store::backups::Backup;

fn restore(session: &mut Session, backup: &Backup) -> Nav<Session> {
    let (home, path) = (session.store.home.clone(), session.store.path.clone());
    match home
        .restore(&path, backup)
        .and_then(|aside| Ok((aside, Store::open(&home, &path)?)))
    {
        Ok((aside, store)) => {
            if session.trouble.is_none() {
                session.history.record(
                    "Restored a backup".into(),
                    Change::between(session.store.library(), store.library()),
                );
            }
            session.switch_to(store);
            let kept = aside.map_or("What was here is now backup 1.".into(), |aside| {
                format!("The unreadable file is kept as {}.", aside.display())
            });
            session.notices.say(format!("Restored. {kept}"));
        }
        Err(error) => session.notices.complain(error),
    }
    Nav::Stay
}

pub fn menu(session: &mut Session) -> Nav<Session> {
    let choice = |backup: Backup| {
        let (label, content) = (
            format!("Restore from {} ({})", backup.age(), backup.reason),
            backup.read(),
        );
        let choice = item(label, move |session| restore(session, &backup));
        match content {
            Ok((_, size)) => choice.detail(size),
            Err(error) => choice.status(Status::refused(error.to_string())),
        }
    };
    let mut choices: Vec<_> = session
        .store
        .home
        .backups(&session.store.path)
        .into_iter()
        .map(choice)
        .collect();
    let Some(trouble) = &session.trouble else {
        let text = if choices.is_empty() {
            "There are none yet."
        } else {
            "What is here now is backed up first."
        };
        choices.insert(0, item("Stay as it is", |_| Nav::Stay));
        return dialog::menu("Backups", text, choices);
    };
    let offer = if choices.is_empty() {
        "There is no backup of it."
    } else {
        "Restoring keeps a copy of it."
    };
    choices.push(item(
        "I have mended the file; read it again",
        |session: &mut Session| {
            session.poll();
            if session.trouble.is_some() {
                menu(session)
            } else {
                Nav::Stay
            }
        },
    ));
    choices.push(item("Open another library", libraries::menu));
    dialog::menu(
        "This library cannot be read",
        format!("{trouble}.\nThe file is left as it is. {offer}"),
        choices,
    )
}
