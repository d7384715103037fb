//! Sets in TOML.

mod value;

use std::ops::Range;

use tiles::Diagnostic;
use tiles::characters::header_name;
use tiles::diagnostic::{did_you_mean, quoted};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Source;
use crate::sets::Set;
use crate::sets::entry::{Builder, Defaults, Draft, Key, names_no_order};
use crate::source::has_extension;

pub const TOP_KEYS: [&str; 3] = ["title", "defaults", "puzzle"];
const PUZZLE_HEADER: &str = "\n[[puzzle]]";
/// A parsed document takes some forty times the memory of its text, so a large one is parsed in pieces.
const PIECE_BYTES: usize = 32 << 10;

pub fn is_toml(source: &Source) -> bool {
    let is_telling = |line: &str| {
        let line = line.trim_start();
        let key = line.split_once('=').map_or("", |(key, _)| key.trim_end());
        let table = line
            .strip_prefix('[')
            .map_or("", |rest| rest.trim_start_matches(['[', ' ']));
        table.starts_with("puzzle")
            || table.starts_with("defaults")
            || ["start", "puzzle"].contains(&key)
    };
    let lines = source.text.lines().filter(|line| !line.starts_with('#'));
    has_extension(&source.name, &["toml"]) || !source.is_sheet() && lines.take(50).any(is_telling)
}

pub fn read(source: &Source, defaults: &Defaults) -> Result<Set, Diagnostic> {
    let read = |source| match read_pieces(source, PIECE_BYTES, defaults) {
        // A cut may have fallen in a string, or the defaults may follow the puzzles.
        Err(Failure::Syntax(_) | Failure::LateTable) if source.text.len() > PIECE_BYTES => {
            read_pieces(source, usize::MAX, defaults)
        }
        outcome => outcome,
    };
    let retyped;
    let mut outcome = read(source);
    if matches!(outcome, Err(Failure::Syntax(_))) && !source.text.is_ascii() {
        retyped = source.with_text(retype(&source.text));
        outcome = read(&retyped);
    }
    outcome.map_err(|failure| match failure {
        Failure::Syntax(error) | Failure::Content(error) => error,
        Failure::LateTable => unreachable!("a document in one piece has no later piece"),
    })
}

enum Failure {
    Syntax(Diagnostic),
    Content(Diagnostic),
    /// A piece after the first holds more than puzzles.
    LateTable,
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Content(error)
    }
}

/// Undoes a word processor's quotes and spaces, up to the first plain quote of each line.
fn retype(text: &str) -> String {
    let mut retyped = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (loose, rest) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
        let is_single_quoted = loose.contains('‘') && !loose.contains(['“', '”']);
        retyped.extend(loose.chars().map(|c| match c {
            '“' | '”' | '„' => '"',
            '‘' | '’' if is_single_quoted => '\'',
            '\u{a0}' | '\u{202f}' => ' ',
            _ => c,
        }));
        retyped.push_str(rest);
    }
    retyped
}

fn read_pieces(source: &Source, piece_bytes: usize, defaults: &Defaults) -> Result<Set, Failure> {
    let mut piece = Piece::parse(source, 0, piece_bytes)?;
    piece.check_top_keys()?;
    let title = piece.title()?;
    let defaults = defaults.under(piece.defaults()?, source)?;
    let mut builder = Builder::new(source, &defaults).with_typed_numbers();
    loop {
        for puzzle in piece.puzzles() {
            builder.add(piece.draft(puzzle, "a puzzle", |_| true))?;
        }
        if piece.span.end == source.text.len() {
            break;
        }
        piece = Piece::parse(source, piece.span.end, piece_bytes)?;
        if piece.table.len() > 1 {
            return Err(Failure::LateTable);
        }
    }
    Ok(Set {
        title,
        ..builder.finish("TOML")?
    })
}

/// A part of the text that ends before a `[[puzzle]]`, parsed as a document.
struct Piece<'a> {
    source: &'a Source,
    span: Range<usize>,
    table: DeTable<'a>,
}

impl<'a> Piece<'a> {
    fn parse(source: &'a Source, start: usize, bytes: usize) -> Result<Self, Failure> {
        let text = &source.text;
        let least = text.ceil_char_boundary(start.saturating_add(bytes));
        let end = text[least..]
            .find(PUZZLE_HEADER)
            .map_or(text.len(), |at| least + at + 1);
        let table = DeTable::parse(&text[start..end]).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let diagnostic =
                Diagnostic::error(format!("this is not valid TOML: {}", error.message()));
            Failure::Syntax(source.locate(start + span.start..start + span.end, diagnostic))
        })?;
        let (span, table) = (start..end, table.into_inner());
        Ok(Self {
            source,
            span,
            table,
        })
    }

    fn place<T>(&self, item: &Spanned<T>) -> Range<usize> {
        self.span.start + item.span().start..self.span.start + item.span().end
    }

    fn locate<T>(&self, item: &Spanned<T>, error: Diagnostic) -> Diagnostic {
        self.source.locate(self.place(item), error)
    }

    fn check_top_keys(&self) -> Result<(), Diagnostic> {
        let unknown = self
            .table
            .keys()
            .filter(|key| !TOP_KEYS.contains(&&**key.get_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else {
            return Ok(());
        };
        let name = &**key.get_ref();
        let fix = match Key::named(name) {
            Some(key) if key.has_default() => "put it under [defaults] or [[puzzle]]".to_owned(),
            Some(_) => "put it under [[puzzle]]".to_owned(),
            None => did_you_mean(name, TOP_KEYS)
                .unwrap_or_else(|| "a set has title, [defaults] and [[puzzle]]".to_owned()),
        };
        let error = Diagnostic::error(format!("unknown key {}", quoted(name)));
        Err(self.locate(key, error.with_fix(fix)))
    }

    fn title(&self) -> Result<Option<String>, Diagnostic> {
        let text = |title: &Spanned<DeValue>| {
            let error = || Diagnostic::error("the title is not text").with_fix("put it in quotes");
            let text = title.get_ref().as_str().map(str::to_owned);
            text.ok_or_else(|| self.locate(title, error()))
        };
        self.table.get("title").map(text).transpose()
    }

    fn defaults(&self) -> Result<Draft<'_>, Diagnostic> {
        let Some(defaults) = self.table.get("defaults") else {
            return Ok(Draft::default());
        };
        let mut draft = self.draft(defaults, "[defaults]", Key::has_default);
        draft.fault.take().map_or(Ok(draft), Err)
    }

    fn puzzles(&self) -> &[Spanned<DeValue<'a>>] {
        self.table
            .get("puzzle")
            .map_or(&[], |puzzles| match puzzles.get_ref() {
                DeValue::Array(puzzles) => puzzles,
                _ => std::slice::from_ref(puzzles),
            })
    }

    fn draft<'p>(
        &'p self,
        table: &'p Spanned<DeValue>,
        what: &str,
        allows: fn(Key) -> bool,
    ) -> Draft<'p> {
        let mut draft = Draft::at(self.place(table));
        let Some(pairs) = table.get_ref().as_table() else {
            draft.refuse(self.locate(
                table,
                Diagnostic::error(format!("{what} must be a table of keys")),
            ));
            return draft;
        };
        for (name, value) in pairs {
            match Key::named(name.get_ref()) {
                Some(key) if allows(key) => {
                    let span = self.place(value);
                    match value::field(key, value.get_ref(), &self.source.text[span.clone()], span)
                    {
                        Ok(field) => draft.put(key, field),
                        Err(error) => draft.refuse(self.locate(value, error)),
                    }
                }
                Some(key) => {
                    let error = Diagnostic::error(format!("{} cannot have a default", key.name()));
                    draft.refuse(self.locate(name, error.with_fix("put it under [[puzzle]]")));
                }
                None => draft.refuse(self.locate(name, unknown_key(name.get_ref()))),
            }
        }
        draft
    }
}

fn unknown_key(name: &str) -> Diagnostic {
    let names = Key::ALL.map(Key::name);
    let meant = Key::from_header(&header_name(name)).map_or(name, |key| key.name());
    let fix = match did_you_mean(meant, names) {
        _ if names_no_order(name) => "name it costs for prices in order of appearance, or tile_costs for prices by tile number".to_owned(),
        Some(fix) => fix,
        None if name == "title" => "put it at the top of the file".to_owned(),
        None => format!("the keys are {}", names.join(", ")),
    };
    Diagnostic::error(format!("unknown key {}", quoted(name))).with_fix(fix)
}
