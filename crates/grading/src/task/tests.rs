use std::path::Path;

use formats::Source;
use solver::{Options, solve_each};
use tiles::Diagnostic;
use tiles::notation::parse_puzzle;

use super::built_in_names;
use super::definition::Task;
use super::parse::parse;
use crate::judge::output::judge_output;
use crate::judge::transcript::Transcript;
use crate::judge::{Question, Rules, Verdict};

fn task(text: &str) -> Result<Task, Diagnostic> {
    parse(&Source::decode("t.toml", text.into()).unwrap()).map(|mut parts| parts.remove(0))
}

/// A built-in task, or its part that marks a cheapest path.
fn load(name: &str) -> anyhow::Result<Task> {
    let parts = super::load(name.as_ref())?.parts;
    let wanted = match name {
        "columbia" => "bfs",
        "expense" => "astar",
        "princeton" => "solver",
        _ => &parts[0].name,
    };
    Ok(parts
        .iter()
        .find(|part| part.name == wanted)
        .unwrap()
        .clone())
}

fn question(id: &str, start: &str) -> Question {
    let puzzle = parse_puzzle(start, "blank-last", "heavy").unwrap();
    Question::new(id.to_owned(), Ok(puzzle))
}

fn repeat(text: &str, questions: &[&Question]) -> String {
    let task = task(text).unwrap();
    let run = task.with_arguments(&task.run).unwrap();
    (task.invocation(&run, Path::new("none"), questions)).to_string()
}

#[test]
fn every_built_in_task_loads_and_tells_the_program_its_board() {
    for name in built_in_names() {
        let parts = super::load(name.as_ref()).unwrap().parts;
        assert!(
            parts.iter().all(|part| part.by_hand || part.tells_start()),
            "{name}"
        );
    }
}

#[test]
fn the_game_task_describes_what_play_prints() {
    let game = load("game").unwrap().game.unwrap();
    let puzzle = parse_puzzle("1 2/_ 3", "blank-last", "unit").unwrap();
    for script in ["", "left hey up", "up exit down", "up down right up"] {
        let script: Vec<String> = script.split_whitespace().map(String::from).collect();
        let played = tiles::game::piped_output(&puzzle, &script).concat();
        let described = Transcript::of(&game, &puzzle, &script);
        assert!(described.compare(played.as_bytes(), true).is_none());
        let rest = played.strip_prefix(&described.text());
        assert!(matches!(rest, Some("" | "Make a move: ")), "{script:?}");
    }
}

#[test]
fn boards_and_prices_are_written_as_the_task_says() {
    let entry = question("a b", "3 1/_ 2");
    for (input, expected) in [
        ("", "p '3 1/0 2'"),
        ("board = 'packed'\nblank = 'G'", "p 31G2"),
        (
            "blank = 'x'\nargs = ['{start...}', '{goal...}']",
            "p '3 1/x 2' 3 1 x 2 1 2 3 x",
        ),
        ("board = 'spaced'\nseparator = '-'", "p 3-1-0-2"),
        (
            "board = 'commas'\nargs = ['{id}', '{width}x{height}']",
            "p 3,1,0,2 'a b' 2x2",
        ),
        (
            "board = 'grid'\nargs = ['{costs...}', '{tile_costs}']",
            "p '3 1\n0 2' 3 1 2 '1 2 3'",
        ),
    ] {
        let text = format!("run = 'p {{start}}'\n[input]\n{input}");
        assert_eq!(repeat(&text, &[&entry]), expected);
    }
}

#[test]
fn many_entries_stand_between_one_header_and_one_footer() {
    let text = r#"run = "p"
        input = { header = "{count}\n", stdin = "{start}\n", footer = "end\n" }
        output.lines = 1"#;
    assert!(task(text).unwrap().takes_many());
    assert!(
        !task(&text.replace("{count}", "{side}"))
            .unwrap()
            .takes_many()
    );
    assert_eq!(
        repeat(
            text,
            &[&question("a", "3 1/_ 2"), &question("b", "1 2/3 _")]
        ),
        "p <<'EOF'\n2\n3 1/0 2\n1 2/3 0\nend\nEOF"
    );
}

#[cfg(unix)]
#[test]
fn a_value_stays_one_word_in_a_shells_script_and_in_the_line_that_repeats_it() {
    let id = "a  b'; echo \"$(echo c)\" * {start}\nEOF";
    for (keys, expected) in [
        (r#"run = "printf '<%s>' {id} x{id}""#, "<ID><xID>"),
        (
            r#"run = '''sh -c "printf '<%s>' {id} \"{id}\" '{id}' {costs...}"'''"#,
            "<ID><ID><ID><3><1><2>",
        ),
        (
            "run = '''sh -ec \"cd . && printf '<%s>'\"'''\ninput.args = ['{id}', 'z']",
            "<ID><z>",
        ),
        (
            "run = '''sh -c 'printf \"<%s>\" \"$@\" | cat' '''\ninput.args = ['{id}']",
            "<ID>",
        ),
        ("run = 'cat'\ninput.stdin = \"{id}\\n\"", "ID\n"),
    ] {
        let line = repeat(keys, &[&question(id, "3 1/_ 2")]);
        let ran = std::process::Command::new("sh")
            .args(["-c", &line])
            .output();
        let printed = String::from_utf8(ran.unwrap().stdout).unwrap();
        assert_eq!(printed, expected.replace("ID", id), "{line}");
    }
}

#[test]
fn an_entry_is_skipped_unless_the_task_can_express_it() {
    let entry = question("a", "2 1 3/4 5 _");
    for (text, why) in [
        ("run = 'p {side}'", "square"),
        ("run = 'p {script}'", "needs a script"),
        ("entries.sizes = ['2x3']", "takes 2x3"),
        ("entries.min_side = 3", "3 or more"),
        ("entries.goal = 'Blank first'", "goal is"),
        ("entries.prices = 'unit'", "prices are"),
        ("entries.starts = ['1 2 3/4 5 0']", "its own board"),
        ("entries.unsolvable = false", "unsolvable"),
    ] {
        assert!(
            task(text)
                .unwrap()
                .cannot_express(&entry)
                .unwrap()
                .contains(why)
        );
    }
    let fits = task("entries = { sizes = ['3x2'], goal = '1 2 3/4 5 0', prices = 'heavy' }");
    assert_eq!(fits.unwrap().cannot_express(&entry), None);
}

#[test]
fn a_mistake_gets_its_line_its_cause_and_its_fix() {
    for (text, line, words) in [
        ("rnu = 'p'", 1, "did you mean \"run\""),
        ("\nrun = 'p {strat}'", 2, "did you mean \"start\""),
        ("run = 'p < in'", 1, "sh -c"),
        ("build = 'cc {id}'", 1, "built once"),
        ("sleep_per_command = -0.5", 1, "from 0 to 60"),
        ("[input]\nboard = 'comma'", 2, "did you mean \"commas\""),
        ("[input]\nstdin = '{board}'", 2, "use {start}"),
        ("[input]\nstdin = '{start}\\n'", 2, "double quotes"),
        ("[input]\nheader = '{count}'", 2, "add stdin"),
        ("[input.files]\n'../x' = ''", 2, "plain name"),
        ("[output]\nfrom = '/x'", 2, "plain name"),
        ("[output]\npath_pattern = \"\\d\"", 2, "single quotes"),
        ("[output]\n\nlines = 'two'", 3, "schema task"),
        ("[entries]\ngoal = 'snale'", 2, "snail"),
        ("[game]\nturn = '{bord}'", 2, "did you mean \"board\""),
        ("[game]\nturn = '{board}'", 1, "never given its commands"),
    ] {
        let error = task(text).unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
        assert!(error.to_string().contains(words), "{error}");
        assert!(error.render().contains('^'), "{error}");
    }
}

/// `UPDATE_SCHEMAS=1 cargo test schema` writes the file again.
#[test]
fn the_schema_file_is_the_one_that_the_types_give() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../schemas/task.schema.json"
    );
    let generator = schemars::generate::SchemaSettings::draft2020_12()
        // Validators refuse formats such as `uint8`, which only Rust knows.
        .with_transform(schemars::transform::RecursiveTransform(
            |schema: &mut schemars::Schema| {
                schema.remove("format");
            },
        ))
        .into_generator();
    let schema =
        serde_json::to_string_pretty(&generator.into_root_schema_for::<Task>()).unwrap() + "\n";
    if std::env::var_os("UPDATE_SCHEMAS").is_some() {
        std::fs::write(path, &schema).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), schema);
}

#[test]
fn slips_that_would_fail_a_whole_class_are_named_or_read_as_meant() {
    for (text, fix) in [
        (
            "input = { header = '{count}', stdin = \"{start}\\n\" }",
            "end it with \\n",
        ),
        (
            "input = { header = '{count} ', stdin = '{start}' }\noutput.lines = 1",
            "end it with \\n",
        ),
        ("[input]\nprovide = ['a']", "above the first"),
        ("input.blank = -1", "in quotes"),
    ] {
        let error = task(text).unwrap_err().to_string();
        assert!(error.contains(fix), "{error}");
    }
    assert!(task("input = { header = '{count}', stdin = ' {start}' }\noutput.lines = 1").is_ok());
    assert!(
        task("output.from = 'stdout'")
            .unwrap()
            .output
            .from
            .0
            .is_empty()
    );
}

fn verdict(task: &str, start: &str, text: &str) -> Verdict {
    let mut entry = question("a", start);
    let puzzle = entry.puzzle.clone().unwrap();
    entry.solution = solve_each(&[&puzzle], &Options::default(), &())
        .unwrap()
        .pop();
    let form = load(task).unwrap().output;
    let judgement = judge_output(&entry, text, &form, &Rules::default(), true);
    judgement.unwrap().verdict
}

const ONE_MOVE: &str = "1 2 3/4 5 6/7 _ 8";

#[test]
fn built_in_patterns_take_the_answer_and_not_what_is_printed_around_it() {
    for (name, text) in [
        ("expense", "Found at depth 1 with cost 8.\nMove tile 8 Left"),
        ("columbia", "cost_of_path : 8\npath_to_goal : ['Right']"),
        ("col106", " 1\t8 \r\n 8L \r\n"),
        ("poj1077", "r \n\n"),
        (
            "expense",
            "Solution found at depth: 1, with a total cost of 8\nMove 8 Left",
        ),
        (
            "expense",
            "Found at depth 1 with cost 8.\nMove 8 Left\nPopped a node with cost 3",
        ),
        (
            "columbia",
            "path_to_goal: ['Left']\ncost_of_path: 1\npath_to_goal: ['Right']\ncost_of_path: 8",
        ),
        (
            "npuzzle42",
            "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0\nnb_moves = 1",
        ),
    ] {
        assert_eq!(verdict(name, ONE_MOVE, text), Verdict::Correct, "{text}");
    }
    let boards = "Moves:\n1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0\nTile moves: 8, 0";
    for count in [
        "Moves: 1, in 2 ms",
        "moves =\n1",
        "Number of moves required: 1.",
    ] {
        let text = format!("{count}\n{boards}");
        assert_eq!(
            verdict("npuzzle42", ONE_MOVE, &text),
            Verdict::Correct,
            "{text}"
        );
    }
}

#[test]
fn built_in_patterns_give_no_points_for_what_the_assignment_forbids() {
    let (solved, unsolvable) = ("12345678_", "21345678_");
    for (name, start, right, wrong) in [
        ("col106", solved, "0 0\n\n", "0 0\nnull\n"),
        ("col106", unsolvable, "-1 -1\n\n", "-1 -10\n\n"),
        ("col106", unsolvable, "-1 -1", "-1\n-1\n"),
        ("col106", ONE_MOVE, "1 8\n8L", "1 8 7\n8L"),
        (
            "columbia",
            solved,
            "path_to_goal: []\ncost_of_path: 0",
            "path_to_goal: None\ncost_of_path: 0",
        ),
        (
            "columbia",
            solved,
            "path_to_goal: [ ]\ncost_of_path: 0",
            "path_to_goal: ['Initial']\ncost_of_path: 0",
        ),
        (
            "poj1077",
            unsolvable,
            "unsolvable \n",
            "Enter the board: unsolvable",
        ),
        ("poj1077", "123456_78", "rr", "R R"),
        ("poj1077", ONE_MOVE, "r", "r\n1"),
        ("uva10181", "123456789ABCD_EF", "RR", "rr"),
    ] {
        assert_eq!(verdict(name, start, right), Verdict::Correct, "{right}");
        assert_ne!(verdict(name, start, wrong), Verdict::Correct, "{wrong}");
    }
}

#[test]
fn the_files_of_the_expense_task_have_no_last_line_end() {
    let task = load("expense").unwrap();
    let given = task.invocation(&task.run, Path::new("none"), &[&question("a", ONE_MOVE)]);
    let texts: Vec<&str> = given.files.iter().map(|(_, text)| text.as_str()).collect();
    assert_eq!(
        texts,
        [
            "1 2 3\n4 5 6\n7 8 0\nEND OF FILE",
            "1 2 3\n4 5 6\n7 0 8\nEND OF FILE"
        ]
    );
}

#[test]
fn a_game_may_sleep_for_each_command_if_its_task_says_so() {
    let entry = Question {
        script: Some(vec!["8".to_owned(); 44]),
        ..question("a", ONE_MOVE)
    };
    let seconds = ["cs50", "game"].map(|name| {
        let limits = sandbox::Limits {
            cpu_time: std::time::Duration::from_secs(10),
            memory: 0,
            output: 0,
            extra_sleep: load(name).unwrap().extra_sleep(&[&entry]),
        };
        limits.idle_time().as_secs()
    });
    assert_eq!(seconds, [65, 21]);
}
