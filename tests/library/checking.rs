use super::*;
use ignatius::{Checker, Fault};
use prop::sample::{Index, select};

fn check(input: &str, transcript: impl Read) -> Option<Fault> {
    let mut checker = Checker::new(transcript);
    read(input.as_bytes()).unwrap().iter().for_each(|maze| checker.check(maze));
    checker.finish().unwrap()
}

/// A transcript less all that is forgiven.
fn forgiven(text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
    let lines: Vec<_> = text.split('\n').map(|line| line.trim_end_matches(' ')).collect();
    lines.join("\n").trim_end_matches('\n').to_owned() + "\n"
}

/// Every text that differs from `text` by one line.
fn line_edits(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let mut edits = Vec::new();
    for at in 0..lines.len() {
        let before = lines[..at].concat();
        let after = lines[at + 1..].concat();
        edits.extend([0, 2].map(|times| format!("{before}{}{after}", lines[at].repeat(times))));
        edits.push(before);
        let mut swapped = lines.clone();
        swapped.swap(at, (at + 1) % lines.len());
        edits.push(swapped.concat());
    }
    edits
}

/// Every text that differs from `text` by one character, taken from `new`.
fn character_edits(text: &str, new: char) -> impl Iterator<Item = String> {
    (0..text.len()).flat_map(move |at| {
        let before = &text[..at];
        let from = &text[at..];
        let after = &text[at + 1..];
        [
            format!("{before}{after}"),
            format!("{before}{new}{after}"),
            format!("{before}{new}{from}"),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_fastest_route_is_accepted(grid in grids(1..=5, 1..=5)) {
        for answer in grid.answers() {
            prop_assert_eq!(check(&grid.text(), answer.as_bytes()), None);
        }
    }

    #[test]
    fn an_edit_passes_only_if_it_is_forgiven_or_another_fastest_route(
        grid in grids(1..=3, 1..=3),
        chosen in any::<Index>(),
        new in select("0123456789 \t\r\n-+(),>s:Ff\u{feff}".chars().collect::<Vec<_>>()),
    ) {
        let maze = maze(&grid.text());
        let answers = grid.answers();
        let answer = chosen.get(&answers);
        for edited in character_edits(answer, new).chain(line_edits(answer)) {
            let mut checker = Checker::new(edited.as_bytes());
            checker.check(&maze);
            let passes = checker.finish().unwrap().is_none();
            prop_assert_eq!(passes, answers.contains(&forgiven(&edited)), "{:?}", edited);
        }
    }
}

#[test]
fn what_is_forgiven() {
    let input = include_str!("../../cases/sample.in");
    let answer = include_str!("../../cases/sample.ans");
    let windows = answer.replace('\n', "  \r\n");
    let padded =
        (200..800).map(|spaces| answer.replace('\n', &(" ".repeat(spaces) + "\r\n")).into());
    for bytes in padded.chain([
        answer.trim_end().into(),
        format!("\u{feff}{answer}\n \n").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
    ]) {
        assert_eq!(check(input, Vec::as_slice(&bytes)), None);
    }
    for spaces in 200..800 {
        let hidden = answer.replacen('\n', &(" ".repeat(spaces) + "x \n"), 1);
        assert_eq!(check(input, hidden.as_bytes()).map(|fault| fault.line), Some(1));
    }
}

#[test]
fn an_endless_line_is_a_fault() {
    assert_eq!(check("1 1 .", std::io::repeat(b'1')).map(|fault| fault.line), Some(1));
}

#[test]
fn faults() {
    let grid = Grid::parse("2 3\n.2.\nX.1\n");
    let right = grid.transcript(Some(vec![(0, 0), (0, 1), (1, 1), (1, 2)]));
    let slow = grid.transcript(Some(vec![(0, 0), (0, 1), (1, 1), (1, 2), (0, 2), (1, 2)]));
    let edits = [
        ("(0,0)->(0,1)", "(0,0)->(1,1)"),
        ("(0,0)->(0,1)", "(0,0)->(1,0)"),
        ("(0,0)->(0,1)", "(0,0)->(-1,0)"),
        ("(0,1)->(1,1)", "(1,0)->(1,1)"),
        ("3s:FIGHT AT (0,1)\n", ""),
        ("6s:FIGHT AT (1,2)\n", ""),
        ("4s:(0,1)->(1,1)", "4s:FIGHT AT (0,1)"),
        ("5s:(1,1)->(1,2)", "5s:FIGHT AT (1,1)"),
        ("2s:FIGHT AT (0,1)", "2s:FIGHT AT (1,0)"),
        ("1s:", "0s:"),
        ("takes 6", "takes 7"),
        ("takes 6", "takes 5"),
        ("5s:(1,1)->(1,2)\n6s:FIGHT AT (1,2)\n", ""),
        (&right, &slow),
        (&right, "God please help our poor hero.\nFINISH\n"),
        ("way.", "way"),
        ("FIGHT AT", "\x1b[1mfight at"),
        ("FINISH\n", ""),
        ("FINISH\n", "FINISH\n\nFINISH\n"),
        ("FINISH\n", "\nFINISH\n"),
        ("It", "\nIt"),
        (&right, " \n"),
    ];
    let mut faults: Vec<_> = edits
        .iter()
        .map(|(old, new)| check(&grid.text(), right.replacen(old, new, 1).as_bytes()))
        .collect();
    faults.push(check("1 2 .X", right.as_bytes()));
    faults.push(check("1 2 .X", &b"God please help our poor hero.\n"[..]));
    faults.push(check(&grid.text().repeat(2), right.as_bytes()));
    let lines = faults.into_iter().map(Option::unwrap).map(|it| format!("{:?}: {it}\n", it.kind));
    insta::assert_snapshot!(lines.collect::<String>());
}
