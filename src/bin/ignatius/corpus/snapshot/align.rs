//! Pairing the answers of a snapshot with the present ones, so that one maze put at the top of a
//! file does not make all the others seem changed.

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use std::ops::Range;
use std::time::{Duration, Instant};

/// After this long, the answers that are left are paired by their places.
const PATIENCE: Duration = Duration::from_millis(200);

/// Two answers that differ, by their indices. One is missing for a maze that was added or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub old: Option<usize>,
    pub new: Option<usize>,
}

/// The differences between two lists of answers, which are given as hashes, in order.
pub fn align(old: &[u64], new: &[u64]) -> Vec<Pair> {
    let deadline = Some(Instant::now() + PATIENCE);
    let mut aligned = Vec::new();
    for operation in capture_diff_slices_deadline(Algorithm::Myers, old, new, deadline) {
        if operation.tag() != DiffTag::Equal {
            aligned.extend(side_by_side(operation.old_range(), operation.new_range()));
        }
    }
    // Many mazes share an answer, so an edit in place can look like a removal and an addition.
    let mut in_place = side_by_side(0..old.len(), 0..new.len());
    in_place.retain(|pair| pair.old.map(|at| old[at]) != pair.new.map(|at| new[at]));
    if in_place.len() <= aligned.len() { in_place } else { aligned }
}

fn side_by_side(mut old: Range<usize>, mut new: Range<usize>) -> Vec<Pair> {
    let count = old.len().max(new.len());
    (0..count).map(|_| Pair { old: old.next(), new: new.next() }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_is_one_addition_and_an_edit_stays_in_place() {
        assert_eq!(align(&[1, 2, 3], &[9, 1, 2, 3]), [Pair { old: None, new: Some(0) }]);
        assert_eq!(align(&[1, 2, 3], &[1, 3]), [Pair { old: Some(1), new: None }]);
        assert_eq!(align(&[7, 1, 7, 7], &[7, 7, 7, 7]), [Pair { old: Some(1), new: Some(1) }]);
    }
}
