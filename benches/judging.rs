//! `check` on 1,000 students and 1,000 entries, beside merely parsing their answers.

#[cfg(unix)]
mod support;

#[cfg(not(unix))]
fn main() {}

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    class::compare()
}

#[cfg(unix)]
mod class {
    use std::collections::HashMap;
    use std::path::Path;
    use std::time::{Duration, Instant};

    use anyhow::{Context, ensure};

    use crate::support::{PUZZLEBATCH, capped, measure};

    const SET: &str = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/known/weighted8.csv"
    );
    const STUDENTS: u64 = 1000;
    const ROUNDS: usize = 5;
    const TIME_CAP: Duration = Duration::from_mins(10);
    const MOST_TIMES_PARSING: f64 = 12.0;
    const MOST_MIB: f64 = 1024.0;

    type Row = HashMap<String, String>;

    pub fn compare() -> anyhow::Result<()> {
        let scratch = tempfile::tempdir()?;
        let puzzlebatch = |args: &[&str]| {
            measure(
                capped(PUZZLEBATCH, TIME_CAP)
                    .args(args)
                    .current_dir(&scratch),
            )
        };
        // The key keeps solving out of the time.
        let run = puzzlebatch(&["run", SET, "--out", "key", "--quiet"])?;
        ensure!(run.code == Some(0), "run failed: {run}");
        let key = csv::Reader::from_path(scratch.path().join("key/results.csv"))?;
        let key: Vec<Row> = key.into_deserialize().collect::<Result<_, _>>()?;
        let answers = scratch.path().join("answers.csv");
        let right = write_answers(&answers, &key)?;

        let marks = scratch.path().join("marks");
        let [mut parsing, mut whole] = [f64::MAX; 2];
        let mut peak_mib = 0.0_f64;
        for _ in 0..ROUNDS {
            if marks.exists() {
                std::fs::remove_dir_all(&marks)?;
            }
            parsing = parsing.min(time_parsing(&answers)?);
            let args = [
                "check",
                SET,
                "answers.csv",
                "--key",
                "key/results.csv",
                "--out",
                "marks",
            ];
            let check = puzzlebatch(&args)?;
            ensure!(check.code == Some(1), "check failed: {check}");
            whole = whole.min(check.seconds);
            peak_mib = peak_mib.max(check.peak_mib);
        }
        let mut correct = 0;
        for row in csv::Reader::from_path(marks.join("verdicts.csv"))?.records() {
            correct += usize::from(&row?[2] == "correct");
        }
        ensure!(
            correct == right,
            "{right} answers are right, but {correct} were judged so"
        );

        let ratio = whole / parsing;
        println!(
            "{STUDENTS} students x {} entries, {right} answers right, best of {ROUNDS}",
            key.len()
        );
        println!("parsing the CSV:        {parsing:.3} s");
        println!(
            "with all files written: {whole:.3} s, {ratio:.1} times as long (target: {MOST_TIMES_PARSING})"
        );
        println!("peak memory:            {peak_mib:.0} MiB (target: {MOST_MIB})");
        ensure!(
            ratio <= MOST_TIMES_PARSING && peak_mib <= MOST_MIB,
            "the target was missed"
        );
        Ok(())
    }

    /// The `csv` crate at its quickest for text, doing nothing with the rows.
    fn time_parsing(path: &Path) -> anyhow::Result<f64> {
        let started = Instant::now();
        let (mut reader, mut row) = (csv::Reader::from_path(path)?, csv::StringRecord::new());
        while reader.read_record(&mut row)? {
            std::hint::black_box(&row);
        }
        Ok(started.elapsed().as_secs_f64())
    }

    /// Writes one long table, and returns how many of its answers are right.
    fn write_answers(path: &Path, key: &[Row]) -> anyhow::Result<usize> {
        let (mut out, mut right) = (csv::Writer::from_path(path)?, 0);
        out.write_record(["student", "id", "answer"])?;
        for student in 1..=STUDENTS {
            for row in key {
                let dice = xxhash_rust::xxh3::xxh3_64_with_seed(row["id"].as_bytes(), student);
                let (answer, is_right) = answer(row, dice).context("the key lacks a column")?;
                right += usize::from(is_right);
                out.write_record([&format!("student-{student}"), &row["id"], &answer])?;
            }
        }
        out.flush()?;
        Ok(right)
    }

    /// Three answers in four are right, in several notations. The faults differ from student to student.
    fn answer(row: &Row, dice: u64) -> Option<(String, bool)> {
        let (line, path) = (row.get("answer")?, row.get("path")?);
        let (kind, chance) = (dice % 20, (dice >> 8) as usize);
        let (Ok(cost), Some((tiles, _))) =
            (row.get("cost")?.parse::<usize>(), line.split_once(" = $"))
        else {
            return Some(if kind < 15 {
                (line.clone(), true)
            } else {
                (format!("${}", chance % 500), false)
            });
        };
        let cut = 1 + chance % tiles.len().max(1);
        let initials = || {
            row["blank_moves"]
                .split(' ')
                .filter_map(|word| word.get(..1))
                .collect::<String>()
        };
        Some(match kind {
            _ if tiles.len() < 2 => (line.clone(), true),
            0..12 => (line.clone(), true),
            12 => (format!("{path} = ${cost}"), true),
            13 => (initials().to_uppercase(), true),
            14 => (format!("${cost}"), true),
            15 => (format!("{tiles} = ${}", cost + 1 + chance % 50), false),
            16 => (
                format!("{} = ${cost}", &tiles[..cut.min(tiles.len() - 1)]),
                false,
            ),
            17 => (
                format!("{}{} = ${cost}", &tiles[..cut], &tiles[cut - 1..]),
                false,
            ),
            18 => (format!("${}", cost + 1 + chance % 50), false),
            _ => ("Unsolvable.".to_owned(), false),
        })
    }
}
