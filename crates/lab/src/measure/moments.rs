//! Key moments against a second opinion: other players go on after both moves, with other tiles.

use crate::players::Player;
use crate::styles::Style;
use anyhow::Result;
use fastrand::Rng;
use pocket2048::{Direction, Engine, Game, Level, Moment, Percent, Position, Review, Rules, Seed, Size};
use std::path::Path;

const GAMES: u32 = 200;

/// The file has a game code on each line.
pub fn run(file: &Path) -> Result<()> {
    let mut engine = Engine::new();
    let (mut moments, mut leads, mut clear_leads) = (0, 0, 0);
    for line in std::fs::read_to_string(file)?.lines() {
        let game = Game::import(line)?;
        let review = engine.review(&game);
        let habit = review.habit.map_or("no habit", |habit| habit.kind.name());
        println!("{} moves to {}, accuracy {:?}, {habit}", game.moves(), game.board().top_tile(), review.accuracy);
        for moment in &review.moments {
            let verdict = review.moves[moment.index];
            let [played, better] = [verdict.played, verdict.best].map(|first| {
                let survives = |&number: &u32| survives(&mut engine, &game, &review, moment, first, number);
                (0..GAMES).filter(survives).count() as f64
            });
            let share = (played + better) / f64::from(2 * GAMES);
            let standard_error = (f64::from(2 * GAMES) * share * (1.0 - share)).sqrt();
            moments += 1;
            leads += u32::from(better > played);
            clear_leads += u32::from(better > played + 2.0 * standard_error);
            println!(
                "  move {}: {}, {}; {better} against {played} of {GAMES} last {} moves",
                moment.index + 1,
                verdict.grade.name(),
                moment.reason.map_or("", |reason| reason.kind()),
                moment.evidence.moves
            );
        }
    }
    println!("of {moments} key moments the better move leads in {leads}, by two standard errors in {clear_leads}");
    Ok(())
}

fn survives(engine: &mut Engine, game: &Game, review: &Review, moment: &Moment, first: Direction, number: u32) -> bool {
    let is_casual = game.size() == Size::CLASSIC && game.board().top_tile() <= 2048;
    let player = if is_casual { Player::Styled(Style::Tidy, 1) } else { Player::Engine(Level::Fast) };
    let start: Position = game.position_at(moment.index).expect("the moment is in the game");
    let fours = Percent::from_hundredths(100 * u64::from(review.odds.fours())).expect("a percentage");
    let seed = Seed::from_text(&format!("moments/{number}"));
    let mut rollout = Game::from_position_with_rules(start, seed, Rules { fours, ..Rules::STANDARD }).expect("a board");
    let mut rng = Rng::with_seed(seed.0);
    rollout.play(first);
    while rollout.moves() < moment.evidence.moves.into() && !rollout.board().is_over() {
        rollout.play(player.choose(&rollout, engine, &mut rng).expect("the game is not over"));
    }
    !rollout.board().is_over()
}
