//! What must hold for any bytes. The fuzz targets and the property tests both call these.

use std::path::Path;

use tiles::{Diagnostic, Shape};

#[cfg(test)]
use crate as formats;
use formats::Source;
use formats::sets::{Format, ReadOptions, read_source, split_table};
use formats::table::json::is_json;

const FORMATS: [Option<Format>; 8] = [
    None,
    None,
    Some(Format::Toml),
    Some(Format::Csv),
    Some(Format::Lines),
    Some(Format::Grids),
    Some(Format::SizeAndGrid),
    Some(Format::CountAndGrids),
];

const FIELDS: [&str; 5] = [
    "",
    "id,start,expect",
    "count:start,goal,tile_costs",
    "size,start,costs",
    "width,height,start_places,goal_places",
];
const BLANKS: [&str; 7] = ["", "", "G", "#", "last", "first", "9"];

/// Reads the bytes as a set. Their number picks the format and the declarations, so that any file is a seed.
///
/// # Panics
/// If a reader breaks a promise.
pub fn set(bytes: &[u8]) {
    let name = ["set.txt", "set.csv", "set"][bytes.len() % 3];
    let pick = |texts: &[&str]| {
        Some(texts[bytes.len() % texts.len()].to_owned()).filter(|text| !text.is_empty())
    };
    let Ok(source) = Source::decode(name, bytes.to_vec()) else {
        return;
    };
    let declared = ReadOptions {
        format: FORMATS[bytes.len() % FORMATS.len()],
        pattern: (bytes.len() % 13 == 1)
            .then(|| r"(?<id>\w*):(?<start>[^;]*);?(?<costs>.*)".to_owned()),
        hidden_matters: true,
        fields: pick(&FIELDS),
        blank: pick(&BLANKS),
        size: pick(&["3x3", "", "4x4", "2x3"]),
        decimal_comma: bytes.len() % 11 < 4,
        scripts_name_tiles: true,
        ..ReadOptions::default()
    };
    for options in [ReadOptions::default(), declared] {
        let set = match read_source(&source, &options) {
            Ok(set) => set,
            Err(error) => {
                check_diagnostic(&error);
                continue;
            }
        };
        assert_eq!(Path::new(name).file_stem(), Some(set.name.as_ref()));
        assert!(set.describe().contains("entries:"));
        let mut ids = std::collections::HashSet::new();
        for entry in set.entries.iter().take(20) {
            match &entry.puzzle {
                Ok(_) => assert!(ids.insert(&entry.id), "two valid entries share an id"),
                Err(invalid) => {
                    assert!(
                        invalid.diagnostic.line().is_some(),
                        "an invalid entry has no line"
                    );
                    check_diagnostic(&invalid.diagnostic);
                }
            }
        }
    }
}

/// Decodes the bytes and splits them into cells.
///
/// # Panics
/// If a reader breaks a promise.
pub fn table(bytes: &[u8]) {
    match Source::decode("table.csv", bytes.to_vec()).and_then(split_table) {
        Ok(table) => {
            // The keys and values of a JSON object may stand on any of its lines.
            for row in table.rows().filter(|_| !is_json(table.source())) {
                assert!(
                    !row.get(row.width() - 1).is_empty(),
                    "a row ends in an empty cell"
                );
                let located = row.locate(0, Diagnostic::error("here"));
                assert_eq!(located.line(), Some(row.line()));
            }
        }
        Err(error) => check_diagnostic(&error),
    }
}

/// Reads the bytes as a board, a goal, prices, a size and the arguments of `solve`.
///
/// # Panics
/// If a reader breaks a promise.
pub fn notation(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for width in [None, Some(bytes.len() % 6)] {
        if let Ok(board) = tiles::notation::parse_board(&text, width) {
            assert_eq!(
                tiles::notation::parse_board(&board.to_string(), None),
                Ok(board)
            );
        }
        let words: Vec<String> = text.split(' ').map(str::to_owned).collect();
        if let Err(error) = tiles::notation::parse_command_line(&words, width, None, None) {
            check_diagnostic(&error);
        }
    }
    let shape =
        tiles::notation::parse_size(&text).unwrap_or(Shape::new(2, 2).expect("2x2 is a shape"));
    if let Ok(goal) = tiles::notation::parse_goal(&text, shape) {
        assert_eq!(goal.shape(), shape);
    }
    if let Ok(costs) = tiles::notation::parse_tile_costs(&text, shape) {
        assert_eq!(
            tiles::notation::parse_tile_costs(&costs.to_string(), shape),
            Ok(costs)
        );
    }
}

fn check_diagnostic(diagnostic: &Diagnostic) {
    assert!(!diagnostic.to_string().contains(char::is_control));
    assert!(
        diagnostic.render().len() < 10_000,
        "a message repeats a long text"
    );
}
