//! From a folder or a zip to its students.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use bytesize::ByteSize;
use formats::source::stem;
use tiles::diagnostic::counted;

use super::entry::Entry;
use super::file_names::{has_extension, is_unreadable_archive, is_version_of};
use super::names::{SiteHint, SiteName, recognise};
use super::submission::{Submission, gather};
use crate::roster::NameKey;
use crate::sites::Site;

/// What a class handed in.
#[derive(Default)]
pub struct Download {
    pub site: Option<Site>,
    /// In order of name.
    pub submissions: Vec<Submission>,
    /// For the instructor.
    pub warnings: Vec<String>,
    /// What may change a mark, and so belongs in the summary.
    pub alerts: Vec<String>,
}

/// The most that a download may hold.
const MOST_BYTES: u64 = 4 << 30;
const MOST_FILES: usize = 200_000;

/// How to tell a program from the other files that lie around. It is empty for answers.
#[derive(Clone, Default)]
pub struct Sources {
    /// The file that the task or the commands ask for.
    pub main_file: String,
    pub extensions: Vec<String>,
}

impl Sources {
    pub fn has(&self, path: &Path) -> bool {
        (self.extensions.iter()).any(|extension| has_extension(path, extension))
    }

    fn include(&self, entry: &Entry) -> bool {
        self.has(entry.name.as_ref())
    }

    /// Whether the program is `outside` a zip, and not `inside` it.
    pub(super) fn is_data<'a>(
        &self,
        mut outside: impl Iterator<Item = &'a PathBuf> + Clone,
        mut inside: impl Iterator<Item = &'a PathBuf>,
    ) -> bool {
        let is_main = |path: &PathBuf| {
            is_version_of(
                &path.file_name().unwrap_or_default().to_string_lossy(),
                &self.main_file,
            )
        };
        outside.clone().any(is_main)
            || outside.any(|path| self.has(path)) && !inside.any(|path| self.has(path))
    }

    fn may_be_work(&self, entry: &Entry) -> bool {
        !is_loose(entry) || self.include(entry) || is_unreadable_archive(entry.name.as_ref())
    }

    fn is_main(&self, entry: &Entry) -> bool {
        is_loose(entry) && is_version_of(&entry.name, &self.main_file)
    }

    /// Whether an entry looks like a whole submission, and not like a folder inside one.
    fn is_whole(&self, entry: &Entry) -> bool {
        if entry.is_folder() {
            return entry
                .files()
                .flatten()
                .any(|(_, file)| self.is_whole(&file) || self.is_main(&file));
        }
        let has_source = |zip: Entry| zip.files().flatten().any(|(_, file)| self.include(&file));
        !is_loose(entry)
            && (entry.is_zipped()
                || Entry::of_zip(&entry.place, &mut Vec::new()).map_or(true, has_source))
    }

    /// Why these entries may be the parts of one program, and not a class.
    fn doubt_class(&self, entries: &[Entry]) -> Option<String> {
        const PARTS: [&str; 8] = [
            "src", "lib", "bin", "test", "tests", "docs", "include", "build",
        ];
        if let Some(part) = entries
            .iter()
            .find(|it| it.is_folder() && PARTS.contains(&&*it.name.to_lowercase()))
        {
            return Some(format!("it has a folder {}", part.name));
        }
        let wholes = || entries.iter().filter(|it| self.is_whole(it));
        if let (Some(main), Some(other), None) = (
            entries.iter().find(|it| self.is_main(it)),
            wholes().next(),
            wholes().nth(1),
        ) {
            return Some(format!("it has both {} and {}", main.name, other.name));
        }
        let loose: Vec<&Entry> = entries
            .iter()
            .filter(|it| is_loose(it) && self.include(it))
            .collect();
        let stems: HashMap<String, &str> =
            loose.iter().map(|it| (stem(&it.name), &*it.name)).collect();
        loose.iter().find_map(|entry| {
            let code = String::from_utf8_lossy(&entry.read(1 << 20).ok()?).into_owned();
            let imports = code.lines().filter(|line| {
                ["import ", "from ", "#include \"", "new "]
                    .iter()
                    .any(|it| line.contains(it))
            });
            let mut words =
                imports.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
            let used =
                words.find_map(|word| stems.get(word).filter(|name| **name != entry.name))?;
            Some(format!("{} uses {used}", entry.name))
        })
    }
}

impl Download {
    /// The students' files of answers, if `path` is a zip, or a folder or a file that a site named.
    /// What `is_ours` claims, such as the set, is nobody's work.
    pub fn of_answers(
        path: &Path,
        hint: &SiteHint,
        is_ours: impl Fn(&Path) -> bool,
    ) -> anyhow::Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        let mut warnings = Vec::new();
        let root = open_root(path, &mut warnings)?;
        let download =
            match Self::of_site(path, &root, &Sources::default(), hint, |_| true, is_ours)? {
                Some(download) => download,
                None if root.is_zipped() => {
                    let mut entries = root.children()?;
                    if let [only] = &entries[..]
                        && only.children()?.len() > 1
                    {
                        entries = only.children()?;
                    }
                    // `student-1.zip` with its `answers.txt` is student-1's.
                    if let [only] = &entries[..]
                        && is_loose(only)
                        && matches!(
                            &*SiteName::plain(only).student.name.to_lowercase(),
                            "answer" | "answers"
                        )
                    {
                        entries = vec![root];
                    }
                    Self::of_entries(entries, &Sources::default(), |_| true)
                }
                None => return Ok(None),
            };
        download.unless_empty(path, warnings).map(Some)
    }

    /// The students' programs at `path`.
    pub fn of_programs(path: &Path, sources: &Sources, hint: &SiteHint) -> anyhow::Result<Self> {
        fs::metadata(path)
            .with_context(|| format!("cannot read the submissions at {}", path.display()))?;
        let mut warnings = Vec::new();
        let root = open_root(path, &mut warnings)?;
        let is_work = |entry: &Entry| sources.may_be_work(entry);
        let download = match Self::of_site(path, &root, sources, hint, is_work, |_| false)? {
            Some(download) => download,
            None if root.is_folder() => match Self::of_folder(&root, sources, hint)? {
                Some(download) => download,
                None => Self::of_one(path, sources),
            },
            None if sources.include(&root) => Self::of_one(path, sources),
            None => bail!(
                "{} is not a folder, a zip archive or a program; give a folder with one folder or \
                 zip for each student, or a course site's download",
                path.display()
            ),
        };
        download.unless_empty(path, warnings)
    }

    /// Which site it is from, for the instructor to check.
    pub fn describe(&self) -> Option<String> {
        let students = counted(self.submissions.len(), "submission", "submissions");
        Some(format!("read a {} download of {students}", self.site?))
    }

    /// Drops the folders that hold the instructor's own files, where those lie among the students'.
    pub fn leave_out(&mut self, own: &[&Path]) {
        let own: Vec<PathBuf> = own.iter().flat_map(fs::canonicalize).collect();
        let holds_own = |place: PathBuf| own.iter().any(|path| path.starts_with(&place));
        if self.submissions.len() > 1 {
            (self.submissions)
                .retain(|work| !work.places().flat_map(fs::canonicalize).any(holds_own));
        }
    }

    fn of_site(
        path: &Path,
        root: &Entry,
        sources: &Sources,
        hint: &SiteHint,
        may_be_work: impl Fn(&Entry) -> bool,
        is_ours: impl Fn(&Path) -> bool,
    ) -> anyhow::Result<Option<Self>> {
        let mut entries = vec![Entry::on_disk(path)];
        // One student's part of a download may be given by itself.
        let around = Entry::on_disk(std::path::absolute(path)?.parent().unwrap_or(path));
        let mut found =
            recognise(&around.name, &mut entries, hint, &may_be_work)?.filter(|(_, labels)| {
                let is_program = !sources.extensions.is_empty() && !root.is_folder();
                is_program
                    || hint.site == Some(Site::Canvas)
                    || labels.iter().flatten().all(|label| !label.may_be_chance)
            });
        // Zipping a download, or unzipping it, puts one more folder around it.
        let mut folder = root.is_folder().then(|| root.clone());
        for _ in 0..MOST_WRAPPERS {
            let Some(inside) = folder.take().filter(|_| found.is_none()) else {
                break;
            };
            entries = inside.children()?;
            entries.retain(|entry| entry.is_zipped() || !is_ours(&entry.place));
            found = recognise(&inside.name, &mut entries, hint, &may_be_work)?;
            if let [only] = &entries[..] {
                folder = only.is_folder().then(|| only.clone());
            }
        }
        let Some((site, labels)) = found else {
            return Ok(None);
        };
        let (kept, strays): (Vec<_>, Vec<_>) = (entries.into_iter().zip(labels))
            .partition(|(entry, label)| label.is_some() || !is_loose(entry));
        let mut download = Self::new(kept, sources);
        download.site = Some(site);
        for (entry, _) in strays {
            let name = &entry.name;
            if may_be_work(&entry) {
                download.alerts.push(format!(
                    "{name} is not named as {site} names files, and was not marked; if it is a student's work, put it in a folder with their name"
                ));
            } else {
                download.warnings.push(ignored(&entry));
            }
        }
        Ok(Some(download))
    }

    /// The submissions in a folder, or `None` if the folder is itself one student's work.
    fn of_folder(
        folder: &Entry,
        sources: &Sources,
        hint: &SiteHint,
    ) -> anyhow::Result<Option<Self>> {
        let mut entries = folder.children()?;
        if let [only] = &entries[..]
            && only.is_zipped()
        {
            let inner = only.children()?;
            let is_work = |entry: &&Entry| sources.is_whole(entry) || sources.include(entry);
            if !inner.iter().any(|entry| sources.is_main(entry))
                && inner.iter().filter(is_work).count() > 1
            {
                entries = inner;
            }
        }
        let has_main = entries.iter().any(|entry| sources.is_main(entry));
        if has_main && !entries.iter().any(|entry| sources.is_whole(entry)) {
            return Ok(None);
        }
        if let Some(why) = sources.doubt_class(&entries).filter(|_| !hint.is_declared) {
            bail!(
                "{} may be one student's program, since {why}; if it is, put it into a folder of its own and give the folder above, and if it holds a class, add --site none",
                folder.place.display()
            );
        }
        let is_work = |entry: &Entry| !is_loose(entry) || (!has_main && sources.may_be_work(entry));
        Ok(Some(Self::of_entries(entries, sources, is_work)))
    }

    fn of_one(path: &Path, sources: &Sources) -> Self {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Self::new(vec![(Entry::on_disk(&path), None)], sources)
    }

    /// Each entry that `is_work` is named after its student.
    fn of_entries(
        entries: Vec<Entry>,
        sources: &Sources,
        is_work: impl Fn(&Entry) -> bool,
    ) -> Self {
        let (work, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_work);
        Self {
            warnings: others.iter().map(ignored).collect(),
            ..Self::new(
                work.into_iter().map(|entry| (entry, None)).collect(),
                sources,
            )
        }
    }

    fn new(entries: Vec<(Entry, Option<SiteName>)>, sources: &Sources) -> Self {
        let submissions = gather(entries, sources);
        let mut seen = HashMap::new();
        let people = submissions.iter().map(|work| &work.identity);
        let alerts = people.filter(|person| person.site_id.is_none() && person.login.is_none()).filter_map(|person| {
            let other = seen.insert(NameKey::new(person.own_name()), &person.name)?;
            Some(format!(
                "{other:?} and {:?} are marked as two students; if they are one, remove the work that does not count",
                person.name
            ))
        });
        Self {
            alerts: alerts.collect(),
            submissions,
            ..Self::default()
        }
    }

    fn unless_empty(mut self, path: &Path, mut warnings: Vec<String>) -> anyhow::Result<Self> {
        if self.submissions.is_empty() {
            bail!(
                "{} holds no submissions; it needs one folder or zip for each student, or the files \
                 of a course site's download",
                path.display()
            );
        }
        self.warnings.append(&mut warnings);
        Ok(self)
    }
}

/// How many folders deep a download's files are looked for.
const MOST_WRAPPERS: usize = 3;

fn open_root(path: &Path, warnings: &mut Vec<String>) -> anyhow::Result<Entry> {
    if path.is_dir() || !has_extension(path, "zip") {
        return Ok(Entry::on_disk(path));
    }
    let open = |warnings| {
        let root = Entry::of_zip(path, warnings)?;
        let (bytes, files) = root.stated_size();
        anyhow::ensure!(
            bytes <= MOST_BYTES && files <= MOST_FILES,
            "it holds more than {} or {MOST_FILES} files",
            ByteSize(MOST_BYTES)
        );
        Ok(root)
    };
    open(warnings).map_err(|error| {
        anyhow!(
            "cannot unpack {}: {error:#}; download it again, or unpack it and give the folder",
            path.display()
        )
    })
}

/// A file that is neither a folder nor a zip.
fn is_loose(entry: &Entry) -> bool {
    !entry.is_folder() && !has_extension(entry.name.as_ref(), "zip")
}

fn ignored(entry: &Entry) -> String {
    format!("{} is no student's work; ignored", entry.name)
}
