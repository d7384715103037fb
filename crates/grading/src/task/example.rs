//! One run of a program, for a handout: on a board that is in no set, so that it gives no answer away.

use std::path::Path;

use tiles::{Board, Costs, Direction, Puzzle};

use super::Task;
use crate::answer::{Notation, Quantity};
use crate::judge::output::judge_output;
use crate::judge::transcript::{Transcript, template};
use crate::judge::{Question, Rules, Verdict, expansions};

const MOVES: usize = 3;

impl Task {
    /// Titled texts: the command, the input and a right output. `entries` give the size, the goal and the prices.
    pub fn example(&self, entries: &[&Question]) -> Vec<(String, String)> {
        let like = entries
            .iter()
            .find(|it| !self.by_hand && self.skipped(it).is_none());
        let Some((question, Ok(command))) = like
            .and_then(|it| self.sample(it, entries))
            .map(|it| (it, self.with_arguments(&self.run)))
        else {
            return Vec::new();
        };
        let run = self.invocation(&command, Path::new("\0"), &[&question]);
        let mut texts = vec![("Command".to_owned(), run.command())];
        texts.extend(
            run.files
                .iter()
                .map(|(name, text)| (format!("The file {name}"), text.clone())),
        );
        texts.extend(
            (run.typed.is_none() && !run.stdin.is_empty())
                .then(|| ("Standard input".to_owned(), run.stdin.clone())),
        );
        let place = match self.output.from.0.join(" and ") {
            files if files.is_empty() => "A right output".to_owned(),
            files => format!("A right output, in {files}"),
        };
        let in_words = || {
            Some((
                "A right answer, as tiles to slide and their cost".to_owned(),
                question
                    .right_answer()
                    .filter(|_| self.output.is_about_paths())?
                    .to_owned(),
            ))
        };
        texts.extend(
            self.right_output(&question)
                .map(|text| (place, text))
                .or_else(in_words),
        );
        texts
    }

    /// A board a few moves from the goal, unless the program sets up its own.
    fn sample(&self, like: &Question, entries: &[&Question]) -> Option<Question> {
        let model = like.puzzle.as_ref().ok()?;
        let solved = Puzzle::new(
            model.goal().clone(),
            model.goal().clone(),
            model.costs().clone(),
        );
        let is_in_the_set = |board: &Board| {
            entries
                .iter()
                .flat_map(|it| &it.puzzle)
                .any(|it| it.start() == board)
        };
        let mut layer = vec![(solved, Vec::<Direction>::new())];
        for _ in 0..MOVES {
            let onward = |(puzzle, back): &(Puzzle, Vec<Direction>)| -> Vec<_> {
                let steps = puzzle
                    .neighbours()
                    .filter(|(way, ..)| back.first() != Some(way));
                steps
                    .map(|(way, _, next)| (next, [&[way.opposite()], &back[..]].concat()))
                    .collect()
            };
            layer = layer.iter().flat_map(onward).collect();
        }
        let (puzzle, ways) = match layer
            .into_iter()
            .find(|(puzzle, _)| !is_in_the_set(puzzle.start()))
        {
            Some(near) if self.entries.starts.is_empty() => near,
            _ => (
                model.clone(),
                vec![model.neighbours().next().filter(|_| self.game.is_some())?.0],
            ),
        };
        let solve = |puzzle: &Puzzle| {
            self.game
                .is_none()
                .then(|| solver::solve_each(&[puzzle], &solver::Options::default(), &())?.pop())?
        };
        Some(Question {
            solution: solve(&puzzle),
            shortest: solve(&Puzzle::new(
                puzzle.start().clone(),
                puzzle.goal().clone(),
                Costs::unit(puzzle.shape()),
            )),
            script: Some(ways.iter().map(|way| way.word().to_owned()).collect()),
            ..Question::new("example".to_owned(), Ok(puzzle))
        })
    }

    /// `None` unless the task itself judges it correct.
    fn right_output(&self, question: &Question) -> Option<String> {
        let (puzzle, form) = (question.puzzle.as_ref().ok()?, &self.output);
        if let Some(game) = &self.game {
            return Some(Transcript::of(game, puzzle, question.script.as_ref()?).text());
        }
        let path = question.solution.as_ref()?.path()?;
        let steps = |is_short: bool| -> Vec<String> {
            let moves = path.tiles().iter().zip(path.blank_moves(puzzle.start()));
            let boards =
                (0..=path.tiles().len()).map(|made| puzzle.replay(&path.tiles()[..made]).board);
            let named = |way: Direction| {
                way.word()[..1].to_uppercase() + if is_short { "" } else { &way.word()[1..] }
            };
            let between = if is_short { "" } else { " " };
            match form.path.unwrap_or(Notation::Tiles) {
                Notation::BlankMoves => moves.map(|(_, way)| named(way)).collect(),
                Notation::TileMoves => moves.map(|(_, way)| named(way.opposite())).collect(),
                Notation::TileAndDirection => moves
                    .map(|(tile, way)| format!("{tile}{between}{}", named(way.opposite())))
                    .collect(),
                Notation::BlankCells => boards
                    .skip(1)
                    .map(|board| board.blank().to_string())
                    .collect(),
                Notation::Boards => boards
                    .map(|board| board.to_string().replace('/', "\n").replace('_', "0") + "\n")
                    .collect(),
                _ => moves.map(|(tile, _)| tile.to_string()).collect(),
            }
        };
        let (steps, letters) = (steps(false), steps(true));
        let fill = |line: &str, step: &str| {
            template::fill(line, |name| match name {
                "move" => Some(step.to_owned()),
                "moves" => Some(steps.join(", ")),
                "letters" => Some(
                    letters.join(if form.path == Some(Notation::TileAndDirection) {
                        " "
                    } else {
                        ""
                    }),
                ),
                "length" => Some(path.tiles().len().to_string()),
                "cost" => Some(path.cost().to_string()),
                "expanded" => Some(
                    form.search
                        .and_then(|it| expansions::range(puzzle, it))
                        .map_or(path.tiles().len() as u64, |it| *it.end())
                        .to_string(),
                ),
                _ => None,
            })
        };
        let repeated = |line: &str| {
            if line.contains("{move}") {
                steps.iter().map(|step| fill(line, step)).collect()
            } else {
                fill(line, "")
            }
        };
        let text = match (&form.example, form.equals, form.path) {
            (Some(example), ..) => example.split_inclusive('\n').map(repeated).collect(),
            (_, Some(Quantity::Solvable), _) => "true".to_owned(),
            (_, Some(quantity), _) => puzzle
                .costs()
                .amount(quantity.estimate().of(
                    puzzle.start(),
                    &puzzle.goal().places(),
                    puzzle.costs(),
                ))
                .to_string(),
            (_, _, None) => path.answer_line(),
            (_, _, Some(Notation::None)) => path.cost().to_string(),
            _ => steps.join(if form.lines.is_some() { " " } else { "\n" }),
        };
        let is_right = |text: &String| {
            judge_output(question, text, form, &Rules::default(), true)
                .is_ok_and(|it| it.verdict == Verdict::Correct)
        };
        // Some tasks want their directions in small letters.
        let cases = [text.clone(), text.to_lowercase()];
        cases
            .into_iter()
            .find(is_right)
            .filter(|_| form.same_as.is_none() && form.heuristic.is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_task_shows_an_output_that_it_takes() {
        for name in crate::task::built_in_names() {
            let folder = tempfile::tempdir().unwrap();
            let (_, set) = crate::task::built_in_files(name)
                .find(|(path, _)| *path == "set.csv")
                .unwrap();
            std::fs::write(folder.path().join("set.csv"), set).unwrap();
            let assignment = crate::Assignment::load(&folder.path().join("set.csv"), |path| {
                let options = formats::sets::ReadOptions {
                    game_takes_tiles: true,
                    ..<_>::default()
                };
                Ok(formats::sets::read_set(path, &options)?)
            })
            .unwrap();
            let entries: Vec<&Question> = assignment.all()[0].questions.iter().collect();
            for part in crate::task::load(name.as_ref())
                .unwrap()
                .parts
                .iter()
                .filter(|it| !it.by_hand && it.output.same_as.is_none())
            {
                let texts = part.example(&entries);
                assert!(
                    texts
                        .last()
                        .is_some_and(|(title, _)| title.starts_with("A right output")),
                    "{name} {}: {texts:?}",
                    part.name
                );
            }
        }
    }
}
