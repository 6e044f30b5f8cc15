//! What can differ from one game to another: the odds of a 4, the start tiles and the goal.

use super::spawn::{STANDARD_FOURS, four_rank};
use super::{Board, Cell, Game, Percent, Seed, Size, Spawn};

/// Move i is followed by spawn `i + 2`, however many tiles the game started with.
const FIRST_MOVES_SPAWN: u64 = 2;

/// The rules of one game. Under any of them, a seed puts a new tile in the same cell of the same board.
///
/// ```
/// use pocket2048::{Game, Rules, Seed, Size};
/// let rules = Rules { fours: "100%".parse()?, start_tiles: 3, ..Rules::STANDARD };
/// let game = Game::with_rules(Size::CLASSIC, Seed(1), rules);
/// assert_eq!(game.board().values().concat().iter().sum::<u64>(), 12);
/// # Ok::<(), pocket2048::PercentError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// How often a new tile is a 4.
    pub fours: Percent,
    /// The tiles on a new board. A game gets at least one, and no more than it has cells.
    pub start_tiles: u8,
    /// The winning tile, on the sizes whose [goal](Size::goal) is 2048.
    pub goal: u64,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}

impl Rules {
    /// One new tile in ten is a 4, a game starts with two tiles, and 2048 wins.
    pub const STANDARD: Rules = Rules { fours: STANDARD_FOURS, start_tiles: 2, goal: 2048 };

    /// Whether the odds and the start tiles are the standard ones, so that scores compare. The goal changes no score.
    pub fn deals_standard_tiles(self) -> bool {
        Rules { goal: Rules::STANDARD.goal, ..self } == Rules::STANDARD
    }

    /// The winning tile on this size.
    pub fn goal_on(self, size: Size) -> u64 {
        if size.goal() == Rules::STANDARD.goal { self.goal } else { size.goal() }
    }

    /// The rules as one number, for storing: 0 if they are standard, and otherwise in decimal the odds in hundredths of
    /// a percent, two digits for the start tiles and two for the goal's exponent.
    #[cfg(feature = "internal")]
    pub fn code(self) -> u64 {
        if self == Rules::STANDARD {
            return 0;
        }
        (self.fours.hundredths() * 100 + u64::from(self.start_tiles)) * 100 + u64::from(self.goal.max(1).ilog2())
    }

    /// The reverse of [`Rules::code`].
    #[cfg(feature = "internal")]
    pub fn from_code(code: u64) -> Option<Rules> {
        if code == 0 {
            return Some(Rules::STANDARD);
        }
        let (fours, goal) = (Percent::from_hundredths(code / 10_000)?, 1u64.checked_shl((code % 100) as u32)?);
        Some(Rules { fours, start_tiles: (code / 100 % 100) as u8, goal })
    }

    pub(super) fn start_board(self, size: Size, seed: Seed) -> Board {
        let mut board = Board::empty(size);
        for tile in 0..self.start_tiles.max(1) {
            let spawn = seed.deal(start_spawn(tile), &board, self.fours);
            board = spawn.and_then(|spawn| board.with_spawn(spawn)).unwrap_or(board);
        }
        board
    }

    /// The tile that follows that many earlier moves, on the board as it has slid.
    pub(super) fn spawn_after(self, moves: usize, seed: Seed, board: &Board) -> Option<Spawn> {
        seed.deal(FIRST_MOVES_SPAWN + moves as u64, board, self.fours)
    }

    /// The rules under which the game's seed deals exactly its tiles, if there are any. Many odds may do so, and these
    /// have the roundest.
    pub(super) fn shown_by(game: &Game) -> Option<Rules> {
        let (seed, start) = (game.seed(), game.start());
        let start_tiles = (game.size().area() - start.board.empty_cells().count()) as u8;
        let mut odds = PossibleOdds { lowest: 0, highest: Percent::WHOLE };

        let mut board = Board::empty(game.size());
        for tile in 0..start_tiles {
            let cell = dealt_cell(seed, start_spawn(tile), &board)?;
            let exponent = Some(start.board.exponent(cell)).filter(|exponent| (1..=2).contains(exponent))?;
            odds.narrow(seed.draw(start_spawn(tile)), exponent == 2);
            board.set(cell, exponent);
        }
        for (index, turn) in (FIRST_MOVES_SPAWN..).zip(game.all_turns()) {
            let slid = board.slide(turn.direction)?.board;
            dealt_cell(seed, index, &slid).filter(|&cell| cell == turn.spawn.cell)?;
            odds.narrow(seed.draw(index), turn.spawn.is_four);
            board = slid.with_spawn(turn.spawn)?;
        }
        (start.score == 0).then_some(Rules { fours: odds.roundest()?, start_tiles, goal: game.rules().goal })
    }
}

/// The number of a start tile's spawn. Those past the second count down from the top, where no move's can reach.
fn start_spawn(tile: u8) -> u64 {
    let tile = u64::from(tile);
    if tile < FIRST_MOVES_SPAWN { tile } else { u64::MAX - tile }
}

fn dealt_cell(seed: Seed, index: u64, board: &Board) -> Option<Cell> {
    Some(seed.spawn(index, board)?.cell)
}

/// The odds of a 4 that fit all the tiles seen so far, in hundredths of a percent.
struct PossibleOdds {
    lowest: u16,
    highest: u16,
}

impl PossibleOdds {
    fn narrow(&mut self, draw: u64, is_four: bool) {
        if is_four {
            self.lowest = self.lowest.max(four_rank(draw) + 1);
        } else {
            self.highest = self.highest.min(four_rank(draw));
        }
    }

    fn roundest(&self) -> Option<Percent> {
        let possible = self.lowest..=self.highest;
        let rounded = [10_000, 5000, 2500, 1000, 500, 100, 50, 10, 1].map(|step| self.lowest.next_multiple_of(step));
        [STANDARD_FOURS.0].into_iter().chain(rounded).find(|odds| possible.contains(odds)).map(Percent)
    }
}
