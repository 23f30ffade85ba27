//! Speed and memory beside their yardsticks, in one run: `cargo bench --bench compare`.
//!
//! Words after `--` choose sections: `memory`, `games`, `variations`, `maps`, `search`,
//! `expert`, `solver`, `pairs`.

#[path = "../baseline/mod.rs"]
#[allow(dead_code, reason = "only the tests read who won")]
mod baseline;
mod expert;
mod games;
mod maps;
mod memory;
#[path = "../peers/mod.rs"]
mod peers;
mod race;
mod search;
mod solver;
mod variations;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|w| !w.starts_with('-')).collect();
    // Memory comes first, because a child's peak counts its parent's size at the time.
    let sections: [(&str, fn()); 8] = [
        ("memory", memory::run),
        ("games", games::run),
        ("variations", variations::run),
        ("maps", maps::run),
        ("search", search::run),
        ("expert", expert::run),
        ("solver", solver::duels),
        ("pairs", solver::pairs),
    ];
    for word in &words {
        assert!(sections.iter().any(|(name, _)| name == word), "there is no section {word}");
    }
    for (name, run) in sections {
        if words.is_empty() || words.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
