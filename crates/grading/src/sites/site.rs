//! The course sites that we know.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Classroom,
    /// The files are named after the students, and by no site.
    None,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
            Self::Blackboard => "Blackboard",
            Self::Brightspace => "Brightspace",
            Self::Classroom => "GitHub Classroom",
            Self::None => "no site",
        })
    }
}
