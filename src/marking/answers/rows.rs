//! Reads the answers in a table.

use std::borrow::Cow;
use std::collections::HashSet;

use super::Class;
use super::header::{Header, Layout, Long, Wide};
use super::ids::could_be_answer;
use super::names::Names;
use super::submission::Place;
use crate::files::{Row, Table};
use crate::judge::quote;
use crate::notation::answer::Answer;
use crate::notation::answer::is_claim;
use crate::puzzle::Direction;

impl Class<'_> {
    pub(super) fn read_rows(&mut self, table: &Table, header: &Header, owner: &str, file: u32) {
        let mut rows = table.rows().skip(header.row);
        let Some(titles) = rows.next() else { return };
        // Files that were joined end to end repeat their header.
        let first_title = titles.get(0);
        let rows = rows.filter(|row| row.get(0) != first_title || !row.cells().eq(titles.cells()));
        let names = Names::new(header, rows.clone());
        match &header.layout {
            Layout::Wide(wide) => self.warn_of_columns(table.name(), titles, wide),
            Layout::Long(long) => self.warn_of_twins(table.name(), titles, long),
        }
        let is_owners = header.student.name.is_empty() && header.student.account.is_none();
        let has_one_row = rows.clone().nth(1).is_none();
        if is_owners && matches!(header.layout, Layout::Long(_)) || rows.clone().next().is_none() {
            self.enrol(owner);
        }
        let mut last: Option<(Cow<'_, str>, usize)> = None;
        let mut is_filled_down = false;
        for row in rows {
            if let Some(why) = names.why_nobodys(row).filter(|_| !is_owners) {
                let (file, line) = (table.name(), row.line());
                self.warnings
                    .push(format!("{file}:{line}: {why}, so it was left out"));
                continue;
            }
            let name = match (names.of(row), &header.layout) {
                (name, _) if !name.is_empty() => name,
                _ if !is_owners && row.width() == 1 => continue,
                (_, Layout::Wide(_)) if !has_one_row => {
                    format!("{owner} line {}", row.line()).into()
                }
                _ => match &last {
                    Some((above, _)) if names.head_their_rows => {
                        is_filled_down = true;
                        above.clone()
                    }
                    _ => owner.into(),
                },
            };
            let student = match &last {
                Some((last, student)) if *last == name => *student,
                _ => {
                    if !is_owners && names.of(row).is_empty() {
                        self.warnings.push(format!(
                            "{}:{}: the row names no student, and is marked as {}",
                            table.name(),
                            row.line(),
                            quote(&name)
                        ));
                    }
                    let student = self.enrol(&name);
                    last.insert((name, student)).1
                }
            };
            let place = Place {
                file,
                line: row.line() as u32,
            };
            match &header.layout {
                Layout::Long(long) => self.read_answer(row, long, titles.width(), student, place),
                Layout::Wide(wide) => {
                    for &(column, entry) in &wide.entries {
                        self.submissions[student].add_named(entry, row.get(column).into(), place);
                    }
                    if row.width() > titles.width() {
                        self.submissions[student].remarks.add(|| {
                            format!("{}:{}: the row has more cells than the header, so answers may be under the wrong ids; put quotes around any that holds a separator", table.name(), row.line())
                        });
                    }
                }
            }
        }
        if is_filled_down {
            self.warnings.push(format!(
                "{}: each name is written once, so rows that name no student went to the name above them",
                table.name()
            ));
        }
    }

    fn warn_of_twins(&mut self, file: &str, titles: Row<'_>, long: &Long) {
        let has_twin = |&used: &usize| {
            let mut others = (0..titles.width()).filter(|&column| column != used);
            others.any(|column| titles.get(column).eq_ignore_ascii_case(titles.get(used)))
        };
        if let Some(used) = [long.answer, long.path, long.cost]
            .into_iter()
            .flatten()
            .find(has_twin)
        {
            let (line, title) = (titles.line(), quote(titles.get(used)));
            self.warnings.push(format!("{file}:{line}: two columns are headed {title}, and only the first was judged; remove the one that should not count"));
        }
    }

    fn warn_of_columns(&mut self, file: &str, titles: Row<'_>, wide: &Wide) {
        for &column in &wide.unknown {
            let (line, title) = (titles.line(), quote(titles.get(column)));
            self.warnings.push(format!(
                "{file}:{line}: the column {title} names no entry of the set, so it was left out"
            ));
        }
        let asked: HashSet<&str> = wide
            .entries
            .iter()
            .map(|&(_, entry)| self.ids.id(entry))
            .collect();
        for id in (0..self.ids.entries())
            .map(|entry| self.ids.id(entry))
            .filter(|id| !asked.contains(id))
        {
            self.warnings.push(format!(
                "{file}: no column is named after the entry {}",
                quote(id)
            ));
        }
    }

    fn read_answer(
        &mut self,
        row: Row<'_>,
        long: &Long,
        width: usize,
        student: usize,
        place: Place,
    ) {
        let cell = |column: Option<usize>| column.map_or("", |column| row.get(column));
        let submission = &mut self.submissions[student];
        if long.is_run && cell(long.status) == "invalid" {
            return;
        }
        let whole = |column: Option<usize>| match column {
            Some(column) if column + 1 == width && row.width() > width => rejoin(row, column),
            _ => cell(column).into(),
        };
        let (text, path, cost) = (whole(long.answer), whole(long.path), whole(long.cost));
        let as_text = Answer {
            text: &text,
            cost: &cost,
            is_path: false,
        };
        let as_path = Answer {
            text: &path,
            is_path: true,
            ..as_text
        };
        let answer = match (text.is_empty(), path.is_empty()) {
            (false, _) => as_text,
            (true, true) if is_claim(cell(long.status)) => cell(long.status).into(),
            (true, _) => as_path,
        };
        if long.id.is_none() {
            return submission.add_listed(answer, place);
        }
        // Answers mostly come in the set's order.
        let next = submission.named.last().map_or(0, |&(entry, _)| entry + 1);
        match self.ids.find_expecting(cell(long.id), next) {
            Some(entry) => {
                submission.add_named(entry, answer, place);
                // A run gives each answer twice, and both must hold.
                if long.is_run && long.path.is_some() && !text.is_empty() {
                    submission.add_named(entry, as_path, place);
                }
            }
            None if answer.is_blank() => {}
            None => submission.remarks.add(|| {
                let file = &self.file_names[place.file as usize];
                self.ids
                    .unknown(&format!("{file}:{}", place.line), cell(long.id))
            }),
        }
    }
}

/// The last column with the cells past it, if they are one answer whose commas had no quotes.
fn rejoin(row: Row<'_>, column: usize) -> Cow<'_, str> {
    let cells: Vec<&str> = row.cells().skip(column).collect();
    let is_move =
        |cell: &str| cell.len() <= 2 || Direction::from_word(&cell.to_lowercase()).is_some();
    let is_piece = |cell: &&str| {
        !cell.is_empty() && (could_be_answer(cell) || cell.split(' ').next().is_some_and(is_move))
    };
    let is_thousands = cells[1].len() == 3 && cells[0].ends_with(|c: char| c.is_ascii_digit());
    if cells.iter().all(is_piece)
        && (is_move(cells[0].trim_start_matches(['[', '('])) || is_thousands)
    {
        cells.join(",").into()
    } else {
        cells[0].into()
    }
}
