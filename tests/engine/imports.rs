//! Imports run one way, down the table of `docs/architecture.md`.

use std::fs;
use std::path::Path;

/// The modules in the order in which the table names them.
fn modules() -> Vec<&'static str> {
    let rows =
        include_str!("../../docs/architecture.md").lines().skip_while(|l| !l.starts_with('|'));
    let names = rows.take_while(|line| line.starts_with('|')).filter_map(|l| l.split('|').nth(1));
    names.flat_map(|names| names.split('`').skip(1).step_by(2)).collect()
}

fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn a_module_uses_only_those_above_it() {
    let modules = modules();
    for entry in fs::read_dir("src").unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "bin"].contains(&name) {
            continue;
        }
        let place = modules.iter().position(|&module| module == name);
        let place = place.unwrap_or_else(|| panic!("{name} is not in the table"));
        for after in code(&path).split("crate::").skip(1) {
            let list = after.strip_prefix('{').and_then(|list| list.split(';').next());
            for used in list.map_or(vec![after], |list| list.split(',').collect()) {
                let used = used.trim().split(|c: char| !c.is_alphanumeric()).next().unwrap();
                // The crate's root exports the error types too.
                let used = if used.starts_with("Error") { "error" } else { used };
                assert!(modules[..=place].contains(&used), "{name} uses crate::{used}");
            }
        }
    }
}
