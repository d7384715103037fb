//! How an answer that waits for review may have been meant.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use grading::answer::{AnswerForm, Mover, Notation, Pattern};
use grading::judge::output::judge_output;
use grading::judge::{
    Evidence, Judgement, Question, Rules, Suggestion, Verdict, judge_answer, quote,
};
use grading::pipeline::{Command, Waiting};
use regex::Regex;

/// So many answers of a group choose the reading that is tried first for all of it.
const VOTERS: usize = 40;
/// Beyond this many, an answer gets only its group's reading.
const MOST_SEARCHES: usize = 5000;

const NUMBERS: &[Notation] = &[Notation::Tiles, Notation::BlankCells];
const WAYS: &[Notation] = &[Notation::BlankMoves, Notation::TileMoves];
const ANY: &[Notation] = &[
    Notation::TileMoves,
    Notation::BlankMoves,
    Notation::Tiles,
    Notation::TileAndDirection,
    Notation::Boards,
    Notation::BoardsByColumn,
    Notation::BlankCells,
];
/// Where paths are often found, each with the notations to try there.
const PLACES: [(&str, &[Notation]); 8] = [
    ("", ANY),
    (r"(?i)\b(up|down|left|right)\b", WAYS),
    (r"(?i)\b([udlr]{2,})\b", WAYS),
    (r"\b([UDLR])\b", WAYS),
    (r"(?i)\btile\W{0,4}(\d+)", NUMBERS),
    (r"(?i)\b(?:mov|slid|swap)\w*\W{1,4}(\d+)", NUMBERS),
    (r"\[([^\[\]]*)\]", ANY),
    (r"(\d+)", NUMBERS),
];

/// A word, and the list of numbers that follows it.
static LIST: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\p{L}+)[^\w\n]*\d").expect("the pattern is valid"));
static DENIAL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)^(?:none|null)\W*$|\b(?:no|not|cannot|keine?|sin|pas)\b.*(?:sol[uv]|path|way|reach|possib|exist|lös)|\b(?:impos+ib|[iu]n(?:re)?sol|unreach|parity)";
    Regex::new(pattern).expect("the pattern is valid")
});
/// A student or a search that gave up claims nothing.
static HEDGE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)['?]|\b(?:I|or|yet|tell|time|limit|gave|given|false|not [iu][mn]\w+)\b";
    Regex::new(pattern).expect("the pattern is valid")
});

/// One way to read an answer, as a task's `[output]` would declare it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Reading {
    /// `None` for the claim that the board is unsolvable.
    notation: Option<Notation>,
    pattern: String,
}

/// How an answer was read, the declaration that says so, and the result.
type Found = (String, String, Judgement);

/// Gives each answer that can be read in some way a suggestion, and a path to play.
pub fn suggest_readings(waiting: &mut [Waiting<'_>], command: Command) {
    let mut groups: BTreeMap<String, Vec<&mut Waiting<'_>>> = BTreeMap::new();
    let is_path = |(rubric, question, judgement): &&mut Waiting<'_>| {
        let part = &rubric.task.parts[question.part];
        part.game.is_none() && part.output.is_about_paths() && !text_of(judgement).is_empty()
    };
    for answer in waiting.iter_mut().filter(is_path) {
        groups
            .entry(answer.2.group().to_owned())
            .or_default()
            .push(answer);
    }
    let mut reader = Reader::default();
    let usual: Vec<_> = groups
        .values()
        .map(|group| reader.usual(group, command))
        .collect();
    // Wrong answers often wait for another reason than the right ones in the same form.
    let overall = usual.iter().flatten().max_by_key(|it| it.1).cloned();
    for (group, usual) in groups.into_values().zip(usual) {
        let usual = usual.or(overall.clone()).map(|(reading, _)| reading);
        for (at, answer) in group.into_iter().enumerate() {
            let is_about_wording = is_about_wording(answer, command);
            let as_usual = usual
                .clone()
                .filter(|_| is_about_wording)
                .and_then(|reading| Some((reader.read(answer, &reading)?, reading)))
                .map(|(read, reading)| (reading, read));
            let is_searched = at < MOST_SEARCHES
                && !as_usual
                    .as_ref()
                    .is_some_and(|(_, read)| reaches_goal(read));
            let found = is_searched
                .then(|| reader.search(answer))
                .flatten()
                .or(as_usual);
            let found = found.map(|(reading, read)| {
                let declaration = is_about_wording.then(|| declare(&reading, answer, command));
                (describe(&reading), declaration.unwrap_or_default(), read)
            });
            let found = found
                .or_else(|| (at < MOST_SEARCHES).then(|| by_line(answer))?)
                // `--moves blank` would give a final zero to answers that are right in another reading.
                .or_else(|| {
                    (is_about_wording && overall.is_none())
                        .then(|| as_it_stands(answer, command))?
                });
            // Text that may be another entry's says nothing against this one.
            let found = found.filter(|(.., read)| {
                is_about_wording || reaches_goal(read) || !read.verdict.is_fault()
            });
            if let Some((how, declaration, read)) = found {
                let text = format!("{how}, {}", outcome(&read, answer.1));
                if matches!(answer.2.evidence, Evidence::None) {
                    answer.2.evidence = read.evidence;
                }
                answer.2.response_mut().suggestion = Some(Box::new(Suggestion {
                    verdict: read.verdict,
                    text,
                    declaration,
                }));
            }
        }
    }
}

/// Whether the text itself is in doubt. No declaration settles whose it is, or which entry it is for.
fn is_about_wording((rubric, question, judgement): &Waiting<'_>, command: Command) -> bool {
    let (text, form) = (text_of(judgement), &rubric.task.parts[question.part].output);
    let again = if command == Command::Check && rubric.form().is_none() {
        judge_answer(question, text.into(), &rubric.rules)
    } else {
        judge_output(question, text, form, &rubric.rules, true)
    };
    again.is_ok_and(|again| again.verdict == Verdict::Review && again.group() == judgement.group())
}

fn text_of(judgement: &Judgement) -> &str {
    judgement
        .response
        .as_ref()
        .map_or("", |response| &response.text)
}

fn reaches_goal(read: &Judgement) -> bool {
    read.response
        .as_ref()
        .is_some_and(|response| response.length.is_some())
}

/// Keeps the patterns that it has compiled.
#[derive(Default)]
struct Reader(HashMap<String, Option<Pattern>>);

impl Reader {
    /// The reading in which most of a group's paths reach the goal, and how many do.
    fn usual(&mut self, group: &[&mut Waiting<'_>], command: Command) -> Option<(Reading, usize)> {
        let asked = group
            .iter()
            .take(VOTERS)
            .filter(|it| is_about_wording(it, command));
        let mut votes: Vec<Reading> = asked.filter_map(|it| Some(self.search(it)?.0)).collect();
        votes.retain(|reading| reading.notation.is_some());
        let count = |reading| votes.iter().filter(|&it| it == reading).count();
        votes
            .iter()
            .map(|it| (it.clone(), count(it)))
            .max_by_key(|it| it.1)
    }

    /// The first reading in which the answer reaches the goal or, failing that, denies that it can.
    fn search(&mut self, answer: &Waiting<'_>) -> Option<(Reading, Judgement)> {
        let text = text_of(answer.2).trim();
        let words = LIST
            .captures_iter(text)
            .take(6)
            .map(|found| (format!(r"\b{}\W*(\d[\d ,>-]*)", &found[1]), NUMBERS));
        let mut places: Vec<(String, &[Notation])> = PLACES
            .map(|(pattern, notations)| (pattern.to_owned(), notations))
            .into();
        places.splice(1..1, words);
        let readings = places.iter().flat_map(|(pattern, notations)| {
            notations.iter().map(|&it| Reading {
                notation: Some(it),
                pattern: pattern.clone(),
            })
        });
        let claim = text
            .lines()
            .last()
            .filter(|line| DENIAL.is_match(line) && line.len() < 80 && !HEDGE.is_match(line));
        let claim = claim.map(|line| Reading {
            notation: None,
            pattern: format!(r"(?m)^\s*{}\s*$", regex::escape(line.trim())),
        });
        readings.chain(claim).find_map(|reading| {
            let read = self
                .read(answer, &reading)
                .filter(|read| reaches_goal(read) || reading.notation.is_none())?;
            Some((reading, read))
        })
    }

    fn read(
        &mut self,
        (rubric, question, judgement): &Waiting<'_>,
        reading: &Reading,
    ) -> Option<Judgement> {
        let compile = |text: &String| {
            Regex::new(text)
                .ok()
                .filter(|_| !text.is_empty())
                .map(Pattern::from)
        };
        let pattern = self
            .0
            .entry(reading.pattern.clone())
            .or_insert_with_key(compile)
            .clone();
        let declared = rubric.task.parts[question.part].output.clone();
        let form = match reading.notation {
            Some(_) => AnswerForm {
                path: reading.notation,
                path_pattern: pattern,
                ..declared
            },
            None => AnswerForm {
                unsolvable_pattern: pattern,
                ..declared
            },
        };
        let read = judge_output(question, text_of(judgement), &form, &rubric.rules, false).ok()?;
        let has_moves = !matches!(&read.evidence, Evidence::Path { tiles, .. } if tiles.is_empty());
        (has_moves && is_answer(&read)).then_some(read)
    }
}

/// The path that misses the goal, taken as final.
fn as_it_stands((rubric, question, judgement): &Waiting<'_>, command: Command) -> Option<Found> {
    let rules = Rules {
        mover: Some(Mover::Blank),
        ..rubric.rules.clone()
    };
    let read = judge_answer(question, text_of(judgement).into(), &rules).ok()?;
    let is_read = command == Command::Check && rubric.form().is_none() && is_answer(&read);
    is_read.then(|| {
        (
            "if other lines are passed over".to_owned(),
            "--moves blank".to_owned(),
            read,
        )
    })
}

/// What one line says, where no declaration could pick it. A cost must be the only number in a short
/// text, since any other line may be a wrong path or a second guess.
fn by_line((rubric, question, judgement): &Waiting<'_>) -> Option<Found> {
    let (form, lines) = (
        &rubric.task.parts[question.part].output,
        text_of(judgement).lines(),
    );
    let numbered = lines.clone().filter(|line| line.contains(char::is_numeric));
    let is_short = lines.clone().count() < 4 && numbered.count() < 2;
    lines.rev().take(50).find_map(|line| {
        let read = judge_output(question, line, form, &rubric.rules, false).ok()?;
        let how = format!("if {} is the answer", quote(line.trim()));
        (reaches_goal(&read) || is_short && is_answer(&read)).then_some((how, String::new(), read))
    })
}

fn is_answer(read: &Judgement) -> bool {
    !matches!(
        read.verdict,
        Verdict::Review | Verdict::Unreadable | Verdict::Missing
    )
}

fn describe(reading: &Reading) -> String {
    let notation = match reading.notation {
        None => "a claim that the board is unsolvable",
        Some(Notation::TileMoves) => "tile moves",
        Some(Notation::BlankMoves) => "moves of the blank",
        Some(other) => other.describe(),
    };
    format!("read as {notation}")
}

fn declare(
    Reading { notation, pattern }: &Reading,
    (rubric, question, judgement): &Waiting<'_>,
    command: Command,
) -> String {
    let is_read_with_flag = || {
        let rules = Rules {
            mover: Some(Mover::Tile),
            ..rubric.rules.clone()
        };
        let read = judge_answer(question, text_of(judgement).into(), &rules);
        command == Command::Check
            && rubric.form().is_none()
            && read.is_ok_and(|it| it.verdict != Verdict::Review)
    };
    let Some(notation) = notation else {
        return format!("[output]\nunsolvable_pattern = '{pattern}'");
    };
    match notation {
        Notation::TileMoves if pattern.is_empty() && is_read_with_flag() => {
            "--moves tile".to_owned()
        }
        _ if pattern.is_empty() => format!("[output]\npath = \"{notation}\""),
        _ => format!("[output]\npath = \"{notation}\"\npath_pattern = '{pattern}'"),
    }
}

fn outcome(read: &Judgement, question: &Question) -> String {
    let amount = |units| Some(question.puzzle.as_ref().ok()?.costs().amount(units));
    let cost = read
        .response
        .as_ref()
        .and_then(|it| amount(it.cost?))
        .filter(|_| reaches_goal(read));
    match (cost, question.least_cost().and_then(amount), read.verdict) {
        (Some(cost), Some(least), Verdict::Correct | Verdict::Suboptimal) => {
            format!("it reaches the goal for ${cost}; the least is ${least}")
        }
        (_, _, Verdict::Correct) => "it is correct".to_owned(),
        (_, _, verdict) => format!("it is {verdict}: {}", read.detail),
    }
}
