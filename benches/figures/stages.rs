//! The library alone: parsing, each engine and printing.

use crate::measure::{medians, seconds};
use crate::oracle::Grid;
use crate::workloads::{self, MONSTERS};
use ignatius::{AnswerWriter, Maze, Reader, Solver};
use std::hint::black_box;

fn parse(text: &str) -> Vec<Maze> {
    Reader::new(text.as_bytes()).mazes().map(Result::unwrap).collect()
}

pub fn stages() {
    println!("ns a cell    parse  classic  buckets    print  pathfinding");
    for (name, text) in workloads::standard() {
        let mazes = parse(&text);
        let mut solver = Solver::new();
        let routes: Vec<_> = mazes.iter().map(|maze| solver.solve(maze).cloned()).collect();
        let grids: Vec<_> = mazes.iter().map(|maze| Grid::parse(&maze.to_string())).collect();
        let cells: usize = mazes.iter().map(|maze| maze.size().cells()).sum();
        let times = medians(5, || {
            let mut reader = Reader::new(text.as_bytes());
            let mut writer = AnswerWriter::new(std::io::sink());
            [
                seconds(|| while black_box(reader.next_maze().unwrap()).is_some() {}),
                seconds(|| mazes.iter().filter(|maze| solver.solve(maze).is_some()).count()),
                seconds(|| mazes.iter().filter_map(|maze| solver.best_time(maze)).max()),
                seconds(|| {
                    routes.iter().for_each(|it| black_box(&mut writer).write(it.as_ref()).unwrap())
                }),
                seconds(|| grids.iter().filter_map(Grid::best_time).max()),
            ]
        });
        let figures = times.map(|time| format!("{:9.2}", time * 1e9 / cells as f64));
        println!("{name:9}{}", figures.concat());
    }
}

pub fn engines() {
    let text = workloads::mazes(MONSTERS, 3000, 1, 1);
    let maze = parse(&text).remove(0);
    let grid = Grid::parse(&text);
    let [ours, theirs] = medians(3, || {
        let mut times = [None; 2];
        let ours = seconds(|| times[0] = Solver::new().solve(&maze).map(|route| route.seconds()));
        let theirs = seconds(|| times[1] = grid.best_time());
        assert_eq!(times[0], times[1]);
        [ours, theirs]
    });
    println!("3000x3000 monsters: {ours:.3} s, pathfinding {theirs:.2} s, {:.1}x", theirs / ours);
}
