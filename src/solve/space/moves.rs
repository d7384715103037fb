//! The moves from each cell, looked up in place of being worked out at every node.

use crate::puzzle::{Direction, Shape};

/// Stands for the last move of a path that has none. Others are indexes into [`Direction::ALL`].
pub const NO_DIRECTION: u8 = 4;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub struct Move {
    /// The cell of the tile that slides, where the blank goes.
    pub from: u16,
    /// The way the blank goes, as an index into [`Direction::ALL`].
    pub direction: u8,
    /// Which line between two rows or columns the tile crosses, and which way. That alone decides
    /// whether the move takes a tile nearer to its home.
    pub crossing: u8,
}

/// Up to four moves, in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Default)]
pub struct Choices {
    pub moves: [Move; 4],
    pub count: usize,
}

/// By the blank's cell and then by its last direction.
pub struct Moves(Vec<[Choices; 5]>);

impl Moves {
    pub fn new(shape: Shape) -> Self {
        let choices = |blank, last: usize| {
            let mut choices = Choices::default();
            let back = Direction::ALL.get(last).map(|last| last.opposite());
            for (direction, way) in (0..)
                .zip(Direction::ALL)
                .filter(|&(_, way)| Some(way) != back)
            {
                let Some(from) = shape.step(blank, way) else {
                    continue;
                };
                let line = match way {
                    Direction::Up | Direction::Down => shape.row(from.min(blank)),
                    Direction::Left | Direction::Right => {
                        shape.height() - 1 + shape.column(from.min(blank))
                    }
                };
                let crossing = (2 * line + usize::from(from < blank)) as u8;
                choices.moves[choices.count] = Move {
                    from: from as u16,
                    direction,
                    crossing,
                };
                choices.count += 1;
            }
            choices
        };
        Self(
            (0..shape.cells())
                .map(|blank| std::array::from_fn(|last| choices(blank, last)))
                .collect(),
        )
    }

    pub fn all(&self, blank: usize) -> &[Move] {
        let choices = self.onward(blank, NO_DIRECTION);
        &choices.moves[..choices.count]
    }

    /// The moves that do not undo the last one.
    #[inline]
    pub fn onward(&self, blank: usize, last: u8) -> &Choices {
        &self.0[blank][usize::from(last)]
    }
}

pub fn crossings(shape: Shape) -> usize {
    2 * (shape.width() + shape.height() - 2)
}

/// Whether a crossing takes a tile further from `home`.
pub fn is_detour(shape: Shape, crossing: usize, home: usize) -> bool {
    let (line, is_onward) = (crossing / 2, crossing % 2 == 1);
    let home_is_beyond = match line.checked_sub(shape.height() - 1) {
        None => shape.row(home) > line,
        Some(column) => shape.column(home) > column,
    };
    home_is_beyond != is_onward
}
