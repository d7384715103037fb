//! Databases, held against a plain search over their own tiles.

use tiles::{Shape, Tile};

use super::fill::Fill;
use super::{Index, Pattern, Store};
use crate::problem::cell_of;
use crate::resources::{Clock, Memory};
use crate::space::{Instructions, with_best_instructions};
use crate::tests::reference::{Dice, settled};

fn pattern(
    dice: &mut Dice,
    (width, height): (usize, usize),
    size: usize,
    dearest: usize,
) -> Pattern {
    let shape = Shape::new(width, height).unwrap();
    let places = dice.board(shape).places();
    let prices: Vec<_> = (0..size)
        .map(|_| (dearest - dice.below(dearest)) as u32)
        .collect();
    Pattern::new(shape, places[1..=size].to_vec(), places[0], &prices)
}

fn filled(pattern: &Pattern, instructions: Instructions) -> Vec<u8> {
    let index = Index::new(pattern.shape, pattern.homes.len(), &Memory::new(1 << 30)).unwrap();
    let mut values = vec![0; index.len()];
    Fill {
        pattern,
        index: &index,
        clock: &Clock::unlimited(&()),
    }
    .run_with(&mut values, instructions)
    .unwrap();
    values
}

/// The least cost of the members' moves, from each placement of them and the blank, which comes last.
fn plain_costs(pattern: &Pattern) -> impl Iterator<Item = (Vec<usize>, usize)> {
    let members = pattern.homes.len() as Tile;
    // All other tiles are free, and share a number.
    let mut target = vec![members + 1; pattern.shape.cells()];
    target[pattern.blank] = 0;
    for (member, &home) in (1..).zip(&pattern.homes) {
        target[home] = member;
    }
    let prices: Vec<_> = pattern
        .weights
        .iter()
        .map(|&weight| weight.into())
        .chain([0])
        .collect();
    let found: Vec<_> = settled(pattern.shape.width(), &target, &prices).collect();
    found.into_iter().map(move |(board, (cost, _))| {
        let cells = (1..=members).chain([0]).map(|tile| cell_of(&board, tile));
        (cells.collect(), cost as usize)
    })
}

#[test]
fn a_database_holds_exactly_the_detours_that_a_plain_search_finds() {
    let (mut dice, store) = (Dice::new(1), Store::new(&Memory::new(1 << 30), None));
    for (shape, size, dearest) in [
        ((4, 4), 3, 40),
        ((3, 3), 5, 90),
        ((2, 4), 6, 9),
        ((4, 5), 2, 5),
        ((5, 5), 3, 1),
        ((2, 5), 4, 1),
    ] {
        let pattern = pattern(&mut dice, shape, size, dearest);
        let mut stored = pattern.clone();
        if dearest == 1 {
            stored.keep_only_bits();
        }
        let database = store.build(&stored, &Clock::unlimited(&())).unwrap();
        for (cells, cost) in plain_costs(&pattern) {
            let distance = |member: usize| {
                pattern.shape.distance(cells[member], pattern.homes[member])
                    * usize::from(pattern.weights[member])
            };
            let detours = (cost - (0..size).map(distance).sum::<usize>()) / 2;
            assert_eq!(
                usize::from(database.value(&cells[..size], cells[size])),
                detours.min(255)
            );
        }
    }
}

#[test]
fn rounding_loses_nothing_where_the_dear_tiles_have_one_price() {
    let shape = Shape::new(4, 4).unwrap();
    let prices = [1_000_000, 1_000_000, 1, 1_000_000, 1_000_000];
    let pattern = Pattern::new(shape, vec![0, 1, 2, 3, 4], 15, &prices);
    let levels = build(&pattern).levels(&prices);
    let after_detours =
        [0, 1, 2, 3].map(|detours| levels[detours * usize::from(pattern.weights[0])]);
    assert_eq!(after_detours, [0, 2_000_000, 4_000_000, 6_000_000]);
}

fn build(pattern: &Pattern) -> std::sync::Arc<super::PatternDatabase> {
    let store = Store::new(&Memory::new(1 << 30), None);
    store.build(pattern, &Clock::unlimited(&())).unwrap()
}

#[test]
fn one_dear_tiles_detour_counts_in_full_beside_cheap_ones() {
    for dear in [300, 1000, 1_000_000] {
        let prices = [2, dear, 1, 9];
        let database = build(&Pattern::new(
            Shape::new(4, 4).unwrap(),
            vec![3, 7, 2, 6],
            15,
            &prices,
        ));
        // The corner's tile cannot get in unless both of the corner's neighbours move.
        let value = database.value(&[10, 7, 2, 6], 15);
        assert!(database.levels(&prices)[usize::from(value)] >= 2 * dear);
    }
}

#[test]
fn vector_instructions_fill_a_database_as_the_portable_code_does() {
    let mut dice = Dice::new(2);
    for (shape, size) in [
        ((4, 4), 2),
        ((5, 4), 3),
        ((4, 4), 4),
        ((4, 3), 5),
        ((3, 4), 6),
        ((3, 3), 7),
        ((5, 2), 8),
    ] {
        let pattern = pattern(&mut dice, shape, size, 50);
        assert!(
            filled(&pattern, with_best_instructions(|best| best))
                == filled(&pattern, Instructions::PORTABLE),
            "{pattern:?}"
        );
    }
}

#[test]
fn a_move_leads_to_the_position_that_is_found_from_nothing() {
    let mut dice = Dice::new(3);
    for ((width, height), size) in [
        ((4, 4), 8),
        ((4, 4), 7),
        ((8, 2), 8),
        ((3, 5), 8),
        ((5, 4), 7),
        ((2, 10), 7),
        ((5, 5), 6),
    ] {
        let shape = Shape::new(width, height).unwrap();
        let index = Index::new(shape, size, &Memory::new(1 << 30)).unwrap();
        for _ in 0..2000 {
            let mut places = dice.board(shape).places();
            let Some(member) =
                (1..=size).find(|&member| shape.distance(places[member], places[0]) == 1)
            else {
                continue;
            };
            let after = index.slide(
                index.locate(places[1..=size].to_vec()),
                &super::Slide::new(places[member], places[0]),
            );
            places.swap(0, member);
            assert_eq!(after, index.locate(places[1..=size].to_vec()));
        }
    }
}

/// If this fails, cached databases no longer mean what they did: raise the cache's `FORMAT` as well.
#[test]
fn databases_keep_the_layout_that_the_cache_format_names() {
    let mut dice = Dice::new(4);
    let cases = [
        ((5, 4), 3),
        ((4, 4), 4),
        ((4, 3), 5),
        ((3, 3), 6),
        ((3, 3), 7),
        ((5, 2), 8),
    ];
    let databases = cases.map(|(shape, size)| {
        filled(
            &pattern(&mut dice, shape, size, 30),
            with_best_instructions(|best| best),
        )
    });
    assert_eq!(
        (
            super::cache::FORMAT,
            xxhash_rust::xxh3::xxh3_64(&databases.concat())
        ),
        (1, 2_566_926_089_880_815_356)
    );
}
