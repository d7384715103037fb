//! `puzzlebatch man`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use formats::write_atomically;

use super::{Exit, console};

/// Print the man page, or write the pages of all commands into a folder
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch man | man -l -
  puzzlebatch man ~/.local/share/man/man1")]
pub struct Args {
    /// The folder for puzzlebatch.1, puzzlebatch-run.1 and the rest
    #[arg(value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

pub fn main(args: &Args, command: Command) -> anyhow::Result<Exit> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    match &args.folder {
        Some(folder) => {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot create the folder {}", folder.display()))?;
            write_pages(&command, folder)?;
        }
        None => console::with_stdout(|out| write_page(&command, out))?,
    }
    Ok(Exit::AllWell)
}

fn write_pages(command: &Command, folder: &Path) -> anyhow::Result<()> {
    let name = Man::new(command.clone()).get_filename();
    write_atomically(&folder.join(name), |out| write_page(command, out))?;
    let mut subcommands = command.get_subcommands();
    subcommands.try_for_each(|subcommand| write_pages(subcommand, folder))
}

fn write_page(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    // The crate would fill the examples into one paragraph, so they get a section of their own.
    let page = Man::new(command.clone().after_help(None::<&str>));
    page.source(concat!("puzzlebatch ", env!("CARGO_PKG_VERSION")))
        .render(out)?;
    let examples = command.get_after_help().map(ToString::to_string);
    let mut section = Roff::new();
    section.control("SH", ["EXAMPLES"]).control("nf", []);
    for line in examples.iter().flat_map(|text| text.lines()) {
        if line != "Examples:" {
            section.text([roman(line.trim_start())]);
        }
    }
    section.control("fi", []).to_writer(out)
}
