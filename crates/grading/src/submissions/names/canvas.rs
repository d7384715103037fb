//! Canvas, after `lib/content_zipper.rb` and `app/models/quizzes/quiz_submission_zipper.rb` in
//! canvas-lms. A download holds only each student's latest attempt.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::label::{Content, SiteName};
use crate::submissions::entry::Entry;

/// `<name>_[LATE_]<user id>_<file id>_<file>`. Marked anonymously, it starts `[LATE_]anon_<code>`.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    let anonymous = "(?<hidden_late>LATE_)?(?<code>anon_[0-9A-Za-z]+)";
    let named = "(?<name>.*?)(?<late>_LATE|_late)?_(?<id>[1-9][0-9]*)";
    let file = r"(?<upload>[1-9][0-9]*)_(?<file>.+)|(?<page>text|link)\.html";
    Regex::new(&format!("^(?:{anonymous}|{named})_(?:{file})$")).expect("a valid pattern")
});
/// `<name><user id>_question_<question id>_<file id>_<file>`.
static QUIZ: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("^(.*?)([1-9][0-9]*)_(question_[0-9]+)_[0-9]+_(.+)$").expect("a valid pattern")
});

/// `ids` are those in the gradebook.
pub fn labels(entries: &[Entry], ids: &HashSet<String>) -> Vec<Option<SiteName>> {
    let of_file = |entry: &Entry| {
        let is_listed = |label: &SiteName| {
            label
                .student
                .site_id
                .as_ref()
                .is_some_and(|id| ids.contains(id))
        };
        let first = label(&entry.name).filter(|_| !entry.is_folder())?;
        // A group's name may end in a number, as `team_1` does.
        let later = || {
            let name = format!("{}_{}", first.student.name, first.student.site_id.as_ref()?);
            let mut later =
                label(&format!("group{}", entry.name.strip_prefix(&name)?)).filter(is_listed)?;
            later.student.name = name;
            Some(later)
        };
        Some(if is_listed(&first) { None } else { later() }.unwrap_or(first))
    };
    let mut labels: Vec<_> = entries.iter().map(of_file).collect();
    // A number that several people have, such as a course's, is no user id.
    let mut names: HashMap<_, HashSet<String>> = HashMap::new();
    for SiteName { student, .. } in labels.iter().flatten().filter(|label| label.may_be_chance) {
        let bearers = names.entry(student.site_id.clone()).or_default();
        bearers.insert(student.name.clone());
    }
    for label in &mut labels {
        label.take_if(|label| label.may_be_chance && names[&label.student.site_id].len() > 1);
    }
    labels
}

fn label(name: &str) -> Option<SiteName> {
    let found = ASSIGNMENT.captures(name);
    // The student's own name for a file comes last, and may look like anything.
    let own_name_at = found.as_ref().and_then(|found| found.name("file"));
    if let Some(quiz) = QUIZ.captures(name)
        && own_name_at.is_none_or(|file| quiz.get(3).is_some_and(|at| at.start() < file.start()))
    {
        return Some(SiteName {
            question: Some(quiz[3].to_owned()),
            content: Content::NumberedFiles,
            ..SiteName::of(quiz[1].trim_matches('_'), Some(&quiz[2]), &quiz[4])
        });
    }
    let found = found?;
    let part = |name| found.name(name).map(|part| part.as_str());
    let is_late = part("late").or(part("hidden_late")).is_some();
    let (content, file) = match part("page") {
        Some("text") => (Content::Typed, "text.html"),
        Some(_) => (Content::Link, "link.html"),
        None => (Content::NumberedFiles, part("file")?),
    };
    let may_be_chance = !is_late && part("code").or(part("page")).is_none();
    let number = |name| part(name)?.parse::<u16>().ok();
    // A year and a month.
    if may_be_chance
        && matches!(
            (number("id"), number("upload")),
            (Some(2000..2100), Some(..=12))
        )
    {
        return None;
    }
    Some(SiteName {
        content,
        is_late,
        may_be_chance,
        ..SiteName::of(part("code").or(part("name"))?, part("id"), file)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_the_student_the_id_the_file_and_lateness() {
        for (name, expected) in [
            ("onestudent_71_900_puzzle.c", "onestudent 71 puzzle.c false"),
            ("one_b_LATE_71_900_hw_1_2.c", "one_b 71 hw_1_2.c true"),
            ("late_71_900_puzzle-1.c", "late 71 puzzle-1.c false"),
            ("王小明_71_text.html", "王小明 71 text.html false"),
            ("LATE_anon_a1B2c_900_1_2_x.c", "anon_a1B2c  1_2_x.c true"),
            ("anon_40213_900_x.c", "anon_40213  x.c false"),
            ("one_b71_question_5_900_x.c", "one_b 71 x.c false"),
            ("_71_question_5_900_x.c", "71 71 x.c false"),
            (
                "one_71_9_hw1_question_2_3_x",
                "one 71 hw1_question_2_3_x false",
            ),
        ] {
            let label = label(name).unwrap();
            let (student, id) = (
                label.student.name,
                label.student.site_id.unwrap_or_default(),
            );
            assert_eq!(
                format!("{student} {id} {} {}", label.file, label.is_late),
                expected
            );
        }
        assert_eq!(label("student_1_2.zip"), None);
        assert_eq!(label("form_2024_10_export.csv"), None);
        assert_eq!(label("one_2024_03_hw.zip"), None);
    }
}
