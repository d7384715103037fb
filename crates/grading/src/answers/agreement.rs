//! One student's judgements from several files.

use crate::judge::{Judgement, Verdict, quote};

/// Each entry's judgement from whichever files answer it. A file that settles no entry, such as a
/// program or a note beside the answers, speaks only where the others are silent.
pub fn of_all_files(mut files: Vec<(&str, Vec<Option<Judgement>>)>) -> Vec<Option<Judgement>> {
    if files.len() == 1 {
        return files.remove(0).1;
    }
    let settles_none = |judged: &[Option<Judgement>]| {
        let mut verdicts = judged.iter().flatten().map(|judgement| judgement.verdict);
        verdicts.all(|verdict| matches!(verdict, Verdict::Review | Verdict::Unreadable))
    };
    files.sort_by_cached_key(|(_, judged)| settles_none(judged));
    let mut all: Vec<Option<(&str, Judgement)>> = Vec::new();
    for (file, judged) in files {
        let gives_way = settles_none(&judged);
        all.resize(judged.len(), None);
        for (standing, judgement) in all.iter_mut().zip(judged) {
            match (standing, judgement) {
                (standing @ None, Some(judgement)) => *standing = Some((file, judgement)),
                (Some((first, one)), Some(other)) if !gives_way => {
                    *one = of_two_files(one, &other, first, file);
                }
                _ => {}
            }
        }
    }
    all.into_iter()
        .map(|standing| standing.map(|(_, judgement)| judgement))
        .collect()
}

/// Files have no order, so two of them must agree.
fn of_two_files(one: &Judgement, other: &Judgement, first: &str, second: &str) -> Judgement {
    let is_no_answer =
        |judgement: &Judgement| matches!(judgement.verdict, Verdict::Unreadable | Verdict::Missing);
    if one.verdict == other.verdict || is_no_answer(other) {
        return one.clone();
    } else if is_no_answer(one) {
        return other.clone();
    }
    let text = |judgement: &Judgement| {
        (judgement.response.as_ref()).map_or("the solver's own answer".into(), |response| {
            response.text.clone()
        })
    };
    let why = "two files answer this entry, and disagree";
    let detail = format!(
        "{why}: {first} with {} ({}), and {second} with {} ({})",
        quote(&text(one)),
        one.verdict,
        quote(&text(other)),
        other.verdict
    );
    let mut judgement = Judgement::new(Verdict::Review, detail);
    judgement.response_mut().text = format!("{}\n{}", text(one), text(other)).into();
    judgement.response_mut().group = why.into();
    judgement
}
