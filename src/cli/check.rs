//! `puzzlebatch check`.

use super::Exit;

#[derive(clap::Args)]
pub struct Args {}

pub fn main(_args: &Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`check` is not built yet")
}
