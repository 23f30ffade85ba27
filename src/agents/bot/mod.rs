//! Bots in any language: programs that answer a line of JSON with another.

mod process;
mod protocol;

pub use process::stoppable;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::process::{Process, SHORT_GRACE};
use self::protocol::Answer;
use super::analysis::game_over;
use super::{Agent, AgentFactory, Analysis};
use crate::error::{Forfeit, Result, bail, error};
use crate::game::{Move, Seat, View};
use crate::limits;
use crate::rng::Rng;
use crate::text::{note_input, quoted};

/// An external program as an agent. `docs/formats.md` describes the protocol.
///
/// Each agent that is [spawned](AgentFactory::spawn) is a process, started without a shell and kept
/// from game to game. A late answer, a crash or an illegal move gives an error of the kind
/// [`Forfeit`](crate::ErrorKind::Forfeit), and ends the process. Dropping the agent closes the
/// process's input, and waits for it to finish.
///
/// ```no_run
/// use std::time::Duration;
///
/// use digit_kings::agents::Bot;
/// use digit_kings::{Arena, Greedy, Layout};
///
/// let bot = Bot::new("python3").arg("examples/bot.py").timeout(Duration::from_secs(1));
/// let result = Arena::new(Layout::builtin("8x8")?).agent(bot).agent(Greedy).run()?;
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bot {
    program: OsString,
    args: Vec<OsString>,
    timeout: Duration,
    start_timeout: Duration,
}

impl Bot {
    /// A bot that runs `program`, with five seconds for each move and ten to start.
    pub fn new(program: impl Into<OsString>) -> Self {
        let (timeout, start_timeout) = (Duration::from_secs(5), Duration::from_secs(10));
        Self { program: program.into(), args: Vec::new(), timeout, start_timeout }
    }

    /// Adds an argument.
    #[must_use]
    pub fn arg(mut self, arg: impl Into<OsString>) -> Self {
        self.args.push(arg.into());
        self
    }

    /// Sets the deadline for each move, up to a day.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: timeout.min(limits::THINKING), ..self }
    }

    /// Sets the time to start, up to a day, which is added to a process's first deadline. A process
    /// has as long to finish once its input is closed.
    #[must_use]
    pub fn start_timeout(self, timeout: Duration) -> Self {
        Self { start_timeout: timeout.min(limits::THINKING), ..self }
    }

    /// Splits a command into words at spaces, honouring quotes. Nothing in it is expanded.
    pub(super) fn parse(command: &str) -> Result<Self> {
        let Some(words) = shlex::split(command).filter(|_| !command.contains('\0')) else {
            bail!(Setting, "the command {} has an open quote or a NUL", quoted(command));
        };
        let Some((program, args)) = words.split_first() else {
            bail!(Setting, "exec needs a command, as in \"exec:python3 bot.py\"");
        };
        let bot = args.iter().fold(Self::new(program), Self::arg);
        bot.named_files().iter().for_each(|path| note_input("a bot's file", path));
        Ok(bot)
    }

    /// The program, and every file that an argument names: by itself, after `=`, or as a word of
    /// a command for a shell.
    fn named_files(&self) -> Vec<PathBuf> {
        let mut paths = vec![find_program(Path::new(&self.program))];
        for arg in &self.args {
            paths.push(arg.into());
            let text = arg.to_string_lossy();
            let words = shlex::split(&text).unwrap_or_default();
            for word in words.iter().map(String::as_str).chain([&*text]) {
                paths.push(word.into());
                paths.extend(word.split_once('=').map(|(_, value)| value.into()));
            }
        }
        paths.retain(|path| path.is_file());
        paths
    }

    pub(super) fn spec(&self) -> String {
        let word = |word: &OsString| {
            let word = word.to_string_lossy();
            shlex::try_quote(&word).as_deref().unwrap_or(&word).to_owned()
        };
        let words: Vec<_> = [&self.program].into_iter().chain(&self.args).map(word).collect();
        format!("exec:{}", words.join(" "))
    }

    fn start(&self) -> Result<Process> {
        let program = quoted(&self.program.to_string_lossy());
        Process::start(&self.program, &self.args, self.start_timeout)
            .map_err(|cause| error!(Read, "cannot start the bot {program}: {cause}"))
    }
}

/// The file that a command's first word starts. A bare name is looked for on the `PATH`.
fn find_program(program: &Path) -> PathBuf {
    let folders = std::env::var_os("PATH").filter(|_| program.components().count() == 1);
    let paths = folders.iter().flat_map(std::env::split_paths).map(|folder| folder.join(program));
    let mut candidates = paths.chain([program.to_owned()]).flat_map(|path| {
        let with_extension = path.with_extension(std::env::consts::EXE_EXTENSION);
        [Some(path), cfg!(windows).then_some(with_extension)].into_iter().flatten()
    });
    candidates.find(|path| path.is_file()).unwrap_or_else(|| program.to_owned())
}

/// The move in a bot's line, without the cost of a process.
#[cfg(fuzzing)]
pub fn read_bot_reply(line: &[u8], legal: &[Move]) -> Result<Move> {
    protocol::answer(line, legal).map(|answer| answer.into_analysis(legal).chosen())
}

impl AgentFactory for Bot {
    fn spawn(&self) -> Result<Box<dyn Agent>> {
        let (process, bot) = (Some(self.start()?), self.clone());
        Ok(Box::new(RunningBot { process, bot, seed: None, seat: None, wants_results: false }))
    }
}

struct RunningBot {
    bot: Bot,
    /// `None` after a forfeit, since a late reply would be taken for the next request's.
    process: Option<Process>,
    /// `None` until its first move of a game.
    seed: Option<u32>,
    /// A seat that it has moved for in this game.
    seat: Option<Seat>,
    /// Whether this process has asked to be told how games end.
    wants_results: bool,
}

impl RunningBot {
    fn ask(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Answer> {
        let legal = view.legal_moves();
        if legal.is_empty() {
            return Err(game_over());
        }
        // The seed, the process and its wish for results are taken, and put back only after a good
        // answer, so that after a forfeit a new process starts afresh.
        // The seed is 32 bits, once a game. From all 64 a bot could predict the other agents' draws.
        let (known, timeout) = (self.seed.take(), self.bot.timeout);
        let seed = known.unwrap_or_else(|| (rng.word() >> 32) as u32);
        let request = protocol::request(view, &legal, seed, known.is_none(), timeout)?;
        let mut process = self.process.take().map_or_else(|| self.bot.start(), Ok)?;
        let wanted_results = std::mem::take(&mut self.wants_results);
        let answer = process.ask(request, timeout).and_then(|line| protocol::answer(&line, &legal));
        let answer = answer.inspect_err(|_| process.allowance = SHORT_GRACE)?;
        (self.process, self.seed, self.seat) = (Some(process), Some(seed), Some(view.seat()));
        self.wants_results = wanted_results || answer.wants_results;
        Ok(answer)
    }
}

impl Agent for RunningBot {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        Ok(self.ask(view, rng)?.chosen)
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        Ok(self.ask(view, rng)?.into_analysis(&view.legal_moves()))
    }

    fn reset(&mut self) -> bool {
        (self.seed, self.seat) = (None, None);
        true
    }

    fn end_game(&mut self, end: &View<'_>, forfeit: Option<(Seat, Forfeit)>) {
        if self.wants_results
            && let Some((process, seat)) = self.process.as_ref().zip(self.seat.take())
        {
            process.tell(protocol::result(end, seat, forfeit));
        }
    }

    fn spec(&self) -> String {
        self.bot.spec()
    }

    /// A `.log` file is the bot's own output, and says nothing about how it plays.
    fn files(&self) -> Vec<PathBuf> {
        let mut files = self.bot.named_files();
        files.retain(|path| path.extension().is_none_or(|end| !end.eq_ignore_ascii_case("log")));
        files
    }

    fn is_reproducible(&self) -> bool {
        false
    }
}
