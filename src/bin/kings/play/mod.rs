//! `kings play`.

mod help;
mod human;
mod saving;
mod seats;

use std::path::PathBuf;

use digit_kings::agents::Spec;
use digit_kings::report::{Transcript, shell_word};
use digit_kings::{Arena, ErrorKind, Layout, Match, Result, Seat};

use crate::args::{BotArgs, DealArgs, RuleArgs, agent_help};
use crate::console::Console;
use crate::failure::{CommandResult, bad_argument};
use crate::interrupt;
use crate::messages::{note, warn};
use human::{Human, Turn};
use saving::SaveFile;
use seats::{Player, Players, with_partners};

const EXAMPLES: &str = "\
Examples:
  kings play 8x8 --seed 7 --save game.json
  kings play 8x8 --human 1 --agent mcts
  kings play 9x6-duel --rules weakness --agent human --agent greedy
  kings play 8x8 --order lot --game 4711
  kings play settlement --placement 3 --game 12 --format csv";

/// Play and show one game, between agents or by hand
///
/// To play any game of a run again, give the run's layout, rules, agents, order and seed with
/// --game; add --placement if the run had placements, and --arena if it was an arena. To go on
/// with a saved game, give its file as the layout.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An agent or human: one for all seats, one for each seat, or in pairs one for each side
    #[arg(long = "agent", value_name = "AGENT", default_value = "expert")]
    #[arg(long_help = agent_help("An agent or human: one for all seats, one for each seat, or in pairs one for each side"))]
    players: Vec<Player>,

    /// Take this seat yourself, whatever --agent says (with two-kings-each, its partner too); repeatable
    #[arg(long = "human", value_name = "SEAT", value_delimiter = ',')]
    humans: Vec<Seat>,

    /// The agent that gives a human hints [default: mcts, and solver once two sides are left]
    #[arg(long, value_name = "AGENT")]
    hint: Option<Spec>,

    /// Write the game's record to this file. Another game that is there moves to FILE.1.json
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    dealing: DealArgs,

    /// Take game I of the arena of these agents, seated as they were there
    #[arg(long, conflicts_with = "placement")]
    arena: bool,

    /// That arena's lineup, if it had one
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "arena")]
    lineup: Option<Vec<String>>,

    #[command(flatten)]
    bots: BotArgs,

    #[command(flatten)]
    settings: RuleArgs,
}

impl Args {
    pub fn run(mut self, console: &Console) -> CommandResult {
        let layout = Layout::load(&self.dealing.layout)?;
        let record = layout.is_record().then(|| self.dealing.layout.clone());
        let (mut game, players) = self.start(layout)?;
        if self.settings.includes("two-kings-each") {
            self.humans = with_partners(&self.humans, game.position());
        }
        interrupt::stoppable(|| self.play_and_show(&mut game, &players, record, console))
    }

    /// `record` is the saved game that this one continues, if any.
    fn play_and_show(
        &self,
        game: &mut Match,
        players: &[Player],
        record: Option<PathBuf>,
        console: &Console,
    ) -> CommandResult {
        let mut seats = Players::new(game.position(), players, &self.humans, &self.bots)?;
        game.notes_mut().agents = seats.names();
        let mut saving =
            SaveFile::new(self.save.clone(), record, self.resume_flags(players), game)?;
        let humans = seats.humans_in(game.position());
        let adviser = self.hint.as_ref().map(|hint| self.bots.with_timeout(hint));
        let mut human = seats.has_human().then(|| Human::new(console, adviser, game, humans));
        if !seats.is_reproducible() {
            note(
                "an agent depends on the clock or on another program, so a seed may give another game",
            );
        }

        let played = play(game, &mut seats, human.as_mut(), &mut saving);
        // Whatever has gone wrong, the moves so far are kept.
        let saved = saving.finish(game, human.is_some());
        let printed = played.and_then(|()| match &mut human {
            Some(human) if console.is_table() => human.show_ending(game),
            _ => console.show(&Transcript::new(&game.to_record())),
        });
        saved?;
        interrupt::outcome(interrupt::is_requested() && game.to_move().is_some(), printed)
    }

    /// The game, and one player for all seats, or for each side or seat.
    fn start(&self, layout: Layout) -> Result<(Match, Vec<Player>)> {
        let DealArgs { order, seed, game, .. } = &self.dealing;
        if !self.arena {
            return Ok((self.dealing.game(&layout, &self.settings)?, self.players.clone()));
        }
        let agents: Option<Vec<Spec>> =
            self.players.iter().map(|player| player.agent().cloned()).collect();
        let agents = agents
            .ok_or_else(|| bad_argument("an arena has no humans; take a seat with --human"))?;
        let rules = self.settings.for_layout(&layout)?;
        let mut arena = Arena::new(layout).rules(rules).seed(seed.seed).specs(agents);
        arena = order.iter().cloned().fold(arena, Arena::order);
        let (game, lineup) = self.lineup.iter().fold(arena, Arena::lineup).game(*game)?;
        Ok((game, lineup.into_iter().map(|agent| self.players[agent].clone()).collect()))
    }

    /// The flags that seat the same players again.
    fn resume_flags(&self, players: &[Player]) -> String {
        let players =
            players.iter().map(|player| format!("--agent {}", shell_word(&player.to_string())));
        let humans = self.humans.iter().map(|seat| format!("--human {seat}"));
        players.chain(humans).collect::<Vec<_>>().join(" ")
    }
}

/// Plays until the game ends, a human leaves or Ctrl-C is pressed.
fn play(
    game: &mut Match,
    seats: &mut Players,
    mut human: Option<&mut Human>,
    saving: &mut SaveFile,
) -> CommandResult {
    while let Some(seat) = game.to_move().filter(|_| !interrupt::is_requested()) {
        let humans = if human.is_some() { seats.humans_in(game.position()) } else { Vec::new() };
        let mut turn = match (seats.agent(seat), &mut human) {
            (Some(agent), _) => match game.step(agent) {
                Err(error) if error.kind() == ErrorKind::Interrupted => break,
                stepped => stepped.map(|_| Turn::Moved)?,
            },
            (None, None) => break,
            (None, Some(human)) => {
                let turn = human.turn(game, saving)?;
                saving.autosave(game);
                turn
            }
        };
        let conquered = humans.iter().find(|&&human| !game.position().is_in(human));
        if let (Some(human), Some(&conquered)) = (&mut human, conquered) {
            let has_turn_left = humans.len() > 1 && game.to_move().is_some();
            turn = human.conquered(game, conquered, seat, has_turn_left)?;
        }
        match turn {
            Turn::Moved => {}
            Turn::Undone => seats.respawn()?,
            Turn::Left => break,
        }
    }
    game.notes_mut().forfeit.iter().for_each(warn);
    for &seat in game.position().order() {
        seats.agent(seat).into_iter().for_each(|agent| game.tell_result(agent));
    }
    Ok(())
}
