//! Grades a class of C games beside a shell loop that only compiles and runs them.
//!
//! `cargo bench --bench grading [-- STUDENTS]`

#[cfg(unix)]
mod support;

#[cfg(not(unix))]
fn main() {
    println!("skipped: `grade` cannot run programs on this system");
}

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    side_by_side::measure_and_compare()
}

#[cfg(unix)]
mod side_by_side {
    use std::fmt::Write;
    use std::fs;
    use std::path::Path;
    use std::time::Duration;

    use anyhow::ensure;

    use crate::support::{PUZZLEBATCH, capped, measure};

    const STUDENTS: usize = 300;
    const SCRIPTS: usize = 20;
    const ROUNDS: usize = 3;
    const TARGET: f64 = 1.4;
    const TIME_CAP: Duration = Duration::from_mins(15);

    const GAME: &str = include_str!("../examples/grade/game/correct/puzzle.c");
    const BOARD: &str = "5 1 3 4/2 _ 7 8/9 6 10 12/13 14 11 15";
    const LOOP: &str = r#"
        for student in class/*; do
            cc "$student/puzzle.c" -lm
            for input in inputs/*; do ./a.out < "$input"; done
        done"#;

    pub fn measure_and_compare() -> anyhow::Result<()> {
        let students = std::env::args()
            .find_map(|word| word.parse().ok())
            .unwrap_or(STUDENTS);
        let folder = tempfile::tempdir()?;
        write_class(folder.path(), students)?;
        let mut plain = capped("sh", TIME_CAP);
        plain.args(["-ec", LOOP]).current_dir(&folder);
        let mut grade = capped(PUZZLEBATCH, TIME_CAP);
        grade.args([
            "grade",
            "set.csv",
            "class",
            "--task=game",
            "--jobs=1",
            "--out=out",
            "--quiet",
        ]);
        grade
            .args(cfg!(not(target_os = "linux")).then_some("--no-sandbox"))
            .current_dir(&folder);

        println!("{students} C submissions x {SCRIPTS} scripts");
        let mut ratios = Vec::new();
        for _ in 0..ROUNDS {
            let (plain, grade) = (measure(&mut plain)?, measure(&mut grade)?);
            println!("  shell loop: {plain}; grade --jobs 1: {grade}");
            ensure!(
                plain.code == Some(0) && grade.code == Some(0),
                "a run failed"
            );
            let verdicts = fs::read_to_string(folder.path().join("out/verdicts.csv"))?;
            ensure!(
                verdicts.matches(",correct,").count() == students * SCRIPTS,
                "a correct game lost marks"
            );
            ratios.push(grade.seconds / plain.seconds);
        }
        ratios.sort_by(f64::total_cmp);
        let ratio = ratios[ROUNDS / 2];
        println!("median ratio: {ratio:.2} (target: at most {TARGET})");
        ensure!(ratio <= TARGET, "the target was missed");
        Ok(())
    }

    fn write_class(folder: &Path, students: usize) -> anyhow::Result<()> {
        for student in 0..students {
            let own = folder.join(format!("class/student-{student}"));
            fs::create_dir_all(&own)?;
            fs::write(
                own.join("puzzle.c"),
                format!("{GAME}int student = {student};\n"),
            )?;
        }
        fs::create_dir(folder.join("inputs"))?;
        let typed_board = BOARD.replace('_', "-1").replace('/', "\n");
        let mut set = String::from("start,script\n");
        for script in 0..SCRIPTS {
            let words = ["up", "left", "down", "right", "hey"];
            let command = |step: usize| words[(step * step / 3 + step * script) % words.len()];
            let commands: Vec<&str> = (0..10 + script).map(command).collect();
            writeln!(set, "{BOARD},{}", commands.join(" "))?;
            let input = format!("{typed_board}\n{}\nexit\n", commands.join("\n"));
            fs::write(folder.join(format!("inputs/{script}")), input)?;
        }
        Ok(fs::write(folder.join("set.csv"), set)?)
    }
}
