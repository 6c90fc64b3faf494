//! A drawing as text. Shapes carry all the meaning and colour only stresses it.

use super::{Drawing, Mark, Tile};
use crate::maze::Cell;
use crate::route::Direction;
use anstyle::{AnsiColor, Style};
use std::fmt::{self, Write};
use std::ops::Range;

/// The row numbers and both sides of the frame.
const MARGINS: usize = 6;

impl Drawing {
    /// The picture with its caption and key, for a terminal `width` columns wide, with ANSI
    /// colours. A cell takes three columns if they fit, else one; a maze that is still too wide
    /// comes in strips.
    pub fn terminal(&self, width: usize) -> String {
        Picture { drawing: self, room: width.saturating_sub(MARGINS).max(10) }.to_string()
    }

    fn is_linked(&self, tile: Tile, side: Direction) -> bool {
        let Mark::OnRoute(index) = tile.mark else { return false };
        let neighbours = [index.wrapping_sub(1), index + 1].map(|index| self.route.get(index));
        neighbours.contains(&Some(&side.step(tile.position)))
    }

    /// A tile's left, middle and right characters.
    fn glyphs(&self, tile: Tile, wide: bool) -> ([char; 3], Style) {
        let digit = tile.digit();
        let sign = digit.or(tile.label);
        let colour = |colour: AnsiColor| colour.on_default();
        match tile.mark {
            Mark::OnRoute(_) if digit.is_some() => {
                let middle = if wide { tile.cell.symbol() } else { '*' };
                (['[', middle, ']'], colour(AnsiColor::Red).bold())
            }
            Mark::OnRoute(_) => {
                let sides = [Direction::Up, Direction::Left, Direction::Right, Direction::Down];
                let links @ [_, left, right, _] = sides.map(|side| self.is_linked(tile, side));
                let line = match links {
                    [true, true, _, _] => '┛',
                    [true, _, true, _] => '┗',
                    [_, true, _, true] => '┓',
                    [_, _, true, true] => '┏',
                    [true, _, _, true] => '┃',
                    _ => '━',
                };
                let arm = |linked| if linked { '━' } else { ' ' };
                ([arm(left), sign.unwrap_or(line), arm(right)], colour(AnsiColor::Green).bold())
            }
            Mark::Reachable => (['░', sign.unwrap_or('░'), '░'], colour(AnsiColor::Cyan)),
            Mark::None if tile.cell == Cell::TRAP => {
                (['█', sign.unwrap_or('█'), '█'], Style::new())
            }
            Mark::None => match sign {
                Some(sign) => ([' ', sign, ' '], colour(AnsiColor::Yellow)),
                None => ([' ', '·', ' '], Style::new().dimmed()),
            },
        }
    }
}

struct Picture<'a> {
    drawing: &'a Drawing,
    /// The columns of the terminal that cells may take.
    room: usize,
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Drawing { size, caption, route, .. } = self.drawing;
        let (bold, dim) = (Style::new().bold(), Style::new().dimmed());
        writeln!(f, "{bold}{caption}{bold:#}")?;
        let wide = 3 * size.columns <= self.room;
        let strip = if size.columns <= self.room { self.room } else { self.room / 10 * 10 };
        for first in (0..size.columns).step_by(strip) {
            self.strip(f, first..size.columns.min(first + strip), wide)?;
        }
        let key = match (route.is_empty(), wide) {
            (true, _) => "░ reachable",
            (false, true) => "━ route  [2] fight",
            (false, false) => "━ route  * fight",
        };
        writeln!(f, "{dim}    S start  G goal  █ trap  2 monster  {key}{dim:#}")
    }
}

impl Picture<'_> {
    fn strip(&self, f: &mut fmt::Formatter<'_>, columns: Range<usize>, wide: bool) -> fmt::Result {
        let dim = Style::new().dimmed();
        let ruler: String = if wide {
            columns.clone().map(|column| format!("{:>2} ", column % 100)).collect()
        } else {
            columns.clone().step_by(10).map(|column| format!("{column:<10}")).collect()
        };
        let edge = "─".repeat(columns.len() * if wide { 3 } else { 1 });
        writeln!(f, "{dim}     {}\n    ┌{edge}┐{dim:#}", ruler.trim_end())?;
        for (row, tiles) in self.drawing.tiles.chunks(self.drawing.size.columns).enumerate() {
            write!(f, "{dim}{row:>3} │{dim:#}")?;
            for &tile in &tiles[columns.clone()] {
                let (glyphs, style) = self.drawing.glyphs(tile, wide);
                write!(f, "{style}")?;
                glyphs[if wide { 0..3 } else { 1..2 }].iter().try_for_each(|&c| f.write_char(c))?;
                write!(f, "{style:#}")?;
            }
            writeln!(f, "{dim}│{dim:#}")?;
        }
        writeln!(f, "{dim}    └{edge}┘{dim:#}")
    }
}
