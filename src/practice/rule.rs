//! The rules of thumb that lessons teach and judge by. They see only the board, and never ask the engine.

use super::Home;
use crate::rules::{Board, Cell, Direction, Game, Spawn};

/// Smaller tiles come and go too quickly to be kept in order.
const LEAST_ORDERED_TILE: u64 = 8;
/// A smaller merge can wait.
const LEAST_URGENT_MERGE: u64 = 16;
/// Taking such a tile out of the big row costs more than the corner gains.
const LEAST_BIG_TILE: u64 = 32;

/// A rule rates each legal move, and a move breaks it only if another is rated higher. So it can always be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Have the largest tile in the corner.
    Corner,
    /// Move no tile out of the big row.
    Edge,
    /// Fill the big row, or merge along it.
    FullRow,
    /// Have the tiles fall in order along the big row, and back along the next.
    InOrder,
    /// Leave a safe move, wherever the next tile lands.
    LookAhead,
    /// While the largest tile is out of the corner, open a way back for it that leaves the other big tiles in their row.
    WayBack,
    /// Take the largest merge into the big row.
    FeedRow,
}

/// What a move does wrong. A number is a tile's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It takes the largest tile from the corner, because its line has a gap or else a pair.
    PullsOut {
        tile: u64,
        has_gap: bool,
    },
    /// Another move brings the largest tile to the corner.
    StaysOut(u64),
    LeavesEdge,
    LeavesGap,
    /// Another move puts this tile next in line.
    OutOfLine(u64),
    /// Some new tile would leave no safe move.
    RisksTrap,
    /// Another move is more likely to let the largest tile back into the corner.
    StaysBlocked(u64),
    /// Another move makes this tile in the big row.
    MissesMerge(u64),
    /// It keeps every rule, but a step's goal can no longer be reached in the moves that are left.
    Detour {
        moves_left: usize,
    },
}

/// A move that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    pub fault: Fault,
    /// The tiles and gaps that the fault is about, on the board before the move.
    pub cells: Vec<Cell>,
    /// A move that keeps the rules.
    pub better: Direction,
}

/// Rules in order of importance, for one home on 4x4. A later rule chooses only among what the earlier ones allow.
#[derive(Clone, Copy, Debug)]
pub struct LessonRules {
    pub list: &'static [Rule],
    pub home: Home,
}

/// A legal move, with the board after it and before its new tile.
#[derive(Clone, Copy)]
struct Move {
    direction: Direction,
    after: Board,
}

impl LessonRules {
    /// The moves that keep every rule, those towards the corner first. There is one unless the game is over.
    pub fn allowed(&self, board: &Board) -> Vec<Direction> {
        let mut moves = self.moves(board);
        for &rule in self.list {
            moves = self.best_by(rule, board, &moves);
        }
        moves.into_iter().map(|allowed| allowed.direction).collect()
    }

    /// The first rule that a move breaks. `None` if it keeps them all, or is blocked.
    pub fn judge(&self, board: &Board, direction: Direction) -> Option<Slip> {
        let mut moves = self.moves(board);
        let played = *moves.iter().find(|legal| legal.direction == direction)?;
        for &rule in self.list {
            moves = self.best_by(rule, board, &moves);
            if moves.iter().all(|allowed| allowed.direction != direction) {
                let first_allowed = self.allowed(board)[0];
                let better = *moves.iter().find(|allowed| allowed.direction == first_allowed)?;
                let (fault, cells) = self.explain(rule, board, played, better);
                return Some(Slip { fault, cells, better: better.direction });
            }
        }
        None
    }

    /// The slip to blame for a lost game, with its move's index: the first since the largest tile was last in the
    /// corner, or else the latest.
    pub fn slip_to_blame(&self, game: &Game) -> Option<(usize, Slip)> {
        let (mut latest, mut first_since_home) = (None, None);
        for (index, (position, turn)) in game.history().enumerate() {
            if self.home.holds_largest(&position.board) {
                first_since_home = None;
            }
            if let Some(slip) = self.judge(&position.board, turn.direction) {
                latest = Some((index, slip));
                first_since_home = first_since_home.or(latest.clone());
            }
        }
        first_since_home.or(latest)
    }

    /// Whether some move ends with the largest tile in the corner, and takes nothing out of the big row.
    pub fn has_safe_move(&self, board: &Board) -> bool {
        let is_safe =
            |legal: &Move| self.home.holds_largest(&legal.after) && self.lifted(board, legal.direction).is_empty();
        self.moves(board).iter().any(is_safe)
    }

    /// How many tiles stand in order from the corner on.
    pub fn line_length(&self, board: &Board) -> usize {
        self.line(board).iter().filter(|&&tile| tile != 0).count()
    }

    fn moves(&self, board: &Board) -> Vec<Move> {
        let towards_corner_first = [Direction::Up, Direction::Left, Direction::Right, Direction::Down];
        let mut moves = Vec::new();
        for direction in towards_corner_first.map(|direction| self.home.direction(direction)) {
            moves.extend(board.slide(direction).map(|slide| Move { direction, after: slide.board }));
        }
        moves
    }

    fn best_by(&self, rule: Rule, board: &Board, moves: &[Move]) -> Vec<Move> {
        let ratings: Vec<u64> = moves.iter().map(|legal| self.rate(rule, board, legal)).collect();
        let highest = ratings.iter().max();
        moves.iter().zip(&ratings).filter(|(_, rating)| Some(*rating) == highest).map(|(legal, _)| *legal).collect()
    }

    fn rate(&self, rule: Rule, board: &Board, Move { direction, after }: &Move) -> u64 {
        let is_home = self.home.holds_largest(after);
        match rule {
            Rule::Corner => is_home.into(),
            Rule::Edge => self.lifted(board, *direction).is_empty().into(),
            Rule::FullRow => {
                let filled = |board: &Board| self.home.big_row().iter().filter(|&&cell| board.value(cell) != 0).count();
                let merges_along = self.lifted(board, *direction).is_empty() && filled(after) < filled(board);
                if merges_along { 4 } else { filled(after) as u64 }
            }
            // A byte for each place, so that a larger tile nearer the corner outweighs all that follows.
            Rule::InOrder => u64::from_be_bytes(self.line(after)),
            Rule::LookAhead if is_home => self.safe_percent(after),
            Rule::WayBack if self.lifts_big_tile(board, *direction) => 0,
            Rule::WayBack if !is_home && !self.home.holds_largest(board) => self.safe_percent(after),
            Rule::LookAhead | Rule::WayBack => 0,
            Rule::FeedRow => self.merge_into_row(board, *direction).0,
        }
    }

    fn explain(&self, rule: Rule, board: &Board, played: Move, better: Move) -> (Fault, Vec<Cell>) {
        let tile = board.top_tile();
        let largest = || board.size().cells().filter(|&cell| board.value(cell) == tile).collect();
        match rule {
            Rule::Corner if self.home.holds_largest(board) && played.after.value(self.home.corner()) != tile => {
                let is_along_row = played.direction == self.home.direction(Direction::Right);
                let line = [0, 1, 2, 3].map(|n| if is_along_row { self.home.cell(0, n) } else { self.home.cell(n, 0) });
                let mut cells = vec![self.home.corner()];
                cells.extend(line.into_iter().filter(|&cell| board.value(cell) == 0));
                (Fault::PullsOut { tile, has_gap: cells.len() > 1 }, cells)
            }
            Rule::Corner => {
                (Fault::StaysOut(better.after.top_tile()), sources(board, better.direction, self.home.corner()))
            }
            Rule::Edge => (Fault::LeavesEdge, self.lifted(board, played.direction)),
            Rule::FullRow => (Fault::LeavesGap, self.home.big_row().into()),
            Rule::InOrder => {
                let (own, best) = (self.line(&played.after), self.line(&better.after));
                let cell = self.snake()[own.iter().zip(best).take_while(|(own, best)| *own == best).count()];
                let made = self.merge_into_row(board, better.direction);
                let misses_merge = made.1 == cell && made.0 > self.merge_into_row(board, played.direction).0;
                let fault = if misses_merge { Fault::MissesMerge } else { Fault::OutOfLine };
                (fault(better.after.value(cell)), sources(board, better.direction, cell))
            }
            Rule::LookAhead => (Fault::RisksTrap, largest()),
            Rule::WayBack if self.lifts_big_tile(board, played.direction) => {
                (Fault::LeavesEdge, self.lifted(board, played.direction))
            }
            Rule::WayBack => (Fault::StaysBlocked(tile), largest()),
            Rule::FeedRow => {
                let (made, cell) = self.merge_into_row(board, better.direction);
                (Fault::MissesMerge(made), sources(board, better.direction, cell))
            }
        }
    }

    /// The tiles that a move takes out of the big row.
    fn lifted(&self, board: &Board, direction: Direction) -> Vec<Cell> {
        if direction != self.home.direction(Direction::Down) {
            return Vec::new();
        }
        let row = self.home.big_row();
        let travels = board.travels(direction).into_iter();
        travels.filter(|travel| row.contains(&travel.from) && travel.to != travel.from).map(|t| t.from).collect()
    }

    fn lifts_big_tile(&self, board: &Board, direction: Direction) -> bool {
        let is_big = |&cell: &Cell| cell != self.home.corner() && board.value(cell) >= LEAST_BIG_TILE;
        self.lifted(board, direction).iter().any(is_big)
    }

    /// Along the big row, and back along the next.
    fn snake(&self) -> [Cell; 8] {
        [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (1, 2), (1, 1), (1, 0)].map(|(row, along)| self.home.cell(row, along))
    }

    /// The exponents along the snake as far as they fall in order, and then zeros.
    fn line(&self, board: &Board) -> [u8; 8] {
        let mut line = [0; 8];
        if !self.home.holds_largest(board) {
            return line;
        }
        let mut previous = board.top_tile();
        for (place, cell) in self.snake().into_iter().enumerate() {
            if !(LEAST_ORDERED_TILE..=previous).contains(&board.value(cell)) {
                break;
            }
            (line[place], previous) = (board.exponent(cell), board.value(cell));
        }
        line
    }

    /// Of the cells where a 2 can land, the percentage that leave a safe move.
    fn safe_percent(&self, after: &Board) -> u64 {
        let (mut safe, mut all) = (0, 0);
        for next in after.empty_cells().filter_map(|cell| after.with_spawn(Spawn { cell, is_four: false })) {
            safe += u64::from(self.has_safe_move(&next));
            all += 1;
        }
        100 * safe / all
    }

    /// The largest tile that a move makes in the big row, or 0, and its cell.
    fn merge_into_row(&self, board: &Board, direction: Direction) -> (u64, Cell) {
        let mut largest = (0, self.home.corner());
        for travel in board.travels(direction) {
            let made = 2 * board.value(travel.from);
            if travel.merges && self.home.big_row().contains(&travel.to) && made >= LEAST_URGENT_MERGE.max(largest.0) {
                largest = (made, travel.to);
            }
        }
        largest
    }
}

/// The tiles that a move brings to a cell.
fn sources(board: &Board, direction: Direction, cell: Cell) -> Vec<Cell> {
    board.travels(direction).into_iter().filter(|travel| travel.to == cell).map(|travel| travel.from).collect()
}

/// Where the tiles in these cells are after a move.
pub fn follow(board: &Board, direction: Direction, cells: &[Cell]) -> Vec<Cell> {
    let mut ends = Vec::new();
    for travel in board.travels(direction) {
        if cells.contains(&travel.from) && !ends.contains(&travel.to) {
            ends.push(travel.to);
        }
    }
    ends
}
