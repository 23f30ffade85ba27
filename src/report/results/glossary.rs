//! The definitions of the terms that reports use.

use crate::agents::Spec;
use crate::report::percent::percentage_points;
use crate::report::words::distinct;

pub(super) const PAR: &str = "Par is the share that each would have if all were equal.";
pub(super) const BY_LOT: &str = "By lot means that the turn order is drawn anew for each game.";
pub(super) const PLACEMENT: &str = "A placement is one choice of cells for the capitals.";
pub(super) const CONFIDENCE: &str = "Each interval and verdict has 95% confidence on its own.";
pub(super) const MORE_GAMES: &str = "For a verdict that keeps its 95% confidence, use \
    --until-decided, or more games with a new --seed.";
pub(super) const SCOPE: &str = "under rules that are reconstructed from Alex Hart's article";

const AGENTS: [(&str, &str); 8] = [
    ("random", "picks any legal move"),
    ("greedy", "looks one move ahead, for a win, then safety, then cells, then strength"),
    ("flat", "rates each move by greedy playouts"),
    ("uct", "is a plain Monte Carlo tree search"),
    ("mcts", "is the search of expert, with a larger budget"),
    ("expert", "is a fast search guided by a trained network"),
    ("solver", "searches to the end of the game where it can"),
    ("perfect", "plays only moves that it has proven best"),
];

/// The gap and its verdict, in a result with these distinct tolerances.
pub(super) fn gap(tolerances: &[f64]) -> String {
    let tolerance =
        if let [only] = *tolerances { &percentage_points(only) } else { "the tolerance" };
    format!(
        "The gap is the largest share of the wins less the smallest. It is fair if surely at most \
         {tolerance}, and unfair if surely more."
    )
}

/// An agent as a sentence names it: `expert` for that kind's default options, and else its spec.
pub(super) fn player(spec: &str) -> &str {
    let kind = spec.split(':').next().unwrap_or(spec);
    if kind.parse::<Spec>().is_ok_and(|usual| usual.spec() == spec) { kind } else { spec }
}

/// How to check a fair verdict by the agent `spec` with a stronger one.
pub(super) fn stronger_check(spec: &str) -> String {
    let tenfold = |key| {
        let budget = spec.split([':', ',']).find_map(|it| it.strip_prefix(key)?.parse().ok());
        budget.map(|budget: u64| budget.clamp(10, 100_000) * 10)
    };
    check_with(&match (spec, tenfold("ms=")) {
        ("random" | "greedy", _) => "expert".to_owned(),
        (_, Some(ms)) => format!("mcts:ms={ms}"),
        _ => format!("expert:sims={}", tenfold("sims=").unwrap_or(100)),
    })
}

/// The advice to check a fair verdict with a stronger agent.
pub(super) fn check_with(agent: &str) -> String {
    format!(
        "Gaps grow with skill, so check a fair verdict with a stronger player: --agent {agent}."
    )
}

/// A sentence for each built-in kind of agent among these, which are written as `--agent` takes them.
pub(super) fn agents<'a>(specs: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let kind = |spec: &'a String| spec.split(':').next()?.rsplit('=').next();
    let define = |kind| AGENTS.iter().find(|(known, _)| *known == kind);
    // Stored games may be those of an earlier `mcts`, another search, whose spec has no version.
    let is_current = |spec: &&String| !spec.contains("mcts:") || spec.contains("version=");
    let known = distinct(specs.into_iter().filter(is_current).filter_map(kind).filter_map(define));
    known.into_iter().map(|(kind, meaning)| format!("The agent {kind} {meaning}.")).collect()
}
