//! `stress`: find an input that a solution fails on, shrink it, and add it to the corpus.

use crate::contestant::{Contestant, Verdict, stop_on_signals};
use crate::corpus::layout::{CASES, Case, Listings, Root};
use crate::disk::{Staged, is_absent};
use crate::outcome::{Exit, Outcome, Status, Task};
use crate::quote::pasteable;
use crate::report::{Human, Position, Progress, console};
use anyhow::Result;
use ignatius::{Drawing, Generator, Maze, counted, shrink};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

const SHRINK_TIME: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Args {
    /// Picks the inputs; the same seed gives the same ones
    #[arg(long, default_value = "1")]
    seed: u64,
    /// How many inputs to try, of one to four mazes each
    #[arg(long, value_name = "N", default_value = "200")]
    rounds: NonZeroUsize,
    #[command(flatten)]
    contestant: Contestant,
}

pub fn main(args: &Args) -> Result<Exit> {
    stop_on_signals(|interrupt| interrupt.exit())?;
    let (seed, rounds) = (args.seed, args.rounds.get());
    let (mut generator, mut progress, mut passed) =
        (Generator::new(seed), Progress::new("rounds"), 0);
    for round in 0..rounds {
        progress.set(Position { done: round, total: rounds });
        let mazes = generator.trial(round);
        let verdict = args.contestant.judge(&mazes, |index| index + 1)?;
        if verdict.status != Status::Accepted {
            drop(progress);
            let words = verdict.status.words();
            console::note(format!(
                "Round {} of seed {seed}: {words}. Shrinking the input.",
                round + 1
            ));
            let (mazes, verdict) = smallest(&args.contestant, mazes, verdict);
            tell(&mazes, verdict)?;
            return Ok(Exit::Failure);
        }
        passed += mazes.len();
    }
    drop(progress);
    let (rounds, mazes) = (counted(rounds, "round"), counted(passed, "maze"));
    console::verdict(&format!("accepted: {rounds}, {mazes}, seed {seed}\n"))?;
    Ok(Exit::Success)
}

fn smallest(
    contestant: &Contestant,
    mazes: Vec<Maze>,
    mut verdict: Verdict,
) -> (Vec<Maze>, Verdict) {
    let began = Instant::now();
    let mazes = shrink(mazes, |candidate| {
        let tried =
            (began.elapsed() < SHRINK_TIME).then(|| contestant.judge(candidate, |index| index + 1));
        let same = tried.and_then(Result::ok).filter(|tried| tried.status == verdict.status);
        same.map(|same| verdict = same).is_some()
    });
    (mazes, verdict)
}

fn tell(mazes: &[Maze], verdict: Verdict) -> Result<()> {
    // The pictures come first, so that the maze is not lost if it cannot be saved.
    for drawing in (1..).zip(mazes).filter_map(|(number, maze)| Drawing::new(maze, number)) {
        console::verdict(&(drawing.terminal(console::width()) + "\n"))?;
    }
    let saved = save(&mazes.iter().map(Maze::to_string).collect::<String>(), verdict.status);
    let path = saved.as_ref().map_or(Path::new("(not saved)"), |case| &case.input);
    let (mazes, diagnostic) = (Some(mazes.len()), verdict.diagnostic);
    console::verdict(&Human { task: Task::Judge, name_width: None }.describe(&Outcome {
        mazes,
        diagnostic,
        ..Outcome::new(path, verdict.status)
    }))?;
    let case = saved?;
    console::verdict(&format!(
        "Saved as {}; `ignatius judge` now tries it too.\nTo store its answer as a snapshot: {}\n",
        pasteable(&case.input),
        case.command("accept")
    ))
}

/// Takes the first name that no file of any case has, unless the same input is there already.
fn save(text: &str, status: Status) -> Result<Case> {
    let (corpus, mut number) = (Path::new(CASES), 0);
    loop {
        number += 1;
        let input = corpus.join(format!("found/{}-{number}.in", status.name().replace('_', "-")));
        let case = Case::locate(&input, &Root::new(corpus, None), &mut Listings::default());
        let is_there =
            input.is_file() && std::fs::read(&input).is_ok_and(|old| old == text.as_bytes());
        let is_free = case.expected.is_empty()
            && [&input, &case.out(), &case.snapshot, &case.pending()]
                .iter()
                .all(|it| is_absent(it));
        if is_there
            || (is_free && Staged::through_links(&input, &[text.as_bytes()])?.commit_new()?)
        {
            return Ok(case);
        }
    }
}
