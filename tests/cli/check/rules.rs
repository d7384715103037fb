//! The rules of marking themselves, held to seeded random classes.

use std::collections::HashMap;

use super::*;

const WRONG: [&str; 4] = [
    "563528741352874125 = $111",
    "8764567865478 = $37",
    "12 = $2",
    "$4237",
];
const OTHER_LINES: [&str; 12] = [
    "130",
    "$23",
    "4236",
    "no solution",
    "Cost: 130",
    "Nodes: 1234",
    "",
    "5",
    "Up",
    "Answer:",
    "hello",
    "# note",
];

/// Repeatable numbers below a bound.
fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut count = 0_u64;
    move |bound| {
        count += 1;
        xxhash_rust::xxh3::xxh3_64_with_seed(&count.to_le_bytes(), seed) as usize % bound
    }
}

fn any_line(roll: &mut impl FnMut(usize) -> usize) -> &'static str {
    let lines = [&RIGHT[..], &WRONG, &OTHER_LINES][roll(3)];
    lines[roll(lines.len())]
}

fn by_student(scratch: &Scratch, column: &str) -> HashMap<String, Vec<String>> {
    let mut students: HashMap<String, Vec<String>> = HashMap::new();
    for mut row in read_rows(scratch.path("out/verdicts.csv")) {
        students
            .entry(row["student"].clone())
            .or_default()
            .push(row.remove(column).unwrap());
    }
    students
}

#[test]
fn adding_lines_never_turns_a_wrong_last_answer_right() {
    let (scratch, mut roll) = (class(), dice(1));
    let mut wrong_entries = Vec::new();
    for student in 0..400 {
        let (wrong, is_labelled) = (roll(4), student % 2 == 0);
        let label = |entry: usize| {
            if is_labelled {
                format!("p{}: ", entry + 1)
            } else {
                String::new()
            }
        };
        let answer = |entry: usize| {
            label(entry)
                + if entry == wrong {
                    WRONG[entry]
                } else {
                    RIGHT[entry]
                }
        };
        let mut lines: Vec<String> = (0..4).map(answer).collect();
        // Lines go in above the wrong answer, so that it stays the last for its entry.
        for added in 0..=roll(4) {
            let line = [label(wrong), String::new()][roll(2)].clone()
                + [RIGHT[wrong], any_line(&mut roll)][roll(2)];
            lines.insert(roll(wrong + added + 1), line);
        }
        scratch.write(&format!("in/s{student}.txt"), lines.join("\n"));
        wrong_entries.push((wrong, lines));
    }
    check(&scratch, &["in"]).exits(1);
    let verdicts = by_student(&scratch, "verdict");
    for (student, (wrong, lines)) in wrong_entries.iter().enumerate() {
        assert_ne!(
            verdicts[&format!("s{student}")][*wrong],
            "correct",
            "{lines:#?}"
        );
    }
}

#[test]
fn changing_the_key_never_changes_which_text_is_judged() {
    let (scratch, mut roll) = (Scratch::new(), dice(2));
    for student in 0..300 {
        let lines: Vec<&str> = (0..2 + roll(5)).map(|_| any_line(&mut roll)).collect();
        scratch.write(&format!("in/s{student}.txt"), lines.join("\n"));
    }
    // Each key is low enough that no path beats it.
    let judged = [["130", "23", "4236"], ["23", "5", "130"]].map(|[first, second, fourth]| {
        let expected = ["expect", first, second, "unsolvable", fourth];
        let rows: Vec<String> = SET
            .lines()
            .zip(expected)
            .map(|(row, expect)| format!("{row},{expect}"))
            .collect();
        scratch.write("set.csv", rows.join("\n"));
        check(&scratch, &["in", "--trust-expect"]).exits(1);
        let kind = |verdict: &String| match verdict.as_str() {
            "correct" | "wrong-cost" | "suboptimal" => "held to the key".to_owned(),
            other => other.to_owned(),
        };
        let kinds = by_student(&scratch, "verdict")
            .into_iter()
            .map(|(student, own)| (student, own.iter().map(kind).collect::<Vec<_>>()));
        (
            kinds.collect::<HashMap<_, _>>(),
            by_student(&scratch, "cost"),
            by_student(&scratch, "length"),
        )
    });
    for (student, kinds) in &judged[0].0 {
        let text = scratch.read(&format!("in/{student}.txt"));
        assert_eq!(kinds, &judged[1].0[student], "{text}");
    }
    assert!(judged[0] == judged[1]);
}

#[test]
fn no_file_changes_another_students_marks() {
    let (scratch, mut roll) = (class(), dice(3));
    for student in 0..30 {
        let lines: Vec<String> = (0..3)
            .map(|_| format!("p{}: {}", 1 + roll(4), any_line(&mut roll)))
            .collect();
        scratch.write(&format!("in/s{student}.txt"), lines.join("\n"));
    }
    check(&scratch, &["in"]).exits(1);
    let before = by_student(&scratch, "verdict");
    for file in 0..60 {
        let name = |roll: usize| {
            if roll < 30 {
                format!("S{roll}")
            } else {
                format!("other{file}")
            }
        };
        let rows: Vec<String> = (0..=roll(4))
            .map(|_| {
                format!(
                    "{},p{},{}",
                    name(roll(40)),
                    1 + roll(4),
                    any_line(&mut roll)
                )
            })
            .collect();
        scratch.write(
            &format!("in/other{file}.csv"),
            format!("student,id,answer\n{}", rows.join("\n")),
        );
    }
    check(&scratch, &["in"]).exits(1);
    let after = by_student(&scratch, "verdict");
    for (student, verdicts) in &before {
        assert_eq!(after.get(student), Some(verdicts), "{student}");
    }
}
