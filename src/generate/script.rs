//! Scripts that play a board as a person might: with slips, and to each of the three endings.

use tiles::game::{Outcome, replay_script};
use tiles::{Costs, Direction, Puzzle, Search};

use super::random::Random;

const NOT_COMMANDS: [&str; 6] = ["hello", "UP", "Left", "upward", "d", "quit"];

/// By turns, the script wins if a way is found, ends with `exit`, and runs out.
pub fn draw(puzzle: &Puzzle, turn: usize, random: &mut Random) -> Vec<String> {
    let mut board = puzzle.start().clone();
    let mut script: Vec<&str> = Vec::new();
    for _ in 0..random.within(4..=12) {
        if random.below(6) == 0 {
            script.push(random.pick(&NOT_COMMANDS));
        } else {
            let way = random.pick(&Direction::ALL);
            board.move_blank(way);
            script.push(way.word());
        }
    }
    match turn % 3 {
        0 if puzzle.is_solvable() => {
            let rest = Puzzle::new(board, puzzle.goal().clone(), Costs::unit(puzzle.shape()));
            let hasty = Search {
                tenths: 40,
                ..Search::CORRECT
            };
            let moves = hasty.solve(&rest).into_iter().flat_map(|found| found.moves);
            script.extend(moves.map(Direction::word));
        }
        1 => script.push("exit"),
        _ => {}
    }
    let mut script: Vec<String> = script.into_iter().map(str::to_owned).collect();
    let replayed = replay_script(puzzle, &script);
    if replayed.outcome == Outcome::Won {
        // In CSV, a script of no commands is no script.
        script.truncate(replayed.steps.len().max(1));
    }
    script
}
