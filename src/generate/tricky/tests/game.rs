//! A student's game, with one fault or none. It shares no code with the product's.

use std::fmt::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    None,
    /// This command is not checked against its wall.
    NoWall(&'static str),
    CountsTheBlank,
    MovesTheTile,
    IgnoresUnknownCommands,
    IgnoresCase,
    TakesLongerWords,
    TakesShorterWords,
    IgnoresExit,
    MovesBeforeLooking,
    GoesOnAfterTheWin,
}

pub struct Ran {
    pub output: String,
    /// Whether it stopped by itself. If not, it would go on for ever at the end of its input.
    pub ended: bool,
}

pub fn run(fault: Fault, start: &[u16], goal: &[u16], commands: &[&str]) -> Ran {
    let (mut cells, side) = (start.to_vec(), start.len().isqrt());
    let mut output = "Enter initial board state\n".to_owned();
    for (turn, &typed) in commands.iter().enumerate() {
        let rows = cells.chunks(side).map(|row| {
            let word = |&tile: &u16| {
                if tile == 0 {
                    "_".into()
                } else {
                    tile.to_string()
                }
            };
            row.iter().map(word).collect::<Vec<String>>().join(" ") + "\n"
        });
        let board: String = rows.collect();
        if cells == goal && (turn > 0 || fault != Fault::MovesBeforeLooking) {
            writeln!(output, "Final board state\n{board}You Won!").unwrap();
            if fault != Fault::GoesOnAfterTheWin {
                return Ran {
                    output,
                    ended: true,
                };
            }
        }
        let counts = |tile: u16| tile != 0 || fault == Fault::CountsTheBlank;
        let wrong = cells
            .iter()
            .zip(goal)
            .filter(|&(&a, &b)| a != b && counts(a));
        writeln!(
            output,
            "{board}Number of tiles out of position: {}",
            wrong.count()
        )
        .unwrap();
        output += "Make a move: ";
        match understand(fault, typed) {
            Some("exit") => {
                return Ran {
                    output,
                    ended: true,
                };
            }
            Some(way) if !slide(fault, &mut cells, way) => output += "Invalid Move!\n",
            None if fault != Fault::IgnoresUnknownCommands => output += "Invalid Command!\n",
            _ => {}
        }
    }
    Ran {
        output,
        ended: false,
    }
}

fn understand(fault: Fault, typed: &str) -> Option<&'static str> {
    let mut commands = ["up", "down", "left", "right", "exit"].into_iter();
    commands.find(|&command| match fault {
        Fault::IgnoresCase => typed.eq_ignore_ascii_case(command),
        Fault::TakesLongerWords => typed.starts_with(command),
        Fault::TakesShorterWords => command.starts_with(typed),
        Fault::IgnoresExit => typed == command && command != "exit",
        _ => typed == command,
    })
}

fn slide(fault: Fault, cells: &mut [u16], way: &'static str) -> bool {
    let (count, side) = (cells.len() as isize, cells.len().isqrt() as isize);
    let blank = cells.iter().position(|&tile| tile == 0).unwrap() as isize;
    let sign = if fault == Fault::MovesTheTile { -1 } else { 1 };
    let (down, right) = match way {
        "up" => (-sign, 0),
        "down" => (sign, 0),
        "left" => (0, -sign),
        _ => (0, sign),
    };
    let (row, column) = (blank / side + down, blank % side + right);
    let to = row * side + column;
    let is_allowed = if fault == Fault::NoWall(way) {
        // Sideways, such a game often checks the cell's number.
        down != 0 || (0..count).contains(&to)
    } else {
        (0..side).contains(&row) && (0..side).contains(&column)
    };
    if is_allowed {
        cells.swap(blank as usize, to.rem_euclid(count) as usize);
    }
    is_allowed
}
