//! Finding the smallest input that covers each edge case.

use super::table::{EdgeCase, Predicate};
use super::trial::Trial;
use crate::console::{FileError, isolate};
use crate::corpus::answer::Fingerprint;
use crate::corpus::find::content::read_case;
use crate::corpus::find::{Entry, Survey};
use crate::corpus::layout::{Case, natural_key};
use crate::sys::parallel::for_each_piece;
use anyhow::Result;
use ignatius::{Maze, Solver};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

const LARGEST_PIECE: usize = 128;

/// An edge case, and a maze that covers it.
#[derive(Clone)]
pub struct Row {
    pub edge_case: &'static EdgeCase,
    pub cover: Option<Cover>,
}

#[derive(Clone)]
pub struct Cover {
    pub path: PathBuf,
    pub maze: usize,
}

pub struct Duplicate {
    pub path: PathBuf,
    pub same_as: PathBuf,
}

pub struct Coverage {
    pub rows: Vec<Row>,
    pub duplicates: Vec<Duplicate>,
    pub errors: Vec<FileError>,
    /// The inputs that could be read.
    pub inputs: usize,
}

/// Tries the mazes of one file, in order, on some edge cases.
pub struct Examiner {
    open: Vec<&'static EdgeCase>,
    /// The number of the first maze that covers each edge case, by its name.
    pub covered: HashMap<&'static str, usize>,
    earlier: Option<Trial>,
}

impl Examiner {
    pub fn new(open: Vec<&'static EdgeCase>) -> Self {
        Self { open, covered: HashMap::new(), earlier: None }
    }

    pub fn add(&mut self, maze: &Maze, number: usize, solver: &mut Solver) {
        if self.open.is_empty() {
            return;
        }
        let is_legal = maze.is_judge_legal();
        let trial = Trial::new(maze, self.earlier.as_ref(), solver);
        let is_covered = |edge_case: &mut &EdgeCase| match edge_case.predicate {
            Predicate::OutsideJudge(holds) => !is_legal && holds(&trial),
            Predicate::OneMaze(holds) => is_legal && holds(&trial),
            Predicate::TwoMazes(holds) => {
                is_legal && self.earlier.iter().any(|it| holds(it, &trial))
            }
        };
        self.covered.extend(self.open.extract_if(.., is_covered).map(|it| (it.name, number)));
        if is_legal {
            self.earlier = Some(trial);
        }
    }
}

/// What a whole input has shown.
struct Examined {
    covered: HashMap<&'static str, usize>,
    fingerprint: u64,
}

/// Tries one input on the `open` edge cases. Gives `None` for a note.
fn examine(
    case: &Case,
    open: Vec<&'static EdgeCase>,
    solver: &mut Solver,
) -> Result<Option<Examined>> {
    let mut examiner = Examiner::new(open);
    let mut fingerprint = Fingerprint::default();
    let reading = read_case(case, |maze, number| {
        examiner.add(maze, number, solver);
        fingerprint.add(maze);
        Ok(())
    })?;
    Ok(reading.map(|_| Examined { covered: examiner.covered, fingerprint: fingerprint.value() }))
}

pub fn measure(survey: &Survey, edge_cases: &[&'static EdgeCase], jobs: usize) -> Result<Coverage> {
    let mut cases: Vec<_> = survey.entries.iter().filter_map(Entry::case).collect();
    cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
    // For each edge case, the rank of the smallest file that is known to cover it. A larger file
    // cannot change the report, so it is not asked.
    let ranks: Vec<_> = edge_cases.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
    let work = |piece: &[usize]| {
        let mut solver = Solver::new();
        let examine_one = |&rank: &usize| {
            let rows = || edge_cases.iter().zip(&ranks);
            let open = rows().filter(|(_, known)| known.load(Ordering::Relaxed) > rank);
            let open = open.map(|(edge_case, _)| *edge_case).collect();
            let case = cases[rank];
            let examined = isolate(&case.input, || examine(case, open, &mut solver)).flatten()?;
            for (edge_case, known) in rows() {
                if examined.as_ref().is_some_and(|it| it.covered.contains_key(edge_case.name)) {
                    known.fetch_min(rank, Ordering::Relaxed);
                }
            }
            Ok(examined)
        };
        piece.iter().map(examine_one).collect()
    };
    let mut results: Vec<Result<Option<Examined>>> = Vec::new();
    let all_ranks = Vec::from_iter(0..cases.len());
    for_each_piece(&all_ranks, jobs, LARGEST_PIECE, work, |done| results.extend(done))?;

    let rows = edge_cases.iter().map(|&edge_case| Row { edge_case, cover: None }).collect();
    let mut coverage = Coverage { rows, duplicates: Vec::new(), errors: Vec::new(), inputs: 0 };
    let mut paths_by_fingerprint = HashMap::<u64, Vec<&PathBuf>>::new();
    for (case, result) in cases.iter().zip(results) {
        match result {
            Ok(Some(examined)) => {
                coverage.add(case, &examined);
                paths_by_fingerprint.entry(examined.fingerprint).or_default().push(&case.input);
            }
            Ok(None) => {}
            Err(error) => coverage.errors.push(FileError::new(&case.input, error)),
        }
    }
    for mut paths in paths_by_fingerprint.into_values().filter(|paths| paths.len() > 1) {
        paths.sort_by_cached_key(|path| natural_key(path));
        let duplicate =
            |&path: &&PathBuf| Duplicate { path: path.clone(), same_as: paths[0].clone() };
        coverage.duplicates.extend(paths[1..].iter().map(duplicate));
    }
    coverage.duplicates.sort_by_cached_key(|duplicate| natural_key(&duplicate.path));
    for entry in &survey.entries {
        if let Entry::Error(error) = entry {
            coverage.errors.push(FileError::clone(error));
        }
    }
    coverage.errors.sort_by_cached_key(|error| natural_key(&error.path));
    Ok(coverage)
}

impl Coverage {
    fn add(&mut self, case: &Case, examined: &Examined) {
        self.inputs += 1;
        for row in self.rows.iter_mut().filter(|row| row.cover.is_none()) {
            let maze = examined.covered.get(row.edge_case.name);
            row.cover = maze.map(|&maze| Cover { path: case.input.clone(), maze });
        }
    }

    pub fn missing(&self) -> Vec<&'static EdgeCase> {
        self.rows.iter().filter(|row| row.cover.is_none()).map(|row| row.edge_case).collect()
    }
}
