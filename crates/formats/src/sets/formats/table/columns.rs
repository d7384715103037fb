//! What each column of a set's table holds.

use std::ops::RangeInclusive;

use tiles::characters::header_name;
use tiles::diagnostic::{did_you_mean, quoted};
use tiles::notation::{Width, numbers_in, read_board, read_script};
use tiles::{Diagnostic, Direction};

use super::numbered::{by_stem, count_cells, prices_named};
use crate::Row;
use crate::sets::entry::{Form, Key};
use crate::table::column_flag;

#[derive(Debug, Default)]
pub struct Columns {
    /// The column of each key that has one.
    pub named: Vec<(Key, usize)>,
    /// The columns such as `cost1`, `cost2`, … that hold one item each, in the order of their numbers.
    pub spread: Vec<(Key, Vec<usize>)>,
    pub warnings: Vec<Diagnostic>,
}

impl Columns {
    pub fn of<'a>(
        header: Row<'a>,
        body: &(impl Iterator<Item = Row<'a>> + Clone),
        form: &Form,
    ) -> Result<Self, Diagnostic> {
        let mut columns = Self::default();
        let mut names: Vec<String> = header.cells().map(name_of).collect();
        columns.take_declared(header, &mut names, form)?;
        let cells = |column: usize| {
            body.clone()
                .map(move |row| row.get(column))
                .filter(|cell| !cell.is_empty())
        };
        for key in Key::ALL {
            if columns.has(key) {
                continue;
            }
            let mut candidates = key.headers().filter_map(|name| {
                let mut found = (0..names.len()).filter(|&column| names[column] == name);
                Some((found.next()?, found.next()))
            });
            let Some((column, twin)) =
                candidates.find(|&(column, _)| suits(&names[column], cells(column), form))
            else {
                continue;
            };
            if let Some(twin) = twin {
                let error = Diagnostic::error(format!(
                    "two columns are named {}",
                    quoted(header.get(twin))
                ));
                return Err(header.locate(twin, error.with_fix("rename or remove one")));
            }
            columns.named.push((key, column));
            if matches!(key, Key::Costs | Key::TileCosts)
                && names[column] != header_name(key.name())
                && cells(column).next().is_some()
            {
                columns
                    .warnings
                    .push(header.locate(column, order_used(key, header.get(column))));
            }
        }
        // Beside numbered cells, a column such as `puzzle` holds names.
        let holds_boards = |column| {
            cells(column).next().is_none()
                || cells(column).any(|cell| cell.matches(char::is_numeric).count() > 2)
        };
        let has_cells = by_stem(&names)
            .iter()
            .any(|(stem, numbers)| prices_named(stem).is_none() && count_cells(numbers));
        (columns.named)
            .retain(|&(key, column)| key != Key::Start || !has_cells || holds_boards(column));
        columns.take_puzzle_as_id(&names);
        if columns.column(Key::Start).is_none() {
            columns.find_cells(header, &names)?;
        }
        columns.find_prices(header, &names)?;
        if !columns.has(Key::Start) {
            return Err(no_start(header, body.clone().next()));
        }
        let mut is_used = vec![false; names.len()];
        columns.used().for_each(|column| is_used[column] = true);
        for column in
            (0..names.len()).filter(|&column| !is_used[column] && !header.get(column).is_empty())
        {
            let warning = columns.unused(header.get(column));
            columns.warnings.push(header.locate(column, warning));
        }
        Ok(columns)
    }

    pub fn column(&self, key: Key) -> Option<usize> {
        self.named
            .iter()
            .find_map(|&(named, column)| (named == key).then_some(column))
    }

    /// The key's own column, and its numbered ones.
    pub fn all_of(&self, key: Key) -> impl Iterator<Item = usize> {
        let spread = self.spread.iter().filter(move |(own, _)| *own == key);
        (self.column(key).into_iter())
            .chain(spread.flat_map(|(_, columns)| columns.iter().copied()))
    }

    /// From the key's first column to its last.
    pub fn span(&self, key: Key) -> Option<RangeInclusive<usize>> {
        Some(self.all_of(key).min()?..=self.all_of(key).max()?)
    }

    fn has(&self, key: Key) -> bool {
        self.all_of(key).next().is_some()
    }

    fn used(&self) -> impl Iterator<Item = usize> {
        let spread = self
            .spread
            .iter()
            .flat_map(|(_, columns)| columns.iter().copied());
        self.named.iter().map(|&(_, column)| column).chain(spread)
    }

    /// Beside a column of boards, `puzzle` numbers or names them.
    fn take_puzzle_as_id(&mut self, names: &[String]) {
        let puzzle = names.iter().position(|name| name == "puzzle");
        if self.column(Key::Id).is_none() && puzzle != self.column(Key::Start) {
            self.named.extend(puzzle.map(|column| (Key::Id, column)));
        }
    }

    /// Gives the keys the columns that `--column` names, and takes those out of `names`.
    fn take_declared(
        &mut self,
        header: Row,
        names: &mut [String],
        form: &Form,
    ) -> Result<(), Diagnostic> {
        let stems = by_stem(names);
        for key in Key::ALL {
            let column = form.headers(key).find_map(|wanted| {
                let name = header_name(wanted);
                let is_alike = |cell: &str| !name.is_empty() && header_name(cell) == name;
                let exact = header.cells().position(|cell| cell == wanted);
                exact.or_else(|| header.cells().position(is_alike))
            });
            let numbered = form
                .headers(key)
                .find_map(|stem| stems.get(&header_name(stem)));
            if let Some(column) = column {
                self.named.push((key, column));
            } else if let Some(numbers) = numbered.filter(|_| key.is_list()) {
                self.spread
                    .push((key, numbers.iter().map(|&(_, column)| column).collect()));
            } else if let Some(wanted) = form
                .headers(key)
                .next()
                .filter(|_| !form.declared.is_beside_answers)
            {
                let error = Diagnostic::error(format!(
                    "--column names {}, which is not in this header",
                    quoted(wanted)
                ));
                let fix = did_you_mean(wanted, header.cells());
                return Err(header.locate(0, fix.into_iter().fold(error, Diagnostic::with_fix)));
            }
        }
        self.used().for_each(|column| names[column].clear());
        Ok(())
    }

    /// Without a column of boards, numbered columns hold the start's cells, and perhaps the goal's.
    fn find_cells(&mut self, header: Row, names: &[String]) -> Result<(), Diagnostic> {
        let mut boards = by_stem(names);
        boards.retain(|stem, numbers| prices_named(stem).is_none() && count_cells(numbers));
        let is_goal = |stem: &String| Key::from_header(stem) == Some(Key::Goal);
        let (goals, starts): (Vec<_>, Vec<_>) =
            boards.into_iter().partition(|(stem, _)| is_goal(stem));
        if let ([(one, _), (other, numbers), ..], false) = (&starts[..], self.has(Key::Start)) {
            let cause = format!(
                "the columns {} and {} could each be the start's cells",
                quoted(one),
                quoted(other)
            );
            let fix = format!("say which, as in --column start={one} --column goal={other}");
            return Err(header.locate(numbers[0].1, Diagnostic::error(cause).with_fix(fix)));
        }
        for (key, found) in [(Key::Start, starts), (Key::Goal, goals)] {
            if let Some((_, numbers)) = found.first().filter(|_| !self.has(key)) {
                self.spread
                    .push((key, numbers.iter().map(|&(_, column)| column).collect()));
            }
        }
        Ok(())
    }

    fn find_prices(&mut self, header: Row, names: &[String]) -> Result<(), Diagnostic> {
        for key in [Key::Costs, Key::TileCosts] {
            let stems = by_stem(names).into_iter();
            let own = stems.filter(|(stem, _)| prices_named(stem) == Some(key));
            let mut numbers: Vec<(usize, usize)> = own.flat_map(|(_, numbers)| numbers).collect();
            numbers.sort_unstable();
            if let Some((due, &(_, column))) =
                (1..).zip(&numbers).find(|(due, (number, _))| due != number)
            {
                let cause = format!(
                    "the column {} stands where number {due} is due",
                    quoted(header.get(column))
                );
                let mut fix =
                    "number the columns of costs from 1, with none left out or repeated".to_owned();
                if key == Key::TileCosts && !self.has(Key::Start) {
                    fix.push_str("; if they hold the board, add --column start=tile");
                }
                return Err(header.locate(column, Diagnostic::error(cause).with_fix(fix)));
            }
            let Some(&(_, first)) = numbers.first() else {
                continue;
            };
            if key == Key::Costs {
                let cause = format!(
                    "the columns from {} on are read in order of appearance in the start board, not by tile number",
                    quoted(header.get(first))
                );
                let fix = "if the first is the price of tile 1, name them tile1, tile2 and so on";
                self.warnings
                    .push(header.locate(first, Diagnostic::warning(cause).with_fix(fix)));
            }
            self.spread
                .push((key, numbers.into_iter().map(|(_, column)| column).collect()));
        }
        Ok(())
    }

    fn unused(&self, header: &str) -> Diagnostic {
        let warning = Diagnostic::warning(format!("the column {} is not used", quoted(header)));
        let free = Key::ALL
            .into_iter()
            .filter(|&key| self.column(key).is_none());
        let fix = match header_name(header).as_str() {
            "moves" if self.column(Key::Script).is_none() => {
                Some("it holds no game commands, so it is not a script; use --script-moves tiles for tiles to slide, or --column expect=moves for least costs".to_owned())
            }
            "cost" | "answer" | "result" if self.column(Key::Expect).is_none() => {
                Some("if it holds the least cost, name it expect".to_owned())
            }
            _ => did_you_mean(header, free.map(Key::name)),
        };
        fix.into_iter().fold(warning, Diagnostic::with_fix)
    }

    /// `Name as id, Board as start`.
    pub fn describe(&self, header: Row) -> String {
        let meaning = |key: Key| match key {
            Key::Costs => "costs (in order of appearance)",
            Key::TileCosts => "tile_costs (by tile number)",
            _ => key.name(),
        };
        let named = self
            .named
            .iter()
            .map(|&(key, column)| match header.get(column) {
                name if name == key.name() => (column, meaning(key).to_owned()),
                name => (column, format!("{} as {}", quoted(name), meaning(key))),
            });
        let spread = self.spread.iter().map(|(key, columns)| {
            let [first, last] = [0, columns.len() - 1].map(|at| quoted(header.get(columns[at])));
            (
                columns[0],
                format!("{first} to {last} as {}", meaning(*key)),
            )
        });
        let mut parts: Vec<(usize, String)> = named.chain(spread).collect();
        parts.sort();
        let parts: Vec<String> = parts.into_iter().map(|(_, part)| part).collect();
        parts.join(", ")
    }
}

fn name_of(header: &str) -> String {
    if header == "#" {
        "number".to_owned()
    } else {
        header_name(header)
    }
}

/// Whether a column whose header has several meanings holds what this reader takes it for.
fn suits<'a>(name: &str, mut cells: impl Iterator<Item = &'a str>, form: &Form) -> bool {
    let is_command = |word: &String| {
        let word = word.to_lowercase();
        word == "exit" || Direction::from_word(&word).is_some()
    };
    match name {
        "moves" if form.declared.scripts_name_tiles => true,
        "moves" => cells.any(|cell| {
            cell == "[]"
                || read_script(cell, false).map_or(true, |words| words.iter().any(is_command))
        }),
        "cost" | "weight" | "price" | "tilecost" => cells.any(|cell| numbers_in(cell) > 2),
        _ => true,
    }
}

fn order_used(key: Key, header: &str) -> Diagnostic {
    let order = match key {
        Key::Costs => "in order of appearance in the start board, not by tile number",
        _ => "by tile number, not in order of appearance",
    };
    Diagnostic::warning(format!("the column {} is read {order}", quoted(header)))
        .with_fix("name it costs for order of appearance, or tile_costs for tile number")
}

fn no_start(header: Row, first: Option<Row>) -> Diagnostic {
    let error = Diagnostic::error("the table has no column of start boards");
    let holds_board = |&column: &usize| {
        first.is_some_and(|row| read_board(row.get(column), Width::Unknown).is_ok())
    };
    let boards = (0..header.width())
        .filter(holds_board)
        .zip(["start", "goal"]);
    let flags: Vec<String> = boards
        .map(|(column, key)| column_flag(key, header.get(column)))
        .collect();
    let slip = |(column, cell)| Some((column, did_you_mean(cell, ["start", "board"])?));
    match header.cells().enumerate().find_map(slip) {
        Some((column, fix)) => header.locate(column, error.with_fix(fix)),
        None if !flags.is_empty() => header.locate(
            0,
            error.with_fix(format!(
                "say what the boards are, as in `{}`",
                flags.join(" ")
            )),
        ),
        None => header.locate(
            0,
            error.with_fix("name the column that holds them start, or use --column start=HEADER"),
        ),
    }
}
