//! `grade --watch`, which grades again after each change.
//!
//! The files may lie anywhere, and compilers replace them in many ways, so they are polled.

use super::compile::{Language, find_program};
use super::grader::{Settings, grade_all};
use super::report::is_report;
use super::submissions::{Submissions, project_of_file};
use crate::console::{self, Exit, Printer};
use crate::corpus::find::walk;
use crate::corpus::layout::Role;
use crate::disk::Stamp;
use crate::sandbox::workspace::Workspace;
use crate::sys;
use anyhow::Result;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const WAITING: &str = "Waiting for a change to the cases or the solution; Ctrl-C stops.";

/// A file that changes during so many passes in a row must be one that the solution writes.
const MOST_PASSES: usize = 3;

const SHORTEST_PAUSE: Duration = Duration::from_millis(100);

type FileStamps = BTreeMap<PathBuf, Stamp>;

pub fn watch(settings: &Settings) -> Result<Exit> {
    let command = &settings.command;
    let exit = |_| std::process::exit(Exit::Success as i32);
    let workspace = Workspace::new(settings.limits.confines(command), exit)?;
    let mut changes = Changes { judged: look(settings), ..Changes::default() };
    // An argument such as `log.txt` may be the solution's output. A source or a program is not.
    let may_be_output = |path: &Path| {
        let is_argument = command.iter().skip(1).any(|word| word == path);
        is_argument && Language::of(path).is_none() && !sys::process::is_executable(path)
    };
    let first = grade_all(settings, &workspace)?;
    if !first.has_judged {
        return Ok(first.exit);
    }
    let mut printer = Printer::new(settings.flags, "");
    warn_if_nothing_to_watch(command, &mut printer);
    changes.pass_ended(look(settings), may_be_output);
    printer.ready(WAITING);
    loop {
        changes.wait(settings);
        // From now on no error ends it, because the next save may mend it.
        if let Err(error) = grade_all(settings, &workspace) {
            console::error(&error.into());
        }
        changes.pass_ended(look(settings), may_be_output);
        console::note(WAITING);
    }
}

/// The present stamps of the solutions, their parts and the inputs.
fn look(settings: &Settings) -> FileStamps {
    let submissions = Submissions::find(&settings.solutions, is_report);
    let mut files = Vec::new();
    for submission in submissions.solutions() {
        files.push(submission.path.clone());
        files.extend(submission.project.parts.iter().cloned());
    }
    for word in settings.command.iter().map(Path::new) {
        files.push(word.to_owned());
        files.extend(project_of_file(word).parts);
    }
    files.extend(settings.command.first().and_then(|program| find_program(program)));
    for cases in settings.tests.public().iter().chain(&settings.tests.private) {
        let below = walk(cases).map(|found| found.path().to_owned());
        files.extend(below.filter(|file| Role::of(file).may_be_input()));
        files.push(cases.clone());
    }
    let mut stamps = FileStamps::new();
    for path in files {
        if let Some(stamp) = Stamp::of(&path).filter(|stamp| stamp.is_file) {
            stamps.insert(path, stamp);
        }
    }
    stamps
}

fn warn_if_nothing_to_watch(command: &[OsString], printer: &mut Printer) {
    let Some(program) = command.first().map(Path::new) else { return };
    let is_the_solution = command.len() == 1 || program.components().count() > 1;
    if !is_the_solution && !command.iter().any(|word| Path::new(word).is_file()) {
        let message = "the command names no file to watch, so a new build will not be noticed; \
            `ignatius grade --watch SOURCE` follows a source";
        printer.alert(program, message);
    }
}

#[derive(Default)]
struct Changes {
    /// The files as the last pass saw them.
    judged: FileStamps,
    /// For each file, during how many passes in a row it has changed.
    streaks: HashMap<PathBuf, usize>,
}

impl Changes {
    /// Call this after each pass. A change during the pass calls for another, unless the solution
    /// made it. `may_be_output` says whether the solution is likely to write a file.
    fn pass_ended(&mut self, now: FileStamps, may_be_output: impl Fn(&Path) -> bool) {
        let mut streaks = HashMap::new();
        for (path, stamp) in now {
            if self.judged.get(&path) == Some(&stamp) {
                continue;
            }
            let streak = self.streaks.get(&path).unwrap_or(&0) + 1;
            if may_be_output(&path) || streak >= MOST_PASSES {
                self.judged.insert(path.clone(), stamp);
            }
            streaks.insert(path, streak);
        }
        self.streaks = streaks;
    }

    /// Waits until the files differ from those of the last pass, and have stopped changing.
    fn wait(&mut self, settings: &Settings) {
        let mut last = self.judged.clone();
        let mut pause = Duration::ZERO;
        loop {
            std::thread::sleep(pause.max(SHORTEST_PAUSE));
            let began = Instant::now();
            let now = look(settings);
            if now == last && now != self.judged {
                self.judged = now;
                return;
            }
            last = now;
            // A large corpus is looked at less often, so that we stay near idle.
            pause = 50 * began.elapsed();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_the_solution_writes_does_not_call_for_passes_for_ever() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("log.txt");
        let look = || FileStamps::from_iter(Stamp::of(&file).map(|stamp| (file.clone(), stamp)));
        for (may_be_output, expected_passes) in [(true, 1), (false, MOST_PASSES)] {
            let mut changes = Changes::default();
            let passes = (1..10).find(|&pass| {
                changes.judged = look();
                std::fs::write(&file, "x".repeat(pass + expected_passes)).unwrap();
                changes.pass_ended(look(), |_| may_be_output);
                look() == changes.judged
            });
            assert_eq!(passes, Some(expected_passes));
        }
    }
}
