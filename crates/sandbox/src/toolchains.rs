//! What compilers and runtimes need, to work in a clean environment.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The variables that send a build's caches and temporary files to a folder of their own.
#[cfg(unix)]
pub const CACHES: [&str; 4] = ["TMPDIR", "XDG_CACHE_HOME", "CARGO_HOME", "DOTNET_CLI_HOME"];

/// The user's choice among a tool's installed versions.
const PASSED_ON: [&str; 3] = ["JAVA_HOME", "PYENV_VERSION", "RUSTUP_TOOLCHAIN"];

/// No servers or sockets, which the sandbox refuses, and no vast sparse file of compiled code.
const DOTNET: [(&str, &str); 8] = [
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("DOTNET_EnableDiagnostics", "0"),
    ("DOTNET_EnableWriteXorExecute", "0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("MSBUILDDISABLENODEREUSE", "1"),
    ("UseSharedCompilation", "false"),
];

/// The absolute folders of `PATH`. A relative one would let a submission stand in for the compiler.
pub fn search_path() -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    env::split_paths(&path)
        .filter(|folder| folder.is_absolute())
        .collect()
}

/// Where the program of that name, or with that absolute path, is installed.
pub fn find(program: &str) -> Option<PathBuf> {
    let mut places = search_path().into_iter().map(|folder| folder.join(program));
    places.find(|path| path.is_file())
}

/// The argument with which a well-known tool only prints its version, and succeeds.
pub fn version_argument(tool: &Path) -> Option<&'static str> {
    let name = tool.file_name()?.to_str()?;
    match name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c)) {
        "java" | "javac" => Some("-version"),
        "go" => Some("version"),
        "cc" | "gcc" | "c++" | "g++" | "clang" | "clang++" | "make" | "cmake" | "ninja"
        | "cargo" | "rustc" | "python" | "pypy" | "node" | "ruby" | "dotnet" | "ghc" => {
            Some("--version")
        }
        _ => None,
    }
}

/// What some tools need besides the folders around their own `bin`.
#[derive(Debug, Default)]
pub struct Needs {
    pub readable: Vec<PathBuf>,
    pub variables: Vec<(String, OsString)>,
}

impl Needs {
    pub fn of(tools: &[PathBuf]) -> Self {
        let mut needs = Self::default();
        let passed_on = PASSED_ON.map(|name| Some((name.to_owned(), env::var_os(name)?)));
        needs.variables.extend(passed_on.into_iter().flatten());
        for tool in tools {
            needs.add(tool);
        }
        needs
    }

    fn add(&mut self, tool: &Path) {
        let file = tool.canonicalize().unwrap_or_else(|_| tool.to_owned());
        let above = |levels| file.ancestors().nth(levels).unwrap_or(Path::new("/"));
        let is_rust = tool.ends_with("cargo") || tool.ends_with("rustc");
        if is_rust && above(1).join("rustup").is_file() {
            // rustup's proxies look for the toolchains under HOME, which is no longer the user's.
            let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
            if let Some(home) = home.or_else(|| Some(env::home_dir()?.join(".rustup"))) {
                self.variables
                    .push(("RUSTUP_HOME".into(), home.clone().into()));
                self.readable.push(home);
            }
        } else if file.ends_with("bin/go") && above(2).join("src/runtime").is_dir() {
            self.readable.push(above(2).to_owned());
        } else if file.ends_with("dotnet") && above(1).join("host/fxr").is_dir() {
            self.readable.push(above(1).to_owned());
            self.variables.push(("DOTNET_ROOT".into(), above(1).into()));
            self.variables
                .extend(DOTNET.map(|(name, value)| (name.into(), value.into())));
        }
    }
}

/// Flags that fit Java to a limit on memory, less those that the command's own `words` overrule.
/// Parallel collectors spend the CPU time that is limited.
pub fn java_flags(program: &Path, words: &[String], memory: u64) -> Vec<String> {
    let (prefix, own) = match program.file_name() {
        Some(name) if name == "java" => ("", "-Djava.io.tmpdir=."),
        Some(name) if name == "javac" => ("-J", "-XX:TieredStopAtLevel=1"),
        _ => return Vec::new(),
    };
    // This leaves room for what the Java machine itself keeps resident.
    let mebibytes = memory >> 20;
    let heap = format!(
        "-Xmx{}m",
        mebibytes.saturating_sub(64 + mebibytes / 16).max(8)
    );
    let has_collector = words
        .iter()
        .any(|word| word.contains("-XX:+Use") && word.ends_with("GC"));
    let collector = (!has_collector).then_some("-XX:+UseSerialGC");
    let flags = collector
        .into_iter()
        .chain(["-XX:-UsePerfData", &heap, own]);
    flags.map(|flag| format!("{prefix}{flag}")).collect()
}
