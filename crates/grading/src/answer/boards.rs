//! Finds the boards that a text draws.

use std::ops::Range;

use tiles::{BLANK, Board, Puzzle, Shape, Tile};

use super::moves::Moves;

/// A board's cells, and the lines that draw it.
pub struct Drawn {
    pub cells: Vec<Tile>,
    pub lines: Range<usize>,
}

/// A line holds whole boards, or one row. Lines that only rule a board off are passed over.
pub fn find(lines: &[&str], shape: Shape) -> Vec<Drawn> {
    let mut boards = Vec::new();
    let mut rows: Vec<(usize, Vec<Tile>)> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if line.chars().all(|c| " \t+-=|[](),".contains(c)) {
            continue;
        }
        let cells = cells(line.rsplit(':').next().unwrap_or(line), shape).unwrap_or_default();
        if cells.len() > shape.cells() && cells.chunks(shape.cells()).all(|it| is_board(it, shape))
        {
            boards.extend(cells.chunks(shape.cells()).map(|cells| Drawn {
                cells: cells.to_vec(),
                lines: at..at + 1,
            }));
            rows.clear();
            continue;
        }
        if cells.len() != shape.width() {
            rows.clear();
        }
        rows.push((at, cells));
        if rows.len() > shape.height() || rows[0].1.len() != shape.width() && rows.len() > 1 {
            rows.remove(0);
        }
        let cells: Vec<Tile> = rows.iter().flat_map(|(_, row)| row).copied().collect();
        if is_board(&cells, shape) {
            let lines = rows[0].0..at + 1;
            boards.push(Drawn { cells, lines });
            rows.clear();
        }
    }
    boards
}

/// The boards of a text that holds nothing but their cells, however its lines are broken.
pub fn all_cells(text: &str, shape: Shape) -> Option<Vec<Vec<Tile>>> {
    let cells = cells(text, shape).filter(|cells| !cells.is_empty())?;
    let board = |cells: &[Tile]| is_board(cells, shape).then(|| cells.to_vec());
    cells.chunks(shape.cells()).map(board).collect()
}

/// The boards as a path, without an echo of the start, or of the start and the goal, before it.
pub fn as_moves(mut boards: Vec<Vec<Tile>>, puzzle: &Puzzle) -> Moves {
    let (start, goal) = (puzzle.start().cells(), puzzle.goal().cells());
    let echoed = match &boards[..] {
        [first, second, third, ..] if first == start && second == goal && third == start => {
            // A path of one move that goes back and does it again starts in the same way.
            if puzzle.manhattan_distance() == 1 {
                0
            } else {
                2
            }
        }
        [first, second, ..] if first == start && second == start => 1,
        _ => 0,
    };
    boards.drain(..echoed);
    Moves::Boards(boards)
}

/// Cells that were listed column by column, in reading order.
pub fn transposed(cells: &[Tile], shape: Shape) -> Vec<Tile> {
    let listed_at = |cell| shape.column(cell) * shape.height() + shape.row(cell);
    (0..cells.len())
        .map(|cell| cells[listed_at(cell)])
        .collect()
}

fn is_board(cells: &[Tile], shape: Shape) -> bool {
    cells.len() == shape.cells() && Board::new(shape, cells.to_vec()).is_ok()
}

fn cells(line: &str, shape: Shape) -> Option<Vec<Tile>> {
    let words = line.split(|c: char| c.is_whitespace() || ",;|/[]()'\"".contains(c));
    let words = words.filter(|word| !matches!(*word, "" | "->" | "=>" | "→"));
    let cell = |word: &str, radix| match word {
        "_" | "__" | "x" | "X" | "*" | "." | "#" | "-" | "-1" => Some(BLANK),
        _ => Tile::from_str_radix(word, radix).ok(),
    };
    // No tile of a board that can be packed has three digits.
    if shape.is_compact() && words.clone().all(|word| word.len() > 2) {
        let symbols = words.flat_map(|word| word.matches(|_| true));
        return symbols.map(|symbol| cell(symbol, 16)).collect();
    }
    words.map(|word| cell(word, 10)).collect()
}
