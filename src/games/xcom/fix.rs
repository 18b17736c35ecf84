//! The fixes that leave no doubt about what was meant.

use super::{File, Sdk, examine};
use crate::model::Finding;
use crate::notation::edits;

/// One fix may uncover another.
const MOST_ROUNDS: usize = 5;

/// What to write where a mode is missing. Such a list replaces today, and only its writer knows if it should.
#[derive(Clone, Copy, PartialEq)]
pub enum MissingModes {
    Leave,
    Merge,
    AsToday,
}

pub struct Fixed {
    pub file: File,
    pub fixes: usize,
}

fn choose(finding: &mut Finding, modes: MissingModes) {
    let fix = &mut finding.fix;
    if modes != MissingModes::Leave && !fix.alternatives.is_empty() {
        fix.edits = fix.choice(usize::from(modes == MissingModes::AsToday)).to_vec();
        fix.doubt = None;
    }
}

pub fn fix(file: &File, modes: MissingModes) -> Fixed {
    let mut fixed = Fixed {
        file: file.with_text(file.text.clone()),
        fixes: 0,
    };
    for _ in 0..MOST_ROUNDS {
        let mut findings = examine(&fixed.file, &Sdk::default()).into_fixable();
        for finding in &mut findings {
            choose(finding, modes);
        }
        let (text, count) = edits::apply_sure_fixes(&fixed.file.text, &findings);
        if count == 0 {
            break;
        }
        fixed.file = file.with_text(text);
        fixed.fixes += count;
    }
    fixed
}
