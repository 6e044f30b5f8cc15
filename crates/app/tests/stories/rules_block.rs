//! The rules at the top of the file, as its owner edits them.

use crate::support::*;
use pocket2048::{Format, Game, Rules, Size};
use pocket2048_app::RulesBlock;
use pocket2048_app::console::Call;

const EDITED: &str = "fours = 25%\nstart-tiles = 5\ngoal = 4096\nsize = 3x5\nswipe = 60";

fn with_rules(mut device: Device, rules: &str) -> Device {
    device.platform.rules_block = RulesBlock::read(rules);
    device
}

/// Saves, edits the file and refreshes.
fn edit(tab: &mut Tab, rules: &str) {
    tab.device = with_rules(tab.device.clone(), rules);
    tab.reload();
}

fn has_only_fours(game: &Game) -> bool {
    game.turns().iter().all(|turn| turn.spawn.is_four)
}

#[test]
fn the_shipped_block_holds_the_standard_rules() {
    let page = include_str!("../../../web/index.html");
    let block = page.split_once(r#"<script id="rules" type="text/plain">"#).unwrap().1.split_once("</").unwrap().0;
    assert_eq!((RulesBlock::read(block), block.matches(" = ").count()), (RulesBlock::default(), 5));
}

#[test]
fn a_block_as_people_type_it_reads_as_a_clean_one() {
    let rules = Rules { fours: "25%".parse().unwrap(), start_tiles: 5, goal: 4096 };
    let clean = RulesBlock { rules, size: Size::new(3, 5).unwrap(), swipe: 60, bad_lines: Vec::new() };
    let full_width = |narrow: char| match narrow {
        ' ' => '\u{3000}',
        '\n' => narrow,
        _ => char::from_u32(narrow as u32 + 0xfee0).unwrap(),
    };
    for text in [
        EDITED.into(),
        EDITED.to_uppercase(),
        EDITED.replace(' ', ""),
        EDITED.replace(' ', "\t\u{a0} ").replace('%', " %").replace('x', " × "),
        EDITED.chars().map(full_width).collect(),
        format!("\u{feff}{}\r\n", EDITED.replace('\n', " # 注 = 1\r\n\r\n")),
        "Swipe: 60px;\nsize＝3*5\ngoal = 4,096 // big\nstart tiles = 5\nfours = 0。25".to_owned(),
    ] {
        assert_eq!(RulesBlock::read(&text), clean, "{text}");
    }
}

#[test]
fn a_bad_line_is_quoted_with_what_is_allowed_and_the_rest_apply() {
    for (line, allowed) in [
        ("fours = 150%", "0% to 100%"),
        ("fours = 1", "0% to 100%"),
        ("fours =", "0% to 100%"),
        ("start-tiles = 17", "1 to 16"),
        ("start-tiles = 0", "1 to 16"),
        ("size = 9x9", "2x2 to 8x8"),
        ("swipe = -3", "1 to 500"),
        ("fuors = <b>{0}", "fours, start-tiles"),
        ("goal = 128", "earlier line"),
    ] {
        let mut tab = with_rules(Device::numbered(1), &format!("goal = 64\n{line} # why")).open();
        let notice = tab.shows("notices");
        assert!(notice.contains(&format!("“{line}”")) && notice.contains(allowed), "{notice}");
        assert_eq!(tab.game(), open_seed(&mut tab));
        assert!(tab.shows("status").contains("64"));
    }
    assert!(
        with_rules(Device::numbered(1), "goal = 1000").open().shows("notices").contains(worded("AllowedGoal", &[]))
    );
}

fn open_seed(tab: &mut Tab) -> Game {
    Game::new(Size::CLASSIC, tab.game().seed())
}

#[test]
fn a_first_visit_opens_under_the_block() {
    let mut tab = with_rules(Device::numbered(1), EDITED).open();
    let board = *tab.game().board();
    assert_eq!((board.size().to_string(), board.empty_cells().count()), ("3x5".into(), 10));
    assert!(tab.shows("status").contains("4096") && tab.shows("standing").contains("25%"));
    assert!(tab.shows("standing").contains(worded("NotForBest", &[""])));
    edit(&mut tab, "size = 6x6");
    tab.play(1);
    edit(&mut tab, "size = 5x5");
    assert_ne!(tab.game().size().rows(), 5, "the size is for a first visit only");
}

#[test]
fn a_game_keeps_the_rules_that_it_began_under() {
    let mut tab = open();
    tab.play(10);
    edit(&mut tab, "fours = 100%");
    tab.play(20);
    assert_eq!(tab.game().rules(), Rules::STANDARD);
    let best = tab.shows("best");

    tab.press("new-game");
    tab.play(20);
    edit(&mut tab, "");
    (0..10).for_each(|_| tab.press("undo"));
    tab.steer(tab.view().tiles.board.legal_moves().last().unwrap());
    tab.play(40);
    assert!(has_only_fours(&tab.game()) && tab.game().score() > best.parse().unwrap());
    assert!(tab.shows("standing").contains("Custom rules (more 4s)"), "{}", tab.shows("standing"));
    assert_eq!(tab.shows("best"), best);
}

#[test]
fn a_game_under_other_rules_travels_to_an_unedited_copy_as_a_code_and_in_a_backup() {
    let mut tab = with_rules(Device::numbered(1), "fours = 100%\nstart-tiles = 1").open();
    tab.play(20);
    let (code, backup) = (tab.game().export(Format::Code).unwrap(), tab.promise(Call::Backup).unwrap());
    for (number, text) in [(2, code), (3, backup)] {
        let mut other = Device::numbered(number).open();
        other.import(&text);
        other.reload();
        assert_eq!(other.game(), tab.game());
        other.play(20);
        assert!(has_only_fours(&other.game()) && other.shows("standing").contains("more 4s, 1 start tile"));
        assert_eq!(other.shows("best"), "0");
    }
}

#[test]
fn another_goal_wins_and_still_counts_for_best() {
    let mut tab = with_rules(Device::numbered(1), "goal = 16").open();
    while tab.game().board().top_tile() < 16 {
        assert!(tab.call(Call::State).unwrap().contains(r#""won":false"#));
        tab.play(1);
    }
    assert!(tab.call(Call::State).unwrap().contains(r#""won":true"#) && tab.has("share-result"));
    assert_eq!(tab.shows("best"), tab.game().score().to_string());
}

#[test]
fn todays_game_has_the_standard_rules() {
    let (mut edited, mut plain) = (with_rules(Device::numbered(1), EDITED).open(), open());
    for tab in [&mut edited, &mut plain] {
        tab.press("open-today");
        tab.play(30);
    }
    assert_eq!((edited.game(), edited.shows("status")), (plain.game(), plain.shows("status")));
}
