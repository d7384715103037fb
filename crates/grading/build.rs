//! Embeds each file under `tasks/`, so that a new built-in task needs no code.

use std::path::Path;
use std::{env, fs, io};

fn list(folder: &str, rows: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(format!("tasks/{folder}"))? {
        let entry = entry?;
        let name = format!("{folder}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            list(&format!("{name}/"), rows)?;
        } else {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/tasks/{name}")"#);
            rows.push(format!("({name:?}, include_str!({path}))"));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=tasks");
    let mut rows = Vec::new();
    list("", &mut rows)?;
    rows.sort();
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let list = format!("&[{}]", rows.join(", "));
    fs::write(Path::new(&folder).join("tasks.rs"), list)
}
