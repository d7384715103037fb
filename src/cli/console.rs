//! What goes to the terminal.

pub fn set_quiet(_quiet: bool) {}

/// Reports why the work could not run.
pub fn fatal(error: &anyhow::Error) {
    eprintln!("error: {error:#}");
}
