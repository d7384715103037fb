//! `puzzlebatch run`.

use super::Exit;

#[derive(clap::Args)]
pub struct Args {}

pub fn main(_args: &Args) -> anyhow::Result<Exit> {
    anyhow::bail!("`run` is not built yet")
}
