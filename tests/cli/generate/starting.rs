//! `init`, `completions`, `man` and `schema`.

use super::results;
use crate::support::{Scratch, project};

#[test]
fn the_starter_set_runs_as_it_is() {
    let scratch = Scratch::new();
    scratch.run(&["init"]).exits(0);
    let rows = results(&scratch, "puzzles.toml");
    let costs: Vec<&str> = rows.iter().map(|row| row["cost"].as_str()).collect();
    assert_eq!(costs, ["3", "130", "13", "", "3"]);
    assert_eq!(rows[4]["script_outcome"], "won");
    assert_eq!(
        scratch.run(&["init", "-"]).stdout,
        scratch.read("puzzles.toml")
    );
}

#[test]
fn init_never_overwrites() {
    let scratch = Scratch::new();
    scratch.write("week1.toml", "mine");
    let stderr = scratch.run(&["init", "week1.toml"]).exits(2).stderr;
    assert!(stderr.contains("week1.toml exists"), "{stderr}");
    assert_eq!(scratch.read("week1.toml"), "mine");
    scratch.run(&["init", "week1.csv"]).exits(2);
}

#[test]
fn each_shell_gets_completions_for_the_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = Scratch::new().run(&["completions", shell]).exits(0).stdout;
        assert!(script.contains("tricky"), "{shell}");
    }
}

#[test]
fn each_command_has_a_man_page_with_its_examples() {
    let scratch = Scratch::new();
    scratch.run(&["man", "share/man1"]).exits(0);
    assert_eq!(
        scratch.run(&["man"]).stdout,
        scratch.read("share/man1/puzzlebatch.1")
    );
    let page = scratch.read("share/man1/puzzlebatch-generate.1");
    let (options, examples) = page.split_once(".SH EXAMPLES").unwrap();
    assert!(options.contains(r"\-\-roster"));
    assert!(
        examples.contains("\npuzzlebatch generate \\-\\-tricky"),
        "{examples}"
    );
}

#[test]
fn the_binary_carries_each_schema() {
    for name in ["set", "results", "verdicts"] {
        let file = std::fs::read_to_string(project(&format!("schemas/{name}.schema.json")));
        assert_eq!(Scratch::new().run(&["schema", name]).stdout, file.unwrap());
    }
}
