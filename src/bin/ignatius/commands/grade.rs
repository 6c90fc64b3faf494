//! `grade`: one verdict for each solution, as HDU would give it.

use super::flags::{Jobs, LimitFlags};
use crate::console::diagnostic::Diagnostic;
use crate::console::isolate::isolate;
use crate::console::quote::{pasteable, shown};
use crate::console::{self, ScreenSize};
use crate::corpus::layout::{Root, default_cases};
use crate::disk::{Staged, content_hash};
use crate::grading::failure::{Failure, reason_for_doubt};
use crate::grading::illustration::{illustration, is_printable};
use crate::grading::rerun::{self, Passes, inputs_under};
use crate::grading::suite::{Selection, Suite, Test, builtin_inputs, in_grading_order};
use crate::grading::{Input, Solution, Submission, Submissions, Workspace, driver};
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::report::{Feedback, Format, Report, ReportFlags, compiler_warnings, indented};
use crate::sys::parallel::{Results, cores, for_each_in_order};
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
    /// Use only these inputs [default: the built-in ones, and then cases, here or above]
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    /// Go on after a failure, and give marks: the tests passed, of all. After three time-outs in
    /// a row, the other tests count as failed
    #[arg(long)]
    all_tests: bool,
    /// Write a text for each solution into this folder, to hand back as it is
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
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
        let submissions = Submissions::find(&self.solutions);
        let is_alone = submissions.solutions().count() == 1;
        if !is_alone {
            report.use_table(submissions.all.iter().map(|submission| submission.path.as_path()));
        }
        let grader = Grader {
            args: self,
            inputs: &inputs,
            workspace,
            feedback: self.feedback.as_deref().map(Feedback::in_folder).transpose()?,
            explains_on_screen: is_alone
                && self.report.format == Format::Human
                && !self.report.quiet,
        };
        let count = submissions.all.len();
        let work = |results: &Results<'_, Outcome>| {
            while let Some(index) = results.take_next() {
                results.send(index, grader.grade(&submissions.all[index]));
            }
        };
        // Solutions that shared a core would slow each other down, and that could change a verdict.
        let jobs = self.jobs.count().min(cores());
        for_each_in_order(count, jobs, work, |progressed| {
            progressed.results.iter().for_each(|outcome| report.outcome(outcome));
            if !is_alone {
                report.progress(progressed.done, count);
            }
        })?;
        for error in grader.feedback.map(Feedback::into_errors).unwrap_or_default() {
            report.other_error(&error);
        }
        if let Some((first, rest)) = submissions.others.split_first() {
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
        let mut files =
            Vec::from_iter(Submissions::find(&self.solutions).solutions().map(Path::to_owned));
        files.extend(self.cases().iter().flat_map(|cases| inputs_under(cases)));
        files
    }
}

impl Args {
    /// The place on the disk that tests are read from.
    fn cases(&self) -> Option<PathBuf> {
        self.cases.clone().or_else(|| Some(default_cases()).filter(|cases| cases.is_dir()))
    }

    /// It is an error if there is no test at all, because every solution would then pass.
    fn load_inputs(&self, report: &mut Report, workspace: &Workspace) -> Result<Vec<Input>> {
        let mut inputs = if self.cases.is_none() { builtin_inputs(workspace)? } else { Vec::new() };
        let Some(path) = self.cases() else { return Ok(in_grading_order(inputs)) };
        let suite = Suite::load(&[Root::new(&path, None)], Selection::JudgeLegal, workspace);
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
        errors.iter().for_each(|error| report.other_error(error));
        Ok(in_grading_order(inputs))
    }
}

struct Grader<'a> {
    args: &'a Args,
    inputs: &'a [Input],
    workspace: &'a Workspace,
    feedback: Option<Feedback>,
    explains_on_screen: bool,
}

impl Grader<'_> {
    fn grade(&self, submission: &Submission) -> Outcome {
        let path = &submission.path;
        let mut outcome = submission.obstacle.clone().unwrap_or_else(|| {
            let graded = isolate(path, || self.build_and_run(path)).flatten();
            graded.unwrap_or_else(|error| driver::outcome_of_error(path, error))
        });
        outcome.submission = Some(submission.entry.clone());
        // An error is not the solution's fault, so it must not be given 0 marks.
        if self.args.all_tests && outcome.status != Status::Error {
            for input in &self.inputs[outcome.tests.len()..] {
                outcome.tests.push(Outcome::new(&input.name, Status::Skipped));
            }
        }
        if let Some(feedback) = &self.feedback {
            feedback.write(&submission.relative, &outcome);
        }
        let large_input = outcome.large_input.take();
        if !self.explains_on_screen {
            outcome.explanation.clear();
        } else if let Some(input) = large_input {
            outcome.explanation += &match save(&input) {
                Ok(saved) => format!("The input is saved as {}\n", pasteable(saved)),
                Err(error) => format!("The input is not saved: {error:#}\n"),
            };
        }
        outcome
    }

    fn build_and_run(&self, path: &Path) -> Result<Outcome> {
        let mut solution = Solution::of_file(path, self.args.limits.given(), self.workspace)?;
        let mut outcome = driver::grade(&mut solution, self.inputs, self.args.all_tests)?;
        if self.explains_on_screen || self.feedback.is_some() {
            self.explain(&solution, &mut outcome)?;
        }
        Ok(outcome)
    }

    /// Adds the compiler's warnings, and the mistake on as small an input as can be found.
    fn explain(&self, solution: &Solution<'_>, outcome: &mut Outcome) -> Result<()> {
        let status = outcome.status;
        let input = self.inputs.iter().find(|input| outcome.is_on(&input.name, input.is_builtin));
        let text = &mut outcome.explanation;
        *text = compiler_warnings(solution.compiler_warnings());
        let Some(input) = input else { return Ok(()) };
        let Some(failure) = Failure::confirm(solution, &input.read_mazes()?, status)? else {
            *text += &format!("    {}\n", reason_for_doubt(status));
            return Ok(());
        };
        if failure.is_misprint() {
            return Ok(());
        }
        let failure = failure.shrunk(solution, SHRINK_TIME)?;
        text.push('\n');
        if failure.has_shrunk {
            *text += "It fails on this too, the smallest input that was found.\n\n";
        }
        let size = if self.feedback.is_some() { ScreenSize::PAGE } else { console::size() };
        *text += &illustration(&failure, size.width, size.height);
        if let Some(diagnostic) = &failure.outcome.diagnostic
            && failure.has_shrunk
            && status == Status::WrongAnswer
        {
            *text += &indented(&Diagnostic::new(&diagnostic.message));
        }
        if !is_printable(&failure.mazes) {
            outcome.large_input = Some(failure.input_text());
        }
        Ok(())
    }
}

/// Saves an input among the system's temporary files, as we write nothing beside a solution.
fn save(input: &str) -> Result<PathBuf> {
    let name = format!("failing-{:08x}.in", content_hash(input.as_bytes()) as u32);
    let path = std::env::temp_dir().join(name);
    Staged::new(&path, &[input.as_bytes()])?.commit()?;
    Ok(path)
}
