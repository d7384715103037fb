//! Holds the judge to rules and a search that share no code with it.

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const GOAL: [u16; 6] = [1, 2, 3, 4, 5, 0];

/// Slides a tile on a board of three columns and two rows.
fn slide(mut cells: [u16; 6], tile: u16) -> Option<[u16; 6]> {
    let place = |tile| cells.iter().position(|&cell| cell == tile);
    let (from, to) = (place(tile)?, place(0)?);
    if (from / 3).abs_diff(to / 3) + (from % 3).abs_diff(to % 3) != 1 {
        return None;
    }
    cells.swap(from, to);
    Some(cells)
}

#[derive(Clone, Debug)]
enum Damage {
    Drop(usize),
    Insert(usize, u16),
    Replace(usize, u16),
    Swap(usize),
    ThereAndBack(usize),
    Cut(usize),
    Miscount(u64),
}

fn damage() -> impl Strategy<Value = Damage> {
    let (at, tile) = (0..100_usize, 0..8_u16);
    prop_oneof![
        at.clone().prop_map(Damage::Drop),
        (at.clone(), tile.clone()).prop_map(|(at, tile)| Damage::Insert(at, tile)),
        (at.clone(), tile).prop_map(|(at, tile)| Damage::Replace(at, tile)),
        at.clone().prop_map(Damage::Swap),
        at.clone().prop_map(Damage::ThereAndBack),
        at.prop_map(Damage::Cut),
        (1..4_u64).prop_map(Damage::Miscount),
    ]
}

impl Damage {
    fn apply(&self, tiles: &mut Vec<u16>, stated: &mut u64) {
        let moves = tiles.len();
        match *self {
            Self::Miscount(by) => *stated ^= by,
            Self::Insert(at, tile) => tiles.insert(at % (moves + 1), tile),
            _ if moves < 2 => {}
            Self::Drop(at) => _ = tiles.remove(at % moves),
            Self::Replace(at, tile) => tiles[at % moves] = tile,
            Self::Swap(at) => tiles.swap(at % moves, (at + 1) % moves),
            Self::ThereAndBack(at) => {
                _ = tiles.splice(at % moves..at % moves, [tiles[at % moves]; 2]);
            }
            Self::Cut(at) => tiles.truncate(1 + at % moves),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_answer_is_correct_only_if_it_is_another_optimal_path(
        walk in prop::collection::vec(1..6_u16, 10..200),
        prices in prop::array::uniform5(0..4_u64),
        damages in prop::collection::vec(damage(), 1..3),
        separator in prop::sample::select(&["", " ", ","][..]),
    ) {
        let start = walk.iter().fold(GOAL, |cells, &tile| slide(cells, tile).unwrap_or(cells));
        let price = |tile: u16| prices[usize::from(tile) - 1];
        let next = |&cells: &[u16; 6]| (1..6).filter_map(move |tile| Some((slide(cells, tile)?, price(tile))));
        let (boards, least) = dijkstra(&start, next, |cells| *cells == GOAL).unwrap();
        let moved = |pair: &[[u16; 6]]| (1..6).find(|&tile| slide(pair[0], tile) == Some(pair[1])).unwrap();
        let (mut tiles, mut stated) = (boards.windows(2).map(moved).collect::<Vec<_>>(), least);

        let join = |numbers: &[u16], with| numbers.iter().map(u16::to_string).collect::<Vec<_>>().join(with);
        let costs: Vec<u16> = start.iter().filter(|&&tile| tile > 0).map(|&tile| price(tile) as u16).collect();
        let board = format!("{}/{}", join(&start[..3], " "), join(&start[3..], " "));
        let question = solved(&board, &join(&costs, " "), &join(&tiles, ""));
        let verdict = |tiles: &[u16], stated| judged(&question, format!("{} = ${stated}", join(tiles, separator)).as_str()).verdict;
        prop_assert_eq!(verdict(&tiles, stated), Correct);

        for damage in damages {
            damage.apply(&mut tiles, &mut stated);
        }
        let end = tiles.iter().try_fold(start, |cells, &tile| slide(cells, tile));
        let cost = || tiles.iter().map(|&tile| price(tile)).sum::<u64>();
        let expected = match end {
            None => IllegalMove,
            Some(end) if end != GOAL => NotAtGoal,
            Some(_) if cost() != stated => WrongCost,
            Some(_) if cost() > least => Suboptimal,
            Some(_) => Correct,
        };
        // A list with a number that is no tile is no path, and numbers may be the blank's cells.
        let as_cells = tiles.iter().skip_while(|&&cell| start.get(usize::from(cell)) == Some(&0));
        let as_cells = as_cells.copied().try_fold(start, |cells, cell| slide(cells, *cells.get(usize::from(cell))?));
        let is_in_doubt = end != Some(GOAL) && (as_cells == Some(GOAL) || tiles.iter().any(|tile| !(1..6).contains(tile)));
        let found = verdict(&tiles, stated);
        prop_assert!(found == expected || found == Review && is_in_doubt, "{tiles:?} is {found}, not {expected}");
    }

    #[test]
    fn any_text_gets_a_verdict_on_one_line(text in "([0-9a-fUDLR $=,.:()é→\\-\n\u{0}]|cost|moves|up|no path){0,12}") {
        for question in [sample(), fifteen(), unsolvable()] {
            prop_assert!(!judged(&question, text.as_str()).detail.contains(char::is_control));
            prop_assert!(judge_output(&question, &text).is_ok());
        }
    }
}
