//! The measurements behind docs/measurements.md: `cargo xtask measure --help`.

mod formation;
mod grades;
mod grid;
mod habits;
mod ladder;
mod late_game;
mod lessons;
mod moments;
mod players;
mod puzzles;
mod strength;
mod styles;
mod timed;

use clap::Parser;
use cpu_time::{ProcessTime, ThreadTime};
use players::{Player, mean_and_interval};
use pocket2048::internal::Packed;
use pocket2048::{Engine, Game, Level, Seed, Size};
use rayon::prelude::*;
use std::path::PathBuf;

#[derive(Parser)]
#[command(bin_name = "cargo xtask measure")]
enum Measurement {
    /// The coach's grades against a fallible player's chances, from lines of {"board", "chances"}
    Grades { file: PathBuf },
    /// The key moments of games, one code a line, played out again by other players
    Moments { file: PathBuf },
    /// Accuracy, causes and key moments on a ladder of players
    Ladder(Games),
    /// How often a planted habit is named
    Habits(Games),
    /// The puzzles that games yield, and their cost
    Puzzles(Games),
    /// Each lesson's drill, with and without its advice
    Lessons(Games),
    /// How often the coach flags the engine's own `deep` play
    OwnGames { games: u16 },
    /// The general evaluator against a player that takes the most points
    Sizes {
        games: u64,
        #[arg(long, default_value_t = 3000)]
        max_moves: usize,
        #[arg(default_values = ["2x4", "3x3", "3x4", "5x5", "6x6"])]
        sizes: Vec<Size>,
    },
    /// The speed of play by the network alone
    OnePly { games: u64 },
    /// The scores of whole games, and the time a move
    Scores {
        size: Size,
        #[command(flatten)]
        options: timed::Options,
    },
    /// How often hints make one more of a tile from a 4x4 board, and how the estimates on the way came true
    Stretch {
        board: String,
        tile: u64,
        #[command(flatten)]
        options: timed::Options,
    },
    /// What hints lose against the table in this many random endgames
    Endgames {
        count: usize,
        #[command(flatten)]
        options: timed::Options,
    },
    /// The exact chances of a formation of six large tiles
    Formation {
        /// Boards that have their large tiles in the same cells, and the same smallest one
        #[arg(required = true)]
        boards: Vec<String>,
    },
    /// Play and grades on 2x2, 2x3, 2x4 or 3x3 against the exact solution
    Optimum {
        size: Size,
        #[command(flatten)]
        options: timed::Options,
    },
}

#[derive(clap::Args)]
struct Games {
    /// Names the seeds. The coach was tuned on "tune"
    set: String,
    /// Games for each player
    games: u64,
}

fn main() -> anyhow::Result<()> {
    match Measurement::parse() {
        Measurement::Grades { file } => grades::run(&file)?,
        Measurement::Moments { file } => moments::run(&file)?,
        Measurement::Ladder(Games { set, games }) => ladder::run(&set, games),
        Measurement::Habits(Games { set, games }) => habits::run(&set, games),
        Measurement::Puzzles(Games { set, games }) => puzzles::run(&set, games),
        Measurement::Lessons(Games { set, games }) => lessons::run(&set, games),
        Measurement::OwnGames { games } => own_games(games),
        Measurement::Sizes { games, max_moves, sizes } => {
            sizes.into_iter().for_each(|size| against_greedy(size, games, max_moves))
        }
        Measurement::OnePly { games } => one_ply(games),
        Measurement::Scores { size, options } => strength::games(&options, size),
        Measurement::Stretch { board, tile, options } => late_game::stretch(&options, &board, tile)?,
        Measurement::Endgames { count, options } => late_game::endgames(&options, count)?,
        Measurement::Formation { boards } => formation::run(&boards)?,
        Measurement::Optimum { size, options } => strength::optimum(&options, size)?,
    }
    Ok(())
}

/// The same games as `pocket2048 selfplay --seed report --level deep`.
fn own_games(games: u16) {
    (1..=games).into_par_iter().with_max_len(1).for_each(|number| {
        let (started, seed) = (ThreadTime::now(), Seed::from_text(&format!("report/{number}")));
        let game = Player::Engine(Level::Deep).play(Size::CLASSIC, seed, Game::MAX_MOVES);
        let (seconds, moves) = (started.elapsed().as_secs_f64(), game.moves());
        let flagged = Engine::new().review(&game).moves.iter().filter(|verdict| verdict.grade.is_flagged()).count();
        let (score, top_tile) = (game.score(), game.board().top_tile());
        println!(
            "game {number}: score {score}, top tile {top_tile}, {seconds:.0} CPU s, {flagged} flags in {moves} moves"
        );
    });
}

fn against_greedy(size: Size, games: u64, max_moves: usize) {
    for (name, player) in [("greedy", Player::Greedy), ("normal", Player::Engine(Level::Normal))] {
        let played: Vec<Game> = (0..games)
            .into_par_iter()
            .map(|number| player.play(size, Seed::from_text(&format!("sizes/{number}")), max_moves))
            .collect();
        let (mean, interval) = mean_and_interval(&played.iter().map(|game| game.score() as f64).collect::<Vec<_>>());
        let won = played.iter().filter(|game| game.board().is_won()).count();
        let alive = played.iter().filter(|game| !game.board().is_over()).count();
        println!(
            "{size} {name}: mean {mean:.0} ± {interval:.0}, made {} in {won} of {games}, {alive} still alive",
            size.goal()
        );
    }
}

fn one_ply(games: u64) {
    let (network, mut rng) = (players::network(), fastrand::Rng::with_seed(1));
    let (started, mut moves) = (ProcessTime::now(), 0);
    for _ in 0..games {
        moves += players::one_ply_survival(&network, Packed::default().spawn(rng.u64(..)), 7000, &mut rng);
    }
    println!(
        "{:.2}M moves a second, over games cut at 7,000 moves",
        moves as f64 / started.elapsed().as_secs_f64() / 1e6
    );
}
