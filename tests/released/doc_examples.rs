//! The examples in the release's `cargo doc`, each named after the module that held it.

// An example may define what it never uses.
#![allow(dead_code, unused_variables)]

#[test]
fn agents_agent() {
    use digit_kings::{Agent, Move, Result, Rng, View};

    /// Attacks whenever it can.
    #[derive(Clone)]
    struct Hawk;

    impl Agent for Hawk {
        fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
            let moves = view.legal_moves();
            let attack = moves.iter().find(|chosen| matches!(chosen, Move::Attack(_)));
            Ok(attack.or(rng.pick(&moves)).copied().unwrap_or(Move::Pass))
        }
    }
}

#[test]
fn agents_analysis() {
    use digit_kings::Move;
    use digit_kings::agents::{Analysis, Candidate};

    let mut pass = Candidate::new(Move::Pass);
    (pass.visits, pass.value) = (40, Some(0.25));
    let analysis = Analysis::new(Move::Pass).with_candidates(vec![pass]).with_simulations(40);
    assert_eq!(analysis.candidates()[0].value, Some(0.25));
}

// The release only compiled this one.
fn agents_bot() -> digit_kings::Result<()> {
    use std::time::Duration;

    use digit_kings::agents::Bot;
    use digit_kings::{Arena, Greedy, Layout};

    let bot = Bot::new("python3").arg("examples/bot.py").timeout(Duration::from_secs(1));
    let result = Arena::new(Layout::builtin("8x8")?).agent(bot).agent(Greedy).run()?;
    Ok(())
}

#[test]
fn agents_expert() {
    use digit_kings::Agent;
    use digit_kings::agents::Expert;

    assert_eq!(Expert::new().sims(200).spec(), "expert:version=2,sims=200");
}

#[test]
fn agents_mcts() -> digit_kings::Result<()> {
    use digit_kings::Agent;
    use digit_kings::agents::Mcts;

    // Upgrade: `reuse=false` is left out, and the spec has a version.
    let agent = Mcts::new().sims(10_000).options("")?;
    assert_eq!(agent.spec(), "mcts:version=3,sims=10000");
    Ok(())
}

#[test]
fn agents_solver() -> digit_kings::Result<()> {
    use digit_kings::Record;
    use digit_kings::agents::Solver;

    let game = Record::parse(r#"{"grid": ["19@1 4 1", "7 0 19@2"]}"#)?.game();
    let solved = Solver::new().solve(&game.view(&[]))?;
    assert!(solved.candidates().iter().all(|candidate| candidate.proven));
    Ok(())
}

#[test]
fn agents_spec() -> digit_kings::Result<()> {
    use digit_kings::agents::Spec;

    let big: Spec = "big=mcts:c=0.7,sims=10k".parse()?;
    // Upgrade: the spec of `mcts` has a version.
    assert_eq!((big.name(), big.spec().as_str()), ("big", "mcts:version=3,sims=10000,c=0.7"));
    Ok(())
}

#[test]
fn agents_sweep() -> digit_kings::Result<()> {
    use digit_kings::agents::Spec;

    let agents = Spec::sweep("uct:sims=[10,40],c=0.7")?;
    assert_eq!((agents[1].name(), agents[1].spec().as_str()), ("uct-40", "uct:sims=40,c=0.7"));
    Ok(())
}

#[test]
fn error() {
    use std::{error::Error, io};

    let error = digit_kings::Record::load("missing.json").unwrap_err();
    let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::NotFound));
}

#[test]
fn experiment_arena_1() -> digit_kings::Result<()> {
    use digit_kings::{Arena, Greedy, Layout, Random};

    let result =
        Arena::new(Layout::builtin("8x8")?).agent(Greedy).agent(Random).games(400).run()?;
    let greedy = &result.agents[0];
    assert!(greedy.low > greedy.par);
    Ok(())
}

#[test]
fn experiment_arena_2() -> digit_kings::Result<()> {
    use digit_kings::agents::Spec;
    use digit_kings::{Arena, Greedy, Layout, Random};

    let folder = tempfile::tempdir().unwrap();
    let league = Arena::new(Layout::builtin("9x6-duel")?).league(folder.path()).games(10);
    let league = league.agent(Greedy).agent(Random);
    assert_eq!(league.run()?.games, 10);
    // Only the five new pairs play.
    assert_eq!(league.specs(Spec::sweep("flat:sims=[4,8]")?).run()?.games, 60);
    Ok(())
}

#[test]
fn experiment_balance() -> digit_kings::Result<()> {
    use digit_kings::{Balance, Layout};

    // Upgrade: the default agent was `greedy`.
    let search = Balance::new(Layout::builtin("9x6")?)
        .agent(digit_kings::Greedy)
        .games(200_000)
        .confirm(20_000);
    let result = search.run()?;
    assert!(result.after.gap().value < result.before.gap().value);
    print!("{}", result.layout);
    Ok(())
}

#[test]
fn experiment_fairness() -> digit_kings::Result<()> {
    use digit_kings::stats::Verdict;
    use digit_kings::{Fairness, Greedy, Layout};

    let layout = Layout::builtin("9x6")?;
    let result = Fairness::new(layout).agent(Greedy).games(20_000).seed(1).run()?;
    assert_eq!(result.verdict(), Verdict::Unfair);
    println!("gap {:.3}", result.gap().value);
    Ok(())
}

#[test]
fn experiment_own() -> digit_kings::Result<()> {
    use digit_kings::experiment::OwnGame;
    use digit_kings::stats::Verdict;

    // Two dice, and the first player wins a draw.
    let dice =
        OwnGame::new(
            "dice",
            2,
            |rng| {
                if rng.below(6) >= rng.below(6) { [1.0, 0.0] } else { [0.0, 1.0] }
            },
        );
    assert_eq!(dice.games(10_000).run()?.verdict, Verdict::Unfair);
    Ok(())
}

#[test]
fn experiment_play() -> digit_kings::Result<()> {
    use digit_kings::{Fairness, Greedy, Layout};

    let mut game = Fairness::new(Layout::builtin("8x8")?).seed(7).game(None, 41)?;
    while game.step(&mut Greedy)?.is_some() {}
    assert!(game.position().is_over());
    Ok(())
}

#[test]
fn experiment_runner_options() {
    use digit_kings::experiment::Runner;

    let runner = Runner::new().threads(2).on_progress(|at| eprintln!("{}/{}", at.done, at.total));
}

#[test]
fn experiment_study() -> digit_kings::Result<()> {
    use digit_kings::Study;

    // Upgrade: the default agent was `greedy`.
    let file = r#"
    layouts = ["9x6", "8x8"]
    treaties = [true, false]
    orders = "fixed"
    games = 1000
    agents = "greedy"
"#;
    let result = Study::parse(file)?.run()?;
    assert_eq!(result.grids[0].rows.len(), 4);
    for row in &result.grids[0].rows {
        println!("{} {:?}: {:?}", row.layout, row.settings, row.figure("gap"));
    }
    Ok(())
}

#[test]
fn game_cell_set() -> digit_kings::Result<()> {
    let game = digit_kings::Record::parse(r#"{"grid": ["3 19@1 4 19@2"]}"#)?.game();
    let (first, second) = ("1".parse()?, "2".parse()?);
    let contested = game.frontier(first) & game.frontier(second);
    assert_eq!(contested.iter().collect::<Vec<_>>(), ["c1".parse()?]);
    assert_eq!(game.empire(second).bits(), Some(0b1000));
    Ok(())
}

#[test]
fn game_key() -> digit_kings::Result<()> {
    let start = digit_kings::Record::parse(r#"{"grid": ["3 19@1 4 # 5 19@2 6"]}"#)?.game();
    let (mut one, mut other) = (start.clone(), start.clone());
    for cell in ["a1", "e1", "c1"] {
        one.play(format!("annex {cell}").parse()?)?;
    }
    for cell in ["c1", "e1", "a1"] {
        other.play(format!("annex {cell}").parse()?)?;
    }
    assert!(one == other && one.key() == other.key() && one.key() != start.key());
    Ok(())
}

#[test]
fn game_moves() -> digit_kings::Result<()> {
    let treaty: digit_kings::Move = "give B1 2".parse()?;
    assert_eq!(treaty.to_string(), "give b1 2");
    Ok(())
}

#[test]
fn game_policy_playout() -> digit_kings::Result<()> {
    use digit_kings::game::Policy;
    use digit_kings::{Record, Rng};

    let mut game = Record::parse(r#"{"grid": ["19@1 4 3", "7 0 19@2"]}"#)?.game();
    game.playout(Policy::Random, &mut Rng::new(1));
    assert!(game.is_over());
    Ok(())
}

#[test]
fn game_position_1() -> digit_kings::Result<()> {
    use digit_kings::{Dealer, Layout, Order, Rules};

    let dealer = Dealer::new(&Layout::builtin("8x8")?, &Rules::default(), &Order::Fixed, 1)?;
    let mut game = dealer.deal(0)?.game();
    while let Some(&first) = game.legal_moves().first() {
        game.play(first)?;
    }
    assert!(game.is_over() && !game.winners().is_empty());
    Ok(())
}

#[test]
fn game_position_2() -> digit_kings::Result<()> {
    let mut game = digit_kings::Record::parse(r#"{"grid": ["19@1 8 19@2"]}"#)?.game();
    assert!(game.play("attack 2".parse()?).is_err()); // they do not border yet
    game.play("annex b1".parse()?)?; // 27 points are weaker than 19
    game.play("attack 1".parse()?)?;
    assert_eq!(game.winners(), [1]); // sides count from 0
    Ok(())
}

#[test]
fn game_queries_1() -> digit_kings::Result<()> {
    let game = digit_kings::Record::parse(r#"{"grid": ["19@1 4", "7 19@2"]}"#)?.game();
    assert_eq!(game.legal_moves(), ["annex b1".parse()?, "annex a2".parse()?]);
    Ok(())
}

#[test]
fn game_queries_2() -> digit_kings::Result<()> {
    let mut game = digit_kings::Record::parse(r#"{"grid": ["19@1 1 5 19@2"]}"#)?.game();
    let seat = "1".parse()?;
    assert_eq!(game.strength(seat).to_string(), "10/18");
    game.play("annex b1".parse()?)?;
    assert_eq!((game.points(seat), game.strength(seat).to_string()), (20, "2/18".into()));
    Ok(())
}

#[test]
fn game_queries_3() -> digit_kings::Result<()> {
    let tie = r#"{"grid": ["19@1 19@2"], "moves": ["pass", "pass"]}"#;
    assert_eq!(digit_kings::Record::parse(tie)?.game().shares(), Some(vec![0.5, 0.5]));
    Ok(())
}

#[test]
fn game_refusal() -> digit_kings::Result<()> {
    use digit_kings::game::IllegalMove;

    let game = digit_kings::Record::parse(r#"{"grid": ["19@1 8 19@2"]}"#)?.game();
    assert_eq!(game.why_illegal("attack 2".parse()?), Some(IllegalMove::NotAdjacent));
    assert_eq!(game.why_illegal("annex b1".parse()?), None);
    Ok(())
}

#[test]
fn game_view_1() -> digit_kings::Result<()> {
    let record = r#"{"rules": {"cards": "hidden"}, "grid": ["19@1 7 4 19@2"]}"#;
    let game = digit_kings::Record::parse(record)?.game();
    let view = game.view(&[]);
    assert_eq!(view.value("b1".parse()?), None);
    assert_eq!(view.unseen(), [4, 7]);
    assert_eq!(view.legal_moves(), game.legal_moves());
    Ok(())
}

#[test]
fn game_view_2() -> digit_kings::Result<()> {
    let record = r#"{"rules": {"cards": "hidden"}, "grid": ["19@1 7 4 19@2"]}"#;
    let game = digit_kings::Record::parse(record)?.game();
    let mut guess = game.view(&[]).sample(&mut digit_kings::Rng::new(1));
    guess.play("annex b1".parse()?)?;
    assert!([23, 26].contains(&guess.points("1".parse()?)));
    Ok(())
}

#[test]
fn crate_root() -> digit_kings::Result<()> {
    use digit_kings::{Fairness, Greedy, Layout};

    let result = Fairness::new(Layout::builtin("9x6")?).agent(Greedy).games(20_000).run()?;
    assert_eq!(result.verdict().to_string(), "unfair");
    Ok(())
}

#[test]
fn record() -> digit_kings::Result<()> {
    use digit_kings::record::Record;

    let mut record = Record::parse(r#"{"grid": ["19@1 4 #", "7 0 19@2"], "moves": ["annex b1"]}"#)?;
    record.push("annex b2".parse()?)?;
    assert_eq!(Record::parse(&record.to_json())?.moves().len(), 2);
    Ok(())
}

#[test]
fn report_games_narrator() -> digit_kings::Result<()> {
    use digit_kings::report::Narrator;

    let record = digit_kings::Record::parse(r#"{"grid": ["19@1 1 19@2"]}"#)?;
    let (narrator, mut game) =
        (Narrator::new(record.deal()).name("1".parse()?, "you"), record.game());
    assert_eq!(
        narrator.play(&mut game, "annex b1".parse()?)?,
        "You annexed b1, worth 1, and grew weaker: 19 points (10/18) became 20 (2/18)."
    );
    Ok(())
}

#[test]
fn report_html() -> digit_kings::Result<()> {
    use digit_kings::Layout;
    use digit_kings::experiment::{Fairness, Results};
    use digit_kings::report::html::Page;

    // Upgrade: the default agent was `greedy`.
    let run =
        Fairness::new(Layout::builtin("8x8")?).agent(digit_kings::Greedy).games(1_000).run_all()?;
    let page = Page::new(&Results::Fairness(run))?;
    assert!(page.html().contains("kings fairness 8x8"));
    assert!(page.pictures().all(|(_name, svg)| svg.starts_with("<svg")));
    Ok(())
}

#[test]
fn report() -> digit_kings::Result<()> {
    use digit_kings::report::{Findings, Report};
    use digit_kings::{Fairness, Layout};

    // Upgrade: the default agent was `greedy`.
    let result =
        Fairness::new(Layout::builtin("9x6")?).agent(digit_kings::Greedy).games(20_000).run()?;
    assert!(result.findings()[0].text.starts_with("Unfair in fixed order"));
    assert!(result.markdown().starts_with("# 9x6 is unfair in fixed order"));
    assert!(result.csv().starts_with("layout,order,agent"));
    Ok(())
}

#[test]
fn report_svg() -> digit_kings::Result<()> {
    use digit_kings::report::svg;
    use digit_kings::{Layout, Record, Rules};

    let record = Record::parse(r#"{"grid": ["KS@1 4H #", "7C BJ KH@2"], "moves": ["annex b1"]}"#)?;
    assert!(svg::position(&record).contains("Seat 2 to move"));
    assert!(svg::layout(&Layout::builtin("8x8")?, &Rules::default())?.starts_with("<svg"));
    Ok(())
}

#[test]
fn review() -> digit_kings::Result<()> {
    use digit_kings::Record;
    use digit_kings::review::Reviewer;

    // With the 1, seat 1 has 20 points, which are weaker than 19.
    let game = r#"{"grid": ["19@1 1 19@2", "9 # 0"], "moves": ["annex b1", "attack 1"]}"#;
    let review = Reviewer::new(&Record::parse(game)?).run()?;
    let worst = review.mistakes()[0];
    assert_eq!((worst.number, worst.best), (1, "annex a2".parse()?));
    assert!(worst.value < 0.01 && worst.best_value > 0.99);
    Ok(())
}

#[test]
fn rl_encoding() -> digit_kings::Result<()> {
    use digit_kings::rl::Encoding;

    let game = digit_kings::Record::parse(r#"{"grid": ["19@1 4 7 19@2"]}"#)?.game();
    let view = game.view(&[]);
    let encoding = Encoding::of(&view);
    let (_, values) = encoding.fields().find(|(name, _)| *name == "value").unwrap();
    assert_eq!(encoding.observations(&[view])?[values], [19, 4, 7, 19]);
    assert_eq!(encoding.masks(&[view])?, [false, true, false, false, false, false]);
    assert_eq!(encoding.to_move(&view, 1)?.to_string(), "annex b1");
    Ok(())
}

#[test]
fn rl_search() -> digit_kings::Result<()> {
    use digit_kings::rl::{Encoding, Evaluation, Search};
    use digit_kings::{Agent, Record, Result, Rng, View};

    fn network(views: &[View<'_>]) -> Result<Evaluation> {
        let encoding = Encoding::of(&views[0]);
        // Yours reads `encoding.observations(views)?`. This one knows nothing.
        let priors = vec![1.0; views.len() * encoding.action_count()];
        Ok(Evaluation::new(priors, vec![0.5; views.len() * encoding.seats()]))
    }

    let game = Record::parse(r#"{"grid": ["4 19@1 11@2 7"]}"#)?.game();
    let chosen = Search::new(network).sims(8).choose(&game.view(&[]), &mut Rng::new(1))?;
    assert_eq!(chosen.to_string(), "attack 2");
    Ok(())
}

#[test]
fn rl_self_play() -> digit_kings::Result<()> {
    use digit_kings::rl::{Encoding, Evaluation, Search, SelfPlay};
    use digit_kings::{Dealer, Layout, Order, Rules, View};

    let dealer = Dealer::new(&Layout::builtin("8x8")?, &Rules::default(), &Order::Fixed, 1)?;
    let actions = Encoding::of_dealer(&dealer)?.action_count();
    let search = Search::new(move |views: &[View<'_>]| {
        Ok(Evaluation::new(vec![1.0; views.len() * actions], vec![0.25; views.len() * 4]))
    });
    for samples in SelfPlay::new(dealer, search.sims(8)).games(4).chunks()? {
        let samples = samples?;
        assert_eq!(samples.policies.len(), samples.games.len() * actions);
    }
    Ok(())
}

#[test]
fn rng() {
    let mut rng = digit_kings::Rng::new(1);
    let mut deck = [1, 2, 3, 4];
    rng.shuffle(&mut deck);
    assert!(deck.contains(rng.pick(&[1, 2]).unwrap()));
}

#[test]
fn rules_file() -> digit_kings::Result<()> {
    use digit_kings::rules::{Contest, Rules, Sides};

    let mut rules = Rules::load("weakness")?;
    rules.apply("pairs")?;
    assert_eq!((rules.contest, rules.sides), (Contest::Weakness, Sides::Pairs));
    Ok(())
}

#[test]
fn rules_settings() -> digit_kings::Result<()> {
    let mut rules = digit_kings::Rules::default();
    rules.set("conquest", "border")?;
    rules.set("deck", "1, 2, 3")?;
    assert!(rules.set("treaty", "false").unwrap_err().to_string().contains("treaties"));
    Ok(())
}

#[test]
fn setup_layout() -> digit_kings::Result<()> {
    use digit_kings::setup::Layout;

    let typed = Layout::parse("1..\n.#.\n..2")?;
    let saved = Layout::parse("Ring;;;\r\n;1;.;.\r\n;.;;.\r\n;.;.;2\r\n")?;
    assert_eq!(typed, saved);
    assert_eq!(saved.to_string(), "1..\n.#.\n..2\n");
    Ok(())
}

#[test]
fn setup() -> digit_kings::Result<()> {
    use digit_kings::Rules;
    use digit_kings::setup::{Dealer, Layout, Order};

    let layout = Layout::builtin("8x8")?;
    let dealer = Dealer::new(&layout, &Rules::default(), &Order::Lot, 1)?;
    let game = dealer.deal(0)?.game();
    assert_eq!(game.legal_moves().len(), 2);
    Ok(())
}

#[test]
fn stats() -> digit_kings::Result<()> {
    use digit_kings::stats::{Confidence, Tally, Verdict};

    let mut tally = Tally::new(2);
    for game in 0..10_000 {
        tally.add(if game % 5 < 3 { &[1.0, 0.0] } else { &[0.0, 1.0] })?;
    }
    let gap = tally.gap(Confidence::default());
    assert_eq!(gap.value, 0.2);
    assert_eq!(Verdict::of(gap, 0.02), Verdict::Unfair);
    Ok(())
}

#[test]
fn strength_measure() {
    use digit_kings::strength::{Measure, Strength};

    let last_digit = Measure::function(|points| Strength::from(points % 10));
    assert_eq!(last_digit.of(47), Some(Strength::from(7)));
}

#[test]
fn strength() {
    use digit_kings::strength::actual;

    assert_eq!(actual(19).to_string(), "10/18");
    assert!(actual(19) > actual(20)); // growing can weaken an empire
}

#[test]
fn strength_sheet() -> digit_kings::Result<()> {
    use digit_kings::strength::{Measure, Strength, Table};

    let table = Table::parse("points;strength\n19;10/18\n20;0,25")?;
    assert_eq!(Measure::Table(table).of(20), Strength::new(1, 4));
    Ok(())
}
