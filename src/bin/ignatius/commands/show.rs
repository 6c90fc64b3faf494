//! `show`: mazes with their routes, in the terminal or as a picture.

use crate::answers::{name_of, open, print_warnings, read_mazes};
use crate::console::{self, Diagnostic, Exit, shown};
use crate::ownership::{Export, ExportKind};
use anyhow::{Result, ensure};
use ignatius::{Drawing, Maze, counted};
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
    let name = name_of(&args.file);
    let chosen = args.maze.map(usize::from);
    let mut picture = Vec::new();
    let mut exit = Exit::Success;
    let mut gap = "";
    let reading = read_mazes(open(&args.file)?, |maze, number| {
        if chosen.is_some_and(|chosen| chosen != number) {
            return Ok(());
        }
        let Some(drawing) = Drawing::new(maze, number) else {
            console::error(&too_large(maze, number));
            exit = Exit::Trouble;
            return Ok(());
        };
        if args.svg.is_some() {
            return add_to_picture(drawing, &mut picture);
        }
        let text = format!("{gap}{}", drawing.terminal(console::size().width));
        gap = "\n";
        console::print_or_stop(&text)
    })?;
    let reading = reading.whole(name)?;
    print_warnings(&reading, &args.file);
    ensure!(reading.mazes > 0, Diagnostic::no_mazes(name));
    let wanted = chosen.unwrap_or(1);
    let held = counted(reading.mazes, "maze");
    ensure!(wanted <= reading.mazes, "there is no maze {wanted}: {} holds {held}", shown(name));
    if let Some(path) = &args.svg
        && !picture.is_empty()
    {
        Export::prepare(path, ExportKind::Svg)?.save(Drawing::svg(&picture).as_bytes())?;
        console::note(format!("Drew {} in {}", counted(picture.len(), "maze"), shown(path)));
    }
    Ok(exit)
}

fn too_large(maze: &Maze, number: usize) -> Diagnostic {
    let size = maze.size();
    let most = Drawing::MAX_SIDE;
    Diagnostic::new(format!(
        "maze {number} is too large to draw: {size}, and the limit is {most}x{most}"
    ))
    .with_hint("`ignatius solve` prints its route")
}

fn add_to_picture(drawing: Drawing, picture: &mut Vec<Drawing>) -> Result<()> {
    ensure!(
        picture.len() < MOST_IN_A_PICTURE,
        Diagnostic::new(format!("one picture takes at most {MOST_IN_A_PICTURE} mazes"))
            .with_hint("choose one with --maze")
    );
    picture.push(drawing);
    Ok(())
}
