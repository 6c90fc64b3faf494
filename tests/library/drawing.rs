use super::*;
use ignatius::{Drawing, Generator, Kind, Mistake, Size};

fn sample() -> Vec<Drawing> {
    let mazes = read(&include_bytes!("../../cases/sample.in")[..]).unwrap();
    (1..).zip(mazes).map(|(number, maze)| Drawing::new(&maze, number).unwrap()).collect()
}

fn plain(drawing: &Drawing, width: usize) -> String {
    anstream::adapter::strip_str(&drawing.terminal(width)).to_string()
}

#[test]
fn the_sample_in_a_terminal() {
    let pictures = sample().into_iter().flat_map(|drawing| [80, 16].map(|it| plain(&drawing, it)));
    insta::assert_snapshot!(pictures.collect::<String>());
}

#[test]
fn a_wide_maze_comes_in_strips_that_fit() {
    let maze = Generator::new(1).maze(Kind::Dense, Size::new(3, 100).unwrap());
    let picture = plain(&Drawing::new(&maze, 1).unwrap(), 80);
    assert!(picture.lines().all(|line| line.chars().count() <= 80));
    let first_row =
        picture.lines().filter_map(|line| line.strip_prefix("  0 │")?.strip_suffix('│'));
    assert_eq!(first_row.map(|strip| strip.chars().count()).collect::<Vec<_>>(), [70, 30]);
}

#[test]
fn the_svg_is_well_formed_and_holds_the_route() {
    let svg = Drawing::svg(&sample());
    let document = roxmltree::Document::parse(&svg).unwrap();
    let routes: Vec<_> =
        document.descendants().filter_map(|node| node.attribute("points")).collect();
    let route = "0,0 0,1 1,1 1,2 2,2 3,2 3,1 4,1 5,1 5,2 5,3 5,4 ";
    assert_eq!(routes, [route, route, ""]);
}

#[test]
fn a_maze_past_the_limit_is_not_drawn() {
    let drawing = |columns| Drawing::new(&maze(&format!("1 {columns} {}", ".".repeat(columns))), 1);
    assert!(drawing(300).is_some() && drawing(301).is_none());
}

#[test]
fn mistakes_are_marked_where_they_begin() {
    let mut pictures = String::new();
    for (text, lines) in [
        (
            "2 3\n.2.\n...\n",
            vec![
                "(0,0)->(0,1)",
                "FIGHT AT (0,1)",
                "FIGHT AT (0,1)",
                "(0,1)->(0,2)",
                "(0,2)->(1,2)",
            ],
        ),
        ("2 2\n..\nX1\n", vec!["(0,0)->(0,1)", "(0,1)->(1,1)"]),
        ("2 3\n.X.\n.X.\n", vec!["(0,0)->(1,0)", "(1,0)->(1,1)", "(1,1)->(1,2)"]),
        ("2 2\n..\n..\n", vec!["(0,0)->(0,1)", "(0,1)->(0,2)", "(0,2)->(-1,7)"]),
    ] {
        let mistake = mistake(text, lines.len(), &lines);
        pictures += &format!(
            "line {}\n{}",
            mistake.line(),
            anstream::adapter::strip_str(&mistake.terminal(80))
        );
    }
    insta::assert_snapshot!(pictures);
}

/// The mistake in an answer that announces `total` seconds, and then tells of these.
fn mistake(text: &str, total: usize, seconds: &[impl AsRef<str>]) -> Mistake {
    let mut answer = format!(
        "It takes {total} seconds to reach the target position, let me show you the way.\n"
    );
    for (index, second) in seconds.iter().enumerate() {
        answer += &format!("{}s:{}\n", index + 1, second.as_ref());
    }
    Mistake::find(&maze(text), &(answer + "FINISH\n")).unwrap()
}

#[test]
fn a_caption_has_both_figures_if_they_differ() {
    let steps = ["(0,0)->(0,1)", "(0,1)->(0,2)", "(0,2)->(1,2)"];
    for total in [2, 4] {
        let caption = format!("your route: 3 s, announced as {total} s");
        assert!(mistake("2 3 ... ...", total, &steps).terminal(80).contains(&caption));
    }
}

#[test]
fn the_window_holds_a_fault_far_to_the_right() {
    let floor = ".".repeat(100);
    let mut steps: Vec<_> = (0..90).map(|at| format!("(0,{at})->(0,{})", at + 1)).collect();
    let wall = format!("2 100 {0}X{1} {0}X{1}", &floor[..91], &floor[..8]);
    let open = format!("2 100 {floor} {floor}");
    for (text, total, last) in [
        (&open, 100, "(0,90)->(-1,90)"),
        (&open, 90, "(0,90)->(0,91)"),
        (&open, 100, "rubbish"),
        (&wall, 100, "(0,90)->(-1,90)"),
        (&wall, 100, "(0,90)->(0,91)"),
        (&wall, 100, "FIGHT AT (0,90)"),
    ] {
        steps.truncate(90);
        steps.push(last.to_owned());
        let picture = mistake(text, total, &steps).terminal_within(80, 24);
        assert!(picture.contains("columns 67 to 99 of 2x100"), "{last}\n{picture}");
    }
}
