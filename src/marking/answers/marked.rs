//! Judges all that one student handed in.

use super::Class;
use super::list::{Assigned, List};
use super::submission::{Place, Remark, Remarks, Submission};
use crate::judge::quote;
use crate::judge::{
    CheaperThanLeast, Judgement, ProblemSet, Question, Rules, Verdict, judge_answer,
};

pub struct Marked {
    /// One for each of the problem set's questions.
    pub judgements: Vec<Judgement>,
    pub remarks: Vec<Remark>,
}

impl Class<'_> {
    pub fn mark(
        &self,
        submission: &Submission,
        problem_set: &ProblemSet,
        rules: &Rules,
    ) -> Result<Marked, CheaperThanLeast> {
        let (mut remarks, mut broken) = (submission.remarks.clone(), submission.broken.clone());
        let named = submission.named.iter().map(|(entry, stored)| Assigned {
            entry: *entry,
            answer: submission.answer(stored),
            place: stored.place,
        });
        let mut assigned: Vec<Assigned<'_>> = named.collect();
        for lines in &submission.lists {
            let file = &self.file_names[lines[0].place.file as usize];
            let lines = lines
                .iter()
                .map(|stored| (submission.answer(stored), stored.place))
                .collect();
            if let Some(listed) = (List {
                file,
                lines,
                ids: &self.ids,
                problem_set,
                rules,
            })
            .assign(&mut remarks)
            {
                assigned.extend(listed);
            } else {
                let why = format!(
                    "{file}: no line reads as an answer; write one answer a line, or a table with the columns id and answer"
                );
                remarks.add(|| broken.insert(why).clone());
            }
        }
        assigned.retain(|assigned| !assigned.answer.is_blank());
        assigned.sort_by_key(|assigned| (assigned.entry, assigned.place.file, assigned.place.line));
        let mut groups = assigned.chunk_by(|a, b| a.entry == b.entry).peekable();
        let mut judgements = Vec::with_capacity(problem_set.questions.len());
        for (entry, question) in problem_set.questions.iter().enumerate() {
            judgements.push(
                match (groups.next_if(|group| group[0].entry == entry), &broken) {
                    (Some([only]), _) => judge_answer(question, only.answer, rules)?,
                    (Some(several), _) => {
                        self.judge_several(question, several, rules, &mut remarks)?
                    }
                    (None, Some(why)) if question.puzzle.is_ok() => {
                        Judgement::new(Verdict::Unreadable, why.clone())
                    }
                    (None, _) => judge_answer(question, "".into(), rules)?,
                },
            );
        }
        Ok(Marked {
            judgements,
            remarks: remarks.finish(),
        })
    }

    /// The last answer counts, as a resubmission would. Taking the best would reward guessing.
    fn judge_several(
        &self,
        question: &Question,
        several: &[Assigned<'_>],
        rules: &Rules,
        remarks: &mut Remarks,
    ) -> Result<Judgement, CheaperThanLeast> {
        let answers: Vec<_> = several
            .chunk_by(|a, b| a.place == b.place && b.answer.is_path)
            .collect();
        let judge = |forms: &[Assigned<'_>]| {
            let mut judgement = judge_answer(question, forms[0].answer, rules)?;
            if let Some(path) = forms.get(1).filter(|_| !judgement.verdict.is_fault()) {
                let mut other = judge_answer(question, path.answer, rules)?;
                if other.verdict.is_fault() {
                    other.remark("read from the path and cost columns");
                    judgement = other;
                }
            }
            Ok(judgement)
        };
        let mut judgement = judge(answers[answers.len() - 1])?;
        if let [.., earlier, last] = answers[..] {
            let place = |Place { file, line }| format!("{}:{line}", self.file_names[file as usize]);
            let (count, before) = (answers.len(), judge(earlier)?.verdict);
            let counts = format!("{count} answers, and the last one counts");
            let compared = format!(
                "the one before it ({}) would be {before}",
                place(earlier[0].place)
            );
            remarks.add(|| {
                let text = format!(
                    "{}: the entry {} has {counts}",
                    place(last[0].place),
                    quote(&question.id)
                );
                Remark {
                    for_instructor: format!("{text}; it is {}, and {compared}", judgement.verdict),
                    for_student: Some(text),
                }
            });
            judgement.remark(&format!("there are {counts}; {compared}"));
        }
        Ok(judgement)
    }
}
