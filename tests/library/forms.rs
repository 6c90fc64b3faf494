//! Inputs as people save them.

use super::*;
use prop::sample::{Index, select};
use std::io;

#[derive(Clone, Debug)]
struct Form {
    line_ends: Vec<&'static str>,
    margin: &'static str,
    between_cells: &'static str,
    between_sizes: &'static str,
    rows_share_a_line: bool,
    other_symbols: bool,
    titles: &'static str,
    between_mazes: &'static str,
    counted: bool,
    ending: &'static str,
    encoding: u8,
}

fn forms() -> impl Strategy<Value = Form> {
    let line_ends = select(vec!["\n", "\r\n", "\r", "\n\n", "\r\n \t\r\n"]);
    (
        prop::collection::vec(line_ends, 1..4),
        select(vec!["", "", " ", "\t ", "\u{a0}", "\u{3000}"]),
        select(vec!["", "", "", " ", ",", ";", "\t", ", ", "\u{a0}"]),
        select(vec![" ", " ", "\t", ",", "\n"]),
        any::<(bool, bool, bool)>(),
        select(vec!["", "", "Sample Input\n", "Test 1:\n样例输入\n"]),
        select(vec!["", "", "# the next maze, 2 2\n", "\u{feff}"]),
        select(vec!["", "\n", "\n0 0\n", "\n\x1a", "\x1a"]),
        0..6_u8,
    )
        .prop_map(
            |(line_ends, margin, cells, sizes, flags, titles, mazes, ending, encoding)| Form {
                line_ends,
                margin,
                between_cells: cells,
                between_sizes: sizes,
                // Each is then one word.
                rows_share_a_line: flags.0 && cells.is_empty(),
                other_symbols: flags.1,
                // A count is told from a size by the size line after it.
                counted: flags.2 && sizes != "\n",
                titles,
                between_mazes: mazes,
                ending,
                encoding,
            },
        )
}

fn saved(grids: &[Grid], form: &Form) -> Vec<u8> {
    let mut text = form.titles.to_owned();
    if form.counted {
        text += &format!("{}\n", grids.len());
    }
    for grid in grids {
        text += &format!(
            "{}{}{}{}\n",
            form.between_mazes,
            grid.0.len(),
            form.between_sizes,
            grid.0[0].len()
        );
        let rows = grid.rows().map(|row| {
            let row =
                if form.other_symbols { row.replace('X', "x").replace('.', "0") } else { row };
            row.chars().map(String::from).collect::<Vec<_>>().join(form.between_cells)
        });
        text += &(rows.collect::<Vec<_>>().join(if form.rows_share_a_line { " " } else { "\n" })
            + "\n");
    }
    let text = text.trim_end().to_owned() + form.ending;
    let lines = text.split_inclusive('\n').zip(form.line_ends.iter().cycle());
    let text: String = lines
        .map(|(line, end)| {
            form.margin.to_owned() + &line.replace('\n', &format!("{}{end}", form.margin))
        })
        .collect();
    match form.encoding {
        0 => utf16(&text, u16::to_le_bytes),
        1 => utf16(&text, u16::to_be_bytes),
        2 => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}

/// A source that gives at most so many bytes a read, in turn.
struct Dribble<'a>(&'a [u8], Vec<usize>);

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.rotate_left(1);
        let most = self.1[0].min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

fn few_grids() -> impl Strategy<Value = Vec<Grid>> {
    prop::collection::vec(grids(1..=5, 1..=20), 1..4)
}

/// Mostly the pieces of inputs, so that they get past the first line.
fn rubbish() -> impl Strategy<Value = Vec<u8>> {
    let pieces = [
        "1", "2", "0", " ", " ", "\n", "\n", "\r", ".", "X", "..", "#", "-", "\x1a", "\u{feff}",
        "2 2\n",
    ];
    let piece = prop_oneof![
        12 => select(pieces.to_vec()).prop_map(Vec::from),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    prop_oneof![
        prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat()),
        prop::collection::vec(any::<u8>(), 0..200),
    ]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_mix_of_forms_reads_as_the_clean_file(grids in few_grids(), form in forms()) {
        let bytes = saved(&grids, &form);
        let mazes = read(bytes.as_slice()).map(|mazes| mazes.iter().map(Maze::to_string).collect());
        let clean: String = grids.iter().map(Grid::text).collect();
        prop_assert_eq!(mazes, Ok(clean), "{}", bytes.escape_ascii());
    }

    #[test]
    fn no_bytes_panic_and_reads_may_split_anywhere(
        bytes in prop_oneof![
            rubbish(),
            (few_grids(), forms()).prop_map(|(grids, form)| saved(&grids, &form)),
        ],
        steps in prop::collection::vec(1..9_usize, 1..5),
    ) {
        let whole = read(bytes.as_slice());
        prop_assert_eq!(&whole, &read(Dribble(&bytes, steps)));
        if let Err(refusal) = whole {
            prop_assert!(!(refusal.excerpt + &refusal.message).contains(char::is_control));
        }
    }

    #[test]
    fn a_cell_too_few_or_too_many_is_an_error_on_its_line(
        grids in prop::collection::vec(grids(1..=5, 2..=20), 1..4),
        (maze, row, column) in any::<(Index, Index, Index)>(),
        added in prop::option::of(select(vec!['.', 'X', '1'])),
    ) {
        let maze = maze.index(grids.len());
        let before: usize = grids[..maze].iter().map(|grid| 1 + grid.0.len()).sum();
        let line = before + 1 + row.index(grids[maze].0.len());
        let text: String = grids.iter().map(Grid::text).collect();
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        let column = column.index(lines[line].len());
        match added {
            Some(cell) => lines[line].insert(column, cell),
            None => drop(lines[line].remove(column)),
        }
        let refusal = read(lines.join("\n").as_bytes()).unwrap_err();
        prop_assert_eq!((refusal.line, refusal.maze), (line + 1, maze + 1));
    }
}

#[test]
fn nothing_but_blanks_is_no_maze_and_no_error() {
    for bytes in
        [&b""[..], b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"# note\n", b"0 0\n"]
    {
        assert_eq!(read(bytes), Ok(Vec::new()), "{}", bytes.escape_ascii());
    }
}

#[test]
fn rare_forms_read_as_the_clean_file() {
    let clean = read(&b"2 2\n.X\n1.\n1 1\n.\n"[..]);
    for bytes in [
        &b"2 2 .X 1. 1 1 ."[..],
        b"\xd1\xf9\xc0\xfd\xca\xe4\xc8\xeb\n2 2\n.X\n1.\n1 1\n.",
        b"2\n2\n2\n.X\n1.\n1\n1\n.",
        b"2,2,\n.,X,\n1,.,\n,,\n1,1,\n.,,",
    ] {
        assert_eq!(read(bytes), clean, "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_maze_is_returned_without_a_look_at_what_follows() {
    struct Blocks;
    impl Read for Blocks {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a pipe would wait here");
        }
    }
    for bytes in
        [b"1 2\n..\n".to_vec(), b"1 2\r..\r".to_vec(), utf16("1 2\n..\n", u16::to_le_bytes)]
    {
        assert!(Reader::new(bytes.chain(Blocks)).next_maze().unwrap().is_some());
    }
}

#[test]
fn warnings_are_bounded() {
    let text = "1 1\n.\n".to_owned() + &"1 2\n5.\n".repeat(100_000);
    let mut reader = Reader::new(text.as_bytes());
    while reader.next_maze().unwrap().is_some() {}
    let warnings: Vec<_> = reader.warnings().iter().map(ToString::to_string).collect();
    assert_eq!(
        warnings,
        ["ignored the trap or monster on the start of 100000 mazes, the first being maze 2"]
    );
}
