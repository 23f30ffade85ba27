//! Shards, and `kings merge`.

use crate::support::Folder;

fn shard(folder: &Folder, run: &str, part: u32) {
    folder.write(
        &format!("{part}.json"),
        folder.ok(&format!("{run} --shard {part}/3 --format json")),
    );
}

#[test]
fn merged_shards_are_the_bytes_of_the_whole_run() {
    let folder = Folder::new();
    for run in [
        "fairness --agent greedy 8x8 9x6 --games 1001",
        "fairness --agent greedy 8x8 --games 2",
        "fairness --agent greedy 8x8 --set placement=random --placements 4 --games 100",
        "fairness --agent greedy settlement --placements 3 --games 50",
        "arena 8x8 --agent greedy --agent random --agent b=greedy --games 100",
    ] {
        (1..=3).for_each(|part| shard(&folder, run, part));
        for format in ["table", "json", "csv"] {
            let merged = folder.ok(&format!("merge 3.json 1.json 2.json --format {format}"));
            assert_eq!(merged, folder.ok(&format!("{run} --format {format}")), "{run}");
        }
    }
}

#[test]
fn parts_that_are_missing_doubled_or_foreign_are_refused() {
    let folder = Folder::new();
    (1..=2).for_each(|part| shard(&folder, "fairness --agent greedy 8x8 --games 30", part));
    shard(&folder, "fairness --agent greedy 8x8 --games 30 --seed 2", 3);
    folder.fails("merge 1.json 2.json", 2, &["3/3", "missing"]);
    folder.fails("merge 1.json 2.json 2.json", 2, &["2.json", "twice"]);
    folder.fails("merge 1.json 2.json 3.json", 2, &["3.json", "another run", "seed"]);
}

#[test]
fn a_shards_table_says_that_it_is_a_part() {
    let run = Folder::new().run("fairness --agent greedy 8x8 --games 30 --shard 2/3");
    assert!(run.out.starts_with("SHARD 2/3") && run.err.contains("--format json"), "{run:?}");
}
