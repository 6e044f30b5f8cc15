//! Where the board stands: at a place in the game, or in a variation from there.

use crate::base::motion::Motion;
use pocket2048::internal::Random;
use pocket2048::{Board, Cell, Direction, Game, Position, Spawn, Turn};

pub struct Line {
    /// Its cursor is the place in the game.
    game: Game,
    /// Each move of the variation, with the position that it led to.
    variation: Vec<(Turn, Position)>,
    pub motion: Motion,
}

fn after(before: Position, turn: Turn) -> Option<Position> {
    let slide = before.board.slide(turn.direction)?;
    Some(Position { board: slide.board.with_spawn(turn.spawn)?, score: before.score + slide.gained })
}

impl Line {
    pub fn new(game: Game) -> Line {
        Line { game, variation: Vec::new(), motion: Motion::Still }
    }

    pub fn place(&self) -> usize {
        self.game.moves()
    }

    pub fn length(&self) -> usize {
        self.game.all_turns().len()
    }

    pub fn is_varied(&self) -> bool {
        !self.variation.is_empty()
    }

    pub fn is_at_end(&self) -> bool {
        !self.is_varied() && self.place() == self.length()
    }

    pub fn position(&self) -> Position {
        self.variation.last().map_or(self.game.position(), |&(_, position)| position)
    }

    pub fn board(&self) -> &Board {
        self.variation.last().map_or(self.game.board(), |(_, position)| &position.board)
    }

    /// The board at the place in the game, even in a variation.
    pub fn game_board(&self) -> &Board {
        self.game.board()
    }

    /// What the game played from this place.
    pub fn game_turn(&self) -> Option<Turn> {
        self.game.all_turns().get(self.place()).copied()
    }

    pub fn follows_game(&self, direction: Direction) -> bool {
        !self.is_varied() && self.game_turn().is_some_and(|turn| turn.direction == direction)
    }

    /// The variation's last move, and the board that it was played from.
    pub fn last_variation(&self) -> Option<(Board, Turn)> {
        let (&(turn, _), earlier) = self.variation.split_last()?;
        Some((earlier.last().map_or(*self.game.board(), |(_, position)| position.board), turn))
    }

    /// Leaves any variation.
    pub fn seek(&mut self, moves: usize) {
        let (from, to, before) = (self.place(), moves.min(self.length()), *self.board());
        let first_variation = self.variation.first().map(|&(turn, _)| turn);
        let varied_moves = std::mem::take(&mut self.variation).len();
        self.game.seek(to);
        let (board, turns) = (*self.game.board(), self.game.all_turns());
        self.motion = match (first_variation, varied_moves) {
            (None, _) if to == from + 1 => Motion::Forward(before, turns[from]),
            (None, _) if to + 1 == from => Motion::Backward(board, turns[to]),
            (Some(turn), 1) if to == from => Motion::Backward(board, turn),
            _ => Motion::Still,
        };
    }

    pub fn step_back(&mut self) {
        match self.variation.pop() {
            Some((turn, _)) => self.motion = Motion::Backward(*self.board(), turn),
            None => self.seek(self.place().saturating_sub(1)),
        }
    }

    /// Returns whether the move is legal. The game's own move brings the game's tile, and any other a random one.
    pub fn vary(&mut self, direction: Direction, random: &mut Random) -> bool {
        let before = self.position();
        let turn =
            self.game_turn().filter(|_| self.follows_game(direction)).or_else(|| random.turn(&before.board, direction));
        let Some((turn, position)) = turn.and_then(|turn| Some((turn, after(before, turn)?))) else { return false };
        self.variation.push((turn, position));
        self.motion = Motion::Forward(before.board, turn);
        true
    }

    /// Moves the variation's new tile to a free cell or, if it is there already, swaps 2 and 4.
    pub fn place_new_tile(&mut self, cell: Cell) {
        let Some(old @ (turn, _)) = self.variation.pop() else { return };
        let turn = Turn { spawn: Spawn { cell, is_four: turn.spawn.is_four != (cell == turn.spawn.cell) }, ..turn };
        self.variation.push(after(self.position(), turn).map_or(old, |position| (turn, position)));
        self.motion = Motion::Still;
    }

    /// The game up to the board on screen.
    pub fn to_here(&self) -> Game {
        let mut game = self.game.clone();
        game.forget_redo();
        for &(turn, _) in &self.variation {
            // Only the limit on a game's length can refuse it.
            let _ = game.push(turn);
        }
        game
    }
}
