use super::*;
use ignatius::{Drawing, Generator, Kind, Size};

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
        let mut answer = format!(
            "It takes {} seconds to reach the target position, let me show you the way.\n",
            lines.len()
        );
        for (index, line) in lines.iter().enumerate() {
            answer += &format!("{}s:{line}\n", index + 1);
        }
        let mistake = ignatius::Mistake::find(&maze(text), &(answer + "FINISH\n")).unwrap();
        pictures += &format!(
            "line {}\n{}",
            mistake.line(),
            anstream::adapter::strip_str(&mistake.terminal(80))
        );
    }
    insta::assert_snapshot!(pictures);
}
