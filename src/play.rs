//! A game in progress, and how agents are asked for their moves in it.

use serde::{Deserialize, Serialize};

use crate::agents::Agent;
use crate::error::{Error, ErrorKind, Forfeit, Result, bail, error, guarded};
use crate::game::{Game, Move, Seat, View};
use crate::record::{Ending, Notes, Record};
use crate::rng::{Keys, Rng};
use crate::setup::{Deal, Dealer, Layout};
use crate::stop;

/// A game in progress, with its record. Agents and people may take turns in it.
///
/// Runs play their games as matches too. A match from [`Dealer::start`], played by a fresh agent
/// for each side, is therefore the very game of a fairness run with that seed.
///
/// ```
/// use digit_kings::{Dealer, Greedy, Layout, Order, Rules};
///
/// let dealer = Dealer::new(&Layout::builtin("8x8")?, &Rules::default(), &Order::Fixed, 7)?;
/// let mut game = dealer.start(None, 41)?;
/// while game.step(&mut Greedy)?.is_some() {}
/// assert!(game.position().is_over());
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Match {
    record: Record,
    /// Seeds the generator that an agent gets for each move.
    play_key: u64,
    /// Only a run plays on after a forfeit, so only there can there be several.
    #[serde(skip)]
    forfeits: Vec<Forfeited>,
}

/// A seat's failure to move.
#[derive(Clone, Debug)]
pub(crate) struct Forfeited {
    pub seat: Seat,
    pub cause: Forfeit,
    /// The number of moves before it.
    moves: usize,
    /// What the agent did, in words.
    message: String,
}

impl Game {
    /// The first game that a seed deals on a [built-in layout](Layout::builtin), under the default
    /// rules. It is the game of `kings play LAYOUT --seed SEED`. A [`Dealer`] deals any other.
    ///
    /// # Errors
    /// If there is no such layout.
    pub fn deal(layout: &str, seed: u64) -> Result<Self> {
        let layout = Layout::builtin(layout)?;
        Ok(Dealer::new(&layout, &layout.rules(), &layout.own_order(), seed)?.deal(0)?.game())
    }
}

impl Dealer {
    /// Starts game number `game` on a [placement](Dealer::placement), both counted from 0. Its
    /// record notes the layout, the seed and both numbers.
    ///
    /// Where placements vary and none is named, the game draws one of its own.
    ///
    /// # Errors
    /// As [`Dealer::deal`], or if a placement is named where the capitals are fixed.
    pub fn start(&self, placement: Option<u64>, game: u64) -> Result<Match> {
        let mut start = Match::new(match placement {
            None => self.deal(game)?,
            Some(index) if self.has_placements() => self.placement(index)?.deal(game)?,
            Some(_) => {
                bail!(Setting, "{} has no placements to choose from: it is fixed", self.name)
            }
        });
        *start.notes_mut() = self.origin(placement, game);
        Ok(start)
    }
}

/// The game as its record left it, a forfeit included. Agents draw from the seed 1.
impl From<Record> for Match {
    fn from(record: Record) -> Self {
        Self { record, play_key: Keys::of(1, 0, 0).play, forfeits: Vec::new() }
    }
}

impl Match {
    /// The game of a deal.
    pub fn new(deal: Deal) -> Self {
        Self { play_key: deal.play_key(), record: Record::new(deal), forfeits: Vec::new() }
    }

    /// Continues from the end of a record, whatever stopped it. Agents draw from `seed`.
    pub fn resume(record: Record, seed: u64) -> Self {
        let mut game = Self { play_key: Keys::of(seed, 0, 0).play, ..record.into() };
        game.truncate(game.moves().len());
        game
    }

    /// Puts another record of the same deal in place of this one. Agents draw as they did before.
    #[must_use]
    pub fn with_record(&self, record: Record) -> Self {
        Self { play_key: self.play_key, ..record.into() }
    }

    /// The position, face-down cards included.
    pub fn position(&self) -> &Game {
        self.record.position()
    }

    /// The position as the players see it.
    pub fn view(&self) -> View<'_> {
        self.position().view(self.moves())
    }

    /// The seat whose turn it is, unless the game is over or forfeited.
    pub fn to_move(&self) -> Option<Seat> {
        self.position().to_move().filter(|_| !self.is_forfeited())
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        self.record.moves()
    }

    /// The start of the game, with its cards and terrain.
    pub fn deal(&self) -> &Deal {
        self.record.deal()
    }

    /// The record so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// A copy of the record to store. If the game could go on, it is marked unfinished.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        record.set_ending(record.ending().unwrap_or(Ending::Unfinished));
        record
    }

    /// The record's notes on where the game comes from, to change them.
    pub fn notes_mut(&mut self) -> &mut Notes {
        self.record.notes_mut()
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If the move is illegal. Nothing has changed then.
    pub fn play(&mut self, chosen: Move) -> Result<()> {
        self.record.push(chosen).inspect(|()| self.forfeits.clear())
    }

    /// Takes back all moves after the first `moves`, and any forfeit.
    pub fn truncate(&mut self, moves: usize) {
        self.record.truncate(moves);
        self.forfeits.clear();
        if self.is_forfeited() {
            self.record.set_ending(Ending::Unfinished);
        }
    }

    /// As [`Self::truncate`], for people, who remember cards: if any go face down again, the
    /// record counts that among its [`peeks`](Notes::peeks).
    pub fn undo(&mut self, moves: usize) {
        let unseen = self.view().unseen().len();
        self.truncate(moves);
        if self.view().unseen().len() > unseen {
            let peeks = &mut self.notes_mut().peeks;
            *peeks = Some(peeks.unwrap_or(0).saturating_add(1));
        }
    }

    /// The move that an agent would make.
    ///
    /// # Errors
    /// If the game is over, or the agent fails, panics, forfeits or chooses an illegal move.
    pub fn choose(&self, agent: &mut dyn Agent) -> Result<Move> {
        if self.to_move().is_none() {
            bail!(IllegalMove, "the game is over");
        }
        self.ask(agent).map_err(|error| error.context(self.place()))
    }

    /// Has an agent make the next move, and returns it.
    ///
    /// `None` means that the game is over, or that the agent has forfeited, which the record notes.
    ///
    /// # Errors
    /// If the agent fails, panics or chooses an illegal move.
    pub fn step(&mut self, agent: &mut dyn Agent) -> Result<Option<Move>> {
        if self.to_move().is_none() {
            return Ok(None);
        }
        match self.ask(agent) {
            Ok(chosen) => self.play(chosen).map(|()| Some(chosen)),
            failed => self.settle(failed).map(|_| None),
        }
    }

    /// Plays on to the end or to a forfeit, with an agent for each side.
    ///
    /// # Errors
    /// As [`Self::step`], or if there is not one agent for each side.
    pub fn finish(mut self, agents: &mut [Box<dyn Agent>]) -> Result<Record> {
        let sides = self.position().sides();
        if agents.len() != sides {
            bail!(Setting, "there are {} agents for {sides} sides", agents.len());
        }
        while let Some(seat) = self.to_move() {
            self.step(&mut *agents[self.position().side(seat)])?;
        }
        agents.iter_mut().for_each(|agent| self.tell_result(&mut **agent));
        Ok(self.record)
    }

    /// Once the game has ended, [tells](Agent::end_game) an agent how.
    pub fn tell_result(&self, agent: &mut dyn Agent) {
        let forfeit = self.forfeits.first().map(|first| (first.seat, first.cause));
        if forfeit.is_some() || self.position().is_over() {
            agent.end_game(&self.view(), forfeit);
        }
    }

    fn is_forfeited(&self) -> bool {
        matches!(self.record.ending(), Some(Ending::Forfeit { .. }))
    }

    /// `move 12, seat 4`, for the next move.
    fn place(&self) -> String {
        format!("move {}, seat {}", self.moves().len() + 1, self.view().seat())
    }
}

/// The steps of a turn, which a run takes apart so that it can ask about many games at once.
impl Match {
    /// Asks an agent for the next move. A panic or an illegal move is an error, and so is a request
    /// to stop, since that may have cut the agent's search short.
    pub(crate) fn ask(&self, agent: &mut dyn Agent) -> Result<Move> {
        let (view, mut rng) = (self.view(), self.rng());
        let chosen = guarded("the agent", || agent.choose(&view, &mut rng));
        self.checked(stop::check().and(chosen)??)
    }

    /// As [`Self::ask`], for many games. The answers may end early, after an error that ends the run.
    ///
    /// A failed batch does not say which game was at fault, so each is asked again alone. A forfeit
    /// or an error therefore falls on the same game whatever the size of the batch.
    pub(crate) fn ask_batch(games: &[&Self], agent: &mut dyn Agent) -> Vec<Result<Move>> {
        let is_fatal = |error: &Error| !matches!(error.kind(), ErrorKind::Forfeit(_));
        let error = match Self::choose_batch(games, agent) {
            Ok(answers) => return answers,
            Err(error) if games.len() == 1 || stop::is_requested() => return vec![Err(error)],
            Err(error) => error,
        };
        let mut answers = Vec::new();
        for game in games.chunks(1) {
            answers.extend(Self::ask_batch(game, agent));
            if answers.last().is_some_and(|answer| answer.as_ref().is_err_and(is_fatal)) {
                return answers;
            }
        }
        if is_fatal(&error) {
            return vec![Err(error.context(format_args!("in a batch of {}", games.len())))];
        }
        answers
    }

    /// Takes an answer from [`Self::ask`]: makes its move, or notes its forfeit and returns it.
    /// Any other error is passed on, with its place.
    pub(crate) fn settle(&mut self, answer: Result<Move>) -> Result<Option<Error>> {
        let Err(error) = answer.map(|chosen| self.record.push_legal(chosen)) else {
            return Ok(None);
        };
        let ErrorKind::Forfeit(cause) = error.kind() else {
            return Err(error.context(self.place()));
        };
        let (seat, message) = (self.view().seat(), format!("{}: {error}", self.place()));
        let forfeit = Forfeited { seat, cause, moves: self.moves().len(), message };
        forfeit.note_in(&mut self.record);
        self.forfeits.push(forfeit);
        Ok(Some(error))
    }

    pub(crate) fn forfeits(&self) -> &[Forfeited] {
        &self.forfeits
    }

    /// The record up to the first forfeit, where the game ends when it is replayed alone, and the
    /// moves that a run played after that.
    pub(crate) fn split_at_forfeit(mut self) -> Result<(Record, Vec<Move>)> {
        let mut played_on = Vec::new();
        if let Some(first) = self.forfeits.first() {
            played_on = self.moves()[first.moves..].to_vec();
            self.record.truncate(first.moves);
            first.note_in(&mut self.record);
        }
        Record::check_length(self.moves().len()).map(|()| (self.record, played_on))
    }

    /// Asks the agent once, and gives each game's move if it is legal.
    fn choose_batch(games: &[&Self], agent: &mut dyn Agent) -> Result<Vec<Result<Move>>> {
        let (views, mut rngs): (Vec<_>, Vec<_>) =
            games.iter().map(|it| (it.view(), it.rng())).unzip();
        let moves = guarded("the agent", || agent.choose_batch(&views, &mut rngs));
        let moves = stop::check().and(moves)??;
        if moves.len() != games.len() {
            let (given, asked) = (moves.len(), games.len());
            bail!(
                Agent,
                "choose_batch must give a move for each view, but gave {given} for {asked}"
            );
        }
        Ok(games.iter().zip(moves).map(|(game, chosen)| game.checked(chosen)).collect())
    }

    /// The generator of the next move.
    pub(crate) fn rng(&self) -> Rng {
        Rng::for_move(self.play_key, self.position().moves_played())
    }

    /// An agent's move, if it is legal.
    fn checked(&self, chosen: Move) -> Result<Move> {
        let step = self.position().check(chosen);
        step.map(|_| chosen).map_err(|why| error!(Agent, "the agent broke the rules: {why}"))
    }
}

impl Forfeited {
    fn note_in(&self, record: &mut Record) {
        record.set_ending(Ending::forfeit(self.seat, self.cause));
        record.notes_mut().forfeit = Some(self.message.clone());
    }
}
