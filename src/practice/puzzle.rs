//! Puzzles from a player's own clear mistakes.

use crate::engine::{Engine, Hint, Level};
use crate::review::Verdict;
use crate::rules::{Board, Direction, Game};

/// A quick look passes on the moves that lose this share of a board's worth.
const SUSPECT: f64 = 0.02;
/// On a deep search every right answer costs at most the first, and every other move at least the second.
const EQUAL: f64 = 0.01;
const CLEARLY_WORSE: f64 = 0.06;
const MOST_PUZZLES: usize = 5;
/// Boards fewer moves apart than this are too alike.
const LEAST_SPACING: usize = 8;
/// A game gets this many deep searches, and one more for so many moves.
const LEAST_SEARCHES: usize = 3;
const MOVES_A_SEARCH: usize = 200;
/// The moves looked over in one step.
const MOVES_A_STEP: usize = 50;

/// A board on which the player went wrong, and one answer or a few equal ones stand well above the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Puzzle {
    pub board: Board,
    /// Whether each of [`Direction::ALL`] is right. The coach flags every other legal move, and none of these.
    pub answers: [bool; 4],
    /// The player's move in the game. The coach has a reason against it.
    pub played: Direction,
}

impl Puzzle {
    pub fn is_right(&self, direction: Direction) -> bool {
        self.answers[direction as usize]
    }
}

/// A puzzle that is clear on a normal search.
struct Candidate {
    puzzle: Puzzle,
    index: usize,
    /// The least that a wrong move costs.
    margin: f64,
}

/// A search of one game for puzzles, in slices.
pub struct PuzzleFinder {
    game: Game,
    scanned: usize,
    candidates: Vec<Candidate>,
    searches_left: usize,
    found: Vec<Puzzle>,
}

impl PuzzleFinder {
    pub fn new(game: Game) -> PuzzleFinder {
        let searches_left = LEAST_SEARCHES + game.moves() / MOVES_A_SEARCH;
        PuzzleFinder { game, scanned: 0, candidates: Vec::new(), searches_left, found: Vec::new() }
    }

    /// Looks over a few moves, solves a slice of an endgame, or makes one deep search. Returns whether work is left.
    pub fn step(&mut self, engine: &mut Engine) -> bool {
        if self.scanned < self.game.moves() {
            self.scan(engine);
            return true;
        }
        let clearest =
            (0..self.candidates.len()).max_by(|&a, &b| self.candidates[a].margin.total_cmp(&self.candidates[b].margin));
        let Some(place) = clearest.filter(|_| self.searches_left > 0 && self.found.len() < MOST_PUZZLES) else {
            return false;
        };
        if !engine.prepare(&self.candidates[place].puzzle.board) {
            return true;
        }
        let Candidate { puzzle, index, .. } = self.candidates.remove(place);
        self.searches_left -= 1;
        let deep = Verdict::new(&puzzle.board, puzzle.played, &engine.analyse(&puzzle.board, Level::Deep));
        if deep.and_then(|deep| clear_answers(&deep)) == Some(puzzle.answers) {
            self.candidates.retain(|other| other.index.abs_diff(index) >= LEAST_SPACING);
            self.found.push(puzzle);
        }
        true
    }

    fn scan(&mut self, engine: &mut Engine) {
        for turn in self.game.turns()[self.scanned..].iter().take(MOVES_A_STEP) {
            let board = self.game.position_at(self.scanned).expect("the game has that turn").board;
            if !engine.prepare(&board) {
                break;
            }
            self.candidates.extend(candidate(engine, board, turn.direction, self.scanned));
            self.scanned += 1;
        }
    }

    /// Up to five puzzles, the clearest first, once [`PuzzleFinder::step`] has no work left.
    pub fn finish(self) -> Vec<Puzzle> {
        self.found
    }
}

fn candidate(engine: &mut Engine, board: Board, played: Direction, index: usize) -> Option<Candidate> {
    let Hint { direction, values } = engine.hint(&board, Level::Fast);
    if f64::from(values[played as usize]?) > f64::from(values[direction? as usize]?) * (1.0 - SUSPECT) {
        return None;
    }
    let verdict = engine.judge(&board, played).filter(|verdict| verdict.grade.is_mistake())?;
    let answers = clear_answers(&verdict)?;
    let verdicts =
        Direction::ALL.into_iter().filter_map(|direction| Verdict::new(&board, direction, &verdict.analysis));
    let mut margin = 1.0;
    for other in verdicts {
        let is_right = answers[other.played as usize];
        if is_right == other.grade.is_flagged() {
            return None;
        } else if !is_right {
            margin = other.cost().min(margin);
        }
    }
    verdict.reason(&board).map(|_| Candidate { puzzle: Puzzle { board, answers, played }, index, margin })
}

/// The right answers, unless some move is neither as good as the best nor clearly worse, or most moves are right.
fn clear_answers(verdict: &Verdict) -> Option<[bool; 4]> {
    let costs = Direction::ALL.map(|direction| verdict.cost_of(direction));
    let right = costs.iter().flatten().filter(|&&cost| cost <= EQUAL).count();
    let is_clear = right <= 2 && costs.iter().flatten().all(|&cost| cost <= EQUAL || cost >= CLEARLY_WORSE);
    is_clear.then(|| costs.map(|cost| cost.is_some_and(|cost| cost <= EQUAL)))
}
