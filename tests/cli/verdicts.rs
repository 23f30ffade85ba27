//! The plain words say what the figures show, and no more.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use digit_kings::experiment::{Arena, LiveRun, OwnGame, Results, Runner};
use digit_kings::report::{Findings, Report, Screen};
use digit_kings::{Agent, Fairness, Layout, Move, Rng, View};

use crate::support::{Folder, assert_says};

#[test]
fn on_a_symmetric_board_the_turn_order_is_the_cause() {
    let folder = Folder::new();
    let said = [
        "Unfair in fixed order: it favours seats 1 and 2",
        "turn order is the cause: the board is symmetric, so drawing the order at random",
        "all seats therefore have the same chance",
        "it passes",
        "this agent only",
        "reconstructed",
    ];
    assert_says(
        &folder.ok("fairness --agent greedy 9x6 --games 30k"),
        &said,
        &["board is a cause"],
    );
    assert_says(
        &folder.ok("fairness --agent greedy 9x6 --games 30k --order fixed"),
        &["all seats therefore have the same chance", "unless the agent prefers a direction"],
        &["self-check"],
    );
    assert_says(
        &folder.ok("fairness --agent greedy 9x6 --games 60k --order lot"),
        &["Fair by lot", "favours the 1st"],
        &[],
    );
}

#[test]
fn a_lopsided_board_is_blamed_only_after_games_by_lot() {
    let folder = Folder::new();
    folder.write("lopsided.txt", "1....\n.2...\n.....\n3...4\n");
    let run = "fairness --agent greedy lopsided.txt --set values=uniform --games 3000";
    assert_says(&folder.ok(run), &["seat 4 most", "The board is a cause"], &["symmetric"]);
    assert_says(
        &folder.ok(&format!("{run} --order fixed")),
        &["cannot be told apart"],
        &["is a cause", "is the cause"],
    );
}

#[test]
fn few_games_favour_nobody_and_ask_for_more() {
    let folder = Folder::new();
    for games in [1, 100] {
        let page = folder.ok(&format!("fairness --agent greedy 8x8 --games {games}"));
        assert_says(
            &page,
            &[
                "Inconclusive",
                "games would settle it",
                "use --until-decided, or more games with a new --seed",
                "it may take far more",
            ],
            &["favours", "cause", "NaN", "inf"],
        );
    }
}

#[test]
fn random_placement_stands_beside_the_marked_seats() {
    let folder = Folder::new();
    let run = "fairness --agent greedy 8x8 --set placement=random --placements 12 --games 1000";
    let said = [
        "on the marked seats",
        "Random placement is the less fair",
        "Fairest: placement",
        "Least fair: placement",
    ];
    assert_says(&folder.ok(run), &said, &["symmetric"]);
    let (random, plain) =
        (folder.json(run), folder.json("fairness --agent greedy 8x8 --games 1000"));
    assert_eq!(random["marked"], plain["results"]);
    assert_eq!(random["results"].as_array().unwrap().len(), 2);
}

#[test]
fn the_games_that_were_played_are_stated_and_not_their_cap() {
    let folder = Folder::new();
    let run = "fairness --agent greedy 8x8 --set placement=random --order fixed --placements 16 --until-decided";
    let result = folder.json(&format!("{run} --games 20k --report run.html"));
    let [games, marked] =
        ["results", "marked"].map(|key| result[key][0]["games"].as_u64().unwrap());
    assert!(games < 1000, "{games}");
    let marked = format!("{},{:03} games on the marked seats", marked / 1000, marked % 1000);
    let said = [&*format!("{games} games on each of 16 placements"), &marked];
    assert_says(&folder.read("run.html"), &said, &["up to 20,000", "20,000 games on each"]);
}

#[test]
fn in_settlement_standing_far_out_is_the_advantage() {
    let (folder, run) =
        (Folder::new(), "fairness --agent greedy settlement --placements 100 --games 100");
    assert_says(&folder.ok(run), &["Standing far out is itself the advantage"], &["makes up"]);
    let few = folder.ok("fairness --agent greedy settlement --placements 30 --games 2k");
    assert_says(&few, &["As measured, standing far out is itself", "too few"], &["makes up"]);
    let alone = folder.ok(&format!("{run} --order farthest"));
    assert_says(&alone, &["its position and its turn cannot be told"], &["makes up", "advantage"]);
}

#[test]
fn an_agent_that_prefers_a_direction_fails_the_self_check() {
    /// Plays well from the top rows only.
    #[derive(Clone)]
    struct Northerner;

    impl Agent for Northerner {
        fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> digit_kings::Result<Move> {
            match view.capital(view.seat()).is_some_and(|capital| capital.row() == 0) {
                true => digit_kings::Greedy.choose(view, rng),
                false => digit_kings::Random.choose(view, rng),
            }
        }
    }

    let run =
        Fairness::new(Layout::builtin("8x8").unwrap()).agent(Northerner).games(1000).run_all();
    assert_says(
        &run.unwrap().table(Screen::default()),
        &["FAILS on 8x8", "NO VERDICT on 8x8", "this agent prefers a direction"],
        &["order is the cause", "passes", "is a cause"],
    );
}

#[test]
fn a_game_of_ones_own_gets_a_table() {
    let dice = |rng: &mut Rng| if rng.below(6) >= rng.below(6) { [1.0, 0.0] } else { [0.0, 1.0] };
    let result = OwnGame::new("dice", 2, dice).games(5000).run().unwrap();
    insta::assert_snapshot!(result.table(Screen::default()) + "\n" + &result.csv());
}

#[test]
fn a_results_command_gives_that_result_again() {
    let folder = Folder::new();
    folder.write("it's mine", "1..\n.#.\n..2\n");
    folder.write("border.saved", folder.ok("deal 8x8 --rules border"));
    for run in [
        "fairness --agent greedy --games 20",
        "fairness 8x8 --agent random --games 20 --anytime --tolerance 70%",
        "fairness --agent greedy \"it's mine\" --set deck=1,2,3,4,5,6 --order 2,1 --games 50 --seed 4 --shard 2/3",
        "fairness settlement --rules pairs --agent flat:sims=2 --placements 2 --games 4 --tolerance 5%",
        "fairness --agent greedy border.saved --set conquest=whole --games 300 --until-decided",
        "balance 9x6 --agent greedy --games 1k --confirm 10 --tolerance 70%",
        "arena border.saved --set conquest=whole --agent greedy --agent random --games 4 --anchor random",
        "arena 9x7 --rules hidden --agent 'my bot=greedy' --agent random --lineup 'my bot,my bot,random,random' --order lot --games 8",
    ] {
        let json = folder.ok(&format!("{run} --format json"));
        let commands = Results::parse(&json).unwrap().commands();
        let [command] = &commands[..] else { panic!("{commands:?}") };
        assert!(
            folder.ok(&format!("{} --format json", &command["kings ".len()..])) == json,
            "{command}"
        );
    }
}

#[test]
fn the_command_of_a_run_that_was_stopped_gives_its_games_and_bounds() {
    let (folder, layout) = (Folder::new(), || Layout::builtin("9x6").unwrap());
    let fairness = || Fairness::new(layout()).agent(digit_kings::Greedy);
    let mut live = LiveRun::new(fairness()).unwrap();
    live.add(live.play(0..5_000).unwrap()).unwrap();
    let paused = live.result().unwrap();

    // This run stops in its first order, before any game by lot.
    let stop = Arc::new(AtomicBool::new(false));
    let runner = Runner::new().stop_on(stop.clone());
    let runner = runner.on_progress(move |at| stop.store(at.done > 0, Ordering::Relaxed));
    let stopped = fairness().games(1_000_000_000).runner(runner).run_all().unwrap();

    for run in [paused, stopped] {
        let [command] = &Results::parse(&run.to_json()).unwrap().commands()[..] else { panic!() };
        let again = folder.ok(&format!("{} --format json", &command["kings ".len()..]));
        let again = Results::parse(&again).unwrap().into_fairness().unwrap();
        let (first, second) = (&run.results[0], &again.results[0]);
        assert_eq!((&first.tallies, first.gap), (&second.tallies, second.gap), "{command}");
        let fixed_count = fairness().games(first.games).run().unwrap();
        assert!(first.gap.high > fixed_count.gap.high);
    }
}

#[test]
fn every_headline_names_its_player_and_a_fair_says_how_to_check_it() {
    let folder = Folder::new();
    for (run, headline, stronger) in [
        ("8x7", "8x7 is fair in fixed order for expert.", "expert:sims=100."),
        ("8x7 --agent greedy", "8x7 is fair in fixed order for greedy.", "expert."),
        ("9x6-duel --agent greedy", "9x6-duel is fair in fixed order for greedy.", "perfect."),
        ("8x7 8x8 --agent random", "both are fair for random.", "expert."),
        ("8x7 --agent expert:sims=12", "for expert:version=2,sims=12.", "expert:sims=120."),
        ("8x7 --agent mcts:ms=1", "for mcts:version=3,ms=1.", "mcts:ms=100."),
    ] {
        let page = folder.ok(&format!("fairness {run} --order fixed --games 20 --tolerance 95%"));
        let check = format!("with a stronger player: --agent {stronger}");
        assert_says(&page, &[headline, "Fair in fixed order: the gap is", &check], &[]);
    }
    for games in [10, 30_000] {
        let run = Fairness::new(Layout::builtin("8x7").unwrap()).agent(digit_kings::Greedy);
        assert!(!run.games(games).run().unwrap().findings()[0].text.contains("--"));
    }
}

#[test]
fn no_command_is_given_that_could_not_run() {
    /// The program would read this name as that of its own agent.
    #[derive(Clone)]
    struct Greedy;

    impl Agent for Greedy {
        fn choose(&mut self, view: &View<'_>, _: &mut Rng) -> digit_kings::Result<Move> {
            Ok(view.legal_moves()[0])
        }
    }

    let board = || Layout::builtin("8x8").unwrap();
    let fairness = |layout| Fairness::new(layout).agent(digit_kings::Greedy).games(4);
    assert_eq!(fairness(board()).run().unwrap().commands().len(), 1);
    assert!(fairness(board()).agent(Greedy).run().unwrap().commands().is_empty());
    let unnamed = Layout::parse(include_str!("../../data/layouts/9x6.txt")).unwrap();
    assert!(fairness(unnamed).run().unwrap().commands().is_empty());
    let arena = Arena::new(board()).agent(Greedy).agent(digit_kings::Random).games(4);
    assert!(arena.run().unwrap().commands().is_empty());

    let folder = Folder::new();
    let rows: String = (0..2000).map(|points| format!("{points},{}\n", points % 7)).collect();
    folder.write("mine.csv", format!("points,strength\n{rows}"));
    for run in [
        "fairness 8x8",
        "balance 8x8 --agent greedy --confirm 100",
        "arena 8x8 --agent greedy --agent random",
    ] {
        folder.ok(&format!("{run} --games 2k --set strength=table:mine.csv --report run.html"));
        assert!(!folder.read("run.html").contains("To reproduce"), "{run}");
    }
}

#[test]
fn an_arena_states_its_lineup() {
    let folder = Folder::new();
    for (run, lineup) in [
        ("8x8 --agent greedy --agent random", "greedy plays 2 sides and random plays 2 sides"),
        ("8x8 --agent random --agent greedy", "greedy plays 2 sides and random plays 2 sides"),
        ("9x6-duel --agent random --agent greedy", "share the sides evenly"),
        ("8x8 --agent random --agent greedy --agent c=random", "each in turn takes the fourth"),
        ("9x6-duel --agent random --agent greedy --agent c=random", "every choice of 2 agents"),
        (
            "8x8 --agent a=random --agent b=greedy --lineup a,a,b,a",
            "a plays 3 sides and b plays alone",
        ),
    ] {
        for format in ["table", "markdown"] {
            let page =
                folder.ok(&format!("arena {run} --games 4 --format {format} --report a.html"));
            assert_says(&page, &[lineup], &[]);
        }
        assert_says(&folder.read("a.html"), &[lineup], &[]);
    }
}

#[test]
fn layouts_of_one_name_are_judged_apart() {
    let named = |name| Layout::builtin(name).unwrap().with_name("mine");
    let run = Fairness::new(named("8x8"))
        .agent(digit_kings::Greedy)
        .layout(named("9x6"))
        .layout(named("8x8"));
    let findings = run.games(10).run_all().unwrap().findings();
    let subjects: Vec<&str> = findings.iter().map(|finding| finding.subject.as_str()).collect();
    assert_eq!(subjects, ["mine", "mine-2", "mine"]);
}

#[test]
fn a_layout_given_twice_is_judged_twice_alike() {
    let layout = Layout::builtin("8x8").unwrap();
    let once = Fairness::new(layout.clone()).agent(digit_kings::Greedy).games(10);
    let alone = once.run_all().unwrap().findings().remove(0);
    assert_eq!(once.layout(layout).run_all().unwrap().findings(), [alone.clone(), alone]);
}

#[test]
fn one_result_reads_as_the_document_that_holds_it() {
    let result = Fairness::new(Layout::builtin("8x8").unwrap()).games(10).run().unwrap();
    let stored = Results::parse(&result.to_json()).unwrap();
    assert_eq!((result.findings(), result.commands()), (stored.findings(), stored.commands()));
    assert_eq!(Results::from(result).to_json(), stored.to_json());
}
