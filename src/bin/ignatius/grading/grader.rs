//! One pass of `grade`: a verdict for each solution, as HDU would give it.

use super::compile::tools_of;
use super::explain::failure::Failure;
use super::explain::found;
use super::explain::illustration::{illustration, is_printable};
use super::limits::{GivenLimits, refusal};
use super::report::feedback::Feedback;
use super::report::{Report, csv, is_report, wording};
use super::results::{Grade, Origin, Standing, TestResult, Verdict};
use super::run::driver;
use super::run::solution::Solution;
use super::submissions::{Submission, Submissions};
use super::suite::input::TestInput;
use super::suite::selection::{Loader, Selection};
use crate::console::{self, Exit, FileError, Format, ReportFlags, ScreenSize, isolate, pasteable};
use crate::corpus::layout::Root;
use crate::disk::export::{Export, ExportKind, subject_of};
use crate::disk::{Staged, content_hash};
use crate::sandbox::confinement;
use crate::sandbox::workspace::Workspace;
use crate::sys::parallel::{cores, for_each_piece};
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SHRINK_TIME: Duration = Duration::from_secs(4);

pub struct Settings {
    pub solutions: Vec<PathBuf>,
    /// The words after `--exec`. If there are any, they are the solution to grade.
    pub command: Vec<OsString>,
    pub tests: Selection,
    pub limits: GivenLimits,
    pub all_tests: bool,
    pub saves: bool,
    pub feedback: Option<PathBuf>,
    pub csv: Option<PathBuf>,
    pub junit: Option<PathBuf>,
    pub jobs: usize,
    pub flags: ReportFlags,
}

impl Settings {
    /// Whether a folder or several solutions are graded.
    fn has_class(&self) -> bool {
        self.solutions.len() > 1 || self.solutions.iter().any(|path| path.is_dir())
    }

    /// Whether the solutions are taken for somebody else's, and so must be confined.
    fn has_others_code(&self) -> bool {
        self.has_class() || self.tests.private.is_some()
    }
}

/// How one grading of all the solutions has ended.
pub struct Conclusion {
    pub exit: Exit,
    /// Whether any solution got a verdict. If none did, the command is probably wrong.
    pub has_judged: bool,
}

pub fn grade_once(settings: &Settings) -> Result<Exit> {
    let workspace =
        Workspace::new(settings.limits.confines(&settings.command), |interrupt| interrupt.die())?;
    Ok(grade_all(settings, &workspace)?.exit)
}

/// Grades every solution, and reports it.
pub fn grade_all(settings: &Settings, workspace: &Workspace) -> Result<Conclusion> {
    let words = settings.command.iter().map(Path::new);
    let subject = subject_of(words.chain(settings.solutions.iter().map(PathBuf::as_path)));
    let mut report = Report::new(settings.flags, subject);
    let mut submissions = Submissions::find(&settings.solutions, is_report);
    let tests = Vec::from_iter(settings.tests.cases.iter().chain(&settings.tests.private));
    submissions.ensure_no_test(&settings.solutions, &tests)?;
    submissions.all.extend(Submission::of_command(&settings.command));
    let printer = &mut report.printer;
    let mut loader = Loader { tests: &settings.tests, workspace, printer, errors: Vec::new() };
    let suite = loader.suite();
    loader.errors.into_iter().for_each(|error| report.file_error(error));
    let suite = suite?;
    ensure_safe(settings, &submissions, &suite.inputs, workspace)?;
    report.csv_file = Export::prepare_if_given(settings.csv.as_deref(), csv::TABLE)?;
    report.junit_file = Export::prepare_if_given(settings.junit.as_deref(), ExportKind::JUNIT)?;
    report.shows_matrix = settings.tests.cases.is_some() || settings.flags.verbose;
    let is_alone = submissions.solutions().count() == 1;
    if !is_alone {
        report.use_table(submissions.all.iter().map(|submission| submission.path.as_path()));
    }
    let corpus = settings.tests.cases.iter().map(|cases| Root::new(cases, None).path().to_owned());
    let places = Vec::from_iter(corpus.chain([workspace.path.clone()]));
    let feedback = settings.feedback.as_deref();
    let feedback = feedback.map(|it| Feedback::new(it, &submissions, places)).transpose()?;
    let is_read = settings.flags.format == Format::Human && !settings.flags.quiet;
    let explains_on_screen = is_alone && is_read;
    let grader = Grader { settings, inputs: &suite.inputs, workspace, explains_on_screen };
    let work = |piece: &[Submission]| piece.iter().map(|it| grader.grade(it)).collect();
    let mut students =
        submissions.all.chunk_by(|first, second| first.entry == second.entry).peekable();
    let mut waiting = Vec::new();
    // Solutions that shared a core would slow each other down, and that could change a verdict.
    for_each_piece(&submissions.all, settings.jobs.min(cores()), 1, work, |grades| {
        waiting.extend(grades);
        while let Some(rows) = students.next_if(|rows| rows.len() <= waiting.len()) {
            let mut grades = Vec::from_iter(waiting.drain(..rows.len()));
            choose_best(&mut grades, rows);
            for (grade, submission) in grades.into_iter().zip(rows) {
                feedback.iter().for_each(|it| it.write(submission, &grade, &mut report));
                let hint = hint_for_a_loose_program(&grade, submission, &submissions);
                grader.finish(grade, &mut report);
                hint.iter().for_each(|hint| report.printer.alert(&submission.path, hint));
            }
        }
        if !is_alone {
            report.printer.progress(report.tally.total(), submissions.all.len());
        }
    })?;
    let unjudged =
        report.tally.of(Verdict::Skipped.label()) + report.tally.of(Verdict::Error.label());
    let has_judged = report.tally.total() > unjudged;
    if let Some(feedback) = feedback.filter(|_| has_judged) {
        feedback.name_old_files(&mut report);
    }
    for remark in &submissions.remarks {
        report.printer.alert(&remark.path, &remark.message);
    }
    submissions.details.iter().for_each(|it| report.detail(&it.path, &it.message));
    Ok(Conclusion { has_judged, exit: report.finish(&suite.left_out)? })
}

/// This is for the teacher alone, as no row and no feedback may depend on a classmate's files.
fn hint_for_a_loose_program(
    grade: &Grade,
    submission: &Submission,
    class: &Submissions,
) -> Option<String> {
    let may_lack_a_part = matches!(grade.verdict, Verdict::CompileError | Verdict::Crash);
    let errors = grade.diagnostic.as_ref()?.detail.join("\n");
    if !may_lack_a_part || !class.has_loose_code_beside(submission, &errors) {
        return None;
    }
    Some(format!(
        "it lies loose among other programs, so it does not see the code beside it; if it needs \
         that code, move both into a folder of their own, or name the program: ignatius grade {}",
        pasteable(&submission.path)
    ))
}

/// Says which of one student's `rows` gives the mark.
fn choose_best(grades: &mut [Grade], rows: &[Submission]) {
    let best = (0..grades.len()).min_by_key(|&place| grades[place].rank());
    let Some(best) = best.filter(|_| grades.len() > 1) else { return };
    for (place, grade) in grades.iter_mut().enumerate() {
        grade.standing = if place == best {
            Standing::Best
        } else {
            Standing::Behind(rows[best].relative.clone())
        };
        // It looked like a program, and the compiler has shown that it is only a part.
        if place != best && grade.lacks_main {
            grade.verdict = Verdict::Skipped;
            grade.tests.clear();
        }
    }
}

/// Fails if a solution could reach a private test, another solution or a report.
fn ensure_safe(
    settings: &Settings,
    submissions: &Submissions,
    inputs: &[TestInput],
    workspace: &Workspace,
) -> Result<()> {
    if !workspace.is_confined {
        if settings.has_others_code() && !settings.limits.unconfined {
            bail!(refusal(!settings.command.is_empty()));
        }
        return Ok(());
    }
    let private = inputs.iter().filter(|input| input.name.origin == Origin::Private);
    let mut secrets = Vec::from_iter(private.map(|input| input.name.path.as_path()));
    if settings.has_class() {
        secrets.extend(settings.solutions.iter().map(PathBuf::as_path));
    }
    if settings.has_others_code() {
        // It holds a copy of each test and of each solution.
        secrets.push(&workspace.path);
    }
    for report in [&settings.csv, &settings.junit, &settings.feedback] {
        secrets.extend(report.as_deref());
    }
    let mut tools =
        Vec::from_iter(submissions.solutions().flat_map(|it| tools_of(&it.path, workspace)));
    tools.sort();
    tools.dedup();
    confinement::ensure_out_of_reach(&secrets, &tools)
}

struct Grader<'a> {
    settings: &'a Settings,
    inputs: &'a [TestInput],
    workspace: &'a Workspace,
    explains_on_screen: bool,
}

impl Grader<'_> {
    fn grade(&self, submission: &Submission) -> Grade {
        let path = &submission.path;
        let mut obstacle = submission.obstacle.clone();
        if self.workspace.is_confined && self.settings.has_others_code() {
            obstacle = obstacle.or(submission.refusal_of_link.clone());
        }
        let mut grade = obstacle.unwrap_or_else(|| {
            let graded = isolate(path, || self.build_and_run(submission)).flatten();
            graded.unwrap_or_else(|error| driver::grade_of_error(path, error))
        });
        grade.path = path.clone();
        grade.submission = submission.entry.clone();
        // What was not graded must not be given 0 marks.
        if self.settings.all_tests && !matches!(grade.verdict, Verdict::Error | Verdict::Skipped) {
            for input in &self.inputs[grade.tests.len()..] {
                grade.tests.push(TestResult::skipped(input.name.clone()));
            }
        }
        grade
    }

    /// Saves the failing input, and reports. It is called in order, so that one input gets one
    /// name.
    fn finish(&self, mut grade: Grade, report: &mut Report) {
        if let Some(input) = grade.input_to_save.take() {
            match found::save(&input, grade.verdict) {
                Ok(case) => grade.saved = Some(case.input),
                Err(error) => report.file_error(FileError::new(&grade.path, error)),
            }
        } else if let Some(input) = grade.large_input.take().filter(|_| self.explains_on_screen) {
            grade.explanation += &match save(&input) {
                Ok(saved) => format!("The input is saved as {}\n", pasteable(saved)),
                Err(error) => format!("The input is not saved: {error:#}\n"),
            };
        }
        if !self.explains_on_screen {
            grade.compiler_warnings.clear();
            grade.explanation.clear();
            grade.on_smaller_input = None;
        }
        report.grade(grade);
    }

    fn build_and_run(&self, submission: &Submission) -> Result<Grade> {
        let settings = self.settings;
        let mut solution = Solution::new(
            &submission.path,
            &settings.command,
            &submission.project,
            settings.limits,
            self.workspace,
        )?;
        let mut grade = Grade::new(&solution.name, Verdict::Accepted, None);
        grade.compiler_warnings = solution.compiler_warnings.clone();
        let public_count = self.inputs.partition_point(|it| it.name.origin != Origin::Private);
        let (public, private) = self.inputs.split_at(public_count);
        driver::run_tests(&mut solution, public, settings.all_tests, &mut grade)?;
        // Feedback quotes the runs of the explanation, so they come before any private test.
        let mut failure = None;
        if self.explains_on_screen || settings.feedback.is_some() || settings.saves {
            failure = self.explain(&solution, &mut grade)?;
        }
        if settings.saves && grade.failed_test.is_some() {
            if failure.is_none() {
                grade.unsaved = Some(wording::reason_for_doubt(grade.verdict));
            } else if found::fails_on_everything(&mut solution)? {
                grade.unsaved = Some(wording::FAILS_ON_EVERYTHING);
            } else {
                grade.input_to_save = failure.map(|it| it.input_text());
            }
        }
        driver::run_tests(&mut solution, private, settings.all_tests, &mut grade)?;
        if grade.has_failed_in_private() {
            grade.unsaved = settings.saves.then_some("that would make a private test public");
            if self.explains_on_screen {
                self.explain(&solution, &mut grade)?;
            }
        }
        Ok(grade)
    }

    /// Shows the mistake on as small an input as can be found. Gives `None` if there is none, or
    /// if it does not recur.
    fn explain(&self, solution: &Solution<'_>, grade: &mut Grade) -> Result<Option<Failure>> {
        let is_failed = |input: &&TestInput| Some(&input.name) == grade.failed_test.as_ref();
        let Some(input) = self.inputs.iter().find(is_failed) else { return Ok(None) };
        let Some(failure) = Failure::confirm(solution, &input.read_mazes()?, grade.verdict)? else {
            grade.explanation += &format!("    {}\n", wording::reason_for_doubt(grade.verdict));
            return Ok(None);
        };
        if failure.is_misprint() && !self.settings.saves {
            return Ok(None);
        }
        let time = if self.settings.saves { found::SHRINK_TIME } else { SHRINK_TIME };
        let failure = failure.shrunk(solution, time)?;
        if !failure.is_misprint() {
            let size =
                if self.settings.feedback.is_some() { ScreenSize::PAGE } else { console::size() };
            grade.explanation += &format!("\n{}", illustration(&failure, size));
            grade.on_smaller_input =
                failure.result.diagnostic.clone().filter(|_| failure.has_shrunk);
            grade.large_input = (!is_printable(&failure.mazes)).then(|| failure.input_text());
        }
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
