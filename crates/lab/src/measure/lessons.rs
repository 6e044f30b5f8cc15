//! Each lesson's drill, played by a novice who follows its advice and by one who does not. Both know the advice that
//! the lesson builds on, and where advice leaves a choice both take the most merges.

use crate::grid::Grid;
use fastrand::Rng;
use pocket2048::internal::{Drill, Lesson, Outcome};
use pocket2048::{Board, Direction, Game, Position, Seed, Spawn};

/// The cells from the top left, along the top row and back along the second.
const SNAKE: [usize; 8] = [0, 1, 2, 3, 7, 6, 5, 4];

/// A move as the novice sees it.
struct Candidate {
    direction: Direction,
    last: Option<Direction>,
    before: Grid,
    after: Grid,
    board: Board,
}

/// A rule of thumb. The novice takes the moves that it rates highest, and asks the next rule about those.
type Rule = fn(&Candidate) -> u64;

fn keep_corner(candidate: &Candidate) -> u64 {
    (candidate.after.0[0] == candidate.after.top()).into()
}

fn avoid_down(candidate: &Candidate) -> u64 {
    (candidate.direction != Direction::Down).into()
}

fn fill_top_row(Candidate { before, after, .. }: &Candidate) -> u64 {
    let filled = |grid: &Grid| grid.0[..4].iter().filter(|&&tile| tile != 0).count() as u64;
    let merges_along_it = filled(after) < filled(before);
    if merges_along_it { 4 } else { filled(after) }
}

fn grow_top_row(candidate: &Candidate) -> u64 {
    candidate.after.0[..4].iter().map(|tile| tile * tile).sum()
}

/// The worth of the tiles that fall in order along the snake.
fn follow_snake(candidate: &Candidate) -> u64 {
    let tiles = SNAKE.map(|cell| candidate.after.0[cell]);
    let in_order = 1 + tiles.windows(2).take_while(|pair| pair[0] >= pair[1]).count();
    tiles[..in_order].iter().map(|tile| tile * tile).sum()
}

fn go_straight_back(candidate: &Candidate) -> u64 {
    use Direction::{Down, Left, Right, Up};
    let is_displaced = candidate.before.0[0] == 0;
    (is_displaced && matches!((candidate.last, candidate.direction), (Some(Down), Up) | (Some(Right), Left))).into()
}

fn merge_on_when_displaced(candidate: &Candidate) -> u64 {
    if candidate.before.0[0] == 0 { most_merges(candidate) } else { 0 }
}

fn build_under_smallest(Candidate { after, .. }: &Candidate) -> u64 {
    if after.0[7] <= after.0[3] { after.0[7] } else { 0 }
}

/// Of the 2s that can appear, the percentage after which a move other than down has the largest tile in its corner.
fn corner_next_move(after: &Board) -> u64 {
    let boards: Vec<Board> =
        after.empty_cells().filter_map(|cell| after.with_spawn(Spawn { cell, is_four: false })).collect();
    let cornered = boards.iter().filter(|board| {
        Grid::moves(board).any(|(direction, next)| direction != Direction::Down && next.0[0] == next.top())
    });
    (100 * cornered.count() / boards.len()) as u64
}

fn avoid_forced(candidate: &Candidate) -> u64 {
    if keep_corner(candidate) == 1 { corner_next_move(&candidate.board) } else { 0 }
}

fn regain_corner(candidate: &Candidate) -> u64 {
    if keep_corner(candidate) == 1 { 100 } else { corner_next_move(&candidate.board) }
}

fn most_merges(Candidate { after, .. }: &Candidate) -> u64 {
    let is_paired = |&cell: &usize| Grid::around(cell).any(|other| after.0[other] == after.0[cell]);
    let pairs = (0..16).filter(|&cell| after.0[cell] != 0).filter(is_paired);
    (2 * after.count(0) + pairs.count() / 2) as u64
}

/// The rules of a novice with the lesson's advice, and of one without.
fn rules(lesson: Lesson) -> [&'static [Rule]; 2] {
    match lesson {
        Lesson::HoldCorner => [&[keep_corner, avoid_down], &[]],
        Lesson::FullRow => [&[keep_corner, avoid_down, fill_top_row, avoid_forced], &[keep_corner, avoid_down]],
        Lesson::BuildInOrder => [
            &[keep_corner, avoid_down, avoid_forced, follow_snake],
            &[keep_corner, avoid_down, avoid_forced, fill_top_row],
        ],
        Lesson::ForcedMove => {
            [&[go_straight_back, keep_corner, avoid_down], &[merge_on_when_displaced, keep_corner, avoid_down]]
        }
        Lesson::RecoverCorner => {
            [&[keep_corner, regain_corner, avoid_down, grow_top_row], &[keep_corner, avoid_down, grow_top_row]]
        }
        Lesson::LastMerges => {
            [&[keep_corner, avoid_down, grow_top_row, build_under_smallest], &[keep_corner, avoid_down]]
        }
    }
}

fn succeeds(drill: Drill, seed: Seed, rules: &[Rule]) -> bool {
    let mut rng = Rng::with_seed(seed.0);
    let mut game = Game::from_position(Position { board: drill.start, score: 0 }, seed).expect("a lesson has tiles");
    while drill.outcome(game.board()) == Outcome::Playing {
        let (before, last) = (Grid::new(game.board()), game.turns().last().map(|turn| turn.direction));
        let mut candidates: Vec<Candidate> = Grid::moves(game.board())
            .map(|(direction, after)| Candidate {
                direction,
                last,
                before,
                after,
                board: game.board().slide(direction).unwrap().board,
            })
            .collect();
        for rule in rules.iter().chain([&(most_merges as Rule)]) {
            let highest = candidates.iter().map(rule).max();
            candidates.retain(|candidate| Some(rule(candidate)) == highest);
        }
        game.play(rng.choice(candidates).expect("the game is not over").direction);
    }
    drill.outcome(game.board()) == Outcome::Made
}

/// The percentage of successes with the advice and without, on the same seeds.
fn success_rates(lesson: Lesson, set: &str, attempts: u64) -> [f64; 2] {
    let seeds = Seed::from_text(&format!("{set}/{}", lesson.id()));
    rules(lesson).map(|rules| {
        let successes =
            (0..attempts).filter(|&attempt| succeeds(lesson.drill(attempt as usize), Seed(seeds.draw(attempt)), rules));
        100.0 * successes.count() as f64 / attempts as f64
    })
}

pub fn run(set: &str, attempts: u64) {
    for lesson in Lesson::ALL {
        let [with, without] = success_rates(lesson, set, attempts);
        println!("{}: {with:.1}% with the advice, {without:.1}% without", lesson.id());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lessons_advice_pays() {
        for lesson in Lesson::ALL {
            let [with, without] = success_rates(lesson, "test", 60);
            assert!(with > without, "{}: {with} against {without}", lesson.id());
        }
    }
}
