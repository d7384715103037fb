//! Any number of boards, written in any one form, reads back the same.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;

/// A form's `--fields`, what stands before all boards, and how it writes one. `#` is the count or the
/// index, `@` the side, and `<a|b>` the board with `a` between cells and `b` between rows.
const FORMS: [(&str, &str, &str); 19] = [
    ("", "", "< | >\n"),
    ("", "", "<,|,>\n"),
    ("", "", "< |/>\n"),
    ("", "", "< | >\n\n"),
    ("", "", "# < | >\n"),
    ("", "#\n", "< | >\n"),
    ("", "", "< |\n>\n"),
    ("", "", "<\t|\n>\n\n"),
    ("", "#\n", "< |\n>\n"),
    ("", "", "@\n< |\n>\n"),
    ("", "id;start\n", "p#;<,|,>\n"),
    ("", "", "{\"start\": [[<,|],[>]]}\n"),
    ("", "", "[[puzzle]]\nstart = [<,|,>]\n"),
    ("start,expect", "", "< | > #\n"),
    ("expect,start", "", "7 <-|\n>\n"),
    ("count:side,start", "Boards for today\n#\n", "@\n<\n|\n>\n"),
    ("size,start,skip", "", "@x@ <,|,> n/a "),
    ("id,width,height,start", "", "p# @ @ < | >\n"),
    ("start,goal", "", "Start:\n< |\n>\nGoal:\n< |\n>\n"),
];

fn below(random: &mut Pcg64, bound: usize) -> usize {
    random.next_u64() as usize % bound
}

fn written(form: &str, index: usize, side: usize, cells: &[u16]) -> String {
    let form = form
        .replace('#', &index.to_string())
        .replace('@', &side.to_string());
    let part = |(at, part): (usize, &str)| match part.split_once('|').filter(|_| at % 2 == 1) {
        Some((within, between)) => {
            let row = |row: &[u16]| {
                row.iter()
                    .map(u16::to_string)
                    .collect::<Vec<_>>()
                    .join(within)
            };
            cells
                .chunks(side)
                .map(row)
                .collect::<Vec<_>>()
                .join(between)
        }
        None => part.to_owned(),
    };
    form.split(['<', '>']).enumerate().map(part).collect()
}

#[test]
fn any_number_of_boards_in_any_one_form_reads_back() {
    let mut random = Pcg64::seed_from_u64(17);
    for (fields, heading, form) in FORMS {
        for side in 3..=4_usize {
            // The counts at which lines of whole boards could pass for the rows of grids.
            let cells = side * side;
            let counts = [1, 2, side, cells + 1, 1 + below(&mut random, 8)];
            for count in counts
                .into_iter()
                .chain((side == 3).then_some(2 * cells + 1))
            {
                let mut board = || {
                    let mut board: Vec<u16> = (0..cells as u16).collect();
                    (1..cells).for_each(|at| board.swap(at, below(&mut random, at + 1)));
                    board
                };
                let boards: Vec<Vec<u16>> = (0..count).map(|_| board()).collect();
                // Such lines are also a board with a number after it, so the reader asks.
                if form.starts_with("# ")
                    && (1..)
                        .zip(&boards)
                        .all(|(index, board)| board[cells - 1] == index)
                {
                    continue;
                }
                let mut text = written(heading, count, side, &[]);
                text.extend(
                    (1..)
                        .zip(&boards)
                        .map(|(index, board)| written(form, index, side, board)),
                );
                let declared = ReadOptions {
                    fields: (!fields.is_empty()).then(|| fields.to_owned()),
                    size: (!fields.is_empty()).then(|| side.to_string()),
                    ..ReadOptions::default()
                };
                let declared = ReadOptions {
                    // Two bare grids are in doubt unless the goal is given.
                    goal: (count == 2 && fields.is_empty()).then(|| "snail".to_owned()),
                    ..declared
                };
                let set = read_with("set.txt", &text, &declared)
                    .unwrap_or_else(|error| panic!("{error}\n{text}"));
                let found = set
                    .entries
                    .iter()
                    .map(|entry| Some(entry.puzzle.as_ref().ok()?.start().cells()));
                assert!(
                    found.eq(boards.iter().map(|board| Some(&board[..]))),
                    "{text}\n{:?}",
                    super::boards(&set)
                );
            }
        }
    }
}

#[test]
fn the_one_empty_cell_of_a_grid_is_its_blank() {
    for (name, text) in [
        (
            "s.txt",
            "+---+---+---+\n| 1 | 2 | 3 |\n| 4 | 8 | 5 |\n| 7 |   | 6 |\n+---+---+---+\n",
        ),
        ("s.csv", "1,2,3\n4,8,5\n7,,6\n"),
        ("s.txt", "1\t2\t3\n4\t8\t5\n7\t\t6\n"),
    ] {
        assert_eq!(boards(&read(name, text)), [EASY], "{text}");
    }
    assert_has(&refusal("s.csv", "1,2,3\n4,8,5\n7,6\n"), "no blank");
}

#[test]
fn cells_may_be_headed_by_row_and_column_or_by_bare_numbers() {
    for header in [
        "id,r1c1,r1c2,r1c3,r2c1,r2c2,r2c3,r3c1,r3c2,r3c3",
        ",0,1,2,3,4,5,6,7,8",
        "id,1,2,3,4,5,6,7,8,9",
    ] {
        let text = format!("{header}\n0,1,2,3,4,8,5,7,0,6\n1,7,4,1,8,3,6,2,0,5\n");
        assert_eq!(boards(&read("s.csv", text)), [EASY, SAMPLE], "{header}");
    }
}

#[test]
#[ignore = "runs for FUZZ_SECONDS, by default 600"]
fn mutated_cases_make_no_reader_panic() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let files = walkdir::WalkDir::new("../../tests/data/cases/sets")
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let sets = files.filter(|file| file.file_name() != "case.toml");
    let seeds: Vec<Vec<u8>> = sets
        .filter_map(|file| std::fs::read(file.path()).ok())
        .collect();
    let (mut random, started) = (
        Pcg64::seed_from_u64(number("FUZZ_SEED", 1)),
        std::time::Instant::now(),
    );
    let mut runs = 0;
    while started.elapsed().as_secs() < number("FUZZ_SECONDS", 600) {
        let mut bytes = seeds[below(&mut random, seeds.len())].clone();
        for _ in 0..=below(&mut random, 4) {
            let other = &seeds[below(&mut random, seeds.len())];
            let (at, from) = (
                below(&mut random, bytes.len() + 1),
                below(&mut random, other.len()),
            );
            let scraps = [
                "", "\"", "\n", "\n\n", "goal:", ":", "x", "3\n", "|", "é", "-", ".", "#", "[",
                "null", "\\", "0", ",000", "\u{200b}",
            ];
            let new = match below(&mut random, 2) {
                0 => scraps[below(&mut random, scraps.len())].as_bytes(),
                _ => &other[from..other.len().min(from + below(&mut random, 12))],
            };
            let end = bytes.len().min(at + [0, 1, 3, 1000][below(&mut random, 4)]);
            bytes.splice(at..end, new.iter().copied());
        }
        let outcome = std::panic::catch_unwind(|| {
            (
                promises::set(&bytes),
                promises::table(&bytes),
                promises::notation(&bytes),
            )
        });
        assert!(outcome.is_ok(), "{:?}", String::from_utf8_lossy(&bytes));
        runs += 1;
    }
    println!("{runs} inputs");
}
