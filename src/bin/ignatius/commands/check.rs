//! `check`: the special judge, speaking for itself or in another judge's protocol.

use super::files::{name_of, open};
use crate::diagnostic::Diagnostic;
use crate::disk::{unreadable, unwritable};
use crate::quote::shown;
use crate::reading::read_mazes;
use crate::report::console;
use anstyle::AnsiColor;
use anyhow::{Context, Result, bail, ensure};
use ignatius::{Checker, FaultKind, counted};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The mazes
    input: PathBuf,
    /// The text to judge; - is standard input. For icpc, this is ANSWER
    output: PathBuf,
    /// A reference answer, which is checked too, and may be empty. For icpc, this is FEEDBACK_DIR
    #[arg(required_if_eq("protocol", "icpc"))]
    answer: Option<PathBuf>,
    /// Serve as the checker of another judge
    #[arg(long)]
    protocol: Option<Protocol>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Protocol {
    /// Exit 0 accepted, 1 wrong, 2 malformed output, 3 bad input or answer
    Testlib,
    /// Take INPUT ANSWER FEEDBACK_DIR and the output on stdin; exit 42 accepted, 43 not
    Icpc,
}

struct Judgement {
    /// `None` if the output is right.
    fault: Option<FaultKind>,
    text: String,
    bad_answer: Option<Diagnostic>,
}

/// Returns the exit code, which is the protocol's.
pub fn main(args: &Args) -> u8 {
    let (code, trouble) = match args.protocol {
        None => (plain(args), 2),
        Some(Protocol::Testlib) => (testlib(args), 3),
        Some(Protocol::Icpc) => (icpc(args), 2),
    };
    code.unwrap_or_else(|error| {
        console::error(&error.into());
        trouble
    })
}

fn plain(args: &Args) -> Result<u8> {
    let judgement = judge(&args.input, open(&args.output)?, &args.output, args.answer.as_deref())?;
    judgement.bad_answer.iter().for_each(console::warning);
    let colour =
        if judgement.fault.is_none() { AnsiColor::Green } else { AnsiColor::Red }.on_default();
    console::verdict(&format!("{colour}{}{colour:#}\n", judgement.text))?;
    Ok(judgement.fault.is_some().into())
}

fn testlib(args: &Args) -> Result<u8> {
    // A solution that wrote no file has malformed output; that is no failure of the judge.
    let is_missing = args.output != Path::new("-") && !args.output.exists();
    let output = if is_missing { Box::new(io::empty()) } else { open(&args.output)? };
    let judgement = judge(&args.input, output, &args.output, args.answer.as_deref())?;
    if let Some(diagnostic) = judgement.bad_answer {
        bail!(diagnostic);
    }
    console::note(judgement.text);
    Ok(match judgement.fault {
        None => 0,
        Some(FaultKind::Wrong) => 1,
        Some(_) => 2,
    })
}

fn icpc(args: &Args) -> Result<u8> {
    let stdin = Path::new("-");
    let judgement = judge(&args.input, open(stdin)?, stdin, Some(&args.output))?;
    let mut message = judgement.text + "\n";
    message.extend(judgement.bad_answer.map(|diagnostic| format!("warning: {diagnostic}\n")));
    let path = args.answer.as_deref().context("FEEDBACK_DIR is missing")?.join("judgemessage.txt");
    std::fs::write(&path, message).with_context(|| unwritable(&path))?;
    Ok(if judgement.fault.is_none() { 42 } else { 43 })
}

fn judge(
    input: &Path,
    output: impl Read,
    output_path: &Path,
    answer: Option<&Path>,
) -> Result<Judgement> {
    let from_stdin = [input, output_path].into_iter().chain(answer).filter(|path| *path == "-");
    ensure!(from_stdin.count() < 2, "only one of the files can be standard input");
    let mut checker = Checker::new(output);
    let mut reference = answer.map(open).transpose()?.map(Checker::new);
    let reading = read_mazes(open(input)?, |maze, _| {
        checker.check(maze);
        reference.iter_mut().for_each(|reference| reference.check(maze));
        anyhow::Ok(())
    })?;
    let mazes = reading.whole(name_of(input))?.mazes;
    ensure!(mazes > 0, Diagnostic::no_mazes(name_of(input)));

    let mut bad_answer = None;
    if let Some((reference, path)) = reference.zip(answer) {
        let fault = reference.finish().with_context(|| unreadable(path))?;
        let name = format!("the reference answer {}", shown(name_of(path)));
        bad_answer = fault
            .filter(|it| it.kind != FaultKind::Empty)
            .map(|it| Diagnostic::of_fault(&it, &name));
    }
    let fault = checker.finish().with_context(|| unreadable(name_of(output_path)))?;
    let text = match &fault {
        None => format!("accepted: {}", counted(mazes, "maze")),
        Some(fault) => format!("wrong answer: {fault}"),
    };
    Ok(Judgement { fault: fault.map(|fault| fault.kind), text, bad_answer })
}
