//! What `review` shows of one snapshot.

use crate::console::{ScreenSize, detail_line};
use crate::corpus::snapshot::changes::{MazeChange, Preview};
use crate::corpus::snapshot::diff::diff;
use console::truncate_str;
use ignatius::{Comparison, Drawing, counted};

/// A drawing needs this many lines to show anything.
const SMALLEST_DRAWING: usize = 7;

/// The first view lists at most this many mazes of a file.
pub const MAZES_LISTED: usize = 5;

/// The first changed maze in full, and a line for each of the next, within `screen`.
pub fn first_view(preview: &Preview, screen: ScreenSize) -> String {
    let Some((first, others)) = preview.changes.split_first() else { return String::new() };
    let mut list: String = others.iter().map(title).collect();
    let unlisted = preview.total - preview.changes.len();
    if unlisted > 0 {
        list += &format!("… and {}\n", counted(unlisted, "more maze"));
    }
    let list = clip(&list, screen.width);
    let list_height = list.lines().count().min(MAZES_LISTED);
    let height = screen.height.saturating_sub(list_height);
    in_full(first, ScreenSize { height, ..screen }) + &list
}

/// Every changed maze, with all its rows.
pub fn all_mazes(preview: &Preview, width: usize) -> impl Iterator<Item = String> {
    preview.changes.iter().map(move |change| {
        let text = match change.maze.as_ref().and_then(|maze| Drawing::new(maze, change.number)) {
            Some(drawing) if change.old.is_none() => drawing.terminal(width),
            _ => in_full(change, ScreenSize { width, height: 2 * Drawing::MAX_SIDE }),
        };
        format!("\n{text}")
    })
}

fn title(change: &MazeChange) -> String {
    let size = change.maze.as_ref().map(|maze| format!(" ({})", maze.size())).unwrap_or_default();
    format!("maze {}{size}: {}\n", change.number, change.summary)
}

/// The drawing and the differing lines share the screen, and the drawing gets the larger part.
fn in_full(change: &MazeChange, screen: ScreenSize) -> String {
    let title = title(change);
    let room = screen.height.saturating_sub(screen.height_of(&title));
    let Some(old) = &change.old else {
        let drawing = change.maze.as_ref().and_then(|maze| Drawing::new(maze, change.number));
        return match drawing.filter(|_| screen.height >= SMALLEST_DRAWING) {
            Some(drawing) => {
                clip(&drawing.terminal_within(screen.width, screen.height), screen.width)
            }
            None => title,
        };
    };
    let new = change.new.as_deref().unwrap_or_default();
    let lines_wanted = diff(old, new, room).len().min(room * 2 / 5);
    let mut text = String::new();
    if room - lines_wanted >= SMALLEST_DRAWING
        && let Some(comparison) = change.maze.as_ref().and_then(|maze| Comparison::new(maze, old))
    {
        text += &comparison.terminal_within(screen.width, room - lines_wanted);
    }
    for line in diff(old, new, room.saturating_sub(text.lines().count())) {
        text += &detail_line(&line);
    }
    title + &clip(&text, screen.width)
}

fn clip(text: &str, width: usize) -> String {
    text.lines().map(|line| format!("{}\n", truncate_str(line, width, "…"))).collect()
}
