//! Damages real files of answers at random. Whatever comes of it, each entry must get one verdict,
//! on one line, and a correct path must replay to the goal at the least cost.

use std::path::Path;
use std::time::{Duration, Instant};

use formats::sets::{ReadOptions, read_set};
use solver::Options;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::class::{Class, Work};
use super::entries::Entries;
use super::file::FileReader;
use super::ids::{Ids, Index};
use crate::judge::{AnswerForm, Evidence, ProblemSet, Question, Rules, Verdict};

const PIECES: &str = "\n|\n\n|,|;|\t|\"|:| = $|$|-|-1|.|0|99999999999999999999|1,250|é|→|§|\u{a0}|\0|\r|\x1b[1m|[|]|{|}|_|#|p1|p2: |1. |Q2|Up|R9|8L|cost |moves |unsolvable|name|id|answer|3/14/25 10:00";
const FORMS: [&str; 5] = [
    "require_cost = true",
    "path = 'boards'\nlength_pattern = '= *(\\d+)'\nunsolvable_pattern = '(?i)no\\s*|-1'",
    "lines = 2\npath = 'tile-and-direction'\npath_pattern = '(?m)^((?:\\d[UDLR] *)+)$'\ncost_pattern = '\\s(\\S*)'",
    "lines = 1\npath = 'blank-cells'\npath_pattern = '(\\S+)?\\s*\\z'\nunsolvable_pattern = '\\s*-'",
    "path = 'blank-moves'\naccept = 'cheapest-then-shortest'\nunsolvable_pattern = '\\s*u.'",
];

/// Each case's set, solved, with its files of answers.
fn cases() -> Vec<(ProblemSet, Vec<Vec<u8>>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/cases/answers");
    let folders = walkdir::WalkDir::new(root)
        .min_depth(1)
        .max_depth(1)
        .sort_by_file_name();
    let mut options = Options::default();
    (options.use_cache, options.jobs) = (false, Some(1));
    let case = |folder: walkdir::DirEntry| {
        let set = read_set(&folder.path().join("set.csv"), &ReadOptions::default()).unwrap();
        let questions = set.entries.into_iter().map(|entry| {
            let puzzle = entry.puzzle.unwrap();
            Question {
                solution: solver::solve_each(&[&puzzle], &options, &()).unwrap().pop(),
                ..Question::new(entry.id, Ok(puzzle))
            }
        });
        let files = walkdir::WalkDir::new(folder.path())
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let files = files.filter(|file| {
            file.path()
                .strip_prefix(folder.path())
                .unwrap()
                .to_string_lossy()
                .starts_with("answers")
        });
        let set = ProblemSet {
            name: set.name,
            questions: questions.collect(),
        };
        (
            set,
            files
                .filter_map(|file| std::fs::read(file.path()).ok())
                .collect(),
        )
    };
    folders.into_iter().flatten().map(case).collect()
}

fn damage(bytes: &mut Vec<u8>, other: &[u8], roll: &mut impl FnMut(usize) -> usize) {
    let at = roll(bytes.len() + 1);
    let span = at..bytes.len().min(at + [0, 1, 3, 30][roll(4)]);
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let from = roll(other.len());
    let new = match roll(6) {
        0 => Vec::new(),
        1 => vec![roll(256) as u8],
        2 => other[from..other.len().min(from + roll(80))].to_vec(),
        _ => pieces[roll(pieces.len())].into(),
    };
    bytes.splice(span, new);
}

fn check(bytes: Vec<u8>, set: &ProblemSet, form: Option<&AnswerForm>) {
    let rules = Rules::default();
    let entries = Entries::new(set, &[], &rules, form);
    let class = Class {
        index: Index::of(&entries),
        ..Class::default()
    };
    let mut reader = FileReader {
        ids: &Ids {
            entries: &entries,
            index: &class.index,
        },
        columns: &[],
        encoding: None,
        remarks: <_>::default(),
    };
    for submission in reader.read("a.csv", bytes).unwrap_or_default() {
        let work = Work {
            submissions: vec![submission],
            ..Work::default()
        };
        let judgements = class.mark(&work, &entries).unwrap().judgements;
        assert_eq!(judgements.len(), set.questions.len());
        for (judgement, question) in judgements.iter().zip(&set.questions) {
            assert!(!judgement.detail.contains(['\n', '\x1b']), "{judgement:?}");
            if let (Verdict::Correct, Evidence::Path { tiles, .. }) =
                (judgement.verdict, &judgement.evidence)
            {
                let path = question.puzzle.as_ref().unwrap().path(tiles.to_vec());
                assert_eq!(Some(path.unwrap().units()), question.least_cost());
            }
        }
    }
}

fn fuzz(seed: u64, mut goes_on: impl FnMut(u64) -> bool) -> u64 {
    let (cases, mut count) = (cases(), 0_u64);
    let forms = FORMS.map(|table| toml::from_str::<AnswerForm>(table).unwrap());
    let mut roll = |bound: usize| {
        count += 1;
        xxh3_64_with_seed(&count.to_le_bytes(), seed) as usize % bound
    };
    let runs = (0..).take_while(|&run| goes_on(run)).map(|_| {
        let (set, files) = &cases[roll(cases.len())];
        let mut bytes = files[roll(files.len())].clone();
        for _ in 0..=roll(8) {
            damage(&mut bytes, &cases[roll(cases.len())].1[0], &mut roll);
        }
        let form = forms.get(roll(2 * forms.len()));
        let attempt = std::panic::AssertUnwindSafe(|| check(bytes.clone(), set, form));
        assert!(
            std::panic::catch_unwind(attempt).is_ok(),
            "{:?} with {form:?}",
            String::from_utf8_lossy(&bytes)
        );
    });
    runs.count() as u64
}

#[test]
fn a_damaged_file_gets_its_verdicts() {
    fuzz(0, |run| run < 1_000);
}

#[test]
#[ignore = "takes ten minutes"]
fn ten_minutes_of_damaged_files_get_their_verdicts() {
    let started = Instant::now();
    let seed = std::env::var("FUZZ_SEED").map_or(1, |seed| seed.parse().unwrap());
    let runs = fuzz(seed, |_| started.elapsed() < Duration::from_mins(10));
    println!("{runs} files");
}
