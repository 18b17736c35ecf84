//! Making the sure fixes in a mod's files.

use super::check::{CheckedMod, check_listing};
use super::files::File;
use super::{Docs, Mod};
use crate::notation::edits;
use crate::store::log::Rewrite;

/// A fixed unique may define a name, such as a Great Person's, that makes another's fix sure.
const MOST_ROUNDS: usize = 5;

/// The mod with every sure fix made.
pub struct Fixed {
    pub after: Mod,
    pub checked: CheckedMod,
    pub fixes: usize,
    /// Why a file with sure fixes was left alone.
    pub refusals: Vec<String>,
}

impl File {
    pub fn rewrite(&self, text: &str) -> Result<Rewrite, String> {
        Ok(Rewrite {
            path: self.path.clone(),
            before: Some(self.bytes.clone()),
            after: Some(self.encode(text)?),
        })
    }
}

impl Fixed {
    fn next_round(&mut self, before: &Mod) -> Mod {
        let mut after = Mod {
            folder: before.folder.clone(),
            unreadable: before.unreadable.clone(),
            file_findings: before.file_findings.clone(),
            ..Mod::default()
        };
        self.refusals.clear();
        for (index, file) in before.files.iter().enumerate() {
            let (text, count) = edits::apply_sure_fixes(&file.text, self.checked.findings_in(index));
            let added = file.encode(&text).and_then(|bytes| {
                after
                    .add(&file.path, bytes)
                    .map_err(|error| format!("{}: {error}", file.name))
            });
            match added {
                Ok(()) => self.fixes += count,
                Err(reason) => {
                    self.refusals.extend((count > 0).then_some(reason));
                    let _ = after.add(&file.path, file.bytes.clone());
                }
            }
        }
        after
    }

    /// Each file that changes, before and after.
    pub fn changed<'a>(&'a self, before: &'a Mod) -> impl Iterator<Item = (&'a File, &'a File)> {
        let pairs = before.files.iter().zip(&self.after.files);
        pairs.filter(|(old, new)| old.bytes != new.bytes)
    }
}

pub fn fix(docs: &Docs, the_mod: &Mod, bases: &[Mod]) -> Fixed {
    let check = |the_mod: &Mod| check_listing(usize::MAX, docs, the_mod, bases);
    let mut fixed = Fixed {
        after: Mod::default(),
        checked: check(the_mod),
        fixes: 0,
        refusals: Vec::new(),
    };
    let mut latest = None;
    for _ in 0..MOST_ROUNDS {
        let fixes_so_far = fixed.fixes;
        let after = fixed.next_round(latest.as_ref().unwrap_or(the_mod));
        fixed.checked = check(&after);
        latest = Some(after);
        if fixed.fixes == fixes_so_far {
            break;
        }
    }
    fixed.after = latest.unwrap_or_default();
    fixed
}
