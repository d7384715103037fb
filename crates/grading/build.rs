//! Embeds each file of `tasks/`, so that a new built-in task needs no code.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=tasks");
    let mut rows = Vec::new();
    for entry in fs::read_dir("tasks")? {
        let file = entry?.file_name();
        if let Some(name) = file.to_str().and_then(|file| file.strip_suffix(".toml")) {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/tasks/{name}.toml")"#);
            rows.push(format!("({name:?}, include_str!({path}))"));
        }
    }
    rows.sort();
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let list = format!("&[{}]", rows.join(", "));
    fs::write(Path::new(&folder).join("tasks.rs"), list)
}
