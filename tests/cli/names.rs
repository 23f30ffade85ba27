//! A user's names stay text.

use crate::support::{Folder, assert_fits};

const RING: &str = "1..\n.#.\n..2\n";

#[test]
fn a_formula_stays_text_in_csv() {
    let folder = Folder::new();
    folder.write("=1+1", RING);
    for line in [
        "fairness --agent greedy =1+1 --games 4",
        "layouts =1+1",
        "arena =1+1 --agent '@SUM(A1)=greedy' --agent '+\"b\"=random' --games 4",
    ] {
        let csv = folder.ok(&format!("{line} --set values=uniform --format csv"));
        for row in csv::Reader::from_reader(csv.as_bytes()).records().map(Result::unwrap) {
            assert_eq!(&row[0], "'=1+1");
            assert!(!row.iter().any(|field| field.starts_with(['=', '@', '+'])), "{row:?}");
        }
    }
    assert_eq!(folder.json("layouts =1+1")["layouts"][0]["name"], "=1+1");
}

#[cfg(unix)]
#[test]
fn no_control_character_reaches_a_terminal() {
    let (folder, name) = (Folder::new(), "a\u{1B}[2J\u{9B}\r\u{7}\u{202E}b");
    folder.write(name, RING);
    let record =
        serde_json::json!({"grid": ["19@1 4 19@2"], "notes": {"layout": name, "agents": [name]}});
    folder.write("noted.json", record.to_string());
    let on_it = format!("'{name}' --set values=uniform --set suit_order=hsdc");
    for line in [
        format!("fairness --agent greedy {on_it} --games 4"),
        format!("arena {on_it} --agent greedy --agent random --games 4"),
        format!("play {on_it} --agent '{name}=human' --save '{name}.json'"),
        format!("deal {on_it}"),
        format!("layouts {on_it}"),
        format!("deal '{name}'"),
        format!("fairness --games '{name}'"),
        format!("fairness --set '{name}'"),
        format!("'{name}'"),
        "replay noted.json --moves".to_owned(),
    ] {
        for format in ["table", "json", "csv"] {
            let run = folder.typing(&format!("{line} --format {format}"), &format!("{name}\n"));
            let all = run.out + &run.err;
            let steers = |c: char| (c.is_control() && c != '\n') || c == '\u{202E}';
            assert!(!all.is_empty() && !all.contains(steers), "{line:?}: {all:?}");
        }
    }
    assert_eq!(folder.json(&format!("layouts '{name}'"))["layouts"][0]["name"], name);
}

#[test]
fn a_long_name_leaves_the_table_its_width() {
    let (folder, name) = (Folder::new(), "long-".repeat(30));
    folder.write(&name, "1..2\n....\n4..3\n");
    for flags in [
        "--games 1",
        "--games 2000 --until-decided",
        "--games 9 --set placement=random --placements 3",
    ] {
        assert_fits(
            &folder.ok(&format!("fairness --agent greedy {name} --set values=uniform {flags}")),
        );
    }
    assert_fits(
        &folder.ok(&format!("arena 8x8 --agent {name}=greedy --agent {name}=random --games 4")),
    );
}
