//! Other games' files, which Kitsmith changes in place. The data directory keeps a copy of both sides of each change.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::home::escape;
use super::{Error, Home, Operation, disk, lock};
use crate::notation::bytes::decode;
use crate::notation::json;
use crate::roster::Refusal;

const MOST_STEPS: usize = 500;

/// `None` stands for a file that does not exist.
pub struct Rewrite {
    pub path: PathBuf,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    format: i64,
    label: String,
    files: Vec<PathBuf>,
    is_undone: bool,
}

/// What is kept for one mod or file.
pub struct Workshop {
    folder: PathBuf,
}

pub fn bytes_if_there(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match disk::read(path) {
        Err(Error::Io(_, _, cause)) if cause.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn refusal(reason: String) -> Error {
    Refusal::Because(reason).into()
}

impl Rewrite {
    fn check(&self) -> Result<(), Error> {
        if bytes_if_there(&self.path)? != self.before {
            let path = self.path.display();
            return Err(refusal(format!(
                "{path} was changed elsewhere, so nothing was written."
            )));
        }
        disk::check_writable(&self.path)
    }

    fn write(&self) -> Result<(), Error> {
        match &self.after {
            Some(bytes) => disk::write_durably(&self.path, bytes),
            None => fs::remove_file(&self.path).map_err(Error::io(Operation::Write, &self.path)),
        }
    }

    fn reversed(&self) -> Rewrite {
        Rewrite {
            path: self.path.clone(),
            before: self.after.clone(),
            after: self.before.clone(),
        }
    }
}

/// All of them or, as far as the disk allows, none.
fn write_all(rewrites: &[Rewrite]) -> Result<(), Error> {
    for (index, rewrite) in rewrites.iter().enumerate() {
        if let Err(error) = rewrite.write() {
            for written in &rewrites[..index] {
                let _ = written.reversed().write();
            }
            return Err(error);
        }
    }
    Ok(())
}

/// Files of one name from several folders are told apart by a number.
fn copy_path(step: &Path, side: &str, files: &[PathBuf], index: usize) -> PathBuf {
    let name = files[index].file_name().unwrap_or_default();
    if files[..index].iter().any(|earlier| earlier.file_name() == Some(name)) {
        return step.join(side).join(index.to_string()).join(name);
    }
    step.join(side).join(name)
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    let bytes =
        serde_json::to_vec_pretty(value).map_err(|cause| Error::Io(Operation::Write, path.into(), cause.into()))?;
    disk::write_quickly(path, &bytes)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    json::parse(&decode(&disk::read(path).ok()?)).ok()
}

impl Workshop {
    pub fn of(home: &Home, subject: &Path) -> Workshop {
        let subject = disk::resolve(subject);
        let name = escape(&subject.file_name().unwrap_or_default().to_string_lossy());
        let hash = crc32fast::hash(subject.as_os_str().as_encoded_bytes());
        Workshop {
            folder: home.root().join("mods").join(format!("{name}-{hash:08x}")),
        }
    }

    pub fn recall<T: DeserializeOwned + Default>(&self) -> T {
        read_json(&self.folder.join("memory.json")).unwrap_or_default()
    }

    pub fn remember(&self, memory: &impl Serialize) -> Result<(), Error> {
        write_json(&self.folder.join("memory.json"), memory)
    }

    /// Keeps two of Kitsmith's windows from writing at once.
    fn lock(&self) -> Result<lock::Lock, Error> {
        let steps = self.folder.join("steps");
        disk::make_folder_for(&steps)?;
        lock::within(std::time::Duration::from_secs(2), &steps)
    }

    /// Each one's folder, oldest first.
    fn step_folders(&self) -> Vec<PathBuf> {
        disk::files_in(&self.folder.join("steps"))
    }

    fn steps(&self) -> impl DoubleEndedIterator<Item = (PathBuf, Step)> {
        let with_step = |folder: PathBuf| read_json(&folder.join("step.json")).map(|step| (folder, step));
        self.step_folders().into_iter().filter_map(with_step)
    }

    fn forget_old_steps(&self) {
        let undone = self.steps().filter(|(_, step)| step.is_undone);
        let mut gone: Vec<PathBuf> = undone.map(|(folder, _)| folder).collect();
        // The first holds the files as they were before Kitsmith touched them.
        gone.extend(self.step_folders().into_iter().skip(1).rev().skip(MOST_STEPS));
        for folder in gone {
            let _ = fs::remove_dir_all(folder);
        }
    }

    /// Writes the files, unless one is no longer as it was read. Returns the folder with their old versions.
    pub fn change(&self, label: &str, rewrites: &[Rewrite]) -> Result<PathBuf, Error> {
        let _lock = self.lock()?;
        rewrites.iter().try_for_each(Rewrite::check)?;
        let number = |folder: &PathBuf| folder.file_name()?.to_str()?.parse::<u32>().ok();
        let last = self.step_folders().iter().filter_map(number).max().unwrap_or(0);
        let folder = self.folder.join("steps").join(format!("{:06}", last.saturating_add(1)));
        let step = Step {
            format: 1,
            label: label.to_owned(),
            files: rewrites.iter().map(|rewrite| disk::resolve(&rewrite.path)).collect(),
            is_undone: false,
        };
        for (index, rewrite) in rewrites.iter().enumerate() {
            if let Some(bytes) = &rewrite.before {
                disk::write_private_durably(&copy_path(&folder, "before", &step.files, index), bytes)?;
            }
            if let Some(bytes) = &rewrite.after {
                disk::write_quickly(&copy_path(&folder, "after", &step.files, index), bytes)?;
            }
        }
        write_all(rewrites)?;
        write_json(&folder.join("step.json"), &step)?;
        self.forget_old_steps();
        Ok(folder.join("before"))
    }

    /// Returns the step's label.
    pub fn undo(&self) -> Result<String, Error> {
        let _lock = self.lock()?;
        match self.steps().rfind(|(_, step)| !step.is_undone) {
            Some((folder, step)) => turn(&folder, step),
            None => Err(refusal("There is nothing to undo.".into())),
        }
    }

    pub fn redo(&self) -> Result<String, Error> {
        let _lock = self.lock()?;
        match self.steps().find(|(_, step)| step.is_undone) {
            Some((folder, step)) => turn(&folder, step),
            None => Err(refusal("There is nothing to redo.".into())),
        }
    }
}

/// Undoes a step, or redoes one that is undone.
fn turn(folder: &Path, mut step: Step) -> Result<String, Error> {
    let mut rewrites = Vec::new();
    for (index, path) in step.files.iter().enumerate() {
        let forwards = Rewrite {
            path: path.clone(),
            before: bytes_if_there(&copy_path(folder, "before", &step.files, index))?,
            after: bytes_if_there(&copy_path(folder, "after", &step.files, index))?,
        };
        rewrites.push(if step.is_undone { forwards } else { forwards.reversed() });
    }
    if let Err(error) = rewrites.iter().try_for_each(Rewrite::check) {
        let copies = folder.display();
        return Err(refusal(format!("{error} The file's earlier versions are in {copies}.")));
    }
    write_all(&rewrites)?;
    step.is_undone = !step.is_undone;
    write_json(&folder.join("step.json"), &step)?;
    Ok(step.label)
}
