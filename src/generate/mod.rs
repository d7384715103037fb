//! Seeded sets of puzzles.
//!
//! A seed gives the same file in every release. So what is drawn here, and in what order, never
//! changes, and it rests on no choice that the solver is free to make.

mod draw;
mod entry;
mod measure;
mod random;
mod request;
mod script;
mod sets;
mod state_space;
mod tricky;
mod write;

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

pub use entry::Generated;
pub use request::{Pricing, Request};
pub use tricky::names_mistake;
pub use write::{Format, in_quotes};

use measure::Measurer;
use random::Seed;
use solver::{Options, Watcher};
use tiles::{Board, NamedGoal, Shape};

/// What `init` writes.
pub const STARTER_SET: &str = include_str!("starter.toml");

pub enum Kind {
    /// One that [`Request::refuse_the_impossible`] has passed.
    Random(Request),
    Tricky {
        goal: NamedGoal,
        game_shape: Shape,
        expect: bool,
    },
    /// The tricky set for solvers that take only the request's goal and prices.
    TrickyPriced(Request),
}

/// Boards without end that can reach `goal`, as `generate` draws them from this seed, except that they may
/// repeat. Each is as likely as the next, or with `walk` is that many random moves from the goal.
///
/// # Errors
/// If `walk` is an empty range.
pub fn random_boards(
    goal: &Board,
    seed: u64,
    walk: Option<RangeInclusive<u32>>,
) -> Result<impl Iterator<Item = Board>> {
    ensure!(
        !walk.as_ref().is_some_and(RangeInclusive::is_empty),
        "the low end of a walk comes first"
    );
    Ok((0_usize..).map(move |index| {
        Seed::new(seed)
            .of(index)
            .random()
            .solvable(goal, walk.as_ref())
    }))
}

/// A set for each of the students, or without them one set.
pub fn generate(
    kind: &Kind,
    seed: u64,
    students: Option<&[String]>,
    options: Options,
    watcher: &dyn Watcher,
) -> Result<Vec<Vec<Generated>>> {
    let (seed, measurer) = (Seed::new(seed), Measurer::new(options, watcher));
    // By name, so that the roster's order and its other students do not matter.
    let own_seed = |name: &str| seed.of("student").of(name);
    let students: Option<Vec<(&str, Seed)>> =
        students.map(|names| names.iter().map(|name| (&**name, own_seed(name))).collect());
    let seeds = students
        .clone()
        .unwrap_or_else(|| vec![("", seed)])
        .into_iter();
    let (mut sets, expect): (Vec<_>, _) = match (kind, students) {
        (Kind::Random(request), None) => return Ok(vec![sets::one(request, seed, &measurer)?]),
        (Kind::Random(request), Some(students)) => {
            return sets::for_each(request, seed, &students, &measurer);
        }
        (
            &Kind::Tricky {
                goal,
                game_shape,
                expect,
            },
            _,
        ) => (
            seeds
                .map(|(_, seed)| tricky::tricky_set(seed, goal, game_shape))
                .collect(),
            expect,
        ),
        (Kind::TrickyPriced(request), _) => (
            seeds
                .map(|(_, seed)| tricky::priced_set(seed, request))
                .collect(),
            request.expect,
        ),
    };
    for entry in sets.iter_mut().flatten().filter(|_| !expect) {
        entry.expect = None;
    }
    Ok(sets)
}
