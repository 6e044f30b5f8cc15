//! The analysis board and its editor.

use crate::study::{board, name, reviewed};
use crate::support::*;
use pocket2048::{Board, Direction, Engine, Level, Size};
use pocket2048_app::Action;

const TYPED: &str = "1024 0 8 128\n0 4 0 0\n0 0 0 0\n0 0 0 0";

fn typed() -> Board {
    Board::from_code(Size::CLASSIC, "a037020000000000").unwrap()
}

fn tool(tab: &mut Tab, id: &str) {
    tab.press("more");
    tab.press(id);
}

fn analysing(text: &str) -> Tab {
    let mut tab = open();
    tab.menu("start-set-up");
    tab.type_in("board-text", text);
    tab.press("analyse");
    tab
}

fn names_the_best_move(tab: &Tab) -> bool {
    let best = Engine::new().hint(&board(tab), Level::Normal).direction.unwrap();
    tab.shows("headline").starts_with("Best move") && tab.shows("headline").ends_with(name(best))
}

#[test]
fn every_flagged_move_opens_by_key_and_from_the_list_under_one_number() {
    let (mut tab, game, review) = reviewed();
    let flagged: Vec<usize> = (0..game.moves()).filter(|&index| review.moves[index].grade.is_flagged()).collect();
    tab.press("all-moves");
    tab.key("End");
    for &index in flagged.iter().rev() {
        tab.key("BracketLeft");
        let verdict = review.moves[index];
        assert_eq!(tab.shows("title"), format!("Move {} of {}", index + 1, game.moves()));
        assert_eq!(board(&tab), game.position_at(index).unwrap().board);
        assert!(tab.shows("headline").ends_with(name(verdict.played)) && tab.speech().contains(&tab.shows("grade")));
        assert!(tab.shows("sentence").contains(name(verdict.best)));
    }
    tab.press("more");
    while tab.has("list-mistakes") {
        tab.press("list-mistakes");
    }
    assert_eq!(tab.controls("mistake-").len(), flagged.len());
    tab.press(&format!("mistake-{}", flagged[1]));
    assert!(tab.has("sentence") && !tab.has("mistakes") && board(&tab) == game.position_at(flagged[1]).unwrap().board);

    for (key, place) in [("Home", 0), ("Period", 1), ("Period", 2), ("Comma", 1), ("End", game.moves())] {
        tab.key(key);
        assert_eq!(board(&tab), game.position_at(place).unwrap().board);
    }
    tab.key("Space");
    tab.wait(300);
    assert_eq!(board(&tab), game.position_at(1).unwrap().board);
}

#[test]
fn a_variation_is_about_the_board_on_screen_and_the_editor_leaves_the_review_whole() {
    let (mut tab, game, review) = reviewed();
    let index = review.moments[0].index;
    tab.press("all-moves");
    tab.type_in("scrubber", &index.to_string());
    tab.steer(review.moves[index].best);
    assert!(names_the_best_move(&tab) && !tab.has("grade"));
    tab.press("leave-variation");

    tool(&mut tab, "edit");
    ["tile-2048", "page-back"].into_iter().for_each(|id| tab.press(id));
    assert_eq!(board(&tab), game.position_at(index).unwrap().board);
    tool(&mut tab, "edit");
    ["tile-2048", "analyse", "page-back"].into_iter().for_each(|id| tab.press(id));
    tab.act(Action::Back);
    assert!(tab.has("figures"));
}

#[test]
fn a_board_is_set_up_by_taps_or_keys_and_its_new_tile_can_be_moved_and_changed() {
    let mut tab = open();
    tab.menu("start-set-up");
    tab.press("clear");
    tab.press("analyse");
    assert!(tab.shows("notices").contains(worded("PlaceATile", &[])));
    ["tile-1024", "tile-0", "tile-8"].into_iter().for_each(|id| tab.press(id));
    ["1", "2", "8", "Space", "ArrowRight", "1", "2", "Space"].into_iter().for_each(|key| tab.key(key));
    assert!(tab.shows("notices").starts_with("12 is not a tile"));
    tab.key("4");
    tab.key("Enter");
    assert!(board(&tab) == typed() && names_the_best_move(&tab));

    tab.press("left");
    let new_tile = |tab: &Tab| board(tab).values()[3][3];
    tab.press("spot-4-4");
    let first = new_tile(&tab);
    tab.press("spot-4-4");
    assert!(first * new_tile(&tab) == 8 && board(&tab).empty_cells().count() == 11 && names_the_best_move(&tab));
    tool(&mut tab, "copy-position");
    assert_eq!(tab.sent(), board(&tab).code());
    tab.send(Action::Back);
    assert_eq!(board(&tab), typed());
    tab.send(Action::Back);
    assert!(tab.app.depth() == 0 && tab.promise(pocket2048_app::console::Call::Games).unwrap() == "[]");
}

#[test]
fn pasted_text_is_what_gets_analysed_or_the_player_hears_why_not() {
    assert_eq!(board(&analysing(TYPED)), typed());
    let mut tab = analysing("2 4\n3 8");
    assert!(tab.has("palette") && tab.shows("notices").starts_with("That text is not a board"));
    assert_eq!(tab.attribute("board-text", "value").unwrap(), "2 4\n3 8");
    ["tile-64", "analyse"].into_iter().for_each(|id| tab.press(id));
    assert_eq!(board(&tab).top_tile(), 64);
}

#[test]
fn an_entered_board_survives_a_reload_and_leaving() {
    let mut tab = open();
    tab.play(5);
    let game = tab.game();
    tab.menu("start-set-up");
    tab.type_in("board-text", TYPED);
    tab.reload();
    assert!(tab.has("palette") && board(&tab) == typed());
    tab.press("analyse");
    tab.reload();
    assert!(names_the_best_move(&tab) && board(&tab) == typed());
    tab.press("leave");
    tab.reload();
    assert_eq!(board(&tab), *game.board());
    tab.menu("start-set-up");
    assert_eq!(board(&tab), typed());
    tab.press("use-source");
    assert_eq!(board(&tab), *game.board());
}

#[test]
fn the_first_version_of_an_entered_board_opens_and_anything_else_is_passed_over() {
    for (stored, opens) in [
        ("1,analysing,4x4,a037020000000000", true),
        ("2,analysing,4x4,a037020000000000", false),
        ("1,analysing,4x4,a03", false),
    ] {
        let device = Device::numbered(0);
        device.profile.borrow_mut().local.insert("entered-board".into(), stored.into());
        assert_eq!(board(&device.open()) == typed(), opens, "{stored}");
    }
}

#[test]
fn playing_on_takes_a_copy_except_at_the_last_move() {
    let mut tab = open();
    tab.play(30);
    let own = tab.game();
    tab.menu("start-review");
    tab.press("all-moves");
    tool(&mut tab, "branch");
    assert!(!tab.has("go-back") && tab.game() == own);

    tab.menu("start-review");
    tab.press("all-moves");
    tab.type_in("scrubber", "10");
    tool(&mut tab, "branch");
    assert_eq!(tab.game().turns(), &own.turns()[..10]);
    tab.press("go-back");
    assert_eq!(tab.game(), own);
}

#[test]
fn points_show_on_request_and_a_chance_never_contradicts_the_best_move() {
    let mut tab = analysing(TYPED);
    tool(&mut tab, "show-points");
    let hint = Engine::new().hint(&typed(), Level::Normal);
    assert!(hint.values.iter().flatten().all(|points| tab.shows("moves").contains(&points.to_string())));
    assert!(!tab.shows("moves").contains('%') && tab.shows("moves").contains("Estimated points"));

    assert!(analysing("eda0cb9087211111").shows("moves").contains(worded("ExactCaption", &["128"])));
    for code in ["eda0cb9087211111", "db90ca8076211111", "dcba987623512332"] {
        let mut tab = analysing(code);
        let percentage = |direction: Direction| {
            tab.shows(direction.name()).trim_matches(['<', '>', '%']).parse::<f64>().unwrap_or(0.0)
        };
        let best = Direction::from_name(&tab.attribute("arrow", "data-direction").unwrap()).unwrap();
        assert!(Direction::ALL.into_iter().all(|other| percentage(other) <= percentage(best)), "{code}");
        tab.press("more");
        assert!(!tab.has("show-points"));
    }
}
