//! Pairing inputs with expected answers by the names that judges' archives use.
//!
//! `1.in` goes with `1.ans` and `1.a`. Beyond that, the word `in` or `input` in the name of a file
//! or of its folder becomes `out` or `output`, so `input/input00.txt` goes with
//! `output/output00.txt`.

use super::listings::{Key, Listings, file_key, folder_key};
use super::names::{Role, has_extension, parent, stem};
use crate::sys;
use std::path::{Path, PathBuf};

/// The two words that mark one side of a pair.
struct Words {
    /// This may be part of a longer word, as in `sampleinput`.
    long: &'static [u8],
    /// This counts only as a word of its own, so that `within` is not paired with `without`.
    short: &'static [u8],
}

const INPUT: Words = Words { long: b"input", short: b"in" };
const OUTPUT: Words = Words { long: b"output", short: b"out" };

/// The files that are named as expected answers to `input`. Its own `.out` is not among them.
pub fn expected_answers(input: &Path, listings: &mut Listings) -> Vec<PathBuf> {
    if listings.is_unreadable(parent(input)) {
        return vec![input.with_extension("ans")];
    }
    let own_out = input.with_extension("out");
    let mut answers = listings.files(parent(input), &file_key(input));
    answers.retain(|file| is_answer_by_extension(file) && !sys::is_same_name(file, &own_out));
    for file in counterparts(input, &INPUT, &OUTPUT, listings) {
        if may_answer(&file, input) {
            answers.push(file);
        }
    }
    answers.retain(|answer| !belongs_to_another_input(answer, input, listings));
    answers
}

/// The inputs that `file`, under a name such as `output1.txt`, may be the expected answer to.
pub fn inputs_answered_by(file: &Path, listings: &mut Listings) -> Vec<PathBuf> {
    let mut inputs = counterparts(file, &OUTPUT, &INPUT, listings);
    inputs.retain(|input| listings.is_input(input) && may_answer(file, input));
    inputs
}

/// Whether a file or a folder has a name such as `output`, and so may hold the answers to another.
pub fn may_hold_answers(path: &Path) -> bool {
    !swap_words(&folder_key(path), &OUTPUT, &INPUT).is_empty()
}

fn is_answer_by_extension(file: &Path) -> bool {
    matches!(Role::of(file), Role::Expected | Role::Out)
}

/// Whether the extension of `file` fits an answer to `input`. A `.in` is always an input itself.
fn may_answer(file: &Path, input: &Path) -> bool {
    let has_same_extension = has_extension(file, input.extension().unwrap_or_default());
    is_answer_by_extension(file) || (has_same_extension && !has_extension(file, "in"))
}

/// Where both `a.in` and `A.in` exist, `A.ans` is the answer to the second alone.
fn belongs_to_another_input(answer: &Path, input: &Path, listings: &mut Listings) -> bool {
    if !is_answer_by_extension(answer) {
        return false;
    }
    let mut owners = listings.inputs(parent(answer), &file_key(answer));
    owners.retain(|owner| sys::is_same_name(stem(owner), stem(answer)));
    !owners.is_empty() && !owners.iter().any(|owner| sys::is_same_name(owner, input))
}

/// The files whose name or folder is that of `path`, with the words `to` in place of `from`.
fn counterparts(path: &Path, from: &Words, to: &Words, listings: &mut Listings) -> Vec<PathBuf> {
    let own_key = file_key(path);
    let swapped_keys = swap_words(&own_key, from, to);
    let mut files = Vec::new();
    for key in &swapped_keys {
        files.extend(listings.files(parent(path), key));
    }
    for folder in counterpart_folders(parent(path), from, to, listings) {
        files.extend(listings.files(&folder, &own_key));
        for key in &swapped_keys {
            files.extend(listings.files(&folder, key));
        }
    }
    files
}

fn counterpart_folders(
    folder: &Path,
    from: &Words,
    to: &Words,
    listings: &mut Listings,
) -> Vec<PathBuf> {
    let mut key = folder_key(folder);
    let mut above = parent(folder).to_owned();
    // A link, or a path such as `.`, does not show the folder's name.
    if swap_words(&key, from, to).is_empty()
        && let Some(nesting) = &listings.mirrors.of(folder).nesting
    {
        key = sys::lower_case(&nesting.name);
        above.clone_from(&nesting.above);
    }
    swap_words(&key, from, to).iter().flat_map(|key| listings.folders(&above, key)).collect()
}

/// Every name that `name` becomes when one of its words is swapped.
fn swap_words(name: &[u8], from: &Words, to: &Words) -> Vec<Key> {
    let mut names = Vec::new();
    for start in 0..name.len() {
        let (before, rest) = name.split_at(start);
        let after_long = rest.strip_prefix(from.long);
        let Some(after) = after_long.or(rest.strip_prefix(from.short)) else { continue };
        let stands_alone = !before.last().is_some_and(u8::is_ascii_alphabetic)
            && !after.first().is_some_and(u8::is_ascii_alphabetic);
        if stands_alone || after_long.is_some() {
            names.push([before, to.long, after].concat());
        }
        if stands_alone {
            names.push([before, to.short, after].concat());
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_counts_only_as_a_word_of_its_own() {
        let swapped = |name: &str| swap_words(name.as_bytes(), &INPUT, &OUTPUT).join(&b' ');
        assert_eq!(swapped("input1"), b"output1 out1");
        assert_eq!(swapped("1_in"), b"1_output 1_out");
        assert_eq!(swapped("sampleinput"), b"sampleoutput");
        assert_eq!(swapped("main_in"), b"main_output main_out");
        assert_eq!(swapped("within"), b"");
        assert_eq!(swapped("inner"), b"");
    }
}
