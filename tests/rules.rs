mod support;

use pocket2048::{Board, BoardError, Cell, Direction, Format, Game, Position, Seed, Size, Turn, TurnError, slide_row};
use proptest::prelude::*;
use std::collections::HashMap;
use support::*;

/// The rule said another way: split the tiles into runs of equal ones, and each run gives its pairs and then its odd one.
fn by_runs(row: [u8; 4]) -> (Vec<u8>, u64) {
    let tiles: Vec<u8> = row.into_iter().filter(|&tile| tile != 0).collect();
    let (mut result, mut points) = (Vec::new(), 0);
    for run in tiles.chunk_by(|a, b| a == b) {
        result.extend(vec![run[0] + 1; run.len() / 2]);
        result.extend(vec![run[0]; run.len() % 2]);
        points += (run.len() / 2) as u64 * 2u64.pow(u32::from(run[0]) + 1);
    }
    result.resize(8, 0);
    (result, points)
}

#[test]
fn every_row_of_four_up_to_131072() {
    for number in 0..18u32.pow(4) {
        let row = [0, 1, 2, 3].map(|place| (number / 18u32.pow(place) % 18) as u8);
        let slid = slide_row([row[0], row[1], row[2], row[3], 0, 0, 0, 0]);
        assert_eq!((slid.row.to_vec(), slid.gained), by_runs(row), "{row:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn reference_moves_match_the_original_game() {
    let text = std::fs::read_to_string(shared("moves.jsonl")).unwrap();
    assert_eq!(text.lines().count(), 1000);
    for line in text.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let read = |name: &str| {
            Board::from_values(&serde_json::from_value::<Vec<Vec<u64>>>(case[name].clone()).unwrap()).unwrap()
        };
        let slide = read("board").slide(Direction::from_name(case["direction"].as_str().unwrap()).unwrap());
        assert_eq!(case["moved"], slide.is_some(), "{line}");
        assert_eq!(case["gained"], slide.map_or(0, |slide| slide.gained), "{line}");
        assert_eq!(read("after"), slide.map_or(read("board"), |slide| slide.board), "{line}");
        assert_eq!(case["over"], read("board").is_over(), "{line}");
    }
}

fn sum(board: &Board) -> u64 {
    board.values().concat().iter().sum()
}

fn turned_clockwise(board: &Board) -> Board {
    let rows = board.values();
    let turned: Vec<Vec<u64>> = (0..rows[0].len()).map(|col| rows.iter().rev().map(|row| row[col]).collect()).collect();
    Board::from_values(&turned).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_slide_keeps_the_tile_sum_and_its_travels_explain_it(board in any_board(), direction in 0..4usize) {
        let direction = Direction::ALL[direction];
        let after = board.slide(direction).map_or(board, |slide| slide.board);
        prop_assert_eq!(sum(&after), sum(&board));
        let travels = board.travels(direction);
        for cell in board.size().cells() {
            let arrivals: Vec<_> = travels.iter().filter(|travel| travel.to == cell).collect();
            prop_assert_eq!(arrivals.iter().map(|travel| board.value(travel.from)).sum::<u64>(), after.value(cell));
            prop_assert!(arrivals.iter().all(|travel| travel.merges == (arrivals.len() == 2)));
        }
    }

    #[test]
    fn turning_the_board_turns_the_move(board in any_board()) {
        use Direction::*;
        for (direction, turned) in [(Up, Right), (Right, Down), (Down, Left), (Left, Up)] {
            let expected = board.slide(direction).map(|slide| (turned_clockwise(&slide.board), slide.gained));
            prop_assert_eq!(turned_clockwise(&board).slide(turned).map(|slide| (slide.board, slide.gained)), expected);
        }
    }

    #[test]
    fn a_board_is_over_when_nothing_moves(size in any_size(), seed: u64) {
        let board = *random_game(size, 150, seed).board();
        prop_assert_eq!(board.is_over(), Direction::ALL.iter().all(|&direction| board.slide(direction).is_none()));
    }

    #[test]
    fn a_game_starts_with_two_tiles_and_each_move_adds_one(size in any_size(), seed: u64) {
        let game = random_game(size, 40, seed);
        prop_assert_eq!(game.start().board.empty_cells().count(), size.area() - 2);
        let added: u64 = game.turns().iter().map(|turn| if turn.spawn.is_four { 4 } else { 2 }).sum();
        prop_assert_eq!(sum(game.board()), sum(&game.start().board) + added);
    }
}

#[test]
fn spawns_are_uniform_and_one_in_ten_is_a_four() {
    let board = board("1010100110100110");
    let (draws, mut counts, mut fours) = (80_000, HashMap::new(), 0);
    for index in 0..draws {
        let spawn = Seed(index % 7).spawn(index, &board).unwrap();
        *counts.entry(spawn.cell).or_insert(0.0f64) += 1.0;
        fours += u64::from(spawn.is_four);
    }
    assert!(counts.keys().all(|&cell| board.value(cell) == 0) && counts.len() == 8);
    let chi_square: f64 = counts.values().map(|count| (count - 10_000.0).powi(2) / 10_000.0).sum();
    assert!(chi_square < 24.3, "{chi_square} is beyond the 99.9th percentile for 7 degrees of freedom");
    assert!(fours.abs_diff(draws / 10) < 300, "{fours}");
}

#[test]
fn the_generator_is_splitmix64_and_text_is_fnv() {
    assert_eq!([0, 1].map(|index| Seed(0).draw(index)), [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    assert_eq!(Seed::from_text("a"), Seed(0xaf63_dc4c_8601_ec8c));
}

#[test]
fn a_blocked_move_changes_nothing() {
    let mut game = set_up("1200000000000000");
    let before = game.clone();
    assert!(!game.play(Direction::Left) && !game.play(Direction::Up));
    assert_eq!(game, before);
}

#[test]
fn tiles_past_32768_merge_and_score() {
    let mut game = set_up("ffgg0000hh000000");
    game.play(Direction::Left);
    assert_eq!((&game.board().values()[0][..2], game.score()), (&[65536, 131_072][..], 65536 + 131_072 + 262_144));
}

#[test]
fn undo_cannot_reroll_and_any_position_can_be_reached() {
    let mut game = random_game(Size::new(6, 6).unwrap(), 700, 5);
    let (end, history): (_, Vec<_>) = (game.position(), game.history().collect());
    for (moves, (position, _)) in history.iter().enumerate().rev() {
        assert!(game.undo());
        assert_eq!((game.moves(), game.position()), (moves, *position));
    }
    assert!(!game.undo() && !game.seek(701) && game.seek(300));
    history[300..].iter().for_each(|(_, turn)| assert!(game.play(turn.direction)));
    assert_eq!(game.position(), end);
    assert!(!game.redo());
}

#[test]
fn a_game_holds_a_million_moves() {
    let mut game = random_game(Size::new(8, 8).unwrap(), Game::MAX_MOVES, 1);
    assert_eq!(game.moves(), Game::MAX_MOVES);
    assert!(Direction::ALL.iter().any(|&direction| game.play_timed(direction, None) == Err(TurnError::TooLong)));
}

#[test]
fn bad_boards_are_refused_by_cause() {
    assert_eq!(Board::from_values(&[vec![2, 0], vec![2]]), Err(BoardError::Ragged));
    assert_eq!(Board::from_values(&[[2, 0]]), Err(BoardError::Size));
    assert_eq!(Board::from_values(&[[2, 0], [1, 0]]), Err(BoardError::Tile(1)));
    assert_eq!(Board::from_values(&[[6, 0], [0, 0]]), Err(BoardError::Tile(6)));
    assert_eq!(Board::from_values(&[[1 << 63, 1 << 63], [0, 0]]), Err(BoardError::TooLarge));
    let empty = Board::from_values(&[[0; 2]; 2]).unwrap();
    assert_eq!(Game::from_position(Position { board: empty, score: 0 }, Seed(0)), Err(BoardError::Empty));
}

#[test]
fn one_cell_can_be_changed() {
    let (start, cell) = (board("1002"), Cell { row: 0, col: 1 });
    assert_eq!(start.with_value(cell, 2048), Ok(board("1b02")));
    assert_eq!(board("1b02").with_value(cell, 0), Ok(start));
    assert_eq!(start.with_value(cell, 3), Err(BoardError::Tile(3)));
    assert_eq!(start.with_value(cell, 1 << 36), Err(BoardError::TooLarge));
    assert_eq!(start.with_value(Cell { row: 0, col: 2 }, 2), Err(BoardError::OffBoard));
}

#[test]
fn the_legal_moves_are_those_that_change_the_board() {
    use Direction::*;
    for (code, legal) in
        [("1000", &[Down, Right][..]), ("1123", &[Left, Right]), ("1002", &Direction::ALL), ("1221", &[])]
    {
        assert_eq!(board(code).legal_moves().collect::<Vec<_>>(), legal, "{code}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn in_an_imported_game_the_same_moves_always_bring_the_same_tiles(seed: u64) {
        let mut game = Game::import(&exported(&random_game(Size::CLASSIC, 12, seed), Format::Verse)).unwrap();
        let directions = |turns: &[Turn]| turns.iter().map(|turn| turn.direction).collect::<Vec<_>>();
        let line = directions(game.turns());
        let mut seen: HashMap<_, _> = (0..=12).map(|moves| (line[..moves].to_vec(), game.position_at(moves).unwrap())).collect();
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..300 {
            match (rng.u8(..4), line.get(game.moves())) {
                (0, _) => game.seek(rng.usize(..=game.all_turns().len())),
                (1 | 2, Some(&direction)) => game.play(direction),
                _ => game.play(Direction::ALL[rng.usize(..4)]),
            };
            prop_assert_eq!(*seen.entry(directions(game.turns())).or_insert(game.position()), game.position());
        }
        prop_assert_eq!(course(&Game::import(&exported(&game, Format::Code)).unwrap()), course(&game));
    }
}
