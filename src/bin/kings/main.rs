//! The `kings` program: it parses arguments, calls the library and prints the result.

mod args;
mod console;
mod failure;
mod files;
mod interrupt;
mod messages;
mod progress;
mod run;

use std::process::ExitCode;

use clap::{ColorChoice, Parser};
use digit_kings::report::Format;
use digit_kings::{cpu, text};

use console::Console;
use failure::CommandResult;

/// A command is a module with an `Args`, whose comment is its help, and `Args::run`.
macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        enum Command {
            $(
                // So that `--games -5` is refused as a number, not as an unknown flag.
                #[command(allow_negative_numbers = true)]
                $variant($module::Args),
            )*
        }

        impl Command {
            fn run(self, console: &Console) -> CommandResult {
                match self {
                    $(Self::$variant(args) => args.run(console),)*
                }
            }
        }
    };
}

mod arena;
mod balance;
mod bench;
mod completions;
mod deal;
mod draw;
mod fairness;
mod layouts;
mod merge;
mod perft;
mod play;
mod rate;
mod replay;
mod report;
mod review;
mod strength;
mod study;
mod think;
mod train;

commands! {
    Fairness => fairness,
    Arena => arena,
    Rate => rate,
    Study => study,
    Balance => balance,
    Train => train,
    Play => play,
    Deal => deal,
    Replay => replay,
    Draw => draw,
    Report => report,
    Review => review,
    Think => think,
    Perft => perft,
    Strength => strength,
    Layouts => layouts,
    Merge => merge,
    Bench => bench,
    Completions => completions,
}

const EXAMPLES: &str = "\
Examples:
  kings fairness
  kings arena 8x8 --agent greedy --agent random
  kings play 8x8 --human 1
  kings help fairness

Exit status: 0 done, 2 bad arguments or input, 130 stopped by a signal, 1 any other failure.";

/// Plays Alex Hart's games Kings and Empires, and measures how fair a layout is
///
/// His article describes variations. The base rules are reconstructed from it, and the likeliest
/// other readings are settings.
#[derive(Parser)]
#[command(name = "kings", bin_name = "kings", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// table, markdown, json or csv [default: table; json for deal]
    #[arg(long, global = true, help_heading = "Output")]
    format: Option<Format>,

    /// When to colour boards; auto is on a terminal, unless NO_COLOR is set
    #[arg(long, alias = "colour", global = true, help_heading = "Output", value_name = "WHEN")]
    #[arg(default_value = "auto")]
    color: ColorChoice,

    /// Use these instructions: portable, avx2 or avx512. Results are the same [default: the widest]
    #[arg(long, global = true, help_heading = "Machine", value_name = "SET")]
    #[arg(env = "KINGS_CPU", hide_env_values = true)]
    cpu: Option<String>,
}

fn main() -> ExitCode {
    // Tracking starts before the arguments are parsed, since an agent's spec can name files.
    failure::exit_status(|| text::track_inputs(run).0)
}

fn run() -> CommandResult {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(usage) if usage.use_stderr() => return Err(usage.into()),
        Err(help) => return console::print_help(&help.render()),
    };
    // A variable that is set to nothing counts as unset.
    if let Some(set) = cli.cpu.filter(|set| !set.is_empty()) {
        cpu::force(set.parse()?)?;
    }
    interrupt::install();
    cli.command.run(&Console::new(cli.format, cli.color))
}
