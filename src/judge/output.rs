//! Finds and judges the answer line in what a solver printed.

use super::answer::{Case, skipped};
use super::detail::quote;
use super::reading::{Moves, Reading, is_unsolvable_alone, tidy};
use super::{CheaperThanLeast, Judgement, Question, Rules, Verdict};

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
    let exact = lines().filter(|line| line.contains('$') || is_unsolvable_alone(line));
    let loose = lines().filter(|line| !line.contains('?'));
    if let Some(finding) = exact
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
