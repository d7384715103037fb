//! What each column of a set's table holds, by its header or by `--column`.

use std::collections::BTreeMap;

use tiles::characters::header_name;
use tiles::diagnostic::{did_you_mean, quoted};
use tiles::notation::read_script;
use tiles::{Diagnostic, Direction};

use crate::Row;
use crate::sets::entry::{Form, Key, names_no_order};

/// A column, or a run of columns such as `cost1`, `cost2`, … that hold one item of a list each.
#[derive(Debug)]
pub struct Column {
    /// The header, or the stem of the numbered ones.
    pub title: String,
    /// The places in a row, in the order of their numbers.
    pub places: Vec<usize>,
    pub key: Option<Key>,
    pub is_skipped: bool,
}

impl Column {
    pub fn name(&self) -> String {
        if self.title == "#" {
            "number".to_owned()
        } else {
            header_name(&self.title)
        }
    }

    pub fn is_unknown(&self) -> bool {
        self.key.is_none() && !self.is_skipped
    }

    /// Whether the headers may number the cells of a board.
    pub fn may_be_cells(&self) -> bool {
        self.places.len() > 3 && !names_no_order(&self.title) && !names_tiles(&self.title)
    }
}

/// Whether a stem is that of `tile1` or of `cost of tile 1`.
fn names_tiles(stem: &str) -> bool {
    stem == "tile"
        || stem.contains("tile") && names_no_order(&stem.replace("oftile", "").replace("tile", ""))
}

/// The digits of a header as a number, and its other letters.
fn number_and_stem(header: &str) -> Option<(usize, String)> {
    let name = header_name(header);
    let (digits, stem): (String, String) = name.chars().partition(char::is_ascii_digit);
    Some((digits.parse().ok()?, stem))
}

/// The columns under these headers, with only the keys that `--column` gives them.
pub fn group(headers: &[&str], form: &Form) -> Vec<Column> {
    let mut stems: BTreeMap<String, Vec<(usize, usize)>> = BTreeMap::new();
    for (place, header) in headers.iter().enumerate() {
        if let (Some((number, stem)), None) = (number_and_stem(header), form.declared(header)) {
            stems.entry(stem).or_default().push((number, place));
        }
    }
    let column = |title: &str, places| Column {
        title: title.to_owned(),
        places,
        key: form.declared(title).and_then(Key::named),
        is_skipped: form.declared(title) == Some("skip"),
    };
    let (mut columns, mut single) = (Vec::new(), vec![true; headers.len()]);
    for (stem, mut numbered) in stems {
        numbered.sort_unstable();
        let (numbers, places): (Vec<usize>, Vec<usize>) = numbered.into_iter().unzip();
        let (first, count, side) = (numbers[0], numbers.len(), numbers.len().isqrt());
        let counts_up = first <= 1 && numbers.iter().copied().eq(first..first + count);
        // `r1c1` to `r3c3` count by row and column.
        let by_rows = (0..count).map(|at| first + at / side * 10 + at % side);
        let counts = counts_up || matches!(first, 0 | 11) && by_rows.eq(numbers);
        // Bare numbers are a board themselves, unless they stand in order after the header of an index.
        let has_index = ["", "id", "name"].contains(&&*header_name(headers[0]));
        let is_header = !stem.is_empty() || has_index && places.is_sorted();
        let is_prices = names_no_order(&stem) || names_tiles(&stem);
        if count > 1 && is_prices || count > 2 && is_header && counts {
            for &place in &places {
                single[place] = false;
            }
            columns.push(column(&stem, places));
        }
    }
    let single = (0..headers.len()).filter(|&place| single[place]);
    columns.extend(single.map(|place| column(headers[place], vec![place])));
    columns.sort_by_key(|column| column.places.iter().copied().min());
    columns
}

/// The columns of a table, with the keys that `--column` and the headers give them.
pub fn assign(header: Row, body: &[Row], form: &Form) -> Result<Vec<Column>, Diagnostic> {
    let width = body.iter().map(|row| row.width()).max().unwrap_or(0);
    let places = 0..width.max(header.width());
    let headers: Vec<&str> = places.map(|place| header.get(place)).collect();
    let mut columns = group(&headers, form);
    let refuse = |place, cause: &str, fix: &str| {
        Err(header.locate(place, Diagnostic::error(cause).with_fix(fix)))
    };
    for (key, wanted) in &form.options.columns {
        let may_lack = matches!(&**key, "student" | "answer")
            || form.options.is_beside_answers && matches!(&**key, "id" | "skip")
            || key == "skip" && Key::named(wanted).is_some();
        let is_wanted = |column: &Column| header_name(&column.title) == header_name(wanted);
        if !may_lack && !columns.iter().any(is_wanted) {
            let cause = format!("--column names {}, which is no header", quoted(wanted));
            let fix = did_you_mean(wanted, header.cells());
            return refuse(0, &cause, fix.as_deref().unwrap_or("correct it"));
        }
    }
    let has_cells = columns.iter().any(Column::may_be_cells);
    let is_named = |column: &Column, key: Key, name: &str| {
        let mut cells = body.iter().map(|row| row.get(column.places[0]));
        match (key, name, column.places.len()) {
            (Key::TileCosts, _, 2..) if names_tiles(&column.title) => true,
            _ if column.name() != name => false,
            (.., 2..) => key.is_list() && key != Key::Costs,
            (_, "moves", _) => form.options.scripts_name_tiles || cells.any(holds_commands),
            // Beside numbered cells, `puzzle` holds names.
            (Key::Start, "puzzle", _) => !has_cells || cells.any(|cell| form.is_board(cell)),
            _ => true,
        }
    };
    // The id comes last, since `puzzle` is one only beside another column of boards.
    for key in Key::ALL.into_iter().rev() {
        for name in key.headers().chain((key == Key::Id).then_some("puzzle")) {
            let is_free = columns.iter().all(|column| column.key != Some(key));
            for column in columns.iter_mut().filter(|it| is_free && it.is_unknown()) {
                column.key = is_named(column, key, name).then_some(key);
            }
        }
        if let Some(twin) = columns.iter().filter(|it| it.key == Some(key)).nth(1) {
            let cause = format!("two columns are named {}", quoted(&twin.title));
            return refuse(twin.places[0], &cause, "rename or remove one");
        }
    }
    if columns.iter().all(|column| column.key != Some(Key::Start)) {
        let unknown = columns.iter_mut().filter(|it| it.is_unknown());
        let mut cells = unknown.filter(|it| it.may_be_cells());
        let (Some(only), None) = (cells.next(), cells.next()) else {
            let slip = headers.iter().find_map(|it| did_you_mean(it, ["start"]));
            let fix = slip
                .as_deref()
                .unwrap_or("name it start, or add --column start=HEADER");
            return refuse(0, "the table has no column of start boards", fix);
        };
        only.key = Some(Key::Start);
    }
    let is_prices = |it: &&Column| it.places.len() > 1 && it.key.is_some_and(Key::is_prices);
    for column in columns.iter().filter(is_prices) {
        for (due, &place) in (1..).zip(&column.places) {
            if number_and_stem(headers[place]).is_none_or(|(number, _)| number != due) {
                let title = quoted(headers[place]);
                let cause = format!("the column {title} stands where number {due} is due");
                return refuse(place, &cause, "number the prices from 1, with no gap");
            }
        }
    }
    Ok(columns)
}

fn holds_commands(cell: &str) -> bool {
    let is_command = |word: &str| word == "exit" || Direction::from_word(word).is_some();
    let script = read_script(&cell.to_lowercase(), false);
    cell == "[]" || script.map_or(true, |script| script.split(' ').any(is_command))
}

/// `"Name" as id, "Board" as start`.
pub fn describe(columns: &[Column], header: Row) -> String {
    let describe = |column: &Column| {
        let (key, title) = (column.key?, |place: &usize| quoted(header.get(*place)));
        let meaning = match key {
            Key::Costs => "costs (in order of appearance)",
            Key::TileCosts => "tile_costs (by tile number)",
            _ => key.name(),
        };
        Some(match &column.places[..] {
            [first, .., last] => format!("{} to {} as {meaning}", title(first), title(last)),
            _ if column.title == key.name() => meaning.to_owned(),
            _ => format!("{} as {meaning}", quoted(&column.title)),
        })
    };
    columns
        .iter()
        .filter_map(describe)
        .collect::<Vec<_>>()
        .join(", ")
}
