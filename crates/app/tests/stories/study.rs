//! The analysis board.

use crate::support::*;
use pocket2048::{Board, Direction, Engine, Game, Review, Size};
use pocket2048_app::Action;

/// A lost game with its review on screen.
fn reviewed() -> (Tab, Game, Review) {
    let mut tab = open();
    tab.play(1000);
    let game = tab.game();
    tab.press("review");
    let review = Engine::new().review(&game);
    (tab, game, review)
}

fn board(tab: &Tab) -> Board {
    tab.view().tiles.board
}

fn name(direction: Direction) -> &'static str {
    ["Up", "Down", "Left", "Right"][direction as usize]
}

#[test]
fn the_summary_is_the_librarys_and_compares_only_with_the_players_own_games() {
    let (mut tab, game, review) = reviewed();
    let first = review.accuracy.unwrap();
    assert!(first < 50 && tab.shows("accuracy").starts_with(&format!("{first} Accuracy")));
    assert!(!tab.shows("accuracy").contains("Typical") && !tab.page_text().contains("bad luck"));
    assert_eq!(
        tab.controls("moment-"),
        Vec::from_iter(review.moments.iter().map(|moment| format!("moment-{}", moment.index)))
    );
    tab.press("leave");

    let mut other = Device::numbered(5).open();
    other.play(1000);
    tab.import(&other.game().export(pocket2048::Format::Code).unwrap());
    tab.press("review");
    assert!(!tab.shows("accuracy").contains("Typical"));
    tab.press("leave");
    tab.press("new-game");
    tab.play(1000);
    assert_ne!(tab.game(), game);
    tab.press("review");
    tab.wait(1000);
    assert!(
        tab.shows("accuracy").ends_with(&format!("Typical for you: {first}, from 1 other game.")),
        "{}",
        tab.shows("accuracy")
    );
}

#[test]
fn a_wrong_try_is_played_judged_on_its_own_and_allows_another() {
    let (mut tab, game, review) = reviewed();
    let index = review.moments[0].index;
    let (verdict, before) = (review.moves[index], game.position_at(index).unwrap().board);
    tab.press(&format!("moment-{index}"));
    let hides_answer = |tab: &Tab| {
        !tab.has("arrow") && !tab.shows("card").contains(name(verdict.best)) && !tab.shows("moves").contains("best")
    };
    assert!(board(&tab) == before && hides_answer(&tab));
    tab.steer(verdict.played);
    assert!(board(&tab) != before && hides_answer(&tab));
    assert!(tab.shows("reason").starts_with(&format!("{} is not it.", name(verdict.played))));
    tab.steer(verdict.best);
    assert!(tab.shows("reason").starts_with(&format!("Yes! {} is the best move.", name(verdict.best))));
    tab.press("show-played");
    assert_eq!(board(&tab), game.position_at(index + 1).unwrap().board);
    tab.press("leave-variation");
    assert_eq!(tab.attribute("arrow", "data-direction").unwrap(), verdict.best.name());
    assert_eq!(tab.game(), game);
}

#[test]
fn every_flagged_move_can_be_opened_by_key_and_from_the_list() {
    let (mut tab, game, review) = reviewed();
    let flagged: Vec<usize> = (0..game.moves()).filter(|&index| review.moves[index].grade.is_flagged()).collect();
    while tab.has("list-mistakes") {
        tab.press("list-mistakes");
    }
    assert_eq!(tab.controls("mistake-").len(), flagged.len());
    for &index in flagged.iter().rev() {
        tab.key("BracketLeft");
        let verdict = review.moves[index];
        assert_eq!(
            tab.shows("verdict"),
            format!("Move {}: {} {}", index + 1, name(verdict.played), verdict.grade.name())
        );
        assert!(tab.speech().contains(verdict.grade.name()) && tab.shows("reason").contains(name(verdict.best)));
    }
    for (key, place) in [("Home", 0), ("Period", 1), ("Period", 2), ("Comma", 1), ("End", game.moves())] {
        tab.key(key);
        assert_eq!(board(&tab), game.position_at(place).unwrap().board);
    }
    tab.key("Space");
    tab.wait(300);
    assert_eq!(board(&tab), game.position_at(1).unwrap().board);
}

#[test]
fn a_board_is_set_up_by_taps_or_keys_and_its_new_tile_can_be_moved_and_changed() {
    let mut tab = open();
    tab.menu("start-set-up");
    tab.press("clear");
    tab.press("analyse");
    assert!(tab.shows("notices").contains("at least one tile"));
    ["tile-1024", "tile-0", "tile-8"].into_iter().for_each(|id| tab.press(id));
    ["1", "2", "8", "Space", "ArrowRight", "1", "2", "Space"].into_iter().for_each(|key| tab.key(key));
    assert_eq!(tab.shows("notices"), "12 is not a tile: use 0, 2, 4, 8 and so on.");
    tab.key("4");
    tab.key("Enter");
    let start = Board::from_code(Size::CLASSIC, "a037020000000000").unwrap();
    assert_eq!(board(&tab), start);
    let best = Engine::new().hint(&start, Default::default()).direction.unwrap();
    assert_eq!(tab.shows("verdict"), format!("Best move: {}", name(best)));

    tab.press("left");
    let new_tile = |tab: &Tab| board(tab).values()[3][3];
    tab.press("spot-4-4");
    let first = new_tile(&tab);
    tab.press("spot-4-4");
    assert!(first * new_tile(&tab) == 8 && board(&tab).empty_cells().count() == 11 && tab.has("arrow"));
    tab.press("copy-position");
    assert_eq!(tab.sent(), board(&tab).code());
    tab.send(Action::Back);
    assert_eq!(board(&tab), start);
    tab.send(Action::Back);
    assert!(tab.has("new-game") && tab.promise(pocket2048_app::console::Call::Games).unwrap() == "[]");
}

#[test]
fn playing_on_takes_a_copy_except_at_the_last_move() {
    let mut tab = open();
    tab.play(30);
    let own = tab.game();
    tab.menu("start-review");
    tab.press("branch");
    assert!(!tab.has("standing") && tab.game() == own);

    tab.menu("start-review");
    tab.type_in("scrubber", "10");
    tab.menu("start-autoplay");
    tab.press("stop");
    assert_eq!((tab.game().moves(), &tab.game().turns()[..10]), (11, &own.turns()[..10]));
    tab.menu("start-review");
    tab.key("Home");
    tab.press("branch");
    assert!(tab.shows("standing").ends_with("not counted for Best. Back to my game"));
    tab.press("go-back");
    assert_eq!(tab.game(), own);
}

#[test]
fn analysing_the_running_game_is_a_hint() {
    let is_marked = |tab: &mut Tab| {
        tab.press("leave");
        tab.menu("open-share");
        tab.shows("result").ends_with("hints")
    };
    let mut tab = open();
    tab.play(10);
    tab.menu("open-settings");
    ["set-hints", "back", "start-review"].into_iter().for_each(|id| tab.press(id));
    assert!(!tab.has("arrow") && tab.shows("card").contains("hints are turned off") && !tab.has("summary"));
    tab.menu("start-set-up");
    tab.press("analyse");
    assert!(!tab.has("arrow") && !is_marked(&mut tab));
    ["back", "open-settings", "set-hints", "back", "start-review"].into_iter().for_each(|id| tab.press(id));
    assert!(tab.has("arrow") && is_marked(&mut tab));
}

#[test]
fn a_review_goes_in_slices_and_stops_when_it_is_cancelled() {
    let mut tab = open();
    tab.play(1000);
    let press =
        |tab: &mut Tab, id: &str| tab.act(Action::Control { id: id.into(), value: String::new(), by_pointer: false });
    press(&mut tab, "review");
    while tab.attribute("progress", "value").unwrap() == "0" {
        assert!(tab.work());
    }
    press(&mut tab, "cancel-review");
    assert!(tab.work() && !tab.work());
    tab.press("start-review");
    assert!(tab.has("accuracy"));
}

#[test]
fn only_a_solved_endgame_shows_chances() {
    let mut tab = open();
    for (code, is_exact) in [("db90ca8076211111", true), ("a037020000000000", false)] {
        tab.import(code);
        tab.press("offer-0");
        assert_eq!(tab.shows("moves").contains('%'), is_exact);
        assert_eq!(tab.shows("moves").ends_with("Exact chance of making 64 without moving the large tiles."), is_exact);
        tab.press("leave");
    }
}
