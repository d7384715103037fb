//! Whether separated text has a header, and where.

use tiles::characters::header_name;
use tiles::diagnostic::nearest;
use tiles::notation::{Width, read_board};

use super::numbered::{by_stem, count_cells, prices_named};
use crate::Source;
use crate::sets::entry::{Form, Key};
use crate::table::{Dialect, SAMPLE_LINES, cells_of};

/// Whether a line names the column of boards, or is so like a header that it should.
pub fn has_header(source: &Source, dialect: Dialect, form: &Form) -> bool {
    let line = (dialect.header).and_then(|at| source.text[at..].lines().next());
    let cells = cells_of(line.unwrap_or_default(), dialect.separator);
    let names: Vec<String> = cells.iter().copied().map(header_name).collect();
    let is_declared =
        |key: &Key, name: &str| form.headers(*key).any(|header| header_name(header) == name);
    let key_of = |name: &String| {
        (Key::ALL.into_iter().find(|key| is_declared(key, name))).or_else(|| Key::from_header(name))
    };
    let keys: Vec<Key> = names.iter().filter_map(key_of).collect();
    // In `puzzle,7418362 5` the word is an entry's name.
    let holds_board = || (cells.iter()).any(|cell| read_board(cell, Width::Unknown).is_ok());
    let is_slip = |name: &String| nearest(name, ["start", "board"]).is_some();
    let numbers_cells = || by_stem(&names).values().any(|numbers| count_cells(numbers));
    let names_columns = Key::ALL
        .iter()
        .any(|&key| form.headers(key).next().is_some());
    names_columns && !form.declared.is_beside_answers
        || (keys.contains(&Key::Start)
            || keys.iter().any(|&key| key != Key::Id) && (keys.len() > 1 || numbers_cells())
            || names.iter().any(is_slip))
            && !holds_board()
}

/// The dialect with its header at the first line that numbers the cells of a board, as `c1,c2,…` does.
pub fn with_numbered_header(source: &Source, dialect: Dialect) -> Option<Dialect> {
    let mut lines = source.text[dialect.body..].lines().take(SAMPLE_LINES);
    lines.find_map(|line| {
        let line = &line[..line.floor_char_boundary(1 << 16)];
        let cells = cells_of(line, Some(dialect.separator?));
        let names: Vec<String> = cells.into_iter().map(header_name).collect();
        // Bare numbers are a board themselves, unless they count up beside the title of an index.
        let has_index = || {
            let first = names.get(1).and_then(|name| name.parse().ok()).unwrap_or(0);
            let next = source.text[source.span_of(line).end..].trim_start_matches('\n');
            matches!(&*names[0], "" | "id" | "name")
                && next.starts_with(char::is_alphanumeric)
                && (names[1..]
                    .iter()
                    .map_while(|name| name.parse::<usize>().ok()))
                .eq(first..first + names.len().isqrt().pow(2))
        };
        let is_board = |(stem, numbers): (&String, &Vec<_>)| {
            (!stem.is_empty() || has_index())
                && prices_named(stem).is_none()
                && count_cells(numbers)
        };
        by_stem(&names).iter().any(is_board).then(|| Dialect {
            header: Some(source.span_of(line).start),
            width: names.len(),
            ..dialect
        })
    })
}
