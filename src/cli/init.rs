//! `puzzlebatch init`.

use super::Exit;

#[derive(clap::Args)]
pub struct Args {}

pub fn main(_args: &Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`init` is not built yet")
}
