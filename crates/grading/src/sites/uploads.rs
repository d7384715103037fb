//! A class's marks, set against its class list and its site's gradebook.

use std::collections::HashMap;

use super::export::Wanted;
use super::gradebook::{Gradebook, Owners};
use super::moodle::feedback_zip;
use super::site::Site;
use crate::marks::{Feedback, Marks, Settings, Student, Total};
use crate::roster::{Identity, Match, Roster, make_names_unique, read_class_list};

const UPLOAD: &str = "upload.csv";
const FEEDBACK: &str = "feedback.zip";
/// How many names an alert lists.
const MOST_LISTED: usize = 10;

#[derive(Default)]
pub struct Uploads {
    class_list: Option<Roster>,
    pub gradebook: Option<Gradebook>,
    scale_to: Option<f64>,
}

impl Uploads {
    /// Reads the class list and the export. `titles` are the names that the assignment may have there.
    pub fn read(settings: &Settings, titles: &[&str]) -> anyhow::Result<Self> {
        let wanted = Wanted {
            name: settings.gradebook_column.as_deref(),
            titles,
        };
        anyhow::ensure!(
            wanted.name.is_none() || settings.gradebook.is_some(),
            "--gradebook-column needs --gradebook, the export that has the column"
        );
        let read = |export| Gradebook::read(export, &wanted, settings.reading.encoding.as_deref());
        Ok(Self {
            gradebook: settings.gradebook.as_deref().map(read).transpose()?,
            class_list: settings
                .roster
                .as_deref()
                .map(read_class_list)
                .transpose()?
                .map(Roster::new),
            scale_to: settings.scale_to,
        })
    }

    /// Who is in the class.
    pub fn roster(&self) -> Option<&Roster> {
        self.class_list
            .as_ref()
            .or(self.gradebook.as_ref().map(Gradebook::roster))
    }

    /// Whether the gradebook says that a student's work is late.
    pub fn is_late(&self, student: &Identity) -> bool {
        self.gradebook.iter().any(|it| {
            sure_lines(&self.owners(it, student))
                .iter()
                .any(|&line| it.line(line).is_late)
        })
    }

    /// Those in the class whom none of `people` is or may be, under names that none of those has.
    pub fn absent(&self, mut people: Vec<Identity>) -> Vec<Identity> {
        let (Some(roster), present) = (self.roster().map(Roster::people), people.len()) else {
            return Vec::new();
        };
        let mut is_absent = vec![true; roster.len()];
        for person in &people {
            for at in self.rows_of(person).places() {
                is_absent[at] = false;
            }
        }
        let absent = roster
            .iter()
            .zip(is_absent)
            .filter(|(_, is_absent)| *is_absent);
        people.extend(absent.map(|(person, _)| person.clone()));
        make_names_unique(&mut people);
        people.split_off(present)
    }

    /// Where in the class list, or else the gradebook, a student is or may be. A group is never one row.
    pub fn rows_of(&self, student: &Identity) -> Match {
        let Some(gradebook) = &self.gradebook else {
            return (self.class_list.as_ref()).map_or(Match::None, |list| list.find(student));
        };
        match (&self.class_list, gradebook.owners(student)) {
            (Some(list), Owners::Group(lines)) => {
                let listed = |&line| list.find(&gradebook.line(line).student).places();
                Match::Doubtful(lines.iter().flat_map(listed).collect())
            }
            (Some(list), Owners::Student(_)) => list.find(student),
            (None, Owners::Group(lines)) => Match::Doubtful(lines.to_vec()),
            (None, Owners::Student(found)) => found,
        }
    }

    /// The files for the marks' folder, by name. Whoever is left out of them is named in the marks' alerts.
    pub fn files(&self, marks: &mut Marks<'_>) -> anyhow::Result<Vec<(&'static str, Vec<u8>)>> {
        let mut alerts = Vec::new();
        // A student with no set of their own has only skipped entries, which is not a mark of 0.
        let is_marked = |student: &&Student| {
            let has_set = (student.problem_set.questions.iter()).any(|it| it.puzzle.is_ok());
            !student.is_absent && has_set
                || student
                    .overrides
                    .iter()
                    .any(|(_, it)| it.points().is_some() || it.adjust > 0.0)
        };
        let students: Vec<&Student> = marks.students.iter().filter(is_marked).collect();
        let mut files = Vec::new();
        match (&self.gradebook, &self.class_list) {
            (Some(gradebook), _) => files = self.fill(gradebook, marks, &students, &mut alerts)?,
            (None, Some(list)) => alerts.extend(students.iter().filter_map(|student| {
                let problem = match list.find(&student.identity) {
                    Match::One(_) => return None,
                    Match::Doubtful(places) => {
                        format!("may be {} of the roster", listed(list, &places))
                    }
                    Match::None => "is not on the roster".to_owned(),
                };
                Some(format!("{:?} {problem}", student.identity.name))
            })),
            (None, None) => {}
        }
        marks.alerts.append(&mut alerts);
        Ok(files)
    }

    fn fill(
        &self,
        gradebook: &Gradebook,
        marks: &Marks<'_>,
        students: &[&Student<'_>],
        alerts: &mut Vec<String>,
    ) -> anyhow::Result<Vec<(&'static str, Vec<u8>)>> {
        let (site, file) = (gradebook.site(), UPLOAD);
        let owners: Vec<Owners> = students
            .iter()
            .map(|student| self.owners(gradebook, &student.identity))
            .collect();
        let mut claims: HashMap<usize, usize> = HashMap::new();
        for &line in owners.iter().flat_map(sure_lines) {
            *claims.entry(line).or_default() += 1;
        }
        let (mut marked, mut texts, mut most) = (Vec::new(), Vec::new(), 0.0_f64);
        let (mut feedback, mut pending) = (Feedback::new(marks), Vec::new());
        for (student, owners) in students.iter().zip(&owners) {
            let (name, lines) = (&student.identity.name, sure_lines(owners));
            let mut total = self.scale(marks.total(student));
            most = most.max(total.max_points);
            let limit = gradebook
                .maximum()
                .filter(|&limit| site == Site::Moodle && total.points > limit);
            let problem = match owners {
                Owners::Student(Match::None) => Some(format!("is not in the {site} gradebook")),
                Owners::Student(Match::Doubtful(places)) => {
                    let how = if places.len() > 1 {
                        "fits more than one"
                    } else {
                        "does not surely fit a"
                    };
                    Some(format!(
                        "{how} {site} row: {}",
                        listed(gradebook.roster(), places)
                    ))
                }
                _ if lines.iter().any(|line| claims[line] > 1) => Some(format!(
                    "has the same {site} row as another submission: {}",
                    listed(gradebook.roster(), lines)
                )),
                _ if total.pending > 0.0 => {
                    pending.push(format!(
                        "{name:?} has points pending, so that mark is not in {file}"
                    ));
                    continue;
                }
                _ if limit.is_some_and(|limit| total.max_points > limit) => {
                    Some("has more points than Moodle's maximum".to_owned())
                }
                // The instructor's own total settles a draft.
                _ => lines
                    .iter()
                    .find_map(|&line| gradebook.line(line).exemption)
                    .filter(|why| !why.contains("draft") || student.overrides.total.is_none())
                    .map(str::to_owned),
            };
            if student.is_late && student.late_penalty == 0.0 && site == Site::Moodle {
                alerts.push(format!(
                    "{name:?} handed in late, says Moodle; --late-penalty takes points off"
                ));
            }
            if let Some(problem) = problem {
                alerts.push(format!("{name:?} {problem}, so that mark is not in {file}"));
                continue;
            }
            if let Some(limit) = limit {
                let points = std::mem::replace(&mut total.points, limit);
                alerts.push(format!("{name:?} has {points} with extra credit, but {file} gives {limit}, the most that Moodle takes"));
            }
            marked.extend(lines.iter().map(|&line| (line, total)));
            if site == Site::Moodle {
                let mut text = Vec::new();
                feedback.write(&mut text, student)?;
                let is_group = matches!(owners, Owners::Group(_));
                texts.push((
                    if is_group {
                        &student.identity
                    } else {
                        &gradebook.line(lines[0]).student
                    },
                    text,
                ));
            }
        }
        if let Some(maximum) = gradebook
            .maximum()
            .filter(|&maximum| !students.is_empty() && differ(maximum, most))
        {
            alerts.insert(0, format!(
                "the {site} assignment is out of {maximum}, but the marks in {file} are out of {most}; give --scale-to {maximum}, or make the two agree, before you upload"
            ));
        }
        marked.sort_by_key(|&(line, _)| line);
        alerts.extend(replaced_marks(gradebook, &marked, file));
        // These may be many, and `review.csv` has them too.
        alerts.append(&mut pending);
        let mut files = vec![(file, gradebook.write(&marked, most)?)];
        if site == Site::Moodle {
            files.push((FEEDBACK, feedback_zip(&texts)?));
        }
        Ok(files)
    }

    /// A class list may know more of a student, such as whose a GitHub login is.
    fn owners<'a>(&self, gradebook: &'a Gradebook, student: &Identity) -> Owners<'a> {
        if let Some(list) = self
            .class_list
            .as_ref()
            .filter(|_| student.site_id.is_none())
            && let Match::One(at) = list.find(student)
        {
            let listed = &list.people()[at];
            let found = gradebook.owners(listed);
            if listed.github_login.is_some() || matches!(found, Owners::Student(Match::One(_))) {
                return found;
            }
        }
        gradebook.owners(student)
    }

    fn scale(&self, total: Total) -> Total {
        self.scale_to.map_or(total, |most| Total {
            points: total.scaled_to(most),
            max_points: most,
            ..total
        })
    }
}

/// Someone may have given them on the site.
fn replaced_marks(gradebook: &Gradebook, marked: &[(usize, Total)], file: &str) -> Option<String> {
    let change = |&(line, Total { points, .. }): &(usize, Total)| {
        let old = gradebook.mark(line).filter(|old| differ(*old, points))?;
        Some(format!(
            "{} from {old} to {points}",
            gradebook.line(line).student
        ))
    };
    let changes: Vec<String> = marked.iter().filter_map(change).collect();
    (!changes.is_empty()).then(|| {
        let changes = some_of(changes.into_iter(), ", ");
        format!("{file} changes marks that the export has: {changes}; to keep one, give it as --overrides")
    })
}

/// Sites show two decimals.
fn differ(one: f64, other: f64) -> bool {
    (one - other).abs() > 0.0051
}

fn sure_lines<'a>(owners: &'a Owners) -> &'a [usize] {
    match owners {
        Owners::Student(Match::One(line)) => std::slice::from_ref(line),
        Owners::Student(_) => &[],
        Owners::Group(lines) => lines,
    }
}

fn listed(roster: &Roster, places: &[usize]) -> String {
    some_of(
        places.iter().map(|&at| roster.people()[at].to_string()),
        " or ",
    )
}

fn some_of(items: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let more = (items.len() > MOST_LISTED).then(|| format!("{} more", items.len() - MOST_LISTED));
    let items: Vec<String> = items.take(MOST_LISTED).chain(more).collect();
    items.join(separator)
}
