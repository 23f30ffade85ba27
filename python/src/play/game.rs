//! A game with its record.

use std::path::PathBuf;

use digit_kings::agents::Spec;
use digit_kings::report::{self, Report, Screen, html, svg};
use digit_kings::review::Reviewer;
use digit_kings::{AgentFactory, Dealer, Match, Record};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use serde::Deserialize;

use super::{AnyAgent, Position, View};
use crate::caller::Caller;
use crate::convert::{Count, TurnOrder, warn};
use crate::errors::{Outcome, bad_input};
use crate::layout::Layout;
use crate::rules::apply_changes;

/// A game with its record: deal number `game` of the run with this `seed`.
#[pyclass(module = "digit_kings", extends = Position)]
#[derive(Clone)]
pub struct Game(Match);

/// How a game was dealt, as the pickles of the first release store it beside the record.
#[derive(Deserialize)]
struct DealArguments {
    layout: digit_kings::Layout,
    rules: digit_kings::Rules,
    order: digit_kings::Order,
    seed: u64,
    placement: Option<u64>,
    game: u64,
}

/// Reads a pickle's JSON: a match, or from the first release a list of the record and its deal.
fn unpickle(state: &str) -> Outcome<Match> {
    if !state.starts_with('[') {
        return Ok(serde_json::from_str(state)?);
    }
    let (record, dealt): (Record, Option<DealArguments>) = serde_json::from_str(state)?;
    let Some(dealt) = dealt else { return Ok(record.into()) };
    let dealer = Dealer::new(&dealt.layout, &dealt.rules, &dealt.order, dealt.seed)?;
    Ok(dealer.start(dealt.placement, dealt.game)?.with_record(record))
}

impl Game {
    fn position(&self) -> View {
        View { game: self.0.position().clone(), history: self.0.moves().to_vec() }
    }

    fn into_object(self, py: Python<'_>) -> Outcome<Py<Self>> {
        Ok(Py::new(py, Position::at(self.position()).add_subclass(self))?)
    }

    /// Updates the position in the base class from the record.
    fn sync_with_record(mut game: PyRefMut<'_, Self>) {
        let position = game.position();
        **game.as_super().as_super() = position;
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        layout, *, rules = None, order = None, seed = Count(1), game = Count(0), placement = None
    ))]
    #[pyo3(text_signature = "(layout, *, rules=None, order=None, seed=1, game=0, placement=None)")]
    fn new(
        layout: &Bound<'_, PyAny>,
        rules: Option<&Bound<'_, PyAny>>,
        order: Option<TurnOrder>,
        seed: Count,
        game: Count,
        placement: Option<Count>,
    ) -> Outcome<PyClassInitializer<Self>> {
        let (py, Layout(layout, _)) = (layout.py(), Layout::new(layout)?);
        let rules = apply_changes(layout.rules(), rules)?;
        warn(py, layout.warnings(&rules))?;
        let order = order.map_or_else(|| layout.own_order(), |order| order.0);
        let placement = placement.map(|placement| placement.0);
        let start = || Dealer::new(&layout, &rules, &order, seed.0)?.start(placement, game.0);
        let game = Self(py.detach(start)?);
        Ok(Position::at(game.position()).add_subclass(game))
    }

    /// Reads a record's file.
    #[staticmethod]
    #[pyo3(signature = (path, /))]
    fn load(py: Python<'_>, path: PathBuf) -> Outcome<Py<Self>> {
        Self(py.detach(|| Record::load(path))?.into()).into_object(py)
    }

    /// Reads a record's JSON.
    #[staticmethod]
    #[pyo3(signature = (text, /))]
    fn parse(py: Python<'_>, text: &str) -> Outcome<Py<Self>> {
        Self(py.detach(|| Record::parse(text))?.into()).into_object(py)
    }

    /// Makes a move. If it is illegal, the error says why and nothing has changed.
    #[pyo3(signature = (chosen, /))]
    fn play(mut game: PyRefMut<'_, Self>, chosen: &str) -> Outcome<()> {
        let chosen = chosen.parse()?;
        game.0.play(chosen)?;
        let view = &mut **game.as_super().as_super();
        view.history.push(chosen);
        Ok(view.game.play(chosen)?)
    }

    /// Takes back the last move.
    fn undo(mut game: PyRefMut<'_, Self>) -> Outcome<()> {
        let kept = game.0.moves().len().checked_sub(1);
        game.0.truncate(kept.ok_or_else(|| bad_input("there is no move to take back"))?);
        Self::sync_with_record(game);
        Ok(())
    }

    /// Has agents play on to the end or to a forfeit: one for all sides, or one for each.
    ///
    /// Without a `seed` they draw the random numbers of this game in a fairness run. After an error
    /// nothing has changed.
    #[pyo3(signature = (*agents, seed = None))]
    fn finish(
        game: &Bound<'_, Self>,
        agents: &Bound<'_, PyTuple>,
        seed: Option<Count>,
    ) -> Outcome<()> {
        let caller = Caller::new(game.py());
        let players = agents.iter().map(|agent| AnyAgent::new(&agent, &caller));
        let players = players.collect::<Outcome<Vec<_>>>()?;
        let mut playing = game.try_borrow().map_err(PyErr::from)?.0.clone();
        match seed {
            Some(seed) => playing = Match::resume(playing.to_record(), seed.0),
            None => playing.truncate(playing.moves().len()),
        }
        let (given, sides) = (players.len(), playing.position().sides());
        if given != 1 && given != sides {
            return Err(bad_input(format_args!("there are {given} agents for {sides} sides")));
        }
        playing.notes_mut().agents = players.iter().map(AnyAgent::label).collect();
        let play = move || {
            let agents = players.iter().cycle().take(sides).map(AnyAgent::spawn);
            let mut agents = agents.collect::<digit_kings::Result<Vec<_>>>()?;
            playing.finish(&mut agents)
        };
        let record = caller.run(play)?;
        warn(game.py(), record.notes().forfeit.iter().cloned().collect())?;
        let mut game = game.try_borrow_mut().map_err(PyErr::from)?;
        game.0 = game.0.with_record(record);
        Self::sync_with_record(game);
        Ok(())
    }

    /// Each move's value and line beside the best, and each seat's accuracy, as the JSON of `kings review`.
    ///
    /// `agent` is the spec of a built-in search, by default `expert`. `seats` are by default all.
    #[pyo3(signature = (*, agent = None, seats = None, seed = Count(1)))]
    #[pyo3(text_signature = "($self, *, agent=None, seats=None, seed=1)")]
    fn review<'py>(
        &self,
        py: Python<'py>,
        agent: Option<&str>,
        seats: Option<Vec<i64>>,
        seed: Count,
    ) -> Outcome<Bound<'py, PyAny>> {
        let (record, view) = (self.0.record().clone(), self.position());
        let agent = agent.map(str::parse::<Spec>).transpose()?;
        let seats = seats.into_iter().flatten().map(|seat| view.checked_seat(seat));
        let seats = seats.collect::<Outcome<Vec<_>>>()?;
        let review = Caller::new(py).run(move || {
            let reviewer = Reviewer::new(&record).seed(seed.0).seats(seats);
            agent.into_iter().fold(reviewer, Reviewer::agent).run()
        })?;
        Ok(py.import("json")?.call_method1("loads", (review.json(),))?)
    }

    /// The same game, to be played on separately.
    fn copy(&self, py: Python<'_>) -> Outcome<Py<Self>> {
        self.clone().into_object(py)
    }

    /// The layout on which every game is this deal, and begins with these moves.
    fn to_layout(&self) -> Layout {
        Layout(self.0.record().into(), Default::default())
    }

    /// The record.
    fn to_json(&self) -> String {
        self.0.record().to_json()
    }

    /// Writes the record to a file.
    #[pyo3(signature = (path, /))]
    fn save(&self, path: PathBuf) -> Outcome<()> {
        Ok(self.0.record().save(path)?)
    }

    /// A picture of the position, without the face-down cards.
    fn to_svg(&self) -> String {
        svg::position(self.0.record())
    }

    /// A page that steps through the game.
    fn to_html(&self, py: Python<'_>) -> Outcome<String> {
        Ok(py.detach(|| html::replay(self.0.record()))?)
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    /// A game has a history and a seed besides its position, so it equals only itself.
    fn __eq__(game: &Bound<'_, Self>, other: &Bound<'_, PyAny>) -> bool {
        game.is(other)
    }

    fn __hash__(game: &Bound<'_, Self>) -> usize {
        // Addresses are aligned, so their lowest bits say nothing.
        game.as_ptr().addr().rotate_right(4)
    }

    fn __repr__(&self) -> String {
        report::Position::new(self.0.record()).table(Screen::default()).trim_end().to_owned()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Outcome<(Bound<'py, PyAny>, (String,))> {
        let state = serde_json::to_string(&self.0)?;
        Ok((py.get_type::<Self>().getattr("_restore")?, (state,)))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, state: &str) -> Outcome<Py<Self>> {
        Self(unpickle(state)?).into_object(py)
    }
}
