//! No output replaces an input, and no input is silently changed or mixed up.

use std::fs;

use serde_json::json;

use crate::support::Folder;

const ARENA: &str = "arena ring.txt --rules mine.toml --games 2 --agent greedy --agent";

/// A folder with one input of every kind.
fn inputs() -> Folder {
    let folder = Folder::new();
    folder.write("ring.txt", "1..\n.#.\n..2\n");
    folder.write("mine.toml", "values = 'uniform'\nstrength = 'table:flat.csv'");
    folder.write("flat.csv", (0..200).map(|points| format!("{points},1\n")).collect::<String>());
    folder.write("bot.py", "pass\n");
    folder.write("s.toml", "layouts = 'ring.txt'\nrules = 'mine.toml'\ngames = 2");
    folder
}

fn names(folder: &Folder, path: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(path)).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn no_output_replaces_an_input_or_a_link_to_it() {
    let play = "play ring.txt --rules mine.toml";
    let fairness = "fairness --agent greedy ring.txt --rules mine.toml --games 2";
    let bot = "'exec:python3 bot.py'";
    let common = ["ring.txt", "mine.toml", "flat.csv"];
    let cases: [(String, &[&str]); 11] = [
        (format!("{play} --agent {bot} --save"), &["bot.py"]),
        (format!("{play} --save"), &common),
        (format!("{ARENA} {bot} --save"), &["ring.txt", "mine.toml", "flat.csv", "bot.py"]),
        (format!("{ARENA} 'exec:bot --model=bot.py' --report"), &["bot.py"]),
        (format!("{fairness} --report"), &common),
        (format!("{fairness} --checkpoint"), &common),
        ("balance ring.txt --rules mine.toml --out".into(), &common),
        ("study s.toml --report".into(), &["s.toml", "ring.txt", "mine.toml", "flat.csv"]),
        ("study s.toml --checkpoint".into(), &["flat.csv"]),
        ("draw small.json --set strength=table:flat.csv --out".into(), &["small.json", "flat.csv"]),
        ("arena small.json --agent greedy --agent random --save".into(), &["small.json"]),
    ];
    for (command, files) in cases {
        for file in files {
            let folder = inputs();
            let before = folder.read(file);
            fs::hard_link(folder.path(file), folder.path("hard.html")).unwrap();
            folder.fails(&format!("{command} hard.html"), 2, &["would replace", file]);
            #[cfg(unix)]
            {
                std::os::unix::fs::symlink(file, folder.path("soft.html")).unwrap();
                folder.fails(&format!("{command} soft.html"), 2, &["would replace", file]);
            }
            assert_eq!(folder.read(file), before, "{command}");
        }
    }
}

#[test]
fn a_folder_of_results_replaces_no_input() {
    let folder = inputs();
    fs::create_dir(folder.path("grids")).unwrap();
    fs::rename(folder.path("ring.txt"), folder.path("grids/fairness.csv")).unwrap();
    folder.write("s.toml", "layouts = 'grids/fairness.csv'\nvalues = 'uniform'\ngames = 2");
    folder.fails("study s.toml --out .", 2, &["--out would replace the layout"]);
    folder.fails("study s.toml --out new --checkpoint new/partial.json", 2, &["--checkpoint"]);
    assert!(!folder.path("new").exists());

    folder.write("study.csv", folder.ok("study s.toml --out parts --shard 1/1 --format json"));
    folder.fails("merge study.csv --out .", 2, &["would replace"]);
    folder.ok("study s.toml --out new --report new/report.html");
}

#[test]
fn a_human_cannot_save_over_an_input() {
    let folder = inputs();
    let before = folder.read("mine.toml");
    let run = folder.typing("play ring.txt --rules mine.toml --human 1", "save mine.toml\ny\n");
    assert!(run.out.contains("would replace the rules file"), "{run:?}");
    assert_eq!(folder.read("mine.toml"), before);
}

#[cfg(unix)]
#[test]
fn saving_to_a_redirected_standard_output_adds_to_it() {
    use crate::support::words;
    let folder = inputs();
    for command in ["play 8x8".to_owned(), format!("{ARENA} random")] {
        let printed = folder.ok(&format!("{command} --save plain.json"));
        for appends in [true, false] {
            folder.write("log", "earlier\n");
            let mut log = fs::File::options();
            let log = log.write(true).append(appends).truncate(!appends).open(folder.path("log"));
            let mut run = folder.command(&words(&format!("{command} --save /dev/stdout")));
            assert!(run.stdout(log.unwrap()).output().unwrap().status.success());
            let earlier = if appends { "earlier\n" } else { "" };
            assert_eq!(
                folder.read("log"),
                [earlier, &folder.read("plain.json"), &printed].concat()
            );
        }
    }
}

#[test]
fn the_folder_of_a_study_holds_one_run_and_keeps_other_files() {
    let folder = Folder::new();
    folder
        .write("s.toml", "layouts = '8x8'\ngames = 4\n[[grid]]\nname = 'a'\n[[grid]]\nname = 'b'");
    folder.ok("study s.toml --only a --max-games 2 --out used");
    folder.write("used/partial.json", folder.read("used/study.json"));
    for file in ["pictures/99-a-older.svg", "grids/mine.csv", "pictures/1-me.svg"] {
        folder.write(&format!("used/{file}"), "");
    }
    folder.ok("study s.toml --out used");
    for mine in ["used/grids/mine.csv", "used/pictures/1-me.svg"] {
        fs::remove_file(folder.path(mine)).unwrap();
    }
    folder.ok("study s.toml --out fresh");
    for part in ["", "/grids", "/pictures"] {
        assert_eq!(names(&folder, &format!("used{part}")), names(&folder, &format!("fresh{part}")));
    }
}

#[test]
fn a_game_that_goes_on_keeps_its_notes() {
    let folder = Folder::new();
    folder.write("saved.json", folder.ok("deal settlement --seed 7 --placement 2 --game 3"));
    let notes =
        json!({"layout": "settlement", "seed": 7, "placement": 2, "game": 3, "agents": ["greedy"]});
    for file in ["next.json", "saved.json"] {
        folder.ok(&format!("play saved.json --agent greedy --save {file}"));
        assert_eq!(folder.json(&format!("play {file} --agent greedy"))["notes"], notes);
    }
}

#[test]
fn an_output_that_is_named_csv_is_csv_or_draws_a_warning() {
    let folder = Folder::new();
    let balance = "balance 9x6 --agent greedy --games 20k --confirm 100 --out";
    folder.ok(&format!("{balance} fair.txt"));
    folder.ok(&format!("{balance} fair.csv"));
    assert_eq!(folder.read("fair.csv").replace(',', ""), folder.read("fair.txt"));
    assert!(folder.read("fair.csv").lines().all(|line| line.split(',').count() == 9));
    assert_eq!(folder.json("deal fair.csv")["grid"], folder.json("deal fair.txt")["grid"]);
    assert!(folder.run("play 8x8 --save game.csv").err.contains("--save writes JSON"));
}

#[test]
fn a_layout_under_another_path_is_the_same_layout() {
    let folder = inputs();
    folder.write("s2.toml", folder.read("s.toml").replace("ring.txt", "./ring.txt"));
    let arena = "arena FILE --rules mine.toml --agent greedy --agent random --games 40";
    for command in ["fairness --agent greedy FILE --rules mine.toml --games 40", arena] {
        let [plain, dotted] = ["ring.txt", "./ring.txt"].map(|file| command.replace("FILE", file));
        let _ = fs::remove_file(folder.path("run"));
        folder.ok(&format!("{plain} --checkpoint run"));
        assert_eq!(folder.json(&format!("{dotted} --checkpoint run")), folder.json(&dotted));
        folder.write("1.json", folder.json(&format!("{plain} --shard 1/2")).to_string());
        folder.write("2.json", folder.json(&format!("{dotted} --shard 2/2")).to_string());
        assert_eq!(folder.json("merge 1.json 2.json"), folder.json(&plain));
    }
    folder.ok("study s.toml --checkpoint study-run");
    folder.ok("study ./s.toml --checkpoint study-run");
    folder.ok("study s2.toml --checkpoint study-run");
    folder.write("ring.txt", "1..\n...\n..2\n");
    folder.fails("study s2.toml --checkpoint study-run", 2, &["other squares"]);
}

/// A preloaded library makes `fchmod` fail with EPERM, as it does on FAT.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_file_system_without_permissions_is_written_to() {
    let folder = inputs();
    let refuse = "int fchmod(int file, unsigned mode) { errno = EPERM; return -1; }";
    folder.write("fat.c", format!("#include <errno.h>\n{refuse}\n"));
    let mut build = std::process::Command::new("cc");
    build.args(["-shared", "-fPIC", "-o"]).args(["fat.so", "fat.c"].map(|name| folder.path(name)));
    assert!(build.status().unwrap().success());
    let mut saved = String::new();
    for games in [4, 8] {
        let line = format!("fairness 8x8 --agent greedy --games {games} --checkpoint run");
        let mut run = folder.command(&crate::support::words(&line));
        let output = run.env("LD_PRELOAD", folder.path("fat.so")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_ne!(std::mem::replace(&mut saved, folder.read("run")), saved);
    }
}
