//! The stamps of all the files that the result for a case depends on.

use crate::corpus::layout::Case;
use crate::disk::Stamp;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stamps {
    pub input: Option<Stamp>,
    pub out: Option<Stamp>,
    /// A hash of the names and stamps of the snapshot, the expected answers, the backups and the
    /// inputs that collide with this one. A daemon keeps this for every input, so it has to be small.
    pub companions: u64,
    /// Whether one of the files could change and keep its stamp.
    pub is_coarse: bool,
}

impl Stamps {
    pub fn of(case: &Case) -> Self {
        let input = Stamp::of(&case.input);
        let out = Stamp::of(&case.out());
        let mut is_coarse = input.is_some_and(Stamp::is_coarse);
        let mut hasher = DefaultHasher::new();
        let others = [
            &case.expected,
            &case.backups,
            &case.answers_to,
            &case.shares_out,
            &case.shares_snapshot,
        ];
        for path in others.into_iter().flatten().chain([&case.snapshot]) {
            let stamp = Stamp::of(path);
            is_coarse |= stamp.is_some_and(Stamp::is_coarse);
            path.as_os_str().hash(&mut hasher);
            stamp.hash(&mut hasher);
        }
        Self { input, out, companions: hasher.finish(), is_coarse }
    }
}
