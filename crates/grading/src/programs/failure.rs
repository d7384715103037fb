//! Verdicts on programs that did not end well.

use std::path::Path;

use formats::without_terminal_codes;
use sandbox::{Ending, Exceeded, Limits, Ran};

use crate::judge::{Evidence, Judgement, Verdict};

const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 240;

/// The verdict on a run that was stopped or killed, whatever it printed. `None` if it exited.
pub fn of_ending(ran: &Ran, limits: Limits) -> Option<Judgement> {
    let verdict = match ran.ending {
        Ending::Exited(_) => return None,
        Ending::Signalled(_) | Ending::Stopped(Exceeded::Processes) => Verdict::Crashed,
        Ending::Stopped(Exceeded::CpuTime | Exceeded::WallClock) => Verdict::Timeout,
        Ending::Stopped(Exceeded::Memory) => Verdict::MemoryLimit,
        Ending::Stopped(Exceeded::Output | Exceeded::Files) => Verdict::OutputLimit,
        Ending::Stopped(Exceeded::Deadline) => Verdict::Review,
        Ending::NotStarted(_) => Verdict::BuildFailed,
    };
    let detail = format!("the program {}", describe(&ran.ending, limits));
    Some(with_last_words(Judgement::new(verdict, detail), ran))
}

/// The verdict on a run whose exit code is held against it. `None` if that is 0.
pub fn of_exit_code(ran: &Ran, limits: Limits) -> Option<Judgement> {
    if ran.ending == Ending::Exited(0) {
        return None;
    }
    // A runtime with a heap of its own reaches that limit before ours.
    let errors = String::from_utf8_lossy(&ran.stderr);
    let judgement = if errors.contains("java.lang.OutOfMemoryError") {
        let detail = format!("the program {}", limits.describe(Exceeded::Memory));
        Judgement::new(Verdict::MemoryLimit, detail)
    } else {
        let mut judgement = Judgement::new(
            Verdict::Crashed,
            format!("the program {}", describe(&ran.ending, limits)),
        );
        // Indented lines are a trace's frames and source.
        let margin = errors.lines().filter(|line| !line.starts_with([' ', '\t']));
        let margin = margin.collect::<Vec<_>>().join("\n");
        if let Some(line) = headline(&margin, &["Exception", "Error:", "Error"]) {
            judgement.remark(&line);
        }
        judgement
    };
    Some(with_last_words(judgement, ran))
}

/// The judgement on every entry, and the compiler's message.
pub fn of_build(ran: &Ran, folder: &Path, limits: Limits) -> (Judgement, String) {
    let said = [&ran.stderr[..], &ran.stdout[..]].concat();
    let said = String::from_utf8_lossy(&said).replace(&*folder.to_string_lossy(), ".");
    let detail = match headline(&said, &["error:", "undefined reference", "error"]) {
        Some(line) if matches!(ran.ending, Ending::Exited(_)) => line,
        _ => format!("the build {}", describe(&ran.ending, limits)),
    };
    // Warnings must not crowd out the first error.
    let first_error = said.lines().position(|line| line.contains("error:"));
    let skipped = first_error
        .filter(|&line| line > MOST_LINES / 2)
        .unwrap_or(0);
    let message = excerpt(said.lines().skip(skipped));
    let message = if message.is_empty() {
        detail.clone()
    } else {
        message
    };
    let verdict = match ran.ending {
        Ending::Stopped(Exceeded::Deadline) => Verdict::Review,
        _ => Verdict::BuildFailed,
    };
    (Judgement::new(verdict, detail), message)
}

/// Words that follow "the program" or "the build".
pub fn describe(ending: &Ending, limits: Limits) -> String {
    match ending {
        Ending::Exited(code) => format!("exited with code {code}"),
        Ending::Stopped(exceeded) => limits.describe(*exceeded),
        Ending::NotStarted(reason) => format!("could not be started: {reason}"),
        // These numbers are the same on every Unix.
        Ending::Signalled(4) => "ran an illegal instruction (SIGILL)".to_owned(),
        Ending::Signalled(6) => "aborted (SIGABRT)".to_owned(),
        Ending::Signalled(8) => {
            "made an arithmetic error, such as dividing by zero (SIGFPE)".to_owned()
        }
        Ending::Signalled(11) => "had a segmentation fault (SIGSEGV)".to_owned(),
        Ending::Signalled(signal) => format!("was killed by signal {signal}"),
    }
}

/// Adds standard error, or else the start of the output, where a flood shows what it repeats.
fn with_last_words(judgement: Judgement, ran: &Ran) -> Judgement {
    let said = if ran.stderr.is_empty() {
        &ran.stdout
    } else {
        &ran.stderr
    };
    match ran.ending {
        // Where it was stopped differs from run to run.
        Ending::Stopped(_) => with_excerpt(judgement, excerpt_of(said)),
        _ => with_message(judgement, said),
    }
}

/// Adds both ends of what was said, since an error comes after any debugging output.
pub fn with_message(judgement: Judgement, said: &[u8]) -> Judgement {
    let said = String::from_utf8_lossy(said);
    let mut lines: Vec<&str> = said.lines().collect();
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES / 2 - 1..lines.len() - MOST_LINES / 2, ["…"]);
    }
    with_excerpt(judgement, excerpt(lines.into_iter()))
}

fn with_excerpt(judgement: Judgement, excerpt: String) -> Judgement {
    if excerpt.is_empty() {
        return judgement;
    }
    judgement.with(Evidence::Message(excerpt.into()))
}

/// The line that best says what went wrong: the first with the first of the signs that any has.
fn headline(text: &str, signs: &[&str]) -> Option<String> {
    // The driver's last line only says that the linker failed.
    let lines =
        || (text.lines()).filter(|line| !line.trim().is_empty() && !line.starts_with("collect2"));
    let signed = signs
        .iter()
        .find_map(|sign| lines().find(|line| line.contains(sign)));
    Some(printable(signed.or_else(|| lines().next())?.trim()))
}

pub fn excerpt_of(said: &[u8]) -> String {
    excerpt(String::from_utf8_lossy(&said[..said.len().min(1 << 16)]).lines())
}

pub fn excerpt<'a>(mut lines: impl Iterator<Item = &'a str>) -> String {
    let mut shown: Vec<String> = lines.by_ref().take(MOST_LINES).map(printable).collect();
    shown.extend(lines.next().map(|_| "…".to_owned()));
    shown.join("\n").trim_end().to_owned()
}

fn printable(line: &str) -> String {
    let mut shown = String::new();
    for (count, c) in without_terminal_codes(line).chars().enumerate() {
        match c {
            _ if count == LONGEST_LINE => return shown + "…",
            _ if c.is_control() && c != '\t' => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown
}
