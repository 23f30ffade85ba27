//! `kings train`, and playing what it writes.

use crate::support::Folder;

const TRAIN: &str = "train duel.txt --set values=uniform --games 150 --test-games 20";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("duel.txt", "1...\n....\n...2\n");
    folder
}

#[test]
fn it_writes_a_network_and_measures_it_against_the_built_in_one() {
    let folder = folder();
    let report = folder.json(&format!("{TRAIN} --out net.json"));
    let agents = &report["matches"][0]["agents"];
    assert_eq!(agents[0]["spec"], report["spec"]);
    assert_eq!(agents[1]["spec"], "expert:version=2,sims=10");

    let fairness = "fairness duel.txt --set values=uniform --order fixed --games 10";
    let run = folder.json(&format!("{fairness} --agent expert:net=net.json"));
    assert_eq!(run["results"][0]["agent"], report["spec"]);
}

#[test]
fn a_checkpoint_of_a_run_never_resumes_with_other_weights_in_the_same_file() {
    let folder = folder();
    let fairness = "fairness 8x8 --games 4 --agent expert:net=net.json --checkpoint run.json";
    folder.ok(&format!("{TRAIN} --out net.json"));
    folder.ok(fairness);
    folder.ok(&format!("{TRAIN} --out net.json --seed 2"));
    folder.fails(fairness, 2, &["run.json", "agent"]);
}

#[test]
fn a_weaker_network_does_not_replace_a_good_one_and_no_file_is_lost() {
    let folder = folder();
    let train = "train 9x6-duel --games 1 --test-games 100 --out net.json";
    folder.write("net.json", "my notes");
    folder.ok(train);
    let good = folder.read("net.json");
    assert_eq!(folder.read("net.1.json"), "my notes");

    let report = folder.json(&format!("{train} --from-scratch"));
    assert_eq!(folder.read("net.json"), good);
    assert_eq!(report["file"], "net.new.json");
    assert_eq!(report["matches"][1]["agents"][1]["name"], "earlier");

    let weak = folder.read("net.new.json");
    folder.write("other.json", &weak);
    let report = folder.json(&train.replace("net.json", "other.json"));
    assert_eq!(report["file"], "other.json");
    assert_eq!([folder.read("other.json"), folder.read("other.1.json")], [good, weak]);
    assert!(!folder.path("other.new.json").exists());
}

#[test]
fn a_training_checkpoint_gives_the_same_network_and_refuses_another_run() {
    let folder = folder();
    folder.ok(&format!("{TRAIN} --out a.json --checkpoint state.json"));
    let again = folder.run(&format!("{TRAIN} --out b.json --checkpoint state.json"));
    assert!(again.err.contains("going on after 150 games"), "{}", again.err);
    assert_eq!(folder.read("a.json"), folder.read("b.json"));
    let other = format!("{TRAIN} --out b.json --checkpoint state.json --set treaties=false");
    folder.fails(&other, 2, &["state.json", "other rules"]);
}

#[test]
fn training_goes_on_from_a_network_or_with_more_games() {
    let folder = folder();
    let train = |games, more: &str| {
        format!("train duel.txt --set values=uniform --games {games} --test-games 0 {more}")
    };
    folder.ok(&train(800, "--out own.json --from-scratch"));
    folder.ok(&train(800, "--out plain.json"));
    let from_own = "--from own.json --out own.json --checkpoint state.json";
    folder.ok(&train(800, from_own));
    let halfway = folder.read("own.json");
    assert!(![folder.read("own.1.json"), folder.read("plain.json")].contains(&halfway));

    let more = folder.run(&train(1600, from_own));
    assert!(more.err.contains("going on after 800 games"), "{}", more.err);
    assert_ne!(folder.read("own.json"), halfway);
    folder.fails(&train(800, from_own), 2, &["state.json", "more games"]);
    let from_plain = "--from plain.json --out own.json --checkpoint state.json";
    folder.fails(&train(1600, from_plain), 2, &["state.json", "other weights"]);
    folder.fails(&train(1600, "--from duel.txt --out own.json"), 2, &["duel.txt"]);
}

#[test]
fn no_output_replaces_a_layout_or_a_network_that_is_read() {
    let folder = folder();
    folder.fails(&format!("{TRAIN} --out duel.txt"), 2, &["duel.txt"]);
    folder.ok(&format!("{TRAIN} --out net.json"));
    folder.fails("play 8x8 --agent expert:net=net.json --save net.json", 2, &["net.json"]);
}
