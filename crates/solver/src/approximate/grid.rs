//! The part of a puzzle that is being worked on.

use std::ops::Range;

use tiles::{BLANK, Board, Costs, Direction, Puzzle, Shape};

/// A rectangle of a board, with the moves made in it so far. Each tile, and the blank, is named by
/// the cell that it must reach. Moves are the blank's, so they mean the same on the whole board.
pub struct Grid {
    pub shape: Shape,
    /// The tile in each cell.
    pub tiles: Vec<u16>,
    /// By tile. The blank's is 0.
    pub prices: Vec<u32>,
    pub blank: usize,
    /// The cells whose tiles are placed for good.
    pub locked: Vec<bool>,
    pub moves: Vec<Direction>,
    pub cost: u64,
}

/// A row or column at the edge of a grid, in the order in which it is filled.
pub struct Line {
    pub cells: Vec<usize>,
    /// The way from the line to the rest of the grid.
    pub inward: Direction,
}

/// Some of the rows and columns of a shape.
pub struct Area {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Area {
    fn all(shape: Shape) -> Self {
        Self {
            rows: 0..shape.height(),
            columns: 0..shape.width(),
        }
    }

    fn shape(&self) -> Shape {
        Shape::new(self.columns.len(), self.rows.len()).expect("an area is at least 2x2")
    }

    fn cells(&self, within: Shape) -> impl Iterator<Item = usize> {
        self.rows.clone().flat_map(move |row| {
            let columns = self.columns.clone();
            columns.map(move |column| row * within.width() + column)
        })
    }
}

impl Grid {
    pub fn of(puzzle: &Puzzle) -> Self {
        let area = Area::all(puzzle.shape());
        Self::between(puzzle.start(), puzzle.goal(), puzzle.costs(), &area)
    }

    /// The task of turning one board into another that differs from it only within `area`.
    pub fn between(start: &Board, goal: &Board, costs: &Costs, area: &Area) -> Self {
        let cells = || area.cells(start.shape());
        let mut names = vec![0; start.cells().len()];
        let mut prices = Vec::new();
        for (name, cell) in cells().enumerate() {
            let tile = goal.cells()[cell];
            names[usize::from(tile)] = name as u16;
            prices.push(if tile == BLANK { 0 } else { costs.of(tile) });
        }
        let tiles = cells().map(|cell| names[usize::from(start.cells()[cell])]);
        Self {
            shape: area.shape(),
            tiles: tiles.collect(),
            locked: vec![false; prices.len()],
            prices,
            blank: cells()
                .position(|cell| cell == start.blank())
                .expect("the area holds the blank"),
            moves: Vec::new(),
            cost: 0,
        }
    }

    /// The same position with no moves made, to try some in.
    pub fn branch(&self) -> Self {
        Self {
            tiles: self.tiles.clone(),
            prices: self.prices.clone(),
            locked: self.locked.clone(),
            moves: Vec::new(),
            cost: 0,
            ..*self
        }
    }

    pub fn blank_home(&self) -> usize {
        self.tiles[self.blank].into()
    }

    pub fn cell_of(&self, tile: usize) -> usize {
        let found = self.tiles.iter().position(|&t| usize::from(t) == tile);
        found.expect("every tile is in the grid")
    }

    pub fn is_placed(&self, tile: usize) -> bool {
        usize::from(self.tiles[tile]) == tile
    }

    pub fn is_solved(&self) -> bool {
        (0..self.tiles.len()).all(|tile| self.is_placed(tile))
    }

    /// At least 1, so that free tiles too have a scale to be measured on.
    pub fn mean_price(&self) -> f64 {
        let total: u64 = self.prices.iter().copied().map(u64::from).sum();
        (total as f64 / self.shape.tiles() as f64).max(1.0)
    }

    pub fn move_blank(&mut self, direction: Direction) {
        let to = self.shape.step(self.blank, direction);
        let to = to.expect("searches stay within the grid");
        self.cost += u64::from(self.prices[usize::from(self.tiles[to])]);
        self.tiles.swap(self.blank, to);
        self.blank = to;
        self.moves.push(direction);
    }

    pub fn follow(&mut self, moves: &[Direction]) {
        for &direction in moves {
            self.move_blank(direction);
        }
    }

    /// The line to fill next: a short side, far from the blank's home. A 2x2 grid has none.
    pub fn next_line(&self) -> Option<Line> {
        let (width, height) = (self.shape.width(), self.shape.height());
        let home = self.blank_home();
        let home_is_low = 2 * self.shape.row(home) + 1 >= height;
        let home_is_right = 2 * self.shape.column(home) + 1 >= width;
        let mut edge = Area::all(self.shape);
        let (inward, forwards);
        if width.max(height) == 2 {
            return None;
        } else if height >= width {
            forwards = home_is_right;
            (edge.rows, inward) = if home_is_low {
                (0..1, Direction::Down)
            } else {
                (height - 1..height, Direction::Up)
            };
        } else {
            forwards = home_is_low;
            (edge.columns, inward) = if home_is_right {
                (0..1, Direction::Right)
            } else {
                (width - 1..width, Direction::Left)
            };
        }
        let mut cells: Vec<usize> = edge.cells(self.shape).collect();
        if !forwards {
            cells.reverse();
        }
        Some(Line { cells, inward })
    }

    /// Takes a filled line off the grid.
    pub fn remove(&mut self, line: &Line) {
        let mut rest = Area::all(self.shape);
        match line.inward {
            Direction::Down => rest.rows.start += 1,
            Direction::Up => rest.rows.end -= 1,
            Direction::Right => rest.columns.start += 1,
            Direction::Left => rest.columns.end -= 1,
        }
        let kept: Vec<usize> = rest.cells(self.shape).collect();
        let mut renamed = vec![0; self.tiles.len()];
        for (name, &cell) in kept.iter().enumerate() {
            renamed[cell] = name as u16;
        }
        let tile_in = |&cell: &usize| renamed[usize::from(self.tiles[cell])];
        self.tiles = kept.iter().map(tile_in).collect();
        self.prices = kept.iter().map(|&tile| self.prices[tile]).collect();
        self.blank = renamed[self.blank].into();
        self.locked = vec![false; kept.len()];
        self.shape = rest.shape();
    }
}
