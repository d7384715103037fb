//! What the target `answers` in `fuzz/` checks.

use std::sync::LazyLock;

use formats::sets::{ReadOptions, read_set};

use super::entries::{Entries, Ids};
use super::file::{self, Opened};
use super::marker::mark_file;
use super::table::{AnswerTable, Declared};
use crate::judge::{AnswerForm, ProblemSet, Question, Rules, Verdict};
use crate::marks::Receipt;
use crate::roster::Identity;

const SET: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../examples/check/quiz.toml"
);
const FORMS: [&str; 4] = [
    "path = 'boards'\nlength_pattern = '= *(\\d+)'\nunsolvable_pattern = '(?i)no\\s*|-1'",
    "lines = 2\npath = 'tile-and-direction'\ncost_pattern = '\\s(\\S*)'",
    "path = 'blank-cells'\npath_pattern = '(\\S+)?\\s*\\z'\nid_pattern = 'p(\\d*)'",
    "require_cost = true",
];

/// The example's entries under the ids `p1`, `p2`… and under `1`, `2`…, and some forms.
static CLASS: LazyLock<([ProblemSet; 2], [AnswerForm; 4])> = LazyLock::new(|| {
    let mut options = solver::Options::default();
    options.use_cache = false;
    let set = |prefix: &str| {
        let entries = read_set(SET.as_ref(), &ReadOptions::default())
            .unwrap()
            .entries;
        let puzzles = entries.into_iter().flat_map(|entry| entry.puzzle);
        let questions = puzzles.zip(1..).map(|(puzzle, number)| Question {
            solution: solver::solve_each(&[&puzzle], &options, &()).unwrap().pop(),
            ..Question::new(format!("{prefix}{number}"), Ok(puzzle))
        });
        ProblemSet {
            name: String::new(),
            questions: questions.collect(),
            left_out: Vec::new(),
        }
    };
    (
        ["p", ""].map(set),
        FORMS.map(|it| toml::from_str(it).unwrap()),
    )
});

/// Marks any bytes as a file of answers. The first byte chooses its ending, the ids and the form.
pub fn answers(bytes: &[u8]) {
    let (choice, (sets, forms)) = (usize::from(*bytes.first().unwrap_or(&0)), &*CLASS);
    let (name, set) = (
        ["a.txt", "a.csv", "a.json"][choice % 3],
        &sets[choice / 3 % 2],
    );
    let (ids, rules, owner) = (Ids::of(set), Rules::default(), Identity::named("a"));
    let entries = Entries::new(set, &ids, &rules, forms.get(choice / 6 % 12));
    let mark = |name, bytes, is_excerpt| {
        let (opened, mut receipt) = (file::open(name, bytes, &[], None).ok()?, Receipt::default());
        receipt.is_excerpt = is_excerpt;
        let judged = mark_file(&opened, &owner, &receipt, &entries)
            .unwrap()
            .judged;
        for (judgement, question) in judged.iter().zip(&set.questions) {
            let right = judgement.iter().filter(|it| it.verdict == Verdict::Correct);
            let cost = right.flat_map(|it| &it.response).find_map(|it| it.cost);
            assert!(cost.is_none() || cost == question.least_cost());
        }
        Some(opened)
    };
    let declared = Declared {
        columns: &[],
        roster: None,
        is_excerpt: false,
    };
    if let Some(Opened::Table(table)) =
        mark(name, bytes.get(1..).unwrap_or_default().to_vec(), false)
        && let Ok(Some(answers)) = AnswerTable::of(&table, &entries, declared)
    {
        for share in answers.shares(&mut Vec::new()) {
            mark("a.csv", answers.excerpt(&share), true);
        }
    }
}

#[test]
fn no_jumble_of_answers_breaks_a_promise() {
    const PIECES: [&str; 24] = [
        "student,id,answer\n",
        "ann,",
        "p1",
        "2",
        ",",
        "\n",
        ": ",
        " ",
        "\"",
        "478",
        " = $",
        "66",
        "Unsolvable.",
        "left",
        "RDLU",
        "1 2 3\n",
        "_",
        "[",
        "]",
        "{",
        "}",
        "é",
        "\r\n",
        "cost",
    ];
    for seed in 0..3000_u64 {
        let dice = |turn: u8| xxhash_rust::xxh3::xxh3_64_with_seed(&[turn], seed) as usize;
        let pieces = (2..2 + dice(0) as u8 % 40).map(|turn| PIECES[dice(turn) % PIECES.len()]);
        answers(&[&[dice(1) as u8], pieces.collect::<String>().as_bytes()].concat());
    }
}
