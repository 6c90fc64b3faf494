//! The stamps of all the files of a case. A daemon keeps them for every input, so they are small.

use crate::corpus::layout::Case;
use crate::disk::{ContentStamp, Stamp};
use std::hash::{DefaultHasher, Hash, Hasher};

/// The [`Stamp`]s of all the files of a case. If they are the same, so is its outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamps {
    pub input: Option<ContentStamp>,
    pub input_size: u64,
    /// Whether no input is there. One that only cannot be read is not gone.
    pub is_gone: bool,
    /// A hash of the names and whole stamps of the files that the result depends on: the input, the
    /// snapshot, the expected answers and the inputs that collide with this one.
    pub sources: u64,
    /// How many of the files behind `sources` exist.
    pub source_count: u16,
    /// Whether one of those files has so coarse a clock that it could change and keep its stamp.
    pub is_coarse: bool,
    pub out: Option<ContentStamp>,
    pub pending: Option<ContentStamp>,
    pub error_file: Option<ContentStamp>,
}

impl Stamps {
    pub fn of(case: &Case) -> Self {
        let input = Stamp::of(&case.input);
        let mut stamps = Self {
            input: input.map(Stamp::of_content),
            input_size: input.map_or(0, |stamp| stamp.size),
            is_gone: !input.is_some_and(|stamp| stamp.is_file) && case.is_gone(),
            out: Stamp::of(&case.out()).map(Stamp::of_content),
            pending: Stamp::of(&case.pending()).map(Stamp::of_content),
            error_file: Stamp::of(&case.error_file()).map(Stamp::of_content),
            ..Self::default()
        };
        let mut hasher = DefaultHasher::new();
        case.location.hash(&mut hasher);
        stamps.add_source(input, &mut hasher);
        let others = [&case.expected, &case.answers_to, &case.shares_out, &case.shares_snapshot];
        for path in others.into_iter().flatten().chain([&case.snapshot]) {
            path.as_os_str().hash(&mut hasher);
            stamps.add_source(Stamp::of(path), &mut hasher);
        }
        Self { sources: hasher.finish(), ..stamps }
    }

    fn add_source(&mut self, stamp: Option<Stamp>, hasher: &mut DefaultHasher) {
        stamp.hash(hasher);
        self.source_count = self.source_count.saturating_add(stamp.is_some().into());
        self.is_coarse |= stamp.is_some_and(Stamp::is_coarse);
    }

    /// Whether the case had more files `earlier`.
    pub fn has_lost_a_file(&self, earlier: &Self) -> bool {
        self.file_count() < earlier.file_count()
    }

    fn file_count(&self) -> usize {
        let written = [self.out, self.pending, self.error_file];
        usize::from(self.source_count) + written.iter().flatten().count()
    }
}
