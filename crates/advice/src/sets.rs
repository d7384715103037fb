//! Flags for a set that a reader has refused. Each guess is tried with the reader itself, so what is
//! suggested reads the whole file with no invalid entry.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use formats::Source;
use formats::sets::{Expect, Format, ReadOptions, Set, read_without_fault, split_table};
use formats::table::shell_word;
use tiles::notation::splits_cells;
use tiles::{Board, Diagnostic, NamedGoal, Puzzle, least_cost_within};

const TIME_FOR_GUESSES: Duration = Duration::from_secs(5);
const MOST_SUGGESTIONS: usize = 4;
/// The bytes in which blanks, sizes and headers are looked for.
const SAMPLE_BYTES: usize = 16 << 10;

/// What may stand before and after the boards of an entry, the likeliest first.
const BEFORE: &str = " side, width,height, expect, id, id,expect, id,side, skip, skip,skip,";
const AFTER: &str = " ,expect ,costs ,tile_costs ,costs,expect ,tile_costs,expect ,expect,skip ,expect,skip,skip ,skip ,skip,skip";

/// Flags without their dashes, each with its value.
type Flags = Vec<(&'static str, String)>;

/// The error, with the flags under which the whole file is read, if any are found.
pub fn suggest_flags(error: Diagnostic, source: &Source, options: &ReadOptions) -> Diagnostic {
    // A reader's question already has the flags for each reading, and no flag finds boards in prose.
    if asks(&error) || options.pattern.is_some() || error.cause().contains("no boards") {
        return error;
    }
    let mut search = Search {
        source,
        options,
        sample: &source.text[..source.text.floor_char_boundary(SAMPLE_BYTES)],
        deadline: Instant::now() + TIME_FOR_GUESSES,
        found: Vec::new(),
    };
    search.columns();
    let is_table = !search.found.is_empty();
    for blanks in search.blanks().into_iter().filter(|_| !is_table) {
        for blank in &blanks {
            search.layouts(blank);
        }
        if !search.found.is_empty() {
            break;
        }
    }
    let is_unwritten = |(flags, _): &(Flags, Set)| {
        flags
            .iter()
            .any(|(_, value)| value == "last" || value == "first")
    };
    if options.size.is_none() && search.found.iter().all(is_unwritten) {
        search.shapes();
    }
    if search.found.is_empty() && error.cause().contains("may be an id") {
        search.consider(vec![("format", "lines".to_owned())]);
    }
    let written = |(flags, _): &(Flags, Set)| {
        let flags = flags
            .iter()
            .map(|(name, value)| format!("--{name} {}", shell_word(value)));
        format!("`{}`", flags.collect::<Vec<_>>().join(" "))
    };
    let choices: Vec<String> = search.found.iter().map(written).collect();
    match choices.len() {
        0 => error,
        1 => error.with_other_fix(&format!("read it with {}", choices[0])),
        _ => error.with_other_fix(&format!(
            "read it with the one that you mean of {}",
            choices.join(" and ")
        )),
    }
}

/// A hint, if no board can reach its goal and all can reach another.
pub fn suggest_goal(set: &Set) -> Option<Diagnostic> {
    let mut valid = set.entries.iter().filter(|entry| entry.puzzle.is_ok());
    if set.puzzles().any(Puzzle::is_solvable)
        || valid.all(|entry| entry.expect == Some(Expect::Unsolvable))
    {
        return None;
    }
    let suits_all = |goal: &NamedGoal| {
        set.puzzles()
            .all(|puzzle| puzzle.start().can_reach(&goal.board(puzzle.shape())))
    };
    let names: Vec<&str> = NamedGoal::ALL
        .into_iter()
        .filter(suits_all)
        .map(NamedGoal::name)
        .collect();
    let fix = format!(
        "if that goal is meant, use --goal {}, or change the set's goal",
        names.first()?
    );
    let cause = format!(
        "every board is unsolvable under its goal, and every one is solvable under {}",
        names.join(" or ")
    );
    Some(Diagnostic::warning(cause).with_fix(fix).in_file(&set.name))
}

fn asks(error: &Diagnostic) -> bool {
    error.to_string().contains("`--")
}

struct Search<'a> {
    source: &'a Source,
    options: &'a ReadOptions,
    sample: &'a str,
    deadline: Instant,
    found: Vec<(Flags, Set)>,
}

impl Search<'_> {
    /// `None` once there is no time or no need for another guess.
    fn read(&self, flags: &Flags) -> Option<Result<Set, Diagnostic>> {
        if self.found.len() == MOST_SUGGESTIONS || Instant::now() > self.deadline {
            return None;
        }
        let mut options = self.options.clone();
        for (name, value) in flags {
            let value = value.clone();
            match *name {
                "fields" => options.fields = Some(value),
                "size" => options.size = Some(value),
                "blank" => options.blank = Some(value),
                "goal" => options.goal = Some(value),
                "format" if value == "lines" => options.format = Some(Format::Lines),
                "format" if value == "grids" => options.format = Some(Format::Grids),
                "format" => options.format = Some(Format::SizeAndGrid),
                _ => options.columns.extend(
                    value
                        .split_once('=')
                        .map(|(key, header)| (key.to_owned(), header.to_owned())),
                ),
            }
        }
        Some(read_without_fault(self.source, &options))
    }

    /// Keeps flags that read the file, unless an earlier guess says the same or more.
    fn consider(&mut self, flags: Flags) {
        let count = |flags: &Flags, field: &str| {
            let fields = flags.iter().filter(|(name, _)| *name == "fields");
            fields
                .map(|(_, list)| list.matches(field).count())
                .sum::<usize>()
        };
        let set = match self.read(&flags) {
            Some(Ok(set)) if are_least_costs(&set) => set,
            Some(Err(error)) if !error.cause().contains("names no goal") => return,
            None => return,
            Some(_) => {
                let has_goal =
                    self.options.goal.is_some() || flags.iter().any(|(name, _)| *name == "goal");
                for goal in NamedGoal::ALL.into_iter().skip(1).filter(|_| !has_goal) {
                    self.consider([flags.clone(), vec![("goal", goal.name().to_owned())]].concat());
                }
                return;
            }
        };
        let is_id_or_cost = |other: &Flags| {
            count(other, "expect") > count(&flags, "expect") && count(&flags, "id,") > 0
        };
        let starts =
            |set: &Set| -> Vec<Board> { set.puzzles().map(|it| it.start().clone()).collect() };
        let covers = |(other, read): &(Flags, Set)| {
            count(other, "skip") < count(&flags, "skip")
                && (starts(read) == starts(&set) || read.entries.len() > set.entries.len())
                || read.puzzles().eq(set.puzzles()) && !is_id_or_cost(other)
        };
        // `skip` must not pass over what looks like a compact board.
        let is_compact = |line: &&str| {
            line.bytes()
                .take_while(|&byte| byte.is_ascii_digit() || byte == b'_')
                .count()
                > 7
        };
        let boards = set.entries.len() * (1 + count(&flags, "goal"));
        let loses_boards =
            count(&flags, "skip") > 0 && self.sample.lines().filter(is_compact).count() > boards;
        if !loses_boards && !self.found.iter().any(covers) {
            self.found.push((flags, set));
        }
    }

    /// Tries each header, and each stem of numbered headers, as the start, and then another as a second key.
    fn columns(&mut self) {
        let Ok(table) = split_table(self.source.clone()) else {
            return;
        };
        let is_header = |cell: &&str| cell.len() < 60 && cell.contains(char::is_alphabetic);
        let mut headers: Vec<&str> = Vec::new();
        for cell in table
            .rows()
            .take(10)
            .flat_map(formats::Row::cells)
            .filter(is_header)
        {
            for header in [cell.trim_end_matches(|c: char| !c.is_alphabetic()), cell] {
                if !headers.contains(&header) && headers.len() < 60 {
                    headers.push(header);
                }
            }
        }
        let column = |key: &str, header: &str| ("column", format!("{key}={header}"));
        let mut partial = None;
        for start in &headers {
            let flags = vec![column("start", start)];
            if !matches!(self.read(&flags), Some(Err(error)) if asks(&error)) {
                self.consider(flags);
                continue;
            }
            for key in ["goal", "costs", "tile_costs"] {
                for header in &headers {
                    self.consider(vec![column("start", start), column(key, header)]);
                }
            }
            partial.get_or_insert(flags);
        }
        // With the start known, the reader asks about the other columns itself.
        if self.found.is_empty() {
            self.found
                .extend(partial.map(|flags| (flags, Set::default())));
        }
    }

    /// The blanks to try, in groups: a later group is tried only if the earlier ones gave nothing.
    fn blanks(&self) -> Vec<Vec<Flags>> {
        let blank = |symbol: &str| vec![("blank", symbol.to_owned())];
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let symbols = self.sample.split(|c: char| {
            c.is_ascii_digit() || c.is_whitespace() || splits_cells(c) || c == '"'
        });
        for symbol in symbols.flat_map(|it| {
            [
                it,
                it.trim_matches('-'),
                it.trim_matches(|c: char| c.is_ascii_hexdigit()),
            ]
        }) {
            *counts.entry(symbol).or_default() += 1;
        }
        let mut symbols: Vec<&str> = counts
            .keys()
            .copied()
            .filter(|symbol| (1..=5).contains(&symbol.len()))
            .collect();
        symbols.sort_by_key(|symbol| {
            (
                symbol.chars().count().min(3),
                symbol.starts_with(|c: char| c.is_ascii_hexdigit()),
                Reverse(counts[symbol]),
            )
        });
        let mut groups = vec![vec![Flags::new()]];
        if self.options.blank.is_none() {
            groups.extend(
                symbols
                    .into_iter()
                    .take(6)
                    .map(|symbol| vec![blank(symbol)]),
            );
            groups.push(vec![blank("last"), blank("first")]);
        }
        groups
    }

    /// Tries the file with a blank alone, with each list of fields, and with a format.
    fn layouts(&mut self, blank: &Flags) {
        let before = self.found.len();
        let with = |flags: &[(&'static str, &str)]| {
            let flags = flags.iter().map(|&(name, value)| (name, value.to_owned()));
            flags.chain(blank.iter().cloned()).collect::<Flags>()
        };
        if !blank.is_empty() {
            self.consider(with(&[]));
        }
        if self.found.len() > before {
            return;
        }
        let numbers: Vec<&str> = self.sample.split(|c: char| !c.is_ascii_digit()).collect();
        let may_fit = |cells: usize| cells <= 16 || numbers.contains(&&*(cells - 1).to_string());
        let fitting = (2..=20).filter(|side| may_fit(side * side));
        let sizes: Vec<String> = fitting.map(|side| format!("{side}x{side}")).collect();
        for list in self
            .lists()
            .iter()
            .filter(|_| self.options.format.is_none())
        {
            if self.options.size.is_some()
                || ["side", "size", "width"]
                    .iter()
                    .any(|field| list.contains(field))
            {
                self.consider(with(&[("fields", list)]));
            } else {
                for size in &sizes {
                    self.consider(with(&[("fields", list), ("size", size)]));
                }
            }
        }
        if self.options.fields.is_none() && self.options.format.is_none() {
            self.consider(with(&[("format", "grids")]));
            self.consider(with(&[("format", "size-and-grid")]));
        }
    }

    /// Tries each small shape for boards that have no row breaks.
    fn shapes(&mut self) {
        for (width, height) in (2..=8)
            .rev()
            .flat_map(|width| (2..=8).map(move |height| (width, height)))
        {
            self.consider(vec![("size", format!("{width}x{height}"))]);
        }
    }

    /// The lists of fields, those that skip the least first.
    fn lists(&self) -> Vec<String> {
        let text = self.sample.to_lowercase();
        let mut boards = vec!["start,goal", "start", "skip,start,skip,goal"];
        if text
            .find("goal")
            .is_some_and(|goal| text.find("start").is_some_and(|start| goal < start))
        {
            boards.splice(..0, ["goal,start", "skip,goal,skip,start"]);
        }
        // Boards that are labelled as a start and its goal are not two starts.
        let has = |word: &str| {
            text.split(|c: char| !c.is_alphabetic())
                .any(|it| it == word)
        };
        if has("start") && ["goal", "end", "final", "target"].into_iter().any(has) {
            boards.retain(|list| list.contains("goal"));
        }
        // Any board is a list of places too, so they are offered only for a number on each line.
        let is_one_a_line = text
            .lines()
            .filter(|line| line.trim().parse::<u16>().is_ok())
            .count()
            > 7;
        if ["position", "place", "location"]
            .iter()
            .any(|word| text.contains(word))
            && is_one_a_line
        {
            boards.splice(..0, ["start_places,goal_places", "start_places"]);
        } else if is_one_a_line {
            boards.push("start_places,goal_places");
        }
        let side = if text.contains('x') { "size" } else { "side" };
        let mut lists = Vec::new();
        let has_count = text
            .lines()
            .any(|line| line.trim_matches(splits_cells).parse::<u32>().is_ok());
        for count in ["count:", ""].into_iter().skip((!has_count).into()) {
            for before in BEFORE.replace("side", side).split(' ') {
                for boards in boards
                    .iter()
                    .filter(|it| before.is_empty() || !it.contains("skip"))
                {
                    lists.extend(
                        AFTER
                            .split(' ')
                            .filter(|it| it.is_empty() || !boards.contains("skip"))
                            .map(|after| format!("{count}{before}{boards}{after}")),
                    );
                }
            }
        }
        lists.sort_by_key(|list| list.matches("skip").count());
        lists
    }
}

/// Whether the set's expected results are all possible, and are met by the easiest of its puzzles.
fn are_least_costs(set: &Set) -> bool {
    let expected = set
        .entries
        .iter()
        .filter_map(|entry| Some((entry.puzzle.as_ref().ok()?, entry.expect?)));
    let mut expected: Vec<(&Puzzle, Expect)> = expected.collect();
    expected.sort_by_cached_key(|(puzzle, _)| puzzle.manhattan_distance());
    let is_met = |&(puzzle, expect): &(&Puzzle, Expect)| match expect {
        Expect::Cost(cost) => least_cost_within(puzzle, 100_000).map_or_else(
            // A sum of rounded prices is seldom whole.
            || !puzzle.costs().is_rounded() || puzzle.costs().amount(cost).decimals() > 0,
            |least| puzzle.costs().within_rounding(least, 100).contains(&cost),
        ),
        Expect::Unsolvable => true,
    };
    expected
        .iter()
        .all(|(puzzle, expect)| expect.is_possible(puzzle))
        && expected.iter().take(3).all(is_met)
}
