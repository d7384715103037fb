//! A task's `[input]`: how entries become arguments, files and standard input.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use tiles::{BLANK, Board, Puzzle};

use super::command::CommandLine;
use super::placeholder::{self, Placeholder};
use super::shell::quote;
use crate::judge::transcript::template;

/// How a program is given an entry.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    /// How {start} and {goal} are written.
    pub board: BoardLayout,
    /// The blank's symbol. By default 0.
    pub blank: Option<String>,
    /// What stands between two cells, in place of the layout's own.
    pub separator: Option<String>,
    /// Arguments added after `run`, also where --run replaces it.
    pub args: Vec<Text>,
    /// Standard input, for each entry.
    pub stdin: Option<Text>,
    /// Files written beside the program: each name, with its text for each entry.
    pub files: BTreeMap<String, Text>,
    /// Comes once before the entries. With it, one run takes many entries.
    pub header: Option<Text>,
    /// Comes once after the entries. With it, one run takes many entries.
    pub footer: Option<Text>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BoardLayout {
    /// 1 2 3/4 5 6/7 8 0
    #[default]
    Slashes,
    /// 123456780, with A to F for the tiles above 9
    Packed,
    /// 1 2 3 4 5 6 7 8 0
    Spaced,
    /// 1,2,3,4,5,6,7,8,0
    Commas,
    /// A line for each row
    Grid,
    /// A list of the rows' lists, as in Python
    Lists,
}

/// Text with placeholders, such as {start}.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Text(pub String);

impl TryFrom<String> for Text {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        template::check_line_ends(&text)?;
        placeholder::check(&text).map(|()| Self(text))
    }
}

/// An entry that a task can express.
pub struct Case<'a> {
    pub id: &'a str,
    pub puzzle: &'a Puzzle,
    /// As it is typed.
    pub script: Vec<String>,
}

/// All that one run of a program is given. Displays as lines for a shell that repeat the run.
#[derive(Debug)]
pub struct Invocation {
    pub words: Vec<String>,
    pub files: Vec<(String, String)>,
    pub stdin: String,
    /// What a person would type to the same effect, if that is not the words.
    pub typed: Option<String>,
}

impl Input {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let each = self
            .args
            .iter()
            .chain(&self.stdin)
            .chain(self.files.values());
        each.map(|text| text.0.as_str()).chain(self.frame())
    }

    /// The header and the footer.
    pub fn frame(&self) -> impl Iterator<Item = &str> {
        (self.header.iter().chain(&self.footer)).map(|text| text.0.as_str())
    }

    /// What stands once in a run is filled from the first of the `cases`.
    pub fn invocation(&self, run: &CommandLine, folder: &Path, cases: &[Case]) -> Invocation {
        let values = |name: &str, case: &Case, gap: &str| {
            let named = Placeholder::named(name)?;
            let value = || self.value(named, case, cases.len(), gap);
            Some(match named {
                _ if !placeholder::is_spread(name) => vec![value()],
                Placeholder::Start => self.cells(case.puzzle.start()),
                Placeholder::Goal => self.cells(case.puzzle.goal()),
                Placeholder::StartPlaces => places(case.puzzle.start()),
                Placeholder::GoalPlaces => places(case.puzzle.goal()),
                _ => value().split(' ').map(str::to_owned).collect(),
            })
        };
        let fill = |text: &Text, case: &Case| {
            // A script of no commands takes up no line.
            let without_script = case
                .script
                .is_empty()
                .then(|| text.0.replace("{script}\n", ""));
            let text = without_script.as_ref().unwrap_or(&text.0);
            template::fill(text, |name| Some(values(name, case, "\n")?.join(" ")))
        };
        let whole = |each: &Text| -> String {
            let once = |text: &Option<Text>| text.as_ref().map(|text| fill(text, &cases[0]));
            let entries = cases.iter().map(|case| fill(each, case));
            (once(&self.header).into_iter().chain(entries))
                .chain(once(&self.footer))
                .collect()
        };
        let files = self.files.iter();
        Invocation {
            words: run.expand(folder, |name| values(name, &cases[0], " ")),
            files: files
                .map(|(name, text)| (name.clone(), whole(text)))
                .collect(),
            stdin: self.stdin.as_ref().map(whole).unwrap_or_default(),
            typed: None,
        }
    }

    /// `gap` stands between a script's commands.
    pub(super) fn value(
        &self,
        placeholder: Placeholder,
        case: &Case,
        count: usize,
        gap: &str,
    ) -> String {
        let (start, costs) = (case.puzzle.start(), case.puzzle.costs());
        let prices = |prices: &[u32]| {
            let written = prices
                .iter()
                .map(|&price| costs.amount(price.into()).to_string());
            written.collect::<Vec<_>>().join(" ")
        };
        match placeholder {
            Placeholder::Start => self.write_board(start),
            Placeholder::Goal => self.write_board(case.puzzle.goal()),
            Placeholder::StartPlaces => self.write_places(start),
            Placeholder::GoalPlaces => self.write_places(case.puzzle.goal()),
            Placeholder::Side | Placeholder::Width => start.width().to_string(),
            Placeholder::Height => start.shape().height().to_string(),
            Placeholder::Costs => prices(&costs.in_order_of(start)),
            Placeholder::TileCosts => prices(costs.by_tile()),
            Placeholder::Script => case.script.join(gap),
            Placeholder::Count => count.to_string(),
            Placeholder::Id => case.id.replace('\0', ""),
        }
    }

    fn write_board(&self, board: &Board) -> String {
        self.lay_out(&self.cells(board), board.width())
    }

    fn write_places(&self, board: &Board) -> String {
        let (places, gap) = (places(board), self.separator.as_deref());
        match self.board {
            BoardLayout::Lists => format!("[{}]", places.join(gap.unwrap_or(", "))),
            BoardLayout::Commas => places.join(gap.unwrap_or(",")),
            _ => places.join(gap.unwrap_or(" ")),
        }
    }

    pub(super) fn lay_out(&self, cells: &[String], width: usize) -> String {
        let (between_cells, between_rows) = match self.board {
            BoardLayout::Slashes => (" ", Some("/")),
            BoardLayout::Packed => ("", None),
            BoardLayout::Spaced => (" ", None),
            BoardLayout::Commas => (",", None),
            BoardLayout::Grid => (" ", Some("\n")),
            BoardLayout::Lists => (", ", Some("], [")),
        };
        let between_cells = self.separator.as_deref().unwrap_or(between_cells);
        let rows: Vec<String> = cells
            .chunks(width)
            .map(|row| row.join(between_cells))
            .collect();
        let board = rows.join(between_rows.unwrap_or(between_cells));
        if self.board == BoardLayout::Lists {
            format!("[[{board}]]")
        } else {
            board
        }
    }

    pub(super) fn cells(&self, board: &Board) -> Vec<String> {
        let written = board.cells().iter().map(|&tile| match (tile, self.board) {
            (BLANK, _) => self.blank.as_deref().unwrap_or("0").to_owned(),
            (_, BoardLayout::Packed) => format!("{tile:X}"),
            _ => tile.to_string(),
        });
        written.collect()
    }
}

/// The cell of the blank, of tile 1 and so on.
fn places(board: &Board) -> Vec<String> {
    board.places().iter().map(usize::to_string).collect()
}

impl Invocation {
    /// The words, quoted for a shell.
    pub fn command(&self) -> String {
        let words: Vec<String> = self.words.iter().map(|word| quote(word)).collect();
        self.typed.clone().unwrap_or_else(|| words.join(" "))
    }
}

impl std::fmt::Display for Invocation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (name, text) in &self.files {
            writeln!(f, "{}", fed(&format!("cat > {}", quote(name)), text))?;
        }
        match self.stdin.as_str() {
            stdin if stdin.is_empty() || self.typed.is_some() => f.write_str(&self.command()),
            stdin => f.write_str(&fed(&self.command(), stdin)),
        }
    }
}

/// A shell's command with exactly this standard input.
fn fed(command: &str, input: &str) -> String {
    if input.ends_with('\n') && !input.lines().any(|line| line == "EOF") {
        format!("{command} <<'EOF'\n{input}EOF")
    } else {
        format!("printf %s {} | {command}", quote(input))
    }
}
