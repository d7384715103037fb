//! The words that flags take for the library's enums, which know nothing of the command line.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::notation::answer::Mover;
use crate::solve::Algorithm;
use crate::{generate, sets};

macro_rules! choices {
    ($kind:ty { $($variant:ident: $name:expr, $help:literal $(, also $aliases:expr)?;)+ }) => {
        impl ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),+]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name).help($help)$(.aliases($aliases))?),+
                })
            }
        }
    };
}

choices!(Algorithm {
    Auto: Self::Auto.name(), "Dijkstra up to 9 cells, and above that the informed search that suits the prices";
    Dijkstra: Self::Dijkstra.name(), "Uninformed search in order of cost";
    AStar: Self::AStar.name(), "A* from the start, with pattern databases";
    Bidirectional: Self::Bidirectional.name(), "BAE* from both ends, with pattern databases";
    DepthFirst: Self::DepthFirst.name(), "Iterative deepening with pattern databases, in little memory";
});

choices!(sets::Format {
    Toml: "toml", "A TOML file with a table for each puzzle";
    Csv: "csv", "A table with any separator, or a workbook", also ["tsv", "table"];
    Lines: "lines", "One board or command line a line";
    Grids: "grids", "Grids split by empty lines";
    SizeAndGrid: "size-and-grid", "A size, and then a grid";
    CountAndGrids: "count-and-grids", "A count, and then that many grids";
});

choices!(generate::Format {
    Toml: "toml", "A table for each puzzle, under the command that makes the set again";
    Csv: "csv", "A row for each puzzle";
});

choices!(Mover {
    Blank: "blank", "The way that the blank goes";
    Tile: "tile", "The way that the tile goes";
});
