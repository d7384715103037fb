//! `puzzlebatch generate`.

use super::Exit;

#[derive(clap::Args)]
pub struct Args {}

pub fn main(_args: &Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`generate` is not built yet")
}
