//! The rules for plain text as a whole. They stop the reader where the lines, though each may be
//! valid, can be meant in another way.

use rustc_hash::FxHashSet;
use tiles::characters::header_name;
use tiles::diagnostic::{counted, quoted};
use tiles::notation::{ReadBoard, Reading, parse_size, parse_tile_costs};
use tiles::{Diagnostic, Puzzle};

use super::layout::{Heading, words};
use crate::Source;
use crate::sets::entry::Form;
use crate::sets::{Entry, Expect, Format};
use crate::table::{SEPARATORS, cells_of};

#[derive(Default)]
pub struct Seen<'a> {
    /// The prose above the first board.
    pub titles: Vec<&'a str>,
    /// Each size or count, with its line and the number of entries before it.
    pub headings: Vec<(Heading, &'a str, usize)>,
    pub goals: usize,
    /// How many grids there are, and the first row of one that has no numbered caption.
    grids: usize,
    bare_grid: Option<&'a str>,
    /// The first line with costs, and the first label that is a bare number.
    priced: Option<&'a str>,
    number: Option<&'a str>,
    /// How many valid lines have no label, and how many have one that is no bare number.
    unlabelled: usize,
    named: usize,
    /// The first valid line, and whether it and all since also start with another board.
    shifted: Option<(&'a str, bool)>,
}

impl<'a> Seen<'a> {
    pub fn note_grid(&mut self, row: &'a str, caption: Option<&str>) {
        self.grids += 1;
        if !caption.is_some_and(|caption| caption.contains(char::is_numeric)) {
            self.bare_grid = Some(row);
        }
    }

    pub fn note_line(
        &mut self,
        line: &'a str,
        label: Option<&'a str>,
        reading: &Reading,
        read: ReadBoard,
    ) {
        let is_bare = |label: &str| {
            let after = line.split_once(label).map_or("", |(_, after)| after);
            (label.parse::<u64>().is_ok() || parse_size(label).is_ok())
                && !after.starts_with([':', '.', ')', ']'])
        };
        match label {
            None => self.unlabelled += 1,
            Some(label) if is_bare(label) => self.number = self.number.or(Some(label)),
            Some(_) => self.named += 1,
        }
        self.priced = self.priced.or(reading.costs.as_ref().map(|_| line));
        // With a number after it, a board may pass for an index and a board, or a smaller one and its costs.
        let has_other_board = || {
            let words: Vec<&str> = words(line).collect();
            let sizes = (3..=8).map(|side| side * side);
            let mut sizes = sizes.filter(|&cells| cells >= reading.start.cells().len());
            let is_other =
                |cells: &[&str]| read(&cells.join(" ")).is_ok_and(|it| it != reading.start);
            let front = &words[..words.len().saturating_sub(1)];
            !line.contains('/') && sizes.any(|cells| front.windows(cells).take(2).any(is_other))
        };
        let (_, is_shifted) = self.shifted.get_or_insert((line, true));
        *is_shifted = *is_shifted && has_other_board();
    }

    /// Holds the file to the rules, and names its layout.
    pub fn check(
        &self,
        entries: &[Entry],
        source: &Source,
        form: &Form,
    ) -> Result<&'static str, Diagnostic> {
        let is_counted = self.check_headings(entries, source, form.options.format)?;
        let doubt = match form.options.format {
            None | Some(Format::Csv) => {
                check_is_understood(entries)?;
                let is_settled =
                    is_counted || self.headings.len() > 1 || form.options.goal.is_some();
                self.doubt(entries, is_settled)
            }
            _ => None,
        };
        if let Some((part, cause, fix)) = doubt {
            return Err(source.error(part, &cause, fix));
        }
        if (1..entries.len()).contains(&self.goals) {
            let error = Diagnostic::error("some starts have a goal after them, and some have none");
            return Err(error.with_fix("give each its goal").in_file(&source.name));
        }
        Ok(match (is_counted, self.headings.len(), self.grids) {
            (true, _, 0) => "a count and then one board a line",
            (true, ..) => "a count and then grids",
            (_, 1.., _) => "a size and then a grid",
            (.., 1..) => "grids",
            _ => "one board a line",
        })
    }

    /// Holds each heading to the entries under it, and says whether any is a count.
    fn check_headings(
        &self,
        entries: &[Entry],
        source: &Source,
        format: Option<Format>,
    ) -> Result<bool, Diagnostic> {
        let (may_size, may_count, meaning) = match format {
            Some(Format::SizeAndGrid) => (true, false, "not the size"),
            Some(Format::CountAndGrids) => (false, true, "not the count"),
            _ => (true, true, "neither the count nor the size"),
        };
        if may_size != may_count && self.headings.is_empty() {
            let cause = "--format needs a size or a count here, on a line of its own";
            return Err(source.error(&source.text, cause, "add one, or use --format grids"));
        }
        let mut is_counted = false;
        for (index, &(heading, line, first)) in self.headings.iter().enumerate() {
            // A heading straight before another is the count of the whole file.
            let next = self.headings.get(index + 1).map(|next| next.2);
            let under = &entries[first..next.filter(|&it| it > first).unwrap_or(entries.len())];
            let mut shapes = under.iter().flat_map(|it| &it.puzzle).map(Puzzle::shape);
            let misfit = shapes.find(|&shape| !heading.is_size_of(shape));
            let is_count = may_count && heading == Heading::Number(under.len());
            let is_size = (may_size || index > 0) && next != Some(first) && misfit.is_none();
            if !is_count && !is_size {
                let shape = misfit.map_or(String::new(), |it| format!(", and one is {it}"));
                let (line, boards) = (line.trim(), counted(under.len(), "board", "boards"));
                let cause = format!("{line} is {meaning} of what follows: {boards}{shape}");
                return Err(source.error(line, &cause, "look for missing rows, or correct it"));
            }
            is_counted |= is_count;
        }
        Ok(is_counted)
    }

    /// The text that is in doubt, the cause and the fix.
    fn doubt(&self, entries: &[Entry], has_no_goal: bool) -> Option<(&str, String, &str)> {
        let shape = |at: usize| entries[at].puzzle.as_ref().ok().map(Puzzle::shape);
        let is_pair = self.grids == 2 && entries.len() == 2 && shape(0) == shape(1);
        // Costs after a board are in order of appearance, which a header may deny.
        let is_header = |title: &&&str| {
            let signs = ["tilecost", "tile1", "bytile", "weight", "price"];
            let fits = |line: &str, separator: u8| {
                let [one, other] = [title, line].map(|it| cells_of(it, Some(separator)));
                one.len() > 1 && one.len() == other.len() && !one[1].is_empty()
            };
            self.priced.is_some_and(|line| {
                signs.iter().any(|sign| header_name(title).contains(sign))
                    || SEPARATORS.iter().any(|&it| fits(line, it))
            })
        };
        if let Some((line, true)) = self.shifted {
            let cause = "each line can also be read as another board with numbers after it";
            Some((line, cause.into(), "split the board's rows with /"))
        } else if let Some(row) = self.bare_grid.filter(|_| is_pair && !has_no_goal) {
            let cause = "two grids may be two puzzles, or a start and its goal";
            Some((row, cause.into(), "put Start: and Goal: above them"))
        } else if let Some(number) = self.number.filter(|_| !self.numbers_are_ids(entries)) {
            let cause = format!("{} may be an id, a least cost or a cell", quoted(number));
            Some((number, cause, "put a colon after each id"))
        } else {
            let cause = "this line may say that the prices below are costs by tile number";
            let fix = "make it a header that names the columns start, and costs or tile_costs";
            Some((self.titles.iter().find(is_header)?, cause.into(), fix))
        }
    }

    /// Bare numbers are ids beside names, or if they count the lines from 1. So they are if every line has
    /// its own, and one is neither the least cost nor the fewest moves of its board.
    fn numbers_are_ids(&self, entries: &[Entry]) -> bool {
        let is_no_result = |entry: &Entry| {
            let (puzzle, number) = (entry.puzzle.as_ref().ok()?, entry.id.parse::<u64>().ok()?);
            let excess = number.checked_sub(puzzle.manhattan_distance() as u64);
            let is_cost = Expect::Cost(puzzle.costs().units(number.into())?).is_possible(puzzle);
            Some(puzzle.is_solvable() && !is_cost && excess.is_none_or(|it| it % 2 == 1))
        };
        let mut ids = FxHashSet::default();
        self.named > 0
            || (1..).zip(entries).all(|(at, it)| it.id.parse() == Ok(at))
            || self.unlabelled == 0
                && entries.iter().all(|entry| ids.insert(&entry.id))
                && entries.iter().any(|it| is_no_result(it) == Some(true))
    }
}

/// A file is of another format if half of its entries are invalid. One bad line beside one good one is a
/// slip, unless it may be the prices of that board.
fn check_is_understood(entries: &[Entry]) -> Result<(), Diagnostic> {
    let mut faults = entries.iter().filter_map(|it| it.puzzle.as_ref().err());
    let (count, Some(first)) = (faults.clone().count(), faults.next()) else {
        return Ok(());
    };
    let is_prices = |puzzle: &Puzzle| parse_tile_costs(&first.start, puzzle.shape()).is_ok();
    let is_slip = (count, entries.len()) == (1, 2) && !entries[0].puzzle.iter().any(is_prices);
    if 2 * count < entries.len() || is_slip {
        return Ok(());
    }
    let error = first.diagnostic.clone();
    let error = error.within("a file that is not understood as a set");
    Err(error.with_other_fix("describe the file with --fields or --pattern"))
}
