//! Drawings as one SVG picture. No text from an input reaches it, so nothing needs escaping.

use super::drawing::{Drawing, Highlight, Tile};
use crate::maze::cell::Cell;
use std::fmt;

const MARGIN: usize = 24;
const CAPTION: usize = 32;

/// Enough for the caption and the key.
const LEAST_WIDTH: usize = 540;

const KEY: &str = "S start · G goal · dark: trap · number: monster · red: fight · green: route";
const INK: &str = "#263238";
const ROUTE: &str = "#00875a";

impl Drawing {
    /// An SVG document with `drawings` one under the other.
    pub fn svg(drawings: &[Self]) -> String {
        Document(drawings).to_string()
    }

    /// The side of a cell in pixels.
    fn scale(&self) -> usize {
        (1400 / self.size.rows.max(self.size.columns)).clamp(12, 44)
    }

    fn height(&self) -> usize {
        CAPTION + self.size.rows * self.scale() + MARGIN
    }

    /// The maze, in units of one cell with its middle at whole numbers.
    fn body(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.size.rows;
        let columns = self.size.columns;
        writeln!(
            f,
            r##"<rect x="-.5" y="-.5" width="{columns}" height="{rows}" fill="#faf7f0"/>"##
        )?;
        self.squares(f, "#b3e0f5", |tile| tile.highlight == Highlight::Reachable)?;
        write!(f, r##"<path stroke="#0002" stroke-width=".03" d=""##)?;
        for row in 0..=rows {
            write!(f, "M0 {row}m-.5-.5h{columns}")?;
        }
        for column in 0..=columns {
            write!(f, "M{column} 0m-.5-.5v{rows}")?;
        }
        writeln!(f, r#""/>"#)?;
        self.squares(f, INK, |tile| tile.cell == Cell::TRAP)?;
        write!(f, r#"<polyline fill="none" stroke="{ROUTE}" stroke-width=".3" "#)?;
        write!(f, r#"stroke-linejoin="round" points=""#)?;
        for at in &self.route {
            write!(f, "{},{} ", at.column, at.row)?;
        }
        writeln!(f, r#""/>"#)?;
        self.tiles.iter().try_for_each(|tile| badge(f, tile))
    }

    fn squares(
        &self,
        f: &mut fmt::Formatter<'_>,
        colour: &str,
        chosen: impl Fn(&Tile) -> bool,
    ) -> fmt::Result {
        write!(f, r#"<path fill="{colour}" d=""#)?;
        for Tile { position, .. } in self.tiles.iter().filter(|tile| chosen(tile)) {
            write!(f, "M{} {}m-.5-.5h1v1h-1z", position.column, position.row)?;
        }
        writeln!(f, r#""/>"#)
    }
}

/// Draws the number of a monster, or `S` or `G`. It is on a disc, unless it is a monster off the
/// route.
fn badge(f: &mut fmt::Formatter<'_>, tile: &Tile) -> fmt::Result {
    let digit = tile.digit();
    let Some(sign) = digit.or(tile.label) else { return Ok(()) };
    let disc = match tile.highlight {
        Highlight::OnRoute(_) if digit.is_some() => Some("#d32f2f"),
        Highlight::OnRoute(_) => Some(ROUTE),
        _ => tile.label.map(|_| "#546e7a"),
    };
    let x = tile.position.column;
    let y = tile.position.row;
    if let Some(disc) = disc {
        write!(f, r#"<circle cx="{x}" cy="{y}" r=".42" fill="{disc}"/>"#)?;
    }
    let ink = if disc.is_some() { "#fff" } else { "#a15c00" };
    // Renderers draw tiny font sizes badly, so the text is set large and scaled down.
    writeln!(f, r#"<text transform="translate({x} {y}.21)scale(.05)" fill="{ink}">{sign}</text>"#)
}

struct Document<'a>(&'a [Drawing]);

impl fmt::Display for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.0.iter().map(|drawing| drawing.size.columns * drawing.scale());
        let width = widths.fold(LEAST_WIDTH, usize::max) + 2 * MARGIN;
        let height = self.0.iter().map(Drawing::height).sum::<usize>() + 2 * MARGIN;
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(f, r#"viewBox="0 0 {width} {height}" font-family="sans-serif" fill="{INK}">"#)?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        let mut top = MARGIN;
        for drawing in self.0 {
            let caption = &drawing.caption;
            let scale = drawing.scale();
            writeln!(f, r#"<text x="{MARGIN}" y="{}" font-size="16">{caption}</text>"#, top + 18)?;
            let y = top + CAPTION;
            write!(f, r#"<g transform="translate({MARGIN} {y})scale({scale})translate(.5 .5)" "#)?;
            writeln!(f, r#"font-size="12" font-weight="bold" text-anchor="middle">"#)?;
            drawing.body(f)?;
            writeln!(f, "</g>")?;
            top += drawing.height();
        }
        writeln!(f, r#"<text x="{MARGIN}" y="{top}" font-size="12">{KEY}</text></svg>"#)
    }
}
