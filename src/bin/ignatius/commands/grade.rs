//! `grade`: one verdict for each solution, as HDU would give it.

use super::rerun::{self, Passes, inputs_under};
use crate::contestant::failure::{Failure, reason_for_doubt};
use crate::contestant::illustration::{illustration, is_printable};
use crate::contestant::suite::{Selection, Suite, Test, builtin_inputs, in_grading_order};
use crate::contestant::{Input, LimitFlags, Solution, Submissions, Workspace, driver};
use crate::corpus::layout::{CASES, Root};
use crate::diagnostic::Diagnostic;
use crate::disk::{Staged, content_hash};
use crate::flags::{Format, Jobs, ReportFlags, cores};
use crate::isolate::isolate;
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::parallel::{Results, for_each_in_order};
use crate::quote::{pasteable, shown};
use crate::report::{Report, compiler_warnings, console, indented};
use anyhow::{Result, bail};
use ignatius::counted;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SHRINK_TIME: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
pub struct Args {
    /// A source in C, C++, Java, Python or Rust, an executable, or a folder of them
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    /// Use only these inputs [default: the built-in ones, and then ./cases]
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    /// Build and grade again after each save
    #[arg(long)]
    watch: bool,
    /// Also write the verdicts as a table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    if args.watch { rerun::watch(args) } else { rerun::run_once(args) }
}

impl Passes for Args {
    fn report(&self) -> Report {
        Report::new(Task::Grade, &self.report)
    }

    fn export(&self) -> Option<&Path> {
        self.csv.as_deref()
    }

    fn pass(&self, report: &mut Report, workspace: &Workspace) -> Result<()> {
        let inputs = self.load_inputs(report, workspace)?;
        let Submissions { solutions, others, errors } = Submissions::find(&self.solutions);
        let is_alone = solutions.len() == 1 && !self.solutions.iter().any(|path| path.is_dir());
        if !is_alone {
            report.use_table(solutions.iter().map(PathBuf::as_path));
        }
        errors.iter().for_each(|error| report.outcome(error));

        let explains = is_alone && self.report.format == Format::Human && !self.report.quiet;
        let grade = |path: &Path| {
            let mut solution = Solution::of_file(path, self.limits, workspace)?;
            let mut outcome = driver::grade(&mut solution, &inputs)?;
            if explains {
                outcome.explanation = explain(&solution, &outcome, &inputs)?;
            }
            Ok(outcome)
        };
        let work = |results: &Results<'_, Outcome>| {
            while let Some(index) = results.take_next() {
                let path = &solutions[index];
                let graded = isolate(path, || grade(path)).flatten();
                let outcome = graded.unwrap_or_else(|error| driver::outcome_of_error(path, error));
                results.send(index, outcome);
            }
        };
        // Solutions that shared a core would slow each other down, and that could change a verdict.
        let jobs = self.jobs.count().min(cores());
        for_each_in_order(solutions.len(), jobs, work, |progressed| {
            progressed.results.iter().for_each(|outcome| report.outcome(outcome));
            if !is_alone {
                report.progress(progressed.done, solutions.len());
            }
        })?;
        if let Some((first, rest)) = others.split_first() {
            let mut message = "not graded, as it is neither a source nor an executable".to_owned();
            if !rest.is_empty() {
                message += &format!(", and {}", counted(rest.len(), "other such file"));
            }
            report.alert(first, &message);
        }
        report.summary();
        report.advise("");
        Ok(())
    }

    fn files(&self) -> Vec<PathBuf> {
        let mut files = Submissions::find(&self.solutions).solutions;
        files.extend(self.cases().into_iter().flat_map(inputs_under));
        files
    }
}

impl Args {
    /// The place on the disk that tests are read from.
    fn cases(&self) -> Option<&Path> {
        let default = Path::new(CASES);
        self.cases.as_deref().or(default.is_dir().then_some(default))
    }

    /// It is an error if there is no test at all, because every solution would then pass.
    fn load_inputs(&self, report: &mut Report, workspace: &Workspace) -> Result<Vec<Input>> {
        let mut inputs = if self.cases.is_none() { builtin_inputs(workspace)? } else { Vec::new() };
        let Some(path) = self.cases() else { return Ok(in_grading_order(inputs)) };
        let suite = Suite::load(&[Root::new(path, None)], Selection::JudgeLegal, workspace);
        suite.strays.iter().for_each(|stray| report.warning(&stray.path, &stray.message));
        let mut errors = Vec::new();
        for test in suite.tests {
            match test {
                Test::Ready(input) => inputs.push(input),
                Test::Unusable(outcome) if outcome.status == Status::Error => errors.push(outcome),
                Test::Unusable(_) => {}
            }
        }
        if inputs.is_empty() {
            let no_maze =
                Diagnostic::new(format!("there is no judge-legal maze in {}", shown(path)))
                    .with_hint("with no --cases, the built-in tests are used");
            bail!(errors.into_iter().find_map(|error| error.diagnostic).unwrap_or(no_maze));
        }
        errors.iter().for_each(|error| report.bad_test(error));
        Ok(in_grading_order(inputs))
    }
}

/// The compiler's warnings, and the mistake on as small an input as can be found.
fn explain(solution: &Solution<'_>, outcome: &Outcome, inputs: &[Input]) -> Result<String> {
    let mut text = compiler_warnings(solution.compiler_warnings());
    let Some(input) = inputs.iter().find(|input| outcome.is_on(&input.name, input.is_builtin))
    else {
        return Ok(text);
    };
    let Some(failure) = Failure::confirm(solution, &input.read_mazes()?, outcome.status)? else {
        return Ok(format!("{text}    {}\n", reason_for_doubt(outcome.status)));
    };
    if failure.is_misprint() {
        return Ok(text);
    }
    let failure = failure.shrunk(solution, SHRINK_TIME)?;
    text.push('\n');
    if failure.has_shrunk {
        text += "It fails on this too, the smallest input that was found.\n\n";
    }
    let size = console::size();
    text += &illustration(&failure, size.width, size.height);
    if let Some(diagnostic) = &failure.outcome.diagnostic
        && failure.has_shrunk
        && outcome.status == Status::WrongAnswer
    {
        text += &indented(&Diagnostic { hint: None, ..diagnostic.clone() });
    }
    if !is_printable(&failure.mazes) {
        text += &format!("The input is saved as {}\n", pasteable(save(&failure.input_text())?));
    }
    Ok(text)
}

/// Saves an input among the system's temporary files, as we write nothing beside a solution.
fn save(input: &str) -> Result<PathBuf> {
    let name = format!("failing-{:08x}.in", content_hash(input.as_bytes()) as u32);
    let path = std::env::temp_dir().join(name);
    Staged::new(&path, &[input.as_bytes()])?.commit()?;
    Ok(path)
}
