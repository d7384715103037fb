//! Finds the answer files, and tells tables from plain text.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use walkdir::{DirEntry, WalkDir};

use super::Class;
use super::header::{self, Header};
use super::mend::{table_of, without_stray_zeros};
use super::submission::Place;
use super::unheaded;
use crate::files::{Source, Table, read_text};
use crate::sets::read_table;

/// One student's file may be this large, and larger still for each entry.
const STUDENT_BYTES: u64 = 16 << 20;
const BYTES_AN_ENTRY: u64 = 2 << 10;
/// Lines that a program may print besides its answers.
const SPARE_LINES: usize = 100_000;
const MAX_SHEETS: usize = 20;

#[derive(Debug)]
pub struct AnswerFile {
    pub path: PathBuf,
    /// Whose answers these are, unless a column says otherwise.
    pub(super) student: String,
}

impl AnswerFile {
    pub(super) fn name(&self) -> String {
        match self.path.file_name() {
            Some(name) if name != "-" => name.to_string_lossy().into_owned(),
            _ => "stdin".to_owned(),
        }
    }
}

/// The files that `paths` name or hold, in order, less litter and what `is_ours` claims.
pub fn find_files(
    paths: &[PathBuf],
    is_ours: impl Fn(&Path) -> bool,
) -> anyhow::Result<Vec<AnswerFile>> {
    let mut found = Vec::new();
    for path in paths {
        let cannot_read = || format!("cannot read the answers in {}", path.display());
        if path.as_os_str() == "-" || !fs::metadata(path).with_context(cannot_read)?.is_dir() {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        let is_wanted =
            |entry: &DirEntry| entry.depth() == 0 || !is_litter(entry) && !is_ours(entry.path());
        for entry in WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_wanted)
        {
            let path = entry.with_context(cannot_read)?.into_path();
            // A pipe would never end. A broken link is a hand-in that cannot be read.
            if path.is_file() || !path.exists() {
                found.push(path);
            }
        }
        if found.len() == before {
            bail!("there are no answer files in {}", path.display());
        }
    }
    let mut seen = HashSet::new();
    found.retain(|path| seen.insert((real_folder(path), path.file_name().map(ToOwned::to_owned))));
    Ok(name_students(found))
}

fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || matches!(&*name, "__macosx" | "thumbs.db" | "desktop.ini")
}

fn real_folder(file: &Path) -> PathBuf {
    let folder = Path::new(".").join(file.parent().unwrap_or(file));
    fs::canonicalize(&folder).unwrap_or(folder)
}

/// A file's stem is its student. Files of one stem in different folders are different students,
/// who are told apart by the folders.
fn name_students(paths: Vec<PathBuf>) -> Vec<AnswerFile> {
    let stem = |path: &Path| match path.file_stem() {
        Some(stem) if path.as_os_str() != "-" => stem.to_string_lossy().trim().to_owned(),
        _ => "stdin".to_owned(),
    };
    let mut folders: HashMap<String, HashSet<PathBuf>> = HashMap::new();
    for path in &paths {
        folders
            .entry(stem(path))
            .or_default()
            .insert(real_folder(path));
    }
    let shared_depth = |folders: &HashSet<PathBuf>| {
        let first = folders.iter().next().cloned().unwrap_or_default();
        let shared = |folder: &PathBuf| {
            folder
                .iter()
                .zip(&first)
                .take_while(|(a, b)| a == b)
                .count()
        };
        folders.iter().map(shared).min().unwrap_or_default()
    };
    let depths: HashMap<&String, usize> = folders
        .iter()
        .map(|(stem, folders)| (stem, shared_depth(folders)))
        .collect();
    let name = |path: PathBuf| {
        let (stem, folder) = (stem(&path), real_folder(&path));
        let mut parts: Vec<_> = folder
            .iter()
            .skip(depths[&stem])
            .map(|part| part.to_string_lossy())
            .collect();
        // `student-1/answers.txt` is student-1's.
        if parts.is_empty() || !matches!(&*stem.to_lowercase(), "answer" | "answers") {
            parts.push(stem.into());
        }
        AnswerFile {
            student: parts.join("/"),
            path,
        }
    };
    paths.into_iter().map(name).collect()
}

impl Class<'_> {
    pub(super) fn read_file(&mut self, file: &AnswerFile, number: u32) {
        if let Err(why) = self.try_file(file, number) {
            let student = self.enrol(&file.student);
            let submission = &mut self.submissions[student];
            submission.remarks.add(|| why.clone());
            submission.broken = Some(why);
        }
    }

    fn try_file(&mut self, file: &AnswerFile, number: u32) -> Result<(), String> {
        self.refuse_oversized(file)?;
        let source = match read_text(&file.path) {
            Ok(source) => source,
            Err(_) if file.path.is_file() => match without_stray_zeros(file) {
                Some(source) => source,
                None => return self.read_workbook(file, number),
            },
            Err(error) => return Err(error.to_string()),
        };
        // Only the top is split at first: plain text may be anything but a table.
        let top: String = source
            .text
            .split_inclusive('\n')
            .take(header::MAX_LINES)
            .collect();
        let top = Source::decode(&source.name, top.into_bytes()).and_then(table_of);
        if top
            .as_ref()
            .is_ok_and(|top| Header::find(top, &self.ids).is_some())
        {
            let table = table_of(source).map_err(|error| error.to_string())?;
            let header = Header::find(&table, &self.ids);
            let header =
                header.ok_or_else(|| format!("{}: its rows do not fit its header", file.name()))?;
            self.read_rows(&table, &header, &file.student, number);
            return Ok(());
        }
        self.warnings
            .extend(top.ok().and_then(|top| unheaded::warning(&top, &self.ids)));
        self.read_lines(file, number, source.text.lines().zip(1..))
    }

    /// Only a file that holds a whole class, or a whole run, is read whatever its size.
    fn refuse_oversized(&self, file: &AnswerFile) -> Result<(), String> {
        let limit = STUDENT_BYTES + BYTES_AN_ENTRY * self.ids.entries() as u64;
        if !fs::metadata(&file.path).is_ok_and(|metadata| metadata.len() > limit) {
            return Ok(());
        }
        let mut top = Vec::new();
        let read = File::open(&file.path).and_then(|file| file.take(8 << 10).read_to_end(&mut top));
        // Without its zeros, UTF-16 is close enough to ASCII.
        top.retain(|&byte| byte != 0);
        let top = String::from_utf8_lossy(&top).to_lowercase();
        let is_shared = ["student", "name", "mail", "status"]
            .iter()
            .any(|header| top.contains(header));
        if read.is_err() || is_shared || top.starts_with("pk\x03\x04") {
            return Ok(());
        }
        Err(format!(
            "{}: it is larger than the limit of {} MiB for one student's answers; hand in the answers alone",
            file.name(),
            limit >> 20
        ))
    }

    /// Reads the first sheet that has a header, or else the first as lines of text.
    fn read_workbook(&mut self, file: &AnswerFile, number: u32) -> Result<(), String> {
        let sheet = |sheet: usize| read_table(&file.path, Some(&sheet.to_string())).ok();
        let mut sheets: Vec<Table> = match read_table(&file.path, None) {
            Ok(only) => vec![only],
            Err(error) if sheet(1).is_none() => return Err(error.to_string()),
            Err(_) => (1..=MAX_SHEETS)
                .filter_map(sheet)
                .filter(|table| table.rows().len() > 0)
                .collect(),
        };
        let chosen = sheets
            .iter()
            .position(|table| Header::find(table, &self.ids).is_some());
        if sheets.len() > 1 {
            let (name, which) = (file.name(), chosen.unwrap_or(0) + 1);
            self.warnings.push(format!("{name}: of its filled sheets only number {which} was read; save any other that holds answers as a file of its own"));
        }
        let Some(table) = sheets.drain(..).nth(chosen.unwrap_or(0)) else {
            return Err(format!("{}: the workbook is empty", file.name()));
        };
        if let Some(header) = Header::find(&table, &self.ids) {
            self.read_rows(&table, &header, &file.student, number);
            return Ok(());
        }
        self.warnings.extend(unheaded::warning(&table, &self.ids));
        let rows = table.rows().map(|row| {
            (
                row.cells().collect::<Vec<_>>().join("\t"),
                row.line() as u32,
            )
        });
        let rows: Vec<_> = rows.collect();
        self.read_lines(
            file,
            number,
            rows.iter().map(|(text, line)| (text.as_str(), *line)),
        )
    }

    fn read_lines<'t>(
        &mut self,
        file: &AnswerFile,
        number: u32,
        lines: impl Iterator<Item = (&'t str, u32)> + Clone,
    ) -> Result<(), String> {
        let (count, entries) = (lines.clone().count(), self.ids.entries());
        if count > SPARE_LINES + 10 * entries {
            return Err(format!(
                "{}: it has {count} lines, far more than the set has entries; write one answer a line",
                file.name()
            ));
        }
        let student = self.enrol(&file.student);
        for (text, line) in lines.filter(|(text, _)| !is_comment(text)) {
            self.submissions[student]
                .add_listed(without_bullet(text).into(), Place { file: number, line });
        }
        Ok(())
    }
}

fn without_bullet(line: &str) -> &str {
    let line = line.trim();
    line.strip_prefix(['-', '–', '•'])
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .map_or(line, str::trim_start)
}

/// `#3: 130` is an answer with its number.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("//")
        || line
            .strip_prefix('#')
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}
