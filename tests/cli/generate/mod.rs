//! `generate`, and the commands that help to start: `init`, `completions`, `man` and `schema`.

mod golden;
mod roster;
mod starting;

use std::collections::{HashMap, HashSet};

use crate::support::{Ran, Scratch, read_rows};

type Rows = Vec<HashMap<String, String>>;

/// With the seed 1, unless the options give another.
fn generate(scratch: &Scratch, options: &str) -> Ran {
    let seed = if options.contains("--seed") {
        ""
    } else {
        "--seed 1"
    };
    let args = shlex::split(&format!("generate {seed} {options}")).unwrap();
    scratch.run(&args.iter().map(String::as_str).collect::<Vec<_>>())
}

/// The results of a set. `run` exits with 0 only if every `expect` is met.
fn results(scratch: &Scratch, set: &str) -> Rows {
    scratch.run(&["run", set, "--out", "key"]).exits(0);
    read_rows(scratch.path("key/results.csv"))
}

fn generated_results(options: &str) -> Rows {
    let scratch = Scratch::new();
    generate(&scratch, &format!("{options} --out set.toml")).exits(0);
    let rows = results(&scratch, "set.toml");
    assert_eq!(
        scratch.read("set.toml").matches("\nexpect = ").count(),
        rows.len()
    );
    rows
}

fn distinct<'a>(rows: &'a Rows, column: &str) -> HashSet<&'a str> {
    rows.iter().map(|row| row[column].as_str()).collect()
}

#[test]
fn toml_and_csv_hold_the_same_set() {
    let scratch = Scratch::new();
    let options = "--size 3x2 --count 20 --costs 0..9 --goal snail --unsolvable 0.25 --scripts";
    let [toml, csv] = ["sets/a.toml", "a.CSV"].map(|file| {
        generate(&scratch, &format!("{options} --out {file}")).exits(0);
        results(&scratch, file)
    });
    assert_eq!(toml, csv);
    let unsolvable = toml.iter().filter(|row| row["status"] == "unsolvable");
    assert_eq!(unsolvable.count(), 5);
    assert_eq!(distinct(&toml, "goal"), ["snail"].into());
    assert_eq!(
        distinct(&toml, "script_outcome"),
        ["won", "exited", "unfinished"].into()
    );
    let prices = toml.iter().flat_map(|row| row["tile_costs"].split(' '));
    let prices: HashSet<u32> = prices.map(|price| price.parse().unwrap()).collect();
    assert_eq!(prices, (0..=9).collect());
}

#[test]
fn the_command_in_a_files_first_line_makes_the_file_again() {
    let scratch = Scratch::new();
    let options = "--size 3x2 --goal '5 4 3/2 _ 1' --costs 1-9 --length 3-8 --unsolvable 1/3";
    let first = generate(&scratch, options).exits(0).stdout;
    let line = first.lines().next().unwrap();
    let again = line.strip_prefix("# puzzlebatch generate").unwrap();
    assert_eq!(generate(&scratch, again).exits(0).stdout, first);
}

#[test]
fn every_path_has_the_length_asked_for() {
    for (options, lengths) in [
        ("--size 3x3 --length 30..99", 30..=31),
        ("--size 4x2 --costs heavy --length 17", 17..=17),
        ("--size 3x3 --costs 0..3 --length 8..9", 8..=9),
        ("--size 4x4 --length 11..14", 11..=14),
        ("--size 4x3 --costs 1..3 --goal snail --length 12", 12..=12),
        ("--size 6x6 --goal blank-first --length 5..9", 5..=9),
    ] {
        let rows = generated_results(&format!("{options} --count 6"));
        assert_eq!(rows.len(), 6);
        for row in rows {
            assert!(
                lengths.contains(&row["length"].parse().unwrap()),
                "{options}: {row:?}"
            );
        }
    }
}

#[test]
fn a_set_can_hold_every_board_once() {
    let rows = generated_results("--size 2x2 --count 24 --unsolvable 50%");
    assert_eq!(distinct(&rows, "start").len(), 24);
}

#[test]
fn large_boards_need_no_search_without_expect() {
    let scratch = Scratch::new();
    generate(&scratch, "--size 32x32 --count 2 --no-expect --out big.csv").exits(0);
    assert!(
        scratch
            .read("big.csv")
            .starts_with("id,start,goal,tile_costs\n")
    );
    assert_eq!(
        scratch.column("big.csv", "start")[1]
            .split([' ', '/'])
            .count(),
        1024
    );
}

#[test]
fn a_goal_board_gives_the_size() {
    let rows = generated_results("--goal '_ 2 1/3 4 5' --count 3");
    assert_eq!(rows.len(), 3);
    assert!(rows.iter().all(|row| row["goal"] == "_ 2 1/3 4 5"));
}

#[test]
fn the_tricky_set_is_valid_and_serves_both_tasks() {
    let rows = generated_results("--tricky --seed 5");
    assert_eq!(distinct(&rows, "id").len(), 24);
    let games = rows.iter().filter(|row| !row["script_outcome"].is_empty());
    assert_eq!(
        games
            .filter(|row| row["start"].matches('/').count() == 3)
            .count(),
        11
    );
}

#[test]
fn a_request_that_cannot_be_met_says_why_and_writes_nothing() {
    let scratch = Scratch::new();
    for (options, reason) in [
        ("--length 32..40", "more than 31 moves"),
        ("--size 4x4 --length 81..90", "more than 80 moves"),
        ("--size 3x2 --length 1 --count 3", "only 2 of 3x2"),
        (
            "--size 4x4 --length 1 --count 3",
            "too few different puzzles",
        ),
        ("--size 2x2 --count 13", "only 12 solvable"),
        (
            "--size 2x2 --costs 1..2 --length 12",
            "lower or widen --length",
        ),
        ("--size 4x4 --costs 1..900000 --length 9", "prices up to"),
        ("--size 6x6", "--no-expect"),
        ("--size 9x9 --length 500..600", "--no-expect"),
        ("--size 1x9", "at least 2 columns"),
        ("--size 3x3 --goal '1 2/3 _'", "--goal"),
        ("--size 4x4 --costs heavy --length 90..99", "out of reach"),
        ("--costs 9..1", "1..9"),
        ("--unsolvable 20", "from 0 to 1"),
        ("--count 0", "from 1"),
        ("--tricky --count 5", "cannot be used with"),
        ("--tricky --size 5x5", "3x3 to 4x4"),
        ("--tricky --size 6x6 --costs unit", "at most 25 cells"),
        ("--walk 1 --count 3", "too few different puzzles"),
        ("--format csv", "--format"),
    ] {
        let stderr = generate(&scratch, &format!("{options} --out set.toml"))
            .exits(2)
            .stderr;
        assert!(stderr.contains(reason), "{options}: {stderr}");
        assert!(!scratch.path("set.toml").exists(), "{options}");
    }
    let stderr = generate(&scratch, "--out set.json").exits(2).stderr;
    assert!(stderr.contains(".toml or .csv"), "{stderr}");
}

#[test]
fn a_price_model_and_points_reach_the_file_and_without_expect_the_seed_does_not() {
    let scratch = Scratch::new();
    for name in ["set.toml", "set.csv"] {
        let options = "--size 3x2 --count 3 --costs sqrt --points 2.5 --seed 98765 --no-expect";
        generate(&scratch, &format!("{options} --out {name}")).exits(0);
        let text = scratch.read(name);
        assert!(text.contains("sqrt") && !text.contains("98765"), "{text}");
        let set = puzzlebatch::read_set(scratch.path(name), &puzzlebatch::ReadOptions::default());
        let points = set.unwrap().entries.into_iter().map(|entry| entry.points);
        assert!(points.eq([2.5; 3]));
        scratch.run(&["run", name, "--out", "out"]).exits(0);
    }
}

#[test]
fn a_drawn_seed_is_printed_and_a_file_that_differs_is_kept() {
    let scratch = Scratch::new();
    let drawn = ["generate", "--no-expect", "--out", "set.toml"];
    let stderr = scratch.run(&drawn).exits(0).stderr;
    let seed = stderr
        .split("--seed ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap();
    let first = scratch.read("set.toml");
    assert!(!first.contains(seed));
    generate(
        &scratch,
        &format!("--seed {seed} --no-expect --out set.toml"),
    )
    .exits(0);
    assert!(scratch.run(&drawn).exits(2).stderr.contains("--force"));
    assert_eq!(scratch.read("set.toml"), first);
    scratch.run(&[&drawn[..], &["--force"]].concat()).exits(0);
    assert_ne!(scratch.read("set.toml"), first);
}

#[test]
fn walked_boards_are_near_the_goal_and_are_those_of_the_library() {
    let scratch = Scratch::new();
    generate(&scratch, "--seed 7 --size 9x9 --walk 8..12 --out set.csv").exits(0);
    assert!(!scratch.read("set.csv").contains("expect"));
    let goal = tiles::NamedGoal::BlankLast.board(tiles::Shape::new(9, 9).unwrap());
    let boards: Vec<_> = puzzlebatch::random_boards(&goal, 7, Some(8..=12))
        .unwrap()
        .take(10)
        .collect();
    assert!(
        boards
            .iter()
            .map(ToString::to_string)
            .eq(scratch.column("set.csv", "start"))
    );
    for row in results(&scratch, "set.csv") {
        assert!(
            (1..=12).contains(&row["length"].parse().unwrap()),
            "{row:?}"
        );
    }
}

#[test]
fn a_tricky_set_can_have_one_size_and_one_model_of_prices() {
    for (options, cells, prices) in [
        ("--costs heavy --size 3x3", 9, "1 2 3 4 5 6 7 8"),
        ("--costs unit --size 5x5", 25, "1 1 1"),
    ] {
        let rows = generated_results(&format!("--tricky {options}"));
        for row in &rows {
            assert_eq!(row["start"].split([' ', '/']).count(), cells);
            assert!(row["tile_costs"].starts_with(prices));
        }
        assert!(
            distinct(&rows, "id")
                .is_superset(&["skipped-bound-1", "row-wrap-1", "wrong-price-1"].into())
        );
    }
}
