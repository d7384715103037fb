//! Scripts on which a faulty game goes wrong.

use tiles::game::{Outcome, replay_script};
use tiles::{Board, Costs, Direction, Puzzle};

use super::entry::entry;
use crate::generate::Generated;
use crate::generate::random::{Random, Seed};

#[derive(Clone, Copy)]
enum Plot {
    /// Goes to this wall, walks into it, and steps back.
    Wall(Direction),
    /// Starts with the blank away from its home, and brings it there.
    BlankGoesHome,
    /// Only legal moves.
    Stroll,
    /// Legal moves, with these words between them.
    Words(&'static [&'static str]),
    Exit,
    SolvedStart,
    MovesAfterTheWin,
}

const TRAPS: [(&str, &str, Plot); 11] = [
    (
        "top-wall",
        "Catches a game that lets the blank past the top row.",
        Plot::Wall(Direction::Up),
    ),
    (
        "bottom-wall",
        "Catches a game that lets the blank past the bottom row.",
        Plot::Wall(Direction::Down),
    ),
    (
        "left-wall",
        "Catches a game that lets the blank past the left column.",
        Plot::Wall(Direction::Left),
    ),
    (
        "right-wall",
        "Catches a game that lets the blank past the right column.",
        Plot::Wall(Direction::Right),
    ),
    (
        "blank-counted",
        "Catches counting the blank as a tile out of position.",
        Plot::BlankGoesHome,
    ),
    (
        "tile-moved-for-blank",
        "Catches moving a tile, and not the blank, the way that the command says.",
        Plot::Stroll,
    ),
    (
        "unknown-command",
        "Catches ignoring an unknown word, or ignoring case.",
        Plot::Words(&["hello", "UP", "Left", "quit"]),
    ),
    (
        "command-prefix",
        "Catches comparing only the start of a word or of a command.",
        Plot::Words(&[
            "upward", "downhill", "leftover", "rightly", "exits", "u", "dow",
        ]),
    ),
    (
        "exit",
        "Catches a game that does not end at `exit`.",
        Plot::Exit,
    ),
    (
        "solved-start",
        "Catches looking for the win only after a move.",
        Plot::SolvedStart,
    ),
    (
        "moves-after-win",
        "Catches a game that goes on after the win.",
        Plot::MovesAfterTheWin,
    ),
];

pub fn entries(seed: Seed, goal: &Board) -> Vec<Generated> {
    let set_trap = |&(id, purpose, plot): &(&str, &'static str, Plot)| {
        let mut random = seed.of(id).random();
        loop {
            if let Some((puzzle, script)) = plot.draw(goal, &mut random) {
                return entry(id, purpose, puzzle, Some(script));
            }
        }
    };
    TRAPS.iter().map(set_trap).collect()
}

impl Plot {
    /// A game of this plot, unless chance spoils it, as by winning too soon.
    fn draw(self, goal: &Board, random: &mut Random) -> Option<(Puzzle, Vec<String>)> {
        let mut start = goal.clone();
        let moves = match self {
            Self::SolvedStart => 0,
            _ => random.within(4..=8),
        };
        let scramble = random.walk(&mut start, moves);
        let words = self.script(start.clone(), goal, &scramble, random)?;
        let script: Vec<String> = words.into_iter().map(str::to_owned).collect();
        let puzzle = Puzzle::new(start, goal.clone(), Costs::unit(goal.shape()));
        let wanted = match self {
            Self::Exit => Outcome::Exited,
            Self::SolvedStart | Self::MovesAfterTheWin => Outcome::Won,
            _ => Outcome::Unfinished,
        };
        (replay_script(&puzzle, &script).outcome == wanted).then_some((puzzle, script))
    }

    fn script(
        self,
        mut board: Board,
        goal: &Board,
        scramble: &[Direction],
        random: &mut Random,
    ) -> Option<Vec<&'static str>> {
        let mut stroll = |board: &mut Board, moves: u32| -> Vec<&'static str> {
            let ways = random.walk(board, moves);
            ways.into_iter().map(Direction::word).collect()
        };
        match self {
            Self::Wall(way) => bump(board, way),
            Self::BlankGoesHome => {
                let is_away = board.blank() != goal.blank();
                let script = stroll(&mut board, 3);
                (is_away && board.blank() == goal.blank()).then_some(script)
            }
            Self::Stroll => {
                let script = stroll(&mut board, 6);
                let is_used = |way: Direction| script.contains(&way.word());
                Direction::ALL.into_iter().all(is_used).then_some(script)
            }
            Self::Words(words) => {
                let with_move = |&word: &&'static str| [word, stroll(&mut board, 1)[0]];
                Some(words.iter().flat_map(with_move).collect())
            }
            Self::Exit => {
                let mut script = stroll(&mut board, 2);
                script.push("exit");
                script.extend(stroll(&mut board, 1));
                // A game that ignores `exit` must not end by winning instead.
                (board != *goal).then_some(script)
            }
            Self::SolvedStart | Self::MovesAfterTheWin => {
                let back = scramble.iter().rev().map(|way| way.opposite().word());
                Some(back.chain(stroll(&mut goal.clone(), 2)).collect())
            }
        }
    }
}

fn bump(mut board: Board, way: Direction) -> Option<Vec<&'static str>> {
    let mut script = Vec::new();
    while board.move_blank(way).is_some() {
        script.push(way.word());
    }
    // In the first and the last cell, a check on the cell's number alone would hide the fault.
    let is_telling = (1..board.shape().tiles()).contains(&board.blank());
    (is_telling && !script.is_empty()).then(|| {
        script.extend([way.word(), way.opposite().word()]);
        script
    })
}

pub fn ids() -> impl Iterator<Item = &'static str> {
    TRAPS.iter().map(|&(id, ..)| id)
}
