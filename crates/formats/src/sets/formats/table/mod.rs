//! Sets in tables that have a header.

mod columns;
mod unknown;

use std::borrow::Cow;
use std::cell::OnceCell;

use columns::Column;
use tiles::characters::header_name;
use tiles::diagnostic::quoted;
use tiles::notation::{
    Width, is_spreadsheet_error, is_whole_either_way, numbers_in, plain, read_amount, read_width,
};
use tiles::{Board, Diagnostic};

use super::text::{LEAST_LINE_CELLS, row_width};
use crate::sets::Set;
use crate::sets::entry::{Builder, Defaults, Draft, Field, Form, Key, column_flag, names_no_order};
use crate::table::{Dialect, cells_of};
use crate::{Row, Source, Table, limits};

/// The dialect, if a line names the column of boards or numbers their cells, or names two other keys.
pub fn find_header(source: &Source, form: &Form) -> Option<Dialect> {
    let is_declared = |cell: &str| form.declared(cell).is_some_and(|key| key != "skip");
    let dialect = Dialect::find(source, &|cells| {
        let cells: Vec<&str> = cells.iter().map(|cell| cell.trim()).collect();
        let names = || cells.iter().map(|cell| header_name(cell));
        let keys = names()
            .filter(|name| Key::from_header(name).is_some() || names_no_order(name))
            .count();
        let is_start = |cell: &&str| {
            Key::from_header(&header_name(cell)) == Some(Key::Start)
                || form.declared(cell) == Some("start")
        };
        let is_numbered = |column: &Column| {
            column.places.len() > 3 || form.declared(&column.title) == Some("start")
        };
        let has_start =
            cells.iter().any(is_start) || columns::group(&cells, form).iter().any(is_numbered);
        // In `puzzle,7418362 5` the word is an entry's name.
        let is_header = (has_start || keys > 1) && !cells.iter().any(|cell| form.is_board(cell));
        usize::from(is_header)
            * (keys
                + cells.iter().filter(|cell| is_declared(cell)).count()
                + 100 * usize::from(has_start))
    });
    let mut lines = source.text[dialect.header?..]
        .lines()
        .filter(|line| !line.trim().is_empty());
    let (header, next) = (lines.next()?, lines.next().unwrap_or_default());
    let mut cells = cells_of(header, dialect.separator);
    cells.retain(|cell| !cell.trim().is_empty());
    // One word above a grid, or before a colon, is a caption.
    let is_caption = |cell: &str| {
        cell.trim_end().ends_with(':')
            || row_width(next) < LEAST_LINE_CELLS && !next.starts_with('"')
    };
    (cells.len() > 1 || is_declared(cells[0]) || !is_caption(cells[0])).then_some(dialect)
}

/// `dialect` is `None` for JSON.
pub fn read(
    source: &Source,
    dialect: Option<Dialect>,
    defaults: &Defaults,
) -> Result<Set, Diagnostic> {
    let (form, header_start) = (
        defaults.form,
        dialect.and_then(|it| it.header).unwrap_or_default(),
    );
    let mut source = source.clone();
    if form.options.blank.as_deref() == Some("#") && source.text.contains("\n#") {
        // A row that starts with its blank is no comment.
        source.text = source.text.replace("\n#", "\n_");
        form.seen.uses_blank_flag.set(true);
    }
    let table = Table::split_within(source, dialect, form.limits.cells)?;
    let titles = table
        .rows()
        .take_while(|row| row.span(row.width() - 1).end <= header_start);
    for row in titles.clone() {
        if let Some(place) = row
            .cells()
            .position(|cell| cell.len() > 4 && form.is_board(cell))
        {
            let error = Diagnostic::error("this board stands above the header");
            return Err(row.locate(
                place,
                error.with_fix("move it into a column, or start its line with \"# \""),
            ));
        }
    }
    let mut body = table.rows().skip(titles.count());
    let Some(header) = body.next() else {
        return Ok(Set::default());
    };
    let ids_have_hashes = body.clone().all(|row| row.get(0).starts_with('#'));
    let body = body.filter(|&row| dialect.is_none() || is_entry(row, header, ids_have_hashes));
    let body: Vec<Row> = body.take(form.limits.entries + 1).collect();
    limits::check(body.len(), form.limits.entries, "entries", table.name())?;
    let mut rows = Rows {
        table: &table,
        header,
        columns: columns::assign(header, &body, form)?,
        dialect: dialect.filter(|_| !table.source().is_sheet()),
        form,
        pads_boards: OnceCell::new(),
    };
    if let Some(prices) = unknown::check(&rows, body.clone())? {
        rows.columns[prices].key = Some(Key::Costs);
    }
    let mut builder = Builder::new(table.source(), defaults);
    if dialect.is_none() {
        builder = builder.with_typed_numbers();
    }
    builder.marks.has_semicolons = dialect.is_some_and(|it| it.separator == Some(b';'));
    for row in body {
        rows.check_is_one_row(row)?;
        // The builder sees no unknown column, and sees numbered ones only once they are joined.
        let unseen = |column: &&Column| column.key.is_none_or(|_| column.places.len() > 1);
        for column in rows.columns.iter().take(row.width()).filter(unseen) {
            for &place in column
                .places
                .iter()
                .filter(|&&place| row.get(place).contains(','))
            {
                builder.marks.note(
                    row.get(place),
                    column.key.map(|_| row.span(place)).as_ref(),
                    table.source(),
                );
            }
        }
        builder.add(rows.draft(row))?;
    }
    let mut set = builder.finish(match dialect {
        None => "JSON".to_owned(),
        Some(_) if table.source().is_sheet() => "a workbook".to_owned(),
        Some(dialect) => dialect.describe(),
    })?;
    set.reading
        .extend(dialect.map(|_| ("header", format!("line {}", header.line()))));
    set.reading
        .push(("columns", columns::describe(&rows.columns, header)));
    set.headers.extend(
        rows.columns
            .into_iter()
            .filter_map(|column| Some((column.key?, column.title))),
    );
    Ok(set)
}

/// Comments, a Markdown table's rule and repeats of the header are no entries.
fn is_entry(row: Row, header: Row, ids_have_hashes: bool) -> bool {
    let first = row.get(0);
    let is_comment = first.starts_with('#')
        && !row.is_quoted(0)
        && !ids_have_hashes
        && !is_spreadsheet_error(first);
    let is_rule = |cell: &str| cell.bytes().all(|byte| b"-:=+#".contains(&byte));
    let repeats =
        |(cell, title): (&str, &str)| cell.eq_ignore_ascii_case(title.trim_start_matches("# "));
    !(is_comment
        || row.cells().all(is_rule) && row.cells().any(|cell| cell.len() > 2)
        || row.width() == header.width() && row.cells().zip(header.cells()).all(repeats))
}

struct Rows<'a> {
    table: &'a Table,
    header: Row<'a>,
    /// In the order of their first places.
    columns: Vec<Column>,
    /// `None` for JSON and workbooks, whose cells no separator can shift.
    dialect: Option<Dialect>,
    form: &'a Form,
    pads_boards: OnceCell<bool>,
}

type Value<'a> = Result<Option<Field<'a>>, Diagnostic>;

fn text_of(value: Value<'_>) -> Cow<'_, str> {
    value
        .ok()
        .flatten()
        .map(|field| field.text)
        .unwrap_or_default()
}

impl<'a> Rows<'a> {
    fn column(&self, key: Key) -> Option<&Column> {
        self.columns.iter().find(|column| column.key == Some(key))
    }

    fn width(&self, row: Row) -> Width {
        let width = self
            .column(Key::Width)
            .and_then(|column| read_width(row.get(column.places[0])).ok());
        width.map_or(self.form.width(), Width::Usual)
    }

    fn start(&self, row: Row<'a>) -> Option<Board> {
        let text = text_of(self.value(row, self.column(Key::Start)?, Key::Start));
        self.form.board(&text, self.width(row)).ok()
    }

    /// Another header, and a quote that swallows rows, would each misread what follows them.
    fn check_is_one_row(&self, row: Row) -> Result<(), Diagnostic> {
        let start = &self.column(Key::Start).expect("a table has starts").places;
        let keys = || {
            row.cells()
                .filter_map(|cell| Key::from_header(&header_name(cell)))
        };
        if !row.get(start[0]).contains(char::is_numeric)
            && keys().count() > 1
            && keys().any(|key| key == Key::Start)
        {
            let error = Diagnostic::error(format!(
                "this header differs from the one on line {}",
                self.header.line()
            ));
            return Err(row.locate(
                0,
                error.with_fix("give the table one header, or put each table in a file of its own"),
            ));
        }
        let Some(dialect) = self.dialect else {
            return Ok(());
        };
        let is_row = |line: &str| {
            let cells = cells_of(line, dialect.separator);
            let board: Vec<&str> = start
                .iter()
                .filter_map(|&place| cells.get(place).copied())
                .collect();
            self.form.is_board(board.join(" ").trim_end_matches('"'))
        };
        let swallows = |column: &&Column| {
            let text = row.raw(column.places[0]);
            !column.is_skipped && text.lines().skip(1).any(is_row) && !self.form.is_board(text)
        };
        let Some(column) = self.columns.iter().take(row.width()).find(swallows) else {
            return Ok(());
        };
        let skip = column_flag("skip", &column.title);
        let error =
            Diagnostic::error("the quote that opens this cell swallows rows that hold boards")
                .with_fix(format!(
                    "remove it if it is a stray quote, or add `{skip}` if those lines are one note"
                ));
        Err(row.locate(column.places[0], error))
    }

    fn draft(&self, row: Row<'a>) -> Draft<'a> {
        let mut draft = Draft::at(row.span(0).start..row.span(row.width()).end);
        let mut end = self.dialect.map_or(usize::MAX, |dialect| dialect.width);
        for column in self.columns.iter().take(row.width()) {
            if column.is_skipped || column.key.is_some_and(Key::is_list) {
                end = end.max(column.places[0] + 1 + self.spill(row, column.places[0]));
            }
            match column.key.map(|key| (key, self.value(row, column, key))) {
                Some((key, Ok(Some(field)))) => draft.put(key, field),
                Some((_, Err(fault))) => draft.refuse(fault),
                _ => {}
            }
        }
        // A cell past the header's end means that a separator within a cell has shifted the others.
        if let Some(stray) = (end..row.width())
            .find(|&place| !row.get(place).is_empty())
            .filter(|&place| !row.get(place).starts_with("# "))
        {
            let cause = format!(
                "the row has {} cells, but the header has {}",
                row.width(),
                self.dialect.map_or(0, |it| it.width)
            );
            let fix =
                "put quotes around a cell that holds the separator, or give the column a header";
            draft.refuse(row.locate(stray, Diagnostic::error(cause).with_fix(fix)));
        }
        draft
    }

    /// What a column holds in a row, if it is read as `key`.
    fn value(&self, row: Row<'a>, column: &Column, key: Key) -> Value<'a> {
        let &[place] = &column.places[..] else {
            return self.numbered(row, &column.places, key);
        };
        let spill = if key.is_list() && !column.title.is_empty() {
            self.spill(row, place)
        } else {
            0
        };
        let (raw, trimmed) = (row.raw(place), row.get(place));
        // A space at a board's edge is its blank, unless the table puts spaces around other boards.
        let is_padded = |row: Row| {
            (0..row.width())
                .any(|place| !row.is_quoted(place) && self.form.is_padded_board(row.raw(place)))
        };
        let keeps_edge = || {
            row.is_quoted(place)
                || !self
                    .pads_boards
                    .get_or_init(|| self.table.rows().any(is_padded))
        };
        let text = match key {
            _ if spill > 0 => (place..=place + spill)
                .map(|place| row.get(place))
                .collect::<Vec<_>>()
                .join(" ")
                .into(),
            _ if trimmed.is_empty() => return Ok(None),
            Key::Start | Key::Goal if raw != trimmed && keeps_edge() => raw.into(),
            _ => trimmed.into(),
        };
        let span = row.span(place).start..row.span(place + spill).end;
        Ok(Some(Field {
            text,
            span,
            is_array: false,
        }))
    }

    /// How many cells without a header carry on a list that starts with one number at `place`.
    fn spill(&self, row: Row, place: usize) -> usize {
        let is_item = |place: usize| {
            let cell = row.get(place);
            numbers_in(cell) == 1 && (cell.len() == 1 || !cell.contains(char::is_alphabetic))
        };
        let carries_on = |&next: &usize| self.header.get(next).is_empty() && is_item(next);
        let spill = (place + 1..row.width()).take_while(carries_on).count();
        if spill > 1 && is_item(place) {
            spill
        } else {
            0
        }
    }

    /// Joins a row's numbered cells. A smaller board leaves the last ones empty.
    fn numbered(&self, row: Row, places: &[usize], key: Key) -> Value<'a> {
        let Some(last) = places.iter().rposition(|&place| !row.get(place).is_empty()) else {
            return Ok(None);
        };
        let is_board = matches!(key, Key::Start | Key::Goal);
        let item = |(index, &place): (usize, &usize)| {
            let item = match row.get(place) {
                "" if is_board => Ok("_".to_owned()),
                "" => Err(Diagnostic::error(format!("cost {} is empty", index + 1))
                    .with_fix("write 0 for a free tile")),
                cell if is_board && cell.contains([' ', '/']) => Err(Diagnostic::error(format!(
                    "{} is not one tile",
                    quoted(cell)
                ))),
                // What these mean is settled with the whole list.
                cell if is_board
                    || self.form.options.decimal_comma
                    || is_whole_either_way(cell) =>
                {
                    Ok(cell.replace([' ', '\u{a0}'], ""))
                }
                cell => read_amount(&plain(cell), "cost").map(|price| {
                    if cell.contains(',') {
                        price.to_string()
                    } else {
                        plain(cell).replace(' ', "")
                    }
                }),
            };
            item.map_err(|error| row.locate(place, error))
        };
        let items: Result<Vec<String>, _> = places[..=last].iter().enumerate().map(item).collect();
        let mut text = items?.join(" ");
        // An empty cell is the blank, also at the end.
        if is_board
            && last + 1 < places.len()
            && self
                .form
                .board(&format!("{text} _"), self.width(row))
                .is_ok()
        {
            text.push_str(" _");
        }
        let span = row.span(places[0]).start..row.span(places[last]).end;
        Ok(Some(Field {
            text: text.into(),
            span,
            is_array: false,
        }))
    }
}
