//! Reads one file of answers: as a table if it has a header, and otherwise as plain text.

use formats::table::json::is_json;
use formats::table::load;
use formats::{Source, Table};
use tiles::Diagnostic;

use super::damage::{drop_stray_zeros, table_of};
use super::ids::Ids;
use super::submission::Submission;
use super::table::{Header, Remarks, Unsettled, read_rows};

/// One student's answers may be this large, and larger still for each entry.
const STUDENT_BYTES: usize = 16 << 20;
/// A path takes each tile across the board a few times, and a run's results write it three times.
const BYTES_A_CELL_AND_SIDE: usize = 64;
/// Lines that a program may print besides its answers.
const SPARE_LINES: usize = 100_000;
const LINES_AN_ENTRY: usize = 1_000;
/// How far down a header may be, with lines to spare for cells that hold several.
const TOP_LINES: usize = 200;
const TOP_BYTES: usize = 4 << 20;
const MAX_SHEETS: usize = 20;

pub enum Failure {
    Unreadable(String),
    /// The columns must be declared. Holds the question, and the start of the table.
    Unsettled(String, String),
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Unreadable(error.to_string())
    }
}

pub struct FileReader<'a> {
    pub ids: &'a Ids<'a>,
    /// Each `--column`, as its key and its header.
    pub columns: &'a [(String, String)],
    pub encoding: Option<&'static encoding_rs::Encoding>,
    pub remarks: Remarks,
}

impl FileReader<'_> {
    /// A submission for each student that the file names, and one for what names nobody.
    pub fn read(&mut self, name: &str, mut bytes: Vec<u8>) -> Result<Vec<Submission>, Failure> {
        let limit = self.limit();
        let is_large = bytes.len() > limit;
        drop_stray_zeros(&mut bytes);
        let source = if bytes.starts_with(b"PK\x03\x04") {
            self.sheet(name, &bytes)?
        } else {
            let encoding = self
                .encoding
                .filter(|it| str::from_utf8(&bytes).is_err() && !it.decode(&bytes).2);
            load(name, bytes, None, encoding).map_err(|error| {
                if is_large {
                    self.too_large(name)
                } else {
                    error.into()
                }
            })?
        };
        if !is_json(&source) && !self.has_header(&source) {
            return Ok(vec![self.plain_text(source)?]);
        }
        let table = table_of(source, self.columns)?;
        let header = Header::find(&table, self.ids, self.columns).unwrap_or_else(|| {
            let flags = "--column id=HEADER --column answer=HEADER";
            Err(Unsettled(format!(
                "no column is known to hold the answers; name them with {flags}"
            )))
        });
        let header = header.map_err(|Unsettled(why)| {
            Failure::Unsettled(
                format!("{name}: {why}"),
                top_of(&table.source().text).to_owned(),
            )
        })?;
        let mut submissions = read_rows(&table, &header, self.ids, &mut self.remarks);
        if is_large && submissions.len() < 2 {
            return Err(self.too_large(name));
        }
        for large in submissions.iter_mut().filter(|own| own.text.len() > limit) {
            *large = Submission {
                student: large.student.take(),
                unreadable: Some(self.over_limit(name)),
                ..Submission::of_file(name)
            };
        }
        Ok(submissions)
    }

    /// Only the top is split for this: plain text may be anything but a table.
    fn has_header(&self, source: &Source) -> bool {
        let top = Source::decode(&source.name, top_of(&source.text).into());
        let top = top.and_then(|top| table_of(top, self.columns));
        top.is_ok_and(|top| Header::find(&top, self.ids, self.columns).is_some())
    }

    fn plain_text(&self, source: Source) -> Result<Submission, Failure> {
        let name = source.name.clone();
        if source.text.len() > self.limit() {
            return Err(self.too_large(&name));
        }
        let text = if source.is_sheet() {
            lines_of(&table_of(source, &[])?)
        } else {
            source.text
        };
        let lines = text.lines().count();
        if lines > SPARE_LINES + LINES_AN_ENTRY * self.ids.entries.count() {
            return Err(Failure::Unreadable(format!(
                "{name}: it has {lines} lines, far more than the set has entries; hand in the answers alone"
            )));
        }
        Ok(Submission {
            is_plain_text: true,
            text,
            ..Submission::of_file(&name)
        })
    }

    /// The first sheet that has a header, or else the first that is filled.
    fn sheet(&mut self, name: &str, bytes: &[u8]) -> Result<Source, Failure> {
        let sheet = |sheet: Option<&str>| load(name, bytes.to_vec(), sheet, None);
        let error = match sheet(None) {
            Ok(only) => return Ok(only),
            Err(error) => error,
        };
        let sheets = (1..=MAX_SHEETS).filter_map(|number| sheet(Some(&number.to_string())).ok());
        let mut sheets: Vec<Source> = sheets
            .filter(|sheet| sheet.text.contains(char::is_alphanumeric))
            .collect();
        if sheets.is_empty() {
            return Err(error.into());
        }
        let chosen = sheets
            .iter()
            .position(|sheet| self.has_header(sheet))
            .unwrap_or(0);
        self.remarks.alerts.push(format!(
            "{name}: of its filled sheets only number {} was read; save any other that holds answers as a file of its own",
            chosen + 1
        ));
        Ok(sheets.swap_remove(chosen))
    }

    fn limit(&self) -> usize {
        let puzzles = self.ids.entries.all.iter().filter_map(|asked| asked.puzzle);
        let sizes =
            puzzles.map(|it| it.shape().cells() * it.shape().width().max(it.shape().height()));
        STUDENT_BYTES + BYTES_A_CELL_AND_SIDE * sizes.sum::<usize>()
    }

    fn over_limit(&self, name: &str) -> String {
        let limit = self.limit() >> 20;
        format!(
            "{name}: it is larger than the limit of {limit} MiB for one student's answers; hand in the answers alone"
        )
    }

    fn too_large(&self, name: &str) -> Failure {
        Failure::Unreadable(self.over_limit(name))
    }
}

fn top_of(text: &str) -> &str {
    let end = text
        .match_indices('\n')
        .nth(TOP_LINES)
        .map_or(text.len(), |(at, _)| at);
    &text[..text.floor_char_boundary(end.min(TOP_BYTES))]
}

/// A sheet as plain text, in which an empty row keeps its place.
fn lines_of(table: &Table) -> String {
    let (mut text, mut line) = (String::new(), 1);
    for row in table.rows() {
        text.push_str(&"\n".repeat(row.line().saturating_sub(line)));
        text.push_str(
            &row.cells()
                .collect::<Vec<_>>()
                .join("\t")
                .replace('\n', " "),
        );
        line = row.line();
    }
    text
}
