//! Choosing the tests that every solution is given. `selection` says which files they come from,
//! and turns each file into an `input` in the judge's clean form.

pub mod input;
pub mod selection;

use super::results::Origin;
use input::TestInput;
use std::collections::HashMap;
use std::path::PathBuf;

/// The tests of `grade`.
#[derive(Default)]
pub struct Suite {
    /// They are in the order of their origin. In each group the small ones come first, because
    /// their failures are the easiest to understand.
    pub inputs: Vec<TestInput>,
    pub left_out: Vec<LeftOut>,
}

/// Mazes of one file that no solution is given.
pub struct LeftOut {
    pub path: PathBuf,
    pub mazes: usize,
    /// The test that has the same mazes. If there is none, they are not judge-legal.
    pub same_as: Option<PathBuf>,
}

impl Suite {
    pub fn of(mut inputs: Vec<TestInput>) -> Self {
        inputs.sort_by_key(|input| (input.name.origin, input.bytes));
        let mut suite = Self::default();
        for input in inputs.iter().filter(|it| it.left_out > 0 && !is_ours(it, &inputs)) {
            let path = input.name.path.clone();
            suite.left_out.push(LeftOut { path, mazes: input.left_out, same_as: None });
        }
        let mut place_of_hash = HashMap::new();
        for input in inputs {
            let path = input.name.path.clone();
            let mazes = input.maze_count();
            if mazes == 0 {
                continue;
            }
            let is_in_corpus = input.name.origin == Origin::Corpus;
            let place = *place_of_hash.entry(input.hash).or_insert(suite.inputs.len());
            match suite.inputs.get_mut(place) {
                Some(earlier) if earlier.name.origin == Origin::Builtin && is_in_corpus => {
                    earlier.name = input.name
                }
                Some(earlier) => {
                    let same_as = Some(earlier.name.path.clone());
                    suite.left_out.push(LeftOut { path, mazes, same_as });
                }
                None => suite.inputs.push(input),
            }
        }
        suite
    }
}

/// Whether `input` is a built-in one, or the copy that `init` made of one.
fn is_ours(input: &TestInput, all: &[TestInput]) -> bool {
    let mut builtin = all.iter().take_while(|it| it.name.origin == Origin::Builtin);
    builtin.any(|it| {
        input.name.path.ends_with(&it.name.path)
            && input.hash == it.hash
            && input.left_out == it.left_out
    })
}
