//! `show`: mazes with their routes, in the terminal or as a picture.

use crate::answers::drawing;
use crate::console::Exit;
use crate::console::values::report_path;
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The mazes; - is standard input
    file: PathBuf,
    /// Draw only this maze, counted from 1
    #[arg(long, value_name = "N")]
    maze: Option<NonZeroUsize>,
    /// Write a picture to this file, instead of drawing in the terminal
    #[arg(long, value_name = "FILE", value_parser = report_path())]
    svg: Option<PathBuf>,
}

pub fn main(args: &Args) -> Result<Exit> {
    drawing::draw(&args.file, args.maze.map(usize::from), args.svg.as_deref())
}
