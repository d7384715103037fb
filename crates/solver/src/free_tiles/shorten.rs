//! Shortens a path by choosing its free moves afresh. The priced moves stay as they are, and so does the cost.

use rustc_hash::FxHashMap;
use tiles::{Direction, Tile};

use crate::problem::{Problem, blank_of, undone};

const FIRST_WINDOW: usize = 24;

/// Replaces ever longer windows of the path by the shortest moves that do the same, until a window
/// holds it all or about `nodes` are spent.
pub fn shorten(problem: &Problem, path: &mut Vec<Direction>, mut nodes: usize) {
    let mut length = FIRST_WINDOW;
    loop {
        let (mut board, mut start, before) = (problem.start.clone(), 0, path.len());
        loop {
            let window = start..path.len().min(start + length);
            let is_last = window.end == path.len();
            let Some(moves) = shortest(problem, &board, &path[window.clone()], &mut nodes) else {
                return;
            };
            let step = moves.len().div_ceil(2);
            play(problem, &mut board, &moves[..step]);
            path.splice(window, moves);
            start += step;
            if is_last {
                break;
            }
        }
        if before <= length {
            return;
        }
        length += length / 2;
    }
}

/// Makes the moves, and returns the priced ones: each tile, and the way that the blank goes.
fn play(problem: &Problem, board: &mut [Tile], moves: &[Direction]) -> Vec<(Tile, Direction)> {
    let (mut blank, mut priced) = (blank_of(board), Vec::new());
    for &way in moves {
        let from = (problem.shape.step(blank, way)).expect("a path's moves are legal");
        if problem.prices[usize::from(board[from])] > 0 {
            priced.push((board[from], way));
        }
        board.swap(blank, from);
        blank = from;
    }
    priced
}

/// Breadth-first search from both ends of a window, unless the nodes run out.
fn shortest(
    problem: &Problem,
    start: &[Tile],
    window: &[Direction],
    nodes: &mut usize,
) -> Option<Vec<Direction>> {
    let mut end = start.to_vec();
    let priced = play(problem, &mut end, window);
    if priced.is_empty() && start == end {
        return Some(Vec::new());
    }
    let backward = priced
        .iter()
        .rev()
        .map(|&(tile, way)| (tile, way.opposite()))
        .collect();
    let mut sides = [Side::new(start, priced), Side::new(&end, backward)];
    loop {
        let side = usize::from(sides[1].frontier() < sides[0].frontier());
        let [ours, theirs] = sides.get_disjoint_mut([side, 1 - side]).ok()?;
        *nodes = nodes.checked_sub(ours.frontier().max(1))?;
        if let Some((here, there)) = ours.expand_layer(problem, theirs) {
            let mut ways = [ours.way_back(here), theirs.way_back(there)];
            ways.rotate_left(side);
            let [to_start, to_end] = ways;
            return Some(undone(&to_start).chain(to_end).collect());
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    /// The move that leads back to the parent.
    back: Option<Direction>,
    blank: usize,
    /// How many of the priced moves are made.
    made: usize,
}

struct Side {
    /// The priced moves, in the order in which this side makes them.
    priced: Vec<(Tile, Direction)>,
    nodes: Vec<Node>,
    /// Each node's cells, one board after another.
    boards: Vec<Tile>,
    /// By a board's hash and [`Node::made`].
    numbers: FxHashMap<(u64, usize), usize>,
    expanded: usize,
}

fn hash(board: &[Tile]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(board))
}

impl Side {
    fn new(root: &[Tile], priced: Vec<(Tile, Direction)>) -> Self {
        Self {
            priced,
            nodes: vec![Node {
                parent: 0,
                back: None,
                blank: blank_of(root),
                made: 0,
            }],
            boards: root.to_vec(),
            numbers: FxHashMap::from_iter([((hash(root), 0), 0)]),
            expanded: 0,
        }
    }

    fn frontier(&self) -> usize {
        self.nodes.len() - self.expanded
    }

    /// Stops at the first node that the other side has too, and gives its number on each side.
    fn expand_layer(&mut self, problem: &Problem, other: &Self) -> Option<(usize, usize)> {
        let (cells, mut board) = (problem.start.len(), problem.start.clone());
        for parent in std::mem::replace(&mut self.expanded, self.nodes.len())..self.nodes.len() {
            let Node {
                back, blank, made, ..
            } = self.nodes[parent];
            for way in Direction::ALL.into_iter().filter(|&way| Some(way) != back) {
                let Some(from) = problem.shape.step(blank, way) else {
                    continue;
                };
                let tile = self.boards[parent * cells + from];
                let is_priced = problem.prices[usize::from(tile)] > 0;
                if is_priced && self.priced.get(made) != Some(&(tile, way)) {
                    continue;
                }
                board.copy_from_slice(&self.boards[parent * cells..][..cells]);
                board.swap(blank, from);
                let hash = hash(&board);
                let made = made + usize::from(is_priced);
                let number = self.nodes.len();
                if *self.numbers.entry((hash, made)).or_insert(number) != number {
                    continue;
                }
                self.boards.extend_from_slice(&board);
                self.nodes.push(Node {
                    parent,
                    back: Some(way.opposite()),
                    blank: from,
                    made,
                });
                if let Some(&theirs) = other.numbers.get(&(hash, self.priced.len() - made))
                    && other.boards[theirs * cells..][..cells] == board
                {
                    return Some((number, theirs));
                }
            }
        }
        None
    }

    fn way_back(&self, number: usize) -> Vec<Direction> {
        let nodes = std::iter::successors(Some(self.nodes[number]), |node| {
            Some(self.nodes[node.parent])
        });
        nodes.map_while(|node| node.back).collect()
    }
}
