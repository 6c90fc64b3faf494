//! The problem once more, slowly and plainly, sharing no code with the crate. Best times come from
//! the `pathfinding` crate.

// Each test program uses its own part.
#![allow(dead_code)]

use pathfinding::prelude::{astar_bag, dijkstra, dijkstra_all};
use std::collections::{HashMap, VecDeque};

pub type At = (usize, usize);

#[derive(Clone, Debug)]
pub struct Grid(pub Vec<Vec<u8>>);

impl Grid {
    /// From one maze in clean form.
    pub fn parse(text: &str) -> Self {
        Self(text.lines().skip(1).map(Vec::from).collect())
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|row| String::from_utf8(row.clone()).unwrap())
    }

    pub fn text(&self) -> String {
        let size = format!("{} {}\n", self.0.len(), self.0[0].len());
        self.rows().fold(size, |text, row| text + &row + "\n")
    }

    fn goal(&self) -> At {
        (self.0.len() - 1, self.0[0].len() - 1)
    }

    fn cost(&self, (row, column): At) -> Option<u32> {
        match *self.0.get(row)?.get(column)? {
            b'X' => None,
            b'.' => Some(1),
            digit => Some(1 + u32::from(digit - b'0')),
        }
    }

    /// Up, left, right, down.
    fn around((row, column): At) -> [At; 4] {
        [
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
            (row + 1, column),
        ]
    }

    fn moves(&self, at: At) -> impl Iterator<Item = (At, u32)> + use<'_> {
        Self::around(at).into_iter().filter_map(|next| Some((next, self.cost(next)?)))
    }

    pub fn best_time(&self) -> Option<u32> {
        dijkstra(&(0, 0), |&at| self.moves(at), |&at| at == self.goal()).map(|(_, time)| time)
    }

    /// Every right answer.
    pub fn answers(&self) -> Vec<String> {
        match astar_bag(&(0, 0), |&at| self.moves(at), |_| 0, |&at| at == self.goal()) {
            Some((routes, _)) => routes.map(|route| self.transcript(Some(route))).collect(),
            None => vec![self.transcript(None)],
        }
    }

    /// The one answer that the tie rule picks.
    pub fn answer(&self) -> String {
        let is_small = self.0.len().max(self.0[0].len()) <= 128;
        if is_small {
            self.answer_along(&self.first_in_first_out())
        } else {
            self.any_route_answer()
        }
    }

    /// The answer by the tie rule of large mazes.
    pub fn any_route_answer(&self) -> String {
        self.answer_along(&self.first_neighbours())
    }

    fn answer_along(&self, before: &HashMap<At, At>) -> String {
        let mut route: Vec<_> =
            std::iter::successors(Some(self.goal()), |at| before.get(at).copied()).collect();
        route.reverse();
        self.transcript((route[0] == (0, 0)).then_some(route))
    }

    fn first_in_first_out(&self) -> HashMap<At, At> {
        let mut times = HashMap::from([((0, 0), 0)]);
        let mut before = HashMap::new();
        let mut queue = VecDeque::from([(0, 0)]);
        while let Some(at) = queue.pop_front() {
            for (next, cost) in self.moves(at) {
                let time = times[&at] + cost;
                if times.get(&next).is_none_or(|&known| time < known) {
                    times.insert(next, time);
                    before.insert(next, at);
                    queue.push_back(next);
                }
            }
        }
        before
    }

    fn first_neighbours(&self) -> HashMap<At, At> {
        let reached = dijkstra_all(&(0, 0), |&at| self.moves(at));
        let time = |at: At| if at == (0, 0) { Some(0) } else { Some(reached.get(&at)?.1) };
        let first = |at: At| {
            let before = Some(reached[&at].1 - self.cost(at).unwrap());
            (at, Self::around(at).into_iter().find(|&side| time(side) == before).unwrap())
        };
        reached.keys().copied().map(first).collect()
    }

    /// Tells any route, fastest or not, after replaying it.
    pub fn transcript(&self, route: Option<Vec<At>>) -> String {
        let Some(route) = route else { return "God please help our poor hero.\nFINISH\n".into() };
        assert_eq!((route[0], route[route.len() - 1]), ((0, 0), self.goal()));
        let mut lines = Vec::new();
        for pair in route.windows(2) {
            let from = pair[0];
            let to = pair[1];
            let (_, cost) = self.moves(from).find(|&(next, _)| next == to).expect("a legal step");
            lines.push(format!("({},{})->({},{})", from.0, from.1, to.0, to.1));
            lines.extend((1..cost).map(|_| format!("FIGHT AT ({},{})", to.0, to.1)));
        }
        let total = lines.len();
        let mut text = format!(
            "It takes {total} seconds to reach the target position, let me show you the way.\n"
        );
        text.extend((1..).zip(lines).map(|(second, line)| format!("{second}s:{line}\n")));
        text + "FINISH\n"
    }
}
