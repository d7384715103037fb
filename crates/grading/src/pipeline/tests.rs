//! A term of marking, with no process and no terminal.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use formats::sets::{ReadOptions, Set};
use tempfile::TempDir;

use super::*;
use crate::answer::Mover;
use crate::answers::AnswerMarker;
use crate::judge::Verdict;
use crate::marks::{Marks, Settings};
use crate::{Assignment, Wanted};

struct Silent;

impl Host for Silent {
    fn read_set(&self, path: &Path, options: &ReadOptions) -> anyhow::Result<Set> {
        Ok(formats::sets::read_set(path, options)?)
    }

    fn solve(
        &self,
        assignment: &mut Assignment,
        _: &Settings,
        least_costs: Wanted<'_>,
        _: Wanted<'_>,
    ) -> anyhow::Result<()> {
        let mut options = solver::Options::default();
        options.use_cache = false;
        assignment.solve(&options, (least_costs, false), |_| (), |()| {});
        Ok(())
    }

    fn advise(&self, _: &mut [Waiting<'_>], _: Command) {}

    fn write_page(&self, _: &mut dyn Write, _: &Marks<'_>) -> io::Result<()> {
        Ok(())
    }

    fn progress(&self, _: &str, _: usize) -> Box<dyn Fn() + Sync> {
        Box::new(|| {})
    }

    fn remark(&self, _: &str) {}

    fn warn(&self, _: &str) {}

    fn alert(&self, _: &str) {}
}

/// A folder with `set.csv`, whose marks go to `marks/`.
pub(crate) struct Course(TempDir);

impl Course {
    pub fn new(set: &str) -> Self {
        let course = Self(tempfile::tempdir().unwrap());
        course.write("set.csv", set);
        course
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn check<T>(
        &self,
        answers: &[&str],
        change: impl FnOnce(&mut Request),
        read: impl FnOnce(&Marks<'_>) -> T,
    ) -> anyhow::Result<T> {
        let mut request = Request {
            set: self.path("set.csv"),
            out: Some(self.path("marks")),
            ..Request::default()
        };
        change(&mut request);
        let mut marker = AnswerMarker {
            paths: answers.iter().map(|it| self.path(it)).collect(),
            columns: Vec::new(),
            threads: 1,
        };
        Ok(read(
            &Marking::open(&request, &marker, &Silent)?
                .run(&mut marker, &Silent)?
                .marks,
        ))
    }

    /// Each student's total, or the error.
    fn totals(&self, answers: &[&str], mode: Mode, change: impl FnOnce(&mut Request)) -> String {
        let totals = |marks: &Marks<'_>| {
            let totals = marks
                .students
                .iter()
                .map(|it| (&it.identity.name, marks.total(it)));
            totals
                .map(|(name, total)| format!("{name} {}/{}", total.points, total.max_points))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let change = |request: &mut Request| {
            request.mode = mode;
            change(request);
        };
        self.check(answers, change, totals)
            .unwrap_or_else(|error| format!("{error:#}"))
    }

    fn update(&self, answers: &[&str]) -> String {
        self.totals(answers, Mode::Update, |_| {})
    }

    fn decide(&self, rows: &str) -> String {
        self.write(
            "overrides.csv",
            format!("student,id,points,adjust,note\n{rows}\n"),
        );
        self.totals(&[], Mode::Update, |it| {
            it.overrides = Some(self.path("overrides.csv"));
        })
    }
}

const SET: &str = "id,start,points\np1,123456_78,1\np2,1234567_8,1\n";

/// Student `a` is right, and `b` makes a detour on `p1`.
fn marked() -> Course {
    let course = Course::new(SET);
    course.write("class/a.txt", "p1: 7 8\np2: 8\n");
    course.write("class/b.txt", "p1: 4 4 7 8\np2: 8\n");
    course.write("late/c.txt", "p1: 7 8\np2: 5\n");
    assert_eq!(
        course.totals(&["class"], Mode::Replace, |_| {}),
        "a 2/2, b 1/2"
    );
    course
}

#[test]
fn a_changed_set_judges_everyone_again_from_their_work_and_overrides_stay_with_their_ids() {
    let course = marked();
    assert_eq!(course.update(&["late"]), "a 2/2, b 1/2, c 1/2");
    assert_eq!(course.decide("b,p1,0.5,,"), "a 2/2, b 1.5/2, c 1/2");
    for folder in ["class", "late"] {
        fs::remove_dir_all(course.path(folder)).unwrap();
    }
    course.write(
        "set.csv",
        "id,start,points\np2,1234567_8,3\np1,123456_78,1\n",
    );
    assert_eq!(course.update(&[]), "a 4/4, b 3.5/4, c 1/4");
    course.write("set.csv", "id,start\np2,1234567_8\n");
    assert_eq!(course.update(&[]), "a 1/1, b 1/1, c 0/1");
    course.write("set.csv", SET);
    assert_eq!(course.update(&[]), "a 2/2, b 1.5/2, c 1/2");
}

#[test]
fn an_update_takes_neither_a_selection_nor_another_set() {
    let course = marked();
    let only = |it: &mut Request| it.given.reading.only = Some(vec!["p1".to_owned()]);
    assert!(
        course
            .totals(&["late"], Mode::Update, only)
            .contains(r#"take "p2" out"#)
    );
    course.write("set.csv", "id,start\nq1,1234_5786\n");
    assert!(
        course
            .update(&["late"])
            .contains("no id and no puzzle in common")
    );
    course.write("set.csv", SET);
    assert_eq!(course.update(&[]), "a 2/2, b 1/2");
}

#[test]
fn a_changed_rule_holds_for_everyone_from_then_on() {
    let course = marked();
    let credit = |it: &mut Request| _ = it.given.credit.insert(Verdict::Suboptimal, 0.25);
    assert_eq!(course.totals(&[], Mode::Update, credit), "a 2/2, b 1.25/2");
    assert_eq!(
        course.totals(&["late"], Mode::Update, |it| it.given.within = Some(2.0)),
        "a 2/2, b 2/2, c 1/2"
    );
    assert_eq!(
        course.totals(&[], Mode::Update, |it| it.given.within = Some(1.5)),
        "a 2/2, b 1.25/2, c 1/2"
    );
}

#[test]
fn means_hold_for_the_work_that_they_come_with_or_else_for_everyone() {
    let course = Course::new(SET);
    course.write("a.txt", "p1: RR\np2: R\n");
    course.write("b.txt", "p1: LL\np2: L\n");
    let moves = |mover| move |it: &mut Request| it.given.means.moves = Some(mover);
    assert_eq!(
        course.totals(&["a.txt"], Mode::Replace, moves(Mover::Blank)),
        "a 2/2"
    );
    assert_eq!(
        course.totals(&["b.txt"], Mode::Update, moves(Mover::Tile)),
        "a 2/2, b 2/2"
    );
    assert_eq!(
        course.totals(&["b.txt"], Mode::Update, |it| it.given.within = Some(2.0)),
        "a 2/2, b 2/2"
    );
    assert_eq!(
        course.totals(&[], Mode::Update, moves(Mover::Blank)),
        "a 2/2, b 0/2"
    );
}

#[test]
fn a_run_that_would_drop_a_student_or_an_override_stops_unless_it_is_fresh() {
    let course = marked();
    course.decide("*,p2,,1,");
    let refusal = course.totals(&["class"], Mode::Replace, |_| {});
    assert!(
        ["overrides for everyone", "--update", "--fresh"]
            .iter()
            .all(|it| refusal.contains(it)),
        "{refusal}"
    );
    let overrides = |it: &mut Request| it.overrides = Some(course.path("overrides.csv"));
    assert_eq!(
        course.totals(&["class"], Mode::Replace, overrides),
        "a 3/2, b 2/2"
    );
    assert!(
        course
            .totals(&["late"], Mode::Replace, overrides)
            .contains(r#"the marks of "a", "b""#)
    );
    assert_eq!(course.totals(&["late"], Mode::Fresh, |_| {}), "c 1/2");
    assert!(!course.path("marks/work/a").exists());
    assert_eq!(
        course.totals(&[], Mode::Update, |it| (it.out, it.given.within) =
            (Some(course.path("marks/previous")), Some(2.0))),
        "a 3/2, b 3/2"
    );
}

#[test]
fn overrides_adjust_drop_and_reach_later_students() {
    let course = marked();
    assert!(course.decide("a,,+1,,").contains("adjust"));
    for _ in 0..2 {
        assert_eq!(course.decide("a,,,+1,\nb,p2,,-0.5,"), "a 3/2, b 0.5/2");
    }
    assert_eq!(course.decide("*,p1,drop,,\nb,,,-5,"), "a 2/1, b 0/1");
    assert_eq!(course.update(&["late"]), "a 2/1, b 0/1, c 0/1");
    assert_eq!(
        course.decide("*,p1,auto,,\na,,auto,,"),
        "a 2/2, b 0/2, c 1/2"
    );
}

#[test]
fn a_moved_folder_has_copies_of_its_task_and_roster_and_a_changed_task_counts() {
    let course = marked();
    course.write("given/task.toml", "[output]\naccept = 'any'\n");
    course.write("given/roster.csv", "name\na\nb\nd\n");
    let files = |it: &mut Request| {
        (it.given.means.task, it.given.roster) = (
            Some(course.path("given/task.toml")),
            Some(course.path("given/roster.csv")),
        );
    };
    assert_eq!(
        course.totals(&[], Mode::Update, files),
        "a 2/2, b 2/2, d 0/2"
    );
    let store = fs::read_to_string(course.path("marks/.puzzlebatch.marks")).unwrap();
    assert!(
        !store.contains(course.0.path().to_str().unwrap()),
        "{store}"
    );

    let elsewhere = Course::new(SET);
    fs::rename(course.path("marks"), elsewhere.path("marks")).unwrap();
    elsewhere.write("d.txt", "p1: 4 4 7 8\n");
    assert_eq!(elsewhere.update(&["d.txt"]), "a 2/2, b 2/2, d 1/2");
    elsewhere.write("given/task.toml", "[output]\naccept = 'shortest'\n");
    for _ in 0..2 {
        assert_eq!(elsewhere.update(&[]), "a 2/2, b 2/2, d 1/2");
    }
    fs::rename(elsewhere.path("marks"), course.path("marks")).unwrap();
    course.write("given/task.toml", "[output]\naccept = 'cheapest'\n");
    assert_eq!(course.update(&[]), "a 2/2, b 1/2, d 0/2");
}

#[test]
fn a_regrade_without_the_work_says_whose_is_lacking_and_changes_nothing() {
    let course = marked();
    fs::remove_dir_all(course.path("marks/work/b")).unwrap();
    assert!(
        course
            .totals(&[], Mode::Update, |it| it.given.within = Some(2.0))
            .contains("the work of b;")
    );
    assert_eq!(course.update(&[]), "a 2/2, b 1/2");
}

#[test]
fn a_folder_named_work_that_is_not_ours_is_left_alone() {
    let course = Course::new(SET);
    course.write("marks/work/a.txt", "p1: 7 8\n");
    assert!(
        course
            .totals(&["marks/work"], Mode::Replace, |_| {})
            .contains("holds other files")
    );
    assert!(course.path("marks/work/a.txt").exists());
}

#[test]
fn a_part_that_is_all_or_nothing_waits_for_its_doubts() {
    let course = marked();
    course.write(
        "task.toml",
        "[[part]]\nname = 'all'\npoints = 3\nall_or_nothing = true\n",
    );
    course.write("class/c.txt", "p1: 7 8\np2: just slide it\n");
    let task = |it: &mut Request| {
        (it.given.means.task, it.given.parts) =
            (Some(course.path("task.toml")), vec!["all".to_owned()]);
    };
    assert_eq!(
        course.totals(&["class"], Mode::Replace, task),
        "a 3/3, b 0/3, c 0/3"
    );
    let pending = |marks: &Marks<'_>| {
        marks
            .students
            .iter()
            .map(|it| marks.total(it).pending.to_string())
            .collect::<String>()
    };
    assert_eq!(
        course
            .check(&[], |it| it.mode = Mode::Update, pending)
            .unwrap(),
        "003"
    );
    assert_eq!(course.decide("*,p2,1.5,,"), "a 3/3, b 0/3, c 3/3");
    assert_eq!(
        course.decide("*,p2,auto,,\nc,p2,1.5,,"),
        "a 3/3, b 0/3, c 3/3"
    );
    let feedback = fs::read_to_string(course.path("marks/feedback/c.txt")).unwrap();
    assert!(
        feedback.contains("p2: reviewed, 1.5 of 1.5") && !feedback.contains("will look"),
        "{feedback}"
    );
}
