//! Arbitrary moves, legal or not, on arbitrary boards under arbitrary rules.
#![no_main]

use digit_kings::agents::Spec;
use digit_kings::rules::{SETTINGS, Scope};
use digit_kings::{Cell, Game, Move, Record, Rng, Seat};
use digit_kings_fuzz::{accepted, assert_reads_back, assert_sound};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use serde_json::{Map, Value, json};

const AGENTS: [&str; 6] =
    ["random", "greedy", "expert:sims=5", "mcts:sims=5", "uct:sims=5", "flat:sims=5"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = play(&mut Unstructured::new(bytes));
});

fn play(bytes: &mut Unstructured) -> Result<()> {
    let mut start = start(bytes)?;
    let Some(mut record) = accepted(Record::parse(&start.to_string())) else { return Ok(()) };
    // A cell of 64 that nobody can reach changes no move, but no bitboard can hold it.
    let holes = vec!["#"; record.position().board().width()].join(" ");
    let island = holes.replacen('#', "64", 1);
    start["grid"].as_array_mut().unwrap().extend([json!(holes), json!(island)]);
    let mut twin = Record::parse(&start.to_string()).unwrap().game();

    while !bytes.is_empty() {
        let (game, before) = (record.game(), record.moves().len());
        assert_sound(&game);
        let legal = game.legal_moves();
        assert_eq!(legal, twin.legal_moves());
        let chosen = match bytes.int_in_range(0..=15)? {
            0 if !legal.is_empty() => {
                let agent: Spec = bytes.choose(&AGENTS)?.parse().unwrap();
                let analysis = agent.analyse(&game.view(record.moves()), &mut Rng::new(1));
                analysis.map(|found| found.chosen()).ok().filter(|m| legal.contains(m)).unwrap()
            }
            4.. if !legal.is_empty() => *bytes.choose(&legal)?,
            _ => any_move(bytes)?,
        };
        assert_eq!(accepted(record.push(chosen)).is_some(), legal.contains(&chosen));
        if record.moves().len() > before {
            twin.play(chosen).unwrap();
            let annexed = usize::from(matches!(chosen, Move::Annex(_)));
            assert_eq!(owned(record.position()), owned(&game) + annexed);
        } else {
            assert_eq!(record.position().legal_moves(), legal);
        }
    }
    assert_eq!(record.position().winners(), twin.winners());
    assert_reads_back(&record);
    Ok(())
}

/// A record without moves.
fn start(bytes: &mut Unstructured) -> Result<Value> {
    let mut rules = Map::new();
    for setting in SETTINGS.iter().filter(|setting| setting.scope == Scope::Play) {
        if bytes.ratio(1, 3)? {
            rules.insert(setting.key.into(), json!(bytes.choose(setting.examples)?));
        }
    }
    let (width, height) = (bytes.int_in_range(1..=12)?, bytes.int_in_range(1..=10)?);
    let most = *bytes.choose(&[3, 20, 64, 251])?;
    let mut squares = Vec::new();
    for _ in 0..width * height {
        let byte: u8 = bytes.arbitrary()?;
        squares.push(if byte > 250 { "#".into() } else { (byte % most).to_string() });
    }
    let mut order = Vec::new();
    for _ in 0..bytes.int_in_range(2..=7)? {
        let place = bytes.choose_index(squares.len())?;
        if !squares[place].contains(['#', '@']) {
            order.insert(bytes.int_in_range(0..=order.len())?, order.len() + 1);
            squares[place] += &format!("@{}", order.len());
        }
    }
    let grid: Vec<String> = squares.chunks(width).map(|row| row.join(" ")).collect();
    Ok(json!({"rules": rules, "grid": grid, "order": order}))
}

fn any_move(bytes: &mut Unstructured) -> Result<Move> {
    let cell = Cell::new(bytes.int_in_range(0..=12)?, bytes.int_in_range(0..=12)?);
    let seat = Seat::new(*bytes.choose(&[1, 2, 3, 4, 5, 6, 7, 8, 65, 20_000])?).unwrap();
    let (attack, give) = (Move::Attack(seat), Move::Give(seat, cell));
    bytes.choose(&[Move::Annex(cell), attack, Move::AttackCell(cell), give, Move::Pass]).copied()
}

fn owned(game: &Game) -> usize {
    game.order().iter().map(|&seat| game.cells(seat)).sum()
}
