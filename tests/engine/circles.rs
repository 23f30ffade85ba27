//! No files import each other in a circle. A re-export counts as the file that it leads to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The path of a module or an item from the root of its crate.
type Name = Vec<String>;

#[derive(Default)]
struct Module {
    imports: Vec<Name>,
    re_exports: Vec<Name>,
}

/// The paths of a `use` tree such as `a::{b, c::{d, e}}`.
fn expand(tree: &str) -> Vec<Name> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), vec![Name::new()], Name::new());
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        let (words, end) = piece.split_at(piece.len() - 1);
        let words = words.split(" as ").next().unwrap().split("::").map(str::trim);
        path.extend(words.filter(|word| !word.is_empty()).map(str::to_owned));
        match end {
            "{" => prefixes.push(path.clone()),
            _ if Some(&path) != prefixes.last() => paths.push(path.clone()),
            _ => {}
        }
        if end == "}" {
            prefixes.pop();
        }
        path = prefixes.last().unwrap().clone();
    }
    paths
}

/// The `use` items at the top level of a file, which leaves out those of its unit tests.
fn parse(module: &Name, text: &str) -> Module {
    let mut parsed = Module::default();
    for (at, _) in text.match_indices("use ") {
        let before = text[..at].rsplit('\n').next().unwrap();
        let list = match before {
            "" => &mut parsed.imports,
            _ if before.starts_with("pub") && !before.contains("fn ") => &mut parsed.re_exports,
            _ => continue,
        };
        for path in expand(text[at + 4..].split_inclusive(';').next().unwrap()) {
            let mut name = module.clone();
            for word in path {
                match word.as_str() {
                    "crate" => name.clear(),
                    "super" => _ = name.pop(),
                    "self" => {}
                    _ => name.push(word),
                }
            }
            list.push(name);
        }
    }
    parsed
}

fn read(folder: &Path, parent: &Name, modules: &mut BTreeMap<Name, Module>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = (!["lib", "main", "mod"].contains(&&*stem)).then_some(stem);
        let name: Name = parent.iter().cloned().chain(own).collect();
        if path.is_dir() && name != ["bin"] {
            read(&path, &name, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            modules.insert(name.clone(), parse(&name, &fs::read_to_string(path).unwrap()));
        }
    }
}

/// The module that defines what a name stands for.
fn resolve<'a>(modules: &'a BTreeMap<Name, Module>, name: &'a [String]) -> &'a [String] {
    let depth = (0..=name.len()).rfind(|&depth| modules.contains_key(&name[..depth])).unwrap();
    let leads_on = |export: &&Name| export.last() == name.get(depth) && export[..] != name[..];
    match modules[&name[..depth]].re_exports.iter().find(leads_on) {
        Some(export) => resolve(modules, export),
        None => &name[..depth],
    }
}

/// The modules that their own imports lead back to.
fn in_circles(modules: &BTreeMap<Name, Module>) -> Vec<String> {
    let leads_back = |start: &&Name| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![&start[..]]);
        while let Some(module) = open.pop() {
            let used = modules[module].imports.iter().map(|name| resolve(modules, name));
            open.extend(used.filter(|&used| used != module && seen.insert(used)));
        }
        seen.contains(&start[..])
    };
    modules.keys().filter(leads_back).map(|name| name.join("::")).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for root in ["src", "src/bin/kings"] {
        let mut modules = BTreeMap::new();
        read(Path::new(root), &Name::new(), &mut modules);
        assert_eq!(in_circles(&modules), [""; 0], "in {root}");
    }
}

#[test]
fn a_circle_through_a_re_export_is_found() {
    let files = [
        ("", "pub use a::A;"),
        ("a", "use super::{b::{B, C}, c};"),
        ("b", "use std::fmt;\nuse crate::A;"),
        ("c", "use std::fmt;"),
    ];
    let module = |(name, text): (&str, &str)| {
        let name: Name = name.split_terminator("::").map(str::to_owned).collect();
        (name.clone(), parse(&name, text))
    };
    assert_eq!(in_circles(&files.map(module).into()), ["a", "b"]);
}
