//! The same boards with simpler prices.

use tiles::{Costs, Puzzle, Tile};

/// The price of a dear tile on a fresh board, where the others cost 1.
pub const DEAR: u32 = 9;

/// In rising order.
pub fn distinct(prices: &[u32]) -> Vec<u32> {
    let mut distinct = prices.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    distinct
}

/// `prices` are by tile number, in the units of the puzzle's own.
pub fn in_units_of(puzzle: &Puzzle, prices: &[u32], shape: tiles::Shape) -> Option<Costs> {
    let amounts: Vec<_> = prices
        .iter()
        .map(|&price| puzzle.costs().amount(price.into()))
        .collect();
    Costs::from_amounts(shape, &amounts).ok()
}

/// The boldest changes come first.
pub fn simpler(puzzle: &Puzzle) -> Vec<Puzzle> {
    let (prices, shape) = (puzzle.costs().by_tile(), puzzle.shape());
    let levels = distinct(prices);
    let each = |change: &dyn Fn(u32) -> u32| {
        prices
            .iter()
            .map(|&price| change(price))
            .collect::<Vec<_>>()
    };
    let rank =
        |price| levels.partition_point(|&level| level < price) as u32 + u32::from(levels[0] > 0);

    let mut whole = vec![each(&|_| 1), each(&|price| price.min(1))];
    for dear in [2, 3, 9] {
        whole.extend(
            levels[1..]
                .iter()
                .rev()
                .map(|&level| each(&|price| if price < level { 1 } else { dear })),
        );
    }
    whole.push(each(&rank));
    // Without its decimal point, a list keeps all its cheapest paths.
    whole.push(prices.to_vec());

    let mut slight = vec![each(&|price| price.div_ceil(2))];
    for (at, &level) in levels.iter().enumerate().rev() {
        let lower = at.checked_sub(1).map_or(1, |below| levels[below]);
        for target in [lower, level.midpoint(lower), level.saturating_sub(1).max(1)] {
            slight.push(each(&|price| if price == level { target } else { price }));
        }
    }
    slight.extend((0..prices.len()).map(|tile| {
        let mut prices = prices.to_vec();
        prices[tile] = levels[0].max(1);
        prices
    }));

    let whole = whole
        .iter()
        .flat_map(|prices| Costs::by_tile_number(shape, prices));
    let slight = slight
        .iter()
        .filter_map(|prices| in_units_of(puzzle, prices, shape));
    let with_costs = |costs| Puzzle::new(puzzle.start().clone(), puzzle.goal().clone(), costs);
    whole.chain(slight).map(with_costs).collect()
}

/// For each of two paths, prices under which it is the dearer, if it slides some tile more often.
pub fn telling_apart(puzzle: &Puzzle, one: &[Tile], other: &[Tile]) -> Vec<Puzzle> {
    let slides = |path: &[Tile], tile| path.iter().filter(|&&slid| slid == tile).count();
    let against = |[path, rival]: [&[Tile]; 2]| {
        let dear = (path.iter()).find(|&&tile| slides(path, tile) > slides(rival, tile))?;
        let mut prices = vec![1; puzzle.shape().tiles()];
        prices[usize::from(*dear) - 1] = DEAR;
        let costs = Costs::by_tile_number(puzzle.shape(), &prices).ok()?;
        Some(Puzzle::new(
            puzzle.start().clone(),
            puzzle.goal().clone(),
            costs,
        ))
    };
    [[one, other], [other, one]]
        .into_iter()
        .filter_map(against)
        .collect()
}
