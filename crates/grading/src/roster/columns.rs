//! The columns of a class list or an export that say who a student is.

use formats::Row;
use tiles::characters::header_name;

use super::identity::Identity;
use super::name::tidy;

#[derive(Default)]
pub struct IdentityColumns {
    /// Joined by spaces, they are the name.
    pub name: Vec<usize>,
    pub site_id: Option<usize>,
    pub student_number: Option<usize>,
    pub login: Option<usize>,
    pub email: Option<usize>,
    /// In GitHub Classroom's roster: the login, and whatever the instructor knows its owner by.
    pub github: Option<(usize, Option<usize>)>,
}

const LOGINS: &str = "username sisloginid login loginid netid userid";
const NUMBERS: &str = "sisuserid orgdefinedid studentid studentnumber idnumber";

/// The first of the columns that the header has. `names` are split by spaces, and spelled as
/// [`header_name`] does.
pub fn column_named(header: Row, names: &str) -> Option<usize> {
    let cells: Vec<String> = header.cells().map(header_name).collect();
    (names.split(' ')).find_map(|name| cells.iter().position(|cell| cell == name))
}

impl IdentityColumns {
    /// All but the name, by their English headings. Addresses are known by their look too.
    pub fn of(header: Row, rows: &[Row]) -> Self {
        let column = |names| column_named(header, names);
        let is_canvas = column("sisuserid sisloginid").is_some()
            || header.cells().take(3).eq(["Student", "ID", "Section"]);
        let login = column(LOGINS);
        let is_address = |cell: &str| cell.contains('@') && !cell.contains(' ');
        let has_addresses = |&at: &usize| {
            let mut cells = rows
                .iter()
                .map(|row| row.get(at))
                .filter(|cell| !cell.is_empty())
                .peekable();
            Some(at) != login && cells.peek().is_some() && cells.all(is_address)
        };
        let participants = column("identifier").filter(|&at| {
            rows.iter()
                .all(|row| row.get(at).starts_with("Participant "))
        });
        let github = column("githubusername").map(|login| (login, column("identifier")));
        let other_id = column("id identifier")
            .filter(|_| !is_canvas && participants.is_none() && github.is_none());
        Self {
            name: Vec::new(),
            site_id: column("id").filter(|_| is_canvas).or(participants),
            student_number: column(NUMBERS).or(other_id),
            login,
            github,
            email: column("email emailaddress studentemail")
                .or_else(|| (0..header.width()).find(has_addresses)),
        }
    }

    pub fn identity(&self, row: Row) -> Identity {
        let cell = |column: Option<usize>| {
            // Brightspace puts `#` before an identifier, and a spreadsheet may put `.0` after one.
            let text = row.get(column?).trim_start_matches('#');
            let number = text
                .strip_suffix(".0")
                .filter(|number| number.parse::<u64>().is_ok());
            Some(number.unwrap_or(text).to_owned()).filter(|text| !text.is_empty())
        };
        let name: Vec<&str> = self.name.iter().map(|&column| row.get(column)).collect();
        // Moodle writes `Participant 7`, in the user's language.
        let number = |id: String| {
            id.trim_start_matches(|c: char| !c.is_ascii_digit())
                .to_owned()
        };
        Identity {
            site_id: cell(self.site_id).map(number).filter(|id| !id.is_empty()),
            student_number: cell(self.student_number),
            login: cell(self.login),
            email: cell(self.email),
            github_login: cell(self.github.map(|(login, _)| login)),
            full_name: cell(self.github.and_then(|(_, known_as)| known_as)),
            ..Identity::named(tidy(&name.join(" ")))
        }
    }

    pub fn all(&self) -> impl Iterator<Item = usize> {
        let others = [self.site_id, self.student_number, self.login, self.email];
        self.name
            .iter()
            .copied()
            .chain(others.into_iter().flatten())
    }
}
