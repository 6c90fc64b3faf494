//! `grade`: one verdict for each solution, as HDU would give it.

use super::rerun::{Changes, WAITING, inputs_under};
use crate::contestant::coach::Failure;
use crate::contestant::suite::Suite;
use crate::contestant::{LimitFlags, Prepared, Solution, Submissions, Workspace};
use crate::diagnostic::Diagnostic;
use crate::flags::{Format, Jobs, ReportFlags, cores};
use crate::isolate::isolate;
use crate::outcome::{Exit, Outcome, Status, Task, Usage};
use crate::parallel::{Results, for_each_in_order};
use crate::quote::shown;
use crate::report::{Report, console, indented};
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
    if !args.watch {
        return grade_all(args, &Workspace::new(|interrupt| interrupt.exit())?)?.finish();
    }
    let workspace = Workspace::new(|_| std::process::exit(Exit::Success as i32))?;
    let mut changes = Changes::new(|| {
        let mut files = Submissions::find(&args.solutions).solutions;
        files.extend(Suite::folder(args.cases.as_deref()).into_iter().flat_map(inputs_under));
        files
    });
    let mut report = grade_all(args, &workspace)?;
    if report.has_only(&[Status::Error]) {
        return report.finish();
    }
    report.ready(WAITING);
    report.finish()?;
    loop {
        changes.wait();
        // From now on no error ends it, because the next save may mend it.
        if let Err(error) = grade_all(args, &workspace).and_then(Report::finish) {
            console::error(&error.into());
        }
        console::note(WAITING);
    }
}

fn grade_all(args: &Args, workspace: &Workspace) -> Result<Report> {
    let mut report = Report::new(Task::Grade, &args.report, args.csv.as_deref())?;
    let suite = load_suite(args.cases.as_deref(), workspace)?;
    suite.errors.iter().for_each(|error| report.bad_test(error));
    let Submissions { solutions, others, errors } = Submissions::find(&args.solutions);
    let is_alone = solutions.len() == 1 && !args.solutions.iter().any(|path| path.is_dir());
    if !is_alone {
        report.use_table(solutions.iter().map(PathBuf::as_path));
    }
    errors.iter().for_each(|error| report.outcome(error));

    let jobs = args.jobs.count();
    let grader = Grader {
        suite: &suite,
        workspace,
        limits: args.limits,
        crowding: jobs.min(solutions.len()).div_ceil(cores()) as u32,
        gives_lessons: is_alone && args.report.format == Format::Human && !args.report.quiet,
    };
    let work = |results: &Results<'_, Graded>| {
        while let Some(index) = results.take_next() {
            results.send(index, grader.grade(&solutions[index]));
        }
    };
    for_each_in_order(solutions.len(), jobs, work, |progressed| {
        for graded in &progressed.results {
            report.outcome(&graded.outcome);
            report.lesson(&graded.lesson);
        }
        if !is_alone {
            report.progress(progressed.done, solutions.len());
        }
    })?;
    if let Some((first, rest)) = others.split_first() {
        let more = if rest.is_empty() {
            String::new()
        } else {
            format!(", and {}", counted(rest.len(), "other such file"))
        };
        report.alert(
            first,
            &format!("not graded, as it is neither a source nor an executable{more}"),
        );
    }
    report.summary();
    Ok(report)
}

/// It is an error if there is no test at all, because every solution would then pass.
fn load_suite(cases: Option<&Path>, workspace: &Workspace) -> Result<Suite> {
    let suite = Suite::load(cases, workspace)?;
    if !suite.tests.is_empty() {
        return Ok(suite);
    }
    if let Some(diagnostic) = suite.errors.into_iter().find_map(|error| error.diagnostic) {
        bail!(diagnostic);
    }
    let message =
        format!("there is no judge-legal maze in {}", shown(cases.unwrap_or(Path::new("cases"))));
    bail!(Diagnostic::new(message).with_hint("with no --cases, the built-in tests are used"))
}

struct Graded {
    outcome: Outcome,
    /// The compiler's warnings and the picture of the mistake, for a person who grades one solution.
    lesson: String,
}

struct Grader<'a> {
    suite: &'a Suite,
    workspace: &'a Workspace,
    limits: LimitFlags,
    /// How many solutions share each core.
    crowding: u32,
    gives_lessons: bool,
}

impl Grader<'_> {
    fn grade(&self, path: &Path) -> Graded {
        isolate(path, || self.build_and_run(path)).flatten().unwrap_or_else(|error| Graded {
            outcome: Outcome::error(path, error),
            lesson: String::new(),
        })
    }

    fn build_and_run(&self, path: &Path) -> Result<Graded> {
        let mut outcome = Outcome::new(path, Status::Accepted);
        let mut lesson = String::new();
        let solution = match Solution::of_file(path, self.limits, self.crowding, self.workspace)? {
            Prepared::Ready(solution) => solution,
            Prepared::CompileError(diagnostic) => {
                outcome.status = Status::CompileError;
                outcome.diagnostic = Some(diagnostic);
                return Ok(Graded { outcome, lesson });
            }
        };
        outcome.warnings.extend(solution.dialect_warning());
        if self.gives_lessons {
            lesson = compiler_warnings(&solution);
        }
        let mut most = Usage::default();
        for test in &self.suite.tests {
            let verdict = solution.judge(&test.input)?;
            most = most.max(verdict.usage);
            if verdict.status == Status::Accepted {
                continue;
            }
            outcome.status = verdict.status;
            outcome.case = Some(test.name.clone());
            outcome.diagnostic = verdict.diagnostic.clone();
            if self.gives_lessons {
                lesson += &self
                    .show_mistake(&solution, Failure { mazes: test.input.read_mazes()?, verdict });
            }
            break;
        }
        outcome.usage = Some(most);
        Ok(Graded { outcome, lesson })
    }

    fn show_mistake(&self, solution: &Solution, failure: Failure) -> String {
        let first_message =
            failure.verdict.diagnostic.as_ref().map(|diagnostic| diagnostic.message.clone());
        let failure = failure.shrunk(solution, self.workspace, SHRINK_TIME);
        let mut text = format!(
            "\nIt fails on this too, the smallest input that was found.\n\n{}",
            failure.illustration(console::size().width)
        );
        if let Some(diagnostic) =
            failure.verdict.diagnostic.filter(|it| Some(&it.message) != first_message.as_ref())
        {
            text += &indented(&Diagnostic::new(diagnostic.message));
        }
        text
    }
}

pub(super) fn compiler_warnings(solution: &Solution) -> String {
    let detail = solution.compiler_warnings().to_vec();
    if detail.is_empty() {
        return String::new();
    }
    indented(&Diagnostic { detail, ..Diagnostic::new("the compiler warns:") })
}
