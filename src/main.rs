//! The `puzzlebatch` command.

fn main() -> std::process::ExitCode {
    puzzlebatch::command_line(std::env::args_os()).into()
}
