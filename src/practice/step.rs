//! A guided step of a lesson: a board, a goal and a few moves, with new tiles that are dealt to suit.

use super::rule::follow;
use super::{Drill, Fault, LessonRules, Outcome, Slip};
use crate::rules::{Board, Cell, Direction, Seed, Size, Spawn, Turn};

/// What ends a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Play all of its moves within the rules.
    Survive,
    /// Make one more tile of this value.
    Make(u64),
    /// Have the largest tile in the corner.
    Corner,
    /// Have the big row full and without a pair.
    LockedRow,
    /// Have this many tiles in order from the corner on.
    Line(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Four rows of values, with the corner at the top left. A dot is an empty cell, and a star marks a tile.
    pub board: [&'static str; 4],
    pub goal: Goal,
    /// Exactly how many it takes, by every way that keeps the rules.
    pub moves: usize,
}

impl Step {
    fn fields(&self) -> impl Iterator<Item = (Cell, &'static str)> {
        Size::CLASSIC.cells().zip(self.board.into_iter().flat_map(str::split_whitespace))
    }

    fn start(&self) -> Board {
        let mut values = [[0; 4]; 4];
        for (Cell { row, col }, field) in self.fields() {
            values[usize::from(row)][usize::from(col)] = field.trim_end_matches('*').parse().unwrap_or(0);
        }
        Board::from_values(&values).expect("a step's board holds tiles")
    }
}

/// A step as far as it has been played. Every move that it accepts leaves a way to finish.
#[derive(Clone, Debug)]
pub struct StepInPlay {
    goal: Goal,
    rules: LessonRules,
    start: Board,
    board: Board,
    marked: Vec<Cell>,
    moves_left: usize,
    is_finished: bool,
}

/// What came of a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tried {
    /// For a slip, its new tile is one that shows the harm, if any does.
    pub turn: Turn,
    /// If there is one, the move was not made.
    pub slip: Option<Slip>,
}

impl StepInPlay {
    pub fn new(step: &Step, rules: LessonRules) -> StepInPlay {
        let start = rules.home.board(&step.start());
        let starred = step.fields().filter(|(_, field)| field.ends_with('*'));
        let marked = starred.map(|(cell, _)| rules.home.cell(cell.row, cell.col)).collect();
        StepInPlay { goal: step.goal, rules, start, board: start, marked, moves_left: step.moves, is_finished: false }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the tiles that matter are now.
    pub fn marked(&self) -> &[Cell] {
        &self.marked
    }

    pub fn moves_left(&self) -> usize {
        self.moves_left
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// A move that leads to the goal. There is one until the step is finished.
    pub fn next_move(&self) -> Option<Direction> {
        if self.is_finished { None } else { self.way_on(&self.board, self.moves_left) }
    }

    /// Makes the move, unless it is a slip. `None` if it is blocked, or the step is finished.
    pub fn play(&mut self, direction: Direction) -> Option<Tried> {
        let after = self.board.slide(direction).filter(|_| !self.is_finished)?.board;
        let turn = |spawn: Spawn| Turn { direction, spawn, millis: None };
        let broken = self.rules.judge(&self.board, direction);
        let dealt = if broken.is_none() { self.deal(&after, self.moves_left - 1) } else { None };
        let Some(spawn) = dealt else {
            let better = self.next_move()?;
            let fault = Fault::Detour { moves_left: self.moves_left };
            let detour = || Slip { fault, cells: self.marked.clone(), better };
            let slip = Slip { better, ..broken.unwrap_or_else(detour) };
            return Some(Tried { turn: turn(self.worst_tile(&after)), slip: Some(slip) });
        };
        self.marked = follow(&self.board, direction, &self.marked);
        self.moves_left -= 1;
        self.is_finished = self.is_reached(&after, self.moves_left);
        self.board = after.with_spawn(spawn)?;
        Some(Tried { turn: turn(spawn), slip: None })
    }

    /// It is judged before the new tile, so that luck finishes nothing.
    fn is_reached(&self, after: &Board, moves_left: usize) -> bool {
        match self.goal {
            Goal::Survive => moves_left == 0,
            Goal::Make(target) => Drill { start: self.start, target }.outcome(after) == Outcome::Made,
            Goal::Corner => self.rules.home.holds_largest(after),
            Goal::LockedRow => {
                let row = self.rules.home.big_row().map(|cell| after.value(cell));
                !row.contains(&0) && row.windows(2).all(|pair| pair[0] != pair[1])
            }
            Goal::Line(length) => self.rules.line_length(after) >= length,
        }
    }

    /// A move that keeps the rules and can be followed by a tile from which the goal is in reach.
    fn way_on(&self, board: &Board, moves_left: usize) -> Option<Direction> {
        let leads_on = |direction: &Direction| {
            board.slide(*direction).is_some_and(|slide| self.deal(&slide.board, moves_left - 1).is_some())
        };
        self.rules.allowed(board).into_iter().find(leads_on)
    }

    /// The first tile that leaves the goal in reach, and does not force the largest tile out of the corner.
    fn deal(&self, after: &Board, moves_left: usize) -> Option<Spawn> {
        let tiles = self.tiles(after);
        if self.is_reached(after, moves_left) {
            return tiles.first().copied();
        }
        let is_fair = |next: Board| {
            let is_trap = self.rules.home.holds_largest(&next) && !self.rules.has_safe_move(&next);
            moves_left > 0 && !is_trap && self.way_on(&next, moves_left).is_some()
        };
        // A tile in the big row would do the player's work or undo it, so one lands there only for want of room.
        let is_in_row = |spawn: &Spawn| self.rules.home.big_row().contains(&spawn.cell);
        let has_room = !tiles.iter().all(is_in_row);
        let mut candidates = tiles.into_iter().filter(|spawn| !has_room || !is_in_row(spawn));
        candidates.find(|&spawn| after.with_spawn(spawn).is_some_and(is_fair))
    }

    fn worst_tile(&self, after: &Board) -> Spawn {
        let tiles = self.tiles(after);
        let is_trap = |spawn: &&Spawn| after.with_spawn(**spawn).is_some_and(|next| !self.rules.has_safe_move(&next));
        let in_corner = tiles.iter().find(|spawn| spawn.cell == self.rules.home.corner());
        *in_corner.or(tiles.iter().find(is_trap)).unwrap_or(&tiles[0])
    }

    /// A 2 in each empty cell, those of the big row last. The order looks random, but is the same for every home.
    fn tiles(&self, after: &Board) -> Vec<Spawn> {
        let home = self.rules.home;
        let sum: u64 = Size::CLASSIC.cells().map(|cell| after.value(cell)).sum();
        let first = (Seed(sum).draw(0) % 12) as u8;
        let below_row = (0..12).map(|place| (first + place) % 12).map(|place| home.cell(1 + place / 4, place % 4));
        let cells = below_row.chain(home.big_row().into_iter().rev());
        cells.filter(|&cell| after.value(cell) == 0).map(|cell| Spawn { cell, is_four: false }).collect()
    }
}
