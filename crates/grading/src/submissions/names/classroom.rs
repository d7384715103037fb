//! GitHub Classroom, as `gh classroom clone student-repos` leaves it: a checkout for each student
//! in `<slug>-submissions/<slug>-<login>/`.

use super::label::Label;
use crate::submissions::entry::Entry;

pub fn labels(folder: &str, entries: &[Entry]) -> Vec<Option<Label>> {
    let label = |entry: &Entry| {
        let rest = entry
            .name
            .strip_prefix(folder.strip_suffix("-submissions")?)?;
        let login = rest
            .strip_prefix('-')
            .filter(|login| !login.is_empty() && entry.is_folder())?;
        Some(Label::of(login, None, ""))
    };
    entries.iter().map(label).collect()
}
