//! A bot of your own, with the engine as its coach: `cargo run --release --example bot`.

use pocket2048::{Board, Direction, Engine, Format, Game, Level, Seed, Size};

/// Takes the move that scores most, and asks the engine when the board gets crowded.
fn choose(board: &Board, engine: &mut Engine) -> Option<Direction> {
    if board.empty_cells().count() < 6 {
        return engine.hint(board, Level::Fast).direction;
    }
    board.legal_moves().max_by_key(|&direction| board.slide(direction).map(|slide| slide.gained))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = Engine::new();
    let mut game = Game::new(Size::CLASSIC, Seed::from_text("my bot"));
    while let Some(direction) = choose(game.board(), &mut engine) {
        game.play(direction);
    }
    println!("{}\n\nscore {} in {} moves", game.board(), game.score(), game.moves());
    println!("Paste this into the page to watch it:\n{}", game.export(Format::Code)?);
    Ok(())
}
