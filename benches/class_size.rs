//! A Canvas download to an upload, for a class and for one ten times as large.

#[cfg(target_os = "linux")]
mod support;

#[cfg(not(target_os = "linux"))]
fn main() {}

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    classes::compare()
}

#[cfg(target_os = "linux")]
mod classes {
    use std::fmt::Write as _;
    use std::fs;
    use std::io::Write as _;
    use std::path::Path;
    use std::time::Duration;

    use anyhow::{Result, ensure};
    use zip::write::SimpleFileOptions;

    use crate::support::{PUZZLEBATCH, capped, measure};

    const STUDENTS: [usize; 2] = [200, 2000];
    const ENTRIES: usize = 3;
    const ROUNDS: usize = 3;
    const TARGET: f64 = 10.0;
    const TIME_CAP: Duration = Duration::from_mins(10);

    struct Work {
        command: &'static [&'static str],
        file: &'static str,
        text: String,
    }

    pub fn compare() -> Result<()> {
        let answers = Work {
            command: &["check"],
            file: "answers.txt",
            text: "8 = $1\n".repeat(ENTRIES),
        };
        let programs = Work {
            command: &["grade", "--task=solver", "--run=sh solve.sh"],
            file: "solve.sh",
            text: "echo '8 = $1'".to_owned(),
        };
        let mut worst = 0.0_f64;
        for work in [answers, programs] {
            let [mut small, mut large] = [f64::MAX; 2];
            for _ in 0..ROUNDS {
                small = small.min(mark(&work, STUDENTS[0])?);
                large = large.min(mark(&work, STUDENTS[1])?);
            }
            let (name, ratio) = (work.command[0], large / small);
            println!(
                "{name}, {STUDENTS:?} students: {small:.3} s and {large:.3} s, {ratio:.1} times as long (target: {TARGET})"
            );
            worst = worst.max(ratio);
        }
        ensure!(worst <= TARGET, "the target was missed");
        Ok(())
    }

    /// The seconds that it takes.
    fn mark(work: &Work, students: usize) -> Result<f64> {
        let folder = tempfile::tempdir()?;
        write_class(folder.path(), work, students)?;
        let mut command = capped(PUZZLEBATCH, TIME_CAP);
        command.args(work.command).current_dir(&folder);
        command.args(["set.csv", "download.zip", "--gradebook=export.csv"]);
        let marked = measure(command.args(["--out=out", "--quiet"]))?;
        ensure!(marked.code == Some(0), "marking failed: {marked}");
        let upload = fs::read_to_string(folder.path().join("out/upload.csv"))?;
        let full_marks = format!(",{ENTRIES}");
        let is_full = |row: &&str| row.contains("student") && row.ends_with(&full_marks);
        ensure!(
            upload.lines().filter(is_full).count() == students,
            "a right answer lost marks"
        );
        Ok(marked.seconds)
    }

    fn write_class(folder: &Path, work: &Work, students: usize) -> Result<()> {
        let mut zip = zip::ZipWriter::new(fs::File::create(folder.join("download.zip"))?);
        let mut export = String::from("Student,ID,SIS Login ID,Section,Quiz (6)\n");
        for id in 1000..1000 + students {
            let name = format!("student{id}_{id}_9{id}_{}", work.file);
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(work.text.as_bytes())?;
            writeln!(export, "student{id},{id},s{id},A,")?;
        }
        zip.finish()?;
        fs::write(folder.join("export.csv"), export)?;
        let set = format!("start\n{}", "1234567_8\n".repeat(ENTRIES));
        Ok(fs::write(folder.join("set.csv"), set)?)
    }
}
