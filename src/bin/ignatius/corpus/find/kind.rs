//! What one file under a PATH is. A survey and the daemon both ask here.

use super::content::is_expected_answer;
use crate::corpus::layout::{Case, Listings, Role, Root};
use crate::sys;
use std::collections::HashMap;
use std::path::Path;

pub enum Kind {
    Input(Box<Case>),
    /// It is named as an expected answer.
    Answer,
    /// Its name says nothing, so it may be a stray.
    Unknown,
    /// It is named as one of the files that we write.
    Generated,
}

impl Kind {
    pub fn of(path: &Path, root: &Root, listings: &mut Listings) -> Self {
        if listings.is_input(path) {
            let case = Box::new(Case::locate(path, root, listings));
            return if is_expected_answer(&case) { Self::Answer } else { Self::Input(case) };
        }
        match Role::of(path) {
            Role::Expected => Self::Answer,
            Role::Input | Role::Bare | Role::Other => Self::Unknown,
            Role::Out | Role::ErrorFile | Role::Snapshot | Role::Pending | Role::Temporary => {
                Self::Generated
            }
        }
    }
}

/// Finds the inputs that only letter case tells from an earlier one.
#[derive(Default)]
pub struct Namesakes {
    first_inputs: HashMap<Box<[u8]>, Box<Path>>,
}

impl Namesakes {
    pub fn mark(&mut self, case: &mut Case) {
        let input = case.input.as_path();
        let first = self.first_inputs.entry(key(input)).or_insert_with(|| input.into());
        if **first != *input && case.shares_out.is_empty() && first.exists() {
            case.namesake = Some(first.clone());
        }
    }

    pub fn forget(&mut self, input: &Path) {
        if self.first_inputs.get(&key(input)).is_some_and(|first| **first == *input) {
            self.first_inputs.remove(&key(input));
        }
    }
}

fn key(input: &Path) -> Box<[u8]> {
    sys::lower_case(input.with_extension("").as_os_str()).into()
}
