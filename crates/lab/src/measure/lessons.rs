//! Each lesson's drill, played by a novice who keeps its rules and by one who knows only the first lesson, or for that
//! lesson nothing. The rules are those that the page judges by. Where they leave a choice, both take the most merges.

use fastrand::Rng;
use pocket2048::internal::{Drill, Home, Lesson, LessonRules, Outcome};
use pocket2048::{Board, Cell, Direction, Game, Position, Seed};

/// Two points for an empty cell, and one for two equal neighbours.
fn merges(board: &Board, direction: Direction) -> usize {
    let after = board.slide(direction).expect("an allowed move is legal").board;
    let mut points = 2 * after.empty_cells().count();
    for cell in after.size().cells().filter(|&cell| after.value(cell) != 0) {
        let next = [Cell { row: cell.row + 1, ..cell }, Cell { col: cell.col + 1, ..cell }];
        points += usize::from(next.iter().any(|&other| after.value(other) == after.value(cell)));
    }
    points
}

fn succeeds(drill: Drill, seed: Seed, rules: LessonRules) -> bool {
    let mut rng = Rng::with_seed(seed.0);
    let mut game = Game::from_position(Position { board: drill.start, score: 0 }, seed).expect("a lesson has tiles");
    while drill.outcome(game.board()) == Outcome::Playing {
        let board = *game.board();
        let mut moves = rules.allowed(&board);
        let most = moves.iter().map(|&direction| merges(&board, direction)).max();
        moves.retain(|&direction| Some(merges(&board, direction)) == most);
        game.play(rng.choice(moves).expect("the game is not over"));
    }
    drill.outcome(game.board()) == Outcome::Made
}

/// The percentage of successes with the lesson's rules and without, on the same seeds.
fn success_rates(lesson: Lesson, set: &str, attempts: u64) -> [f64; 2] {
    let (home, seeds) = (Home::default(), Seed::from_text(&format!("{set}/{}", lesson.id())));
    let known =
        if lesson == Lesson::HoldCorner { LessonRules { list: &[], home } } else { Lesson::HoldCorner.rules(home) };
    [lesson.rules(home), known].map(|rules| {
        let is_success =
            |&attempt: &u64| succeeds(lesson.drill(attempt as usize, home), Seed(seeds.draw(attempt)), rules);
        100.0 * (0..attempts).filter(is_success).count() as f64 / attempts as f64
    })
}

pub fn run(set: &str, attempts: u64) {
    for lesson in Lesson::ALL {
        let [with, without] = success_rates(lesson, set, attempts);
        println!("{}: {with:.1}% with its rules, {without:.1}% without", lesson.id());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lessons_rules_pay() {
        for lesson in Lesson::ALL {
            // A gain of under ten points needs more attempts to stand out from chance.
            let gains_little = [Lesson::FullRow, Lesson::ForcedMove, Lesson::RecoverCorner].contains(&lesson);
            let [with, without] = success_rates(lesson, "test", if gains_little { 400 } else { 60 });
            assert!(with > without, "{}: {with} against {without}", lesson.id());
        }
    }
}
