//! Marks files of answers.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use tiles::characters::header_name;
use tiles::parallel;

use super::agreement::of_all_files;
use super::class::Class;
use super::entries::{Entries, Ids, is_number};
use super::file::{self, Failure, Opened};
use super::table::{AnswerTable, Declared, Unsettled};
use super::{find, labels};
use crate::judge::output::judge_outputs;
use crate::judge::{CheaperThanLeast, Judgement, Question, Verdict, quote, review};
use crate::marks::Receipt;
use crate::pipeline::{Assigned, Command, Graded, Host, Marker, Setup};
use crate::roster::{Identity, Match, Roster, tell_apart};
use crate::submissions::{Download, Intake};

/// A longer file of one student is a runaway program's, and is for review. This bounds its memory.
const MAX_LINES: usize = 500_000;
const LINES_AN_ENTRY: usize = 100;

pub struct AnswerMarker {
    /// Files of answers, folders of them, or downloads.
    pub paths: Vec<PathBuf>,
    /// The `--column`s that some table must have.
    pub columns: Vec<(String, String)>,
    pub threads: usize,
}

/// What one file gives: a judgement for each entry that it answers, and the text that fits no entry.
#[derive(Default)]
pub(super) struct Marked {
    pub judged: Vec<Option<Judgement>>,
    unplaced: Vec<String>,
    /// Why that text is for review.
    doubt: Option<String>,
    notes: Vec<String>,
}

impl Marker for AnswerMarker {
    fn command(&self) -> Command {
        Command::Check
    }

    fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    fn collect(&self, setup: &Setup, is_ours: &dyn Fn(&Path) -> bool) -> anyhow::Result<Intake> {
        let (mut intake, mut loose) = (Intake::default(), Vec::new());
        for path in &self.paths {
            match Download::of_answers(path, &setup.site_hint(), is_ours)? {
                Some(download) => intake.add(download),
                None => loose.extend(find::files_at(path, is_ours)?),
            }
        }
        intake.inputs.extend(loose.iter().cloned());
        let (set, rubric, reading) = (
            &setup.assignment.all()[0],
            &setup.rubrics[setup.rubric_of_new_work],
            &setup.settings.reading,
        );
        let (ids, files) = (Ids::of(set), find::name_students(loose, setup.is_update));
        let is_entry = |(owner, _): &(Identity, PathBuf)| {
            !is_number(&owner.name) && ids.find(&owner.name).is_some()
        };
        ensure!(
            files.len() < 2 || !files.iter().all(is_entry) || setup.settings.site.is_some(),
            "these files are named after the set's entries, so they may be one student's; join them into one file with a label before each answer, or give --site none if each is a student's"
        );
        let mut class = Class {
            entries: &Entries::new(set, &ids, &rubric.rules, rubric.form()),
            declared: Declared {
                columns: &reading.columns,
                roster: setup.uploads.roster(),
                is_excerpt: false,
            },
            encoding: reading.encoding.as_deref(),
            threads: self.threads,
            alerts: Vec::new(),
            headings: <_>::default(),
        };
        let has_downloads = !intake.class.is_empty();
        intake.class.extend(class.read(&files)?);
        for (key, header) in self
            .columns
            .iter()
            .filter(|_| !has_downloads && !files.is_empty())
        {
            if matches!(key.as_str(), "student" | "answer")
                && header != "*"
                && !class.headings.contains(&header_name(header))
            {
                bail!(
                    "no table of answers has the column {}, which --column names; a table's file must end in .csv, .tsv, .xlsx, .ods or .json",
                    quote(header)
                );
            }
        }
        intake.alerts.append(&mut class.alerts);
        let mut people: Vec<Identity> = intake
            .class
            .iter()
            .map(|work| work.identity.clone())
            .collect();
        tell_apart(&mut people);
        for (work, identity) in intake.class.iter_mut().zip(people) {
            work.identity = identity;
            work.receipt.columns.clone_from(&reading.columns);
            work.receipt.encoding.clone_from(&reading.encoding);
        }
        Ok(intake)
    }

    fn mark<'a>(
        &'a self,
        setup: &Setup,
        class: &'a [Assigned<'a>],
        host: &dyn Host,
    ) -> anyhow::Result<Vec<Option<Graded>>> {
        let (ids, advance) = (
            Ids::of(&setup.assignment.all()[0]),
            host.progress("judging", class.len()),
        );
        let marked = parallel::map(class, self.threads, |assigned| {
            let rubric = &setup.rubrics[assigned.rubric];
            let entries = Entries::new(assigned.problem_set, &ids, &rubric.rules, rubric.form());
            let graded = mark_student(assigned, &entries);
            advance();
            graded.map(Some).map_err(|error| assigned.blame(error))
        });
        marked.into_iter().collect()
    }
}

fn mark_student(assigned: &Assigned<'_>, entries: &Entries<'_>) -> anyhow::Result<Graded> {
    let files = assigned.files()?;
    let mut unreadable = files.refusal.filter(|_| files.contents.is_empty());
    let (mut graded, mut unplaced, mut doubt) = (
        Graded {
            notes: files.notes,
            ..Graded::default()
        },
        files.unread,
        None,
    );
    let names: Vec<String> = files
        .contents
        .keys()
        .map(|path| path.to_string_lossy().into_owned())
        .collect();
    let mut judged = Vec::new();
    for (name, bytes) in names.iter().zip(files.contents.into_values()) {
        let start = match String::from_utf8_lossy(&bytes[..bytes.len().min(4000)]) {
            binary if binary.contains('\0') => name.clone(),
            text => text.into_owned(),
        };
        let Receipt {
            columns, encoding, ..
        } = assigned.receipt;
        let opened = file::check_size(name, bytes.len() as u64, entries)
            .map_err(Failure::Unreadable)
            .and_then(|()| file::open(name, bytes, columns, encoding.as_deref()));
        let marked = match opened {
            Ok(opened) => mark_file(&opened, assigned.identity, assigned.receipt, entries)?,
            Err(Failure::Unsettled(why)) => Marked {
                unplaced: vec![start],
                doubt: Some(why.to_string()),
                ..Marked::default()
            },
            Err(Failure::Unreadable(why)) => {
                graded.notes.push(why.to_string());
                graded.alerts.push(why.to_string());
                unreadable.get_or_insert(why.to_string());
                continue;
            }
        };
        graded.notes.extend(marked.notes);
        unplaced.extend(marked.unplaced);
        doubt = doubt.or(marked.doubt);
        judged.extend((!marked.judged.is_empty()).then_some((name.as_str(), marked.judged)));
    }
    let unplaced = unplaced[..unplaced.len().min(20)].join("\n");
    let unanswered = |question: &Question| match (question.skipped(), &unreadable) {
        (Some(skipped), _) => skipped,
        _ if unplaced.contains(char::is_alphanumeric) => {
            let usual = "the entry has no answer, but some text belongs to no entry; give each answer its id";
            review(question, &unplaced, doubt.as_deref().unwrap_or(usual))
        }
        (_, Some(why)) => Judgement::new(Verdict::Unreadable, why.clone()),
        _ if !unplaced.is_empty() => {
            Judgement::new(Verdict::Unreadable, "the file has no letter or digit")
        }
        _ => Judgement::new(Verdict::Missing, Verdict::Missing.meaning()),
    };
    let mut judged = of_all_files(judged).into_iter();
    graded.judgements.reserve_exact(entries.count());
    for &(question, is_marked) in &entries.all {
        let judgement = judged.next().flatten();
        graded
            .judgements
            .extend(is_marked.then(|| judgement.unwrap_or_else(|| unanswered(question))));
    }
    Ok(graded)
}

pub(super) fn mark_file(
    opened: &Opened,
    owner: &Identity,
    receipt: &Receipt,
    entries: &Entries<'_>,
) -> Result<Marked, CheaperThanLeast> {
    let text = match opened {
        Opened::Text(source) => &source.text,
        Opened::Table(table) => &table.source().text,
    };
    if text.len() > MAX_LINES && text.lines().count() > MAX_LINES + LINES_AN_ENTRY * entries.count()
    {
        return Ok(Marked {
            unplaced: text.lines().take(20).map(str::to_owned).collect(),
            doubt: Some("the file has far more lines than answers could fill".to_owned()),
            ..Marked::default()
        });
    }
    let table = match opened {
        Opened::Text(source) => return mark_text(&source.name, &source.text, entries),
        Opened::Table(table) => table,
    };
    let name = table.name();
    let in_doubt = |why| {
        Ok(Marked {
            unplaced: vec![text.clone()],
            doubt: Some(why),
            ..Marked::default()
        })
    };
    let declared = Declared {
        columns: &receipt.columns,
        roster: None,
        is_excerpt: receipt.is_excerpt,
    };
    let answers = match AnswerTable::of(table, entries, declared) {
        Ok(Some(answers)) => answers,
        Ok(None) => return mark_text(name, &file::lines_of(table), entries),
        // A task's pattern says where the path is, as in a list of steps in JSON.
        Err(_) if entries.form.is_some_and(|form| form.path_pattern.is_some()) => {
            return mark_text(name, text, entries);
        }
        Err(Unsettled(why)) => return in_doubt(why),
    };
    let (mut shares, owners, mut notes) = (
        answers.shares(&mut Vec::new()),
        Roster::new([owner.clone()]),
        Vec::new(),
    );
    if shares.len() > 1 {
        shares.retain(|share| {
            share
                .student
                .as_ref()
                .is_some_and(|it| owners.find(it) != Match::None)
        });
        notes.push(format!(
            "{name} has rows for other students, which were passed over"
        ));
    }
    let mut sheet = match &shares[..] {
        [own] => answers.read(own),
        _ if notes.is_empty() => return Ok(Marked::default()),
        _ => {
            return in_doubt(
                "the file has rows for several students, and none is known to be its owner's"
                    .to_owned(),
            );
        }
    };
    for given in &mut sheet.answers {
        given.doubt = receipt.doubt.clone().map(Into::into).or(given.doubt.take());
    }
    let judged = sheet.judge(name, entries)?;
    notes.append(&mut sheet.notes);
    Ok(Marked {
        judged,
        unplaced: sheet.unplaced,
        doubt: None,
        notes,
    })
}

fn mark_text(name: &str, text: &str, entries: &Entries<'_>) -> Result<Marked, CheaperThanLeast> {
    let Some(form) = entries
        .form
        .filter(|form| form.lines.is_some() && form.id_pattern.is_none())
    else {
        let mut sheet = labels::place(name, text, entries);
        let judged = sheet.judge(name, entries)?;
        return Ok(Marked {
            judged,
            unplaced: sheet.unplaced,
            doubt: None,
            notes: sheet.notes,
        });
    };
    let valid = || (0..entries.count()).filter(|&at| entries.all[at].0.puzzle.is_ok());
    let questions: Vec<&Question> = valid().map(|at| entries.all[at].0).collect();
    let mut judged = vec![None; entries.count()];
    for (at, judgement) in valid().zip(judge_outputs(&questions, text, form, entries.rules, true)?)
    {
        judged[at] = Some(judgement).filter(|judgement| judgement.verdict != Verdict::Missing);
    }
    Ok(Marked {
        judged,
        ..Marked::default()
    })
}
