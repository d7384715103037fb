//! Holds the source tree to the table in `docs/architecture.md`, and keeps circles out of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

/// The names from the crate's root down to a module or an item.
type Names = Vec<String>;

#[derive(Default)]
struct Module {
    /// The path that each `use` gives a name to.
    imports: BTreeMap<String, Names>,
    /// Every path in the code. A `pub use` only passes a name on, and is not among them.
    mentions: BTreeSet<Names>,
}

struct Tree(BTreeMap<Names, Module>);

fn names(path: &str) -> Names {
    path.split("::").map(|name| name.trim().into()).collect()
}

/// The paths of a `use` such as `a::{b, c::{d, e}}`.
fn flatten(tree: &str) -> Vec<String> {
    static INNERMOST: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"([A-Za-z0-9_:]*)\{([^{}]*)\}").unwrap());
    let mut tree = tree.to_owned();
    while let Some(group) = INNERMOST.captures(&tree) {
        let items = group[2].split(',').map(str::trim);
        let items = items.filter(|item| !item.is_empty());
        let paths: Vec<_> = items.map(|item| format!("{}{item}", &group[1])).collect();
        tree.replace_range(group.get(0).unwrap().range(), &paths.join(","));
    }
    let paths = tree.split(',').filter(|path| !path.trim().is_empty());
    paths.map(|path| path.replace("::self", "")).collect()
}

fn parse(source: &str, [noise, uses, paths]: &[Regex; 3]) -> Module {
    let code = source.split("\nmod tests {").next().unwrap();
    let code = noise.replace_all(code, " ");
    let mut module = Module::default();
    for found in uses.captures_iter(&code) {
        for path in flatten(&found[2]) {
            let (path, alias) = path.split_once(" as ").unwrap_or((&path, &path));
            if found.get(1).is_none() {
                module.mentions.insert(names(path));
            }
            module
                .imports
                .insert(names(alias).pop().unwrap(), names(path));
        }
    }
    let code = uses.replace_all(&code, " ");
    let found = paths.find_iter(&code).map(|path| names(path.as_str()));
    module.mentions.extend(found);
    module
}

impl Tree {
    fn of(sources: impl IntoIterator<Item = (String, String)>) -> Self {
        let patterns = [
            r#"//.*|'(\\.|")'|(?s:r\x23".*?"\x23|"(\\.|[^"\\])*")|(?-u:\b)mod \w+;|\.[a-z_]+|[a-z_]+: "#,
            r"(?-u)(pub[()a-z]* )?\buse ((?u:[^;])+);",
            r"(?-u)\w+(::\w+)*",
        ];
        let patterns = patterns.map(|pattern| Regex::new(pattern).unwrap());
        let parsed = |(name, text): (String, String)| (names(&name), parse(&text, &patterns));
        Self(sources.into_iter().map(parsed).collect())
    }

    fn of_crate() -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let files = walkdir::WalkDir::new(&source)
            .into_iter()
            .map(Result::unwrap);
        Self::of(files.filter_map(|file| {
            let name = file.path().strip_prefix(&source).unwrap().to_str()?;
            let name = name.strip_suffix(".rs")?.replace(['/', '\\'], "::");
            let name = name.trim_end_matches("::mod").to_owned();
            (!name.contains("tests") && name != "lib" && name != "main")
                .then(|| (name, fs::read_to_string(file.path()).unwrap()))
        }))
    }

    /// The module that defines the item at `path`, as it is written in the module `from`.
    fn definer(&self, from: &[String], path: &[String]) -> Option<Names> {
        let (first, rest) = path.split_first()?;
        let child = [from, &path[..1]].concat();
        let import = self.0.get(from).and_then(|it| it.imports.get(first));
        match (first.as_str(), import) {
            ("crate", _) => self.definer(&[], rest),
            ("super", _) => self.definer(from.split_last()?.1, rest),
            ("self", _) => self.definer(from, rest),
            _ if !rest.is_empty() && self.0.contains_key(&child) => self.definer(&child, rest),
            (_, Some(import)) if import[0] != *first || self.0.contains_key(&child) => {
                self.definer(from, &[import, rest].concat())
            }
            _ => (!self.0.contains_key(&child) && !from.is_empty()).then(|| from.to_vec()),
        }
    }

    fn dependencies(&self) -> BTreeMap<Names, BTreeSet<Names>> {
        let of = |(name, module): (&Names, &Module)| {
            let definers = (module.mentions.iter()).filter_map(|path| self.definer(name, path));
            (
                name.clone(),
                definers.filter(|other| other != name).collect(),
            )
        };
        self.0.iter().map(of).collect()
    }

    /// Each group of modules that all reach each other.
    fn circles(&self) -> Vec<Vec<String>> {
        let edges = self.dependencies();
        let modules: Vec<&Names> = edges.keys().collect();
        let groups = pathfinding::prelude::strongly_connected_components(&modules, |module| {
            edges.get(*module).into_iter().flatten()
        });
        let circles = groups.into_iter().filter(|group| group.len() > 1);
        let named = |group: Vec<&Names>| group.iter().map(|name| name.join("::")).collect();
        circles.map(named).collect()
    }
}

/// The row of each module in the first table of the page.
fn rows() -> BTreeMap<String, usize> {
    let page = include_str!("../docs/architecture.md").lines();
    let is_row = |line: &&str| line.starts_with("| `");
    let table = page.skip_while(|line| !is_row(line)).take_while(is_row);
    let modules = table.enumerate().flat_map(|(row, line)| {
        let names = line
            .split('|')
            .nth(1)
            .unwrap()
            .split('`')
            .skip(1)
            .step_by(2);
        names.map(move |name| (name.trim_end_matches('/').replace(".rs", ""), row))
    });
    modules.collect()
}

#[test]
fn a_module_imports_only_from_the_rows_below_it() {
    let rows = rows();
    let row = |module: &Names| match rows.get(&module[0]) {
        Some(row) => row,
        None => panic!("docs/architecture.md has no row for {}", module[0]),
    };
    let mut upward = Vec::new();
    for (module, dependencies) in Tree::of_crate().dependencies() {
        for other in dependencies {
            let is_about_puzzles =
                other[0] == "puzzle" && ["files", "sandbox"].contains(&&*module[0]);
            if other[0] != module[0] && row(&other) <= row(&module) || is_about_puzzles {
                upward.push(format!("{} uses {}", module.join("::"), other.join("::")));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = Tree::of_crate().circles();
    assert!(circles.is_empty(), "{circles:?}");
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let circles = |inner: &str| {
        let files = [
            ("a", "mod b; pub use b::B;"),
            ("a::b", inner),
            ("c", "use crate::{a::{self, B}}; pub struct C(B);"),
        ];
        Tree::of(files.map(|(name, text)| (name.into(), text.into()))).circles()
    };
    assert_eq!(circles("pub struct B(Box<crate::c::C>);").concat().len(), 2);
    assert!(circles("pub struct B; // crate::c::C").is_empty());
}
