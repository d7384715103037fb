//! Puzzles from a library user's numbers or text.

use crate::{Board, Costs, Diagnostic, Direction, NamedGoal, Path, Puzzle, Shape, Tile, notation};

impl Puzzle {
    /// A puzzle with the blank-last goal, in which every move costs 1. The `cells` go row by row, with
    /// 0 for the blank.
    ///
    /// ```
    /// # use puzzlebatch_tiles as puzzlebatch;
    /// let puzzle = puzzlebatch::Puzzle::from_cells(&[1, 2, 3, 4, 0, 5], 3)?;
    /// assert_eq!(puzzle.start().to_string(), "1 2 3/4 _ 5");
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the cells do not fill rows of that width, or do not hold each tile and the blank once.
    pub fn from_cells(cells: &[Tile], width: usize) -> Result<Self, Diagnostic> {
        let shape = Shape::new(width, cells.len().div_ceil(width.max(1)));
        let start = Board::new(shape.map_err(Diagnostic::error)?, cells.to_vec());
        Ok(Self::from_start(start.map_err(Diagnostic::error)?))
    }

    fn from_start(start: Board) -> Self {
        let shape = start.shape();
        Self::new(start, NamedGoal::default().board(shape), Costs::unit(shape))
    }

    /// The same puzzle with the goal that has these cells.
    ///
    /// ```
    /// # use puzzlebatch_tiles as puzzlebatch;
    /// let puzzle = puzzlebatch::Puzzle::from_cells(&[1, 0, 2, 3], 2)?.with_goal_cells(&[0, 1, 2, 3])?;
    /// assert_eq!(puzzle.goal().to_string(), "_ 1/2 3");
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the cells are not those of the start, in some order.
    pub fn with_goal_cells(&self, cells: &[Tile]) -> Result<Self, Diagnostic> {
        let goal = Board::new(self.shape(), cells.to_vec()).map_err(Diagnostic::error)?;
        Ok(Self::new(self.start().clone(), goal, self.costs().clone()))
    }

    /// The same puzzle with these prices, by tile number: the first is tile 1's.
    ///
    /// ```
    /// # use puzzlebatch_tiles as puzzlebatch;
    /// let puzzle = puzzlebatch::Puzzle::from_cells(&[3, 1, 2, 0], 2)?.with_whole_prices(&[14, 17, 7])?;
    /// assert_eq!(puzzle.costs().by_tile(), [14, 17, 7]);
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If there is not one price for each tile, or one is above 1,000,000.
    pub fn with_whole_prices(&self, prices: &[u32]) -> Result<Self, Diagnostic> {
        let costs = Costs::by_tile_number(self.shape(), prices).map_err(Diagnostic::error)?;
        Ok(Self::new(self.start().clone(), self.goal().clone(), costs))
    }

    /// The way that the blank goes at each move of one of this puzzle's paths.
    ///
    /// # Panics
    /// If the path is for another puzzle, so that it does not lead from this start to this goal.
    pub fn directions(&self, path: &Path) -> Vec<Direction> {
        let replay = self.replay(path.tiles());
        assert!(
            replay.legal_moves == path.tiles().len() && replay.board == *self.goal(),
            "the path {path} does not lead from {} to {}, so it is another puzzle's",
            self.start(),
            self.goal()
        );
        path.blank_moves(self.start()).collect()
    }

    /// A puzzle with the blank-last goal, from a board in any notation that a set accepts. The
    /// `costs` follow the order in which the tiles appear in it; with none, every move costs 1.
    ///
    /// ```
    /// # use puzzlebatch_tiles as puzzlebatch;
    /// let puzzle = puzzlebatch::Puzzle::parse("3 1/2 _", &[7, 14, 17])?;
    /// assert_eq!(puzzle.costs().by_tile(), [14, 17, 7]);
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no board, or the costs do not fit it.
    pub fn parse(start: &str, costs: &[u32]) -> Result<Self, Diagnostic> {
        let puzzle = Self::from_start(notation::parse_board(start, None)?);
        if costs.is_empty() {
            return Ok(puzzle);
        }
        let costs = Costs::by_appearance(puzzle.start(), costs).map_err(Diagnostic::error)?;
        Ok(Self::new(
            puzzle.start().clone(),
            puzzle.goal().clone(),
            costs,
        ))
    }

    /// The same puzzle with another goal: `blank-last`, `blank-first`, `snail` or a board.
    ///
    /// ```
    /// # use puzzlebatch_tiles as puzzlebatch;
    /// let puzzle = puzzlebatch::Puzzle::parse("1238_4765", &[])?.with_goal("snail")?;
    /// assert_eq!(puzzle.start(), puzzle.goal());
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If the text is neither a goal's name nor a board of the same shape.
    pub fn with_goal(&self, goal: &str) -> Result<Self, Diagnostic> {
        Ok(Self::new(
            self.start().clone(),
            notation::parse_goal(goal, self.shape())?,
            self.costs().clone(),
        ))
    }

    /// The same puzzle with these prices by tile number.
    ///
    /// ```
    /// # use puzzlebatch_tiles as puzzlebatch;
    /// use puzzlebatch::Puzzle;
    ///
    /// let prices = ["0.5".parse()?, "2".parse()?, "1.25".parse()?];
    /// let puzzle = Puzzle::parse("_ 2/1 3", &[])?.with_prices(&prices)?;
    /// assert_eq!(puzzle.costs().by_tile(), [50, 200, 125]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless each tile has one price, of at most 1,000,000 [units](Costs) once it is rounded to four decimals.
    pub fn with_prices(&self, by_tile: &[crate::Amount]) -> Result<Self, Diagnostic> {
        let costs = Costs::from_amounts(self.shape(), by_tile).map_err(Diagnostic::error)?;
        Ok(Self::new(self.start().clone(), self.goal().clone(), costs))
    }

    /// The same puzzle with these prices, whole or not, in an order that the call must name.
    ///
    /// ```
    /// # use puzzlebatch_tiles as puzzlebatch;
    /// # use puzzlebatch::notation::Order as PriceOrder;
    /// let puzzle = puzzlebatch::Puzzle::from_cells(&[3, 1, 2, 0], 2)?;
    /// assert_eq!(
    ///     puzzle.with_prices_in(PriceOrder::Appearance, [7, 14, 17])?,
    ///     puzzle.with_prices_in(PriceOrder::TileNumber, [14, 17, 7])?,
    /// );
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// As for [`with_prices`](Self::with_prices).
    pub fn with_prices_in(
        &self,
        order: notation::Order,
        prices: impl IntoIterator<Item = impl Into<crate::Amount>>,
    ) -> Result<Self, Diagnostic> {
        let listed = self.with_prices(&Vec::from_iter(prices.into_iter().map(Into::into)))?;
        Ok(match order {
            notation::Order::TileNumber => listed,
            notation::Order::Appearance => Self::new(
                self.start().clone(),
                self.goal().clone(),
                listed.costs().taken_by_appearance(self.start()),
            ),
        })
    }

    /// The tile that slides if the blank goes this way, and the puzzle that is then left. Each tile keeps
    /// its price. `None` if the blank would leave the board.
    ///
    /// ```
    /// # use puzzlebatch_tiles as puzzlebatch;
    /// let puzzle = puzzlebatch::Puzzle::from_cells(&[1, 2, 0, 3], 2)?;
    /// let (tile, rest) = puzzle.after(puzzlebatch::Direction::Right).unwrap();
    /// assert_eq!((tile, rest.start()), (3, puzzle.goal()));
    /// assert_eq!(puzzle.neighbours().count(), 2);
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    pub fn after(&self, way: Direction) -> Option<(Tile, Self)> {
        let mut board = self.start().clone();
        let tile = board.move_blank(way)?;
        Some((
            tile,
            Self::new(board, self.goal().clone(), self.costs().clone()),
        ))
    }

    /// Each legal move of the blank, with what [`after`](Self::after) gives for it.
    pub fn neighbours(&self) -> impl Iterator<Item = (Direction, Tile, Self)> {
        Direction::ALL
            .into_iter()
            .filter_map(|way| self.after(way).map(|(tile, rest)| (way, tile, rest)))
    }

    /// The same puzzle with the prices of a model.
    ///
    /// ```
    /// # use puzzlebatch_tiles as puzzlebatch;
    /// use puzzlebatch::{PriceModel, Puzzle};
    ///
    /// let puzzle = Puzzle::parse("_ 2/1 3", &[])?.with_price_model(PriceModel::Sqrt)?;
    /// assert_eq!(puzzle.costs().to_string(), "1 1.4142 1.7321");
    /// # Ok::<(), puzzlebatch::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If a price is above 1,000,000, as with `squared` on more than 1,000 tiles.
    pub fn with_price_model(&self, model: crate::PriceModel) -> Result<Self, Diagnostic> {
        let costs = Costs::from_model(self.shape(), model).map_err(Diagnostic::error)?;
        Ok(Self::new(self.start().clone(), self.goal().clone(), costs))
    }
}
