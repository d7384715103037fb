//! The words that flags take for the other crates' enums, which know nothing of the command line.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use formats::sets::Format;
use grading::answer::Mover;
use grading::sites::Site;
use solver::Algorithm;

use crate::generate;

/// Takes a value by its name, or by an alias after a `|`, and shows its help.
fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(T, &str, &str)],
) -> impl TypedValueParser<Value = T> {
    let listed = choices.iter().map(|(_, names, help)| {
        let mut names = names.split('|');
        PossibleValue::new(names.next().unwrap_or_default())
            .aliases(names)
            .help(help)
    });
    PossibleValuesParser::new(listed).map(|word| {
        let chosen = choices
            .iter()
            .find(|(_, names, _)| names.split('|').any(|name| name == word));
        chosen.expect("clap takes only the listed words").0
    })
}

pub fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    one_of(&[
        (
            Algorithm::Auto,
            "auto",
            "Dijkstra up to 9 cells, and above that the informed search that suits the prices",
        ),
        (
            Algorithm::Dijkstra,
            "dijkstra",
            "Uninformed search in order of cost",
        ),
        (
            Algorithm::AStar,
            "astar",
            "A* from the start, with pattern databases",
        ),
        (
            Algorithm::Bidirectional,
            "bidirectional",
            "BAE* from both ends, with pattern databases",
        ),
        (
            Algorithm::DepthFirst,
            "depth-first",
            "Iterative deepening with pattern databases, in little memory",
        ),
    ])
}

pub fn set_format() -> impl TypedValueParser<Value = Format> {
    one_of(&[
        (
            Format::Toml,
            "toml",
            "A TOML file with a table for each puzzle",
        ),
        (
            Format::Csv,
            "csv|tsv|table",
            "A table with any separator, or a workbook",
        ),
        (Format::Lines, "lines", "One board or command line a line"),
        (Format::Grids, "grids", "Grids split by empty lines"),
        (
            Format::SizeAndGrid,
            "size-and-grid",
            "A size, and then a grid",
        ),
        (
            Format::CountAndGrids,
            "count-and-grids",
            "A count, and then that many grids",
        ),
    ])
}

pub fn generated_format() -> impl TypedValueParser<Value = generate::Format> {
    one_of(&[
        (
            generate::Format::Toml,
            "toml",
            "A table for each puzzle, under the command that makes the set again",
        ),
        (generate::Format::Csv, "csv", "A row for each puzzle"),
    ])
}

pub fn mover() -> impl TypedValueParser<Value = Mover> {
    one_of(&[
        (Mover::Blank, "blank", "The way that the blank goes"),
        (Mover::Tile, "tile", "The way that the tile goes"),
    ])
}

pub fn site() -> impl TypedValueParser<Value = Site> {
    one_of(&[
        (Site::Canvas, "canvas", "Canvas"),
        (Site::Moodle, "moodle", "Moodle"),
        (Site::Blackboard, "blackboard", "Blackboard"),
        (Site::Brightspace, "brightspace", "Brightspace"),
        (Site::Classroom, "classroom", "GitHub Classroom"),
        (
            Site::None,
            "none",
            "Each file or folder is named after its student",
        ),
    ])
}
