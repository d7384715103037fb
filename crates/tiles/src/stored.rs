//! How `serde` writes and reads puzzles and their results.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::notation::{parse_board, parse_puzzle};
use crate::{Amount, Board, Puzzle};

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer)?
            .to_string()
            .parse()
            .map_err(de::Error::custom)
    }
}

/// As text, such as `1 2/3 _`.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_board(&String::deserialize(deserializer)?, None).map_err(de::Error::custom)
    }
}

/// The keys of an entry of a set.
#[derive(Serialize, Deserialize)]
struct Entry {
    start: String,
    goal: String,
    tile_costs: String,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Entry {
            start: self.start().to_string(),
            goal: self.goal().to_string(),
            tile_costs: self.costs().before_rounding(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = Entry::deserialize(deserializer)?;
        parse_puzzle(&entry.start, &entry.goal, &entry.tile_costs).map_err(de::Error::custom)
    }
}
