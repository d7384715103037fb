//! `--fields`: the file is words, in the order of a list, again for each entry.

use std::str::Lines;

use tiles::diagnostic::{counted, did_you_mean, quoted};
use tiles::notation::{
    Blank, check_goal, parse_size, price_model, read_whole, read_width, splits_cells,
};
use tiles::{Diagnostic, Shape};

use super::text::{content, is_prose};
use crate::Source;
use crate::sets::Set;
use crate::sets::entry::{Builder, Defaults, Draft, Form, Key, names_unsolvable};
use crate::source::has_extension;
use crate::table::SEPARATORS;

const SIZES: [&str; 4] = ["side", "width", "height", "size"];
const FIELDS: &str =
    "id start goal costs tile_costs expect side width height size start_places goal_places skip";

pub fn read(source: &Source, list: &str, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let (is_counted, fields) = parse_list(list).map_err(|error| error.within("--fields"))?;
    let read = |size, defaults| read_entries(source, is_counted, &fields, size, defaults);
    if defaults.form.size.is_some() || fields.iter().any(|field| SIZES.contains(field)) {
        return read(defaults.form.size, defaults);
    }
    let fits = |size: &Shape| {
        let form = &defaults.form.clone().strict();
        read_entries(
            source,
            is_counted,
            &fields,
            Some(*size),
            &Defaults {
                form,
                ..defaults.clone()
            },
        )
        .is_ok()
    };
    let squares = (2..=Shape::MAX_SIDE).filter_map(|side| Shape::new(side, side).ok());
    match squares.filter(fits).collect::<Vec<_>>()[..] {
        [size] => read(Some(size), defaults),
        _ => Err(Diagnostic::error(
            "there is not one size of square board for which these fields fit the file",
        )
        .with_fix("add the boards' size, as in --size 3x3")
        .in_file(&source.name)),
    }
}

/// Whether a count comes first, and the fields.
fn parse_list(list: &str) -> Result<(bool, Vec<&'static str>), Diagnostic> {
    let rest = list.trim().strip_prefix("count:");
    let mut fields: Vec<&str> = Vec::new();
    for word in rest.unwrap_or(list).split(',') {
        let name = word.trim().to_lowercase().replace('-', "_");
        let field = FIELDS
            .split(' ')
            .find(|field| *field == name)
            .ok_or_else(|| {
                let fix = did_you_mean(&name, FIELDS.split(' '))
                    .unwrap_or(format!("the fields are {}", FIELDS.replace(' ', ", ")));
                Diagnostic::error(format!("{} is no field", quoted(word))).with_fix(fix)
            })?;
        let kind = |field: &'static str| {
            field
                .trim_end_matches("_places")
                .trim_start_matches("tile_")
        };
        if let Some(other) = fields
            .iter()
            .find(|other| kind(other) == kind(field) && field != "skip")
        {
            return Err(
                Diagnostic::error(format!("there are both {other} and {field}"))
                    .with_fix("keep one"),
            );
        }
        if SIZES.contains(&field)
            && fields
                .iter()
                .any(|other| ["start", "goal", "costs"].contains(&kind(other)))
        {
            return Err(Diagnostic::error(format!(
                "there is {field} after the words that it counts"
            ))
            .with_fix("put it first, or use skip and --size"));
        }
        fields.push(field);
    }
    if !fields.iter().any(|field| field.starts_with("start")) {
        return Err(
            Diagnostic::error("there is no start").with_fix("write a list such as id,start,expect")
        );
    }
    Ok((rest.is_some(), fields))
}

fn read_entries(
    source: &Source,
    is_counted: bool,
    fields: &[&str],
    size: Option<Shape>,
    defaults: &Defaults,
) -> Result<Set, Diagnostic> {
    let is_table = source.is_sheet() || has_extension(&source.name, &["csv", "tsv"]);
    let is_separator = |&separator: &char| {
        is_table
            && if source.is_sheet() {
                separator == ','
            } else {
                source.text.contains(separator)
            }
    };
    let mut words = Words {
        source,
        form: defaults.form,
        lines: source.text.lines(),
        rest: &source.text[..0],
        is_unspaced: false,
        separator: SEPARATORS.map(char::from).into_iter().find(is_separator),
    };
    let count = is_counted.then(|| words.word("count")).transpose()?;
    let mut builder = Builder::new(source, defaults);
    while words.clone().word(fields[0]).is_ok() {
        builder.add(words.draft(fields, size)?)?;
        // A missing word shifts all that follows, which shows as a bad entry that ends within a line.
        if let Some(Err(invalid)) = builder.entries().last().map(|entry| &entry.puzzle)
            && !words
                .rest
                .trim_matches(|c| splits_cells(c) || c == '"')
                .is_empty()
        {
            return Err(invalid.diagnostic.clone());
        }
    }
    if let Some(count) =
        count.filter(|count| read_whole(count, "count") != Ok(builder.entries().len() as u64))
    {
        let entries = counted(builder.entries().len(), "entry", "entries");
        let error = Diagnostic::error(format!(
            "the count is {}, but the file has {entries}",
            quoted(count).trim_matches('"')
        ));
        return Err(source.locate(
            source.span_of(count),
            error.with_fix("look for missing words, or correct the count"),
        ));
    }
    builder.finish(format!(
        "words, as {}{}",
        if is_counted { "count:" } else { "" },
        fields.join(",")
    ))
}

#[derive(Clone)]
struct Words<'a> {
    source: &'a Source,
    form: &'a Form,
    lines: Lines<'a>,
    /// What is left of the current line.
    rest: &'a str,
    /// The separator of a table, which ends a word as a space does.
    separator: Option<char>,
    /// Whether the current line has no space, so that commas and semicolons end its words.
    is_unspaced: bool,
}

impl<'a> Words<'a> {
    fn locate(&self, word: &str, error: Diagnostic) -> Diagnostic {
        self.source.locate(self.source.span_of(word), error)
    }

    /// The next run of characters up to one that `ends` it. Prose is passed over, unless `field` takes it.
    fn take(&mut self, field: &str, ends: impl Fn(char) -> bool) -> Result<&'a str, Diagnostic> {
        let is_wanted = |line: &&str| {
            let mut words = line.split_whitespace();
            let first = words.next().unwrap_or_default();
            let is_name = match field {
                "id" | "skip" => {
                    first.contains(char::is_alphanumeric)
                        && words.all(|word| word.contains(char::is_numeric))
                }
                "expect" => names_unsolvable(first),
                _ => is_name(field, first),
            };
            is_name || !is_prose(line, self.form)
        };
        loop {
            let rest = self
                .rest
                .trim_start_matches(|c: char| c.is_whitespace() || splits_cells(c) || c == '"');
            if let Some(first) = rest.chars().next() {
                let ends = |c| {
                    ends(c)
                        || self.is_unspaced
                            && (c == ';' || c == ',' && !self.form.options.decimal_comma)
                };
                let is_end =
                    |c: char| c.is_whitespace() || c == '"' || Some(c) == self.separator || ends(c);
                let length = rest[first.len_utf8()..]
                    .find(is_end)
                    .map_or(rest.len(), |at| at + first.len_utf8());
                self.rest = &rest[length..];
                return Ok(&rest[..length]);
            }
            let line = self
                .lines
                .by_ref()
                .map(|line| content(line, self.form))
                .find(is_wanted);
            self.is_unspaced = self.separator.is_none()
                && !line
                    .unwrap_or_default()
                    .trim()
                    .contains(char::is_whitespace);
            self.rest = line.ok_or_else(|| {
                let error = Diagnostic::error(format!("the file ends here, where {field} is due"));
                let end = self.source.text.trim_end().len();
                self.source.locate(
                    end..end,
                    error.with_fix("look for a missing word, or correct --fields"),
                )
            })?;
        }
    }

    fn word(&mut self, field: &str) -> Result<&'a str, Diagnostic> {
        let word = self.take(field, |_| false)?;
        Ok(word.trim_end_matches(|c| splits_cells(c) || field == "id" && matches!(c, ':' | '.')))
    }

    /// The pieces of a list of `count` items. One piece of a small board may be a character for each cell.
    fn list(&mut self, field: &str, count: usize) -> Result<(Vec<&'a str>, bool), Diagnostic> {
        let (is_board, symbol) = (
            matches!(field, "start" | "goal"),
            self.form.options.blank.as_deref(),
        );
        let keeps_commas = !is_board && self.form.options.decimal_comma;
        let has_dashes = is_board && !symbol.is_some_and(|symbol| symbol.contains('-'));
        let (mut pieces, mut items, mut is_compact) = (Vec::new(), 0, false);
        while items < count {
            let piece = self.take(field, |c| {
                splits_cells(c) && !(keeps_commas && c == ',') || has_dashes && c == '-'
            })?;
            self.rest = self
                .rest
                .strip_prefix('-')
                .filter(|_| has_dashes)
                .unwrap_or(self.rest);
            let is_one_cell = Some(piece) == symbol
                || piece.starts_with('-')
                || piece.len() < 5 && piece.ends_with(".0")
                || piece.len() == 2 && (count > 9 || piece.starts_with('0') || piece == "__");
            let cells = if is_board && count <= 16 && !is_one_cell {
                piece.chars().count()
            } else {
                1
            };
            (items, is_compact) = (items + cells, is_compact || cells > 1);
            pieces.push(piece);
        }
        Ok((pieces, is_compact))
    }

    fn draft(&mut self, fields: &[&str], size: Option<Shape>) -> Result<Draft<'a>, Diagnostic> {
        let (mut draft, source) = (Draft::default(), self.source);
        let (mut width, mut height) = (size.map(Shape::width), size.map(Shape::height));
        for &field in fields {
            let Some(key) =
                Key::named(field.trim_end_matches("_places")).filter(|key| key.is_list())
            else {
                let word = self.word(field)?;
                let number = || {
                    read_width(word)
                        .map(Some)
                        .map_err(|error| self.locate(word, error))
                };
                match field {
                    "width" => width = number()?,
                    "height" => height = number()?,
                    "side" | "size" => {
                        let size = parse_size(word).map_err(|error| self.locate(word, error))?;
                        (width, height) = (Some(size.width()), Some(size.height()));
                    }
                    _ => Key::named(field)
                        .into_iter()
                        .for_each(|key| draft.set(key, word, source.span_of(word))),
                }
                continue;
            };
            if self
                .clone()
                .word(field)
                .is_ok_and(|word| is_name(field, word))
            {
                let name = self.word(field)?;
                draft.set(key, name, source.span_of(name));
                continue;
            }
            let (columns, rows) = width
                .or(height)
                .zip(height.or(width))
                .expect("a size comes before the lists");
            let is_unwritten =
                field == key.name() && matches!(self.form.blank, Some(Blank::First | Blank::Last));
            let lacks_one = matches!(key, Key::Costs | Key::TileCosts) || is_unwritten;
            let (pieces, is_compact) = self.list(field, columns * rows - usize::from(lacks_one))?;
            let span =
                source.span_of(pieces[0]).start..source.span_of(pieces[pieces.len() - 1]).end;
            let text = if field == key.name() {
                Ok(pieces.join(if is_compact { "" } else { " " }))
            } else {
                board_of_places(&pieces)
            };
            match text {
                Ok(text) => draft.set(key, text, span.clone()),
                Err(fault) => draft.refuse(source.locate(span.clone(), fault)),
            }
            if key == Key::Start {
                draft.set(Key::Width, columns.to_string(), span.clone());
                draft.span = span;
            }
        }
        Ok(draft)
    }
}

/// Whether a word names a goal or a model of prices, where the field takes one.
fn is_name(field: &str, word: &str) -> bool {
    !word.contains(char::is_numeric)
        && (field == "goal" && check_goal(word).is_ok()
            || field.ends_with("costs") && matches!(price_model(word), Ok(Some(_))))
}

/// The board on which the blank, tile 1 and so on stand in these cells, counted from 0 or else from 1.
fn board_of_places(places: &[&str]) -> Result<String, Diagnostic> {
    let first = u64::from(!places.iter().any(|place| place.parse() == Ok(0)));
    let mut cells = vec![String::new(); places.len()];
    for (tile, &place) in places.iter().enumerate() {
        let cell = read_whole(place, "place")?
            .checked_sub(first)
            .and_then(|at| cells.get_mut(at as usize));
        let cause = || {
            Diagnostic::error(format!(
                "the place {} is given twice, or is off the board",
                quoted(place)
            ))
        };
        *cell
            .filter(|cell| cell.is_empty())
            .ok_or_else(|| cause().blaming(place))? = if tile == 0 {
            "_".to_owned()
        } else {
            tile.to_string()
        };
    }
    Ok(cells.join(" "))
}
