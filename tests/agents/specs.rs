//! Agents by name.

use digit_kings::Agent;
use digit_kings::agents::{Expert, Mcts, Solver, Spec};
use digit_kings::game::Policy;

use crate::{agent, spec};

#[test]
fn a_spec_has_one_canonical_text_which_reads_back() {
    for (written, name, canonical) in [
        ("random", "random", "random"),
        (" Greedy ", "greedy", "greedy"),
        ("mcts", "mcts", "mcts:version=3,sims=1000"),
        ("mcts:priors=on,", "mcts", "mcts:version=3,sims=1000"),
        ("big=mcts:c=0.7, SIMS=1e4", "big", "mcts:version=3,sims=10000,c=0.7"),
        (
            "mcts:memory=8,ms=0.25,priors=off",
            "mcts",
            "mcts:version=3,ms=0.25,priors=false,memory=8",
        ),
        ("mcts:playout=random", "mcts", "mcts:version=3,sims=1000,playout=random"),
        ("uct:ms=50,c=1", "uct", "uct:ms=50,c=1"),
        ("flat:sims=2k", "flat", "flat:sims=2000"),
        ("solver:sims=10", "solver", "solver:version=3,nodes=100000,sims=10"),
        ("solver:fallback=none", "solver", "solver:version=3,nodes=100000,fallback=none"),
        ("exec:python3   bot.py", "exec", "exec:python3 bot.py"),
        (r#"мой=exec:run "a b" x=1:2,3 $HOME"#, "мой", "exec:run 'a b' 'x=1:2,3' '$HOME'"),
    ] {
        let read = spec(written);
        assert_eq!((read.name(), read.spec().as_str()), (name, canonical));
        assert_eq!(spec(canonical).spec(), canonical);
        assert_eq!(read.to_string() != canonical, written.starts_with(&format!("{name}=")));
        let again = spec(&read.to_string());
        assert_eq!((again.name(), again.to_string()), (name, read.to_string()));
    }
}

#[test]
fn a_bad_spec_is_bad_input_and_says_why() {
    for (written, part) in [
        ("mtcs", r#"did you mean "mcts"?"#),
        ("", "unknown agent"),
        ("mcts:sim=10", r#"did you mean "sims"?"#),
        ("mcts:playout=gredy", r#"did you mean "greedy"?"#),
        ("mcts:sims=10,000", "commas separate"),
        ("mcts:sims=0", "mcts:sims: 0 is not from 1 to"),
        ("mcts:sims=1e30", "mcts:sims"),
        ("mcts:c=NaN", "mcts:c"),
        ("mcts:c=-1", "mcts:c"),
        ("mcts:sims=100, Habits = false", "no longer has the option habits, so leave it out"),
        ("mcts:seats=8", "no longer has the option seats"),
        ("mcts:version=1", "version 1 is gone"),
        ("uct:ms=inf", "uct:ms"),
        ("mcts:sims=5,ms=5", "one budget"),
        ("flat:c=1,c=2", "twice"),
        ("greedy:sims=5", "takes no options"),
        ("=mcts", "cannot name"),
        ("a\u{1B}b=mcts", "cannot name"),
        ("exec", "needs a command"),
        ("exec:run 'open", "open quote"),
        ("human", "kings play"),
    ] {
        let error = written.parse::<Spec>().unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(part), "{written}: {error}");
    }
}

#[test]
fn builders_and_specs_give_the_same_agents() {
    let built: [(&dyn Agent, &str); 4] = [
        (&Mcts::new().sims(5).options("horizon=9").unwrap(), "mcts:version=3,sims=5,horizon=9"),
        (&Mcts::new().options("ms=3").unwrap(), "mcts:version=3,ms=3"),
        (&Expert::new().sims(0), "expert:version=2,sims=1"),
        (&Solver::new().nodes(7), "solver:version=3,nodes=7"),
    ];
    for (built, text) in built {
        assert_eq!([built.spec(), agent(text).spec()], [text, text]);
        assert_eq!(
            [built.is_reproducible(), spec(text).is_reproducible()],
            [!text.contains(",ms"); 2]
        );
    }
}

#[test]
fn the_baselines_keep_their_fast_path() {
    assert_eq!(agent("random").policy(), Some(Policy::Random));
    assert_eq!(agent("named=greedy").policy(), Some(Policy::Greedy));
}

#[test]
fn a_boxed_agent_is_that_agent() {
    fn described(mut agent: impl Agent) -> (String, bool, bool) {
        (agent.spec(), agent.is_reproducible(), agent.reset())
    }
    assert_eq!(described(agent("mcts:ms=1")), ("mcts:version=3,ms=1".to_owned(), false, true));
}

#[test]
fn lists_make_every_combination() {
    let sweep = |text| -> Vec<String> {
        let agents = Spec::sweep(text).unwrap();
        agents.iter().map(|agent| format!("{} {agent}", agent.name())).collect()
    };
    assert_eq!(sweep("flat:sims=[10, 1k]"), ["flat-10 flat:sims=10", "flat-1k flat:sims=1000"]);
    assert_eq!(
        sweep("u=uct:c=[1,2],memory=9, sims = [5,6]"),
        [(1, 5), (1, 6), (2, 5), (2, 6)]
            .map(|(c, sims)| format!("u-{c}-{sims} u-{c}-{sims}=uct:sims={sims},c={c},memory=9"))
    );
    assert_eq!(sweep("a[1]=greedy"), ["a[1] a[1]=greedy"]);
    let bot = "exec:bot --sims=[10,40]";
    assert_eq!(sweep(bot), [format!("exec {}", bot.parse::<Spec>().unwrap())]);
    assert_eq!(sweep("uct:sims=[1,2,3,4,5,6,7,8],c=[1,2,3,4,5,6,7,8]").len(), 64);
}

#[test]
fn a_bad_list_is_refused() {
    for (text, words) in [
        ("uct:sims=[1,2,3,4,5,6,7,8,9],c=[1,2,3,4,5,6,7,8]", "limited to 64 agents"),
        ("uct:sims=[]", "is not a list"),
        ("uct:sims=[1,,2]", "is not a list"),
        ("uct:sims=[1,2", "is not a list"),
        ("uct:sims=[[1,2],3]", "is not"),
        ("uct:sims=[1,0]", "0 is not from 1"),
        ("uct:sims=[1k,1000]", "twice"),
        ("utc:sims=[1,2]", "uct"),
        ("exec:bot 'a=[1,2]", "open quote"),
    ] {
        let message = Spec::sweep(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}
