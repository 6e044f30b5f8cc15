//! A game and its history: compact turns, with a checkpoint every few hundred so that any position is near.

use super::{Board, BoardError, Direction, Rules, Seed, Size, Spawn};

const CHECKPOINT_EVERY: usize = 128;

/// A board and the score that goes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    /// The tiles.
    pub board: Board,
    /// The points so far.
    pub score: u64,
}

/// A slide and the tile that followed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "internal", derive(serde::Serialize, serde::Deserialize))]
pub struct Turn {
    /// The player's move.
    pub direction: Direction,
    /// The new tile.
    pub spawn: Spawn,
    /// How long the player took, if known.
    pub millis: Option<u32>,
}

/// Why a turn cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TurnError {
    /// No tile can move that way.
    #[error("changes nothing")]
    Blocked,
    /// The new tile's cell is taken or off the board.
    #[error("puts its new tile on a cell that is not free")]
    CellNotFree,
    /// The game already has [`Game::MAX_MOVES`] moves.
    #[error("is past the limit of 1,000,000 moves")]
    TooLong,
}

impl Position {
    /// The one step that play, redo, loading and import all take: slide, then spawn.
    fn apply(
        self,
        direction: Direction,
        spawn: impl FnOnce(&Board) -> Option<Spawn>,
    ) -> Result<(Self, Spawn), TurnError> {
        let slide = self.board.slide(direction).ok_or(TurnError::Blocked)?;
        let spawn = spawn(&slide.board).ok_or(TurnError::CellNotFree)?;
        let board = slide.board.with_spawn(spawn).ok_or(TurnError::CellNotFree)?;
        Ok((Position { board, score: self.score + slide.gained }, spawn))
    }

    fn after(self, turn: &Turn) -> Position {
        self.apply(turn.direction, |_| Some(turn.spawn)).expect("recorded turns are legal").0
    }
}

/// A legal game: a start, the turns played from it, and a cursor that undo and redo move.
#[derive(Clone, Debug)]
pub struct Game {
    seed: Seed,
    rules: Rules,
    turns: Vec<Turn>,
    /// The first `given` turns hold every tile that did not come from the seed.
    given: usize,
    /// The position before turn `CHECKPOINT_EVERY * i`.
    checkpoints: Vec<Position>,
    cursor: usize,
    position: Position,
    replaced: ReplacedLine,
}

/// The given turns of an imported game, from the moment that another move replaced some of them. The seed cannot bring
/// their tiles back, so a player who returns to that line takes them from here.
#[derive(Clone, Debug, Default)]
struct ReplacedLine {
    turns: Vec<Turn>,
    /// How many of them the game's own turns begin with.
    shared: usize,
}

/// Games are equal if they hold the same line and cursor, whatever was tried on the way.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (self.seed, self.rules, self.start(), self.given, self.cursor, &self.turns)
            == (other.seed, other.rules, other.start(), other.given, other.cursor, &other.turns)
    }
}

impl Eq for Game {}

impl Game {
    /// The most moves that one game holds. [`Game::from_position`] carries on from there.
    pub const MAX_MOVES: usize = 1_000_000;
    /// The highest score to start from. It keeps every score exact in JSON and JavaScript.
    pub const MAX_START_SCORE: u64 = 1_000_000_000_000_000;

    /// The most that the tiles of a starting board may add up to. It leaves room to play on within the board code.
    pub const MAX_START_SUM: u64 = 50_000_000_000;

    /// An ordinary game: two tiles from the seed.
    pub fn new(size: Size, seed: Seed) -> Game {
        Game::with_rules(size, seed, Rules::STANDARD)
    }

    /// A new game with other odds, start tiles or goal.
    pub fn with_rules(size: Size, seed: Seed, rules: Rules) -> Game {
        let rules = Rules { start_tiles: rules.start_tiles.clamp(1, size.area() as u8), ..rules };
        Game::starting_at(Position { board: rules.start_board(size, seed), score: 0 }, seed, rules)
    }

    /// A game that starts from exactly this position.
    pub fn from_position(start: Position, seed: Seed) -> Result<Game, BoardError> {
        Game::from_position_with_rules(start, seed, Rules::STANDARD)
    }

    /// [`Game::from_position`] under other rules.
    pub fn from_position_with_rules(start: Position, seed: Seed, rules: Rules) -> Result<Game, BoardError> {
        if start.board.top_tile() == 0 {
            return Err(BoardError::Empty);
        }
        if start.board.size().cells().map(|cell| start.board.value(cell)).sum::<u64>() > Game::MAX_START_SUM {
            return Err(BoardError::TooLarge);
        }
        if start.score > Game::MAX_START_SCORE {
            return Err(BoardError::Score);
        }
        Ok(Game::starting_at(start, seed, rules))
    }

    fn starting_at(start: Position, seed: Seed, rules: Rules) -> Game {
        Game {
            seed,
            rules,
            turns: Vec::new(),
            given: 0,
            checkpoints: vec![start],
            cursor: 0,
            position: start,
            replaced: ReplacedLine::default(),
        }
    }

    /// The seed of the tiles still to come.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The rules that it is played under. A game code does not name them, so an imported game has the standard goal, and
    /// the roundest odds that deal its tiles.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The tile that wins this game.
    pub fn goal(&self) -> u64 {
        self.rules.goal_on(self.size())
    }

    /// Whether the board at the cursor holds [the goal](Game::goal) or more.
    pub fn is_won(&self) -> bool {
        self.board().top_tile() >= self.goal()
    }

    /// Whether the seed dealt the start and every tile since, so that another player can be dealt the same game.
    pub fn is_dealt_by_seed(&self) -> bool {
        self.given == 0 && self.start() == Game::with_rules(self.size(), self.seed, self.rules).start()
    }

    /// For a game that was read with its tiles spelled out: if its seed deals them under other rules, it takes those.
    pub(crate) fn recognise_rules(&mut self) {
        // Formats without a seed get one from their board, which could deal that board only by chance.
        if self.is_dealt_by_seed() || self.seed == Seed::from_text(&self.start().board.code()) {
            return;
        }
        if let Some(rules) = Rules::shown_by(self) {
            (self.rules, self.given) = (rules, 0);
        }
    }

    /// Rows by columns.
    pub fn size(&self) -> Size {
        self.position.board.size()
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.checkpoints[0]
    }

    /// The position at the cursor.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The board at the cursor.
    pub fn board(&self) -> &Board {
        &self.position.board
    }

    /// The score at the cursor.
    pub fn score(&self) -> u64 {
        self.position.score
    }

    /// The number of moves up to the cursor.
    pub fn moves(&self) -> usize {
        self.cursor
    }

    /// The turns up to the cursor.
    pub fn turns(&self) -> &[Turn] {
        &self.turns[..self.cursor]
    }

    /// Every turn, those that redo would bring back included.
    pub fn all_turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Each turn up to the cursor, with the position it was played from.
    pub fn history(&self) -> impl Iterator<Item = (Position, Turn)> {
        self.turns()
            .iter()
            .scan(self.start(), |position, turn| Some((std::mem::replace(position, position.after(turn)), *turn)))
    }

    /// Slides and adds a tile. Returns whether the board changed.
    pub fn play(&mut self, direction: Direction) -> bool {
        self.play_timed(direction, None).is_ok()
    }

    /// [`Game::play`], recording how long the player took. After an undo, the same move brings the same tile.
    pub fn play_timed(&mut self, direction: Direction, millis: Option<u32>) -> Result<Turn, TurnError> {
        if self.cursor < self.given && self.turns[self.cursor].direction == direction {
            self.redo();
            return Ok(self.turns[self.cursor - 1]);
        }
        if self.cursor < self.given && self.replaced.turns.is_empty() {
            self.replaced = ReplacedLine { turns: self.turns[..self.given].to_vec(), shared: self.given };
        }
        let (index, shared) = (self.cursor, self.replaced.shared);
        let known = self.replaced.turns.get(index).filter(|turn| index <= shared && turn.direction == direction);
        let spawn = known.map(|turn| turn.spawn);
        let turn = self.record(direction, spawn, millis)?;
        self.replaced.shared = if spawn.is_some() { index + 1 } else { shared.min(index) };
        Ok(turn)
    }

    /// Plays a turn whose new tile is given, as in a replay from elsewhere.
    pub fn push(&mut self, turn: Turn) -> Result<(), TurnError> {
        self.record(turn.direction, Some(turn.spawn), turn.millis)?;
        self.replaced = ReplacedLine::default();
        Ok(())
    }

    fn record(&mut self, direction: Direction, given: Option<Spawn>, millis: Option<u32>) -> Result<Turn, TurnError> {
        let mut seeded = None;
        let (position, spawn) = self.position.apply(direction, |board| {
            seeded = self.rules.spawn_after(self.cursor, self.seed, board);
            given.or(seeded)
        })?;
        if self.cursor >= Game::MAX_MOVES {
            return Err(TurnError::TooLong);
        }
        self.truncate();
        let turn = Turn { direction, spawn, millis };
        self.turns.push(turn);
        self.cursor += 1;
        self.position = position;
        if seeded != Some(spawn) {
            self.given = self.cursor;
        }
        if self.cursor.is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.push(position);
        }
        Ok(turn)
    }

    /// Drops the turns after the cursor, so that every tile from here on comes from the seed.
    pub fn forget_redo(&mut self) {
        self.truncate();
        self.replaced = ReplacedLine::default();
    }

    /// The given turns that another move has replaced, for storing. Their tiles come again if the player returns to them.
    #[cfg(feature = "internal")]
    pub fn replaced_turns(&self) -> &[Turn] {
        &self.replaced.turns
    }

    /// Takes back what [`Game::replaced_turns`] gave.
    #[cfg(feature = "internal")]
    pub fn remember_turns(&mut self, turns: Vec<Turn>) {
        let shared = self.turns.iter().zip(&turns).take_while(|(own, given)| own.direction == given.direction).count();
        self.replaced = ReplacedLine { turns, shared };
    }

    fn truncate(&mut self) {
        self.turns.truncate(self.cursor);
        self.checkpoints.truncate(self.cursor / CHECKPOINT_EVERY + 1);
        self.given = self.given.min(self.cursor);
    }

    /// Takes back one move. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.cursor > 0 && self.seek(self.cursor - 1)
    }

    /// Plays an undone move again. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.seek(self.cursor + 1)
    }

    /// Puts the cursor after that many moves. Returns false, and stays, if the game has fewer.
    pub fn seek(&mut self, moves: usize) -> bool {
        let Some(position) = self.position_at(moves) else { return false };
        (self.cursor, self.position) = (moves, position);
        true
    }

    /// The position after that many moves, at a cost that does not grow with the game.
    pub fn position_at(&self, moves: usize) -> Option<Position> {
        let checkpoint = moves / CHECKPOINT_EVERY;
        let (from, position) = if (checkpoint * CHECKPOINT_EVERY..=moves).contains(&self.cursor) {
            (self.cursor, self.position)
        } else {
            (checkpoint * CHECKPOINT_EVERY, *self.checkpoints.get(checkpoint)?)
        };
        Some(self.turns.get(from..moves)?.iter().fold(position, Position::after))
    }

    /// How many of the turns up to the cursor a game code must spell out. Its reader deals the rest at the standard odds.
    pub(crate) fn given_turns(&self) -> usize {
        if self.rules.fours == Rules::STANDARD.fours { self.given.min(self.cursor) } else { self.cursor }
    }
}
