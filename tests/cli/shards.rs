//! `run --shard` and `merge`.

use crate::run::{TOO_HARD, files_in, mixed_set};
use crate::support::Scratch;

/// Runs shard `I/N` of a set into a folder, and returns its ids.
fn run_shard(scratch: &Scratch, set: &str, shard: &str, out: &str, flags: &[&str]) -> Vec<String> {
    let ran = scratch.run(&[&["run", set, "--shard", shard, "--out", out], flags].concat());
    assert!(matches!(ran.code, Some(0 | 1)), "{}", ran.stderr);
    scratch.column(&format!("{out}/results.csv"), "id")
}

#[test]
fn merged_shards_are_the_files_of_one_run_for_any_number_of_shards() {
    let scratch = Scratch::new();
    scratch.write("set.csv", mixed_set(3));
    let whole = scratch.run(&["run", "set.csv", "--out", "whole"]).exits(1);
    for count in [1, 3, 12] {
        let folders: Vec<String> = (1..=count)
            .map(|index| format!("{count}/{index}"))
            .collect();
        for (index, folder) in (1..).zip(&folders) {
            let ids = run_shard(
                &scratch,
                "set.csv",
                &format!("{index}/{count}"),
                folder,
                &[],
            );
            assert!((10 / count..=10_usize.div_ceil(count)).contains(&ids.len()));
        }
        let backwards = folders.iter().rev().map(String::as_str);
        let args: Vec<&str> = ["merge", "--out", "merged"]
            .into_iter()
            .chain(backwards)
            .collect();
        let merged = scratch.run(&args).exits(1);
        assert_eq!(
            files_in(scratch.path("merged")),
            files_in(scratch.path("whole"))
        );
        assert_eq!(
            merged.stdout.lines().rev().nth(1),
            whole.stdout.lines().rev().nth(1)
        );
    }
}

#[test]
fn hard_entries_are_spread_out_wherever_they_stand_in_the_set() {
    let scratch = Scratch::new();
    let pair = |n| format!("large{n},4 1 3/7 2 6/5 8 _\nsmall{n},1 2/_ 3\n");
    scratch.write(
        "set.csv",
        format!("id,start\n{}", [1, 2, 3, 4].map(pair).concat()),
    );
    for shard in ["1/2", "2/2"] {
        let ids = run_shard(&scratch, "set.csv", shard, "out", &[]);
        let large = ids.iter().filter(|id| id.starts_with("large"));
        assert_eq!((large.count(), ids.len()), (2, 4));
    }
}

#[test]
fn shards_have_folders_of_their_own_and_their_bounds_and_stats_survive_the_merge() {
    let scratch = Scratch::new();
    scratch.write(
        "set.csv",
        format!("id,start\neasy,1 2/_ 3\nhard,{TOO_HARD}\n"),
    );
    for shard in ["1/2", "2/2"] {
        let flags = ["--time-limit", "20ms", "--allow-bounded", "--stats"];
        scratch
            .run(&[&["run", "set.csv", "--shard", shard][..], &flags].concat())
            .exits(0);
    }
    let merge = [
        "merge",
        "results/set-shard-1-of-2",
        "results/set-shard-2-of-2",
    ];
    scratch.run(&merge).exits(1);
    scratch
        .run(&[&merge[..], &["--allow-bounded"]].concat())
        .exits(0);
    for file in ["results.csv", "stats.csv"] {
        let hard = |folder| {
            scratch
                .read(&format!("{folder}/{file}"))
                .lines()
                .last()
                .unwrap()
                .to_owned()
        };
        assert!(hard("results/set").contains(",bounded,"));
        assert_eq!(hard("results/set"), hard(merge[1]));
    }
}

#[test]
fn missing_repeated_mismatched_and_damaged_shards_are_refused() {
    let scratch = Scratch::new();
    let set = "id,start,expect\na,_ 1/3 2,2\nb,1 2/_ 3,1\n";
    scratch.write("set.csv", set);
    scratch.write("edited/set.csv", set.replace(",2\n", ",3\n"));
    run_shard(&scratch, "set.csv", "1/2", "one", &[]);
    run_shard(&scratch, "set.csv", "2/2", "two", &[]);
    run_shard(&scratch, "set.csv", "2/3", "third", &[]);
    run_shard(
        &scratch,
        "set.csv",
        "2/2",
        "astar",
        &["--algorithm", "astar"],
    );
    run_shard(
        &scratch,
        "set.csv",
        "2/2",
        "heavy",
        &["--tile-costs", "heavy"],
    );
    run_shard(&scratch, "edited/set.csv", "2/2", "other", &[]);
    scratch.run(&["run", "set.csv", "--out", "whole"]).exits(0);
    let stored = scratch.read("two/shard.json");
    scratch.write(
        "illegal/shard.json",
        stored.replace("optimal:3", "optimal:2"),
    );
    scratch.write("renamed/shard.json", stored.replace("\"b\"", "\"c\""));
    scratch.write("cut/shard.json", &stored[..stored.len() / 2]);
    scratch.write("future/shard.json", r#"{"format_version":2}"#);
    for (folders, cause) in [
        ("one", "shard 2/2 is missing"),
        ("third", "shards 1/3, 3/3 are missing"),
        ("one two one", "shard 1/2 is repeated"),
        ("one third", "use one N"),
        ("one astar", "use one --algorithm"),
        ("one heavy", "their sets differ"),
        ("one other", "their sets differ"),
        ("one whole", "no finished shard"),
        ("one absent", "not a folder"),
        ("one illegal", "breaks the rules"),
        ("one renamed", "was changed"),
        ("one cut", "is damaged"),
        ("one future", "format version 2"),
        ("one two --out two", "one of the shards"),
    ] {
        let args: Vec<&str> = ["merge"].into_iter().chain(folders.split(' ')).collect();
        let ran = scratch.run(&args).exits(2);
        assert!(ran.stderr.contains(cause), "{folders}: {}", ran.stderr);
        assert!(!scratch.path("results").exists());
    }
    run_shard(&scratch, "set.csv", "2/2", "cut", &["--resume"]);
    scratch.run(&["merge", "one", "cut"]).exits(0);
}

#[test]
fn shards_are_counted_from_one() {
    for shard in ["0/2", "3/2", "1/0", "2", "a/b"] {
        let ran = Scratch::new()
            .run(&["run", "set.csv", "--shard", shard])
            .exits(2);
        assert!(ran.stderr.contains("--shard"), "{}", ran.stderr);
    }
}

#[cfg(unix)]
#[test]
fn the_gnu_parallel_recipe_gives_the_files_of_one_run() {
    use crate::support::{BINARY, installed, project};
    if !installed(
        "parallel",
        "the_gnu_parallel_recipe_gives_the_files_of_one_run",
    ) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("it's {1}.csv", mixed_set(3));
    scratch
        .run(&["run", "it's {1}.csv", "--out", "whole"])
        .exits(1);
    let output = std::process::Command::new("sh")
        .args([
            &project("examples/cluster/parallel.sh"),
            "it's {1}.csv",
            "3",
            "my results",
        ])
        .current_dir(scratch.path(""))
        .env("PUZZLEBATCH", BINARY)
        .env("PUZZLEBATCH_CACHE", scratch.path("cache"))
        .env("HOME", scratch.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert_eq!(
        files_in(scratch.path("my results")),
        files_in(scratch.path("whole"))
    );
}
