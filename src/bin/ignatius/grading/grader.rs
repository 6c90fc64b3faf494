//! One pass of `grade`: a verdict for each solution, as HDU would give it.

use super::driver;
use super::failure::Failure;
use super::illustration::is_printable;
use super::input::Input;
use super::language::files_beside;
use super::limits::GivenLimits;
use super::report::feedback::Feedback;
use super::report::{Report, wording};
use super::rerun::{Pass, Passed, Passes, has_judged, inputs_under};
use super::results::{Grade, TestResult, Verdict};
use super::solution::Solution;
use super::submissions::{Submission, Submissions};
use super::suite::{Loader, Test, in_grading_order};
use super::workspace::Workspace;
use crate::console::{
    self, Diagnostic, Format, ReportFlags, ScreenSize, isolate, pasteable, shown,
};
use crate::corpus::find::Survey;
use crate::corpus::layout::{Root, default_cases};
use crate::disk::{Staged, content_hash};
use crate::ownership::ExportKind;
use crate::sys::parallel::{cores, for_each_piece};
use anyhow::{Result, bail};
use ignatius::counted;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SHRINK_TIME: Duration = Duration::from_secs(4);

pub struct Settings {
    pub solutions: Vec<PathBuf>,
    /// If this is given, the built-in tests are not used.
    pub cases: Option<PathBuf>,
    pub limits: GivenLimits,
    pub all_tests: bool,
    pub feedback: Option<PathBuf>,
    pub csv: Option<PathBuf>,
    pub jobs: usize,
    pub flags: ReportFlags,
}

impl Passes for Settings {
    fn pass(&self, pass: &Pass<'_>) -> Result<Passed> {
        let mut report =
            Report::new(self.flags, pass.export(self.csv.as_deref(), ExportKind::Csv)?);
        let inputs = self.load_inputs(&mut report, pass.workspace)?;
        let submissions = Submissions::find(&self.solutions);
        let is_alone = submissions.solutions().count() == 1;
        if !is_alone {
            report.use_table(submissions.all.iter().map(|submission| submission.path.as_path()));
        }
        let grader = Grader {
            settings: self,
            inputs: &inputs,
            workspace: pass.workspace,
            feedback: self.feedback.as_deref().map(Feedback::in_folder).transpose()?,
            explains_on_screen: is_alone && self.flags.format == Format::Human && !self.flags.quiet,
        };
        let work = |piece: &[Submission]| piece.iter().map(|it| grader.grade(it)).collect();
        // Solutions that shared a core would slow each other down, and that could change a verdict.
        for_each_piece(&submissions.all, self.jobs.min(cores()), 1, work, |grades| {
            grades.into_iter().for_each(|grade| report.grade(grade));
            if !is_alone {
                report.printer.progress(report.tally.total(), submissions.all.len());
            }
        })?;
        for error in grader.feedback.map(Feedback::into_errors).unwrap_or_default() {
            report.file_error(error);
        }
        if let Some((first, rest)) = submissions.others.split_first() {
            let mut message = "not graded, as it is neither a source nor an executable".to_owned();
            if !rest.is_empty() {
                message += &format!(", and {}", counted(rest.len(), "other such file"));
            }
            report.printer.alert(first, &message);
        }
        Ok(Passed { has_judged: has_judged(&report.tally), exit: report.finish()? })
    }

    fn files(&self) -> Vec<PathBuf> {
        let mut files =
            Vec::from_iter(Submissions::find(&self.solutions).solutions().map(Path::to_owned));
        files.extend(Vec::from_iter(files.iter().flat_map(|source| files_beside(source))));
        files.extend(self.cases().iter().flat_map(|cases| inputs_under(cases)));
        files
    }
}

impl Settings {
    /// The place on the disk that tests are read from.
    fn cases(&self) -> Option<PathBuf> {
        self.cases.clone().or_else(|| Some(default_cases()).filter(|cases| cases.is_dir()))
    }

    /// It is an error if there is no test at all, because every solution would then pass.
    fn load_inputs(&self, report: &mut Report, workspace: &Workspace) -> Result<Vec<Input>> {
        let loader = Loader { all_mazes: false, workspace };
        let mut inputs = if self.cases.is_none() { loader.builtin()? } else { Vec::new() };
        let Some(path) = self.cases() else { return Ok(in_grading_order(inputs)) };
        let survey = Survey::of_inputs(&[Root::new(&path, None)]);
        survey.warn_of_strays(|stray, message| report.printer.warning(stray, message));
        let mut errors = Vec::new();
        for test in loader.tests(&survey) {
            match test {
                Test::Ready(input) => inputs.push(input),
                Test::Unusable(error) => errors.push(error),
                Test::Note(_) => {}
            }
        }
        let inputs = in_grading_order(inputs);
        if inputs.is_empty() {
            let no_maze =
                Diagnostic::new(format!("there is no judge-legal maze in {}", shown(path)))
                    .with_hint("with no --cases, the built-in tests are used");
            bail!(errors.into_iter().next().map_or(no_maze, |error| error.diagnostic));
        }
        errors.into_iter().for_each(|error| report.file_error(error));
        Ok(inputs)
    }
}

struct Grader<'a> {
    settings: &'a Settings,
    inputs: &'a [Input],
    workspace: &'a Workspace,
    feedback: Option<Feedback>,
    explains_on_screen: bool,
}

/// A grade, and the failure that its explanation shows.
struct Graded {
    grade: Grade,
    failure: Option<Failure>,
}

impl Grader<'_> {
    fn grade(&self, submission: &Submission) -> Grade {
        let path = &submission.path;
        let Graded { mut grade, failure } = match submission.obstacle.clone() {
            Some(grade) => Graded { grade, failure: None },
            None => isolate(path, || self.build_and_run(path)).flatten().unwrap_or_else(|error| {
                Graded { grade: driver::grade_of_error(path, error), failure: None }
            }),
        };
        grade.submission = submission.entry.clone();
        // An error is not the solution's fault, so it must not be given 0 marks.
        if self.settings.all_tests && grade.verdict != Verdict::Error {
            for input in &self.inputs[grade.tests.len()..] {
                grade.tests.push(TestResult::skipped(input.name.clone()));
            }
        }
        let large_input = failure.filter(|it| !is_printable(&it.mazes)).map(|it| it.input_text());
        if let Some(feedback) = &self.feedback {
            feedback.write(&submission.relative, &grade, large_input.as_deref());
        }
        if !self.explains_on_screen {
            grade.explanation.clear();
        } else if let Some(input) = large_input {
            grade.explanation += &match save(&input) {
                Ok(saved) => format!("The input is saved as {}\n", pasteable(saved)),
                Err(error) => format!("The input is not saved: {error:#}\n"),
            };
        }
        grade
    }

    fn build_and_run(&self, path: &Path) -> Result<Graded> {
        let mut solution = Solution::of_file(path, self.settings.limits, self.workspace)?;
        let mut grade = driver::grade(&mut solution, self.inputs, self.settings.all_tests)?;
        let mut failure = None;
        if self.explains_on_screen || self.feedback.is_some() {
            failure = self.explain(&solution, &mut grade)?;
        }
        Ok(Graded { grade, failure })
    }

    /// Adds the compiler's warnings, and the mistake on as small an input as can be found.
    fn explain(&self, solution: &Solution<'_>, grade: &mut Grade) -> Result<Option<Failure>> {
        grade.explanation = wording::compiler_warnings(solution.compiler_warnings());
        let is_failed = |input: &&Input| Some(&input.name) == grade.failed_test.as_ref();
        let Some(input) = self.inputs.iter().find(is_failed) else { return Ok(None) };
        let Some(failure) = Failure::confirm(solution, &input.read_mazes()?, grade.verdict)? else {
            grade.explanation += &format!("    {}\n", wording::reason_for_doubt(grade.verdict));
            return Ok(None);
        };
        if failure.is_misprint() {
            return Ok(None);
        }
        let failure = failure.shrunk(solution, SHRINK_TIME)?;
        let size = if self.feedback.is_some() { ScreenSize::PAGE } else { console::size() };
        grade.explanation += &wording::explanation(&failure, size);
        Ok(Some(failure))
    }
}

/// Saves an input among the system's temporary files, as we write nothing beside a solution.
fn save(input: &str) -> Result<PathBuf> {
    let name = format!("failing-{:08x}.in", content_hash(input.as_bytes()) as u32);
    let path = std::env::temp_dir().join(name);
    Staged::new(&path, &[input.as_bytes()])?.commit()?;
    Ok(path)
}
