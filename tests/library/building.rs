//! Building and parsing the library's values.

use super::*;
use ignatius::{Cell, Kind, ParseMazeError, Position, Size};

#[test]
fn a_maze_is_built_from_exactly_its_cells() {
    let size = Size::new(2, 3).unwrap();
    assert_eq!(
        Maze::new(size, vec![Cell::FLOOR; 5]).unwrap_err().to_string(),
        "a maze of 2x3 takes 6 cells, not 5"
    );
    let parsed = maze("2 3\n.2X\nX..\n");
    assert_eq!(Maze::new(size, parsed.cells().to_vec()).unwrap(), parsed);
    assert_eq!(parsed.rows().next().unwrap(), [Cell::FLOOR, Cell::monster(2).unwrap(), Cell::TRAP]);
    assert_eq!(parsed.cell(Position { row: 1, column: 0 }), Some(Cell::TRAP));
    assert_eq!(parsed.cell(Position { row: 0, column: 3 }), None);
    assert_eq!(Cell::monster(0), None);
}

#[test]
fn a_text_must_hold_exactly_one_maze() {
    assert_eq!("1 2\r\n0 x".parse::<Maze>().unwrap().to_string(), "1 2\n.X\n");
    assert!(matches!("".parse::<Maze>(), Err(ParseMazeError::NoMaze)));
    assert!(matches!("1 1 . 1 1 .".parse::<Maze>(), Err(ParseMazeError::SeveralMazes)));
    assert!(matches!("1 1 .\n?".parse::<Maze>(), Err(ParseMazeError::Input(_))));
}

#[test]
fn the_iterator_ends_after_an_error() {
    let results: Vec<_> =
        Reader::new("1 1 . 1 1 ? 1 1 .".as_bytes()).mazes().map(|it| it.is_ok()).collect();
    assert_eq!(results, [true, false]);
}

#[test]
fn sizes_and_kinds_parse_as_they_print() {
    assert_eq!("5X6".parse::<Size>().unwrap().to_string(), "5x6");
    for text in ["5", "0x5", "5x-1", "99999x99999"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
    for &kind in Kind::ALL {
        assert_eq!(kind.to_string().parse(), Ok(kind));
    }
    assert!("maze".parse::<Kind>().is_err());
}
