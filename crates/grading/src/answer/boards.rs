//! Finds the boards that a text draws.

use tiles::{BLANK, Board, Puzzle, Shape, Tile};

use super::moves::Moves;

#[derive(Default)]
pub struct Drawn<'t> {
    boards: Vec<Vec<Tile>>,
    /// The lines that are no part of a board.
    pub other_lines: Vec<&'t str>,
    /// Where the last board ends in the text.
    pub end: usize,
    /// Whether some row belongs to no whole board.
    pub has_stray_rows: bool,
}

impl<'t> Drawn<'t> {
    /// A board is on one line, or has a line for each row.
    pub fn find(text: &'t str, shape: Shape) -> Self {
        let mut drawn = Self::default();
        let mut rows: Vec<(&str, Vec<Tile>)> = Vec::new();
        let mut end = 0;
        for line in text.split('\n') {
            end += line.len() + 1;
            if line.chars().all(|c| " \t+-=|[](),".contains(c)) && !line.contains("[]") {
                continue;
            }
            let after_label = line.rsplit(':').next().unwrap_or(line);
            match cells(after_label, shape) {
                Some(cells) if drawn.add(&cells, shape, end - 1) => {
                    drawn.give_up(&mut rows, usize::MAX);
                }
                Some(row) if row.len() == shape.width() => rows.push((line, row)),
                _ => {
                    drawn.give_up(&mut rows, usize::MAX);
                    drawn.other_lines.push(line);
                }
            }
            if rows.len() == shape.height() {
                let cells: Vec<Tile> = rows.iter().flat_map(|(_, row)| row).copied().collect();
                if drawn.add(&cells, shape, end - 1) {
                    rows.clear();
                } else {
                    drawn.give_up(&mut rows, 1);
                }
            }
        }
        drawn.give_up(&mut rows, usize::MAX);
        drawn
    }

    pub fn count(&self) -> usize {
        self.boards.len()
    }

    /// The boards as a path, without an echo of the start, or of the start and the goal, before it.
    pub fn into_moves(mut self, puzzle: &Puzzle) -> Moves {
        let (start, goal) = (puzzle.start().cells(), puzzle.goal().cells());
        let echoed = match &self.boards[..] {
            [first, second, third, ..] if first == start && second == goal && third == start => 2,
            [first, second, ..] if first == start && second == start => 1,
            _ => 0,
        };
        self.boards.drain(..echoed);
        Moves::Boards(self.boards)
    }

    fn add(&mut self, cells: &[Tile], shape: Shape, end: usize) -> bool {
        let is_board = is_board(cells, shape);
        if is_board {
            self.boards.push(cells.to_vec());
            self.end = end;
        }
        is_board
    }

    fn give_up(&mut self, rows: &mut Vec<(&'t str, Vec<Tile>)>, count: usize) {
        self.has_stray_rows |= !rows.is_empty();
        let stray = rows.drain(..count.min(rows.len()));
        self.other_lines.extend(stray.map(|(line, _)| line));
    }
}

pub fn is_board(cells: &[Tile], shape: Shape) -> bool {
    cells.len() == shape.cells() && Board::new(shape, cells.to_vec()).is_ok()
}

fn cells(line: &str, shape: Shape) -> Option<Vec<Tile>> {
    let words = line.split(|c: char| c.is_whitespace() || ",;|/[]()'\"".contains(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let cell = |word: &str, radix| match word {
        "_" | "__" | "x" | "X" | "*" | "." | "#" | "-" | "-1" => Some(BLANK),
        _ => Tile::from_str_radix(word, radix).ok(),
    };
    // No tile of a board that can be packed has three digits.
    if shape.is_compact() && words.iter().all(|word| word.len() > 2) {
        let symbols = words.iter().flat_map(|word| word.matches(|_| true));
        return symbols.map(|symbol| cell(symbol, 16)).collect();
    }
    words.into_iter().map(|word| cell(word, 10)).collect()
}
