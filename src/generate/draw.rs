//! Draws a set's puzzles: no two alike, and each of the kind that its slot wants.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use tiles::{Costs, Puzzle};

use super::measure::Measurer;
use super::random::Random;
use super::request::Request;
use super::state_space::{self, StateSpace};

/// Draws in a row that may repeat a puzzle or miss a distance. They need no search.
const MOST_DRAWS: usize = 3_000_000;
/// The same for walks, which reach few boards unless they are long.
const MOST_WALKS: usize = 2_000;
/// A length is out of reach once this many boards in a row, over this many rounds, have missed it.
const MOST_MISSES: (usize, usize) = (200, 12);
const LONGEST_WALK: u32 = 1_000;
const MOST_STATE_SPACES: usize = 128;

#[derive(Clone)]
pub enum Want {
    Unsolvable,
    Solvable,
    /// Solvable, with this Manhattan distance.
    Distance(RangeInclusive<usize>),
    Length(RangeInclusive<u32>),
}

/// An entry to be drawn.
pub struct Slot {
    pub want: Want,
    /// Without them, each draw has prices of its own.
    pub costs: Option<Costs>,
    pub random: Random,
}

pub struct Drawn {
    pub puzzle: Puzzle,
    /// The least cost and the length, if they had to be found.
    pub measured: Option<(u64, u32)>,
}

pub struct Drawer<'a> {
    request: &'a Request,
    measurer: &'a Measurer<'a>,
    state_spaces: HashMap<Costs, StateSpace>,
}

/// A slot whose boards are random walks from the goal, until one has the length wanted.
struct Walker {
    index: usize,
    length: RangeInclusive<u32>,
    moves: u32,
}

impl<'a> Drawer<'a> {
    pub fn new(request: &'a Request, measurer: &'a Measurer<'a>) -> Self {
        Self {
            request,
            measurer,
            state_spaces: HashMap::new(),
        }
    }

    /// Where all boards can be listed, says exactly why there are too few of a length.
    pub fn refuse_too_few(&mut self) -> Result<()> {
        let (request, shape) = (self.request, self.request.shape());
        let costs = request.pricing.fixed(shape);
        if let (Some(length), Some(costs), true) =
            (&request.length, costs, state_space::covers(shape))
        {
            let state_space = self.state_space(&costs);
            let (boards, wanted) = (state_space.within(length).len(), request.solvable_count());
            ensure!(
                wanted <= boards,
                "too few boards have that --length: only {boards} of {shape}, for a set that needs {wanted} (the longest takes {} moves); change --length, or lower --count",
                state_space.longest()
            );
        }
        Ok(())
    }

    pub fn draw(&mut self, slots: &mut [Slot]) -> Result<Vec<Drawn>> {
        let shape = self.request.shape();
        let mut taken = HashSet::new();
        let mut drawn: Vec<Option<Drawn>> = slots.iter().map(|_| None).collect();
        let mut searches = Vec::new();
        for (index, slot) in slots.iter_mut().enumerate() {
            match slot.want.clone() {
                Want::Length(length) if slot.costs.is_none() || !state_space::covers(shape) => {
                    // Where the range is wide, a large board must still be quick to solve.
                    let easy = if shape.is_compact() { 200 } else { 50 };
                    let most = (*length.end()).min(easy.max(length.start() + 1));
                    let moves = slot.random.within(*length.start()..=most);
                    searches.push(Walker {
                        index,
                        length,
                        moves,
                    });
                }
                _ => {
                    let tries = self
                        .request
                        .walk
                        .as_ref()
                        .map_or(MOST_DRAWS, |_| MOST_WALKS);
                    let puzzle = unlike(&mut taken, tries, || self.at_once(slot))?;
                    drawn[index] = Some(Drawn {
                        puzzle,
                        measured: None,
                    });
                }
            }
        }
        // A few go first, so that a request that cannot be met fails soon.
        let rest = searches.split_off(searches.len().min(8));
        for searches in [searches, rest] {
            self.search(searches, slots, &mut taken, &mut drawn)?;
        }
        Ok(drawn.into_iter().flatten().collect())
    }

    fn state_space(&mut self, costs: &Costs) -> &StateSpace {
        if !self.state_spaces.contains_key(costs) {
            if self.state_spaces.len() == MOST_STATE_SPACES {
                self.state_spaces.clear();
            }
            let state_space = StateSpace::new(&self.request.goal, costs);
            self.state_spaces.insert(costs.clone(), state_space);
        }
        &self.state_spaces[costs]
    }

    fn costs(&self, slot: &mut Slot) -> Costs {
        let (pricing, shape) = (&self.request.pricing, self.request.shape());
        (slot.costs.clone()).unwrap_or_else(|| pricing.draw(shape, &mut slot.random))
    }

    fn at_once(&mut self, slot: &mut Slot) -> Option<Puzzle> {
        let (goal, costs) = (&self.request.goal, self.costs(slot));
        let start = match &slot.want {
            Want::Unsolvable => slot.random.board(goal, false),
            Want::Solvable | Want::Distance(_) => {
                slot.random.solvable(goal, self.request.walk.as_ref())
            }
            Want::Length(range) => {
                let boards =
                    Some(self.state_space(&costs).within(range)).filter(|b| !b.is_empty())?;
                slot.random.pick(boards).board(goal.shape())
            }
        };
        Some(Puzzle::new(start, goal.clone(), costs)).filter(|puzzle| match &slot.want {
            Want::Distance(range) => range.contains(&puzzle.manhattan_distance()),
            _ => true,
        })
    }

    fn search(
        &self,
        mut searches: Vec<Walker>,
        slots: &mut [Slot],
        taken: &mut HashSet<Puzzle>,
        drawn: &mut [Option<Drawn>],
    ) -> Result<()> {
        let (mut missed_boards, mut missed_rounds) = (0, 0);
        while !searches.is_empty() {
            if missed_boards >= MOST_MISSES.0 && missed_rounds >= MOST_MISSES.1 {
                bail!(
                    "none of {missed_boards} boards in a row had a cheapest path of {} to {} moves; lower or widen --length",
                    searches[0].length.start(),
                    searches[0].length.end()
                );
            }
            let walk = |search: &mut Walker| self.walk(search, &mut slots[search.index], taken);
            let puzzles: Vec<Puzzle> = searches.iter_mut().map(walk).collect::<Result<_>>()?;
            let ranges: Vec<_> = searches.iter().map(|search| &search.length).collect();
            let borrowed: Vec<&Puzzle> = puzzles.iter().collect();
            let measured = self.measurer.costs_and_lengths(&borrowed, &ranges)?;
            (missed_boards, missed_rounds) = (missed_boards + puzzles.len(), missed_rounds + 1);
            for ((search, puzzle), measured) in searches.iter_mut().zip(puzzles).zip(measured) {
                if search.length.contains(&measured.1) {
                    let measured = Some(measured);
                    drawn[search.index] = Some(Drawn { puzzle, measured });
                    (missed_boards, missed_rounds) = (0, 0);
                } else {
                    taken.remove(&puzzle);
                    search.aim_again(measured.1);
                }
            }
            searches.retain(|search| drawn[search.index].is_none());
        }
        Ok(())
    }

    fn walk(
        &self,
        search: &mut Walker,
        slot: &mut Slot,
        taken: &mut HashSet<Puzzle>,
    ) -> Result<Puzzle> {
        let goal = &self.request.goal;
        let mut is_again = false;
        unlike(taken, MOST_WALKS, || {
            // All the boards of a short walk may be taken.
            if std::mem::replace(&mut is_again, true) && search.moves < 20 {
                let (least, most) = (*search.length.start(), *search.length.end());
                search.moves = slot.random.within(least..=most.min(least + 20));
            }
            let start = slot.random.scramble(goal, search.moves);
            Some(Puzzle::new(start, goal.clone(), self.costs(slot)))
        })
    }
}

impl Walker {
    /// A path's length is even if the walk's is, so the walk changes in steps of two.
    fn aim_again(&mut self, missed_with: u32) {
        let least = *self.length.start();
        self.moves = if missed_with < least {
            let longer = self.moves + (least - missed_with).next_multiple_of(2);
            longer.min(LONGEST_WALK + self.moves % 2)
        } else {
            let shorter = self.moves.saturating_sub(2 * (1 + self.moves / 16));
            shorter.max(self.moves % 2)
        };
    }
}

/// The first of `draw`'s puzzles that is not taken. It takes it.
fn unlike(
    taken: &mut HashSet<Puzzle>,
    tries: usize,
    mut draw: impl FnMut() -> Option<Puzzle>,
) -> Result<Puzzle> {
    let mut puzzles = (0..tries).filter_map(|_| draw());
    match puzzles.find(|puzzle| taken.insert(puzzle.clone())) {
        Some(puzzle) => Ok(puzzle),
        None => bail!(
            "there are too few different puzzles of this kind, and a set repeats none; lower --count, or widen --length, --walk or --costs"
        ),
    }
}
