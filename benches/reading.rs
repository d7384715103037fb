//! Reading a set takes time and memory in step with its size, in every format.
//!
//! Each format is read with 100,000 and with 1,000,000 entries, by `run --dry-run`.

mod support;

use std::fmt::Write;
use std::time::Duration;
use std::{fs, io};

use support::{Measured, PUZZLEBATCH, capped, measure};

const SIZES: [usize; 2] = [100_000, 1_000_000];
/// Ten times the entries may take this many times the time, or the memory.
const MOST_GROWTH: f64 = 15.0;
const RUNS: usize = 3;

/// A file's name, its first line, and an entry in which `ID`, `BOARD` and `COSTS` are filled in.
const FORMATS: [(&str, &str, &str); 8] = [
    ("table.csv", "id,start,costs\n", "eID,BOARD,COSTS\n"),
    ("invalid.csv", "id,start,costs\n", "eID,BOARD,COSTS 1\n"),
    (
        "set.toml",
        "",
        "[[puzzle]]\nid = \"eID\"\nstart = \"BOARD\"\ncosts = \"COSTS\"\n",
    ),
    (
        "set.jsonl",
        "",
        "{\"id\": \"eID\", \"start\": \"BOARD\", \"costs\": \"COSTS\"}\n",
    ),
    ("decimals.csv", "id,start,costs\n", "eID,BOARD,COSTS.25\n"),
    ("fields.txt", "", "eID BOARD COSTS "),
    ("lines.txt", "", "ID BOARD COSTS\n"),
    ("grids.txt", "", "BOARD\n\n"),
];

fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let mut is_linear = true;
    for (name, header, entry) in FORMATS {
        let path = folder.path().join(name);
        let mut best: Vec<Measured> = Vec::new();
        for size in SIZES {
            fs::write(&path, text(name, header, entry, size))?;
            let mut command = capped(PUZZLEBATCH, Duration::from_mins(2));
            command
                .args(["run", "--dry-run"])
                .arg(&path)
                .stderr(std::process::Stdio::null());
            if name.starts_with("fields") {
                command.args(["--fields", "id,start,costs", "--size", "3x3"]);
            }
            let runs: io::Result<Vec<_>> = (0..RUNS).map(|_| measure(&mut command)).collect();
            best.extend(
                runs?
                    .into_iter()
                    .min_by(|a, b| a.seconds.total_cmp(&b.seconds)),
            );
        }
        let (small, large) = (&best[0], &best[1]);
        let (time, memory) = (
            large.seconds / small.seconds,
            large.peak_mib / small.peak_mib,
        );
        println!(
            "{name:12} {small} | {large} | {time:.1} times the time, {memory:.1} times the memory"
        );
        let code = Some(i32::from(name.starts_with("invalid")));
        is_linear &= best.iter().all(|run| run.code == code) && time.max(memory) <= MOST_GROWTH;
    }
    if is_linear {
        Ok(())
    } else {
        Err(io::Error::other(
            "a set was not read, or not in step with its size",
        ))
    }
}

fn text(name: &str, header: &str, entry: &str, size: usize) -> String {
    let row_break = if name.starts_with("grids") { "\n" } else { "/" };
    let mut cells = ["1", "2", "3", "4", "5", "6", "7", "8", "_"];
    let mut text = header.to_owned();
    for id in 0..size {
        cells.swap(id % 9, id / 9 % 7);
        let rows: Vec<String> = cells.chunks(3).map(|row| row.join(" ")).collect();
        let mut costs = (id % 35).to_string();
        for tile in 2..=8 {
            _ = write!(costs, " {}", (id / tile + tile) % 35);
        }
        text += &entry
            .replace("ID", &id.to_string())
            .replace("BOARD", &rows.join(row_break))
            .replace("COSTS", &costs);
    }
    text
}
