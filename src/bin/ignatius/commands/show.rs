//! `show`: mazes with their routes, in the terminal or as a picture.

use super::{each_maze, name_of, open};
use crate::corpus::create_export;
use crate::finding::{Finding, unwritable};
use crate::outcome::Exit;
use crate::report::console;
use crate::wording::shown;
use anyhow::{Context, Result, ensure};
use ignatius::{Drawing, counted};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

const MOST_IN_A_PICTURE: usize = 50;

#[derive(clap::Args)]
pub struct Args {
    /// The mazes; - is standard input
    file: PathBuf,
    /// Draw only this maze, counted from 1
    #[arg(long, value_name = "N")]
    maze: Option<NonZeroUsize>,
    /// Write a picture to this file, instead of drawing in the terminal
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn main(args: &Args) -> Result<Exit> {
    let (name, chosen) = (name_of(&args.file), args.maze.map(usize::from));
    let (mut picture, mut exit, mut gap) = (Vec::new(), Exit::Success, "");
    let (mazes, warnings) = each_maze(open(&args.file)?, &args.file, |maze, number| {
        if chosen.is_some_and(|chosen| chosen != number) {
            return Ok(());
        }
        let Some(drawing) = Drawing::new(maze, number) else {
            let (size, most) = (maze.size(), Drawing::MAX_SIDE);
            let message = format!(
                "maze {number} is too large to draw: {size}, and the limit is {most}x{most}"
            );
            console::error(&Finding::new(message).with_hint("`ignatius solve` prints its route"));
            exit = Exit::Trouble;
            return Ok(());
        };
        if args.svg.is_none() {
            return console::result(
                &(std::mem::replace(&mut gap, "\n").to_owned()
                    + &drawing.terminal(console::width())),
            );
        }
        ensure!(
            picture.len() < MOST_IN_A_PICTURE,
            Finding::new(format!("one picture takes at most {MOST_IN_A_PICTURE} mazes"))
                .with_hint("choose one with --maze")
        );
        picture.push(drawing);
        Ok(())
    })?;
    warnings.into_iter().for_each(console::warning);
    ensure!(mazes > 0, Finding::no_mazes(name));
    let wanted = chosen.unwrap_or(1);
    ensure!(
        wanted <= mazes,
        "there is no maze {wanted}: {} holds {}",
        shown(name),
        counted(mazes, "maze")
    );
    if let Some(path) = args.svg.as_deref().filter(|_| !picture.is_empty()) {
        create_export(path)?
            .write_all(Drawing::svg(&picture).as_bytes())
            .with_context(|| unwritable(path))?;
        console::note(format!("Drew {} in {}", counted(picture.len(), "maze"), shown(path)));
    }
    Ok(exit)
}
