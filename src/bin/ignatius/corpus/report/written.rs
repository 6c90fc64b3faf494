//! The answers that a command has written, for its summary.

use crate::console::shown;
use crate::corpus::layout::is_within;
use crate::disk::or_here;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Written {
    count: usize,
    /// The one file, or the smallest folder that holds them all. Several PATHs may have none.
    place: Option<PathBuf>,
}

impl Written {
    pub fn add(&mut self, out: &Path) {
        let earlier = if self.count == 0 { Some(out) } else { self.place.as_deref() };
        let mut places = earlier.into_iter().flat_map(Path::ancestors);
        self.place = places.find(|place| is_within(out, place)).map(Path::to_owned);
        self.count += 1;
    }

    pub fn in_words(&self) -> Option<String> {
        let place = self.place.as_deref().map(|place| shown(or_here(place)));
        match (self.count, place) {
            (0, _) => None,
            (1, Some(file)) => Some(format!("wrote 1 answer to {file}")),
            (count, Some(folder)) => {
                Some(format!("wrote {count} answers to .out files in {folder}"))
            }
            (count, None) => {
                Some(format!("wrote {count} answers to .out files beside their inputs"))
            }
        }
    }
}
