//! Blackboard Learn's "Assignment File Download", as scripts that unpack it describe it.
//!
//! `<assignment>_<username>_attempt_<YYYY-MM-DD-hh-mm-ss>` comes before `_<file>`, and before the
//! `.txt` of a receipt, whose first line is `Name: <Full Name> (<username>)`. Another word
//! in place of `attempt` is taken for its translation, if a receipt bears that out.

use std::collections::HashMap;
use std::sync::LazyLock;

use formats::decode;
use regex::Regex;

use super::label::{Content, SiteName, Upload};
use crate::roster::tidy;
use crate::submissions::entry::Entry;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.+?_.+?)_\pL+_([0-9]{4}(?:-[0-9]{2}){5})(?:_(.+)|\.txt)$")
        .expect("a valid pattern")
});
const FIRST_LINE_BYTES: u64 = 1024;
const NOTHING_TYPED: &str = "There is no student submission text data for this assignment.";

pub fn labels(entries: &[Entry]) -> Vec<Option<SiteName>> {
    let found: Vec<_> = entries
        .iter()
        .map(|entry| NAME.captures(&entry.name))
        .collect();
    let mut receipts = HashMap::new();
    let mut owners = Vec::new();
    for (entry, found) in entries.iter().zip(&found) {
        let Some(found) = found else { continue };
        let owner = &entry.name[..found[1].len()];
        owners.push(owner);
        let signed = match (found.get(3), entries) {
            (None, _) => signature(entry, owner),
            // A file that is given by itself may still lie beside its receipt.
            (Some(file), [_]) if !entry.is_zipped() => {
                let name = format!("{}.txt", &entry.name[..file.start() - 1]);
                signature(&Entry::on_disk(&entry.place.with_file_name(name)), owner)
            }
            (Some(_), _) => None,
        };
        receipts.extend(signed.map(|signed| (owner, signed)));
    }
    let is_blackboards = |found: &&regex::Captures| {
        !receipts.is_empty() || found[0][found[1].len()..].starts_with("_attempt_")
    };
    // Both the assignment's name and a username may have a `_` in them.
    let of_receipt = |owner: &&str| {
        owner
            .strip_suffix(&receipts.get(owner)?.0)
            .map(str::to_owned)
    };
    let assignment = owners.iter().find_map(of_receipt);
    let assignment = assignment.unwrap_or_else(|| common_start(&owners).to_owned());
    let label = |found: &regex::Captures| {
        let owner = &found[1];
        let login = owner.strip_prefix(&assignment).or(owner.rsplit('_').next());
        let mut label = SiteName::of(login.unwrap_or(owner), None, "");
        label.student.login = Some(label.student.name.clone());
        label.student.full_name = receipts.get(owner).map(|(_, name)| name.clone());
        label.attempt = Upload {
            time: found[2].split('-').flat_map(str::parse).collect(),
            written: found[2].to_owned(),
        };
        match found.get(3) {
            Some(file) => file.as_str().clone_into(&mut label.file),
            None => label.content = Content::Receipt,
        }
        label
    };
    found
        .iter()
        .map(|found| found.as_ref().filter(is_blackboards).map(label))
        .collect()
}

/// What was typed into the submission's box, if the receipt is in English.
pub fn typed_text(receipt: &str) -> Option<String> {
    let receipt = receipt.replace("\r\n", "\n");
    let (_, rest) = receipt.split_once("\nSubmission Field:\n")?;
    let text = rest
        .rsplit_once("\nComments:\n")
        .map_or(rest, |(text, _)| text);
    Some(text.trim_end().to_owned()).filter(|text| !text.is_empty() && text != NOTHING_TYPED)
}

/// The username and the full name on a receipt.
fn signature(receipt: &Entry, owner: &str) -> Option<(String, String)> {
    let start = receipt.read(FIRST_LINE_BYTES).ok()?;
    let line = start.split(|&byte| byte == b'\n').next()?;
    let (line, _) = decode(line.to_vec(), None);
    let (_, signature) = line.trim_end().split_once([':', '：'])?;
    let (name, login) = signature.strip_suffix(')')?.rsplit_once('(')?;
    (owner.ends_with(&format!("_{login}"))).then(|| (login.to_owned(), tidy(name)))
}

/// The longest start, up to a `_`, that all the names have.
fn common_start<'a>(owners: &[&'a str]) -> &'a str {
    let middle = owners.get(owners.len() / 2).copied().unwrap_or_default();
    let is_common = |start: &&str| owners.iter().all(|owner| owner.starts_with(start));
    let mut starts = middle.rmatch_indices('_').map(|(at, _)| &middle[..=at]);
    starts.find(is_common).unwrap_or(
        middle
            .rsplit_once('_')
            .map_or("", |(start, _)| &middle[..=start.len()]),
    )
}
