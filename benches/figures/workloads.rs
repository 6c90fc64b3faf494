//! The inputs that are measured.

use ignatius::{Generator, Kind, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::fs;
use tempfile::TempDir;

pub const MIXED: &str = "...........................XXXXXXXXX123456789";
pub const MONSTERS: &str = "123456789";

pub const IGNORE_RULES: &str = "drafts/\n*.draft.in\n/cases/old-*\n**/tmp/**\n!keep*.in\n";

/// Each with its name.
pub fn standard() -> [(&'static str, String); 5] {
    [
        ("mixed", mazes(MIXED, 100, 500, 1)),
        ("open", mazes(".", 100, 500, 1)),
        ("dense", mazes(MONSTERS, 100, 500, 1)),
        ("nines", mazes(".9", 100, 500, 1)),
        ("tiny", mazes(MIXED, 8, 50_000, 1)),
    ]
}

/// Mazes of the judge's largest size, as `gen` makes them.
pub fn generated(kind: Kind, count: usize) -> String {
    let mut generator = Generator::new(1);
    let size = Size::new(100, 100).unwrap();
    (0..count).map(|_| generator.maze(kind, size).to_string()).collect()
}

/// Square mazes of random `cells`, with floor around the start and the goal.
pub fn mazes(cells: &str, side: usize, count: usize, seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut text = String::new();
    for _ in 0..count {
        text += &format!("{side} {side}\n");
        for row in 0..side {
            text.extend((0..side).map(|column| match (row.max(column), row.min(column)) {
                (far, near) if far < 2 || near + 2 >= side => '.',
                _ => char::from(cells.as_bytes()[random.next_u32() as usize % cells.len()]),
            }));
            text.push('\n');
        }
    }
    text
}

/// A scratch folder whose `cases` holds these inputs.
pub fn corpus(inputs: impl IntoIterator<Item = String>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("cases")).unwrap();
    for (number, input) in inputs.into_iter().enumerate() {
        fs::write(folder.path().join(format!("cases/{number}.in")), input).unwrap();
    }
    folder
}

/// A scratch folder that holds `input` as the file `stdin`.
pub fn piped(input: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("stdin"), input).unwrap();
    folder
}
