//! Writing mends into a mod's files.

use super::check::{CheckedMod, Site, check};
use super::files::File;
use super::{Docs, Mod};
use crate::notation::edits::{self, Edit};
use crate::notation::gdx::quoted;
use crate::store::log::Rewrite;

/// A mended unique may define a name, such as a Great Person's, that makes another's mend sure.
const MOST_ROUNDS: usize = 5;

/// The mod with every sure mend made.
pub struct Fixed {
    pub after: Mod,
    pub checked: CheckedMod,
    pub mends: usize,
    /// Why a file with sure mends was left alone.
    pub refusals: Vec<String>,
}

impl Site {
    pub fn edit(&self) -> Option<Edit> {
        let texts: Vec<String> = self.mend.as_ref()?.texts.iter().map(|text| quoted(text)).collect();
        Some(Edit::replace(self.span.clone(), texts.join(", ")))
    }

    pub fn is_sure(&self) -> bool {
        self.mend.as_ref().is_some_and(|mend| mend.doubt.is_none())
    }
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
            ..Mod::default()
        };
        self.refusals.clear();
        for (index, file) in before.files.iter().enumerate() {
            let sure = self
                .checked
                .sites
                .iter()
                .filter(|site| site.file == index && site.is_sure());
            let edits: Vec<Edit> = sure.filter_map(Site::edit).collect();
            let count = edits.len();
            let added = file.encode(&edits::apply(&file.text, edits)).and_then(|bytes| {
                after
                    .add(&file.path, bytes)
                    .map_err(|error| format!("{}: {error}", file.name))
            });
            match added {
                Ok(()) => self.mends += count,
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

pub fn fix(docs: &Docs, the_mod: &Mod, base: Option<&Mod>) -> Fixed {
    let mut fixed = Fixed {
        after: Mod::default(),
        checked: check(docs, the_mod, base),
        mends: 0,
        refusals: Vec::new(),
    };
    let mut latest = None;
    for _ in 0..MOST_ROUNDS {
        let mends_so_far = fixed.mends;
        let after = fixed.next_round(latest.as_ref().unwrap_or(the_mod));
        fixed.checked = check(docs, &after, base);
        latest = Some(after);
        if fixed.mends == mends_so_far {
            break;
        }
    }
    fixed.after = latest.unwrap_or_default();
    fixed
}
