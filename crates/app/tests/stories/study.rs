//! The review, the walk through its key moments, and grading in idle time.

use crate::support::*;
use pocket2048::{Board, Direction, Engine, Evidence, Format, Game, Grade, Review};
use pocket2048_app::Action;
use std::sync::OnceLock;

/// The first game of every new device that plays poorly to the end.
fn lost() -> Tab {
    let mut tab = open();
    tab.play(1000);
    tab
}

/// A lost game with its summary on screen, and the library's review of it.
pub fn reviewed() -> (Tab, Game, &'static Review) {
    static REVIEW: OnceLock<Review> = OnceLock::new();
    let mut tab = lost();
    let game = tab.game();
    tab.press("review");
    let review = REVIEW.get_or_init(|| Engine::new().review(&game));
    assert!(!review.moments.is_empty(), "these stories need a game with key moments");
    (tab, game, review)
}

pub fn board(tab: &Tab) -> Board {
    tab.view().tiles.board
}

pub fn name(direction: Direction) -> &'static str {
    ["Up", "Down", "Left", "Right"][direction as usize]
}

fn press_without_waiting(tab: &mut Tab, id: &str) {
    tab.act(Action::Control { id: id.into(), value: String::new(), by_pointer: false });
}

fn has_accuracy(tab: &mut Tab) -> bool {
    let stored = tab.device.profile.borrow();
    stored.database.keys().any(|key| key.starts_with("accuracy/"))
}

#[test]
fn the_summary_shows_the_cause_on_the_board_with_the_librarys_figures_and_few_buttons() {
    let (tab, game, review) = reviewed();
    let picture = review.picture(&game);
    assert_eq!(board(&tab), picture.board);
    assert_eq!(tab.controls("").len(), 4);
    let marked = tab.attribute("rings", "aria-label").unwrap();
    assert!(picture.cells.iter().all(|cell| marked.contains(&format!("row {} column {}", cell.row + 1, cell.col + 1))));
    assert!(tab.speech().starts_with(&tab.shows("headline")) && !tab.shows("sentence").is_empty());
    assert!(!tab.page_text().contains(worded("CauseLuck", &[])), "poor play is not bad luck");

    let figures: Vec<usize> = tab.shows("figures").split(' ').filter_map(|word| word.parse().ok()).collect();
    assert_eq!(tab.shows("accuracy").contains("random"), review.accuracy == Some(0));
    let counts = Grade::FLAGGED.map(|grade| review.count(grade));
    assert_eq!(figures, [&[usize::from(review.accuracy.unwrap())][..], &counts].concat());
}

#[test]
fn accuracy_is_compared_only_with_the_players_own_other_games() {
    let (mut tab, _, review) = reviewed();
    assert!(!tab.shows("accuracy").contains("usually"));
    tab.press("leave");
    let mut other = Device::numbered(5).open();
    other.play(1000);
    tab.import(&other.game().export(Format::Code).unwrap());
    tab.menu("start-review");
    assert!(!tab.shows("accuracy").contains("usually"));
    tab.press("leave");
    tab.key("Shift+Backspace");
    tab.play(1000);
    tab.press("review");
    tab.wait(1000);
    assert!(tab.shows("accuracy").contains(&format!("usually {}", review.accuracy.unwrap())));
}

#[test]
fn the_walk_asks_explains_and_ends_on_what_to_do() {
    let (mut tab, game, review) = reviewed();
    tab.press("key-moments");
    for moment in &review.moments {
        let (verdict, before) = (review.moves[moment.index], game.position_at(moment.index).unwrap().board);
        let after = |direction: Direction| before.slide(direction).unwrap().board;
        let hides_answer = |tab: &Tab| !tab.has("arrow") && !tab.shows("middle").contains(name(verdict.best));
        assert!(tab.shows("title").starts_with(&format!("Move {}", moment.index + 1)));
        assert!(board(&tab) == before && hides_answer(&tab) && !tab.has("evidence"));

        tab.steer(verdict.played);
        assert!(board(&tab) == after(verdict.played) && hides_answer(&tab));
        let why = tab.shows("sentence");
        tab.wait(2000);
        assert!(board(&tab) == before && tab.shows("sentence") == why, "the try goes back, and its reason stays");

        tab.steer(verdict.best);
        assert!(board(&tab) == after(verdict.best) && tab.shows("headline").starts_with("Yes"));
        assert!(!tab.speech().contains(['↑', '↓', '←', '→']) && tab.speech().contains(name(verdict.best)));
        let Evidence { games, played, better, .. } = moment.evidence;
        assert!(
            [played, better]
                .iter()
                .all(|side| tab.shows("evidence").contains(&format!("{} of {games}", side.survived)))
        );
        tab.key("Enter");
    }
    assert!(tab.has("finish-review") && (review.habit.is_none() || tab.has("habit-lesson")));
    tab.send(Action::Back);
    assert!(tab.has("figures"));
    assert_eq!(tab.game(), game);
}

#[test]
fn watching_plays_the_players_move_and_then_the_better_one() {
    let (mut tab, game, review) = reviewed();
    let index = review.moments[0].index;
    let (verdict, before) = (review.moves[index], game.position_at(index).unwrap().board);
    ["key-moments", "reveal", "watch"].into_iter().for_each(|id| tab.press(id));
    let mut seen = Vec::new();
    while tab.shows("watch") == "Stop" {
        seen.push(board(&tab));
        tab.wait(200);
    }
    let place = |direction: Direction| seen.iter().position(|board| *board == before.slide(direction).unwrap().board);
    assert!(seen[0] == before && place(verdict.played).unwrap() < place(verdict.best).unwrap());

    tab.press("analyse-move");
    assert_eq!(board(&tab), before);
    tab.press("page-back");
    assert!(tab.has("next-moment"));
}

#[test]
fn a_review_goes_in_slices_and_stops_when_it_is_left() {
    let mut tab = lost();
    press_without_waiting(&mut tab, "review");
    while tab.attribute("progress", "value").unwrap() == "0" {
        assert!(tab.work());
    }
    press_without_waiting(&mut tab, "leave");
    assert!(tab.work() && !tab.work());
}

#[test]
fn a_review_that_fails_says_so_and_can_be_tried_again() {
    let mut tab = lost();
    let worker = tab.worker.take();
    tab.press("review");
    tab.worker = worker;
    tab.press("review-again");
    assert!(tab.has("accuracy"));
}

#[test]
fn the_running_game_is_marked_as_hinted_only_after_the_player_agrees() {
    let shared_text = |tab: &mut Tab| {
        while tab.app.depth() > 0 {
            tab.send(Action::Back);
        }
        tab.menu("open-share");
        let text = tab.page_text();
        tab.press("close");
        text
    };
    let mut tab = open();
    tab.play(30);
    let unhelped = shared_text(&mut tab);
    let is_marked = |tab: &mut Tab| shared_text(tab) != unhelped;
    tab.menu("start-review");
    assert!(tab.shows("sentence").contains("marked") && !tab.has("figures"));
    tab.press("all-moves");
    assert!(!tab.has("arrow") && tab.has("accept-hints") && !is_marked(&mut tab));
    tab.menu("start-set-up");
    tab.press("analyse");
    assert!(!tab.has("arrow") && tab.has("accept-hints") && !is_marked(&mut tab));

    tab.menu("open-settings");
    ["set-hints", "back", "start-review"].into_iter().for_each(|id| tab.press(id));
    assert!(tab.shows("sentence").contains("turned off") && !tab.has("accept-hints"));
    tab.menu("open-settings");
    ["set-hints", "close", "accept-hints"].into_iter().for_each(|id| tab.press(id));
    assert!(tab.has("figures") && is_marked(&mut tab));
}

#[test]
fn a_hint_follows_the_language() {
    let mut tab = open();
    tab.play(30);
    tab.press("hint");
    let english = tab.shows("status");
    assert!(english.contains(name(Direction::from_name(&tab.attribute("arrow", "data-direction").unwrap()).unwrap())));
    tab.send(Action::SettingChanged("language".into(), "zh".into()));
    assert!(tab.has("arrow") && !tab.shows("status").contains(|letter: char| letter.is_ascii_alphabetic()));
}

#[test]
fn a_finished_game_is_graded_once_play_has_stopped() {
    let mut tab = lost();
    tab.key("Shift+Backspace");
    tab.play(40);
    assert!(!has_accuracy(&mut tab), "nothing is graded during play");
    tab.reload();
    tab.wait(12_000);
    assert!(has_accuracy(&mut tab) && tab.shows("notices").is_empty());
    assert!(tab.timers.is_empty(), "then the page sleeps");
}

#[test]
fn grading_waits_while_the_player_moves_and_fails_quietly() {
    let mut tab = lost();
    tab.key("Shift+Backspace");
    tab.wait(9000);
    tab.device.now.set(tab.device.now.get() + 2000);
    tab.act(Action::Timer(pocket2048_app::Timer::Idle));
    while tab.answer_from_store() {}
    let direction = tab.game().board().legal_moves().next().unwrap();
    press_without_waiting(&mut tab, direction.name());
    assert!(tab.work() && !tab.work(), "only the slice under way is finished");

    tab.worker = None;
    tab.wait(60_000);
    assert!(!has_accuracy(&mut tab) && !tab.shows("notices").contains("engine"));
}

#[test]
fn a_game_too_short_to_judge_says_so() {
    let mut tab = open();
    tab.play(1);
    tab.menu("start-review");
    tab.press("accept-hints");
    assert!(tab.shows("headline").starts_with(worded("TooEarlyToTell", &[])) && !tab.has("accuracy"));
    tab.press("finish-review");
    assert_eq!(tab.app.depth(), 0);
}

#[test]
fn the_first_version_of_the_habits_record_is_read() {
    let device = Device::numbered(0);
    let record = "1,1927627236500,1,3046560074534155319:1927627235000:no-corner,9da56c34";
    let practice = || {
        let mut tab = device.open();
        tab.menu("start-practice");
        tab.page_text()
    };
    assert!(!practice().contains("recent games"));
    device.profile.borrow_mut().database.insert("record/habits".into(), record.into());
    assert!(practice().contains("recent games"));
}
