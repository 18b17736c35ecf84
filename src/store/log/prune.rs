//! Dropping a log's oldest steps.

use foldhash::HashSet;

use super::{Entry, Kind, LockedLog, Operation, Role, Version, starts_a_folder};

#[derive(Clone, Copy)]
pub struct Limits {
    /// At least this many are kept, unless they pass `bytes`.
    pub steps: usize,
    /// Of the steps and their whole copies.
    pub bytes: u64,
}

pub const LIMITS: Limits = Limits {
    steps: 2000,
    bytes: 1 << 30,
};

impl LockedLog {
    /// The newest step always stays. So do the first version that was seen, and every export: it cannot be known
    /// that nobody will still send one back.
    pub(in crate::store) fn prune(&self, limits: Limits) {
        let entries: Vec<(Entry, Option<Operation>)> =
            self.entries().map(|entry| (entry, self.operation(entry))).collect();
        let Some(oldest_kept) = self.oldest_step_to_keep(&entries, limits) else {
            return;
        };
        let reversed = self.reversed_steps(0);
        let mut needed: HashSet<&Version> = HashSet::default();
        let mut unneeded = Vec::new();
        // Oldest first, so that a kill leaves no gap.
        for (entry, operation) in entries.iter().rev() {
            let is_dropped = match (entry.role, operation.as_ref().map(|operation| &operation.kind)) {
                // Without its step, nothing would say any more that the import was taken back.
                (_, Some(Kind::Received { receipt, .. })) => receipt
                    .step
                    .is_some_and(|step| step < oldest_kept && reversed.contains(&step)),
                (Role::Exchange, _) => false,
                (Role::Seen, _) if entry.id == 1 => false,
                _ => entry.id < oldest_kept,
            };
            let versions = operation.iter().flat_map(Operation::versions);
            if is_dropped && self.remove(*entry).is_ok() {
                unneeded.extend(versions);
            } else {
                needed.extend(versions);
            }
        }
        let storage = self.storage();
        for version in unneeded.into_iter().filter(|version| !needed.contains(version)) {
            storage.remove_if_possible(&self.version_folder(version));
        }
        storage.remove_temporaries(&self.folder, "");
        for folder in storage.files_in(&self.folder.join("operations")) {
            storage.remove_temporaries(&folder, "");
            if storage.list(&folder).is_ok_and(|files| files.is_empty()) {
                storage.remove_if_possible(&folder);
            }
        }
    }

    /// `None` while the log is within its limits. `entries` are newest first.
    fn oldest_step_to_keep(&self, entries: &[(Entry, Option<Operation>)], limits: Limits) -> Option<u64> {
        let mut oldest_kept = None;
        let mut is_full = false;
        let mut bytes = 0;
        let mut counted: HashSet<&Version> = HashSet::default();
        let steps = entries.iter().filter(|(entry, _)| entry.role == Role::Step);
        for (count, (entry, operation)) in (1..).zip(steps) {
            bytes += self.storage().size(&self.path_of(*entry));
            for version in operation.iter().flat_map(Operation::versions) {
                if counted.insert(version) {
                    bytes += self.copy_path(version).map_or(0, |path| self.storage().size(&path));
                }
            }
            if oldest_kept.is_some() && (is_full || bytes > limits.bytes) {
                return oldest_kept;
            }
            oldest_kept = Some(entry.id);
            // The log then still starts with a whole copy.
            is_full = count >= limits.steps && operation.as_ref().is_some_and(starts_a_folder);
        }
        None
    }
}
