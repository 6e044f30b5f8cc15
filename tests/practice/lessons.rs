//! The lessons' steps and rules, the player's home and the corner warning.

use crate::support::*;
use pocket2048::internal::{
    FIRST_STEPS, Fault, Goal, Home, HomeVotes, Lesson, LessonRules, Step, StepInPlay, Tried, corner_given_up,
};
use pocket2048::{Board, Cell, Direction, Game, Position, Seed, Size};
use proptest::prelude::*;

fn top_left() -> Home {
    Home::all()[0]
}

fn every_step(home: Home) -> Vec<(String, &'static Step, LessonRules)> {
    let first = ("first-steps", FIRST_STEPS, LessonRules { list: &[], home });
    let lessons = Lesson::ALL.map(|lesson| (lesson.id(), lesson.steps(), lesson.rules(home)));
    let mut all = Vec::new();
    for (id, steps, rules) in [first].into_iter().chain(lessons) {
        all.extend(steps.iter().enumerate().map(|(place, step)| (format!("{id} {}", place + 1), step, rules)));
    }
    all
}

/// Tries all four moves here, and on every board that they lead to. Writes down each verdict in the terms of the top
/// left corner, and gives the fewest and the most moves to the end.
fn explore(
    name: &str,
    step: &StepInPlay,
    rules: LessonRules,
    verdicts: &mut Vec<Option<Option<Fault>>>,
) -> (usize, usize) {
    if step.is_finished() {
        assert!(!step.board().is_over() && step.next_move().is_none(), "{name}");
        return (0, 0);
    }
    let (board, home) = (*step.board(), rules.home);
    let shown = step.next_move().unwrap_or_else(|| panic!("{name} is stuck on\n{board}"));
    assert!(!step.marked().is_empty() && step.marked().iter().all(|&cell| board.value(cell) != 0), "{name}");
    let (mut fewest, mut most) = (usize::MAX, 0);
    for direction in Direction::ALL.map(|direction| home.direction(direction)) {
        let mut next = step.clone();
        let tried = next.play(direction);
        verdicts.push(tried.as_ref().map(|tried| tried.slip.as_ref().map(|slip| slip.fault)));
        let Some(Tried { turn, slip }) = tried else {
            assert!(board.slide(direction).is_none(), "{name}");
            continue;
        };
        let reached = board.slide(direction).unwrap().board.with_spawn(turn.spawn).unwrap();
        if let Some(slip) = slip {
            assert_eq!((next.board(), next.moves_left()), (&board, step.moves_left()), "{name}");
            assert!(direction != shown && slip.better == shown, "{name}");
            continue;
        }
        assert_eq!(next.board(), &reached, "{name}");
        let is_trap = home.holds_largest(&reached) && !rules.has_safe_move(&reached);
        assert!(next.is_finished() || !is_trap, "{name} deals a trap:\n{reached}");
        let (least, longest) = explore(name, &next, rules, verdicts);
        (fewest, most) = (fewest.min(least + 1), most.max(longest + 1));
    }
    (fewest, most)
}

#[test]
fn every_step_can_be_finished_whatever_the_player_tries_and_is_the_same_in_every_home() {
    let mut in_first_home = Vec::new();
    for home in Home::all() {
        let mut all = Vec::new();
        for (name, step, rules) in every_step(home) {
            let mut verdicts = Vec::new();
            let lengths = explore(&name, &StepInPlay::new(step, rules), rules, &mut verdicts);
            // Its sentence says how many moves it takes.
            assert_eq!(lengths, (step.moves, step.moves), "{name}");
            let has_slip = verdicts.iter().any(|verdict| matches!(verdict, Some(Some(_))));
            assert!(has_slip || rules.list.is_empty(), "{name} leaves nothing to get wrong");
            let has_detour = verdicts.iter().any(|verdict| matches!(verdict, Some(Some(Fault::Detour { .. }))));
            assert!(step.goal != Goal::Survive || !has_detour, "{name} refuses a move that keeps its rules");
            all.push(verdicts);
        }
        if in_first_home.is_empty() {
            in_first_home = all.clone();
        }
        assert!(all == in_first_home, "{home:?}");
    }
}

#[test]
fn lessons_are_short() {
    for lesson in Lesson::ALL {
        assert!((2..=4).contains(&lesson.steps().len()), "the drill makes it three to five");
        assert!(lesson.steps().iter().all(|step| (1..=15).contains(&step.moves)));
    }
    assert!((3..=4).contains(&FIRST_STEPS.iter().map(|step| step.moves).sum::<usize>()));
}

#[test]
fn a_slip_shows_the_tile_that_punishes_it() {
    let tried = |lesson: Lesson, place: usize, direction: Direction| {
        let mut step = StepInPlay::new(&lesson.steps()[place], lesson.rules(top_left()));
        let Tried { turn, slip } = step.play(direction).unwrap();
        (slip.unwrap().fault, turn.spawn.cell)
    };
    let pulled_out = Fault::PullsOut { tile: 128, has_gap: true };
    assert_eq!(tried(Lesson::HoldCorner, 1, Direction::Right), (pulled_out, Cell { row: 0, col: 0 }));
    assert_eq!(tried(Lesson::ForcedMove, 3, Direction::Left), (Fault::RisksTrap, Cell { row: 2, col: 3 }));
}

#[test]
fn a_lost_drill_is_blamed_on_the_move_that_lost_the_corner() {
    let lesson = Lesson::HoldCorner;
    let start = Position { board: lesson.drill(0, top_left()).start, score: 0 };
    let mut game = Game::from_position(start, Seed(1)).unwrap();
    while !game.board().is_over() {
        let worst_first = [Direction::Down, Direction::Right, Direction::Left, Direction::Up];
        worst_first.into_iter().find(|&direction| game.play(direction));
    }
    let (index, slip) = lesson.rules(top_left()).slip_to_blame(&game).unwrap();
    assert_eq!((index, slip.fault), (0, Fault::PullsOut { tile: 256, has_gap: true }));

    let mut kept = Game::from_position(start, Seed(1)).unwrap();
    while let Some(&direction) = lesson.rules(top_left()).allowed(kept.board()).first() {
        kept.play(direction);
    }
    assert_eq!(lesson.rules(top_left()).slip_to_blame(&kept), None);
}

/// Boards such as a lesson's drill meets: a few of its moves are slips.
fn drill_boards(lesson: Lesson, seed: u64) -> Vec<Board> {
    let start = Position { board: lesson.drill(seed as usize, top_left()).start, score: 0 };
    let (mut game, mut rng) = (Game::from_position(start, Seed(seed)).unwrap(), fastrand::Rng::with_seed(seed));
    while game.moves() < 150 && !game.board().is_over() {
        let allowed = lesson.rules(top_left()).allowed(game.board());
        game.play(if rng.u8(..10) == 0 { Direction::ALL[rng.usize(..4)] } else { rng.choice(allowed).unwrap() });
    }
    game.history().map(|(position, _)| position.board).collect()
}

/// What each fault's sentence claims, checked on the boards as plain numbers.
#[test]
fn what_a_fault_says_is_true() {
    let mut kinds = std::collections::HashSet::new();
    for (lesson, seed) in Lesson::ALL.into_iter().flat_map(|lesson| (0..6).map(move |seed| (lesson, seed))) {
        let rules = lesson.rules(top_left());
        for board in drill_boards(lesson, seed) {
            for direction in board.legal_moves() {
                let slip = rules.judge(&board, direction);
                assert_eq!(slip.is_none(), rules.allowed(&board).contains(&direction));
                let Some(slip) = slip else { continue };
                assert!(rules.judge(&board, slip.better).is_none() && !slip.cells.is_empty());
                let [after, better] = [direction, slip.better].map(|way| board.slide(way).unwrap().board.values());
                let before = board.values();
                let is_true = match slip.fault {
                    Fault::PullsOut { tile, has_gap } => {
                        let column = before.iter().map(|row| row[0]).collect();
                        let line = if direction == Direction::Right { before[0].clone() } else { column };
                        let has_pair = line.windows(2).any(|pair| pair[0] == pair[1]);
                        let is_out = before[0][0] == tile && after[0][0] != tile && better[0][0] >= tile;
                        is_out && if has_gap { line.contains(&0) } else { has_pair }
                    }
                    Fault::StaysOut(tile) => better[0][0] == tile && after[0][0] < tile,
                    Fault::LeavesEdge => direction == Direction::Down && after[0] != before[0],
                    Fault::LeavesGap => after[0].contains(&0),
                    Fault::OutOfLine(tile) => better[..2].concat().contains(&tile),
                    Fault::RisksTrap => {
                        let slid = board.slide(direction).unwrap().board;
                        slid.empty_cells().any(|cell| !rules.has_safe_move(&slid.with_value(cell, 2).unwrap()))
                    }
                    Fault::StaysBlocked(tile) => before[0][0] < tile && tile == board.top_tile(),
                    Fault::MissesMerge(tile) => better[0].contains(&tile) && better[0] != before[0],
                    Fault::Detour { .. } => false,
                };
                assert!(is_true, "{slip:?} for {direction:?} on\n{board}");
                kinds.insert(std::mem::discriminant(&slip.fault));
            }
        }
    }
    assert_eq!(kinds.len(), 8);
}

#[test]
fn the_favourite_home_is_where_the_player_builds_on_any_size() {
    assert_eq!(HomeVotes::default().favourite(), Home::default());
    for (home, size) in Home::all().into_iter().flat_map(|home| ["4x4", "4x5"].map(|size| (home, size))) {
        let mut votes = HomeVotes::default();
        for seed in 0..3 {
            let mut game = Game::new(size.parse().unwrap(), Seed(seed));
            let keys =
                [Direction::Up, Direction::Left, Direction::Right, Direction::Down].map(|key| home.direction(key));
            // Back to the corner first, after a move away from it.
            while game.moves() < 300 && !game.board().is_over() {
                let has_left = game.turns().last().is_some_and(|turn| turn.direction == keys[2]);
                let order = if has_left { [keys[1], keys[0], keys[2], keys[3]] } else { keys };
                order.into_iter().find(|&direction| game.play(direction));
            }
            votes.add(&game);
        }
        votes.add(&Game::new(Size::CLASSIC, Seed(0)));
        assert_eq!(votes.favourite(), home, "{size}");
    }
}

#[test]
fn a_player_who_only_leans_to_a_corner_has_it_and_one_who_plays_at_random_gets_the_default() {
    let (mut random, bottom_right) = (HomeVotes::default(), Cell { row: 3, col: 3 });
    for seed in 0..20 {
        let mut game = Game::new(Size::CLASSIC, Seed(seed));
        let keys = [Direction::Right, Direction::Down, Direction::Up, Direction::Left];
        while game.moves() < 90 && keys.into_iter().any(|key| game.play(key)) {}
        let mut votes = HomeVotes::default();
        votes.add(&game);
        assert_eq!(votes.favourite().corner(), bottom_right, "{}", game.board());
        random.add(&random_game(Size::CLASSIC, 1000, seed));
    }
    assert_eq!(random.favourite(), Home::default());
}

#[test]
fn the_warning_is_only_for_a_corner_that_is_given_up_without_need() {
    let warns = |code: &str, direction: Direction| corner_given_up(&board(code), direction);
    assert_eq!(warns("0000000021107530", Direction::Right), Some(Cell { row: 3, col: 0 }));
    assert_eq!(warns("0000000021107530", Direction::Left), None);
    // Every move does; the game has only begun; the tile grows in another corner; it was in no corner.
    assert_eq!(warns("8640532021000000", Direction::Right), None);
    assert_eq!(warns("0000000021105430", Direction::Right), None);
    assert_eq!(warns("7700011000000000", Direction::Right), None);
    assert_eq!(warns("0750011000000000", Direction::Right), None);
    // Left keeps the corner, but a 2 would then end the game.
    assert_eq!(warns("8765431264730325", Direction::Down), None);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_warning_always_leaves_a_move(board in any_board()) {
        prop_assert!(board.is_over() || board.top_tile() == 0
            || board.legal_moves().any(|direction| corner_given_up(&board, direction).is_none()));
    }
}
