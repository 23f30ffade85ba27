//! Every command of the README, the docs and `--help` is run.
//!
//! A page's commands are the `kings` and `cargo run` lines of its `sh` blocks, and the commands
//! without placeholders in its tables. They run in order, in a folder with copies of `data` and
//! `examples`. A page can make a file with `> FILE`, or with `cat > FILE <<'EOF'`. Sizes are
//! shrunk, but only where they are valid as written.

use std::fs;
use std::path::Path;

use digit_kings::text;

use crate::support::{Folder, Run, assert_fits, words};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The flags that set the size of a job, and the most that they get here.
const SIZES: [(&str, u64); 5] =
    [("--games", 8), ("--max-games", 8), ("--confirm", 8), ("--placements", 2), ("--depth", 4)];
/// `balance` refuses a search with fewer games.
const BALANCE_GAMES: u64 = 1_000;
const SEARCHES: [&str; 3] = ["mcts", "uct", "flat"];

#[derive(Debug, PartialEq)]
enum Step {
    Command(String),
    File { name: String, contents: String },
}

fn steps(page: &str) -> Vec<Step> {
    let page = page.replace("\\\n", " ");
    let (mut steps, mut in_shell, mut lines) = (Vec::new(), false, page.lines());
    while let Some(line) = lines.next().map(str::trim) {
        if line.starts_with("```") {
            in_shell = line == "```sh";
        } else if !in_shell && line.starts_with('|') {
            let is_placeholder = |word: &str| {
                word.contains("...")
                    || word.starts_with(|c: char| c.is_ascii_uppercase() || c == '[')
            };
            let is_whole =
                |code: &&str| code.split(' ').count() > 2 && !code.split(' ').any(is_placeholder);
            let codes =
                line.split('`').skip(1).step_by(2).filter(|code| code.starts_with("kings "));
            steps.extend(codes.filter(is_whole).map(|code| Step::Command(code.to_owned())));
        } else if let Some((name, _)) =
            line.strip_prefix("cat > ").and_then(|rest| rest.split_once(" <<")).filter(|_| in_shell)
        {
            let contents = lines
                .by_ref()
                .take_while(|line| line.trim() != "EOF")
                .flat_map(|line| [line, "\n"]);
            steps.push(Step::File { name: name.to_owned(), contents: contents.collect() });
        } else if in_shell && (line.contains("kings ") || line.contains("cargo run")) {
            steps.push(Step::Command(line.to_owned()));
        }
    }
    steps
}

/// Runs a line if it calls the program, and says whether it did.
fn run(folder: &Folder, line: &str) -> Result<bool, String> {
    let all = words(line);
    let (variables, rest) = all.split_at(all.iter().take_while(|word| word.contains('=')).count());
    let own = match &rest.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["kings", ..] => &rest[1..],
        ["cargo", "run", "--release", "--", ..] => &rest[4..],
        ["cargo", "run", "--", ..] => &rest[3..],
        _ => return Ok(false),
    };
    let is_operator = |word: &String| [">", "|", "<", "2>", "&", "&&"].contains(&word.as_str());
    let (arguments, after) = own.split_at(own.iter().position(is_operator).unwrap_or(own.len()));
    let mut command = folder.command(&shrunk(folder, arguments));
    command.envs(variables.iter().filter_map(|variable| variable.split_once('=')));
    let Run { status, out, err } = Run::of(command, "");
    match after {
        _ if status != Some(0) => return Err(format!("{line}\n{err}")),
        // A path outside the folder, such as a shell's own, is left alone.
        [to, file, ..] if to == ">" && !file.contains(['/', '~', '$']) => folder.write(file, out),
        [to, ..] if to == "&&" => return Err(format!("{line}\nwrite one command a line")),
        _ => {}
    }
    Ok(true)
}

fn shrunk(folder: &Folder, arguments: &[String]) -> Vec<String> {
    let mut arguments = arguments.to_vec();
    let Some(command) = arguments.first().filter(|word| !word.starts_with('-')) else {
        return arguments;
    };
    let help = folder.run(&format!("{command} -h")).out;
    let is_balance = command == "balance";
    for (flag, most) in SIZES {
        let most = if is_balance && flag == "--games" { BALANCE_GAMES } else { most };
        match arguments.iter().position(|word| word == flag).map(|at| arguments.get_mut(at + 1)) {
            Some(Some(size)) if text::count(size).is_ok_and(|size| size > most) => {
                *size = most.to_string()
            }
            None if flag != "--depth" && help.contains(&format!("{flag} <")) => {
                arguments.extend([flag.to_owned(), most.to_string()]);
            }
            _ => {}
        }
    }
    for at in 1..arguments.len() {
        if arguments[at - 1] == "--agent" {
            arguments[at] = hasty(&arguments[at]);
        }
    }
    arguments
}

/// A search with a small budget.
fn hasty(agent: &str) -> String {
    let (head, options) = agent.split_once(':').unwrap_or((agent, ""));
    let is_search = SEARCHES.contains(&head.rsplit('=').next().unwrap());
    if !is_search || agent.parse::<digit_kings::agents::Spec>().is_err() {
        return agent.to_owned();
    }
    let is_kept = |option: &&str| {
        !option.is_empty() && !option.starts_with("sims=") && !option.starts_with("ms=")
    };
    format!(
        "{head}:{}",
        options.split(',').filter(is_kept).chain(["sims=4"]).collect::<Vec<_>>().join(",")
    )
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

/// The number of commands that ran, or the first failure.
fn follow(steps: Vec<Step>) -> Result<usize, String> {
    let (folder, mut count) = (Folder::new(), 0);
    ["data", "examples"]
        .iter()
        .for_each(|name| copy(&Path::new(ROOT).join(name), &folder.path(name)));
    for step in steps {
        match step {
            Step::File { name, contents } => folder.write(&name, contents),
            Step::Command(line) => count += usize::from(run(&folder, &line)?),
        }
    }
    Ok(count)
}

#[test]
fn the_commands_of_every_page_succeed() {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([Path::new(ROOT).join("README.md")]);
    let (mut count, mut failures) = (0, Vec::new());
    for page in
        pages.filter(|page| page.is_file() && page.extension().is_some_and(|end| end == "md"))
    {
        match follow(steps(&fs::read_to_string(&page).unwrap())) {
            Ok(commands) => count += commands,
            Err(failure) => failures.push(format!("{}: {failure}", page.display())),
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(count >= 40, "only {count} commands were found");
}

#[test]
fn the_commands_that_the_release_documented_succeed() {
    for section in include_str!("../released/commands.md").split("\n## ").skip(1) {
        let steps = steps(section);
        let count = steps.len();
        assert_eq!(follow(steps), Ok(count), "{section}");
    }
}

#[test]
fn every_command_has_examples_in_its_help_and_they_succeed() {
    let folder = Folder::new();
    let section = |help: &str, title: &str| -> Vec<String> {
        let lines = help.lines().skip_while(|line| *line != title).skip(1);
        lines.take_while(|line| !line.is_empty()).map(|line| line.trim().to_owned()).collect()
    };
    let listed = section(&folder.ok("--help"), "Commands:");
    let commands = listed.iter().map(|line| line.split(' ').next().unwrap());
    assert!(listed.len() > 11);
    for command in commands.filter(|&command| command != "help").chain([""]) {
        let help = folder.ok(&format!("{command} --help"));
        assert_fits(&help);
        let examples = section(&help, "Examples:");
        assert!(
            examples.iter().any(|example| example.starts_with(&format!("kings {command}"))),
            "{command}"
        );
        let count = examples.len();
        assert_eq!(
            follow(examples.into_iter().map(Step::Command).collect()),
            Ok(count),
            "{command}"
        );
    }
}

#[test]
fn a_wrong_command_in_a_page_is_caught() {
    let block = |lines: &str| follow(steps(&format!("```sh\n{lines}\n```")));
    let sound = "cat > ring <<'EOF'\n1..\n..2\nEOF\nkings deal ring \\\n --set values=uniform > g # a deal\nkings replay g";
    assert_eq!(block(sound), Ok(2));
    for wrong in [
        "kings fairness --games lots",
        "kings replay g",
        "cargo run --release -- fair",
        "kings play 8x8 --agent mcts:sims=x",
    ] {
        assert!(block(wrong).is_err(), "{wrong}");
    }
    assert!(follow(steps("| Pairs | `kings play 8x8 --rules pair` |")).is_err());
}
