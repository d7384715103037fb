//! `test`, with this program's own `solve` and some shell commands for solvers.
#![cfg(target_os = "linux")]

use crate::support::{BINARY, Ran, Scratch};

const SET: &str = "id,start,goal,tile_costs
near,1234_6758,,1 1 1 1 2.5 1 1 1
wide,1 _ 2/4 5 3,,heavy
snail,1_3824765,snail,
swapped,21/3_,,
detour,1 2 3/4 5 _/6 7 8,,2 3 2 4 1 3 90 1
";

fn test(scratch: &Scratch, solver: &str, flags: &[&str]) -> Ran {
    let solver = solver.replace("SOLVE", &format!("'{BINARY}' solve"));
    scratch.run(
        &[
            &["test", "set.csv", "--out", "out", "--run", &solver],
            flags,
        ]
        .concat(),
    )
}

fn with_set(set: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("set.csv", set);
    scratch
}

#[test]
fn a_right_solver_passes_on_any_goal_size_and_prices_and_is_timed() {
    let scratch = with_set(SET);
    let ran = test(
        &scratch,
        "SOLVE {start} {costs...} --goal {goal}",
        &["--junit", "junit.xml"],
    )
    .exits(0);
    assert!(
        ran.stdout.contains("Ratio to the least cost: mean 1.000"),
        "{ran:?}"
    );
    assert_eq!(
        scratch.column("out/verdicts.csv", "verdict"),
        ["correct"; 5]
    );
    assert_eq!(
        scratch.column("out/verdicts.csv", "cost")[..4],
        ["3.5", "5", "1", ""]
    );
    assert!(
        scratch
            .read("out/timings.csv")
            .starts_with("id,cpu_seconds,wall_seconds,peak_bytes\nnear,")
    );
    let peaks = scratch.column("out/timings.csv", "peak_bytes");
    assert!(
        peaks
            .iter()
            .all(|bytes| bytes.parse::<u64>().unwrap() > 1 << 20)
    );
    assert!(scratch.read("junit.xml").contains("failures=\"0\""));
}

#[test]
fn a_dearer_path_passes_only_within_its_factor_and_shrinks_the_same_way_each_time() {
    let scratch = with_set(SET);
    scratch.write(
        "shortest.sh",
        format!("'{BINARY}' solve \"$1\" --goal \"$2\" | sed 's/ *= .*//; s/^$/[]/'\n"),
    );
    let solver = "sh shortest.sh {start} {goal}";
    test(&scratch, solver, &["--within", "10"]).exits(0);

    let flags = ["--shrink", "-q"];
    let command = test(&scratch, solver, &flags).exits(1).stdout;
    let shrunk = scratch.read("out/shrunk.toml");
    assert!(command.starts_with("sh shortest.sh '"), "{command}");
    assert_eq!(
        test(&scratch, solver, &[&flags[..], &["--jobs", "1"]].concat()).stdout,
        command
    );
    assert_eq!(scratch.read("out/shrunk.toml"), shrunk);

    scratch
        .run(&["test", "out/shrunk.toml", "--run", solver, "--out", "again"])
        .exits(1);
    let cell = |column| scratch.column("again/verdicts.csv", column).remove(0);
    assert_eq!([cell("id"), cell("verdict")], ["detour", "suboptimal"]);
    assert!(cell("length").parse::<usize>().unwrap() < 13, "{shrunk}");
}

#[test]
fn a_crash_a_hang_and_a_flood_are_verdicts_and_leave_no_process() {
    let scratch = with_set("id,start\ncrash,12_3\nhang,12_3\nflood,12_3\n");
    let script = "sleep 1000 & echo $! >> children\ncase $1 in crash) kill -SEGV $$;; hang) while :; do :; done;; flood) yes;; esac\n";
    scratch.write("bad.sh", script);
    test(
        &scratch,
        "sh bad.sh {id} {start}",
        &["--run-time-limit", "300ms", "--run-output-limit", "64KiB"],
    )
    .exits(1);
    assert_eq!(
        scratch.column("out/verdicts.csv", "verdict"),
        ["crashed", "timeout", "output-limit"]
    );
    for child in scratch.read("children").lines() {
        let state = std::fs::read_to_string(format!("/proc/{child}/stat")).unwrap_or_default();
        assert!(state.is_empty() || state.contains(") Z"), "{state}");
    }
}

#[test]
fn a_solver_that_cannot_be_started_is_no_verdict() {
    let ran = test(&with_set(SET), "./absent {start}", &[]).exits(2);
    assert!(ran.stderr.contains("no program ./absent"), "{ran:?}");
}
