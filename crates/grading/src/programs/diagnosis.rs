//! A whole class that fails in one way points at the task or the machine.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::ensure;
use tiles::Solution;
use tiles::diagnostic::counted;

use crate::Assignment;
use crate::judge::{Evidence, Judgement, ProblemSet, Question, Verdict};
use crate::marks::Student;
use crate::pipeline::{Graded, Host, Setup};
use crate::task::TaskFile;

const LISTED: usize = 5;

/// Warns of the entries that are skipped and of the parts that take none, and fails if nothing is left.
pub fn check_entries(setup: &Setup, host: &dyn Host) -> anyhow::Result<()> {
    let (assignment, parts) = (&setup.assignment, &setup.rubrics[0].task.parts);
    let questions = || assignment.all().iter().flat_map(|set| &set.questions);
    let mut skipped: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for question in questions() {
        if let Some(why) = parts[question.part].cannot_express(question) {
            skipped.entry(why).or_default().insert(&question.id);
        }
    }
    if !assignment.untaken.is_empty() {
        skipped.insert(
            "no part takes such an entry".to_owned(),
            assignment.untaken.iter().map(String::as_str).collect(),
        );
    }
    for (why, ids) in &skipped {
        let listed: Vec<&str> = ids.iter().copied().take(LISTED).collect();
        let more = if ids.len() > LISTED { ", …" } else { "" };
        let entries = counted(ids.len(), "entry", "entries");
        host.warn(&format!(
            "skipped {entries} ({}{more}): {why}",
            listed.join(", ")
        ));
    }
    for (_, part) in parts
        .iter()
        .enumerate()
        .filter(|(at, _)| !questions().any(|it| it.part == *at))
    {
        host.alert(&format!(
            "no entry suits the part {}, so it counts for nothing",
            part.name
        ));
    }
    ensure!(
        questions().any(|question| parts[question.part].skipped(question).is_none()),
        "no entry of {} suits this task, so there is nothing to grade; check --task and the set",
        assignment.name
    );
    Ok(())
}

/// What to tell a student whose feedback shows a right answer in a form that the task does not take.
pub fn note_on_notation(
    task: &TaskFile,
    problem_set: &ProblemSet,
    graded: &Graded,
) -> Option<String> {
    let notation = problem_set
        .questions
        .iter()
        .zip(&graded.judgements)
        .find_map(|(question, judgement)| {
            let is_run = judgement.verdict != Verdict::BuildFailed;
            question.solution.as_ref().and_then(Solution::path)?;
            task.parts[question.part]
                .output
                .path
                .filter(|_| !question.hidden && judgement.verdict.is_fault() && is_run)
        })?;
    Some(format!(
        "A right answer is shown as the tiles to slide, and then their cost. Your program \
         must keep to the assignment's own form, which has {}.",
        notation.describe()
    ))
}

/// What the instructor must know before using these marks.
pub fn diagnose(task: &TaskFile, assignment: &Assignment, students: &[Student]) -> Vec<String> {
    let untold = task.parts.iter().enumerate().find_map(|(at, part)| {
        let items = assignment
            .all()
            .iter()
            .flat_map(|set| &set.questions)
            .filter(|it| it.part == at);
        let asked = items
            .flat_map(|it| it.covers.iter().chain([it]))
            .filter(|it| part.skipped(it).is_none());
        part.untold(asked.flat_map(|question| &question.puzzle))
    });
    let untold = untold.map(|what| {
        format!(
            "the entries have different {what}, but the task does not tell a program which; add a \
             placeholder for them, or skip the others with [entries]"
        )
    });
    common_failure(students.iter())
        .or_else(|| common_limit(students))
        .into_iter()
        .chain(missing_libraries(students))
        .chain(untold)
        .chain(same_programs(students))
        .collect()
}

/// Each group of students whose programs are the same but for white space.
fn same_programs(students: &[Student]) -> Vec<String> {
    let mut groups: BTreeMap<u64, Vec<&str>> = BTreeMap::new();
    for student in students {
        if let Some(likeness) = student.likeness {
            groups
                .entry(likeness)
                .or_default()
                .push(&student.identity.name);
        }
    }
    let mut groups: Vec<_> = groups
        .into_values()
        .filter(|names| names.len() > 1)
        .collect();
    groups.sort();
    let describe = |names: Vec<&str>| {
        let more = if names.len() > 20 {
            format!(" and {} more", names.len() - 20)
        } else {
            String::new()
        };
        format!(
            "these programs are the same but for white space: {}{more}",
            names[..names.len().min(20)].join(", ")
        )
    };
    groups.into_iter().map(describe).collect()
}

/// A solved or an unsolvable board can be got right with no path, whatever else is wrong.
pub fn has_moves(question: &Question) -> bool {
    let puzzle = question.puzzle.as_ref();
    puzzle.is_ok_and(|puzzle| puzzle.start() != puzzle.goal() && puzzle.is_solvable())
}

/// The likely cause, if everyone who handed in a program failed in the same way.
fn common_failure<'a>(students: impl Iterator<Item = &'a Student<'a>>) -> Option<String> {
    let was_tried = |student: &&Student| {
        let mut judgements = student.judgements.iter();
        !student.timings.is_empty()
            || judgements.any(|judgement| judgement.verdict == Verdict::BuildFailed)
    };
    let of = |student: &'a Student<'a>| -> Vec<&'a Judgement> {
        let questions = &student.problem_set.questions;
        let has_telling = questions.iter().any(has_moves);
        let judged = questions.iter().zip(&student.judgements);
        let judged = judged.filter(|(question, _)| {
            question.covers.is_empty() && (!has_telling || has_moves(question))
        });
        let judgements = judged.map(|(_, judgement)| judgement);
        judgements
            .filter(|judgement| judgement.verdict != Verdict::Skipped)
            .collect()
    };
    let class: Vec<Vec<&Judgement>> = (students.filter(was_tried).map(of))
        .filter(|judgements| !judgements.is_empty())
        .collect();
    let is_right =
        |judgement: &&Judgement| matches!(judgement.verdict, Verdict::Correct | Verdict::Unproven);
    if class.len() < 2 || class.iter().flatten().any(is_right) {
        return None;
    }
    let is_shared = |found: &&&Judgement| {
        (class.iter()).all(|judgements| {
            judgements
                .iter()
                .any(|other| other.verdict == found.verdict)
        })
    };
    let count = class.len();
    Some(match class[0].iter().find(is_shared) {
        Some(shared) => format!(
            "every submission ({count}) failed in the same way, {}, as in: {}. The likely cause is not \
             the students': {}. See one run with --dry-run before you use these marks",
            shared.verdict,
            shared.detail.trim_end_matches('.'),
            likely_cause(shared)
        ),
        None => format!(
            "every submission ({count}) failed. The task may not match the assignment: see one run \
             with --dry-run before you use these marks"
        ),
    })
}

/// The entries on which every program that ran exceeded the same limit.
fn common_limit(students: &[Student]) -> Option<String> {
    let class: Vec<&Student> = (students
        .iter()
        .filter(|student| !student.timings.is_empty()))
    .collect();
    let first = class.first().filter(|_| class.len() > 2)?;
    let entries = || (first.problem_set.questions.iter().zip(&first.judgements)).enumerate();
    [Verdict::Timeout, Verdict::MemoryLimit].into_iter().find_map(|limit| {
        let is_shared = |at: usize| {
            (class.iter()).all(|student| student.judgements.get(at).is_some_and(|it| it.verdict == limit))
        };
        let shared: Vec<_> = entries().filter(|&(at, _)| is_shared(at)).map(|(_, entry)| entry).collect();
        let (_, judgement) = shared.first()?;
        let ids: Vec<&str> = (shared.iter().take(LISTED).map(|(question, _)| question.id.as_str())).collect();
        Some(format!(
            "every submission ({}) got {limit} on {} ({}{}). The likely cause is not the students': {}",
            class.len(),
            counted(shared.len(), "entry", "entries"),
            ids.join(", "),
            if shared.len() > LISTED { ", …" } else { "" },
            likely_cause(judgement)
        ))
    })
}

/// The students who use a library that is not here. Only the instructor knows whether they may.
fn missing_libraries(students: &[Student]) -> Option<String> {
    const SIGNS: [&str; 5] = [
        "No module named",
        "Cannot find module",
        "error: package ",
        ".h: No such file",
        ".h' file not found",
    ];
    let lacks_one = |judgement: &&Judgement| {
        matches!(judgement.verdict, Verdict::Crashed | Verdict::BuildFailed)
            && SIGNS.iter().any(|sign| judgement.detail.contains(sign))
    };
    let (names, judgements): (Vec<&str>, Vec<&Judgement>) = (students.iter())
        .filter_map(|student| {
            let judgement = student.judgements.iter().find(lacks_one)?;
            Some((student.identity.name.as_str(), judgement))
        })
        .unzip();
    Some(format!(
        "{} ({}{}) failed for want of a library, as in: {}. If the assignment allows it, install it \
         for all users, or add it to the task's `provide`. Then give those submissions again, with --update",
        counted(names.len(), "submission", "submissions"),
        names[..names.len().min(LISTED)].join(", "),
        if names.len() > LISTED { ", …" } else { "" },
        judgements.first()?.detail
    ))
}

fn likely_cause(judgement: &Judgement) -> &'static str {
    let message = match &judgement.evidence {
        Evidence::Message(message) => message,
        _ => "",
    };
    let says = |signs: &[&str]| {
        (signs.iter()).any(|sign| judgement.detail.contains(sign) || message.contains(sign))
    };
    match judgement.verdict {
        _ if says(&[
            "Permission denied",
            "Operation not permitted",
            "Read-only file system",
        ]) =>
        {
            "the sandbox keeps something from the programs; give its folder with --allow-read"
        }
        _ if says(&[
            "No such file",
            "does not exist",
            "No module",
            "not found",
            "undefined reference",
            "ClassNotFound",
        ]) =>
        {
            "a library, a file or a tool is missing; install it, or add it to the task's `provide`"
        }
        Verdict::BuildFailed => {
            "the build command, the program's file name or the compiler's version does not fit the assignment"
        }
        Verdict::Crashed => "the run command or the task's [input] is not what the programs expect",
        Verdict::Timeout => {
            "the programs wait for input that the task does not give, or --run-time-limit is too low for the set"
        }
        Verdict::MemoryLimit => "--run-memory-limit is too low for the set",
        Verdict::OutputLimit => {
            "the programs do not find the input that they expect, or --run-output-limit is too low"
        }
        Verdict::WrongTranscript | Verdict::WrongWording => {
            "the task's [game] is not worded or drawn as the assignment is"
        }
        Verdict::Missing | Verdict::Unreadable | Verdict::Review => {
            "the task's [output] looks for the answer in the wrong place or form"
        }
        Verdict::Suboptimal | Verdict::WrongCost => {
            "the set's prices, or the task's `accept`, are not the assignment's"
        }
        _ => "the set's goal, or the task's `path`, is not the assignment's",
    }
}
