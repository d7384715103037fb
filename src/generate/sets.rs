//! Random sets: one for all, or one for each student.

use std::collections::HashSet;

use anyhow::{Result, bail};
use formats::sets::Expect;
use tiles::{Costs, Puzzle};

use super::draw::{Drawer, Drawn, Slot, Want};
use super::measure::Measurer;
use super::random::Seed;
use super::request::Request;
use super::{Generated, script, state_space};

/// How often a student's set is drawn again because another student has the same.
const MOST_REDRAWS: usize = 50;

pub fn one(request: &Request, seed: Seed, measurer: &Measurer) -> Result<Vec<Generated>> {
    let drawn = template(request, seed, &mut Drawer::new(request, measurer))?;
    let mut sets = finish(request, vec![(seed, drawn)], measurer)?;
    Ok(sets.remove(0))
}

/// Each student's entry is modelled on the same entry of the set that [`one`] gives.
pub fn for_each(
    request: &Request,
    seed: Seed,
    students: &[(&str, Seed)],
    measurer: &Measurer,
) -> Result<Vec<Vec<Generated>>> {
    let mut drawer = Drawer::new(request, measurer);
    let template = template(request, seed, &mut drawer)?;
    let likenesses = likenesses(request, &template, measurer)?;
    let mut handed_out: HashSet<Vec<Puzzle>> = HashSet::new();
    let mut sets = Vec::new();
    'students: for &(student, seed) in students {
        for seed in (0..MOST_REDRAWS).map(|attempt| seed.of(attempt)) {
            let slot = |(index, (want, costs)): (usize, &(Want, Costs))| Slot {
                want: want.clone(),
                costs: Some(costs.clone()),
                random: seed.of(index).random(),
            };
            let mut slots: Vec<Slot> = likenesses.iter().enumerate().map(slot).collect();
            let drawn = drawer.draw(&mut slots)?;
            if handed_out.insert(drawn.iter().map(|one| one.puzzle.clone()).collect()) {
                sets.push((seed, drawn));
                continue 'students;
            }
        }
        bail!(
            "there are too few puzzles of this kind to give {student:?} a set that no other student has; raise --count, --size or --length"
        );
    }
    finish(request, sets, measurer)
}

fn template(request: &Request, seed: Seed, drawer: &mut Drawer) -> Result<Vec<Drawn>> {
    drawer.refuse_too_few()?;
    let solvable = request.length.clone().map_or(Want::Solvable, Want::Length);
    let mut wants = vec![solvable; request.solvable_count()];
    wants.resize(request.count, Want::Unsolvable);
    seed.of("order").random().shuffle(&mut wants);
    let costs = request.pricing.fixed(request.shape());
    let slot = |(index, want): (usize, Want)| Slot {
        want,
        costs: costs.clone(),
        random: seed.of(index).random(),
    };
    drawer.draw(&mut wants.into_iter().enumerate().map(slot).collect::<Vec<_>>())
}

/// What makes a puzzle like each of the template's: the same prices, and a length within one move.
/// Where lengths are dear to find and none was asked for, the Manhattan distance stands in.
fn likenesses(
    request: &Request,
    template: &[Drawn],
    measurer: &Measurer,
) -> Result<Vec<(Want, Costs)>> {
    let asked = request.length.clone().unwrap_or(0..=u32::MAX - 1);
    let near = |length: u32| {
        let least = length.saturating_sub(1).max(*asked.start());
        Want::Length(least..=(length + 1).min(*asked.end()))
    };
    let like = |Drawn { puzzle, measured }: &Drawn| {
        let want = if !puzzle.is_solvable() {
            Want::Unsolvable
        } else if request.walk.is_some() {
            Want::Solvable
        } else if let Some((_, length)) = *measured {
            near(length)
        } else if state_space::covers(puzzle.shape()) {
            near(measurer.costs_and_lengths(&[puzzle], &[&asked])?[0].1)
        } else {
            let distance = puzzle.manhattan_distance();
            let slack = 1 + distance / 100;
            Want::Distance(distance.saturating_sub(slack)..=distance + slack)
        };
        Ok((want, puzzle.costs().clone()))
    };
    template.iter().map(like).collect()
}

/// Adds the scripts and the least costs. All sets are solved together, so that they share tables.
fn finish(
    request: &Request,
    sets: Vec<(Seed, Vec<Drawn>)>,
    measurer: &Measurer,
) -> Result<Vec<Vec<Generated>>> {
    let all = sets.iter().flat_map(|(_, drawn)| drawn);
    let unsolved = all.filter(|one| one.measured.is_none() && one.puzzle.is_solvable());
    let unsolved = unsolved.filter(|_| request.expect).map(|one| &one.puzzle);
    let mut costs = measurer.costs(&unsolved.collect::<Vec<_>>())?.into_iter();
    let mut entry = |seed: Seed, index: usize, Drawn { puzzle, measured }| Generated {
        model: request.pricing.model(),
        script: request.scripts.then(|| {
            let mut random = seed.of(index).of("script").random();
            script::draw(&puzzle, index, &mut random)
        }),
        expect: match measured {
            _ if !request.expect => None,
            _ if !puzzle.is_solvable() => Some(Expect::Unsolvable),
            Some((cost, _)) => Some(Expect::Cost(cost)),
            None => costs.next().map(Expect::Cost),
        },
        ..Generated::new((index + 1).to_string(), puzzle)
    };
    let set = |(seed, drawn): (Seed, Vec<Drawn>)| {
        let numbered = drawn.into_iter().enumerate();
        numbered.map(|(at, one)| entry(seed, at, one)).collect()
    };
    Ok(sets.into_iter().map(set).collect())
}
