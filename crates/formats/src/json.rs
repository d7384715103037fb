//! JSON in which each record has a line of its own, so that the files diff well.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

/// Rises when a field is removed or changes its meaning, but not when one is added.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schemas", derive(schemars::JsonSchema), schemars(extend("const" = 1)))]
pub struct FormatVersion(u32);

impl FormatVersion {
    pub const CURRENT: Self = Self(1);
}

/// Writes an object with a line for each of its members, and for each object in a list.
pub fn write_outline(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    // Its type is known here, so each of the many small writes is only a copy.
    let mut out = BufWriter::with_capacity(1 << 16, out);
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut out,
        Outline::default(),
    ))?;
    out.write_all(b"\n")?;
    out.flush()
}

/// Writes a value on one line.
pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)
}

/// Reads an object that has a `format_version`, unless a later release wrote it.
pub fn read_versioned<T: DeserializeOwned>(json: &str, path: &Path) -> anyhow::Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format_version: u32,
    }
    let (path, known) = (path.display(), FormatVersion::CURRENT.0);
    let damaged = || format!("{path} is damaged");
    let Versioned { format_version } = serde_json::from_str(json).with_context(damaged)?;
    ensure!(
        format_version == known,
        "{path} has format version {format_version}, and this puzzlebatch reads version {known}; use the puzzlebatch that wrote it"
    );
    serde_json::from_str(json).with_context(damaged)
}

/// A list whose items are made one at a time, as they are written.
pub struct Streamed<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Default)]
struct Outline {
    objects: usize,
    /// For each open list: how many objects were open at its start, and whether it has lines.
    lists: Vec<(usize, bool)>,
}

impl Outline {
    fn begin_record(&mut self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        if let Some((_, has_lines)) = self.lists.last_mut().filter(|list| list.0 == self.objects) {
            *has_lines = true;
            self.new_line(out)?;
        }
        Ok(())
    }

    fn new_line(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        out.write_all(b"\n")?;
        (0..=self.lists.len()).try_for_each(|_| out.write_all(b"  "))
    }
}

impl serde_json::ser::Formatter for Outline {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.begin_record(out)?;
        self.objects += 1;
        out.write_all(b"{")
    }

    /// Such a fragment is a whole record.
    fn write_raw_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        record: &str,
    ) -> io::Result<()> {
        self.begin_record(out)?;
        out.write_all(record.as_bytes())
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.objects -= 1;
        out.write_all(if self.objects == 0 { b"\n}" } else { b"}" })
    }

    #[inline]
    fn begin_object_key<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        if !is_first {
            out.write_all(b",")?;
        }
        if self.objects == 1 {
            self.new_line(out)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b":")?;
        if self.objects == 1 {
            out.write_all(b" ")
        } else {
            Ok(())
        }
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.lists.push((self.objects, self.objects == 1));
        out.write_all(b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.lists.pop().is_some_and(|(_, has_lines)| has_lines) {
            self.new_line(out)?;
        }
        out.write_all(b"]")
    }
}

/// Holds a file of `schemas/` to the type that it describes. `UPDATE_SCHEMAS=1` writes it again.
#[cfg(feature = "schemas")]
pub fn assert_schema<T: schemars::JsonSchema>(
    name: &str,
    more: fn(&mut schemars::SchemaGenerator),
) {
    // Strict validators refuse formats that only Rust knows, such as uint32.
    let without_format = schemars::transform::RecursiveTransform(|it: &mut schemars::Schema| {
        _ = it.remove("format");
    });
    let settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
    let mut generator = settings.with_transform(without_format).into_generator();
    more(&mut generator);
    let derived = format!("{:#}\n", generator.root_schema_for::<T>().as_value());
    let path = format!(
        "{}/../../schemas/{name}.schema.json",
        env!("CARGO_MANIFEST_DIR")
    );
    if std::env::var_os("UPDATE_SCHEMAS").is_some() {
        std::fs::write(&path, &derived).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == derived,
        "run the tests with UPDATE_SCHEMAS=1"
    );
}
