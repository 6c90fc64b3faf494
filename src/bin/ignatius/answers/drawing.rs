//! Drawing the mazes of a file with their routes, for `show`.

use super::{name_of, open, print_warnings, read_mazes};
use crate::console::{self, Diagnostic, Exit, shown};
use crate::disk::export::{Export, ExportKind};
use anyhow::{Result, ensure};
use ignatius::{Drawing, Maze, counted};
use std::path::Path;

const MOST_IN_A_PICTURE: usize = 50;

/// Draws the `chosen` maze of a file, or all, in the terminal or into the file `svg`.
pub fn draw(file: &Path, chosen: Option<usize>, svg: Option<&Path>) -> Result<Exit> {
    let name = name_of(file);
    let mut picture = Vec::new();
    let mut exit = Exit::Success;
    let mut gap = "";
    let reading = read_mazes(open(file)?, |maze, number| {
        if chosen.is_some_and(|chosen| chosen != number) {
            return Ok(());
        }
        let Some(drawing) = Drawing::new(maze, number) else {
            console::error(&too_large(maze, number));
            exit = Exit::Trouble;
            return Ok(());
        };
        if svg.is_some() {
            let message = format!("one picture takes at most {MOST_IN_A_PICTURE} mazes");
            let too_many = Diagnostic::new(message).with_hint("choose one with --maze");
            ensure!(picture.len() < MOST_IN_A_PICTURE, too_many);
            picture.push(drawing);
            return Ok(());
        }
        let text = format!("{gap}{}", drawing.terminal(console::size().width));
        gap = "\n";
        console::print_or_stop(&text)
    })?;
    let reading = reading.whole(name)?;
    print_warnings(&reading, file);
    ensure!(reading.mazes > 0, Diagnostic::no_mazes(name));
    let wanted = chosen.unwrap_or(1);
    let held = counted(reading.mazes, "maze");
    ensure!(wanted <= reading.mazes, "there is no maze {wanted}: {} holds {held}", shown(name));
    if let Some(path) = svg
        && !picture.is_empty()
    {
        Export::prepare(path, ExportKind::SVG)?.save(Drawing::svg(&picture).as_bytes())?;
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
