//! Fills in a site's export: only the rows that we marked, and never on a doubtful match.

use std::path::Path;

use formats::source::file_name;
use tiles::Diagnostic;

use super::export::{Export, Line, Wanted, number};
use super::file::{Format, read_export};
use super::site::Site;
use crate::marks::Total;
use crate::roster::{Identity, Match, Roster, tell_apart};

/// How our comments start, by which they are told from the instructor's.
const COMMENT: &str = "Marked by puzzlebatch:";

pub struct Gradebook {
    export: Export,
    format: Format,
    /// One for each of the export's lines.
    roster: Roster,
    groups: Roster,
    /// The lines of each of `groups`.
    members: Vec<Vec<usize>>,
}

/// The lines that a submission belongs to.
pub enum Owners<'a> {
    Student(Match),
    Group(&'a [usize]),
}

impl Gradebook {
    pub fn read(path: &Path, wanted: &Wanted, encoding: Option<&str>) -> Result<Self, Diagnostic> {
        let unknown = || {
            Diagnostic::error("this is no gradebook of Canvas, Moodle, Blackboard or Brightspace")
                .with_fix("give the file that the site exports (from Moodle, the assignment's grading worksheet), or give a class list as --roster")
                .in_file(&file_name(path))
        };
        read_export(path, wanted, encoding)?
            .map(Self::new)
            .ok_or_else(unknown)
    }

    fn new((export, format): (Export, Format)) -> Self {
        let mut people: Vec<Identity> = export
            .lines
            .iter()
            .map(|line| line.student.clone())
            .collect();
        tell_apart(&mut people);
        let (mut groups, mut members) = (Roster::default(), Vec::new());
        for column in 0..export.lines[0].groups.len() {
            let known = members.len();
            let names = export.lines.iter().map(|line| &line.groups[column]);
            for (at, name) in names.enumerate().filter(|(_, name)| !name.is_empty()) {
                let group =
                    (groups.named(name)).unwrap_or_else(|| groups.push(Identity::named(name)));
                members.resize(groups.people().len(), Vec::new());
                if group >= known {
                    members[group].push(at);
                }
            }
        }
        Self {
            export,
            format,
            roster: Roster::new(people),
            groups,
            members,
        }
    }

    pub fn site(&self) -> Site {
        self.export.site
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn line(&self, at: usize) -> &Line {
        &self.export.lines[at]
    }

    /// The heading of the column that is filled in.
    pub fn heading(&self) -> &str {
        &self.export.head[0][self.export.mark_at]
    }

    /// The mark that the export has on a line.
    pub fn mark(&self, at: usize) -> Option<f64> {
        number(&self.line(at).cells[self.export.mark_at])
    }

    /// The most that the site's assignment is worth.
    pub fn maximum(&self) -> Option<f64> {
        number(self.export.maximum.as_deref()?)
    }

    /// A group's id may well be some participant's too, so only the name tells the two apart.
    pub fn owners(&self, student: &Identity) -> Owners<'_> {
        let (own, name) = (
            self.roster.find(student),
            Identity::named(student.own_name()),
        );
        let candidates = match self.groups.find(&name) {
            Match::None => return Owners::Student(own),
            _ if matches!(own, Match::One(at) if self.roster.find(&name).places().contains(&at)) => {
                return Owners::Student(own);
            }
            Match::One(group) if student.site_id.is_some() => {
                return Owners::Group(&self.members[group]);
            }
            // Moodle's default group has no id. Its members did not choose to work together.
            Match::One(group) => self.members[group].clone(),
            Match::Doubtful(groups) => groups
                .iter()
                .flat_map(|&at| &self.members[at])
                .copied()
                .collect(),
        };
        Owners::Student(Match::Doubtful(candidates))
    }

    /// The upload, with these lines and their marks. A new assignment is worth `most`.
    pub fn write(&self, marked: &[(usize, Total)], most: f64) -> anyhow::Result<Vec<u8>> {
        let Export {
            mark_at,
            comment_at,
            maximum,
            decimal_mark: point,
            ..
        } = &self.export;
        let written = |points: f64| points.to_string().replace('.', point);
        let mut rows = self.export.head.clone();
        if let (None, [_, points_possible]) = (maximum, &mut rows[..]) {
            points_possible[*mark_at] = written(most);
        }
        for &(line, total) in marked {
            let mut cells = self.export.lines[line].cells.clone();
            cells[*mark_at] = written(total.points);
            if let Some(comment) = comment_at.map(|at| &mut cells[at])
                && (comment.is_empty() || is_ours(comment))
            {
                let (points, most) = (written(total.points), written(total.max_points));
                *comment = format!("{COMMENT} {points} of {most}.");
            }
            rows.push(cells);
        }
        self.format.write(&rows, *comment_at)
    }
}

/// Whether a comment is one of ours, with nothing added to it.
fn is_ours(comment: &str) -> bool {
    let figures = comment
        .strip_prefix(COMMENT)
        .map(|rest| rest.replace(" of ", ""));
    figures.is_some_and(|figures| !figures.contains(char::is_alphabetic))
}
