//! Finds and judges the answer line in what a solver printed.

use super::answer::{Case, skipped};
use super::detail::quote;
use super::{CheaperThanLeast, Judgement, Question, Rules, Verdict};
use crate::notation::answer::{Moves, Reading, is_unsolvable_alone, tidy};

/// Judges the last answer line of a program's output, which needs both the path and its cost.
/// Every other line is taken for debugging output. Terminal codes must be gone already.
pub fn judge_output(question: &Question, output: &str) -> Result<Judgement, CheaperThanLeast> {
    let rules = Rules {
        require_path: true,
        ..Rules::default()
    };
    let Some(case) = Case::new(question, &rules) else {
        return Ok(skipped(question));
    };
    let lines = || {
        output
            .rsplit(['\n', '\r'])
            .map(str::trim)
            .filter(|line| !line.is_empty())
    };
    // Debugging output such as `d = 5` reads as a path and a cost too, so a line in the very form
    // that was asked for comes before any looser one.
    let exact = lines().filter_map(|line| {
        Some(after_label(line))
            .filter(|rest| is_exact(rest))
            .or(is_unsolvable_alone(line).then_some(line))
    });
    let priced = lines().filter(|line| line.contains('$'));
    let loose = lines().filter(|line| !line.contains('?'));
    if let Some(finding) = exact
        .chain(priced)
        .chain(loose)
        .find_map(|line| case.best(whole_answers(&case, line)))
    {
        return case.conclude(finding);
    }
    let Some(last) = lines().next() else {
        return Ok(Judgement::new(
            Verdict::Missing,
            "the program printed nothing",
        ));
    };
    let detail = format!(
        "no line gives both a path and its cost, as in \"856 = $21\", or says \"Unsolvable.\"; the last line is {}",
        quote(last)
    );
    Ok(Judgement::new(Verdict::Unreadable, detail))
}

/// What follows words such as `Solving...` or `Solution:`.
fn after_label(line: &str) -> &str {
    let split = line.rsplit_once("...").or_else(|| line.rsplit_once(':'));
    let labelled = split.filter(|(label, _)| {
        label.contains(char::is_lowercase) && !label.contains(|c: char| c.is_ascii_digit())
    });
    labelled.map_or(line, |(_, rest)| rest.trim_start())
}

/// Whether a line is an answer line to the letter.
fn is_exact(line: &str) -> bool {
    line.split_once("= $").is_some_and(|(tiles, cost)| {
        tiles
            .chars()
            .all(|c| matches!(c, '0'..='9' | 'A'..='F' | ' '))
            && cost.parse::<u64>().is_ok()
    })
}

/// The readings of a line that leave nothing out.
fn whole_answers(case: &Case<'_>, line: &str) -> Vec<Reading> {
    let is_marked = line.contains(['$', '=']) || line.to_lowercase().contains("cost");
    let mut readings = case.reader().read(line.into());
    readings.retain(|reading| match reading {
        // `-1` and `null` are more often debugging output than claims.
        Reading::Unsolvable => tidy(line).len() > "infinity".len() || is_unsolvable_alone(line),
        Reading::Cost(_) => false,
        Reading::Path {
            moves: Moves::Tiles(tiles, _),
            stated,
            ..
        } if tiles.is_empty() => {
            is_marked
                && stated.is_some()
                && (case.puzzle.start() == case.puzzle.goal() || line.starts_with('='))
        }
        Reading::Path {
            stated,
            is_cost_unmarked,
            ..
        } => is_marked && stated.is_some() && !is_cost_unmarked,
    });
    readings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, Puzzle, solve};

    #[test]
    fn debugging_output_that_names_prices_does_not_displace_the_answer_line() {
        let puzzle = Puzzle::parse("7418362 5", &[3, 5, 2, 3, 7, 19, 12, 4]).unwrap();
        let question = Question {
            solution: Some(solve(&puzzle, &Options::default())),
            ..Question::new("1".to_owned(), Ok(puzzle))
        };
        for (output, verdict) in [
            ("ANSWER\nmove 5 costs $4\nd = $5\n", Verdict::Correct),
            ("Solving...ANSWER\n", Verdict::Correct),
            ("Solving... ANSWER\nDone...\n", Verdict::Correct),
            ("ANSWER\n5 = $4\n", Verdict::NotAtGoal),
        ] {
            let output = output.replace("ANSWER", "5635287413528741256 = $130");
            assert_eq!(
                judge_output(&question, &output).unwrap().verdict,
                verdict,
                "{output}"
            );
        }
    }
}
