//! `puzzlebatch completions`.

use clap_complete::Shell;

use super::{Exit, console};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzlebatch completions bash > ~/.local/share/bash-completion/completions/puzzlebatch
  puzzlebatch completions zsh > ~/.zfunc/_puzzlebatch
  puzzlebatch completions fish > ~/.config/fish/completions/puzzlebatch.fish")]
pub struct Args {
    /// The shell to complete commands in
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn main(args: &Args, mut command: clap::Command) -> anyhow::Result<Exit> {
    // The generator panics if it cannot write, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "puzzlebatch", &mut script);
    console::with_stdout(|out| out.write_all(&script))?;
    Ok(Exit::AllWell)
}
