//! A drawing as text. Shapes carry all the meaning, and colour only stresses it.

use super::drawing::{Drawing, Highlight, Tile};
use crate::maze::cell::Cell;
use crate::maze::route::Direction;
use anstyle::{AnsiColor, Style};
use std::ops::Range;

/// The row numbers and both sides of the frame take this many columns.
const MARGINS: usize = 6;

pub(super) const DIM: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();

/// How much of the terminal one cell takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    ThreeColumns,
    OneColumn,
}

/// How a tile looks. At the small scale only the middle is shown.
struct Glyph {
    left: char,
    middle: char,
    right: char,
    style: Style,
}

impl Glyph {
    fn new([left, middle, right]: [char; 3], style: Style) -> Self {
        Self { left, middle, right, style }
    }
}

impl Drawing {
    /// The picture with its caption and key, for a terminal `width` columns wide, with ANSI
    /// colours. A cell takes three columns if they fit, else one; a maze that is still too wide
    /// comes in strips.
    pub fn terminal(&self, width: usize) -> String {
        let mut lines = self.lines(width);
        lines.push(self.key(width));
        lines.join("\n") + "\n"
    }

    /// The caption and the maze.
    pub(super) fn lines(&self, width: usize) -> Vec<String> {
        let columns = self.size.columns;
        let room = room_for_cells(width);
        // Strips begin at multiples of ten, as the ruler counts in tens.
        let strip_width = if columns <= room { room } else { room / 10 * 10 };
        let mut lines = vec![self.caption_line()];
        for first in (0..columns).step_by(strip_width) {
            let strip = first..columns.min(first + strip_width);
            lines.extend(self.part(0..self.size.rows, strip, self.scale_in(width)));
        }
        lines
    }

    pub(super) fn caption_line(&self) -> String {
        format!("{BOLD}{}{BOLD:#}", self.caption)
    }

    pub(super) fn key(&self, width: usize) -> String {
        let signs = match self.scale_in(width) {
            _ if self.route.is_empty() => "░ reachable",
            Scale::ThreeColumns => "━ route  [2] fight",
            Scale::OneColumn => "━ route  * fight",
        };
        format!("{DIM}    S start  G goal  █ trap  2 monster  {signs}{DIM:#}")
    }

    pub(super) fn scale_in(&self, width: usize) -> Scale {
        if 3 * self.size.columns <= room_for_cells(width) {
            Scale::ThreeColumns
        } else {
            Scale::OneColumn
        }
    }

    /// These rows and columns, in a frame.
    pub(super) fn part(
        &self,
        rows: Range<usize>,
        columns: Range<usize>,
        scale: Scale,
    ) -> Vec<String> {
        let is_wide = scale == Scale::ThreeColumns;
        let ruler: String = if is_wide {
            columns.clone().map(|column| format!("{:>2} ", column % 100)).collect()
        } else {
            columns.clone().step_by(10).map(|column| format!("{column:<10}")).collect()
        };
        let edge = if is_wide { "───" } else { "─" }.repeat(columns.len());
        let mut lines = Vec::new();
        lines.push(format!("{DIM}     {}{DIM:#}", ruler.trim_end()));
        lines.push(format!("{DIM}    ┌{edge}┐{DIM:#}"));
        for row in rows {
            let tiles = &self.tiles[row * self.size.columns..];
            let mut line = format!("{DIM}{row:>3} │{DIM:#}");
            for &tile in &tiles[columns.clone()] {
                let Glyph { left, middle, right, style } = self.glyph(tile, scale);
                if is_wide {
                    line += &format!("{style}{left}{middle}{right}{style:#}");
                } else {
                    line += &format!("{style}{middle}{style:#}");
                }
            }
            lines.push(format!("{line}{DIM}│{DIM:#}"));
        }
        lines.push(format!("{DIM}    └{edge}┘{DIM:#}"));
        lines
    }

    fn glyph(&self, tile: Tile, scale: Scale) -> Glyph {
        let is_wide = scale == Scale::ThreeColumns;
        let sign = tile.digit().or(tile.label);
        let red = AnsiColor::Red.on_default().bold();
        if self.fault == Some(tile.position) {
            let middle = if is_wide { sign.unwrap_or(tile.cell.symbol()) } else { '!' };
            return Glyph::new(['!', middle, '!'], red.invert());
        }
        match tile.highlight {
            Highlight::OnRoute(_) if tile.digit().is_some() => {
                Glyph::new(['[', if is_wide { tile.cell.symbol() } else { '*' }, ']'], red)
            }
            // Only somebody's wrong route leads through a trap.
            Highlight::OnRoute(_) if tile.cell == Cell::TRAP => Glyph::new(['█', 'X', '█'], red),
            Highlight::OnRoute(index) => self.route_glyph(tile, index),
            Highlight::Reachable => {
                Glyph::new(['░', sign.unwrap_or('░'), '░'], AnsiColor::Cyan.on_default())
            }
            Highlight::Unknown => Glyph::new([' '; 3], Style::new()),
            Highlight::None if tile.cell == Cell::TRAP => {
                Glyph::new(['█', sign.unwrap_or('█'), '█'], Style::new())
            }
            Highlight::None => match sign {
                Some(sign) => Glyph::new([' ', sign, ' '], AnsiColor::Yellow.on_default()),
                None => Glyph::new([' ', '·', ' '], DIM),
            },
        }
    }

    /// The piece of line that joins the tile at `index` of the route to those before and after it.
    fn route_glyph(&self, tile: Tile, index: usize) -> Glyph {
        let neighbours = &self.route[index.saturating_sub(1)..self.route.len().min(index + 2)];
        let is_linked = |side: Direction| neighbours.contains(&side.step(tile.position));
        let [up, left, right, down] = Direction::ORDER.map(is_linked);
        let line = match (up, left, right, down) {
            (true, true, _, _) => '┛',
            (true, _, true, _) => '┗',
            (_, true, _, true) => '┓',
            (_, _, true, true) => '┏',
            (false, _, _, false) => '━',
            _ => '┃',
        };
        let arm = |is_linked| if is_linked { '━' } else { ' ' };
        Glyph::new(
            [arm(left), tile.label.unwrap_or(line), arm(right)],
            AnsiColor::Green.on_default().bold(),
        )
    }
}

pub(super) fn room_for_cells(width: usize) -> usize {
    width.saturating_sub(MARGINS).max(10)
}
