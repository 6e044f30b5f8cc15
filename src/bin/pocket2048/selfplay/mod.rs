//! `pocket2048 selfplay`: a series of seeded games on several threads, played by the engine or by a bot.

mod bot;
mod process;
mod progress;
mod statistics;

use crate::{Level, files, terminal, weights};
use anyhow::{Context, Result, anyhow};
use bot::Bot;
use clap::value_parser;
use cpu_time::ProcessTime;
use pocket2048::{Engine, Format, Game, Percent, Rules, Seed, Size, Weights};
use progress::Progress;
use statistics::{Outcome, Statistics};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Options {
    /// How many games to play
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Any text. Game n, from 1, is the page's game with the seed "SEED/n"
    #[arg(long, default_value = "1", allow_negative_numbers = true)]
    seed: String,
    /// How hard the engine thinks
    #[arg(long, default_value = "normal")]
    level: Level,
    /// Let this shell command play instead of the engine. It is started once for each thread. Each turn it reads a
    /// line, {"board": [[...]], "score": 0, "moves": 0, "legal": ["up", ...]}, and prints a line with a direction
    #[arg(long, value_name = "COMMAND")]
    bot: Option<String>,
    /// How long the bot may take for one answer
    #[arg(long, value_name = "SECONDS", default_value = "10", requires = "bot", value_parser = seconds)]
    bot_timeout: Duration,
    /// [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Rows by columns, from 2x2 to 8x8
    #[arg(long, default_value = "4x4")]
    size: Size,
    /// How often a new tile is a 4. The engine still expects 10%
    #[arg(long, value_name = "PERCENT", default_value_t = Rules::STANDARD.fours)]
    fours: Percent,
    /// Stop a game after this many moves. From 5x5 up, games otherwise run for a very long time
    #[arg(long, default_value_t = Game::MAX_MOVES as u32, value_parser = value_parser!(u32).range(1..=Game::MAX_MOVES as i64))]
    max_moves: u32,
    /// Also write each game's code to this file, one a line, in order
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    weights: weights::Options,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a number of seconds above 0")
}

/// A game's number, from 1, and the finished game or the reason why there is none.
type Report = (u32, Result<Game>);

/// What the threads share.
struct Series<'a> {
    options: &'a Options,
    weights: Weights,
    next_game: AtomicU32,
    /// A failure lowers this, so that the games before it still finish and those after it stop.
    last_game: AtomicU32,
    moves: AtomicU64,
}

/// The games that finished, and the first one that did not.
struct Results {
    outcomes: Vec<Outcome>,
    failure: Option<anyhow::Error>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let weights = options.weights.read()?;
    let mut codes: Box<dyn Write> = match &options.out {
        None => Box::new(io::sink()),
        Some(path) if files::is_standard_stream(path) => Box::new(io::stdout()),
        Some(path) => Box::new(files::ResultFile::new(path)?),
    };
    if options.bot.is_some() {
        process::catch_interruptions()?;
    } else {
        // Unpack the network before the clock starts.
        Engine::with_weights(weights.clone()).hint(Game::new(options.size, Seed(0)).board(), pocket2048::Level::Fast);
    }
    let (started, children_before) = (ProcessTime::now(), process::cpu_time_of_children());
    let series = Series { options, weights, next_game: 1.into(), last_game: options.games.into(), moves: 0.into() };
    let Results { outcomes, failure } = series.play_all(&mut codes)?;
    let cpu_time = match options.bot {
        Some(_) => process::cpu_time_of_children().zip(children_before).map(|(now, before)| now - before),
        None => Some(started.elapsed()),
    };
    if !outcomes.is_empty() {
        let statistics = Statistics::new(options.size, &outcomes, cpu_time);
        writeln!(out, "{}", if options.json { statistics.to_json() } else { statistics.to_table() })?;
    }
    let Some(error) = failure else { return Ok(()) };
    let (finished, games) = (outcomes.len(), terminal::count(options.games as usize, "game"));
    Err(anyhow!("{error:#}\n{finished} of {games} finished."))
}

impl Series<'_> {
    fn play_all(&self, codes: &mut impl Write) -> Result<Results> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = self.options.threads.map_or_else(cores, usize::from).min(self.options.games as usize);
        thread::scope(|scope| {
            let (sender, reports) = mpsc::channel();
            let started = (0..threads).try_for_each(|_| {
                let sender = sender.clone();
                thread::Builder::new().spawn_scoped(scope, move || self.work(&sender)).map(drop)
            });
            drop(sender);
            let results = started
                .with_context(|| format!("cannot start {threads} threads: ask for fewer with --threads"))
                .and_then(|()| self.collect(&reports, codes));
            self.last_game.store(0, Relaxed);
            results
        })
    }

    /// One thread's share: the next game, until none is left.
    fn work(&self, reports: &Sender<Report>) {
        let mut bot = None;
        loop {
            let number = self.next_game.fetch_add(1, Relaxed);
            let Some(game) = self.play(number, &mut bot).transpose() else { break };
            if game.is_err() {
                self.last_game.fetch_min(number - 1, Relaxed);
                bot = None;
            }
            // Nobody listens once the run has failed in another way.
            let _ = reports.send((number, game));
        }
        if let Some(bot) = bot {
            bot.dismiss();
        }
    }

    /// `None` if the series ends before this game.
    fn play(&self, number: u32, bot: &mut Option<Bot>) -> Result<Option<Game>> {
        let options = self.options;
        let seed = format!("{}/{number}", options.seed);
        let rules = Rules { fours: options.fours, ..Rules::STANDARD };
        let mut game = Game::with_rules(options.size, Seed::from_text(&seed), rules);
        // A fresh engine, so that no game depends on which came before it on its thread.
        let mut engine = Engine::with_weights(self.weights.clone());
        while game.moves() < options.max_moves as usize && !game.board().is_over() {
            if number > self.last_game.load(Relaxed) {
                return Ok(None);
            }
            let direction = match (&options.bot, &mut *bot) {
                (None, _) => {
                    engine.hint(game.board(), options.level.into()).direction.context("the engine has no move")
                }
                (_, Some(bot)) => bot.ask(&game),
                (Some(command), None) => bot.insert(Bot::start(command, options.bot_timeout)?).ask(&game),
            };
            game.play(direction.map_err(|error| {
                let (seed, board) = (terminal::printable(&seed), game.board());
                anyhow!("game {number} (seed {seed}), move {}: {error}\n\n{board}\n", game.moves() + 1)
            })?);
            self.moves.fetch_add(1, Relaxed);
        }
        Ok(Some(game))
    }

    /// Takes the reports as they come, and keeps each game once all before it are kept.
    fn collect(&self, reports: &Receiver<Report>, codes: &mut impl Write) -> Result<Results> {
        let progress = Progress::new(self.options.games);
        let (mut outcomes, mut failures, mut early) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        let mut keep = |outcomes: &mut Vec<Outcome>, (outcome, code): (Outcome, String)| {
            outcomes.push(outcome);
            codes.write_all(code.as_bytes()).context("cannot write the file of --out")
        };
        loop {
            match reports.recv_timeout(progress::REFRESH) {
                Ok((number, Ok(game))) => {
                    early.insert(number as usize, (Outcome::of(&game), game.export(Format::Code)? + "\n"));
                }
                Ok((number, Err(error))) => drop(failures.insert(number, error)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            while let Some(game) = early.remove(&(outcomes.len() + 1)) {
                keep(&mut outcomes, game)?;
            }
            progress.show(outcomes.len() + early.len(), self.moves.load(Relaxed));
        }
        // These came after a game that failed.
        early.into_values().try_for_each(|game| keep(&mut outcomes, game))?;
        Ok(Results { outcomes, failure: failures.into_values().next() })
    }
}
