//! `review`: deciding on each new, changed and orphaned snapshot.

use super::flags::{CorpusFlags, Paths};
use crate::console::Exit;
use crate::review::review;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    corpus: CorpusFlags,
}

pub fn main(args: &Args) -> Result<Exit> {
    let scope = args.paths.scope(args.corpus.snapshots.as_deref())?;
    review(&scope, args.corpus.jobs.count())
}
