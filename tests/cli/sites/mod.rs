//! Downloads from course sites, and uploads to them.

mod blackboard;
mod brightspace;
mod canvas;
mod cases;
mod downloads;
mod moodle;
mod rosters;
mod term;
mod updates;

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::{Ran, Scratch, read_rows};

const RIGHT: &str = "8 = $1";
const WRONG: &str = "Unsolvable.";

fn zipped(members: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in members {
        zip.start_file(name.as_ref(), stored).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A folder with `quiz.csv`, whose one entry is worth 2 points, and whose marks go to `out`.
struct Course {
    scratch: Scratch,
    command: &'static str,
}

/// Runs a test with answers for `check`, and again with programs for `grade`.
fn for_check_and_grade(test: impl Fn(&Course)) {
    test(&Course::new("check"));
    if cfg!(target_os = "linux") {
        test(&Course::new("grade"));
    }
}

impl std::ops::Deref for Course {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.scratch
    }
}

impl Course {
    fn new(command: &'static str) -> Self {
        let scratch = Scratch::new();
        scratch.write("quiz.csv", "id,start,points\none,1234567_8,2\n");
        Self { scratch, command }
    }

    /// In a name, `FILE` stands for the work's own name, and the text is then its answer.
    fn members(&self, files: &[(&str, &str)]) -> Vec<(String, String)> {
        let member = |&(name, text): &(&str, &str)| match (name.contains("FILE"), self.command) {
            (true, "grade") => (name.replace("FILE", "solve.sh"), format!("echo '{text}'")),
            _ => (name.replace("FILE", "answers.txt"), text.to_owned()),
        };
        files.iter().map(member).collect()
    }

    fn write_zip(&self, name: &str, files: &[(&str, &str)]) {
        self.write(name, zipped(&self.members(files)));
    }

    fn write_folder(&self, folder: &str, files: &[(&str, &str)]) {
        for (name, text) in self.members(files) {
            self.write(&format!("{folder}/{name}"), text);
        }
    }

    fn try_to_mark(&self, download: &str, flags: &[&str]) -> Ran {
        let mut args = vec![self.command, "quiz.csv", download, "--out", "out"];
        if self.command == "grade" {
            args.extend(["--task", "solver", "--run", "sh solve.sh", "--no-sandbox"]);
        }
        self.run(&[&args, flags].concat())
    }

    /// Returns all that was printed.
    #[track_caller]
    fn mark(&self, download: &str, flags: &[&str]) -> String {
        let ran = self.try_to_mark(download, flags);
        assert!(matches!(ran.code, Some(0 | 1)), "{}: {ran:?}", self.command);
        ran.stderr + &ran.stdout
    }

    #[track_caller]
    fn has_verdicts(&self, expected: &[&str]) {
        let rows = read_rows(self.path("out/verdicts.csv"));
        let line = |row: &std::collections::HashMap<_, _>| {
            format!("{}: {}", row["student"], row["verdict"])
        };
        let mut verdicts: Vec<String> = rows.iter().map(line).collect();
        verdicts.sort();
        assert_eq!(verdicts, expected, "{}", self.command);
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
