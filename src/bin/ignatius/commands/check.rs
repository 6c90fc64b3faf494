//! `check`: the special judge, speaking for itself or in another judge's protocol.

use crate::answers::check::{Judgement, Output, check_output};
use crate::answers::testlib::{self, Testlib};
use crate::console::{self, Diagnostic, shown, unwritable};
use crate::disk::ledger;
use anyhow::{Context, Result, bail, ensure};
use ignatius::{FaultKind, counted};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The exit codes of the ICPC package format.
pub const ICPC_ACCEPTED: u8 = 42;
pub const ICPC_REJECTED: u8 = 43;

#[derive(clap::Args)]
pub struct Args {
    /// The mazes
    input: PathBuf,
    /// The text to judge; - is standard input. For icpc and hustoj, this is ANSWER
    output: PathBuf,
    /// A reference answer, which is checked too, and may be empty. For icpc, this is FEEDBACK_DIR;
    /// for hustoj, OUTPUT
    #[arg(required_if_eq_any([("protocol", "icpc"), ("protocol", "hustoj")]))]
    answer: Option<PathBuf>,
    /// For testlib: a report file, and then -appes to write it as XML. For icpc: flags, which are
    /// ignored
    #[arg(allow_hyphen_values = true, requires = "protocol")]
    more: Vec<OsString>,
    /// Serve as the checker of another judge
    #[arg(long)]
    protocol: Option<Protocol>,
    /// For testlib; it is ignored
    #[arg(long, value_name = "NAME", requires = "protocol", hide_short_help = true)]
    testset: Option<OsString>,
    /// For testlib; it is ignored
    #[arg(long, value_name = "NAME", requires = "protocol", hide_short_help = true)]
    group: Option<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Protocol {
    /// Take INPUT OUTPUT ANSWER; exit 0 accepted, 1 wrong, 2 malformed output, 3 failure
    Testlib,
    /// Take INPUT ANSWER FEEDBACK_DIR and the output on stdin; exit 42 accepted, 43 not
    Icpc,
    /// Take INPUT ANSWER OUTPUT; exit 0 accepted, 1 not
    Hustoj,
}

/// Returns the exit code, which is the protocol's.
pub fn main(args: &Args) -> Result<u8> {
    match args.protocol {
        None => plain(args),
        Some(Protocol::Testlib) => Ok(testlib(args)),
        Some(Protocol::Icpc) => icpc(args),
        Some(Protocol::Hustoj) => hustoj(args),
    }
}

fn plain(args: &Args) -> Result<u8> {
    let judgement = check_output(&args.input, Output::open(&args.output)?, args.answer.as_deref())?;
    if let Some(bad_answer) = &judgement.bad_answer {
        console::warning(format!(
            "{bad_answer}\n  Are OUTPUT and ANSWER swapped? If the contestant's output comes last, use --protocol hustoj"
        ));
    }
    if ledger::has_as_it_is(&args.output) {
        let output = shown(&args.output);
        console::warning(format!(
            "{output} is the answer that ignatius wrote, so this may not be your solution's"
        ));
    }
    judgement.print()
}

fn hustoj(args: &Args) -> Result<u8> {
    ensure!(args.more.is_empty(), "--protocol hustoj takes only INPUT ANSWER OUTPUT");
    let output = args.answer.as_deref().context("OUTPUT is missing")?;
    let judgement = check_output(&args.input, Output::open_or_empty(output)?, Some(&args.output))?;
    // HUSTOJ keeps only standard error.
    console::note(judgement.in_words());
    judgement.bad_answer.iter().for_each(console::warning);
    judgement.print()
}

fn icpc(args: &Args) -> Result<u8> {
    let judgement = check_output(&args.input, Output::open(Path::new("-"))?, Some(&args.output))?;
    let mut message = judgement.in_words() + "\n";
    if let Some(bad_answer) = &judgement.bad_answer {
        message += &format!("warning: {bad_answer}\n");
    }
    let path = args.answer.as_deref().context("FEEDBACK_DIR is missing")?.join("judgemessage.txt");
    std::fs::write(&path, message).with_context(|| unwritable(&path))?;
    Ok(if judgement.fault.is_none() { ICPC_ACCEPTED } else { ICPC_REJECTED })
}

fn testlib(args: &Args) -> u8 {
    let given = [Some(&args.input), Some(&args.output), args.answer.as_ref()];
    let given: Vec<_> = given.into_iter().flatten().map(PathBuf::as_path).collect();
    let testlib = match Testlib::new(&args.more, &given) {
        Ok(testlib) => testlib,
        Err(error) => return Testlib::default().conclude(testlib::FAILURE, &format!("{error:#}")),
    };
    let judged = Output::open_or_empty(&args.output).and_then(|output| {
        let judgement = check_output(&args.input, output, args.answer.as_deref())?;
        if let Some(bad_answer) = judgement.bad_answer {
            bail!(bad_answer);
        }
        Ok(judgement)
    });
    match judged {
        Err(error) => {
            let text = Diagnostic::from(error).plain();
            testlib.conclude(testlib::FAILURE, text.trim_start_matches("error: ").trim_end())
        }
        Ok(Judgement { fault: None, mazes, .. }) => {
            testlib.conclude(testlib::ACCEPTED, &counted(mazes, "maze"))
        }
        Ok(Judgement { fault: Some(fault), .. }) => {
            let result = if fault.kind == FaultKind::Wrong {
                testlib::WRONG_ANSWER
            } else {
                testlib::WRONG_FORMAT
            };
            testlib.conclude(result, &fault.to_string())
        }
    }
}
