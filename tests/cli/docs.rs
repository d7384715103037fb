//! Runs the commands of the README and the docs, so that they cannot go stale.
//!
//! A page's `console` blocks run in order in one `sh`, in a scratch copy of `puzzles/` and
//! `examples/`. `$ ` starts a command, which must exit with 0, or with N if it ends in `# exits N`.
//! The lines below it must appear in its output in that order, and `...` stands for anything.
//! `DOCS_PAGE=sets.md` runs one page.
#![cfg(unix)]

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Scratch, installed, project};

struct Example {
    line: usize,
    command: String,
    output: Vec<String>,
}

fn examples(page: &str) -> Vec<Example> {
    let mut found: Vec<Example> = Vec::new();
    let mut lines = (1..).zip(page.lines());
    while let Some((_, fence)) = lines.find(|(_, text)| text.trim() == "```console") {
        let indent = &fence[..fence.len() - fence.trim_start().len()];
        let mut block = (lines.by_ref())
            .map(|(line, text)| (line, text.strip_prefix(indent).unwrap_or(text)))
            .take_while(|(_, text)| text.trim_end() != "```");
        while let Some((line, text)) = block.next() {
            let Some(command) = text.strip_prefix("$ ") else {
                let last = found.last_mut().expect("a block starts with a command");
                last.output.push(text.to_owned());
                continue;
            };
            let mut command = command.to_owned();
            while is_unfinished(&command) {
                let (_, more) = block.next().expect("the command ends in its block");
                write!(command, "\n{}", more.strip_prefix("> ").unwrap_or(more)).unwrap();
            }
            let output = Vec::new();
            found.push(Example {
                line,
                command,
                output,
            });
        }
    }
    found
}

/// Whether a command goes on, after a backslash or in a here-document.
fn is_unfinished(command: &str) -> bool {
    let end_word = command.split_once("<<").and_then(|(_, rest)| {
        let word = rest.split_whitespace().next()?;
        Some(word.trim_matches(['\'', '"']))
    });
    command.ends_with('\\') || end_word.is_some_and(|word| command.lines().last() != Some(word))
}

impl Example {
    fn exit_code(&self) -> &str {
        let stated = (self.command.lines()).find_map(|line| line.rsplit_once("# exits "));
        stated.map_or("0", |(_, code)| code.trim())
    }

    /// The program that the command needs, beyond the shell's usual tools.
    fn needs(&self) -> Option<&'static str> {
        let has = |word: &str| self.command.split_whitespace().any(|other| other == word);
        let builds = |task: &str| has("grade") && has(task) && !has("--run");
        if has("javac") || builds("solver") {
            Some("javac")
        } else if has("cc") || builds("game") {
            Some("cc")
        } else {
            ["parallel", "python3", "jq"].into_iter().find(|&p| has(p))
        }
    }

    fn fault(&self, code: &str, output: &str) -> Option<String> {
        if code != self.exit_code() {
            return Some(format!("exited with {code:?}, not {}", self.exit_code()));
        }
        let mut printed = output.lines();
        let mut wanted = (self.output.iter()).filter(|line| !matches!(line.trim(), "" | "..."));
        let missing = wanted.find(|wanted| !printed.any(|line| fits(wanted, line)))?;
        Some(format!("did not print, in its place: {missing}"))
    }
}

fn fits(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once("...") else {
        return pattern.trim_end() == line.trim_end();
    };
    line.strip_prefix(head).is_some_and(|rest| {
        let starts = rest.char_indices().map(|(at, _)| at);
        starts.chain([rest.len()]).any(|at| fits(tail, &rest[at..]))
    })
}

/// What went wrong with each command of a page.
fn run_page(name: &str, page: &str) -> Vec<String> {
    let mut examples = examples(page);
    // CI runs the README's cargo commands itself.
    examples.retain(|example| !example.command.starts_with("cargo "));
    // Later commands may read what a skipped one writes.
    let runnable = examples.iter().take_while(|example| {
        let what = format!("{name} from line {}", example.line);
        example
            .needs()
            .is_none_or(|program| installed(program, &what))
    });
    let runnable: Vec<&Example> = runnable.collect();

    let scratch = Scratch::new();
    let mut script = String::new();
    for Example { line, command, .. } in &runnable {
        let log = format!("\"$HOME/{line}\"");
        writeln!(script, "{{ {command}\n}} >{log} 2>&1; echo $? >{log}.code").unwrap();
    }
    scratch.write("page.sh", script);
    let shell = run_in_copy(&scratch);
    let faults = runnable.iter().filter_map(|example| {
        let Example { line, command, .. } = example;
        let read = |ending: &str| fs::read(scratch.path(&format!("{line}{ending}")));
        let read = |ending| String::from_utf8_lossy(&read(ending).unwrap_or_default()).into_owned();
        let output = read("");
        let fault = example.fault(read(".code").trim(), &output)?;
        Some(format!(
            "{name}:{line}: `{command}` {fault}\n{output}{shell}"
        ))
    });
    faults.collect()
}

/// Runs `page.sh`, and returns what the shell itself complained of.
fn run_in_copy(scratch: &Scratch) -> String {
    fs::create_dir(scratch.path("work")).unwrap();
    for folder in ["puzzles", "examples"].map(project) {
        if Path::new(&folder).exists() {
            let mut copy = Command::new("cp");
            copy.arg("-R").arg(folder).arg(scratch.path("work"));
            assert!(copy.status().unwrap().success());
        }
    }
    let folder = Path::new(BINARY).parent().unwrap().display();
    let output = Command::new("sh")
        .arg(scratch.path("page.sh"))
        .current_dir(scratch.path("work"))
        .env(
            "PATH",
            format!("{folder}:{}", std::env::var("PATH").unwrap()),
        )
        .env("HOME", scratch.path(""))
        .env("PUZZLEBATCH_CACHE", scratch.path("cache"))
        .stdin(Stdio::null())
        .output();
    String::from_utf8_lossy(&output.unwrap().stderr).into_owned()
}

#[test]
fn the_commands_in_the_docs_do_what_the_docs_show() {
    let docs = walkdir::WalkDir::new(project("docs")).into_iter();
    let mut pages: Vec<PathBuf> = docs.map(|entry| entry.unwrap().into_path()).collect();
    pages.push(project("README.md").into());
    let only = std::env::var("DOCS_PAGE").unwrap_or_else(|_| ".md".to_owned());
    pages.retain(|page| page.to_string_lossy().ends_with(&only));
    assert!(!pages.is_empty(), "no page's name ends in {only}");
    let mut faults = Vec::new();
    for page in pages {
        let name = page.file_name().unwrap().to_string_lossy();
        faults.extend(run_page(&name, &fs::read_to_string(&page).unwrap()));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_stale_command_is_noticed() {
    let faults = |block: &str| run_page("page", &format!("```console\n{block}\n```\n")).len();
    assert_eq!(faults("$ seq 9 12\n9\n...\n...2\n$ false # exits 1"), 0);
    assert_eq!(
        faults("$ cat >a <<'END'\nx\nEND\n$ A=a\n$ cat \\\n $A\nx"),
        0
    );
    assert_eq!(faults("$ seq 3\n2\n1"), 1);
    assert_eq!(faults("$ echo 130\n13"), 1);
    assert_eq!(faults("$ puzzlebatch --no-such-flag"), 1);
    assert_eq!(faults("$ true # exits 1"), 1);
}

#[test]
fn every_help_has_an_example() {
    let scratch = Scratch::new();
    let mut commands = vec![String::new()];
    let (mut seen, mut without) = (0, Vec::new());
    while let Some(command) = commands.pop() {
        let args: Vec<&str> = command.split_whitespace().chain(["--help"]).collect();
        let help = scratch.run(&args).exits(0).stdout;
        let section = |title: &str| help.split_once(title).map_or("", |(_, rest)| rest);
        if !section("Example").contains(&format!("puzzlebatch{command} "))
            && !section("Example").contains(&format!("puzzlebatch{command}\n"))
        {
            without.push(command.clone());
        }
        let listed = section("Commands:\n").lines();
        let names = listed
            .take_while(|line| !line.is_empty())
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .filter(|name| !matches!(*name, "" | "help"));
        commands.extend(names.map(|name| format!("{command} {name}")));
        seen += 1;
    }
    assert!(seen > 12, "only {seen} commands were found");
    assert!(without.is_empty(), "no example in the help of {without:?}");
}
