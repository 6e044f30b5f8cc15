//! One tab and a database that works.

use crate::support::{Browser, Tab, game_of, set_clock_back, size};
use pocket2048::{Board, Direction, Game, Position, Rules, Seed, Size};
use pocket2048_app::session::Session;
use pocket2048_store::{Cause, Event, Mark, Marks, Operation, Step, Store};

#[test]
fn a_reload_keeps_the_game_its_redo_line_its_label_and_the_best() {
    let browser = Browser::default();
    let mut tab = browser.open();
    let label = "长, 100% ;=".repeat(30);
    tab.act(|store| store.start(Game::new(size(6, 6), Seed(1)), Marks::default(), label.clone()));
    tab.play(300);
    let best = tab.game().score();
    tab.undo(50);
    tab.wait(1000);
    let again = browser.open();
    assert_eq!(again.events, [Event::Opened]);
    assert_eq!(again.store().running(), tab.store().running());
    assert_eq!((again.store().best(size(6, 6)), &again.store().running().notes.seed_label), (best, &label));
    assert_eq!(browser.begin().store().best(size(6, 6)), best, "the best is known before the database answers");
}

/// Runs the tab's transaction by hand, and returns its rounds of reading and the bytes that it would write.
fn cost(browser: &Browser, tab: &Tab) -> (usize, usize) {
    let mut transaction = tab.backlog.transaction.clone().unwrap();
    for rounds in 0.. {
        match transaction.step(0) {
            Step::Read(_) => {
                browser.profile().database.iter().for_each(|(key, value)| transaction.learn(key.clone(), value.clone()))
            }
            Step::Finish(operations, _) => {
                let bytes =
                    |operation: &Operation| if let Operation::Put(_, value) = operation { value.len() } else { 0 };
                return (rounds, operations.iter().map(bytes).sum());
            }
        }
    }
    unreachable!()
}

#[test]
fn a_move_writes_little_in_a_long_game_and_the_start_reads_twice() {
    let browser = Browser::default();
    let mut tab = browser.open();
    tab.act(|store| store.start(game_of(size(8, 8), 1, 5000), Marks::default(), String::new()));
    tab.wait(1000);
    tab.play(1);
    let (rounds, bytes) = cost(&browser, &tab);
    assert!(rounds == 1 && (100..2000).contains(&bytes), "{rounds} rounds, {bytes} bytes");
    assert_eq!(cost(&browser, &browser.begin()), (2, 0));
}

#[test]
fn keys_wait_for_a_saved_game_but_not_on_a_first_visit() {
    let browser = Browser::default();
    let mut first = browser.begin();
    assert!(!first.store().has_games() && !first.store().is_opening());
    first.play(2);
    first.wait(1000);
    assert_eq!(first.events, [Event::Opened]);
    let mut second = browser.begin();
    assert!(second.store().has_games() && second.store().is_opening());
    second.transact();
    assert_eq!((second.store().is_opening(), second.game()), (false, first.game()));
}

#[test]
fn closing_before_the_write_loses_nothing_and_doubles_nothing() {
    let browser = Browser::default();
    let mut tab = browser.with_game(20);
    tab.undo(5);
    tab.stray();
    let game = tab.game();
    tab.close();
    let again = browser.open();
    assert_eq!((again.game(), &again.events[..]), (game, &[Event::Opened][..]));
    assert_eq!((browser.moves(), browser.rescues()), (vec![16], 0));
}

#[test]
fn each_size_keeps_its_game_and_blank_games_do_not_pile_up() {
    let browser = Browser::default();
    let mut tab = browser.with_game(5);
    let (game, id) = (tab.game(), tab.id());
    tab.act(|store| store.switch_size(size(3, 3)));
    tab.wait(1000);
    assert_eq!(tab.switches(), [(Cause::Asked, None)]);
    for seed in 0..6 {
        tab.act(|store| store.start(Game::new(size(3, 3), Seed(seed)), Marks::default(), String::new()));
        tab.wait(seed * 200);
    }
    let blank = tab.game();
    assert_eq!(tab.store().own_game(Size::CLASSIC).map(|head| head.id), Some(id));
    for (size, game) in [(Size::CLASSIC, game), (size(3, 3), blank)] {
        tab.act(|store| store.switch_size(size));
        tab.wait(1000);
        assert_eq!((tab.game(), browser.open().game()), (game.clone(), game));
    }
    assert_eq!(browser.keys("head/").len(), 2);
}

#[test]
fn a_new_game_stays_on_screen_after_the_clock_is_set_back() {
    let browser = Browser::default();
    let mut tab = browser.with_game(5);
    set_clock_back(600_000);
    browser.profile().now = 0;
    tab.act(|store| store.start(Game::new(Size::CLASSIC, Seed(1)), Marks::default(), String::new()));
    tab.focus();
    assert_eq!((tab.game().seed(), browser.open().game().seed()), (Seed(1), Seed(1)));
}

#[test]
fn a_copy_leaves_the_game_alone_and_is_kept_only_if_it_is_played() {
    for (mark, moves, expected) in [(Mark::Autoplay, 0, vec![9]), (Mark::Branch, 3, vec![9, 12])] {
        let browser = Browser::default();
        let mut tab = browser.with_game(9);
        let own = tab.store().running().clone();
        tab.act(|store| store.start(own.game.clone(), Marks::default().with(mark), String::new()));
        tab.play(moves);
        tab.close();
        let mut tab = browser.open();
        assert!(tab.store().running().notes.marks.has(mark));
        tab.act(|store| store.resume(own.id));
        tab.wait(1000);
        assert_eq!((tab.store().running(), browser.moves()), (&own, expected));
        assert_eq!(tab.store().best(Size::CLASSIC), own.game.score());
    }
}

#[test]
fn an_import_is_shown_exactly_stored_once_and_apart_from_the_players_own_game() {
    let browser = Browser::default();
    let mut tab = browser.with_game(10);
    let own = tab.store().running().clone();
    tab.play(5);
    let longer = tab.game();
    tab.undo(5);
    let own = (own.id, tab.store().running().notes.marks);
    let mut ids = Vec::new();
    for _ in 0..3 {
        tab.act(|store| store.import(longer.clone()));
        ids.push(tab.id());
        tab.wait(1000);
        tab.act(|store| store.resume(own.0));
        tab.wait(1000);
    }
    assert_eq!((browser.moves(), tab.store().running().notes.marks), (vec![10, 15], own.1));
    assert!(ids.iter().all(|&id| tab.load(id).game == longer), "each id that the import had still finds it");

    tab.act(|store| store.resume(ids[2]));
    tab.wait(1000);
    tab.play(4);
    tab.act(|store| store.import(longer.clone()));
    tab.wait(1000);
    assert_eq!((tab.game(), browser.open().game()), (longer.clone(), longer));
    assert_eq!(browser.moves(), [10, 15, 19]);
}

#[test]
fn going_back_from_an_import_gives_its_size_the_waiting_game_again() {
    for moves in [0, 2] {
        let browser = Browser::default();
        let mut tab = browser.with_game(3);
        let home = tab.id();
        tab.act(|store| store.start(game_of(size(3, 4), 1, 6), Marks::default(), String::new()));
        let waiting = tab.game();
        tab.act(|store| store.resume(home));
        tab.wait(1000);
        tab.act(|store| store.import(game_of(size(3, 4), 2, 4)));
        tab.play(moves);
        tab.wait(1000);
        tab.act(|store| store.resume(home));
        tab.wait(1000);
        let mut tab = browser.open();
        assert_eq!(tab.id(), home);
        tab.act(|store| store.switch_size(size(3, 4)));
        tab.wait(1000);
        assert_eq!(tab.game(), waiting);
    }
}

#[test]
fn deleting_removes_every_entry_and_is_reported_once_committed() {
    let browser = Browser::default();
    let first = browser.with_game(4).id();
    browser.with_game(5);
    let mut tab = browser.with_game(6);
    let reviewed = tab.store().running().clone();
    tab.act(|store| store.set_accuracy(&reviewed, 80));
    tab.wait(1000);
    tab.act(|store| store.delete(&[first, reviewed.id]));
    assert_eq!(tab.switches(), [(Cause::Deleted, None)]);
    tab.transact();
    assert_eq!((&tab.events[1..], browser.moves()), (&[Event::Deleted { count: 2 }][..], vec![5]));
    assert_eq!((browser.keys("turns/").len(), browser.keys("accuracy/").len()), (1, 0));
}

#[test]
fn a_deletion_outlasts_a_reload_straight_after_it() {
    let browser = Browser::default();
    let old = browser.with_game(4).id();
    let mut tab = browser.with_game(6);
    tab.act(|store| store.delete(&[old]));
    tab.close();
    assert_eq!(browser.moves(), [6]);
}

#[test]
fn an_accuracy_is_listed_only_while_the_game_is_as_it_was_reviewed() {
    let browser = Browser::default();
    let mut tab = browser.with_game(8);
    let reviewed = tab.store().running().clone();
    let revision = tab.catalog().revision;
    tab.act(|store| store.set_accuracy(&reviewed, 73));
    assert!(tab.catalog().revision > revision);
    for catalog in [tab.catalog(), browser.open().catalog()] {
        assert_eq!(catalog.accuracy(reviewed.id), Some(73));
    }
    tab.play(1);
    tab.act(|store| store.set_accuracy(&reviewed, 74));
    for catalog in [tab.catalog(), browser.open().catalog()] {
        assert_eq!((catalog.accuracy(reviewed.id), catalog.games[0].moves), (None, 9));
    }
}

#[test]
fn a_win_is_announced_once() {
    let browser = Browser::default();
    let mut tab = browser.open();
    let board = Board::from_values(&[[1024, 1024, 0, 0], [0; 4], [0; 4], [0; 4]]).unwrap();
    let game = Game::from_position(Position { board, score: 0 }, Seed(1)).unwrap();
    tab.act(|store| store.start(game, Marks::default().with(Mark::SetUp), String::new()));
    tab.use_session(|session, now| session.play(Direction::Left, None, now));
    assert!(tab.session.has_just_won());
    tab.close();
    let mut again = browser.open();
    again.play(1);
    assert!(!again.session.has_just_won());
}

#[test]
fn play_goes_on_in_a_new_record_at_the_move_limit() {
    let mut session = Session::new(Store::open(1, &Default::default(), 0, Size::CLASSIC, Rules::STANDARD));
    let (mut game, mut random) = (Game::new(size(8, 8), Seed(1)), fastrand::Rng::with_seed(1));
    while game.moves() < Game::MAX_MOVES {
        game.play(Direction::ALL[random.usize(..4)]);
    }
    session.store.start(game, Marks::default(), String::new());
    let (full, position) = (session.save().id, session.game().position());
    assert!(Direction::ALL.into_iter().any(|direction| session.play(direction, None, 0)));
    assert!(session.is_going_past_move_limit() && session.save().id != full);
    assert_eq!((session.game().start(), session.game().moves()), (position, 1));
}

#[test]
fn a_game_keeps_its_rules_and_its_slot_and_counts_only_under_the_standard_odds() {
    let odds = Rules { fours: "50%".parse().unwrap(), start_tiles: 3, ..Rules::STANDARD };
    for (rules, counts) in [(odds, false), (Rules { goal: 64, ..Rules::STANDARD }, true)] {
        let browser = Browser::default();
        let mut tab = browser.open();
        tab.act(|store| store.start(Game::with_rules(Size::CLASSIC, Seed(1), rules), Marks::default(), String::new()));
        tab.play(20);
        tab.wait(1000);
        let again = browser.open();
        assert_eq!((again.store().running(), again.game().rules()), (tab.store().running(), rules));
        assert_eq!((again.session.is_visit(), again.session.best() > 0), (false, counts));
        tab.act(|store| {
            store.start(
                Game::with_rules(Size::CLASSIC, Seed(1), rules),
                Marks::default().with(Mark::ChosenSeed),
                String::new(),
            )
        });
        tab.wait(1000);
        assert!(browser.open().session.is_visit());
    }
}

#[test]
fn an_import_is_not_taken_for_a_longer_line_of_itself() {
    let changes: [fn(&mut Tab); 3] =
        [|tab| tab.use_session(|session, _| session.mark(Mark::Hints)), |tab| tab.play(1), |tab| tab.undo(1)];
    for change in changes {
        let mut tab = Browser::default().open();
        tab.act(|store| store.import(game_of(Size::CLASSIC, 1, 2)));
        tab.wait(1000);
        tab.play(5);
        // The second time, a game that is just like the import is stored too.
        for is_stored in [false, true] {
            if is_stored {
                tab.act(|store| (store.import(game_of(Size::CLASSIC, 1, 2)), store.end_visit()));
                tab.wait(1000);
            }
            tab.act(|store| store.import(game_of(Size::CLASSIC, 1, 2)));
            change(&mut tab);
            let shown = tab.game();
            tab.wait(2000);
            assert_eq!(tab.game(), shown);
        }
    }
}

#[test]
fn an_imports_own_tiles_come_again_after_another_move_and_a_reload() {
    let original = game_of(Size::CLASSIC, 1, 30);
    let mut foreign = Game::from_position(original.start(), Seed(2)).unwrap();
    original.turns().iter().for_each(|&turn| foreign.push(turn).unwrap());
    let browser = Browser::default();
    let mut tab = browser.open();
    tab.act(|store| store.import(foreign));
    tab.wait(1000);
    tab.undo(10);
    tab.stray();
    tab.wait(1000);
    let mut elsewhere = Browser::default().open();
    elsewhere.restore(&tab.backup());
    for mut tab in [browser.open(), elsewhere] {
        tab.undo(1);
        tab.play(10);
        assert_eq!(tab.game().position(), original.position());
    }
}
