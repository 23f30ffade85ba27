//! Agents that panic, cheat or give up.

use digit_kings::{Agent, AgentFactory, Arena, Error, ErrorKind, Move, Random, Result, Rng, View};

use crate::players::{Faulty, time_out};
use crate::{assert_refused, fairness, layout};

fn cheat() -> Result<Move> {
    "annex z99".parse()
}

fn panic() -> Result<Move> {
    panic!("out of ideas")
}

/// The one message that a run fails with on any number of threads.
fn failure(run: impl Fn(usize) -> Result<()>) -> String {
    let errors = [1, 2, 7].map(|threads| run(threads).unwrap_err());
    assert!(errors.iter().all(|error| error.kind() == ErrorKind::Agent));
    assert!(errors.iter().all(|error| error.to_string() == errors[0].to_string()), "{errors:?}");
    errors[0].to_string()
}

#[test]
fn a_fairness_run_fails_at_its_first_bad_game() {
    for (fault, words) in [(cheat as fn() -> _, "broke the rules"), (panic, "out of ideas")] {
        let run =
            fairness("8x8", "placement=random").placements(5).seed(3).agent(Faulty(9_000, fault));
        let message = failure(|threads| run.clone().threads(threads).run().map(drop));
        let fails = |&n: &u64| run.replay(Some(n % 5), n / 5).is_err();
        let first = (0..).find(fails).unwrap();
        let place =
            format!("8x8, order fixed, seed 3, placement {}, game {}: ", first % 5, first / 5);
        let alone = run.replay(Some(first % 5), first / 5).unwrap_err();
        assert!(first > 10 && message.contains(words), "{message}");
        assert_eq!(message, format!("{place}{alone}"));
    }
}

/// Now and then it cheats in the first round, which every game has.
#[derive(Clone)]
struct EarlyCheat;

impl Agent for EarlyCheat {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        if view.moves_played() < 4 && rng.below(100) == 0 {
            cheat()
        } else {
            Random.choose(view, rng)
        }
    }
}

/// The agent draws the same numbers against `greedy`, so it cheats there only on deals where it
/// also cheats against itself.
#[test]
fn a_run_that_explains_fails_at_the_same_game() {
    for seed in 1..=12 {
        let run = fairness("8x8", "").agent(EarlyCheat).seed(seed).games(2_000).threads(1);
        let [plain, explained] = [false, true].map(|explain| {
            let message = run.clone().explain(explain).run().unwrap_err().to_string();
            message.split(':').next().unwrap().to_owned()
        });
        assert_eq!(explained, plain);
    }
}

#[test]
fn an_arena_fails_at_its_first_bad_game() {
    let run = Arena::new(layout("8x8")).agent(Random).agent(Faulty(3_000, panic));
    let first = (0..).find(|&game| run.replay(game).is_err()).unwrap();
    let message = failure(|threads| run.clone().threads(threads).run().map(drop));
    assert!(
        message.starts_with(&format!("8x8, order fixed, seed 1, game {first}: move ")),
        "{message}"
    );
}

#[test]
fn an_agent_that_cannot_start_fails_before_any_game() {
    struct Missing;
    impl AgentFactory for Missing {
        fn spawn(&self) -> Result<Box<dyn Agent>> {
            Err(Error::new(ErrorKind::Read, "no such command"))
        }
    }
    assert_eq!(
        fairness("8x8", "").agent(Missing).run().unwrap_err().to_string(),
        "no such command"
    );
    assert_refused(Arena::new(layout("8x8")).agent(Random).agent(Missing).run(), "no such command");
}

#[test]
fn in_a_fairness_run_the_other_sides_share_a_forfeited_game() {
    let result = fairness("8x8", "").agent(Faulty(1, time_out)).games(30).run().unwrap();
    let shares: Vec<f64> = result.sides.iter().map(|side| side.share).collect();
    assert_eq!(shares, [0.0, 0.333_333_333, 0.333_333_333, 0.333_333_333]);
    assert_eq!(result.forfeits.timeout, 30);
}
