//! What a seat sees, and a position that can also be played on.

use digit_kings::agents::Solver;
use digit_kings::game::CellSet;
use digit_kings::rules::Cards;
use digit_kings::{Cell, Greedy, Move, Seat};
use pyo3::prelude::*;
use pyo3::types::PyFrozenSet;

use super::{AnyAgent, Rng};
use crate::caller::Caller;
use crate::convert::{Count, fraction, strings, to_python};
use crate::errors::{Outcome, bad_input, reason_name};
use crate::rules::Rules;

/// A position as its players see it. Seats count from 1, and cells and moves are text.
///
/// Views compare and hash by what the rest of the game depends on, and not by their history.
#[pyclass(module = "digit_kings", subclass)]
#[derive(Clone)]
pub struct View {
    pub(super) game: digit_kings::Game,
    pub(super) history: Vec<Move>,
}

impl View {
    /// A view that Python may keep. It holds a sample, so the true face-down cards are not in it.
    pub(super) fn of(view: &digit_kings::View<'_>) -> Self {
        Self { game: view.sample(&mut digit_kings::Rng::new(0)), history: view.history().to_vec() }
    }

    pub fn as_view(&self) -> digit_kings::View<'_> {
        self.game.view(&self.history)
    }

    /// The crate answers for any seat, but here seat 0 or 5 of four is probably a mistake.
    pub fn checked_seat(&self, number: i64) -> Outcome<Seat> {
        let seats = self.game.seats();
        let seat = usize::try_from(number).ok().filter(|&n| n <= seats).and_then(Seat::new);
        seat.ok_or_else(|| bad_input(format_args!("there is no seat {number}, only 1 to {seats}")))
    }

    pub(super) fn checked_cell(&self, name: &str) -> Outcome<Cell> {
        let cell = name.parse()?;
        let on_board = self.game.board().index(cell).map(|_| cell);
        on_board.ok_or_else(|| bad_input(format_args!("{cell} is not a cell of the board")))
    }

    /// Whether its hash and equality cover the face-down cards. Only those of a `Position` do.
    fn knows_hidden_cards(view: &Bound<'_, Self>, seen: &Self) -> bool {
        seen.game.rules().cards == Cards::Hidden && view.is_instance_of::<Position>()
    }
}

fn cell_names<'py>(py: Python<'py>, cells: CellSet<'_>) -> Outcome<Bound<'py, PyFrozenSet>> {
    Ok(PyFrozenSet::new(py, cells.iter().map(|cell| cell.to_string()))?)
}

#[pymethods]
impl View {
    /// The rules.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.game.rules().clone(), Default::default())
    }

    /// The cells in reading order.
    #[getter]
    fn board(&self) -> Vec<String> {
        strings(self.game.board().cells())
    }

    /// The number of seats, including those that are eliminated.
    #[getter]
    fn seats(&self) -> usize {
        self.game.seats()
    }

    /// The number of sides: one a seat, or two in pairs.
    #[getter]
    fn sides(&self) -> usize {
        self.game.sides()
    }

    /// Every seat, in turn order.
    #[getter]
    fn order(&self) -> Vec<usize> {
        self.game.order().iter().map(|seat| seat.number()).collect()
    }

    /// The seat whose turn it is. Once the game is over, the one that would be next.
    #[getter]
    fn seat(&self) -> usize {
        self.as_view().seat().number()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    /// The number of complete rounds.
    #[getter]
    fn round(&self) -> u64 {
        self.game.round()
    }

    /// The number of seats that have passed since the last other move.
    #[getter]
    fn passes(&self) -> usize {
        self.game.passes()
    }

    /// The moves so far.
    #[getter]
    fn history(&self) -> Vec<String> {
        strings(&self.history)
    }

    /// Each side's share of the win, once the game is over.
    #[getter]
    fn shares(&self) -> Option<Vec<f64>> {
        self.game.shares()
    }

    /// The legal moves, always in the same order: none if the game is over, else at least one.
    fn legal_moves(&self) -> Vec<String> {
        strings(self.game.legal_moves())
    }

    /// The moves that tie for best for `greedy`, in the same order.
    fn greedy_moves(&self) -> Vec<String> {
        strings(Greedy::best_moves(&self.as_view()))
    }

    /// Why a move is illegal, as a word such as `"too_weak"`, or `None` if it is legal.
    #[pyo3(signature = (chosen, /))]
    fn why_illegal(&self, chosen: &str) -> Outcome<Option<String>> {
        Ok(self.game.why_illegal(chosen.parse()?).and_then(reason_name))
    }

    /// A seat's side: its place in `shares`, from 0.
    fn side(&self, seat: i64) -> Outcome<usize> {
        Ok(self.game.side(self.checked_seat(seat)?))
    }

    /// The number of a seat's cells, which is 0 once it is out.
    fn cells(&self, seat: i64) -> Outcome<usize> {
        Ok(self.game.cells(self.checked_seat(seat)?))
    }

    /// The cells that a seat owns.
    fn empire<'py>(&self, py: Python<'py>, seat: i64) -> Outcome<Bound<'py, PyFrozenSet>> {
        cell_names(py, self.game.empire(self.checked_seat(seat)?))
    }

    /// The neutral cells that neighbour a seat's.
    fn frontier<'py>(&self, py: Python<'py>, seat: i64) -> Outcome<Bound<'py, PyFrozenSet>> {
        cell_names(py, self.game.frontier(self.checked_seat(seat)?))
    }

    /// Whether two different seats own cells that are neighbours.
    fn borders(&self, seat: i64, other: i64) -> Outcome<bool> {
        Ok(self.game.borders(self.checked_seat(seat)?, self.checked_seat(other)?))
    }

    /// The sum of the values of a seat's cells.
    fn points(&self, seat: i64) -> Outcome<u64> {
        Ok(self.game.points(self.checked_seat(seat)?))
    }

    /// The strength of a seat's points.
    fn strength<'py>(&self, py: Python<'py>, seat: i64) -> Outcome<Bound<'py, PyAny>> {
        Ok(fraction(py, self.game.strength(self.checked_seat(seat)?))?)
    }

    /// Whether both seats are in, and the first one's strength beats the second's.
    fn beats(&self, seat: i64, other: i64) -> Outcome<bool> {
        Ok(self.game.beats(self.checked_seat(seat)?, self.checked_seat(other)?))
    }

    /// A seat's capital, while it is in.
    fn capital(&self, seat: i64) -> Outcome<Option<String>> {
        Ok(self.game.capital(self.checked_seat(seat)?).map(|cell| cell.to_string()))
    }

    /// The seat that owns a cell, unless it is neutral.
    fn owner(&self, cell: &str) -> Outcome<Option<usize>> {
        Ok(self.game.owner(self.checked_cell(cell)?).map(Seat::number))
    }

    /// A cell's value, unless its card lies face down.
    fn value(&self, cell: &str) -> Outcome<Option<u16>> {
        Ok(self.as_view().value(self.checked_cell(cell)?))
    }

    /// The cells next to a cell, which with `neighbours=8` include the diagonal ones.
    fn neighbours(&self, cell: &str) -> Outcome<Vec<String>> {
        Ok(strings(self.game.board().neighbours(self.checked_cell(cell)?)))
    }

    /// The values of the face-down cards, from the lowest.
    fn unseen(&self) -> Vec<u16> {
        self.as_view().unseen()
    }

    /// A position to look ahead in. It agrees with all that is seen, and its face-down cards are
    /// shuffled.
    fn sample(&self, py: Python<'_>, rng: &mut Rng) -> PyResult<Py<Position>> {
        let game = self.as_view().sample(&mut rng.0);
        Py::new(py, Position::at(Self { game, history: self.history.clone() }))
    }

    /// The sides' shares after a sample is played to its end by `"random"` or `"greedy"`.
    fn playout(&self, policy: &str, rng: &mut Rng) -> Outcome<Vec<f64>> {
        let mut game = self.as_view().sample(&mut rng.0);
        game.playout(super::agent::policy(policy)?, &mut rng.0);
        Ok(game.shares().unwrap_or_default())
    }

    /// An agent's `move` here, with its `simulations` and the `candidates` that it considered.
    fn think<'py>(
        &self,
        py: Python<'py>,
        agent: &Bound<'py, PyAny>,
        rng: &mut Rng,
    ) -> Outcome<Bound<'py, PyAny>> {
        if self.game.is_over() {
            return Err(bad_input("the game is over, so no move is left"));
        }
        let caller = Caller::new(py);
        let agent = AnyAgent::new(agent, &caller)?;
        let (view, mut own) = (self.clone(), rng.0.clone());
        let analysis;
        (analysis, rng.0) =
            caller.run(move || Ok((agent.analyse(&view.as_view(), &mut own)?, own)))?;
        to_python(py, &analysis)
    }

    /// Each side's share under perfect play, or `None` if `nodes` are too few to prove it.
    ///
    /// At most two sides may be left, and the cards must be open. `memory` is in megabytes.
    /// `think("perfect", rng)` gives a move that keeps these shares.
    #[pyo3(signature = (*, nodes = Count(30_000_000), memory = Count(256)))]
    #[pyo3(text_signature = "($self, *, nodes=30000000, memory=256)")]
    fn solve(&self, py: Python<'_>, nodes: Count, memory: Count) -> Outcome<Option<Vec<f64>>> {
        if nodes.0 == 0 || memory.0 == 0 {
            return Err(bad_input("nodes and memory must be at least 1"));
        }
        let (solver, game) = (Solver::new().nodes(nodes.0).memory(memory.0), self.game.clone());
        let winners = Caller::new(py).run(move || solver.winners(&game))?;
        Ok(winners.map(|winners| {
            let mut shares = vec![0.0; self.game.sides()];
            winners.iter().for_each(|&side| shares[side] = 1.0 / winners.len() as f64);
            shares
        }))
    }

    /// A 64-bit hash for a transposition table. A `Position`'s covers its face-down cards, and a
    /// plain view's never depends on where they lie. It may change between releases.
    fn key(view: &Bound<'_, Self>) -> PyResult<u64> {
        let seen = view.try_borrow()?;
        let is_known = Self::knows_hidden_cards(view, &seen);
        Ok(if is_known { seen.game.key() } else { seen.as_view().key() })
    }

    fn __hash__(view: &Bound<'_, Self>) -> PyResult<u64> {
        Self::key(view)
    }

    fn __eq__(view: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<bool> {
        let (own, theirs) = (view.try_borrow()?, other.try_borrow()?);
        Ok(match [Self::knows_hidden_cards(view, &own), Self::knows_hidden_cards(other, &theirs)] {
            [true, true] => own.game == theirs.game,
            [false, false] => own.as_view() == theirs.as_view(),
            _ => false,
        })
    }

    /// A plain view never changes, so it is its own copy.
    fn __copy__(view: Bound<'_, Self>) -> PyResult<Bound<'_, PyAny>> {
        if view.is_instance_of::<Position>() {
            view.call_method0("copy")
        } else {
            Ok(view.into_any())
        }
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__<'py>(
        view: Bound<'py, Self>,
        _memo: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        Self::__copy__(view)
    }

    fn __repr__(view: &Bound<'_, Self>) -> PyResult<String> {
        let (kind, game) = (view.get_type().name()?, &view.try_borrow()?.game);
        let turn = game.to_move().map_or("over".into(), |seat| format!("seat {seat} to move"));
        Ok(format!("<{kind} after {} moves: {turn}>", game.moves_played()))
    }
}

/// A position to play moves on, as `View.sample` gives it.
#[pyclass(module = "digit_kings", extends = View, subclass)]
pub struct Position;

impl Position {
    pub(super) fn at(view: View) -> PyClassInitializer<Self> {
        PyClassInitializer::from(view).add_subclass(Self)
    }
}

#[pymethods]
impl Position {
    /// Makes a move. If it is illegal, the error says why and nothing has changed.
    #[pyo3(signature = (chosen, /))]
    fn play(mut position: PyRefMut<'_, Self>, chosen: &str) -> Outcome<()> {
        let (view, chosen) = (&mut **position.as_super(), chosen.parse()?);
        view.game.play(chosen)?;
        view.history.push(chosen);
        Ok(())
    }

    /// A cell's value, face up or not.
    fn peek(position: PyRef<'_, Self>, cell: &str) -> Outcome<Option<u16>> {
        let view = position.as_super();
        Ok(view.game.value(view.checked_cell(cell)?))
    }

    /// What the players see. Nothing in it depends on where a face-down card lies.
    fn view(position: PyRef<'_, Self>) -> View {
        View::of(&position.as_super().as_view())
    }

    /// The same position, to be played on separately.
    fn copy(position: PyRef<'_, Self>) -> PyResult<Py<Self>> {
        Py::new(position.py(), Self::at(View::clone(position.as_super())))
    }
}
