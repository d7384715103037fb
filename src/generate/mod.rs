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

use anyhow::Result;

pub use entry::Generated;
pub use request::{Pricing, Request};
pub use write::Format;

use measure::Measurer;
use random::Seed;
use solver::{Options, Watcher};
use tiles::{NamedGoal, Shape};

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
    match (kind, students) {
        (Kind::Random(request), None) => Ok(vec![sets::one(request, seed, &measurer)?]),
        (Kind::Random(request), Some(students)) => {
            sets::for_each(request, seed, &students, &measurer)
        }
        (
            &Kind::Tricky {
                goal,
                game_shape,
                expect,
            },
            students,
        ) => {
            let seeds = students.unwrap_or_else(|| vec![("", seed)]).into_iter();
            let set = |(_, seed)| {
                let mut set = tricky::tricky_set(seed, goal, game_shape);
                for entry in set.iter_mut().filter(|_| !expect) {
                    entry.expect = None;
                }
                set
            };
            Ok(seeds.map(set).collect())
        }
    }
}
