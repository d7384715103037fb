//! The list that `--fields` takes.

use std::fmt;

use tiles::diagnostic::{did_you_mean, quoted};
use tiles::notation::Blank;
use tiles::{Diagnostic, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Id,
    Start,
    Goal,
    Costs,
    TileCosts,
    Expect,
    Side,
    Width,
    Height,
    Size,
    StartPlaces,
    GoalPlaces,
    Skip,
}

/// In the order of [`Field`].
const NAMES: [(Field, &str); 13] = [
    (Field::Id, "id"),
    (Field::Start, "start"),
    (Field::Goal, "goal"),
    (Field::Costs, "costs"),
    (Field::TileCosts, "tile_costs"),
    (Field::Expect, "expect"),
    (Field::Side, "side"),
    (Field::Width, "width"),
    (Field::Height, "height"),
    (Field::Size, "size"),
    (Field::StartPlaces, "start_places"),
    (Field::GoalPlaces, "goal_places"),
    (Field::Skip, "skip"),
];

impl Field {
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn gives_shape(self) -> bool {
        matches!(self, Self::Side | Self::Width | Self::Height | Self::Size)
    }

    /// Whether any word at all can be its value.
    pub fn takes_any_word(self) -> bool {
        matches!(self, Self::Id | Self::Skip)
    }

    /// Whether its number of words depends on the shape.
    fn needs_shape(self) -> bool {
        !self.gives_shape() && !self.takes_any_word() && self != Self::Expect
    }

    /// The field that says the same thing in the plainest way.
    fn meaning(self) -> Self {
        match self {
            Self::StartPlaces => Self::Start,
            Self::GoalPlaces => Self::Goal,
            Self::TileCosts => Self::Costs,
            Self::Side | Self::Size => Self::Width,
            other => other,
        }
    }
}

/// All that it takes to read a file as words. Displays as the flags that declare it.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Whether the number of entries comes first.
    pub is_counted: bool,
    pub fields: Vec<Field>,
    pub size: Option<Shape>,
    pub blank: Option<Blank>,
}

impl Layout {
    pub fn parse(
        list: &str,
        size: Option<Shape>,
        blank: Option<Blank>,
    ) -> Result<Self, Diagnostic> {
        let refuse = |cause: String, fix: &str| {
            Err(Diagnostic::error(format!("--fields {cause}")).with_fix(fix))
        };
        let list = list.trim().to_lowercase().replace('-', "_");
        let (is_counted, list) =
            (list.strip_prefix("count:")).map_or((false, &*list), |rest| (true, rest));
        let mut fields: Vec<Field> = Vec::new();
        for name in list.split(',').map(str::trim) {
            let Some(&(field, _)) = NAMES.iter().find(|(_, known)| *known == name) else {
                let names = NAMES.map(|(_, name)| name);
                let all = format!(
                    "the fields are {}, and the list may start with count:",
                    names.join(", ")
                );
                return refuse(
                    format!("has no field {}", quoted(name)),
                    &did_you_mean(name, names).unwrap_or(all),
                );
            };
            let twin = fields
                .iter()
                .find(|other| other.meaning() == field.meaning());
            if let Some(twin) = twin.filter(|_| field != Field::Skip) {
                return refuse(
                    format!("has both {} and {name}", twin.name()),
                    "keep one, and write skip for a word that is not needed",
                );
            }
            if field.gives_shape() && fields.iter().any(|other| other.needs_shape()) {
                return refuse(
                    format!("has {name} after the words that it counts"),
                    "write skip in its place, and give --size",
                );
            }
            fields.push(field);
        }
        if !fields.iter().any(|field| field.meaning() == Field::Start) {
            return refuse(
                "has no start".to_owned(),
                "add start or start_places where the board stands",
            );
        }
        Ok(Self {
            is_counted,
            fields,
            size,
            blank,
        })
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.iter().any(|own| own.meaning() == field)
    }

    pub fn gives_shape(&self) -> bool {
        self.fields.iter().any(|field| field.gives_shape())
    }

    /// `count:start,goal`.
    pub fn list(&self) -> String {
        let names: Vec<&str> = self.fields.iter().map(|field| field.name()).collect();
        format!(
            "{}{}",
            if self.is_counted { "count:" } else { "" },
            names.join(",")
        )
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--fields {}", self.list())?;
        if let Some(size) = self.size {
            write!(f, " --size {size}")?;
        }
        match &self.blank {
            None => Ok(()),
            Some(Blank::First) => write!(f, " --blank first"),
            Some(Blank::Last) => write!(f, " --blank last"),
            Some(Blank::Symbol(symbol)) if symbol.chars().all(char::is_alphanumeric) => {
                write!(f, " --blank {symbol}")
            }
            Some(Blank::Symbol(symbol)) => {
                write!(f, " --blank '{}'", symbol.replace('\'', r"'\''"))
            }
        }
    }
}
