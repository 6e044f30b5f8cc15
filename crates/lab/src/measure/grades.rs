//! Grades against rollouts: how much does each move raise the chance of dying within 200 moves?

use crate::players::{Player, network, one_ply_survival};
use fastrand::Rng;
use pocket2048::internal::{Network, Packed};
use pocket2048::{Board, Direction, Engine, Game, Level, Position, Seed, Size, Verdict};
use rayon::prelude::*;

const HORIZON: usize = 200;
const MOST_EMPTY_CELLS: usize = 2;
const BOARDS_A_GAME: usize = 4;
const SOURCES: [(&str, Player); 3] =
    [("greedy", Player::Greedy), ("slipping", Player::Slipping(0.1)), ("engine", Player::Engine(Level::Fast))];

#[derive(clap::Args)]
pub struct Options {
    /// Names the set of games. The thresholds were tuned on "tune"
    set: String,
    /// Games from each of three players
    #[arg(long, default_value_t = 60)]
    games: u64,
    #[arg(long, default_value_t = 400)]
    rollouts: u32,
    /// Play the rollouts at level `fast` rather than by the network alone, which takes 25 times as long
    #[arg(long)]
    searching: bool,
    /// Print every move
    #[arg(long)]
    moves: bool,
}

struct Sample {
    source: &'static str,
    board: Board,
    verdict: Verdict,
    /// Percentage points over the safest move.
    added: f64,
}

pub fn run(options: &Options) {
    let network = network();
    let games = SOURCES
        .into_iter()
        .flat_map(|source| (0..options.games).map(move |number| (source, number)))
        .collect::<Vec<_>>();
    let samples: Vec<Sample> =
        games.into_par_iter().flat_map(|(source, number)| sample_game(options, &network, source, number)).collect();
    for Sample { source, board, verdict, added } in samples.iter().filter(|_| options.moves) {
        println!("{source} {} {added:.1} {verdict:?}", board.code());
    }
    for source in SOURCES.map(|source| Some(source.0)).into_iter().chain([None]) {
        let bands = [("under 2", 0.0..2.0), ("2 to 25", 2.0..25.0), ("25 or more", 25.0..101.0)].map(|(name, band)| {
            let moves = || {
                samples.iter().filter(|sample| {
                    band.contains(&sample.added) && source.is_none_or(|source| source == sample.source)
                })
            };
            let (flagged, all) = (moves().filter(|sample| sample.verdict.grade.is_flagged()).count(), moves().count());
            format!("{name}: {flagged} of {all} ({:.1}%)", 100.0 * flagged as f64 / all.max(1) as f64)
        });
        println!("{:<9} flagged by points added: {}", source.unwrap_or("all"), bands.join(", "));
    }
}

fn sample_game(
    options: &Options,
    network: &Network,
    (source, player): (&'static str, Player),
    number: u64,
) -> Vec<Sample> {
    let seed = Seed::from_text(&format!("{}/{source}/{number}", options.set));
    let (mut rng, mut engine) = (Rng::with_seed(seed.0), Engine::new());
    let choices = |board: &Board| {
        Direction::ALL.into_iter().filter(|&direction| board.slide(direction).is_some()).collect::<Vec<_>>()
    };
    let game = player.play(Size::CLASSIC, seed, Game::MAX_MOVES);
    let crowded = game
        .history()
        .map(|(position, _)| position.board)
        .filter(|board| board.empty_cells().count() <= MOST_EMPTY_CELLS && choices(board).len() > 1);
    let mut samples = Vec::new();
    for board in rng.choose_multiple(crowded, BOARDS_A_GAME) {
        let mut dies = |direction: Direction| match options.searching {
            true => dies_searching(&mut engine, board, direction, Seed(rng.u64(..))),
            false => board
                .slide(direction)
                .is_some_and(|slide| one_ply_survival(network, Packed::new(&slide.board), HORIZON, &mut rng) < HORIZON),
        };
        let risk = |direction| {
            100.0 * (0..options.rollouts).filter(|_| dies(direction)).count() as f64 / f64::from(options.rollouts)
        };
        let risks: Vec<f64> = choices(&board).into_iter().map(risk).collect();
        let least = risks.iter().copied().fold(100.0, f64::min);
        for (direction, risk) in choices(&board).into_iter().zip(risks) {
            samples.extend(engine.judge(&board, direction).map(|verdict| Sample {
                source,
                board,
                verdict,
                added: risk - least,
            }));
        }
    }
    samples
}

fn dies_searching(engine: &mut Engine, board: Board, first: Direction, seed: Seed) -> bool {
    let mut game = Game::from_position(Position { board, score: 0 }, seed).expect("the board is from a game");
    let mut next = Some(first);
    while let Some(direction) = next.filter(|_| game.moves() <= HORIZON) {
        game.play(direction);
        next = engine.hint(game.board(), Level::Fast).direction;
    }
    game.moves() <= HORIZON
}
