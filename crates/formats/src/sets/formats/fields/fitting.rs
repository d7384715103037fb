//! Finds the layouts that fit all of a file, to offer them to the user.

use tiles::Shape;
use tiles::notation::{self, Blank, numbers_in, read_board};

use super::cells::parts;
use super::layout::Field::{
    self, Costs, Expect, Goal, GoalPlaces, Height, Id, Side, Size, Skip, Start, StartPlaces,
    TileCosts, Width,
};
use super::layout::Layout;
use super::reader::{read, starts_with};
use super::words::is_prose;
use crate::Source;
use crate::sets::entry::Defaults;
use crate::sets::{self, Entry, Set};

/// What may stand before a start, the likeliest first.
const BEFORE: [&[Field]; 10] = [
    &[],
    &[Side],
    &[Size],
    &[Width, Height],
    &[Id],
    &[Expect],
    &[Id, Side],
    &[Id, Size],
    &[Id, Width, Height],
    &[Id, Expect],
];
const PRICES: [&[Field]; 3] = [&[], &[Costs], &[TileCosts]];
const LAST: [&[Field]; 5] = [
    &[],
    &[Expect],
    &[Expect, Skip],
    &[Expect, Skip, Skip],
    &[Expect, Skip, Skip, Skip],
];
const LARGEST_SIDE: usize = 10;
/// Lines in which to look for the blank's symbol.
const SAMPLE_LINES: usize = 30;
const SAMPLE_BYTES: usize = 1 << 16;
const MOST_FITS: usize = 4;

/// A layout that reads the whole file, and into how many entries.
pub struct Fit {
    pub layout: Layout,
    pub entries: usize,
}

/// The layouts that fit, the plainest first. With no `size`, boards are square unless fields give it.
pub fn fits(source: &Source, defaults: &Defaults, size: Option<Shape>) -> Vec<Fit> {
    // Each trial reads the first lines anew, so only a sample of bounded size meets them all.
    let text = &source.text[..source.text.floor_char_boundary(SAMPLE_BYTES)];
    let has_long_line = source.text.lines().any(|line| line.len() > SAMPLE_BYTES);
    if has_long_line || !['1', '2', '3'].iter().all(|&tile| text.contains(tile)) {
        return Vec::new();
    }
    let sample = &source.with_text(text.to_owned());
    let mut found = blanks(sample, defaults).into_iter().map(|blanks| {
        let mut fits: Vec<Fit> = Vec::new();
        for layout in blanks
            .into_iter()
            .flat_map(|blank| layouts(sample, size, blank.as_ref()))
        {
            // The cells of a board would pass for prices.
            let is_boards = |fit: &Fit| {
                fit.layout.fields == [Start] || fit.layout.has(Goal) && !fit.layout.has(Costs)
            };
            if layout.has(Costs) && fits.iter().any(is_boards) {
                continue;
            }
            let Ok(set) = read(source, &layout, defaults, true) else {
                continue;
            };
            if set.entries.iter().all(expects_a_board) {
                continue;
            }
            let entries = set.entries.len();
            // Any even number of boards could be starts and goals, and any side could be a size or an id.
            let is_plainer = |fit: &Fit| {
                fit.entries == 2 * entries && entries > 1 && layout.has(Goal)
                    || fit.entries == entries
                        && fit.layout.gives_shape()
                        && fit.layout.fields.last() == layout.fields.last()
            };
            if !fits.iter().any(is_plainer) {
                fits.push(Fit { layout, entries });
            }
            // Joining entries that fit alone is far-fetched, unless it makes one start and its goal.
            let most = fits.iter().map(|fit| fit.entries).max();
            let is_pair = |fit: &Fit| fit.entries == 1 && fit.layout.fields.last() == Some(&Goal);
            fits.retain(|fit| Some(fit.entries) == most || is_pair(fit));
            if fits.len() == MOST_FITS {
                break;
            }
        }
        fits
    });
    found.find(|fits| !fits.is_empty()).unwrap_or_default()
}

/// A goal that is packed into one word would pass for a least cost.
fn expects_a_board(entry: &Entry) -> bool {
    let Some(sets::Expect::Cost(cost)) = entry.expect else {
        return false;
    };
    cost > 10_000_000 && read_board(&format!("{cost:09}"), notation::Width::Unknown).is_ok()
}

/// The file read by `layout` with the one square size that fits, if just one does.
pub fn read_square(source: &Source, layout: &Layout, defaults: &Defaults) -> Option<Set> {
    let mut sets = sizes(source, layout.size).filter_map(|size| {
        let layout = Layout {
            size: Some(size),
            ..layout.clone()
        };
        read(source, &layout, defaults, true).ok()
    });
    sets.next().filter(|_| sets.next().is_none())
}

fn sizes(source: &Source, size: Option<Shape>) -> impl Iterator<Item = Shape> + use<> {
    let has_last_tile = |side: &usize| {
        source.text.contains(&(side * side - 1).to_string())
            || *side == 4 && source.text.contains(['f', 'F'])
    };
    let sides: Vec<usize> = (2..=LARGEST_SIDE)
        .filter(|side| size.is_none() && has_last_tile(side))
        .collect();
    let sides = sides.into_iter();
    size.into_iter()
        .chain(sides.filter_map(|side| Shape::new(side, side).ok()))
}

fn layouts(source: &Source, size: Option<Shape>, blank: Option<&Blank>) -> Vec<Layout> {
    let mut boards: Vec<&[Field]> = vec![&[Start], &[Start, Goal]];
    // Places and tiles look alike, so only a label, in whatever language, can speak for places.
    let (labels, values): (Vec<&str>, Vec<&str>) =
        source.text.lines().partition(|line| is_prose(line, "", 0));
    let is_list = values.iter().filter(|line| numbers_in(line) == 1).count() * 2 > values.len();
    let names_places = |label: &str| {
        ["position", "place"]
            .iter()
            .any(|word| label.to_lowercase().contains(word))
    };
    if labels
        .into_iter()
        .any(|label| is_list || names_places(label))
    {
        boards.extend([&[StartPlaces][..], &[StartPlaces, GoalPlaces]]);
    }
    let (mut layouts, squares): (_, Vec<_>) = (Vec::new(), sizes(source, size).map(Some).collect());
    for (before, is_counted) in BEFORE
        .into_iter()
        .flat_map(|before| [(before, false), (before, true)])
    {
        let sizes: Vec<Option<Shape>> = if before.iter().any(|field| field.gives_shape()) {
            vec![None]
        } else {
            squares.clone()
        };
        for size in sizes {
            let layout = |fields: Vec<Field>| Layout {
                is_counted,
                fields,
                size,
                blank: blank.cloned(),
            };
            if !starts_with(source, &layout([before, &[Start]].concat())) {
                continue;
            }
            for (board, prices) in PRICES
                .into_iter()
                .flat_map(|prices| boards.iter().map(move |board| (board, prices)))
            {
                let lasts = LAST
                    .iter()
                    .filter(|last| last.is_empty() || !before.contains(&Expect));
                layouts.extend(lasts.map(|last| layout([before, board, prices, last].concat())));
            }
        }
    }
    layouts
}

/// The blanks to try, in groups: a later group is tried only if nothing of an earlier one fits.
fn blanks(source: &Source, defaults: &Defaults) -> Vec<Vec<Option<Blank>>> {
    if defaults.form.blank.is_some() {
        return vec![vec![defaults.form.blank.clone()]];
    }
    let lines = source.text.lines().take(SAMPLE_LINES);
    let lines = lines.map(|line| &line[..line.floor_char_boundary(1024)]);
    let words = (lines.filter(|line| !is_prose(line, "", 0))).flat_map(str::split_whitespace);
    let runs = (words.flat_map(|word| parts(word, "")))
        .flat_map(|part| part.split(|c: char| c.is_ascii_digit()));
    let mut symbols: Vec<Option<Blank>> = Vec::new();
    for run in runs.filter(|run| (1..=2).contains(&run.chars().count()) && !"_.x*".contains(run)) {
        let symbol = Blank::parse(run).ok();
        if symbols.len() < 3 && !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
    }
    vec![
        vec![None],
        symbols,
        vec![Some(Blank::Last), Some(Blank::First)],
    ]
}
