//! Fitting drawings on a screen: beside each other, and cut down to the part that matters.

use super::drawing::Drawing;
use super::terminal::{DIM, room_for_cells};
use crate::maze::size::Position;
use std::ops::Range;

/// The columns between two drawings.
const GAP: usize = 2;

/// The caption, the ruler, the top and the bottom of the frame, and the key.
const LINES_AROUND: usize = 5;

impl Drawing {
    /// Like [`Drawing::terminal`], but in at most `height` lines. Of a large maze it shows the part
    /// at the start. It takes seven lines if `height` is less.
    pub fn terminal_within(&self, width: usize, height: usize) -> String {
        within(&[self], Position::default(), self.key(width), width, height)
    }
}

/// The width that each of two drawings may have.
pub(super) fn half_of(width: usize) -> usize {
    width.saturating_sub(GAP) / 2
}

/// One or two drawings of the same maze, as much as fits around `focus`.
pub(super) fn within(
    drawings: &[&Drawing],
    focus: Position,
    key: String,
    width: usize,
    height: usize,
) -> String {
    let size = drawings[0].size;
    let width = if drawings.len() == 1 { width } else { half_of(width) };
    let columns = around(focus.column, size.columns, room_for_cells(width));
    let is_whole = columns.len() == size.columns && size.rows + LINES_AROUND <= height;
    // One more line says which part it is.
    let room = if is_whole { size.rows } else { height.saturating_sub(LINES_AROUND + 1).max(1) };
    let rows = around(focus.row, size.rows, room);

    let mut lines = Vec::new();
    for drawing in drawings {
        let mut picture = vec![drawing.caption_line()];
        picture.extend(drawing.part(rows.clone(), columns.clone(), drawing.scale_in(width)));
        lines = if lines.is_empty() { picture } else { side_by_side(&lines, &picture) };
    }
    lines.push(key);
    if rows.len() * columns.len() < size.cells() {
        let rows = format!("rows {} to {}", rows.start, rows.end - 1);
        let columns = format!("columns {} to {}", columns.start, columns.end - 1);
        lines.push(format!("{DIM}    only {rows} and {columns} of {size}{DIM:#}"));
    }
    lines.join("\n") + "\n"
}

/// Up to `room` of the numbers below `count`, with `middle` as near to their middle as it can be.
fn around(middle: usize, count: usize, room: usize) -> Range<usize> {
    let len = room.min(count);
    let start = middle.saturating_sub(len / 2).min(count - len);
    start..start + len
}

pub(super) fn side_by_side(left: &[String], right: &[String]) -> Vec<String> {
    let left_width = widest(left) + GAP;
    let mut lines = Vec::new();
    for (left, right) in left.iter().zip(right) {
        lines.push(format!("{left}{}{right}", " ".repeat(left_width - visible_width(left))));
    }
    lines
}

pub(super) fn widest(lines: &[String]) -> usize {
    lines.iter().map(|line| visible_width(line)).max().unwrap_or(0)
}

/// The characters of a line, less its colours. Each of those runs from an escape to an `m`.
fn visible_width(line: &str) -> usize {
    let colours = line.split('\x1b').skip(1).map(|rest| rest.find('m').map_or(0, |end| end + 2));
    line.chars().count() - colours.sum::<usize>()
}
